package html

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

// closeOuterForm follows Chromium where it departs from the standard and the
// library. Having closed the pointer's form, its parser goes on to treat
// </form> as any other end tag, which also closes an outer form that an
// out-of-scope end tag left open.
func (b *builder) closeOuterForm(at probe, pointer *dom.Node) {
	if pointer == nil || at.before != pointer && !at.hadInScope(pointer) {
		return
	}
	b.closed[pointer] = true
	outer := at.parent
	for b.closed[outer] || !isSpecial(outer) {
		outer = outer.Parent
	}
	if !outer.Is("form") {
		return
	}

	// All that the library put in the outer form from here on belongs after it.
	var later []*dom.Node
	parent, before := at.parent, at.before
	if before != nil {
		parent = before.Parent
	}
	for ; parent != outer.Parent && parent.Within(outer); parent, before = parent.Parent, parent {
		keep := slices.Index(parent.Children, before) + 1
		later = append(later, parent.Children[keep:]...)
		parent.Children = parent.Children[:keep]
		b.closed[parent] = true
		if isFormatting(parent.Name) {
			// The browser opens it again in what follows, which can't be mended afterwards.
			b.markUnmodelled(at.endTagSpan(), "a form's end tag also closes an outer form while formatting elements are open")
		}
	}
	for _, moved := range later {
		moved.Parent = outer.Parent
	}
	siblings := outer.Parent.Children
	outer.Parent.Children = slices.Insert(siblings, slices.Index(siblings, outer)+1, later...)
}

func (p probe) endTagSpan() source.Span {
	return source.Span{Start: p.offset, End: p.offset + len("</form")}
}

// hadInScope reports whether form was open at the probe, with no table, cell or the like in between.
func (p probe) hadInScope(form *dom.Node) bool {
	open := p.parent
	for open != form && !endsScope(open) && !isFostered(open, p.offset) {
		open = open.Parent
	}
	return open == form
}

// isFostered reports whether n was moved in front of a table that was open at offset.
func isFostered(n *dom.Node, offset int) bool {
	later := n.Parent.Children[slices.Index(n.Parent.Children, n)+1:]
	i := slices.IndexFunc(later, func(sibling *dom.Node) bool { return sibling.Is("table") })
	return i >= 0 && later[i].Span.Start < offset
}

func endsScope(n *dom.Node) bool {
	switch {
	case n.Kind != dom.Element:
		return n.Kind != dom.Foreign || holdsHTML(dom.Lower(n.Name))
	case n.Name == "object" || n.Name == "applet" || n.Name == "marquee" || n.Name == "body":
		return true
	}
	return traitsOf(n.Name)&(table|tablePart|selectList) != 0
}

// isSpecial reports whether an end tag of another name can't close n.
func isSpecial(n *dom.Node) bool {
	return endsScope(n) || n.Kind == dom.Element && n.Name != "dialog" && traitsOf(n.Name)&(block|button) != 0
}
