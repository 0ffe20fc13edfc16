package lint_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/lint"
)

// checkSite lints files, given as names and contents in turn.
func checkSite(t *testing.T, config lint.Config, syntax string, files ...string) []lint.Finding {
	t.Helper()
	linter, err := lint.New(config)
	if err != nil {
		t.Fatal(err)
	}
	site := linter.NewSite()
	var findings []lint.Finding
	for file := range slices.Chunk(files, 2) {
		page, err := compiler.Compile(file[0], []byte(file[1]), compiler.Options{Syntax: syntax, WholePage: linter.NeedsWholePage(file[0])})
		if err != nil {
			t.Fatal(err)
		}
		findings = append(findings, site.Check(page)...)
	}
	findings = slices.AppendSeq(findings, site.Compare)
	slices.SortStableFunc(findings, lint.Compare)
	return findings
}

func rulesFound(t *testing.T, config lint.Config, files ...string) string {
	t.Helper()
	var found []string
	for _, finding := range checkSite(t, config, "", files...) {
		found = append(found, finding.Rule+":"+finding.Severity.String())
	}
	return strings.Join(found, " ")
}

func TestExamples(t *testing.T) {
	for _, rule := range lint.Rules() {
		t.Run(rule.Name, func(t *testing.T) {
			config := lint.Config{Levels: map[string]lint.Severity{rule.Name: cmp.Or(rule.Severity, lint.Warning)}}
			run := func(page string) []lint.Finding {
				syntax := "html"
				if rule.ExampleFile != "" {
					syntax = ""
				}
				return checkSite(t, config, syntax, "a.html", rule.Elsewhere, cmp.Or(rule.ExampleFile, "page.html"), page)
			}
			if !slices.ContainsFunc(run(rule.Faulty), func(f lint.Finding) bool { return f.Rule == rule.Name && f.Message != "" && f.Help != "" }) {
				t.Errorf("the faulty example gave %v", run(rule.Faulty))
			}
			for _, finding := range run(rule.Sound) {
				if finding.Rule == rule.Name || finding.Severity > lint.Note {
					t.Errorf("the sound example gave %s: %s", finding.Rule, finding.Message)
				}
			}
		})
	}
}

