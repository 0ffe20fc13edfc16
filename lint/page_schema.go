package lint

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/js"
	"github.com/toolform/toolform/internal/script"
)

var invalidInputSchema = &Rule{
	Name: "invalid-input-schema", Category: Page, Severity: Error,
	Summary: "A script tool's inputSchema isn't valid JSON Schema",
	Fires: "A keyword has a value that JSON Schema doesn't allow, `required` names a property that isn't there, " +
		"or the schema is under a key that the browser doesn't read, such as `parameters`. " +
		"The browser checks none of this and hands the schema on as it is, for the agent to refuse or misread. " +
		"It does reject an `inputSchema` that is no object, such as a JSON string.",
	Quiet: "Computed parts; keywords that JSON Schema doesn't define; `required` beside `allOf`, `$ref` and the like, " +
		"which may supply the property.",
	Faulty: orderTool(`  inputSchema: {
    type: "object",
    properties: { count: { type: "int", description: "How many orders to list" } },
  },
`+executesOrders, ""),
	Sound: orderTool(`  inputSchema: {
    type: "object",
    properties: { count: { type: "integer", description: "How many orders to list" } },
  },
`+executesOrders, ""),
	check: func(p *pass) {
		for tool, call := range p.scriptTools() {
			c := schemaCheck{tool: tool}
			c.checkRoot(call.Tool)
			p.reportGroup(group{
				tool: tool.Name, instances: c.faults,
				message: func([]string) string { return "the input schema of " + toolPhrase(tool.Name) + " is not valid" },
			})
		}
	},
}

// schemaCheck collects the faults of one schema. A validator can't do this: parts
// of the schema are unknown, and each fault needs its place in the source.
type schemaCheck struct {
	tool   *compiler.Tool
	faults []instance
}

func (c *schemaCheck) fault(span compiler.Span, note, help string) {
	c.faults = append(c.faults, instance{node: c.tool.Node, span: span, note: note, help: help})
}

func (c *schemaCheck) checkRoot(tool js.Value) {
	const shape = `write inputSchema: { type: "object", properties: { … } }`
	root := tool.Field("inputSchema")
	if root == nil {
		for _, key := range [...]string{"parameters", "input_schema", "inputschema", "schema", "params"} {
			if field := tool.Field(key); field != nil && tool.Open == nil && field.Value.Type == js.Record {
				c.fault(field.Span, "the browser doesn't read "+quote(key)+", so the tool has no parameters", "rename it to inputSchema")
			}
		}
		return
	}
	isSchema := func(field js.Field) bool { return field.Value.Get("type").Type == js.Text }
	switch value, kind := root.Value, root.Value.Get("type"); {
	case script.RefusesSchema(value):
		c.fault(root.Span, "it is not an object, so the tool doesn't register", shape)
	case value.Type == js.Items:
		c.fault(root.Span, "it is an array", shape)
	case kind.Type == js.Text && kind.Text != "object" && isTypeName(kind.Text):
		c.fault(value.Field("type").Span, "its type is "+quote(kind.Text)+", but a tool's arguments are always an object", shape)
	case kind.Type != js.Text && value.Get("properties").Type == js.Undefined && len(value.Fields) > 0 &&
		!slices.ContainsFunc(value.Fields, func(field js.Field) bool { return !isSchema(field) }):
		c.fault(root.Span, "its parameters stand outside of properties", shape)
	default:
		c.checkSchema(value, root.Span, true)
	}
}

// checkSchema checks a schema. whole is unset for one that only adds to the schema around it.
func (c *schemaCheck) checkSchema(value js.Value, span compiler.Span, whole bool) {
	if value.Type != js.Record {
		if value.Known() && value.Type != js.Boolean && value.Type != js.Undefined && value.Type != js.Callable {
			c.fault(span, "a schema must be an object", `write { type: "string" } or the like`)
		}
		return
	}
	for _, field := range value.Fields {
		if field.Value.Type == js.Undefined || field.Value.Type == js.Callable {
			continue // JSON leaves these out.
		}
		if wanted := wantedFor(field.Key, field.Value); wanted != "" {
			help := "correct it, or remove it"
			if field.Key == "required" {
				help = `list the names beside properties, as in required: ["name"]`
			}
			c.fault(field.Span, field.Key+" must be "+wanted, help)
			continue
		}
		switch field.Key {
		case "properties", "patternProperties", "$defs", "definitions", "dependentSchemas":
			for _, inner := range field.Value.Fields {
				c.checkSchema(inner.Value, inner.Span, whole && field.Key == "properties")
			}
		case "anyOf", "oneOf", "allOf", "prefixItems":
			for _, inner := range field.Value.Items {
				c.checkSchema(inner, field.Span, false)
			}
		case "items", "additionalProperties", "not", "if", "then", "else", "contains", "propertyNames":
			// Before draft 2020-12, items could be a list.
			if field.Key != "items" || field.Value.Type != js.Items {
				c.checkSchema(field.Value, field.Span, whole && field.Key == "items")
			}
		}
	}
	if whole {
		c.checkRequired(value)
	}
}

