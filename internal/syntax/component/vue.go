package component

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
)

func (r *reader) parseVue() {
	r.readPiece, r.space = r.vuePiece, vueSpace
	pieces := r.nest(r.vueScanner(strings.HasSuffix(strings.ToLower(r.File.Name), ".vue")).Scan())
	r.hidesModule = !slices.ContainsFunc(pieces, func(p *piece) bool { return p.isTag("script") && p.attr("setup") != nil })
	for _, top := range pieces {
		if !top.isTag("script") {
			continue
		}
		if statements, _ := r.scriptOf(top); top.attr("setup") != nil {
			r.scope.Kids = append(r.scope.Kids, statements...)
		} else {
			r.root.Kids = append(r.root.Kids, statements...)
			r.options = r.exportedObject(statements)
			r.handsOutThis = r.options != nil && r.options.Has(func(n *js.Node) bool {
				return n.Is(js.Property, "beforeRouteEnter") || n.Is(js.Property, "asyncData") ||
					n.Is(js.Keyword, "this") && (n.Parent.Kind != js.Member || n.Parent.Text == "" || n.Parent.Text == "$data")
			})
		}
	}
	r.readTemplate(func() []*part { return chainConditions(r.content(pieces)) })
	if i := slices.IndexFunc(r.parts, func(top *part) bool { return top.kind == groupPart }); i >= 0 {
		markRoot(r.parts[i].children)
	} else {
		r.lacksMarkup = true
	}
}

// exportedObject returns the object in "export default {…}" or "export default defineComponent({…})", or nil.
func (r *reader) exportedObject(statements []*js.Node) *js.Node {
	for _, statement := range statements {
		if statement.Kind != js.Statement || !strings.HasPrefix(r.File.Slice(statement.Span), "export") {
			continue
		}
		value := statement.Kids[0]
		if value.Kind == js.Call && len(value.Kids) == 2 {
			value = value.Kids[1]
		}
		if value.Kind == js.Object {
			return value
		}
		r.isBroken = true
	}
	return nil
}

// markRoot marks the element that inherits attributes, if parts are one element in each arm of their condition.
func markRoot(parts []*part) {
	parts = slices.DeleteFunc(slices.Clone(parts), (*part).isBlank)
	if len(parts) != 1 {
		return
	}
	for arm := parts[0]; arm != nil; arm = arm.otherwise {
		switch arm.kind {
		case elementPart:
			arm.element.isRoot = true
		case ifPart, groupPart:
			markRoot(arm.children)
		default:
		}
	}
}

func (r *reader) vueScanner(isComponentFile bool) *markup.Scanner {
	s := &markup.Scanner{Reader: r.Reader, IsFramework: true}
	s.IslandAt = func(at int, where markup.Region) *markup.Island {
		if where != markup.InText || isComponentFile && s.Depth == 0 {
			return nil
		}
		return r.mustache(at)
	}
	s.HoldsRawText = func(t *markup.Tag) bool {
		if !isComponentFile || s.Depth > 0 {
			return false
		}
		lang := t.Find("lang")
		isOtherLanguage := lang != nil && lang.Value != "html"
		if t.Name == "template" && isOtherLanguage && strings.Contains(r.Text, "tooldescription") {
			r.Fail(lang.Span.Start, "a template in %q can't be read", lang.Value)
			r.HoldsTool = true
		}
		return t.Name != "template" || isOtherLanguage
	}
	return s
}

// vueDirectives are those that decide whether, how often and where an element is rendered.
type vueDirectives struct {
	condition, loop, slot *markup.Attr
}

// splitDirective takes apart an attribute's name such as "v-bind:name.prop".
func splitDirective(written string) (directive, name, modifiers string) {
	if i := strings.IndexByte("#@:", written[0]); i >= 0 {
		written = [...]string{"v-slot:", "v-on:", "v-bind:"}[i] + written[1:]
	}
	directive, name, _ = strings.Cut(written, ":")
	directive, _, _ = strings.Cut(directive, ".")
	if end := strings.LastIndexByte(name, ']'); end >= 0 {
		return directive, name[:end+1], name[end+1:]
	} else if directive != "v-slot" {
		name, modifiers, _ = strings.Cut(name, ".")
	}
	return directive, name, modifiers
}

