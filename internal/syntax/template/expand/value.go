package expand

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// longestText bounds a string that a template computes, and mostItems a list. Past them, the value is unknown.
const longestText, mostItems = 1 << 16, 1 << 12

type kind uint8

const (
	unknown kind = iota
	undefined
	null
	boolean
	number
	text
	list
	mapping
	// joined is its items one after the other, and either is one of them. Some are unknown, or which one is.
	joined
	either
	// rendered is the output of a macro, a partial or a block.
	rendered
	// object works out its members when they are asked for. A function is its member "".
	object
	// deferred is a variable's value that is worked out at its first use.
	deferred
)

// value is what an expression gives in any language. It never changes. The zero value is unknown.
type value struct {
	kind kind
	// text is a scalar's. For an unknown value it is a name that only equal values share, or "".
	text string
	// keys are those of a mapping's items.
	items, keys []value
	parts       []part
	// member returns an object's member, or the result of a method.
	member func(c call) value
	// origin is the argument or the literal that gave the value, if any.
	origin source.Span

	// isSafe is set for text that is printed without escaping.
	isSafe bool
	// isFloat is set for a number from JSON, which Hugo takes for no integer.
	isFloat bool
	// isOpen is set for a mapping that may have further keys.
	isOpen bool
	// isAssumed is set for a variable that is undefined only since nothing is seen to set it.
	isAssumed bool
	// isBag is set for the attributes of a Blade component, and foldsKeys for Hugo's params, which have no case.
	isBag, foldsKeys bool
	// isTruthy and isMarkup are what is known of an unknown value.
	isTruthy, isMarkup verdict
}

// identity tells a list or a mapping from equal ones. It is nil for any other value, and for an empty one that no literal gave.
func (v value) identity() *value {
	if v.kind != list && v.kind != mapping || cap(v.items) == 0 {
		return nil
	}
	return &v.items[:1][0]
}

func textOf(s string) value {
	if len(s) > longestText {
		return value{}
	}
	return value{kind: text, text: s}
}

func integerOf(n int) value { return value{kind: number, text: strconv.Itoa(n)} }

func booleanOf(holds bool) value { return value{kind: boolean, text: strconv.FormatBool(holds)} }

func listOf(items ...value) value {
	if len(items) > mostItems {
		return value{}
	}
	return value{kind: list, items: items}
}

func objectOf(member func(c call) value) value { return value{kind: object, member: member} }

// functionOf returns a value that can only be called.
func functionOf(run func(c call) value) value {
	return objectOf(func(c call) value {
		if c.name != "" {
			return value{}
		}
		return run(c)
	})
}

func (v value) isNil() bool { return v.kind == undefined || v.kind == null }

func (v value) isScalar() bool { return v.kind >= undefined && v.kind <= text }

// isCollection reports whether v is a list, or a mapping all of whose keys are known.
func (v value) isCollection() bool { return v.kind == list || v.kind == mapping && !v.isOpen }

// or returns v, or fallback if v is nil.
func (v value) or(fallback value) value {
	if v.isNil() {
		return fallback
	}
	return v
}

// from returns v with the origin of another value.
func (v value) from(other value) value {
	v.origin = other.origin
	return v
}

// string returns the text of a string, of a number or of output that is all known.
func (v value) string() (string, bool) {
	if v.kind != rendered {
		return v.text, v.kind == text || v.kind == number
	}
	var all strings.Builder
	for _, p := range v.parts {
		if p.isIsland {
			return "", false
		}
		all.WriteString(p.text)
	}
	return all.String(), true
}

func (v value) integer() (int, bool) {
	n, err := strconv.Atoi(v.text)
	return n, err == nil && (v.kind == number || v.kind == text) && max(n, -n) < 1<<31
}

func (v value) index(key string) int {
	return slices.IndexFunc(v.keys, func(k value) bool { return k.text == key || v.foldsKeys && strings.EqualFold(k.text, key) })
}

// get returns an item of a mapping. Nil has none.
func (v value) get(key string) value {
	switch i := v.index(key); {
	case i >= 0:
		item := v.items[i]
		item.foldsKeys = v.foldsKeys && item.kind == mapping
		return item
	case v.isNil(), v.kind == mapping && !v.isOpen:
		return value{kind: undefined}
	}
	return value{}
}

// asMapping returns a mapping as it is, a list by its indices, and nil as an empty one. Of anything else nothing is known.
func (v value) asMapping() value {
	switch v.kind {
	case mapping:
		return v
	case list:
		indexed := value{kind: mapping, items: v.items}
		for i := range v.items {
			indexed.keys = append(indexed.keys, integerOf(i))
		}
		return indexed
	default:
		return value{kind: mapping, isOpen: !v.isNil()}
	}
}

// with returns a mapping with one item set.
func (v value) with(key string, item value) value {
	return v.merge(value{kind: mapping, keys: []value{textOf(key)}, items: []value{item}})
}

// merge returns a mapping with the items of another in place of its own.
func (v value) merge(other value) value {
	v, other = v.asMapping(), other.asMapping()
	if len(v.keys)+len(other.keys) > mostItems {
		return value{kind: mapping, isOpen: true}
	}
	v.keys, v.items = slices.Clone(v.keys), slices.Clone(v.items)
	if other.isOpen {
		v.isOpen = true
		clear(v.items)
	}
	for i, key := range other.keys {
		if at := v.index(key.text); at < 0 {
			v.keys, v.items = append(v.keys, key), append(v.items, other.items[i])
		} else if item := other.items[i]; item.mayBeUndefined() {
			v.items[at] = oneOf(v.items[at], item)
		} else {
			v.items[at] = item
		}
	}
	return v
}

