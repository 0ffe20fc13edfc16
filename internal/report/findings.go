package report

import (
	"iter"

	"github.com/toolform/toolform/lint"
)

// Findings is the result of a lint run.
type Findings struct {
	// Files counts what was checked.
	Files    int
	Coverage lint.Coverage
	// Shown yields the findings to write, in order, and can be read again.
	// A large site has too many to collect.
	Shown iter.Seq[lint.Finding]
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
}
