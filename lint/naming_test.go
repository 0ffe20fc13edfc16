package lint_test

import (
	"strings"
	"testing"
)

const keywords = `<label>Keywords <input name=q></label>`

// declaring returns a sound search form with these attributes.
func declaring(attrs string) string {
	return `<form ` + attrs + `>` + keywords + `<button>Search</button></form>`
}

func called(name string) string {
	return declaring(`toolname="` + name + `" tooldescription="Find articles in the help centre."`)
}

func describedAs(text string) string {
	return declaring(`toolname="search_help" tooldescription="` + text + `"`)
}

// holding returns a sound tool with these controls.
func holding(controls string) string {
	return `<form toolname="find_shirts" tooldescription="Look for shirts in the shop.">` + controls + `<button>Search</button></form>`
}

const sleeves = `<label><input type=radio name=sleeve value=s> Short</label><label><input type=radio name=sleeve value=l> Long</label>`

func TestInvalidToolName(t *testing.T) {
	testRule(t, "invalid-tool-name", []ruleCase{
		{"space", called("search help"), anError},
		{"accent", called("búsqueda"), anError},
		{"Japanese", called("検索"), anError},
		{"empty", called(""), anError},
		{"too long", called(strings.Repeat("a", 129)), anError},
		{"absent", declaring(`tooldescription="Find articles."`), anError},
		{"longest", called(strings.Repeat("a", 128)), nil},
		{"any style", called("Help.search-ALL_2"), nil},
		{"no tool", declaring(`action=/search`), nil},
		{"misspelt", declaring(`tool-name=search tooldescription="Find articles."`), nil},
		{"computed", called("{{ tool.name }}"), nil},
	})
}

func TestMissingToolDescription(t *testing.T) {
	testRule(t, "missing-tool-description", []ruleCase{
		{"absent", declaring(`toolname=search`), anError},
		{"blank", describedAs(" &nbsp;\u200b"), anError},
		{"beside an invalid name", declaring(`toolname="a b"`), anError},
		{"misspelt", declaring(`toolname=search tooldescripton="Find articles."`), nil},
		{"computed", describedAs("{{ text }}"), nil},
	})
}

func TestDuplicateToolName(t *testing.T) {
	cart := func(name, value string) string {
		return holding(`<input type=hidden name=` + name + ` value=` + value + `>`)
	}
	testRule(t, "duplicate-tool-name", []ruleCase{
		{"another tool", describedAs("Find products.") + describedAs("Find articles."), anError},
		{"a list of products", cart("sku", "1") + cart("sku", "2") + cart("sku", "3"), anError},
		{"header and footer", called("search") + called("search"), aNote},
		{"a token each", cart("csrf_token", "1") + cart("csrf_token", "2"), aNote},
		{"other case", called("search") + called("Search"), nil},
		{"two arms", `{% if a %}` + describedAs("Find {{ a }}.") + `{% else %}` + describedAs("Find articles.") + `{% endif %}`, nil},
	})
}

func TestUnknownToolAttribute(t *testing.T) {
	const sound = `toolname=search tooldescription="Find articles." `
	testRule(t, "unknown-tool-attribute", []ruleCase{
		{"hyphens, once for both", declaring(`tool-name=search tool-description="Find articles."`), anError},
		{"data-", declaring(`data-toolname=search data-tooldescription="Find articles."`), anError},
		{"swapped letters", declaring(`toolnaem=search tooldescription="Find articles."`), anError},
		{"on a div", `<div ` + sound + `>` + keywords + `</div>`, anError},
		{"autosubmit", declaring(sound + `tool-autosubmit`), aWarning},
		{"invented", declaring(sound + `toolreadonly`), aWarning},
		{"an earlier draft, once for the form", holding(`<input name=a toolparamtitle=A><input name=b toolparamtitle=B>`), aWarning},
		{"toolparamname", holding(`<input name=a toolparamname=b>`), aWarning},
		{"toolpropdescription", holding(`<input name=a toolpropdescription=Size>`), aWarning},
		{"a form's attribute on a field", holding(`<input name=a tooldescription=Size>`), aWarning},
		{"autosubmit on the button", holding(`<button toolautosubmit>Go</button>`), aWarning},
		{"on a label", holding(`<label toolparamdescription=Size>Size <input name=a></label>`), aWarning},
		{"other words", declaring(sound + `tooltitle=Search tooltip=x toolbar=y data-tooltip-title=z data-tool=w colname=a`), nil},
		{"a data- copy", declaring(sound + `data-toolname=search`), nil},
		{"a hardware shop", `<div data-tool-name=Hammer data-tool-description=Heavy></div>` + declaring(`data-tool-name="Hammer drill"`), nil},
		{"a custom element", `<my-form tool-name=search tool-description="Find articles."></my-form>`, nil},
		{"a form that is no tool", `<form><input name=a toolparamtitle=A></form>`, nil},
	})
}

