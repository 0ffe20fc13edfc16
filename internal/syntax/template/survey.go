package template

import (
	"iter"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// marks are the delimiters of the template languages, for text whose language isn't known.
func marks() [7][2]string {
	return [...][2]string{{"{{", "}}"}, {"{%", "%}"}, {"<%", "%>"}, {"<?php", "?>"}, {"<?=", "?>"}, {"{#", "#}"}, {"{!!", "!!}"}}
}

// Unrendered returns the first piece of a template language in text, or "".
func Unrendered(text string) string {
	for piece := range Pieces(text) {
		return text[piece.Start:piece.End]
	}
	return ""
}

// Pieces yields each place in text that is well-formed syntax of some template language.
func Pieces(text string) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		var finder pieceFinder
		for at := 0; ; at++ {
			skipped := strings.IndexAny(text[at:], "{<")
			if at += skipped; skipped < 0 {
				return
			}
			if end := finder.endOf(text, at); end > 0 {
				if !yield(source.Span{Start: at, End: end}) {
					return
				}
				at = end - 1
			}
		}
	}
}

// pieceFinder remembers where the next closing mark of each kind is, so that a search stays linear.
type pieceFinder struct{ closers [7]int }

// endOf returns the end of the piece of template syntax that starts at an offset, or 0.
func (f *pieceFinder) endOf(text string, at int) int {
	if at+1 == len(text) || strings.IndexByte("{%?#!", text[at+1]) < 0 {
		return 0
	}
	for i, mark := range marks() {
		if !strings.HasPrefix(text[at:], mark[0]) {
			continue
		}
		from := at + len(mark[0])
		if f.closers[i] >= 0 && f.closers[i] < from {
			f.closers[i] = index(text, from, mark[1])
		}
		if f.closers[i] < 0 || !isCode(mark[0], text[from:f.closers[i]]) {
			return 0
		}
		return f.closers[i] + len(mark[1])
	}
	return 0
}

// isCode reports whether what stands between two marks can be a template's code, and isn't prose such as "<%5 of it, or 10%>".
func isCode(opener, content string) bool {
	// Far more than a tag of a template holds. It bounds the work for marks that are never closed.
	const longest = 4096
	first := strings.TrimLeft(content[:min(len(content), longest)], spaces+"-~")
	switch {
	case strings.HasPrefix(opener, "<?"):
		return true
	case opener == "{#":
		return content != "" && (ascii.IsSpace(content[0]) || content[0] == '-')
	case strings.HasPrefix(first, "/*"), strings.HasPrefix(first, "!--"), strings.HasPrefix(first, "#") && opener != "{{":
		return true // A comment may hold anything.
	case first == "", len(content) > longest, opener != "{{" && ascii.IsDigit(first[0]):
		return false
	}
	l := lexer{text: content}
	for next := l.next(); next.kind != endOfCode; next = l.next() {
		if rest := content[l.at:]; next.text == "<" && next.span.Start > 0 &&
			(strings.HasPrefix(rest, "/") || among(wordAt(rest, 0), "input select textarea label button p br")) {
			return false
		}
	}
	return true
}

// survey is the template syntax in some markup whose language isn't known.
type survey struct {
	pieces []source.Span
	// inMarkup is set if a piece stands outside of scripts and styles, and certain if
	// one stands where prose or a script's string wouldn't have it.
	inMarkup, certain bool
	// bindings has the tags, and the lines that open a block of Angular's.
	bindings strings.Builder
}

// syntax returns the pieces of text alone, after its front matter.
func (s *survey) syntax(text string) string {
	parts := []string{text[:FrontMatterEnd(text)]}
	for _, piece := range s.pieces {
		parts = append(parts, text[piece.Start:piece.End])
	}
	return strings.Join(parts, "\n")
}

// surveyor walks markup just closely enough to tell tags, prose, samples and scripts apart.
type surveyor struct {
	survey
	pieceFinder
	text string
	// tag is the name of the tag that is being read, and attribute that of the value in quotes.
	tag, attribute string
	quote          byte
	// open counts the open elements that bear on what their text means.
	open map[string]int
	// endsBlocks is set if the text has the end of a {% block %}.
	endsBlocks bool
}

