package jsx

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// prop is one property of an element, before a framework makes an attribute of it.
type prop struct {
	name  string
	value js.Value
	// code is the expression that gives the value, and env what its variables mean.
	code *js.Node
	env  *js.Env
	// span is the attribute or the spread. nameSpan is zero for a spread, and valueSpan for all but quotes.
	span, nameSpan, valueSpan source.Span
	// bare is set where there is no "=".
	bare bool
	// optional is set where a spread may leave the prop out, or give it another value.
	optional bool
}

// props are those of one element.
type props struct {
	list   []*prop
	byName map[string]*prop
	// spread is set where there may be others.
	spread *dom.Unknown
}

func (ps *props) find(name string) *prop { return ps.byName[name] }

func (ps *props) set(p prop) {
	if old := ps.find(p.name); old != nil {
		*old = p
		return
	}
	ps.byName[p.name] = &p
	ps.list = append(ps.list, &p)
}

// open notes a spread of something unknown, which may also replace every prop before it but those absent from it.
func (ps *props) open(span source.Span, absent map[string]bool) {
	ps.spread = &dom.Unknown{Reason: "attributes are spread from a computed value", Span: span}
	for _, p := range ps.list {
		p.optional = p.optional || !absent[p.name]
	}
}

func (b *builder) readProps(element *js.Node, env *js.Env) props {
	ps := props{byName: map[string]*prop{}}
	const mostSpreads = 64 // Each looks at every prop before it.
	spreads := 0
	for _, attribute := range element.Kids[1].Kids {
		if attribute.Kind == js.Spread {
			if spreads++; spreads > mostSpreads {
				ps.open(attribute.Span, nil)
				break
			}
			b.spread(&ps, attribute.Kids[0], env, attribute.Span, false)
			continue
		}
		start := attribute.Span.Start
		p := prop{name: attribute.Text, env: env, span: attribute.Span, nameSpan: source.Span{Start: start, End: start + len(attribute.Text)}}
		switch value := attribute.Kid(0); {
		case value == nil:
			p.value, p.bare = js.Value{Type: dom.BooleanType, Text: "true", Number: 1}, true
		case value.Kind == js.JSXText && strings.Contains(value.Text, "\n"):
			// Babel folds such line ends into spaces, while esbuild keeps them.
			p.value, p.code = js.Value{Type: dom.SomeStringType}, value
		case value.Kind == js.JSXText:
			p.value, p.valueSpan = js.Value{Type: dom.StringType, Text: decodeEntities(value.Text)}, value.Span
		case value.Kind == js.Slot && len(value.Kids) > 0:
			p.value, p.code = b.Eval(value.Kids[0], env), value.Kids[0]
		default:
			p.code = value
		}
		ps.set(p)
	}
	return ps
}

// spread adds the props of an expression in {...}. optional says that it may not apply.
func (b *builder) spread(ps *props, code *js.Node, env *js.Env, span source.Span, optional bool) {
	const deepest = 4 * dom.MaxDepth
	b.depth++
	defer func() { b.depth-- }()
	value := b.Eval(code, env)
	if b.depth > deepest || !b.Spend(len(ps.list)+len(value.Fields)) {
		value = js.Value{}
	}
	add := func(name string, value js.Value) {
		ps.set(prop{name: name, value: value, code: value.Node, env: env, span: span, optional: optional}.after(ps.find(name)))
	}
	switch n := value.Node; {
	case value.Primitive():
	case value.Type == dom.ObjectType:
		if value.Open != nil {
			ps.open(span, nil)
		}
		for _, field := range value.Fields {
			add(field.Key, field.Value)
		}
	case n == nil || value.Type != dom.UnknownType:
		ps.open(span, nil)
	case n.Kind == js.Conditional:
		b.spread(ps, n.Kids[1], value.Env, span, true)
		b.spread(ps, n.Kids[2], value.Env, span, true)
	case n.Is(js.Binary, "&&"):
		b.spread(ps, n.Kids[1], value.Env, span, true)
	case !b.register(n, value.Env, add):
		ps.open(span, takenOut(n))
	}
}

// after returns p as it stands when it may or may not replace an earlier prop.
func (p prop) after(earlier *prop) prop {
	if p.optional && earlier != nil && (!p.value.Primitive() || earlier.value.Type != p.value.Type || earlier.value.Text != p.value.Text) {
		p.value = js.Value{}
	}
	return p
}

// takenOut returns the names that can't be in n, where n is the rest of a destructuring.
func takenOut(n *js.Node) map[string]bool {
	taken := map[string]bool{}
	if variable := n.Binding; variable != nil && len(variable.Writes) == 0 && variable.Name.Parent.Kind == js.Spread {
		const most = 256
		siblings := variable.Name.Parent.Parent.Kids
		for _, sibling := range siblings[:min(len(siblings), most)] {
			taken[sibling.Text] = sibling.Kind == js.Property
		}
	}
	return taken
}
