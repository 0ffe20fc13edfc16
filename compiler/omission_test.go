package compiler_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/compiler"
)

func compileHTML(t *testing.T, html string) *compiler.Page {
	t.Helper()
	page, err := compiler.Compile("page.html", []byte(html), compiler.Options{Syntax: "html"})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestWhyFormsAreLeftOut(t *testing.T) {
	const form = `<form toolname=t tooldescription=d></form>`
	for html, want := range map[string][]compiler.Reason{
		`<form tooldescription=d>`:                {compiler.MissingName},
		`<form toolname="a b" tooldescription=d>`: {compiler.InvalidName},
		`<form toolname="" tooldescription=d>`:    {compiler.InvalidName},
		`<form toolname=t>`:                       {compiler.MissingDescription},
		form + form:                               {compiler.DuplicateName},
		`<form>` + form:                           {compiler.NestedForm},
		`<div><form></div><table>` + form:         {compiler.NestedForm},
		`<body><noscript>` + form + `</noscript>`: {compiler.InNoscript},
		`<template>` + form + `</template>`:       {compiler.InTemplate},
		`<svg>` + form + `</svg>`:                 {compiler.ForeignForm},
		`<form><!-- > ` + form + ` -->`:           nil,
		`<form><textarea>` + form + `</textarea>`: nil,
		`<form><script>'` + form + `'</script>`:   nil,
		`<form><p title='> ` + form + `'>`:        nil,
		`<iframe srcdoc='` + form + `'></iframe>`: nil,
		`<form></form><form></form>` + form:       nil,
	} {
		var got []compiler.Reason
		for _, omitted := range compileHTML(t, html).OmittedForms {
			got = append(got, omitted.Reason)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", html, got, want)
		}
	}
}

func TestWhyControlsAreLeftOut(t *testing.T) {
	for html, want := range map[string][]compiler.Reason{
		`<input name=a disabled>`:                            {compiler.Disabled},
		`<fieldset disabled><input name=a>`:                  {compiler.NotAField, compiler.Disabled},
		`<input name=a readonly>`:                            {compiler.ReadOnly},
		`<input name=a type=file>`:                           {compiler.FileInput},
		`<input name=a type=hidden><input name=a>`:           {compiler.Hidden, compiler.NameCollision},
		`<input><button></button>`:                           {compiler.Unnamed, compiler.NotAField},
		`<input type=radio name=a><input type=radio name=a>`: nil,
	} {
		var got []compiler.Reason
		for _, omission := range compileHTML(t, `<form toolname=t tooldescription=d>`+html).Tools[0].Omissions {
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
	if _, err := compiler.Compile("page.html", []byte(html.String()), compiler.Options{}); err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v", err)
	}
}
