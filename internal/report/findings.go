package report

import "github.com/toolform/toolform/lint"

// Findings is the result of a lint run.
type Findings struct {
	// Files and Tools count what was checked.
	Files, Tools int
	// Shown are the findings to write, in order.
	Shown []lint.Finding
	// Failures are the files that couldn't be checked.
	Failures []Failure
	// Version is toolform's own.
	Version string
}

// Failure is a file that couldn't be checked, and why.
type Failure struct {
	File    string `json:"file"`
	Message string `json:"message"`
}
