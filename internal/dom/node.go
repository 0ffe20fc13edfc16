// Package dom is the one tree that every reader builds and the compiler
// reads. Nodes know their place in the source, and any part may be unknown.
package dom

import (
	"cmp"
	"iter"
	"strings"

	"github.com/toolform/toolform/internal/source"
)

// MaxDepth is how deep elements and blocks may nest in any syntax. It is the HTML parser library's limit.
const MaxDepth = 512

// Kind says what a node is.
type Kind uint8

// The kinds of node.
const (
	// Root is the top of a tree: the document, a shadow root or a template's content.
	Root Kind = iota
	// Element is an HTML element.
	Element
	// Foreign is an SVG or MathML element. It is never a form or a control.
	Foreign
	// Text is character data.
	Text
	// Comment is a comment in any syntax. Readers keep only those addressed to toolform.
	Comment
	// Component is a tag that a framework replaces with markup we can't see.
	Component
	// TextHole is computed text.
	TextHole
	// MarkupHole is computed markup, such as an include. It may hold controls.
	MarkupHole
	// Script is a piece of code that a finding or a suppression can be about, such as a
	// registerTool call, or a component's tag or an include that was followed. It renders nothing.
	Script
)

// Node is one node of a tree.
type Node struct {
	Kind Kind
	// Name is an element's tag name in lower case, or a component's as written.
	Name string
	// Text is the content of a text node or comment.
	Text  string
	Attrs []Attr
	// Span is an element's start tag, or the whole of a comment or hole. It is
	// empty for text, for implied elements and for most formatting elements.
	Span source.Span

	// Parent is nil for the document. A shadow root's parent is its host, and
	// a template content's parent is the template; neither is among Children.
	Parent   *Node
	Children []*Node
	// Shadow is the element's declarative shadow root.
	Shadow *Node
	// Content is the inert content of a template element.
	Content *Node
	// ParserForm is the form that the HTML parser tied this control to. It need not be an ancestor.
	ParserForm *Node

	// Via is the innermost component's tag, include or call through which the node was reached, or nil.
	// It is of kind Script and in the same document, and its own Via is the next one out.
	Via *Node
	// Outlet is the outermost component's tag whose props reach a control or a label, or zero.
	// An author would give it its name or its "for" there.
	Outlet source.Span
	// Widget is set on the elements with which a library draws a control of its own, or wraps a native one.
	Widget *Widget

	// Spread is set when the element may have attributes beyond Attrs.
	Spread *Unknown
	// Branch is the innermost conditional or loop that the node is rendered in.
	// It is set on every such node, descendants included.
	Branch *Branch
}

// Widget is a control that a library draws. The user sees a button or the like, and a hidden native control mirrors it.
// The author writes neither, so the usual advice doesn't work.
type Widget struct {
	// Name is what its users call it, such as "Radix's Checkbox".
	Name string
	// HowToDescribe is advice on giving the native control a description.
	HowToDescribe string
}

// Append makes child the last child of n.
func (n *Node) Append(child *Node) {
	child.Parent = n
	n.Children = append(n.Children, child)
}

// Is reports whether n is the HTML element with this name. n may be nil.
func (n *Node) Is(name string) bool { return n != nil && n.Kind == Element && n.Name == name }

// Ancestors yields the nodes above n, nearest first, within n's own tree.
func (n *Node) Ancestors() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for above := n.Parent; above != nil && above.Kind != Root && yield(above); {
			above = above.Parent
		}
	}
}

// Above returns the nearest wanted ancestor in n's own tree, or nil.
func (n *Node) Above(wanted func(*Node) bool) *Node { return first(n.Ancestors(), wanted) }

// Below returns the first wanted one of [Node.All], or nil.
func (n *Node) Below(wanted func(*Node) bool) *Node { return first(n.All(), wanted) }

func first(nodes iter.Seq[*Node], wanted func(*Node) bool) *Node {
	for node := range nodes {
		if wanted(node) {
			return node
		}
	}
	return nil
}

// Closest returns the nearest ancestor element with this name in n's own tree, or nil.
func (n *Node) Closest(name string) *Node {
	return n.Above(func(above *Node) bool { return above.Is(name) })
}

// IsListed reports whether n is one of HTML's listed elements, which a form can own.
func (n *Node) IsListed() bool {
	switch n.Name {
	case "input", "select", "textarea", "button", "fieldset", "output":
		return n.Kind == Element
	}
	return false
}

// Within reports whether n is ancestor or lies below it, across shadow roots and templates.
func (n *Node) Within(ancestor *Node) bool {
	for n != nil && n != ancestor {
		n = n.Parent
	}
	return n != nil
}

// Walk visits the nodes below n in tree order, within n's own tree. It skips
// the children of a node for which visit returns false.
func (n *Node) Walk(visit func(*Node) bool) {
	for _, child := range n.Children {
		if visit(child) {
			child.Walk(visit)
		}
	}
}

// All yields every node below n, in shadow roots and template content too.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.yieldAll(yield) }
}

func (n *Node) yieldAll(yield func(*Node) bool) bool {
	for _, root := range [...]*Node{n.Shadow, n.Content} {
		if root != nil && !root.yieldAll(yield) {
			return false
		}
	}
	for _, child := range n.Children {
		if !yield(child) || !child.yieldAll(yield) {
			return false
		}
	}
	return true
}

// TextContent joins the text below n, leaving out each subtree for which skip
// (which may be nil) is true. It also returns the first reason, if any, why
// the rendered text may differ.
func (n *Node) TextContent(skip func(*Node) bool) (string, *Unknown) {
	var text strings.Builder
	var unknown *Unknown
	n.Walk(func(below *Node) bool {
		if skip != nil && skip(below) {
			return false
		}
		if below.Kind == Text {
			text.WriteString(below.Text)
		}
		if unknown == nil && below.Kind != Comment {
			if unknown = below.Hole(); unknown == nil {
				unknown = below.Branch.Beyond(n.Branch)
			}
		}
		return true
	})
	return text.String(), unknown
}

// Place returns where the node is declared. That is its span or, if it has none, that of the nearest node above
// that has one. But a form or a control of a shared part is declared where it is given its name.
func (n *Node) Place() source.Span {
	if name := cmp.Or(n.Attr("toolname"), n.Attr("name")); n.Via != nil && name != nil && name.Span.End > 0 && !n.Span.Contains(name.Span.Start) {
		for use := range n.Uses() {
			if use.Span.Contains(name.Span.Start) {
				return use.Span
			}
		}
		return name.Span
	}
	if n.Outlet.End > 0 && n.Attr("name") == nil {
		return n.Outlet
	}
	for n.Span.End == 0 && n.Parent != nil {
		n = n.Parent
	}
	return n.Span
}

// Uses yields the node's Via, and each one further out.
func (n *Node) Uses() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for use := n.Via; use != nil && yield(use); {
			use = use.Via
		}
	}
}
