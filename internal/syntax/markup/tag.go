package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// SpreadName is the name of the attribute that stands for {...object} until that is evaluated.
const SpreadName = "..."

// tagReader reads one tag, with the template syntax in it.
type tagReader struct {
	*Scanner
	tag *Tag
	// opened are the blocks that began in the tag and are still open.
	opened []Token
	// outer are the arms and ends of blocks that began before the tag.
	outer []Token
}

// readTag reads the tag at the scanner's offset. It also returns the parts of
// blocks that reach beyond the tag. The token has no tag if the text ends first.
func (s *Scanner) readTag() (Token, []Token) {
	r := tagReader{Scanner: s, tag: &Tag{}}
	read := Token{Kind: StartTag, Span: source.Span{Start: s.At}}
	if s.At++; s.Text[s.At] == '/' {
		read.Kind = EndTag
		s.At++
	}
	r.readName()
	for s.At < len(s.Text) {
		switch c := s.Text[s.At]; {
		case s.peekIsland(InTag) != nil:
			r.readBetweenAttrs()
		case c == '>':
			s.At++
			read.Tag, read.Span.End = r.tag, s.At
			r.tag.Place = read.Span
			s.Recorder.addTag(read)
			return read, append(r.outer, r.opened...)
		case ascii.EndsTagName(c):
			s.At++
			r.tag.SelfClosing = c == '/' && strings.HasPrefix(s.Text[s.At:], ">")
		default:
			r.readAttr()
		}
	}
	s.FailUnclosed(read.Span.Start, "<"+r.tag.Name)
	return read, nil
}

func (r *tagReader) readName() {
	start := r.At
	if !r.IsFramework && r.peekIsland(InTag) != nil {
		r.follow(r.take())
		r.tag.Component = true
	}
	for r.At < len(r.Text) && !ascii.EndsTagName(r.Text[r.At]) && r.peekIsland(InTag) == nil {
		r.At++
	}
	r.tag.Name = r.Text[start:r.At]
	prefix := r.tag.Name[:strings.IndexAny(r.tag.Name, "-:")+1]
	r.tag.Component = r.tag.Component || slices.Contains(r.ComponentPrefixes, prefix)
}

// follow keeps track of the blocks and suppressions in an island.
func (r *tagReader) follow(found *Island) {
	r.tag.Templated = true
	for _, next := range found.Tokens {
		r.followToken(next)
	}
}

func (r *tagReader) followToken(next Token) {
	switch {
	case next.Kind == Suppression:
		r.Tokens = append(r.Tokens, next)
	case next.Kind == OpenBlock:
		r.opened = append(r.opened, next)
	case next.Kind != NextArm && next.Kind != CloseBlock:
	case len(r.opened) == 0:
		r.outer = append(r.outer, next)
		r.tag.AddSpread(next.Span)
	case next.Kind == CloseBlock:
		r.opened = r.opened[:len(r.opened)-1]
	}
}

func (r *tagReader) readBetweenAttrs() {
	found := r.take()
	r.tag.Templated = true
	for _, next := range found.Tokens {
		r.followToken(next)
		switch code := strings.TrimSpace(r.File.Slice(next.Code)); {
		case r.IsFramework && IsIdentifier(code):
			r.add(Attr{dom.Attr{Name: code, Value: r.File.Slice(next.Span), Span: next.Span, Computed: true}, next.Code})
		case r.IsFramework && strings.HasPrefix(code, SpreadName):
			object := source.Span{Start: ascii.Index(r.Text, next.Code.Start, SpreadName) + len(SpreadName), End: next.Code.End}
			r.add(Attr{dom.Attr{Name: SpreadName, Span: next.Span}, object})
		case next.Kind == Literal:
			for _, given := range parseAttrs(next.Text) {
				r.add(Attr{Attr: dom.Attr{Name: given.Key, Value: given.Val, Span: next.Span, Optional: len(r.opened) > 0}})
			}
		case next.isHole():
			r.tag.AddSpread(next.Span)
		}
	}
	// The island was the name of an attribute.
	if strings.HasPrefix(r.Text[r.At:], "=") {
		r.tag.AddSpread(found.Span)
		r.readValue(&Attr{})
	}
}

func (r *tagReader) add(read Attr) { r.tag.Attrs = append(r.tag.Attrs, read) }

