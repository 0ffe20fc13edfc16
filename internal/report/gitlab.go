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
	issues := []gitlabIssue{}
	for _, alert := range alertsOf(result, findRepository(result)) {
		finding := alert.first()
		issue := gitlabIssue{
			Description: strings.Join(alert.explanation(), "; "),
			CheckName:   finding.Rule, Fingerprint: alert.fingerprint, Severity: gitlabSeverity(finding),
		}
		issue.Location.Path = alert.path
		issue.Location.Lines.Begin, issue.Location.Lines.End = finding.Line, finding.EndLine
		issues = append(issues, issue)
	}
	writeJSON(out, issues)
}

func gitlabSeverity(finding *lint.Finding) string {
	switch {
	case finding.Rule == uncheckedRule:
		return "blocker"
	case finding.Severity == lint.Error:
		return "major"
	case finding.Severity == lint.Warning:
		return "minor"
	}
	return "info"
}
