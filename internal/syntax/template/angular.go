package template

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

func (r *reader) parseAngular(root *dom.Node, from int, branch *dom.Branch) {
	blocks := 0
	s := &scanner{reader: r, components: true, at: from}
	s.islandAt = func(at int, where context) *island {
		if where != inText {
			return nil
		}
		switch rest := r.text[at:]; {
		case rest[0] == '@':
			found := r.angularBlock(at)
			if found != nil && len(found.tokens) > 0 {
				blocks++
			}
			return found
		case rest[0] == '}' && blocks > 0:
			blocks--
			return newIsland(source.Span{Start: at, End: at + 1}, closes("")...)
		case r.escaped && strings.HasPrefix(rest, "${"):
			return r.bracedHole(at, at+1, markupHole)
		case rest[0] == '{' && !strings.HasPrefix(rest, "{{"):
			return r.bracedHole(at, at, textHole) // A plural or select message.
		}
		return r.mustache(at)
	}
	r.build(s.scan(), framework{element: (*reader).angularElement, space: angularSpace}, root, branch)
	if r.fault == nil {
		bindMultipleSelects(root)
	}
}

// bracedHole returns a hole from start to the "}" that matches the "{" at open.
func (r *reader) bracedHole(start, open int, what kind) *island {
	depth := 0
	for at := open; at < len(r.text); at++ {
		switch r.text[at] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return newIsland(source.Span{Start: start, End: at + 1}, only(what)...)
		}
	}
	r.failUnclosed(start, "{")
	return r.rest(start)
}

// angularBlock reads the start of a block such as "@if (…) {", or a "@let".
func (r *reader) angularBlock(start int) *island {
	name := wordAt(r.text, start+1)
	if !among(name, "if else for empty switch case default defer placeholder loading error let") {
		return nil
	}
	l := lexer{text: r.text, at: start + 1 + len(name), language: javaScript}
	if name == "let" {
		l.skipTo(";")
		return newIsland(source.Span{Start: start, End: l.at})
	}
	if l.at = skip(r.text, l.at, spaces); wordAt(r.text, l.at) == "if" {
		l.at = skip(r.text, l.at+len("if"), spaces)
	}
	hasCondition := strings.HasPrefix(r.text[l.at:], "(")
	if hasCondition {
		if l.at++; l.skipTo(")") < 0 {
			r.failUnclosed(start, "@"+name+" (")
		}
		l.at = skip(r.text, l.at, spaces)
	}
	switch {
	case strings.HasPrefix(r.text[l.at:], "{"):
		l.at++
	case hasCondition:
		// Several cases may share one body.
		return newIsland(source.Span{Start: start, End: l.at})
	default:
		return nil
	}
	how := conditional
	if name == "for" {
		how = loop
	}
	return newIsland(source.Span{Start: start, End: l.at}, opens(name, how)...)
}

// reflected are the properties whose binding sets an attribute that tools depend on. Any other is an input of a directive.
const reflected = "name type value id for htmlfor min max step pattern action method formaction formmethod placeholder title " +
	"autocomplete tabindex class style minlength maxlength size " + booleanAttrs

