package jsx

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax/js"
)

func (b *builder) addChildren(n *js.Node, env *js.Env, at place) {
	skips := b.skipsContent && !at.inForm && at.via == nil && at.parent.Above(holdsText) == nil && !holdsText(at.parent)
	for _, child := range n.Kids[2:] {
		switch {
		case skips && isPlainContent(child, 0):
		case child.Kind == js.Element:
			b.addElement(elementOf(child, env), at)
		case child.Kind == js.JSXText:
			b.addText(b.textOf(child), child.Span, at)
		case len(child.Kids) > 0:
			b.addExpression(child.Kids[0], env, child.Span, at)
		}
	}
}

func (b *builder) addText(text string, slot source.Span, at place) {
	if !b.Spend(len(text) / 8) {
		at.add(&dom.Node{Kind: dom.TextHole, Span: slot})
	} else if text != "" {
		at.add(&dom.Node{Kind: dom.Text, Text: text})
	}
}

// addExpression adds what an expression in the braces at slot renders.
func (b *builder) addExpression(n *js.Node, env *js.Env, slot source.Span, at place) {
	value := b.Eval(n, env)
	// A name here can say more than the name that the value was passed under.
	if value.Type == dom.UnknownType && isName(value.Node) && isName(n) && b.isText(n, at.parent) {
		value.Type = dom.SomeStringType
	}
	b.addValue(value, slot, at)
	if value.Known() && value.Type != dom.FunctionType {
		b.skipArms(n)
	}
}

func isName(n *js.Node) bool { return n.Kind == js.Ident || n.Kind == js.Member }

// skipArms accounts for the arms of a condition that is known, which were either rendered or never are.
func (b *builder) skipArms(n *js.Node) {
	if n.Kind == js.Element && !b.taken[n] {
		b.skip(n)
	} else if n.Kind == js.Conditional || n.IsLogical() {
		for _, arm := range n.Kids {
			b.skipArms(arm)
		}
	}
}

func (b *builder) addValue(value js.Value, slot source.Span, at place) {
	const deepest = 4 * dom.MaxDepth
	b.depth++
	defer func() { b.depth-- }()
	if b.depth > deepest || !b.Spend(1) {
		value = js.Value{}
	}
	switch value.Type {
	case dom.UndefinedType, dom.NullType, dom.BooleanType:
	case dom.StringType, dom.NumberType:
		b.addText(value.Text, slot, at)
	case dom.SomeStringType:
		at.add(&dom.Node{Kind: dom.TextHole, Span: slot})
	case dom.ElementType:
		b.addElement(value, at)
	case dom.ArrayType:
		for _, item := range value.Items {
			if item.Optional {
				b.addValue(item, slot, at.within(dom.Branch{Span: value.Open.Span}))
			} else {
				b.addValue(item, slot, at)
			}
		}
		if !value.IsListed() {
			at.add(&dom.Node{Kind: dom.MarkupHole, Span: value.Open.Span})
		}
	case dom.UnknownType:
		b.addUnknown(value.Node, value.Env, slot, at)
	default:
		at.add(&dom.Node{Kind: dom.MarkupHole, Span: slot})
	}
}

// addUnknown adds the arms of a condition or the body of a loop, or else a hole.
func (b *builder) addUnknown(n *js.Node, env *js.Env, slot source.Span, at place) {
	arm := func(code, test *js.Node) { b.addExpression(code, env, slot, at.within(dom.Branch{Span: test.Span})) }
	switch {
	case n == nil || env == nil:
		at.add(&dom.Node{Kind: dom.MarkupHole, Span: slot})
	case n.Kind == js.Conditional:
		arm(n.Kids[1], n.Kids[0])
		arm(n.Kids[2], n.Kids[0])
	case n.Is(js.Binary, "&&"):
		arm(n.Kids[1], n.Kids[0])
	case n.IsLogical():
		arm(n.Kids[0], n.Kids[0])
		arm(n.Kids[1], n.Kids[0])
	case n.CalleeName() == "createPortal" && len(n.Kids) > 1 && at.inForm:
		b.addExpression(n.Kids[1], env, slot, at.outside())
	case n.CalleeName() == "createPortal" && len(n.Kids) > 1:
		b.addExpression(n.Kids[1], env, slot, at)
	case n.Kind == js.Block:
		results, _ := b.Results(n.Parent, env)
		if !b.Spend((n.Span.End - n.Span.Start) / 16) {
			at.add(&dom.Node{Kind: dom.MarkupHole, Span: slot})
			return
		}
		for _, result := range results {
			arm(result, &js.Node{Span: source.Span{Start: result.Parent.Span.Start, End: result.Parent.Span.Start + len("return")}})
		}
	default:
		if callback := b.loopBody(n, env); callback.Type == dom.FunctionType {
			b.addValue(b.Apply(callback, js.Value{}), slot, at.within(dom.Branch{Loop: true, Span: n.Kids[0].Span}))
		} else if b.isText(n, at.parent) || b.isFieldValue(n, env) {
			at.add(&dom.Node{Kind: dom.TextHole, Span: slot})
		} else {
			at.add(&dom.Node{Kind: dom.MarkupHole, Span: slot})
		}
	}
}

// isFieldValue reports whether an expression is a form library's value, or a part of some state that starts as text or a number.
func (b *builder) isFieldValue(n *js.Node, env *js.Env) bool {
	if n.Kind != js.Member {
		return n.Is(js.Ident, "value") && b.FileOf(n).IsModel
	}
	initial := b.Initial(js.Value{Node: n, Env: env})
	return initial.Type == dom.StringType || initial.Type == dom.NumberType
}

// loopBody returns the function that n maps a list with, if it does.
func (b *builder) loopBody(n *js.Node, env *js.Env) js.Value {
	switch receiver, method := n.Method(); {
	case (method == "map" || method == "flatMap") && len(n.Kids) == 2:
		return b.Eval(n.Kids[1], env)
	case method == "from" && receiver.IsGlobal("Array") && len(n.Kids) == 3:
		return b.Eval(n.Kids[2], env)
	}
	return js.Value{}
}

// holdsText reports whether a node's text may reach an agent, even from outside a form.
func holdsText(n *dom.Node) bool {
	return n.Is("label") || n.IsListed() || n.Kind == dom.Component || n.Attr("id") != nil || n.Spread != nil
}

// isPlainContent reports whether a child of an element is only text and layout, which no tool and no rule has a use for.
func isPlainContent(n *js.Node, depth int) bool {
	const deepest = 16 // Each element above asks again.
	switch n.Kind {
	case js.JSXText:
		return true
	case js.Element:
	default:
		return false
	}
	switch n.Text {
	case "div", "span", "p", "a", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "img", "br", "hr", "strong", "em", "b", "i", "small",
		"code", "pre", "section", "article", "header", "footer", "nav", "table", "thead", "tbody", "tr", "th", "td":
	default:
		return false
	}
	for _, attribute := range n.Kids[1].Kids {
		if value := attribute.Kid(0); value == nil || value.Kind != js.JSXText || attribute.Text == "id" || mention.InText(attribute.Text) {
			return false
		}
	}
	return depth < deepest && !slices.ContainsFunc(n.Kids[2:], func(child *js.Node) bool { return !isPlainContent(child, depth+1) })
}
