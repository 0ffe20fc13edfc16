package lint_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/lint"
)

func inline(code string) string { return "<script>" + code + "</script>" }

// registers returns a page with one script tool that has these further properties.
func registers(properties string) string {
	return inline(`document.modelContext.registerTool({name: "list_orders", description: "List the user's orders.", execute() {}, ` + properties + `})`)
}

func takes(properties string) string {
	return registers(`inputSchema: {type: "object", properties: {` + properties + `}}`)
}

func TestInvalidInputSchema(t *testing.T) {
	testRule(t, "invalid-input-schema", []ruleCase{
		{"unknown type", takes(`a: {type: "int"}`), anError},
		{"required on the property", takes(`a: {type: "string", required: true}`), anError},
		{"two faults are one finding", takes(`a: "string", b: {enum: "x"}`), anError},
		{"known fault beside an unknown part", takes(`a: {type: "text", description: t("a")}, b: other`), anError},
		{"regular expression", takes(`a: {type: "string", pattern: /^a$/}`), anError},
		{"constructor", takes(`a: {type: String}`), anError},
		{"bad pattern", takes(`a: {pattern: "(a"}`), anError},
		{"requires what it lacks", registers(`inputSchema: {type: "object", properties: {id: {}}, required: ["Id"]}`), anError},
		{"nested requires what it lacks", takes(`a: {type: "array", items: {type: "object", required: ["b"]}}`), anError},
		{"JSON text", registers(`inputSchema: JSON.stringify(schema)`), anError},
		{"not an object's schema", registers(`inputSchema: {type: "string"}`), anError},
		{"no properties keyword", registers(`inputSchema: {query: {type: "string"}}`), anError},
		{"another API's key", registers(`parameters: {type: "object"}`), anError},

		{"none", registers(``), nil},
		{"empty", registers(`inputSchema: {}`), nil},
		{"imported", registers(`inputSchema: schema`), nil},
		{"computed parts", takes(`a: {type: kind, enum: [...values], anyOf: [other], minimum: least}`), nil},
		{"keywords as names", takes(`type: {type: "string"}, required: {type: "boolean"}, properties: {type: "object"}`), nil},
		{"spread may supply it", registers(`inputSchema: {type: "object", properties: {...shared}, required: ["id"]}`), nil},
		{"required in an alternative", registers(`inputSchema: {properties: {a: {}, b: {}}, anyOf: [{required: ["a"]}, {required: ["b"]}]}`), nil},
		{"JavaScript's pattern", takes(`a: {pattern: "^(?=.*\\d)[\\w.-]+$"}`), nil},
	})
}

func TestMissingExecute(t *testing.T) {
	const call = `document.modelContext.registerTool({name: "a", description: "b", %s})`
	testRule(t, "missing-execute", []ruleCase{
		{"another key", inline(fmt.Sprintf(call, `handler() {}`)), anError},
		{"no function", inline(fmt.Sprintf(call, `execute: "run"`)), anError},
		{"from elsewhere", inline(fmt.Sprintf(call, `execute: run`)), nil},
		{"spread", inline(fmt.Sprintf(call, `...rest`)), nil},
	})
}

