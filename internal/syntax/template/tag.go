package template

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// tagReader reads one tag, with the template syntax in it.
type tagReader struct {
	*scanner
	tag *tag
	// opened are the blocks that began in the tag and are still open.
	opened []token
	// outer are the arms and ends of blocks that began before the tag.
	outer []token
}

// readTag reads the tag at the scanner's offset. It also returns the parts of
// blocks that reach beyond the tag. The token has no tag if the text ends first.
func (s *scanner) readTag() (token, []token) {
	r := tagReader{scanner: s, tag: &tag{}}
	read := token{kind: startTag, span: source.Span{Start: s.at}}
	if s.at++; s.text[s.at] == '/' {
		read.kind = endTag
		s.at++
	}
	r.readName()
	for s.at < len(s.text) {
		switch c := s.text[s.at]; {
		case s.island(inTag) != nil:
			r.readBetweenAttrs()
		case c == '>':
			s.at++
			read.tag, read.span.End = r.tag, s.at
			r.tag.place = read.span
			s.recorder.addTag(read)
			return read, append(r.outer, r.opened...)
		case endsName(c):
			s.at++
			r.tag.selfClosing = c == '/' && strings.HasPrefix(s.text[s.at:], ">")
		default:
			r.readAttr()
		}
	}
	s.failUnclosed(read.span.Start, "<"+r.tag.name)
	return read, nil
}

func (r *tagReader) readName() {
	start := r.at
	if !r.components && r.island(inTag) != nil {
		r.follow(r.take())
		r.tag.component = true
	}
	for r.at < len(r.text) && !endsName(r.text[r.at]) && r.island(inTag) == nil {
		r.at++
	}
	r.tag.name = r.text[start:r.at]
	prefix := r.tag.name[:strings.IndexAny(r.tag.name, "-:")+1]
	r.tag.component = r.tag.component || among(prefix, r.componentPrefixes)
}

// follow keeps track of the blocks and notes in an island.
func (r *tagReader) follow(found *island) {
	r.tag.templated = true
	for _, next := range found.tokens {
		r.followToken(next)
	}
}

func (r *tagReader) followToken(next token) {
	switch {
	case next.kind == note:
		r.tokens = append(r.tokens, next)
	case next.kind == openBlock:
		r.opened = append(r.opened, next)
	case next.kind != nextArm && next.kind != closeBlock:
	case len(r.opened) == 0:
		r.outer = append(r.outer, next)
		r.tag.addSpread(next.span)
	case next.kind == closeBlock:
		r.opened = r.opened[:len(r.opened)-1]
	}
}

func (r *tagReader) readBetweenAttrs() {
	found := r.take()
	r.tag.templated = true
	for _, next := range found.tokens {
		r.followToken(next)
		switch code := strings.TrimSpace(r.file.Slice(next.code)); {
		case r.components && isIdentifier(code):
			r.add(attr{dom.Attr{Name: code, Value: r.file.Slice(next.span), Span: next.span, Computed: true}, next.code})
		case r.components && strings.HasPrefix(code, spreadName):
			object := source.Span{Start: index(r.text, next.code.Start, spreadName) + len(spreadName), End: next.code.End}
			r.add(attr{dom.Attr{Name: spreadName, Span: next.span}, object})
		case next.kind == literal:
			for _, given := range parseAttrs(next.text) {
				r.add(attr{Attr: dom.Attr{Name: given.Key, Value: given.Val, Span: next.span, Optional: len(r.opened) > 0}})
			}
		case next.isHole():
			r.tag.addSpread(next.span)
		}
	}
	// The island was the name of an attribute.
	if strings.HasPrefix(r.text[r.at:], "=") {
		r.tag.addSpread(found.span)
		r.readValue(&attr{})
	}
}

func (r *tagReader) add(read attr) { r.tag.attrs = append(r.tag.attrs, read) }

