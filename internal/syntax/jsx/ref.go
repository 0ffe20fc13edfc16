package jsx

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/page"
)

// setThroughRef applies what a component's code does to a form or a control through its ref, which may be nil.
func (b *builder) setThroughRef(node *dom.Node, ref *prop) {
	if ref == nil || !node.Is("form") && !node.IsListed() {
		return
	}
	refs := []page.Ref{page.RefOfCallback(b.Evaluator, ref.value, js.Value{})}
	// A hook may have made it, and the component may use it too.
	if made := ref.value.Node; made != nil && ref.value.Env != nil && made.CalleeName() == "useRef" && made.Parent.Kind == js.Declarator {
		refs = append(refs, page.Ref{Variable: made.Parent.Kids[0].Binding, Key: "current", Env: ref.value.Env})
		if ref.code != nil && ref.env != nil {
			refs = append(refs, page.Ref{Variable: ref.code.Binding, Key: "current", Env: ref.env})
		}
	}
	read := page.SetThroughRefs(b.document.File, b.Evaluator, node, refs...)
	b.document.Accounted = append(b.document.Accounted, read...)
	for _, span := range read {
		b.shared[span] = true // A fix would take the call for an attribute.
	}
}