func TestRemovedAPI(t *testing.T) {
	const both = `const api = document.modelContext ?? navigator.modelContext;`
	testRule(t, "removed-api", []ruleCase{
		{"navigator, once a page", inline(`if ("modelContext" in navigator) navigator.modelContext.registerTool(tool)`), anError},
		{"destructured", inline(`const {modelContext} = window.navigator`), anError},
		{"old test, new use", inline(`if (navigator.modelContext) document.modelContext.registerTool(tool)`), anError},
		{"old way out, new use", inline(`function f() { if (!("modelContext" in navigator)) return; document.modelContext.registerTool(tool) }`), anError},
		{"method", inline(both + `api.provideContext({tools})`), anError},
		{"event", inline(`document.modelContext.addEventListener("toolcanceled", f)`), anError},
		{"event property", inline(`document.modelContext.ontoolschange = f`), anError},
		{"event on the window", inline(`window.addEventListener("toolactivated", f)`), anError},
		{"selector", `<style>form:tool-form-activated { color: red }</style>`, anError},
		{"selector with two colons", `<style>::tool-submit-active{color:red}</style>`, anError},
		{"polyfill", `<script src="/vendor/@mcp-b/global.js"></script>` + inline(`navigator.modelContext.registerTool(tool)`), aNote},
		{"own polyfill", inline(`navigator.modelContext ??= {}; navigator.modelContext.registerTool(tool)`), aNote},

		{"fallback", inline(both + `api.registerTool(tool)`), nil},
		{"fallback in another script", inline(`window.a = document.modelContext`) + inline(`navigator.modelContext?.provideContext({tools})`), nil},
		{"only deleted", inline(`delete window.navigator.modelContext`), nil},
		{"tested method", inline(both + `if (typeof api.unregisterTool === "function") api.unregisterTool("a"); api.clearContext?.()`), nil},
		{"other object", inline(`const navigator = app.navigator(); navigator.modelContext.clearContext()`), nil},
		{"real events", inline(both + `api.addEventListener("toolchange", f); api.ontoolcancel = f; addEventListener("toolcancel", f)`), nil},
		{"real selectors", `<style>:tool-form-active, :TOOL-SUBMIT-ACTIVE, a:tooltip {}</style><p>:tool-form-activ</p>`, nil},
		{"prose", `<p>navigator.modelContext.registerTool() is gone</p>`, nil},
	})
}

func TestWrongHint(t *testing.T) {
	tool := func(name, description, annotations string) string {
		return registers(fmt.Sprintf(`name: %q, description: %q, annotations: %s`, name, description, annotations))
	}
	testRule(t, "wrong-hint", []ruleCase{
		{"deletes", tool("delete_account", "Delete the account.", `{readOnlyHint: true}`), aWarning},
		{"text is true", tool("send_message", "Send a message.", `{readOnlyHint: "false"}`), aWarning},
		{"outside of annotations", registers(`readOnlyHint: true`), aWarning},
		{"cart", tool("add_to_cart", "Add an item to the cart.", `{readOnlyHint: true}`), aNote},
		{"reviews", tool("get_reviews", "Get a product's reviews.", `{readOnlyHint: true}`), aNote},

		{"reads", tool("get_order_status", "Show an order's status.", `{readOnlyHint: true}`), nil},
		{"honest", tool("delete_account", "Delete the account.", `{readOnlyHint: false}`), nil},
		{"computed", tool("delete_account", "Delete the account.", `{readOnlyHint: dryRun}`), nil},
		{"marked", tool("get_reviews", "Get a product's reviews.", `{untrustedContentHint: true}`), nil},
		{"unknown annotations", tool("get_reviews", "Get a product's reviews.", `shared`), nil},
	})
}

func TestUnsafeExposure(t *testing.T) {
	exposed := func(to string) string { return registers(`}, {exposedTo: ` + to) }
	testRule(t, "unsafe-exposure", []ruleCase{
		{"star", exposed(`["*"]`), anError},
		{"http beside an unknown", exposed(`[partner, "http://a.example"]`), anError},
		{"no array", exposed(`"https://a.example"`), anError},
		{"frame", `<iframe src="https://a.example" allow="camera; tools *"></iframe>`, aWarning},

		{"secure", exposed(`["https://a.example", "http://localhost:3000"]`), nil},
		{"computed", exposed(`origins`), nil},
		{"frame's own origin", `<iframe allow="camera *; tools" title="toolname"></iframe>`, nil},
	})
}

