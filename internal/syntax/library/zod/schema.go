// Package zod evaluates Zod's builders, and converts their schemas to JSON Schema as Zod 4 and zod-to-json-schema do.
// The results are records whose spans are in the user's own code. What isn't modelled is unknown in them.
package zod

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/library/installed"
)

// Three and Four are the versions of each generation of Zod.
var (
	Three = installed.Range{Lowest: 0, Highest: installed.V(4, 0) - 1}
	Four  = installed.Range{Lowest: installed.V(4, 0), Highest: installed.Any.Highest}
)

// schema is one of Zod's. It never changes, and two are the same object in JavaScript if they are the same pointer.
type schema struct {
	// kind is the name of its builder, such as "string" or "optional". It is "" for one that isn't modelled.
	kind string
	// at is the call that made it.
	at       *js.Node
	versions installed.Range
	// inner is what a wrapper wraps, an array's item, a record's value, or the rest of a tuple or of an object.
	inner *schema
	// parts are a union's options, a tuple's items, a record's key, or the two sides of a pipe or an intersection.
	parts []*schema
	// value is an object's shape, the list of an enum's or a literal's values, a default, or a transform's function.
	value js.Value
	// extraKeys is "strict" or "loose" for an object that doesn't just strip the keys that it doesn't know.
	extraKeys string
	checks    []check
	coerces   bool

	// meta is Zod 4's metadata, and lateMeta is that which no check follows.
	meta, lateMeta []js.Field
	// description is Zod 3's, or nil.
	description *js.Field
	// refined, if not nil, is the schema that refine was called on. Zod 3 wraps that, where Zod 4 adds a check.
	refined *schema
}

// check is a call of a method such as min or email.
type check struct {
	name     string
	argument js.Value
	span     source.Span
}

// schemaOf returns the schema that a value is, or one of which nothing is known.
func schemaOf(value js.Value, at *js.Node) *schema {
	if s, isSchema := value.Native.(*schema); isSchema {
		return s
	}
	if value.Node != nil {
		at = value.Node
	}
	return &schema{at: at}
}

// IsSchema reports whether a value is one of Zod's schemas.
func IsSchema(value js.Value) bool {
	_, isSchema := value.Native.(*schema)
	return isSchema
}

// IsThree reports whether a value is surely a schema of Zod 3.
func IsThree(value js.Value) bool {
	return IsSchema(value) && !schemaOf(value, nil).versions.Overlaps(Four)
}

// IsShape reports whether a value is a record of schemas, as z.object takes it.
func IsShape(value js.Value) bool {
	return slices.ContainsFunc(value.Fields, func(field js.Field) bool { return IsSchema(field.Value) })
}

func (s *schema) asValue() js.Value { return js.NativeOf(s.at, s) }

// namespace is z, or what is read from it.
type namespace struct {
	versions installed.Range
	// path is what is read, such as "coerce.number".
	path string
}

// Package returns Zod's exports.
func Package(versions installed.Range) js.Native { return namespace{versions: versions} }

// builders are the functions of z that give a schema, with the groups that hold more. Some aren't modelled further.
const builders = " string number boolean null any unknown date enum nativeEnum literal array object strictObject looseObject" +
	" union discriminatedUnion intersection tuple record optional nullable nullish preprocess int email url uuid" +
	" coerce coerce.string coerce.number coerce.boolean coerce.date iso iso.date iso.time iso.datetime iso.duration" +
	" guid uuidv4 uuidv7 cuid cuid2 ulid nanoid ipv4 ipv6 base64 jwt e164 hostname httpUrl emoji" +
	" bigint map set custom instanceof file lazy json never undefined void partialRecord templateLiteral stringbool toJSONSchema "

func (z namespace) Get(key string) js.Value {
	switch path := strings.TrimPrefix(z.path+"."+key, "."); {
	case path == "z":
		return js.NativeOf(nil, z)
	case path == "toJSONSchema" && !z.versions.Overlaps(Four):
	case strings.Contains(builders, " "+path+" "):
		return js.NativeOf(nil, namespace{z.versions, path})
	}
	return js.Value{}
}

