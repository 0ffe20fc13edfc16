package cli_test

import (
	"io"
	"net/http"
	"testing"
)

// redirectingSite serves pages that lead elsewhere, or that can't be decoded.
func redirectingSite(t *testing.T) string {
	t.Helper()
	targets := map[string]string{"/account": "/sign-in?token=secret", "/old": "/search", "/about": "/about/"}
	return serveOn(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/account", "/old", "/about":
			http.Redirect(w, r, targets[r.URL.Path], http.StatusFound)
		case "/search":
			answer(w, plainForm)
		case "/refreshing":
			answer(w, `<meta http-equiv="Refresh" content="0; URL='/sign-in'">`)
		case "/slow":
			answer(w, `<meta http-equiv="refresh" content="4;url=/sign-in">`)
		case "/index.php":
			if r.FormValue("page") == "account" {
				http.Redirect(w, r, "/index.php?page=login&token=secret", http.StatusFound)
			} else {
				answer(w, "<p>Sign in.</p>")
			}
		case "/korean":
			w.Header().Set("Content-Type", "text/html; charset=iso-2022-kr")
			_, _ = io.WriteString(w, plainForm)
		case "/routed":
			answer(w, `<script>history.replaceState(null, "", "/sign-in")</script>`)
		case "/brotli":
			answer(w, plainForm, "Content-Encoding", "br")
		case "/bad-gzip":
			answer(w, plainForm, "Content-Encoding", "gzip")
		case "/noise":
			answer(w, "\x1b\x03\x8c\x94\x01\xfe")
		default:
			answer(w, "<p>Nothing here for agents.</p>")
		}
	})
}

func TestURLThatEndsElsewhereWasNotChecked(t *testing.T) {
	url := redirectingSite(t)
	runIn(t, "", "lint", url+"/account").expect(t, 2, "it led to "+url+"/sign-in, which has no tools", "!secret", "!no problems")
	runIn(t, "", "lint", url+"/refreshing").expect(t, 2, "it sends the browser on to /sign-in")
	runIn(t, "", "lint", url+"/index.php?page=account").expect(t, 2, "it led to "+url+"/index.php?page=login, ", "!secret")
	runIn(t, "", "lint", url+"/korean").expect(t, 2, "browsers refuse its charset")
	runIn(t, "", "schema", url+"/old", url+"/search").expect(t, 0, url+"/search:1:1", "1 tool in 1 file.", "!/old")
	runIn(t, "", "lint", url+"/about").expect(t, 0, url+"/about/: its HTML declares no tool", "--browser")
	runIn(t, "", "lint", url+"/brotli").expect(t, 2, "can't be decoded", `"br"`)
	runIn(t, "", "lint", url+"/bad-gzip").expect(t, 2, "gzip")
	runIn(t, "", "lint", url+"/noise").expect(t, 2, "can't be decoded")
}

func TestLivePageThatEndsElsewhereWasNotChecked(t *testing.T) {
	expect := withBrowser(t)
	url := redirectingSite(t)
	expect(t, runIn(t, "", "schema", "--browser", url+"/account", url+"/routed", url+"/refreshing", url+"/old", url+"/about", url+"/brotli", url+"/bad-gzip"), 2,
		"/account: it led to "+url+"/sign-in,", "/routed: it led to "+url+"/sign-in,", "/refreshing: it led to", url+"/search:1:1",
		"could not decode the body that "+url+"/brotli sent", "could not decode the body that "+url+"/bad-gzip sent", "!gave up",
		"1 tool in 2 files; 5 paths could not be checked")
	expect(t, runIn(t, "", "lint", "--browser", url+"/slow", url+"/noise", url+"/korean"), 2,
		"/sign-in", "it is not text", "browsers refuse its charset", "3 paths could not be checked")
	expect(t, runIn(t, "", "verify", url+"/account"), 2, "it led to", "!agrees")
}

func TestVerifyWithNothingToCompare(t *testing.T) {
	expect := withBrowser(t)
	folder := folderOf(t, "none.html", "<p>Hello</p>",
		"script.html", `<script>document.modelContext.registerTool({name: "t", description: "d", execute() {}})</script>`)
	expect(t, runIn(t, folder, "verify", "none.html"), 2, "was compared with nothing", "there is no tool to verify", "!agrees")
	expect(t, runIn(t, folder, "verify", "--allow-empty", "none.html"), 0, "!agrees")
	expect(t, runIn(t, folder, "verify", "script.html"), 0, "was compared with nothing", "It has 1 tool", "!agrees")
}

func TestBrowserGivesWhatAScriptPassed(t *testing.T) {
	expect := withBrowser(t)
	folder := folderOf(t, "a.html", `<script src="a.js"></script>`, "a.js", `
		const add = (origin) => document.modelContext.registerTool(
			{name: "pay", description: "d", annotations: {consequentialHint: 1}, outputSchema: {type: "object"}, execute() {}},
			{exposedTo: [origin]});
		add("https://Partner.example:443/path").then(() => add("https://refused.example")).catch(() => {});`)
	expect(t, runIn(t, folder, "schema", "--browser", "--format=json"), 0, `"complete": true`, `"consequentialHint": true`,
		`"exposedTo": [ "https://partner.example" ]`, `"outputSchema": { "type": "object" }`)
}
