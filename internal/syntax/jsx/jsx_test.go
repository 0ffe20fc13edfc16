package jsx_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

const (
	open     = `<form toolname="t" tooldescription="Search the shop.">`
	register = `document.modelContext.registerTool`
)

func tool(name string) string {
	return `{name: "` + name + `", description: "Search the shop.", execute() {}}`
}

func TestWhatAFileDeclares(t *testing.T) {
	for _, c := range []struct{ name, code, want string }{
		{"a.jsx", `x = <Chat toolName="t" toolDescription="d"><form /></Chat>`, ""},
		{"a.jsx", `x = '` + open + `'; // ` + open, ""},
		{"a.jsx", `const on = false; x = <p>{on && ` + open + `</form>}</p>`, ""},
		{"a.jsx", `const f = ` + open + `</form>; x = <p>{f}</p>`, "t:"},
		{"a.jsx", `x = <p>` + open + `</form>` + open + `</form></p>`, "t: | t is duplicate-name"},
		{"a.jsx", `x = <p>{a ? ` + open + `</form> : ` + open + `</form>}</p>`, "t?presence: | t?presence:"},
		{"a.jsx", `x = <Formik>{() => ` + open + `<input name="a" /></form>}</Formik>`, "t: a"},
		{"a.jsx", `x = <noscript>` + open + `</form></noscript>; y = <svg>` + open + `</form></svg>`, "t is in-noscript | t is foreign-form"},
		{"a.jsx", `import Form from "next/form"; x = <Form toolname="t" tooldescription="d"><input name="a" /></Form>`, "t: a"},
		{"a.jsx", `import { Mail } from "lucide-react"; import Link from "next/link"; x = ` + open + `<label><Mail /><Link>Mail</Link><input name="a" /></label></form>`, "t: a"},
		{"a.jsx", `x = <Box toolname="t" tooldescription="d"><input name="a" /></Box>`, "t?presence?title?autosubmit?parameters: a"},
		{"a.jsx", `x = <form toolname="t" tooldescription="d" {...rest}><hr /></form>`, "t?name?title?description?autosubmit:"},
		{"a.jsx", `x = <form id="f" toolname="t" tooldescription="d" />; y = <input form="f" name="a" />`, "t?parameters:"},
		{"a.jsx", `x = <form toolname="t" tooldescription="d" toolautosubmit />`, "t?autosubmit:"},
		{"a.jsx", `const row = () => <p>{row()}</p>; x = ` + open + `{row()}</form>`, "t?parameters:"},
		{"a.jsx", `const Field = ({label, ...rest}) => <label>{label}<input {...rest} /></label>; x = ` + open +
			`<Field label="A" name="a" required /><Field label={b} name="b" /></form>`, "t: a b?description"},
		{"a.jsx", `function Row({children}) { return <label>{children}</label> } x = ` + open + `<Row>A <input name="a" /></Row><Row {...p} /></form>`, "t?parameters: a"},
		{"a.jsx", `import {forwardRef} from "react"; const In = forwardRef((p, ref) => <input ref={ref} {...p} />); x = ` + open + `<In name="a" /></form>`, "t: a"},
		{"a.jsx", `const In = (p) => <input name={p.name} />; In.defaultProps = {name: "a"}; x = ` + open + `<In /></form>`, "t?parameters:"},
		{"a.jsx", `const In = ({id}) => <input id={id} name="a" />; x = ` + open + `<label htmlFor={k}>A</label><In id={k} /></form>`, "t: a"},
		{"a.jsx", `const In = (p) => <input {...p} />; function F({name}) { const id = useId(); return <><label htmlFor={id}>{name}</label><In id={id} name={name} /></> }
			x = ` + open + `<F name="a" /><F name="b" /><label htmlFor={useId()}>C</label><input name="c" id={useId()} /></form>`, "t: a b c"},
		{"a.jsx", `const Tree = () => <p><Tree /></p>; x = ` + open + `<Tree /></form>`, "t?parameters:"},
		{"a.jsx", `const Loop = () => Loop(); x = ` + open + `<Loop /></form>`, "t?parameters:"},
		{"a.jsx", `const n = useTranslations(); x = ` + open + `{errorMessage}{errors.a}{state.error}{t.form.send}{n("a")}<legend>{a}</legend></form>`, "t:"},
		{"a.tsx", `const [a] = useState<"x" | undefined>(); x = ` + open + `{a}</form>`, "t:"},
		{"a.tsx", `const [a] = useState<string | ReactNode>(""); x = ` + open + `{a}</form>`, "t?parameters:"},
		{"a.jsx", `x = ` + open + `{tabs.map((t) => t.panel)}</form>`, "t?parameters:"},
		{"a.jsx", `x = ` + open + `{Array.from({length: 4}, (_, i) => i).filter((i) => i > 1).map((i) => <input name={"a" + i} />)}</form>`, "t: a2 a3"},
		{"a.jsx", `x = <form {...{toolname: "t", tooldescription: "d", ...(a ? {toolautosubmit: ""} : {})}} />`, "t?autosubmit:"},
		{"a.js", register + `({...` + tool("t") + `, ...(a && {description: "e"}), title: "", inputSchema: {}})`, "t?description?annotations?outputSchema:"},
		{"a.js", `// @flow` + "\nconst f = (a: ?string): React.Node => " + open + `</form>`, "t:"},

		{"a.ts", `server.registerTool(` + tool("t") + `); document.modelContext`, ""},
		{"a.ts", `modelContext.registerTool("t", {}, run)`, ""},
		{"a.ts", `import { getModelContext } from "./api"; getModelContext()?.registerTool(` + tool("t") + `)`, "t:"},
		{"a.js", `const add = ` + register + `.bind(document.modelContext); add(` + tool("t") + `)`, "t:"},
		{"a.js", `e.a = e.a || e.a; const f = () => g ? f() : f(); e.a.onload = f().onload = 1; ` + register + `(` + tool("t") + `)`, "t:"},
		{"a.js", `export const add = (tool) => ` + register + `(tool)`, "{tool.name}?name?title?description?parameters?annotations?exposedTo?outputSchema:"},
		{"a.js", `for (const t of [` + tool("t") + `, ...more]) ` + register + `(t)`, "t: | {t.name}?name?title?description?parameters?annotations?exposedTo?outputSchema:"},
		{"a.js", `try { ` + register + `(` + tool("t") + `) } catch { ` + register + `(` + tool("t") + `) }`, "t?presence: | t?presence:"},
		{"a.js", register + `(` + tool("t") + `, {signal}); stop.abort(); ` + register + `(` + tool("t") + `)`, "t?presence: | t?presence:"},
		{"a.js", `import "@mcp-b/global"; navigator.modelContext.registerTool(` + tool("t") + `)`, "t?presence:"},

		{"a.html", open + `</form><script>` + register + `(` + tool("t") + `)</script>`, "t?presence: | t is duplicate-name"},
		{"a.html", `<script>var n = "t"</script><script src="a.js"></script><script>` + register + `({name: n, description: "d", execute() {}})</script>`, "{n}?name:"},
		{"a.html", `<script src="a.js"></script><script>var n = "t"</script><script>` + register + `({name: n, description: "d", execute() {}})</script>`, "t:"},
		{"a.html", `<script>var n = "t"</script><script>var n = "u"; ` + register + `({name: n, description: "d", execute() {}})</script>`, "{n}?name:"},
		{"a.html", `<script>const all = [` + tool("t") + `]; onload = () => all.forEach((t) => ` + register + `(t))</script><script>all.push(x)</script>`,
			"t?presence: | {t.name}?presence?name?title?description?parameters?annotations?exposedTo?outputSchema:"},
		{"a.html", `<script>const all = [` + tool("t") + `]; all.forEach((t) => ` + register + `(t))</script><p>all = 1</p><script>f(all[0] == x.all); x.all = 1</script>`, "t:"},
		{"a.vue", `<script setup lang="ts">onMounted((): void => { ` + register + `(` + tool("t") + `) })</script><template><p /></template>`, "t:"},
		{"a.svelte", `<script>if (a < b) ` + register + `(` + tool("t") + `)</script><p>{a}</p>`, "t?presence:"},
		{"a.astro", "---\nconst a = 1\n---\n<script>" + register + `(<Tool>` + tool("t") + `)</script>`, "t:"},
		{"a.php", `<script>` + register + `({name: "t", description: "<?= e("it's") ?>", inputSchema: <?= $schema ?>, execute() {}})</script>`, "t?description?parameters:"},
		{"a.njk", `<script>{% if a %}` + register + `(` + tool("t") + `){% else %}` + register + `(` + tool("t") + `){% endif %}</script>`, "t?presence: | t?presence:"},
		{"a.liquid", `<script>` + register + `({name: "t", description: "d", execute() {}, inputSchema: {properties: {a: {enum: [` +
			`{% for v in vs %}"{{ v }}"{% unless forloop.last %},{% endunless %}{% endfor %}]}}}})</script>`, "t: a?choices"},
		{"a.html", `<script>` + register + `({name: "find_{{ kind }}", description: "d", execute() {}})</script>`, `{"find_{{ kind }}"}?name:`},
	} {
		if got := agreetest.Unknowns(agreetest.Compile(t, c.name, c.code)); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.code, got, c.want)
		}
	}
}

