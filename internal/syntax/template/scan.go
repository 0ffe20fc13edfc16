package template

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// maxDepth bounds the nesting of elements and blocks, as the HTML parser does.
const maxDepth = 512

// reader is what the passes over one file share.
type reader struct {
	file *source.File
	// text is the file's text, cut off where the template ends.
	text string
	// fault is the first thing found that can't be parsed. Reading goes on past
	// it, since it matters only if the file holds a tool.
	fault error
	// live is the text that may reach a page: all of it, but for the code in Markdown.
	live string
	// holdsTool is set when the file declares a tool in a way that declaresTool misses.
	holdsTool bool
	// islands are the spans of the template syntax that was read, in order.
	islands []source.Span
	// labelSpace are the holes that loose white space makes in labels.
	labelSpace []*dom.Node
	// frozen are the parts of the source that a fix can't change safely.
	frozen []source.Span
	// variables are the holes that variables make.
	variables []*dom.Node
	// componentPrefixes start the names of a server template's components.
	componentPrefixes string
	// escaped is set when the template is a JavaScript string.
	escaped bool
	// claimed are the names that a component's markup may declare or change.
	claimed map[string]bool
	// evaluator gives the values of the constants that a component's markup sees. It may be nil.
	evaluator *js.Evaluator
	// recorder is nil unless the tokens are wanted.
	recorder *recorder
}

func (r *reader) fail(offset int, format string, args ...any) {
	if r.fault == nil {
		r.fault = r.file.Errorf(offset, format, args...)
	}
}

func (r *reader) failUnclosed(offset int, what string) { r.fail(offset, "%q is never closed", what) }

func (r *reader) failTooDeep(offset int) {
	r.fail(offset, "elements and blocks are nested deeper than the limit of %d", maxDepth)
}

// context is the part of the markup that an offset lies in.
type context uint8

const (
	inText context = iota
	// inTag is between attributes, or at the start of a value without quotes.
	inTag
	inValue
	// inOpaque is a comment, or the content of a script, a style or the like.
	inOpaque
)

// scanner splits markup into tokens. It knows HTML, and asks its syntax for the rest.
type scanner struct {
	*reader
	// islandAt returns the template syntax that starts at an offset, or nil.
	islandAt func(at int, where context) *island
	// components is set for a framework that parses the markup itself, so that "/>" ends any element.
	components bool
	// holdsOpaque, if not nil, names further elements whose content isn't markup.
	holdsOpaque func(*tag) bool

	at     int
	tokens []token
	// depth counts the open elements.
	depth int
	// plainFrom is the depth from which template syntax is switched off, or 0.
	plainFrom int
	// peeked is the island at the offset at, once it is read.
	peeked *island
}

// island returns the template syntax at the scanner's offset, or nil.
func (s *scanner) island(where context) *island {
	if s.peeked == nil && s.plainFrom == 0 && s.at < len(s.text) {
		s.peeked = s.islandAt(s.at, where)
	}
	return s.peeked
}

// take moves past the island that was just seen.
func (s *scanner) take() *island {
	taken := s.peeked
	s.at, s.peeked = taken.span.End, nil
	s.recordIsland(taken)
	if !s.components {
		s.islands = append(s.islands, taken.span)
	}
	return taken
}

func (s *scanner) emit(what kind, start int) {
	if start < s.at {
		s.tokens = append(s.tokens, token{kind: what, span: source.Span{Start: start, End: s.at}})
	}
}

func (s *scanner) scan() []token {
	for s.at < len(s.text) {
		s.step()
	}
	return s.tokens
}

// step reads one island, tag, comment or run of text.
func (s *scanner) step() {
	if s.island(inText) != nil {
		s.tokens = append(s.tokens, s.take().tokens...)
		return
	}
	switch rest := s.text[s.at:]; {
	case strings.HasPrefix(rest, "<!--"):
		s.readComment("-->")
	case strings.HasPrefix(rest, "<!"), strings.HasPrefix(rest, "<?"):
		s.readComment(">")
	case s.startsTag():
		s.readElement()
	default:
		start := s.at
		s.at++
		for s.at < len(s.text) && s.text[s.at] != '<' && s.island(inText) == nil {
			s.at++
		}
		s.emit(chars, start)
	}
}

