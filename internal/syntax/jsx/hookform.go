package jsx

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// hookOf returns the call of react-hook-form's useForm or useFormContext that
// the callee of call is this method of, or nil.
func hookOf(call *js.Node, method string) *js.Node {
	if call.Kind != js.Call {
		return nil
	}
	var form *js.Node
	switch callee := call.Kids[0]; {
	case callee.Is(js.Member, method):
		form = callee.Kids[0]
	case callee.Binding != nil && callee.Binding.Name.Parent.Is(js.Property, method):
		if holder := callee.Binding.Name.Parent.Parent.Parent; holder.Kind == js.Declarator {
			form = holder.Kid(1)
		}
	}
	if form == nil {
		return nil
	}
	if form = js.Follow(form); form.Kind == js.Call {
		if module, name := form.Kids[0].Binding.Imported(); module == "react-hook-form" && (name == "useForm" || name == "useFormContext") {
			return form
		}
	}
	return nil
}

// register adds the props of react-hook-form's register("name"), and reports whether call is that.
// Its rules are checked by script, and become attributes only in a form that is progressive.
func (b *builder) register(call *js.Node, env *js.Env, add func(string, js.Value)) bool {
	hook := hookOf(call, "register")
	if hook == nil && call.CalleeName() != "register" || len(call.Kids) < 2 {
		return false
	}
	arguments := b.Arguments(call, env)
	name, rules := arguments.Get("0"), arguments.Get("1")
	if hook == nil && name.Type != dom.StringType {
		return false
	}
	unknown := js.Value{Node: call}
	if !name.Known() {
		name = js.Value{Type: dom.SomeStringType, Node: call.Kids[1]}
	}
	add("name", name)

	// The settings of a form that is set up elsewhere are unknown.
	settings := unknown
	if hook != nil {
		if _, imported := hook.Kids[0].Binding.Imported(); imported == "useForm" {
			settings = b.Arguments(hook, env).Get("0")
		}
	}
	option := func(options js.Value, key string) js.Value {
		if options.Nullish() {
			return options
		} else if value := options.Get(key); value.Known() {
			return value
		}
		return unknown
	}
	switch own, all := option(rules, "disabled"), option(settings, "disabled"); {
	case own.Known() && own.Truthy():
		add("disabled", own)
	case !own.Known() || !all.Known():
		add("disabled", unknown)
	case !own.Nullish() || !all.Nullish():
		add("disabled", all)
	}
	if progressive := option(settings, "progressive"); !progressive.Known() || progressive.Truthy() {
		for _, key := range [...]string{"required", "min", "max", "minLength", "maxLength", "pattern"} {
			rule := option(rules, key)
			if rule.Type == dom.ObjectType {
				rule = option(rule, "value")
			}
			switch {
			case progressive.Known():
				add(key, rule)
			case !rule.Nullish():
				add(key, unknown)
			}
		}
	}
	return true
}
