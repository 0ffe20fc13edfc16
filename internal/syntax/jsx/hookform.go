package jsx

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// This file has what the model of react-hook-form can't say.

// asRegistered takes a call of an unknown function, such as a prop, for one of react-hook-form's
// if it is register("name"). Any other value is returned as it is.
func (b *builder) asRegistered(value js.Value) js.Value {
	call := value.Node
	if value.Type != dom.UnknownType || call == nil || value.Env == nil || call.CalleeName() != "register" {
		return value
	}
	arguments, model := b.Arguments(call, value.Env), b.Module(b.Resolve(call, "react-hook-form"))
	if arguments.Get("0").Type != dom.StringType || model == nil || !model.File.IsModel {
		return value
	}
	form := b.Apply(b.Eval(model.Exports["useFormContext"].Node, b.Top), js.ListOf(call))
	return b.Apply(form.Get("register"), arguments)
}

// isHandleSubmit reports whether a value is what handleSubmit(callback) gives.
func (b *builder) isHandleSubmit(value js.Value) bool {
	if value.Node.Kind != js.Call || len(value.Node.Kids) != 2 || value.Env == nil {
		return false
	}
	function := b.Eval(value.Node.Kids[0], value.Env).Node
	return function.IsGlobal("handleSubmit") && b.FileOf(function).IsModel
}
