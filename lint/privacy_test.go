package lint_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/lint"
)

// numbered repeats a format with the numbers from 1 to count.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

func TestOverParameterized(t *testing.T) {
	const personal = `<input name=age><input name=income>`
	testRule(t, "over-parameterized", []ruleCase{
		{"one finding for all", toolForm("search_dresses", "Search dresses.", "", personal), aWarning},
		{"autocomplete", toolForm("newsletter", "Subscribe.", "", `<input name=d autocomplete=bday>`), aWarning},
		{"a group's legend", toolForm("newsletter", "Subscribe.", "", `<fieldset><legend>Your religion</legend><input type=radio name=r value=1><input type=radio name=r value=2></fieldset>`), aWarning},
		{"choices settle a vague word", toolForm("newsletter", "Subscribe.", "", `<select name=orientation><option>Straight<option>Gay</select>`), aWarning},
		{"choices of a photo", toolForm("search_products", "Search prints.", "", `<select name=orientation><option>Portrait<option>Landscape</select>`), nil},
		{"called for", toolForm("mortgage_quote", "Quote a mortgage.", "", personal), nil},
		{"contact details", toolForm("contact", "Contact us.", "", `<input type=email name=e><input type=tel name=t><input name=address>`), nil},
		{"a lone age, purpose unknown", toolForm("frob", "Frobs it.", "", `<input name=age>`), nil},
	})
}

func TestTooManyParams(t *testing.T) {
	form := func(fields string) string { return toolForm("apply", "Apply.", "", fields) }
	testRule(t, "too-many-params", []ruleCase{
		{"21", form(numbered(`<input name=f%d required>`, 21)), aWarning},
		{"20", form(numbered(`<input name=f%d required>`, 20)), nil},
		{"13 optional", form(numbered(`<input name=f%d>`, 13)), aWarning},
		{"12 optional", form(numbered(`<input name=f%d>`, 12)), nil},
		{"a group is one", form(numbered(`<input type=checkbox name=f value=%d>`, 30)), nil},
		{"hidden inputs", form(numbered(`<input type=hidden name=f%d>`, 30)), nil},
	})
}

func TestSecretParam(t *testing.T) {
	const token = `<input type=hidden name=authenticity_token value=x`
	testRule(t, "secret-param", []ruleCase{
		{"API key", toolForm("list_builds", "List builds.", "", `<input name=apiKey>`), aWarning},
		{"password to search", toolForm("search_files", "Search files.", "", passwordField), aWarning},
		{"described token", toolForm("comment", "Post a comment.", "", token+` toolparamdescription="Token">`), aWarning},
		{"plain token", toolForm("comment", "Post a comment.", "", token+`>`), nil},
		{"signing in", toolForm("sign_in", "Sign in.", "", passwordField), aNote},
		{"changing it", toolForm("change_password", "Change the password.", "", passwordField), aNote},
		{"paying", toolForm("pay", "Pay the bill.", "", cardFields), aNote},
		{"one cause, though needless", toolForm("search_files", "Search files.", "toolautosubmit", passwordField), nil},
		{"a key is another cause", toolForm("sign_in", "Sign in.", "toolautosubmit", passwordField+`<input name=apiKey>`), aWarning},
		{"autosubmit-sensitive has said it", toolForm("sign_in", "Sign in.", "toolautosubmit", passwordField), nil},
	})
}

func TestInvisibleParam(t *testing.T) {
	contact := func(attrs, fields string) string {
		return toolForm("contact", "Send a message.", attrs, `<label>Message <textarea name=message></textarea></label>`+fields)
	}
	const described = `<input type=hidden name=recipient toolparamdescription="Who gets it">`
	testRule(t, "invisible-param", []ruleCase{
		{"_gotcha", contact("", `<input name=_gotcha>`), aWarning},
		{"netlify", contact(`netlify-honeypot=extra`, `<label>Extra <input name=extra></label>`), aWarning},
		{"only humans are told", contact("", `<p class=x><label>Leave this empty if you are human <input name=x></label></p>`), aWarning},
		{"off-screen", contact("", `<div style="position:absolute; LEFT:-9999px"><input name=b_12></div>`), aWarning},
		{"hidden and untabbed", contact("", `<div class="d-none"><label>Company <input name=company tabindex=-1></label></div>`), aWarning},
		{"hidden bait", contact("", `<label hidden>Website <input name=website></label>`), aWarning},
		{"styled by a class of its own", contact("", `<div class="honeypot"><label>Name <input name=n2 tabindex=-1></label></div>`), aWarning},
		{"a hidden checkbox", contact("", `<input type=checkbox name=botcheck style="display:none">`), aWarning},
		{"described hidden input", contact("", described), aWarning},
		{"the same in a search", toolForm("search", "Search.", "", described), aNote},
		{"secret-param has said it", contact("", `<input type=hidden name=csrf toolparamdescription=Token>`), nil},
		{"told to leave it empty", contact("", `<input name=_gotcha hidden toolparamdescription="Leave this empty.">`), nil},
		{"a real website", contact("", `<label>Website <input name=website></label>`), nil},
		{"revealed by a choice", contact("", `<div hidden><label>Other reason <input name=other></label></div>`), nil},
		{"a later step", contact("", `<div hidden aria-hidden=true><input name=website><input name=city></div>`), nil},
		{"a styled checkbox", contact("", `<label><input type=checkbox name=copy class=sr-only> Copy me</label>`), nil},
		{"a styled select", contact("", `<select name=topic tabindex=-1 aria-hidden=true hidden><option>Sales</select>`), nil},
		{"an editor's field", contact("", `<label for=d>Details</label><textarea id=d name=details hidden tabindex=-1></textarea>`), nil},
		{"in a hidden form", `<div hidden>` + toolForm("check_site", "Check a site.", "", `<input name=url>`) + `</div>`, nil},
	})
}

