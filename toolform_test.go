package toolform_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/toolform/toolform"
	"github.com/toolform/toolform/internal/testkit/appgen"
	"github.com/toolform/toolform/webmcp"
)

func search(parameter string) string {
	return `<form toolname="search_help" tooldescription="Find help articles." toolautosubmit>
<label>Keywords <input name="` + parameter + `"></label></form>`
}

func filesOf(contents map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, content := range contents {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

func ExampleCheck() {
	site := fstest.MapFS{
		"site/a.html":     {Data: []byte(search("q"))},
		"site/b.html":     {Data: []byte(search("query"))},
		"site/about.html": {Data: []byte("<p>No tools.</p>")},
	}
	result, err := toolform.Check(context.Background(), []string{"site"}, toolform.Options{FS: site})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Files, "files,", len(result.Pages), "with tools")
	for _, finding := range result.Findings {
		fmt.Printf("%s:%d: %s, see %s\n", finding.File, finding.Line, finding.Rule, finding.Related[0].File)
	}
	// Output:
	// 3 files, 2 with tools
	// site/b.html:1: conflicting-tool, see site/a.html
}

func TestAFileSystemGivesWhatTheDiskGives(t *testing.T) {
	for _, folder := range []string{"fixtures/released/5b4c34e", "fixtures/site", "fixtures/templates", "fixtures/jsx"} {
		t.Run(folder, func(t *testing.T) {
			inFS, err := toolform.Check(t.Context(), []string{"."}, toolform.Options{FS: os.DirFS(folder)})
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(folder)
			onDisk, err := toolform.Check(t.Context(), []string{"."}, toolform.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if len(onDisk.Pages) == 0 || len(onDisk.Findings) == 0 || !reflect.DeepEqual(inFS, onDisk) {
				t.Errorf("the disk gives %d pages and %d findings, and the file system %d and %d, or other ones",
					len(onDisk.Pages), len(onDisk.Findings), len(inFS.Pages), len(inFS.Findings))
			}
		})
	}
}

func TestOptionsChooseTheConfig(t *testing.T) {
	files := filesOf(map[string]string{
		"toolform.toml": `exclude = ["a.html"]`, "other.toml": `exclude = ["b.html"]`, "a.html": search("q"), "b.html": search("q"),
	})
	for _, c := range []struct {
		options toolform.Options
		want    []string
	}{
		{toolform.Options{FS: files}, []string{"b.html"}},
		{toolform.Options{FS: files, Config: "other.toml"}, []string{"a.html"}},
		{toolform.Options{FS: files, Config: "./other.toml"}, []string{"a.html"}},
		{toolform.Options{FS: files, NoConfig: true}, []string{"a.html", "b.html"}},
		{toolform.Options{FS: files, NoConfig: true, Config: "other.toml"}, []string{"a.html", "b.html"}},
	} {
		result, err := toolform.Check(t.Context(), []string{"."}, c.options)
		var got []string
		for _, page := range result.Pages {
			got = append(got, page.File)
		}
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("config %q: got %v and the error %v, want %v", c.options.Config, got, err, c.want)
		}
	}
}

func TestErrorsHaveATypeAndAPlace(t *testing.T) {
	files := filesOf(map[string]string{
		"good.html": search("q"),
		"bad.jsx":   "export const A = () =>\n<form toolname='a' tooldescription='b'>{)}</form>",
		"bad.toml":  "[rules]\n\nvague-nam = 'off'",
		"empty/.a":  "",
	})
	check := func(config string, paths ...string) (toolform.Result, error) {
		return toolform.Check(t.Context(), paths, toolform.Options{FS: files, Config: config})
	}
	expectAt := func(err error, file string, line int) {
		t.Helper()
		if failure, ok := errors.AsType[*webmcp.Error](err); !ok || failure.File != file || failure.Line != line {
			t.Errorf("got %#v (%[1]v), want an error at %s:%d", err, file, line)
		}
	}

	result, err := check("", "bad.jsx", "good.html")
	if expectAt(err, "bad.jsx", 2); len(result.Pages) != 1 {
		t.Errorf("beside the broken file, %d pages were checked", len(result.Pages))
	}
	_, err = check("bad.toml", "good.html")
	expectAt(err, "bad.toml", 3)
	_, err = check("missing.toml", "good.html")
	if expectAt(err, "missing.toml", 0); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing config gave %v", err)
	}
	_, err = check("", "missing.html")
	if expectAt(err, "missing.html", 0); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	// The disk has this one, and the file system doesn't.
	_, err = check("", "fixtures/site")
	expectAt(err, "fixtures/site", 0)
	if _, err = check("", "empty"); !errors.Is(err, toolform.ErrNoFiles) {
		t.Errorf("an empty folder gave %v", err)
	}
}

func TestAnUnknownSyntaxIsOneError(t *testing.T) {
	files := filesOf(map[string]string{"a.html": search("q"), "b.html": search("q"), "c.vue": ""})
	result, err := toolform.Check(t.Context(), []string{"."}, toolform.Options{FS: files, Syntax: "jnja"})
	if want := `unknown syntax "jnja"; did you mean "jinja"?`; err == nil || err.Error() != want || result.Files != 0 {
		t.Errorf("got %d files and the error %v, want none and %s", result.Files, err, want)
	}
}

func TestACancelledCheckIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := toolform.Check(ctx, []string{"fixtures/site"}, toolform.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkCheckProject times a check of 100 pages of 100 KB, each with a form in its header.
func BenchmarkCheckProject(b *testing.B) {
	form, err := os.ReadFile("bench/form.html")
	if err != nil {
		b.Fatal(err)
	}
	article := strings.Repeat(`<section id="s"><h2>Heading</h2><p class="text">Some <a href="/a#b">linked</a> text, for reading.</p></section>`, 900)
	site := fstest.MapFS{}
	for i := range 100 {
		site[fmt.Sprintf("%d.html", i)] = &fstest.MapFile{Data: []byte(`<!doctype html><body>` + string(form) + article)}
	}
	for b.Loop() {
		if result, err := toolform.Check(b.Context(), []string{"."}, toolform.Options{FS: site}); err != nil || len(result.Pages) != len(site) {
			b.Fatalf("%d pages, %v", len(result.Pages), err)
		}
	}
}

// BenchmarkCheckApp times a large app whose tools are made from shared parts.
func BenchmarkCheckApp(b *testing.B) {
	folder := b.TempDir()
	if err := appgen.Write(folder, false); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		result, err := toolform.Check(b.Context(), []string{folder}, toolform.Options{})
		if err != nil || result.Coverage.Tools != appgen.Tools || !result.Coverage.Complete() {
			b.Fatalf("%+v, %v", result.Coverage, err)
		}
	}
}
