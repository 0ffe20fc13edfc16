package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/schema"
)

// writeToolsJSON unfolds the entries: it lists each tool of each file.
func writeToolsJSON(out io.Writer, result Tools, _ Style) error {
	type declaration struct {
		entry *Entry
		at    *Occurrence
	}
	var all []declaration
	for _, entry := range result.Entries {
		for i := range entry.Occurrences {
			all = append(all, declaration{entry, &entry.Occurrences[i]})
		}
	}
	slices.SortFunc(all, func(a, b declaration) int {
		return cmp.Or(cmp.Compare(a.at.File, b.at.File), cmp.Compare(a.entry.Name, b.entry.Name), a.at.compare(b.at.Place))
	})
	return writeJSONList(out, `"tools"`, func(yield func(Tool) bool) {
		for _, one := range all {
			tool := one.entry.Tool
			tool.Place, tool.Unknown, tool.Syntax = one.at.Place, one.at.Unknown, one.at.Syntax
			if !yield(tool) {
				return
			}
		}
	}, result.Failures)
}

type mcpTool struct {
	Name        string        `json:"name"`
	Title       string        `json:"title,omitempty"`
	Description string        `json:"description"`
	InputSchema schema.Object `json:"inputSchema"`
	Meta        mcpMeta       `json:"_meta,omitzero"`
}

// mcpMeta says, in the place that MCP leaves for it, what the list can't.
type mcpMeta struct {
	Warnings []string `json:"toolform/warnings"`
}

type mcpList struct {
	Tools []mcpTool `json:"tools"`
	// MCP 2026-07-28 demands these three, and earlier versions allow them.
	ResultType string  `json:"resultType"`
	TTL        int     `json:"ttlMs"`
	CacheScope string  `json:"cacheScope"`
	Meta       mcpMeta `json:"_meta,omitzero"`
}

func writeToolsMCP(out io.Writer, result Tools, _ Style) error {
	list := result.mcp()
	for _, failure := range result.Failures {
		list.Meta.Warnings = append(list.Meta.Warnings, Printable(failure.File+" could not be checked: "+failure.Message))
	}
	return WriteJSON(out, list)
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
		meta.Warnings = append(meta.Warnings, fmt.Sprintf("tool %q (%s) %s", entry.Name, entry.Place, text))
	}
	for i, entry := range t.Entries {
		input := entry.Locked().TypedInput()
		switch {
		case entry.lacks(compiler.PartName):
			warn(&list.Meta, entry, "is left out: its name is computed")
		case input.Text("type") != "object":
			warn(&list.Meta, entry, "is left out: MCP takes only an object as input")
		case len(list.Tools) == 0 || list.Tools[len(list.Tools)-1].Name != entry.Name:
			tool := mcpTool{Name: entry.Name, Title: entry.Title, Description: entry.Description, InputSchema: input}
			if !entry.Complete {
				warn(&tool.Meta, entry, "is incomplete: parts of it depend on rendering")
			}
			var others []Place
			for _, other := range t.Entries[i+1 : i+1+entry.Variants-entry.Variant] {
				others = append(others, other.Place)
			}
			if others != nil {
				warn(&tool.Meta, entry, fmt.Sprintf("hides %s of the same name: %s", Count(len(others), "different tool"), fewPlaces(others, 3, Place.String)))
			}
			list.Tools = append(list.Tools, tool)
		}
	}
	return list
}
