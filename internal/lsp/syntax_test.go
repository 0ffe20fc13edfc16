package lsp

import (
	"strings"
	"testing"
)

const component = `// 😀
export const Search = ({ hint, size }) => (
  <form toolname="search_recipes" tooldescription={hint} toolautosubmit="false">
    <label>🥕 Ingredient <input name="ingredient" type="number" max={size} /></label>
    <input name={hint} />
    <Filters />
  </form>
);
document.modelContext.registerTool({
  name: "list_recipes",
  description: "List the recipes for one course",
  inputSchema: { type: "object", properties: { course: { type: "string", description: "The course" } }, required: ["course"] },
  execute: async () => [],
});
`

const vueComponent = `<template>
  <form toolname="search_recipes" :tooldescription="hint" toolautosubmit="false">
    <label v-if="shown">🥕 {{ label }} <input name="ingredient" :max="size"></label>
    <select name="course" toolparamdescription="The course"><option v-for="c in courses" :value="c">{{ c }}</option></select>
    <Filters />
  </form>
</template>
`

func TestHoverSaysWhatIsUnknown(t *testing.T) {
	e := start(t, fullCapabilities)
	uri := e.uri("Search.jsx")
	if found := e.open(uri, component); codes(found) != "autosubmit-value" || found[0].Range != rangeOf(t, component, faultyAttribute) {
		t.Errorf("got %+v", found)
	}
	for marker, want := range map[string]string{
		"<form":             "**Unknown:** description, since tooldescription is computed.",
		`name="ingredient"`: "**Unknown:** constraints of `ingredient`, since max is computed.",
		"name={hint}":       "**Unknown:** its parameter, since its name is computed.",
		"<Filters":          `**Unknown:** parameters, since \<Filters\> is a component.`,
		`"list_recipes"`:    "**Tool** `list_recipes`: a script runs",
		"course: {":         "**Parameter** `course` of `list_recipes`: required",
	} {
		if got := e.hover(uri, component, marker); got == nil || !strings.Contains(got.Contents.Value, want) {
			t.Errorf("at %s: got %+v, want %q", marker, got, want)
		}
	}
}

func TestSyntaxErrorIsShownOnItsLine(t *testing.T) {
	e := start(t, fullCapabilities)
	found := e.open(e.uri("Search.jsx"), strings.Replace(component, "{size}", "{size +}", 1))
	if len(found) != 1 || found[0].Range.Start.Line != 3 || !strings.Contains(found[0].Message, "can't be parsed") {
		t.Errorf("got %+v", found)
	}
}

func TestUnsavedBufferIsReadAsItsLanguage(t *testing.T) {
	e := start(t, fullCapabilities)
	for language, text := range map[string]string{"javascriptreact": component, "vue": vueComponent} {
		uri := "untitled:" + language
		e.notify("textDocument/didOpen", syncParams{TextDocument: textDocument{uri, 0, language, text}})
		if found := e.await(uri); codes(found) != "autosubmit-value" {
			t.Errorf("%s: got %+v", language, found)
		}
	}
}

func TestTypingFromNothing(t *testing.T) {
	for name, text := range map[string]string{"a.html": hoverPage, "a.tsx": component, "a.vue": vueComponent} {
		e := start(t, fullCapabilities)
		uri := e.uri(name)
		e.open(uri, "")
		for offset, key := range text {
			at := positionAfter(text[:offset])
			e.edit(uri, contentChange{&textRange{at, at}, string(key)})
			end := positionAfter(text[:offset] + string(key))
			for _, found := range e.await(uri) {
				if strings.Contains(found.Message, "a bug in toolform") || found.Range.End.Line > end.Line {
					t.Fatalf("%q gave %+v", text[:offset]+string(key), found)
				}
			}
			ask[*hover](e, "textDocument/hover", hoverParams{textDocument{URI: uri}, at})
		}
	}
}
