package zod

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/webmcp"
)

// converter3 does what zod-to-json-schema does with a schema of Zod 3.
type converter3 struct {
	budget
	// seen has the path of each schema's first use, to which later ones refer. It is nil if they are written out.
	seen map[*schema]string
	// isStrict is set for the options strictUnions and pipeStrategy: "input", which the MCP SDK passes.
	isStrict bool
}

// Converter is the package zod-to-json-schema, whose default export is its function.
type Converter struct{}

// Get returns an export.
func (whole Converter) Get(key string) js.Value {
	return js.NativeObject{"zodToJsonSchema": whole}.Get(key)
}

// Call converts a schema.
func (Converter) Call(e *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
	s, options := schemaOf(arguments.Get("0"), call), arguments.Get("1")
	name := ""
	if options.Type == dom.StringType {
		name, options = options.Text, js.Value{Type: dom.UndefinedType}
	}
	chosen, isKnown := choose(options, map[string][]string{"$refStrategy": {"root", "none"}, "target": {"jsonSchema7"}})
	if !isKnown || s.kind == "" {
		return js.Value{}
	}
	c := &converter3{budget: budget{evaluator: e}}
	if chosen["$refStrategy"] == "root" {
		c.seen = map[*schema]string{}
	}
	root := &keywords{at: s.at}
	switch {
	case !s.versions.Overlaps(Three):
		if name != "" {
			return js.Value{}
		}
		root.setText("$schema", dialects["draft-7"])
		result := root.value()
		result.Fault = &dom.Fault{
			Kind: webmcp.InvalidSchema, Message: "zod-to-json-schema can't read a schema of Zod 4, so the tool has no parameters",
			Help: `call z.toJSONSchema(schema, { io: "input" })`,
		}
		return result
	case name != "":
		path := "#/definitions/" + name
		root.setText("$ref", path)
		root.set("definitions", js.RecordOf(s.at, nil, []js.Field{{Key: name, Value: c.convert(s, path, false).value(), Span: s.at.Span}}))
	default:
		root = c.convert(s, "#", false)
	}
	root.setText("$schema", dialects["draft-7"])
	return root.value()
}

// FromShape converts a record of schemas as the MCP SDK does, whichever generation of Zod they are of.
func FromShape(e *js.Evaluator, shape js.Value) js.Value {
	object := &schema{kind: "object", at: shape.Node, value: shape}
	for _, field := range shape.Fields {
		if IsSchema(field.Value) {
			object.versions = schemaOf(field.Value, shape.Node).versions
		}
	}
	four := toJSONSchema(e, object, inputOptions(shape.Node, "draft-7"))
	if !object.versions.Overlaps(Three) {
		return four
	}
	three := (&converter3{budget: budget{evaluator: e}, seen: map[*schema]string{}, isStrict: true}).convert(object, "#", false)
	if three.setText("$schema", dialects["draft-7"]); !object.versions.Overlaps(Four) {
		return three.value()
	}
	return js.Common(three.value(), four)
}

// convert writes the keywords of a schema at a path, which is that of an object's property if isProperty is set.
func (c *converter3) convert(s *schema, path string, isProperty bool) *keywords {
	k := &keywords{at: s.at}
	if !c.spend(1 + len(s.checks)) {
		k.isOpen = true
		return k
	}
	if first, isSeen := c.seen[s]; isSeen {
		k.setText("$ref", first)
		return k
	} else if c.seen != nil {
		c.seen[s] = path
	}
	if s.refined != nil {
		k = c.convert(s.refined, path, isProperty)
	} else {
		c.writeOwn(k, s, path, isProperty)
	}
	if s.description != nil && (!s.description.Value.Known() || s.description.Value.Truthy()) {
		k.put(*s.description)
	}
	return k
}

func (c *converter3) at(s *schema, path string) js.Value { return c.convert(s, path, false).value() }

func (c *converter3) each(schemas []*schema, path string) (converted []js.Value) {
	for i, s := range schemas {
		converted = append(converted, c.at(s, path+"/"+strconv.Itoa(i)))
	}
	return converted
}

