package js

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source/mention"
)

// anyPosition stands for the place of an argument that is spread.
const anyPosition = -1

// altersByMethod reports whether a call of one of the expression's methods may change the value.
func (e *Evaluator) altersByMethod(call *Node, r reference) bool {
	_, method := call.Method()
	if r.path == "" && (mention.IsMutator(method) || method == anyKey || e.usesThis(r.value.Get(method))) {
		return true
	}
	if callback := call.Kid(1); callback != nil && takesCallback(method) {
		// It gets an item, or with reduce and sort one as its second argument too, and then the list itself.
		if function := Follow(callback); function.Kind == Function && len(function.Params()) > 2 && e.altersCallback(callback, 2, r) {
			return true
		}
		if e.eachAt(r, anyKey, func(item reference) bool {
			return e.altersCallback(callback, 0, item) || getsTwoItems(method) && e.altersCallback(callback, 1, item)
		}) {
			return true
		}
	}
	switch method {
	case "forEach", "map", "flatMap", "some", "every", "findIndex", "includes", "indexOf", "join", "keys", "has", "hasOwnProperty", "toString":
		return false
	case "find", "findLast", "at", "get", "pop", "shift":
		return e.eachAt(r, anyKey, func(item reference) bool { return e.alters(call, item) })
	case "entries":
		return e.altersEntries(call, r)
	case "then":
		return e.altersCallback(call.Kid(1), 0, r)
	case "flat":
		return e.altersItemsIn(call, r) || e.eachAt(r, anyKey, func(item reference) bool { return e.altersItemsIn(call, item) })
	}
	return e.altersItemsIn(call, r)
}

func takesCallback(method string) bool {
	return getsTwoItems(method) || slices.Contains([]string{
		"forEach", "map", "flatMap", "filter", "some", "every", "find", "findLast", "findIndex",
		"findLastIndex",
	}, method)
}

func getsTwoItems(method string) bool {
	return method == "reduce" || method == "reduceRight" || method == "sort" || method == "toSorted"
}

// usesThis reports whether a method can reach the object that it is called on.
func (e *Evaluator) usesThis(method Value) bool {
	if method.Type != dom.FunctionType {
		// It is the object's own, and comes from elsewhere.
		return method.Type == dom.UnknownType && method.Node != nil && !e.needsNoReceiver(method)
	}
	return e.holds(method.Node, func(n *Node) bool { return n.Is(Keyword, "this") })
}

// holds reports whether there may be a wanted node in some code.
func (e *Evaluator) holds(code *Node, wanted func(*Node) bool) bool {
	return code.Has(func(n *Node) bool { return wanted(n) || !e.Spend(1) })
}

func (e *Evaluator) altersEntries(call *Node, r reference) bool {
	return e.eachAt(r, anyKey, func(item reference) bool { return e.alters(call, item.in("1").in(anyKey)) })
}

// altersCallback reports whether a function may change the value that it gets as an argument.
func (e *Evaluator) altersCallback(callback *Node, position int, r reference) bool {
	if callback == nil {
		return false
	}
	function := Follow(callback)
	if function.Kind != Function {
		if onlyReads(function) {
			return false
		}
		value := e.Eval(function, e.Top)
		// The packages that have a model, and what their models call, leave their arguments alone.
		if e.FileOf(callback).IsModel || e.FileOf(value.Node).IsModel {
			return false
		}
		if value.Type != dom.FunctionType {
			return !r.value.isLent && value.Native == nil
		}
		// What it returns comes back to this call.
		function = value.Node
		e.NoteUse(function, callback)
	}
	if e.once(function.Body(), reference{}, func() bool {
		return e.holds(function, func(n *Node) bool { return n.IsGlobal("arguments") })
	}) {
		return true
	}
	for i, parameter := range function.Params() {
		if parameter.Kind == Spread && (position >= i || position == anyPosition) {
			return e.altersThrough(parameter.Kids[0], r.in(anyKey))
		}
		if parameter.Kind != Spread && (position == i || position == anyPosition) && e.altersThrough(parameter, r) {
			return true
		}
	}
	return false
}