func TestVagueName(t *testing.T) {
	testRule(t, "vague-name", []ruleCase{
		{"form1", called("form1"), aWarning},
		{"myTool", called("myTool"), aWarning},
		{"submit", called("submit"), aWarning},
		{"Spanish", called("enviar_formulario"), aWarning},
		{"fields, once for the form", holding(`<input name=field_3><input name="wpforms[fields][4]"><input name=text2>`), aWarning},
		{"search", called("search"), nil},
		{"with an object", called("submit_review"), nil},
		{"described", holding(`<label>Size <input name=field_3></label>`), nil},
		{"undescribed but telling", holding(`<input name=q><input name=address1><input name=text>`), nil},
	})
}

func TestWeakDescription(t *testing.T) {
	testRule(t, "weak-description", []ruleCase{
		{"TODO", describedAs("TODO"), aWarning},
		{"TODO with more", describedAs("TODO: say what the search covers"), aWarning},
		{"lorem ipsum", describedAs("Lorem ipsum dolor sit amet"), aWarning},
		{"the name", describedAs("search_help"), aWarning},
		{"the name in words", describedAs("Search help tool"), aNote},
		{"German", describedAs("Beschreibung folgt"), aWarning},
		{"Japanese", describedAs("テスト"), aWarning},
		{"a parameter's", holding(`<input name=a toolparamdescription=TBD>`), aWarning},
		{"a star for a label", holding(`<label>* <input name=a></label>`), aWarning},
		{"a name that is a sentence", declaring(`toolname=returnToHall tooldescription="Return to hall."`), aNote},
		{"a script in the label", holding(`<label>Size<script>x()</script> <input name=a></label>`), aNote},
		{"an empty second label", holding(`<label for=a>Size</label><label for=a></label><input id=a name=a>`), aNote},
		{"two groups in a fieldset", holding(`<fieldset toolparamdescription=Cut>` + sleeves + strings.ReplaceAll(sleeves, "sleeve", "hem") + `</fieldset>`), aNote},
		{"short Chinese", describedAs("搜索商品"), nil},
		{"short English", describedAs("Find articles"), nil},
		{"a to-do list", describedAs("Add a new todo"), nil},
		{"everyday verbs", describedAs("Change the name"), nil},
		{"about lorem ipsum", describedAs("Generate lorem ipsum for a mock-up"), nil},
		{"not applicable", describedAs("N/A"), aWarning},
		{"Spanish todo", describedAs("Busca en todo el sitio"), nil},
		{"a field for a description", holding(`<label>Description <input name=description></label>`), nil},
	})
}

func TestMissingParamDescription(t *testing.T) {
	testRule(t, "missing-param-description", []ruleCase{
		{"once for the form", holding(`<input name=cut placeholder=Cut><input name=fit aria-label=Fit>`), aWarning},
		{"only a legend", holding(`<fieldset><legend>Sleeve</legend><input type=radio name=sleeve value=1><input type=radio name=sleeve value=2></fieldset>`), aWarning},
		{"a dangling label", holding(`<label for=x>Fit</label><input name=fit id=fit>`), aWarning},
		{"a script's", `<script>document.modelContext.registerTool({name: "find", description: "Find shirts.", execute() {},
			inputSchema: {type: "object", properties: {fit: {type: "string"}}}})</script>`, aWarning},
		{"a name that says it all", holding(`<input name=firstName>`), aNote},
		{"choices that say it all", holding(`<fieldset><legend>Sleeve</legend>` + sleeves + `</fieldset>`), aNote},
		{"a label", holding(keywords), nil},
		{"aria-description", holding(`<input name=size aria-description=Size>`), nil},
		{"a date", holding(`<input type=date name=day>`), nil},
		{"a computed label", holding(`<label>{{ t }} <input name=size></label>`), nil},
		{"left to unnamed-control", `<form toolname=a tooldescription=b toolautosubmit><input></form>`, nil},
		{"left to vague-name", holding(`<input name=field_3>`), nil},
		{"left to unknown-tool-attribute", holding(`<input name=size toolparamtitle=Size>`), nil},
		{"left to ignored-description", holding(strings.Replace(sleeves, "value=l", "value=l toolparamdescription=Sleeve", 1)), nil},
		{"left to invisible-param", holding(`<input name=_gotcha style="display:none"><input name=honeypot hidden tabindex=-1>`), nil},
	})
}