func (c *converter3) writeOwn(k *keywords, s *schema, path string, isProperty bool) {
	switch s.kind {
	case "any", "unknown":
	case "boolean", "null":
		k.setText("type", s.kind)
	case "date":
		k.setText("type", "string")
		k.setText("format", "date-time")
	case "string":
		writeString3(k, s)
	case "number":
		writeNumber3(k, s)
	case "enum", "nativeEnum", "literal":
		writeValues3(k, s)
	case "array":
		c.writeArray(k, s, path)
	case "object":
		c.writeObject(k, s, path)
	case "record":
		c.writeRecord(k, s, path)
	case "tuple":
		k.setText("type", "array")
		if k.setNumber("minItems", len(s.parts)); s.inner == nil {
			k.setNumber("maxItems", len(s.parts))
		}
		if k.setList("items", c.each(s.parts, path+"/items")...); s.inner != nil {
			k.set("additionalItems", c.at(s.inner, path+"/additionalItems"))
		}
	case "union", "discriminatedUnion":
		c.writeUnion(k, s, path)
	default:
		c.writeWrapper(k, s, path, isProperty)
	}
}

func (c *converter3) writeWrapper(k *keywords, s *schema, path string, isProperty bool) {
	switch {
	case s.kind == "nullable" && isBare(s.inner):
		k.setList("type", js.TextOf(s.at, s.inner.kind), js.TextOf(s.at, "null"))
	case s.kind == "nullable":
		k.setList("anyOf", c.each([]*schema{s.inner, {kind: "null", at: s.at}}, path+"/anyOf")...)
	case s.kind == "optional" && !isProperty:
		nothing := &keywords{at: s.at}
		nothing.set("not", js.RecordOf(s.at, nil, nil))
		k.setList("anyOf", nothing.value(), c.at(s.inner, path+"/anyOf/1"))
	case s.kind == "required":
		k.inherit(c.convert(withoutOptional(s), path, isProperty))
	case s.kind == "pipe" && c.isStrict:
		k.inherit(c.convert(s.parts[0], path, isProperty))
	case s.kind == "pipe":
		k.setList("allOf", c.each(s.parts, path+"/allOf")...)
	case slices.Contains([]string{"optional", "default", "catch", "readonly", "transform", "preprocess"}, s.kind):
		if k.inherit(c.convert(s.inner, path, isProperty)); s.kind == "default" {
			k.set("default", s.value)
		}
	default:
		k.isOpen = true
	}
}

// withoutOptional returns what an object's method required makes of a property.
func withoutOptional(s *schema) *schema {
	for s.refined == nil && (s.kind == "required" || s.kind == "optional") {
		s = s.inner
	}
	return s
}

// isBare reports whether a schema is a primitive without checks.
func isBare(s *schema) bool {
	return len(s.checks) == 0 && s.refined == nil && slices.Contains([]string{"string", "number", "boolean", "null"}, s.kind)
}

func (c *converter3) writeUnion(k *keywords, s *schema, path string) {
	all := func(test func(*schema) bool) bool {
		return !slices.ContainsFunc(s.parts, func(option *schema) bool { return option.refined != nil || !test(option) })
	}
	var types []string
	var values []js.Value
	isListed := all(func(option *schema) bool { return option.kind == "literal" && option.description == nil }) ||
		all(func(option *schema) bool { return option.kind == "enum" })
	for _, option := range s.parts {
		if !isListed {
			types = append(types, option.kind)
		} else if !option.value.Known() {
			k.isOpen = true
			return
		}
		for _, value := range option.value.Items {
			if isListed && !slices.ContainsFunc(values, func(old js.Value) bool { return old.Type == value.Type && old.Text == value.Text }) {
				types, values = append(types, typeOf(value)), append(values, value)
			}
		}
	}
	switch {
	case isListed:
		k.setTypes(types)
		k.setList("enum", values...)
	case all(isBare):
		k.setTypes(types)
	default:
		options := c.each(s.parts, path+"/anyOf")
		if k.setList("anyOf", options...); c.isStrict && slices.ContainsFunc(options, func(option js.Value) bool { return len(option.Fields) == 0 }) {
			k.set("anyOf", js.Value{})
		}
	}
}

func writeValues3(k *keywords, s *schema) {
	switch values := s.value; {
	case s.kind == "enum":
		k.setText("type", "string")
		k.set("enum", values)
	case !values.Known() || typeOf(values.Items...) == "":
		k.set("type", js.Value{})
		k.set("enum", js.Value{})
	case s.kind == "literal":
		k.setText("type", typeOf(values.Items...))
		k.set("const", values.Items[0])
	default:
		k.setText("type", typeOf(values.Items...))
		k.set("enum", values)
	}
}

