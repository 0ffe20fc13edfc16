package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// constants reports whether value is a list of schemas that each allow one value.
func constants(value Value) bool {
	list, ok := value.(Array)
	return ok && !slices.ContainsFunc(list, func(item Value) bool {
		object, _ := item.(Object)
		return object.Get("const") == nil
	})
}

// choices are the values that a schema lists. They are nil if it lists none, and takes any.
type choices struct {
	values Array
	// titles has an entry for each value, by its JSON.
	titles map[string]string
}

// choicesOf returns the values that enum, const, and an anyOf or oneOf of constants all allow.
func choicesOf(object Object) choices {
	var allowed choices
	// narrow takes schemas that each have a const.
	narrow := func(list Array) {
		next := choices{Array{}, make(map[string]string, len(list))}
		for _, item := range list {
			one, _ := item.(Object)
			key := Format(one.Get("const"))
			_, repeated := next.titles[key]
			if title, kept := allowed.titles[key]; !repeated && (kept || allowed.values == nil) {
				next.values, next.titles[key] = append(next.values, one.Get("const")), cmp.Or(title, one.Text("title"))
			}
		}
		allowed = next
	}
	for _, keyword := range []string{"oneOf", "anyOf"} {
		if constants(object.Get(keyword)) {
			narrow(object.Array(keyword))
		}
	}
	asSchema := func(value Value) Value { return Object{{"const", value}} }
	if enum, ok := mapItems(object.Get("enum"), asSchema).(Array); ok {
		narrow(enum)
	}
	if only := object.Get("const"); only != nil {
		narrow(Array{asSchema(only)})
	}
	return allowed
}

func (c choices) without(other choices) Array {
	return slices.DeleteFunc(slices.Clone(c.values), func(value Value) bool {
		_, shared := other.titles[Format(value)]
		return shared
	})
}

func compareChoices(was, is choices) []Change {
	switch {
	case was.values == nil && is.values == nil:
		return nil
	case was.values == nil:
		return []Change{{Keyword: "enum", New: is.values, Breaking: true, Text: "now limited to " + briefList(is.values)}}
	case is.values == nil:
		return []Change{{Keyword: "enum", Old: was.values, Text: "no longer limited to a list of choices"}}
	}
	retitled := slices.DeleteFunc(slices.Clone(is.values), func(value Value) bool {
		key := Format(value)
		title, shared := was.titles[key]
		return !shared || title == is.titles[key]
	})
	var changes []Change
	note := func(keyword, what string, values Array, breaking bool) {
		if len(values) > 0 {
			changes = append(changes, Change{Keyword: keyword, Old: was.values, New: is.values, Breaking: breaking, Text: what + briefList(values)})
		}
	}
	note("enum", "choices removed: ", was.without(is), true)
	note("enum", "choices added: ", is.without(was), false)
	note("anyOf", "choices retitled: ", retitled, false)
	return changes
}

func briefList(values Array) string {
	const most = 8
	if len(values) == 0 {
		return "an empty list of choices"
	}
	shown := make([]string, min(len(values), most))
	for i := range shown {
		shown[i] = brief(values[i])
	}
	list := strings.Join(shown, ", ")
	if len(values) > most {
		list += fmt.Sprintf(" and %d more", len(values)-most)
	}
	return list
}

// typesOf returns the sorted types that a schema allows, or nil for all.
func typesOf(object Object, listed choices) []string {
	var types []string
	for _, name := range append(Array{object.Get("type")}, object.Array("type")...) {
		if name, ok := name.(String); ok {
			types = append(types, string(name))
		}
	}
	if types == nil {
		for _, value := range listed.values {
			types = append(types, typeOf(value))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(types)))
}

func typeOf(value Value) string {
	switch value := value.(type) {
	case String:
		return "string"
	case Number:
		if multiple(float64(value), 1) {
			return "integer"
		}
		return "number"
	case Bool:
		return "boolean"
	case Array:
		return "array"
	case Object:
		return "object"
	}
	return "null"
}

func compareTypes(was, is []string) []Change {
	if slices.Equal(was, is) {
		return nil
	}
	lost := func(name string) bool {
		return !slices.Contains(is, name) && (name != "integer" || !slices.Contains(is, "number"))
	}
	describe := func(types []string) (Value, string) {
		if types == nil {
			return nil, "any"
		}
		list := make(Array, len(types))
		for i, name := range types {
			list[i] = String(name)
		}
		return list, strings.Join(types, " or ")
	}
	before, from := describe(was)
	after, to := describe(is)
	return []Change{{
		Keyword: "type", Old: before, New: after, Text: "type changed from " + from + " to " + to,
		Breaking: is != nil && (was == nil || slices.ContainsFunc(was, lost)),
	}}
}
