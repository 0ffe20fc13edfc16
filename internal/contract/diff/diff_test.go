package diff_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/contract/diff"
	"github.com/toolform/toolform/internal/contract/lock"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// site has pages by file name.
type site map[string]string

func (s site) side(t *testing.T) diff.Side {
	t.Helper()
	linter, err := lint.New(lint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	var side diff.Side
	for _, file := range slices.Sorted(maps.Keys(s)) {
		page, err := compiler.Compile(file, []byte(s[file]), compiler.Options{})
		if err != nil {
			t.Fatal(err)
		}
		linter.Classify(page)
		for _, tool := range page.Tools {
			side.Tools = append(side.Tools, diff.Tool{Tool: *tool, Places: []diff.Place{{File: file, Line: 1, Page: file}}})
		}
	}
	return side
}

// locked is the site as it comes back from a lock file.
func (s site) locked(t *testing.T) diff.Side {
	t.Helper()
	var tools []webmcp.Tool
	for _, tool := range s.side(t).Tools {
		tools = append(tools, tool.Tool)
	}
	content, err := lock.Encode(lock.Distinct(tools))
	if err == nil {
		tools, err = lock.Decode(content)
	}
	if err != nil {
		t.Fatal(err)
	}
	side := diff.Side{Locked: true}
	for _, tool := range tools {
		side.Tools = append(side.Tools, diff.Tool{Tool: tool})
	}
	return side
}

// expect checks that each change starts as its counterpart in want, a list with "|" between.
func expect(t *testing.T, changes []diff.Change, want string) {
	t.Helper()
	var got []string
	for _, change := range changes {
		parameter := ""
		if change.Parameter != nil {
			parameter = *change.Parameter + ": "
		}
		got = append(got, fmt.Sprintf("%s %s%s", change.Class, parameter, change.Message))
	}
	if !slices.EqualFunc(got, strings.FieldsFunc(want, func(r rune) bool { return r == '|' }), strings.HasPrefix) {
		t.Errorf("\n got %s\nwant %s", strings.Join(got, "|"), want)
	}
}

func form(attributes, controls string) string {
	return `<form ` + attributes + ` toolname="order" tooldescription="Order a shirt">` + controls + `</form>`
}

func sizes(values ...string) string {
	return `<select name="size"><option>` + strings.Join(values, "<option>") + `</select>`
}

const (
	inputA, inputB = `<input name="a">`, `<input name="b">`
	email          = `<input type="email" name="contact">`
)

// Each case is a page before and after, and the changes. A lock file must give the same as the page.
func runPairs(t *testing.T, file string, cases map[string][3]string) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			before, after := site{file: c[0]}, site{"moved/" + file: c[1]}
			expect(t, differences(before.side(t), after.side(t)), c[2])
			expect(t, differences(before.locked(t), after.side(t)), c[2])
			expect(t, differences(after.locked(t), after.side(t)), "")
		})
	}
}

func TestForms(t *testing.T) {
	runPairs(t, "a.html", map[string][3]string{
		"reordered":         {form("", inputA+inputB+sizes("S", "M")), form("", sizes("M", "S")+inputB+inputA), ""},
		"tool removed":      {form("", inputA), "", "breaking tool removed"},
		"tool broken":       {form("", inputA), `<form toolname="order">`, "breaking tool removed"},
		"tool added":        {"", form("", inputA), "compatible tool added"},
		"risky tool added":  {"", form("toolautosubmit", email), "consent tool added|privacy contact: asks for new personal data: email"},
		"autosubmit on":     {form("", ""), form("toolautosubmit=false", ""), "consent autosubmit switched on"},
		"autosubmit off":    {form("toolautosubmit", ""), form("", ""), "compatible autosubmit switched off"},
		"title":             {form("", ""), form("tooltitle=Order", ""), "compatible title"},
		"optional added":    {form("", ""), form("", inputA), "compatible a: added"},
		"required added":    {form("", ""), form("", `<input name="a" required>`), "breaking a: added, and required"},
		"lost to collision": {form("", inputA), form("", inputA+inputA), "breaking a: removed"},
		"pattern added":     {form("", inputA), form("", `<input name="a" pattern="x+">`), "breaking a: pattern added"},
		"finer step":        {form("", `<input type=number name=a>`), form("", `<input type=number name=a step=0.01>`), "compatible a: multipleOf"},
		"multiple":          {form("", sizes("S")), form("", `<select name=size multiple><option>S</select>`), "breaking size: type changed"},
		"data added":        {form("", ""), form("", email), "privacy contact:"},
		"only the class":    {form("", `<input name="a">`), form("", `<input name="a" type="password">`), "privacy a: asks for new personal data: password"},
		"class dropped":     {form("", `<input name="a" type="password">`), form("", inputA), "compatible a: no longer read as personal data"},
		"data renamed":      {form("", email), form("", `<input type="email" name="mail">`), "breaking contact: removed|compatible mail: added"},
		"second of a class": {form("", email), form("", email+`<input type="email" name="friend">`), "privacy friend:"},
		"repeated option":   {form("", sizes("S")), form("", sizes("S", "S")), "compatible the schema is written differently"},
	})
}

