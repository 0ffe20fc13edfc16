package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/toolform/toolform/lint"
)

// writeGitHub writes the workflow commands that GitHub Actions turns into annotations.
func writeGitHub(out io.Writer, result Findings, _ Style) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	alerts := alertsOf(result, findRepository())
	for _, alert := range alerts {
		finding := alert.first()
		command := finding.Severity.String()
		if finding.Severity == lint.Note {
			command = "notice"
		}
		place := fmt.Sprintf("file=%s,line=%d,endLine=%d", property.Replace(Printable(alert.path)), finding.Line, finding.EndLine)
		// The runner takes columns only within one line.
		if finding.Line == finding.EndLine {
			place += fmt.Sprintf(",col=%d,endColumn=%d", finding.Column, finding.EndColumn)
		}
		// The job's log shows the message without the properties, so it repeats the place.
		message := placeOfFinding(*finding).String() + ": " + strings.Join(alert.explanation(), "\n")
		if _, err := fmt.Fprintf(out, "::%s %s,title=toolform (%s)::%s\n", command, place, finding.Rule, data.Replace(message)); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(out, "%s: %s.\n", checked(result), Count(len(alerts), "annotation"))
	return err
}
