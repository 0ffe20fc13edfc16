package js

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/internal/dom"
)

// Where a value is unknown, it is often still one of a few that are written out. This file lists those.

// mostChoices bounds the values that one expression is taken to choose from.
const mostChoices = 64

// Choices returns the values that v may be: the arms of a condition, or what a function may return.
// Some may be unknown. If nothing more can be told, it is v alone.
func (e *Evaluator) Choices(v Value) []Value { return e.choices(v, nil) }

// choices is [Evaluator.Choices] for an arm of the values in path. One of those may be an arm of itself, as in var a = a || {}.
func (e *Evaluator) choices(v Value, path []Value) []Value {
	n := v.Node
	if v.Type != dom.UnknownType || n == nil || v.Env == nil || len(path) > mostChoices {
		return []Value{v}
	}
	if slices.ContainsFunc(path, func(outer Value) bool { return outer.Node == n && outer.Env == v.Env }) {
		return []Value{{Node: n}}
	}
	var arms []*Node
	var choices []Value
	switch {
	case n.Kind == Conditional:
		arms = n.Kids[1:]
	case n.Is(Binary, "&&"):
		arms, choices = n.Kids[1:], []Value{BooleanOf(n, false)}
	case n.IsLogical():
		arms = n.Kids
	case n.Kind == Member && len(n.Kids) > 1:
		// The key is computed.
		if table := e.Eval(n.Kids[0], v.Env); table.Type == dom.ObjectType && table.Open == nil && len(table.Fields) <= mostChoices && e.Spend(len(table.Fields)) {
			choices = []Value{undefined(n)}
			for _, field := range table.Fields {
				choices = append(choices, field.Value)
			}
			return choices
		}
	case n.Kind == Block && n.Parent != nil && n.Parent.Kind == Function:
		var mayFall bool
		if arms, mayFall = e.Results(n.Parent, v.Env); mayFall {
			choices = []Value{undefined(n)}
		}
	}
	e.depth++
	defer func() { e.depth-- }()
	for _, arm := range arms {
		if e.depth >= deepestValue || !e.Spend(1) {
			return []Value{v}
		}
		if choices = append(choices, e.choices(e.Eval(arm, v.Env), append(path, v))...); len(choices) > mostChoices {
			return []Value{v}
		}
	}
	if len(arms) == 0 {
		return []Value{v}
	}
	return choices
}

// isNeverUndefined reports whether an unknown value is a choice among texts, so that no default replaces it.
func (e *Evaluator) isNeverUndefined(v Value) bool {
	return !slices.ContainsFunc(e.Choices(v), func(choice Value) bool { return choice.Type != dom.StringType })
}

// Items returns a value as a list of all that it may hold, if any of that can be told; and otherwise the zero value.
func (e *Evaluator) Items(v Value) Value {
	if v.Type != dom.UnknownType || v.Node == nil || v.Env == nil {
		if v.Type != dom.ArrayType {
			return Value{}
		}
		return v
	}
	choices := e.Choices(v)
	if len(choices) == 1 && choices[0].Node == v.Node {
		return e.within(func() Value { return e.collected(v) })
	}
	list := ListOf(v.Node)
	for _, choice := range choices {
		if !choice.Known() || choice.Truthy() {
			e.addMaybe(&list, e.within(func() Value { return e.Items(choice) }))
		}
	}
	return list.ifAny()
}

// addMaybe adds the items of one list to another, as items that may be missing.
func (e *Evaluator) addMaybe(list *Value, more Value) {
	if more.Type != dom.ArrayType || !more.IsListed() || !e.Spend(len(more.Items)) {
		list.Open, list.Bounded = list.Node, false
	}
	for _, item := range more.Items {
		isSame := func(other Value) bool {
			return other.Node == item.Node && other.Env == item.Env && other.stored == item.stored && item.isObject()
		}
		if len(list.Items) > mostChoices || !slices.ContainsFunc(list.Items, isSame) {
			list.pushMaybe(list.Node, item)
		}
	}
}

// ifAny returns the zero value for a list of which nothing is known.
func (v Value) ifAny() Value {
	if len(v.Items) == 0 {
		return Value{}
	}
	return v
}