func TestUnknownIsNotRemoved(t *testing.T) {
	const include, computed = `{% include "more.njk" %}`, `<form toolname="{{ name }}" tooldescription="Order a shirt">`
	runPairs(t, "a.njk", map[string][3]string{
		"moved to an include": {form("", inputA), form("", include), "unknown now depends on rendering: whether it has more|unknown a: not found"},
		"beside an include":   {form("", include), form("", include+`<input name="a" required>`), "breaking a: added, and required"},
		"include inlined":     {form("", include), form("", `<input name="a" required>`), "unknown no longer depends|unknown a: required; it may have been"},
		"computed choices":    {form("", sizes("S", "M")), form("", sizes("{{ size }}")), "unknown size: now depends on rendering: its choices"},
		"choices spelt out":   {form("", sizes("{{ size }}")), form("", sizes("S")), "unknown size: no longer depends"},
		"computed type":       {form("", `<input name=a type=number max=3>`), form("", `<input name=a type="{{ t }}">`), "unknown a: now depends on rendering: its type|unknown a: now depends on rendering: whether it is there|compatible a: now depends"},
		"computed bound":      {form("", `<input name=a type=number max="{{ n }}">`), form("", `<input name=a type=number max=3>`), "unknown a: no longer depends"},
		"beside a bound":      {form("", `<input name=a type=number min=1 max="{{ n }}">`), form("", `<input name=a type=number min=2 max="{{ n }}">`), "breaking a: minimum"},
		"maybe required":      {form("", `<input name=a {% if x %}required{% endif %}>`), form("", `<input name=a required>`), "unknown a: no longer depends"},
		"maybe autosubmit":    {form("", ""), form("{% if x %}toolautosubmit{% endif %}", ""), "consent autosubmit switched on in some|unknown now depends"},
		"conditional removed": {form("", "{% if x %}"+inputA+"{% endif %}"), form("", ""), "breaking a: removed"},
		"computed name":       {form("", inputA), computed + "</form>", "unknown tool not found|compatible tool added"},
		"could be that one":   {form("", inputA) + computed + include + "</form>", computed + include + "</form>", "unknown tool not found"},
		"can't be that one":   {form("", inputA) + computed + inputB + "</form>", computed + inputB + "</form>", "breaking tool removed"},
	})
}

func TestScripts(t *testing.T) {
	script := func(input string) string {
		return `<script>document.modelContext.registerTool({name: "order", description: "Order a shirt", execute() {}, inputSchema: ` + input + `})</script>`
	}
	with := func(a string) string { return script(`{type: "object", properties: {a: ` + a + `}}`) }
	list := func(properties string) string {
		return with(`{type: "array", items: {type: "object", properties: {` + properties + `}}}`)
	}
	defined := func(properties string) string {
		return script(`{properties: {a: {$ref: "#/$defs/outer"}}, $defs: {
			outer: {properties: {b: {$ref: "#/$defs/inner"}}}, inner: {properties: {` + properties + `}}}}`)
	}
	runPairs(t, "a.html", map[string][3]string{
		"data in a definition": {defined("x: {}"), defined("x: {}, ssn: {}"), "privacy a.b.ssn: asks for new personal data"},
		"form to script":       {form("", inputA), with(`{type: "string"}`), "consent now a script"},
		"hint lost in a form": {
			script(`{type: "object", properties: {a: {type: "string"}}}, annotations: {consequentialHint: true}`),
			form("toolautosubmit", inputA), "consent now an autosubmitted form",
		},
		"first schema":      {script("undefined"), with("{}"), "compatible a: added"},
		"nested removed":    {list("x: {}, y: {}"), list("x: {}"), "breaking a[].y: removed"},
		"nested data":       {list(""), list(`email: {type: "string"}`), "privacy a[].email: asks for new personal data: email"},
		"more nested data":  {list("email: {}"), list("email: {}, ssn: {}"), "privacy a[].ssn:"},
		"nested computed":   {list("x: {}"), list("...more()"), "unknown a: now depends on rendering"},
		"nested in doubt":   {list("...more(), x: {}"), list("...more()"), "unknown a[].x: may have changed"},
		"limit in doubt":    {with("{...more()}"), with("{...more(), maxLength: 3}"), "unknown a: may have changed"},
		"computed union":    {with(`{anyOf: [{type: "string"}, {type: "null"}]}`), with("{anyOf: more()}"), "unknown a: now depends on rendering"},
		"computed schema":   {with("{}"), script("make()"), "unknown now depends on rendering|unknown a: not found"},
		"computed required": {script("{properties: {a: {}}, required: make()}"), script(`{properties: {a: {}}, required: ["a"]}`), "unknown a: no longer depends"},
	})
}

