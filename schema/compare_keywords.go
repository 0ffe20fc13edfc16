package schema

import (
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
)

// constrains reports whether a keyword limits the input. All others, known or not, only annotate it.
func constrains(keyword string) bool {
	return opaque(keyword) || slices.Contains([]string{
		"type", "enum", "const", "properties", "required", "items", "additionalProperties", "allOf", "anyOf",
		"oneOf", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "uniqueItems",
		"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties",
	}, keyword)
}

// opaque reports whether a keyword is a constraint of which two values can't be ranked.
func opaque(keyword string) bool {
	return slices.Contains([]string{
		"pattern", "format", "not", "if", "then", "else", "$ref", "$dynamicRef", "prefixItems",
		"additionalItems", "contains", "minContains", "maxContains", "patternProperties", "propertyNames",
		"dependencies", "dependentRequired", "dependentSchemas", "unevaluatedItems", "unevaluatedProperties",
	}, keyword)
}

func withoutAnnotations(object Object) Object {
	return slices.DeleteFunc(slices.Clone(object), func(member Member) bool { return !constrains(member.Key) })
}

// changedKeywords compares the wanted keywords as plain values.
func changedKeywords(was, is Object, wanted func(keyword string) bool, binding bool) []Change {
	values := map[string][2]Value{}
	for side, object := range []Object{was, is} {
		for _, member := range object {
			if wanted(member.Key) {
				pair := values[member.Key]
				pair[side] = member.Value
				values[member.Key] = pair
			}
		}
	}
	var changes []Change
	for _, keyword := range slices.Sorted(maps.Keys(values)) {
		pair := values[keyword]
		changes = append(changes, valueChange(keyword, pair[0], pair[1], binding && pair[1] != nil)...)
	}
	return changes
}

func compareAnnotations(was, is Object) []Change {
	return changedKeywords(was, is, func(keyword string) bool {
		// Definitions count where they are referred to.
		return !constrains(keyword) && keyword != "$defs" && keyword != "definitions"
	}, false)
}

func compareConstraints(was, is Object) []Change {
	changes := changedKeywords(was, is, opaque, true)
	note := func(breaking bool, keywords ...string) {
		for _, keyword := range keywords {
			changes = append(changes, valueChange(keyword, was.Get(keyword), is.Get(keyword), breaking)...)
		}
	}
	note(lowerBound(is, "minimum", "exclusiveMinimum", 1).above(lowerBound(was, "minimum", "exclusiveMinimum", 1)), "minimum", "exclusiveMinimum")
	note(lowerBound(is, "maximum", "exclusiveMaximum", -1).above(lowerBound(was, "maximum", "exclusiveMaximum", -1)), "maximum", "exclusiveMaximum")
	for _, size := range [][2]string{{"minLength", "maxLength"}, {"minItems", "maxItems"}, {"minProperties", "maxProperties"}} {
		note(numberOr(is, size[0], 0) > numberOr(was, size[0], 0), size[0])
		note(numberOr(is, size[1], math.Inf(1)) < numberOr(was, size[1], math.Inf(1)), size[1])
	}
	wasStep, stepped := was.Number("multipleOf")
	if !stepped && was.Text("type") == "integer" {
		wasStep, stepped = 1, true
	}
	step, steps := is.Number("multipleOf")
	note(steps && (!stepped || !multiple(wasStep, step)), "multipleOf")
	note(is.Get("uniqueItems") == Bool(true), "uniqueItems")
	return changes
}

func numberOr(object Object, keyword string, absent float64) float64 {
	if number, ok := object.Number(keyword); ok {
		return number
	}
	return absent
}

type bound struct {
	limit     float64
	exclusive bool
}

// lowerBound returns the tighter of two keywords. A sign of -1 turns an upper bound into a lower one.
func lowerBound(object Object, inclusive, exclusive string, sign float64) bound {
	none := math.Inf(-1) * sign
	// Draft 4 writes the exclusive keyword as a flag on the other.
	closed := bound{numberOr(object, inclusive, none) * sign, object.Get(exclusive) == Bool(true)}
	if limit, ok := object.Number(exclusive); ok && limit*sign >= closed.limit {
		return bound{limit * sign, true}
	}
	return closed
}

func (b bound) above(other bound) bool {
	return b.limit > other.limit || b.limit == other.limit && b.exclusive && !other.exclusive
}

// multiple divides the numbers as they are written, so that 0.3 is a multiple of 0.1.
func multiple(number, of float64) bool {
	a, okA := new(big.Rat).SetString(strconv.FormatFloat(number, 'g', -1, 64))
	b, okB := new(big.Rat).SetString(strconv.FormatFloat(of, 'g', -1, 64))
	return okA && okB && b.Sign() != 0 && a.Quo(a, b).IsInt()
}

// valueChange describes a keyword's change, if there is one.
func valueChange(keyword string, before, after Value, breaking bool) []Change {
	change := Change{Keyword: keyword, Old: before, New: after, Breaking: breaking}
	switch {
	case Equal(before, after):
		return nil
	case before == nil:
		change.Text = keyword + " added: " + brief(after)
	case after == nil:
		change.Text = keyword + " removed (was " + brief(before) + ")"
	default:
		from, to := briefPair(Format(before), Format(after))
		change.Text = keyword + " changed from " + from + " to " + to
	}
	return []Change{change}
}

const briefLength = 160

func brief(value Value) string { return cut([]rune(Format(value)), 0) }

// briefPair shortens two texts to the part where they begin to differ.
func briefPair(before, after string) (string, string) {
	a, b := []rune(before), []rune(after)
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	start := 0
	if max(len(a), len(b)) > briefLength {
		start = max(shared-briefLength/4, 0)
	}
	return cut(a, start), cut(b, start)
}

func cut(text []rune, start int) string {
	shown := string(text[start:min(len(text), start+briefLength)])
	if start > 0 {
		shown = "…" + shown
	}
	if len(text) > start+briefLength {
		shown += "…"
	}
	return shown
}
