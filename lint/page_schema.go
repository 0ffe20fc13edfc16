package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/jsonschema"
	"github.com/toolform/toolform/webmcp"
)

var invalidInputSchema = &Rule{
	Name: "invalid-input-schema", Category: Page, Severity: Error,
	Summary: "A script tool's inputSchema isn't valid JSON Schema",
	Fires: "A keyword has a value that JSON Schema doesn't allow, `required` names a property that isn't there, " +
		"or the schema is under a key that the browser doesn't read, such as `parameters`. " +
		"The browser checks none of this and hands the schema on as it is, for the agent to refuse or misread. " +
		"It does reject an `inputSchema` that is no object, such as a JSON string. " +
		"Also a Zod schema that nothing converts, or that its converter or hook can't take.",
	Quiet: "Computed parts; keywords that JSON Schema doesn't define; `required` beside `allOf`, `$ref` and the like, " +
		"which may supply the property.",
	Faulty: orderTool(`  inputSchema: {
    type: "object",
    properties: { count: { type: "int", description: "How many orders to list" } },
  },
`+executesOrders, ""),
	mend: []string{`"int"`, `"integer"`},
	check: withFaults(webmcp.InvalidSchema, eachScriptTool(func(p *pass, tool *compile.Tool, call *dom.Registration) {
		c := schemaCheck{tool: tool}
		c.checkRoot(call.Tool)
		p.reportGroup(group{
			tool: tool.Name, instances: c.faults,
			message: func([]string) string { return "the input schema of " + toolPhrase(tool.Name) + " is not valid" },
		})
	})),
}

// schemaCheck collects the faults of one schema.
type schemaCheck struct {
	tool   *compile.Tool
	faults []instance
}

func (c *schemaCheck) fault(span source.Span, note, help string) {
	c.faults = append(c.faults, instance{node: c.tool.Node, span: span, note: note, help: help})
}

func (c *schemaCheck) checkRoot(tool dom.Value) {
	const shape = `write inputSchema: { type: "object", properties: { … } }`
	root := tool.Field("inputSchema")
	if root == nil {
		for _, key := range [...]string{"parameters", "input_schema", "inputschema", "schema", "params"} {
			if field := tool.Field(key); field != nil && tool.Open == nil && field.Value.Type == dom.ObjectType {
				c.fault(field.Span, "the browser doesn't read "+quote(key)+", so the tool has no parameters", "rename it to inputSchema")
			}
		}
		return
	}
	isSchema := func(field dom.Field) bool { return field.Value.Get("type").Type == dom.StringType }
	switch value, kind := root.Value, root.Value.Get("type"); {
	case compile.RefusesSchema(value):
		c.fault(root.Span, "it is not an object, so the tool doesn't register", shape)
	case value.Type == dom.ArrayType:
		c.fault(root.Span, "it is an array", shape)
	case kind.Type == dom.StringType && kind.Text != "object":
		c.fault(value.Field("type").Span, "its type is "+quote(kind.Text)+", but a tool's arguments are always an object", shape)
	case kind.Type != dom.StringType && value.Get("properties").Type == dom.UndefinedType && len(value.Fields) > 0 &&
		!slices.ContainsFunc(value.Fields, func(field dom.Field) bool { return !isSchema(field) }):
		c.fault(root.Span, "its parameters stand outside of properties", shape)
	case value.Type == dom.ObjectType:
		c.checkKeywords(root)
		c.checkMeaning(value)
	}
}

// checkKeywords holds the known part of the schema against JSON Schema's own.
func (c *schemaCheck) checkKeywords(root *dom.Field) {
	for _, fault := range jsonschema.Check(c.tool.InputSchema) {
		value, span := root.Value, root.Span
		for _, key := range fault.Path {
			if field := value.Field(key); field != nil {
				span = field.Span
			}
			value = value.Get(key)
		}
		help := "correct it, or remove it"
		if value.Type == dom.BooleanType && slices.Index(fault.Path, "required") == len(fault.Path)-1 {
			help = `list the names beside properties, as in required: ["name"]`
		}
		c.fault(span, quote(strings.Join(fault.Path, "."))+": "+fault.Message, help)
	}
}

// checkMeaning looks for what is valid and surely not meant, in a schema and those of its properties and items.
func (c *schemaCheck) checkMeaning(value dom.Value) {
	if value.Type != dom.ObjectType {
		return
	}
	if kind := value.Get("type").Code; kind == "String" || kind == "Number" || kind == "Boolean" {
		c.fault(value.Field("type").Span, "JSON leaves out a constructor, so there is no type", "write type: "+quote(strings.ToLower(kind)))
	}
	if strings.HasPrefix(value.Get("pattern").Code, "/") {
		c.fault(value.Field("pattern").Span, "JSON makes {} of a regular expression", "write the pattern as a string")
	}
	c.checkRequired(value)
	for _, property := range value.Get("properties").Fields {
		c.checkMeaning(property.Value)
	}
	c.checkMeaning(value.Get("items"))
}

func (c *schemaCheck) checkRequired(value dom.Value) {
	for _, key := range [...]string{"patternProperties", "$ref", "allOf", "anyOf", "oneOf", "if"} {
		if value.Get(key).Type != dom.UndefinedType {
			return
		}
	}
	if others := value.Get("additionalProperties"); others.Type != dom.UndefinedType && (!others.Known() || others.Truthy) {
		return
	}
	properties := value.Get("properties")
	for _, name := range value.Get("required").Items {
		if name.Type == dom.StringType && (properties.Type == dom.UndefinedType || properties.Get(name.Text).Type == dom.UndefinedType) {
			c.fault(value.Field("required").Span, fmt.Sprintf("it requires %s, which is not among its properties", quote(name.Text)),
				"add the property, or correct the name")
		}
	}
}