// altersArgument reports whether a call may change the value that it gets at a position.
func (e *Evaluator) altersArgument(call *Node, position int, r reference) bool {
	if slices.ContainsFunc(call.Kids[1:max(position+1, 1)], func(earlier *Node) bool { return earlier.Kind == Spread }) {
		position = anyPosition
	}
	callee := call.Kids[0]
	if position == 1 && call.Kids[1].IsPlugin() {
		if install := e.Installer(call.Kids[1], e.Top); install.Type == dom.FunctionType {
			return e.altersCallback(install.Node, position, r)
		}
	}
	if call.Kind == New || callee.Is(Keyword, "super") {
		if constructor := e.constructorOf(callee); constructor != nil {
			return e.altersByConstructor(constructor, position, r)
		}
	}
	switch receiver, method := call.Method(); {
	case receiver.IsGlobal("Object"), receiver.IsGlobal("Array"):
		return e.altersByBuiltIn(call, position, r)
	case receiver.IsGlobal("JSON") && len(call.Kids) > 2 && call.Kids[2].Kind != Keyword && call.Kids[2].Kind != Array && !call.Kids[2].IsGlobal("undefined"):
		return true // A replacer gets every part.
	case callee.IsGlobal("Set"):
		return e.altersItemsIn(call, r)
	case callee.IsGlobal("Map"):
		return e.eachAt(r, anyKey, func(entry reference) bool { return e.altersItemsIn(call, entry) })
	case (method == "push" || method == "add" || method == "set") && e.Eval(callee, e.Top).Type == dom.FunctionType:
		// It is the project's own method.
	case method == "push", method == "unshift", method == "add", method == "set" && position == 1 && len(call.Kids) == 3:
		return e.altersThrough(receiver, r.in(anyKey))
	case callee.Kind == Ident && slices.Contains([]string{"ref", "shallowRef", "computed", "readonly"}, callee.Text):
		return e.alters(call, r.in("value"))
	case callee.IsGlobal("$state"), callee.IsGlobal("$derived"), callee.IsGlobal("$bindable"), callee.Is(Ident, "reactive"):
		return e.alters(call, r)
	case method == "concat":
		return e.alters(call, r.in(anyKey)) || e.altersItemsIn(call, r)
	case callee.Kind == Ident && isHook(callee.Text) && e.Eval(callee, e.Top).Type != dom.FunctionType, method != "" && isHook(method):
		// React's state and refs hand the value back, and a list of dependencies is only compared.
		return r.path == "" && e.alters(call, r.in(anyKey))
	}
	return e.altersCallback(callee, position, r)
}

// constructorOf returns the function that new or super calls, or nil.
func (e *Evaluator) constructorOf(callee *Node) *Node {
	if class := callee.enclosing(Class); callee.Is(Keyword, "super") && class != nil && class.base() != nil {
		callee = class.base()
	}
	for _, class := range e.ClassesOf(e.Eval(callee, e.Top)) {
		if class.constructor() != nil {
			return class.constructor()
		}
	}
	return nil
}

// altersByConstructor is [Evaluator.altersCallback], where a parameter may be a field too.
func (e *Evaluator) altersByConstructor(constructor *Node, position int, r reference) bool {
	return e.altersCallback(constructor, position, r) || slices.ContainsFunc(constructor.Params(), func(parameter *Node) bool {
		if parameter.Kind == Assign {
			parameter = parameter.Kids[0]
		}
		return e.parameterProperty(constructor.enclosing(Class), parameter.Text) != nil && e.altersByKey(constructor, parameter.Text, r, nil)
	})
}

func (e *Evaluator) altersByBuiltIn(call *Node, position int, r reference) bool {
	switch _, method := call.Method(); method {
	case "keys", "hasOwn", "is", "isArray", "isFrozen", "getOwnPropertyNames":
		return false
	case "freeze", "seal":
		return e.alters(call, r)
	case "values":
		return e.altersItemsIn(call, r)
	case "from":
		return e.altersItemsIn(call, r) || e.eachAt(r, anyKey, func(item reference) bool { return e.altersCallback(call.Kid(2), 0, item) })
	case "entries":
		return e.altersEntries(call, r)
	case "fromEntries":
		return e.eachAt(r, anyKey, func(entry reference) bool { return e.altersItemsIn(call, entry) })
	case "assign":
		if position > 0 {
			return e.altersItemsIn(call, r) || call.Kids[1].Kind != Object &&
				e.eachAt(r, anyKey, func(item reference) bool { return e.altersThrough(call.Kids[1], item.in(anyKey)) })
		}
	}
	return true
}

func isHook(name string) bool { return hasVerb(name, "use") }

// hasVerb reports whether a name in camel case starts with the verb and goes on.
func hasVerb(name, verb string) bool {
	rest, found := strings.CutPrefix(name, verb)
	return found && rest != "" && 'A' <= rest[0] && rest[0] <= 'Z'
}

// onlyReads reports whether a function from elsewhere is one that is known to leave its arguments alone.
func onlyReads(function *Node) bool {
	if bound, method := function.Method(); method == "bind" {
		function = bound
	} else if function.Is(Member, "call") {
		function = Follow(function.Kids[0])
	}
	name := function.Text
	switch {
	case function.Kind == Member && (function.Kids[0].IsGlobal("console") || function.Kids[0].IsGlobal("JSON")):
		return true
	case function.Kind != Member && function.Kind != Ident:
		return false
	case function.Binding != nil && (hasVerb(name, "set") || hasVerb(name, "on")):
		// A state's setter or a component's callback, unless it is imported.
		module, _ := function.Binding.Imported()
		return module == "" || name == "setContext"
	}
	return hasVerb(name, "validate") || hasVerb(name, "assert") || slices.Contains([]string{
		"registerTool", "unregisterTool", "provideContext", "register", "validate", "assert",
		"String", "Boolean", "structuredClone", "includes", "indexOf", "has", "enum", "oneOf", "cloneElement", "reset",
		"provide", "setContext", "emit", "$emit", "watch", "defineProps", "withDefaults", "createElement", "directive",
	}, name)
}
