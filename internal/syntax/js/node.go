// Package js reads JavaScript, TypeScript and JSX into a small tree with exact
// ranges, and works out values without running anything. Types are
// skipped. The parser accepts all valid code and lets some invalid code pass.
package js

import (
	"iter"
	"slices"

	"github.com/toolform/toolform/internal/source"
)

// Kind says what a node is, and what its Text and Kids hold.
type Kind uint8

// The kinds of expression. Patterns are written with the same kinds.
// Parentheses, casts and type arguments leave no node.
const (
	Empty       Kind = iota // an omitted part
	Ident                   // Text is the name
	String                  // Text is the value
	Number                  // Text is the source
	Keyword                 // Text is true, false, null, this or super
	Opaque                  // an expression whose value isn't worked out; Kids are those in it
	Hole                    // a server template's syntax
	Template                // Kids are the parts of the text
	Array                   // Kids are the items
	Object                  // Kids are Properties and Spreads
	Property                // Text is the key; Kids are the value and, if it is computed, the key
	Spread                  // Kids[0] is what is spread
	Member                  // Text is the key; Kids are the object and, if it is computed, the key
	Call                    // Kids are the callee and the arguments
	New                     // as Call
	Unary                   // Text is the operator
	Binary                  // Text is the operator
	Sequence                // Kids are the expressions between commas
	Assign                  // Text is the operator; Kids are the target and the value
	Conditional             // Kids are the test and the two arms
	Function                // Text is "=>" for an arrow; Kids are the name, a List of parameters and the body
	Class                   // Kids are the name, and the expressions and Properties in it
	List

	Element   // JSX. Text is the tag's name; Kids are that as an expression, a List of attributes, and the children
	Attribute // Text is the name; Kids[0], if there, is a JSXText, Slot or Element
	JSXText   // Text is the source, without an attribute's quotes
	Slot      // JSX's braces; Kids[0], if there, is the expression
)

// The kinds of statement.
const (
	Block       Kind = iota + Slot + 1
	Statement        // Kids[0] is an expression whose value is dropped
	Declaration      // Text is const, let, var and so on; Kids are Declarators
	Declarator       // Kids are the target and, if there, the value
	Import           // Text is the module; Kids are Properties from the exported name to an Ident
	Return           // Kids[0], if there, is the value
	Jump             // throw, break or continue
	If               // Kids are the test and one or two arms
	Loop             // Text is "of", "in" or ""; Kids are the head's parts, then the body
	Switch           // Kids are the subject and Cases
	Case
	Catch // Kids are the parameter and the Block
)

// Node is an expression or a statement.
type Node struct {
	Kind   Kind
	height uint16
	Span   source.Span
	Text   string
	Kids   []*Node
	Parent *Node
	// Binding is the variable that an Ident names, or nil for a global.
	Binding *Binding
}

// Program is a parsed file or inline script. It never changes, so any number of evaluators can share it.
type Program struct {
	File *source.File
	Root *Node
	// Comments are those that start with the source's Directive, in order.
	Comments []Comment
	// AllComments are the places of every comment, in order.
	AllComments []source.Span
	// Variables are those of the top level.
	Variables []*Binding

	// Exports are by their names, of which one may be "default". Stars are the modules whose exports it passes on.
	Exports map[string]Export
	Stars   []string

	// isNamedElsewhere is as in [Linker].
	isNamedElsewhere func(name string) bool
	// linked are the scripts that share its globals: itself, and the others of its page.
	linked []*Program
}

// Comment is a comment's place, and its text without the delimiters.
type Comment struct {
	Span source.Span
	Text string
}

// Kid returns the child at index, or nil.
func (n *Node) Kid(index int) *Node {
	if index < len(n.Kids) {
		return n.Kids[index]
	}
	return nil
}

// Is reports whether n, which may be nil, has this kind and text.
func (n *Node) Is(kind Kind, text string) bool { return n != nil && n.Kind == kind && n.Text == text }

// IsGlobal reports whether n is this name, and the file doesn't declare it.
func (n *Node) IsGlobal(name string) bool { return n.Is(Ident, name) && n.Binding == nil }

// IsCallee reports whether n is the function of a call.
func (n *Node) IsCallee() bool {
	return n.Parent != nil && n.Parent.Kind == Call && n.Parent.Kids[0] == n
}

// IsLogical reports whether n is an operator that may skip its right side.
func (n *Node) IsLogical() bool {
	return n.Kind == Binary && (n.Text == "&&" || n.Text == "||" || n.Text == "??")
}

// Method returns the receiver and the name of the method that n calls, or nil and "".
func (n *Node) Method() (receiver *Node, name string) {
	if n.Kind == Call && n.Kids[0].Kind == Member {
		return n.Kids[0].Kids[0], n.Kids[0].Text
	}
	return nil, ""
}

// Getter returns the function that n is the getter of, or nil.
func (n *Node) Getter() *Node {
	if n.Kind == Opaque && n.Parent.Kind == Property && len(n.Kids) == 1 && n.Kids[0].Kind == Function && len(n.Kids[0].Params()) == 0 {
		return n.Kids[0]
	}
	return nil
}

// Params returns a function's parameters.
func (n *Node) Params() []*Node { return n.Kids[1].Kids }

// Body returns the body of a function or a loop.
func (n *Node) Body() *Node { return n.Kids[len(n.Kids)-1] }

// Walk visits n and the nodes below it in source order. It skips the children
// of a node for which visit returns false.
func (n *Node) Walk(visit func(*Node) bool) {
	if visit(n) {
		for _, kid := range n.Kids {
			kid.Walk(visit)
		}
	}
}

// Has reports whether n or a node below it is wanted.
func (n *Node) Has(wanted func(*Node) bool) bool {
	return wanted(n) || slices.ContainsFunc(n.Kids, func(kid *Node) bool { return kid.Has(wanted) })
}

// Ancestors yields the nodes above n, nearest first.
func (n *Node) Ancestors() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for above := n.Parent; above != nil && yield(above); {
			above = above.Parent
		}
	}
}

// Within reports whether n is ancestor or lies below it.
func (n *Node) Within(ancestor *Node) bool {
	for n != nil && n != ancestor {
		n = n.Parent
	}
	return n == ancestor
}

// Results returns the expressions that a function may return, and whether
// there is just one, which it always returns.
func (n *Node) Results() (results []*Node, certain bool) {
	body := n.Body()
	if body.Kind != Block {
		return []*Node{body}, body.Kind != Empty
	}
	returns := 0
	body.Walk(func(below *Node) bool {
		if below.Kind == Return {
			results = append(results, below.Kids...)
			returns++
		}
		return below.Kind >= Block && below.Kind != Return
	})
	return results, returns == 1 && len(results) == 1 && results[0].Parent.Parent == body
}

// At returns the innermost node at or below n that covers an offset.
func (n *Node) At(offset int) *Node {
	for {
		i := slices.IndexFunc(n.Kids, func(kid *Node) bool { return kid.Kind != Empty && kid.Span.Contains(offset) })
		if i < 0 {
			return n
		}
		n = n.Kids[i]
	}
}