func TestMissingResponse(t *testing.T) {
	const form = `<form id="f" toolname="search" tooldescription="Search the shop." %s><button>Go</button></form>`
	listens := func(target, handler string) string {
		return fmt.Sprintf(form, "") + "<p>Text</p>" + inline(`document.`+target+`.addEventListener("submit", `+handler+`)`)
	}
	const byID = `getElementById("f")`
	testRule(t, "missing-response", []ruleCase{
		{"listener", listens(byID, `(e) => { e.preventDefault(); show(new FormData(e.target)) }`), aWarning},
		{"selector", listens(`querySelector("form[toolname=search]")`, `function (e) { e.preventDefault() }`), aWarning},
		{"attribute", fmt.Sprintf(form, `onsubmit="show(); return false"`), aWarning},

		{"responds", listens(byID, `(e) => { e.preventDefault(); e.respondWith(show()) }`), nil},
		{"hands the event on", listens(byID, `(e) => { e.preventDefault(); show(e) }`), nil},
		{"only when invalid", listens(byID, `(e) => { if (!valid()) e.preventDefault() }`), nil},
		{"after a way out", listens(byID, `(e) => { if (valid()) return; e.preventDefault() }`), nil},
		{"submits after all", listens(byID, `(e) => { e.preventDefault(); e.target.submit() }`), nil},
		{"another form", listens(`getElementById("g")`, `(e) => e.preventDefault()`), nil},
		{"another listener responds", listens(byID, `(e) => e.preventDefault()`) + inline(`onsubmit = (e) => e.respondWith(1)`), nil},
		{"attribute beside other files", fmt.Sprintf(form, `onsubmit="return false"`) + `<script src="app.js"></script>`, nil},
	})
}

func TestRulesInJSX(t *testing.T) {
	const react, form = `import { useForm } from "react-hook-form";`, `<form toolname="search" tooldescription="Search the shop." %s><input name="q" %s /></form>`
	for _, c := range []struct {
		rule, head, form, input string
		want                    []lint.Severity
	}{
		{"dropped-attribute", react, `toolautosubmit`, ``, aWarning},
		{"dropped-attribute", react, `{...{toolautosubmit: true}}`, ``, aWarning},
		{"dropped-attribute", ``, `toolAutoSubmit={true}`, ``, aWarning},
		{"dropped-attribute", react, ``, `required=""`, aWarning},
		{"dropped-attribute", react, ``, `readonly`, aWarning},
		{"dropped-attribute", react, `toolautosubmit=""`, `readOnly required={""}`, nil},
		{"dropped-attribute", react, `toolautosubmit={false}`, ``, nil},
		{"dropped-attribute", react, `toolautosubmit={quick}`, ``, nil},
		{"dropped-attribute", `import "preact";`, `toolautosubmit`, `readonly`, nil},
		{"dropped-attribute", ``, `class="a" toolautosubmit`, ``, nil},
		{"autosubmit-value", `import "solid-js";`, `toolautosubmit={false}`, ``, anError},
		{"autosubmit-value", react, `toolautosubmit={false}`, ``, nil},
		{"autosubmit-value", react, `toolautosubmit="false"`, ``, anError},

		{"missing-response", react, `onSubmit={(e) => { e.preventDefault(); show() }}`, ``, aWarning},
		{"missing-response", react, `onSubmit={(e) => { e.preventDefault(); e.respondWith?.(show()) }}`, ``, aWarning},
		{"missing-response", react + `const { handleSubmit } = useForm();`, `onSubmit={handleSubmit((data) => show(data))}`, ``, aWarning},
		{"missing-response", react, `action={async (data) => show(data)}`, ``, aWarning},
		{"missing-response", react, `onSubmit={(e) => { e.preventDefault(); e.nativeEvent.respondWith(show()) }}`, ``, nil},
		{"missing-response", `import "preact";`, `onSubmit={(e) => { e.preventDefault(); e.respondWith(show()) }}`, ``, nil},
		{"missing-response", react + `const { handleSubmit } = useForm();`, `onSubmit={handleSubmit((data, e) => show(e))}`, ``, nil},
		{"missing-response", react + `const ref = useRef(); useAgent(ref);`, `ref={ref} onSubmit={(e) => e.preventDefault()}`, ``, nil},
		{"missing-response", react, `onSubmit={submit} action="/search"`, ``, nil},
	} {
		code := c.head + "x = " + fmt.Sprintf(form, c.form, c.input)
		if got := severitiesOf(c.rule, check(t, "Search.tsx", code)); !slices.Equal(got, c.want) {
			t.Errorf("%s gave %v, want %v, for %s", c.rule, got, c.want, code)
		}
	}
}

