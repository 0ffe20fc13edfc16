package embedded_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/lint"
)

// expand writes out what the cases abbreviate.
var expand = strings.NewReplacer(
	"FORM", `<form toolname="t" tooldescription="Find seed packets by plant name.">`, "~", "`",
	"LIT", `import { html } from "lit";`,
	"CALL", `document.modelContext.registerTool`,
).Replace

func findings(t *testing.T, page *compile.Page) []lint.Finding {
	t.Helper()
	linter, err := lint.New(lint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return linter.Check(agreetest.Public(page))
}

func TestWhatAStringDeclares(t *testing.T) {
	const unread = "unread"
	for _, c := range []struct{ name, code, want string }{
		{"a.ts", `el.innerHTML = ~FORM<input name=a></form>~`, "t: a"},
		{"a.js", `el.innerHTML = ~FORM${fields}</form>~`, "t?parameters:"},
		{"a.js", `el.innerHTML = ~FORM<p>${escapeHtml(a)}</p><input name=a ${more}></form>~`, "t: a?presence?required?type?description"},
		{"a.js", `if (on) el.innerHTML = 'FORM</form>'`, "t?presence:"},
		{"a.js", `el.innerHTML = ~<p>${on ? ~FORM</form>~ : ""}</p>~`, "t?presence:"},
		{"a.js", `const f = 'FORM</form>'; el.innerHTML = ~${f}<form toolname="u" tooldescription="d"></form>~`, "t: | u:"},
		{"a.js", `el.innerHTML = ~<form toolname="${n}" tooldescription="d"></form>~`, "${n}?name:"},
		{"a.html", `<p>Hi</p><script>root.innerHTML = 'FORM<input name=a></form>'</script>`, "t: a"},
		{"a.vue", `<script setup>const html = 'FORM</form>'</script><template><p v-html="html" /></template>`, "t:"},
		{"a.ts", `LIT class A { render() { return html~FORM${this.fields}</form>~ } }`, "t?parameters:"},
		{"a.ts", `LIT x = html~FORM<div .innerHTML=${a}></div></form>~`, "t?parameters:"},
		{"a.js", `const row = () => ~${row()}${row()}~; el.innerHTML = ~FORM${row()}</form>~`, "t?parameters:"},
		{"a.js", `LIT const row = () => html~${row()}${row()}~; x = html~FORM${row()}</form>~`, "t?parameters:"},
		{"a.go", "package a\nconst page = ~FORM{{if .A}}<input name=a>{{end}}</form>~", "t: a?presence"},
		{"a.astro", "---\nconst n = 't';\n---\n<script set:html={~CALL({name: '${n}', description: \\~${a}\\~, execute() {}})~} />", "t?description:"},
		{"a.astro", "---\nconst code = ~CALL({name: 't', description: 'd', execute() {}})~;\n---\n<script set:html={code} />", "t:"},
		{"a.tsx", `const boot = ~CALL({name: "t", description: "a\\nb", execute() {}})~; x = <script dangerouslySetInnerHTML={{ __html: boot }} />`, "t:"},

		{"a.js", `el.innerHTML = 'FORM' + rest`, unread},
		{"a.js", `let s = 'FORM'; add(s); s += '</form>'`, unread},
		{"a.js", `let s = 'FORM'; function more() { s += '<input name=a>' } s += '</form>'`, unread},
		{"a.js", `el.innerHTML = 'FORM__FIELDS__</form>'.replace("__FIELDS__", fields)`, unread},
		{"a.js", `const s = 'FORM{{> fields}}</form>'`, unread},
		{"a.js", `import { html } from "htm/preact"; x = html~FORM</form>~`, unread},
		{"dist/a.js", `el.innerHTML = 'FORM</form>'`, unread},
		{"a.go", "package a\nvar page = fmt.Sprintf(~FORM%s</form>~, fields)", unread},
		{"a.go", "package a\nconst page = ~FORM{{if .A}}</form>~", unread},

		{"a.js", `const example = ~FORM</form>~`, ""},
		{"a.jsx", `x = <pre>{~FORM</form>~}</pre>`, ""},
		{"a.test.js", `el.innerHTML = 'FORM</form>'`, ""},
		{"a.go", "package a\nconst usage = ~FORM</form>~", ""},
	} {
		page := agreetest.Compile(t, c.name, expand(c.code))
		if got := agreetest.Unknowns(page) + strings.Repeat(unread, len(page.Document.Unread)); got != c.want {
			t.Errorf("%s: %s\n got %q, want %q", c.name, c.code, got, c.want)
		}
	}
}

func TestFindingsPointIntoTheStringAndHaveNoFix(t *testing.T) {
	for _, c := range []struct{ name, code, rule, marked string }{
		{"a.js", `el.innerHTML = "\u00e9\n" + "<form toolname=\"a b\" tooldescription='d'></form>"`, "invalid-tool-name", `toolname=\"a b\"`},
		{"a.go", "package a\r\nconst page = ~\r\n<form tool-name=a tooldescription=b></form>~", "unknown-tool-attribute", "tool-name=a"},
		{"a.js", `LIT x = html~<form toolname="t" tooldescription="d" @submit=${(e) => e.preventDefault()}></form>~`, "missing-response", "e.preventDefault()"},
		{"a.astro", "<script set:html={~navigator.modelContext.registerTool({name: 't', description: 'd', execute() {}})~} />", "removed-api", "navigator.modelContext"},
	} {
		all := findings(t, agreetest.Compile(t, c.name, expand(c.code)))
		i := slices.IndexFunc(all, func(f lint.Finding) bool { return f.Rule == c.rule })
		if i < 0 {
			t.Errorf("%s: no %s in %v", c.code, c.rule, all)
		} else if all[i].Excerpt.Marked != c.marked || all[i].Fix != nil {
			t.Errorf("%s: marks %q, with the fix %v", c.code, all[i].Excerpt.Marked, all[i].Fix)
		}
	}
}

func TestASuppressionCoversTheStringBelowOrAnElementInIt(t *testing.T) {
	const (
		comment = "toolform-ignore invalid-tool-name: a test"
		form    = `<form toolname="a b" tooldescription="Find seed packets by plant name."></form>`
	)
	for name, code := range map[string]string{
		"a.js": "// " + comment + "\nel.innerHTML = ~<h2>Seeds</h2>" + form + "~",
		"b.js": "el.innerHTML = ~<!-- " + comment + " -->" + form + "~",
		"a.go": "package a\n\n// " + comment + "\nconst page = ~<h2>Seeds</h2>" + form + "~",
		"b.go": "package a\n\nconst page = ~\n<!-- " + comment + " -->\n" + form + "~",
	} {
		for _, finding := range findings(t, agreetest.Compile(t, name, expand(code))) {
			if finding.Rule == "invalid-tool-name" || finding.Rule == "unused-suppression" {
				t.Errorf("%s: %s", name, finding.Message)
			}
		}
	}
}

func TestDamagedStringsAreLintedWithinTheirFile(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"<", ">", `"`, "=", " ", `\\`, `\u{41}`, "${a}", "${''}", "${field()}", "${a ? '>' : '<b '}", "<!--", "</form>", "<textarea>", "é"}
	for _, name := range []string{"lit.js", "markup-in-strings.js"} {
		content, err := os.ReadFile("../../../fixtures/jsx/scripts/" + name)
		if err != nil {
			t.Fatal(err)
		}
		for range 300 {
			code := string(content)
			for range 3 {
				at := random.IntN(len(code) - 4)
				code = code[:at] + pieces[random.IntN(len(pieces))] + code[at+random.IntN(4):]
			}
			page, err := compile.File(name, []byte(code), compile.Options{})
			if err != nil {
				continue
			}
			for _, finding := range findings(t, page) {
				if span := finding.Span; span.Start > span.End || span.End > len(page.Document.File.Text) {
					t.Fatalf("%v is outside of:\n%s", span, code)
				}
			}
		}
	}
}
