package lsp

import (
	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// analysis is all that is known of one version of a document.
type analysis struct {
	*document
	group   *group
	locator *locator
	// isLinted is unset for an excluded file, and under a config with a mistake.
	isLinted bool
	// page is nil if the text couldn't be read, and failure says why.
	page    *compiler.Page
	failure *webmcp.Error
	// findings are those that lie in the document.
	findings []lint.Finding
}

// failures returns the diagnostics that say why the document has no findings.
func (a *analysis) failures() (all []diagnostic) {
	if a.failure != nil && a.isLinted {
		all = append(all, failureOn(a.failure.Line, "could not check this file: "+report.FailureOf(a.failure).Message))
	}
	// Files that have nothing to do with WebMCP are spared the reminder.
	if mistake := a.group.settings.mistake; mistake != nil && mention.InText(a.Text) {
		all = append(all, failureOn(1, "could not check this file: "+mistake.Error()))
	}
	return all
}

// failureOn returns a diagnostic that isn't a rule's, for the start of a line. Lines count from 1, and 0 stands for the first too.
func failureOn(line int, message string) diagnostic {
	at := position{Line: max(line-1, 0)}
	return diagnostic{Range: textRange{at, at}, Severity: severityError, Source: serverName, Message: report.Printable(message)}
}
