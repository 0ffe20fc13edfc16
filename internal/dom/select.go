package dom

import (
	"fmt"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Selector is a compiled CSS selector list.
type Selector struct{ matcher cascadia.Selector }

// ParseSelector compiles a CSS selector list.
func ParseSelector(css string) (Selector, error) {
	matcher, err := cascadia.Compile(css)
	if err != nil {
		return Selector{}, fmt.Errorf("invalid CSS selector %q: %w", css, err)
	}
	return Selector{matcher}, nil
}

// Selection is the set of elements that a selector matches.
type Selection map[*Node]bool

// Holds reports whether n is a selected element or lies inside one.
func (s Selection) Holds(n *Node) bool {
	for n != nil && !s[n] {
		n = n.Parent
	}
	return n != nil
}

// Select returns the elements that match. Shadow roots and template content
// count as children, as they are written in the source.
func (d *Document) Select(selector Selector) Selection {
	originals := map[*html.Node]*Node{}
	root := &html.Node{Type: html.DocumentNode}
	mirror(d.Root, root, originals)

	selection := Selection{}
	for _, match := range goquery.NewDocumentFromNode(root).FindMatcher(selector.matcher).Nodes {
		selection[originals[match]] = true
	}
	return selection
}

// mirror copies what lies below n into the kind of tree that goquery reads.
func mirror(n *Node, into *html.Node, originals map[*html.Node]*Node) {
	for _, root := range [...]*Node{n.Shadow, n.Content} {
		if root != nil {
			mirror(root, into, originals)
		}
	}
	for _, child := range n.Children {
		switch child.Kind {
		case Text:
			into.AppendChild(&html.Node{Type: html.TextNode, Data: child.Text})
		case Element, Foreign, Component:
			element := &html.Node{Type: html.ElementNode, Data: Lower(child.Name)}
			element.DataAtom = atom.Lookup([]byte(element.Data))
			for _, attr := range child.Attrs {
				element.Attr = append(element.Attr, html.Attribute{Key: attr.Name, Val: attr.Value})
			}
			originals[element] = child
			into.AppendChild(element)
			mirror(child, element, originals)
		case Script:
			mirror(child, into, originals)
		default:
		}
	}
}
