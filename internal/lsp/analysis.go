package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/lint"
)

// analysis is all that is known of one version of a document.
type analysis struct {
	*document
	project *project
	locator *locator
	// page is nil if the text couldn't be read, and failure says why.
	page     *compiler.Page
	failure  error
	findings []lint.Finding
}

func analyze(d *document, p *project, minSeverity lint.Severity) *analysis {
	a := &analysis{document: d, project: p, locator: newLocator(d.Text)}
	a.page, a.findings, a.failure = p.check(d.name(), []byte(d.Text))
	a.findings = slices.DeleteFunc(a.findings, func(f lint.Finding) bool { return f.Severity < minSeverity })
	return a
}

func (a *analysis) diagnostics() []diagnostic {
	var all []diagnostic
	if a.failure != nil {
		// The parsers start a message with its line, where they know one.
		line := 1
		_, _ = fmt.Sscanf(a.failure.Error(), "line %d:", &line)
		all = append(all, failureOn(line-1, "could not check this file: "+a.failure.Error()))
	}
	// Files that have nothing to do with WebMCP are spared the reminder.
	if a.project.mistake != nil && mention.InText(a.Text) {
		all = append(all, failureOn(0, "could not check this file: "+a.project.mistake.Error()))
	}
	for _, finding := range a.findings {
		all = append(all, a.diagnostic(finding))
	}
	return all
}

func (a *analysis) diagnostic(finding lint.Finding) diagnostic {
	lines := append([]string{finding.Message}, finding.Notes...)
	if finding.Help != "" {
		lines = append(lines, "help: "+finding.Help)
	}
	for i, line := range lines {
		lines[i] = report.Printable(line)
	}
	severity := severityInformation
	switch finding.Severity {
	case lint.Error:
		severity = severityError
	case lint.Warning:
		severity = severityWarning
	default:
	}
	return diagnostic{a.locator.textRange(finding.Span), severity, finding.Rule, serverName, strings.Join(lines, "\n")}
}

// failureOn returns a diagnostic that isn't a rule's, for the start of a line.
func failureOn(line int, message string) diagnostic {
	at := position{Line: line}
	return diagnostic{Range: textRange{at, at}, Severity: severityError, Source: serverName, Message: report.Printable(message)}
}
