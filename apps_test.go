package toolform_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// toolsOf returns the tools of all of a project's pages, as one page.
func toolsOf(t *testing.T, files fs.FS) *compile.Page {
	t.Helper()
	loaded, err := project.Load(".", project.Options{FS: files})
	if err != nil {
		t.Fatal(err)
	}
	var mu sync.Mutex
	all := &compile.Page{}
	result, err := loaded.Check(t.Context(), project.Input{Paths: []string{"."}}, project.Task{Tools: true}, func(page project.Page) {
		mu.Lock()
		defer mu.Unlock()
		all.Tools = append(all.Tools, compile.Of(page).Tools...)
	})
	if err != nil || len(result.Failures) > 0 {
		t.Fatal(err, result.Failures)
	}
	slices.SortStableFunc(all.Tools, func(a, b *compile.Tool) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.File, b.File)) })
	return all
}

// equalParameters counts those of the browser's tool whose schema, description included, and need are the same in ours.
func equalParameters(ours *compile.Page, theirs schema.Object) (equal, all int) {
	input := theirs.Object("inputSchema")
	for _, property := range input.Object("properties") {
		isRequired := slices.Contains(input.Array("required"), schema.Value(schema.String(property.Key)))
		isSame := func(p *compile.Parameter) bool {
			return p.Name == property.Key && p.Required == isRequired && reflect.DeepEqual(schema.Value(p.Schema), property.Value)
		}
		if slices.ContainsFunc(ours.Tools, func(tool *compile.Tool) bool {
			return tool.Name == theirs.Text("name") && slices.ContainsFunc(tool.Parameters, isSame)
		}) {
			equal++
		}
	}
	return equal, len(input.Object("properties"))
}

// Each folder of fixtures/apps is an app's sources, beside what Chromium registers for its real build.
func TestAppsAgreeWithTheirBuilds(t *testing.T) {
	const summaryFile = "fixtures/apps/summary.txt"
	answers, _ := filepath.Glob("fixtures/apps/*.json")
	var summary strings.Builder
	for _, answerFile := range answers {
		folder := strings.TrimSuffix(answerFile, ".json")
		t.Run(filepath.Base(folder), func(t *testing.T) {
			content, err := os.ReadFile(answerFile)
			if err != nil {
				t.Fatal(err)
			}
			parsed, err := schema.Parse(content)
			if err != nil {
				t.Fatal(err)
			}
			answer, _ := parsed.(schema.Object)
			ours, equal, all := toolsOf(t, os.DirFS(folder)), 0, 0
			var theirs schema.Array
			for _, value := range answer.Array("tools") {
				tool, _ := value.(schema.Object)
				same, count := equalParameters(ours, tool)
				equal, all = equal+same, all+count
				// The answers leave out titles.
				i := slices.IndexFunc(ours.Tools, func(own *compile.Tool) bool { return own.Name == tool.Text("name") })
				if i >= 0 && tool.Get("title") == nil {
					tool = tool.With("title", schema.String(ours.Tools[i].Title))
				}
				if i >= 0 && ours.Tools[i].Knows(webmcp.PartAutosubmit) && ours.Tools[i].Autosubmit != (tool.Get("autosubmit") == schema.Bool(true)) {
					t.Errorf("%s: autosubmit differs", ours.Tools[i].Name)
				}
				theirs = append(theirs, tool)
			}
			agreetest.Check(t, ours, theirs)
			if equal*10 < all*9 {
				t.Errorf("only %d of %d parameters equal the browser's", equal, all)
			}
			fmt.Fprintf(&summary, "%s: %d of %d parameters equal\n  %s\n", filepath.Base(folder), equal, all,
				strings.ReplaceAll(agreetest.Unknowns(ours), " | ", "\n  "))
		})
	}
	if *update {
		if err := os.WriteFile(summaryFile, []byte(summary.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(summaryFile); err != nil || string(want) != summary.String() || len(answers) == 0 {
		t.Errorf("%s differs (%v). Got:\n%s", summaryFile, err, summary.String())
	}
}
