package lsp

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// analysis is all that is known of one version of a document.
type analysis struct {
	*document
	settings *settings
	locator  *locator
	// page is nil if the text couldn't be read, and failure says why.
	page     *compiler.Page
	failure  *webmcp.Error
	findings []lint.Finding
}

func analyze(d *document, s *settings, minSeverity lint.Severity) *analysis {
	checked, failure := s.check(d, project.Task{})
	a := &analysis{document: d, settings: s, locator: newLocator(d.Text), page: checked.Page, failure: failure}
	a.findings = slices.DeleteFunc(checked.Findings, func(f lint.Finding) bool { return f.Severity < minSeverity })
	return a
}

func (a *analysis) diagnostics() []diagnostic {
	var all []diagnostic
	if a.failure != nil {
		all = append(all, failureOn(a.failure.Line, "could not check this file: "+report.FailureOf(a.failure).Message))
	}
	// Files that have nothing to do with WebMCP are spared the reminder.
	if a.settings.mistake != nil && mention.InText(a.Text) {
		all = append(all, failureOn(1, "could not check this file: "+a.settings.mistake.Error()))
	}
	for _, finding := range a.findings {
		all = append(all, a.diagnostic(finding))
	}
	return all
}

func (a *analysis) diagnostic(finding lint.Finding) diagnostic {
	var related []relatedInformation
	for _, place := range finding.Related {
		related = append(related, relatedInformation{location{a.URI, a.locator.textRange(place.Span)}, report.Printable(place.Message)})
	}
	severities := [...]int{lint.Note: severityInformation, lint.Warning: severityWarning, lint.Error: severityError}
	message := strings.Join(report.Explanation(&finding), "\n")
	return diagnostic{a.locator.textRange(finding.Span), severities[finding.Severity], finding.Rule, serverName, message, related}
}

// failureOn returns a diagnostic that isn't a rule's, for the start of a line. Lines count from 1, and 0 stands for the first too.
func failureOn(line int, message string) diagnostic {
	at := position{Line: max(line-1, 0)}
	return diagnostic{Range: textRange{at, at}, Severity: severityError, Source: serverName, Message: report.Printable(message)}
}
