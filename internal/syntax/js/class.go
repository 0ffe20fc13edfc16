package js

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// An instance is a run of its class, whose arguments are the constructor's, and one of each class that it extends.
// A class by itself is a run whose arguments are unknown.

// deepestInheritance bounds a chain of classes, which may be a cycle.
const deepestInheritance = 16

// classValue returns a class whose code sees the variables of env.
func (e *Evaluator) classValue(class *Node, env *Env) Value {
	env = env.around(class)
	return env.values.Get(class, func() Value { return e.instance(class, Value{class: &Env{scope: class, outer: env}}, Value{}) })
}

// instance returns a new object of a class.
func (e *Evaluator) instance(at *Node, class, arguments Value) Value {
	if class.class == nil {
		return Value{}
	}
	object := &Value{Type: dom.InstanceType, Node: at, class: e.enter(class.class.scope, class.class.outer, arguments)}
	object.class.this = object
	return *object
}

// this returns the object that the keyword stands for in a class, or the zero value.
func (e *Evaluator) this(keyword *Node, env *Env) Value {
	class := keyword.thisHolder()
	if class == nil || class.Kind != Class {
		return Value{}
	}
	for run := env; run != nil; run = run.outer {
		if run.scope == class {
			return *run.this
		} else if run.outer != nil && run.outer.scope == class && run.outer.state != nil {
			return e.thisInChain(keyword, run)
		}
	}
	return e.classValue(class, env)
}

// base returns the expression that a class extends, or nil.
func (n *Node) base() *Node {
	if base := n.Kid(1); base != nil && base.Kind != Property && base.Kind != Block {
		return base
	}
	return nil
}

// IsElementBase reports whether n is the class that a custom element extends. The browser makes such an element's objects.
func (e *Evaluator) IsElementBase(n *Node) bool {
	class := n.Parent
	if class.Kind != Class || class.base() != n {
		return false
	}
	isDefined := func(use *Node) bool {
		registry, method := use.Parent.Method()
		return method == "define" && registry.Text == "customElements"
	}
	// The tree has no decorators.
	file, span := e.program.File.Resolve(class.Span)
	before := file.Text[:span.Start]
	return isDefined(class) || slices.ContainsFunc(class.References(), isDefined) ||
		strings.Contains(before[strings.LastIndexAny(before, ";}")+1:], "@customElement(")
}

// constructor returns the function of a class's constructor, or nil.
func (n *Node) constructor() *Node {
	if property := n.Property("constructor"); property != nil && property.Kids[0].Kind == Function {
		return property.Kids[0]
	}
	return nil
}

// construction returns the run of the constructor that made one run of a class. The class must have one.
func (e *Evaluator) construction(run *Env) *Env {
	constructor := run.scope.constructor()
	return run.values.Get(constructor.Body(), func() Value { return Value{Env: e.enter(constructor, run, run.arguments)} }).Env
}

// inherited returns the run of the class that another extends, or nil.
func (e *Evaluator) inherited(run *Env) *Env {
	class := run.scope
	if class.base() == nil {
		return nil
	}
	return run.values.Get(class.base(), func() Value {
		base, arguments := e.Eval(class.base(), run.outer), run.arguments
		if base.class == nil {
			return Value{}
		}
		if constructor := class.constructor(); constructor != nil {
			arguments = Value{}
			for _, statement := range constructor.Body().Kids {
				if call := statement.Kid(0); statement.Kind == Statement && call.Kind == Call && call.Kids[0].Is(Keyword, "super") {
					arguments = e.Arguments(call, e.construction(run))
				}
			}
		}
		above := e.enter(base.class.scope, base.class.outer, arguments)
		above.this = run.this
		return Value{Env: above}
	}).Env
}

