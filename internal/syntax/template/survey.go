package template

import (
	"iter"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markdown"
	"github.com/toolform/toolform/internal/syntax/markup"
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
			f.closers[i] = ascii.Index(text, from, mark[1])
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
	first := strings.TrimLeft(content[:min(len(content), longest)], ascii.Spaces+"-~")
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
	l := markup.Lexer{Text: content}
	for next := l.Next(); next.Kind != markup.EndOfCode; next = l.Next() {
		if rest := content[l.At:]; next.Text == "<" && next.Span.Start > 0 &&
			(strings.HasPrefix(rest, "/") || slices.Contains([]string{"input", "select", "textarea", "label", "button", "p", "br"}, ascii.WordAt(rest, 0))) {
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
	// bindings has the tags, and the text that opens a block of Angular's.
	bindings strings.Builder
}

// syntax returns the pieces of text alone, after its front matter.
func (s *survey) syntax(text string) string {
	parts := []string{text[:markdown.FrontMatterEnd(text)]}
	for _, piece := range s.pieces {
		parts = append(parts, text[piece.Start:piece.End])
	}
	return strings.Join(parts, "\n")
}

// surveyor tells the tags, prose, samples and scripts of some markup apart.
type surveyor struct {
	survey
	pieceFinder
	text string
	// open counts the open elements that bear on what their text means.
	open map[string]int
	// endsBlocks is set if the text has the end of a {% block %}.
	endsBlocks bool
}

func surveyMarkup(text string) *survey {
	s := &surveyor{text: text, open: map[string]int{}, endsBlocks: ascii.ContainsAnyOf(text, "{% end", "{%- end", "{%end")}
	walk := &markup.Scanner{Reader: &markup.Reader{File: &source.File{Text: text}, Text: text}}
	walk.IslandAt = func(at int, where markup.Region) *markup.Island {
		if text[at] != '{' && text[at] != '<' || where == markup.InRawText && opensScript(walk.Tokens) {
			return nil
		}
		if end := s.endOf(text, at); end > 0 {
			return markup.NewIsland(source.Span{Start: at, End: end}, markup.TokenOf(markup.TextHole)...)
		}
		return nil
	}
	for walk.At < len(text) {
		walk.Tokens, walk.Islands = walk.Tokens[:0], walk.Islands[:0]
		walk.Step()
		s.note(walk.Tokens, walk.Islands)
	}
	return &s.survey
}

// opensScript reports whether the tokens of one step are those of a script or a style.
func opensScript(tokens []markup.Token) bool {
	return len(tokens) > 0 && tokens[0].Kind == markup.StartTag && slices.Contains([]string{"script", "style"}, dom.Lower(tokens[0].Tag.Name))
}

// note takes what one step of the scanner has read: a piece, some text, a tag, or an element whose content is no markup.
func (s *surveyor) note(tokens []markup.Token, pieces []source.Span) {
	for _, piece := range pieces {
		s.pieces, s.inMarkup, s.certain = append(s.pieces, piece), true, s.certain || !s.mayBeProse(piece, tokens)
	}
	for _, next := range tokens {
		switch written := s.text[next.Span.Start:next.Span.End]; {
		case next.Kind == markup.StartTag:
			s.open[dom.Lower(next.Tag.Name)]++
			s.bindings.WriteString(written)
		case next.Kind == markup.EndTag:
			s.open[dom.Lower(next.Tag.Name)] = max(s.open[dom.Lower(next.Tag.Name)]-1, 0)
		case next.Kind == markup.RawText && opensScript(tokens):
			s.readScript(next.Span)
		case next.Kind == markup.Chars && !s.inSample() && ascii.ContainsAnyOf(written, "@if (", "@for (") && strings.Contains(written, "{"):
			s.bindings.WriteString(written)
		}
	}
}

func (s *surveyor) inSample() bool {
	return s.open["code"]+s.open["kbd"]+s.open["samp"]+s.open["pre"] > 0
}

// mayBeProse reports whether a piece may be text that a plain page shows, as in "Write {{name}} for the name".
// around are the tokens that were read with it.
func (s *surveyor) mayBeProse(piece source.Span, around []markup.Token) bool {
	var holder *markup.Tag
	if len(around) > 0 {
		holder = around[0].Tag
	}
	written := s.text[piece.Start:piece.End]
	before, after := strings.TrimRight(s.text[:piece.Start], ascii.Spaces), strings.TrimLeft(s.text[piece.End:], ascii.Spaces)
	standsAlone := (before == "" || ascii.HasAnySuffix(before, ">", "}")) && (after == "" || after[0] == '<' || after[0] == '{')
	switch {
	case strings.HasPrefix(written, "<?"):
		return false
	case holder != nil && holder.Place.Contains(piece.Start):
		return slices.ContainsFunc(holder.Attrs, func(a markup.Attr) bool {
			return a.Span.Contains(piece.Start) && slices.Contains([]string{"placeholder", "title"}, a.Name)
		})
	// The second is for an opening and a closing mark that two sentences speak of.
	case s.inSample(), holder != nil && strings.EqualFold(holder.Name, "textarea"), !standsAlone && strings.Contains(written, "</"):
		return true
	case standsAlone, s.open["label"]+s.open["option"] > 0:
		return false
	case strings.HasPrefix(written, "{%"):
		return !s.endsBlocks && !holdsTagAmong(written, "{%", "include", "render")
	case strings.HasPrefix(written, "{{"):
		f := &finder{Reader: &markup.Reader{Text: s.text}, engine: &engine{}}
		return !f.rendersMarkup(f.words(source.Span{Start: piece.Start + len("{{"), End: piece.End - len("}}")})) &&
			blockEngineIn(written) == ""
	}
	return false
}

// readScript notes the pieces in a script or a style. Braces are at home there, and a string may be a
// template that the script fills in. So a piece is certain only if the script can't run with it, or in a tool's own words.
func (s *surveyor) readScript(body source.Span) {
	code := s.text[body.Start:body.End]
	if Unrendered(code) == "" || !ascii.ContainsAnyOf(code, "modelContext", "registerTool", "<?") {
		return
	}
	program, _ := js.Parse(js.Source{File: &source.File{Text: code}, Span: source.Span{End: len(code)}}, js.Plain)
	for piece := range Pieces(code) {
		isCertain := program == nil || strings.HasPrefix(code[piece.Start:], "<?")
		if !isCertain {
			n := program.Root.At(piece.Start)
			isCertain = n.Kind == js.String && piece.End < n.Span.End && n.Parent.Kind == js.Property && slices.Contains([]string{"name", "title", "description"}, n.Parent.Text)
		}
		s.pieces = append(s.pieces, source.Span{Start: body.Start + piece.Start, End: body.Start + piece.End})
		if s.certain = s.certain || isCertain; len(s.pieces) > dom.MaxDepth {
			return // Enough to tell the language by.
		}
	}
}