func (c *schemaCheck) checkRequired(value js.Value) {
	for _, key := range [...]string{"patternProperties", "$ref", "allOf", "anyOf", "oneOf", "if"} {
		if value.Get(key).Type != js.Undefined {
			return
		}
	}
	if others := value.Get("additionalProperties"); others.Type != js.Undefined && (!others.Known() || others.Truthy()) {
		return
	}
	properties := value.Get("properties")
	for _, name := range value.Get("required").Items {
		if name.Type == js.Text && (properties.Type == js.Undefined || properties.Get(name.Text).Type == js.Undefined) {
			c.fault(value.Field("required").Span, fmt.Sprintf("it requires %s, which is not among its properties", quote(name.Text)),
				"add the property, or correct the name")
		}
	}
}

func isTypeName(name string) bool {
	return slices.Contains([]string{"string", "number", "integer", "boolean", "object", "array", "null"}, name)
}

// wantedFor returns what a keyword takes if value is surely something else, and otherwise "".
func wantedFor(keyword string, value js.Value) string {
	if !value.Known() {
		// JSON makes {} of a regular expression, and leaves a constructor out.
		isRegExp := value.Node != nil && value.Node.Kind == js.Opaque && strings.HasPrefix(value.Node.Text, "/")
		isConstructor := value.Node.IsGlobal("String") || value.Node.IsGlobal("Number") || value.Node.IsGlobal("Boolean")
		if (keyword != "pattern" || !isRegExp) && (keyword != "type" || !isConstructor) {
			return ""
		}
	}
	isNumber := value.Type == js.Numeric && !math.IsNaN(value.Number) && !math.IsInf(value.Number, 0)
	var wanted string
	var fits bool
	switch keyword {
	case "type":
		wanted = `"string", "number", "integer", "boolean", "object", "array" or "null"`
		fits = value.Type == js.Text && isTypeName(value.Text) || isNameList(value, isTypeName) && (len(value.Items) > 0 || value.Open != nil)
	case "required":
		wanted, fits = "an array of different names", isNameList(value, func(string) bool { return true })
	case "properties", "patternProperties", "$defs", "definitions", "dependentSchemas":
		wanted, fits = "an object", value.Type == js.Record
	case "anyOf", "oneOf", "allOf", "prefixItems":
		wanted, fits = "an array of one or more schemas", value.Type == js.Items && (len(value.Items) > 0 || value.Open != nil)
	case "enum", "examples":
		wanted, fits = "an array", value.Type == js.Items
	case "description", "title", "format", "pattern", "$ref":
		wanted, fits = "a string", value.Type == js.Text
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
		wanted, fits = "a finite number", isNumber
	case "multipleOf":
		wanted, fits = "a number above 0", isNumber && value.Number > 0
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		wanted, fits = "a whole number, 0 or more", isNumber && value.Number >= 0 && value.Number == math.Trunc(value.Number)
	case "uniqueItems", "readOnly", "writeOnly", "deprecated":
		wanted, fits = "true or false", value.Type == js.Boolean
	}
	if fits {
		return ""
	}
	return wanted
}

// isNameList reports whether value may be an array of different, valid names.
func isNameList(value js.Value, valid func(string) bool) bool {
	seen := map[string]bool{}
	for _, item := range value.Items {
		if item.Known() {
			if item.Type != js.Text || !valid(item.Text) || seen[item.Text] {
				return false
			}
			seen[item.Text] = true
		}
	}
	return value.Type == js.Items
}
