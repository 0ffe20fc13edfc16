package js

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
)

// A value is often built up by a few statements before it is used:
//
//	const attributes = { toolname: name };
//	if (submits) attributes.toolautosubmit = "";
//
// This file replays those. It takes a variable only if every change to it is such a statement, and every other use comes later.

// steps are the statements that build one variable's value.
type steps struct {
	// byStatement has the use of the variable in each, and holders every statement around one.
	byStatement map[*Node]*Node
	holders     map[*Node]bool
	// reads are the other uses.
	reads []*Node
}

// stepAround returns the statement in which a use is assigned to or has a part set, deleted or pushed, or nil.
func stepAround(use *Node) *Node {
	target := use
	for target.Parent.Kind == Member && target.Parent.Kids[0] == target {
		target = target.Parent
	}
	change := target.Parent
	isAssignment := (change.Is(Assign, "=") || change.Is(Assign, "+=")) && change.Kids[0] == target
	isDeletion := change.Is(Unary, "delete") && target != use
	if (isAssignment || isDeletion || target.IsCallee() && target.Is(Member, "push")) && change.Parent.Kind == Statement {
		return change.Parent
	}
	return nil
}

// stepsOf returns nil if the variable is assigned to in another way, or read before its last step.
func (e *Evaluator) stepsOf(variable *Binding) *steps {
	return e.steps.Get(variable, func() *steps { return e.findSteps(variable) })
}

func (e *Evaluator) findSteps(variable *Binding) *steps {
	found := &steps{byStatement: map[*Node]*Node{}, holders: map[*Node]bool{}}
	end := 0
	for _, use := range slices.Concat(variable.Uses, variable.Writes) {
		statement := stepAround(use)
		if statement == nil && !slices.Contains(variable.Writes, use) && e.Spend(len(variable.Writes)) {
			found.reads = append(found.reads, use)
			continue
		}
		if statement == nil || statement == variable.body() || !statement.Within(variable.body()) || statement.Span.Start < variable.Name.Span.Start {
			return nil
		}
		found.byStatement[statement] = use
		for above := statement; above != variable.body() && e.Spend(1); above = above.Parent {
			found.holders[above], end = true, max(end, above.Span.End)
		}
	}
	isEarly := func(read *Node) bool {
		statement := read.enclosing(Statement)
		return read.Span.Start < end && (found.byStatement[statement] == nil || read.enclosing(Function) != statement.enclosing(Function))
	}
	if slices.ContainsFunc(found.reads, isEarly) {
		return nil
	}
	return found
}

// body returns the statements among which the variable lives.
func (b *Binding) body() *Node {
	if b.scope.Kind == Function || b.scope.Kind == Loop {
		return b.scope.Body()
	}
	return b.scope
}

// replay is one run of a variable's steps.
type replay struct {
	*Evaluator
	*steps
	value  Value
	isOver bool
}

func (r *replay) isRunning() bool { return r != nil && !r.isOver }

// built returns the value that a variable has once its steps have run.
func (e *Evaluator) built(variable *Binding, owner *Env) Value {
	found := e.stepsOf(variable)
	if found == nil || len(found.byStatement) == 0 {
		return Value{}
	}
	if holder := variable.Name.Parent; holder.Kind == Declarator && len(holder.Kids) == 1 && holder.Parent.Parent.Kind != Loop {
		return e.replayed(variable, found, owner, undefined(holder))
	}
	return e.replayed(variable, found, owner, e.received(variable.Name, owner))
}

// replayed returns what a variable's steps make of the value that it starts with, or have made of it so far.
func (e *Evaluator) replayed(variable *Binding, found *steps, owner *Env, start Value) Value {
	if current := owner.building[variable]; current != nil {
		return current.value
	}
	r := &replay{Evaluator: e, steps: found, value: start}
	if owner.building == nil {
		owner.building = map[*Binding]*replay{}
	}
	owner.building[variable] = r
	body := variable.body()
	isDone := len(found.byStatement) == 0 || body.Kind == Block && r.runAll(body.Kids, owner, nil)
	r.isOver = true
	if !isDone || (r.value.isObject() || r.value.isChoice()) && (e.isAlteredAt(found.reads, r.value) || e.isAlteredElsewhere(variable, reference{value: r.value})) {
		r.value = Value{}
	}
	return r.value
}

// isAlteredAt reports whether any of some reads of a value may change it. What a builder's caller does with it comes later.
func (e *Evaluator) isAlteredAt(reads []*Node, value Value) bool {
	return slices.ContainsFunc(reads, func(read *Node) bool {
		return (read.Kind != Keyword || read.Parent.Kind == Member) && e.alters(read, reference{value: value})
	})
}

