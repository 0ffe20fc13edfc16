package schema

import (
	"cmp"
	"slices"
	"strings"
)

// Normalize returns a copy of a schema in a form that doesn't depend on how its
// page is laid out: keywords, properties, required names and choices are sorted,
// and each run of white space in a title or a description is one space.
func Normalize(object Object) Object {
	normal := mapValues(object, normalKeyword)
	// A reader looks for the type first.
	if at := slices.IndexFunc(normal, func(member Member) bool { return member.Key == "type" }); at > 0 {
		first := normal[at]
		copy(normal[1:], normal[:at])
		normal[0] = first
	}
	return normal
}

// CollapseSpace trims text, and makes each run of HTML's white space in it one space.
func CollapseSpace(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n\f\r", r) }), " ")
}

// mapValues returns a copy of object, sorted by key, with each value replaced.
func mapValues(object Object, replace func(key string, value Value) Value) Object {
	mapped := make(Object, len(object))
	for i, member := range object {
		mapped[i] = Member{member.Key, replace(member.Key, member.Value)}
	}
	slices.SortStableFunc(mapped, func(a, b Member) int { return cmp.Compare(a.Key, b.Key) })
	return mapped
}

func normalKeyword(keyword string, value Value) Value {
	switch keyword {
	case "title", "description":
		if text, ok := value.(String); ok {
			return String(CollapseSpace(string(text)))
		}
	case "properties", "patternProperties", "dependentSchemas", "$defs", "definitions":
		if named, ok := value.(Object); ok {
			return mapValues(named, func(_ string, schema Value) Value { return normalSchemas(schema) })
		}
	case "type", "required", "enum":
		return sorted(normalData(value))
	case "anyOf", "oneOf":
		// Other alternatives keep their places, since a reference may point to one by its index.
		if constants(value) {
			return sorted(normalSchemas(value))
		}
		return normalSchemas(value)
	case "allOf", "items", "prefixItems", "additionalItems", "additionalProperties", "contains", "propertyNames",
		"not", "if", "then", "else", "unevaluatedItems", "unevaluatedProperties":
		return normalSchemas(value)
	}
	return normalData(value)
}

func normalSchemas(value Value) Value {
	if object, ok := value.(Object); ok {
		return Normalize(object)
	}
	return mapItems(value, normalSchemas)
}

func normalData(value Value) Value {
	if object, ok := value.(Object); ok {
		return mapValues(object, func(_ string, member Value) Value { return normalData(member) })
	}
	return mapItems(value, normalData)
}

// mapItems returns a copy of an array with each item replaced, and any other value as it is.
func mapItems(value Value, replace func(Value) Value) Value {
	list, ok := value.(Array)
	if !ok {
		return value
	}
	mapped := make(Array, len(list))
	for i, item := range list {
		mapped[i] = replace(item)
	}
	return mapped
}

// sorted puts the items of an array, in place, in the order of their JSON.
func sorted(value Value) Value {
	list, _ := value.(Array)
	keyed := make(Object, len(list))
	for i, item := range list {
		keyed[i] = Member{Format(item), item}
	}
	slices.SortFunc(keyed, func(a, b Member) int { return cmp.Compare(a.Key, b.Key) })
	for i, member := range keyed {
		list[i] = member.Value
	}
	return value
}
