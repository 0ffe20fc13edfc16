package lint_test

import (
	"slices"
	"testing"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/lint"
)

// check lints one file under the default rules.
func check(t *testing.T, name, content string) []lint.Finding {
	t.Helper()
	page, err := compiler.Compile(name, []byte(content), compiler.Options{})
	if err != nil {
		t.Fatal(err)
	}
	linter, err := lint.New(lint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return linter.Check(page)
}

// ruleCase is a page and the severity of each finding that a rule gives on it. None means that the rule stays quiet.
type ruleCase struct {
	name, page string
	want       []lint.Severity
}

var (
	anError  = []lint.Severity{lint.Error}
	aWarning = []lint.Severity{lint.Warning}
	aNote    = []lint.Severity{lint.Note}
)

func testRule(t *testing.T, rule string, cases []ruleCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var got []lint.Severity
			var messages []string
			for _, finding := range check(t, "page.html", c.page) {
				if finding.Rule == rule {
					got, messages = append(got, finding.Severity), append(messages, finding.Message)
				}
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("%s gave %v %q, want %v", rule, got, messages, c.want)
			}
		})
	}
}