func (r *tagReader) readAttr() {
	read := Attr{Attr: dom.Attr{Optional: len(r.opened) > 0 || len(r.outer) > 0}}
	start, computedName := r.At, false
	for r.At++; r.At < len(r.Text); {
		if r.peekIsland(InTag) != nil {
			// Only a name such as data-{{ key }} goes on past an island.
			if c := r.Text[r.At-1]; c != '-' && c != ':' {
				break
			}
			r.follow(r.take())
			computedName = true
		} else if c := r.Text[r.At]; ascii.EndsTagName(c) || c == '=' {
			break
		} else {
			r.At++
		}
	}
	read.NameSpan = source.Span{Start: start, End: r.At}
	read.Name = r.Text[start:r.At]
	if equals := ascii.Skip(r.Text, r.At, ascii.Spaces); r.peeked == nil && strings.HasPrefix(r.Text[equals:], "=") && r.reaches(equals) {
		r.readValue(&read)
	}
	read.Span = source.Span{Start: start, End: r.At}
	if !computedName {
		r.add(read)
	}
}

// reaches moves over white space to offset, unless an island takes that space.
func (r *tagReader) reaches(offset int) bool {
	for r.At < offset && r.peekIsland(InTag) == nil {
		r.At++
	}
	return r.At == offset
}

// readValue reads from an attribute's "=" to the end of its value.
func (r *tagReader) readValue(read *Attr) {
	r.At++
	r.reaches(ascii.Skip(r.Text, r.At, ascii.Spaces))
	for found := r.peekIsland(InTag); found != nil && len(found.Tokens) == 0; found = r.peekIsland(InTag) {
		r.follow(r.take())
	}
	var quote byte
	where := InTag
	if r.At < len(r.Text) && r.peekIsland(InTag) == nil && (r.Text[r.At] == '"' || r.Text[r.At] == '\'') {
		quote, where = r.Text[r.At], inValue
		r.At++
	}
	start, depth := r.At, len(r.opened)
	var value strings.Builder
	hasExpression := false
	for copied := start; ; {
		found := r.peekIsland(where)
		if found == nil && r.At < len(r.Text) && !endsValue(r.Text[r.At], quote) {
			r.At, where = r.At+1, inValue
			continue
		}
		value.WriteString(r.DecodeValue(r.Text[copied:r.At]))
		if found == nil || quote == 0 && len(r.opened) == depth && endsBlock(found) {
			break
		}
		r.follow(r.take())
		for _, next := range found.Tokens {
			value.WriteString(next.Text)
			read.Computed = read.Computed || next.Kind != Literal
			hasExpression = hasExpression || next.Code.End > 0
			if next.Span.Start == start && r.endsHere(quote) {
				read.Code = next.Code
			}
		}
		if copied = r.At; r.IsFramework && quote == 0 && read.Code.End > 0 {
			break
		}
	}
	read.Value, read.ValueSpan = value.String(), source.Span{Start: start, End: r.At}
	if read.Computed {
		read.Value = strings.Clone(r.Text[start:r.At])
	} else if hasExpression && read.Code.End == 0 {
		// A fix would write the constant's value in its place.
		read.ValueSpan = source.Span{}
	}
	if quote != 0 && r.At < len(r.Text) {
		r.At++
	}
}

// endsHere reports whether a value that began with quote ends at the reader's offset.
func (r *tagReader) endsHere(quote byte) bool {
	return r.At < len(r.Text) && (endsValue(r.Text[r.At], quote) || quote == 0 && r.Text[r.At] == '/')
}

func endsValue(c, quote byte) bool {
	return c == quote && quote != 0 || quote == 0 && (ascii.IsSpace(c) || c == '>')
}

func endsBlock(found *Island) bool {
	return len(found.Tokens) > 0 && (found.Tokens[0].Kind == NextArm || found.Tokens[0].Kind == CloseBlock)
}

// DecodeValue returns what the browser makes of the source of an attribute's value.
func (r *Reader) DecodeValue(text string) string {
	text = r.unescape(text)
	if !strings.ContainsAny(text, "&\r\x00") {
		return text
	}
	// Character references have rules of their own in attributes.
	return parseAttrs(`a="` + strings.ReplaceAll(text, `"`, "&quot;") + `"`)[0].Val
}

// DecodeText returns what the browser makes of the source of some text.
func (r *Reader) DecodeText(text string) string {
	return html.UnescapeString(strings.ReplaceAll(r.unescape(text), "\r\n", "\n"))
}

func parseAttrs(text string) []html.Attribute {
	tokenizer := html.NewTokenizer(strings.NewReader("<a " + text + ">"))
	tokenizer.Next()
	return tokenizer.Token().Attr
}
