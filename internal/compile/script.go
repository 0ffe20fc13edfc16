package compile

import (
	"net/url"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// scriptCompiler makes the tool of one call of registerTool.
type scriptCompiler struct{ *Tool }

// withScriptTools adds the tools that the document's scripts register to those of its forms.
func withScriptTools(document *dom.Document, tools []*Tool) []*Tool {
	for _, call := range document.Scripts.Registrations {
		c := scriptCompiler{newTool(webmcp.ScriptTool, call.Node, document)}
		c.Call = call
		c.markUnknown(nil, webmcp.PartPresence, call.Node.Branch.Beyond(nil))
		if call.UsesRemovedAPI && document.Scripts.Polyfilled {
			c.markUnknown(nil, webmcp.PartPresence, &dom.Unknown{Reason: "only a polyfill has the API that it is registered with", Span: call.Node.Span})
		}
		c.Name, c.NameSpan = c.readText(call.Tool, "name", webmcp.PartName)
		c.Title, c.TitleSpan = c.readText(call.Tool, "title", webmcp.PartTitle)
		c.Description, c.DescriptionSpan = c.readText(call.Tool, "description", webmcp.PartDescription)
		c.readSchema(call.Tool)
		c.readAnnotations(call.Tool)
		c.readExposure(call.Options)
		c.readOutputSchema(call.Tool)
		tools = append(tools, c.Tool)
	}
	markContestedNames(tools)
	return tools
}

// markContestedNames marks the tools whose name is also claimed from another script,
// function or component. Forms register in a task of their own, and modules run
// late, so source order doesn't say which of them gets the name.
func markContestedNames(tools []*Tool) {
	isApart := func(tool *Tool) bool { return tool.Node.Branch != nil && tool.Node.Branch.Apart }
	scriptOf := func(tool *Tool) *dom.Node {
		if tool.Call == nil {
			return nil
		}
		return tool.Call.Script
	}
	claimants := map[string][]*Tool{}
	for _, tool := range tools {
		if tool.Knows(webmcp.PartName) && refusal(tool) == "" {
			claimants[tool.Name] = append(claimants[tool.Name], tool)
		}
	}
	for _, rivals := range claimants {
		first := rivals[0]
		if slices.ContainsFunc(rivals, func(tool *Tool) bool {
			return scriptOf(tool) != scriptOf(first) || tool.Node.Branch != first.Node.Branch && (isApart(tool) || isApart(first))
		}) {
			for _, tool := range rivals {
				tool.markUnknown(nil, webmcp.PartPresence, &dom.Unknown{Reason: "another tool has its name, and only one of them registers", Span: tool.NameSpan})
			}
		}
	}
}

// readText returns a property as the browser turns it into a string, or its source if it is unknown.
func (c scriptCompiler) readText(tool dom.Value, key string, part webmcp.Part) (string, source.Span) {
	value, span := tool.Get(key), c.spanOf(tool, key)
	switch {
	case value.Type == dom.UndefinedType:
		return "", span
	case value.Primitive():
		return value.Text, span
	}
	c.markUnknown(nil, part, c.computed(tool, key))
	const longest = 400
	if field := tool.Field(key); field != nil && field.Span != c.Node.Span && field.Span.End-field.Span.Start <= longest {
		written := c.document.File.Slice(field.Span)
		if _, expression, found := strings.Cut(written, ":"); found {
			written = strings.TrimSpace(expression)
		}
		return "{" + written + "}", span
	}
	if tool.Known() || tool.Span.End-tool.Span.Start > longest || strings.ContainsAny(c.document.File.Slice(tool.Span), "{<'\"`\n") {
		return "{…}", span
	}
	return "{" + c.document.File.Slice(tool.Span) + "." + key + "}", span
}

// spanOf returns where a property is written, or else the call's place.
func (c scriptCompiler) spanOf(record dom.Value, key string) source.Span {
	if field := record.Field(key); field != nil {
		return field.Span
	}
	return c.Node.Span
}

// computed says why a property of a record is unknown.
func (c scriptCompiler) computed(record dom.Value, key string) *dom.Unknown {
	if field := record.Field(key); record.Open != nil && (field == nil || field.Overridden) {
		return &dom.Unknown{Reason: "properties are spread from a computed value", Span: *record.Open}
	}
	return &dom.Unknown{Reason: key + " is computed", Span: c.spanOf(record, key)}
}

// readAnnotations takes each hint as the browser does: false if it is absent, and otherwise by its truth.
func (c scriptCompiler) readAnnotations(tool dom.Value) {
	c.Annotations = schema.Object{}
	written := tool.Get("annotations")
	for _, key := range webmcp.Hints() {
		switch hint := written.Get(key); {
		case written.Known() && written.Type != dom.ObjectType:
			c.Annotations = c.Annotations.With(key, schema.Bool(false))
		case hint.Known():
			c.Annotations = c.Annotations.With(key, schema.Bool(hint.Truthy))
		case written.Known():
			c.markUnknown(nil, webmcp.PartAnnotations, c.computed(written, key))
		default:
			c.markUnknown(nil, webmcp.PartAnnotations, c.computed(tool, "annotations"))
		}
	}
}

func (c scriptCompiler) readExposure(options dom.Value) {
	if !options.Known() {
		c.markUnknown(nil, webmcp.PartExposure, &dom.Unknown{Reason: "the options are computed", Span: c.Node.Span})
	}
	if options.Type != dom.ObjectType {
		return
	}
	origins := options.Get("exposedTo")
	whole := origins.Known() && origins.Open == nil
	for _, origin := range origins.Items {
		if whole = whole && origin.Primitive(); origin.Primitive() {
			c.ExposedTo = append(c.ExposedTo, originOf(origin.Text))
		}
	}
	slices.Sort(c.ExposedTo)
	if c.ExposedTo = slices.Compact(c.ExposedTo); !whole {
		c.markUnknown(nil, webmcp.PartExposure, c.computed(options, "exposedTo"))
	}
}

// originOf drops what the browser ignores in an entry of exposedTo: the path, the default port and letter case.
func originOf(address string) string {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil || parsed.Host == "" {
		return address
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme]
	return parsed.Scheme + "://" + strings.TrimSuffix(strings.ToLower(parsed.Host), defaultPort)
}

func (c scriptCompiler) readOutputSchema(tool dom.Value) {
	known, whole := knownJSON(tool.Get("outputSchema"))
	if c.OutputSchema, _ = known.(schema.Object); !whole {
		c.markUnknown(nil, webmcp.PartOutputSchema, c.computed(tool, "outputSchema"))
	}
}
