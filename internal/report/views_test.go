package report

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/browser/gate"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/contract/diff"
	"github.com/toolform/toolform/internal/testkit/browsertest"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

func pageOf(tool webmcp.Tool) webmcp.Page { return webmcp.Page{Tools: []*webmcp.Tool{&tool}} }

// toolsSaying returns a result with text wherever a page or a file's name can put it, and one plain tool.
func toolsSaying(text string) Tools {
	property := schema.Object{}.With("enum", schema.Array{schema.String(text)}).With("pattern", schema.String(text)).With("description", schema.String(text))
	catalog := NewCatalog()
	for line := range 5 {
		at := locationAt(text, line+1)
		catalog.Add(pageOf(webmcp.Tool{
			Location: at, Name: text, Title: text, Description: text, Autosubmit: true, PersonalData: map[string]string{text: "email"},
			InputSchema: schema.Object{}.With("properties", schema.Object{}.With(text, property)),
			Omissions:   []webmcp.Omission{{Control: webmcp.Control{Key: text, Type: "hidden", Node: at}, Reason: webmcp.Hidden}},
			Unknowns:    []webmcp.Unknown{{Part: webmcp.PartChoices, Parameter: &text, Reason: text}},
		}))
	}
	catalog.Add(pageOf(webmcp.Tool{Location: locationAt("shop/cart.html", 1), Name: "view_cart", Description: "Show the Basket"}))
	catalog.Add(webmcp.Page{Unregistered: []webmcp.Unregistered{{Location: locationAt(text, 1), Name: text, Reason: webmcp.InTemplate}}})
	finding := findingAt(text, 1, text)
	catalog.AddFinding(finding)
	finding.Tool = text
	catalog.AddFinding(finding)
	result := catalog.Tools()
	result.Failures = failure(text, text)
	return result
}

func changesSaying(text string) Changes {
	return Changes{[]diff.Change{{Class: diff.Breaking, Tool: text, Parameter: &text, Message: text, File: text}}, failure(text, text)}
}