func (r *reader) vuePiece(p *piece) *part {
	if p.Kind != markup.StartTag {
		return nil
	}
	var found vueDirectives
	for i, written := range p.Tag.Attrs {
		switch directive, _, _ := splitDirective(written.Name); directive {
		case "v-if", "v-else-if", "v-else":
			found.condition = &p.Tag.Attrs[i]
		case "v-for":
			found.loop = &p.Tag.Attrs[i]
		case "v-slot":
			found.slot = &p.Tag.Attrs[i]
		case "slot-scope":
			// This is Vue 2's spelling.
			found.slot = new(written)
			if found.slot.Name = "v-slot"; p.attr("slot") != nil {
				found.slot.Name += ":" + p.attr("slot").Value
			}
		}
	}
	var read *part
	if found.loop == nil {
		read = r.vueElement(p, found.slot)
	} else {
		var list, names *js.Node
		words := r.words(found.loop.ValueSpan)
		if in := words.Find("in", "of"); in > 0 {
			list, names = r.parseExpression(spanOf(words[in+1:])), r.parameters(spanOf(words[:in].Bare()))
		}
		read = r.loop(found.loop.Span, list, names, func() []*part { return []*part{r.vueElement(p, found.slot)} })
	}
	if found.condition == nil {
		return read
	}
	arm := &part{kind: groupPart, span: found.condition.Span, text: found.condition.Name, children: []*part{read}}
	if arm.text != "v-else" {
		arm.kind, arm.code = ifPart, r.expression(found.condition.ValueSpan)
	}
	return arm
}

// chainConditions ties each v-else to the v-if before it, and drops the white space between them.
func chainConditions(parts []*part) (chained []*part) {
	var last *part
	start := 0
	for _, next := range parts {
		isElse := next.kind != textPart && strings.HasPrefix(next.text, "v-else")
		switch {
		case isElse && last != nil:
			chained = append(chained[:start], slices.DeleteFunc(chained[start:], func(p *part) bool { return p.kind == textPart })...)
			last.otherwise = next
		case isElse:
			next.kind, next.code = ifPart, nil
			fallthrough
		default:
			chained = append(chained, next)
		}
		if next.kind == ifPart {
			last, start = next, len(chained)
		} else if !next.isBlank() {
			last = nil
		}
	}
	return chained
}

func (r *reader) vueElement(p *piece, slot *markup.Attr) *part {
	t := p.Tag
	content := func() []*part { return chainConditions(r.content(p.children)) }
	e := &element{Tag: t, name: t.Name}
	switch name := strings.ToLower(strings.ReplaceAll(t.Name, "-", "")); {
	case name != "template" && slot != nil && t.Find("slot-scope") != nil:
		return r.vueFill(*slot, func() []*part { return []*part{r.vueElement(p, nil)} })
	case name == "template" && slot != nil:
		fill := r.vueFill(*slot, content)
		fill.mayRepeat = slot.Value != ""
		return fill
	case slices.Contains([]string{"template", "transition", "transitiongroup", "keepalive", "suspense", "clientonly"}, name):
		if t.Find("lang") != nil && t.Find("lang").Value != "html" || t.Find("src") != nil {
			r.isBroken = true
		}
		for _, written := range t.Attrs {
			r.readVueAttr(e, written) // A handler there may change state.
		}
		return &part{kind: groupPart, span: p.Span, children: content()}
	case slices.Contains([]string{"routerlink", "nuxtlink"}, name):
		e.name = "a"
	default:
		t.Component = isComponentName(t.Name) || strings.Contains(t.Name, "-") ||
			slices.Contains([]string{"slot", "component", "teleport"}, t.Name)
	}
	for _, written := range t.Attrs {
		r.readVueAttr(e, written)
	}
	switch {
	case t.Name == "slot":
		return r.elementPart(slotPart, e, content())
	case !t.Component:
		return r.elementPart(elementPart, e, content())
	case e.code == nil:
		e.code = r.place(node(js.Sequence, p.Span, "", r.parseName(p.Span, pascalCase(t.Name)), r.parseName(p.Span, camelCase(t.Name))))
	}
	if slot != nil {
		return r.elementPart(elementPart, e, []*part{r.vueFill(*slot, content)})
	}
	var fills, rest []*part
	for _, child := range content() {
		if r.isFill(child) {
			fills = append(fills, child)
		} else {
			rest = append(rest, child)
		}
	}
	if len(rest) > 0 && (len(fills) == 0 || hasContent(rest)) {
		fills, rest = append(fills, r.fill(p.Span, defaultSlot, nil, func() []*part { return rest })), nil
	}
	return r.elementPart(elementPart, e, append(fills, slices.DeleteFunc(rest, func(p *part) bool { return p.kind == textPart })...))
}

