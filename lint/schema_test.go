package lint_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/lint"
)

func bare(attrs, controls string) string {
	return `<form toolname="find_shirts" tooldescription="Look for shirts in the shop." ` + attrs + `>` + controls + `</form>`
}

func TestUnnamedControl(t *testing.T) {
	testRule(t, "unnamed-control", []ruleCase{
		{"once for the form", holding(`<input id=a><select id=b></select><textarea name=" "></textarea>`), anError},
		{"the empty parameter", bare("toolautosubmit", `<input>`), anError},
		{"in a conditional", holding(`{% if a %}<input id=a>{% endif %}`), anError},
		{"a view toggle", holding(`<label><input type=checkbox> Show password</label>`), aNote},
		{"no fields", holding(`<fieldset><output></output><input type=submit><input type=hidden></fieldset>`), nil},
		{"disabled and read-only", holding(`<input disabled><input readonly>`), nil},
		{"computed", holding(`<input name="{{ n }}"><input {{ attrs }}>`), nil},
	})
}

func TestNameCollision(t *testing.T) {
	testRule(t, "name-collision", []ruleCase{
		{"hidden and checkbox", holding(`<input type=hidden name=a value=0><input type=checkbox name=a>`), anError},
		{"a list", holding(`<input name="a[]"><input name="a[]"><input name="a[]">`), anError},
		{"radios and other", holding(sleeves + `<input name=sleeve>`), anError},
		{"a button", holding(`<input name=a><button name=a>Go</button>`), anError},
		{"a group", holding(sleeves), nil},
		{"buttons", holding(`<button name=a value=1></button><button name=a value=2></button>`), nil},
		{"left to unnamed-control", holding(`<input><input>`), nil},
	})
}

func TestCollisionSaysWhatToDo(t *testing.T) {
	got := check(t, "a.html", holding("\n<input type=hidden name=news>\n<input type=checkbox name=news>"))[0]
	notes := []string{"the hidden input on line 2 has the same name, and the browser drops a name that different kinds of control share"}
	if got.Line != 3 || got.Column != 22 || got.Message != `parameter "news" is missing from tool "find_shirts"` || !slices.Equal(got.Notes, notes) {
		t.Errorf("got %+v", got)
	}
}

func TestUnreachableForm(t *testing.T) {
	testRule(t, "unreachable-form", []ruleCase{
		{"nested", `<form>` + holding(keywords) + `</form>`, anError},
		{"after an unclosed one", `<div><form></div>` + holding(keywords), anError},
		{"noscript", `<body><noscript>` + holding(keywords) + `</noscript>`, anError},
		{"SVG", `<svg>` + bare("", "") + `</svg>`, anError},
		{"template", `<template>` + holding(keywords) + `</template>`, aNote},
		{"dialog", `<dialog>` + holding(keywords) + `</dialog>`, nil},
		{"shadow root", `<div><template shadowrootmode=open>` + holding(keywords) + `</template></div>`, nil},
	})
}

func TestOmittedControl(t *testing.T) {
	testRule(t, "omitted-control", []ruleCase{
		{"names nothing", holding(keywords) + `<input name=a form=x><input name=b form=x>`, aWarning},
		{"a repeated id", `<div id=f></div>` + bare("id=f toolautosubmit", "") + `<input name=a form=f>`, aWarning},
		{"file and read-only", holding(`<input type=file name=a><input readonly name=b>`), aNote},
		{"custom", holding(`<date-picker name=day></date-picker>`), aNote},
		{"shadow root", holding(`<div><template shadowrootmode=open><input name=a></template></div>`), aNote},
		{"icons and wrappers", holding(`<ion-icon name=x></ion-icon><my-field name=a><input name=a></my-field>`), nil},
		{"joined", bare("id=f toolautosubmit", "") + `<input name=a form=f>`, nil},
		{"left to uncallable-tool", bare("", `<button form=x>Go</button>`), nil},
	})
}

