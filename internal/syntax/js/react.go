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
	// created is the call of createContext, or nil for an unknown component. run tells apart those of one factory.
	created *Node
	run     *Env
	value   Value
}

// With returns c with one more value, for the context that createContext gave.
func (c *Context) With(context, value Value) *Context {
	return &Context{c, context.Node, context.Env, value}
}

// IsContext reports whether a value is what createContext gave.
func (v Value) IsContext() bool {
	return v.Type == dom.InstanceType && v.Node.CalleeName() == "createContext"
}

// Obscured returns c for what stands inside an unknown component, which may provide anything.
func (c *Context) Obscured() *Context { return &Context{outer: c} }

// contextValue is unknown if no provider is in sight, since one may stand further out. But a model gives
// a default to the context of a group of controls, whose provider would stand within the form.
func (e *Evaluator) contextValue(context Value, c *Context) Value {
	if !context.IsContext() {
		return Value{}
	}
	isObscured := false
	for ; c != nil; c = c.outer {
		if c.created == context.Node && c.run == context.Env {
			return c.value
		}
		isObscured = isObscured || c.created == nil
	}
	if fallback := context.Node.Kid(1); fallback != nil && !isObscured && e.FileOf(fallback).IsModel {
		return e.Eval(fallback, e.Top)
	}
	return Value{}
}

// providedFunctions returns the function, or the functions, in the value of a context that has only one provider, wherever that is mounted.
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
		if value.Type == dom.FunctionType {
			return value
		}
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
	case n.LoadsLazily() && isFrom("react", "preact", "solid-js", "next/dynamic"):
		component := e.Apply(first(), ListOf(n))
		if component.Type != dom.FunctionType {
			component = e.Get(component, "default")
		}
		return component, true
	case name == "createContext" && isFrom("react", "preact", "solid-js"):
		return Value{Type: dom.InstanceType, Node: n}, true
	case (name == "useContext" || name == "use") && isFrom("react", "preact", "solid-js"):
		if value := e.contextValue(first(), env.provided); value.Node != nil {
			return value, true
		}
		return e.providedFunctions(first()), true
	case (name == "useId" || name == "createUniqueId") && (n.Kids[0].IsGlobal(name) || isFrom("")):
		_, within := e.program.File.Resolve(n.Span)
		return Value{Type: dom.SomeStringType, Node: n, Identity: "{useId()}#" + strconv.Itoa(within.Start) + "." + strconv.Itoa(env.Serial)}, true
	case name == "cloneElement" && isFrom("react", "preact"):
		return e.cloneElement(n, e.Arguments(n, env)), true
	case name == "createElement" && isFrom("react", "preact"):
		create := e.valueFrom(e.export(n, "react/create-element", "default", longestImportChain), n)
		return e.Apply(create, e.Arguments(n, env)), true
	case name == "isValidElement" && isFrom("react", "preact"):
		if value := first(); value.Type != dom.UnknownType {
			return BooleanOf(n, value.Type == dom.ElementType), true
		}
	case (name == "only" || name == "toArray" || name == "map") && n.Kids[0].Kind == Member && n.Kids[0].Kids[0].Text == "Children" && isFrom("react", "preact"):
		return e.children(n, e.Arguments(n, env)), true
	case name == "inject" && isFrom("@angular/core"):
		return e.instance(n, first(), Value{}), true
	case name == "isKnown", name == "initial", name == "choices":
		return e.modelCall(n, first)
	}
	return Value{}, false
}

// LoadsLazily reports whether n has the shape of lazy(() => import("…")), or of Next's dynamic.
func (n *Node) LoadsLazily() bool {
	return (n.CalleeName() == "lazy" || n.CalleeName() == "dynamic") && len(n.Kids) > 1 && n.Kids[1].Kind == Function
}

// cloneElement returns an element whose Fields are the props that it is given beside its own.
func (e *Evaluator) cloneElement(n *Node, arguments Value) Value {
	element := arguments.at(0).clone()
	if element.Type != dom.ElementType || !e.merge(&element, arguments.at(1), n) {
		return Value{}
	}
	if children := arguments.Items[min(2, len(arguments.Items)):]; len(children) == 1 {
		element.set(Field{Key: "children", Value: children[0]})
	} else if len(children) > 1 {
		element.set(Field{Key: "children", Value: ListOf(n, children...)})
	}
	return element
}

// children evaluates the functions of React.Children.
func (e *Evaluator) children(n *Node, arguments Value) Value {
	if n.CalleeName() == "only" {
		return arguments.at(0)
	}
	// Twice, since one child may be a list.
	list := e.flatten(n, e.flatten(n, ListOf(n, arguments.at(0))))
	if list.Type != dom.ArrayType || list.Open != nil || slices.ContainsFunc(list.Items, func(child Value) bool { return !child.Known() || child.Type == dom.ArrayType }) {
		return Value{}
	}
	list = ListOf(n, slices.DeleteFunc(list.Items, func(child Value) bool { return child.Nullish() || child.Type == dom.BooleanType })...)
	if n.CalleeName() == "map" {
		return e.mapItems(n, list, arguments.at(1))
	}
	return list
}

// elementPart returns the type of an element, or its props with those that cloneElement has given it.
func (e *Evaluator) elementPart(element Value, key string) Value {
	switch tag := element.Node.Kids[0]; {
	case key == "props" && e.PropsOf != nil:
		return e.within(func() Value { return e.PropsOf(element) })
	case key != "type" || element.Node.Text == "":
		return Value{}
	case tag.Kind == Empty:
		return TextOf(tag, strings.Clone(element.Node.Text))
	default:
		return e.Eval(tag, element.Env)
	}
}

// taggedTemplate evaluates a template whose tag is a package's, such as styled.input. Its model gets the text.
func (e *Evaluator) taggedTemplate(n *Node, env *Env) Value {
	if len(n.Kids) != 2 || n.Kids[1].Kind != Template {
		return Value{}
	}
	tag := e.Eval(n.Kids[0], env)
	if tag.Native != nil {
		return tag.Native.Call(e, n, ListOf(n, e.Eval(n.Kids[1], env)))
	}
	if tag.Type != dom.FunctionType || !e.FileOf(tag.Node).IsModel {
		return Value{}
	}
	return e.Apply(tag, ListOf(n, e.Eval(n.Kids[1], env)))
}

// modelCall evaluates the functions that only models have, and reports whether a call is of one.
func (e *Evaluator) modelCall(n *Node, argument func() Value) (Value, bool) {
	switch callee := n.Kids[0]; {
	case !e.FileOf(n).IsModel:
	case callee.IsGlobal("isKnown"):
		return BooleanOf(n, argument().Known()), true
	case callee.IsGlobal("initial"):
		return e.Initial(argument()), true
	case callee.IsGlobal("choices"):
		choices := e.Choices(argument())
		if len(choices) == 1 {
			return ListOf(n, choices...), true
		}
		list := ListOf(n)
		list.pushMaybe(n, choices...)
		return list, true
	}
	return Value{}, false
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