// collected returns the objects that code anywhere puts in the array, the Map or the Set of a variable or a field.
func (e *Evaluator) collected(v Value) Value {
	var sources, uses []*Node
	var isChanged func(item reference) bool
	env, holder := v.Env, v.Node
	if imported := e.Origin(holder).Node; holder.Kind == Ident && imported != nil && imported.Kind == Ident {
		holder, env = imported, e.Top
	}
	// A new Map or Set stands for the variable or the field that holds it.
	if IsEmptyCollection(holder) && (holder.Parent.Kind == Declarator || holder.Parent.Is(Assign, "=")) {
		holder = holder.Parent.Kids[0]
	} else if IsEmptyCollection(holder) && holder.Parent.Kind == Property && holder.Parent.Parent.Kind == Class {
		for _, member := range e.MembersNamed(holder, holder.Parent.Text) {
			if member.Kid(0).Is(Keyword, "this") {
				holder = member
			}
		}
	}
	switch variable := holder.Binding; {
	case variable != nil && variable.Name.Parent.Kind == Declarator && !variable.Name.Parent.Parent.Parent.Is(Loop, "of"):
		holder, env = variable.Name, env.Owner(variable)
		sources, uses = slices.Clone(holder.Parent.Kids[1:]), slices.Concat(variable.Uses, variable.Writes, e.importedUses(variable.Name))
		isChanged = func(item reference) bool { return e.mayChange(variable, item) }
	case holder.Kind == Member && holder.Kids[0].Is(Keyword, "this") && holder.thisHolder() != nil:
		class, key := holder.thisHolder(), holder.Text
		if property := class.Property(key); property != nil && property.Kids[0].Kind != Empty {
			sources = property.Kids[:1:1]
		}
		uses, env = e.MembersNamed(class, key), env.around(class)
		holder, isChanged = uses[0], func(item reference) bool { return e.altersByKey(class, key, item, nil) }
	default:
		return Value{}
	}
	// A function that calls itself makes its collection anew each time.
	if e.gathering[holder] {
		return Value{}
	}
	e.gathering[holder] = true
	defer delete(e.gathering, holder)
	gather := func() Value {
		list := ListOf(holder)
		for _, given := range sources {
			e.addMaybe(&list, e.startOf(given, env))
		}
		for _, use := range uses {
			e.collect(&list, use, env)
		}
		for i, item := range list.Items {
			// Only objects are followed to where they may be changed, or added.
			if item.Type != dom.ObjectType && item.Type != dom.InstanceType && item.Type != dom.UnknownType || !e.Spend(1) {
				return Value{}
			} else if item.Type != dom.InstanceType && isChanged(reference{value: item}.in(anyKey)) {
				list.Items[i] = Value{Node: item.Node, Optional: true, stored: item.stored}
			}
		}
		if slices.ContainsFunc(sources, func(given *Node) bool { return given.Kind == New && given.Kids[0].IsGlobal("Map") }) {
			list = list.entries()
		}
		return list.ifAny()
	}
	if env == e.Top {
		return e.collections.Get(holder, gather)
	}
	return env.values.Get(holder.Parent, gather)
}

// entries returns the values of a Map as the pairs that a loop over it gets.
func (v Value) entries() Value {
	pairs := Value{Type: dom.ArrayType, Node: v.Node, Open: v.Open, Bounded: v.Bounded, isMap: true}
	for _, item := range v.Items {
		pair := ListOf(item.Node, *cmp.Or(item.key, &Value{}), item)
		pair.Optional, pair.stored = item.Optional, item.stored
		pairs.push(pair)
	}
	return pairs
}

// values returns the values of a Map, given its entries. Any other list is returned as it is.
func (v Value) values() Value {
	if !v.isMap {
		return v
	}
	list := Value{Type: dom.ArrayType, Node: v.Node, Open: v.Open, Bounded: v.Bounded}
	for _, pair := range v.Items {
		list.push(pair.Items[1])
	}
	return list
}

