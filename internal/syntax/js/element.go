package js

import (
	"strings"

	"github.com/toolform/toolform/internal/source"
)

// element reads JSX from its "<". It stops on the last ">", since what follows
// that is code or text according to where the element stands.
func (p *parser) element() *Node {
	p.descend()
	defer p.ascend()
	start := p.start
	p.next()
	tag, name := p.tagName()
	p.skipTypeArguments()
	var attributes []*Node
	for p.until(">") && !p.is("/") {
		attributes = append(attributes, p.attribute())
	}
	selfClosing := p.eat("/")
	p.expectLast(">")
	// The list's range is that of the whole start tag.
	kids := []*Node{tag, p.build(List, source.Span{Start: start, End: p.end}, "", attributes...)}
	if !selfClosing {
		kids = append(kids, p.children(start, name)...)
	}
	return p.build(Element, source.Span{Start: start, End: p.end}, name, kids...)
}

// markupName reads a name that may hold "-" and ":".
func (p *parser) markupName() *Node {
	for p.kind == nameToken && (p.byteAt(p.end) == '-' || p.byteAt(p.end) == ':') {
		p.end = p.nameEnd(p.end + 1)
	}
	return p.name()
}

// tagName returns a component as an expression, or else an Empty node; and the name as it is written.
func (p *parser) tagName() (*Node, string) {
	if p.is(">") {
		return p.empty(), ""
	}
	start := p.start
	tag := p.markupName()
	for p.eat(".") {
		tag = p.node(Member, start, p.name().Text, tag)
	}
	name := p.src[start:tag.Span.End]
	if tag.Kind == Ident && name != "" && ('a' <= name[0] && name[0] <= 'z' || strings.Contains(name, "-")) {
		tag.Kind = Empty
	}
	return tag, name
}

func (p *parser) attribute() *Node {
	start := p.start
	if p.eat("{") {
		p.expect("...")
		value := p.expression(anywhere)
		p.expect("}")
		return p.node(Spread, start, "", value)
	}
	name := p.markupName().Text
	if p.kind != markToken || p.text[0] != '=' {
		return p.node(Attribute, start, name)
	}
	// A string here has no escapes and may span lines, so the lexer can't read it.
	at, _ := p.skipTrivia(p.start + len("="))
	var value *Node
	switch quote := p.byteAt(at); quote {
	case '"', '\'':
		length := strings.IndexByte(p.src[at+1:], quote)
		if length < 0 {
			p.fail(at, "this string is never closed")
			return p.empty()
		}
		inside := source.Span{Start: at + 1, End: at + 1 + length}
		value = p.build(JSXText, inside, p.src[inside.Start:inside.End])
		p.skipTo(inside.End + 1)
	default:
		value = p.markupAt(at)
	}
	p.next()
	return p.node(Attribute, start, name, value)
}

// markupAt reads the braces or the element at an offset, and stops on its last token.
func (p *parser) markupAt(start int) *Node {
	p.skipTo(start)
	if p.next(); p.is("<") {
		return p.element()
	}
	var kids []*Node
	if p.expect("{"); !p.is("}") {
		p.eat("...")
		kids = append(kids, p.expression(anywhere))
	}
	p.expectLast("}")
	return p.build(Slot, source.Span{Start: start, End: p.end}, "", kids...)
}

// children reads up to the ">" of the end tag of the element that starts at start.
func (p *parser) children(start int, name string) []*Node {
	var children []*Node
	for p.err == nil {
		at := p.markupAfter(p.end, "<{")
		if at < 0 {
			p.skipTo(len(p.src))
			p.fail(start, "<"+name+"> is never closed")
			break
		}
		if at > p.end {
			children = append(children, p.build(JSXText, source.Span{Start: p.end, End: at}, p.src[p.end:at]))
		}
		p.skipTo(at)
		if !p.try(func() bool { p.next(); return p.eat("<") && p.eat("/") }) {
			children = append(children, p.markupAt(at))
			continue
		}
		if _, closed := p.tagName(); closed != name {
			p.fail(at, "found </"+closed+"> where </"+name+"> should be")
		}
		p.expectLast(">")
		break
	}
	return children
}

// markupAfter returns the next offset that has one of the marks and lies in no hole, or -1.
func (p *parser) markupAfter(at int, marks string) int {
	for {
		length := strings.IndexAny(p.src[at:], marks)
		if length < 0 {
			return -1
		}
		at += length
		hole, inHole := source.Covering(p.holes, at)
		if !inHole {
			return at
		}
		at = min(hole.End, len(p.src))
	}
}
