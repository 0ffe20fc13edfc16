package compiler

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/script"
)

// The reasons, beyond those of a form, why a script's call gives no tool.
const (
	RemovedAPI       Reason = "removed-api"
	MissingExecute   Reason = "missing-execute"
	InvalidSchema    Reason = "invalid-schema"
	InsecureExposure Reason = "insecure-exposure"
)

// scriptCompiler makes the tool of one call of registerTool.
type scriptCompiler struct {
	*Tool
	document *Document
}

// withScriptTools adds the tools that the document's scripts register to those of its forms.
func withScriptTools(document *Document, tools []*Tool) []*Tool {
	for _, call := range document.Scripts.Registrations {
		c := scriptCompiler{&Tool{Kind: ScriptTool, Node: call.Node, Call: call}, document}
		c.doubt(nil, PartPresence, call.Node.Branch.Beyond(nil))
		if call.OnNavigator && call.Page.Polyfilled {
			c.doubt(nil, PartPresence, &dom.Unknown{Reason: "only a polyfill has navigator.modelContext", Span: call.Node.Span})
		}
		c.Name, c.NameSpan = c.readText(call.Tool, "name", PartName)
		c.Title, c.TitleSpan = c.readText(call.Tool, "title", PartTitle)
		c.Description, c.DescriptionSpan = c.readText(call.Tool, "description", PartDescription)
		c.readSchema(call.Tool)
		c.readAnnotations(call.Tool)
		c.readExposure(call.Options)
		c.readOutputSchema(call.Tool)
		tools = append(tools, c.Tool)
	}
	doubtRivals(tools)
	return tools
}

// doubtRivals marks the tools whose name is also claimed from another script,
// function or component. Forms register in a task of their own, and modules run
// late, so source order doesn't say which of them gets the name.
func doubtRivals(tools []*Tool) {
	isApart := func(tool *Tool) bool { return tool.Node.Branch != nil && tool.Node.Branch.Apart }
	if !slices.ContainsFunc(tools, func(tool *Tool) bool { return tool.Call != nil || isApart(tool) }) {
		return
	}
	scriptOf := func(tool *Tool) *js.Program {
		if tool.Call == nil {
			return nil
		}
		return tool.Call.Script
	}
	claimants := map[string][]*Tool{}
	for _, tool := range tools {
		if tool.Knows(PartName) && refusal(tool) == "" {
			claimants[tool.Name] = append(claimants[tool.Name], tool)
		}
	}
	for _, rivals := range claimants {
		first := rivals[0]
		if slices.ContainsFunc(rivals, func(tool *Tool) bool {
			return scriptOf(tool) != scriptOf(first) || tool.Node.Branch != first.Node.Branch && (isApart(tool) || isApart(first))
		}) {
			for _, tool := range rivals {
				tool.doubt(nil, PartPresence, &dom.Unknown{Reason: "another tool has its name, and only one of them registers", Span: tool.NameSpan})
			}
		}
	}
}

// scriptRefusal returns why registerTool would throw for a tool with a valid name, or "".
func scriptRefusal(tool *Tool) Reason {
	call := tool.Call
	if call == nil {
		return ""
	}
	switch _, insecure := script.RefusedOrigin(call.Options.Get("exposedTo")); {
	case tool.Knows(PartDescription) && tool.Description == "":
		return MissingDescription
	case script.RefusesExecute(call.Tool.Get("execute")):
		return MissingExecute
	case script.RefusesSchema(call.Tool.Get("inputSchema")):
		return InvalidSchema
	case insecure:
		return InsecureExposure
	case call.OnNavigator && !call.Page.Polyfilled:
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
