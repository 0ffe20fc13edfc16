package page_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/toolform/toolform"
	"github.com/toolform/toolform/internal/testkit/agreetest"
)

const fields = `<label>Plant <input name="plant"></label><button>Find</button></form>`

// expand writes out what the cases abbreviate.
var expand = strings.NewReplacer(
	"PLAIN", `<form id="f">`+fields,
	"TOOL", `<form id="f" toolname="find_seeds" tooldescription="Find seed packets by plant name.">`+fields,
	"GET", `const f = document.getElementById("f");`,
	"NAME", `f.setAttribute("toolname", "find_seeds"); f.setAttribute("tooldescription", "Find seed packets by plant name.");`,
	"SILENT", `document.getElementById("f").addEventListener("submit", (e) => { e.preventDefault(); find(); });`,
	"REGISTER", `document.modelContext.registerTool({name: "list_seeds", description: "List the seed packets on a shelf.", execute() {}});`,
	"EXPIRED", token(1_700_000_000), "VALID", token(9_000_000_000),
).Replace

func token(expiry int) string {
	claims := fmt.Sprintf(`{"feature":"WebMCP","expiry":%d}`, expiry)
	return `<meta http-equiv="origin-trial" content="` + base64.StdEncoding.EncodeToString(append(make([]byte, 69), claims...)) + `">`
}

func TestAttributesThatAScriptSets(t *testing.T) {
	const unread = "unread"
	for _, c := range []struct{ name, content, want string }{
		{"a.html", `PLAIN<script>GET NAME</script>`, "find_seeds: plant"},
		{"a.html", `<script type="module">GET NAME</script><p>Hi</p>PLAIN`, "find_seeds: plant"},
		{"a.html", `PLAIN<script>GET if (on) { NAME }</script>`, "find_seeds?presence: plant"},
		{"a.html", `PLAIN<script>GET if (!document.modelContext) { NAME }</script>`, "find_seeds?presence: plant"},
		{"a.html", `PLAIN<script>(() => { GET if (off) return; NAME })()</script>`, "find_seeds?presence: plant"},
		{"a.html", `PLAIN<script>GET NAME if (on) f.setAttribute("toolautosubmit", "")</script>`, "find_seeds?autosubmit: plant"},
		{"a.html", `PLAIN<script>GET NAME f.toggleAttribute("toolautosubmit", on)</script>`, "find_seeds?autosubmit: plant"},
		{"a.html", `PLAIN<script>GET NAME f.setAttribute("tooltitle", title)</script>`, "find_seeds?title: plant"},
		{"a.html", `PLAIN<script>GET NAME for (const el of all) el.setAttribute("toolparamdescription", "a")</script>`, "find_seeds?parameters: plant"},
		{"a.html", `PLAIN<script>GET NAME const a = !b, b = !a; if (a) f.setAttribute("tooltitle", "A")</script>`, "find_seeds?title: plant"},
		{"a.html", `TOOL<script>GET f.onreset = () => f.setAttribute("tooldescription", "Other")</script>`, "find_seeds?description: plant"},
		{"a.j2", `{% if a %}PLAIN{% endif %}<script>GET NAME</script>`, "find_seeds?presence: plant"},
		{"a.js", `el.innerHTML = 'TOOL'; GET f.toggleAttribute("toolautosubmit", on)`, "find_seeds?autosubmit: plant"},

		{"a.html", `<script>GET NAME</script>PLAIN`, unread},
		{"a.html", `PLAIN<script>const f = pick(); NAME</script>`, unread},
		{"a.j2", `{% include "a" %}PLAIN<script>const f = document.querySelector("form"); NAME</script>`, unread},
	} {
		page := agreetest.Compile(t, c.name, expand(c.content))
		if got := agreetest.Unknowns(page) + strings.Repeat(unread, len(page.Document.Unread)); got != c.want {
			t.Errorf("%s: %s\n got %q, want %q", c.name, c.content, got, c.want)
		}
	}
}

