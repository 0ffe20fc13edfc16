// Package template reads server and static-site templates, in HTML or in Markdown, and tells which
// language a page is written in. It runs nothing. What only rendering can tell is marked unknown.
//
// As the engines do, it first finds a template's own syntax with no heed to the markup. What is
// around that then goes through the HTML parser, as the template's output would.
package template

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/markdown"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// Read returns the document of a template. It is nil if that can't be parsed, or only the tokens are recorded.
func Read(r *markup.Reader, syntax string) *dom.Document {
	var islands []*markup.Island
	table := engineOf(syntax)
	if syntax == dom.Markdown {
		islands = markdownWithTemplate(r)
	} else {
		islands, r.ComponentPrefixes = findIslands(r, table, r.Text), table.components
	}
	// Only where tags name their blocks can we be sure that one is left open.
	strict := table != nil && table.language == markup.ExpressionLanguage
	tokens := assignBranches(r, r.ScanAround(0, islands), strict)
	if r.Recorder != nil {
		return nil
	}
	document, err := parseStandIn(r, tokens)
	if r.Fault = cmp.Or(r.Fault, err); err == nil && table != nil && table.richValues {
		suspectControls(document.Root, r.Variables)
	}
	return document
}

// markdownWithTemplate returns the islands of the Markdown itself and of the template syntax outside its code.
func markdownWithTemplate(r *markup.Reader) []*markup.Island {
	found := markdown.Islands(r)
	if syntax := engineIn(surveyMarkup(r.Live).syntax(r.Live)); syntax != "" {
		found = append(findIslands(r, engineOf(syntax), r.Live), found...)
	}
	slices.SortStableFunc(found, func(a, b *markup.Island) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}

// suspectControls takes the variables in a form for markup where the form shows
// that they must be: it has a label for a control that isn't there, or no field at all.
func suspectControls(root *dom.Node, variables []*dom.Node) {
	ids, hasField, dangles := map[string]bool{}, map[*dom.Node]bool{}, map[*dom.Node]bool{}
	var labels []*dom.Node
	for n := range root.All() {
		if id := n.Attr("id"); id != nil {
			ids[id.Value] = true
		}
		if n.Is("label") && n.Attr("for") != nil {
			labels = append(labels, n)
		} else if n.Is("select") || n.Is("textarea") || n.Is("input") && !slices.Contains([]string{"hidden", "submit"}, n.Literal("type")) {
			hasField[n.Closest("form")] = true
		}
	}
	for _, label := range labels {
		if !ids[label.Attr("for").Value] {
			dangles[label.Closest("form")] = true
		}
	}
	for _, n := range variables {
		holder, form := markup.TextHolder(n), n.Closest("form")
		// A label without "for" may hold its control.
		isText := holder != nil && (!holder.Is("label") || holder.Attr("for") != nil) || slices.Contains([]string{"legend", "h1", "h2", "h3", "h4", "h5", "h6"}, n.Parent.Name)
		if !isText && (dangles[form] || !hasField[form]) {
			n.Kind = dom.MarkupHole
		}
	}
}
