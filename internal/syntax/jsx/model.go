package jsx

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// The markup of a package's model can say some things that other markup can't.
const (
	// optionsTag renders only the options among its children, however deep they lie.
	optionsTag = "model-options"
	// widgetProp takes an object with the fields of a [dom.Widget].
	widgetProp = "widget"
	// droppedProp takes an object with the props that the package doesn't hand on to the element.
	droppedProp = "dropped"
)

func widgetOf(value js.Value) *dom.Widget {
	return &dom.Widget{Name: value.Get("name").Text, HowToDescribe: value.Get("howToDescribe").Text}
}

// noteFiltered notes the attributes of WebMCP that an author has given to a styled element in vain.
func (b *builder) noteFiltered(node *dom.Node, dropped js.Value) {
	for _, field := range dropped.Fields {
		if given := field.Value.Given; field.Optional == nil && given.End > 0 && !field.Value.Nullish() {
			b.noted.Dropped = append(b.noted.Dropped, dom.DroppedAttr{Element: node, Name: strings.Clone(field.Key), Span: given, Filtered: true})
			b.document.Accounted = append(b.document.Accounted, given)
			return // One cause gives one finding.
		}
	}
}

// addOptionsIn adds the options that an element's children render, and whatever may hide more.
func (b *builder) addOptionsIn(n *js.Node, env *js.Env, at place) {
	all := at
	all.parent = &dom.Node{Kind: dom.Element, Parent: at.parent}
	b.addChildren(n, env, all)
	var kept []*dom.Node
	all.parent.Walk(func(node *dom.Node) bool {
		// The options refer to the tags that lead to them.
		isKept := node.Is("option") || node.HidesMarkup() || node.Kind == dom.Script
		if isKept {
			kept = append(kept, node)
		}
		return !isKept
	})
	for _, node := range kept {
		if node.Kind == dom.Component {
			node.Children = nil
		}
		at.parent.Append(node)
	}
}

// leaveModels moves the spans that lie in a package's model to the tag that leads there.
func (b *builder) leaveModels(root *dom.Node) {
	seen := map[*dom.Branch]bool{}
	for node := range root.All() {
		move := func(span *source.Span) bool {
			file, _ := b.document.File.Resolve(*span)
			if file.IsModel && node.Via != nil {
				*span = node.Via.Span
			} else if file.IsModel {
				*span = node.Parent.Place()
			}
			return file.IsModel
		}
		if move(&node.Span); node.Spread != nil {
			move(&node.Spread.Span)
		}
		for branch := node.Branch; branch != nil && !seen[branch]; branch = branch.Parent {
			seen[branch] = true
			move(&branch.Span)
		}
		for i := range node.Attrs {
			if attr := &node.Attrs[i]; move(&attr.Span) {
				attr.NameSpan, attr.ValueSpan = source.Span{}, source.Span{}
			}
		}
	}
}