func TestLevelsAndOverrides(t *testing.T) {
	type levels = map[string]lint.Severity
	off := levels{"vague-name": lint.Off}
	page := `<footer>` + called("form1") + `</footer>`
	for name, c := range map[string]struct {
		config lint.Config
		want   string
	}{
		"default":            {lint.Config{}, "vague-name:warning"},
		"category":           {lint.Config{Levels: levels{"naming": lint.Error}}, "vague-name:error"},
		"rule over category": {lint.Config{Levels: levels{"naming": lint.Off, "vague-name": lint.Note}}, "vague-name:note"},
		"path":               {lint.Config{Overrides: []lint.Override{{Paths: []string{"old"}, Levels: off}}}, ""},
		"other path":         {lint.Config{Overrides: []lint.Override{{Paths: []string{"/old"}, Levels: off}}}, "vague-name:warning"},
		"root":               {lint.Config{Root: "site", Overrides: []lint.Override{{Paths: []string{"/old"}, Levels: off}}}, ""},
		"tool":               {lint.Config{Overrides: []lint.Override{{Tools: []string{"form*"}, Levels: off}}}, ""},
		"selector":           {lint.Config{Overrides: []lint.Override{{Selector: "footer", Levels: off}}}, ""},
		"all must match":     {lint.Config{Overrides: []lint.Override{{Selector: "footer", Tools: []string{"x"}, Levels: off}}}, "vague-name:warning"},
		"switched on":        {lint.Config{Levels: off, Overrides: []lint.Override{{Selector: "form", Levels: levels{"naming": lint.Note}}}}, "vague-name:note"},
		"last wins": {lint.Config{Overrides: []lint.Override{
			{Selector: "form", Levels: off}, {Paths: []string{"*.html"}, Levels: levels{"naming": lint.Error}},
		}}, "vague-name:error"},
		"only":          {lint.Config{Only: []string{"schema"}}, ""},
		"only over off": {lint.Config{Levels: off, Only: []string{"vague-name"}}, "vague-name:warning"},
		"disabled wins": {lint.Config{Disabled: []string{"naming"}, Overrides: []lint.Override{{Selector: "form", Levels: levels{"naming": lint.Error}}}}, ""},
	} {
		if got := rulesFound(t, c.config, "site/old/a.html", page); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestLimitsByTool(t *testing.T) {
	config := lint.Config{Limits: lint.Limits{Params: 1}, Overrides: []lint.Override{{Tools: []string{"roomy"}, Limits: lint.Limits{Params: 2}}}}
	page := holding(keywords + `<label>Size <input name=size></label>`)
	if got := rulesFound(t, config, "a.html", page, "b.html", strings.Replace(page, "find_shirts", "roomy", 1)); got != "too-many-params:warning" {
		t.Errorf("got %q", got)
	}
}

func TestRulesAcrossPages(t *testing.T) {
	field := func(lang, control string) string {
		return `<html lang=` + lang + `>` + holding(`<label>Size `+control+`</label>`)
	}
	model := field("en", `<input name=size>`)
	for name, c := range map[string]struct{ other, want string }{
		"the same":        {model, ""},
		"another name":    {field("en-GB", `<input name=fit>`), "b.html"},
		"another type":    {field("fr", `<input name=size type=number>`), "b.html"},
		"autosubmit":      {strings.Replace(model, "<form", "<form toolautosubmit", 1), "b.html"},
		"choices":         {field("en", `<select name=size><option>S</select>`), ""},
		"a translation":   {field("fr", `<input name=taille>`), ""},
		"not known whole": {field("en", `{% include "size.html" %}`), ""},
		"suppressed":      {strings.Replace(field("en", `<input name=fit>`), "<form", `<form data-toolform-ignore="conflicting-tool: old"`, 1), ""},
	} {
		var files []string
		for _, finding := range checkSite(t, lint.Config{}, "", "c.html", model, "b.html", c.other, "d.html", model) {
			files = append(files, finding.File)
		}
		if got := strings.Join(files, " "); got != c.want {
			t.Errorf("%s: findings in %q, want %q", name, got, c.want)
		}
	}
	for names, want := range map[string]string{"a_b c_d searchHelp": "inconsistent-naming:note", "a_b searchHelp": "", "a_b c_d search": ""} {
		var files []string
		for name := range strings.FieldsSeq(names) {
			files = append(files, name+".html", called(name))
		}
		if got := rulesFound(t, lint.Config{}, files...); got != want {
			t.Errorf("%s: got %q, want %q", names, got, want)
		}
	}
}

func TestSuppressions(t *testing.T) {
	const vague, unused = "vague-name:warning", "unused-suppression:warning"
	comment := func(text string) string { return "<!-- toolform-ignore " + text + " -->\n" }
	for name, c := range map[string]struct{ page, want string }{
		"the next element":      {comment("vague-name: legacy") + called("form1"), ""},
		"what it holds":         {comment("vague-name: legacy") + "<main>" + called("form1") + "</main>", ""},
		"not the one after":     {comment("vague-name: legacy") + called("form1") + called("form2"), vague},
		"several rules":         {comment("vague-name, weak-description: legacy") + declaring("toolname=form1 tooldescription=TODO"), ""},
		"attribute":             {strings.Replace(called("form1"), "<form", `<FORM DATA-TOOLFORM-IGNORE="vague-name: legacy"`, 1), ""},
		"an owned control":      {comment("vague-name: legacy") + bare("id=f toolautosubmit", "") + `<input name=field1 form=f>`, ""},
		"one of a group":        {holding(comment("vague-name: legacy") + `<input name=field1><input name=field2>`), vague},
		"a dropped form":        {`<form>` + comment("unreachable-form: preview") + called("search") + `</form>`, ""},
		"no wider rule instead": {holding(comment("invisible-param: trap") + `<input name=_gotcha hidden>`), ""},
		"nothing to hide":       {comment("vague-name: legacy") + called("search"), unused},
		"nothing after":         {called("search") + comment("vague-name: legacy"), unused},
		"unknown rule":          {comment("vague-nam: legacy") + called("form1"), unused + " " + vague},
		"no reason":             {comment("vague-name") + called("form1"), unused},
		"no rule":               {comment("") + called("search"), unused},
		"another page's":        {comment("conflicting-tool: legacy") + called("search"), ""},
		"a template's":          {"{# toolform-ignore vague-name: legacy #}" + called("{{ name }}"), ""},
		"itself":                {comment("unused-suppression,vague-name: some pages") + called("search"), ""},
	} {
		if got := rulesFound(t, lint.Config{}, "a.html", c.page); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
	loop := "x = " + holding(`{/* toolform-ignore missing-param-description: why */}{["a", "b"].map((n) => <input name={n} />)}`)
	if got := rulesFound(t, lint.Config{}, "a.jsx", loop); got != "" {
		t.Errorf("an unrolled loop gave %q", got)
	}
	if got := rulesFound(t, lint.Config{Disabled: []string{"vague-name"}}, "a.html", comment("vague-name: legacy")+called("form1")); got != "" {
		t.Errorf("a rule that didn't run gave %q", got)
	}
}

func TestGroupedFindingNamesItsControls(t *testing.T) {
	var controls strings.Builder
	for i := range 9 {
		fmt.Fprintf(&controls, "\n<input name=size%c>", 'a'+i)
	}
	got := check(t, "a.html", holding(controls.String()))[0]
	if !strings.Contains(got.Message, `"sizef" and 3 more`) || !slices.Contains(got.Notes, "also on lines 3, 4, 5, 6, 7, 8 and 2 more") {
		t.Errorf("got %q %q", got.Message, got.Notes)
	}
}
