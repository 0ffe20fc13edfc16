package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/lint"
)

// annotationsShown is how many annotations of each level GitHub shows for one step.
const annotationsShown = 10

// writeGitHub writes the workflow commands that GitHub Actions turns into annotations.
func writeGitHub(out *printer, result Findings) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	alerts := alertsOf(result, findRepository(result))
	slices.SortStableFunc(alerts, func(a, b alert) int {
		return cmp.Or(cmp.Compare(b.first().Severity, a.first().Severity), cmp.Compare(harmRank(a.first()), harmRank(b.first())))
	})
	counts, hidden := map[lint.Severity]int{}, 0
	for _, alert := range alerts {
		finding := alert.first()
		if counts[finding.Severity]++; counts[finding.Severity] > annotationsShown {
			hidden++
		}
		command := finding.Severity.String()
		if finding.Severity == lint.Note {
			command = "notice"
		}
		place := fmt.Sprintf("file=%s,line=%d,endLine=%d", property.Replace(Printable(alert.path)), finding.Line, finding.EndLine)
		// The runner takes columns only within one line.
		if finding.Line == finding.EndLine {
			place += fmt.Sprintf(",col=%d,endColumn=%d", finding.Column, finding.EndColumn)
		}
		if place += ","; source.IsURL(finding.File) {
			place = "" // It would name a file that the repository doesn't have.
		}
		// The job's log shows the message without the properties, so it repeats the place.
		out.printf("::%s %stitle=toolform (%s)::%s\n", command, place, finding.Rule, data.Replace(alert.details()))
	}
	summary := fmt.Sprintf("%s: %s.%s", checked(result), Count(len(alerts), "annotation"), whyUnseen(result))
	if hidden > 0 {
		summary += fmt.Sprintf(" GitHub shows only %d errors and %[1]d warnings of a step, so the worst come first; %d more are only in this log.",
			annotationsShown, hidden)
	}
	out.print(summary, "\n")
}

// harmRank orders findings of one level: what wasn't checked, then harm to the user, then the rest.
func harmRank(finding *lint.Finding) int {
	switch {
	case finding.Rule == uncheckedRule:
		return 0
	case finding.Category == lint.Consent:
		return 1
	case finding.Category == lint.Privacy:
		return 2
	}
	return 3
}
