package library_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/aymanbagabas/go-udiff"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/schema"
)

const fixtures agreetest.Fixtures = "../../../fixtures/libraries/"

var update = flag.Bool("update", false, "rewrite the unknowns-*.txt of the folders that are run")

func TestControls(t *testing.T) {
	checkFolder(t, "controls")
}

func TestHooks(t *testing.T) { checkFolder(t, "hooks") }

func TestZod(t *testing.T) { checkFolder(t, "zod") }

// shownByShape has the sources whose calls work only with older packages. Without a version, those are assumed.
var shownByShape = map[string]string{
	"zod/mcp-b-shape.jsx":   "@mcp-b/react-webmcp@4.0.0 zod@4.7.0",
	"zod/v3-main-import.js": "zod@3.25.76 zod-to-json-schema@3.25.2",
}

// checkFolder holds each source against the browser's answer for each set of versions, and without any version
// against the current one. It also pins what is unknown, since calling everything so would agree too.
func checkFolder(t *testing.T, folder string) {
	var versions struct {
		Current []string
		Older   []struct {
			Sources, Except string
			Packages        []string
		}
	}
	if err := json.Unmarshal([]byte(fixtures.Read(t, "versions.json")), &versions); err != nil {
		t.Fatal(err)
	}
	answers := readAnswers(t)
	var unknowns strings.Builder
	for _, name := range fixtures.Sources(t) {
		if !strings.HasPrefix(name, folder+"/") {
			continue
		}
		var current string
		check := func(set string, packages []string) {
			t.Run(name+" "+set, func(t *testing.T) {
				answer, differs := answers[name+" "+set]
				if !differs {
					answer = answers[name+" "]
				}
				if shown := shownByShape[name]; set == "no versions" && shown != "" {
					answer = answers[name+" "+shown]
				}
				page := compileWith(t, name, map[string]string{name: fixtures.Read(t, name)}, packages...)
				agreetest.Check(t, page, answer)
				checkHints(t, page, answer)
				if got := agreetest.Unknowns(page); set == "" {
					current = got
					fmt.Fprintf(&unknowns, "%s: %s\n", name, got)
				} else if got != current {
					fmt.Fprintf(&unknowns, "  with %s: %s\n", set, got)
				}
			})
		}
		check("", versions.Current)
		check("no versions", nil)
		for _, older := range versions.Older {
			if regexp.MustCompile(older.Sources).MatchString(name) && name != older.Except {
				check(strings.Join(older.Packages, " "), slices.Concat(versions.Current, older.Packages))
			}
		}
	}
	golden := "unknowns-" + folder + ".txt"
	if *update {
		fixtures.Write(t, golden, unknowns.String())
	}
	if difference := udiff.Unified(golden, "got", fixtures.Read(t, golden), unknowns.String()); difference != "" {
		t.Error(difference)
	}
}

// readAnswers returns the browser's tools by the source and the older packages, if any.
func readAnswers(t *testing.T) map[string]schema.Array {
	answers := map[string]schema.Array{}
	for line := range strings.Lines(fixtures.Read(t, "answers.jsonl") + fixtures.Read(t, "older.jsonl")) {
		var answer struct {
			Source   string
			Packages []string
		}
		var whole schema.Object
		if json.Unmarshal([]byte(line), &answer) != nil || whole.UnmarshalJSON([]byte(line)) != nil {
			t.Fatalf("faulty answer: %s", line)
		}
		answers[answer.Source+" "+strings.Join(answer.Packages, " ")] = whole.Array("tools")
	}
	return answers
}

// compileWith compiles one of some files, in a project that depends on packages such as "zod@4.3.6". The last of a name counts.
func compileWith(t *testing.T, name string, files map[string]string, packages ...string) *compile.Page {
	t.Helper()
	dependencies := map[string]string{}
	for _, one := range packages {
		at := strings.LastIndexByte(one, '@')
		dependencies[one[:at]] = one[at+1:]
	}
	manifest, err := json.Marshal(map[string]map[string]string{"dependencies": dependencies})
	if err != nil {
		t.Fatal(err)
	}
	project := fstest.MapFS{"package.json": {Data: manifest}}
	for path, content := range files {
		project[path] = &fstest.MapFile{Data: []byte(content)}
	}
	page, err := compile.File(name, []byte(files[name]), compile.Options{FS: project})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func checkHints(t *testing.T, page *compile.Page, answer schema.Array) {
	t.Helper()
	for _, value := range answer {
		want, _ := value.(schema.Object)
		for _, tool := range page.Tools {
			for _, hint := range tool.Annotations {
				isSet := want.Object("annotations").Get(hint.Key) == schema.Bool(true)
				if tool.Name == want.Text("name") && tool.Complete() && hint.Value != schema.Bool(isSet) {
					t.Errorf("%s: %s is %v", tool.Name, hint.Key, hint.Value)
				}
			}
		}
	}
}
