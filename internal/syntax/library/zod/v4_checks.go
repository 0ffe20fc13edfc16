package zod

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// writeLengths writes the bounds of a string's "Length" or of an array's "Items".
func (c *converter4) writeLengths(k *keywords, s *schema, noun string) {
	var least, most *js.Value
	for _, one := range s.checks {
		switch bound := numberOf(one.argument); one.name {
		case "nonempty":
			least = tighter(least, js.NumberOf(s.at, 1), 1)
		case "min":
			least = tighter(least, bound, 1)
		case "max":
			most = tighter(most, bound, -1)
		case "length":
			if c.minor < 6 {
				least, most = nil, nil
			}
			least, most = tighter(least, bound, 1), tighter(most, bound, -1)
		}
	}
	if least != nil {
		k.set("min"+noun, *least)
	}
	if most != nil {
		k.set("max"+noun, *most)
	}
}

func (c *converter4) writeString(k *keywords, s *schema) {
	k.setText("type", "string")
	c.writeLengths(k, s, "Length")
	var format string
	var patterns []js.Value
	for _, one := range s.checks {
		switch one.name {
		case "min", "max", "length", "nonempty", "trim", "toLowerCase", "toUpperCase":
		case "regex":
			pattern, flags := regexOf(one.argument)
			if c.minor < 7 {
				format = ""
			} else if ascii.ContainsAnyOf(flags, "i") {
				pattern = js.Value{} // Its letters are spelled out in both cases.
			}
			patterns = append(patterns, pattern)
		case "startsWith", "endsWith", "includes":
			patterns = append(patterns, affixPattern(one, ascii.Letters+ascii.Digits+" _-:#@", ".*"))
			if c.minor == 6 {
				k.set("format", js.Value{})
			}
		default:
			generated, isKnown := generatedFor(one, c.minor)
			if !isKnown {
				k.setUnmodelled()
				return
			}
			if format = generated.format; generated.pattern != "" {
				patterns = append(patterns, js.TextOf(s.at, generated.pattern))
			}
		}
	}
	if format != "" && !k.has("format") {
		k.setText("format", format)
	}
	c.writePatterns(k, patterns)
}

func (c *converter4) writePatterns(k *keywords, patterns []js.Value) {
	var all []js.Value
	for i, pattern := range patterns {
		part := &keywords{at: k.at}
		if c.isDraft7 {
			part.setText("type", "string")
		}
		// Whether two alike count once depends on whether they are one object.
		if part.set("pattern", pattern); slices.ContainsFunc(patterns[:i], func(other js.Value) bool { return other.Text == pattern.Text }) {
			k.setUnmodelled()
			return
		}
		all = append(all, part.value())
	}
	if len(patterns) == 1 {
		k.set("pattern", patterns[0])
	} else if len(patterns) > 1 {
		k.setList("allOf", all...)
	}
}

func (c *converter4) writeNumber(k *keywords, s *schema) {
	k.setText("type", "number")
	bounds := map[string]*js.Value{}
	narrow := func(keyword string, bound js.Value) {
		bounds[keyword] = tighter(bounds[keyword], bound, signOf(keyword))
	}
	var steps []js.Value
	for _, one := range s.checks {
		switch bound, isBound := limitOf(one, s.at); {
		case isBound:
			narrow(bound.keyword, bound.value)
		case one.name == "int", one.name == "safe":
			if k.setText("type", "integer"); c.minor < 6 {
				bounds["minimum"], bounds["maximum"] = nil, nil
			}
			narrow("minimum", js.NumberOf(s.at, -safeInteger))
			narrow("maximum", js.NumberOf(s.at, safeInteger))
		case one.name == "multipleOf", one.name == "step":
			steps = append(steps, numberOf(one.argument))
		}
	}
	writeSide(k, bounds, "minimum", "exclusiveMinimum")
	writeSide(k, bounds, "maximum", "exclusiveMaximum")
	if len(steps) == 1 && steps[0].Number > 0 {
		k.set("multipleOf", steps[0])
	} else if len(steps) > 0 {
		k.set("multipleOf", js.Value{})
	}
}

// signOf is 1 for the keyword of a lower bound, and -1 for that of an upper one.
func signOf(keyword string) float64 {
	if ascii.HasAnySuffix(keyword, "inimum") {
		return 1
	}
	return -1
}

// writeSide writes the tighter of a side's two bounds.
func writeSide(k *keywords, bounds map[string]*js.Value, inclusive, exclusive string) {
	closed, open := bounds[inclusive], bounds[exclusive]
	switch {
	case closed != nil && open != nil && (closed.Type != dom.NumberType || open.Type != dom.NumberType):
		k.set(inclusive, js.Value{})
	case open != nil && (closed == nil || signOf(exclusive)*(open.Number-closed.Number) >= 0):
		k.set(exclusive, *open)
	case closed != nil:
		k.set(inclusive, *closed)
	}
}
