package zod

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// keywords is a JSON Schema while it is written.
type keywords struct {
	at     *js.Node
	fields []js.Field
	// isOpen is set if it may have other keywords.
	isOpen bool
}

// put sets a keyword. One that is there already keeps its place.
func (k *keywords) put(field js.Field) {
	field.Value = placed(field.Value, k.at)
	if i := k.index(field.Key); i >= 0 {
		k.fields[i] = field
	} else {
		k.fields = append(k.fields, field)
	}
}

func (k *keywords) index(key string) int {
	return slices.IndexFunc(k.fields, func(field js.Field) bool { return field.Key == key })
}

func (k *keywords) has(key string) bool { return k.index(key) >= 0 }

func (k *keywords) remove(key string) {
	k.fields = slices.DeleteFunc(k.fields, func(field js.Field) bool { return field.Key == key })
}

func (k *keywords) set(key string, value js.Value) { k.setAt(key, value, k.at.Span) }

func (k *keywords) setAt(key string, value js.Value, span source.Span) {
	k.put(js.Field{Key: key, Value: value, Span: span})
}

func (k *keywords) setText(key, text string) { k.set(key, js.TextOf(k.at, text)) }

func (k *keywords) setBool(key string, truth bool) { k.set(key, js.BooleanOf(k.at, truth)) }

func (k *keywords) setNumber(key string, number int) { k.set(key, js.NumberOf(k.at, float64(number))) }

func (k *keywords) setList(key string, items ...js.Value) { k.set(key, js.ListOf(k.at, items...)) }

// setTypes sets one type, or the list of several.
func (k *keywords) setTypes(types []string) {
	var distinct []js.Value
	for i, name := range types {
		if slices.Index(types, name) == i {
			distinct = append(distinct, js.TextOf(k.at, name))
		}
	}
	if k.setList("type", distinct...); len(distinct) == 1 {
		k.set("type", distinct[0])
	}
}

// inherit adds those of another schema's keywords that k lacks.
func (k *keywords) inherit(other *keywords) {
	for _, field := range other.fields {
		if !k.has(field.Key) {
			k.fields = append(k.fields, field)
		}
	}
	k.isOpen = k.isOpen || other.isOpen
}

// setUnmodelled notes a check whose keywords aren't known.
func (k *keywords) setUnmodelled() {
	k.set("format", js.Value{})
	k.set("pattern", js.Value{})
}

// setProperties sets "properties" and "required". convert returns a property's schema, and whether it is required.
func (k *keywords) setProperties(shape js.Value, convert func(key string, property *schema) (*keywords, answer)) {
	var properties []js.Field
	var names []js.Value
	var doubt *js.Node
	for _, field := range shape.Fields {
		converted, isRequired := convert(field.Key, schemaOf(field.Value, k.at))
		properties = append(properties, js.Field{Key: field.Key, Value: converted.value(), Span: field.Span})
		name := js.TextOf(converted.at, field.Key)
		if name.Optional = isRequired == maybe; name.Optional {
			doubt = converted.at
		}
		if isRequired != no {
			names = append(names, name)
		}
	}
	k.set("properties", js.RecordOf(k.at, shape.Open, properties))
	if shape.Open != nil {
		doubt = shape.Open
	}
	if required := js.ListOf(k.at, names...); len(names) > 0 || doubt != nil {
		required.Open, required.Bounded = doubt, true
		k.set("required", required)
	}
}

func (k *keywords) value() js.Value {
	record := js.RecordOf(k.at, nil, k.fields)
	if record.IsFromZod = true; k.isOpen {
		record.Open = cause(k.at)
	}
	return record
}

// cause returns the part of a call that shows which builder isn't modelled.
func cause(at *js.Node) *js.Node {
	if at.Kind == js.Call {
		return at.Kids[0]
	}
	return at
}

// budget bounds the work of one conversion. Schemas that share their parts can be vast once they are written out.
type budget struct {
	evaluator *js.Evaluator
	spent     int
}

const mostWork = 20_000

func (b *budget) spend(work int) bool {
	b.spent += work
	return b.spent <= mostWork && b.evaluator.Spend(work)
}

// answer is yes or no, or maybe where it can't be told.
type answer uint8

const (
	no answer = iota
	maybe
	yes
)

func answerOf(truth bool) answer {
	if truth {
		return yes
	}
	return no
}

func (a answer) not() answer { return yes - a }

// typeOf returns the JSON type that all of some values have, or "".
func typeOf(values ...js.Value) string {
	if slices.ContainsFunc(values, func(value js.Value) bool { return value.Type != values[0].Type }) {
		return ""
	}
	return map[dom.Type]string{dom.StringType: "string", dom.NumberType: "number", dom.BooleanType: "boolean"}[values[0].Type]
}

// numberOf returns the value if it is a finite number, and otherwise an unknown one.
func numberOf(value js.Value) js.Value {
	if value.Type != dom.NumberType || value.Number-value.Number != 0 {
		return js.Value{Node: value.Node}
	}
	return value
}

// tighter returns the greater of two lower bounds or, if sign is -1, the lesser of two upper ones. old may be nil.
func tighter(old *js.Value, bound js.Value, sign float64) *js.Value {
	if old != nil && (!old.Known() || bound.Known() && sign*old.Number > sign*bound.Number) {
		return old
	}
	return &bound
}

// regexOf returns the source and the flags of a regular expression's literal. The source is unknown for anything else.
func regexOf(value js.Value) (pattern js.Value, flags string) {
	n := value.Node
	if value.Known() || n == nil || n.Kind != js.Opaque || !strings.HasPrefix(n.Text, "/") {
		return js.Value{}, ""
	}
	end := strings.LastIndexByte(n.Text, '/')
	return js.TextOf(n, strings.Clone(n.Text[1:end])), n.Text[end+1:]
}

// affixPattern returns the pattern of startsWith, endsWith or includes. It is unknown for
// text with other characters than dots and the plain ones, which need no escape.
func affixPattern(c check, plain, anything string) js.Value {
	text := c.argument.Text
	if c.argument.Type != dom.StringType || text == "" || strings.Trim(text, plain+".") != "" {
		return js.Value{}
	}
	switch text = strings.ReplaceAll(text, ".", `\.`); c.name {
	case "startsWith":
		text = "^" + text + anything
	case "endsWith":
		text = anything + text + "$"
	}
	return js.TextOf(c.argument.Node, text)
}

// limit is one bound of a number.
type limit struct {
	value js.Value
	// keyword is that of draft 7, such as "exclusiveMinimum".
	keyword string
}

// limitOf returns the bound that a check of a number sets, and whether it sets one.
func limitOf(c check, at *js.Node) (limit, bool) {
	value := numberOf(c.argument)
	if strings.HasSuffix(c.name, "tive") {
		value = js.NumberOf(at, 0)
	}
	switch c.name {
	case "min", "gte", "nonnegative":
		return limit{value, "minimum"}, true
	case "max", "lte", "nonpositive":
		return limit{value, "maximum"}, true
	case "gt", "positive":
		return limit{value, "exclusiveMinimum"}, true
	case "lt", "negative":
		return limit{value, "exclusiveMaximum"}, true
	}
	return limit{}, false
}

// safeInteger is JavaScript's Number.MAX_SAFE_INTEGER.
const safeInteger = 1<<53 - 1