// filter returns a mapping with only the wanted keys.
func (v value) filter(wanted func(key string) bool) value {
	all := v.asMapping()
	v = all
	v.keys, v.items = nil, nil
	for i, key := range all.keys {
		if wanted(key.text) {
			v.keys, v.items = append(v.keys, key), append(v.items, all.items[i])
		}
	}
	return v
}

func (v value) without(keys ...string) value {
	return v.filter(func(key string) bool { return !slices.Contains(keys, key) })
}

// mayBeUndefined reports whether an item of a mapping is there in some renderings only.
func (v value) mayBeUndefined() bool {
	return v.kind == either && slices.ContainsFunc(v.items, func(one value) bool { return one.kind == undefined })
}

// isSame reports whether two values are certain to be equal.
func isSame(a, b value) bool {
	budget := mostItems // Lists that hold each other twice over would take for ever to compare.
	var same func(a, b value) bool
	same = func(a, b value) bool {
		if budget--; budget < 0 || a.kind != b.kind || a.text != b.text || a.isSafe != b.isSafe || a.isOpen != b.isOpen {
			return false
		}
		if a.kind == unknown || a.kind >= either {
			return a.text != ""
		}
		return slices.EqualFunc(a.keys, b.keys, same) && slices.EqualFunc(a.items, b.items, same)
	}
	return same(a, b)
}

// oneOf returns the value that is a in some renderings and b in others.
func oneOf(a, b value) value {
	const mostAlternatives = 8
	switch {
	case isSame(a, b):
		return a
	case a.kind == mapping && b.kind == list && len(b.items) == 0, b.kind == mapping && a.kind == list && len(a.items) == 0,
		a.kind == mapping && b.kind == mapping:
		both := a.asMapping().merge(b)
		both.isOpen = a.isOpen || b.isOpen
		for i, key := range both.keys {
			first, second := a.asMapping().get(key.text), b.asMapping().get(key.text)
			if both.items[i] = (value{}); first.kind != mapping || second.kind != mapping || isSame(first, second) {
				both.items[i] = oneOf(first, second)
			}
		}
		return both
	}
	alternatives := slices.Concat(a.flat(either), b.flat(either))
	if len(alternatives) > mostAlternatives {
		return unknownFrom(alternatives...)
	}
	one := value{kind: either, items: alternatives, isMarkup: unknownFrom(alternatives...).isMarkup}
	if one.isMarkup == maybe && !slices.ContainsFunc(alternatives, func(v value) bool { return v.isMarkup != no && !v.isScalar() && v.isEmpty("") != yes }) {
		one.isMarkup = no
	}
	return one
}

// flat returns the items of v if it is of this kind, and otherwise v alone.
func (v value) flat(of kind) []value {
	if v.kind == of {
		return v.items
	}
	return []value{v}
}

// unknownFrom returns an unknown value that is made of others, and so is markup if one of them is.
func unknownFrom(inputs ...value) value {
	var result value
	for _, input := range inputs {
		if input.isMarkup == yes || input.kind == rendered || input.kind == text && strings.Contains(input.text, "<") {
			result.isMarkup = yes
		}
	}
	return result
}

// join returns strings one after the other.
func join(values ...value) value {
	const mostPieces = 256
	all := value{kind: joined, isMarkup: unknownFrom(values...).isMarkup}
	for _, v := range values {
		for _, next := range v.flat(joined) {
			if next.kind == number {
				next.kind = text
			}
			last := len(all.items) - 1
			switch {
			case next.isNil(), next.kind == text && next.text == "":
			case next.kind == text && last >= 0 && all.items[last].kind == text && all.items[last].isSafe == next.isSafe:
				sum := textOf(all.items[last].text + next.text).from(next)
				if sum.isSafe = next.isSafe; sum.origin.End == 0 {
					sum = sum.from(all.items[last])
				}
				all.items[last] = sum
			default:
				all.items = append(all.items, next)
			}
		}
	}
	switch {
	case len(all.items) == 0:
		return textOf("")
	case len(all.items) == 1 && all.items[0].kind == text:
		return all.items[0]
	case len(all.items) > mostPieces:
		return unknownFrom(all)
	}
	return all
}

// valueOf returns what a data file holds.
func valueOf(data dom.Value) value { return valueOfData(data, false) }

func valueOfData(data dom.Value, isJSON bool) value {
	switch data.Type {
	case dom.NullType:
		return value{kind: null}
	case dom.BooleanType:
		return booleanOf(data.Truthy)
	case dom.NumberType:
		return value{kind: number, text: data.Text, isFloat: isJSON}
	case dom.StringType:
		return textOf(data.Text)
	case dom.ArrayType:
		if data.Open != nil {
			return value{}
		}
		items := make([]value, len(data.Items))
		for i, item := range data.Items {
			items[i] = valueOfData(item, isJSON)
		}
		return listOf(items...)
	case dom.ObjectType:
		all := value{kind: mapping, isOpen: data.Open != nil}
		for _, field := range data.Fields {
			all.keys, all.items = append(all.keys, textOf(field.Key)), append(all.items, valueOfData(field.Value, isJSON))
		}
		return all
	default:
		return value{}
	}
}

// trimmed returns v without the white space at its start and, with bothEnds, at its end.
func (v value) trimmed(bothEnds bool) value {
	switch {
	case v.kind == rendered:
		v.parts = trimOutput(v.parts, bothEnds)
	case v.kind == text && bothEnds:
		v.text = strings.Trim(v.text, ascii.Spaces)
	case v.kind == text:
		v.text = strings.TrimLeft(v.text, ascii.Spaces)
	case v.isNil():
		return textOf("")
	case v.kind != number:
		return unknownFrom(v)
	}
	return v
}
