package component

import (
	"cmp"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/script"
)

// Markup may register a script tool too: by a component that registers its props, or by an action or a directive.
// This file notes those uses for package script, which reads the calls within.

// noteCall notes that something at a span of the page's markup runs some code in env.
func (r *renderer) noteCall(name string, span source.Span, envs ...*js.Env) {
	site := node(js.Element, span, name, node(js.Ident, source.Span{Start: span.Start, End: span.Start + 1 + len(name)}, name), node(js.List, span, ""))
	r.calls = append(r.calls, script.MarkupCall{Site: site, Envs: envs})
	r.page.Frozen = append(r.page.Frozen, span) // A fix doesn't know what the code makes of its arguments.
}

// placeCalls gives the calls that have no tag yet the one that was added to parent at an index, so that its suppressions cover their tools.
func placeCalls(calls []script.MarkupCall, parent *dom.Node, index int) {
	if index < len(parent.Children) {
		parent = parent.Children[index]
	}
	for i := range calls {
		calls[i].Tag = cmp.Or(calls[i].Tag, parent)
	}
}

// noteRegistering notes a tag of the page whose component may register a tool. Astro's scripts don't see the props.
func (r *renderer) noteRegistering(p *part, component *template, given props, at place) {
	if !at.owner.isPage || at.isProbe || component.syntax == dom.Astro || !modules.SpeaksOfTools(component.file()) {
		return
	}
	use := &instance{template: component, user: at.owner, around: at.around, given: r.record(given, p.element.code)}
	envs := []*js.Env{r.enter(use, at).env}
	if component.options != nil {
		envs = append(envs, r.Enter(js.Value{Node: component.options, Env: r.Top}, js.Value{}, use.context))
	}
	r.noteCall(p.element.name, p.span, envs...)
}

// noteActions notes each action of an element that may register what it is given.
func (r *renderer) noteActions(e *element, at place) {
	if !at.owner.isPage || at.isProbe {
		return
	}
	for _, used := range e.actions {
		if function := r.functionOf(used, at); function.Type == dom.FunctionType && modules.SpeaksOfTools(r.FileOf(function.Node)) {
			r.noteCall(used.name, used.span, r.Enter(function, r.argumentsOf(used, at), at.owner.context))
		}
	}
}

// OffersTools notes that other files may make tools through a Vue or Svelte component, if its script registers one that it doesn't name.
func OffersTools(document *dom.Document) {
	if document.Syntax != dom.Vue && document.Syntax != dom.Svelte {
		return
	}
	for _, registration := range document.Scripts.Registrations {
		if !registration.Tool.Get("name").Known() {
			document.Offers = append(document.Offers, offersOf(document.Project, document.File)...)
			return
		}
	}
}