// startOf returns the items of what a collection is set to.
func (e *Evaluator) startOf(given *Node, env *Env) Value {
	if IsEmptyCollection(given) || given.Kind == Keyword {
		return ListOf(given)
	}
	// What is made of the collection itself, as in list = list.filter(…), adds nothing.
	if receiver, method := given.Method(); method == "filter" && given.Parent.Kind == Assign &&
		e.program.File.Slice(receiver.Span) == e.program.File.Slice(given.Parent.Kids[0].Span) {
		return ListOf(given)
	}
	return e.Items(e.Eval(given, env))
}

// collect adds to a list what one use of a collection puts in it.
func (e *Evaluator) collect(list *Value, use *Node, owner *Env) {
	collection := list.Node
	user := use.Parent
	var added []*Node
	switch {
	case user.Is(Assign, "=") && user.Kids[0] == use:
		e.addMaybe(list, e.startOf(user.Kids[1], owner))
	case user.Kind != Member || user.Kids[0] != use:
		// Under another name, more may be put in.
		if use.isTarget() || e.alters(use, reference{value: ListOf(use)}) {
			list.Open, list.Bounded = use, false
		}
	case user.Parent.Is(Assign, "=") && user.Parent.Kids[0] == user && user.Text != "length":
		added = user.Parent.Kids[1:]
	case !user.IsCallee():
	case user.Text == "push", user.Text == "unshift", user.Text == "add":
		added = user.Parent.Kids[1:]
	case user.Text == "set", user.Text == "splice":
		added = user.Parent.Kids[min(len(user.Parent.Kids), map[string]int{"set": 2, "splice": 3}[user.Text]):]
	}
	for _, item := range added {
		given := func(env *Env) Value { return e.array(item, []*Node{item}, env) }
		var runs []Run
		if !isInOwnFunction(item, collection) {
			runs = e.runs(item, owner, 0)
		} else {
			// A registry is filled by its callers. The collections that those use in turn are too far from any tool.
			if e.isSeekingCallers {
				list.Open, list.Bounded = use, false
				return
			}
			e.isSeekingCallers = true
			runs = e.Runs(item, func(env *Env) Value {
				// In a Map, the key may be the name.
				if value := given(env).at(0); user.Text != "set" || e.Get(value, "name").Type != dom.UndefinedType {
					return value
				}
				return RecordOf(item, nil, []Field{{Key: "name", Value: e.Eval(user.Parent.Kids[1], env)}})
			})
			e.isSeekingCallers = false
			if e.isOpenToOthers(item) {
				list.Open, list.Bounded = use, false
			}
		}
		for _, run := range runs {
			more := given(run.Env).clone()
			for i := range more.Items {
				if more.Items[i].stored = &run; user.Text == "set" {
					more.Items[i].key = new(e.Eval(user.Parent.Kids[1], run.Env))
				}
			}
			e.addMaybe(list, more)
		}
	}
}

// isOpenToOthers reports whether some code is in a function that another module exports, and that the evaluator's
// own program doesn't call. Whoever does is then out of sight.
func (e *Evaluator) isOpenToOthers(code *Node) bool {
	function, module := code.enclosing(Function), e.ProgramOf(code)
	if module == e.program || module.File.IsModel || function.Parent.Kind != Declarator {
		return false
	}
	name := function.Parent.Kids[0]
	return module.Exports[name.Text].Node == name && len(e.callers[function]) == 0
}

// isInOwnFunction reports whether some code has arguments that the declaration of a collection doesn't see.
// Those of a callback for a list's items don't count.
func isInOwnFunction(code, collection *Node) bool {
	for above := range code.Ancestors() {
		if above.Kind == Function && above.IteratedBy() == nil && len(above.Params()) > 0 {
			return collection.Kind == Member || !collection.Within(above)
		}
	}
	return false
}

// IsPasswordOrText reports whether v is "password", or a choice between that and "text", as the type of a field that can be revealed is.
func (e *Evaluator) IsPasswordOrText(v Value) bool {
	types := e.Choices(v)
	isPassword := func(value Value) bool { return value.Text == "password" }
	isOther := func(value Value) bool { return !isPassword(value) && value.Text != "text" }
	return slices.ContainsFunc(types, isPassword) && !slices.ContainsFunc(types, isOther)
}
