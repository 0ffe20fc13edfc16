package js

import (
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

// call evaluates the project's own functions, a few built-in ones, and those of the packages that the host knows.
func (e *Evaluator) call(n *Node, env *Env) Value {
	if specifier := loadedModule(n); specifier != "" {
		whole := e.export(n, specifier, "*", longestImportChain)
		if module := e.Module(whole.File); n.CalleeName() == "require" && module != nil && len(module.Exports) == 1 && module.Exports["default"].Node != nil {
			whole = e.exportOf(whole.File, "default", longestImportChain)
		}
		return e.valueFrom(whole, n)
	}
	if value, isKnown := e.frameworkCall(n, env); isKnown {
		return value
	}
	if value, isKnown := e.globalCall(n, env); isKnown {
		return value
	}
	var callee Value
	receiver, method := n.Method()
	if method == "then" && len(n.Kids) == 2 {
		if result := e.Eval(receiver, env); result.Known() {
			return e.Apply(e.Eval(n.Kids[1], env), ListOf(n, result))
		}
		return Value{}
	}
	if isBuiltInMethod(method) {
		// The object is evaluated once, or a chain of calls would take exponential time.
		subject := e.Eval(receiver, env)
		if callee = e.Get(subject, method); callee.Type != dom.FunctionType && subject.Type != dom.InstanceType {
			if value := e.method(n, subject, env); value.Node != nil {
				return value
			}
		}
	} else {
		callee = e.Eval(n.Kids[0], env)
	}
	switch {
	case callee.Type == dom.FunctionType && n.Parent.Kind == Property && strings.HasPrefix(e.program.File.Slice(callee.Node.Span), "async "):
		// Elsewhere a promise stands for its result, but here nothing has awaited it.
	case callee.Type == dom.FunctionType:
		if arguments := e.Arguments(n, env); !env.recursesBlindly(callee.Node, arguments) {
			return e.run(callee, arguments, env, env.provided)
		}
	case callee.Native != nil:
		return callee.Native.Call(e, n, e.Arguments(n, env))
	case callee.Nullish():
		return undefined(n)
	case e.host != nil:
		return e.host.Call(e, n, env)
	}
	return Value{}
}

// globalCall evaluates a function of the language itself, and reports whether a call is of one.
func (e *Evaluator) globalCall(n *Node, env *Env) (Value, bool) {
	name := n.CalleeName()
	if receiver, _ := n.Method(); receiver != nil && receiver.IsGlobal(receiver.Text) {
		name = receiver.Text + "." + name
	} else if !n.Kids[0].IsGlobal(name) {
		return Value{}, false
	}
	arguments := func() Value { return e.Arguments(n, env) }
	switch name {
	case "String":
		return e.concatenate(n, []Value{arguments().at(0)}, ""), true
	case "Boolean":
		if passes, known := arguments().at(0).Test(); known {
			return BooleanOf(n, passes), true
		}
	case "structuredClone", "Object.freeze", "Promise.resolve":
		return arguments().at(0), true
	case "Object.keys", "Object.values", "Object.entries":
		return e.enumerate(n, n.CalleeName(), arguments().at(0)), true
	case "Object.fromEntries":
		return e.fromEntries(n, arguments().at(0)), true
	case "Object.assign":
		return e.assign(n, arguments()), true
	case "Array":
		return e.blanks(n, env), true
	case "Math.min", "Math.max", "Math.floor", "Math.ceil":
		return mathResult(n, arguments()), true
	case "Array.from":
		return e.arrayFrom(n, arguments()), true
	case "Array.isArray":
		if value := arguments().at(0); value.Type != dom.UnknownType {
			return BooleanOf(n, value.Type == dom.ArrayType), true
		}
	case "JSON.stringify":
		return Value{Type: dom.SomeStringType, Node: n}, true
	}
	return Value{}, false
}

func (e *Evaluator) enumerate(n *Node, method string, record Value) Value {
	if record = e.exportsOf(record); !record.Known() && method == "values" {
		return e.Items(record)
	}
	if record.Type != dom.ObjectType || !record.IsListed() || !e.Spend(len(record.Fields)) {
		return Value{}
	}
	list := ListOf(n)
	for _, field := range record.Fields {
		item := field.Value
		if field.Optional != nil {
			item = *field.Optional
		}
		switch key := TextOf(item.Node, field.Key); method {
		case "keys":
			item = key
		case "entries":
			item = ListOf(item.Node, key, item)
		}
		if field.Optional != nil {
			list.pushMaybe(record.Open, item)
		} else {
			list.push(item)
		}
	}
	return list
}

func (e *Evaluator) fromEntries(n *Node, entries Value) Value {
	if entries.Type != dom.ArrayType || entries.Open != nil || !e.Spend(len(entries.Items)) {
		return Value{}
	}
	record := Value{Type: dom.ObjectType, Node: n}
	for _, entry := range entries.Items {
		if !entry.at(0).Primitive() {
			return Value{}
		}
		record.set(Field{Key: entry.at(0).Text, Value: entry.at(1), Span: entry.Node.Span})
	}
	record.orderKeys()
	return record
}

// assign evaluates Object.assign on a new object, or on a component that is given its parts.
func (e *Evaluator) assign(n *Node, arguments Value) Value {
	target := arguments.at(0).clone()
	if target.Type != dom.FunctionType && (target.Type != dom.ObjectType || n.Kids[1].Kind != Object) {
		return Value{}
	}
	for _, part := range arguments.Items[1:] {
		if !e.merge(&target, part, n) {
			return Value{}
		}
	}
	target.orderKeys()
	return target
}
