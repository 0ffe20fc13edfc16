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
