package js

import (
	"slices"
	"strings"
)

// holding is a variable with one of the values that it may hold.
type holding struct {
	variable *Binding
	value    *Node
}

// mayChange reports whether the file may alter the array or object in a
// variable, so that its literal isn't all there is to it.
func (e *Evaluator) mayChange(variable *Binding, value Value) bool {
	key := holding{variable, value.Node}
	changed, seen := e.changed[key]
	if !seen {
		e.changed[key] = false // What a cycle finds.
		e.depth++
		changed = e.depth >= deepestValue || !e.Spend(len(variable.Uses)) ||
			slices.ContainsFunc(variable.Uses, func(use *Node) bool { return e.alters(use, value) })
		e.depth--
		e.changed[key] = changed
	}
	return changed
}

// alters reports whether what is done with the expression n may alter its value.
func (e *Evaluator) alters(n *Node, value Value) bool {
	if value.Primitive() {
		return false
	} else if !e.Spend(1) {
		return true
	}
	switch user := n.Parent; {
	case user.Kind == Member && user.Kids[0] == n:
		switch {
		case user.Parent.Assigned() == user:
			return true
		case user.IsCallee():
			picks := user.Text == "find" || user.Text == "at"
			return IsMutator(user.Text) || e.usesThis(value.Get(user.Text)) ||
				e.altersParameter(user.Parent.Kid(1), 0, Value{}) || picks && e.alters(user.Parent, Value{})
		case user.Kid(1) != nil:
			return e.alters(user, Value{})
		}
		return e.alters(user, value.Get(user.Text))
	case user.Kind == Call && user.Kids[0] != n:
		return e.altersArgument(user, n, value)
	case user.Kind == Declarator:
		return e.altersThrough(user.Kids[0], value)
	case user.Is(Loop, "of") && user.Kids[0].Kind == Declaration:
		return e.altersThrough(user.Kids[0].Kids[0].Kids[0], Value{})
	case user.Kind == Property && user.Kids[0] == n && user.Parent.Kind == Object:
		outer := Value{Type: Record, Node: n}
		outer.set(Field{Key: user.Text, Value: value})
		return e.alters(user.Parent, outer)
	case user.Kind == Return, user.Kind == Function && user.Body() == n:
		return e.altersResult(n, value)
	case user.Kind == Array:
		return e.alters(user, Value{})
	case user.IsLogical(), user.Kind == Conditional:
		return e.alters(user, value)
	}
	return false
}

// altersResult reports whether a caller may alter what a function returns as n.
func (e *Evaluator) altersResult(n *Node, value Value) bool {
	for function := range n.Ancestors() {
		if function.Kind == Function {
			e.depth++
			defer func() { e.depth-- }()
			// A function that calls itself returns to here, and so adds nothing.
			return e.depth >= deepestValue || slices.ContainsFunc(function.References(), func(use *Node) bool {
				return use.IsCallee() && (use == function || !function.Span.Contains(use.Span.Start)) && e.alters(use.Parent, value)
			})
		}
	}
	return false
}

// usesThis reports whether a method can reach the object that it is called on.
func (e *Evaluator) usesThis(method Value) (uses bool) {
	if method.Type == Callable {
		method.Node.Walk(func(n *Node) bool {
			uses = uses || n.Is(Keyword, "this") || !e.Spend(1)
			return !uses
		})
	}
	return uses
}

// IsMutator reports whether a method of arrays alters its array.
func IsMutator(method string) bool {
	switch method {
	case "push", "pop", "shift", "unshift", "splice", "sort", "reverse", "fill", "copyWithin":
		return true
	}
	return false
}

// altersArgument takes a function from elsewhere to alter its argument if it is called for nothing else.
func (e *Evaluator) altersArgument(call, argument *Node, value Value) bool {
	receiver, method := call.Method()
	switch callee := Follow(call.Kids[0]); {
	case callee.Kind == Function:
		return !e.Spend(len(call.Kids)) || e.altersParameter(callee, slices.Index(call.Kids, argument)-1, value)
	case receiver.IsGlobal("Object"), receiver.IsGlobal("Reflect"):
		return call.Kids[1] == argument && (method == "assign" || method == "set" || strings.HasPrefix(method, "de"))
	case receiver.IsGlobal("console"), IsMutator(method), !value.Known(), argument.Kind == Object:
		return false
	}
	// These only read: registering, checking, and React's hooks and state setters.
	onlyReads := slices.ContainsFunc([]string{"register", "unregister", "validate", "assert", "use", "set"},
		func(verb string) bool { return strings.HasPrefix(call.CalleeName(), verb) })
	return call.Parent.Kind == Statement && !onlyReads
}

func (e *Evaluator) altersParameter(function *Node, index int, value Value) bool {
	if function == nil {
		return false
	}
	function = Follow(function)
	return function.Kind == Function && index < len(function.Params()) && e.altersThrough(function.Params()[index], value)
}

// altersThrough reports whether a variable that a pattern declares may alter the value that it is given.
func (e *Evaluator) altersThrough(pattern *Node, value Value) bool {
	if pattern.Kind != Ident {
		value = Value{}
	}
	altered := false
	Targets(pattern, func(name *Node) { altered = altered || name.Binding != nil && e.mayChange(name.Binding, value) })
	return altered
}
