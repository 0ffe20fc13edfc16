package report

import (
	"cmp"
	"io"
	"slices"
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
	object := newJSONObject(out)
	putList(object, "tools", func(yield func(Tool) bool) {
		for _, one := range all {
			tool := one.entry.Tool
			tool.Place, tool.Unknown, tool.Syntax = one.at.Place, one.at.Unknown, one.at.Syntax
			if !yield(tool) {
				return
			}
		}
	})
	var unregistered []OmittedForm
	for _, form := range result.NotTools {
		unregistered = append(unregistered, form.Declarations...)
	}
	slices.SortFunc(unregistered, func(a, b OmittedForm) int { return cmp.Or(a.compare(b.Place), cmp.Compare(a.Name, b.Name)) })
	putList(object, "unregistered", slices.Values(unregistered))
	putList(object, "unread", slices.Values(result.Unread))
	counts := coverageCounts{Tools: len(all), Unread: len(result.Unread)}
	for _, entry := range result.Entries {
		if entry.PartlySeen {
			counts.PartlySeen += len(entry.Occurrences)
		}
	}
	putValue(object, "coverage", counts)
	return object.end(result.Failures)
}
