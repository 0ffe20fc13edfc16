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

	// outer is the run that the code is written in, and caller the one that started it.
	outer, caller *Env
	scope         *Node
	// arguments are the function's, or the loop's item and its index.
	arguments Value
	values    memo.Map[*Node, Value]
	// primitiveChoices has whether each of some choices is one between no objects.
	primitiveChoices memo.Map[*Node, bool]
	// this is set for a run of a class.
	this *Value
	// state has the fields of a builder within its chain of calls. It is nil for any other run.
	state *Value
	// callers counts the calls that [Evaluator.Runs] went out through to make it.
	callers int
	// building has the variables whose values are built in steps.
	building map[*Binding]*replay
	// provided is what the components around the run provide.
	provided *Context
}

func (e *Evaluator) enter(scope *Node, outer *Env, arguments Value) *Env {
	e.envs++
	return &Env{Serial: e.envs, outer: outer, caller: outer, scope: scope, arguments: arguments, provided: outer.provided, callers: outer.callers}
}

// Owner returns the run that a variable belongs to.
func (env *Env) Owner(variable *Binding) *Env { return env.around(variable.Name) }

// around returns the innermost run whose code holds a node, below its own top.
func (env *Env) around(n *Node) *Env {
	for env.outer != nil && (n == env.scope || !n.Within(env.scope)) {
		env = env.outer
	}
	return env
}

func (e *Evaluator) lookUp(variable *Binding, env *Env) Value {
	if index, isCounter := env.counter(variable); isCounter {
		return index
	}
	owner := env.Owner(variable)
	if len(variable.Writes) > 0 {
		if init := variable.Name.Parent.Kid(1); len(variable.Writes) == 1 && variable.Name.Parent.Kind == Declarator && (init == nil || init.Is(Keyword, "null")) {
			if object := e.singleton([]*Node{variable.Writes[0].Parent}); object.class != nil {
				return object
			}
		}
		return e.built(variable, owner)
	}
	given := reference{value: e.received(variable.Name, owner)}
	if !e.isChanged(variable, given) {
		return given.value
	} else if value := e.built(variable, owner); value.Node != nil || owner.building[variable].isRunning() {
		return value
	}
	return e.unchangedPart(variable, given)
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
		} else if promise, method := holder.Parent.Parent.Method(); method == "then" && loadedModule(promise) != "" && holder.Parent.Parent.Kid(1) == holder.Parent {
			return e.Eval(promise, env)
		}
	case Array:
		return e.received(holder, env).at(position())
	case Property:
		if holder.Parent.Kind == Import {
			return e.imported(pattern)
		}
		if key := e.key(holder, env); holder.Parent.Kind == Object && key.Primitive() {
			return e.Get(e.received(holder.Parent, env), key.Text)
		}
	case Spread:
		return e.rest(holder.Parent, env)
	case Assign:
		value := e.received(holder, env)
		if value.Type == dom.UndefinedType {
			return e.Eval(holder.Kids[1], env)
		} else if value.Type != dom.UnknownType || e.isNeverUndefined(value) {
			return value
		}
		return Value{Given: value.Given}
	default:
	}
	return Value{}
}

// rest returns the properties, the items or the arguments that a pattern doesn't name.
func (e *Evaluator) rest(pattern *Node, env *Env) Value {
	whole := env.arguments
	if pattern.Kind != List {
		whole = e.received(pattern, env)
	} else if pattern.Parent != env.scope {
		return Value{}
	}
	if pattern.Kind != Object {
		if whole.Type != dom.ArrayType || whole.Open != nil || !e.Spend(len(whole.Items)) {
			return Value{}
		}
		return ListOf(pattern, whole.Items[min(len(pattern.Kids)-1, len(whole.Items)):]...)
	}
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
	rest := RecordOf(pattern, whole.Open, slices.DeleteFunc(slices.Clone(whole.Fields), func(f Field) bool { return named[f.Key] }))
	rest.Bounded, rest.Given = whole.Bounded, whole.Given
	return rest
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