// classMember returns an object's method, or a field that is given its value once.
func (e *Evaluator) classMember(object Value, key string) Value {
	if object.hasState() {
		if field := object.fieldInChain(key); field.Node != nil {
			return field
		}
	}
	run := object.class
	for range deepestInheritance {
		if run == nil || !e.Spend(len(run.scope.Kids)) {
			break
		}
		class := run.scope
		property, parameter, stores := class.Property(key), e.parameterProperty(class, key), e.ownStores(object, class, key)
		switch hasValue := property != nil && property.Kids[0].Kind != Empty; {
		case hasValue && slices.ContainsFunc(class.Kids, func(kid *Node) bool { return kid.Is(Property, key) && e.isStatic(kid) != e.isStatic(property) }):
			return Value{}
		case hasValue && object.class.arguments.Type != dom.ArrayType && !e.isStatic(property) && e.isOverridden(object.class.scope, key):
			return Value{}
		case hasValue && len(stores) == 0:
			return e.field(run, key, property.Kids[0], run)
		case len(stores) == 1 && isConstructorStatement(stores[0], class):
			return e.field(run, key, stores[0].Kids[1], e.construction(run))
		case len(stores) > 0 && (!hasValue || property.Kids[0].Is(Keyword, "null")):
			return e.singleton(stores)
		case len(stores) > 0:
			return Value{}
		case parameter != nil && run.arguments.Type == dom.ArrayType:
			return e.field(run, key, parameter, e.construction(run))
		case parameter != nil:
			return e.instance(parameter, e.declaredClass(parameter), Value{})
		}
		run = e.inherited(run)
	}
	return Value{}
}

// ownStores returns the assignments that may set a property that an object has from one of its classes.
// Those of other constructors don't.
func (e *Evaluator) ownStores(object Value, class *Node, key string) (stores []*Node) {
	for _, related := range e.ClassesOf(object) {
		for _, store := range e.storesOf(related, key) {
			other := store.enclosing(Class)
			if (other == nil || other == class || !isConstructorStatement(store, other)) && e.Spend(len(stores)) && !slices.Contains(stores, store) {
				stores = append(stores, store)
			}
		}
	}
	return stores
}

// isReadEarly reports whether this.key is read while its object is being made, before the value that it ends with is set.
func (e *Evaluator) isReadEarly(member *Node, object Value) bool {
	class, function := member.thisHolder(), member.enclosing(Function)
	if class == nil || class.Kind != Class || !member.Kids[0].Is(Keyword, "this") {
		return false
	}
	isInField := function == nil || !function.Within(class)
	if !isInField && function != class.constructor() {
		return false
	}
	for _, other := range e.ClassesOf(object) {
		isLater := func(store *Node) bool {
			return isConstructorStatement(store, other) && (other != class || isInField || store.Span.Start > member.Span.Start)
		}
		if slices.ContainsFunc(e.storesOf(other, member.Text), isLater) {
			return true
		} else if other == class {
			break
		}
		if field := other.Property(member.Text); field != nil && field.Kids[0].Kind != Function && field.Kids[0].Getter() == nil {
			return true
		}
	}
	return false
}

// isFilledByKey reports whether the code of an object's classes sets properties that it doesn't name, as Object.assign(this, options) does.
func (e *Evaluator) isFilledByKey(object Value) bool {
	return slices.ContainsFunc(e.ClassesOf(object), func(class *Node) bool {
		return slices.ContainsFunc(slices.Concat(e.MembersNamed(class, "assign"), e.MembersNamed(class, anyKey)), func(member *Node) bool {
			if !e.Spend(1) {
				return true
			}
			return (member.IsCallee() && member.Text != anyKey && member.Parent.Kid(1).Is(Keyword, "this") ||
				member.Kid(0).Is(Keyword, "this") && member.isTarget()) && member.Within(class)
		})
	})
}

// isOverridden reports whether a class that is in sight extends another and has a property of its own for a key.
func (e *Evaluator) isOverridden(class *Node, key string) bool {
	return !e.Spend(len(class.References())/8) || slices.ContainsFunc(slices.Concat(class.References(), e.importedUses(class)), func(use *Node) bool {
		return use.Parent.Kind == Class && use.Parent.base() == use && (use.Parent.Property(key) != nil || len(e.storesOf(use, key)) > 0)
	})
}

// isBase reports whether a class says that it is there to be extended.
func (e *Evaluator) isBase(class *Node) bool {
	name := class.Kids[0].Text
	if class.Parent.Kind == Declarator {
		name = class.Parent.Kids[0].Text
	}
	file, span := e.program.File.Resolve(class.Span)
	return ascii.ContainsAnyOf(name, "Base", "Abstract") || strings.HasPrefix(file.Text[span.Start:], "abstract") ||
		strings.HasSuffix(file.Text[:span.Start], "abstract ")
}

func (e *Evaluator) isStatic(field *Node) bool {
	return field != nil && ascii.WordAt(e.program.File.Slice(field.Span), 0) == "static"
}

