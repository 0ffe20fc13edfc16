package js

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
)

// CalleeName returns the last name in what a call calls, or "".
func (n *Node) CalleeName() string {
	if n.Kind != Call || n.Kids[0].Kind != Ident && n.Kids[0].Kind != Member {
		return ""
	}
	return n.Kids[0].Text
}

// Arguments returns a call's arguments as a list.
func (e *Evaluator) Arguments(call *Node, env *Env) Value { return e.array(call, call.Kids[1:], env) }

// call evaluates the file's own simple functions, and a few built-in ones.
func (e *Evaluator) call(n *Node, env *Env) Value {
	arguments := func() Value { return e.Arguments(n, env) }
	receiver, method := n.Method()
	switch name := n.CalleeName(); {
	case name == "useMemo":
		return e.Apply(arguments().at(0), Value{Type: dom.ArrayType, Node: n})
	case name == "useCallback", isReactWrapper(n), method == "freeze" && receiver.IsGlobal("Object"):
		return arguments().at(0)
	case n.Kids[0].IsGlobal("String"):
		return e.concatenate(n, []Value{arguments().at(0)}, "")
	case receiver.IsGlobal("Object") && (method == "keys" || method == "values" || method == "entries"):
		return e.enumerate(n, method, arguments().at(0))
	case receiver.IsGlobal("Array") && method == "from":
		return e.arrayFrom(n, arguments())
	}
	switch method {
	case "map", "flatMap":
		return e.mapItems(n, e.Eval(receiver, env), arguments().at(0))
	case "filter":
		return e.filter(n, e.Eval(receiver, env), env)
	case "join":
		return e.join(n, e.Eval(receiver, env), arguments().at(0))
	case "trim", "toLowerCase", "toUpperCase", "toString":
		return e.convert(n, method, e.Eval(receiver, env))
	case "stringify", "toFixed", "toLocaleString", "toLocaleDateString", "toISOString", "padStart", "replaceAll":
		return Value{Type: dom.SomeStringType, Node: n}
	}
	if callee := e.Eval(n.Kids[0], env); callee.Type == dom.FunctionType {
		return e.Apply(callee, arguments())
	}
	return Value{}
}

// isReactWrapper reports whether a call gives a component that renders what its argument does.
func isReactWrapper(call *Node) bool {
	name := call.CalleeName()
	if name != "forwardRef" && name != "memo" {
		return false
	}
	variable := call.Kids[0]
	if variable.Kind == Member {
		variable = variable.Kids[0]
	}
	module, _ := variable.Binding.Imported()
	return module == "react" || module == "preact/compat"
}

// Apply returns what a function returns. If it has several ways to return, the
// value is unknown and its Node is the function's body.
func (e *Evaluator) Apply(function, arguments Value) Value {
	if function.Type != dom.FunctionType {
		return Value{}
	}
	result := e.results.Get(function.Node, func() *Node {
		if results, certain := function.Node.Results(); certain {
			return results[0]
		}
		return nil
	})
	env := e.enter(function.Node, function.Env, arguments)
	if result == nil {
		return Value{Node: function.Node.Body(), Env: env}
	}
	return e.Eval(result, env)
}

func (e *Evaluator) mapItems(n *Node, list, function Value) Value {
	if list.Type != dom.ArrayType || list.Open != nil || function.Type != dom.FunctionType || !e.Spend(len(list.Items)) {
		return Value{}
	}
	mapped := ListOf(n)
	for i, item := range list.Items {
		result := e.Apply(function, ListOf(n, item, number(n, float64(i)), list))
		switch {
		case n.CalleeName() != "flatMap" || result.Known() && result.Type != dom.ArrayType:
			mapped.push(result)
		case result.Type != dom.ArrayType || result.Open != nil || !e.Spend(len(result.Items)):
			return Value{}
		default:
			mapped.push(result.Items...)
		}
	}
	return mapped
}

// arrayFrom evaluates Array.from over a list or over {length: n}.
func (e *Evaluator) arrayFrom(n *Node, arguments Value) Value {
	const longest = 1000
	list := arguments.at(0)
	if length := list.Get("length"); list.Type == dom.ObjectType && list.Open == nil && len(list.Fields) == 1 && length.Type == dom.NumberType {
		if !(length.Number >= 0 && length.Number <= longest) || !e.Spend(int(length.Number)) {
			return Value{}
		}
		list = ListOf(n, slices.Repeat([]Value{undefined(n)}, int(length.Number))...)
	}
	if function := arguments.at(1); function.Type != dom.UndefinedType || list.Type != dom.ArrayType {
		return e.mapItems(n, list, function)
	}
	return list
}

func (e *Evaluator) filter(n *Node, list Value, env *Env) Value {
	verdicts := list
	if len(n.Kids) != 2 {
		return Value{}
	} else if !n.Kids[1].IsGlobal("Boolean") {
		verdicts = e.mapItems(n, list, e.Eval(n.Kids[1], env))
	}
	if verdicts.Type != dom.ArrayType || verdicts.Open != nil || !e.Spend(len(list.Items)) {
		return Value{}
	}
	kept := ListOf(n)
	for i, verdict := range verdicts.Items {
		if !verdict.Known() {
			return Value{}
		} else if verdict.Truthy() {
			kept.push(list.Items[i])
		}
	}
	return kept
}

func (e *Evaluator) enumerate(n *Node, method string, record Value) Value {
	if record.Type != dom.ObjectType || record.Open != nil || !e.Spend(len(record.Fields)) {
		return Value{}
	}
	list := ListOf(n)
	for _, field := range record.Fields {
		switch key := text(field.Value.Node, field.Key); method {
		case "keys":
			list.push(key)
		case "values":
			list.push(field.Value)
		default:
			list.push(ListOf(field.Value.Node, key, field.Value))
		}
	}
	return list
}

func (e *Evaluator) join(n *Node, list, separator Value) Value {
	if separator.Type == dom.UndefinedType {
		separator = text(n, ",")
	}
	if list.Type != dom.ArrayType || list.Open != nil || !separator.Primitive() || !e.Spend(len(list.Items)) {
		return Value{Type: dom.SomeStringType, Node: n}
	}
	parts := make([]Value, len(list.Items))
	for i, item := range list.Items {
		if parts[i] = item; item.Nullish() {
			parts[i] = text(n, "")
		}
	}
	return e.concatenate(n, parts, separator.Text)
}

func (e *Evaluator) convert(n *Node, method string, subject Value) Value {
	// Go and JavaScript agree on letter case only within ASCII.
	isASCII := func() bool { return !strings.ContainsFunc(subject.Text, func(r rune) bool { return r > '~' }) }
	switch {
	case !subject.Primitive() || len(n.Kids) > 1 || !e.Spend(len(subject.Text)/8):
	case method == "toString":
		return text(n, subject.Text)
	case method == "trim":
		return text(n, strings.TrimFunc(subject.Text, isSpace))
	case method == "toLowerCase" && isASCII():
		return text(n, strings.ToLower(subject.Text))
	case method == "toUpperCase" && isASCII():
		return text(n, strings.ToUpper(subject.Text))
	}
	return Value{Type: dom.SomeStringType, Node: n}
}
