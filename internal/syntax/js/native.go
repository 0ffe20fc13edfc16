package js

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
)

// Native is an object or a function of a package that the host implements in Go. It never changes what it is given.
type Native interface {
	// Get returns a property, or the zero value if that is unknown.
	Get(key string) Value
	// Call returns what a call of it gives, or the zero value. arguments is a list.
	Call(e *Evaluator, call *Node, arguments Value) Value
}

// NativeOf returns a native as a value. at is nil for a property or an export, which stands where it is read.
func NativeOf(at *Node, native Native) Value {
	return Value{Type: dom.InstanceType, Node: at, Native: native}
}

// NativeFunc is a [Native] whose properties are unknown.
type NativeFunc func(e *Evaluator, call *Node, arguments Value) Value

// Get gives an unknown value.
func (NativeFunc) Get(string) Value { return Value{} }

// Call calls f.
func (f NativeFunc) Call(e *Evaluator, call *Node, arguments Value) Value {
	return f(e, call, arguments)
}

// NativeObject is a [Native] of which these properties are known.
type NativeObject map[string]Native

// Get returns a property.
func (o NativeObject) Get(key string) Value {
	if o[key] == nil {
		return Value{}
	}
	return NativeOf(nil, o[key])
}

// Call gives an unknown value.
func (NativeObject) Call(*Evaluator, *Node, Value) Value { return Value{} }

// nativeExport returns what a package exports, if the host implements that. The default export is the whole.
func (e *Evaluator) nativeExport(origin Origin, at *Node) Value {
	if e.host == nil {
		return Value{}
	}
	switch whole := e.host.Package(e.FileOf(at), origin.Package); {
	case whole == nil:
		return Value{}
	case origin.Name == "*", origin.Name == "default":
		return NativeOf(at, whole)
	default:
		return nativeProperty(NativeOf(at, whole), origin.Name)
	}
}

func nativeProperty(object Value, key string) Value {
	property := object.Native.Get(key)
	if property.Known() && property.Node == nil {
		property.Node = object.Node
	}
	return property
}

// Common returns what is known of a piece of JSON that is either a or b.
func Common(a, b Value) Value {
	switch {
	case a.Type != b.Type, a.Text != b.Text, len(a.Items) != len(b.Items), a.Type == dom.InstanceType:
		return Value{Node: a.Node}
	case !a.isObject():
		return a
	}
	common := Value{Type: a.Type, Node: a.Node, Open: a.Open, Bounded: a.IsListed() && b.IsListed(), IsFromZod: a.IsFromZod}
	if a.Fault != nil && b.Fault != nil {
		common.Fault = a.Fault
	}
	if common.Open == nil {
		common.Open = b.Open
	}
	for i := range a.Items {
		item := Common(a.Items[i], b.Items[i])
		item.Optional = a.Items[i].Optional || b.Items[i].Optional
		common.push(item)
	}
	last := -1
	for _, field := range slices.Concat(a.Fields, b.Fields) {
		if common.Field(field.Key) != nil {
			continue
		}
		inA, inB := a.Field(field.Key), b.Field(field.Key)
		if inA == nil || inB == nil {
			common.set(Field{Key: field.Key, Value: Value{Node: field.Value.Node}, Span: field.Span})
			continue
		}
		// The order of keys is part of the JSON.
		if b.index[field.Key] < last {
			common.bound(a.Node)
		}
		last = b.index[field.Key]
		common.set(Field{Key: field.Key, Value: Common(inA.Value, inB.Value), Span: field.Span})
	}
	return common
}
