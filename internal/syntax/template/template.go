// Package template reads server and static-site templates, in HTML or in Markdown, and tells which
// language a page is written in. It runs nothing. What only rendering can tell is marked unknown.
//
// As the engines do, it first finds a template's own syntax with no heed to the markup. Package expand
// fills in what the project's files settle. What is around the rest then goes through the HTML parser, as the template's output would.
package template

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/markdown"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template/expand"
)

// Read returns the document of a template. It is nil if that can't be parsed, or only the tokens are recorded.
func Read(r *markup.Reader, syntax string) *dom.Document {
	var prose []*markup.Island
	isProse, table := syntax == dom.Markdown, engineOf(syntax)
	if isProse {
		prose = markdown.Islands(r)
		syntax = engineIn(surveyMarkup(r.Live).syntax(r.Live))
	}
	found := scan(r, syntax, prose)
	// Only where tags name their blocks can we be sure that one is left open.
	strict := table != nil && table.language == markup.ExpressionLanguage
	tokens := assignBranches(r, found.Tokens, strict)
	if r.Recorder != nil {
		return nil
	}
	document := readExpanded(r, found, isProse)
	if document == nil {
		var err error
		document, err = parseStandIn(r, tokens)
		r.Fault = cmp.Or(r.Fault, err)
	}
	if document != nil && table != nil && table.richValues {
		suspectControls(document.Root, r.Variables)
	}
	return document
}

// scan finds the islands of a syntax, which may be "", in the reader's live text, and the markup around them and those of prose.
func scan(r *markup.Reader, syntax string, prose []*markup.Island) *expand.Scan {
	found := &expand.Scan{Syntax: syntax}
	if table := engineOf(syntax); table != nil {
		f := findIslands(r, table, r.Live)
		found.Islands, r.ComponentPrefixes = f.found, table.components
		found.MayBeMarkup = func(code source.Span) bool { return f.rendersMarkup(f.words(code)) }
	}
	found.Tokens = r.ScanAround(0, inOrder(found.Islands, prose))
	return found
}

func inOrder(islands, prose []*markup.Island) []*markup.Island {
	all := slices.Concat(islands, prose)
	slices.SortStableFunc(all, func(a, b *markup.Island) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return all
}

// scanFollowed is an [expand.Scanner].
func scanFollowed(file *source.File, syntax string) *expand.Scan {
	r := &markup.Reader{File: file, Text: file.Text, Live: file.Text}
	if found := scan(r, syntax, nil); r.Fault == nil {
		return found
	}
	return nil
}

// readExpanded returns the document of the page that a template expands to, or nil if there is no such page.
func readExpanded(r *markup.Reader, found *expand.Scan, isProse bool) *dom.Document {
	hasComponent := slices.ContainsFunc(found.Tokens, func(t markup.Token) bool { return t.Tag != nil && t.Tag.Component })
	if r.Fault != nil || len(found.Islands) == 0 && !hasComponent && !namesLayout(r.Text) {
		return nil
	}
	page := expand.Expand(r.Project, r.File, found, scanFollowed)
	if page == nil {
		return nil
	}
	if r.Unfollowed = page.Unfollowed; page.Text == "" {
		return nil
	}
	inner := &markup.Reader{File: &source.File{Name: r.File.Name, Text: page.Text}, Project: r.Project, Text: page.Prose, ComponentPrefixes: r.ComponentPrefixes}
	var prose []*markup.Island
	if isProse {
		prose = markdown.Islands(inner)
	}
	inner.Text = page.Text
	tokens := inner.ScanAround(0, inOrder(page.Islands, prose))
	inner.Islands = r.Islands
	document, err := parseStandIn(inner, assignBranches(inner, tokens, false))
	if err != nil || inner.Fault != nil || inner.Finish(document) != nil {
		return nil
	}
	restored := &dom.Document{File: r.File, Root: document.Root, LostForms: document.LostForms, Unmodelled: document.Unmodelled}
	r.Frozen, r.Variables, r.Offers = append(r.Frozen, page.Restore(restored, inner.Frozen)...), inner.Variables, page.Offers
	return restored
}

// namesLayout reports whether a page's front matter has a layout.
func namesLayout(text string) bool {
	return strings.Contains(text[:markdown.FrontMatterEnd(text)], "\nlayout:")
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