func (s *scanner) startsTag() bool {
	if s.text[s.at] != '<' {
		return false
	}
	name := s.at + 1
	if strings.HasPrefix(s.text[name:], "/") {
		name++
	}
	if name == len(s.text) {
		return false
	}
	if s.components {
		return ascii.IsLetter(s.text[name]) || s.text[name] == '>'
	}
	computed := s.islandAt(name, inTag)
	return ascii.IsLetter(s.text[name]) || computed != nil && len(computed.tokens) > 0 && !ascii.IsSpace(s.text[name])
}

func (s *scanner) readComment(closer string) {
	start := s.at
	s.at += len("<!")
	inside, _ := s.readOpaque(func(rest string) bool {
		return strings.HasPrefix(rest, closer) || s.at >= start+len("<!--") && strings.HasPrefix(rest, "--!>")
	})
	end := s.at
	if s.at < len(s.text) {
		s.at = index(s.text, s.at, ">") + 1
	}
	s.recorder.add(source.Comment, source.Span{Start: start, End: s.at}, "")
	var addressed []token
	if closer != ">" && end > start+len("<!--") {
		addressed = comment(s.text[start+len("<!--") : end])
	}
	if addressed == nil {
		s.emit(remark, start)
	}
	s.tokens = append(append(s.tokens, newIsland(source.Span{Start: start, End: s.at}, addressed...).tokens...), inside...)
}

// readOpaque moves to where ends is true. It returns the notes and the starts and
// ends of blocks on the way, since those reach beyond, and whether it met template syntax.
func (s *scanner) readOpaque(ends func(rest string) bool) (inside []token, templated bool) {
	for s.at < len(s.text) {
		if s.island(inOpaque) == nil {
			if ends(s.text[s.at:]) {
				break
			}
			s.at++
			continue
		}
		templated = true
		for _, next := range s.take().tokens {
			if next.kind >= note {
				inside = append(inside, next)
			}
		}
	}
	return inside, templated
}

// readElement reads a tag and, if its content isn't markup, that too.
func (s *scanner) readElement() {
	read, after := s.readTag()
	if read.tag == nil {
		return
	}
	s.tokens = append(s.tokens, read)
	name := read.tag.name
	if !s.components {
		name = dom.Lower(name)
	}
	switch {
	case read.kind == endTag:
		if s.depth--; s.depth < s.plainFrom {
			s.plainFrom = 0
		}
	case isVoid(name), read.tag.selfClosing && (s.components || name == "title" || read.tag.component):
	case among(name, "script style textarea title xmp iframe noembed noframes"), s.holdsOpaque != nil && s.holdsOpaque(read.tag):
		s.depth++
		after = append(after, s.readOpaqueContent(name)...)
	default:
		s.depth++
		if s.components && s.plainFrom == 0 && switchesSyntaxOff(read.tag) {
			s.plainFrom = s.depth
		}
	}
	s.tokens = append(s.tokens, after...)
}

func switchesSyntaxOff(t *tag) bool {
	return t.attr("v-pre") != nil || t.attr("ngNonBindable") != nil || t.attr("is:raw") != nil
}

// readOpaqueContent reads up to and with the element's end tag, and returns the tokens that belong after it.
func (s *scanner) readOpaqueContent(name string) []token {
	start := s.at
	inside, templated := s.readOpaque(func(rest string) bool {
		return strings.HasPrefix(rest, "</") && startsName(rest[len("</"):], name)
	})
	s.emit(opaque, start)
	if templated && name != "textarea" {
		inside = append(inside, token{kind: looseText, span: source.Span{Start: start, End: s.at}})
	}
	if s.at < len(s.text) {
		s.readElement()
	}
	return inside
}

// startsName reports whether text starts with the whole of a tag's name.
func startsName(text, name string) bool {
	return len(text) > len(name) && ascii.HasPrefixFold(text, name) && endsName(text[len(name)])
}

func endsName(c byte) bool { return ascii.IsSpace(c) || c == '/' || c == '>' }