func (r *reader) angularElement(t *tag) element {
	e := element{tag: t, name: t.name, fragment: t.name == "ng-container" || t.name == "ng-template"}
	t.component = strings.Contains(t.name, "-")
	if t.name == "ng-template" {
		e.repeat(t.place)
	}
	for _, written := range t.attrs {
		name := strings.TrimPrefix(strings.Trim(written.Name, "[]()*"), "bind-")
		isBound := written.Name[0] == '[' || strings.HasPrefix(written.Name, "bind-")
		switch {
		case strings.HasSuffix(name, "Outlet"), name == "innerHTML", name == "innerHtml", name == "outerHTML":
			e.holds(markupHole, written.Span)
		case name == "textContent", name == "innerText", name == "translate" && written.Value != "no" && written.Value != "yes":
			e.holds(textHole, written.Span)
		case written.Name[0] == '*' && among(name, "ngIf ngSwitchCase ngSwitchDefault"):
			e.renderIf(written.Span)
		case written.Name[0] == '*':
			e.repeat(written.Span)
		case isBound && (name == "field" || name == "formField"):
			t.addSpread(written.Span) // Signal forms set the name and the constraints.
		case name == "ngValue":
			e.computed("value", written)
		case among(name, "ngModel formControl formControlName"):
			written.Name = modelAttr
			e.bound = append(e.bound, written)
		case isBound || strings.Contains(written.Value, "{{") || r.escaped && strings.Contains(written.Value, "${"):
			r.bindAngular(&e, name, written, isBound)
		case written.Name[0] != '(' && written.Name[0] != '#':
			e.bound = append(e.bound, written)
		}
	}
	return e
}

// modelAttr marks a control that Angular's forms manage.
const modelAttr = "ng-model"

func (r *reader) bindAngular(e *element, name string, written attr, isBound bool) {
	name, isAttr := strings.CutPrefix(name, "attr.")
	if dom.Lower(name) == "htmlfor" {
		name = "for"
	}
	switch {
	case !isBound:
		written.Name, written.Computed = name, true
		e.bound = append(e.bound, written)
	case isAttr || strings.HasPrefix(name, "aria-"):
		r.bindAs(e, name, written, written.ValueSpan, false)
	case !among(dom.Lower(name), reflected):
	case e.name != "option" && among(name, "name value pattern disabled"):
		// A forms directive takes these for itself, or reads them in its own way.
		e.computed(name, written)
	default:
		r.bind(e, name, written, written.ValueSpan)
	}
}

// bindMultipleSelects notes that Angular's forms rewrite the value of each option in a multiple select.
func bindMultipleSelects(root *dom.Node) {
	root.Walk(func(n *dom.Node) bool {
		model := n.Attr(modelAttr)
		if !n.Is("select") || model == nil || n.Attr("multiple") == nil {
			return true
		}
		for option := range n.All() {
			if value := option.Attr("value"); value != nil {
				value.Computed = true
			}
		}
		return false
	})
}

// angularSpace drops text that is only white space, and shortens longer runs of it to one space.
func angularSpace(parts []string, before, after neighbour) (string, bool) {
	var text strings.Builder
	for _, part := range parts {
		if strings.Trim(part, spaces) != "" || before == expression || after == expression {
			text.WriteString(strings.ReplaceAll(collapse(part, 2), "&ngsp;", " "))
		}
	}
	return text.String(), false
}

// AddInlineTemplates adds the `template:` strings of the Angular components in a script to its document.
func AddInlineTemplates(document *dom.Document) error {
	text := document.File.Text
	if !strings.Contains(text, "@Component") || !declaresTool(text) {
		return nil
	}
	var templates []source.Span
	l := lexer{text: text, language: javaScript}
	var recent [2]string
	for depth, next := 0, l.next(); next.kind != endOfCode; next = l.next() {
		if next.kind == commentWord {
			continue
		}
		if depth > 0 || recent[1] == "@Component" {
			depth += next.nests()
		}
		if depth == 2 && recent == [...]string{"template", ":"} && next.kind == quoted && declaresTool(next.text) {
			templates = append(templates, source.Span{Start: next.span.Start + 1, End: next.span.End - 1})
		}
		recent = [...]string{recent[1], next.text}
	}
	document.Freeze(templates)
	for _, span := range templates {
		r := &reader{file: document.File, text: text[:span.End], escaped: true}
		root := &dom.Node{}
		if r.parseAngular(root, span.Start, &dom.Branch{Span: span, Apart: true}); r.fault != nil {
			return r.fault
		}
		for _, child := range root.Children {
			document.Root.Append(child)
		}
	}
	return nil
}
