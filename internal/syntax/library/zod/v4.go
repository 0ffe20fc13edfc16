package zod

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/library/installed"
	"github.com/toolform/toolform/webmcp"
)

// newestMinor is the last version of Zod 4 that was compared. Later ones are taken to convert alike.
const newestMinor = 7

// dialects has the $schema of each target.
var dialects = map[string]string{
	"draft-2020-12": "https://json-schema.org/draft/2020-12/schema",
	"draft-7":       "http://json-schema.org/draft-07/schema#",
}

// converter4 does what z.toJSONSchema does in one minor version of Zod 4.
type converter4 struct {
	budget
	minor int
	// isInput is set for the schema of what is accepted, and not of what is returned.
	isInput, isDraft7 bool
	// isLenient is set if what JSON can't hold becomes {}.
	isLenient bool
	fault     *dom.Fault
}

// toJSONSchemaMethod is s.toJSONSchema(options).
func toJSONSchemaMethod(e *js.Evaluator, s *schema, options js.Value) js.Value {
	return since4_2(e, s, options, &dom.Fault{
		Message: "schemas have no method toJSONSchema before Zod 4.2", Help: "call z.toJSONSchema(schema), or upgrade Zod",
	})
}

// StandardInput returns the schema of the input as libraries get it by the Standard JSON Schema interface.
func StandardInput(e *js.Evaluator, value js.Value) js.Value {
	s := schemaOf(value, value.Node)
	return since4_2(e, s, inputOptions(s.at, "draft-2020-12"), &dom.Fault{
		Message: "the hook takes no schema of a Zod before 4.2, and throws", Help: "upgrade Zod, or pass JSON Schema",
	})
}

// since4_2 converts a schema in a way that older versions lack. With them, the result has the fault.
func since4_2(e *js.Evaluator, s *schema, options js.Value, fault *dom.Fault) js.Value {
	capable, narrowed := installed.Range{Lowest: installed.V(4, 2), Highest: Four.Highest}, *s
	narrowed.versions = s.versions.Within(capable)
	result := toJSONSchema(e, &narrowed, options)
	if !s.versions.Overlaps(capable) && result.Known() {
		fault.Kind, fault.Refuses = webmcp.InvalidSchema, true
		result.Fault, result.Open = fault, cause(s.at)
	}
	return result
}

func inputOptions(at *js.Node, target string) js.Value {
	return js.RecordOf(at, nil, []js.Field{{Key: "io", Value: js.TextOf(at, "input")}, {Key: "target", Value: js.TextOf(at, target)}})
}

// toJSONSchema returns what all the versions that may be installed agree on.
func toJSONSchema(e *js.Evaluator, s *schema, options js.Value) js.Value {
	chosen, isKnown := choose(options, map[string][]string{
		"io": {"output", "input"}, "target": {"draft-2020-12", "draft-7", "draft-07"},
		"unrepresentable": {"throw", "any"}, "reused": {"inline"}, "cycles": {"ref", "throw"},
	})
	if !isKnown || !s.versions.Overlaps(Four) || s.kind == "" {
		return js.Value{}
	}
	var common js.Value
	versions := s.versions.Within(Four)
	minorOf := func(v installed.Version) int { return min(int(v-Four.Lowest), newestMinor) }
	for minor := minorOf(versions.Lowest); minor <= minorOf(versions.Highest); minor++ {
		c := &converter4{
			budget: budget{evaluator: e}, minor: minor, isInput: chosen["io"] == "input",
			isDraft7: chosen["target"] != "draft-2020-12", isLenient: chosen["unrepresentable"] == "any",
		}
		root := &keywords{at: s.at}
		if root.setText("$schema", dialects[strings.Replace(chosen["target"], "-07", "-7", 1)]); minor < 2 && chosen["target"] == "draft-07" {
			return js.Value{} // These versions know only the other spelling.
		}
		root.inherit(c.convert(s))
		result := root.value()
		if result.Fault = c.fault; common.Known() {
			result = js.Common(result, common)
		}
		common = result
	}
	return common
}

// choose returns the value of each option, which is by default the first that it may have.
// It reports false if there is any other option or value.
func choose(options js.Value, allowed map[string][]string) (map[string]string, bool) {
	if options.Type != dom.UndefinedType && (options.Type != dom.ObjectType || options.Open != nil) {
		return nil, false
	}
	chosen := map[string]string{}
	for key, values := range allowed {
		chosen[key] = values[0]
	}
	for _, option := range options.Fields {
		if chosen[option.Key] = option.Value.Text; !slices.Contains(allowed[option.Key], option.Value.Text) {
			return nil, false
		}
	}
	return chosen, true
}