// The code is broken, so a file that gives no error wasn't parsed or holds no tool.
func TestOnlyAFileWithAToolMustParse(t *testing.T) {
	for code, wantError := range map[string]bool{
		`const { toolName, toolDescription } = call`:        false,
		`class ModelContext {} server.registerTool(tool)`:   false,
		`import "@modelcontextprotocol/sdk"; registerTool(`: false,
		`<Chat toolName={name} />`:                          false,
		`<form><Chat toolName={name} /></form>`:             false,
		`navigator.modelContext`:                            false,
		open:                                                true,
		`<form toolName="t" toolDescription="d">`:           true,
		register + `(tool)`:                                 true,
	} {
		_, err := compile.File("a.tsx", []byte("\n) "+code), compile.Options{})
		if wantError != (err != nil) || err != nil && !strings.HasPrefix(err.Error(), "a.tsx:2: ") {
			t.Errorf("%s gave %v", code, err)
		}
	}
}

func findings(t *testing.T, name, code string) (list []string) {
	t.Helper()
	linter, err := lint.New(lint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range linter.Check(agreetest.Public(agreetest.Compile(t, name, code))) {
		if finding.Severity > lint.Note {
			list = append(list, finding.Rule+" "+code[finding.Span.Start:finding.Span.End])
		}
	}
	return list
}

func TestFindingsPointAtTheUse(t *testing.T) {
	const bad = `{name: "a b", description: "Search the shop.", execute() {}}`
	const ignore = "toolform-ignore invalid-tool-name: renamed by the build"
	const open = `<form toolname="search" tooldescription="Search the shop.">`
	const form = `<form toolname="a b" tooldescription="Search the shop."><button /></form>`
	for code, want := range map[string]string{
		`const é = "😀 b"; x = <form toolname={ é } tooldescription="Search the shop."><button /></form>`: `invalid-tool-name toolname={ é }`,
		`x = ` + open + `<input {...register("a")} /><button /></form>`:                                  `missing-param-description {...register("a")}`,
		`x = ` + open + `<input name="a" {...field} /><Field id="b" /><input {...field} /></form>`:       ``,
		`x = ` + open + `{[1, 2].map(() => <input type="text" />)}<button /></form>`:                     `unnamed-control <input type="text" />`,
		register + `(` + bad + `)`: `invalid-tool-name name: "a b"`,

		`x = <form className="a" toolname="search" tooldescription="Search the shop." toolautosubmit />`:                                                `dropped-attribute toolautosubmit`,
		`const In = (p) => <input name={p.n} />; x = ` + open + `{/* toolform-ignore missing-param-description: plain */}<In n="a" /><button /></form>`: ``,

		`x = <p>{/* ` + ignore + ` */}` + form + `</p>`:                                                                                        ``,
		"// " + ignore + "\nconst f = () => " + form:                                                                                           ``,
		"// " + ignore + "\n" + register + `(` + bad + `)`:                                                                                     ``,
		"// " + ignore + "\nconst t = " + bad + "; " + register + "(t)":                                                                        ``,
		"const t = " + bad + "\n// " + ignore + "\n" + register + "(t)":                                                                        ``,
		register + "({\n// " + ignore + "\n" + bad[1:] + ");" + register + "(" + bad + ")":                                                     `invalid-tool-name name: "a b"`,
		"// toolform-ignore removed-api: polyfilled\nnavigator.modelContext.registerTool(" + tool("search") + "); navigator.modelContext":      ``,
		`x = ` + open + `{/* toolform-ignore missing-param-description: plain */}{["a", "b"].map((n) => <input name={n} />)}<button /></form>`: ``,
		"[/* " + ignore + " */" + bad + "].forEach((t) => " + register + "(t))":                                                                ``,
		"// " + ignore + "\n" + register + `(` + tool("search") + `)`:                                                                          `unused-suppression // ` + ignore,
	} {
		if got := strings.Join(findings(t, "a.jsx", code), "\n"); got != want {
			t.Errorf("%s\n got %s\nwant %s", code, got, want)
		}
	}
}

func TestVideoIsNotCode(t *testing.T) {
	packet := "\x47\x40\x00\x10" + strings.Repeat("\xff", 184)
	if page := agreetest.Compile(t, "segment.ts", strings.Repeat(packet, 10)); len(page.Tools) > 0 {
		t.Error("it has tools")
	}
}

func TestDeepMarkupIsRefused(t *testing.T) {
	code := "x =\n" + open + strings.Repeat("<p>", 600) + strings.Repeat("</p>", 600) + "</form>"
	if _, err := compile.File("a.jsx", []byte(code), compile.Options{}); err == nil || !strings.Contains(err.Error(), "a.jsx:2: elements are nested deeper") {
		t.Errorf("got %v", err)
	}
}

func TestMarkupThatExplodesIsUnknown(t *testing.T) {
	var code strings.Builder
	code.WriteString(`const a0 = <input name="a" />;`)
	for i := range 60 {
		fmt.Fprintf(&code, "const a%d = <>{a%d}{a%[2]d}</>;", i+1, i)
	}
	page := agreetest.Compile(t, "a.jsx", code.String()+"x = "+open+"{a60}</form>")
	if len(page.Tools) != 1 || page.Tools[0].Knows(webmcp.PartParameters) {
		t.Errorf("got %d tools, or a complete one", len(page.Tools))
	}
}

// FuzzCheck requires any code to give an error, or findings and fixes that lie within it.
func FuzzCheck(f *testing.F) {
	extensions := []string{".tsx", ".jsx", ".js", ".ts", ".html", ".njk"}
	for _, name := range fixtures.Sources(f) {
		f.Add(fixtures.Read(f, name), uint8(slices.Index(extensions, filepath.Ext(name))))
	}
	const libraries agreetest.Fixtures = "../../../fixtures/libraries/"
	for _, name := range libraries.Sources(f) {
		if strings.HasPrefix(name, "controls/") {
			f.Add(libraries.Read(f, name), uint8(slices.Index(extensions, ".jsx")))
		}
	}
	f.Add(`<script>{% if a %}`+register+`({name: "{{ a }}", {{ b }} inputSchema: {{ c }}}){% endif %}</script>`, uint8(len(extensions)-1))
	linter, err := lint.New(lint.Config{})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, code string, kind uint8) {
		page, err := compile.File("a"+extensions[int(kind)%len(extensions)], []byte(code), compile.Options{})
		if err != nil {
			return
		}
		text := page.Document.File.Text
		for _, tool := range page.Tools {
			for _, unknown := range tool.Unknowns {
				if unknown.File != page.Document.File.Name {
					t.Fatalf("%q is in %s", unknown.Reason, unknown.File)
				}
			}
		}
		for _, finding := range linter.Check(agreetest.Public(page)) {
			if finding.File != page.Document.File.Name {
				t.Fatalf("%s is in %s", finding.Rule, finding.File)
			}
			spans := []source.Span{finding.Span}
			for i := 0; finding.Fix != nil && i < len(finding.Fix.Edits); i++ {
				spans = append(spans, finding.Fix.Edits[i].Span)
			}
			for _, span := range spans {
				if span.Start < 0 || span.Start > span.End || span.End > len(text) {
					t.Fatalf("%s has the span %v", finding.Rule, span)
				}
			}
		}
	})
}

func TestNoFixReachesBeyondItsFault(t *testing.T) {
	linter, err := lint.New(lint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	const form = `<form toolname="search" tooldescription="Search the shop.">`
	call := ".modelContext.registerTool(" + tool("search") + ")"
	for _, c := range []struct {
		name, code string
		wantFix    bool
	}{
		{"a.ts", "(navigator as any)" + call, true},
		{"a.ts", "(navigator as Navigator & Agent)" + call, false},
		{"a.jsx", `x = ` + form + `<input name="a" placeholder="Words to find" /><button /></form>`, true},
		{"a.jsx", `export const In = (p) => <input name="a" placeholder={p.hint} />; x = ` + form + `<In hint="Words to find" /><button /></form>`, false},
		{"a.svelte", `<form toolname="search books" tooldescription="Search the shop."><button /></form>`, true},
		{"a.svelte", `<script>const kind = "books"</script><form toolname="search {kind}" tooldescription="Search the shop."><button /></form>`, false},
	} {
		if found := linter.Check(agreetest.Public(agreetest.Compile(t, c.name, c.code))); len(found) != 1 || (found[0].Fix != nil) != c.wantFix {
			t.Errorf("%s gave %v", c.code, found)
		}
	}
}
