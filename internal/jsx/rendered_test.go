package jsx_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/evanw/esbuild/pkg/api"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/agreetest"
	"github.com/toolform/toolform/schema"
)

const fixtures = "../../fixtures/jsx/"

var update = flag.Bool("update", false, "rewrite unknowns.txt")

func read(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(fixtures + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func compile(t *testing.T, name, content string) *compiler.Page {
	t.Helper()
	page, err := compiler.Compile(name, []byte(content), compiler.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func sources(t testing.TB) []string {
	t.Helper()
	paths, err := filepath.Glob(fixtures + "*/*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for i, path := range paths {
		paths[i] = filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path)
	}
	return paths
}

// minified returns a script as a bundler would leave it, with its JSX kept.
func minified(t *testing.T, name, content string) string {
	t.Helper()
	loader := api.LoaderTSX
	switch filepath.Ext(name) {
	case ".html":
		return content
	case ".ts":
		loader = api.LoaderTS
	}
	result := api.Transform(content, api.TransformOptions{
		Loader: loader, JSX: api.JSXPreserve, TsconfigRaw: `{"compilerOptions": {"verbatimModuleSyntax": true}}`,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(result.Errors) > 0 {
		t.Fatal(result.Errors[0].Text)
	}
	return string(result.Code)
}

func TestWhatIsKnownIsWhatTheBrowserGets(t *testing.T) {
	answers := map[string][]schema.Array{}
	for line := range strings.Lines(read(t, "answers.jsonl")) {
		var answer schema.Object
		if err := answer.UnmarshalJSON([]byte(line)); err != nil {
			t.Fatal(err)
		}
		answers[answer.Text("source")] = append(answers[answer.Text("source")], answer.Array("tools"))
	}
	for _, name := range sources(t) {
		t.Run(name, func(t *testing.T) {
			if len(answers[name]) == 0 {
				t.Fatal("no answer is recorded")
			}
			content := read(t, name)
			for _, saved := range []string{content, "\uFEFF" + strings.ReplaceAll(content, "\n", "\r\n"), minified(t, name, content)} {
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
		fmt.Fprintln(&got, name, agreetest.Unknowns(compile(t, name, read(t, name))))
	}
	if *update {
		if err := os.WriteFile(fixtures+"unknowns.txt", []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if difference := udiff.Unified("unknowns.txt", "got", read(t, "unknowns.txt"), got.String()); difference != "" {
		t.Error(difference)
	}
}