// field returns the value that one run of a class is given by an expression in env.
func (e *Evaluator) field(run *Env, key string, given *Node, env *Env) Value {
	property := run.scope.Property(key)
	return run.values.Get(given, func() Value {
		isData := given.Kind != Function && given.Getter() == nil
		if given.Kind != Function && e.isSetFromOutside(run.scope, property) || isData && !e.isStatic(property) && e.isFilledByKey(*run.this) {
			return Value{}
		}
		value := e.Eval(given, env)
		// Where the object's own class isn't known, a field may be there for a subclass to fill or to replace.
		isDefault := value.Known() && run.this.class.arguments.Type != dom.ArrayType &&
			(!value.Truthy() || value.isObject() && value.size == 0 || given.Kind != Function && !e.isStatic(property) && e.isBase(run.this.class.scope))
		if isDefault || (value.isObject() || value.isChoice()) && e.altersFrom(run, key, value) {
			return Value{}
		}
		return value
	})
}

// altersFrom reports whether the code of an object's classes may change what it holds under a key.
func (e *Evaluator) altersFrom(declaring *Env, key string, value Value) bool {
	run := declaring.this.class
	for range deepestInheritance {
		if run == nil {
			return false
		}
		if e.altersByKey(run.scope, key, reference{value: value}, nil) {
			return true
		}
		run = e.inherited(run)
	}
	return true
}

// parameterProperty returns the name in constructor(private name), which TypeScript makes a field of; or nil.
func (e *Evaluator) parameterProperty(class *Node, key string) *Node {
	constructor := class.constructor()
	if constructor == nil {
		return nil
	}
	for _, parameter := range constructor.Params() {
		if parameter.Kind == Assign {
			parameter = parameter.Kids[0]
		}
		if parameter.Is(Ident, key) {
			before := e.program.File.Slice(source.Span{Start: constructor.Kids[1].Span.Start, End: parameter.Span.Start})
			if ascii.HasAnySuffix(strings.TrimRight(before, ascii.Spaces), "private", "protected", "public", "readonly") {
				return parameter
			}
		}
	}
	return nil
}

// declaredClass returns the class that is a parameter's type, as where a framework injects it. The tree has no types.
func (e *Evaluator) declaredClass(parameter *Node) Value {
	annotation := e.program.File.Slice(source.Span{Start: parameter.Span.End, End: parameter.enclosing(List).Span.End})
	name := ascii.WordAt(strings.TrimLeft(annotation, ":?"+ascii.Spaces), 0)
	for _, variable := range e.ProgramOf(parameter).Variables {
		if variable.Name.Text == name {
			return e.Eval(variable.Name, e.Top)
		}
	}
	return Value{}
}

// isSetFromOutside reports whether a field, which may be nil, holds only a default: it has a decorator
// such as @Input(), or its class is a custom element, whose properties any page may set.
func (e *Evaluator) isSetFromOutside(class, field *Node) bool {
	if e.isStatic(field) {
		return false
	}
	base := class.base()
	return field != nil && strings.HasPrefix(e.program.File.Slice(field.Span), "@") ||
		base != nil && (strings.HasSuffix(strings.TrimRight(e.program.File.Slice(base.Span), ")"), "Element") || e.IsElementBase(base))
}

func isConstructorStatement(assignment, class *Node) bool {
	function := assignment.enclosing(Function)
	return assignment.Is(Assign, "=") && assignment.Kids[0].Kid(0).Is(Keyword, "this") && function != nil &&
		assignment.Parent.Parent == function.Body() && function == class.constructor()
}

// ClassesOf returns the class of an object, and those that it extends.
func (e *Evaluator) ClassesOf(object Value) (classes []*Node) {
	for run := object.class; run != nil && len(classes) < deepestInheritance; run = e.inherited(run) {
		classes = append(classes, run.scope)
	}
	return classes
}

// runOf returns the run of one of an object's classes, or nil.
func (e *Evaluator) runOf(object Value, class *Node) *Env {
	run := object.class
	for hops := 0; run != nil && run.scope != class && hops < deepestInheritance; hops++ {
		run = e.inherited(run)
	}
	if run == nil || run.scope != class {
		return nil
	}
	return run
}

// singleton returns an object of the class whose instance is all that some assignments store, as in getInstance(); or the zero value.
func (e *Evaluator) singleton(stores []*Node) Value {
	if len(stores) != 1 || stores[0].Kind != Assign || stores[0].Kids[1].Kind != New {
		return Value{}
	}
	return e.instance(stores[0], e.Eval(stores[0].Kids[1].Kids[0], e.Top), Value{})
}
