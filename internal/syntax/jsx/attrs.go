package jsx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// setAttrs gives a node the attributes that its props render to.
func (b *builder) setAttrs(node *dom.Node, ps props) {
	if node.Spread == nil {
		node.Spread = ps.spread
	}
	set := map[string]int{}
	for _, p := range ps.list {
		name := attrName(p.name)
		if name == "" || name == "value" && (node.Is("select") || node.Is("textarea")) || overrules(ps, p) {
			continue
		}
		if name == widgetProp && p.value.Type == dom.ObjectType && b.FileOf(p.value.Node).IsModel {
			node.Widget = widgetOf(p.value)
			continue
		}
		if name == droppedProp && p.value.Type == dom.ObjectType && b.FileOf(p.value.Node).IsModel {
			b.noteFiltered(node, p.value)
			continue
		}
		p = b.settle(node, ps, p, name)
		attr := dom.Attr{Name: strings.Clone(name), Span: p.span, NameSpan: p.nameSpan, ValueSpan: p.valueSpan, Optional: p.optional}
		if !b.renderAttr(node, p, &attr) {
			continue
		}
		if i, repeated := set[name]; repeated {
			// Of two spellings of one attribute, the DOM takes the last and HTML the first.
			node.Attrs[i].Optional = true
			continue
		}
		set[name] = len(node.Attrs)
		node.Attrs = append(node.Attrs, attr)
	}
}

// overrules reports whether p is a default, and the prop that it is the default of has a value.
func overrules(ps props, p *prop) bool {
	controlled := ps.find(attrName(p.name))
	return strings.HasPrefix(p.name, "default") && controlled != nil && controlled != p && !controlled.value.Nullish()
}

// renderAttr fills in an attribute's value, and reports whether it may be there at all.
func (b *builder) renderAttr(node *dom.Node, p *prop, attr *dom.Attr) bool {
	if style, known := styleText(p.value); attr.Name == "style" && known {
		attr.Value = style
		return true
	}
	if !p.value.Primitive() {
		attr.Value, attr.Computed, attr.Generated = b.describe(p, attr.Name), true, p.value.Identity != ""
		if attr.Name == "class" && !p.optional {
			attr.Certain = b.certainClasses(p.value)
		}
		attr.Optional = attr.Optional || p.value.Type != dom.SomeStringType || dom.BooleanProperty(attr.Name) != ""
		return true
	}
	var present, absent framework
	for _, f := range [...]framework{react, preact, solid} {
		switch text, rendered := f.render(p, attr.Name); {
		case b.frameworks&f == 0:
		case !rendered:
			absent |= f
		case present == 0:
			attr.Value, present = text, f
		default:
			attr.Computed, present = attr.Computed || text != attr.Value, present|f
		}
	}
	attr.Optional = attr.Optional || absent != 0
	if absent&react != 0 && node.Kind == dom.Element {
		b.noteDropped(node, p, attr.Name)
	}
	return present != 0
}

// noteDropped notes an attribute that React leaves out, if HTML would have it and an agent would notice.
func (b *builder) noteDropped(node *dom.Node, p *prop, name string) {
	spelling := dom.BooleanProperty(name)
	switch {
	case p.value.Type != dom.StringType && !p.value.Truthy():
		return
	case name == "toolautosubmit" && node.Is("form"):
		spelling = `toolautosubmit=""`
	case spelling == "" || name == "autofocus" || name == "open" || name == "selected" || p.name == "defaultChecked":
		return
	// In braces, an empty string is a way to say no.
	case p.value.Type == dom.StringType && p.valueSpan.End == 0:
		return
	}
	b.noted.Dropped = append(b.noted.Dropped, dom.DroppedAttr{
		Element: node, Name: strings.Clone(name), Spelling: spelling, Span: p.span,
		InSpread: p.nameSpan.End == 0, Certain: b.frameworks == react,
	})
}

// describe writes an unknown value as its source. Ids are matched by this, so
// for them it also says which run of a loop or a function the value is from.
func (b *builder) describe(p *prop, name string) string {
	const longest = 400
	code, env, isID := p.code, p.env, name == "id" || name == "for" || name == "form"
	// A value keeps its identity when it is passed on under another name.
	switch origin := p.value; {
	case isID && origin.Identity != "":
		return origin.Identity
	case (isID || origin.Given.End > 0) && origin.Env != nil && origin.Node != nil:
		code, env = origin.Node, origin.Env
	case isID && code == origin.Node:
		code = nil // It was spread here, and nothing tells which run it is from.
	}
	if isID && (code == nil || code.Span.End-code.Span.Start > longest) {
		b.unmatchedIDs++
		return "{…}#" + strconv.Itoa(b.unmatchedIDs)
	}
	if code == nil || code.Span.End-code.Span.Start > longest {
		_, within := b.document.File.Resolve(p.span)
		return "{…" + strconv.Itoa(within.Start) + "}"
	}
	text := "{" + b.document.File.Slice(code.Span) + "}"
	if !isID {
		return text
	}
	run := 0
	code.Walk(func(n *js.Node) bool {
		if n.Binding != nil {
			run = max(run, env.Owner(n.Binding).Serial)
		} else if n.Kind == js.Call {
			run = max(run, env.Serial) // It may give another id each time.
		}
		return true
	})
	if run > 0 {
		text += "#" + strconv.Itoa(run)
	}
	return text
}

// styleText writes a style object as CSS, if all of it is known.
func styleText(style js.Value) (string, bool) {
	const longest = 4096
	if style.Type != dom.ObjectType || style.Open != nil || style.Size() > longest {
		return "", false
	}
	var css strings.Builder
	for _, field := range style.Fields {
		switch value := field.Value; {
		case !value.Primitive():
			return "", false
		case value.Type == dom.StringType, value.Type == dom.NumberType:
			for _, r := range field.Key {
				if 'A' <= r && r <= 'Z' {
					css.WriteByte('-')
					r += 'a' - 'A'
				}
				css.WriteRune(r)
			}
			css.WriteString(":" + value.Text)
			if value.Type == dom.NumberType && value.Number != 0 && isLength(field.Key) {
				css.WriteString("px")
			}
			css.WriteByte(';')
		}
	}
	return css.String(), true
}

// isLength lists the properties that can hide a control and take pixels.
func isLength(property string) bool {
	return slices.Contains([]string{
		"left", "right", "top", "bottom", "width", "height", "maxWidth", "maxHeight", "margin", "marginLeft",
		"marginTop", "textIndent",
	}, property)
}
