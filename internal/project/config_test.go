package project_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/toolform/toolform/internal/project"
)

// load writes a config file, and loads it from a folder below its own.
func load(t *testing.T, content string) (*project.Project, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(project.FileName, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return project.Load(filepath.Join("src", "pages"), project.Options{})
}

func TestMistakesNameTheirLine(t *testing.T) {
	for content, want := range map[string]string{
		"\nexlude = []":                       `:2: unknown key "exlude"; did you mean "exclude"?`,
		"[rule]\na = 1":                       `:1: unknown key "rule"; did you mean "rules"?`,
		"[rules]\n\nvague-nam = 'off'":        `:3: unknown rule "vague-nam"; did you mean "vague-name"?`,
		"rules = { collision = 'off' }":       `:1: unknown rule "collision"; did you mean "name-collision"?`,
		"[rules]\nnaming = 'warn'":            `:2: unknown level "warn"`,
		"[rules]\nnaming = false":             `:2: rules is a table of levels`,
		"[rules]\nexclude = ['a']":            `:2: "exclude" is not a key of [rules]; move it to the top`,
		"[limits]\noptional_params = 3":       `:2: unknown key "optional_params"; did you mean "optional-params"?`,
		"[limits]\nparams = 0":                `:2: a limit must be at least 1`,
		"[limits]\nparams = '3'":              `:2: limits is a table of whole numbers`,
		"exclude = 'dist'":                    `:1: exclude is a list of strings`,
		"exclude = [\n'a',\n'[b',\n]":         `:3: invalid glob "[b"`,
		`exclude = ['dist\old']`:              `:1: the glob "dist\\old" has a backslash`,
		"syntax = 'html'":                     `:1: syntax is a table of globs`,
		"[syntax]\n'*.html' = 'jinga'":        `:2: unknown syntax "jinga"; did you mean "jinja"?`,
		"[vocabulary]\nverb.reed = ['a']":     `:2: unknown word list "verb.reed"; did you mean "verb.read"?`,
		"[vocabulary]\n'verb.read' = 'a'":     `:2: verb.read must be a list`,
		"[[overrides]]\nrules.naming = 'off'": `:1: an override needs paths, tools or a selector`,
		"[[overrides]]\npath = ['a']":         `:2: unknown key "path"; did you mean "paths"?`,
		"[[overrides]]\nselector = 'a['":      `:2: invalid CSS selector`,
		"[[overrides]]\ntools=['a']\n[[overrides]]\ntools=['b']\n[overrides.rules]\nnameing='off'": `:6: unknown rule "nameing"`,
		"[rules]\nnaming = 'off'\nnaming = 'note'":                                                 `:3: `,
		"[components]\nA = 'input'\nB = 'inptu'":                                                   `:3: unknown element "inptu"; did you mean "input"?`,
		"[components]\n\nForm.Field = true":                                                        `:3: Form.Field must be an element's name`,
		"[components]\n'<A>' = 'input'":                                                            `:2: "<A>" is not a component's name`,
		"[components]\nregister-functions = ['a']":                                                 `:2: "register-functions" is not a key of [components]; move it`,
		"components = ['A']":                                                                       `:1: components is a table of elements`,
		"register-functions = 'add'":                                                               `:1: register-functions is a list of strings`,
		"register-functions = [\n'a',\n'add()',\n]":                                                `:3: "add()" is not a function's name`,
		"register_functions = []":                                                                  `:1: unknown key "register_functions"; did you mean "register-functions"?`,
		"[rules\n":                                                                                 `:1: `,
	} {
		if _, err := load(t, content); err == nil || !strings.Contains(err.Error(), project.FileName+want) {
			t.Errorf("%q gave %v, want %s", content, err, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "# Café\r\n[rules]\r\nvague-name = \"off\"\r\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, content := range []string{text, "\uFEFF" + text, utf16, strings.Replace(text, "é", "\xe9", 1)} {
		loaded, err := load(t, content)
		if err != nil {
			t.Fatalf("%q: %v", content, err)
		}
		if findings := checkBuffer(t, loaded, "a.html", `<form toolname=form1 tooldescription="Show the opening hours." toolautosubmit>`).Findings; len(findings) > 0 {
			t.Errorf("%q gave %v", content, findings)
		}
	}
}

func TestPaths(t *testing.T) {
	loaded, err := load(t, `exclude = ["drafts", "/old/", "./docs/*.html", "*.min.html"]
[syntax]
"*.html" = "html"
"views/**/*.{html,page}" = "jinja"
[[overrides]]
paths = ["shop"]
selector = "footer"
`)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]bool{
		"a/drafts": true, "a/drafts/b/c.html": true, "old/a.html": true, "docs/a.html": true, "a/b.min.html": true,
		"a/old/a.html": false, "docs/a/b.html": false, "drafts.html": false,
	} {
		absolute, _ := filepath.Abs(path)
		if loaded.Excluded(path) != want || loaded.Excluded(absolute) != want {
			t.Errorf("Excluded(%s) is not %v", path, want)
		}
	}
	if syntaxOf(t, loaded, "views/a/b.html") != "jinja" || syntaxOf(t, loaded, "b.html") != "html" {
		t.Error("the longest glob didn't give the syntax")
	}
	if !loaded.Reads("views/a.page") || loaded.Reads("a.page") || loaded.Reads("views/a.png") {
		t.Error("a walk must pick up the extensions that a glob spells out, and only there")
	}
	if task := (project.Task{Lint: true}); !loaded.NeedsWholePage(task, "shop/a.html") || loaded.NeedsWholePage(task, "a.html") {
		t.Error("the whole page is needed exactly where a selector applies")
	}
}