func TestTooManyTools(t *testing.T) {
	form := toolForm("t%d", "Show it.", "", "")
	testRule(t, "too-many-tools", []ruleCase{{"21", numbered(form, 21), aNote}, {"20", numbered(form, 20), nil}})
}

func TestDataClasses(t *testing.T) {
	page, err := compiler.Compile("page.html", []byte(toolForm("join", "Join.", "", passwordField+`<input name=dob><input name=colour><input name=codice>`)), compiler.Options{})
	if err != nil {
		t.Fatal(err)
	}
	linter, err := lint.New(lint.Config{Vocabulary: map[string][]string{"data.government-id": {"codice"}}})
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"password": "password", "dob": "birth date", "codice": "government id"}
	linter.Classify(page)
	if got := page.Tools[0].PersonalData; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASecretIsFoundHoweverTheSchemaHoldsIt(t *testing.T) {
	const holder = `{type: "object", properties: {apiKey: {type: "string", description: "Key to the API"}}}`
	page := func(input string) string {
		return `<script>document.modelContext.registerTool({name: "invite_guest", description: "Invite a guest to the event.",
			execute() {}, inputSchema: ` + input + `})</script>`
	}
	testRule(t, "secret-param", []ruleCase{
		{"directly", page(holder), aWarning},
		{"in a definition", page(`{properties: {guest: {$ref: "#/$defs/person"}}, $defs: {person: ` + holder + `}}`), aWarning},
		{"in a part", page(`{allOf: [{properties: {seat: {}}}, ` + holder + `]}`), aWarning},
		{"in an alternative", page(`{properties: {guest: {anyOf: [{type: "string"}, ` + holder + `]}}}`), aWarning},
		{"in a definition that nothing uses", page(`{properties: {seat: {}}, $defs: {person: ` + holder + `}}`), nil},
	})
}

func TestWhatThePurposeNeedsIsNoFault(t *testing.T) {
	field := func(label string) string {
		return `<label>` + label + ` <input name="` + strings.Fields(label)[0] + `"></label>`
	}
	for form, want := range map[string]string{
		toolForm("apply_for_visa", "Apply for a tourist visa.", "method=post", field("Surname")+field("Passport number")): "",
		toolForm("create_invoice", "Create an invoice for a client.", "method=post", field("Client")+field("Tax number")): "",
		toolForm("order_status", "Show where an order is.", "", field("Order number")+field("Email")):                     "",
		toolForm("find_booking", "Display a booking.", "", field("Reference")+field("Surname")):                           "",
		toolForm("join_newsletter", "Join the newsletter.", "method=post", field("Email")+field("Passport number")):       "over-parameterized",
		toolForm("search_recipes", "Search the recipes.", "", field("Keywords")+field("Name")+field("Mobile")):            "over-parameterized",
	} {
		if got := judged(t, "page.html", form); got != want {
			t.Errorf("got %q, want %q: %s", got, want, form)
		}
	}
}

func TestASecretIsReportedOnceAtItsHighestLevel(t *testing.T) {
	form := toolForm("join_newsletter", "Join the newsletter.", "method=post", `<input type=email name=email><input name=ssn>`)
	page, err := compiler.Compile("page.html", []byte(form), compiler.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for level, want := range map[lint.Severity]bool{lint.Warning: false, lint.Error: true} {
		linter, err := lint.New(lint.Config{Levels: map[string]lint.Severity{"secret-param": level}})
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.ContainsFunc(linter.Check(page), func(f lint.Finding) bool { return f.Rule == "secret-param" }); got != want {
			t.Errorf("at the level %v, secret-param is reported: %v", level, got)
		}
	}
}