func TestALaterJSXScriptKeepsTheHandlersOfAnEarlierOne(t *testing.T) {
	const first = `<script lang="tsx">const A = () => <form toolname="search" tooldescription="Search the shop."
onSubmit={(e) => e.preventDefault()}><button>Go</button></form></script>`
	for _, later := range []string{"", `<script setup lang="tsx">const title = "toolname"</script>`} {
		if got := severitiesOf("missing-response", check(t, "Search.vue", first+later)); !slices.Equal(got, aWarning) {
			t.Errorf("got %v before %q", got, later)
		}
	}
}

func severitiesOf(rule string, findings []lint.Finding) (severities []lint.Severity) {
	for _, finding := range findings {
		if finding.Rule == rule {
			severities = append(severities, finding.Severity)
		}
	}
	return severities
}

const plainTool = `<form toolname="search" tooldescription="Search the shop."><button>Go</button></form>`

func trialToken(feature string, expiry int64) string {
	claims := fmt.Sprintf(`{"origin":"https://a.example:443","feature":%q,"expiry":%d}`, feature, expiry)
	return base64.StdEncoding.EncodeToString(append(make([]byte, 69), claims...))
}

func TestToolsDisabled(t *testing.T) {
	const past, future = 1_600_000_000, 9_000_000_000
	meta := func(feature string, expiry int64) string {
		return `<meta http-equiv="Origin-Trial" content="` + trialToken(feature, expiry) + `">`
	}
	frame := func(attrs string) string { return `<iframe ` + attrs + ` srcdoc='` + plainTool + `'></iframe>` }
	testRule(t, "tools-disabled", []ruleCase{
		{"sandbox", frame(`sandbox`), anError},
		{"sandbox with scripts only", frame(`sandbox="allow-scripts"`), anError},
		{"forbidden", frame(`allow="tools 'none'"`), anError},
		{"expired token", meta("WebMCP", past) + plainTool, aWarning},

		{"open sandbox", frame(`sandbox="allow-scripts allow-same-origin"`), nil},
		{"renewed token", meta("WebMCP", past) + meta("WebMCP", future) + plainTool, nil},
		{"another trial", meta("Other", past) + plainTool, nil},
		{"policy in a meta", `<meta http-equiv="Permissions-Policy" content="tools=()">` + plainTool, nil},
	})
}

func TestToolsDisabledByHeaders(t *testing.T) {
	linter, err := lint.New(lint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	// Each is what Chromium 156 does with the header.
	for header, want := range map[string][]lint.Severity{
		"Permissions-Policy: camera=*, tools=()":               anError,
		"Permissions-Policy: tools=( );report-to=x":            anError,
		"Permissions-Policy: tools=none":                       anError,
		"Feature-Policy: tools 'none'":                         anError,
		"Origin-Agent-Cluster: ?0":                             anError,
		"Content-Security-Policy: img-src *; sandbox":          anError,
		"Origin-Trial: " + trialToken("WebMCP", 1_600_000_000): aWarning,
		"Permissions-Policy: camera=(), tools=(self)":          nil,
		"Permissions-Policy: tools=(), tools=*":                nil,
		"Permissions-Policy: tools=(), BAD":                    nil,
		"Permissions-Policy: tools=('self')":                   nil,
		"Permissions-Policy-Report-Only: tools=()":             nil,
		"Content-Security-Policy: sandbox allow-scripts":       nil,
	} {
		page := agreetest.Compile(t, "page.html", plainTool)
		name, value, _ := strings.Cut(header, ": ")
		page.Document.Headers = map[string][]string{name: {value}}
		if got := severitiesOf("tools-disabled", linter.Check(agreetest.Public(page))); !slices.Equal(got, want) {
			t.Errorf("%s gave %v, want %v", header, got, want)
		}
	}
}