func TestScriptFilesCountForThePagesThatLoadThem(t *testing.T) {
	type files = map[string]string
	const (
		loads  = `<script src="page.js"></script>`
		ignore = "// toolform-ignore missing-response: a test\n"
	)
	for name, c := range map[string]struct {
		files files
		// want has the file and the rule of each finding, and then the number of tools.
		want string
	}{
		"a handler":                {files{"a.html": "TOOL" + loads, "page.js": "SILENT"}, "page.js missing-response, 1"},
		"one finding for all":      {files{"a.html": "TOOL" + loads, "b.html": "TOOL" + loads, "page.js": "SILENT"}, "page.js missing-response, 2"},
		"only the page that loads": {files{"a.html": "TOOL<p>", "b.html": "TOOL<p>" + loads, "c.html": "TOOL<p>", "page.js": "SILENT"}, "page.js missing-response, 3"},
		"in a comment":             {files{"a.html": "TOOL<!--" + loads + "-->", "page.js": "SILENT"}, "1"},
		"another answers":          {files{"a.html": "TOOL<script>SILENT</script>" + loads, "page.js": "onsubmit = (e) => e.respondWith(a)"}, "1"},
		"suppressed in the script": {files{"a.html": "TOOL" + loads, "page.js": "REGISTER\n" + ignore + "SILENT"}, "2"},
		"from the root":            {files{"site/a/b.html": `TOOL<script src="/js/p.js?v=1"></script>`, "site/js/p.js": "SILENT"}, "site/js/p.js missing-response, 1"},
		"from static":              {files{"layouts/a.njk": `TOOL<script src="/p.js"></script>`, "static/p.js": "SILENT"}, "static/p.js missing-response, 1"},
		"in TypeScript":            {files{"a.html": `TOOL<script type="module" src="/src/p.ts"></script>`, "src/p.ts": "SILENT"}, "src/p.ts missing-response, 1"},
		"from either of two":       {files{"a.html": `TOOL<script src="/p.js"></script>`, "p.js": "SILENT", "static/p.js": ""}, "1"},
		"from another origin":      {files{"a.html": `TOOL<script src="//example.org/p.js"></script>`, "p.js": "SILENT"}, "1"},
		"from another base":        {files{"a.html": `<base href="/b/">TOOL` + loads, "page.js": "SILENT"}, "1"},
		"attributes":               {files{"a.html": "PLAIN" + loads, "page.js": "GET NAME"}, "1"},
		"attributes for no page":   {files{"a.html": "PLAIN", "page.js": "GET NAME"}, "page.js unread-tool, 0"},
		"an expired token":         {files{"a.html": "EXPIRED" + loads, "page.js": "REGISTER"}, "a.html tools-disabled, 1"},
		"a renewed token":          {files{"a.html": "EXPIRED VALID" + loads, "page.js": "REGISTER"}, "1"},
		"a token for nothing":      {files{"a.html": "EXPIRED" + loads, "page.js": "find()"}, "0"},
		"a page that names it":     {files{"a.html": "EXPIRED<p>Uses document.modelContext</p>" + loads, "page.js": "REGISTER"}, "a.html tools-disabled, 1"},
	} {
		tree := fstest.MapFS{}
		for path, content := range c.files {
			tree[path] = &fstest.MapFile{Data: []byte(expand(content))}
		}
		result, err := toolform.Check(t.Context(), []string{"."}, toolform.Options{FS: tree})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, finding := range result.Findings {
			got = append(got, finding.File+" "+finding.Rule)
		}
		slices.Sort(got)
		if all := strings.Join(append(got, fmt.Sprint(result.Coverage.Tools)), ", "); all != c.want {
			t.Errorf("%s: got %s, want %s", name, all, c.want)
		}
	}
}

func TestClassicScriptsOfAPageShareTheirGlobals(t *testing.T) {
	const (
		tools = `<script src="tools.js"></script>`
		main  = `<script src="main.js"></script>`
	)
	for name, c := range map[string]struct {
		pages []string
		want  string
	}{
		"one page":                  {[]string{tools + main}, "find_seeds list_seeds"},
		"two pages alike":           {[]string{tools + main, `<script src="other.js"></script>` + tools + main}, "find_seeds list_seeds"},
		"two pages that differ":     {[]string{tools + main, main}, ""},
		"a module":                  {[]string{`<script type="module" src="tools.js"></script>` + main}, ""},
		"changed inline":            {[]string{tools + `<script>TOOLS.pop()</script>` + main}, ""},
		"unseen code between them":  {[]string{tools + `<script src="https://example.org/a.js"></script>` + main}, ""},
		"unseen code before it all": {[]string{`<script src="https://example.org/a.js"></script>` + tools + main}, "find_seeds list_seeds"},
	} {
		tree := fstest.MapFS{
			"tools.js": {Data: []byte(`const TOOLS = ["find", "list"].map((verb) => ({name: verb + "_seeds", description: "Seeds.", execute() {}}));`)},
			"main.js":  {Data: []byte(`for (const tool of TOOLS) document.modelContext.registerTool(tool);`)},
			"other.js": {Data: []byte(`track();`)},
		}
		for i, content := range c.pages {
			tree[fmt.Sprint(i, ".html")] = &fstest.MapFile{Data: []byte(content)}
		}
		result, err := toolform.Check(t.Context(), []string{"."}, toolform.Options{FS: tree})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, page := range result.Pages {
			for _, tool := range page.Tools {
				if tool.Complete() {
					got = append(got, tool.Name)
				}
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %q", name, got, c.want)
		}
	}
}
