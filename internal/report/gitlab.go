package report

import (
	"strings"

	"github.com/toolform/toolform/lint"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
			End   int `json:"end"`
		} `json:"lines"`
	} `json:"location"`
}

// writeGitLab writes a GitLab Code Quality report.
func writeGitLab(out *printer, result Findings) {
	issues, severities := []gitlabIssue{}, [...]string{lint.Note: "info", lint.Warning: "minor", lint.Error: "major"}
	for _, alert := range alertsOf(result, findRepository(result)) {
		finding := alert.first()
		issue := gitlabIssue{
			Description: strings.Join(alert.explanation(), "; "),
			CheckName:   finding.Rule, Fingerprint: alert.fingerprint, Severity: severities[finding.Severity],
		}
		if finding.Rule == uncheckedRule {
			issue.Severity = "blocker"
		}
		issue.Location.Path = alert.path
		issue.Location.Lines.Begin, issue.Location.Lines.End = finding.Line, finding.EndLine
		issues = append(issues, issue)
	}
	writeJSON(out, issues)
}
