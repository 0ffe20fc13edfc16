package expr

import (
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
)

// Statement reads an expression with, in Ruby, the condition that may follow it.
func (p *Parser) Statement() *Node {
	start := p.next()
	n := p.Expression()
	for p.language >= PHP && !p.AtLineEnd() && p.nest() {
		switch {
		case p.Take("if"):
			n = p.node(start, Choice, "", p.Statement(), n, New(Null, ""))
		case p.Take("unless"):
			n = p.node(start, Choice, "", p.Statement(), New(Null, ""), n)
		case p.Sees("and", "or"):
			n = p.node(start, Operator, p.Word(), n, p.Expression())
		default:
			p.depth--
			return n
		}
	}
	return n
}

// rubyLiteral reads a symbol, which is taken for a string, or a list such as %w[a b].
func (p *Parser) rubyLiteral(start int) *Node {
	rest := p.text[start:]
	if p.Take(":") {
		if p.Sees(`"`, "'") {
			return p.quoted()
		}
		return p.node(start, String, p.Word())
	}
	const openers, closers = "[({", "])}"
	if len(rest) < len("%w[]") || !ascii.HasAnyPrefix(rest, "%w", "%i") || strings.IndexByte(openers, rest[2]) < 0 {
		return p.Fail()
	}
	end := strings.IndexByte(rest, closers[strings.IndexByte(openers, rest[2])])
	if end < 0 || strings.Contains(rest[:end], `\`) {
		return p.Fail()
	}
	p.at = start + end + 1
	list := p.node(start, List, "")
	for word := range strings.FieldsSeq(rest[len("%w["):end]) {
		list.Kids = append(list.Kids, p.node(start, String, word))
	}
	return list
}

// rubyArguments reads a call's arguments, with or without brackets, and its block.
func (p *Parser) rubyArguments() (arguments []*Node, isCall bool) {
	switch {
	case p.next() == p.at && p.Take("("):
		arguments, isCall = p.Items(")"), true
	case p.next() > p.at && !p.AtLineEnd() && p.startsArgument():
		p.inCommand++
		arguments, isCall = p.Items(""), true
		p.inCommand--
	}
	start := p.next()
	switch {
	case p.AtLineEnd():
	case p.Take("{"):
		return append(arguments, p.rubyBlock(start, "}")), true
	case p.inCommand == 0 && p.Take("do"):
		return append(arguments, p.rubyBlock(start, "end")), true
	}
	return arguments, isCall
}

func (p *Parser) startsArgument() bool {
	rest := p.Rest()
	switch c := rest[0]; {
	case ascii.IsWordByte(c):
		return !p.Sees("do", "if", "unless", "and", "or", "then", "end", "else", "when", "in", "while", "rescue")
	case c == ':', c == '!':
		return ascii.WordAt(rest, 1) != ""
	default:
		return strings.IndexByte(`"'@[(`, c) >= 0 || ascii.HasAnyPrefix(rest, "%w", "%i", "**")
	}
}

// rubyBlock reads a block's parameters and, unless the tag leaves the block open, its statements.
func (p *Parser) rubyBlock(start int, closer string) *Node {
	defer func(outer int) { p.inCommand = outer }(p.inCommand)
	p.inCommand = 0
	var params []string
	if p.Take("|") {
		for more := true; more; more = p.Take(",") {
			// Names in brackets take one argument apart, and are kept as one parameter with commas in it.
			if p.Take("(") {
				params = append(params, strings.Join(p.Words(), ","))
				p.Expect(")")
			} else {
				params = append(params, p.Word())
			}
		}
		p.Expect("|")
	}
	if p.AtEnd() {
		return p.lambda(start, params)
	}
	body := p.Statements(closer)
	p.Expect(closer)
	return p.lambda(start, params, body)
}

// Statements reads Ruby up to one of some words, which it leaves unread.
func (p *Parser) Statements(closers ...string) *Node {
	var body []*Node
	for !p.Failed && !p.Sees(closers...) {
		if body = append(body, p.Statement()); !p.Take(";") && !p.AtLineEnd() && !p.Sees(closers...) {
			p.Fail()
		}
	}
	return New(Sequence, "", body...)
}

// rubyWhen reads the arms of a case from the next on, up to and with its "end".
func (p *Parser) rubyWhen(start int, subject *Node) *Node {
	if p.Take("when") && p.nest() {
		condition := New(Operator, "in", subject, New(List, "", p.Items("")...))
		p.Take("then")
		return p.node(start, Choice, "", condition, p.Statements("when", "else", "end"), p.rubyWhen(p.next(), subject))
	}
	otherwise := New(Null, "")
	if p.Take("else") {
		otherwise = p.Statements("end")
	}
	p.Expect("end")
	return otherwise
}

// rubyIf reads a conditional after its first word, up to and with its "end".
func (p *Parser) rubyIf(start int, isNegated bool) *Node {
	condition := p.Statement()
	if p.Take("then"); isNegated {
		condition = Not(condition)
	}
	yes, no := p.Statements("elsif", "else", "end"), New(Null, "")
	if p.Take("elsif") && p.nest() {
		return p.node(start, Choice, "", condition, yes, p.rubyIf(p.next(), false))
	}
	if p.Take("else") {
		no = p.Statements("end")
	}
	p.Expect("end")
	return p.node(start, Choice, "", condition, yes, no)
}
