package jsx

import (
	"cmp"
	"slices"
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
	// outlet is the outermost tag whose props are spread here, or zero.
	outlet source.Span
	// replacesChildren is set if cloneElement has given children in the place of those between the tags.
	replacesChildren bool
}

// outletOf returns the tag at which an author would give a prop that is missing, or zero if that is the element's own.
func (ps *props) outletOf(name string) source.Span {
	if p := ps.find(name); p != nil && p.value.Nullish() {
		return p.value.Given
	}
	return ps.outlet
}

func (ps *props) find(name string) *prop { return ps.byName[name] }

// gives reports whether there is such a prop, and it may be more than undefined.
func (ps *props) gives(name string) bool {
	return ps.find(name) != nil && !ps.find(name).value.Nullish()
}

func (ps *props) set(p prop) {
	// What a component hands on is written where the component is used.
	if given := p.value.Given; given.End > 0 {
		p.span, p.nameSpan, p.valueSpan = given, source.Span{}, source.Span{}
	}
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

func (b *builder) readProps(given js.Value) props {
	ps, element, env := props{byName: map[string]*prop{}}, given.Node, given.Env
	const mostSpreads = 64 // Each looks at every prop before it.
	spreads := 0
	for _, attribute := range element.Kids[1].Kids {
		if attribute.Kind == js.Spread {
			if spreads++; spreads > mostSpreads {
				ps.open(attribute.Span, nil)
				break
			}
			b.spread(&ps, b.Eval(attribute.Kids[0], env), attribute.Span)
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
		case value.Kind == js.Element:
			p.value, p.code = elementOf(value, env), value
		default:
			p.code = value
		}
		ps.set(p)
	}
	// cloneElement gives it more. Those that are its own already keep their place.
	if given.Type, given.Given = dom.ObjectType, (source.Span{}); len(given.Fields) > 0 || given.Open != nil {
		given.Fields = slices.DeleteFunc(slices.Clone(given.Fields), func(field js.Field) bool {
			own := ps.find(field.Key)
			isOwn := field.Span == element.Kids[1].Span || own != nil && own.span == field.Span
			ps.replacesChildren = ps.replacesChildren || field.Key == "children" && !isOwn
			return isOwn
		})
		b.spread(&ps, given, element.Kids[1].Span)
	}
	return ps
}

// spread adds the props of a value in {...}.
func (b *builder) spread(ps *props, spread js.Value, span source.Span) {
	choices := b.Choices(spread)
	for _, value := range choices {
		if !b.Spend(len(ps.list) + len(value.Fields)) {
			value = js.Value{}
		}
		add := func(name string, value js.Value, optional bool) {
			given := prop{name: name, value: value, code: value.Node, env: cmp.Or(value.Env, b.Top), span: span, optional: optional || len(choices) > 1}
			ps.set(given.after(ps.find(name)))
		}
		switch value = b.asRegistered(value); {
		case value.Primitive():
		case value.Type == dom.ObjectType:
			ps.outlet = cmp.Or(value.Given, ps.outlet)
			if !value.IsListed() {
				ps.open(span, nil)
			}
			if name := value.Field("toolname"); name != nil && value.Node.Kind == js.Object {
				b.document.Accounted = append(b.document.Accounted, name.Span)
			}
			for _, field := range value.Fields {
				add(field.Key, *cmp.Or(field.Optional, &field.Value), field.Optional != nil)
			}
		case value.Node == nil || value.Env == nil || value.Type != dom.UnknownType:
			ps.open(span, nil)
		default:
			ps.open(span, takenOut(value.Node))
		}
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
