package compile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/webmcp"
)

func compileHTML(t *testing.T, html string) *compile.Page {
	t.Helper()
	page, err := compile.File("page.html", []byte(html), compile.Options{Syntax: "html"})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestWhyFormsAreLeftOut(t *testing.T) {
	const form = `<form toolname=t tooldescription=d></form>`
	for html, want := range map[string][]webmcp.Reason{
		`<form tooldescription=d>`:                {webmcp.MissingName},
		`<form toolname="a b" tooldescription=d>`: {webmcp.InvalidName},
		`<form toolname="" tooldescription=d>`:    {webmcp.InvalidName},
		`<form toolname=t>`:                       {webmcp.MissingDescription},
		form + form:                               {webmcp.DuplicateName},
		`<form>` + form:                           {webmcp.NestedForm},
		`<div><form></div><table>` + form:         {webmcp.NestedForm},
		`<body><noscript>` + form + `</noscript>`: {webmcp.InNoscript},
		`<template>` + form + `</template>`:       {webmcp.InTemplate},
		`<svg>` + form + `</svg>`:                 {webmcp.ForeignForm},
		`<form><!-- > ` + form + ` -->`:           nil,
		`<form><textarea>` + form + `</textarea>`: nil,
		`<form><script>'` + form + `'</script>`:   nil,
		`<form><p title='> ` + form + `'>`:        nil,
		`<iframe srcdoc='` + form + `'></iframe>`: nil,
		`<form></form><form></form>` + form:       nil,
	} {
		var got []webmcp.Reason
		for _, omitted := range compileHTML(t, html).OmittedForms {
			got = append(got, omitted.Reason)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", html, got, want)
		}
	}
}

func TestWhyControlsAreLeftOut(t *testing.T) {
	for html, want := range map[string][]webmcp.Reason{
		`<input name=a disabled>`:                            {webmcp.Disabled},
		`<fieldset disabled><input name=a>`:                  {webmcp.NotAField, webmcp.Disabled},
		`<input name=a readonly>`:                            {webmcp.ReadOnly},
		`<input name=a type=file>`:                           {webmcp.FileInput},
		`<input name=a type=hidden><input name=a>`:           {webmcp.Hidden, webmcp.NameCollision},
		`<input><button></button>`:                           {webmcp.Unnamed, webmcp.NotAField},
		`<input type=radio name=a><input type=radio name=a>`: nil,
	} {
		var got []webmcp.Reason
		for _, omission := range compileHTML(t, `<form toolname=t tooldescription=d>`+html).Tools[0].Omitted {
			got = append(got, omission.Reason)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", html, got, want)
		}
	}
}

func TestSubmitButtonIsTheFirstEnabledOneThatSubmits(t *testing.T) {
	tool := compileHTML(t, `<form toolname=t tooldescription=d>
		<button type=button></button><button command=close></button><input type=submit disabled>
		<select name=s><button></button></select><button type=odd name=wanted></button><input type=image>`).Tools[0]
	if button := tool.SubmitButton(); button == nil || button.Key != "wanted" {
		t.Errorf("got %+v", button)
	}
}

func TestASchemaFarLargerThanItsFileIsRefused(t *testing.T) {
	var html strings.Builder
	html.WriteString(`<form toolname=t tooldescription=d><fieldset toolparamdescription="` + strings.Repeat("x", 1<<20) + `">`)
	for i := range 200 {
		fmt.Fprintf(&html, "<input type=radio name=n%d>", i/2)
	}
	if _, err := compile.File("page.html", []byte(html.String()), compile.Options{}); err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v", err)
	}
}
