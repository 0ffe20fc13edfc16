package jsx

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// addOwnComponent adds what a component of this file renders inside a form, and reports whether n is one.
// Outside a form each component stands alone, since other files may give it other props.
func (b *builder) addOwnComponent(n *js.Node, ps props, env *js.Env, at place) bool {
	tag := n.Kids[0]
	if !at.inForm || tag.Binding == nil {
		return false
	}
	component := b.Eval(tag, env)
	if component.Type != dom.FunctionType || !b.Spend(len(tag.Binding.Uses)/8+len(ps.list)) ||
		slices.ContainsFunc(tag.Binding.Uses, func(use *js.Node) bool { return use.Parent.Is(js.Member, "defaultProps") }) {
		return false
	}
	// A fix in the component would reach each of its uses.
	b.shared[component.Node.Span] = true
	// This node is no element. A suppression above the tag is aimed at it.
	use := &dom.Node{Kind: dom.Script, Span: n.Kids[1].Span}
	at.add(use)
	at.parent = use
	b.addValue(b.Apply(component, js.ListOf(n, b.propsObject(n, ps, env), js.Value{})), use.Span, at)
	return true
}

// propsObject returns what a component is called with.
func (b *builder) propsObject(n *js.Node, ps props, env *js.Env) js.Value {
	var fields []js.Field
	for _, p := range ps.list {
		value := p.value
		switch {
		case p.optional:
			value = js.Value{}
		case value.Node == nil:
			// Without a node, evaluation would take it for unknown.
			value.Node = n.Kids[1]
		}
		fields = append(fields, js.Field{Key: p.name, Value: value, Span: p.span})
	}
	if children := b.childValues(n, env); len(children) == 1 {
		fields = append(fields, js.Field{Key: "children", Value: children[0]})
	} else if len(children) > 1 {
		fields = append(fields, js.Field{Key: "children", Value: js.ListOf(n, children...)})
	}
	var open *js.Node
	if ps.spread != nil {
		open = n.Kids[1]
	}
	return js.RecordOf(n, open, fields)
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
