package cli_test

import (
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestVerifyAgreesOnTheConformancePages(t *testing.T) {
	expect := withBrowser(t)
	topics, err := filepath.Glob("../../fixtures/conformance/*")
	if err != nil || len(topics) < 10 {
		t.Fatalf("found %d topics: %v", len(topics), err)
	}
	topics = slices.DeleteFunc(topics, func(topic string) bool { return filepath.Base(topic) == "exotic" })
	expect(t, runIn(t, "", append([]string{"verify"}, topics...)...), 0, "agrees on", "!likely cause")
}

func TestVerifyNamesEachDifferenceAndItsCause(t *testing.T) {
	expect := withBrowser(t)
	t.Run("a script alters the form", func(t *testing.T) {
		const folder = "../../fixtures/browser"
		expect(t, runIn(t, folder, "verify", "site"), 1, `site/index.html:3:1: tool "book_table" differs in the browser`,
			`inputSchema.properties.seating.enum source: ["inside"] browser: ["inside","terrace"]`,
			"likely cause: a script changed the form", "agrees on 0 of 1 declared tool in 1 file")
		expect(t, runIn(t, folder, "verify", "--format=json", "site"), 1, `"browser": "`, `"cause": "script"`, `"path": "inputSchema.required"`, `"added": []`)
	})
	t.Run("tools that only a script adds are listed", func(t *testing.T) {
		folder := folderOf(t, "a.html", plainForm+`<script src="a.js"></script>`, "a.js",
			"document.modelContext.registerTool({name: 'extra', description: 'd', execute() {}});\n"+
				"document.body.insertAdjacentHTML('beforeend', '<form toolname=late tooldescription=d></form>')")
		expect(t, runIn(t, folder, "verify"), 0, `"extra" is registered by a script, at /a.js:1:23`, `"late" is a form that a script adds`,
			"agrees on 1 of 1 declared tool in 1 file, and has 2 more")
	})
	t.Run("removed, left and merely redirecting", func(t *testing.T) {
		elsewhere := serveOn(t, http.NotFound)
		folder := folderOf(t, "removed.html", plainForm+`<script>document.forms[0].remove()</script>`,
			"guarded.html", plainForm+`<script>onload = () => setTimeout(() => location = 'login.html', 50)</script>`, "login.html", "",
			"alias.html", `<meta http-equiv="refresh" content="0; url=`+elsewhere+`">`)
		expect(t, runIn(t, folder, "verify"), 1, "in 4 files",
			`removed.html:1:1: tool "search" is missing in the browser likely cause: a script changed the form`,
			`guarded.html:1:1: tool "search" is missing in the browser likely cause: the page went on to /login.html`)
	})
	t.Run("a header switches WebMCP off", func(t *testing.T) {
		url := serveOn(t, func(w http.ResponseWriter, _ *http.Request) { answer(w, plainForm, "Permissions-Policy", "tools=()") })
		expect(t, runIn(t, "", "verify", url), 1, "is missing in the browser", "WebMCP is switched off in the page")
	})
	t.Run("the snapshot races the parser", func(t *testing.T) {
		// The parser waits for the script, which is in the form but not its child.
		url := serveOn(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/" {
				answer(w, formStart+`<select name="size"><option>S<script src="/slow"></script><option>M</select></form>`)
			} else if strings.HasPrefix(r.URL.Path, "/slow") {
				time.Sleep(300 * time.Millisecond)
				answer(w, "", "Content-Type", "text/javascript")
			}
		})
		expect(t, runIn(t, "", "verify", "--format=json", url), 1, `"cause": "race"`)
		expect(t, runIn(t, "", "schema", "--browser", url), 0, `"S", "M"`)
	})
}
