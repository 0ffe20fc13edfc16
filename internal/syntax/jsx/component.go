package jsx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
)

// mayHoldTool reports whether a component outside any form is worth a look: it may be a wrapper, or provide what fields need.
func (b *builder) mayHoldTool(n *js.Node, ps props) bool {
	isForTool := func(p *prop) bool {
		return ascii.HasPrefixFold(p.name, "tool") && !ascii.HasPrefixFold(p.name, "toolt")
	}
	return ascii.HasAnySuffix(n.Text, "Form", "Provider", "Context") || slices.ContainsFunc(ps.list, isForTool) ||
		js.Follow(n.Kids[0]).Kind == js.Function || ps.gives("name") && ps.gives("description") || modules.ComesFromWebMCP(b.Evaluator, n.Kids[0]) ||
		len(ps.list) > 0 && js.Follow(n.Kids[0]).LoadsLazily()
}

// holdsToolForm reports whether there is a tool form among an element's children, its own or those handed down to it.
func (b *builder) holdsToolForm(n *js.Node, ps props, env *js.Env) bool {
	children := n.Kids[2:]
	if given := ps.find("children"); given != nil && given.value.Node != nil {
		children = []*js.Node{given.value.Node}
	}
	return slices.ContainsFunc(children, func(child *js.Node) bool {
		// As in <Provider>{children}</Provider>.
		if child.Kind == js.Slot && len(child.Kids) == 1 && isName(child.Kids[0]) {
			child = b.Eval(child.Kids[0], env).Node
		}
		return b.toolForms.Get(child, func() bool {
			return child.Has(func(below *js.Node) bool { return below.Is(js.Attribute, "toolname") })
		})
	})
}

// addComponent adds what a component renders, and reports whether it did. Outside a form that is only a wrapper, a package's
// or one around a tool form: any other stands alone, in its own file, since its tools are the same at each use.
func (b *builder) addComponent(element, component js.Value, ps props, at place) bool {
	n, env := element.Node, element.Env
	if component.IsContext() {
		given := b.propsObject(n, ps, env)
		at.provided = at.provided.With(component, given.Get("value"))
		b.addValue(given.Get("children"), n.Kids[1].Span, at)
		return true
	}
	if component.Type != dom.FunctionType || !b.Spend(len(ps.list)) || len(b.MembersNamed(component.Node, "defaultProps")) > 0 {
		return false
	}
	if at.inForm || b.FileOf(component.Node).IsModel {
		b.render(element, component, ps, at)
		return true
	}
	alone := b.renderAlone(component)
	switch {
	case alone == nil:
		return false
	case alone.IsWrapper():
		b.hasWrapper = b.hasWrapper || !source.IsElsewhere(component.Node.Span)
	case alone.Below((*dom.Node).IsOpenForm) != nil:
	case !b.holdsToolForm(n, ps, env), alone.Below((*dom.Node).DeclaresTool) != nil:
		return false
	}
	first := len(at.parent.Children)
	b.render(element, component, ps, at)
	(&dom.Node{Children: at.parent.Children[first:]}).DropToolsOf(alone)
	return true
}

// noteHandedOn notes each place that hands a wrapper to code which isn't followed, as <Box as={ToolForm}> does.
func (b *builder) noteHandedOn(program *js.Program) {
	for _, use := range modules.HandedOn(b.Evaluator, program) {
		component := b.Eval(use, b.Top)
		if component.Type != dom.FunctionType || slices.Contains(b.rendered, b.ProgramOf(component.Node)) {
			continue
		}
		if alone := b.renderAlone(component); alone != nil && alone.IsWrapper() {
			node := &dom.Node{Kind: dom.Script, Span: use.Span}
			b.document.Root.Append(node)
			b.document.Unread = append(b.document.Unread, dom.Unread{Node: node, Span: use.Span, Reason: use.Text + " is handed to other code"})
		}
	}
}

