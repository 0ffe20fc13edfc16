package browser_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/testkit/browsertest"
	"github.com/toolform/toolform/lint"
)

// TestLintReportsEveryDevToolsIssue runs on the conformance pages about names, descriptions and registration.
func TestLintReportsEveryDevToolsIssue(t *testing.T) {
	// The first rule stands for the issue, and the others are narrower ones that may speak in its place.
	answers := map[string][]string{
		"MissingToolName":                     {"invalid-tool-name", "unknown-tool-attribute"},
		"MissingToolDescription":              {"missing-tool-description", "unknown-tool-attribute"},
		"ParameterMissingName":                {"unnamed-control", "unknown-tool-attribute"},
		"RequiredParameterMissingName":        {"unnamed-control", "unknown-tool-attribute"},
		"ParameterMissingTitleAndDescription": {"missing-param-description", "ignored-description", "vague-name", "unnamed-control", "unknown-tool-attribute", "invisible-param"},
	}
	session := browsertest.Start(t)
	oracle := session.Oracle(t)
	linter, err := lint.New(lint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string][]byte{"required.html": []byte(`<form toolname=a tooldescription=b><input required></form>`)}
	for _, topic := range []string{"registration", "names", "description", "groups"} {
		paths, _ := filepath.Glob("../../fixtures/conformance/" + topic + "/*.html")
		// DevTools also has the issues of a frame, whose tools are not the page's.
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.Contains(path, "srcdoc") }) {
			if pages[path], err = os.ReadFile(path); err != nil {
				t.Fatal(err)
			}
		}
	}
	seen := map[string]int{}
	for path, markup := range pages {
		if _, err := oracle.Ask(t.Context(), markup); err != nil {
			t.Fatal(err)
		}
		issues, err := oracle.FormIssues(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		page, err := compiler.Compile(path, markup, compiler.Options{Syntax: "html"})
		if err != nil {
			t.Fatal(err)
		}
		findings := linter.Check(page)
		for issue := range issues {
			seen[issue.Kind]++
			if !slices.ContainsFunc(findings, func(f lint.Finding) bool {
				// A finding that lists parameters names this one, unless its list is cut short.
				return slices.Contains(answers[issue.Kind], f.Rule) && (!strings.HasPrefix(f.Message, "parameter") ||
					strings.Contains(f.Message, " more ") || strings.Contains(f.Message, strings.Trim(strconv.Quote(strings.TrimSpace(issue.Name)), `"`)))
			}) && !describedInTheEnd(compile.Of(page), issue.Name) {
				session.Differs(t, "%s: no finding for %v", path, issue)
			}
		}
	}
	if t.Log(seen); len(seen) != len(answers) {
		session.Differs(t, "the pages raised only %v", seen)
	}
}

// describedInTheEnd excuses an issue that the browser raised before it had parsed the parameter's label.
func describedInTheEnd(page *compile.Page, name string) bool {
	return name != "" && slices.ContainsFunc(page.Tools, func(tool *compile.Tool) bool {
		return slices.ContainsFunc(tool.Parameters, func(p *compile.Parameter) bool { return p.Name == name && p.Description != "" })
	})
}
