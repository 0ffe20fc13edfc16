package js

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
)

// Context is the values that the components around one provide, innermost first. A nil one has none.
type Context struct {
	outer *Context
	// created is the call of createContext.
	created *Node
	value   Value
}

// With returns c with one more value, for the context that createContext gave.
func (c *Context) With(context, value Value) *Context { return &Context{c, context.Node, value} }

// IsContext reports whether a value is what createContext gave.
func (v Value) IsContext() bool {
	return v.Type == dom.InstanceType && v.Node.CalleeName() == "createContext"
}

// valueOf is unknown if no provider is in sight, since one may stand further out.
func (c *Context) valueOf(context Value) Value {
	for ; c != nil && context.IsContext(); c = c.outer {
		if c.created == context.Node {
			return c.value
		}
	}
	return Value{}
}

// providedFunctions returns the functions in the value of a context that has only one provider, wherever that is mounted.
// The rest of the value is unknown, since the context's default may stand in for it.
func (e *Evaluator) providedFunctions(context Value) Value {
	if !context.IsContext() || context.Node.Parent.Kind != Declarator || context.Node.Parent.Kids[0].Binding == nil {
		return Value{}
	}
	var providers []*Node
	for _, use := range context.Node.Parent.Kids[0].Binding.Uses {
		if use.Parent.Is(Member, "Provider") {
			use = use.Parent
		}
		if use.Parent.Kind == Element {
			providers = append(providers, use.Parent)
		}
	}
	if len(providers) != 1 {
		return Value{}
	}
	return e.Top.values.Get(providers[0], func() Value {
		value := e.propsOf(providers[0], e.Top).Get("value")
		functions := slices.DeleteFunc(slices.Clone(value.Fields), func(field Field) bool { return field.Value.Type != dom.FunctionType })
		if len(functions) == 0 {
			return Value{}
		}
		return RecordOf(value.Node, value.Node, functions)
	})
}

// frameworkCall evaluates the functions of React and its kin that only hand a value on, and reports whether a call is of one.
func (e *Evaluator) frameworkCall(n *Node, env *Env) (Value, bool) {
	first := func() Value { return e.Arguments(n, env).at(0) }
	isFrom := func(packages ...string) bool {
		origin := e.Origin(n.Kids[0]).Package
		return origin != "" && ascii.HasAnyPrefix(origin, packages...)
	}
	switch name := n.CalleeName(); {
	case name == "useMemo":
		return e.Apply(first(), ListOf(n)), true
	case name == "useCallback", (name == "forwardRef" || name == "memo") && isFrom("react", "preact"):
		return first(), true
	case name == "createContext" && isFrom("react", "preact", "solid-js"):
		return Value{Type: dom.InstanceType, Node: n}, true
	case (name == "useContext" || name == "use") && isFrom("react", "preact", "solid-js"):
		if value := env.provided.valueOf(first()); value.Node != nil {
			return value, true
		}
		return e.providedFunctions(first()), true
	case (name == "useId" || name == "createUniqueId") && (n.Kids[0].IsGlobal(name) || isFrom("")):
		_, within := e.program.File.Resolve(n.Span)
		return Value{Type: dom.SomeStringType, Node: n, Identity: "{useId()}#" + strconv.Itoa(within.Start) + "." + strconv.Itoa(env.Serial)}, true
	case name == "cloneElement" && isFrom("react", "preact"):
		return e.cloneElement(n, e.Arguments(n, env)), true
	case name == "isValidElement" && isFrom("react", "preact"):
		if value := first(); value.Type != dom.UnknownType {
			return BooleanOf(n, value.Type == dom.ElementType), true
		}
	case (name == "only" || name == "toArray" || name == "map") && n.Kids[0].Kind == Member && n.Kids[0].Kids[0].Text == "Children" && isFrom("react", "preact"):
		return e.children(n, e.Arguments(n, env)), true
	case name == "inject" && isFrom("@angular/core"):
		return instance(n, first()), true
	}
	return Value{}, false
}

// cloneElement returns an element whose Fields are the props that it is given beside its own.
func (e *Evaluator) cloneElement(n *Node, arguments Value) Value {
	element := arguments.at(0).clone()
	if element.Type != dom.ElementType || len(arguments.Items) > 2 || !e.merge(&element, arguments.at(1), n) {
		return Value{}
	}
	return element
}

// children evaluates the functions of React.Children.
func (e *Evaluator) children(n *Node, arguments Value) Value {
	if n.CalleeName() == "only" {
		return arguments.at(0)
	}
	list := e.flatten(n, ListOf(n, arguments.at(0)))
	if list.Type != dom.ArrayType || list.Open != nil || slices.ContainsFunc(list.Items, func(child Value) bool { return !child.Known() || child.Type == dom.ArrayType }) {
		return Value{}
	}
	list = ListOf(n, slices.DeleteFunc(list.Items, func(child Value) bool { return child.Nullish() || child.Type == dom.BooleanType })...)
	if n.CalleeName() == "map" {
		return e.mapItems(n, list, arguments.at(1))
	}
	return list
}

// elementProps returns the props of an element, with those that cloneElement has given it.
func (e *Evaluator) elementProps(element Value) Value {
	props, given := e.propsOf(element.Node, element.Env), element
	if given.Type = dom.ObjectType; props.Type != dom.ObjectType || !e.merge(&props, given, element.Node) {
		return Value{}
	}
	return props
}

// propsOf returns what a component is called with, less its children.
func (e *Evaluator) propsOf(element *Node, env *Env) Value {
	props := Value{Type: dom.ObjectType, Node: element.Kids[1]}
	for _, attribute := range element.Kids[1].Kids {
		value := Value{Node: attribute}
		switch given := attribute.Kid(0); {
		case attribute.Kind == Spread:
			if !e.merge(&props, e.Eval(given, env), attribute) {
				return Value{}
			}
			continue
		case given == nil:
			value = BooleanOf(attribute, true)
		case given.Kind == JSXText && !strings.ContainsAny(given.Text, "&\n"):
			value = TextOf(given, strings.Clone(given.Text))
		case given.Kind == JSXText:
			value.Type = dom.SomeStringType
		case given.Kind == Slot && len(given.Kids) > 0:
			value = e.Eval(given.Kids[0], env)
		}
		props.set(Field{Key: strings.Clone(attribute.Text), Value: value, Span: attribute.Span})
	}
	if len(element.Kids) > 2 {
		props.set(Field{Key: "children", Value: Value{Node: element}})
	}
	return props
}
