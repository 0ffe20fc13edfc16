package browser_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/browser/gate"
	"github.com/toolform/toolform/internal/testkit/browsertest"
)

// visit is a page that is loaded and ready for a call to its tool "t".
type visit struct {
	ctx  context.Context
	tab  *browser.Tab
	run  *browser.DryRun
	tool browser.Tool
}

func openTab(t *testing.T, session browsertest.Session, site http.Handler) (context.Context, *browser.Tab) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	tab, err := session.Open(ctx, site, gate.Anywhere)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	return ctx, tab
}

func open(t *testing.T, session browsertest.Session, site http.Handler, url, waitFor string) visit {
	t.Helper()
	ctx, tab := openTab(t, session, site)
	run, err := tab.NewDryRun(ctx)
	if err != nil {
		t.Fatal(err)
	}
	if err := tab.Load(ctx, url, waitFor); err != nil {
		t.Fatal(err)
	}
	frames, err := tab.Snapshot(ctx)
	for _, frame := range frames {
		for _, tool := range frame.Tools {
			if tool.Name == "t" {
				return visit{ctx, tab, run, tool}
			}
		}
	}
	t.Fatalf("no tool t: %v", err)
	return visit{}
}

func (v visit) call(t *testing.T, arguments string) browser.Outcome {
	t.Helper()
	outcome, err := v.run.Call(v.ctx, v.tool, json.RawMessage(arguments))
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

// summary puts an outcome in one line.
func summary(outcome browser.Outcome) string {
	var parts []string
	add := func(label, text string) {
		if text != "" {
			parts = append(parts, label+" "+text)
		}
	}
	add("refused", outcome.Refusal)
	add("result", string(outcome.Result))
	add("dialog", strings.Join(outcome.Dialogs, ","))
	for _, r := range outcome.Requests {
		add(r.Kind, strings.TrimSpace(r.Method+" "+strings.TrimPrefix(r.URL, "http://"+gate.SiteHost)+" "+r.Body))
	}
	return strings.Join(parts, " | ")
}

func TestCall(t *testing.T) {
	t.Parallel()
	session := browsertest.Start(t)
	const form, auto = `<form toolname=t tooldescription=d action=/go `, `<form toolname=t tooldescription=d action=/go toolautosubmit `
	for _, c := range []struct{ name, markup, arguments, want string }{
		{"get", auto + `><input name=q></form>`, `{"q":"a é&"}`, "navigation GET /go?q=a+%C3%A9%26"},
		{"user confirms", form + `method=post><input name=q><button name=b value=1 formaction=/other>`, `{"q":"x"}`, "navigation POST /other q=x&b=1"},
		{"hidden button", form + `><input name=elements><input type=submit hidden>`, `{"elements":"x"}`, "navigation GET /go?elements=x"},
		{"new window", auto + `target=_blank><input name=q>`, `{"q":"x"}`, "navigation GET /go?q=x"},
		{"closed shadow root", `<div><template shadowrootmode=closed>` + form + `><input name=q><button>`, `{"q":"x"}`, "navigation GET /go?q=x"},
		{"frame", `<iframe srcdoc="` + form + `><input name=q><button>"></iframe>`, `{"q":"x"}`, "navigation GET /go?q=x"},
		{"unknown argument", auto + `><input name=q>`, `{"z":1}`, `refused Input contains a parameter "z" but there is no such parameter for the tool`},
		{"invalid once confirmed", form + `><input name=q required><button>`, `{}`, "refused Form validation failed: q: Please fill out this field.. "},
		{"respondWith", form + `onsubmit="event.preventDefault(); event.respondWith(Promise.resolve({q: q.value}))"><input name=q><button>`,
			`{"q":"x"}`, `result {"q":"x"}`},
		{"rejection", auto + `onsubmit="event.preventDefault(); event.respondWith(Promise.reject(new Error('sold out')))">`, `{}`, `refused respondWith promise was rejected`},
		{"answer needs the server", auto + `onsubmit="event.preventDefault(); event.respondWith(fetch('/api', {method: 'PUT', body: 'b'}))">`,
			`{}`, "fetch PUT /api b"},
		{"synchronous request", form + `onsubmit="const r = new XMLHttpRequest(); r.open('GET', '/sync', false); r.send()"><button>`, `{}`, "fetch GET /sync"},
		{"dialog", auto + `onsubmit="return confirm('Sure?')">`, `{}`, "dialog Sure? | navigation GET /go?"},
		{"submitted on change", form + `><input name=q onchange="form.submit()"><button>`, `{"q":"x"}`, "navigation GET /go?q=x"},

		// What the rules say of the browser.
		{"uncallable-tool: no button", form + `><input name=q><button disabled>`, `{"q":"x"}`,
			"refused No submit button was found, but for a form without `toolautosubmit`, there must be a submit button"},
		{"uncallable-tool: required file", auto + `><input type=file name=f required>`, `{}`, "refused Form validation failed: f: Please select a file.. "},
		{"grouped-multi-select", auto + `><select name=s multiple><optgroup><option>a<option>b<option>c</select><button>`, `{"s":["c"]}`, "navigation GET /go?s=b"},
		{"number-precision", auto + `><input name=n type=number step=any><input name=phone type=tel>`, `{"n":12345.67,"phone":4155551234}`,
			"navigation GET /go?n=12345.7&phone=4.15555e%2B9"},
	} {
		t.Run(c.name, func(t *testing.T) {
			site := &browser.Site{Page: "index.html", Markup: []byte(c.markup)}
			if got := summary(open(t, session, site, site.URL(), "").call(t, c.arguments)); got != c.want {
				session.Differs(t, "got  %s\nwant %s", got, c.want)
			}
		})
	}
}

// The rule autosubmit-value says that toolautosubmit="false" is on.
func TestAutosubmitFalseSubmitsWithoutTheUser(t *testing.T) {
	t.Parallel()
	session := browsertest.Start(t)
	// With no button, nobody but the browser can have submitted it.
	site := &browser.Site{Page: "index.html", Markup: []byte(`<form toolname=t tooldescription=d toolautosubmit=false action=/delete method=post>`)}
	v := open(t, session, site, site.URL(), "")
	if got := summary(v.call(t, `{}`)); !v.tool.Autosubmit || got != "navigation POST /delete" {
		session.Differs(t, "autosubmit is %v, and the call gave %s", v.tool.Autosubmit, got)
	}
}
