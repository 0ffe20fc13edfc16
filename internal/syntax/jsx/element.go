package jsx

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/internal/syntax/js"
)

// builder turns one file's JSX into nodes.
type builder struct {
	*js.Evaluator
	document   *dom.Document
	frameworks framework
	// taken are the elements that are accounted for inside some view.
	taken    map[*js.Node]bool
	handlers memo.Map[*js.Node, dom.Handler]
	// noted are the handlers and dropped attributes of every view, also of those that prove to be part of others.
	noted dom.Scripts
	// shared are the places of the components that were rendered into a form.
	shared map[source.Span]bool
	// open are the elements being built, which a function that renders itself would come to again.
	open    []*js.Node
	tooDeep *js.Node
	depth   int
}

// place is where the next node goes.
type place struct {
	parent  *dom.Node
	branch  *dom.Branch
	foreign bool
	inForm  bool
}

func (at place) add(node *dom.Node) {
	node.Branch = at.branch
	at.parent.Append(node)
}

func (at place) within(branch dom.Branch) place {
	branch.Parent = at.branch
	at.branch = &branch
	return at
}

func (b *builder) addElement(n *js.Node, env *js.Env, at place) {
	const cost = 8
	tag := n.Kids[1].Span
	switch {
	case slices.Contains(b.open, n), b.taken[n] && !b.Spend(cost+len(n.Kids)+len(n.Kids[1].Kids)):
		at.add(&dom.Node{Kind: dom.MarkupHole, Span: tag})
		return
	case len(b.open) == dom.MaxDepth:
		b.tooDeep = n
		b.skip(n)
		return
	}
	b.taken[n] = true
	b.open = append(b.open, n)
	defer func() { b.open = b.open[:len(b.open)-1] }()

	if isTransparent(n) {
		b.addChildren(n, env, at)
		return
	}
	props := b.readProps(n, env)
	node := &dom.Node{Kind: dom.Element, Name: htmlName(n), Span: tag}
	switch {
	case node.Name == "" && b.addOwnComponent(n, props, env, at):
		return
	case node.Name == "":
		node.Kind, node.Name = dom.Component, strings.Clone(n.Text)
	case at.foreign || node.Name == "svg" || node.Name == "math":
		node.Kind = dom.Foreign
	}
	at.add(node)
	if node.Kind == dom.Component && props.find("toolname") != nil && props.find("tooldescription") != nil {
		node.TakeForForm()
	}
	b.setAttrs(node, props)

	inside := place{node, node.Branch, node.Kind == dom.Foreign && node.Name != "foreignobject", at.inForm || node.Is("form")}
	if node.Is("template") {
		node.Content = &dom.Node{Parent: node}
		inside.parent = node.Content
	}
	if props.find("dangerouslySetInnerHTML") != nil || props.find("innerHTML") != nil {
		inside.add(&dom.Node{Kind: dom.MarkupHole, Span: tag})
	}
	b.addContent(n, props, env, inside)
	if node.Is("form") {
		b.finishForm(node, n, props)
	}
}

func (b *builder) addContent(n *js.Node, props props, env *js.Env, inside place) {
	node := inside.parent
	switch given := props.find("children"); {
	case len(n.Kids) > 2:
		b.addChildren(n, env, inside)
	case given != nil && node.Kind != dom.Component:
		b.addValue(given.value, given.span, inside)
	case props.spread != nil && node.Kind == dom.Element && node.Name != "input" && node.Name != "textarea":
		inside.add(&dom.Node{Kind: dom.MarkupHole, Span: props.spread.Span})
	}
}

// finishForm notes what is particular to a form once its content is there.
func (b *builder) finishForm(form *dom.Node, n *js.Node, props props) {
	if n.Kids[0].Kind == js.Empty && form.Attr("toolname") != nil {
		b.noteHandler(form, props)
	}
	// A nested form survives in the browser's DOM, and not in HTML from a server.
	if outer := form.Closest("form"); outer != nil {
		for _, each := range [...]*dom.Node{form, outer} {
			each.Append(&dom.Node{Kind: dom.MarkupHole, Span: form.Span, Branch: each.Branch})
		}
	}
	if form.Closest("noscript") != nil {
		form.Parent.Children = form.Parent.Children[:len(form.Parent.Children)-1]
		b.document.LostForms = append(b.document.LostForms, form)
	}
}

// skip accounts for the markup in code that is never rendered.
func (b *builder) skip(code *js.Node) {
	code.Walk(func(n *js.Node) bool {
		wasTaken := b.taken[n]
		if n.Kind == js.Element {
			b.taken[n] = true
		}
		return !wasTaken && b.Spend(1)
	})
}
