package template_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/agreetest"
	"github.com/toolform/toolform/internal/browser/browsertest"
	"github.com/toolform/toolform/schema"
)

const fixtures = "../../fixtures/templates/"

var (
	pagesFile = flag.String("pages", "", "record the browser's answers for the rendered pages in this `file`; see record.sh")
	update    = flag.Bool("update", false, "rewrite unknowns.txt")
)

// TestRecord writes one line for each distinct answer that a source's renderings get.
func TestRecord(t *testing.T) {
	if *pagesFile == "" {
		t.Skip("fixtures/templates/record.sh runs this")
	}
	var pages map[string][]string
	if err := json.Unmarshal(read(t, *pagesFile), &pages); err != nil {
		t.Fatal(err)
	}
	oracle := browsertest.Start(t).Oracle(t)
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		for _, page := range pages[name] {
			if _, err := oracle.Ask(t.Context(), []byte(page)); err != nil {
				t.Fatal(err)
			}
			answer, err := oracle.AskAgain(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			line := schema.Format(schema.Object{}.With("source", schema.String(name)).With("tools", parseJSON(t, answer))) + "\n"
			if !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	write(t, fixtures+"answers.jsonl", strings.Join(lines, ""))
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func parseJSON(t *testing.T, text []byte) schema.Value {
	t.Helper()
	value, err := schema.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func compile(t *testing.T, name, content string) *compiler.Page {
	t.Helper()
	page, err := compiler.Compile(name, []byte(content), compiler.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// sources returns the names of the fixtures, without the parts that they include.
func sources(t testing.TB) []string {
	t.Helper()
	paths, err := filepath.Glob(fixtures + "*/*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	var names []string
	for _, path := range paths {
		if filepath.Ext(path) != ".inc" {
			names = append(names, filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path))
		}
	}
	return names
}

func TestWhatIsKnownIsWhatTheBrowserGets(t *testing.T) {
	answers := map[string][]schema.Array{}
	for line := range strings.Lines(string(read(t, fixtures+"answers.jsonl"))) {
		answer, _ := parseJSON(t, []byte(line)).(schema.Object)
		answers[answer.Text("source")] = append(answers[answer.Text("source")], answer.Array("tools"))
	}
	for _, name := range sources(t) {
		t.Run(name, func(t *testing.T) {
			if len(answers[name]) == 0 {
				t.Fatal("no answer is recorded")
			}
			content := string(read(t, fixtures+name))
			for _, saved := range []string{content, "\uFEFF" + strings.ReplaceAll(content, "\n", "\r\n")} {
				for _, answer := range answers[name] {
					agreetest.Check(t, compile(t, name, saved), answer)
				}
			}
		})
	}
}

// Calling everything unknown would agree with the browser too, so what is unknown is pinned.
func TestNoMoreIsUnknownThanBefore(t *testing.T) {
	var got strings.Builder
	for _, name := range sources(t) {
		page := compile(t, name, string(read(t, fixtures+name)))
		fmt.Fprintf(&got, "%s (%s) %s\n", name, page.Document.Syntax, agreetest.Unknowns(page))
	}
	if *update {
		write(t, fixtures+"unknowns.txt", got.String())
	}
	if want := string(read(t, fixtures+"unknowns.txt")); got.String() != want {
		t.Error(udiff.Unified("want", "got", want, got.String()))
	}
}