func parsed(t *testing.T, markup string) *goquery.Document {
	t.Helper()
	document, err := goquery.NewDocumentFromReader(strings.NewReader(markup))
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func rendered(t *testing.T, markdown string) *goquery.Document {
	t.Helper()
	var out bytes.Buffer
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
	if err := renderer.Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	return parsed(t, out.String())
}

// outline lists a document's elements, but for code, which is how Markdown keeps some words from becoming links.
func outline(document *goquery.Document) []string {
	return document.Find(":not(code)").Map(func(_ int, element *goquery.Selection) string { return goquery.NodeName(element) })
}

func TestPageTextStaysTextInViews(t *testing.T) {
	for _, format := range ToolFormats() {
		checkInert(t, format.Name, written(t, ToolFormats(), format.Name, toolsSaying(awkward)))
	}
	for _, format := range ChangeFormats() {
		checkInert(t, format.Name, written(t, ChangeFormats(), format.Name, changesSaying(awkward)))
	}
	for name, view := range map[string]func(string) *goquery.Document{
		"HTML": func(text string) *goquery.Document {
			return parsed(t, written(t, ToolFormats(), "html", toolsSaying(text)))
		},
		"Markdown": func(text string) *goquery.Document {
			return rendered(t, written(t, ToolFormats(), "markdown", toolsSaying(text)))
		},
		"changes": func(text string) *goquery.Document {
			return rendered(t, written(t, ChangeFormats(), "markdown", changesSaying(text)))
		},
	} {
		if got, want := outline(view(awkward)), outline(view("a")); !slices.Equal(got, want) {
			t.Errorf("page text changes the elements of %s:\n got %v\nwant %v", name, got, want)
		}
	}
}

func TestMarkdownShowsTextAsItIs(t *testing.T) {
	texts := append(strings.Fields(awkward), awkward, "# a", "- a", "+ a", "1. a", "2) a", "---", "===", "> a", "```", "`a", "a`", "&amp;", "a\\", "![a](b)", "$a$ :a: @a|b`", "<!-- a")
	for _, text := range texts {
		for _, markdown := range []string{EscapeMarkdown(text), markdownHeader("") + markdownRow(EscapeMarkdown(text)), markdownHeader("") + markdownRow(CodeSpan(prose(text)))} {
			document := rendered(t, markdown)
			if got := document.Find("body > p, td").Text(); got != prose(text) || document.Find("p :not(code), td :not(code)").Length() > 0 {
				t.Errorf("%q shows as %q, from %q", text, got, markdown)
			}
		}
	}
	if got := EscapeMarkdown("ask @team about #12"); got != "ask `@team` about `#12`" {
		t.Errorf("a comment would notify people: %s", got)
	}
}

func TestDescribeType(t *testing.T) {
	for text, want := range map[string]string{
		`{"type":"number","minimum":1,"maximum":9,"multipleOf":1}`:  "whole number, 1 to 9",
		`{"type":"number","minimum":0,"multipleOf":0.5}`:            "number, minimum 0, in steps of 0.5",
		`{"type":"array","items":{"type":"string","enum":["a",1]}}`: `list of "a", 1`,
		`{"type":["string","null"],"format":"uri"}`:                 "string or null, format uri",
		`{"anyOf":[{"const":"a"},{"type":"boolean"}]}`:              `"a" or boolean`,
		`{"type":"string","anyOf":[],"enum":[]}`:                    "no choices",
		`{"multipleOf":[]}`:                                         "any type, in steps of []",
	} {
		var property schema.Object
		if err := json.Unmarshal([]byte(text), &property); err != nil || DescribeType(property) != want {
			t.Errorf("%s: got %q, %v", text, DescribeType(property), err)
		}
	}
}

func TestEveryFormatOfTheBrowserIsPutInWords(t *testing.T) {
	page, err := compiler.Compile("a.html", []byte(`<form toolname=a tooldescription=a><input name=a type=date><input name=b type=month>
		<input name=c type=week><input name=d type=color><input name=e type=time><input name=f type=time step=1><input name=g type=datetime-local step=0.1>`), compiler.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, parameter := range compile.Of(page).Tools[0].Parameters {
		if words := DescribeType(parameter.Schema); !strings.Contains(words, " as ") {
			t.Errorf("%s: %s", parameter.Name, words)
		}
	}
}

func TestMCPListsOnlyWhatIsValid(t *testing.T) {
	catalog := NewCatalog()
	catalog.Add(pageOf(webmcp.Tool{Name: "{{ name }}", Unknowns: []webmcp.Unknown{{Part: webmcp.PartName}}}))
	catalog.Add(pageOf(webmcp.Tool{Name: "list", InputSchema: schema.Object{}.With("type", schema.String("array"))}))
	catalog.Add(pageOf(webmcp.Tool{Name: "partial", Unknowns: []webmcp.Unknown{{Part: webmcp.PartTitle}}}))
	result := catalog.Tools()
	if tools := result.mcp().Tools; len(tools) != 1 || schema.Format(tools[0].InputSchema) != `{"type":"object"}` || len(result.MCPWarnings()) != 3 {
		t.Errorf("tools %+v, warnings %q", tools, result.MCPWarnings())
	}
}

// driver uses the report in a frame of a phone's width, and posts what it sees.
const driver = `<!doctype html><iframe src="/report" width="360"></iframe><script>
onload = async () => {
  const page = frames[0].document, filter = page.getElementById("filter"), seen = [];
  const look = () => seen.push([...page.querySelectorAll(".tool, #nothing")].filter((e) => e.checkVisibility()).map((e) => e.id).join());
  const type = (text) => { filter.value = text; filter.dispatchEvent(new Event("input")); look(); };
  const press = (trait) => { page.querySelector("[data-trait=" + trait + "]").click(); look(); };
  type("BASKET cart.html"); type("email"); type("no such words"); type("");
  press("unreviewed"); press("unreviewed");
  for (const details of page.querySelectorAll("details")) details.open = true;
  const root = page.documentElement;
  seen.push(page.title, "overflows " + (root.scrollWidth > root.clientWidth), "styled " + (getComputedStyle(filter).borderRadius !== "0px"),
    "requests " + frames[0].performance.getEntriesByType("resource").length);
  await fetch("/seen", {method: "POST", body: seen.join("; ")});
  document.body.id = "done";
};
</script>`

func TestHTMLReportInTheBrowser(t *testing.T) {
	session := browsertest.Start(t)
	pages := map[string]string{"/": driver, "/report": written(t, ToolFormats(), "html", toolsSaying(awkward+strings.Repeat("w", 200)))}
	seen := make(chan string, 1)
	site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/seen" {
			body, _ := io.ReadAll(r.Body)
			seen <- string(body)
		}
		_, _ = io.WriteString(w, pages[r.URL.Path])
	})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	tab, err := session.Open(ctx, site, gate.Nowhere)
	if err != nil {
		t.Fatal(err)
	}
	defer tab.Close()
	if err := tab.Load(ctx, "http://"+gate.SiteHost+"/", "#done"); err != nil {
		t.Fatal(err)
	}
	const want = "tool-2; tool-1; nothing; tool-1,tool-2; tool-1; tool-1,tool-2; What agents can do on this site; overflows false; styled true; requests 0"
	if got := <-seen; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestMCPListsNothingThatAnSDKRefuses(t *testing.T) {
	for _, c := range []struct{ input, output, want string }{
		{`{"properties":{"a":true,"b":false}}`, `{"type":"object","properties":{"id":{},"c":true}}`,
			`{"type":"object","properties":{"a":{},"b":{"not":{}}}} {"type":"object","properties":{"id":{},"c":{}}}`},
		{`{"properties":{"a":"string"}}`, `{}`, ""},
		{`{"properties":[]}`, `{}`, ""},
		{`{"required":"a"}`, `{}`, ""},
		{`{"required":[1]}`, `{}`, ""},
		{`{}`, `{"type":"array"}`, `{"type":"object"} {}`},
		{`{}`, `{"type":"object","$ref":"#/$defs/gone"}`, `{"type":"object"} {}`},
		{`{}`, `{"type":"object","properties":{"a":{"type":"text"}}}`, `{"type":"object"} {}`},
		{`{}`, `{"type":"object","properties":{"a":{"pattern":"\\_"}}}`, `{"type":"object"} {}`},
		{`{}`, `{"type":"object","properties":{"a":{"nullable":true}}}`, `{"type":"object"} {}`},
		{`{}`, `{"type":"object","properties":{"a":{"enum":[]}}}`, `{"type":"object"} {}`},
	} {
		tool := webmcp.Tool{Name: "t", Kind: webmcp.ScriptTool}
		if err := errors.Join(json.Unmarshal([]byte(c.input), &tool.InputSchema), json.Unmarshal([]byte(c.output), &tool.OutputSchema)); err != nil {
			t.Fatal(err)
		}
		catalog := NewCatalog()
		catalog.Add(pageOf(tool))
		result, got := catalog.Tools(), ""
		for _, listed := range result.mcp().Tools {
			got += schema.Format(listed.InputSchema) + " " + schema.Format(listed.OutputSchema)
		}
		if isWhole := !strings.HasSuffix(got, " {}") && got != ""; got != c.want || isWhole != (len(result.MCPWarnings()) == 0) {
			t.Errorf("%s, %s: listed as %s, with the warnings %q", c.input, c.output, got, result.MCPWarnings())
		}
	}
}
