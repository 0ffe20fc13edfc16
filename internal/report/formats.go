package report

import (
	"io"
	"slices"

	"github.com/toolform/toolform/lint"
)

// Format is one way to write a result of type T.
type Format[T any] struct {
	Name  string
	Write func(out io.Writer, result T, style Style) error
}

// FindingFormats are the formats of `lint`. The first is the default.
func FindingFormats() []Format[Findings] {
	return []Format[Findings]{
		{"text", writeFindingsText},
		{"json", writeFindingsJSON},
	}
}

// ToolFormats are the formats of `schema`. The first is the default.
func ToolFormats() []Format[Tools] {
	return []Format[Tools]{
		{"text", writeToolsText},
		{"json", writeToolsJSON},
		{"mcp", writeToolsMCP},
	}
}

func writeFindingsJSON(out io.Writer, result Findings, _ Style) error {
	return WriteJSON(out, struct {
		Files    int            `json:"files"`
		Findings []lint.Finding `json:"findings"`
		Failures []Failure      `json:"failures,omitempty"`
	}{result.Files, slices.AppendSeq([]lint.Finding{}, result.Shown), result.Failures})
}
