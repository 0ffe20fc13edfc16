package cli_test

import (
	"net/http"
	"sync/atomic"
	"testing"
)

func TestCall(t *testing.T) {
	expect := withBrowser(t)
	call := func(args ...string) ending {
		return runIn(t, "../../fixtures/browser", append([]string{"call", "site/index.html"}, args...)...)
	}
	expect(t, call("book_table", `--args={"guests": 2, "deposit": 12345.67, "seating": "terrace"}`), 0,
		"accepted; the user must confirm", `changed: "deposit" is given as 12345.67 and submitted as "12345.7"`, `!"guests" is given`,
		"navigation: POST http://toolform.localhost/book Content-Type: application/x-www-form-urlencoded guests=2&deposit=12345.7&seating=terrace")
	expect(t, call("book_table", "--format=json", `--args={"guests": 9, "seating": "inside"}`), 1,
		`"accepted": false`, `"refusal": "Form validation failed: guests: `, `"parameter": "guests", "keyword": "maximum"`, `"requests": []`)
	expect(t, call("book"), 2, `no tool is named "book"; the page has book_table`)
}

func TestCallSendsNothingToTheServer(t *testing.T) {
	expect := withBrowser(t)
	var orders atomic.Int32
	url := serveOn(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/order" {
			orders.Add(1)
		}
		answer(w, `<form toolname="order" tooldescription="d" toolautosubmit action="/order" method="post"><input name="code" pattern="[\p{L}--[a-z]]"></form>
			<form toolname="quote" tooldescription="d" toolautosubmit onsubmit="event.preventDefault(); event.respondWith(Promise.resolve('\x1b[2J\x9b'))" novalidate>
				<input name="code" pattern="[\p{L}--[a-z]]"></form>
			<script>document.modelContext.registerTool({name: 'scripted', description: 'd', execute: () => fetch('/order')})</script>`)
	})
	expect(t, runIn(t, "", "call", url, "order", `--args={"code": "É"}`), 0, "without the user's confirmation", "POST "+url+"/order", "code=%C3%89", "!schema")
	expect(t, runIn(t, "", "call", url, "quote", `--args={"code": "a"}`), 0, `against the schema: "code": 'a' does not match pattern`, "result: ", "!\x1b", "!\u009b")
	expect(t, runIn(t, "", "call", url, "scripted"), 2, "only form tools can be called")
	if orders.Load() != 0 {
		t.Errorf("the server received %d orders", orders.Load())
	}
}
