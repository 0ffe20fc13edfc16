package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"github.com/toolform/toolform/internal/contract/observed"
	"github.com/toolform/toolform/lint"
)

// Format is one way to write a result of type T.
type Format[T any] struct {
	Name  string
	write func(*printer, T)
}

// Write writes a result in the format.
func (f Format[T]) Write(to io.Writer, result T, style Style) error {
	out := &printer{Style: style, to: bufio.NewWriterSize(to, 64<<10)}
	out.encoder = json.NewEncoder(&out.encoded)
	out.encoder.SetEscapeHTML(false)
	f.write(out, result)
	return cmp.Or(out.err, out.to.Flush())
}

// printer is what a format writes to. Its first error is kept until the format is done.
type printer struct {
	Style
	to  *bufio.Writer
	err error

	encoder *json.Encoder
	encoded bytes.Buffer
	// separator comes before the next key of a result's JSON. It is "" before the first.
	separator string
}

func (out *printer) print(texts ...string) {
	for _, text := range texts {
		_, _ = out.to.WriteString(text) // Flush returns the error.
	}
}

func (out *printer) printf(format string, args ...any) { _, _ = fmt.Fprintf(out.to, format, args...) }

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
	return []Format[Changes]{{"text", writeChangesText}, {"json", writeChangesJSON}, {"markdown", writeChangesMarkdown}}
}

// RuleFormats are the formats of `rules`. The first is the default.
func RuleFormats() []Format[[]lint.Rule] {
	return []Format[[]lint.Rule]{{"text", writeRulesText}, {"json", writeRulesJSON}, {"markdown", writeRulesMarkdown}}
}

// VerificationFormats are the formats of `verify`. The first is the default.
func VerificationFormats() []Format[Verification] {
	return []Format[Verification]{{"text", writeVerificationText}, {"json", writeJSON[Verification]}}
}

// CallFormats are the formats of `call`. The first is the default.
func CallFormats() []Format[observed.Call] {
	return []Format[observed.Call]{{"text", writeCallText}, {"json", writeJSON[observed.Call]}}
}
