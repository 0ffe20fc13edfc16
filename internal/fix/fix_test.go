package fix_test

import (
	"bytes"
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/fix"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const goldens = "../../fixtures/fixes"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func checker(name string) fix.Checker {
	linter := must(lint.New(lint.Config{}))
	return func(content []byte) (*compiler.Page, []lint.Finding, error) {
		page, err := compiler.Compile(name, content, compiler.Options{})
		if err != nil {
			return nil, nil, err
		}
		return page, linter.Check(page), nil
	}
}

// settle applies every fix, and checks that a second run changes nothing.
func settle(t *testing.T, name string, content []byte) fix.Result {
	t.Helper()
	result, err := fix.Apply(content, checker(name), true)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := fix.Apply(result.After.Content, checker(name), true); err != nil || again.Fixed > 0 {
		t.Fatalf("a second run made %d fixes (%v) in\n%s", again.Fixed, err, result.After.Content)
	}
	return result
}

func inputs() []string {
	return slices.DeleteFunc(must(filepath.Glob(goldens+"/*")), func(path string) bool { return strings.HasSuffix(path, ".golden") })
}

func TestGoldens(t *testing.T) {
	for _, path := range inputs() {
		t.Run(filepath.Base(path), func(t *testing.T) {
			result := settle(t, path, must(os.ReadFile(path)))
			if *update {
				if err := os.WriteFile(path+".golden", result.After.Content, 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if result.Fixed == 0 || !bytes.Equal(result.After.Content, must(os.ReadFile(path+".golden"))) {
				t.Errorf("%d fixes gave\n%s", result.Fixed, result.After.Content)
			}
		})
	}
}

func TestEveryFixHasAGolden(t *testing.T) {
	covered := map[string]bool{}
	for _, path := range inputs() {
		for _, finding := range settle(t, path, must(os.ReadFile(path))).Before.Findings {
			covered[finding.Rule] = covered[finding.Rule] || finding.Fix != nil
		}
	}
	for _, rule := range lint.Rules() {
		if rule.Fix != "" && !covered[rule.Name] {
			t.Errorf("no file in %s has a fix of %s", goldens, rule.Name)
		}
	}
}

func TestUnsafeFixesMustBeAskedFor(t *testing.T) {
	for name, safe := range map[string]bool{"unnamed-control.html": false, "ignored-description.html": true} {
		if result := must(fix.Apply(must(os.ReadFile(filepath.Join(goldens, name))), checker(name), false)); (result.Fixed > 0) != safe {
			t.Errorf("%s: %d safe fixes", name, result.Fixed)
		}
	}
}

func TestKeepsEveryOtherByte(t *testing.T) {
	page := func(head, text, added string) string {
		return head + "<!-- a -->\r\n<p>" + text + "</p>\r\n<form toolname=find tooldescription=\"Find articles.\" toolautosubmit>\r\n" +
			`<input name="q" placeholder="` + text + `"` + added + ">" + text + "\r</form>\n"
	}
	for name, c := range map[string]struct {
		code              encoding.Encoding
		head, text, added string
	}{
		"UTF-8 with a BOM": {unicode.UTF8BOM, "", "café 😀", "café 😀"},
		"UTF-16LE":         {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "", "café 😀", "café 😀"},
		"UTF-16BE":         {unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "", "検索", "検索"},
		"Windows-1252":     {charmap.Windows1252, "", "café &#26908;", "café &#26908;"},
		"Shift_JIS":        {japanese.ShiftJIS, "<meta charset=shift_jis>", "検索の表", "検索の表"},
		"ASCII":            {encoding.Nop, "<meta charset=latin1>", "caf&eacute;", "caf&#233;"},
		"a stray byte":     {encoding.Nop, "<meta charset=utf-8>é\xff", "café", "café"},
	} {
		before := must(c.code.NewEncoder().Bytes([]byte(page(c.head, c.text, ""))))
		want := must(c.code.NewEncoder().Bytes([]byte(page(c.head, c.text, ` toolparamdescription="`+c.added+`"`))))
		if got := settle(t, "a.html", before).After.Content; !bytes.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestLeavesOutAFixThatLosesAParameter(t *testing.T) {
	const page = `<form toolname=a tooldescription=b><input name=q id=x><input name=r></form>`
	harmful := func(content []byte) (*compiler.Page, []lint.Finding, error) {
		var findings []lint.Finding
		for _, text := range []string{" name=q", " id=x"} {
			if at := bytes.Index(content, []byte(text)); at >= 0 {
				edit := lint.Edit{Range: webmcp.Range{Span: source.Span{Start: at, End: at + len(text)}}}
				findings = append(findings, lint.Finding{Fix: &lint.Fix{Safety: lint.SafeFix, Edits: []lint.Edit{edit}}})
			}
		}
		return must(compiler.Compile("a.html", content, compiler.Options{})), findings, nil
	}
	if got := string(must(fix.Apply([]byte(page), harmful, false)).After.Content); got != strings.Replace(page, " id=x", "", 1) {
		t.Errorf("got %s", got)
	}
}

// FuzzApply checks that fixes settle and lose no tool, in any syntax.
func FuzzApply(f *testing.F) {
	extensions := []string{".html", ".jsx", ".vue", ".jinja", ".svelte", ".php", ".md", ".mdx", ".astro", ".ejs"}
	for _, path := range inputs() {
		f.Add(string(must(os.ReadFile(path))), uint8(slices.Index(extensions, filepath.Ext(path))))
	}
	f.Fuzz(func(t *testing.T, content string, syntax uint8) {
		name := "page" + extensions[int(syntax)%len(extensions)]
		content = strings.ToValidUTF8(content, "")
		if _, _, err := checker(name)([]byte(content)); err != nil {
			t.Skip()
		}
		result := settle(t, name, []byte(content))
		if len(result.After.Page.Tools) < len(result.Before.Page.Tools) || (result.Fixed == 0) != (string(result.After.Content) == content) {
			t.Errorf("%d fixes gave\n%s", result.Fixed, result.After.Content)
		}
	})
}

// The files in unfixed have findings whose fix would do harm, or fields that a fix must not touch.
func TestHarmfulFixesAreNeitherOfferedNorMade(t *testing.T) {
	wanted := map[string]string{
		"code-in-comment.php": "unused-suppression", "destructure.js": "removed-api", "escape.ejs": "missing-param-description",
		"names-a-honeypot.jsx": "", "names-a-secret.html": "unnamed-control", "raw.j2": "ignored-description",
	}
	for _, path := range must(filepath.Glob(goldens + "/../unfixed/*")) {
		result := settle(t, path, must(os.ReadFile(path)))
		var rules []string
		for _, finding := range result.Before.Findings {
			if rules = append(rules, finding.Rule); finding.Fix != nil {
				t.Errorf("%s has the fix %+v", path, finding.Fix)
			}
		}
		if want, listed := wanted[filepath.Base(path)]; !listed || result.Fixed > 0 || strings.Join(rules, " ") != want {
			t.Errorf("%s: %d fixes, and the findings %q", path, result.Fixed, rules)
		}
		delete(wanted, filepath.Base(path))
	}
	if len(wanted) > 0 {
		t.Errorf("missing: %v", wanted)
	}
}

func TestNoFixSendsASecretOrATrap(t *testing.T) {
	const start = `<form toolname="search_help" tooldescription="Find articles in the help centre." `
	for rest, isNamed := range map[string]bool{
		`><label>City <input id="city"></label>`:                                         true,
		`><label>City <input toolparamname="city"></label>`:                              true,
		`><label>City <input id="city"></label><input type="password" id="pw" disabled>`: true,
		`><label>Code <input id="c" autocomplete="one-time-code"></label>`:               false,
		`><label>Kennwort <input id="k" type="password"></label>`:                        false,
		`><label>IBAN <input id="account"></label>`:                                      false,
		`><label>Number <input id="n" data-recurly="number"></label>`:                    false,
		`><input id="cvv"><label>Month <input id="month"></label>`:                       false,
		`><label>Secret <input type="password" toolparamname="pw"></label>`:              false,
		`><input type="hidden" toolparamname="token" value="a">`:                         false,
		`><input id="website" style="position:absolute;left:-9999px">`:                   false,
		`><p hidden><input id="second" toolparamname="fax"></p>`:                         false,
		`><label>Leave this empty <input id="honeypot"></label>`:                         false,
		`><label>Action <input id="action"></label>`:                                     false,
		`><label>Kind <input toolparamname="submit"></label>`:                            false,
	} {
		after := string(settle(t, "a.html", []byte(start+rest+"<button>Search</button></form>")).After.Content)
		if strings.Contains(after, ` name="`) != isNamed {
			t.Errorf("%s became %s", rest, after)
		}
	}
	for name, field := range map[string]string{
		"a.php":    `<label><?= __("Card number") ?> <input id="n"></label>`,
		"a.j2":     `<label for="n">{% trans "Password" %}</label><input id="n">`,
		"a.jsx":    `<label>{t("pin")} <input id="n" /></label>`,
		"a.vue":    `<div v-show="false"><label>City <input id="n"></label></div>`,
		"a.svelte": `<label>City <input id="n" style:display="none"></label>`,
		"a.html":   `<label inert>City <input id="n"></label><label>Site <input id="website"></label><input id="m">`,
	} {
		page := start + `><label>Topic <input name="q" /></label>` + field + `<button>Search</button></form>`
		if name == "a.vue" {
			page = "<template>" + page + "</template>"
		}
		if result := settle(t, name, []byte(page)); result.Fixed > 0 || len(result.Before.Page.Tools) != 1 {
			t.Errorf("%s became %s", field, result.After.Content)
		}
	}
	for name, attribute := range map[string]string{"a.html": "tool-autosubmit", "a.jsx": `className="a" toolautosubmit`} {
		page := start + attribute + `><label>Password <input name="pw" type="password" /></label><button>Search</button></form>`
		for _, finding := range settle(t, name, []byte(page)).Before.Findings {
			if finding.Fix != nil && strings.Contains(finding.Fix.Edits[0].Text, "toolautosubmit") {
				t.Errorf("%s: %s switches autosubmit on", name, finding.Rule)
			}
		}
	}
}

func TestFixesKeepWhatRendersAndRuns(t *testing.T) {
	const ignore = "toolform-ignore vague-name: old"
	const form = `<form toolname="find_books" tooldescription="Search the catalogue for books."><label>Title <input name="title" /></label><button>Search</button></form>`
	for _, c := range []struct{ name, content, want string }{
		{"a.j2", "a {#- @ -#} FORM", ""},
		{"a.gohtml", "a {{- /* @ */}} FORM", ""},
		{"a.hbs", "a {{!-- @ --~}} FORM", ""},
		{"a.liquid", "a {% comment %} @ {% endcomment -%} FORM", ""},
		{"a.php", "a<?php /* @ */ ?>\nFORM", ""},
		{"a.html", "<!-- @\nAsk the shop first. -->FORM", ""},
		{"a.md", "Text\n<!-- @ -->\n---\n\nFORM", ""},
		{"a.md", "- a\n\n<!-- @ -->\n\n- b\n\nFORM", ""},
		{"a.js", `document.modelContext.addEventListener("toolcanceled", f); document.modelContext.removeEventListener("toolcanceled", f)`, ""},

		{"a.hbs", "{{!-- @ --}}\nFORM", "FORM"},
		{"a.blade.php", "{{-- @ --}}\nFORM", "FORM"},
		{"a.php", "<?php /* @ */ ?>\nFORM", "FORM"},
		{"a.html", "<!--\n  @\n-->\nFORM", "FORM"},
		{"a.md", "Text\n\n<!-- @ -->\nFORM", "Text\n\nFORM"},
	} {
		expand := strings.NewReplacer("@", ignore, "FORM", form).Replace
		result := settle(t, c.name, []byte(expand(c.content)))
		if got := string(result.After.Content); got != expand(cmp.Or(c.want, c.content)) || len(result.Before.Findings) == 0 {
			t.Errorf("%s: %q has %d findings, and became %q", c.name, c.content, len(result.Before.Findings), got)
		}
	}
	cell := `| <form toolname="find_books" tooldescription="Search the catalogue for books."><input name="a" placeholder="Title &#124; author"></form> |`
	if after := string(settle(t, "a.md", []byte("| a |\n|---|\n"+cell)).After.Content); strings.Count(after, "Title &#124; author") != 2 {
		t.Errorf("the table became %s", after)
	}
}
