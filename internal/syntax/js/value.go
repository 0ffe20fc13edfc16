package js

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/schema"
)

// Type is the type of a value, as far as it is known.
type Type uint8

// The types. Those from Undefined to Text are primitive.
const (
	Unknown Type = iota
	// SomeText is a string whose content is unknown.
	SomeText
	Undefined
	Null
	Boolean
	Numeric
	Text
	Items
	Record
	Callable
	Markup
)

// Value is what an expression gives.
type Value struct {
	Type Type
	// Text is a primitive as String() writes it.
	Text   string
	Number float64
	Items  []Value
	Fields []Field
	// Open is a spread or computed key that may add items or fields, or nil.
	Open *Node
	// Node is the expression that made the value or, if that is unknown, the
	// one at which evaluation stopped. Env is what its variables mean.
	Node *Node
	Env  *Env

	index map[string]int
	// size counts the values within this one, so that sharing can't hide an explosion.
	size int
}

// Field is one property of a record.
type Field struct {
	Key   string
	Value Value
	// Span is where the property is written.
	Span source.Span
}

// Known reports whether v is more than an expression. Its parts may still be unknown.
func (v Value) Known() bool { return v.Type > SomeText }

// Primitive reports whether v is known and no object.
func (v Value) Primitive() bool { return v.Known() && v.Type <= Text }

// Nullish reports whether v is null or undefined.
func (v Value) Nullish() bool { return v.Type == Undefined || v.Type == Null }

// Truthy reports whether a known value passes a test.
func (v Value) Truthy() bool {
	switch v.Type {
	case Boolean, Numeric:
		return v.Number != 0 && !math.IsNaN(v.Number)
	case Text:
		return v.Text != ""
	default:
		return !v.Nullish()
	}
}

// Size counts the values and the bytes of text within v.
func (v Value) Size() int { return 1 + v.size + len(v.Text) }

// Field returns a record's own property, or nil.
func (v Value) Field(key string) *Field {
	if i, found := v.index[key]; found {
		return &v.Fields[i]
	}
	return nil
}

// Get returns a property. A record without it gives undefined, unless the record is open.
func (v Value) Get(key string) Value {
	switch field, index := v.Field(key), itemIndex(key); {
	case field != nil:
		return field.Value
	case v.Open != nil:
	case v.Type == Record, v.Type == Items && index != notAnIndex && index >= int64(len(v.Items)):
		return undefined(v.Node)
	case v.Type == Items && index != notAnIndex:
		return v.Items[index]
	case v.Type == Items && key == "length":
		return number(v.Node, float64(len(v.Items)))
	}
	return Value{}
}

const notAnIndex int64 = math.MaxUint32

func itemIndex(key string) int64 {
	if key != "" && ascii.IsDigit(key[0]) {
		if index, err := strconv.ParseInt(key, 10, 64); err == nil && strconv.FormatInt(index, 10) == key {
			return min(index, notAnIndex)
		}
	}
	return notAnIndex
}

func (v *Value) push(item Value) {
	v.Items = append(v.Items, item)
	v.size += item.Size()
}

// set adds a property. A repeated key keeps its place and takes the new value.
func (v *Value) set(field Field) {
	v.size += field.Value.Size()
	if old := v.Field(field.Key); old != nil {
		*old = field
		return
	}
	if v.index == nil {
		v.index = map[string]int{}
	}
	v.index[field.Key] = len(v.Fields)
	v.Fields = append(v.Fields, field)
}

// open notes something that may add any property, and so override each of those before it.
func (v *Value) open(cause *Node) {
	v.Open = cause
	for i := range v.Fields {
		v.Fields[i].Value = Value{Node: cause}
	}
}

// orderKeys puts the keys that are array indices first, as JavaScript does.
func (v *Value) orderKeys() {
	slices.SortStableFunc(v.Fields, func(a, b Field) int { return cmp.Compare(itemIndex(a.Key), itemIndex(b.Key)) })
	for i, field := range v.Fields {
		v.index[field.Key] = i
	}
}

// RecordOf returns an object with these fields. open, if not nil, may add others.
func RecordOf(at, open *Node, fields []Field) Value {
	record := Value{Type: Record, Node: at, Open: open}
	for _, field := range fields {
		record.set(field)
	}
	return record
}

// ListOf returns an array of these items.
func ListOf(at *Node, items ...Value) Value {
	list := Value{Type: Items, Node: at}
	for _, item := range items {
		list.push(item)
	}
	return list
}

func undefined(at *Node) Value { return Value{Type: Undefined, Text: "undefined", Node: at} }

func text(at *Node, content string) Value { return Value{Type: Text, Text: content, Node: at} }

func boolean(at *Node, truth bool) Value {
	if truth {
		return Value{Type: Boolean, Text: "true", Number: 1, Node: at}
	}
	return Value{Type: Boolean, Text: "false", Node: at}
}

func number(at *Node, value float64) Value {
	written := schema.Format(schema.Number(value))
	switch {
	case math.IsNaN(value):
		written = "NaN"
	case math.IsInf(value, 1):
		written = "Infinity"
	case math.IsInf(value, -1):
		written = "-Infinity"
	}
	return Value{Type: Numeric, Text: written, Number: value, Node: at}
}
