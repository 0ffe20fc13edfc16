package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/contract/lock"
	"github.com/toolform/toolform/internal/support/jsonschema"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

type mcpTool struct {
	Name         string        `json:"name"`
	Title        string        `json:"title,omitempty"`
	Description  string        `json:"description"`
	InputSchema  schema.Object `json:"inputSchema"`
	OutputSchema schema.Object `json:"outputSchema,omitzero"`
	Annotations  schema.Object `json:"annotations,omitempty"`
	Meta         mcpMeta       `json:"_meta,omitzero"`
}

// mcpMeta says, in the place that MCP leaves for it, what the list can't.
type mcpMeta struct {
	Warnings  []string `json:"toolform/warnings,omitempty"`
	ExposedTo []string `json:"toolform/exposedTo,omitempty"`
}

type mcpList struct {
	Tools []mcpTool `json:"tools"`
	// MCP 2026-07-28 demands these three, and earlier versions allow them.
	ResultType string  `json:"resultType"`
	TTL        int     `json:"ttlMs"`
	CacheScope string  `json:"cacheScope"`
	Meta       mcpMeta `json:"_meta,omitzero"`
}

func writeToolsMCP(out *printer, result Tools) {
	list := result.mcp()
	for _, failure := range result.Failures {
		list.Meta.Warnings = append(list.Meta.Warnings, Printable(failure.File+" could not be checked: "+failure.Message))
	}
	writeJSON(out, list)
}

// MCPWarnings say where a tools/list result tells less than the whole truth of the tools.
func (t Tools) MCPWarnings() []string {
	list := t.mcp()
	warnings := list.Meta.Warnings
	for _, tool := range list.Tools {
		warnings = append(warnings, tool.Meta.Warnings...)
	}
	return warnings
}

// mcp makes a tools/list result. Its names must be unique, so the first tool of each name stands for all.
func (t Tools) mcp() mcpList {
	list := mcpList{Tools: []mcpTool{}, ResultType: "complete", CacheScope: "private"}
	warn := func(meta *mcpMeta, entry *Entry, text string) {
		meta.Warnings = append(meta.Warnings, fmt.Sprintf("tool %q (%s) %s", entry.Name, placeOf(entry.Location), text))
	}
	for _, unread := range t.Unread {
		list.Meta.Warnings = append(list.Meta.Warnings, fmt.Sprintf("a tool at %s is left out: %s", placeOf(unread.Location), Printable(unread.Reason)))
	}
	for i, entry := range t.Entries {
		input, fault := mcpInput(entry.Tool)
		switch {
		case !entry.Knows(webmcp.PartName):
			warn(&list.Meta, entry, "is left out: its name is computed")
		case fault != "":
			warn(&list.Meta, entry, "is left out: "+fault)
		case len(list.Tools) == 0 || list.Tools[len(list.Tools)-1].Name != entry.Name:
			tool := mcpTool{Name: entry.Name, Title: entry.Title, Description: entry.Description, InputSchema: input, Annotations: entry.Annotations}
			tool.Meta.ExposedTo = append(tool.Meta.ExposedTo, entry.ExposedTo...)
			if fault := mcpOutputFault(entry.Tool); fault != "" {
				warn(&tool.Meta, entry, "is listed without its outputSchema: "+fault)
			} else if entry.OutputSchema != nil {
				tool.OutputSchema = withObjectProperties(entry.OutputSchema)
			}
			if !entry.Complete() {
				warn(&tool.Meta, entry, "is incomplete: parts of it depend on rendering")
			}
			var others []Place
			for _, other := range t.Entries[i+1 : i+1+entry.Variants-entry.Variant] {
				others = append(others, placeOf(other.Location))
			}
			if others != nil {
				warn(&tool.Meta, entry, fmt.Sprintf("hides %s of the same name: %s", Count(len(others), "different tool"), fewPlaces(others, 3, Place.String)))
			}
			list.Tools = append(list.Tools, tool)
		}
	}
	return list
}

// mcpInput returns a tool's input schema in a form that MCP's SDKs take, or why there is none.
// They check a list as a whole, so one bad schema would cost a client every tool.
func mcpInput(tool *webmcp.Tool) (input schema.Object, fault string) {
	if input = lock.TypedInput(*tool); input.Text("type") != "object" {
		return nil, "MCP takes only an object as input"
	}
	if tool.Kind == webmcp.FormTool {
		return jsonschema.OfForm(input), ""
	}
	if faults := jsonschema.Check(input); faults != nil {
		return nil, "its inputSchema is not valid JSON Schema, at /" + Printable(strings.Join(faults[0].Path, "/"))
	}
	return withObjectProperties(input), ""
}

// mcpOutputFault says why a tool's output schema can't be listed, or returns "". Clients compile it on receipt.
func mcpOutputFault(tool *webmcp.Tool) string {
	switch {
	case tool.OutputSchema == nil:
		return ""
	case !tool.Knows(webmcp.PartOutputSchema):
		return "parts of it are computed"
	case tool.OutputSchema.Text("type") != "object":
		return "MCP takes only an object as output"
	case !jsonschema.IsPortable(tool.OutputSchema):
		return "not every validator can compile it"
	}
	return ""
}

// withObjectProperties writes the schemas true and false among the properties as the objects that mean the same.
func withObjectProperties(object schema.Object) schema.Object {
	object = slices.Clone(object)
	for i, member := range object {
		properties, isObject := member.Value.(schema.Object)
		if member.Key != "properties" || !isObject {
			continue
		}
		properties = slices.Clone(properties)
		for k, property := range properties {
			switch property.Value {
			case schema.Bool(true):
				properties[k].Value = schema.Object{}
			case schema.Bool(false):
				properties[k].Value = schema.Object{}.With("not", schema.Object{})
			}
		}
		object[i].Value = properties
	}
	return object
}
