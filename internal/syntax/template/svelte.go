package template

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

func (r *reader) parseSvelte(root *dom.Node) {
	scan := func() []token { return (&scanner{reader: r, components: true, islandAt: r.svelteIsland}).scan() }
	tokens := r.scanWithConstants(scan, func(tokens []token) source.Span {
		return lastScript(tokens, func(t *tag) bool { return t.attr("module") == nil && t.attr("context") == nil })
	})
	r.build(tokens, framework{element: (*reader).svelteElement, space: svelteSpace}, root, nil)
}

func (r *reader) svelteIsland(at int, where context) *island {
	if r.text[at] != '{' || where == inOpaque {
		return nil
	}
	from := skip(r.text, at+1, spaces)
	var sigil byte
	var name string
	if from < len(r.text) && strings.IndexByte("#:/@", r.text[from]) >= 0 {
		if name = wordAt(r.text, from+1); name != "" {
			sigil = r.text[from]
			from += 1 + len(name)
		}
	}
	code, closed := r.braced(at, from)
	if !closed {
		return r.rest(at)
	}
	if sigil != 0 && !among(name, "if else key") {
		r.claim(code)
	}
	var tokens []token
	switch {
	case sigil == 0:
		tokens = r.interpolation(code)
	case sigil == '/':
		tokens = closes(name)
	case sigil == ':':
		tokens = arm(false)
	case sigil == '#' && name == "key":
		tokens = opens(name, once)
	case sigil == '#' && (name == "each" || name == "snippet"):
		tokens = opens(name, loop)
	case sigil == '#':
		tokens = opens(name, conditional)
	case name == "html", name == "render":
		tokens = only(markupHole)
	}
	return newIsland(source.Span{Start: at, End: code.End + 1}, tokens...)
}

func (r *reader) svelteElement(t *tag) element {
	e := element{tag: t, name: t.name}
	t.component = isComponentName(t.name) || among(t.name, "slot svelte:component svelte:element svelte:self")
	e.fragment = !t.component && strings.HasPrefix(t.name, "svelte:")
	for _, written := range t.attrs {
		switch directive, name, _ := strings.Cut(written.Name, ":"); {
		case written.Name == "bind:value":
			e.bindModel(written)
		case written.Name == "bind:innerHTML":
			e.holds(markupHole, written.Span)
		case written.Name == "bind:textContent", written.Name == "bind:innerText":
			e.holds(textHole, written.Span)
		case written.Name == "slot":
			e.renderIf(written.Span)
		case name == "" || !among(directive, "bind on use class style transition in out animate let"):
			r.keep(&e, written)
		}
	}
	return e
}

// svelteSpace trims white space as Svelte 5 does: all of it at an edge, and to one space beside an element.
func svelteSpace(parts []string, before, after neighbour) (string, bool) {
	var joined strings.Builder
	spaced := false
	for i, part := range parts {
		if trimmed := strings.TrimLeft(part, spaces); i > 0 || before != expression {
			spaced, part = spaced || trimmed != part, trimmed
		}
		if part == "" {
			continue
		}
		trimmed := part
		if i < len(parts)-1 || after != expression {
			trimmed = strings.TrimRight(part, spaces)
		}
		if spaced && (before != edge || joined.Len() > 0) {
			joined.WriteByte(' ')
		}
		joined.WriteString(trimmed)
		spaced = trimmed != part
	}
	if spaced && after != edge && (before != edge || joined.Len() > 0) {
		joined.WriteByte(' ')
	}
	return joined.String(), false
}
