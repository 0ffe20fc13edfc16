package template_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/toolform/toolform/compiler"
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
					checkPage(t, compile(t, name, saved), answer)
				}
			}
		})
	}
}

// checkPage requires each of the browser's tools to agree with one of ours, and each certain one of ours to be there.
func checkPage(t *testing.T, page *compiler.Page, answer schema.Array) {
	t.Helper()
	seen := map[*compiler.Tool]bool{}
	for _, value := range answer {
		want, _ := value.(schema.Object)
		faults := []string{"it isn't listed"}
		for _, tool := range page.Tools {
			if len(faults) > 0 && (tool.Name == want.Text("name") || !tool.Knows(compiler.PartName)) {
				faults = disagreements(tool, want)
				seen[tool] = true
			}
		}
		if len(faults) > 0 {
			t.Errorf("%s: %s", want.Text("name"), strings.Join(faults, "\n"))
		}
	}
	for _, tool := range page.Tools {
		if !seen[tool] && tool.Knows(compiler.PartPresence) {
			t.Errorf("the browser has no tool %s", tool.Name)
		}
	}
}

func disagreements(tool *compiler.Tool, want schema.Object) (faults []string) {
	differs := func(known bool, what string, got, want schema.Value) {
		if known && !reflect.DeepEqual(got, want) {
			faults = append(faults, fmt.Sprintf("%s is %#v, want %#v", what, got, want))
		}
	}
	input := want.Object("inputSchema")
	differs(tool.Knows(compiler.PartTitle), "the title", schema.String(tool.Title), want.Get("title"))
	differs(tool.Knows(compiler.PartDescription), "the description", schema.String(tool.Description), want.Get("description"))
	differs(tool.Complete(), "the schema", tool.InputSchema, input)
	for _, property := range input.Object("properties") {
		listed := tool.InputSchema.Object("properties").Get(property.Key) != nil
		differs(tool.Knows(compiler.PartParameters), "the presence of "+property.Key, schema.Bool(listed), schema.Bool(true))
	}
	for _, p := range tool.Parameters {
		theirs := input.Object("properties").Object(p.Name)
		differs(p.Knows(compiler.PartPresence), "the presence of "+p.Name, schema.Bool(true), schema.Bool(theirs != nil))
		if theirs == nil {
			continue
		}
		required := slices.Contains(input.Array("required"), schema.Value(schema.String(p.Name)))
		differs(p.Knows(compiler.PartRequired), "required on "+p.Name, schema.Bool(p.Required), schema.Bool(required))
		for _, member := range slices.Concat(p.Schema, theirs) {
			known := p.Schema.Get(member.Key) != nil || p.Knows(compiler.PartConstraints)
			switch member.Key {
			case "description":
				known = p.Knows(compiler.PartDescription)
			case "enum":
				known = p.Knows(compiler.PartChoices)
			case "anyOf", "items":
				known = p.Knows(compiler.PartChoices | compiler.PartChoiceTitles)
			}
			differs(known, member.Key+" of "+p.Name, p.Schema.Get(member.Key), theirs.Get(member.Key))
		}
	}
	return faults
}

// unknowns describes each tool of a page in a line: its parameters, and after "?" the parts of each that are unknown.
func unknowns(page *compiler.Page) string {
	var lines []string
	for _, tool := range page.Tools {
		parts := map[*compiler.Parameter]string{}
		for _, unknown := range tool.Unknowns {
			if part := "?" + strings.ReplaceAll(unknown.Part.String(), " ", "-"); !strings.Contains(parts[unknown.Parameter], part) {
				parts[unknown.Parameter] += part
			}
		}
		line := tool.Name + parts[nil] + ":"
		for _, parameter := range tool.Parameters {
			line += " " + parameter.Name + parts[parameter]
		}
		lines = append(lines, line)
	}
	for _, omitted := range page.OmittedForms {
		lines = append(lines, omitted.Name+" is "+string(omitted.Reason))
	}
	return strings.Join(lines, " | ")
}

// Calling everything unknown would agree with the browser too, so what is unknown is pinned.
func TestNoMoreIsUnknownThanBefore(t *testing.T) {
	var got strings.Builder
	for _, name := range sources(t) {
		page := compile(t, name, string(read(t, fixtures+name)))
		fmt.Fprintf(&got, "%s (%s) %s\n", name, page.Document.Syntax, unknowns(page))
	}
	if *update {
		write(t, fixtures+"unknowns.txt", got.String())
	}
	if want := string(read(t, fixtures+"unknowns.txt")); got.String() != want {
		t.Error(udiff.Unified("want", "got", want, got.String()))
	}
}