func TestMissingDescriptionNamesTheLabelAtFault(t *testing.T) {
	for controls, want := range map[string]string{
		`<label>Size</label><input name=size>`:                           "the label before it has no for attribute",
		`<label for=x>Size</label><input name=size>`:                     `the label beside it has for="x", which is not its id`,
		`<p id=s></p><label for=s>Size</label><input id=s name=size>`:    `its label goes to an earlier element with the id "s"`,
		`<label>Size <button type=button>?</button><input name=size>`:    "a label describes only the first control or button in it",
		keywords + `<input name=size>`:                                   "",
		`<input id=q name=q><label for=q>Words</label><input name=size>`: "",
	} {
		if got := strings.Join(check(t, "a.html", holding(controls))[0].Notes, ""); got != want {
			t.Errorf("%s: got %q, want %q", controls, got, want)
		}
	}
}

func TestIgnoredDescription(t *testing.T) {
	members := strings.ReplaceAll(sleeves, "type=radio", "type=radio toolparamdescription=Sleeve")
	testRule(t, "ignored-description", []ruleCase{
		{"members", holding(members), aWarning},
		{"around one control", holding(`<fieldset toolparamdescription=Size><input name=size></fieldset>`), aWarning},
		{"a bare inner fieldset", holding(`<fieldset toolparamdescription=Sleeve><fieldset>` + sleeves + `</fieldset></fieldset>`), aWarning},
		{"an option", holding(`<select name=a><option toolparamdescription=Small>S</select>`), aWarning},
		{"a button", holding(`<button toolparamdescription=Go>Go</button>`), aWarning},
		{"the fieldset says the same", holding(`<fieldset toolparamdescription=Sleeve>` + members + `</fieldset>`), aNote},
		{"the group's fieldset", holding(`<fieldset toolparamdescription=Sleeve>` + sleeves + `</fieldset>`), nil},
		{"a lone checkbox", holding(`<input type=checkbox name=a toolparamdescription=Organic>`), nil},
		{"a group that starts disabled", holding(`<fieldset disabled toolparamdescription=Sleeve>` + sleeves + `</fieldset>`), nil},
		{"a loop", holding(`<fieldset toolparamdescription=Sleeve>{% for s in all %}<input type=radio name=s value="{{ s }}">{% endfor %}</fieldset>`), nil},
	})
}

func TestUnportableName(t *testing.T) {
	testRule(t, "unportable-name", []ruleCase{
		{"a dot", called("help.search"), aNote},
		{"long", called(strings.Repeat("ab", 33)), aNote},
		{"brackets", holding(`<input name="user[email]"><input name="user[name]">`), aNote},
		{"plain", holding(`<input name="user.first-name">`), nil},
	})
}

func TestTextBudget(t *testing.T) {
	testRule(t, "text-budget", []ruleCase{
		{"name", called(strings.Repeat("a", 31)), aNote},
		{"description", describedAs(strings.Repeat("a", 501)), aNote},
		{"label", holding(`<label>` + strings.Repeat("a", 151) + `<input name=a></label>`), aNote},
		{"characters, not bytes", describedAs(strings.Repeat("語", 500)), nil},
		{"left to unportable-name", called(strings.Repeat("a", 65)), nil},
	})
}

func TestAnAttributeThatAScriptAddsIsNotMissing(t *testing.T) {
	script := func(attr string) string { return `<script>form.setAttribute( '` + attr + `', text)</script>` }
	testRule(t, "missing-tool-description", []ruleCase{
		{"set", `<form toolname=search></form>` + script("tooldescription"), nil},
		{"another is set", `<form toolname=search></form>` + script("tooltitle"), anError},
	})
	testRule(t, "invalid-tool-name", []ruleCase{
		{"set", `<form tooldescription="Search the site."></form>` + script("toolname"), nil},
		{"invalid as written", `<form toolname="a b" tooldescription="Search the site."></form>` + script("toolname"), anError},
	})
}
