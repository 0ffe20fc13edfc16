package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
)

// fill makes n, which has its parent, the comment or hole that a token stands
// for. It reports whether the tree has any use for it.
func (r *reader) fill(n *dom.Node, from token) bool {
	n.Kind, n.Span, n.Text = dom.TextHole, from.span, ""
	switch from.kind {
	case note:
		n.Kind, n.Text = dom.Comment, strings.Clone(from.text)
	case textHole:
		if from.variable {
			r.variables = append(r.variables, n)
		}
	case markupHole:
		n.Kind = dom.MarkupHole
	case looseText, looseSpace:
		holder := textHolder(n)
		if from.kind == looseSpace && holder.Is("label") {
			r.labelSpace = append(r.labelSpace, n)
		}
		return holder.Is("label") || holder.Is("option")
	default:
		return false
	}
	return true
}

// textHolder returns the nearest element above n that decides whether n's text reaches the agent, or nil.
func textHolder(n *dom.Node) *dom.Node {
	for above := range n.Ancestors() {
		if holdsOwnText(above) {
			return above
		}
	}
	return nil
}

func holdsOwnText(n *dom.Node) bool {
	return n.Kind == dom.Element && among(n.Name, "label option select textarea button")
}

// dropEdgeSpace removes the loose white space at either end of a label's text, which the browser trims anyway.
func (r *reader) dropEdgeSpace() {
	loose, done := map[*dom.Node]bool{}, map[*dom.Node]bool{}
	for _, n := range r.labelSpace {
		loose[n] = true
	}
	for _, n := range r.labelSpace {
		label := textHolder(n)
		if done[label] {
			continue
		}
		done[label] = true
		var parts []*dom.Node
		label.Walk(func(below *dom.Node) bool {
			if below.Hole() != nil || below.Is("label") || below.Kind == dom.Text && strings.Trim(below.Text, spaces) != "" {
				parts = append(parts, below)
			}
			return !holdsOwnText(below)
		})
		for range 2 {
			for ; len(parts) > 0 && loose[parts[0]]; parts = parts[1:] {
				parts[0].Kind, parts[0].Branch = dom.Text, label.Branch
			}
			slices.Reverse(parts)
		}
	}
}

// suspectControls takes the variables in a form for markup where the form shows
// that they must be: it has a label for a control that isn't there, or no field at all.
func (r *reader) suspectControls(root *dom.Node) {
	ids, hasField, dangles := map[string]bool{}, map[*dom.Node]bool{}, map[*dom.Node]bool{}
	var labels []*dom.Node
	for n := range root.All() {
		if id := n.Attr("id"); id != nil {
			ids[id.Value] = true
		}
		if n.Is("label") && n.Attr("for") != nil {
			labels = append(labels, n)
		} else if n.Is("select") || n.Is("textarea") || n.Is("input") && !among(n.Literal("type"), "hidden submit") {
			hasField[n.Closest("form")] = true
		}
	}
	for _, label := range labels {
		if !ids[label.Attr("for").Value] {
			dangles[label.Closest("form")] = true
		}
	}
	for _, n := range r.variables {
		holder, form := textHolder(n), n.Closest("form")
		// A label without "for" may hold its control.
		isText := holder != nil && (!holder.Is("label") || holder.Attr("for") != nil) || among(n.Parent.Name, "legend h1 h2 h3 h4 h5 h6")
		if !isText && (dangles[form] || !hasField[form]) {
			n.Kind = dom.MarkupHole
		}
	}
}