func TestInvalidPattern(t *testing.T) {
	testRule(t, "invalid-pattern", []ruleCase{
		{"once for one pattern", holding(`<input name=a pattern="[a-z-]+"><input name=b pattern="[a-z-]+">`), aWarning},
		{"beyond repair", holding(`<input name=a pattern="(?i)a">`), aWarning},
		{"valid", holding(`<input name=a pattern="[a-z\-]+">`), nil},
		{"computed", holding(`<input name=a pattern="[{{ set }}-]">`), nil},
	})
}

func TestInvalidConstraint(t *testing.T) {
	testRule(t, "invalid-constraint", []ruleCase{
		{"a comma", holding(`<input type=number name=a step="0,01">`), aWarning},
		{"reversed", holding(`<input type=number name=a min=5 max=1>`), aWarning},
		{"reversed dates", holding(`<input type=date name=a min=2030-02-01 max=2030-01-01>`), aWarning},
		{"no date", holding(`<input type=date name=a min=today>`), aWarning},
		{"false, once for the form", holding(`<input name=a required=false><input name=b required=false>`), aWarning},
		{"disabled", holding(`<input name=a disabled="false">`), aWarning},
		{"empty pattern", holding(`<input name=a pattern="">`), aWarning},
		{"sound", holding(`<input type=number name=a min="" max=.5 step=any required=required><input type=date name=b max=12030-01-01>`), nil},
		{"across midnight", holding(`<input type=time name=a min=22:00 max=06:00>`), nil},
		{"computed", holding(`<input type=number name=a min="{{ a }}" max=1 required="{{ b }}">`), nil},
	})
}

func choosing(attrs, options string) string {
	return holding(`<label>Size <select name=size ` + attrs + `>` + options + `</select></label>`)
}

func TestAmbiguousChoices(t *testing.T) {
	testRule(t, "ambiguous-choices", []ruleCase{
		{"one value", choosing("", `<option value=1>S<option value=1>M`), aWarning},
		{"no values", holding(`<input type=radio name=a><input type=radio name=a>`), aWarning},
		{"favourites on top", choosing("", `<option>M<option>S<option>M`), aNote},
		{"a placeholder's value", choosing("", `<option value=0>Select<option value=0>Any`), aNote},
		{"dialling codes", choosing("", `<option value=+1>Canada<option value=+1>USA`), aNote},
		{"empty", choosing("", ``), aNote},
		{"labels", choosing("", `<option value=1 label=S></option>`), aNote},
		{"groups", choosing("", `<optgroup label=Men><option value=1>S</optgroup><optgroup label=Women><option value=2>S</optgroup>`), aNote},
		{"one box left", holding(`<input type=checkbox name=a value=1><input type=checkbox name=a value=2 disabled>`), aNote},
		{"separators", choosing("", `<option>S<option disabled>--<option>M<option disabled>--`), nil},
		{"a lone checkbox", holding(`<input type=checkbox name=a>`), nil},
		{"two arms", choosing("", `{% if a %}<option value=1>S</option>{% else %}<option value=1>M</option>{% endif %}`), nil},
	})
}

func TestUnusableChoice(t *testing.T) {
	testRule(t, "unusable-choice", []ruleCase{
		{"placeholder", choosing("", `<option value="">Bitte wählen<option>S`), aNote},
		{"required", choosing("required", `<option value="">--<option>S`), aNote},
		{"disabled", choosing("", `<option>S<option disabled>M`), aNote},
		{"any", choosing("", `<option value="">Any size<option>S`), nil},
	})
}

