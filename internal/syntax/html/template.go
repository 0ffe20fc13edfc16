package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/toolform/toolform/internal/dom"
)

// convertTemplate attaches a declarative shadow root to parent, or adds an inert template.
func (b *builder) convertTemplate(from *html.Node, template, parent *dom.Node) {
	root := &dom.Node{Span: template.Span}
	mode := dom.Lower(template.Literal("shadowrootmode"))
	if (mode == "open" || mode == "closed") && parent.Shadow == nil && canHostShadow(parent) {
		root.Parent, parent.Shadow = parent, root
		if attr := template.Attr("shadowrootreferencetarget"); attr != nil {
			b.markUnmodelled(attr.Span, "shadowrootreferencetarget forwards labels and controls into a shadow root")
		}
	} else {
		root.Parent, template.Content = template, root
		parent.Append(template)
		if template.Attr("for") != nil {
			b.rare = append(b.rare, template)
		}
	}
	b.convertChildren(from, root)
}

func canHostShadow(host *dom.Node) bool {
	if host.Kind != dom.Element {
		return false
	}
	return IsCustomElement(host.Name) || slices.Contains([]string{
		"article", "aside", "blockquote", "body", "div", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header",
		"main", "nav", "p", "section", "span",
	}, host.Name)
}

// IsCustomElement reports whether a script can define an element with this tag name.
func IsCustomElement(name string) bool {
	return strings.Contains(name, "-") && !slices.Contains([]string{
		"annotation-xml", "color-profile", "font-face", "font-face-src", "font-face-uri", "font-face-format",
		"font-face-name", "missing-glyph",
	}, name)
}

// inTemplate reports whether n was parsed inside a template, a shadow root's included.
func inTemplate(n *dom.Node) bool { return rootOf(n).Parent != nil }

func rootOf(n *dom.Node) *dom.Node {
	for n.Kind != dom.Root {
		n = n.Parent
	}
	return n
}
