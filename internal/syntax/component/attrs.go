package component

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// props are what a tag is given, in order and with repeats.
type props struct {
	list []prop
	// open is set if there may be others.
	open *dom.Unknown
	// outlet is the outermost tag whose props are spread here, or zero.
	outlet source.Span
}

// outletOf returns the tag at which an author would give a prop that is missing, or zero if that is the element's own.
func (ps *props) outletOf(name string) source.Span {
	if p := ps.find(name); p != nil && p.value.Nullish() && p.value.Given.End > 0 {
		return p.value.Given
	}
	return ps.outlet
}

// prop is one attribute of a tag, or one property of an object that is spread there.
type prop struct {
	// The spans of binding are placed.
	binding
	value js.Value
	// isSpread is set if the prop isn't spelt out on the tag.
	isSpread bool
	// isSnippet is set for content that Svelte passes as a prop.
	isSnippet bool
}

// find returns the last prop with this name as written, or nil.
func (ps *props) find(name string) *prop {
	for i := len(ps.list) - 1; i >= 0; i-- {
		if ps.list[i].Name == name {
			return &ps.list[i]
		}
	}
	return nil
}

func (ps *props) addUnknown(span source.Span) {
	ps.open = cmp.Or(ps.open, &dom.Unknown{Reason: "attributes are inserted here", Span: span})
}

// propsOf evaluates the attributes of a tag.
func (r *renderer) propsOf(e *element, at place) (given props) {
	if e.Spread != nil {
		given.addUnknown(at.span(e.Spread.Span))
	}
	if !r.Spend(len(e.bindings)) && !at.owner.isPage {
		given.addUnknown(at.span(e.Place))
		return given
	}
	if last := len(r.spareProps) - 1; last >= 0 {
		given.list, r.spareProps = r.spareProps[last], r.spareProps[:last]
	}
	anchor := cmp.Or(e.code, at.owner.function)
	for _, bound := range e.bindings {
		p := prop{binding: bound, value: js.Value{Node: anchor}}
		p.Span, p.NameSpan, p.ValueSpan, p.literal = at.span(p.Span), at.span(p.NameSpan), at.span(p.ValueSpan), at.span(p.literal)
		switch {
		case p.Name == markup.SpreadName:
			r.spread(&given, r.valueOf(p.code, at), p.Span, at)
			continue
		case p.code != nil:
			p.value = r.valueOf(p.code, at)
		case p.Computed:
		case p.ValueSpan.End == 0 && at.owner.syntax != dom.Vue:
			p.value = js.BooleanOf(anchor, true)
		default:
			p.value = js.TextOf(anchor, p.Value)
		}
		given.list = append(given.list, p)
	}
	return given
}

// spread adds the properties of an object, which is spread at a span.
func (r *renderer) spread(given *props, object js.Value, span source.Span, at place) {
	object = r.EitherRecord(unwrapped(object))
	if object.Primitive() && object.Type != dom.StringType {
		return
	}
	if count := len(object.Fields); object.Type != dom.ObjectType || count > 0 && !r.Spend((count+len(given.list))*(count+len(given.list))) {
		given.addUnknown(span)
		return
	} else if !object.IsListed() {
		given.addUnknown(span)
	}
	given.outlet = cmp.Or(object.Given, given.outlet)
	if name := object.Field("toolname"); name != nil {
		r.page.Accounted = append(r.page.Accounted, name.Span)
	}
	for _, field := range object.Fields {
		p := prop{binding: binding{Attr: markup.Attr{Attr: dom.Attr{Name: field.Key, Span: span}}}, value: field.Value, isSpread: true}
		if field.Optional != nil {
			p.value, p.Optional = *field.Optional, true
		}
		if at.owner.syntax == dom.Vue {
			p.value = unwrapped(p.value)
		}
		given.list = append(given.list, p)
	}
}

// record returns props as an object. Each value knows the attribute that hands it down.
func (r *renderer) record(given props, at *js.Node) js.Value {
	var fields []js.Field
	isBounded := false
	for i, p := range given.list {
		value := r.Lend(p.value, p.Span)
		value.Node = cmp.Or(value.Node, at)
		field := js.Field{Key: p.Name, Value: value, Span: p.Span}
		if p.isSpread && p.Optional {
			field.Value = js.Value{Node: at, Given: value.Given}
			if (&props{list: given.list[:i]}).find(p.Name) == nil {
				field.Optional, isBounded = &value, true
			}
		}
		fields = append(fields, field)
	}
	record := js.RecordOf(at, nil, fields)
	if given.open != nil || isBounded {
		record.Open, record.Bounded = at, given.open == nil
	}
	return r.lend(record)
}

