package js

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/memo"
)

// Env is one run of a function or of a loop's body, with what its variables hold.
type Env struct {
	// Serial tells runs apart. It is 0 for the top.
	Serial int

	outer *Env
	scope *Node
	// arguments are the function's, or the loop's one item.
	arguments Value
	values    memo.Map[*Node, Value]
}

func (e *Evaluator) enter(scope *Node, outer *Env, arguments Value) *Env {
	e.envs++
	return &Env{Serial: e.envs, outer: outer, scope: scope, arguments: arguments}
}

// Owner returns the run that a variable belongs to.
func (env *Env) Owner(variable *Binding) *Env {
	for env.outer != nil && !variable.scope.Within(env.scope) {
		env = env.outer
	}
	return env
}

func (e *Evaluator) lookUp(variable *Binding, env *Env) Value {
	if len(variable.Writes) > 0 || e.assignedOutside[variable] {
		return Value{}
	}
	value := e.received(variable.Name, env.Owner(variable))
	if value.isObject() && e.mayChange(variable, reference{value: value}) {
		return Value{}
	}
	return value
}

// received returns the value that a name or a pattern is given where it is declared. In a cycle that is unknown.
func (e *Evaluator) received(pattern *Node, env *Env) Value {
	return env.values.Get(pattern, func() Value { return e.receive(pattern, env) })
}

func (e *Evaluator) receive(pattern *Node, env *Env) Value {
	position := func() int {
		if !e.Spend(len(pattern.Parent.Kids)) {
			return -1
		}
		return slices.Index(pattern.Parent.Kids, pattern)
	}
	switch holder := pattern.Parent; holder.Kind {
	case Declarator:
		if init := holder.Kid(1); init != nil {
			return e.Eval(init, env)
		} else if holder.Parent.Parent == env.scope && env.scope.Kind == Loop {
			return env.arguments.at(0)
		}
	case List:
		if holder.Parent == env.scope {
			return env.arguments.at(position())
		}
	case Array:
		return e.received(holder, env).at(position())
	case Property:
		if key := e.key(holder, env); holder.Parent.Kind == Object && key.Primitive() {
			return e.received(holder.Parent, env).Get(key.Text)
		}
	case Spread:
		if holder.Parent.Kind == Object {
			return e.rest(holder.Parent, env)
		}
	case Assign:
		if value := e.received(holder, env); value.Type == dom.UndefinedType {
			return e.Eval(holder.Kids[1], env)
		} else if value.Known() {
			return value
		}
	default:
	}
	return Value{}
}

// rest returns the properties that an object pattern doesn't name.
func (e *Evaluator) rest(pattern *Node, env *Env) Value {
	whole := e.received(pattern, env)
	if whole.Type != dom.ObjectType || !e.Spend(len(whole.Fields)+len(pattern.Kids)) {
		return Value{}
	}
	named := map[string]bool{}
	for _, property := range pattern.Kids {
		if property.Kind == Property {
			key := e.key(property, env)
			if !key.Primitive() {
				return Value{}
			}
			named[key.Text] = true
		}
	}
	return RecordOf(pattern, whole.Open, slices.DeleteFunc(slices.Clone(whole.Fields), func(f Field) bool { return named[f.Key] }))
}

// at returns an item of a list.
func (v Value) at(index int) Value {
	switch {
	case v.Type != dom.ArrayType || v.Open != nil || index < 0:
		return Value{}
	case index < len(v.Items):
		return v.Items[index]
	}
	return undefined(v.Node)
}
