package js

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
)

// React's state is unknown. But some things go by what it starts as: whether a box is ticked from the start, say.

// Initial returns what an unknown value is until the user acts, if that follows from what useState is given.
// Any other value is returned as it is, or as the zero value.
func (e *Evaluator) Initial(v Value) Value {
	n, env := v.Node, v.Env
	if v.Type != dom.UnknownType || n == nil || env == nil {
		return v
	}
	initial := func(code *Node) Value { return e.within(func() Value { return e.Initial(e.Eval(code, env)) }) }
	switch {
	case n.Kind == Ident && n.Binding != nil && len(n.Binding.Writes) == 0:
		return e.initialOfPattern(n.Binding.Name, env.Owner(n.Binding))
	case n.Kind == Member:
		return e.initialOfProperty(initial(n.Kids[0]), e.key(n, env))
	case n.Is(Unary, "!"), n.Kind == Call && n.Kids[0].IsGlobal("Boolean") && len(n.Kids) == 2:
		if operand := initial(n.Kids[len(n.Kids)-1]); operand.Known() {
			return BooleanOf(operand.Node, operand.Truthy() == (n.Kind == Call))
		}
	case n.Is(Binary, "==="), n.Is(Binary, "!=="):
		if same, known := equal(initial(n.Kids[0]), initial(n.Kids[1]), true); known {
			return BooleanOf(n, same == (n.Text == "==="))
		}
	case n.Kind == Conditional:
		if passes, known := initial(n.Kids[0]).Test(); passes {
			return initial(n.Kids[1])
		} else if known {
			return initial(n.Kids[2])
		}
	case n.IsLogical():
		switch left := initial(n.Kids[0]); {
		case !left.Known():
		case n.Text == "&&" && left.Truthy(), n.Text == "||" && !left.Truthy(), n.Text == "??" && left.Nullish():
			return initial(n.Kids[1])
		default:
			return left
		}
	}
	return Value{}
}

func (e *Evaluator) initialOfProperty(object, key Value) Value {
	if !key.Primitive() {
		return Value{}
	}
	return e.within(func() Value { return e.Initial(e.Get(object, key.Text)) })
}

// initialOfPattern is [Evaluator.Initial] for what a name or a pattern is given where it is declared.
func (e *Evaluator) initialOfPattern(pattern *Node, env *Env) Value {
	switch given := e.received(pattern, env); {
	case given.Type != dom.UnknownType:
		return Value{} // It isn't state. Code may change it.
	case given.Node != nil:
		return e.within(func() Value { return e.Initial(given) })
	}
	switch holder := pattern.Parent; {
	case stateCall(pattern, 0) != nil:
		return e.initialState(holder, env)
	case holder.Kind == Property && holder.Parent.Kind == Object:
		return e.initialOfProperty(e.initialOfPattern(holder.Parent, env), e.key(holder, env))
	case holder.Kind == Assign:
		if value := e.initialOfPattern(holder, env); value.Type != dom.UndefinedType {
			return value
		}
		return e.Eval(holder.Kids[1], env)
	}
	return Value{}
}

// stateCall returns the call of useState whose result has a pattern at an index, or nil.
func stateCall(pattern *Node, index int) *Node {
	pair := pattern.Parent
	if pair.Kind != Array || pair.Kid(index) != pattern || pair.Parent.Kind != Declarator {
		return nil
	}
	if call := pair.Parent.Kid(1); call != nil && call.CalleeName() == "useState" {
		return call
	}
	return nil
}

// initialState returns what the state in [value, setValue] starts as, unless an effect may set it at once.
func (e *Evaluator) initialState(pair *Node, env *Env) Value {
	value := e.Arguments(pair.Parent.Kids[1], env).at(0)
	if value.Type == dom.FunctionType {
		value = e.Apply(value, ListOf(pair))
	}
	value = e.within(func() Value { return e.Initial(value) })
	var setters []*Node
	if setter := pair.Kid(1); setter != nil && setter.Binding != nil {
		setters = setter.Binding.Uses
	} else if e.FileOf(pair).IsModel && value.Node != nil {
		// A form library's state is set through these, as a rule in the module that gives it its start.
		e.ProgramOf(value.Node).Root.Walk(func(n *Node) bool {
			if n.Kind == Call && slices.Contains([]string{"reset", "resetField", "setValue"}, n.CalleeName()) {
				setters = append(setters, n)
			}
			return true
		})
	}
	if e.runsInEffect(setters, map[*Binding]bool{}) {
		return Value{}
	}
	return value
}

// runsInEffect reports whether any of some code stands in an effect, or in a function that one refers to.
func (e *Evaluator) runsInEffect(code []*Node, seen map[*Binding]bool) bool {
	for _, n := range code {
		for above := range n.Ancestors() {
			if name := above.CalleeName(); name == "useEffect" || name == "useLayoutEffect" || !e.Spend(1) {
				return true
			}
			if above.Kind != Declarator {
				continue
			}
			if variable := above.Kids[0].Binding; variable != nil && !seen[variable] {
				if seen[variable] = true; e.runsInEffect(variable.Uses, seen) {
					return true
				}
			}
		}
	}
	return false
}

// isPackagesOwn reports whether a model has frozen an object, to say that only its package would change it.
func (e *Evaluator) isPackagesOwn(object Value) bool {
	n := object.Node
	return n != nil && n.Parent != nil && n.Parent.CalleeName() == "freeze" && e.FileOf(n).IsModel
}

// needsNoReceiver reports whether an unknown function is one that works alike on whatever object it is called:
// a callback that was handed down as a prop, a function's own variable such as the setter of some state,
// or a function of a package that has a model.
func (e *Evaluator) needsNoReceiver(function Value) bool {
	variable := function.Node.Binding
	return function.Given.End > 0 || variable != nil && variable.Name.enclosing(Function) != nil || e.FileOf(function.Node).IsModel
}
