package markup

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
)

// Fill makes n, which has its parent, the comment or hole that a token stands
// for. It reports whether the tree has any use for it.
func (r *Reader) Fill(n *dom.Node, from Token) bool {
	n.Kind, n.Span, n.Text = dom.TextHole, from.Span, ""
	switch from.Kind {
	case Suppression:
		n.Kind, n.Text = dom.Comment, strings.Clone(from.Text)
	case TextHole:
		if from.Variable {
			r.Variables = append(r.Variables, n)
		}
	case MarkupHole:
		n.Kind = dom.MarkupHole
	case LooseText, LooseSpace:
		holder := TextHolder(n)
		if from.Kind == LooseSpace && holder.Is("label") {
			r.labelSpace = append(r.labelSpace, n)
		}
		return holder.Is("label") || holder.Is("option")
	default:
		return false
	}
	return true
}

// TextHolder returns the nearest element above n that decides whether n's text reaches the agent, or nil.
func TextHolder(n *dom.Node) *dom.Node { return n.Above(holdsOwnText) }

func holdsOwnText(n *dom.Node) bool {
	return n.Kind == dom.Element && slices.Contains([]string{"label", "option", "select", "textarea", "button"}, n.Name)
}

// dropEdgeSpace removes the loose white space at either end of a label's text, which the browser trims anyway.
func (r *Reader) dropEdgeSpace() {
	loose, done := map[*dom.Node]bool{}, map[*dom.Node]bool{}
	for _, n := range r.labelSpace {
		loose[n] = true
	}
	for _, n := range r.labelSpace {
		label := TextHolder(n)
		if done[label] {
			continue
		}
		done[label] = true
		var parts []*dom.Node
		label.Walk(func(below *dom.Node) bool {
			if below.Hole() != nil || below.Is("label") || below.Kind == dom.Text && strings.Trim(below.Text, ascii.Spaces) != "" {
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

// OwnStrings copies an element's strings, so that results don't keep the whole file alive.
func OwnStrings(n *dom.Node) {
	n.Name = strings.Clone(n.Name)
	for i := range n.Attrs {
		n.Attrs[i].Name, n.Attrs[i].Value = strings.Clone(n.Attrs[i].Name), strings.Clone(n.Attrs[i].Value)
	}
}
