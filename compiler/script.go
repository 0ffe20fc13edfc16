package compiler

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/js"
	"github.com/toolform/toolform/internal/script"
)

// The reasons, beyond those of a form, why a script's call gives no tool.
const (
	RemovedAPI      Reason = "removed-api"
	MissingExecute  Reason = "missing-execute"
	InvalidSchema   Reason = "invalid-schema"
	InsecureExposed Reason = "insecure-exposure"
)

// scriptCompiler makes the tool of one call of registerTool.
type scriptCompiler struct {
	*Tool
	document *Document
}

// scriptTools returns the tools that the document's scripts register.
func scriptTools(document *Document) []*Tool {
	var tools []*Tool
	for _, call := range document.Scripts.Registrations {
		c := scriptCompiler{&Tool{Kind: ScriptTool, Node: call.Node}, document}
		c.doubt(nil, PartPresence, call.Node.Branch.Beyond(nil))
		if call.OnNavigator && document.Scripts.Polyfilled {
			c.doubt(nil, PartPresence, &dom.Unknown{Reason: "only a polyfill has navigator.modelContext", Span: call.Node.Span})
		}
		c.Name, c.NameSpan = c.readText(call.Tool, "name", PartName)
		c.Title, c.TitleSpan = c.readText(call.Tool, "title", PartTitle)
		c.Description, c.DescriptionSpan = c.readText(call.Tool, "description", PartDescription)
		c.readSchema(call.Tool)
		call.Node.Name = string(c.refusal(call))
		tools = append(tools, c.Tool)
	}
	return tools
}

// scriptRefusal returns why registerTool would throw for a tool with a valid name, or "".
func scriptRefusal(tool *Tool) Reason {
	if tool.Kind != ScriptTool {
		return ""
	}
	return Reason(tool.Node.Name)
}

func (c scriptCompiler) refusal(call *dom.Registration) Reason {
	switch _, insecure := script.RefusedOrigin(call.Options.Get("exposedTo")); {
	case c.Knows(PartDescription) && c.Description == "":
		return MissingDescription
	case script.RefusesExecute(call.Tool.Get("execute")):
		return MissingExecute
	case script.RefusesSchema(call.Tool.Get("inputSchema")):
		return InvalidSchema
	case insecure:
		return InsecureExposed
	case call.OnNavigator && !c.document.Scripts.Polyfilled:
		return RemovedAPI
	}
	return ""
}

// readText returns a property as the browser turns it into a string, or its source if it is unknown.
func (c scriptCompiler) readText(tool js.Value, key string, part Part) (string, Span) {
	value, span := tool.Get(key), c.spanOf(tool, key)
	switch {
	case value.Type == js.Undefined:
		return "", span
	case value.Primitive():
		return value.Text, span
	}
	c.doubt(nil, part, c.computed(tool, key))
	const longest = 400
	if field := tool.Field(key); field != nil && field.Span.End-field.Span.Start <= longest {
		written := c.document.File.Slice(field.Span)
		if _, expression, found := strings.Cut(written, ":"); found {
			written = strings.TrimSpace(expression)
		}
		return "{" + written + "}", span
	}
	if tool.Known() || tool.Node.Span.End-tool.Node.Span.Start > longest {
		return "{…}", span
	}
	return "{" + c.document.File.Slice(tool.Node.Span) + "." + key + "}", span
}

// spanOf returns where a property is written, or else the call's place.
func (c scriptCompiler) spanOf(record js.Value, key string) Span {
	if field := record.Field(key); field != nil {
		return field.Span
	}
	return c.Node.Span
}

// computed says why a property of a record is unknown.
func (c scriptCompiler) computed(record js.Value, key string) *dom.Unknown {
	if record.Open != nil && (record.Field(key) == nil || record.Get(key).Node == record.Open) {
		return &dom.Unknown{Reason: "properties are spread from a computed value", Span: record.Open.Span}
	}
	return &dom.Unknown{Reason: key + " is computed", Span: c.spanOf(record, key)}
}
