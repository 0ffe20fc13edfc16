package report

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// The entries of the lists in the JSON of `schema`.
type (
	jsonTool struct {
		Place
		Kind         webmcp.Kind   `json:"kind"`
		Name         string        `json:"name"`
		Title        string        `json:"title"`
		Description  string        `json:"description"`
		Autosubmit   bool          `json:"autosubmit"`
		Complete     bool          `json:"complete"`
		InputSchema  schema.Object `json:"inputSchema"`
		Annotations  schema.Object `json:"annotations,omitzero"`
		ExposedTo    []string      `json:"exposedTo,omitzero"`
		OutputSchema schema.Object `json:"outputSchema,omitzero"`
		Unknown      []jsonUnknown `json:"unknown,omitempty"`
		Syntax       string        `json:"syntax,omitempty"`
	}
	jsonUnknown struct {
		webmcp.Unknown
		Reason string `json:"reason"`
		// File is "" if it is the tool's.
		File   string `json:"file,omitempty"`
		Line   int    `json:"line"`
		Column int    `json:"column"`
	}
	jsonUnregistered struct {
		Place
		Kind        webmcp.Kind   `json:"kind"`
		Name        string        `json:"name"`
		Reason      webmcp.Reason `json:"reason"`
		InputSchema schema.Object `json:"inputSchema"`
	}
	jsonUnread struct {
		Place
		Name   string `json:"name"`
		Reason string `json:"reason"`
	}
)

// declaration is an entry at one of its places.
type declaration struct {
	*Entry
	at *Occurrence
}

func (d declaration) asJSON() jsonTool {
	tool := jsonTool{
		Place: d.at.Place, Kind: d.Kind, Name: d.Name, Title: d.Title, Description: d.Description, Autosubmit: d.Autosubmit,
		Complete: d.Complete(), InputSchema: d.InputSchema, Annotations: d.Annotations, OutputSchema: d.OutputSchema, Syntax: d.at.Syntax,
	}
	if d.Kind == webmcp.ScriptTool {
		tool.ExposedTo = append([]string{}, d.ExposedTo...)
	}
	for _, unknown := range d.at.Unknowns {
		one := jsonUnknown{Unknown: unknown, Reason: unknown.Reason, Line: unknown.Line, Column: unknown.Column}
		if unknown.File != d.at.File {
			one.File = unknown.File
		}
		tool.Unknown = append(tool.Unknown, one)
	}
	return tool
}

// writeToolsJSON unfolds the entries: it lists each tool of each file.
func writeToolsJSON(out *printer, result Tools) {
	var all []declaration
	counts := coverageCounts{Unread: len(result.Unread)}
	for _, entry := range result.Entries {
		for i := range entry.Occurrences {
			all = append(all, declaration{entry, &entry.Occurrences[i]})
		}
		if counts.Tools = len(all); entry.PartlySeen() {
			counts.PartlySeen += len(entry.Occurrences)
		}
	}
	slices.SortFunc(all, func(a, b declaration) int {
		return cmp.Or(cmp.Compare(a.at.File, b.at.File), cmp.Compare(a.Name, b.Name), a.at.compare(b.at.Place))
	})
	var unregistered []webmcp.Unregistered
	for _, form := range result.NotTools {
		unregistered = append(unregistered, form.Declarations...)
	}
	slices.SortFunc(unregistered, func(a, b webmcp.Unregistered) int {
		return cmp.Or(byPlace(a.Location, b.Location), cmp.Compare(a.Name, b.Name))
	})

	putList(out, "tools", all, declaration.asJSON)
	putList(out, "unregistered", unregistered, func(form webmcp.Unregistered) jsonUnregistered {
		return jsonUnregistered{placeOf(form.Location), form.Kind, form.Name, form.Reason, form.InputSchema}
	})
	putList(out, "unread", result.Unread, func(unread webmcp.Unread) jsonUnread {
		return jsonUnread{placeOf(unread.Location), unread.Name, unread.Reason}
	})
	putValue(out, "coverage", counts)
	out.endObject(result.Failures)
}
