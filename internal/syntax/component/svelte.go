package component

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
)

func (r *reader) parseSvelte(root *dom.Node) {
	scan := func() []markup.Token {
		return (&markup.Scanner{Reader: r.Reader, IsFramework: true, IslandAt: r.svelteIsland}).Scan()
	}
	tokens := r.scanWithConstants(scan, func(tokens []markup.Token) source.Span {
		return lastScript(tokens, func(t *markup.Tag) bool { return t.Find("module") == nil && t.Find("context") == nil })
	})
	r.build(tokens, framework{element: r.svelteElement, space: svelteSpace}, root, nil)
}

func (r *reader) svelteIsland(at int, where markup.Region) *markup.Island {
	if r.Text[at] != '{' || where == markup.InRawText {
		return nil
	}
	from := ascii.Skip(r.Text, at+1, ascii.Spaces)
	var sigil byte
	var name string
	if from < len(r.Text) && strings.IndexByte("#:/@", r.Text[from]) >= 0 {
		if name = ascii.WordAt(r.Text, from+1); name != "" {
			sigil = r.Text[from]
			from += 1 + len(name)
		}
	}
	l := markup.Lexer{Text: r.Text, At: from, Language: markup.JavaScript}
	code := source.Span{Start: from, End: l.SkipTo("}")}
	if code.End < 0 {
		r.FailUnclosed(at, "{")
		return r.rest(at)
	}
	if sigil != 0 && !slices.Contains([]string{"if", "else", "key"}, name) {
		r.markMutable(code)
	}
	var tokens []markup.Token
	switch {
	case sigil == 0:
		tokens = r.interpolation(code)
	case sigil == '/':
		tokens = markup.Closes(name)
	case sigil == ':':
		tokens = markup.Arm(false)
	case sigil == '#' && name == "key":
		tokens = markup.Opens(name, markup.PlainBlock)
	case sigil == '#' && (name == "each" || name == "snippet"):
		tokens = markup.Opens(name, markup.LoopBlock)
	case sigil == '#':
		tokens = markup.Opens(name, markup.IfBlock)
	case name == "html", name == "render":
		tokens = markup.TokenOf(markup.MarkupHole)
	}
	return markup.NewIsland(source.Span{Start: at, End: code.End + 1}, tokens...)
}

func (r *reader) svelteElement(t *markup.Tag) element {
	e := element{Tag: t, name: t.Name}
	t.Component = isComponentName(t.Name) || slices.Contains([]string{"slot", "svelte:component", "svelte:element", "svelte:self"}, t.Name)
	e.fragment = !t.Component && strings.HasPrefix(t.Name, "svelte:")
	for _, written := range t.Attrs {
		switch directive, name, _ := strings.Cut(written.Name, ":"); {
		case written.Name == "bind:value":
			e.bindModel(written)
		case written.Name == "bind:innerHTML":
			e.holds(markup.MarkupHole, written.Span)
		case written.Name == "bind:textContent", written.Name == "bind:innerText":
			e.holds(markup.TextHole, written.Span)
		case written.Name == "slot":
			e.renderIf(written.Span)
		case name == "" || !slices.Contains([]string{"bind", "on", "use", "class", "style", "transition", "in", "out", "animate", "let"}, directive):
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
		if trimmed := strings.TrimLeft(part, ascii.Spaces); i > 0 || before != expression {
			spaced, part = spaced || trimmed != part, trimmed
		}
		if part == "" {
			continue
		}
		trimmed := part
		if i < len(parts)-1 || after != expression {
			trimmed = strings.TrimRight(part, ascii.Spaces)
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