// setAttrs gives a node the attributes that its props render to.
func (r *renderer) setAttrs(n *dom.Node, e *element, given props, at place) {
	syntax := at.owner.syntax
	var attrs []markup.Attr
	hasSpread := slices.ContainsFunc(given.list, func(p prop) bool { return p.isSpread })
	for _, p := range given.list {
		switch {
		case !isAttribute(p, n, syntax):
			continue
		case p.isSpread && (p.Name == "innerHTML" || p.Name == "textContent" || !isAttributeName(p.Name)):
			n.Spread = cmp.Or(n.Spread, &dom.Unknown{Reason: "attributes are inserted here", Span: p.Span})
			continue
		}
		attr, isPresent := r.attribute(p, n, at)
		// Astro writes both, and the browser keeps the first. The others let the last win, as in an object.
		earlier := -1
		if syntax != dom.Astro && hasSpread {
			earlier = slices.IndexFunc(attrs, func(other markup.Attr) bool { return strings.EqualFold(other.Name, attr.Name) })
		}
		switch {
		case earlier < 0 && isPresent:
			attrs = append(attrs, markup.Attr{Attr: attr})
		case earlier < 0:
		case syntax == dom.Vue && (attr.Name == "class" || attr.Name == "style"):
			attrs[earlier].Attr = mergeLists(attrs[earlier].Attr, attr, isPresent)
		case p.isSpread && p.Optional:
			attrs[earlier].Computed, attrs[earlier].Optional = true, true
		case isPresent:
			attrs[earlier].Attr = attr
		default:
			attrs = slices.Delete(attrs, earlier, earlier+1)
		}
	}
	n.Attrs = markup.Distinct(attrs)
	// On a server, a two-way binding writes the value of a field that is typed into.
	isTypedInto := n.Is("input") && n.Literal("type") != "checkbox" && n.Literal("type") != "radio"
	if e.model != nil && isTypedInto && (e.writesValue || !r.isBrowserOnly()) {
		model := e.model.Attr
		model.Name, model.Computed, model.Optional = "value", true, true
		model.Span, model.NameSpan, model.ValueSpan = at.span(model.Span), at.span(model.NameSpan), at.span(model.ValueSpan)
		n.Attrs = append(slices.DeleteFunc(n.Attrs, func(a dom.Attr) bool { return a.Name == "value" }), model)
	}
}

// isAttribute reports whether a prop of a node is rendered as an attribute.
func isAttribute(p prop, n *dom.Node, syntax string) bool {
	switch p.Name {
	case "toolName", "toolTitle", "toolDescription":
		// In this spelling, and away from a form, these are a directive's inputs or an application's own data.
		return n.Name == "form"
	case "children":
		return !p.isSpread
	}
	return syntax != dom.Vue || !isListener(p.Name)
}

func isAttributeName(key string) bool {
	return key != "" && ascii.IsLetter(key[0]) && strings.Trim(key, ascii.Letters+"0123456789_-:") == ""
}

// isListener reports whether Vue takes a prop for the handler of an event.
func isListener(name string) bool {
	event, found := strings.CutPrefix(name, "on")
	return found && (event == "" || event[0] < 'a' || event[0] > 'z')
}

// mergeLists joins two classes or styles. Where one is unknown it keeps the other, which can still hide a control.
func mergeLists(first, second dom.Attr, hasSecond bool) dom.Attr {
	switch {
	case !hasSecond || second.Computed || second.Optional:
	case first.Computed || first.Optional:
		return second
	case first.Name == "class":
		first.Value, first.ValueSpan = first.Value+" "+second.Value, source.Span{}
	default:
		first.Value, first.ValueSpan = first.Value+";"+second.Value, source.Span{}
	}
	return first
}

