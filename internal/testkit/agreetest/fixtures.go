package agreetest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/schema"
)

// Compile returns the page of a file that must have no error.
func Compile(t *testing.T, name, content string) *compile.Page {
	t.Helper()
	page, err := compile.File(name, []byte(content), compile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// Fixtures is a folder with a folder of sources for each engine, the browser's
// answers for their renderings in answers.jsonl, and what is unknown of them in unknowns.txt.
type Fixtures string

// Read returns a file of the folder.
func (f Fixtures) Read(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(string(f), name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Write replaces a file of the folder.
func (f Fixtures) Write(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(string(f), name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// Sources returns the names of the sources, without the parts that they include and the folder of whole projects.
func (f Fixtures) Sources(t testing.TB) (names []string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(string(f), "*", "*"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, path := range paths {
		if filepath.Ext(path) != ".inc" && filepath.Base(filepath.Dir(path)) != "projects" {
			names = append(names, filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path))
		}
	}
	return names
}

// CheckAnswers requires each source to agree with its answers: as it is, with a byte order mark and CRLF, and after each rewrite.
func (f Fixtures) CheckAnswers(t *testing.T, rewrites ...func(t *testing.T, name, content string) string) {
	answers := map[string][]schema.Array{}
	for line := range strings.Lines(f.Read(t, "answers.jsonl")) {
		var answer schema.Object
		if err := answer.UnmarshalJSON([]byte(line)); err != nil {
			t.Fatal(err)
		}
		answers[answer.Text("source")] = append(answers[answer.Text("source")], answer.Array("tools"))
	}
	for _, name := range f.Sources(t) {
		t.Run(name, func(t *testing.T) {
			if len(answers[name]) == 0 {
				t.Fatal("no answer is recorded")
			}
			content := f.Read(t, name)
			versions := []string{content, "\uFEFF" + strings.ReplaceAll(content, "\n", "\r\n")}
			for _, rewrite := range rewrites {
				versions = append(versions, rewrite(t, name, content))
			}
			for _, saved := range versions {
				for _, answer := range answers[name] {
					Check(t, Compile(t, name, saved), answer)
				}
			}
		})
	}
}

// CheckUnknowns pins what is unknown, since calling everything so would agree with the browser too.
func (f Fixtures) CheckUnknowns(t *testing.T, update bool) {
	var got strings.Builder
	for _, name := range f.Sources(t) {
		page := Compile(t, name, f.Read(t, name))
		fmt.Fprintf(&got, "%s (%s) %s\n", name, page.Document.Syntax, Unknowns(page))
	}
	if update {
		f.Write(t, "unknowns.txt", got.String())
	}
	if difference := udiff.Unified("unknowns.txt", "got", f.Read(t, "unknowns.txt"), got.String()); difference != "" {
		t.Error(difference)
	}
}

// Public returns a compiled page as the linter takes it.
func Public(compiled *compile.Page) *compiler.Page {
	page := &compiler.Page{Page: compiled.Result()}
	compile.Attach(page, compiled)
	return page
}
