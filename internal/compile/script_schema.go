package compile

import (
	"math"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// ValueText returns a JSON value as a control holds it: a string without its quotes.
func ValueText(value schema.Value) string {
	if text, isText := value.(schema.String); isText {
		return string(text)
	}
	return schema.Format(value)
}

func schemaChoices(property schema.Object, script *dom.Node) []Choice {
	if items := property.Object("items"); items != nil {
		property = items
	}
	var choices []Choice
	for _, keyword := range [...]string{"anyOf", "oneOf"} {
		for _, option := range property.Array(keyword) {
			if option, _ := option.(schema.Object); option.Get("const") != nil {
				choices = append(choices, Choice{Value: ValueText(option.Get("const")), Title: option.Text("title"), Node: script})
			}
		}
	}
	if choices == nil {
		for _, value := range property.Array("enum") {
			choices = append(choices, Choice{Value: ValueText(value), Node: script})
		}
	}
	return choices
}

// readSchema takes the known part of a tool's inputSchema, and records the rest as unknown.
func (c scriptCompiler) readSchema(tool dom.Value) {
	written := tool.Get("inputSchema")
	if !written.Known() {
		c.markUnknown(nil, webmcp.PartParameters, c.computed(tool, "inputSchema"))
	}
	if written.Type == dom.ArrayType {
		c.markUnknown(nil, webmcp.PartParameters, &dom.Unknown{Reason: "inputSchema is an array", Span: c.spanOf(tool, "inputSchema")})
	}
	if written.Type != dom.ObjectType {
		return
	}
	known, _ := knownJSON(written)
	if c.InputSchema, _ = known.(schema.Object); known == nil {
		c.markUnknown(nil, webmcp.PartParameters, c.computed(written, "toJSON"))
	}

	properties, required := written.Get("properties"), written.Get("required")
	if written.Open != nil {
		c.markUnknown(nil, webmcp.PartParameters, c.computed(written, "…"))
	}
	for _, field := range written.Fields {
		_, whole := knownJSON(field.Value)
		switch {
		case whole, field.Key == "required" && len(properties.Fields) > 0:
		case field.Key != "properties" || !properties.Known():
			c.markUnknown(nil, webmcp.PartParameters, c.computed(written, field.Key))
		case properties.Open != nil:
			c.markUnknown(nil, webmcp.PartParameters, c.computed(properties, "…"))
		}
	}

	_, knowsRequired := knownJSON(required)
	listed := map[string]bool{}
	for _, name := range required.Items {
		listed[name.Text] = listed[name.Text] || name.Type == dom.StringType
	}
	holders := map[string]dom.Value{}
	findHolders(written, holders)
	for _, property := range schema.Properties(c.InputSchema) {
		holder := holders[property.Name]
		p := &Parameter{
			Name: property.Name, Schema: property.Schema, Nested: property.Nested, Span: c.spanOf(holder, property.Name),
			Required: property.Required || listed[property.Name], Description: property.Schema.Text("description"),
			Choices: schemaChoices(property.Schema, c.Node),
		}
		c.Parameters = append(c.Parameters, p)
		mayBe := func(name dom.Value) bool { return !name.Known() || name.Text == p.Name }
		isLeftOut := required.Maybe != nil && !slices.ContainsFunc(slices.Concat(required.Items, required.Maybe), mayBe)
		if !knowsRequired && !isLeftOut && (required.Maybe == nil || !listed[p.Name]) {
			c.markUnknown(p, webmcp.PartRequired, c.computed(written, "required"))
		}
		if p.DescriptionSpan = p.Span; holder.Type == dom.ObjectType {
			c.markUnknownKeywords(p, holder)
		}
	}
}

// findHolders notes the "properties" object in which each parameter is written, unless only a $ref leads there.
func findHolders(written dom.Value, holders map[string]dom.Value) {
	for _, part := range slices.Concat(written.Get("oneOf").Items, written.Get("anyOf").Items, written.Get("allOf").Items) {
		findHolders(part, holders)
	}
	properties := written.Get("properties")
	for _, field := range properties.Fields {
		holders[field.Key] = properties
	}
}

// markUnknownKeywords records which parts of a parameter's own schema are unknown.
func (c scriptCompiler) markUnknownKeywords(p *Parameter, properties dom.Value) {
	property := properties.Get(p.Name)
	if field := property.Field("description"); field != nil {
		p.DescriptionSpan = field.Span
	}
	// Without a type of its own, it takes that and the description from its alternatives.
	_, knowsAlternatives := knownJSON(property.Get("anyOf"))
	losesAlternatives := !knowsAlternatives && property.Get("anyOf").Known() && property.Get("type").Type != dom.StringType
	if property.Bounded && !losesAlternatives {
		// Each keyword that may be missing is unknown by itself. Of the others only the order may differ.
		why := &dom.Unknown{Reason: "its keywords depend on a condition or on a library's version", Span: *property.Open}
		c.markUnknown(p, webmcp.PartConstraints, why)
	} else if !property.Known() || property.Open != nil || losesAlternatives {
		why := c.computed(properties, p.Name)
		if c.markUnknown(p, webmcp.PartType, why); !property.Get("description").Known() || property.Field("description") == nil {
			c.markUnknown(p, webmcp.PartDescription, why)
		}
	}
	for _, field := range property.Fields {
		if _, whole := knownJSON(field.Value); !whole {
			c.markUnknown(p, keywordPart(field.Key), c.computed(property, field.Key))
		}
	}
}

func keywordPart(keyword string) webmcp.Part {
	switch keyword {
	case "description":
		return webmcp.PartDescription
	case "enum", "const", "anyOf", "oneOf":
		return webmcp.PartChoices
	case "type", "items", "properties", "$ref", "allOf":
		return webmcp.PartType
	}
	return webmcp.PartConstraints
}

// knownJSON returns what JSON.stringify makes of a value, less its unknown
// parts, and whether there were none. The value is nil if nothing is left.
func knownJSON(value dom.Value) (known schema.Value, whole bool) { return knownPart(value, false) }

func knownPart(value dom.Value, holdsSchemas bool) (known schema.Value, whole bool) {
	switch value.Type {
	case dom.UndefinedType, dom.FunctionType:
		return nil, true
	case dom.NullType:
		return schema.Null{}, true
	case dom.BooleanType:
		return schema.Bool(value.Truthy), true
	case dom.NumberType:
		if math.IsNaN(value.Number) || math.IsInf(value.Number, 0) {
			return schema.Null{}, true
		}
		return schema.Number(value.Number), true
	case dom.StringType:
		return schema.String(value.Text), true
	case dom.ArrayType:
		// A list with a gap would say less than it should, so it goes altogether.
		array := make(schema.Array, len(value.Items))
		for i, item := range value.Items {
			if known, whole = knownJSON(item); !whole {
				return nil, false
			}
			if array[i] = known; known == nil {
				array[i] = schema.Null{}
			}
		}
		if value.Open == nil {
			return array, true
		}
	case dom.ObjectType:
		if value.Field("toJSON") != nil {
			break
		}
		object, whole := schema.Object{}, value.Open == nil
		for _, field := range value.Fields {
			member, all := knownPart(field.Value, !holdsSchemas && field.Key == "properties")
			if member == nil && !all && holdsSchemas {
				member = schema.Object{} // Only the name is known.
			}
			if whole = whole && all; member != nil {
				object = object.With(field.Key, member)
			}
		}
		return object, whole
	default:
	}
	return nil, false
}