// attribute returns what a prop renders to, and whether that may be there at all. Frameworks leave
// out a boolean attribute that is false, and write any other as text: toolautosubmit={false} is on.
func (r *renderer) attribute(p prop, n *dom.Node, at place) (dom.Attr, bool) {
	attr, value, syntax := p.Attr.Attr, p.value, at.owner.syntax
	if p.code == nil && !p.isSpread {
		return attr, true
	}
	if syntax == dom.Vue && attr.Name == "htmlFor" {
		attr.Name = "for"
	}
	name := dom.Lower(attr.Name)
	if value.Given.End > 0 {
		attr.Span, attr.NameSpan, attr.ValueSpan = value.Given, source.Span{}, source.Span{}
	}
	// A password that the user can reveal has the same schema either way.
	if name == "type" && !value.Known() && r.IsPasswordOrText(value) {
		value = js.TextOf(value.Node, "password")
	}
	isBoolean := !p.isText && dom.BooleanProperty(name) != ""
	switch isOff := isBoolean && value.Primitive() && !value.Truthy(); {
	case value.Nullish() && syntax == dom.Svelte && name == "value" && n.Is("option"):
		// The server leaves it out, and in the browser it is then set to "".
		value = js.TextOf(value.Node, "")
	case value.Nullish(), isOff && (value.Type == dom.BooleanType || syntax == dom.Astro):
		return attr, false
	case isOff && syntax == dom.Vue && value.Type != dom.StringType:
		return attr, false
	case isOff && syntax != dom.Vue:
		value = js.Value{}
	}
	if value.Primitive() {
		// Unless the value is written here, no fix can rewrite it.
		attr.Value, attr.ValueSpan, attr.Computed = value.Text, p.literal, false
		return attr, true
	}
	attr.Value, attr.Computed = r.describe(p, name, at), true
	attr.Optional = attr.Optional || value.Type != dom.SomeStringType || isBoolean
	return attr, true
}

// describe writes an unknown value as its source. Ids are matched by this, so for them it
// leaves out the spacing, and says which use of a component or run of a loop the value is from.
func (r *renderer) describe(p prop, name string, at place) string {
	const longest = 400
	code, env, isID := p.code, at.env, name == "id" || name == "for" || name == "form"
	// A value keeps its identity when it is passed on under another name.
	switch origin, isPassedOn := p.value, code == nil || code.Kind == js.Ident || code.Kind == js.Member; {
	case isID && origin.Identity != "":
		return origin.Identity
	case (isID && isPassedOn || origin.Given.End > 0) && origin.Env != nil:
		code, env = origin.Node, origin.Env
	case !isID && code != nil && code.Kind == js.Template && p.Code.End == 0 && p.Computed:
		return p.Value
	}
	if code == nil || code.Span.End-code.Span.Start > longest {
		_, within := r.page.File.Resolve(cmp.Or(p.value.Given, p.Span))
		return "{…" + strconv.Itoa(within.Start) + "}"
	}
	text := "{" + r.page.File.Slice(code.Span) + "}"
	if !isID {
		return text
	}
	return strings.Join(strings.Fields(text), "") + r.occasionOf(code, env, code != p.code)
}

// occasionOf returns what tells an id from others that the same words give. The same expression in one run of some markup
// is taken to give the same id. One that was made once and then passed on, as a random one is, is only the same as itself.
func (r *renderer) occasionOf(code *js.Node, env *js.Env, isPassedOn bool) string {
	owner := r.instanceOf(code, env)
	mayDiffer := func(n *js.Node) bool { return n.Kind == js.Call || n.Kind == js.New || n.Assigned() != nil }
	if owner == nil || !isInMarkup(code) || isPassedOn && code.Has(mayDiffer) {
		_, within := r.page.File.Resolve(code.Span)
		return "#" + strconv.Itoa(within.Start) + "." + strconv.Itoa(env.Serial)
	}
	run := owner.env.Serial
	code.Walk(func(n *js.Node) bool {
		if n.Binding != nil {
			run = max(run, env.Owner(n.Binding).Serial)
		}
		return true
	})
	if owner.isPage && run == owner.env.Serial {
		return ""
	}
	return "#" + strconv.Itoa(run)
}

// isInMarkup reports whether code is written in a template, and not in a script.
func isInMarkup(code *js.Node) bool {
	for above := range code.Ancestors() {
		if above.Kind == js.Element {
			return true
		}
	}
	return false
}
