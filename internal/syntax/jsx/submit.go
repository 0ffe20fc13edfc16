package jsx

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/script"
)

// closure is code with what its variables mean.
type closure struct {
	code *js.Node
	env  *js.Env
}

// noteHandler notes what a tool form does when it is submitted.
func (b *builder) noteHandler(form *dom.Node, ps props) {
	if ps.spread != nil || ps.find("onSubmitCapture") != nil || handsOnRef(ps.find("ref")) {
		return
	}
	given := ps.find("onSubmit")
	if given == nil && b.frameworks&react != 0 {
		given = ps.find("action")
	}
	if given == nil || given.optional || given.value.Node == nil {
		return
	}
	handler := b.handlers.Get(closure{given.value.Node, given.value.Env}, func() dom.Handler { return b.readHandler(given) })
	handler.Form, handler.Synthetic = form, true
	b.noted.Handlers = append(b.noted.Handlers, handler)
}

func (b *builder) readHandler(given *prop) dom.Handler {
	code := given.value.Node
	switch {
	case given.name == "action" && given.value.Type == dom.FunctionType:
		return dom.Handler{Silence: given.span, Cause: "React calls preventDefault() for a form whose action is a function"}
	case given.name == "action":
		return dom.Handler{}
	case b.FileOf(code).IsModel:
		return dom.Handler{}
	case b.isHandleSubmit(given.value):
		// The event is the callback's second argument.
		callback := b.Eval(code.Kids[1], given.value.Env)
		if callback.Type == dom.FunctionType && len(callback.Node.Params()) < 2 &&
			!script.MayAnswer(callback.Node, func(*js.Node) bool { return false }, true) {
			return dom.Handler{Silence: code.Span, Cause: "react-hook-form's handleSubmit calls preventDefault()"}
		}
	}
	return script.ReadHandler(code, b.frameworks == react)
}

// handsOnRef reports whether other code is given the form, and so may listen to it.
func handsOnRef(ref *prop) bool {
	if ref == nil {
		return false
	}
	if ref.code == nil || js.Follow(ref.code).CalleeName() != "useRef" || ref.code.Binding == nil {
		return true
	}
	return slices.ContainsFunc(ref.code.Binding.Uses, func(use *js.Node) bool {
		return use.Parent.Kind != js.Member && use.Parent.Kind != js.Slot
	})
}
