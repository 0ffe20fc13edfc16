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