func (c *converter3) writeArray(k *keywords, s *schema, path string) {
	if k.setText("type", "array"); s.inner.kind != "any" || s.inner.refined != nil {
		k.set("items", c.at(s.inner, path+"/items"))
	}
	last := map[string]js.Value{}
	for _, one := range s.checks {
		if last[one.name] = numberOf(one.argument); one.name == "nonempty" {
			last["min"] = js.NumberOf(s.at, 1)
		}
	}
	for _, pair := range [][2]string{{"min", "minItems"}, {"max", "maxItems"}, {"length", "minItems"}, {"length", "maxItems"}} {
		if bound, isSet := last[pair[0]]; isSet {
			k.set(pair[1], bound)
		}
	}
}

func (c *converter3) writeObject(k *keywords, s *schema, path string) {
	k.setText("type", "object")
	k.setProperties(s.value, func(key string, property *schema) (*keywords, answer) {
		return c.convert(property, path+"/properties/"+key, true), c.accepts(property, js.Value{Type: dom.UndefinedType}).not()
	})
	if k.setBool("additionalProperties", s.extraKeys == "loose"); s.inner != nil && s.inner.kind == "" {
		k.set("additionalProperties", js.Value{})
	} else if s.inner != nil {
		k.set("additionalProperties", c.at(s.inner, path+"/additionalProperties"))
	}
}

func (c *converter3) writeRecord(k *keywords, s *schema, path string) {
	k.setText("type", "object")
	k.set("additionalProperties", c.at(s.inner, path+"/additionalProperties"))
	for _, key := range s.parts {
		names := &keywords{at: key.at}
		if names.set("enum", key.value); key.kind == "enum" && key.refined == nil {
			k.set("propertyNames", names.value())
		} else if !isBare(key) {
			k.set("propertyNames", js.Value{})
		}
	}
}

// formats3 has the format that each check of a string gives.
var formats3 = map[string]string{
	"email": "email", "url": "uri", "uuid": "uuid", "date": "date", "time": "time", "datetime": "date-time", "duration": "duration",
}

func writeString3(k *keywords, s *schema) {
	k.setText("type", "string")
	var least, most *js.Value
	for _, one := range s.checks {
		bound := numberOf(one.argument)
		if one.name == "nonempty" {
			bound = js.NumberOf(s.at, 1)
		}
		// A second format or pattern moves both into a list.
		setOnce := func(key string, value js.Value) {
			if k.has(key) {
				value = js.Value{}
			}
			k.setAt(key, value, one.span)
		}
		switch one.name {
		case "trim", "toLowerCase", "toUpperCase":
		case "min", "nonempty", "max", "length":
			if one.name != "max" {
				least = tighter(least, bound, 1)
				k.setAt("minLength", *least, one.span)
			}
			if one.name == "max" || one.name == "length" {
				most = tighter(most, bound, -1)
				k.setAt("maxLength", *most, one.span)
			}
		case "regex":
			pattern, _ := regexOf(one.argument)
			setOnce("pattern", pattern)
		case "startsWith", "endsWith", "includes":
			// The converter's alphabet lacks the W.
			setOnce("pattern", affixPattern(one, strings.NewReplacer("W", "", "w", "").Replace(ascii.Letters)+ascii.Digits, ""))
		default:
			if format := formats3[one.name]; format != "" {
				setOnce("format", js.TextOf(s.at, format))
			} else {
				k.setUnmodelled()
			}
		}
	}
}

func writeNumber3(k *keywords, s *schema) {
	k.setText("type", "number")
	for _, one := range s.checks {
		switch bound, isBound := limitOf(one, s.at); {
		case isBound:
			k.setAt(bound.keyword, bound.value, one.span)
		case one.name == "int":
			k.setText("type", "integer")
		case one.name == "safe":
			k.setNumber("minimum", -safeInteger)
			k.setNumber("maximum", safeInteger)
		case one.name == "multipleOf", one.name == "step":
			k.setAt("multipleOf", numberOf(one.argument), one.span)
		}
	}
}