// runAll reports whether the statements could be replayed. condition, if not nil, is why they may not run.
func (r *replay) runAll(statements []*Node, env *Env, condition *Node) bool {
	return r.Spend(len(statements)) && !slices.ContainsFunc(statements, func(statement *Node) bool { return !r.run(statement, env, condition) })
}

func (r *replay) run(statement *Node, env *Env, condition *Node) bool {
	switch use := r.byStatement[statement]; {
	case !r.holders[statement]:
		return true
	case use != nil:
		r.value = r.change(r.value, use, env, condition)
		return true
	case statement.Kind == Block && !statement.hasCatch():
		return !r.holds(statement, func(n *Node) bool { return n.Is(Jump, "break") }) && r.runAll(statement.Kids, env, condition)
	case statement.Kind == If && !r.holders[statement.Kids[0]]:
		passes, known := r.Eval(statement.Kids[0], env).Test()
		if passes {
			return r.run(statement.Kids[1], env, condition)
		} else if known {
			return r.run(statement.Kid(2), env, condition)
		}
		return r.runAll(statement.Kids[1:], env, statement.Kids[0])
	case statement.Kind == Switch:
		chosen, known := r.chosenCase(statement, env)
		return known && r.runAll(chosen, env, condition)
	case statement.Kind == Loop:
		return r.repeat(statement, r.loopItems(statement, env), env, condition)
	case statement.Kind == Statement:
		call := statement.Kids[0]
		list, method := call.Method()
		return method == "forEach" && len(call.Kids) == 2 && call.Kids[1].Kind == Function && !r.holders[call.Kids[0]] &&
			r.repeat(call.Kids[1], r.Eval(list, env), env, condition)
	}
	return false
}

// repeat runs the body of a loop or a callback for each item of a list.
func (r *replay) repeat(loop *Node, list Value, env *Env, condition *Node) bool {
	if list.Type != dom.ArrayType || list.Open != nil || r.holds(loop, func(n *Node) bool { return n.Kind == Jump || n.Kind == Return }) {
		return false
	}
	for i, item := range list.Items {
		if !r.Spend(1) || !r.run(loop.Body(), r.enter(loop, env, ListOf(loop, item, indexIn(list, i), list)), condition) {
			return false
		}
	}
	return true
}

// change returns what a step makes of value, which is that of target: the variable, or a property on the way to what is changed.
func (r *replay) change(value Value, target *Node, env *Env, condition *Node) Value {
	user := target.Parent
	if !r.Spend(1 + len(value.Items) + len(value.Fields)) {
		return Value{}
	}
	switch {
	case user.Kind == Assign && condition != nil && target.Kind == Ident:
		return Value{}
	case user.Is(Assign, "="):
		return r.Eval(user.Kids[1], env)
	case user.Kind == Assign && value.Type == dom.StringType:
		return r.concatenate(user, []Value{value, r.Eval(user.Kids[1], env)}, "")
	case user.Kind == Assign:
		return Value{}
	case user.IsCallee() && value.Type == dom.ArrayType:
		added := r.Arguments(user.Parent, env)
		if value = value.clone(); condition != nil && added.IsListed() {
			value.pushMaybe(condition, added.Items...)
		} else if condition != nil || !r.extend(&value, added, user) {
			return Value{}
		}
		return value
	}
	key := r.key(user, env)
	if value.Type != dom.ObjectType || !key.Primitive() || user.IsCallee() || key.Text == "__proto__" {
		return Value{}
	}
	if user.Parent.Is(Unary, "delete") {
		return value.without(key.Text, condition)
	}
	field := Field{Key: key.Text, Value: r.change(value.Get(key.Text), user, env, condition), Span: user.Parent.Span}
	if old := value.Field(key.Text); old != nil && user.Parent.Kind != Assign {
		field.Span = old.Span
	}
	if field.Value.Node == nil {
		field.Value.Node = user
	}
	if value = value.clone(); condition != nil && user.Parent.Kind == Assign {
		value.setMaybe(field, condition)
	} else {
		value.set(field)
	}
	value.orderKeys()
	return value
}

// without returns a record less a property. That is unknown if a condition decides it.
func (v Value) without(key string, condition *Node) Value {
	if condition != nil && v.Field(key) != nil {
		return Value{}
	}
	rest := RecordOf(v.Node, v.Open, slices.DeleteFunc(slices.Clone(v.Fields), func(field Field) bool { return field.Key == key }))
	rest.Bounded, rest.Fault, rest.Env = v.Bounded, v.Fault, v.Env
	return rest
}
