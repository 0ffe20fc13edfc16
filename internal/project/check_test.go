package project_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project"
)

func checkBuffer(t *testing.T, loaded *project.Project, name, content string) (checked project.Page) {
	t.Helper()
	in := project.Input{Buffers: []project.File{{Path: name, Content: []byte(content)}}}
	result, err := loaded.Check(t.Context(), in, project.Task{Lint: true, Tools: true}, func(page project.Page) { checked = page })
	if err != nil || len(result.Failures) > 0 {
		t.Fatal(err, result.Failures)
	}
	return checked
}

// syntaxOf returns the syntax that a page with a template's expression is read in.
func syntaxOf(t *testing.T, loaded *project.Project, name string) string {
	t.Helper()
	return compile.Of(checkBuffer(t, loaded, name, `<form toolname="t" tooldescription="d">{{ a }}</form>`)).Document.Syntax
}

func TestBuiltOutputIsNeverInferredToBeATemplate(t *testing.T) {
	root := t.TempDir()
	for _, marker := range []string{"site/.git", "site/public/.git", "build/app/package.json", "out/go.mod"} {
		if err := os.MkdirAll(filepath.Join(root, marker), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ folder, path, want string }{
		{"site", "templates/a.html", "jinja"},
		{"site", "dist/blog/a.html", "html"},
		{"site", "docs/_site/a.component.html", "html"},
		{"site", "public/a.html", "html"},
		{"site/public", "a.html", "html"},
		{"site/public", "../layouts/a.html", "jinja"},
		{"site", "outline/build.html", "jinja"},
		{".", "build/app/templates/a.html", "jinja"},
		{".", "build/app/build/a.html", "html"},
		{"out", "templates/a.html", "jinja"},
	} {
		t.Chdir(filepath.Join(root, c.folder))
		loaded, err := project.Load(".", project.Options{NoFile: true})
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{c.path, filepath.Join(root, c.folder, c.path)} {
			if got := syntaxOf(t, loaded, name); got != c.want {
				t.Errorf("%s, from %s, is read as %s", name, c.folder, got)
			}
		}
	}
}

// A workspace keeps what it can between checks. Whatever is edited, opened or saved, it must find what a new one does.
func TestAWorkspaceIsNeverStale(t *testing.T) {
	versions := map[string][]string{
		"Input.tsx": {`export const Input = (p) => <input {...p} />`, `export const Input = (p) => <input pattern="(" {...p} />`, `export const`},
		"index.ts":  {`export * from "./Input"; export * from "./Form"`, `export * from "./Form"`},
		"Form.tsx": {
			`export const ToolForm = (p) => <form toolname={p.name} tooldescription="Tool">{p.children}</form>`,
			`export const ToolForm = (p) => <form>{p.children}</form>`,
		},
		"A.tsx":      {`import { ToolForm, Input } from "."; export const A = () => <ToolForm name="form1"><Input name="a" /></ToolForm>`, ``},
		"B.tsx":      {`import { Input } from "."; import n from "./names.json"; export const B = () => <form toolname={n.b}><Input name="b" /></form>`},
		"names.json": {`{"b": "form1"}`, `{"b": "a b"}`},
		"old.js":     {`navigator.modelContext.registerTool({ name: "t", description: "d", execute() {} })`},
		"main.js":    {`import "@mcp-b/global"`, ``},
	}
	root, names, random := t.TempDir(), slices.Sorted(maps.Keys(versions)), rand.New(rand.NewPCG(1, 2))
	loaded, err := project.Load(root, project.Options{NoFile: true})
	if err != nil {
		t.Fatal(err)
	}
	open := map[string]project.File{}
	check := func(w *project.Workspace) []string {
		var mu sync.Mutex
		var all []string
		note := func(page project.Page) {
			mu.Lock()
			defer mu.Unlock()
			for _, f := range page.Findings {
				all = append(all, fmt.Sprint(f.Location, f.Message, f.Related))
			}
		}
		note(project.Page{Findings: w.Check(t.Context(), slices.Collect(maps.Values(open)), nil, note).Findings})
		return slices.Sorted(slices.Values(all))
	}
	kept := loaded.NewWorkspace(t.Context(), root, true, true)
	for step := range 400 {
		name := names[random.IntN(len(names))]
		path, content := filepath.Join(root, name), []byte(versions[name][random.IntN(len(versions[name]))])
		switch random.IntN(8) {
		case 0, 1:
			open[name] = project.File{Path: path, Content: content}
		case 2, 3:
			delete(open, name)
		case 4:
			err = os.RemoveAll(path)
		default:
			err = os.WriteFile(path, content, 0o644)
		}
		// Only an old time lets the workspace trust what it has kept.
		if old := time.Unix(int64(step), 0); err != nil || touch(root, path, old) != nil {
			t.Fatal(err)
		}
		if got, want := check(kept), check(loaded.NewWorkspace(t.Context(), root, true, true)); !slices.Equal(got, want) {
			t.Fatalf("step %d, on %s:\n got %q\nwant %q", step, name, got, want)
		}
	}
}

// touch sets the time of a file that has just been written, and of a folder whose entries have just changed.
func touch(folder, file string, at time.Time) error {
	for _, path := range []string{folder, file} {
		if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) < time.Hour {
			if err := os.Chtimes(path, at, at); err != nil {
				return err
			}
		}
	}
	return nil
}
