package jsx

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/internal/syntax/js"
)

// builder turns one file's JSX into nodes, with that of the components that it uses.
type builder struct {
	*js.Evaluator
	document   *dom.Document
	frameworks framework
	// taken are the elements that are accounted for inside some view.
	taken    map[*js.Node]bool
	handlers memo.Map[closure, dom.Handler]
	// noted are the handlers and dropped attributes of every view, also of those that prove to be part of others.
	noted dom.Scripts
	// shared are the places of the components that were rendered, and of the tags of a package's components.
	shared map[source.Span]bool
	// rendered are the other modules whose components were rendered.
	rendered []*js.Program
	// alone has what each of some components renders when its props are unknown.
	alone *memo.Map[*js.Node, *dom.Node]
	// toolForms tells whether there is a tool form in some code.
	toolForms memo.Map[*js.Node, bool]
	// unmatchedIDs counts the ids that can't be compared with any other.
	unmatchedIDs int
	// hasWrapper is set if a component of the file takes its tool's name from its props.
	hasWrapper bool
	// skipsContent is set if plain content outside forms and labels is left out of the tree.
	skipsContent bool
	// open are the elements being built, which a function that renders itself would come to again.
	open    []openElement
	tooDeep *js.Node
	depth   int
}

func newBuilder(evaluator *js.Evaluator, document *dom.Document, frameworks framework, alone *memo.Map[*js.Node, *dom.Node]) *builder {
	b := &builder{
		Evaluator: evaluator, document: document, frameworks: frameworks, alone: alone,
		taken: map[*js.Node]bool{}, shared: map[source.Span]bool{},
	}
	evaluator.PropsOf = func(element js.Value) js.Value { return b.propsObject(element.Node, b.readProps(element), element.Env) }
	return b
}

func elementOf(n *js.Node, env *js.Env) js.Value {
	return js.Value{Type: dom.ElementType, Node: n, Env: env}
}

// openElement is an element that is being built, with the branch that it stands in.
type openElement struct {
	js.Value
	branch *dom.Branch
}

// rendersItself reports whether an element is open already, and has been reached only through the components that it
// renders. An element that a component is given, such as its children, was made earlier, and starts afresh.
// A few rounds are allowed while nothing unknown decides them, as for nested groups in a list of fields.
func (b *builder) rendersItself(element js.Value, branch *dom.Branch) bool {
	const mostRounds = 4
	serial, rounds := element.Env.Serial, 0
	for _, open := range slices.Backward(b.open) {
		if open.Env.Serial > serial {
			return false
		}
		if serial = open.Env.Serial; open.Node == element.Node {
			if rounds++; rounds == mostRounds || open.branch != branch {
				return true
			}
		}
	}
	return false
}

func (b *builder) addElement(element js.Value, at place) {
	const cost = 8
	n, env := element.Node, element.Env
	tag := n.Kids[1].Span
	switch {
	case b.rendersItself(element, at.branch), b.taken[n] && !b.Spend(cost+len(n.Kids)+len(n.Kids[1].Kids)),
		len(b.open) == dom.MaxDepth && at.via != nil:
		at.add(&dom.Node{Kind: dom.MarkupHole, Span: tag})
		return
	case len(b.open) == dom.MaxDepth:
		b.tooDeep = n
		b.skip(n)
		return
	}
	b.taken[n] = true
	b.open = append(b.open, openElement{element, at.branch})
	defer func() { b.open = b.open[:len(b.open)-1] }()

	switch {
	case isTransparent(n):
		b.addChildren(n, env, at)
		return
	case n.Text == optionsTag && b.FileOf(n).IsModel:
		b.addOptionsIn(n, env, at)
		return
	}
	props := b.readProps(element)
	module, export := variableOf(n.Kids[0]).Binding.Imported()
	node := &dom.Node{Kind: dom.Element, Name: b.htmlName(n, n.Kids[0], module, export), Span: tag}
	if node.Name == "" && (at.inForm || at.via != nil && b.FileOf(n).IsModel || b.mayHoldTool(n, props) || b.holdsToolForm(n, props, env)) {
		component := b.Eval(n.Kids[0], env)
		if b.addComponent(element, component, props, at) {
			return
		}
		// A variable may hold the name of an element, or a package's component.
		origin := b.Origin(variableOf(component.Node))
		if node.Name = b.htmlName(n, component.Node, origin.Package, origin.Name); component.Type == dom.StringType {
			node.Name = dom.Lower(component.Text)
		}
	}
	switch {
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
	if b.setThroughRef(node, props.find("ref")); node.IsListed() {
		node.Outlet = props.outletOf("name")
	} else if node.Is("label") {
		node.Outlet = props.outletOf("htmlFor")
	}

	inside := at.inside(node)
	if props.gives("dangerouslySetInnerHTML") || props.gives("innerHTML") {
		inside.add(&dom.Node{Kind: dom.MarkupHole, Span: tag})
	}
	if node.Name == "svg" && n.Kids[0].Kind != js.Empty && mayHaveTitle(props) {
		inside.add(&dom.Node{Kind: dom.TextHole, Span: tag})
	}
	b.addContent(n, props, env, inside)
	if node.Is("form") {
		b.finishForm(node, n, props, at)
	}
}

func (b *builder) addContent(n *js.Node, props props, env *js.Env, inside place) {
	node := inside.parent
	switch given := props.find("children"); {
	case len(n.Kids) > 2 && !props.replacesChildren:
		b.addChildren(n, env, inside)
	case given != nil && (node.Kind != dom.Component || given.value.Given.End > 0 || props.replacesChildren):
		b.addValue(given.value, given.span, inside)
	case props.spread != nil && node.Kind == dom.Element && node.Name != "input" && node.Name != "textarea":
		inside.add(&dom.Node{Kind: dom.MarkupHole, Span: props.spread.Span})
	}
}

// finishForm notes what is particular to a form once its content is there.
func (b *builder) finishForm(form *dom.Node, n *js.Node, props props, at place) {
	if (n.Kids[0].Kind == js.Empty || b.FileOf(n).IsModel) && form.Attr("toolname") != nil {
		b.noteHandler(form, props)
	}
	b.placeAtUse(form, props, at)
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
