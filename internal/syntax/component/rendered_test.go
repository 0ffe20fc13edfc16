package component_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/toolform/toolform"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/internal/testkit/browsertest"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/schema"
)

const fixtures agreetest.Fixtures = "../../../fixtures/components/"

var (
	pagesFile = flag.String("pages", "", "record the browser's answers for the built pages in this `file`; see record.sh")
	update    = flag.Bool("update", false, "rewrite unknowns.txt")
)

// TestRecord writes a line for each build of an app.
func TestRecord(t *testing.T) {
	if *pagesFile == "" {
		t.Skip("fixtures/components/record.sh runs this")
	}
	var pages map[string]string
	content, err := os.ReadFile(*pagesFile)
	if err != nil || json.Unmarshal(content, &pages) != nil {
		t.Fatalf("%s can't be read: %v", *pagesFile, err)
	}
	oracle := browsertest.Start(t).Oracle(t)
	var lines strings.Builder
	for _, build := range slices.Sorted(maps.Keys(pages)) {
		if _, err := oracle.Ask(t.Context(), []byte(pages[build])); err != nil {
			t.Fatal(err)
		}
		answer, err := oracle.AskAgain(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		tools, err := schema.Parse(answer)
		if err != nil {
			t.Fatal(err)
		}
		lines.WriteString(schema.Format(schema.Object{}.With("build", schema.String(build)).With("tools", tools)) + "\n")
	}
	fixtures.Write(t, "answers.jsonl", lines.String())
}

// filesOf returns the project of a build such as "astro.txtar astro@5" or "astro.txtar compressHTML=true".
func filesOf(t *testing.T, build string) fstest.MapFS {
	t.Helper()
	archive, variant, _ := strings.Cut(build, " ")
	files := fstest.MapFS{}
	for _, file := range txtar.Parse([]byte(fixtures.Read(t, archive))).Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	if name, version, found := strings.Cut(variant, "@"); found {
		files["package.json"].Data = fmt.Appendf(nil, `{"dependencies": {%q: "^%s.0.0"}}`, name, version)
	} else if setting, value, found := strings.Cut(variant, "="); found {
		files["astro.config.mjs"] = &fstest.MapFile{Data: fmt.Appendf(nil, "export default { %s: %s }", setting, value)}
	}
	return files
}

// What is unknown is pinned too, since calling everything so would agree with the browser.
func TestWhatIsKnownIsWhatTheBrowserGets(t *testing.T) {
	var unknowns strings.Builder
	for line := range strings.Lines(fixtures.Read(t, "answers.jsonl")) {
		var answer schema.Object
		if err := answer.UnmarshalJSON([]byte(line)); err != nil {
			t.Fatal(err)
		}
		build := answer.Text("build")
		t.Run(build, func(t *testing.T) {
			files := filesOf(t, build)
			result, err := toolform.Check(t.Context(), []string{"."}, toolform.Options{FS: files})
			if err != nil {
				t.Fatal(err)
			}
			fmt.Fprintln(&unknowns, build)
			all := &compile.Page{}
			for _, found := range result.Pages {
				page, err := compile.File(found.File, files[found.File].Data, compile.Options{FS: files, MayUseWrapper: true})
				if err != nil {
					t.Fatal(err)
				}
				all.Tools = append(all.Tools, page.Tools...)
				fmt.Fprintf(&unknowns, "  %s: %s\n", path.Base(found.File), agreetest.Unknowns(page))
			}
			agreetest.Check(t, all, answer.Array("tools"))
			for _, finding := range result.Findings {
				if finding.Severity > lint.Note {
					fmt.Fprintf(&unknowns, "  %s:%d: %s %s\n", path.Base(finding.File), finding.Line, finding.Severity, finding.Rule)
				}
			}
		})
	}
	if *update {
		fixtures.Write(t, "unknowns.txt", unknowns.String())
	}
	if difference := udiff.Unified("unknowns.txt", "got", fixtures.Read(t, "unknowns.txt"), unknowns.String()); difference != "" {
		t.Error(difference)
	}
}
