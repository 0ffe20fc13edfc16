package component

import (
	"slices"
	"strconv"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// refText tells a ref from other instances. Its one field is "value".
const refText = "ref"

func refOf(at *js.Node, content js.Value) js.Value {
	ref := js.RecordOf(at, at, []js.Field{{Key: "value", Value: content}})
	ref.Type, ref.Text = dom.InstanceType, refText
	return ref
}

func isRef(value js.Value) bool { return value.Type == dom.InstanceType && value.Text == refText }

// unwrapped returns what a ref holds, and any other value as it is.
func unwrapped(value js.Value) js.Value {
	if isRef(value) {
		return value.Get("value")
	}
	return value
}

// callInVue evaluates a call of one of Vue's functions, and reports whether it is one.
func (r *renderer) callInVue(name string, call *js.Node, env *js.Env) (js.Value, bool) {
	argument := func(i int) js.Value { return r.Arguments(call, env).Get(strconv.Itoa(i)) }
	called := func(value js.Value) js.Value {
		if value.Type == dom.FunctionType {
			return r.Apply(value, js.ListOf(call))
		}
		return unwrapped(value)
	}
	switch name {
	case "ref", "shallowRef":
		if content := r.stateOf(call, env, argument(0)); r.keepsValue(call, content) {
			return refOf(call, content), true
		}
		return refOf(call, js.Value{}), true
	case "defineModel", "useState", "useTemplateRef", "useVModel":
		return refOf(call, js.Value{}), true
	case "computed":
		getter := argument(0)
		if getter.Type == dom.ObjectType {
			getter = getter.Get("get")
		}
		return refOf(call, called(getter)), true
	case "toRef":
		if key := argument(1); len(call.Kids) == 3 && key.Primitive() {
			return refOf(call, unwrapped(argument(0).Get(key.Text))), true
		} else if source := argument(0); len(call.Kids) == 2 && (isRef(source) || source.Type == dom.FunctionType) {
			return refOf(call, called(source)), true
		}
		return refOf(call, js.Value{}), true
	case "toRefs":
		return r.mapFields(argument(0), func(value js.Value) js.Value { return refOf(call, unwrapped(value)) }), true
	case "unref":
		return unwrapped(argument(0)), true
	case "toValue":
		return called(argument(0)), true
	case "reactive":
		return r.reactive(call, env, argument(0)), true
	case "reactiveOmit":
		keys := r.Arguments(call, env)
		if keys.Open != nil || len(keys.Items) == 0 || slices.ContainsFunc(keys.Items[1:], func(key js.Value) bool { return !key.Primitive() }) {
			return js.Value{}, true
		}
		return r.without(keys.Items[0], func(key string) bool {
			return slices.ContainsFunc(keys.Items[1:], func(omitted js.Value) bool { return omitted.Text == key })
		}), true
	case "defineAsyncComponent":
		return r.Get(called(argument(0)), "default"), true
	}
	use := r.instances[env.Provided()]
	switch {
	case use == nil || use.syntax != dom.Vue:
	case name == "defineProps", name == "withDefaults":
		return r.vueProps(use), true
	case name == "useAttrs":
		return r.attrsOf(use), true
	case name == "useSlots":
		return use.slots, true
	case name == "resolveComponent" && argument(0).Type == dom.StringType:
		return r.registered(argument(0).Text, use.template), true
	}
	return js.Value{}, false
}

func (r *renderer) mapFields(object js.Value, change func(js.Value) js.Value) js.Value {
	if object.Type != dom.ObjectType || !r.Spend(len(object.Fields)) {
		return js.Value{}
	}
	fields := slices.Clone(object.Fields)
	for i := range fields {
		fields[i].Value, fields[i].Optional = change(fields[i].Value), nil
	}
	return r.withFields(object, fields)
}

// reactive keeps of an object only what isn't state: its refs, which answer for themselves, and what it was handed.
func (r *renderer) reactive(call *js.Node, env *js.Env, object js.Value) js.Value {
	if object.Type != dom.ObjectType {
		return r.stateOf(call, env, object)
	}
	object.Open, object.Bounded = call, false
	return r.mapFields(object, func(value js.Value) js.Value {
		if isRef(value) && value.Node.CalleeName() != "ref" || value.Identity != "" {
			return unwrapped(value)
		}
		return js.Value{}
	})
}

// keepsValue reports whether the ref that a call makes is only ever read.
func (r *renderer) keepsValue(call *js.Node, content js.Value) bool {
	if call.Parent.Kind != js.Declarator || call.Parent.Kids[0].Binding.Init() != call {
		return false
	}
	return !slices.ContainsFunc(call.Parent.Kids[0].Binding.Uses, func(use *js.Node) bool {
		switch {
		case use.Parent.Is(js.Member, "value"):
			return r.MayChangeAt(use.Parent, content)
		case isInMarkup(use):
			return r.MayChangeAt(use, content)
		}
		return use.Parent.CalleeName() != "watch"
	})
}

// readInVue returns what a name in a component's file gives. In the markup, and on "this", Vue adds names and unwraps refs.
func (r *renderer) readInVue(use *instance, name *js.Node, value js.Value) js.Value {
	variable := name.Binding
	switch {
	case name.Kind == js.Member:
		if use.options == nil || !name.Within(use.options) {
			return value
		}
		value = js.Value{}
	case variable != nil && !use.hidesModule && !isRef(value), !isInMarkup(name):
		return value
	case variable != nil && isInMarkup(variable.Name):
		return value
	case variable != nil && !use.hidesModule:
		return unwrapped(value)
	case variable != nil:
		value = js.Value{}
	}
	switch key := name.Text; {
	case key == "$attrs":
		return r.attrsOf(use)
	case key == "$slots":
		return use.slots
	case key == "$props":
		return r.vueProps(use)
	case r.declaredBy(use.template).find(key) != nil, r.declaredBy(use.template).isOpen && use.given.Field(key) != nil:
		return r.vueProps(use).Get(key)
	case use.options != nil && key != "" && key != "undefined":
		return use.values.Get("."+key, func() js.Value { return r.member(use, key) })
	}
	return value
}

// option returns the code of one of a Vue component's options, or nil.
func (t *template) option(key string) *js.Node {
	if t.options == nil || t.options.Property(key) == nil {
		return nil
	}
	return js.Follow(t.options.Property(key).Kids[0])
}

// optionValue returns an option's value or, if that is a function, what it gives for a use.
func (r *renderer) optionValue(use *instance, option *js.Node) js.Value {
	value := r.Eval(option, r.Top)
	if value.Type == dom.FunctionType {
		return r.Render(value, js.ListOf(option, js.Value{}), use.context)
	}
	return value
}

func (r *renderer) setupArguments(use *instance) js.Value {
	context := js.RecordOf(use.options, use.options, []js.Field{{Key: "attrs", Value: r.attrsOf(use)}, {Key: "slots", Value: use.slots}})
	return js.ListOf(use.options, r.vueProps(use), context)
}

// member returns what the Options API gives a component under a name.
func (r *renderer) member(use *instance, key string) js.Value {
	if setup := use.option("setup"); setup != nil {
		exposed := use.values.Get("setup", func() js.Value {
			if function := r.Eval(setup, r.Top); function.Type == dom.FunctionType {
				return r.Render(function, r.setupArguments(use), use.context)
			}
			return js.Value{}
		})
		if value := exposed.Get(key); value.Type != dom.UndefinedType {
			return r.unlessChanged(use, key, unwrapped(value))
		}
	}
	for _, group := range [...]string{"computed", "methods"} {
		if option := use.option(group); option != nil && option.Property(key) != nil {
			function := r.Eval(option.Property(key).Kids[0], r.Top)
			if function.Type == dom.ObjectType {
				function = function.Get("get")
			}
			if group == "computed" && function.Type == dom.FunctionType {
				return r.Render(function, js.ListOf(option, js.Value{}), use.context)
			}
			return function
		}
	}
	// Data may be changed under no name, or by a mixin.
	if option := use.option("data"); option != nil && !r.declaredBy(use.template).isOpen && !use.handsOutThis {
		data := use.values.Get("data", func() js.Value { return r.optionValue(use, option) })
		if field := data.Field(key); field != nil && !isStateToFill(field.Value, option) {
			return r.unlessChanged(use, key, field.Value)
		}
	}
	isKey := func(n *js.Node) bool { return n.Is(js.String, key) }
	if option := use.option("inject"); option != nil && slices.ContainsFunc(option.Kids, isKey) {
		return unwrapped(r.injected(use.around, js.TextOf(option, key)))
	}
	return js.Value{}
}

// isStateToFill reports whether some data starts out empty, or as an object of its own with an empty part, as the model of a form does.
func isStateToFill(value js.Value, data *js.Node) bool {
	isEmpty := func(field js.Field) bool { return !field.Value.Truthy() || isStateToFill(field.Value, data) }
	return value.Type == dom.ArrayType && len(value.Items) == 0 ||
		value.Type == dom.ObjectType && value.Node.Within(data) && (len(value.Fields) == 0 || slices.ContainsFunc(value.Fields, isEmpty))
}

// unlessChanged returns the value of a prop or of some data, unless the component may change what it reads by that name.
func (r *renderer) unlessChanged(use *instance, key string, value js.Value) js.Value {
	for _, read := range r.MembersNamed(use.function, key) {
		isOwn := read.Kind == js.Ident || read.Kids[0].Is(js.Keyword, "this") || read.Kids[0].Text == "props"
		if !r.Spend(1) || isOwn && r.MayChangeAt(read, value) {
			return js.Value{Node: use.function, Given: value.Given}
		}
	}
	return value
}
