package lint

import (
	"iter"
	"slices"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
)

// A library's checkbox or select is a button, followed by a hidden native control. Labels go to the button.

// faceOf returns the button that the user sees in the place of a widget's native control, or nil.
func (p *pass) faceOf(control *compile.Control) *compile.Control {
	widget, siblings := control.Node.Widget, control.Node.Parent.Children
	if widget == nil {
		return nil
	}
	// A few wrappers or texts may lie between them.
	const farthest = 8
	at := slices.Index(siblings, control.Node)
	for _, before := range slices.Backward(siblings[max(at-farthest, 0):max(at, 0)]) {
		isFace := func(n *dom.Node) bool { return n.Is("button") && n.Widget != nil && *n.Widget == *widget }
		if isFace(before) {
			return p.controlOf(before)
		} else if face := before.Below(isFace); face != nil {
			return p.controlOf(face)
		}
	}
	return nil
}

// shownLabel returns the text of the label that the user sees with a control.
func (p *pass) shownLabel(control *compile.Control) string {
	if face := p.faceOf(control); face != nil && len(control.Labels) == 0 {
		return face.LabelText()
	}
	return control.LabelText()
}

// hasOwnMirror reports whether the author has put a hidden field of their own next to a widget, to give the agent in its place.
func hasOwnMirror(tool *compile.Tool, control *compile.Control) bool {
	if control.Node.Widget == nil {
		return false
	}
	isMirror := func(neighbours iter.Seq2[int, *compile.Control]) bool {
		for _, other := range neighbours {
			// Another widget with a name ends the search too.
			if other.Node.Widget == nil || other.Key != "" {
				look := lookOf(other.Node, nil)
				return other.Key != "" && other.Parameter != nil &&
					(other.Type == "hidden" || other.Type == control.Type && (look.hidden || look.clipped))
			}
		}
		return false
	}
	at := slices.Index(tool.Controls, control)
	return isMirror(slices.Backward(tool.Controls[:at])) || isMirror(slices.All(tool.Controls[at:]))
}
