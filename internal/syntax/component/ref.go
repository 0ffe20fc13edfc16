package component

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/page"
)

// setThroughRefs applies what a component's code does to a form or a control: through a template ref, a binding or an action.
func (r *renderer) setThroughRefs(n *dom.Node, e *element, at place) {
	if e.ref == nil && len(e.actions) == 0 || !n.Is("form") && !n.IsListed() {
		return
	}
	var refs []page.Ref
	if e.ref != nil && at.owner.syntax == dom.Vue {
		refs = append(refs, page.Ref{Variable: e.ref.Binding, Key: "value", Env: at.env})
	} else if e.ref != nil {
		refs = append(refs, page.Ref{Variable: e.ref.Binding, Env: at.env})
	}
	for _, used := range e.actions {
		refs = append(refs, page.RefOfCallback(r.Evaluator, r.functionOf(used, at), r.argumentsOf(used, at)))
	}
	read := page.SetThroughRefs(r.page.File, r.Evaluator, n, refs...)
	r.page.Accounted, r.page.Frozen = append(r.page.Accounted, read...), append(r.page.Frozen, read...)
}
