package template_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/internal/testkit/browsertest"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/schema"
)

const projects = fixtures + "projects/"

var projectsFile = flag.String("projects", "", "record the browser's answers for the rendered projects in this `file`; see record.sh")

// TestRecordProjects writes one line for each rendering of a project, with the tools of all its pages.
func TestRecordProjects(t *testing.T) {
	if *projectsFile == "" {
		t.Skip("fixtures/templates/record.sh runs this")
	}
	var renderings map[string][][]string
	if err := json.Unmarshal(read(t, *projectsFile), &renderings); err != nil {
		t.Fatal(err)
	}
	oracle := browsertest.Start(t).Oracle(t)
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(renderings)) {
		for _, pages := range renderings[name] {
			var tools schema.Array
			for _, page := range pages {
				if _, err := oracle.Ask(t.Context(), []byte("<meta charset=utf-8>"+page)); err != nil {
					t.Fatal(err)
				}
				answer, err := oracle.AskAgain(t.Context())
				if err != nil {
					t.Fatal(err)
				}
				found, _ := parseJSON(t, answer).(schema.Array)
				tools = append(tools, found...)
			}
			lines = append(lines, schema.Format(schema.Object{}.With("project", schema.String(name)).With("tools", tools))+"\n")
		}
	}
	projects.Write(t, "answers.jsonl", strings.Join(slices.Compact(lines), ""))
}

// check returns the pages of a project that have a tool, in order, and all its findings.
func check(t *testing.T, files fs.FS) (pages []*compile.Page, findings []lint.Finding) {
	t.Helper()
	loaded, err := project.Load(".", project.Options{FS: files})
	if err != nil {
		t.Fatal(err)
	}
	var mu sync.Mutex
	checked, err := loaded.Check(t.Context(), project.Input{Paths: []string{"."}}, project.Task{Lint: true, Tools: true}, func(page project.Page) {
		mu.Lock()
		defer mu.Unlock()
		if findings = append(findings, page.Findings...); len(compile.Of(page).Tools)+len(compile.Of(page).Document.Unread) > 0 {
			pages = append(pages, compile.Of(page))
		}
	})
	if err != nil || len(checked.Failures) > 0 {
		t.Fatal(err, checked.Failures)
	}
	slices.SortFunc(pages, func(a, b *compile.Page) int { return strings.Compare(a.Document.Name(), b.Document.Name()) })
	findings = append(findings, checked.Findings...)
	slices.SortFunc(findings, lint.Compare)
	return pages, findings
}

// describe gives a line for each page, with its tools and what is unknown of them.
func describe(pages []*compile.Page) string {
	var lines []string
	for _, page := range pages {
		lines = append(lines, page.Document.Name()+" "+agreetest.Unknowns(page)+strings.Repeat(" | unread", len(page.Document.Unread)))
	}
	return strings.Join(lines, "\n")
}

func TestProjectsGiveWhatTheBrowserGets(t *testing.T) {
	var got strings.Builder
	checked := map[string]*compile.Page{}
	for line := range strings.Lines(projects.Read(t, "answers.jsonl")) {
		answer, _ := parseJSON(t, []byte(line)).(schema.Object)
		name := answer.Text("project")
		if checked[name] == nil {
			pages, _ := check(t, os.DirFS(string(projects)+name))
			checked[name] = &compile.Page{}
			for _, page := range pages {
				checked[name].Tools = append(checked[name].Tools, page.Tools...)
			}
			fmt.Fprintf(&got, "# %s\n%s\n", name, describe(pages))
		}
		t.Run(name, func(t *testing.T) { agreetest.Check(t, checked[name], answer.Array("tools")) })
	}
	if *update {
		projects.Write(t, "unknowns.txt", got.String())
	}
	if difference := udiff.Unified("unknowns.txt", "got", projects.Read(t, "unknowns.txt"), got.String()); difference != "" {
		t.Error(difference)
	}
}
