package report

import (
	"fmt"

	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// Findings is the result of a lint run.
type Findings struct {
	// Files counts what was checked.
	Files    int
	Coverage lint.Coverage
	// Shown are the findings to write.
	Shown *Folded
	// Hidden counts the findings below the least severity that is shown.
	Hidden map[lint.Severity]int
	// Fixed counts the fixes that were made, and FixedFiles their files.
	Fixed, FixedFiles int
	// Brief asks the text format for one line a finding, and no summary.
	Brief bool
	// Failures are the files that couldn't be checked.
	Failures []Failure
	// Listings has, for each name that stands for a live document or a frame, the path or URL of its page.
	Listings map[string]string
	// Version is toolform's own.
	Version string
}

// Failure is a file that couldn't be checked, and why.
type Failure struct {
	File    string `json:"file"`
	Message string `json:"message"`
	// cause is the message without its line.
	cause string
}

// FailureOf words an error for a report.
func FailureOf(err *webmcp.Error) Failure {
	failure := Failure{File: err.File, Message: err.Err.Error(), cause: err.Err.Error()}
	if err.Line > 0 {
		failure.Message = fmt.Sprintf("line %d: %s", err.Line, failure.Message)
	}
	return failure
}

func writeFindingsJSON(out *printer, result Findings) {
	putValue(out, "files", result.Files)
	putList(out, "findings", result.Shown.all(), func(finding *lint.Finding) *lint.Finding { return finding })
	putValue(out, "coverage", countsOf(result.Coverage))
	out.endObject(result.Failures)
}

// coverageCounts is a run's coverage as JSON and SARIF have it.
type coverageCounts struct {
	Tools      int `json:"tools"`
	PartlySeen int `json:"partlySeen"`
	Unread     int `json:"unread"`
}

func countsOf(coverage lint.Coverage) coverageCounts {
	return coverageCounts{coverage.Tools, coverage.PartlySeen, len(coverage.Unread)}
}

// gaps is what follows the number of tools in a summary, such as ", 3 only partly seen". It is "" if all was seen.
func (c coverageCounts) gaps() string {
	text := ""
	if c.PartlySeen > 0 {
		text = fmt.Sprintf(", %d only partly seen", c.PartlySeen)
	}
	if c.Unread > 0 {
		text += fmt.Sprintf(", and %d more that couldn't be read", c.Unread)
	}
	return text
}

// checked says how much a lint run covered.
func checked(result Findings) string {
	return fmt.Sprintf("Checked %s and %s%s", Count(result.Files, "file"), Count(result.Coverage.Tools, "tool"), countsOf(result.Coverage).gaps())
}

// whyUnseen is the sentence, with a space before it, on how to learn what a lint run didn't see; or "".
func whyUnseen(result Findings) string {
	if result.Coverage.Complete() {
		return ""
	}
	return " 'toolform schema' shows what wasn't seen, and why."
}
