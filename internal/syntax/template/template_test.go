package template_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

const open = `<form toolname="t" tooldescription="d">`

func form(content string) string { return open + content + "</form>" }

func sfc(content string) string { return "<template>" + content + "</template>" }

// These need a whole application to render, or pin that nothing is unknown.
func TestUnknownParts(t *testing.T) {
	for _, c := range []struct{ name, file, content, want string }{
		{"Rails helpers", "a.html.erb", form(`<%= f.text_field :a %><input name="b">`), "t?parameters: b"},
		{"Rails text", "a.erb", form(`<%= t("form.hint") %><%= link_to "Help", help_path %><%= @user.name %><input name="b">`), "t: b"},
		{"Rails form helper", "a.erb", `<%= form_with url: x, html: { toolname: "t", tooldescription: t(".d") } do |f| %><input name="a">
			<% if x %><%= f.submit %><% end %><% end %><input name="outside">`, "t?description: a"},
		{"Shopify form tag", "a.liquid", `{% form 'contact', toolname: 't', tooldescription: "d" %}<input name="a">{% endform %}<input name="b">`, "t: a"},
		{"Symfony form", "a.twig", `{{ form_start(form, {attr: {'toolname': 't', tooldescription: 'd'}}) }}<input name="a">{{ form_end(form) }}<input name="b">`, "t?parameters: a"},
		{"Blade tokens", "a.blade.php", form("@csrf\n@method('PUT')\n{{ csrf_field() }}<input name=a @class(['x' => $y]) @checked(old('a'))>"), "t: a"},
		{"Blade flags", "a.blade.php", form(`<input name=a @required($x)>@error('a')<p>{{ $message }}</p>@enderror`), "t: a?required"},
		{"Blade components", "a.blade.php", "<x-layout>" + form(`<x-input name="a" :value="$x->y"/><input name=b>`) + "</x-layout>", "t?parameters: b"},
		{"Blade layout", "a.blade.php", "@extends('app')\n@section('title', 'x')\n@section('content')\n" + form(`<input name=a>`) + "\n@endsection", "t: a"},
		{"Blade include", "a.blade.php", form("<input name=a>\n@include('x')"), "t?parameters: a"},
		{"WordPress", "a.php", form(`<?php wp_nonce_field('x'); esc_html_e('Hi'); ?><input type=checkbox name=a <?php checked($a, 1); ?>>`), "t: a"},
		{"PHP short tags", "a.php", `<?xml version="1.0"?>` + form(`<?if($a){?><input name=a><?}?>`), "t: a?presence"},
		{"PHP arms without braces", "a.php", `<?php if ($a) { f(); } else return; if ($b): function g() {} else: endif; ?>` + form(`<input name=a>`), "t: a"},
		{"PHP string left open", "a.php", `<?php $a = '<form toolname="u" tooldescription="d"><noscript>'; ?>` + form(`<input name=a>`), "t: a | u?presence?parameters:"},
		{"WTForms token", "a.j2", form(`{{ form.hidden_tag() }}{{ form.csrf_token }}<input name=a>`), "t: a"},
		{"safe filter", "a.j2", form(`{{ extra|safe }}<input name=a>`), "t?parameters: a"},
		{"values and no field", "a.j2", form(`{{ enquiry.email }}<button>Go</button>`), "t?parameters:"},
		{"Twig's short block", "a.twig", `{% block title "x" %}{% block body %}` + form(`<input name=a>`) + `{% endblock %}`, "t: a"},
		{"Nunjucks switch", "a.njk", form(`{% switch x %}{% case 1 %}<input name=a>{% default %}<input name=b>{% endswitch %}`), "t: a?presence b?presence"},
		{"Hugo main", "a.html", `{{ define "main" }}` + form(`<input name=a value="{{ .Title }}">`) + `{{ end }}`, "t: a"},
		{"macros that share a name", "a.j2", `{% macro a() %}` + form(`<input name=a>`) + `{% endmacro %}{% macro b() %}` + form(`{% set x %}<input name=b>{% endset %}{% if y %}{{ x }}{% endif %}`) +
			`{% endmacro %}`, "t?presence: a | t?presence: b?presence"},
		{"one macro", "a.j2", `{% macro a() %}` + form(`<input name=a>`) + `{% endmacro %}`, "t: a"},
		{"Angular in TypeScript", "a.ts", "@Component({ selector: 'a', template: `" + form(`<input name="a" pattern="\\d" [required]="x">`) + "` })\nclass A {}\n" +
			"@Component({ template: '<form toolname=u tooldescription=d><input name=b></form>' })\nclass B { template = { template: '<form toolname=no>' } }", "t: a?required | u: b"},
		{"computed tag", "a.j2", form(`<{{ tag }} name=a></{{ tag }}><input name=b>`), "t?parameters: b"},
		{"Drupal attributes", "a.twig", form(`<textarea{{ attributes }} name=a></textarea>`), "t: a?presence?required?description"},
		{"line end in a label", "a.j2", form("<label>A\n{% set x = 1 %}\nB <input name=a></label><label>\n{# c #}\nC <input name=c></label>"), "t: a?description c"},
		{"forms in separate conditionals", "a.j2", `{% if a %}` + open + `{% endif %}{% if b %}<form toolname=u tooldescription=d>{% endif %}<input name=a></form>`,
			"t?presence?parameters: | u?presence: a"},
		{"a header that opens the form", "a.twig", open + `<input name=a value="{{ a }}">`, "t?parameters: a"},
		{"conditional end", "a.j2", open + `<input name=a>{% if x %}</form>{% endif %}<input name=b>`, "t?parameters: a"},
		{"really nested", "a.j2", `<form>{% if a %}` + form("") + `{% endif %}</form>`, "t is nested-form"},
		{"collision in every rendering", "a.j2", form(`<input type=hidden name=a>{% if x %}<input type=checkbox name=a>{% endif %}`), "t:"},
		{"collision behind components", "a.vue", sfc(form(`<Tab><input name=a></Tab><Tab><input name=a></Tab>`)), "t?parameters: a?presence?type?description"},
		{"one label for two arms", "a.j2", form(`<label for=x>X</label>{% if a %}<input id=x name=a>{% else %}<input id=x name=b>{% endif %}`),
			"t: a?presence b?presence?description"},
		{"conditional id", "a.j2", form(`<label for=x>X</label><input name=a {% if a %}id=x{% endif %}>`), "t: a?description"},
		{"computed id and no label", "a.j2", form(`<input name=a id="{{ x }}">`), "t: a"},
		{"a prop is no tool", "a.vue", sfc(`<Card toolName="a" :tool-name="b" tooldescription="c" />`), ""},
		{"a component with both attributes", "a.vue", sfc(`<AppForm toolname="t" :tooldescription="d"><input name=a></AppForm>`),
			"t?presence?title?description?autosubmit?parameters: a"},
		{"a Blade component with both", "a.blade.php", `<x-ui::form toolname="t" tooldescription="d" toolautosubmit><input name=a></x-ui::form><input name=b>`,
			"t?presence?title?parameters: a"},
		{"props in camel case", "a.blade.php", `<x-card toolName="t" toolDescription="d" />`, ""},
		{"Shopify's errors", "a.liquid", form(`{{ form.errors.translated_fields.email | capitalize }}<input name=a>`), "t: a"},
		{"a form's title", "a.php", form(`<?= $page->form_title ?><input name=a>`), "t: a"},
		{"a field named title", "a.j2", form(`{{ form.post_title }}<input name=a>`), "t?parameters: a"},
		{"scoped slot", "a.vue", sfc(form(`<List><template #row="{ x }"><input name=a></template></List>`)), "t?parameters: a?presence?description"},
		{"Angular message", "a.component.html", form(`<label>{n, plural, =1 {one} other {{{ n }} items}}<input name=a></label>`), "t: a?description"},
		{"Angular Material", "a.component.html", form(`<mat-form-field><mat-label>A</mat-label><input matInput name=a></mat-form-field>`), "t?parameters: a?description"},
		{"Angular directive input", "a.component.html", `<form [toolName]="x"><input name=a></form>`, ""},
		{"Jekyll post", "a.md", "---\na: b\n---\n{% highlight html %}\n<form toolname=no>\n{% endhighlight %}\n\n" + form(`<input name="{{ x }}">`), "t?parameters:"},
		{"Hugo shortcode", "a.md", form(`{{< captcha size="2" >}}<input name=a>`), "t?parameters: a"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := agreetest.Unknowns(agreetest.Compile(t, c.file, c.content)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestPlainMarkupReadsAsHTMLInEveryServerSyntax(t *testing.T) {
	paths, _ := filepath.Glob("../../../fixtures/conformance/*/*.html")
	if len(paths) == 0 {
		t.Fatal("no conformance pages")
	}
	describe := func(content []byte, syntax string) string {
		page, err := compile.File("page.html", content, compile.Options{Syntax: syntax, WholePage: true})
		if err != nil {
			return err.Error()
		}
		parts := []string{agreetest.Unknowns(page)}
		for _, tool := range page.Tools {
			parts = append(parts, tool.Description, schema.Format(tool.InputSchema), page.Document.File.Slice(tool.NameSpan))
		}
		return strings.Join(parts, " ")
	}
	for _, path := range paths {
		// In a template, a tag that the file ends in is an error.
		if filepath.Base(path) == "unquoted-and-truncated.html" {
			continue
		}
		content := read(t, path)
		want := describe(content, "html")
		for _, syntax := range []string{dom.Go, dom.Liquid, dom.Jinja, dom.Handlebars, dom.ERB, dom.PHP} {
			if got := describe(content, syntax); got != want {
				t.Errorf("%s as %s:\n got %s\nwant %s", path, syntax, got, want)
			}
		}
	}
}

func TestPositions(t *testing.T) {
	for _, name := range fixtures.Sources(t) {
		page := agreetest.Compile(t, name, fixtures.Read(t, name))
		file := page.Document.File
		for _, tool := range page.Tools {
			if got := file.Slice(tool.NameSpan); !strings.Contains(got, "toolname=") || len(got) > 50 {
				t.Errorf("%s: the name is at %q", name, got)
			}
			for _, control := range tool.Controls {
				if got := file.Slice(control.Node.Span); !strings.HasPrefix(got, "<"+control.Node.Name) || !strings.HasSuffix(got, ">") {
					t.Errorf("%s: a %s is at %q", name, control.Node.Name, got)
				}
				// A name from a spread has no place of its own.
				if control.Key != "" && control.Node.Attr("name").NameSpan.End > 0 && strings.TrimSuffix(file.Slice(control.Node.Attr("name").ValueSpan), `\`) != control.Key {
					t.Errorf("%s: the name of %s is at %q", name, control.Key, file.Slice(control.Node.Attr("name").ValueSpan))
				}
			}
		}
	}
}

func TestCommentsToToolform(t *testing.T) {
	const text = "toolform-ignore vague-name: it's old"
	for file, comments := range map[string][]string{
		"a.html":      {"{# @ #}", "{{/* @ */}}", "{{!-- @ --}}", "<%# @ %>", "{% # @ %}"},
		"a.gohtml":    {"{{/* @ */}}", "{{- /* @ */ -}}", "<!-- @ -->"},
		"a.liquid":    {"{% comment %}@{% endcomment %}", "{% # @ %}", "{%- # @ -%}"},
		"a.j2":        {"{# @ #}", "{#- @ -#}"},
		"a.hbs":       {"{{! @ }}", "{{!-- @ --}}", "{{~! @ ~}}", "{{~!-- @ --~}}"},
		"a.erb":       {"<%# @ %>", "<% # @ %>"},
		"a.ejs":       {"<%# @ %>", "<% /* @ */ %>"},
		"a.php":       {"<?php /* @ */ ?>", "<?php // @ ?>", "<?php # @ ?>"},
		"a.blade.php": {"{{-- @ --}}"},
		"a.md":        {"<!-- @ -->"},
		"a.svelte":    {"<!-- @ -->"},
		"a.astro":     {"<!-- @ -->", "{/* @ */}"},

		"a.component.html": {"<!-- @ -->"},
	} {
		for _, comment := range comments {
			comment = strings.Replace(comment, "@", text, 1)
			document := agreetest.Compile(t, file, "<p>Hello</p>\n"+comment+"\n"+form("")).Document
			found := slices.DeleteFunc(slices.Collect(document.Root.All()), func(n *dom.Node) bool { return n.Kind != dom.Comment })
			if len(found) != 1 || strings.TrimSpace(found[0].Text) != text || document.File.Slice(found[0].Span) != comment {
				t.Errorf("%s in %s gave %d comments", comment, file, len(found))
				for _, n := range found {
					t.Logf("%q at %q", n.Text, document.File.Slice(n.Span))
				}
			}
		}
	}
}

func TestACommentBesideCodeLeavesTheCodeOut(t *testing.T) {
	document := agreetest.Compile(t, "a.php", "<?php\n// toolform-ignore vague-name: old\n$a = 1;\n?>"+form("")).Document
	for n := range document.Root.All() {
		if n.Kind == dom.Comment && document.File.Slice(n.Span) == "// toolform-ignore vague-name: old" {
			return
		}
	}
	t.Error("no comment has just its own span")
}

func TestBrokenTemplates(t *testing.T) {
	for _, c := range []struct{ file, broken, want string }{
		{"a.j2", `<input value="{{ x"><input value="{{ y }}">`, `line 2: "{{" is never closed`},
		{"a.j2", `{% if x <b>`, `line 2: "{%" is never closed`},
		{"a.j2", `{% if x %}`, `line 2: "{% if x %}" is never closed`},
		{"a.j2", "{% if y %}\n{% for x in y %}{% endif %}", `line 3: "{% for x in y %}" is never closed`},
		{"a.gohtml", `{{ range . }}`, `line 2: "{{ range . }}" is never closed`},
		{"a.j2", `<p title='x`, `line 2: "<p" is never closed`},
		{"a.hbs", `{{!-- x`, `line 2: "{{!--" is never closed`},
		{"a.erb", `<%= x <b><% y %>`, `line 2: "<%=" is never closed`},
		{"a.php", `<?php if ($x): `, `line 2: code that starts here runs on into a form`},
		{"a.blade.php", `@if ($x`, `line 2: "@if(" is never closed`},
		{"a.vue", `<template>{{ x <b></b>{{ y }}`, `line 2: "{{" is never closed`},
		{"a.svelte", `{#if x}`, `line 2: "{#if x}" is never closed`},
		{"a.svelte", `{/if}`, `line 2: "{/if}" has no block to end`},
		{"a.astro", `{x && (`, `line 2: "{" is never closed`},
		{"a.component.html", `@if (x) {`, `line 2: "@if (x) {" is never closed`},
		{"a.svelte", strings.Repeat("<b>", 600), "line 2: elements and blocks are nested deeper than the limit of 512"},
		{"a.j2", strings.Repeat("{% if x %}", 600), "line 2: elements and blocks are nested deeper than the limit of 512"},
		{"a.j2", strings.Repeat(" ", markup.MaxSize), "the template is larger than the limit of 8 MiB"},
	} {
		_, err := compile.File(c.file, []byte("\n"+c.broken+"\n"+form("")), compile.Options{})
		if failure, ok := errors.AsType[*webmcp.Error](err); !ok || failure.File != c.file || report.FailureOf(failure).Message != c.want {
			t.Errorf("%s %.40s: got %v, want %s", c.file, c.broken, err, c.want)
		}
		if page := agreetest.Compile(t, c.file, "\n"+c.broken+"\n<Card toolName={toolName} /><form>{toolName}</form>"); len(page.Tools)+len(page.OmittedForms) > 0 {
			t.Errorf("%s %.40s: a file without tools gave %s", c.file, c.broken, agreetest.Unknowns(page))
		}
	}
	if _, err := compile.File("a.vue", []byte("<template lang=\"pug\">\nform(toolname=\"t\" tooldescription=\"d\")\n</template>"), compile.Options{}); err == nil {
		t.Error("a tool in Pug passed unread")
	}
}

func TestFalseIsTextOnAnAttributeThatIsNotBoolean(t *testing.T) {
	for file, content := range map[string]string{
		"a.vue":            sfc(`<form toolname="t" tooldescription="d" :toolautosubmit="false" />`),
		"a.svelte":         `<form toolname="t" tooldescription="d" toolautosubmit={false}></form>`,
		"a.astro":          `<form toolname="t" tooldescription="d" toolautosubmit={false} />`,
		"a.component.html": `<form toolname="t" tooldescription="d" [attr.toolautosubmit]="false"></form>`,
	} {
		if tool := agreetest.Compile(t, file, content).Tools[0]; !tool.Autosubmit || tool.Node.Literal("toolautosubmit") != "false" {
			t.Errorf("%s: autosubmit is %v", file, tool.Autosubmit)
		}
	}
}

// FuzzParse checks that no input makes a reader panic, or place anything outside the file.
func FuzzParse(f *testing.F) {
	syntaxes := compiler.Syntaxes()
	for _, name := range fixtures.Sources(f) {
		content := []byte(fixtures.Read(f, name))
		page, err := compile.File(name, content, compile.Options{})
		if err != nil {
			f.Fatal(err)
		}
		f.Add(content, uint8(slices.Index(syntaxes, page.Document.Syntax)))
	}
	f.Fuzz(func(t *testing.T, content []byte, pick uint8) {
		for _, syntax := range []string{"", syntaxes[int(pick)%len(syntaxes)]} {
			page, err := compile.File("page.html", content, compile.Options{Syntax: syntax, WholePage: true})
			if err != nil {
				continue
			}
			var spans []source.Span
			for n := range page.Document.Root.All() {
				spans = append(spans, n.Span)
				for _, attr := range n.Attrs {
					spans = append(spans, attr.Span, attr.NameSpan, attr.ValueSpan)
				}
			}
			for _, tool := range page.Tools {
				for _, unknown := range tool.Unknowns {
					spans = append(spans, unknown.Span)
				}
			}
			for _, span := range spans {
				if span.Start < 0 || span.Start > span.End || span.End > len(page.Document.File.Text) {
					t.Fatalf("%s: the span %v is outside the file", syntax, span)
				}
			}
		}
	})
}
