package expand

import (
	"slices"
	"sort"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// Page is a template with all that is known filled in. It is a template still, and is read as one.
type Page struct {
	Text    string
	Islands []*markup.Island
	// Prose is Text with letters in the place of what Markdown leaves as it is.
	Prose string
	// Offers and Unfollowed are as in [dom.Document].
	Offers, Unfollowed []string

	parts []part
	// starts has the offset of each part in Text.
	starts []int
	// frozen are the spans of the page's own file that no fix may change.
	frozen []source.Span
}

func assemble(parts []part) *Page {
	page := &Page{parts: parts}
	var all strings.Builder
	for _, p := range parts {
		page.starts = append(page.starts, all.Len())
		span := source.Span{Start: all.Len(), End: all.Len() + len(p.text)}
		if all.WriteString(p.text); p.isIsland {
			page.Islands = append(page.Islands, markup.NewIsland(span, p.tokensAt(span)...))
		}
	}
	page.Text = all.String()
	return page
}

// tokensAt returns copies of an island's tokens for its place in the page.
func (p part) tokensAt(place source.Span) []markup.Token {
	move := func(span source.Span) source.Span {
		if !p.isCopy || span.End == 0 {
			return source.Span{}
		}
		shift := place.Start + p.base - p.span.Start
		return source.Span{Start: max(span.Start+shift, place.Start), End: min(span.End+shift, place.End)}
	}
	tokens := slices.Clone(p.tokens)
	// The token that opens a helper's block shares the tag of its form.
	for i := range tokens {
		if tokens[i].Span = move(tokens[i].Span); tokens[i].Tag == nil {
			continue
		}
		tag := *tokens[i].Tag
		tag.Place, tag.Attrs, tokens[i].Tag = move(tag.Place), slices.Clone(tag.Attrs), &tag
		for j := range tag.Attrs {
			given := &tag.Attrs[j]
			given.Span, given.NameSpan, given.ValueSpan = move(given.Span), move(given.NameSpan), move(given.ValueSpan)
		}
		if tag.Spread != nil {
			tag.Spread = &dom.Unknown{Reason: tag.Spread.Reason, Span: move(tag.Spread.Span)}
		}
	}
	return tokens
}

// toolForms returns the names of the tool forms in some output that are settled, and counts those that aren't.
func toolForms(parts []part) (settled []string, unsettled int) {
	page := assemble(parts)
	r := &markup.Reader{File: &source.File{Text: page.Text}, Text: page.Text}
	for _, next := range r.ScanAround(0, page.Islands) {
		if next.Kind != markup.StartTag || !strings.EqualFold(next.Tag.Name, "form") && !next.Tag.Component {
			continue
		}
		form := &dom.Node{Attrs: markup.Distinct(next.Tag.Attrs)}
		if name := form.Literal("toolname"); name != "" {
			settled = append(settled, name)
		} else if form.Attr("toolname") != nil {
			unsettled++
		}
	}
	return settled, unsettled
}

func (p *Page) partAt(offset int) int {
	return max(sort.SearchInts(p.starts, offset+1)-1, 0)
}

// Source returns the place in the sources that a span of the page's text comes from.
func (p *Page) Source(span source.Span) source.Span {
	if span.End == 0 {
		return span
	}
	i, j := p.partAt(span.Start), p.partAt(max(span.End-1, span.Start))
	first, last := p.parts[i], p.parts[j]
	found := source.Span{Start: first.span.Start, End: last.span.End}
	if first.isCopy {
		found.Start = min(found.Start+span.Start-p.starts[i], first.span.End)
	}
	if last.isCopy {
		found.End = min(last.span.Start+span.End-p.starts[j], found.End)
	}
	if first.via != last.via || found.End < found.Start {
		found.End = first.span.End
	}
	return found
}

// restorer moves a tree from a page's text to the sources.
type restorer struct {
	*Page
	branches map[*dom.Branch]bool
	uses     map[*use]*dom.Node
	// scripts has the offsets of the script elements that were met.
	scripts map[int]bool
}

// Restore gives a document that was read from the page's text the places of the
// sources. It returns the spans of the page's own file that no fix may change, of which some are given.
func (p *Page) Restore(document *dom.Document, frozen []source.Span) []source.Span {
	for _, span := range frozen {
		p.frozen = append(p.frozen, p.Source(span))
	}
	r := &restorer{Page: p, branches: map[*dom.Branch]bool{}, uses: map[*use]*dom.Node{}, scripts: map[int]bool{}}
	r.restoreChildren(document.Root, nil)
	for _, lost := range document.LostForms {
		if via := r.restore(lost, nil); lost.Parent != nil {
			lost.Via = r.nodeOf(via, lost.Parent)
		}
	}
	for i := range document.Unmodelled {
		document.Unmodelled[i].Span = p.Source(document.Unmodelled[i].Span)
	}
	isWritten := map[int]bool{}
	for _, written := range p.parts {
		isShared := written.via != nil || written.isCopy && isWritten[written.span.Start]
		if isValue := !written.isCopy && !written.isIsland; isShared || isValue {
			p.frozen = append(p.frozen, written.span)
		}
		isWritten[written.span.Start] = isWritten[written.span.Start] || written.isCopy
	}
	return slices.DeleteFunc(p.frozen, source.IsElsewhere)
}

func (r *restorer) restoreChildren(parent *dom.Node, outer *use) {
	for _, root := range [...]*dom.Node{parent.Shadow, parent.Content} {
		if root != nil {
			r.restoreChildren(root, r.restore(root, outer))
		}
	}
	children := parent.Children
	parent.Children = nil
	for _, child := range children {
		via := r.restore(child, outer)
		if child.Is("script") {
			// A script is read from its place in the page's own file, and once.
			if source.IsElsewhere(child.Span) || r.scripts[child.Span.Start] || r.isPrinted(child) {
				continue
			}
			r.scripts[child.Span.Start] = true
		}
		if child.Is("form") && via.settles(child.Literal("toolname")) {
			child.Kind, child.Name, child.Attrs, child.Children = dom.MarkupHole, "", nil, nil
		}
		child.Via = r.nodeOf(via, parent)
		parent.Children = append(parent.Children, child)
		r.restoreChildren(child, via)
	}
}

// isPrinted reports whether an element, whose place is restored, is a value's and not written as markup.
func (r *restorer) isPrinted(n *dom.Node) bool {
	return slices.ContainsFunc(r.parts, func(p part) bool { return !p.isCopy && !p.isIsland && p.span == n.Span })
}

// nodeOf returns the node of a use. The first time, it adds that to parent.
func (r *restorer) nodeOf(via *use, parent *dom.Node) *dom.Node {
	if via != nil && r.uses[via] == nil {
		r.uses[via] = &dom.Node{Kind: dom.Script, Span: via.span, Branch: parent.Branch, Via: r.nodeOf(via.outer, parent)}
		parent.Append(r.uses[via])
	}
	return r.uses[via]
}

// restore moves one node, and returns the use that it is rendered through. A node without a place has that of its parent.
func (r *restorer) restore(n *dom.Node, via *use) *use {
	if n.Span.End > 0 {
		via = r.parts[r.partAt(n.Span.Start)].via
	}
	n.Span = r.Source(n.Span)
	for i := range n.Attrs {
		r.restoreAttr(&n.Attrs[i])
	}
	if n.Spread != nil {
		n.Spread = &dom.Unknown{Reason: n.Spread.Reason, Span: r.Source(n.Spread.Span)}
	}
	for branch := n.Branch; branch != nil && !r.branches[branch]; branch = branch.Parent {
		branch.Span, r.branches[branch] = r.Source(branch.Span), true
	}
	return via
}

func (r *restorer) restoreAttr(given *dom.Attr) {
	if given.Span.End == 0 {
		return
	}
	parts := r.parts[r.partAt(given.Span.Start) : r.partAt(given.Span.End-1)+1]
	given.Span, given.NameSpan, given.ValueSpan = r.Source(given.Span), r.Source(given.NameSpan), r.Source(given.ValueSpan)
	isWritten := parts[0].isCopy || parts[0].isIsland
	// An author would edit the argument at a use, but for a misspelt name.
	isHandedDown := parts[0].via != nil && (!strings.HasPrefix(given.Name, "tool") || dom.IsToolAttribute(given.Name))
	for _, p := range parts {
		if p.origin.End > 0 && (!isWritten || isHandedDown && !given.Span.Contains(p.origin.Start)) {
			r.frozen = append(r.frozen, given.Span, p.origin)
			given.Span, given.NameSpan, given.ValueSpan = p.origin, source.Span{}, source.Span{}
			return
		}
	}
	// A fix would write the value in the place of what computes it.
	if !given.Computed && (len(parts) > 1 || !isWritten) {
		afterName := source.Span{Start: max(given.Span.Start, given.NameSpan.End), End: given.Span.End}
		if !isWritten || afterName.Start >= afterName.End {
			afterName = given.Span
		}
		r.frozen, given.ValueSpan = append(r.frozen, afterName), source.Span{}
	}
	if !isWritten {
		given.NameSpan, given.ValueSpan = source.Span{}, source.Span{}
	}
}
