package dom

import (
	"cmp"

	"github.com/toolform/toolform/internal/source"
)

// Unknown says why something can't be known without rendering the page.
type Unknown struct {
	// Reason is a clause such as "name is computed".
	Reason string
	Span   source.Span
}

// Branch is one arm of a conditional, or the body of a loop.
type Branch struct {
	// Parent is the branch that holds the conditional or loop, or nil.
	Parent *Branch
	// Loop is set when the content may be rendered more than once.
	Loop bool
	// Apart is set for a component or a function. It isn't taken to be rendered
	// with its siblings, but a tool in it still counts as certain.
	Apart bool
	// Reason, if set, is a clause that says why the content may be missing.
	Reason string
	// Span is the tag, directive or expression that opens the branch.
	Span source.Span
}

// Covers reports whether b is rendered whenever inner is. A nil branch is always rendered.
func (b *Branch) Covers(inner *Branch) bool {
	for inner != nil && inner != b {
		inner = inner.Parent
	}
	return inner == b
}

// Beyond returns why b may be missing or repeated although other is rendered, or nil.
func (b *Branch) Beyond(other *Branch) *Unknown {
	for other == nil && b != nil && b.Apart {
		b = b.Parent
	}
	switch {
	case b.Covers(other):
		return nil
	case b.Repeats(other):
		return &Unknown{Reason: "it is rendered in a loop", Span: b.Span}
	}
	return &Unknown{Reason: cmp.Or(b.Reason, "it is rendered conditionally"), Span: b.Span}
}

// Repeats reports whether b may be rendered several times for one rendering of other.
func (b *Branch) Repeats(other *Branch) bool {
	for ; !b.Covers(other); b = b.Parent {
		if b.Loop {
			return true
		}
	}
	return false
}

// Hole returns why n's rendering is unknown if n is a component or a hole, and otherwise nil.
func (n *Node) Hole() *Unknown {
	switch n.Kind {
	case Component:
		return &Unknown{Reason: "<" + n.Name + "> is a component", Span: n.Span}
	case TextHole:
		return &Unknown{Reason: "its text is computed", Span: n.Span}
	case MarkupHole:
		return &Unknown{Reason: "markup is inserted here", Span: n.Span}
	default:
		return nil
	}
}

// HidesMarkup reports whether n may render elements that aren't in the tree.
func (n *Node) HidesMarkup() bool { return n.Kind == Component || n.Kind == MarkupHole }

// TakeForForm turns a component into the form that it is taken to render. No
// component has toolname and tooldescription, so spelt, but to hand them to a form.
func (n *Node) TakeForForm() {
	n.Spread = &Unknown{Reason: "<" + n.Name + "> may add attributes", Span: n.Span}
	n.Branch = &Branch{Parent: n.Branch, Span: n.Span, Reason: "<" + n.Name + "> is a component, taken to render a form"}
	n.Kind, n.Name = Element, "form"
	n.Append(&Node{Kind: MarkupHole, Span: n.Span, Branch: n.Branch})
}
