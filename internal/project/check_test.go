package project_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project"
)

func checkBuffer(t *testing.T, loaded *project.Project, name, content string) (checked project.Page) {
	t.Helper()
	in := project.Input{Buffers: []project.File{{Path: name, Content: []byte(content)}}}
	result, err := loaded.Check(t.Context(), in, project.Task{Lint: true, Tools: true}, func(page project.Page) { checked = page })
	if err != nil || len(result.Failures) > 0 {
		t.Fatal(err, result.Failures)
	}
	return checked
}

// syntaxOf returns the syntax that a page with a template's expression is read in.
func syntaxOf(t *testing.T, loaded *project.Project, name string) string {
	t.Helper()
	return compile.Of(checkBuffer(t, loaded, name, `<form toolname="t" tooldescription="d">{{ a }}</form>`)).Document.Syntax
}

func TestBuiltOutputIsNeverInferredToBeATemplate(t *testing.T) {
	root := t.TempDir()
	for _, marker := range []string{"site/.git", "site/public/.git", "build/app/package.json", "out/go.mod"} {
		if err := os.MkdirAll(filepath.Join(root, marker), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ folder, path, want string }{
		{"site", "templates/a.html", "jinja"},
		{"site", "dist/blog/a.html", "html"},
		{"site", "docs/_site/a.component.html", "html"},
		{"site", "public/a.html", "html"},
		{"site/public", "a.html", "html"},
		{"site/public", "../layouts/a.html", "jinja"},
		{"site", "outline/build.html", "jinja"},
		{".", "build/app/templates/a.html", "jinja"},
		{".", "build/app/build/a.html", "html"},
		{"out", "templates/a.html", "jinja"},
	} {
		t.Chdir(filepath.Join(root, c.folder))
		loaded, err := project.Load(".", project.Options{NoFile: true})
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{c.path, filepath.Join(root, c.folder, c.path)} {
			if got := syntaxOf(t, loaded, name); got != c.want {
				t.Errorf("%s, from %s, is read as %s", name, c.folder, got)
			}
		}
	}
}
