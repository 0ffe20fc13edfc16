package js

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// Get returns a property of any value, also of a module or of an instance of a class.
func (e *Evaluator) Get(v Value, key string) Value {
	switch {
	case v.module != nil:
		if origin := e.exportOf(v.module.File, key, longestImportChain); origin.Node != nil || origin.File != v.module.File {
			return e.valueFrom(origin, v.Node)
		}
		return e.Get(e.valueFrom(e.exportOf(v.module.File, "default", longestImportChain), v.Node), key).ifKnown()
	case v.Native != nil:
		return nativeProperty(v, key)
	case v.Type == dom.ElementType:
		return e.elementPart(v, key)
	case v.IsContext() && key == "Provider":
		return v
	case v.class != nil:
		return e.classMember(v.class, key)
	case v.Nullish():
		return undefined(v.Node) // Either it is read with "?.", or nothing goes on.
	case v.Type == dom.StringType && key == "0" && v.Text != "" && v.Text[0] < utf8.RuneSelf:
		return TextOf(v.Node, v.Text[:1])
	case v.Type == dom.StringType && key == "length":
		return NumberOf(v.Node, float64(len(utf16.Encode([]rune(v.Text)))))
	}
	return v.Get(key)
}

// ifKnown returns v, or the zero value if v is unknown or undefined.
func (v Value) ifKnown() Value {
	if !v.Known() || v.Type == dom.UndefinedType {
		return Value{}
	}
	return v
}

func (e *Evaluator) memberValue(n *Node, env *Env) Value {
	if item, isItem := env.itemAt(n); isItem {
		return item
	}
	key := e.key(n, env)
	if !key.Primitive() {
		return Value{}
	}
	if key.Text == "current" {
		if held := refContent(n.Kids[0].Binding); held != nil {
			return e.Eval(held, env)
		}
	}
	object := e.Eval(n.Kids[0], env)
	switch value := e.Get(object, key.Text); {
	case value.Node != nil:
		return value
	case object.Type == dom.FunctionType:
		return e.assignedToFunction(object.Node, key.Text)
	case !object.Known():
		return e.methodOfLiteral(n, object)
	}
	return Value{}
}

// refContent returns the variable that a React ref starts with and is only ever given again, or nil.
func refContent(ref *Binding) *Node {
	init := ref.Init()
	if init == nil || init.CalleeName() != "useRef" || len(init.Kids) != 2 || init.Kids[1].Binding == nil {
		return nil
	}
	for _, use := range ref.Uses {
		if !use.Parent.Is(Member, "current") {
			return nil
		}
		if assignment := use.Parent.Parent; use.Parent.isTarget() && (!assignment.Is(Assign, "=") || assignment.Kids[1].Binding != init.Kids[1].Binding) {
			return nil
		}
	}
	return init.Kids[1]
}

// assignedToFunction returns what the top level stores on a function, as in Form.Field = Field.
func (e *Evaluator) assignedToFunction(function *Node, key string) Value {
	var stores []*Node
	for _, member := range e.MembersNamed(function, key) {
		if member.Kind == Member && member.isTarget() && e.Spend(1) && e.Eval(member.Kids[0], e.Top).Node == function {
			stores = append(stores, member.Parent)
		}
	}
	if len(stores) != 1 || !stores[0].Is(Assign, "=") || stores[0].enclosing(Function) != nil {
		return Value{}
	}
	return e.Eval(stores[0].Kids[1], e.Top)
}

// methodOfLiteral returns a method of an object literal whose other properties may change.
func (e *Evaluator) methodOfLiteral(member *Node, object Value) Value {
	literal := object.Node
	if literal.Is(Keyword, "this") {
		literal = literal.thisHolder()
	} else if literal = Follow(literal); literal.Kind == Ident {
		if literal = e.Origin(literal).Node; literal != nil {
			literal = Follow(literal)
		}
	}
	if literal == nil || literal.Kind != Object || !e.Spend(len(literal.Kids)) {
		return Value{}
	}
	property := literal.Property(member.Text)
	if property == nil || Follow(property.Kids[0]).Kind != Function || len(e.storesOf(literal, member.Text)) > 0 {
		return Value{}
	}
	return e.Eval(property.Kids[0], object.Env.around(literal))
}

// Property returns the last property with this key of an object literal or a class, or nil.
func (n *Node) Property(key string) *Node {
	for _, kid := range slices.Backward(n.Kids) {
		if key != "" && kid.Is(Property, key) {
			return kid
		}
	}
	return nil
}

// enclosing returns the nearest node of a kind above n, or nil.
func (n *Node) enclosing(kind Kind) *Node {
	for above := range n.Ancestors() {
		if above.Kind == kind {
			return above
		}
	}
	return nil
}