func (r *tagReader) readAttr() {
	read := attr{Attr: dom.Attr{Optional: len(r.opened) > 0 || len(r.outer) > 0}}
	start, computedName := r.at, false
	for r.at++; r.at < len(r.text); {
		if r.island(inTag) != nil {
			// Only a name such as data-{{ key }} goes on past an island.
			if c := r.text[r.at-1]; c != '-' && c != ':' {
				break
			}
			r.follow(r.take())
			computedName = true
		} else if c := r.text[r.at]; endsName(c) || c == '=' {
			break
		} else {
			r.at++
		}
	}
	read.NameSpan = source.Span{Start: start, End: r.at}
	read.Name = r.text[start:r.at]
	if equals := skip(r.text, r.at, spaces); r.peeked == nil && strings.HasPrefix(r.text[equals:], "=") && r.reaches(equals) {
		r.readValue(&read)
	}
	read.Span = source.Span{Start: start, End: r.at}
	if !computedName {
		r.add(read)
	}
}

// reaches moves over white space to offset, unless an island takes that space.
func (r *tagReader) reaches(offset int) bool {
	for r.at < offset && r.island(inTag) == nil {
		r.at++
	}
	return r.at == offset
}

// readValue reads from an attribute's "=" to the end of its value.
func (r *tagReader) readValue(read *attr) {
	r.at++
	r.reaches(skip(r.text, r.at, spaces))
	for found := r.island(inTag); found != nil && len(found.tokens) == 0; found = r.island(inTag) {
		r.follow(r.take())
	}
	var quote byte
	where := inTag
	if r.at < len(r.text) && r.island(inTag) == nil && (r.text[r.at] == '"' || r.text[r.at] == '\'') {
		quote, where = r.text[r.at], inValue
		r.at++
	}
	start, depth := r.at, len(r.opened)
	var value strings.Builder
	hasExpression := false
	for copied := start; ; {
		found := r.island(where)
		if found == nil && r.at < len(r.text) && !endsValue(r.text[r.at], quote) {
			r.at, where = r.at+1, inValue
			continue
		}
		value.WriteString(r.decodeValue(r.text[copied:r.at]))
		if found == nil || quote == 0 && len(r.opened) == depth && endsBlock(found) {
			break
		}
		r.follow(r.take())
		for _, next := range found.tokens {
			value.WriteString(next.text)
			read.Computed = read.Computed || next.kind != literal
			hasExpression = hasExpression || next.code.End > 0
			if next.span.Start == start && r.endsHere(quote) {
				read.code = next.code
			}
		}
		if copied = r.at; r.components && quote == 0 && read.code.End > 0 {
			break
		}
	}
	read.Value, read.ValueSpan = value.String(), source.Span{Start: start, End: r.at}
	if read.Computed {
		read.Value = strings.Clone(r.text[start:r.at])
	} else if hasExpression && read.code.End == 0 {
		// A fix would write the constant's value in its place.
		read.ValueSpan = source.Span{}
	}
	if quote != 0 && r.at < len(r.text) {
		r.at++
	}
}

// endsHere reports whether a value that began with quote ends at the reader's offset.
func (r *tagReader) endsHere(quote byte) bool {
	return r.at < len(r.text) && (endsValue(r.text[r.at], quote) || quote == 0 && r.text[r.at] == '/')
}

func endsValue(c, quote byte) bool {
	return c == quote && quote != 0 || quote == 0 && (ascii.IsSpace(c) || c == '>')
}

func endsBlock(found *island) bool {
	return len(found.tokens) > 0 && (found.tokens[0].kind == nextArm || found.tokens[0].kind == closeBlock)
}

// decodeValue returns what the browser makes of the source of an attribute's value.
func (r *reader) decodeValue(text string) string {
	text = r.unescape(text)
	if !strings.ContainsAny(text, "&\r\x00") {
		return text
	}
	// Character references have rules of their own in attributes.
	return parseAttrs(`a="` + strings.ReplaceAll(text, `"`, "&quot;") + `"`)[0].Val
}

// decodeText returns what the browser makes of the source of some text.
func (r *reader) decodeText(text string) string {
	return html.UnescapeString(strings.ReplaceAll(r.unescape(text), "\r\n", "\n"))
}

func parseAttrs(text string) []html.Attribute {
	tokenizer := html.NewTokenizer(strings.NewReader("<a " + text + ">"))
	tokenizer.Next()
	return tokenizer.Token().Attr
}
