package jsonschema

import (
	"slices"

	library "github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolform/toolform/internal/support/jsregexp"
	"github.com/toolform/toolform/schema"
)

// OfForm copies a form's schema without what the browser emits and JSON Schema
// forbids: an empty anyOf, beside an enum that says the same, and a step that rounds to zero.
func OfForm(original schema.Object) schema.Object {
	kept := schema.Object{}
	for _, member := range original {
		// A parameter may be named like a keyword, but its value is an object.
		switch value := member.Value.(type) {
		case schema.Object:
			kept = kept.With(member.Key, OfForm(value))
		case schema.Array:
			if member.Key != "anyOf" || len(value) > 0 {
				kept = append(kept, member)
			}
		default:
			if member.Key != "multipleOf" || value != schema.Number(0) {
				kept = append(kept, member)
			}
		}
	}
	return kept
}

// IsPortable reports whether the validators in common use can all compile s: it is valid in
// drafts 7 and 2020-12, its references resolve within it, and its patterns suit JavaScript's u flag.
func IsPortable(s schema.Object) bool {
	if instance := plain(s); draft7().Validate(instance) != nil || draft2020().Validate(instance) != nil {
		return false
	}
	_, err := compile(s, func(source string) (library.Regexp, error) {
		return pattern{source, func(_, _ string) bool { return true }}, jsregexp.ValidateForU(source)
	})
	return err == nil && !troublesAjv(s)
}

// troublesAjv reports whether a schema has a keyword that JSON Schema allows and that Ajv,
// the validator of MCP's TypeScript SDK, may throw for.
func troublesAjv(value schema.Value) bool {
	switch value := value.(type) {
	case schema.Array:
		return slices.ContainsFunc(value, troublesAjv)
	case schema.Object:
		return slices.ContainsFunc(value, func(member schema.Member) bool {
			// A property may be named like a keyword, but its value is an object.
			if _, isSchema := member.Value.(schema.Object); !isSchema {
				switch member.Key {
				case "id", "$id", "$async", "$dynamicRef", "$recursiveRef",
					"formatMinimum", "formatMaximum", "formatExclusiveMinimum", "formatExclusiveMaximum":
					return true
				case "nullable":
					return value.Get("type") == nil || member.Value != schema.Bool(true)
				case "enum":
					return len(value.Array("enum")) == 0
				}
			}
			// It follows a definition that is itself a reference, and doesn't notice a loop.
			isReference := func(definition schema.Member) bool {
				object, _ := definition.Value.(schema.Object)
				return object.Text("$ref") != ""
			}
			if (member.Key == "$defs" || member.Key == "definitions") && slices.ContainsFunc(value.Object(member.Key), isReference) {
				return true
			}
			return troublesAjv(member.Value)
		})
	}
	return false
}
