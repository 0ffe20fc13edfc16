package compile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xeipuuv/gojsonschema"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/schema"
)

// listing is a page's tools in the form that the browser's answers are recorded in.
func listing(page *compile.Page) schema.Array {
	tools := schema.Array{}
	for _, tool := range page.Tools {
		tools = append(tools, schema.Object{}.
			With("name", schema.String(tool.Name)).
			With("title", schema.String(tool.Title)).
			With("description", schema.String(tool.Description)).
			With("inputSchema", tool.InputSchema))
	}
	return tools
}

func eachFixture(t *testing.T, check func(t *testing.T, path string, page *compile.Page)) {
	t.Helper()
	paths, err := filepath.Glob("../../fixtures/conformance/*/*.html")
	if err != nil || len(paths) < 197 {
		t.Fatalf("found %d fixtures: %v", len(paths), err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), func(t *testing.T) {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			page, err := compile.File(path, content, compile.Options{Syntax: "html"})
			if err != nil {
				t.Fatal(err)
			}
			check(t, path, page)
		})
	}
}

func TestToolsEqualChromiums(t *testing.T) {
	eachFixture(t, func(t *testing.T, path string, page *compile.Page) {
		recorded, err := os.ReadFile(strings.TrimSuffix(path, ".html") + ".json")
		if err != nil {
			t.Fatal(err)
		}
		want, err := schema.Parse(recorded)
		if err != nil {
			t.Fatal(err)
		}
		incomplete := 0
		for _, tool := range page.Tools {
			if !tool.Complete() {
				incomplete++
			}
		}
		// An exotic page may instead say, of every tool, that it can't be sure.
		if filepath.Base(filepath.Dir(path)) == "exotic" && incomplete > 0 && incomplete == len(page.Tools) {
			t.Logf("incomplete: %s", page.Tools[0].Unknowns[0].Reason)
			return
		}
		if got := listing(page); incomplete > 0 || !schema.Equal(got, want) {
			t.Errorf("%d incomplete\n got %s\nwant %s", incomplete, schema.Format(got), schema.Format(want))
		}
	})
}

// An independent draft-07 library loads every schema, but for what Chromium
// emits and it can't take: JavaScript-only patterns, repeated choices, and a
// step so small that it is printed as 0.
func TestSchemasLoadElsewhere(t *testing.T) {
	loaded := 0
	eachFixture(t, func(t *testing.T, _ string, page *compile.Page) {
		for _, tool := range page.Tools {
			loader := gojsonschema.NewSchemaLoader()
			loader.Draft, loader.AutoDetect = gojsonschema.Draft7, false
			_, err := loader.Compile(gojsonschema.NewStringLoader(schema.Format(tool.InputSchema)))
			switch {
			case err == nil:
				loaded++
			case strings.Contains(err.Error(), "pattern must be a valid regex"):
			case strings.Contains(err.Error(), "enum items must be unique"):
			case strings.Contains(schema.Format(tool.InputSchema), `"multipleOf":0}`):
			default:
				t.Errorf("%s: %v", tool.Name, err)
			}
		}
	})
	if loaded < 200 {
		t.Errorf("only %d schemas loaded", loaded)
	}
}

func TestEveryControlIsAParameterOrHasAReason(t *testing.T) {
	eachFixture(t, func(t *testing.T, _ string, page *compile.Page) {
		for _, tool := range page.Tools {
			explained := len(tool.Omitted)
			for _, parameter := range tool.Parameters {
				explained += len(parameter.Controls)
			}
			if explained != len(tool.Controls) {
				t.Errorf("%s: %d of %d controls are accounted for", tool.Name, explained, len(tool.Controls))
			}
			for _, control := range tool.Controls {
				tag := strings.ToLower(page.Document.File.Slice(control.Node.Span))
				if !strings.HasPrefix(tag, "<"+control.Node.Name) || !strings.HasSuffix(tag, ">") {
					t.Errorf("the span of a %s is %q", control.Node.Name, tag)
				}
			}
		}
	})
}