// isFill reports whether a part is a <template> for a slot, perhaps with a condition or a loop.
func (r *reader) isFill(p *part) bool {
	switch p.kind {
	case ifPart:
		return r.isFill(p.children[0])
	case loopPart:
		return r.isFill(r.contents[p.body.Body()][0])
	default:
		return p.kind == fillPart
	}
}

func (r *reader) vueFill(slot markup.Attr, content func() []*part) *part {
	_, name, _ := splitDirective(slot.Name)
	fill := r.fill(slot.Span, cmp.Or(name, defaultSlot), r.parameters(slot.ValueSpan), content)
	if strings.HasPrefix(name, "[") {
		fill.code = r.expression(source.Span{Start: slot.NameSpan.End - len(name) + 1, End: slot.NameSpan.End - 1})
	}
	return fill
}

func (r *reader) readVueAttr(e *element, written markup.Attr) {
	switch directive, name, modifiers := splitDirective(written.Name); {
	case directive == "v-html", name == "innerHTML":
		e.holds(htmlPart, written.Span, r.expression(written.ValueSpan))
	case directive == "v-text", name == "textContent":
		e.holds(valuePart, written.Span, r.expression(written.ValueSpan))
	case directive == "v-t":
		e.holds(valuePart, written.Span, nil)
	case directive == "v-model", strings.Contains(modifiers, "sync"):
		r.assigns(r.parseExpression(written.ValueSpan))
		if e.model = &written; e.Component {
			e.computed(cmp.Or(name, "modelValue"), written)
		}
	case directive == "v-on":
		if r.handles(written.ValueSpan); e.Component {
			e.computed("on"+pascalCase(name), written)
		}
	case written.Name == "ref":
		e.ref = node(js.Ident, written.Span, written.Value)
		r.assigns(e.ref)
	case written.Name == "is":
		e.Component, e.isDynamic, e.code = true, true, r.place(node(js.String, written.Span, strings.TrimPrefix(written.Value, "vue:")))
	case directive == "v-bind" && name == "is":
		e.Component, e.isDynamic, e.code = true, true, r.expression(written.ValueSpan)
	case written.Name == "v-bind":
		r.bind(e, markup.SpreadName, written, written.ValueSpan)
	case directive == "v-bind" && (name == "" || name[0] == '['):
		e.AddSpread(written.Span)
	case written.Name[0] == '.':
		e.computed(written.Name[1:], written)
	case directive == "v-bind" && name == "key", written.Name == "key", written.Name == "slot-scope":
	case directive == "v-bind" && strings.Contains(modifiers, "prop"):
		e.computed(name, written)
	case directive == "v-bind" && written.ValueSpan.End == 0:
		// :id is short for :id="id".
		written.Name = name
		variable := r.name(source.Span{Start: written.Span.End - len(name), End: written.Span.End}, camelCase(name))
		e.bindings = append(e.bindings, binding{Attr: written, code: variable})
	case directive == "v-bind":
		r.bind(e, name, written, written.ValueSpan)
	case !strings.HasPrefix(directive, "v-"):
		e.add(written)
	case !slices.Contains([]string{"v-if", "v-else-if", "v-else", "v-for", "v-slot"}, directive):
		used := action{name: directive[len("v-"):], argument: name, modifiers: modifiers}
		if name == "" {
			_, used.modifiers, _ = strings.Cut(written.Name, ".")
		}
		r.addAction(e, used, written, camelCase(directive), written.ValueSpan)
	}
}

// vueSpace condenses white space as Vue's compiler does by default.
func vueSpace(parts []string, before, after neighbour) (string, bool) {
	text := strings.Join(parts, "")
	if isBlank(text) && (before == edge || after == edge || before == sibling && after == sibling && strings.Contains(text, "\n")) {
		return "", false
	}
	return collapse(text, 1), false
}
