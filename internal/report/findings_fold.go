package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/lint"
)

// group is one finding as it occurs in each of several files, as in a shared header.
type group struct {
	// Kept are the first occurrences, in order. There is at least one.
	Kept []*lint.Finding
	// Count is the number of files.
	Count   int
	ordinal int
}

// mostKept is as many places as GitHub keeps of an alert.
const mostKept = 100

// sameness is what tells findings apart, whatever their file and line.
type sameness struct {
	rule, tool, message string
	severity            lint.Severity
	subject             uint64
	// ordinal counts the findings before this one in its file that are otherwise the same.
	ordinal int
}

func samenessOf(finding lint.Finding) sameness {
	return sameness{rule: finding.Rule, tool: finding.Tool, message: finding.Message, severity: finding.Severity, subject: finding.Subject}
}

// Folded gathers a run's findings, and groups those that differ only in their file.
type Folded struct {
	// KeepAll keeps every occurrence. Otherwise a finding that a large site repeats is only counted past its first places.
	KeepAll bool

	byKind map[sameness]*group
}

// Add takes findings that are sorted. All that a rule has for one file must come together.
func (f *Folded) Add(findings []lint.Finding) {
	if f.byKind == nil {
		f.byKind = map[sameness]*group{}
	}
	var inFile map[sameness]int
	for i, finding := range findings {
		if i == 0 || finding.File != findings[i-1].File {
			inFile = map[sameness]int{}
		}
		key := samenessOf(finding)
		inFile[key]++
		if key.ordinal = inFile[key]; f.byKind[key] == nil {
			f.byKind[key] = &group{ordinal: key.ordinal}
		}
		f.byKind[key].add(finding, f.KeepAll)
	}
}

func (g *group) add(finding lint.Finding, keepAll bool) {
	if g.Count++; g.Count > 1 {
		// Equal texts are kept once.
		first := g.Kept[0]
		if finding.Message = first.Message; finding.Help == first.Help && slices.Equal(finding.Notes, first.Notes) {
			finding.Help, finding.Notes = first.Help, first.Notes
		}
		if finding.Excerpt == first.Excerpt {
			finding.Excerpt = first.Excerpt
		}
	}
	if g.Kept = append(g.Kept, &finding); !keepAll && len(g.Kept) == 2*mostKept {
		g.trim()
	}
}

// trim puts the occurrences in order, and drops all but the first.
func (g *group) trim() {
	slices.SortFunc(g.Kept, compareFindings)
	g.Kept = slices.Delete(g.Kept, min(len(g.Kept), mostKept), len(g.Kept))
}

func compareFindings(a, b *lint.Finding) int {
	return cmp.Or(lint.Compare(*a, *b), a.Span.End-b.Span.End, cmp.Compare(a.Tool, b.Tool))
}

// groups returns the groups in the order of the first finding of each.
func (f *Folded) groups() []group {
	var groups []group
	for _, kept := range f.byKind {
		one := group{slices.Clone(kept.Kept), kept.Count, kept.ordinal}
		one.trim()
		groups = append(groups, one)
	}
	slices.SortFunc(groups, func(a, b group) int { return cmp.Or(compareFindings(a.Kept[0], b.Kept[0]), a.ordinal-b.ordinal) })
	return groups
}

// all returns the findings that were kept, in order.
func (f *Folded) all() (findings []*lint.Finding) {
	for _, one := range f.byKind {
		findings = append(findings, one.Kept...)
	}
	slices.SortFunc(findings, compareFindings)
	return findings
}

// elsewhere names a few of the files after the first.
func (g group) elsewhere() string {
	files := few(g.Kept[1:], 3, g.Count-1, func(finding *lint.Finding) string { return finding.File })
	return fmt.Sprintf("also in %s: %s", Count(g.Count-1, "other file"), files)
}

// explanation is that of the first finding, and a line on the other files.
func (g group) explanation() []string {
	if g.Count == 1 {
		return Explanation(g.Kept[0])
	}
	return append(Explanation(g.Kept[0]), Printable(g.elsewhere()))
}

// Explanation is a finding's message, its notes and its help, a printable line each.
func Explanation(finding *lint.Finding) []string {
	lines := append([]string{finding.Message}, finding.Notes...)
	if finding.Help != "" {
		lines = append(lines, "help: "+finding.Help)
	}
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return lines
}

// few lists the first items as show writes them, and counts the rest of a total.
func few[T any](items []T, most, total int, show func(T) string) string {
	names := make([]string, min(len(items), most))
	for i := range names {
		names[i] = show(items[i])
	}
	if total > len(names) {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), total-len(names))
	}
	return strings.Join(names, ", ")
}

func fewPlaces(places []Place, most int, show func(Place) string) string {
	return few(places, most, len(places), show)
}
