package js

import (
	"strconv"

	"github.com/toolform/toolform/internal/source"
)

// The limits keep the stack and the memory of one parse bounded.
const (
	// MaxDepth is the deepest nesting, or the longest chain of operators, that is read.
	MaxDepth = 10_000
	// MaxNodes is the most expressions and statements that are read in one
	// script: about 20 MB of minified code.
	MaxNodes = 6_000_000
)

// readings is how many times over a text may be scanned to settle what is ambiguous.
const readings = 16

// Dialect says which extensions of JavaScript are read. They combine with "|".
type Dialect uint8

// The dialects.
const (
	Plain Dialect = 0
	JSX   Dialect = 1
	Types Dialect = 2
)

// Source is a piece of a file that holds code.
type Source struct {
	File *source.File
	Span source.Span
	// Holes are the places of a server template's syntax, in order.
	Holes []source.Span
	// Directive starts the comments to keep.
	Directive string
}

type parser struct {
	cursor
	// src is the file's text up to the end of the code, so that offsets are the file's.
	src        string
	holes      []source.Span
	directive  string
	types, jsx bool
	// holesAreValues is set if each hole is one operand, as a piece of markup is.
	holesAreValues bool

	depth, nodes, budget int
	// refusal is a limit that was passed. No other reading can mend it.
	refusal *fault
	spare   []Node
	exports []exportClause
}

func newParser(code Source, dialect Dialect) *parser {
	p := &parser{
		src: code.File.Text[:code.Span.End], holes: code.Holes, directive: code.Directive,
		types: dialect&Types != 0, jsx: dialect&JSX != 0,
		budget: readings*(code.Span.End-code.Span.Start) + 1<<16,
	}
	p.end = code.Span.Start
	p.next()
	return p
}

// Parse reads code in the first of the dialects that fits. The error is that of
// the dialect that got furthest, and names the line.
func Parse(code Source, dialects ...Dialect) (*Program, error) {
	furthest := &fault{offset: -1}
	for _, dialect := range dialects {
		p := newParser(code, dialect)
		statements := p.statements()
		if p.kind != endToken {
			p.unexpected("a statement")
		}
		root := p.build(Block, code.Span, "", statements...)
		if p.refusal != nil {
			furthest = p.refusal
			break
		}
		if p.err == nil {
			return p.program(code.File, root), nil
		}
		if p.err.offset > furthest.offset {
			furthest = p.err
		}
	}
	return nil, code.File.Errorf(furthest.offset, "the script can't be parsed: %s", furthest.message)
}

func (p *parser) program(file *source.File, root *Node) *Program {
	program := &Program{File: file, Root: root, Comments: p.comments, AllComments: p.commentSpans, Variables: bind(root)}
	program.linked = []*Program{program}
	program.listExports(p.exports)
	program.place()
	return program
}

func (p *parser) refuse(message string) {
	if p.refusal == nil {
		p.refusal = &fault{p.start, message}
	}
	p.fail(p.start, message)
}

func (p *parser) refuseDepth() {
	p.refuse("it is nested deeper than the limit of " + strconv.Itoa(MaxDepth))
}

// descend counts one more level of recursion. The caller defers ascend.
func (p *parser) descend() {
	if p.depth++; p.depth > MaxDepth {
		p.refuseDepth()
	}
}

func (p *parser) ascend() { p.depth-- }

// node makes a node that runs from start to the end of the last token that was taken.
func (p *parser) node(kind Kind, start int, text string, kids ...*Node) *Node {
	return p.build(kind, source.Span{Start: start, End: max(start, p.lastEnd)}, text, kids...)
}

func (p *parser) build(kind Kind, span source.Span, text string, kids ...*Node) *Node {
	if len(p.spare) == 0 {
		p.spare = make([]Node, min(p.nodes+16, 1024))
	}
	n := &p.spare[0]
	p.spare = p.spare[1:]
	*n = Node{Kind: kind, Span: span, Text: text, Kids: kids}
	for _, kid := range kids {
		kid.Parent, n.height = n, max(n.height, kid.height+1)
	}
	if n.height > MaxDepth {
		p.refuseDepth()
	}
	if p.nodes++; p.nodes == MaxNodes {
		p.refuse("it has more parts than the limit of " + strconv.Itoa(MaxNodes))
	}
	return n
}

func (p *parser) empty() *Node { return p.node(Empty, p.start, "") }

// leaf takes the current token as a node.
func (p *parser) leaf(kind Kind) *Node {
	n := p.build(kind, source.Span{Start: p.start, End: p.end}, p.src[p.start:p.end])
	p.next()
	return n
}

func (p *parser) is(text string) bool { return p.text == text }

func (p *parser) eat(text string) bool {
	found := p.is(text)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	p.expectLast(text)
	p.next()
}

// expectLast checks the current token, and doesn't read on.
func (p *parser) expectLast(text string) {
	if !p.is(text) {
		p.unexpected(strconv.Quote(text))
	}
}

// until reports whether a list goes on before its closing mark.
func (p *parser) until(closer string) bool { return !p.is(closer) && p.kind != endToken }

func (p *parser) unexpected(wanted string) {
	switch {
	case p.err != nil:
	case p.kind == endToken:
		p.fail(p.lastEnd, "it ends where "+wanted+" should be")
	default:
		p.fail(p.start, "found "+strconv.Quote(p.src[p.start:min(p.end, p.start+20)])+" where "+wanted+" should be")
	}
}

func (p *parser) name() *Node {
	if p.kind != nameToken {
		p.unexpected("a name")
	}
	return p.leaf(Ident)
}

// peek returns the token after the current one.
func (p *parser) peek() token {
	saved := p.cursor
	p.next()
	after := p.token
	p.rewind(saved)
	return after
}

// precedesName reports whether a name follows the current token on the same line.
func (p *parser) precedesName() bool {
	after := p.peek()
	return after.kind == nameToken && !after.afterNewline &&
		after.text != "in" && after.text != "instanceof" && after.text != "as" && after.text != "satisfies"
}

// try keeps what read has taken if it succeeds, and otherwise goes back.
func (p *parser) try(read func() bool) bool {
	saved := p.cursor
	if read() && p.err == nil {
		return true
	}
	p.rewind(saved)
	return false
}

func (p *parser) rewind(saved cursor) {
	if p.refusal == nil {
		p.cursor = saved
	}
}

// list reads the items between the current token and closer. A template's
// syntax beside an item may stand for any number of items, commas included.
func (p *parser) list(closer string, item func() *Node) []*Node {
	var items []*Node
	for p.next(); p.until(closer); {
		if p.kind == holeToken && !p.holesAreValues && p.peek().text != ":" {
			start := p.start
			hole := p.leaf(Hole)
			items = append(items, p.node(Spread, start, "", hole))
			p.eat(",")
		} else if items = append(items, item()); !p.eat(",") && p.kind != holeToken {
			break
		}
	}
	p.expect(closer)
	return items
}
