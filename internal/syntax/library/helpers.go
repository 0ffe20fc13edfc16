package library

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/library/zod"
)

// helpers returns what models can import from "toolform".
func helpers() js.Native {
	// test gives a function that asks something of a value. Its answer is unknown if the value is.
	test := func(holds func(js.Value) bool) js.NativeFunc {
		return func(_ *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
			if value := arguments.Get("0"); value.Known() {
				return js.BooleanOf(call, holds(value))
			}
			return js.Value{}
		}
	}
	unary := func(function func(*js.Evaluator, js.Value) js.Value) js.NativeFunc {
		return func(e *js.Evaluator, _ *js.Node, arguments js.Value) js.Value { return function(e, arguments.Get("0")) }
	}
	return js.NativeObject{
		"signalFormSchema": js.NativeFunc(signalFormSchema), "toValue": unary(toValue),
		"isZod": test(zod.IsSchema), "isZod3": test(zod.IsThree), "isZodShape": test(zod.IsShape),
		"standardInput": unary(zod.StandardInput), "fromZodShape": unary(zod.FromShape),
	}
}

// toValue is Vue's: it calls a getter and unwraps a ref. A ref that a variable holds may change, and stays unknown.
func toValue(e *js.Evaluator, value js.Value) js.Value {
	switch {
	case isCallOf(e, value, "vue", "computed"):
		return e.Apply(e.Arguments(value.Node, value.Env).Get("0"), js.ListOf(value.Node))
	case isCallOf(e, value, "vue", "ref", "shallowRef") && value.Node.Parent.Kind == js.Property:
		return e.Arguments(value.Node, value.Env).Get("0")
	case value.Type == dom.FunctionType:
		return e.Apply(value, js.ListOf(value.Node))
	}
	return value
}

// isCallOf reports whether an unknown value is the result of one of a package's functions.
func isCallOf(e *js.Evaluator, value js.Value, from string, functions ...string) bool {
	if value.Known() || value.Node == nil || value.Env == nil || value.Node.Kind != js.Call {
		return false
	}
	origin := e.Origin(value.Node.Kids[0])
	return origin.Package == from && slices.Contains(functions, origin.Name)
}
