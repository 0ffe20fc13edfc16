package jsx

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// place is where the next node goes.
type place struct {
	parent  *dom.Node
	branch  *dom.Branch
	foreign bool
	inForm  bool
	// via is the tag of the innermost component that is being rendered, and provided what those around it provide.
	via      *dom.Node
	provided *js.Context
	// autosubmit is the prop of those components that is named for autosubmit, or zero.
	autosubmit source.Span
}

func (at place) add(node *dom.Node) {
	node.Branch, node.Via = at.branch, at.via
	at.parent.Append(node)
}

func (at place) within(branch dom.Branch) place {
	branch.Parent = at.branch
	at.branch = &branch
	return at
}

// inside returns the place of the content of a node that was added at this one.
func (at place) inside(node *dom.Node) place {
	if node.Kind == dom.Component && at.inForm {
		at.provided = at.provided.Obscured()
	}
	at.parent, at.branch = node, node.Branch
	at.foreign, at.inForm = node.Kind == dom.Foreign && node.Name != "foreignobject", at.inForm || node.Is("form")
	if node.Is("template") {
		node.Content = &dom.Node{Parent: node}
		at.parent = node.Content
	}
	return at
}

// outside returns the place of a portal's content, which lies outside the form that renders it.
func (at place) outside() place {
	for at.parent.Kind != dom.Root {
		at.parent = at.parent.Parent
	}
	at.inForm, at.foreign = false, false
	return at
}