func (z namespace) Call(e *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
	if z.path == "toJSONSchema" {
		return toJSONSchema(e, schemaOf(arguments.Get("0"), call), arguments.Get("1"))
	}
	name, coerces := strings.CutPrefix(z.path, "coerce.")
	s := &schema{kind: name, at: call, versions: z.versions, coerces: coerces}
	first, second := arguments.Get("0"), arguments.Get("1")
	// options has the messages, and in Zod 3 a description.
	options := second
	switch name {
	case "string", "number", "boolean", "null", "any", "unknown", "date":
		options = first
	case "int":
		s.kind, s.checks = "number", []check{{name: "int", span: call.Span}}
	case "email", "url", "uuid", "iso.date", "iso.time", "iso.datetime", "iso.duration", "guid", "uuidv4", "uuidv7",
		"cuid", "cuid2", "ulid", "nanoid", "ipv4", "ipv6", "base64", "jwt", "e164", "hostname", "httpUrl", "emoji":
		s.kind, s.checks = "string", []check{{strings.TrimPrefix(name, "iso."), first, call.Span}}
	case "enum", "nativeEnum", "literal":
		s.value = valuesOf(name, first, call)
	case "object", "strictObject", "looseObject":
		s.kind, s.value, s.extraKeys = "object", shapeOf(first, call), strings.TrimSuffix(strings.TrimSuffix(name, "object"), "Object")
	case "array", "optional", "nullable":
		s.inner = schemaOf(first, call)
	case "nullish":
		s.kind, s.inner = "optional", &schema{kind: "nullable", at: call, inner: schemaOf(first, call)}
	case "union":
		s.setParts(first)
	case "tuple":
		if s.setParts(first); second.Type != dom.UndefinedType {
			s.kind = "" // Zod 4 takes it for the rest, and Zod 3 for options.
		}
	case "discriminatedUnion":
		s.setParts(second)
		options = arguments.Get("2")
	case "intersection":
		s.parts, options = []*schema{schemaOf(first, call), schemaOf(second, call)}, arguments.Get("2")
	case "record":
		s.parts, s.inner, options = []*schema{schemaOf(first, call)}, schemaOf(second, call), arguments.Get("2")
		if second.Known() && !IsSchema(second) {
			s.parts, s.inner, options = nil, s.parts[0], second // Only Zod 3 lets the key be left out.
		}
	case "preprocess":
		s.inner, options = schemaOf(second, call), arguments.Get("2")
	}
	if description := e.Get(options, "description"); description.Type != dom.UndefinedType && !options.Primitive() {
		s.description = &js.Field{Key: "description", Value: placed(description, call), Span: call.Span}
	}
	return s.asValue()
}

func (s *schema) setParts(list js.Value) {
	if list.Type != dom.ArrayType || list.Open != nil || len(list.Items) == 0 {
		s.kind = ""
	}
	for _, item := range list.Items {
		s.parts = append(s.parts, schemaOf(item, s.at))
	}
}

// valuesOf returns the list of values that an enum or a literal is given, or an unknown value.
func valuesOf(builder string, given js.Value, at *js.Node) js.Value {
	items := given.Items
	for _, field := range given.Fields {
		// Zod takes a key that is a number for the reverse entry of a TypeScript enum.
		if items = append(items, field.Value); strings.Trim(field.Key, "-.0123456789") == "" {
			return js.Value{Node: at}
		}
	}
	if builder == "literal" && given.Type != dom.ArrayType {
		items = []js.Value{given}
	}
	seen := map[string]bool{}
	if given.Open != nil || len(items) == 0 || slices.ContainsFunc(items, func(item js.Value) bool {
		isRepeated := seen[item.Text]
		seen[item.Text] = true
		// Zod 4 keeps an enum's values as keys, which only strings survive.
		isNoKey := builder == "enum" && given.Type == dom.ArrayType && item.Type != dom.StringType
		return !item.Primitive() || item.Nullish() || isRepeated || isNoKey
	}) {
		// The type of a list of strings is known all the same.
		isText := builder == "enum" && given.Type != dom.ObjectType && !slices.ContainsFunc(items, func(item js.Value) bool {
			return item.Known() && item.Type != dom.StringType
		})
		if isText {
			return js.Value{Type: dom.SomeStringType, Node: at}
		}
		return js.Value{Node: at}
	}
	return js.ListOf(given.Node, items...)
}

// shapeOf returns the record of an object's properties.
func shapeOf(given js.Value, at *js.Node) js.Value {
	if given.Type != dom.ObjectType {
		return js.RecordOf(at, at, nil)
	}
	return given
}

// placed returns a value with a node, which an unknown one may lack.
func placed(value js.Value, at *js.Node) js.Value {
	if value.Node == nil {
		value.Node = at
	}
	return value
}
