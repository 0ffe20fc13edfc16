package js

import (
	"cmp"
	"maps"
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
	// Open is a spread, a condition or a computed key that may add items or fields, or nil.
	Open *Node
	// Bounded is set if Open can add only what Items or Fields list already, as Optional.
	Bounded bool
	// Optional is set for an item that may be missing from its list.
	Optional bool
	// Identity tells a string of unknown content from others, as for those of useId. It may be "".
	Identity string
	// Given is the prop through which a component got the value, or zero. For its props, and so
	// for one that is missing from them, it is the tag at which an author would add another.
	Given source.Span
	// Node is the expression that made the value or, if that is unknown, the
	// one at which evaluation stopped. Env is what its variables mean.
	Node *Node
	Env  *Env

	// Native, if not nil, is the instance as the host implements it.
	Native Native
	// Fault, if not nil, is what goes wrong in the library that makes the value.
	Fault *dom.Fault
	// IsFromZod is as in [dom.Value].
	IsFromZod bool

	// Any other instance is a whole module, or of a class, which is the scope of this Env.
	module *Program
	class  *Env
	// stored is the run that put the value in a collection, or nil.
	stored *Run
	// isMap is set for the list of a Map's entries, and key for each item of the list of its values.
	isMap bool
	key   *Value
	// isLent is set by [Evaluator.Lend].
	isLent bool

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
	// Optional, if not nil, is the value of a property that may be missing. Value is then unknown.
	Optional *Value
}

// Test returns whether a value passes a test, and whether that is known.
func (v Value) Test() (passes, known bool) {
	if v.class != nil && v.Node.Kind == Assign {
		return false, false // A singleton may not be made yet.
	}
	return v.Known() && v.Truthy() || v.Identity != "", v.Known() || v.Identity != ""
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
	fact := dom.Value{Type: v.Type, Text: v.Text, Number: v.Number, Truthy: v.Known() && v.Truthy(), IsFromZod: v.IsFromZod}
	if v.Type == dom.InstanceType {
		fact.Type, fact.Truthy = dom.UnknownType, false
	}
	if n := v.Node; n != nil {
		if fact.Span = n.Span; !v.Known() && (n.IsGlobal(n.Text) || n.Kind == Opaque) {
			fact.Code = n.Text
		}
	}
	if v.Open != nil {
		fact.Open, fact.Bounded = new(v.Open.Span), v.Bounded
	}
	for _, item := range v.Items {
		if !item.Optional {
			fact.Items = append(fact.Items, item.Fact())
		} else if v.Bounded {
			fact.Maybe = append(fact.Maybe, item.Fact())
		}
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
		value := field.Value
		value.Given = cmp.Or(value.Given, v.Given)
		return value
	case v.Open != nil && (!v.Bounded || v.Type == dom.ArrayType):
	case v.Type == dom.ObjectType, v.Type == dom.ArrayType && index != ascii.NoIndex && index >= int64(len(v.Items)):
		missing := undefined(v.Node)
		missing.Given = v.Given
		return missing
	case v.Type == dom.ArrayType && index != ascii.NoIndex:
		return v.Items[index]
	case v.Type == dom.ArrayType && key == "length":
		return NumberOf(v.Node, float64(len(v.Items)))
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
	v.Open, v.Bounded = cause, false
	for i := range v.Fields {
		v.Fields[i].Value, v.Fields[i].Optional = Value{Node: cause}, nil
	}
}

// bound notes something that may leave out items or fields.
func (v *Value) bound(cause *Node) {
	if v.Open == nil {
		v.Open, v.Bounded = cause, true
	}
}

// setMaybe adds a property that a condition may leave out, or leave as it was.
func (v *Value) setMaybe(field Field, condition *Node) {
	value := *cmp.Or(field.Optional, &field.Value)
	field.Value, field.Optional = Value{Node: condition}, &value
	if v.Field(field.Key) != nil || !v.IsListed() {
		field.Optional = &Value{Node: condition}
	}
	v.bound(condition)
	v.set(field)
}

// pushMaybe adds items that a condition may leave out.
func (v *Value) pushMaybe(condition *Node, items ...Value) {
	for _, item := range items {
		item.Optional = true
		v.bound(condition)
		v.push(item)
	}
}

// IsListed reports whether all the items or fields that a value may have are among its own.
func (v Value) IsListed() bool { return v.Open == nil || v.Bounded }

// clone returns a copy whose items and fields can be changed.
func (v Value) clone() Value {
	v.Items, v.Fields, v.index = slices.Clone(v.Items), slices.Clone(v.Fields), maps.Clone(v.index)
	return v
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

// TextOf returns a string.
func TextOf(at *Node, content string) Value {
	return Value{Type: dom.StringType, Text: content, Node: at}
}

// BooleanOf returns true or false.
func BooleanOf(at *Node, truth bool) Value {
	if truth {
		return Value{Type: dom.BooleanType, Text: "true", Number: 1, Node: at}
	}
	return Value{Type: dom.BooleanType, Text: "false", Node: at}
}

// NumberOf returns a number.
func NumberOf(at *Node, value float64) Value {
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
