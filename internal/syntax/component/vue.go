package component

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
)

func (r *reader) parseVue(root *dom.Node) {
	isComponentFile := strings.HasSuffix(strings.ToLower(r.File.Name), ".vue")
	scan := func() []markup.Token { return r.vueScanner(isComponentFile).Scan() }
	tokens := r.scanWithConstants(scan, func(tokens []markup.Token) source.Span {
		return lastScript(tokens, func(t *markup.Tag) bool { return t.Find("setup") != nil })
	})
	r.build(tokens, framework{element: r.vueElement, space: vueSpace}, root, nil)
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

func (r *reader) vueElement(t *markup.Tag) element {
	e := element{Tag: t, name: t.Name}
	switch name := strings.ToLower(strings.ReplaceAll(t.Name, "-", "")); {
	case slices.Contains([]string{"template", "transition", "transitiongroup", "keepalive", "suspense", "clientonly"}, name):
		e.fragment = true
	case slices.Contains([]string{"routerlink", "nuxtlink"}, name):
		e.name = "a"
	default:
		t.Component = isComponentName(t.Name) || strings.Contains(t.Name, "-") || slices.Contains([]string{"slot", "component", "teleport"}, t.Name)
	}
	for _, written := range t.Attrs {
		directive, argument, _ := strings.Cut(written.Name, ":")
		directive, _, _ = strings.Cut(directive, ".")
		name, modifiers, _ := strings.Cut(argument, ".")
		switch {
		case directive == "v-for":
			e.repeat(written.Span)
		case slices.Contains([]string{"v-if", "v-else-if", "v-else"}, directive):
			e.renderIf(written.Span)
		case directive == "v-slot", strings.HasPrefix(directive, "#"):
			// A slot with props is there to be rendered for each item, or for some.
			if written.Value != "" && e.fragment {
				e.repeat(written.Span)
			} else if e.fragment && name != "default" && directive != "#default" {
				e.renderIf(written.Span)
			}
		case directive == "v-html", name == "innerHTML":
			e.holds(markup.MarkupHole, written.Span)
		case directive == "v-text", directive == "v-t", name == "textContent":
			e.holds(markup.TextHole, written.Span)
		case directive == "v-model":
			e.bindModel(written)
		case written.Name == "is", name == "is":
			t.Component = true
		case written.Name == "v-bind":
			r.spread(&e, written, written.ValueSpan)
		case directive == "v-bind" && name == "", strings.HasPrefix(name, "[") && (directive == "" || directive == "v-bind"):
			t.AddSpread(written.Span)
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

func (r *reader) bindVue(e *element, name, modifiers string, written markup.Attr) {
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
	isBlank := strings.Trim(text, ascii.Spaces) == ""
	if isBlank && (before == edge || after == edge || before == sibling && after == sibling && strings.Contains(text, "\n")) {
		return "", false
	}
	return collapse(text, 1), false
}
