// Package packaging_test checks the ways in which toolform reaches its users:
// packages, hooks, the Action and editors. The recipes come from the manual
// itself, so that what people copy is what was run.
package packaging_test

import (
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"
)

const repository = ".."

// failer is what a test and a script have in common.
type failer interface{ Fatalf(string, ...any) }

func read(t failer, name string) string {
	content, err := os.ReadFile(filepath.Join(repository, name))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// recipe returns the code block of a page in docs that starts with these words.
func recipe(t failer, page, start string) string {
	for i, part := range strings.Split(read(t, "docs/"+page), "```") {
		if _, code, _ := strings.Cut(part, "\n"); i%2 == 1 && strings.HasPrefix(code, start) {
			return code
		}
	}
	t.Fatalf("no code block in docs/%s starts with %q", page, start)
	return ""
}

func parseYAML[T any](t failer, text string) T {
	var value T
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v", err)
	}
	return value
}