func surveyMarkup(text string) *survey {
	s := &surveyor{text: text, open: map[string]int{}, endsBlocks: holdsAny(text, "{% end", "{%- end", "{%end")}
	tagStart := 0
	for at := 0; at < len(text); at++ {
		c := text[at]
		if c == '{' || c == '<' {
			if end := s.endOf(text, at); end > 0 {
				piece := source.Span{Start: at, End: end}
				s.pieces, s.inMarkup, s.certain = append(s.pieces, piece), true, s.certain || !s.mayBeProse(piece)
				at = end - 1
				continue
			}
		}
		switch {
		case s.tag == "" && c == '<' && at+1 < len(text) && (ascii.IsLetter(text[at+1]) || text[at+1] == '/'):
			name := at + 1 + strings.Count(text[at+1:at+2], "/")
			s.tag, tagStart = dom.Lower(text[at+1:name]+wordAt(text, name)), at
		case s.tag == "" && c == '@' && !s.inSample() && holdsAny(text[at:min(at+len("@for ("), len(text))], "@if (", "@for ("):
			if line, _, _ := strings.Cut(text[at:min(at+256, len(text))], "\n"); strings.Contains(line, "{") {
				s.bindings.WriteString(line)
			}
		case s.tag == "":
		case s.quote != 0:
			if c == s.quote {
				s.quote, s.attribute = 0, ""
			}
		case (c == '"' || c == '\'') && text[at-1] == '=':
			s.quote, s.attribute = c, text[tagStart+strings.LastIndexAny(text[tagStart:at], spaces)+1:at-1]
		case c == '>':
			s.bindings.WriteString(text[tagStart : at+1])
			at = s.endTag(at+1) - 1
		}
	}
	return &s.survey
}

// endTag notes the tag that ends at an offset, and returns where the markup goes on.
func (s *surveyor) endTag(at int) int {
	name, isEnd := strings.CutPrefix(s.tag, "/")
	switch s.tag = ""; {
	case isEnd:
		s.open[name] = max(s.open[name]-1, 0)
	case name == "script", name == "style":
		end := at + endTagIn(s.text[at:], name)
		s.readScript(source.Span{Start: at, End: end})
		return end
	default:
		s.open[name]++
	}
	return at
}

func (s *surveyor) inSample() bool {
	return s.open["code"]+s.open["kbd"]+s.open["samp"]+s.open["pre"]+s.open["textarea"] > 0
}

// mayBeProse reports whether a piece may be text that a plain page shows, as in "Write {{name}} for the name".
func (s *surveyor) mayBeProse(piece source.Span) bool {
	written := s.text[piece.Start:piece.End]
	before, after := strings.TrimRight(s.text[:piece.Start], spaces), strings.TrimLeft(s.text[piece.End:], spaces)
	standsAlone := (before == "" || strings.HasSuffix(before, ">") || strings.HasSuffix(before, "}")) && (after == "" || after[0] == '<' || after[0] == '{')
	switch {
	case strings.HasPrefix(written, "<?"):
		return false
	case s.tag != "":
		return s.attribute == "placeholder" || s.attribute == "title"
	// The second is for an opening and a closing mark that two sentences speak of.
	case s.inSample(), !standsAlone && strings.Contains(written, "</"):
		return true
	case standsAlone, s.open["label"]+s.open["option"] > 0:
		return false
	case strings.HasPrefix(written, "{%"):
		return !s.endsBlocks && !holdsTagAmong(written, "{%", "include render")
	case strings.HasPrefix(written, "{{"):
		f := &finder{reader: &reader{text: s.text}, engine: &engine{}}
		return !f.rendersMarkup(f.words(source.Span{Start: piece.Start + len("{{"), End: piece.End - len("}}")})) &&
			blockEngineIn(written) == ""
	}
	return false
}

// readScript notes the pieces in a script or a style. Braces are at home there, and a string may be a
// template that the script fills in. So a piece is certain only if the script can't run with it, or in a tool's own words.
func (s *surveyor) readScript(body source.Span) {
	code := s.text[body.Start:body.End]
	if Unrendered(code) == "" || !holdsAny(code, "modelContext", "registerTool", "<?") {
		return
	}
	program, _ := js.Parse(js.Source{File: &source.File{Text: code}, Span: source.Span{End: len(code)}}, js.Plain)
	for piece := range Pieces(code) {
		isCertain := program == nil || strings.HasPrefix(code[piece.Start:], "<?")
		if !isCertain {
			n := program.Root.At(piece.Start)
			isCertain = n.Kind == js.String && piece.End < n.Span.End && n.Parent.Kind == js.Property && among(n.Parent.Text, "name title description")
		}
		s.pieces = append(s.pieces, source.Span{Start: body.Start + piece.Start, End: body.Start + piece.End})
		if s.certain = s.certain || isCertain; len(s.pieces) > maxDepth {
			return // Enough to tell the language by.
		}
	}
}
