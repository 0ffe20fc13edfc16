// Package schema holds JSON Schemas as a browser writes them: keys keep their
// order, and numbers are printed as JavaScript prints them.
package schema

import "slices"

// Value is a JSON value: an [Object], [Array], [String], [Number], [Bool] or [Null].
type Value interface {
	appendJSON(out []byte) []byte
}

// The JSON values other than objects.
type (
	// Array is a JSON array.
	Array []Value
	// String is a JSON string.
	String string
	// Number is a finite JSON number.
	Number float64
	// Bool is a JSON boolean.
	Bool bool
	// Null is the JSON null.
	Null struct{}
)

// Object is a JSON object whose keys keep their order. A schema is an Object.
type Object []Member

// Member is one key of an [Object], with its value.
type Member struct {
	Key   string
	Value Value
}

// Get returns the value of key, or nil if the object has no such key.
func (o Object) Get(key string) Value {
	for _, member := range o {
		if member.Key == key {
			return member.Value
		}
	}
	return nil
}

// With appends a key that the object doesn't have yet.
func (o Object) With(key string, value Value) Object {
	return append(o, Member{key, value})
}

// Text returns the string at key, or "" if there is none.
func (o Object) Text(key string) string {
	text, _ := o.Get(key).(String)
	return string(text)
}

// Number returns the number at key, and whether there is one.
func (o Object) Number(key string) (float64, bool) {
	number, ok := o.Get(key).(Number)
	return float64(number), ok
}

// Object returns the object at key, or nil if there is none.
func (o Object) Object(key string) Object {
	object, _ := o.Get(key).(Object)
	return object
}

// Array returns the array at key, or nil if there is none.
func (o Object) Array(key string) Array {
	array, _ := o.Get(key).(Array)
	return array
}

// Equal reports whether two values are the same, the order of keys included.
// A nil value equals only nil.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case Object:
		b, ok := b.(Object)
		return ok && slices.EqualFunc(a, b, func(x, y Member) bool {
			return x.Key == y.Key && Equal(x.Value, y.Value)
		})
	case Array:
		b, ok := b.(Array)
		return ok && slices.EqualFunc(a, b, Equal)
	}
	return a == b
}
