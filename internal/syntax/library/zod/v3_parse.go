package zod

import (
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// accepts reports whether Zod 3 parses a value. A property is required unless undefined
// passes, so one whose default fails its own checks, as in z.string().min(1).default(""), is required.
func (c *converter3) accepts(s *schema, value js.Value) answer {
	switch {
	case !c.spend(1 + len(s.checks)):
		return maybe
	case s.refined != nil:
		return min(maybe, c.accepts(s.refined, value))
	}
	switch s.kind {
	case "any", "unknown", "catch":
		return yes
	case "optional", "nullable":
		if value.Nullish() && (value.Type == dom.NullType) == (s.kind == "nullable") {
			return yes
		}
		return max(c.accepts(s.inner, value), min(maybe, answerOf(!value.Known())))
	case "default":
		if value.Type == dom.UndefinedType {
			value = s.value
		}
		return c.accepts(s.inner, value)
	case "required":
		return c.accepts(withoutOptional(s), value)
	case "readonly":
		return c.accepts(s.inner, value)
	case "transform":
		// A function that takes a second argument may add an issue to it.
		if s.value.Type == dom.FunctionType && len(s.value.Node.Params()) < 2 && value.Type == dom.UndefinedType {
			return c.accepts(s.inner, value)
		}
		return min(maybe, c.accepts(s.inner, value))
	case "pipe":
		return min(maybe, c.accepts(s.parts[0], value))
	case "union":
		found := no
		for _, option := range s.parts {
			found = max(found, c.accepts(option, value))
		}
		return found
	}
	return c.acceptsOwn(s, value)
}

// acceptsOwn is accepts for a schema that wraps none.
func (c *converter3) acceptsOwn(s *schema, value js.Value) answer {
	isUndefined := value.Type == dom.UndefinedType
	switch {
	case !value.Known():
		return maybe
	case s.coerces && isUndefined && s.kind == "string":
		value = js.TextOf(s.at, "undefined")
	case s.coerces && isUndefined:
		return answerOf(s.kind == "boolean")
	case s.coerces && typeOf(value) != s.kind:
		return maybe
	}
	switch s.kind {
	case "string", "number", "boolean":
		return min(answerOf(typeOf(value) == s.kind), passesChecks(s, value))
	case "enum", "nativeEnum", "literal":
		if s.value.Known() || isUndefined && s.kind != "literal" {
			return answerOf(slices.ContainsFunc(s.value.Items, func(item js.Value) bool { return item.Type == value.Type && item.Text == value.Text }))
		}
	case "array":
		if value.Open == nil {
			found := min(answerOf(value.Type == dom.ArrayType), passesChecks(s, value))
			for _, item := range value.Items {
				found = min(found, c.accepts(s.inner, item))
			}
			return found
		}
	case "null", "date", "object", "record", "tuple", "discriminatedUnion":
		if isUndefined {
			return no
		}
	}
	return maybe
}

func passesChecks(s *schema, value js.Value) answer {
	size := value.Number
	if s.kind != "number" {
		size = float64(len(value.Items) + len(utf16.Encode([]rune(value.Text))))
	}
	found := yes
	for i, one := range s.checks {
		bound, isBound := limitOf(one, s.at)
		switch {
		case one.name == "int":
			found = min(found, answerOf(size == math.Trunc(size)))
		case one.name == "trim" && value.Text == strings.TrimSpace(value.Text):
		case one.name == "trim", s.kind == "array" && i > 0 && one.name != "max":
			return maybe // What follows sees another text, or replaces an earlier bound.
		case !isBound || !bound.value.Known():
			found = min(found, maybe)
		default:
			margin := signOf(bound.keyword) * (size - bound.value.Number)
			found = min(found, answerOf(margin > 0 || margin == 0 && !strings.HasPrefix(bound.keyword, "exclusive")))
		}
	}
	return found
}
