package embedded

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// litExport returns the name under which Lit exports what n stands for, or "".
func litExport(n *js.Node) string {
	module, name := n.Binding.Imported()
	if !slices.Contains(strings.FieldsFunc(module, func(r rune) bool { return !unicode.IsLetter(r) }), "lit") {
		return ""
	}
	return name
}

func isTagged(n *js.Node) bool {
	return n.Kind == js.Opaque && len(n.Kids) == 2 && n.Kids[1].Kind == js.Template
}

// isLitTemplate reports whether n is html`…` of Lit's. Other libraries' tags of that name follow other rules.
func isLitTemplate(n *js.Node) bool { return isTagged(n) && litExport(n.Kids[0]) == "html" }

// isNothing reports whether a value is the one that Lit renders as no content and as no attribute.
func isNothing(value js.Value) bool { return value.Node != nil && litExport(value.Node) == "nothing" }

func (c *composer) addLitTemplate(template *js.Node, env *js.Env) {
	wasInLit := c.inLit
	c.inLit = true
	for i, kid := range template.Kids {
		switch {
		case i%2 == 0 && kid.Kind == js.String:
			c.addLiteral(kid, kid.Span)
		case i%2 == 0:
			c.gaveUp = true // A server template writes part of it.
		case c.position.isInValue():
			c.addBinding(kid, env)
		case !c.position.inTag:
			c.add(kid, env)
		case kid.Kind != js.Call || litExport(kid.Kids[0]) != "ref":
			c.addHole(kid, env)
		}
	}
	c.inLit = wasInLit
}

// addDirective appends what a call of one of Lit's directives renders, and reports whether n is one that is known.
func (c *composer) addDirective(n *js.Node, env *js.Env) bool {
	if n.Kind != js.Call || len(n.Kids) < 2 {
		return false
	}
	switch litExport(n.Kids[0]) {
	case "map", "repeat":
		return c.addCallback(n.Kids[0], n.Body(), env, markup.LoopBlock)
	case "when":
		for _, arm := range n.Kids[2:] {
			if !c.addCallback(n.Kids[1], arm, env, markup.IfBlock) {
				c.addHole(arm, env)
			}
		}
	case "unsafeHTML":
		c.inLit = false
		c.add(n.Kids[1], env)
		c.inLit = true
	default:
		return false
	}
	return true
}

// binding is an expression in the value of an attribute of Lit's.
type binding struct {
	js.Value
	// span is its place in the text.
	span source.Span
}

func (c *composer) addBinding(n *js.Node, env *js.Env) {
	value, token := c.Eval(n, env), markup.Token{Kind: markup.TextHole}
	switch {
	case value.Nullish():
		token.Kind = markup.Literal
	case value.Primitive():
		token.Kind, token.Text = markup.Literal, value.Text
		c.gaveUp = c.gaveUp || !c.Spend(len(value.Text))
	}
	island := c.putIsland(c.describe(n, env), n.Span, token)
	c.bindings[island.Span.Start] = binding{value, island.Span}
	c.position.advance("x")
}

// bind gives a tag the attributes that its bindings set. It returns the content that one gives
// the element, and the function that handles its submit event, if there are any.
func (c *composer) bind(tag *markup.Tag) (content []markup.Token, onSubmit *js.Node) {
	var attrs []markup.Attr
	for _, attr := range tag.Attrs {
		bound, isBound := c.bindings[attr.ValueSpan.Start]
		isWhole := isBound && bound.span == attr.ValueSpan
		switch name := attr.Name[1:]; {
		case !tag.Templated || attr.ValueSpan.End == 0:
		case attr.Name[0] == '@' && isWhole:
			if name == "submit" && bound.Type == dom.FunctionType {
				onSubmit = bound.Node
			}
			continue
		case attr.Name == ".innerHTML":
			content = []markup.Token{{Kind: markup.MarkupHole, Span: attr.Span}}
			continue
		case attr.Name == ".textContent", attr.Name == ".innerText", attr.Name == ".text":
			content = []markup.Token{{Kind: markup.TextHole, Span: attr.Span}}
			continue
		case isWhole && (attr.Name[0] == '?' || attr.Name[0] == '.' && isBooleanProperty(name)):
			if bound.Known() && !bound.Truthy() || isNothing(bound.Value) {
				continue
			}
			attr.Name, attr.Value, attr.Computed, attr.Optional = name, "", false, !bound.Known()
		case attr.Name[0] == '.':
			if attr.Name = reflectedAttribute(tag, name); attr.Name == "" {
				continue
			}
			attr.Computed = attr.Computed || isWhole && bound.Nullish()
		case isWhole && isNothing(bound.Value):
			continue
		case isWhole && bound.Type == dom.UnknownType:
			attr.Optional = true // It may be Lit's nothing.
		}
		attrs = append(attrs, attr)
	}
	// A binding is applied after the attributes that are written out, and the first of a name counts.
	slices.SortStableFunc(attrs, func(a, b markup.Attr) int { return c.rank(a) - c.rank(b) })
	tag.Attrs = attrs
	return content, onSubmit
}

func (c *composer) rank(attr markup.Attr) int {
	if _, isBound := c.bindings[attr.ValueSpan.Start]; isBound {
		return 0
	}
	return 1
}

// isBooleanProperty reports whether a property stands for the presence of an attribute.
// checked and selected set no attribute, but do what those would do for the user.
func isBooleanProperty(name string) bool { return dom.BooleanProperty(dom.Lower(name)) == name }

// reflectedAttribute returns the attribute that a property of an element sets, or "" if tools depend on none.
func reflectedAttribute(tag *markup.Tag, property string) string {
	switch property {
	case "name", "type", "id", "min", "max", "step", "pattern", "action", "method", "title", "placeholder",
		"autocomplete", "label", "minLength", "maxLength":
		return property
	case "htmlFor":
		return "for"
	case "ariaDescription":
		return "aria-description"
	case "value":
		kind := cmp.Or(tag.Find("type"), tag.Find(".type"), &markup.Attr{})
		if tag.Name == "option" || tag.Name == "button" || kind.Computed ||
			slices.Contains([]string{"checkbox", "radio", "hidden", "submit"}, dom.Lower(kind.Value)) {
			return property
		}
	}
	return ""
}
