package expand

import (
	"slices"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

type statementKind uint8

const (
	// opaqueStatement is a tag that no front end knows. It gives its tokens, and names are the variables that it may set.
	opaqueStatement statementKind = iota
	textStatement
	// noteStatement is a comment to toolform, or a line end that may be dropped.
	noteStatement
	// printStatement writes its value, and is opaque if that is unknown. effectStatement only evaluates it.
	printStatement
	effectStatement
	// ifStatement has a condition as its value, which names are set to. switchStatement has arms with lists of values.
	ifStatement
	switchStatement
	loopStatement
	// macroStatement has a name, and params that are names or pairs.
	macroStatement
	// withStatement has a mapping of variables for its body.
	withStatement
	// blockStatement has a name, under which another template may replace it. A slot is one too.
	blockStatement
	// fallStatement ends a case of a switch that goes on with its one arm, the next case.
	fallStatement
)

// role is what a tag does to the nesting of blocks.
type role uint8

const (
	stands role = iota
	opens
	divides
	closes
)

// statement is some text, or a tag with the block that it opens.
type statement struct {
	kind statementKind
	role role
	// text is the source in span, which is placed.
	text string
	span source.Span
	// tokens are what the scan makes of the tag. For a component's tag, written are its text and islands instead.
	tokens  []markup.Token
	written []*statement

	value  *expr.Node
	name   string
	names  []string
	params []*expr.Node
	// isRaw is set if the value is printed without escaping, and isElse for an arm without a condition.
	isRaw, isElse, isBlock bool

	body []*statement
	// arms are those after the first, and end is the tag that closes the block.
	arms []*statement
	end  *statement
}

func (s *statement) allArms() []*statement { return append([]*statement{s}, s.arms...) }

// walk calls visit for each statement within s.
func (s *statement) walk(visit func(*statement)) {
	for _, inner := range slices.Concat(s.body, s.arms) {
		visit(inner)
		inner.walk(visit)
	}
}

func (s *statement) fullSpan() source.Span {
	if s.end == nil {
		return s.span
	}
	return source.Span{Start: s.span.Start, End: s.end.span.End}
}

// opener returns the token that opens the statement's block.
func (s *statement) opener() markup.Token {
	if last := len(s.tokens) - 1; last >= 0 && s.tokens[last].Kind == markup.OpenBlock {
		return s.tokens[last]
	}
	return markup.Token{Block: markup.PlainBlock}
}

func (s *statement) isVariable() bool { return len(s.tokens) == 1 && s.tokens[0].Variable }

// The statements that front ends make.

func prints(v *expr.Node) *statement { return &statement{kind: printStatement, value: v} }

func printsRaw(v *expr.Node) *statement {
	return &statement{kind: printStatement, value: v, isRaw: true}
}

func does(v *expr.Node) *statement { return &statement{kind: effectStatement, value: v} }

func sets(name string, v *expr.Node) *statement {
	return does(expr.New(expr.Assign, "", expr.New(expr.Name, name), v))
}

func opensBlock(kind statementKind, v *expr.Node, names ...string) *statement {
	return &statement{kind: kind, role: opens, value: v, names: names}
}

// armIf returns a further arm of a block. Without a condition, it is the last.
func armIf(condition *expr.Node) *statement {
	return &statement{role: divides, value: condition, isElse: condition == nil}
}

func ends() *statement { return &statement{role: closes} }

// withBody makes a statement open a block, which its value has a lambda for.
func withBody(s *statement) *statement {
	s.role = opens
	return s
}

func callOf(name string, arguments ...*expr.Node) *expr.Node {
	return expr.New(expr.Call, name, arguments...)
}

func body(params ...string) *expr.Node { return &expr.Node{Kind: expr.Lambda, Params: params} }

// whole returns n if it was all of the parser's code, and otherwise an unknown expression.
func whole(p *expr.Parser, n *expr.Node) *expr.Node {
	if !p.Done() {
		return &expr.Node{}
	}
	return n
}