// thisHolder returns the class or the object literal that "this" stands for at n, or nil.
func (n *Node) thisHolder() *Node {
	for above := range n.Ancestors() {
		switch {
		case above.Kind == Class:
			return above
		case above.Kind != Function || above.Text == "=>":
		case above.Parent.Kind == Opaque && above.Parent.Parent.Kind == Property:
			return above.Parent.Parent.Parent
		case above.Parent.Kind == Property:
			return above.Parent.Parent
		default:
			return nil
		}
	}
	return nil
}

// storesOf returns the assignments to a property with this key, of any object, in the program of a node.
func (e *Evaluator) storesOf(in *Node, key string) (stores []*Node) {
	for _, member := range e.MembersNamed(in, key) {
		if member.Kind == Member && member.isTarget() || !e.Spend(1) {
			stores = append(stores, member.Parent)
		}
	}
	return stores
}

// instance returns an object of a class, or the class itself with its static members.
func instance(at *Node, class Value) Value {
	if class.class == nil {
		return Value{}
	}
	return Value{Type: dom.InstanceType, Node: at, class: class.class}
}

// classMember returns a method, or a field that is given its value once.
func (e *Evaluator) classMember(class *Env, key string) Value {
	property, stores := class.scope.Property(key), e.storesOf(class.scope, key)
	var given *Node
	switch {
	case !e.Spend(len(class.scope.Kids)):
	case property != nil && property.Kids[0].Kind != Empty:
		if len(stores) == 0 {
			given = property.Kids[0]
		}
	case len(stores) == 1 && isConstructorStatement(stores[0], class.scope):
		given = stores[0].Kids[1]
	case property == nil && len(stores) == 0 && e.injected(class.scope, key) != nil:
		return instance(class.scope, e.Eval(e.injected(class.scope, key), e.Top))
	case property == nil && len(stores) == 0 && len(class.scope.Kids) > 1 && class.scope.Kids[1].Kind < Block && class.scope.Kids[1].Kind != Property:
		// It is inherited. A class that extends itself ends by the depth of Eval.
		if base := e.Eval(class.scope.Kids[1], class.outer); base.class != nil && base.class != class {
			return e.within(func() Value { return e.classMember(base.class, key) })
		}
	}
	if given == nil || given.Kind != Function && e.isSetFromOutside(class.scope, property) {
		return Value{}
	}
	return class.values.Get(given, func() Value {
		value := e.Eval(given, class)
		if getter := given.Getter(); getter != nil {
			value = e.Apply(e.Eval(getter, class), ListOf(given))
		}
		// An empty field is there for a subclass to fill.
		isEmpty := value.Known() && (!value.Truthy() || value.isObject() && value.size == 0)
		if isEmpty || (value.isObject() || value.isChoice()) && e.altersByKey(given, key, reference{value: value}, nil) {
			return Value{}
		}
		return value
	})
}

// injected returns the name of the class that a field such as constructor(private tools: Tools) is declared with, or nil.
func (e *Evaluator) injected(class *Node, key string) *Node {
	constructor := class.Property("constructor")
	if constructor == nil || constructor.Kids[0].Kind != Function {
		return nil
	}
	for _, parameter := range constructor.Kids[0].Params() {
		if !parameter.Is(Ident, key) {
			continue
		}
		// The tree has no types.
		annotation := e.program.File.Slice(source.Span{Start: parameter.Span.End, End: parameter.Parent.Span.End})
		name := ascii.WordAt(strings.TrimLeft(annotation, ":?"+ascii.Spaces), 0)
		for _, variable := range e.ProgramOf(class).Variables {
			if variable.Name.Text == name {
				return variable.Name
			}
		}
	}
	return nil
}

// isSetFromOutside reports whether a field, which may be nil, holds only a default: it has a decorator
// such as @Input(), or its class is a custom element, whose properties any page may set.
func (e *Evaluator) isSetFromOutside(class, field *Node) bool {
	base := class.Kid(1)
	return field != nil && strings.HasPrefix(e.program.File.Slice(field.Span), "@") ||
		base != nil && base.Kind != Property && strings.HasSuffix(strings.TrimRight(e.program.File.Slice(base.Span), ")"), "Element")
}

func isConstructorStatement(assignment, class *Node) bool {
	function := assignment.enclosing(Function)
	return assignment.Is(Assign, "=") && assignment.Kids[0].Kid(0).Is(Keyword, "this") && function != nil &&
		assignment.Parent.Parent == function.Body() && function.Parent == class.Property("constructor")
}

// classValue returns a class whose code sees the variables of env.
func (e *Evaluator) classValue(class *Node, env *Env) Value {
	env = env.around(class)
	return env.values.Get(class, func() Value {
		return Value{Type: dom.InstanceType, Node: class, class: e.enter(class, env, Value{})}
	})
}