// convert writes a schema's own keywords, then its metadata, then those of what it wraps.
func (c *converter4) convert(s *schema) *keywords {
	k := &keywords{at: s.at}
	if !c.spend(1 + len(s.checks) + len(s.meta)) {
		k.isOpen = true
		return k
	}
	meta := s.meta
	if c.minor < 3 {
		meta = s.lateMeta
		k.inherit(&keywords{fields: meta})
	}
	wrapped := c.writeOwn(k, s)
	for _, field := range meta {
		k.put(field)
	}
	if c.isInput && (k.has("default") || k.has("examples")) {
		c.dropSamples(k, s)
	}
	if s.kind == "prefault" && c.isInput && !k.has("default") {
		k.set("default", s.value)
	}
	if wrapped != nil {
		k.inherit(c.convert(wrapped))
	}
	// A union of bare types is written as a list of them. Wrappers do so again, as its key moves to their end.
	if i := k.index("anyOf"); i >= 0 && c.minor >= 5 && !k.has("type") {
		if types := bareTypes(k.fields[i].Value.Items); types != nil {
			k.remove("anyOf")
			k.setTypes(types)
		}
	}
	return k
}

// dropSamples removes the values that are of the output's type, where that may be another than the input's.
func (c *converter4) dropSamples(k *keywords, s *schema) {
	transforms := c.transforms(s)
	for _, key := range []string{"default", "examples"} {
		switch {
		case transforms == no, !k.has(key):
		case transforms == yes && c.minor >= 5:
			k.remove(key)
		default:
			k.set(key, js.Value{})
		}
	}
}

func (c *converter4) transforms(s *schema) answer {
	switch {
	case s == nil:
		return no
	case s.kind == "transform" || s.kind == "preprocess":
		return yes
	case s.kind == "" || s.kind == "lazy" || !c.spend(1):
		return maybe
	}
	found := no
	if s.kind == "object" {
		for _, field := range s.value.Fields {
			found = max(found, c.transforms(schemaOf(field.Value, s.at)))
		}
	} else {
		found = c.transforms(s.inner)
	}
	for _, part := range s.parts {
		found = max(found, c.transforms(part))
	}
	return found
}

// bareTypes returns the types of some schemas if they have no other keyword, or nil.
func bareTypes(options []js.Value) (types []string) {
	for _, option := range options {
		kind := option.Get("type")
		if len(option.Fields) != 1 || option.Open != nil || kind.Type != dom.StringType && kind.Type != dom.ArrayType {
			return nil
		}
		if kind.Type == dom.StringType {
			types = append(types, kind.Text)
		}
		for _, item := range kind.Items {
			types = append(types, item.Text)
		}
	}
	return types
}

func (c *converter4) each(schemas []*schema) (converted []js.Value) {
	for _, s := range schemas {
		converted = append(converted, c.convert(s).value())
	}
	return converted
}

// writeOwn writes the keywords of a schema's kind, and returns the schema that it wraps, or nil.
func (c *converter4) writeOwn(k *keywords, s *schema) (wrapped *schema) {
	switch s.kind {
	case "any", "unknown":
	case "boolean", "null":
		k.setText("type", s.kind)
	case "string":
		c.writeString(k, s)
	case "number":
		c.writeNumber(k, s)
	case "enum", "nativeEnum", "literal":
		writeValues4(k, s)
	case "array":
		c.writeLengths(k, s, "Items")
		k.setText("type", "array")
		k.set("items", c.convert(s.inner).value())
	case "object":
		c.writeObject(k, s)
	case "record":
		c.writeRecord(k, s)
	case "tuple":
		c.writeTuple(k, s)
	case "union":
		k.setList("anyOf", c.each(s.parts)...)
	case "discriminatedUnion":
		if k.setList("oneOf", c.each(s.parts)...); c.minor < 2 {
			k.set("oneOf", js.Value{}) // It is anyOf up to 4.1.12.
		}
	case "nullable":
		k.setList("anyOf", c.each([]*schema{s.inner, {kind: "null", at: s.at}})...)
	case "date", "bigint", "map", "set", "custom", "instanceof", "undefined", "void":
		c.refuse(k, "z."+s.kind+"()", "use a type that JSON has, such as z.iso.date() for a date")
	default:
		return c.writeWrapper(k, s)
	}
	return nil
}

func (c *converter4) writeWrapper(k *keywords, s *schema) (wrapped *schema) {
	switch s.kind {
	case "optional", "required", "preprocess", "prefault":
	case "default", "catch":
		k.set("default", s.value)
	case "readonly":
		k.setBool("readOnly", true)
	case "pipe":
		return c.sideOf(s)
	case "transform":
		if !c.isInput {
			c.refuse(k, "the result of a transform", `pass { io: "input" }, since a tool's schema describes its input`)
			return nil
		}
	default:
		k.isOpen = true
		return nil
	}
	return s.inner
}

// refuse notes what JSON can't hold.
func (c *converter4) refuse(k *keywords, what, help string) {
	if !c.isLenient {
		k.isOpen = true
		c.fault = &dom.Fault{Kind: webmcp.InvalidSchema, Refuses: true, Message: "Zod throws when it converts " + what + " to JSON Schema", Help: help}
	}
}

