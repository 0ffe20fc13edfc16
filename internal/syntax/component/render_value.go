package component

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// This file renders markup that is a value: the content of a slot, a snippet, or what an expression of Astro gives.

// addResult adds the markup that a function gives. span is what asks for it.
func (r *renderer) addResult(function, arguments js.Value, span source.Span, at place) {
	if function.Type != dom.FunctionType || !r.addFragment(r.Apply(function, arguments), at) {
		at.addHole(dom.MarkupHole, span)
	}
}

// addFragment adds a value that is a piece of a template, and reports whether it is one.
func (r *renderer) addFragment(value js.Value, at place) bool {
	if value.Type != dom.ElementType {
		return false
	}
	if at.owner, at.env = r.instanceOf(value.Node, value.Env), value.Env; at.owner == nil {
		return false
	}
	parts, isFragment := at.owner.contents[value.Node]
	r.addParts(parts, at)
	return isFragment
}

// addMarkup adds what Svelte's {@render} or an expression of Astro gives.
func (r *renderer) addMarkup(p *part, at place) {
	if at.owner.syntax == dom.Astro {
		if at.inTool || p.mayHoldTool {
			r.addValue(r.valueOf(p.code, at), p.span, at)
		} else {
			r.addValue(js.Value{Node: p.code, Env: at.env}, p.span, at)
		}
		return
	}
	call := p.code
	if call.Kind != js.Array || len(call.Kids) == 0 {
		at.addHole(dom.MarkupHole, p.span)
		return
	}
	snippets, arguments := r.Choices(r.valueOf(call.Kids[0], at)), r.lend(r.Arguments(call, at.env))
	for _, snippet := range snippets {
		switch {
		case snippet.Known() && !snippet.Truthy():
		case len(snippets) > 1:
			r.addResult(snippet, arguments, p.span, at.maybe(p.span))
		default:
			r.addResult(snippet, arguments, p.span, at)
		}
	}
}

// addValue adds what Astro makes of a value.
func (r *renderer) addValue(value js.Value, span source.Span, at place) {
	if at.depth++; at.depth > deepestPart {
		at.addHole(dom.MarkupHole, span)
		return
	}
	switch {
	case value.Nullish(), value.Type == dom.BooleanType && !value.Truthy():
	case value.Primitive() && r.Spend(value.Size()/8):
		at.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(value.Text)})
	case value.Type == dom.ArrayType && r.Spend(len(value.Items)):
		for _, item := range value.Items {
			if item.Optional {
				r.addValue(item, span, at.maybe(span))
			} else {
				r.addValue(item, span, at)
			}
		}
		if !value.IsListed() {
			at.addHole(dom.MarkupHole, span)
		}
	case r.addFragment(value, at):
	case value.Type == dom.ElementType, value.Type == dom.ArrayType:
		at.addHole(dom.MarkupHole, span)
	default:
		r.addUnknown(value, span, at)
	}
}

// addUnknown adds the arms of a condition or the body of a loop, or else a hole.
func (r *renderer) addUnknown(value js.Value, span source.Span, at place) {
	code := value.Node
	if code == nil || value.Env == nil {
		at.addHole(dom.TextHole, span)
		return
	}
	if choices := r.Choices(value); len(choices) > 1 {
		for _, choice := range choices {
			r.addValue(choice, span, at.maybe(span))
		}
		return
	}
	if callback := code.Kid(1); callback != nil && callback.IteratedBy() != nil {
		if body := r.Eval(callback, value.Env); body.Type == dom.FunctionType {
			r.addValue(r.Apply(body, js.Value{}), span, at.repeated(span))
			return
		}
	}
	hasMarkup := false
	code.Walk(func(n *js.Node) bool {
		if n.Kind == js.Element {
			hasMarkup = true
			r.addValue(js.Value{Type: dom.ElementType, Node: n, Env: value.Env}, span, at.repeated(span))
		}
		return n.Kind != js.Element
	})
	if !hasMarkup {
		at.addHole(dom.TextHole, span)
	}
}
