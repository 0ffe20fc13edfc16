package markup

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// Region is the part of the markup that an offset lies in.
type Region uint8

// The regions.
const (
	InText Region = iota
	// InTag is between attributes, or at the start of a value without quotes.
	InTag
	inValue
	// InRawText is a comment, or the content of a script, a style or the like.
	InRawText
)

// Scanner splits markup into tokens. It knows HTML, and asks its syntax for the rest.
type Scanner struct {
	*Reader
	// IslandAt returns the template syntax that starts at an offset, or nil.
	IslandAt func(at int, where Region) *Island
	// IsFramework is set for a framework that parses the markup itself, so that "/>" ends any element.
	IsFramework bool
	// HoldsRawText, if not nil, names further elements whose content isn't markup.
	HoldsRawText func(*Tag) bool

	At     int
	Tokens []Token
	// Depth counts the open elements.
	Depth int
	// plainFrom is the depth from which template syntax is switched off, or 0.
	plainFrom int
	// peeked is the island at the offset at, once it is read.
	peeked *Island
}

// peekIsland returns the template syntax at the scanner's offset, or nil.
func (s *Scanner) peekIsland(where Region) *Island {
	if s.peeked == nil && s.plainFrom == 0 && s.At < len(s.Text) {
		s.peeked = s.IslandAt(s.At, where)
	}
	return s.peeked
}

// take moves past the island that was just seen.
func (s *Scanner) take() *Island {
	taken := s.peeked
	s.At, s.peeked = taken.Span.End, nil
	s.recordIsland(taken)
	if !s.IsFramework {
		s.Islands = append(s.Islands, taken.Span)
	}
	return taken
}

func (s *Scanner) emit(what Kind, start int) {
	if start < s.At {
		s.Tokens = append(s.Tokens, Token{Kind: what, Span: source.Span{Start: start, End: s.At}})
	}
}

// Scan reads to the end of the text, and returns all tokens.
func (s *Scanner) Scan() []Token {
	for s.At < len(s.Text) {
		s.Step()
	}
	return s.Tokens
}

// Step reads one island, tag, comment or run of text.
func (s *Scanner) Step() {
	if s.peekIsland(InText) != nil {
		s.Tokens = append(s.Tokens, s.take().Tokens...)
		return
	}
	switch rest := s.Text[s.At:]; {
	case strings.HasPrefix(rest, "<!--"):
		s.readComment("-->")
	case ascii.HasAnyPrefix(rest, "<!", "<?"):
		s.readComment(">")
	case s.startsTag():
		s.readElement()
	default:
		start := s.At
		s.At++
		for s.At < len(s.Text) && s.Text[s.At] != '<' && s.peekIsland(InText) == nil {
			s.At++
		}
		s.emit(Chars, start)
	}
}

func (s *Scanner) startsTag() bool {
	if s.Text[s.At] != '<' {
		return false
	}
	name := s.At + 1
	if strings.HasPrefix(s.Text[name:], "/") {
		name++
	}
	if name == len(s.Text) {
		return false
	}
	if s.IsFramework {
		return ascii.IsLetter(s.Text[name]) || s.Text[name] == '>'
	}
	computed := s.IslandAt(name, InTag)
	return ascii.IsLetter(s.Text[name]) || computed != nil && len(computed.Tokens) > 0 && !ascii.IsSpace(s.Text[name])
}

func (s *Scanner) readComment(closer string) {
	start := s.At
	s.At += len("<!")
	inside, _ := s.readRawText(func(rest string) bool {
		return strings.HasPrefix(rest, closer) || s.At >= start+len("<!--") && strings.HasPrefix(rest, "--!>")
	})
	end := s.At
	if s.At < len(s.Text) {
		s.At = ascii.Index(s.Text, s.At, ">") + 1
	}
	s.Recorder.add(source.Comment, source.Span{Start: start, End: s.At}, "")
	var addressed []Token
	if closer != ">" && end > start+len("<!--") {
		addressed = SuppressionIn(s.Text[start+len("<!--") : end])
	}
	if addressed == nil {
		s.emit(Comment, start)
	}
	s.Tokens = append(append(s.Tokens, NewIsland(source.Span{Start: start, End: s.At}, addressed...).Tokens...), inside...)
}

// readRawText moves to where ends is true. It returns the suppressions and the starts and
// ends of blocks on the way, since those reach beyond, and whether it met template syntax.
func (s *Scanner) readRawText(ends func(rest string) bool) (inside []Token, templated bool) {
	for s.At < len(s.Text) {
		if s.peekIsland(InRawText) == nil {
			if ends(s.Text[s.At:]) {
				break
			}
			s.At++
			continue
		}
		templated = true
		for _, next := range s.take().Tokens {
			if next.Kind >= Suppression {
				inside = append(inside, next)
			}
		}
	}
	return inside, templated
}

// readElement reads a tag and, if its content isn't markup, that too.
func (s *Scanner) readElement() {
	read, after := s.readTag()
	if read.Tag == nil {
		return
	}
	s.Tokens = append(s.Tokens, read)
	name := read.Tag.Name
	if !s.IsFramework {
		name = dom.Lower(name)
	}
	switch {
	case read.Kind == EndTag:
		if s.Depth--; s.Depth < s.plainFrom {
			s.plainFrom = 0
		}
	case IsVoid(name), read.Tag.SelfClosing && (s.IsFramework || name == "title" || read.Tag.Component):
	case slices.Contains([]string{"script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes"}, name), s.HoldsRawText != nil && s.HoldsRawText(read.Tag):
		s.Depth++
		after = append(after, s.readRawContent(name)...)
	default:
		s.Depth++
		if s.IsFramework && s.plainFrom == 0 && switchesSyntaxOff(read.Tag) {
			s.plainFrom = s.Depth
		}
	}
	s.Tokens = append(s.Tokens, after...)
}

func switchesSyntaxOff(t *Tag) bool {
	return t.Find("v-pre") != nil || t.Find("ngNonBindable") != nil || t.Find("is:raw") != nil
}

// readRawContent reads up to and with the element's end tag, and returns the tokens that belong after it.
func (s *Scanner) readRawContent(name string) []Token {
	start := s.At
	inside, templated := s.readRawText(func(rest string) bool {
		return strings.HasPrefix(rest, "</") && startsName(rest[len("</"):], name)
	})
	s.emit(RawText, start)
	if templated && name != "textarea" {
		inside = append(inside, Token{Kind: LooseText, Span: source.Span{Start: start, End: s.At}})
	}
	if s.At < len(s.Text) {
		s.readElement()
	}
	return inside
}

// startsName reports whether text starts with the whole of a tag's name.
func startsName(text, name string) bool {
	return len(text) > len(name) && ascii.HasPrefixFold(text, name) && ascii.EndsTagName(text[len(name)])
}

// ScanAround scans the markup around islands that are already found, and in order.
func (r *Reader) ScanAround(from int, islands []*Island) []Token {
	s := &Scanner{Reader: r, At: from}
	var taken *Island
	s.IslandAt = func(at int, _ Region) *Island {
		// Markdown's islands may be empty, or lie within those of a template.
		for len(islands) > 0 && (islands[0].Span.Start < s.At || islands[0] == taken) {
			islands = islands[1:]
		}
		if len(islands) == 0 || islands[0].Span.Start != at {
			return nil
		}
		if at == s.At {
			taken = islands[0]
		}
		return islands[0]
	}
	return s.Scan()
}
