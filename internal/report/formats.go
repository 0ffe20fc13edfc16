package report

import (
	"io"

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
		{"sarif", writeSARIF},
		{"github", writeGitHub},
		{"gitlab", writeGitLab},
		{"junit", writeJUnit},
	}
}

// ToolFormats are the formats of `schema`. The first is the default.
func ToolFormats() []Format[Tools] {
	return []Format[Tools]{
		{"text", writeToolsText},
		{"json", writeToolsJSON},
		{"mcp", writeToolsMCP},
		{"markdown", writeToolsMarkdown},
		{"html", writeToolsHTML},
	}
}

// ChangeFormats are the formats of `diff` and `lock --check`. The first is the default.
func ChangeFormats() []Format[Changes] {
	return []Format[Changes]{
		{"text", writeChangesText},
		{"json", writeChangesJSON},
		{"markdown", writeChangesMarkdown},
	}
}

func writeFindingsJSON(out io.Writer, result Findings, _ Style) error {
	object := newJSONObject(out)
	putValue(object, "files", result.Files)
	putList(object, "findings", result.Shown.all(), func(finding *lint.Finding) *lint.Finding { return finding })
	putValue(object, "coverage", countsOf(result.Coverage))
	return object.end(result.Failures)
}
