package report_test

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/lint"
)

func TestRulesPageIsCurrent(t *testing.T) {
	formats := report.RuleFormats()
	markdown := formats[slices.IndexFunc(formats, func(f report.Format[[]lint.Rule]) bool { return f.Name == "markdown" })]
	var want bytes.Buffer
	if err := markdown.Write(&want, lint.Rules(), report.Style{}); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../docs/rules.md")
	if err != nil || !bytes.Equal(bytes.ReplaceAll(got, []byte("\r\n"), []byte("\n")), want.Bytes()) {
		t.Errorf("docs/rules.md is stale (%v); run: go run ./cmd/toolform rules --format markdown -o docs/rules.md", err)
	}
}
