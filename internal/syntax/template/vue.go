package template

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

func (r *reader) parseVue(root *dom.Node) {
	isComponentFile := strings.HasSuffix(strings.ToLower(r.file.Name), ".vue")
	scan := func() []token { return r.vueScanner(isComponentFile).scan() }
	tokens := r.scanWithConstants(scan, func(tokens []token) source.Span {
		return lastScript(tokens, func(t *tag) bool { return t.attr("setup") != nil })
	})
	r.build(tokens, framework{element: (*reader).vueElement, space: vueSpace}, root, nil)
}

func (r *reader) vueScanner(isComponentFile bool) *scanner {
	s := &scanner{reader: r, components: true}
	s.islandAt = func(at int, where context) *island {
		if where != inText || isComponentFile && s.depth == 0 {
			return nil
		}
		return r.mustache(at)
	}
	s.holdsOpaque = func(t *tag) bool {
		if !isComponentFile || s.depth > 0 {
			return false
		}
		lang := t.attr("lang")
		if t.name == "template" && lang != nil && lang.Value != "html" && strings.Contains(r.text, "tooldescription") {
			r.fail(lang.Span.Start, "a template in %q can't be read", lang.Value)
			r.holdsTool = true
		}
		return t.name != "template" || lang != nil && lang.Value != "html"
	}
	return s
}

func (r *reader) vueElement(t *tag) element {
	e := element{tag: t, name: t.name}
	switch name := strings.ToLower(strings.ReplaceAll(t.name, "-", "")); {
	case among(name, "template transition transitiongroup keepalive suspense clientonly"):
		e.fragment = true
	case among(name, "routerlink nuxtlink"):
		e.name = "a"
	default:
		t.component = isComponentName(t.name) || strings.Contains(t.name, "-") || among(t.name, "slot component teleport")
	}
	for _, written := range t.attrs {
		directive, argument, _ := strings.Cut(written.Name, ":")
		directive, _, _ = strings.Cut(directive, ".")
		name, modifiers, _ := strings.Cut(argument, ".")
		switch {
		case directive == "v-for":
			e.repeat(written.Span)
		case among(directive, "v-if v-else-if v-else"):
			e.renderIf(written.Span)
		case directive == "v-slot", strings.HasPrefix(directive, "#"):
			// A slot with props is there to be rendered for each item, or for some.
			if written.Value != "" && e.fragment {
				e.repeat(written.Span)
			} else if e.fragment && name != "default" && directive != "#default" {
				e.renderIf(written.Span)
			}
		case directive == "v-html", name == "innerHTML":
			e.holds(markupHole, written.Span)
		case directive == "v-text", directive == "v-t", name == "textContent":
			e.holds(textHole, written.Span)
		case directive == "v-model":
			e.bindModel(written)
		case written.Name == "is", name == "is":
			t.component = true
		case written.Name == "v-bind":
			r.spread(&e, written, written.ValueSpan)
		case directive == "v-bind" && name == "", strings.HasPrefix(name, "[") && (directive == "" || directive == "v-bind"):
			t.addSpread(written.Span)
		case written.Name[0] == '.':
			e.computed(written.Name[1:], written)
		case directive == "" || directive == "v-bind":
			r.bindVue(&e, name, modifiers, written)
		case !strings.HasPrefix(directive, "v-") && !strings.HasPrefix(directive, "@"):
			e.bound = append(e.bound, written)
		}
	}
	return e
}

func (r *reader) bindVue(e *element, name, modifiers string, written attr) {
	switch {
	case strings.Contains(modifiers, "prop"):
		e.computed(name, written)
	case written.ValueSpan.End == 0:
		// :id is short for :id="id".
		written.Value = "{" + name + "}"
		e.computed(name, written)
	default:
		r.bind(e, name, written, written.ValueSpan)
	}
}

// vueSpace condenses white space as Vue's compiler does by default.
func vueSpace(parts []string, before, after neighbour) (string, bool) {
	text := strings.Join(parts, "")
	isBlank := strings.Trim(text, spaces) == ""
	if isBlank && (before == edge || after == edge || before == sibling && after == sibling && strings.Contains(text, "\n")) {
		return "", false
	}
	return collapse(text, 1), false
}
