package js

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
)

// A builder is changed by each call in a chain:
//
//	tool("find").describe("Find seeds.").param("plant", "string").register(run)
//
// Nothing else has the object meanwhile, so each method's steps can be replayed on its fields. Each call gives
// a new run of the class, with the fields as its state. An object that is kept anywhere loses that state.

// isInChain reports whether the object that n gives is only read from, or is returned to a caller that may go on with it.
func (n *Node) isInChain() bool {
	user := n.Parent
	return user.Kind == Member && user.Kids[0] == n || user.Kind == Return || user.Kind == Function
}

// hasState reports whether v is a builder within its chain.
func (v Value) hasState() bool { return v.class != nil && v.class.state != nil }

// withState returns a builder with other fields or, given nil, as an object like any other.
func (e *Evaluator) withState(builder Value, state *Value) Value {
	object := e.instance(builder.Node, builder, builder.class.arguments)
	object.class.state = state
	return object
}

// outOfChain returns a value as it is once code may keep it.
func (e *Evaluator) outOfChain(v Value) Value {
	if !v.hasState() {
		return v
	}
	return e.withState(v, nil)
}

// returnsThis reports whether a method may return its object, or what a call of one of its methods does.
func (n *Node) returnsThis() bool {
	results, _ := n.Results()
	return slices.ContainsFunc(results, func(result *Node) bool {
		for result.Kind == Call && result.Kids[0].Kind == Member && n.enclosing(Class).Property(result.Kids[0].Text) != nil {
			result = result.Kids[0].Kids[0]
		}
		return result.Is(Keyword, "this")
	})
}

// isBuilder reports whether a class has methods that can be chained, and extends no other.
func (n *Node) isBuilder() bool {
	return n.base() == nil && slices.ContainsFunc(n.Kids, func(kid *Node) bool {
		return kid.Kind == Property && kid.Kids[0].Kind == Function && kid.Kids[0].returnsThis()
	})
}

// startChain returns a new object with the fields that its class and its constructor give it, if it is a builder.
func (e *Evaluator) startChain(object Value) Value {
	class, run := object.class.scope, object.class
	if !object.Node.isInChain() || !e.Spend(len(class.Kids)) || !class.isBuilder() {
		return object
	}
	state := RecordOf(class, nil, nil)
	for _, field := range class.Kids {
		if field.Kind == Property && !field.Kids[0].isMethod() && field.Kids[0].Kind != Empty && !e.isStatic(field) {
			state.set(Field{Key: field.Text, Value: e.Eval(field.Kids[0], run), Span: field.Span})
		}
	}
	constructor := class.constructor()
	if constructor == nil {
		return e.withState(object, &state)
	}
	Targets(constructor.Kids[1], func(name *Node) {
		if e.parameterProperty(class, name.Text) != nil {
			state.set(Field{Key: name.Text, Value: e.Eval(name, e.construction(run)), Span: name.Span})
		}
	})
	return e.afterSteps(e.construction(e.withState(object, &state).class))
}

func (n *Node) isMethod() bool { return n.Kind == Function || n.Getter() != nil }

// thisInChain returns what the keyword stands for in one run of a builder's method.
func (e *Evaluator) thisInChain(keyword *Node, method *Env) Value {
	for above := range keyword.Ancestors() {
		if above == method.scope {
			break
		}
		// A callback may run after later calls of the chain.
		if above.Kind == Function && above.IteratedBy() == nil && method.scope.returnsThis() {
			return e.outOfChain(*method.outer.this)
		}
	}
	return e.afterSteps(method)
}

// afterSteps returns a builder as one run of a method leaves it.
func (e *Evaluator) afterSteps(method *Env) Value {
	builder := *method.outer.this
	self := e.selfOf(method.scope)
	if found := e.stepsOf(self); found != nil && e.staysInChain(method.scope, *builder.class.state) {
		if state := e.replayed(self, found, method, *builder.class.state); state.Type == dom.ObjectType && !e.hasStaleCopy(state, map[made]int{}) {
			return e.withState(builder, &state)
		}
	}
	return e.outOfChain(builder)
}

// made is one run of an expression that makes an object.
type made struct {
	node *Node
	env  *Env
}

// hasStaleCopy reports whether a value holds one object in two places, and a step has changed it in only one. sizes has those met so far.
func (e *Evaluator) hasStaleCopy(v Value, sizes map[made]int) bool {
	if !v.isObject() {
		return false
	}
	if size, isMet := sizes[made{v.Node, v.Env}]; isMet || !e.Spend(1+len(v.Items)+len(v.Fields)) {
		return size != v.Size()
	}
	sizes[made{v.Node, v.Env}] = v.Size()
	return slices.ContainsFunc(v.Items, func(item Value) bool { return e.hasStaleCopy(item, sizes) }) ||
		slices.ContainsFunc(v.Fields, func(field Field) bool { return e.hasStaleCopy(field.Value, sizes) })
}

// selfOf returns "this" in a method as a variable.
func (e *Evaluator) selfOf(method *Node) *Binding {
	return e.selves.Get(method, func() *Binding {
		self := &Binding{Name: method.Kids[1], scope: method}
		method.Walk(func(n *Node) bool {
			if n.Is(Keyword, "this") && n.thisHolder() == method.enclosing(Class) {
				self.Uses = append(self.Uses, n)
			}
			return true
		})
		return self
	})
}

// staysInChain reports whether a method hands its object only to its caller, and calls no other method that changes it unless it returns the result.
func (e *Evaluator) staysInChain(method *Node, state Value) bool {
	return !e.once(method.Kids[1], reference{value: state}, func() bool {
		return slices.ContainsFunc(e.selfOf(method).Uses, func(this *Node) bool {
			member := this.Parent
			if member.Kind != Member {
				return !this.isInChain() || this.enclosing(Function) != method
			}
			callee := method.enclosing(Class).Property(member.Text)
			if callee == nil || callee.Kids[0].Kind != Function || this.endsChainOf(method) {
				return false
			}
			other := e.stepsOf(e.selfOf(callee.Kids[0]))
			return other == nil || len(other.byStatement) > 0 || callee.Kids[0].returnsThis() ||
				e.isAlteredAt(other.reads, state) || !e.staysInChain(callee.Kids[0], state)
		})
	})
}

// endsChainOf reports whether n starts a chain of calls whose result a method returns.
func (n *Node) endsChainOf(method *Node) bool {
	for n.Parent.Kind == Member && n.Parent.Kids[0] == n && n.Parent.IsCallee() {
		n = n.Parent.Parent
	}
	return (n.Parent.Kind == Return || n.Parent == method) && n.enclosing(Function) == method
}

// fieldInChain returns a builder's field, or the zero value if its state doesn't tell.
func (v Value) fieldInChain(key string) Value {
	if declared := v.class.scope.Property(key); declared != nil && declared.Kids[0].isMethod() {
		return Value{}
	}
	if field := v.class.state.Get(key); field.Known() {
		return field
	}
	return Value{}
}