func writeValues4(k *keywords, s *schema) {
	values := s.value
	if !values.Known() {
		if k.set("type", js.Value{}); values.Type == dom.SomeStringType {
			k.setText("type", "string")
		}
		k.set("enum", js.Value{})
		return
	}
	if kind := typeOf(values.Items...); kind != "" {
		k.setText("type", kind)
	}
	switch {
	case s.kind == "literal" && len(values.Items) == 1:
		k.set("const", values.Items[0])
	case s.kind == "literal":
		k.set("enum", values)
	default:
		k.setList("enum", inKeyOrder(values)...)
	}
}

func (c *converter4) writeObject(k *keywords, s *schema) {
	k.setText("type", "object")
	k.setProperties(s.value, func(_ string, property *schema) (*keywords, answer) {
		return c.convert(property), c.isOptional(property).not()
	})
	switch {
	case s.inner != nil && s.inner.kind == "":
		k.set("additionalProperties", js.Value{})
	case s.inner != nil:
		k.set("additionalProperties", c.convert(s.inner).value())
	case s.extraKeys == "loose":
		k.set("additionalProperties", js.RecordOf(s.at, nil, nil))
	case s.extraKeys == "strict" || !c.isInput:
		k.setBool("additionalProperties", false)
	}
}

// isOptional reports whether an object may lack a property with this schema.
func (c *converter4) isOptional(s *schema) answer {
	if !c.spend(1) {
		return maybe
	}
	switch s.kind {
	case "optional":
		return yes
	case "default", "prefault":
		return answerOf(c.isInput)
	case "catch", "preprocess":
		// Patch versions of 4.0 and 4.4 differ here.
		if inner := c.isOptional(s.inner); inner == no && c.minor != 0 && c.minor != 4 || c.minor >= 5 {
			return inner
		}
		return maybe
	case "nullable", "readonly":
		return c.isOptionalWithin(s.inner)
	case "transform":
		return min(answerOf(c.isInput), c.isOptionalWithin(s.inner))
	case "pipe":
		return c.isOptionalWithin(c.sideOf(s))
	case "union":
		found := no
		for _, option := range s.parts {
			found = max(found, c.isOptionalWithin(option))
		}
		return found
	case "", "lazy", "json", "undefined":
		return maybe
	}
	return no
}

// isOptionalWithin is isOptional for the part of another schema, where newer versions take what parses anything for optional.
func (c *converter4) isOptionalWithin(s *schema) answer {
	if (s.kind == "catch" || s.kind == "preprocess") && c.isInput && c.minor >= 5 {
		return maybe
	}
	return c.isOptional(s)
}

// sideOf returns the side of a pipe that is described.
func (c *converter4) sideOf(pipe *schema) *schema {
	if c.isInput {
		return pipe.parts[0]
	}
	return pipe.parts[1]
}

func (c *converter4) writeRecord(k *keywords, s *schema) {
	if k.setText("type", "object"); len(s.parts) == 0 {
		k.isOpen = true
		return
	}
	key := s.parts[0]
	k.set("propertyNames", c.convert(key).value())
	k.set("additionalProperties", c.convert(s.inner).value())
	switch {
	case key.kind == "string":
	case key.kind != "enum" || !key.value.Known() || typeOf(key.value.Items...) != "string" || c.isOptional(s.inner) != no:
		k.set("propertyNames", js.Value{})
		k.set("required", js.Value{})
	case c.minor >= 3:
		k.setList("required", inKeyOrder(key.value)...)
	}
}

func (c *converter4) writeTuple(k *keywords, s *schema) {
	k.setText("type", "array")
	items, rest := "prefixItems", "items"
	if c.isDraft7 {
		items, rest = "items", "additionalItems"
	}
	k.setList(items, c.each(s.parts)...)
	if s.inner != nil {
		k.set(rest, c.convert(s.inner).value())
	}
	if c.minor < 5 {
		if c.minor < 2 && c.isDraft7 && s.inner != nil {
			k.set(items, js.Value{}) // Some patch versions overwrite it.
		}
		return
	}
	if s.inner == nil {
		k.setBool(rest, false)
	}
	if k.setNumber("minItems", len(s.parts)); c.isOptional(s.parts[len(s.parts)-1]) != no {
		k.set("minItems", js.Value{})
	}
	if s.inner == nil {
		k.setNumber("maxItems", len(s.parts))
	}
}

// inKeyOrder returns an enum's values. Zod 4 keeps those of a list as keys, and so puts the indices first.
func inKeyOrder(values js.Value) []js.Value {
	items := slices.Clone(values.Items)
	if values.Node.Kind != js.Object {
		slices.SortStableFunc(items, func(a, b js.Value) int { return cmp.Compare(ascii.ArrayIndex(a.Text), ascii.ArrayIndex(b.Text)) })
	}
	return items
}