func (b *builder) render(element, component js.Value, ps props, at place) {
	n := element.Node
	switch module := b.ProgramOf(component.Node); {
	case module.File.IsModel:
		b.shared[n.Kids[1].Span] = true // A fix doesn't know which props the package takes.
	case !source.IsElsewhere(component.Node.Span):
		b.shared[component.Node.Span] = true // A fix in the component would reach each of its uses.
	case !slices.Contains(b.rendered, module):
		b.rendered = append(b.rendered, module)
	}
	if !b.FileOf(n).IsModel {
		use := &dom.Node{Kind: dom.Script, Span: n.Kids[1].Span}
		at.add(use)
		at.via = use
	}
	for _, p := range ps.list {
		if strings.HasSuffix(dom.Lower(p.name), "autosubmit") && !p.value.Nullish() {
			at.autosubmit = p.span
		}
	}
	arguments := js.ListOf(n, b.propsObject(n, ps, element.Env), js.Value{})
	b.addValue(b.Render(component, arguments, at.provided), n.Kids[1].Span, at)
}

// placeAtUse moves a wrapper's name and autosubmit to the use that decides them, also if the name is looked up in a third file.
func (b *builder) placeAtUse(form *dom.Node, ps props, at place) {
	name, given := form.Attr("toolname"), ps.find("toolname")
	if name == nil || given == nil {
		return
	}
	move := func(attr *dom.Attr, to source.Span) {
		attr.Span, attr.NameSpan, attr.ValueSpan = to, source.Span{}, source.Span{}
	}
	formFile, _ := b.document.File.Resolve(form.Span)
	isWrapped := given.value.Given.End > 0 || given.value.Node != nil && b.FileOf(given.value.Node) != formFile
	for use := range form.Uses() {
		if isWrapped && source.IsElsewhere(name.Span) {
			move(name, use.Span)
		}
	}
	if autosubmit := form.Attr("toolautosubmit"); autosubmit != nil && isWrapped && at.autosubmit.End > 0 {
		move(autosubmit, at.autosubmit)
	}
}

// renderAlone returns what a component renders when nothing is known of its props, or nil while it is being rendered so.
func (b *builder) renderAlone(component js.Value) *dom.Node {
	return b.alone.Get(component.Node, func() *dom.Node {
		root := &dom.Node{}
		probe := newBuilder(b.Evaluator, &dom.Document{File: b.document.File, Project: b.document.Project}, b.frameworks, b.alone)
		probe.depth = b.depth
		probe.addValue(b.Render(component, js.Value{}, nil), component.Node.Span, place{parent: root, via: root})
		return root
	})
}

// propsObject returns what a component is called with.
func (b *builder) propsObject(n *js.Node, ps props, env *js.Env) js.Value {
	var fields []js.Field
	isBounded := false
	give := func(name string, value js.Value, span source.Span) js.Field {
		if value.Node == nil {
			value.Node = n.Kids[1] // Without a node, evaluation would take it for unknown.
		}
		if file, _ := b.document.File.Resolve(span); !file.IsModel {
			value.Given = cmp.Or(value.Given, span)
		}
		return js.Field{Key: name, Value: value, Span: span}
	}
	for _, p := range ps.list {
		field := give(p.name, p.value, p.span)
		if p.optional {
			if ps.spread == nil {
				field.Optional, isBounded = new(field.Value), true
			}
			field.Value = js.Value{Given: field.Value.Given}
		}
		fields = append(fields, field)
	}
	var children []js.Value
	if !ps.replacesChildren {
		children = b.childValues(n, env)
	}
	if len(children) == 1 {
		fields = append(fields, give("children", children[0], n.Kids[1].Span))
	} else if len(children) > 1 {
		fields = append(fields, give("children", js.ListOf(n, children...), n.Kids[1].Span))
	}
	record := js.RecordOf(n, nil, fields)
	if record.Given = ps.outlet; !b.FileOf(n).IsModel {
		record.Given = cmp.Or(ps.outlet, n.Kids[1].Span)
	}
	if ps.spread != nil || isBounded {
		record.Open, record.Bounded = n.Kids[1], isBounded
	}
	return record
}

func (b *builder) childValues(n *js.Node, env *js.Env) (values []js.Value) {
	for _, child := range n.Kids[2:] {
		switch {
		case child.Kind == js.Element:
			values = append(values, b.Eval(child, env))
		case child.Kind == js.JSXText:
			if text := b.textOf(child); text != "" {
				values = append(values, js.Value{Type: dom.StringType, Text: text, Node: child})
			}
		case len(child.Kids) > 0:
			values = append(values, b.Eval(child.Kids[0], env))
		}
	}
	return values
}
