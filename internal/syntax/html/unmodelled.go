package html

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

// noteUnmodelled records the markup that makes the browser change the tree
// after parsing it, so that the page's tools are never given as certain.
func (b *builder) noteUnmodelled() {
	checked := map[*dom.Node]bool{}
	for _, element := range b.rare {
		if element.Is("template") {
			if b.hasPatchPoint {
				b.markUnmodelled(element.AttrSpan("for"), "<template for> patches another part of the page")
				exposePatch(element)
			}
			continue
		}
		owner := element.Closest("select")
		if owner == nil {
			continue
		}
		if holdsFormMarkup(element) || !checked[owner] && optionsHoldFormMarkup(owner) {
			b.markUnmodelled(element.Span, "<selectedcontent> is replaced by a copy of the selected option")
		}
		checked[owner] = true
	}
}

// noteEarlyFormEnd marks as unmodelled a shadow root's form that ends while elements in it
// are open. The library closes them; Chromium leaves them open.
func (b *builder) noteEarlyFormEnd(at probe) {
	if root := rootOf(at.parent); !at.before.Is("form") || root.Parent.Shadow != root {
		return
	}
	text := "<body>" + b.document.File.Text[at.before.Span.Start:at.offset]
	s := newSkimmer(text, []int{len(text)}) // A hit at the end makes it read that far.
	// Sound markup in a select or in SVG can be untidy to the skimmer, and is no cause for that.
	if tidy := s.run(); s.within(form) && (tidy && s.top().name != "form" || !tidy && !s.within(selectList|foreign)) {
		b.markUnmodelled(at.endTagSpan(), "a form in a shadow root ends while elements in it are open")
	}
}

func (b *builder) markUnmodelled(span source.Span, reason string) {
	b.document.Unmodelled = append(b.document.Unmodelled, dom.Unknown{Reason: reason, Span: span})
}

// exposePatch makes a patch's content conditional markup, so that its forms are listed as uncertain.
func exposePatch(template *dom.Node) {
	branch := &dom.Branch{Span: template.Span}
	for below := range template.Content.All() {
		below.Branch = branch
	}
	template.Shadow, template.Content = template.Content, nil
}

func optionsHoldFormMarkup(owner *dom.Node) bool {
	found := false
	owner.Walk(func(below *dom.Node) bool {
		if below.Is("option") {
			found = found || holdsFormMarkup(below)
			return false
		}
		return true
	})
	return found
}

// holdsFormMarkup reports whether copying or removing n's children could change a tool.
func holdsFormMarkup(n *dom.Node) bool {
	return n.Below(func(below *dom.Node) bool {
		return slices.Contains([]string{"form", "label", "option", "input", "select", "textarea", "button", "fieldset", "output"}, below.Name)
	}) != nil
}
