package live

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/contract/observed"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

func formTools(page *compile.Page) []browser.Tool {
	var tools []browser.Tool
	for _, tool := range page.Tools {
		if tool.Kind == webmcp.FormTool {
			tools = append(tools, browser.Tool{Tool: tool.Tool})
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

func differences(static, live webmcp.Tool) []observed.Detail {
	describe := func(tool webmcp.Tool) schema.Object {
		return schema.Object{}.
			With("name", schema.String(tool.Name)).
			With("title", schema.String(tool.Title)).
			With("description", schema.String(tool.Description)).
			With("autosubmit", schema.Bool(tool.Autosubmit)).
			With("inputSchema", tool.InputSchema)
	}
	return appendDetails(nil, "", describe(static), describe(live))
}

func appendDetails(details []observed.Detail, path string, static, live schema.Value) []observed.Detail {
	if schema.Equal(static, live) {
		return details
	}
	ours, isObject := static.(schema.Object)
	theirs, bothAre := live.(schema.Object)
	if !isObject || !bothAre {
		return append(details, observed.Detail{Path: path, Static: static, Browser: live})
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
			details = append(details, observed.Detail{Path: below(path, member.Key), Browser: member.Value})
		}
	}
	if len(details) == before {
		return append(details, observed.Detail{Path: path + " (order)", Static: keysOf(ours), Browser: keysOf(theirs)})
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