func TestLostConstraint(t *testing.T) {
	field := func(attrs string) string { return holding(`<label>Value <input name=a ` + attrs + `></label>`) }
	testRule(t, "lost-constraint", []ruleCase{
		{"unanchored", field(`pattern="\d+"`), aNote},
		{"pattern on a number", field(`type=number pattern="^\d+$"`), aNote},
		{"pattern on a textarea", holding(`<textarea name=a pattern=a></textarea>`), aNote},
		{"shifted by min", field(`type=number min=1 step=2`), aNote},
		{"shifted by value", field(`type=number value=9.99`), aNote},
		{"any on a range", field(`type=range step=any`), aNote},
		{"date bounds", field(`type=date min=2030-01-01`), aNote},
		{"length", field(`maxlength=8`), aNote},
		{"required range", field(`type=range required`), aNote},
		{"required box", holding(`<input type=checkbox name=a value=1 required><input type=checkbox name=a value=2>`), aNote},
		{"required disabled radio", holding(sleeves + `<input type=radio name=sleeve disabled required>`), aNote},
		{"novalidate", bare("novalidate", `<input name=a required>`), aNote},
		{"a price", holding(`<input type=number name=maxPrice>`), aNote},
		{"a long select at the end", bare("toolautosubmit", `<select name=a>`+strings.Repeat("<option>a", 100)+`</select>`), aNote},
		{"anchored", field(`pattern="^\d+$"`), nil},
		{"stated", field(`maxlength=8 toolparamdescription="At most 8 letters"`), nil},
		{"a quantity", field(`type=number min=1`), nil},
		{"left to invalid-constraint", holding(`<input type=number name=price step="0,01">`), nil},
	})
}

func TestUncallableTool(t *testing.T) {
	testRule(t, "uncallable-tool", []ruleCase{
		{"no button", bare("", keywords), anError},
		{"no submit button", bare("", `<button type=button>Go</button>`), anError},
		{"a required file", bare("toolautosubmit", `<input type=file name=a required>`), anError},
		{"starts disabled", bare("", `<button disabled>Go</button>`), aWarning},
		{"a custom button", bare("", `<x-button type=submit>Go</x-button>`), aWarning},
		{"autosubmit", bare("toolautosubmit", keywords), nil},
		{"a button elsewhere", bare("id=f", keywords) + `<button form=f>Go</button>`, nil},
		{"the user picks the file", holding(`<input type=file name=a required>`), nil},
		{"not validated", bare("toolautosubmit novalidate", `<input type=file name=a required>`), nil},
		{"an include", bare("", `{% include "buttons.html" %}`), nil},
		{"left to unnamed-control", bare("toolautosubmit", `<input required><button>Go</button>`), nil},
		{"left to unknown-tool-attribute", bare("tool-autosubmit", keywords), nil},
	})
}

func TestGroupedMultiSelect(t *testing.T) {
	testRule(t, "grouped-multi-select", []ruleCase{
		{"optgroup", choosing("multiple", `<optgroup><option>S</optgroup>`), anError},
		{"hr", choosing("multiple", `<option>S<hr><option>M`), anError},
		{"hr at the end", choosing("multiple", `<option>S<hr>`), nil},
		{"one choice", choosing("", `<optgroup><option>S</optgroup>`), nil},
	})
}

func TestNumberPrecision(t *testing.T) {
	number := func(attrs string) string { return holding(`<input type=number ` + attrs + `>`) }
	testRule(t, "number-precision", []ruleCase{
		{"coordinates", number(`name=lat step=any min=-90 max=90`), aWarning},
		{"a phone", number(`name=telefonnummer`), aWarning},
		{"Japanese", number(`name=a aria-label=電話番号`), aWarning},
		{"by its bounds", number(`name=a max=50000 step=0.01`), aWarning},
		{"past int32", number(`name=a max=9999999999`), aWarning},
		{"a loan with cents", number(`name=loan_amount step=0.01`), aWarning},
		{"six digits", number(`name=loan_amount max=10000 step=0.01`), nil},
		{"whole amounts", number(`name=salary max=2000000`), nil},
		{"round billions", number(`name=a max=10000000000 step=1000000`), nil},
		{"a price", number(`name=price step=0.01`), nil},
		{"a rate", number(`name=loan_rate step=0.01`), nil},
		{"something of a phone", number(`name=phone_storage`), nil},
		{"a phone at work", number(`name=phoneNumberWork`), aWarning},
		{"phones to buy", number(`name=phone_count`), nil},
		{"as text", holding(`<input name=lat>`), nil},
	})
}

// A rule that is off leaves its ground to the wider one, so that a lost tool is never passed in silence.
func TestWiderRuleStandsIn(t *testing.T) {
	got := rulesFound(t, lint.Config{Disabled: []string{"unknown-tool-attribute"}}, "a.html", declaring(`tool-name=a tooldescription="Find articles."`))
	if got != "invalid-tool-name:error" {
		t.Errorf("got %s", got)
	}
}
