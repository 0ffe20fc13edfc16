package syntax_test

import (
	"os"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/syntax"
	"github.com/toolform/toolform/internal/testkit/agreetest"
)

func form(content string) string {
	return `<form toolname="t" tooldescription="d">` + content + `</form>`
}

func syntaxOf(t *testing.T, name, content, option string) (string, bool) {
	t.Helper()
	page, err := compile.File(name, []byte(content), syntax.Options{Syntax: option})
	if err != nil {
		t.Fatal(err)
	}
	return page.Document.Syntax, page.Document.Inferred
}

func TestTheOptionOutranksTheExtension(t *testing.T) {
	for name, want := range map[string]string{
		"a.VUE": "vue", "a.svelte": "svelte", "a.astro": "astro", "a.liquid": "liquid", "a.html.erb": "erb", "a.ejs": "ejs",
		"a.gohtml": "go", "a.html.twig": "jinja", "a.njk": "jinja", "a.hbs": "handlebars", "a.php": "php", "a.blade.php": "blade",
		"a.md": "markdown", "a.html": "html", "a.tmpl": "html", "a.tsx": "jsx",
	} {
		if got, inferred := syntaxOf(t, name, form(""), ""); got != want || inferred {
			t.Errorf("%s is read as %s, want %s", name, got, want)
		}
		if got, inferred := syntaxOf(t, name, form("{{ x }}"), "html"); got != "html" || inferred {
			t.Errorf("%s is read as %s, against the option", name, got)
		}
		if !syntax.Reads(name) {
			t.Errorf("a walk skips %s", name)
		}
	}
	if syntax.Reads("a.css") {
		t.Error("a walk reads a.css")
	}
}

func TestWhatAPageHoldsPicksItsSyntax(t *testing.T) {
	for _, c := range []struct{ content, want string }{
		{form(`{{ x }}`), "jinja"},
		{form(`{% csrf_token %}`), "jinja"},
		{"---\nlayout: a\n---\n" + form(`{% include a.html %}`), "liquid"},
		{`{% assign a = 1 %}` + form(`{{ a }}`), "liquid"},
		{form(`{{ .Title }}`), "go"},
		{form(`{{#if a}}{{/if}}`), "handlebars"},
		{form(`<% if a %><% end %>`), "erb"},
		{form(`<% if (a) { %><% } %>`), "ejs"},
		{form(`<?= $a ?>`), "php"},
		{form(`<input *ngIf="a">`), "angular"},
		{`<a (click)="go()"></a>` + form(`{{ a }}`), "angular"},
		{form(`@for (a of b; track a) { {{ $index }} {{!a}} }`), "angular"},
		{form(`{{ $title }}`), "go"},
		{form(`<input v-model="a">`), "vue"},
		{form(`{% if a %}<input v-model="a">{% endif %}`), "jinja"},
		{`<FORM action="{{ a }}" TOOLNAME=t TOOLDESCRIPTION=d></FORM>`, "jinja"},
		{`<script>document.modelContext.registerTool({name: "{{ a }}", description: "d", execute() {}})</script>`, "jinja"},

		{`{% highlight html %}` + form("") + `{% endhighlight %}`, "liquid"},
		{form(`<p>Choose {{ form.size }} here</p>`), "jinja"},
		{`{% extends "a" %}` + form(`<p>Hello {{ name }}!</p><p><%5 or 10%></p>`), "jinja"},
		{`<script>const size = {{ size }}; document.modelContext.registerTool(a)</script>`, "jinja"},

		{form(`<p>Write {{name}} for the name.</p><input placeholder="Hi {{name}}">`), "html"},
		{form(`<label>Use <code>{{a}}</code> or <kbd><% b %></kbd> <input name=a></label><textarea>{% c %}</textarea>`), "html"},
		{form(`<p>Open with {{ and</p><input name=a><p>close with }}</p>`), "html"},
		{`<p>Open with {# here</p>` + form("") + `<p>and close with #} there</p>`, "html"},
		{form(`<p>Under <% of it</p><input name=a><p>or 10%></p>`), "html"},
		{form(`<p>Write v-if="a" or <code>@if (a) {</code></p>`), "html"},
		{`<script>const a = "Hi {{name}}", b = "<%= c %>"; document.modelContext.registerTool(d)</script>`, "html"},
		{`<h1>{{ a }}</h1>` + form("") + `{% b %}`, "html"},
		{`<form>{{ a }}</form><p>toolname</p>` + form(""), "html"},
		{form(`<script>x = "{{ a }}"</script><input pattern="(a{2}){3}" @click="b" :class="c">`), "html"},
		{`<!-- toolform-ignore a: {{ b }} -->` + form(""), "html"},
	} {
		if got, inferred := syntaxOf(t, "page.html", c.content, ""); got != c.want || inferred != (got != "html") {
			t.Errorf("%s is read as %s (inferred: %v), want %s", c.content, got, inferred, c.want)
		}
	}
}

func TestAToolInATemplatesCommentIsNone(t *testing.T) {
	for _, tool := range []string{
		`<form toolname="a" tooldescription="b"></form>`,
		`<script>document.modelContext.registerTool({name: "a", description: "b", execute() {}})</script>`,
	} {
		for _, comment := range []string{"{# @ #}", "{{!-- @ --}}", "<%# @ %>", "{{/* @ */}}", "{% comment %}@{% endcomment %}"} {
			content := "<h1>Hi</h1>\n" + strings.Replace(comment, "@", tool, 1)
			if page := agreetest.Compile(t, "a.html", content); len(page.Tools)+len(page.Document.Unread) > 0 {
				t.Errorf("%s declares a tool", content)
			}
		}
	}
}

func TestTheNameAloneShowsBuiltOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.MkdirAll("build/app/.git", 0o755); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"templates/a.html": "jinja", "dist/a.html": "html", "build/app/a.html": "html"} {
		if got, _ := syntaxOf(t, name, form("{{ a }}"), ""); got != want {
			t.Errorf("%s is read as %s, want %s", name, got, want)
		}
	}
	if got, _ := syntaxOf(t, "dist/a.html", form("{{ a }}"), "liquid"); got != "liquid" {
		t.Errorf("a named syntax gave way to %s", got)
	}
}
