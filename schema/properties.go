package schema

import (
	"maps"
	"slices"
)

// Property is a named value that a schema describes.
type Property struct {
	Name string
	Path Path
	// Schema has the property's own keywords, then those that it takes from
	// a $ref, from an allOf, or from the one alternative that isn't null.
	Schema Object
	// Required is set if every value of the object that holds it must have it.
	Required bool
	// Nested are the properties of its value or, for a list, of its items.
	Nested []Property
}

// Properties returns the tree of a schema's properties, found through local references, allOf,
// anyOf and oneOf. A definition that holds itself is listed once on each path.
func Properties(root Object) []Property {
	w := walk{root: root, followed: map[string]bool{}}
	return w.describe(root, nil, []string{"#"}).Nested
}

// Flatten lists properties and all that they nest, each before its own.
func Flatten(properties ...Property) (all []Property) {
	for _, property := range properties {
		all = append(append(all, property), Flatten(property.Nested...)...)
	}
	return all
}

// A few definitions that each use the last twice describe billions of properties. So past
// repeatBudget schemas a definition is read only at its first use, and past maxReferenceDepth not at all.
const (
	repeatBudget      = 10_000
	maxReferenceDepth = 64
)

type walk struct {
	root     Object
	visited  int
	followed map[string]bool
}

// description is what one schema says of a value. It may require names that another describes.
type description struct {
	Property
	required map[String]bool
}

// describe reads one schema. open lists the references that led to it.
func (w *walk) describe(value Value, path Path, open []string) description {
	w.visited++
	object, _ := value.(Object)
	d := description{Property{Path: path, Schema: slices.Clip(object)}, map[String]bool{}}
	for _, name := range object.Array("required") {
		if name, ok := name.(String); ok {
			d.required[name] = true
		}
	}
	for _, member := range object.Object("properties") {
		property := w.describe(member.Value, append(slices.Clip(path), member.Key), open).Property
		property.Name = member.Key
		d.Nested = append(d.Nested, property)
	}
	reference := object.Text("$ref")
	mayFollow := len(open) < maxReferenceDepth && (w.visited < repeatBudget || !w.followed[reference])
	if target := lookup(w.root, reference); target != nil && mayFollow && !slices.Contains(open, reference) {
		w.followed[reference] = true
		d.inherit(w.describe(target, path, append(open, reference)))
	}
	for _, part := range object.Array("allOf") {
		d.inherit(w.describe(part, path, open))
	}
	for _, keyword := range [...]string{"anyOf", "oneOf"} {
		d.inherit(w.union(object.Array(keyword), path, open))
	}
	if items := object.Object("items"); items != nil && len(path) > 0 {
		d.Nested = append(d.Nested, w.describe(items, append(slices.Clip(path), "[]"), open).Nested...)
	}
	d.settle()
	return d
}

// union describes a value that is one of several alternatives. A name is required if all require it.
func (w *walk) union(alternatives Array, path Path, open []string) description {
	var union description
	if constants(alternatives) {
		return union // These are choices, and their titles are not the value's.
	}
	for _, alternative := range alternatives {
		if object, _ := alternative.(Object); object.Text("type") == "null" {
			continue
		}
		next := w.describe(alternative, path, open)
		if union.required == nil {
			union = next
			continue
		}
		union.Schema, union.Nested = nil, append(union.Nested, next.Nested...)
		maps.DeleteFunc(union.required, func(name String, _ bool) bool { return !next.required[name] })
	}
	return union
}

// inherit adds what another schema says of the same value.
func (d *description) inherit(other description) {
	d.Schema, d.Nested = overlay(d.Schema, other.Schema), append(d.Nested, other.Nested...)
	maps.Copy(d.required, other.required)
}

// settle makes one property of those that share a name, and marks the required ones.
func (d *description) settle() {
	places := make(map[string]int, len(d.Nested))
	distinct := d.Nested[:0]
	for _, next := range d.Nested {
		key := next.Path[min(len(d.Path), len(next.Path)-1):].String()
		if place, repeated := places[key]; repeated {
			both := description{distinct[place], nil}
			both.Schema, both.Nested = overlay(both.Schema, next.Schema), append(both.Nested, next.Nested...)
			both.settle()
			distinct[place] = both.Property
			continue
		}
		if d.required != nil && len(next.Path) == len(d.Path)+1 {
			next.Required = d.required[String(next.Name)]
		}
		places[key], distinct = len(distinct), append(distinct, next)
	}
	d.Nested = distinct
}
