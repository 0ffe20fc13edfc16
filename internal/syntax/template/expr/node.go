// Package expr parses the expressions of template languages into one kind of tree.
package expr

import (
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// Language is a language in which templates write their expressions.
type Language uint8

// The languages. Jinja takes in Django's, since a file's name doesn't tell them apart.
const (
	Go Language = iota
	Liquid
	Jinja
	Nunjucks
	Twig
	PHP
	Ruby
)

// Lexed returns how the language writes comments and strings.
func (l Language) Lexed() markup.Language {
	return [Ruby + 1]markup.Language{PHP: markup.PHP, Ruby: markup.Ruby}[l]
}

// Kind says what a node is.
type Kind uint8

// The kinds of node, with what their Text and Kids are.
const (
	// Unknown is code whose value is never worked out.
	Unknown Kind = iota
	// String, Number and Boolean have their value as Text.
	String
	Number
	Boolean
	Null
	// Name is a variable or a constant. Go's dot is the variable ".".
	Name
	// List has items, and Map has pairs. Both may have spreads, and a Map of PHP items without a key.
	List
	Map
	// Pair is a key and a value, in a map or among arguments.
	Pair
	Spread
	// Member is an object and a key. Its Text is "[" if the key is in brackets.
	Member
	// Call has the function's name and the arguments, of which a method's object or a filter's input is the first.
	Call
	// Operator has one operand or two.
	Operator
	// Choice is a condition and two values.
	Choice
	// Join is the parts of a string that has code in it.
	Join
	// Lambda has Params and a body. Without a body, it stands for the markup of the block that its tag opens.
	Lambda
	// Assign is a target and a value. Its Text is ":=" if it declares a variable of Go.
	Assign
	// Sequence is statements, and has the value of the last.
	Sequence
)

// Style is how a call is written.
type Style uint8

// The styles. A DjangoFilter has its argument after a colon.
const (
	Function Style = iota
	Method
	Filter
	DjangoFilter
)

// Node is an expression. It never changes once its file is parsed.
type Node struct {
	Kind   Kind
	Style  Style
	Text   string
	Kids   []*Node
	Params []string
	// Span is placed, as by [source.File.Place].
	Span source.Span
}

// New returns a node that spans its kids.
func New(kind Kind, text string, kids ...*Node) *Node {
	n := &Node{Kind: kind, Text: text, Kids: kids}
	for _, kid := range kids {
		switch {
		case kid.Span.End == 0:
		case n.Span.End == 0:
			n.Span = kid.Span
		default:
			n.Span = source.Span{Start: min(n.Span.Start, kid.Span.Start), End: max(n.Span.End, kid.Span.End)}
		}
	}
	return n
}

// Not returns the negation of a condition.
func Not(condition *Node) *Node { return New(Operator, "not", condition) }

// Block returns the lambda of the block that the expression leaves open, or nil.
func (n *Node) Block() *Node {
	for ; len(n.Kids) > 0; n = n.Kids[len(n.Kids)-1] {
		if n.Kind == Lambda {
			return nil
		}
	}
	if n.Kind != Lambda {
		return nil
	}
	return n
}
