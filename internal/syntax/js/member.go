package js

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/dom"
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
		return e.classMember(v, key)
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
	if n.isOnWindow() && !n.IsCallee() {
		if value := e.onWindow(n); value.Node != nil {
			return value
		}
	}
	object := e.Eval(n.Kids[0], env)
	switch value := e.Get(object, key.Text); {
	case object.class != nil && !object.hasState() && e.isReadEarly(n, object):
	case value.Node != nil:
		return value
	case key.Text == "source" && object.Node.Kind == Opaque && strings.HasPrefix(object.Node.Text, "/"):
		return TextOf(n, strings.Clone(object.Node.Text[1:strings.LastIndexByte(object.Node.Text, '/')]))
	case object.Type == dom.FunctionType:
		return e.assignedToFunction(object.Node, key.Text)
	case !object.Known():
		// A function may be stored as a property too, as in App.addTool = function ….
		if function := e.literalOf(n, maxHops); n.IsCallee() && function != nil && function.Kind == Function {
			return e.Eval(function, env.around(function))
		}
		return e.propertyOfLiteral(n, object)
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

// propertyOfLiteral returns a property of an object literal whose other properties may change.
func (e *Evaluator) propertyOfLiteral(member *Node, object Value) Value {
	literal := e.literalOf(object.Node, maxHops)
	if literal == nil || literal.Kind != Object || !e.Spend(len(literal.Kids)) {
		return Value{}
	}
	property := literal.Property(member.Text)
	if property == nil || len(e.storesOf(literal, member.Text)) > 0 || slices.ContainsFunc(literal.Kids, func(kid *Node) bool { return kid.Kind == Spread }) {
		return Value{}
	}
	env := cmp.Or(object.Env, e.Top).around(literal)
	if Follow(property.Kids[0]).Kind == Function {
		return e.Eval(property.Kids[0], env)
	}
	// Its data is known only to its own methods, and but for a text, only if nothing else has the object.
	if !object.Node.Is(Keyword, "this") || property.Kids[0].Kind != String && !e.isNamespace(literal) {
		return Value{}
	}
	return env.values.Get(property, func() Value {
		value := e.Eval(property.Kids[0], env)
		if (value.isObject() || value.isChoice()) && e.altersByKey(literal, member.Text, reference{value: value}, nil) {
			return Value{}
		}
		return value
	})
}

// isNamespace reports whether an object literal is only ever named to reach its properties by their keys.
func (e *Evaluator) isNamespace(literal *Node) bool {
	isKeyed := func(use *Node) bool { return use.isTarget() || use.Parent.Kind == Member && use.Parent.Text != "" }
	var uses []*Node
	switch holder := literal.Parent; {
	case holder.Kind == Declarator && holder.Kids[0].Binding != nil:
		uses = holder.Kids[0].Binding.Uses
	case holder.Is(Assign, "=") && holder.Kids[0].Kind == Member && holder.Parent.Kind == Statement:
		uses = e.MembersNamed(literal, holder.Kids[0].Text)
	default:
		return false
	}
	return e.Spend(len(uses)) && !slices.ContainsFunc(uses, func(use *Node) bool { return !isKeyed(use) }) &&
		!e.holds(literal, func(n *Node) bool { return n.Is(Keyword, "this") && !isKeyed(n) })
}

// literalOf returns the expression that n was set to once and for all: through variables, imports,
// "this", and properties such as window.App or App.agent. It is nil if there is none.
func (e *Evaluator) literalOf(n *Node, hops int) *Node {
	switch n = Follow(n); {
	case hops == 0:
		return nil
	case n.Is(Keyword, "this"):
		return n.thisHolder()
	case n.Kind == Ident && n.Binding != nil:
		if imported := e.Origin(n).Node; imported != nil {
			return e.literalOf(imported, hops-1)
		}
	case n.Kind == Ident, n.Kind == Member && n.Text != "":
		path := func(n *Node) string { return strings.TrimPrefix(e.program.File.Slice(n.Span), "window.") }
		stores := e.storesOf(n, n.Text)
		if len(stores) == 1 && stores[0].Is(Assign, "=") && (path(stores[0].Kids[0]) == path(n) || isWrapperUnderAlias(stores[0], n)) {
			return e.literalOf(stores[0].Kids[1], hops-1)
		}
	default:
		return n
	}
	return nil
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

// isWrapperUnderAlias reports whether an assignment stores a wrapper of registerTool that is read from an object of another
// name: on a namespace that is a parameter there, or on a prototype. Built-in methods such as add take one plain argument.
func isWrapperUnderAlias(store, read *Node) bool {
	holder := store.Kids[0].Kids[0]
	isParameter := holder.Binding != nil && holder.Binding.Name.Parent.Kind == List
	takesTool := read.IsCallee() && slices.ContainsFunc(read.Parent.Kids[1:], func(n *Node) bool { return Follow(n).Kind == Object })
	return read.Kind == Member && (isParameter && store.Kids[1].Kind == Object || (isParameter || holder.Is(Member, "prototype")) && takesTool) &&
		store.Kids[1].Has(func(n *Node) bool { return n.Is(Member, "registerTool") })
}

// onWindow returns what a script's top level has put on the window under a name, if nothing else may set or change that.
func (e *Evaluator) onWindow(name *Node) Value {
	stores := e.storesOf(name, name.Text)
	if isNamedElsewhere := e.program.isNamedElsewhere; isNamedElsewhere == nil || isNamedElsewhere(name.Text) ||
		len(stores) != 1 || !stores[0].Is(Assign, "=") || !stores[0].Kids[0].isOnWindow() || stores[0].Parent.Parent.Parent != nil ||
		slices.ContainsFunc(e.MembersNamed(name, name.Text), func(use *Node) bool { return use.Kind == Ident && use.isTarget() }) {
		return Value{}
	}
	return e.Top.values.Get(stores[0], func() Value {
		value := e.Eval(stores[0].Kids[1], e.Top)
		if (value.isObject() || value.isChoice()) && e.altersByKey(name, name.Text, reference{value: value}, nil) {
			return Value{}
		}
		return value
	})
}
