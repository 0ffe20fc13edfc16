package toolform_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/toolform/toolform"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

var update = flag.Bool("update", false, "rewrite what the fixtures are expected to give")

// toolMacro is short for a sound tool, as in TOOL(list_seeds).
var toolMacro = regexp.MustCompile(`TOOL\((\w+)\)`)

const soundTool = `{ name: "$1", description: "List the seed packets on a shelf.", ` +
	`inputSchema: { type: "object", properties: { shelf: { type: "string", description: "Shelf code" } } }, execute: async () => "ok" }`

// describe writes a line for each tool, unread declaration, error and warning of a project.
func describe(t *testing.T, files fstest.MapFS) string {
	t.Helper()
	result, err := toolform.Check(t.Context(), []string{"."}, toolform.Options{FS: files})
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	add := func(at webmcp.Location, format string, args ...any) {
		lines = append(lines, fmt.Sprintf("%s:%d: ", at.File, at.Line)+fmt.Sprintf(format, args...)+"\n")
	}
	parameters := func(input schema.Object) (names []string) {
		for _, property := range schema.Properties(input) {
			names = append(names, property.Name)
		}
		return names
	}
	for _, page := range result.Pages {
		for _, tool := range page.Tools {
			unknown := ""
			for _, one := range tool.Unknowns {
				unknown += " ?" + one.Part.String()
			}
			add(tool.Location, "%s%v%s", tool.Name, parameters(tool.InputSchema), unknown)
		}
		for _, one := range page.Unregistered {
			add(one.Location, "%s%v is %s", one.Name, parameters(one.InputSchema), one.Reason)
		}
	}
	for _, finding := range result.Findings {
		if finding.Severity > lint.Note {
			related := ""
			for _, place := range finding.Related {
				related += fmt.Sprintf(", see %s:%d", place.File, place.Line)
			}
			add(finding.Location, "%s %s%s", finding.Severity, finding.Rule, related)
		}
	}
	return strings.Join(lines, "")
}

// Each top folder of an archive is a project, and its file "want" is what that gives.
func TestProjects(t *testing.T) {
	archives, _ := filepath.Glob("fixtures/projects/*.txtar")
	if len(archives) == 0 {
		t.Fatal("there are no archives")
	}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range archive.Files {
			project, isWant := strings.CutSuffix(want.Name, "/want")
			if !isWant {
				continue
			}
			files := fstest.MapFS{}
			for _, file := range archive.Files {
				if path, isOwn := strings.CutPrefix(file.Name, project+"/"); isOwn {
					files[path] = &fstest.MapFile{Data: toolMacro.ReplaceAll(file.Data, []byte(soundTool))}
				}
			}
			t.Run(project, func(t *testing.T) {
				if got := describe(t, files); *update {
					archive.Files[i].Data = []byte(got)
				} else if got != string(want.Data) {
					t.Errorf("got\n%swant\n%s", got, want.Data)
				}
			})
		}
		if *update {
			if err := os.WriteFile(name, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// Each of these would take longer than any test may, or all memory, if it were followed to its end.
func TestWhatHasNoEndIsUnknown(t *testing.T) {
	const levels = 60
	form := `import { a0 as A } from "./m0"; export const F = () => <form toolname="find" tooldescription="Find seeds."><A name="q" /></form>`
	tool := `import { a0 } from "./m0"; document.modelContext.registerTool({ name: "find", description: "Find seeds.", inputSchema: %s, execute() {} })`
	for _, c := range []struct{ name, page, step string }{
		{"components", form, `import { aNEXT as B } from "./mNEXT"; export const aHERE = (props) => <p><B {...props} /><B {...props} /></p>`},
		{"exports", form, `export * from "./mNEXT"; export * from "./mNEXT.jsx"; export * from "./m0"`},
		{"renames", form, `export { aNEXT as aHERE } from "./mNEXT"`},
		{"values", fmt.Sprintf(tool, "a0"), `import { aNEXT } from "./mNEXT"; export const aHERE = { a: aNEXT, b: aNEXT }`},
		{"calls", fmt.Sprintf(tool, "a0(1)"), `import { aNEXT } from "./mNEXT"; export const aHERE = (x) => ({ a: aNEXT(x), b: aNEXT(x) })`},
		{"choices", fmt.Sprintf(tool, "{ ...a0(u) }"), `import { aNEXT } from "./mNEXT"; export const aHERE = (x) => x ? aNEXT(x) : aNEXT(!x)`},
		{
			"wrappers", `import { a0 } from "./m0"; a0({ name: u, execute() {} })`,
			`import { aNEXT } from "./mNEXT"; export function aHERE(tool) { ` + strings.Repeat("aNEXT(tool);", 30) + ` document.modelContext.registerTool(tool) }`,
		},
	} {
		// The last module either is missing or leads back to the first.
		for _, last := range []int{levels, 0} {
			t.Run(fmt.Sprint(c.name, last), func(t *testing.T) {
				contents := map[string]string{"page.jsx": c.page}
				for i := range levels {
					next := map[bool]int{true: last, false: i + 1}[i == levels-1]
					contents[fmt.Sprintf("m%d.jsx", i)] = strings.NewReplacer("HERE", fmt.Sprint(i), "NEXT", fmt.Sprint(next)).Replace(c.step)
				}
				result, err := toolform.Check(t.Context(), []string{"page.jsx"}, toolform.Options{FS: filesOf(contents)})
				if err != nil {
					t.Fatal(err)
				}
				if len(result.Pages) != 1 || result.Coverage.Complete() || slices.ContainsFunc(result.Pages[0].Tools, (*webmcp.Tool).Complete) {
					t.Errorf("all was taken to be seen: %+v", result.Coverage)
				}
			})
		}
	}
}

// The search for wrappers must leave some work for the calls themselves.
func TestEachOfManyCallsIsRead(t *testing.T) {
	const calls = 3000
	var code strings.Builder
	for i := range calls {
		fmt.Fprintf(&code, "document.modelContext.registerTool({ name: \"find_%d\", description: \"Find seeds.\", execute() {} });\n", i)
	}
	result, err := toolform.Check(t.Context(), []string{"."}, toolform.Options{FS: filesOf(map[string]string{"page.js": code.String()})})
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Pages) != 1 || len(result.Pages[0].Tools) != calls || !result.Coverage.Complete() {
		t.Errorf("not all were read: %+v", result.Coverage)
	}
}
