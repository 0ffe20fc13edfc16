package report

import (
	"fmt"
	"iter"
	"strings"

	"github.com/toolform/toolform/lint"
)

// Repeats is one finding as it occurs in each of several files, as in a shared header.
type Repeats struct {
	// Kept are the first occurrences: at least one, and at most as many as GitHub keeps places of an alert.
	Kept []lint.Finding
	// Count is the number of files.
	Count int
}

const mostRepeatsKept = 100

// sameness is what tells findings apart, whatever their file and line.
type sameness struct {
	rule, tool, message string
	severity            lint.Severity
	subject             uint64
	// ordinal counts the findings before this one in its file that are otherwise the same.
	ordinal int
}

func samenessOf(finding lint.Finding) sameness {
	return sameness{rule: finding.Rule, tool: finding.Tool, message: withoutLineNumbers(finding.Message), severity: finding.Severity, subject: finding.Subject}
}

// FoldRepeats groups the findings that differ only in their file, in the order
// of the first of each. A file's findings must stand together.
func FoldRepeats(findings iter.Seq[lint.Finding]) []Repeats {
	var groups []Repeats
	indexes, inFile := map[sameness]int{}, map[sameness]int{}
	file := ""
	for finding := range findings {
		if finding.File != file {
			file, inFile = finding.File, map[sameness]int{}
		}
		key := samenessOf(finding)
		ordinal := inFile[key]
		inFile[key]++
		key.ordinal = ordinal
		index, seen := indexes[key]
		if !seen {
			index, indexes[key] = len(groups), len(groups)
			groups = append(groups, Repeats{})
		}
		group := &groups[index]
		if group.Count++; group.Count <= mostRepeatsKept {
			group.Kept = append(group.Kept, finding)
		}
	}
	return groups
}

// withoutLineNumbers drops the number from each "line 12" of a message.
func withoutLineNumbers(message string) string {
	if !strings.Contains(message, "line ") {
		return message
	}
	parts := strings.Split(message, "line ")
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimLeft(parts[i], digits)
	}
	return strings.Join(parts, "line ")
}

// Elsewhere names a few of the files after the first, or is "" if there are none.
func (r Repeats) Elsewhere() string {
	if r.Count == 1 {
		return ""
	}
	var files []string
	for _, finding := range r.Kept[1:min(r.Count, 4)] {
		files = append(files, finding.File)
	}
	return fmt.Sprintf("also in %s: %s", Count(r.Count-1, "other file"), listOf(files, r.Count-1))
}

// explanation is the message, its notes, the help and the other files, a printable line each.
func (r Repeats) explanation() []string {
	lines := append([]string{r.Kept[0].Message}, r.Kept[0].Notes...)
	if r.Kept[0].Help != "" {
		lines = append(lines, "help: "+r.Kept[0].Help)
	}
	if r.Count > 1 {
		lines = append(lines, r.Elsewhere())
	}
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return lines
}

// listOf joins the first names of a list of total, and counts the rest.
func listOf(names []string, total int) string {
	list := strings.Join(names, ", ")
	if total > len(names) {
		list += fmt.Sprintf(" and %d more", total-len(names))
	}
	return list
}
