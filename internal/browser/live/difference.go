package live

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/schema"
)

// Detail is one place at which a tool in the source and in the browser differ.
type Detail struct {
	// Path is the place, such as "inputSchema.properties.size.enum".
	Path string `json:"path"`
	// Static and Browser are nil where that side has nothing.
	Static  schema.Value `json:"static,omitempty"`
	Browser schema.Value `json:"browser,omitempty"`
}

// asRegistered returns a compiled tool in the shape that the browser's have.
func asRegistered(tool *compiler.Tool) browser.Tool {
	registered := browser.Tool{Name: tool.Name, Title: tool.Title, Description: tool.Description, InputSchema: tool.InputSchema}
	registered.Annotations.Autosubmit = tool.Autosubmit
	return registered
}

func formTools(page *compiler.Page) []browser.Tool {
	var tools []browser.Tool
	for _, tool := range page.Tools {
		if tool.Kind == compiler.FormTool {
			tools = append(tools, asRegistered(tool))
		}
	}
	return tools
}

// find looks in tools that are sorted by name.
func find(tools []browser.Tool, name string) (browser.Tool, bool) {
	i, found := slices.BinarySearchFunc(tools, name, func(tool browser.Tool, name string) int { return strings.Compare(tool.Name, name) })
	if !found {
		return browser.Tool{}, false
	}
	return tools[i], true
}

func differences(static, live browser.Tool) []Detail {
	describe := func(tool browser.Tool) schema.Object {
		return schema.Object{}.
			With("name", schema.String(tool.Name)).
			With("title", schema.String(tool.Title)).
			With("description", schema.String(tool.Description)).
			With("autosubmit", schema.Bool(tool.Annotations.Autosubmit)).
			With("inputSchema", tool.InputSchema)
	}
	return appendDetails(nil, "", describe(static), describe(live))
}

func appendDetails(details []Detail, path string, static, live schema.Value) []Detail {
	if schema.Equal(static, live) {
		return details
	}
	ours, isObject := static.(schema.Object)
	theirs, bothAre := live.(schema.Object)
	if !isObject || !bothAre {
		return append(details, Detail{path, static, live})
	}
	before := len(details)
	others := make(map[string]schema.Value, len(theirs))
	for _, member := range theirs {
		others[member.Key] = member.Value
	}
	for _, member := range ours {
		// anyOf repeats enum, with titles.
		if member.Key != "anyOf" || schema.Equal(ours.Get("enum"), theirs.Get("enum")) {
			details = appendDetails(details, below(path, member.Key), member.Value, others[member.Key])
		}
		delete(others, member.Key)
	}
	for _, member := range theirs {
		if others[member.Key] != nil {
			details = append(details, Detail{Path: below(path, member.Key), Browser: member.Value})
		}
	}
	if len(details) == before {
		return append(details, Detail{path + " (order)", keysOf(ours), keysOf(theirs)})
	}
	return details
}

func below(path, key string) string {
	switch {
	case path == "":
		return key
	case key == "" || strings.ContainsAny(key, ". []"):
		return fmt.Sprintf("%s[%q]", path, key)
	}
	return path + "." + key
}

func keysOf(object schema.Object) schema.Array {
	keys := make(schema.Array, len(object))
	for i, member := range object {
		keys[i] = schema.String(member.Key)
	}
	return keys
}