func TestVariants(t *testing.T) {
	german := func(controls string) string { return form(`tooldescription="Ein Hemd bestellen"`, controls) }
	const required = `<input name="b" required>`
	for name, c := range map[string]struct {
		before, after   site
		pages, fromLock string
	}{
		"translation added": {site{"en": form("", inputA)}, site{"en": form("", inputA), "de": german(inputA)},
			"compatible a variant was added", "compatible a variant was added"},
		"translation removed": {site{"en": form("", inputA), "de": german(inputA)}, site{"en": form("", inputA)},
			"compatible a variant was removed", "compatible a variant was removed"},
		"every translation changes": {site{"en": form("", inputA), "de": german(inputA)}, site{"en": form("", inputA+required), "de": german(inputA + required)},
			"breaking b: added, and required", "breaking b: added, and required"},
		"product added": {site{"1": form("", sizes("S"))}, site{"1": form("", sizes("S")), "2": form("", sizes("L"))},
			"compatible a variant was added", "unknown size: choices removed"},
		"product removed": {site{"1": form("", sizes("S")), "2": form("", sizes("L"))}, site{"1": form("", sizes("S"))},
			"compatible a variant was removed", "unknown size: choices removed"},
		"one page departs": {site{"1": form("", inputA), "2": form("", inputA)}, site{"1": form("", inputA), "2": form("toolautosubmit", required)},
			"breaking a: removed|breaking b: added|consent", "breaking a: removed|breaking b: added|consent"},
		"one page joins the others": {site{"1": form("", ""), "2": form("toolautosubmit", "")}, site{"1": form("toolautosubmit", ""), "2": form("toolautosubmit", "")},
			"consent", "consent"},
		"new page asks for more": {site{"1": form("", "")}, site{"1": form("", ""), "2": form("", email)}, "privacy", "privacy"},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, differences(c.before.side(t), c.after.side(t)), c.pages)
			expect(t, differences(c.before.locked(t), c.after.side(t)), c.fromLock)
		})
	}
}

func TestManyVariantsFindTheirSuccessors(t *testing.T) {
	before, after := site{}, site{}
	for i := range 500 {
		own := sizes(fmt.Sprint("S", i), fmt.Sprint("M", i))
		before[fmt.Sprint(i)], after[fmt.Sprint(i)] = form("", own), form("", own+inputA)
	}
	expect(t, differences(before.locked(t), after.side(t)), "compatible a: added")
}

func TestAnUnreadFileRemovesNothing(t *testing.T) {
	before := site{"1": form("", inputA), "2": form("", inputB), "3": `<form toolname="other" tooldescription="">`}
	after := site{"1": form("", inputA)}.side(t)
	after.Partial = true
	expect(t, differences(before.side(t), after), "unknown a variant was not found|unknown tool not found")
}

// differences leaves out the caveats.
func differences(before, after diff.Side) []diff.Change {
	return slices.DeleteFunc(diff.Compare(before, after), func(change diff.Change) bool { return change.Caveat })
}

// A lock file holds what its release made of a tool. Data that was always asked for is not new.
func TestDataThatALockFileOverlookedIsNotNew(t *testing.T) {
	for parameter, input := range map[string]string{
		"email": `{allOf: [{properties: {email: {type: "string"}}}]}`,
		"to":    `{properties: {to: {$ref: "#/$defs/to"}}, $defs: {to: {properties: {email: {type: "string"}}}}}`,
	} {
		pages := site{"a.js": `document.modelContext.registerTool({name: "a", description: "Send", execute() {}, inputSchema: ` + input + `})`}
		locked := pages.locked(t)
		locked.Tools[0].PersonalData = nil
		expect(t, diff.Compare(locked, pages.side(t)), "compatible "+parameter+": unchanged, but now classed as: email")
	}
}
