package toolform_test

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/toolform/toolform"

// goList returns the words that a template gives for each package, by its import path.
func goList(t *testing.T, template string, args ...string) map[string][]string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"list", "-f", "{{.ImportPath}}\t" + template}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	listed := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		listed[fields[0]] = fields[1:]
	}
	return listed
}

// documentedLayers returns the layer of each folder in the table of docs/architecture.md.
func documentedLayers(t *testing.T) map[string]string {
	t.Helper()
	doc, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	layers := map[string]string{}
	for _, row := range regexp.MustCompile(`(?m)^\| (\d) \| (.+?) \|`).FindAllStringSubmatch(string(doc), -1) {
		for _, folder := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(row[2], -1) {
			if _, err := os.Stat(folder[1]); err != nil {
				t.Error(err)
			}
			layers[strings.TrimSuffix(module+"/"+folder[1], "/toolform.go")] = row[1]
		}
	}
	return layers
}

func TestImportsRunDownTheDocumentedLayers(t *testing.T) {
	layers := documentedLayers(t)
	// entryOf returns the folder of the table that holds a package, or "".
	entryOf := func(path string) string {
		for layers[path] == "" {
			if path = path[:strings.LastIndexByte(path, '/')]; len(path) <= len(module) {
				return ""
			}
		}
		return path
	}
	for path, imports := range goList(t, `{{join .Imports "\t"}}`, "./...") {
		if len(imports) == 0 || strings.Contains(path, "/testkit/") {
			continue
		}
		entry := entryOf(path)
		if entry == "" {
			t.Errorf("the table lacks %s", path)
		}
		for _, imported := range imports {
			if !strings.HasPrefix(imported, module) {
				continue
			}
			if other := entryOf(imported); other == "" || layers[other] < layers[entry] {
				t.Errorf("%s, in layer %s, imports %s, in layer %q", path, layers[entry], imported, layers[other])
			}
		}
	}
}

func TestThePublicAPIShowsNoInternalType(t *testing.T) {
	exports := goList(t, "{{.Export}}", "-export", "-deps", ".", "./compiler")
	load := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path][0]) })
	for _, path := range []string{module, module + "/compiler", module + "/lint", module + "/schema", module + "/webmcp"} {
		public, err := load.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range public.Scope().Names() {
			for _, shown := range typesShownBy(public.Scope().Lookup(name)) {
				if strings.Contains(shown.String(), "/internal/") {
					t.Errorf("%s.%s shows %s", public.Name(), name, shown)
				}
			}
		}
	}
}

// typesShownBy lists the types that a caller meets in a declaration, and in a type's fields and methods.
func typesShownBy(object types.Object) []types.Type {
	if !object.Exported() {
		return nil
	}
	shown := []types.Type{types.Unalias(object.Type())}
	if _, isType := object.(*types.TypeName); !isType {
		return shown
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		shown = append(shown, typesShownBy(method.Obj())...)
	}
	fields, isStruct := object.Type().Underlying().(*types.Struct)
	if !isStruct {
		return append(shown, object.Type().Underlying())
	}
	for field := range fields.Fields() {
		shown = append(shown, typesShownBy(field)...)
	}
	return shown
}
