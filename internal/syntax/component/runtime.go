package component

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// host tells the evaluator what the frameworks add to JavaScript: components as modules, their own names, and their functions.
type host struct {
	js.Host
	renderer *renderer
}

func (h *host) Parse(file *source.File) *js.Program {
	if syntaxOf(file) == "" {
		return h.Host.Parse(file)
	}
	t := load(h.renderer.page, file)
	if t == nil {
		return nil
	}
	h.renderer.templates[t.function] = t
	return t.program
}

func (h *host) Read(name *js.Node, env *js.Env, value js.Value) js.Value {
	r := h.renderer
	use := r.instanceOf(name, env)
	if use == nil {
		return value
	}
	value = r.read(use, name, value)
	if r.isChangedByChild(use.template, name.Text, unwrapped(value)) {
		return js.Value{}
	}
	if keys := use.boundKeys[name.Text]; keys != nil {
		return r.withUnknownKeys(value, keys)
	}
	return value
}

// withUnknownKeys returns a list, or a ref of one, in whose items some properties are unknown.
func (r *renderer) withUnknownKeys(list js.Value, keys []string) js.Value {
	if isRef(list) {
		return refOf(list.Node, r.withUnknownKeys(unwrapped(list), keys))
	}
	if list.Type != dom.ArrayType || list.Open != nil || !r.Spend(list.Size()+len(list.Items)*len(keys)) {
		return js.Value{}
	}
	items := slices.Clone(list.Items)
	for i, item := range items {
		if item.Type != dom.ObjectType {
			continue
		}
		fields := slices.Clone(item.Fields)
		for _, key := range keys {
			fields = append(fields, js.Field{Key: key})
		}
		items[i] = r.withFields(item, fields)
	}
	return js.ListOf(list.Node, items...)
}

// read returns what a name in a component's file gives.
func (r *renderer) read(use *instance, name *js.Node, value js.Value) js.Value {
	switch {
	case use.syntax == dom.Vue:
		return r.readInVue(use, name, value)
	case name.IsGlobal("Astro") && use.syntax == dom.Astro:
		return js.RecordOf(name, name, []js.Field{{Key: "props", Value: use.given}})
	case use.syntax != dom.Svelte:
	case name.IsGlobal("$$props"):
		return use.given
	case name.IsGlobal("$$restProps"):
		return r.without(use.given, func(key string) bool { return key == "children" || slices.Contains(use.exported, key) })
	case name.IsGlobal("$$slots"):
		return use.slots
	}
	return value
}

// without returns an object less some of its properties.
func (r *renderer) without(object js.Value, isLeftOut func(key string) bool) js.Value {
	if object.Type != dom.ObjectType || !r.Spend(len(object.Fields)) {
		return js.Value{}
	}
	return r.withFields(object, slices.DeleteFunc(slices.Clone(object.Fields), func(field js.Field) bool { return isLeftOut(field.Key) }))
}

// lend is [js.Evaluator.Lend] for a value that no attribute hands down.
func (r *renderer) lend(value js.Value) js.Value { return r.Lend(value, source.Span{}) }

// withFields returns an object that is as open as another.
func (r *renderer) withFields(object js.Value, fields []js.Field) js.Value {
	record := js.RecordOf(object.Node, object.Open, fields)
	record.Bounded, record.Given = object.Bounded, object.Given
	return r.lend(record)
}

// frameworkFunction returns the name of the function of Vue or Svelte that a call is of, or "". Many need no import.
func (r *renderer) frameworkFunction(call *js.Node) string {
	callee := call.Kids[0]
	switch receiver, method := call.Method(); {
	case callee.IsGlobal(callee.Text):
		return callee.Text
	case receiver != nil && receiver.IsGlobal(receiver.Text) && strings.HasPrefix(receiver.Text, "$"):
		return receiver.Text + "." + method
	}
	if specifier, export := r.ImportOf(callee); slices.Contains([]string{"vue", "#imports", "#app", "svelte", "@vueuse/core"}, specifier) {
		return export
	}
	return ""
}

func (h *host) Call(e *js.Evaluator, call *js.Node, env *js.Env) js.Value {
	r := h.renderer
	argument := func(i int) js.Value { return e.Arguments(call, env).Get(strconv.Itoa(i)) }
	use, name := r.instances[env.Provided()], r.frameworkFunction(call)
	switch name {
	case "$bindable", "$derived", "markRaw", "readonly", "$state.snapshot":
		return argument(0)
	case "$derived.by", "untrack":
		return e.Apply(argument(0), js.ListOf(call))
	case "$state", "$state.raw":
		return r.stateOf(call, env, argument(0))
	case "createContext":
		return contextPair(call, env)
	case "setContext":
		return argument(1)
	}
	if value, isVues := r.callInVue(name, call, env); isVues {
		return value
	}
	switch receiver, method := call.Method(); {
	case use == nil:
	case name == "$props":
		return use.given
	case name == "$props.id":
		return js.Value{Type: dom.SomeStringType, Node: call, Identity: "{$props.id()}#" + strconv.Itoa(use.env.Serial)}
	case name == "inject":
		return r.injected(use.around, argument(0))
	case name == "getContext":
		return r.injected(use, argument(0))
	case method == "has" && receiver.Is(js.Member, "slots") && receiver.Kids[0].IsGlobal("Astro"):
		if slot := argument(0); slot.Primitive() && use.slots.Get(slot.Text).Known() {
			return js.BooleanOf(call, use.slots.Field(slot.Text) != nil)
		}
	case call.CalleeName() == "defineField" && len(call.Kids) == 2 && r.comesFromCallOf(call.Kids[0], "vee-validate"):
		// The attributes that it gives are only listeners.
		return js.ListOf(call, refOf(call, js.Value{}), refOf(call, js.RecordOf(call, nil, nil)))
	case call.Kids[0].Kind == js.Ident:
		switch accessor := e.Eval(call.Kids[0], env); {
		case isAccessor(accessor, contextGetter):
			return r.injected(use, accessor)
		case isAccessor(accessor, contextSetter):
			return argument(0)
		}
	}
	return h.Host.Call(e, call, env)
}

// stateOf returns the value that some state starts with, if it can be seen to keep it.
// Any file may change a module's state, and any component an object that it is handed. An empty list is there to be filled.
func (r *renderer) stateOf(call *js.Node, env *js.Env, initial js.Value) js.Value {
	use := r.instanceOf(call, env)
	if use == nil || !call.Within(use.function) || !initial.Primitive() && initial.Identity == "" && len(initial.Items) == 0 {
		return js.Value{}
	}
	// Any component below may change a list that is provided.
	isProvided := func(read *js.Node) bool {
		for above := range read.Ancestors() {
			if name := above.CalleeName(); name == "provide" || name == "setContext" {
				return true
			}
		}
		return false
	}
	if holder := call.Parent; len(initial.Items) > 0 && holder.Kind == js.Declarator && holder.Kids[0].Binding != nil &&
		slices.ContainsFunc(holder.Kids[0].Binding.Uses, isProvided) {
		return js.Value{}
	}
	return initial
}
