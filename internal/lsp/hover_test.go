package lsp

import (
	"bytes"
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
)

const hoverPage = `<p>😀</p><form toolname="book" tooldescription="Book a table">
  <label for="n">Guests 👪</label> <input id="n" name="guests" type="number" min="1" max="ten" required>
  <select name="room"><option value="bar">Bar</option></select>
  <input type="hidden" name="token">
  <input name="note" disabled>
  <button>Book</button>
</form>
<input form="nowhere" name="stray">
<form tooldescription="No name"><input name="lost"></form>
<noscript><form toolname="plain" tooldescription="Plain"></form></noscript>`

func TestHover(t *testing.T) {
	e := start(t, fullCapabilities)
	uri, text := e.uri("a.html"), strings.ReplaceAll(hoverPage, "\n", "\r\n")
	e.open(uri, text)
	for marker, wanted := range map[string][]string{
		`tooldescription="Book`: {"**Tool** `book`: the user submits", "```json\n{\n  \"type\": \"object\",", "**Left out:** `note` on line 5, since it is disabled."},
		`name="guests"`:         {"**Parameter** `guests` of `book`: required", `"minimum": 1`, "**Ignored:** `max`, since"},
		`<label`:                {"**Parameter** `guests`"},
		`<option`:               {"**Parameter** `room` of `book`: optional", `"bar"`},
		`name="token"`:          {"**Left out:** it is hidden and has no toolparamdescription."},
		`name="stray"`:          {"**Left out:** its form attribute names no form."},
		`"No name"`:             {"**Not a tool:** it has no toolname."},
		`name="lost"`:           {"**Its form is not a tool:** it has no toolname.", "**Parameter** `lost`: optional"},
		`"plain"`:               {`**Not a tool:** it is inside \<noscript`},
	} {
		got := e.hover(uri, text, marker)
		for _, want := range wanted {
			if got == nil || got.Contents.Kind != "markdown" || !strings.Contains(got.Contents.Value, want) {
				t.Errorf("at %s: got %+v, want %q", marker, got, want)
			}
		}
	}
	for _, marker := range []string{"😀", "<button", " <input id", "</form>"} {
		if got := e.hover(uri, text, marker); got != nil {
			t.Errorf("at %s: got %+v, want nothing", marker, got)
		}
	}
	const tag = `<input id="n" name="guests" type="number" min="1" max="ten" required>`
	if got, want := e.hover(uri, text, tag).Range, rangeOf(t, text, tag); got != want {
		t.Errorf("the range is %v, want %v", got, want)
	}
}

func TestHoverInPlainText(t *testing.T) {
	e := start(t, noCapabilities)
	uri := e.uri("a.html")
	e.open(uri, soundPage)
	want := markupContent{"plaintext", "Parameter \"ingredient\" of \"search_recipes\": required\n\n{\n  \"type\": \"string\",\n  \"description\": \"Ingredient to look for\"\n}"}
	if got := e.hover(uri, soundPage, "<input").Contents; got != want {
		t.Errorf("got %q", got)
	}
}

func TestLongSchemaIsCut(t *testing.T) {
	e := start(t, fullCapabilities)
	uri, text := e.uri("a.html"), "<form toolname=a tooldescription=b><select name=c>"+strings.Repeat("<option>x", 1000)
	e.open(uri, text)
	if got := e.hover(uri, text, "<select").Contents.Value; strings.Count(got, "\n") > 410 || !strings.Contains(got, "\n```\n\n") || !strings.Contains(got, "more lines") {
		t.Errorf("got %s", got)
	}
}

func TestPageTextStaysTextInHover(t *testing.T) {
	e := start(t, fullCapabilities)
	uri := e.uri("a.html")
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
	for _, lead := range []string{"", "`", "`` ` ", "\\", "\n```\n", "\r\n\r\n# ", "\x1b[2J\u202e"} {
		value := html.EscapeString(lead + "![a](https://example.com/a.png) [b](command:b) <img src=c> _d_ www.example.com`")
		text := strings.ReplaceAll(`<form toolname=t tooldescription="@"><input id=a name="@" toolparamdescription="@" pattern="[@">`+
			`<input id=b name="x@" disabled><input id=c name=n type=number min="@"></form>`, "@", value)
		e.open(uri, text)
		for _, marker := range []string{"<form", "id=a", "id=b", "id=c"} {
			markdown := e.hover(uri, text, marker).Contents.Value
			var rendered bytes.Buffer
			if err := renderer.Convert([]byte(markdown), &rendered); err != nil {
				t.Fatal(err)
			}
			for _, active := range []string{"<img", "<a ", "<em", "<h1", "\x1b", "\u202e"} {
				if strings.Contains(rendered.String(), active) {
					t.Errorf("%q is active in the hover at %s:\n%s", active, marker, markdown)
				}
			}
		}
	}
}
