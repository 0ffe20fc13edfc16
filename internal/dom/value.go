package dom

import (
	"strconv"

	"github.com/toolform/toolform/internal/source"
)

// Type is the type of a script's value, as far as it is known.
type Type uint8

// The types. Those from UndefinedType to StringType are primitive.
const (
	UnknownType Type = iota
	// SomeStringType is a string whose content is unknown.
	SomeStringType
	UndefinedType
	NullType
	BooleanType
	NumberType
	StringType
	ArrayType
	ObjectType
	FunctionType
	// ElementType is a piece of JSX.
	ElementType
	// InstanceType is an object that isn't written out: a module, or what a class or a library makes. No [Value] has it.
	InstanceType
)

// Known reports whether a value of this type is more than an expression. Its parts may still be unknown.
func (t Type) Known() bool { return t > SomeStringType }

// Primitive reports whether a value of this type is known and no object.
func (t Type) Primitive() bool { return t.Known() && t <= StringType }

// Nullish reports whether the type is that of null or undefined.
func (t Type) Nullish() bool { return t == UndefinedType || t == NullType }

// Value is what a script passes to the browser, with the place of each property. It holds nothing of the parser's.
type Value struct {
	Type
	// Text is a primitive as String() writes it, and Number is a number's value.
	Text   string
	Number float64
	// Truthy is whether a known value passes a test. It is unset for any other.
	Truthy bool
	// Span is the expression that gives the value.
	Span source.Span
	// Code is the source of an unknown value that is a global's name or a regular expression.
	Code   string
	Items  []Value
	Fields []Field
	// Open is a spread or a computed key that may add items or fields, or nil.
	Open *source.Span
	// IsFromZod is set for a JSON Schema that is converted from Zod, and so isn't written as one.
	IsFromZod bool
	// Bounded is set if Open adds no field that the object doesn't list.
	Bounded bool
	// Maybe are the items that Open may add, if they are all known. It is nil otherwise.
	Maybe []Value

	index map[string]int
}

// Field is one property of an object.
type Field struct {
	Key   string
	Value Value
	// Span is where the property is written.
	Span source.Span
	// Overridden is set if the value is unknown because the object's Open may replace it.
	Overridden bool
}

// Add appends a property that the object doesn't have yet.
func (v *Value) Add(field Field) {
	if v.index == nil {
		v.index = map[string]int{}
	}
	v.index[field.Key], v.Fields = len(v.Fields), append(v.Fields, field)
}

// Field returns an object's property, or nil.
func (v Value) Field(key string) *Field {
	if i, found := v.index[key]; found {
		return &v.Fields[i]
	}
	return nil
}

// Get returns a property or an item. An object without it gives undefined, unless the object is open.
func (v Value) Get(key string) Value {
	switch field := v.Field(key); {
	case field != nil:
		return field.Value
	case v.Open != nil:
	case v.Type == ObjectType:
		return Value{Type: UndefinedType, Text: "undefined"}
	case v.Type == ArrayType:
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(v.Items) {
			return v.Items[i]
		}
	}
	return Value{}
}
