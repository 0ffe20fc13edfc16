package js

import (
	"cmp"
	"math"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/schema"
)

// Value is what an expression gives.
type Value struct {
	dom.Type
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
	// size counts the values within this one, each as often as it occurs. A few lines such as
	// b = [a, a]; c = [b, b] make a value that is small in memory and vast once it is written out.
	size int
}

// Field is one property of a record.
type Field struct {
	Key   string
	Value Value
	// Span is where the property is written.
	Span source.Span
}

// Truthy reports whether a known value passes a test.
func (v Value) Truthy() bool {
	switch v.Type {
	case dom.BooleanType, dom.NumberType:
		return v.Number != 0 && !math.IsNaN(v.Number)
	case dom.StringType:
		return v.Text != ""
	default:
		return !v.Nullish()
	}
}

// Fact returns the value without its ties to the program. The caller has paid for its Size.
func (v Value) Fact() dom.Value {
	fact := dom.Value{Type: v.Type, Text: v.Text, Number: v.Number, Truthy: v.Known() && v.Truthy()}
	if n := v.Node; n != nil {
		if fact.Span = n.Span; !v.Known() && (n.IsGlobal(n.Text) || n.Kind == Opaque) {
			fact.Code = n.Text
		}
	}
	if v.Open != nil {
		fact.Open = new(v.Open.Span)
	}
	for _, item := range v.Items {
		fact.Items = append(fact.Items, item.Fact())
	}
	for _, field := range v.Fields {
		overridden := v.Open != nil && field.Value.Node == v.Open
		fact.Add(dom.Field{Key: field.Key, Value: field.Value.Fact(), Span: field.Span, Overridden: overridden})
	}
	return fact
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
	switch field, index := v.Field(key), ascii.ArrayIndex(key); {
	case field != nil:
		return field.Value
	case v.Open != nil:
	case v.Type == dom.ObjectType, v.Type == dom.ArrayType && index != ascii.NoIndex && index >= int64(len(v.Items)):
		return undefined(v.Node)
	case v.Type == dom.ArrayType && index != ascii.NoIndex:
		return v.Items[index]
	case v.Type == dom.ArrayType && key == "length":
		return number(v.Node, float64(len(v.Items)))
	}
	return Value{}
}

func (v *Value) push(items ...Value) {
	v.Items = append(v.Items, items...)
	for _, item := range items {
		v.size += item.Size()
	}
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
	slices.SortStableFunc(v.Fields, func(a, b Field) int { return cmp.Compare(ascii.ArrayIndex(a.Key), ascii.ArrayIndex(b.Key)) })
	for i, field := range v.Fields {
		v.index[field.Key] = i
	}
}

// RecordOf returns an object with these fields. open, if not nil, may add others.
func RecordOf(at, open *Node, fields []Field) Value {
	record := Value{Type: dom.ObjectType, Node: at, Open: open}
	for _, field := range fields {
		record.set(field)
	}
	return record
}

// ListOf returns an array of these items.
func ListOf(at *Node, items ...Value) Value {
	list := Value{Type: dom.ArrayType, Node: at}
	list.push(items...)
	return list
}

func undefined(at *Node) Value { return Value{Type: dom.UndefinedType, Text: "undefined", Node: at} }

func text(at *Node, content string) Value {
	return Value{Type: dom.StringType, Text: content, Node: at}
}

func boolean(at *Node, truth bool) Value {
	if truth {
		return Value{Type: dom.BooleanType, Text: "true", Number: 1, Node: at}
	}
	return Value{Type: dom.BooleanType, Text: "false", Node: at}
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
	return Value{Type: dom.NumberType, Text: written, Number: value, Node: at}
}
