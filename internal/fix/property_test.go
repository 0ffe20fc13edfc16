package fix_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
)

// dialect is how one syntax writes what a fix must leave alone. In each piece, @@ stands for a unique word.
type dialect struct {
	file string
	// page has a %s for the form.
	page string
	// comments have a %s for their text.
	comments []string
	// inTag stands between attributes, inText between elements, and inComment in an HTML comment.
	inTag, inText, inComment []string
	// escapes are attribute values whose text, written plainly, would be live code.
	escapes []string
	// live matches code that the engine would run.
	live string
}

const htmlComment = "<!-- %s -->"

var dialects = map[string]dialect{
	"html": {"a.html", "<p>Hi</p>\n%s", []string{htmlComment}, []string{`data-a="@@"`}, []string{"<!-- @@ -->", "<script>if (a) { f(@@) }</script>"},
		[]string{"<?php f(@@) ?>"}, []string{"&#123;&#123; LIVE }}"}, `\{\{ LIVE`},
	"jsx": {"a.jsx", "import React from 'react';\nexport const A = () => (<div>\n%s</div>);", []string{"{/* %s */}", "{/* %s */ f(@@)}", "{// %s\n}"},
		[]string{"//@@\n", "/* @@ */", "onFocus={() => { if (a) {/* @@ */} }}", "tooljunk={f(@@)}"}, []string{"{/* @@ */}", "<b>{f(@@)}</b>"},
		nil, []string{"&quot; b={LIVE} c=&quot;"}, `" b=\{LIVE`},
	"mdx": {"a.mdx", "import A from './a'\n\n# Title\n\n%s\n\n```\n<form>\n```", []string{"{/* %s */}"}, []string{"/* @@ */", "tooljunk={f(@@)}"},
		[]string{"{/* @@ */}", "<b>{f(@@)}</b>"}, nil, []string{"&quot; b={LIVE} c=&quot;"}, `" b=\{LIVE`},
	"vue": {"a.vue", "<template>\n%s</template>", []string{htmlComment}, []string{`@focus="f(@@)"`, `:tooljunk="f(@@)"`}, []string{"<b>{{ f(@@) }}</b>"},
		nil, []string{"&quot; :b=&quot;LIVE"}, `:b="LIVE`},
	"svelte": {"a.svelte", "%s", []string{htmlComment}, []string{`onfocus={f(@@)}`, `tooljunk={f(@@)}`}, []string{"{#if @@}a{/if}"},
		nil, []string{"&#123;LIVE&#125;"}, `\{LIVE`},
	"astro": {"a.astro", "---\nconst a = 1\n---\n{a && <div>\n%s</div>}", []string{htmlComment, "{/* %s */}", "{/* %s */ f(@@)}"}, []string{`tooljunk={f(@@)}`},
		[]string{"{/* @@ */}", "<b>{f(@@)}</b>"}, nil, []string{"&quot; b={LIVE} c=&quot;"}, `" b=\{LIVE`},
	"angular": {"a.component.html", "%s", []string{htmlComment}, []string{`(focus)="f(@@)"`}, []string{"@if (@@) { a }"},
		nil, []string{"&#123;&#123; LIVE }}"}, `\{\{ LIVE`},
	"go": {"a.gohtml", "%s", []string{htmlComment, "{{/* %s */}}"}, []string{"{{/* @@ */}}", `tooljunk="{{ .@@ }}"`, `{{- if .@@ }} id="b"{{ end -}}`},
		[]string{"{{ $@@ := 1 }}"}, []string{"{{ $@@ := 1 }}"}, []string{`{{ "{{" }} LIVE }}`}, `\{\{ LIVE`},
	"liquid": {"a.liquid", "%s", []string{htmlComment, "{%% # %s %%}", "{%% comment %%}%s{%% endcomment %%}"}, []string{"{% # @@ %}", `tooljunk="{{ @@ }}"`},
		[]string{"{% assign @@ = 1 %}"}, []string{"{% assign @@ = 1 %}"}, []string{"{% raw %}{{ LIVE }}{% endraw %}"}, `"\{\{ LIVE`},
	"jinja": {"a.j2", "%s", []string{htmlComment, "{# %s #}"}, []string{"{# @@ #}", `tooljunk="{{ @@ }}"`, `{%- if @@ %} id="b"{% endif -%}`},
		[]string{"{% set @@ = 1 %}"}, []string{"{% set @@ = 1 %}"}, []string{"{% raw %}{{ LIVE }}{% endraw %}"}, `"\{\{ LIVE`},
	"handlebars": {"a.hbs", "%s", []string{htmlComment, "{{!-- %s --}}"}, []string{"{{! @@ }}", `tooljunk="{{@@}}"`}, []string{"{{#if @@}}a{{/if}}"},
		[]string{"{{log @@}}"}, []string{`\{{LIVE}}`}, `"\{\{LIVE`},
	"erb": {"a.erb", "%s", []string{htmlComment, "<%%# %s %%>", "<%% @@ = 1 # %s\n%%>"}, []string{"<%# @@ %>", `tooljunk="<%= @@ %>"`}, []string{"<% @@ = 1 %>"},
		[]string{"<% @@ = 1 %>"}, []string{"<%%= LIVE %>"}, `"<%= LIVE`},
	"ejs": {"a.ejs", "%s", []string{htmlComment, "<%%# %s %%>", "<%% if (@@) {/* %s */} %%>"}, []string{"<%# @@ %>", `tooljunk="<%= @@ %>"`},
		[]string{"<% f(@@) %>"}, []string{"<% f(@@) %>"}, []string{"<%%= LIVE %>"}, `"<%= LIVE`},
	"php": {"a.php", "%s", []string{htmlComment, "<?php /* %s */ ?>", "<?php $a = new/* %s */@@; ?>"}, []string{"<?php /* @@ */ ?>", `tooljunk="<?= $@@ ?>"`},
		[]string{"<?php $@@ = 1; ?>"}, []string{"<?php $@@ = 1; ?>"}, []string{"&lt;?= LIVE ?>"}, `<\?= LIVE`},
	"blade": {"a.blade.php", "%s", []string{htmlComment, "{{-- %s --}}"}, []string{"{{-- @@ --}}", `tooljunk="{{ $@@ }}"`}, []string{"@php $@@ = 1; @endphp"},
		[]string{"@php $@@ = 1; @endphp"}, []string{"@{{ LIVE }}"}, `"\{\{ LIVE`},
	"markdown": {"a.md", "# Title\n\n<div>\n%s\n\n```\n<form>\n```", []string{htmlComment}, []string{`tooljunk="{{ @@ }}"`}, []string{"{% assign @@ = 1 %}"},
		[]string{"{% assign @@ = 1 %}"}, []string{"{% raw %}{{ LIVE }}{% endraw %}"}, `"\{\{ LIVE`},
}

// faultyPage writes a form with faults that have fixes, and with code, comments and escapes around them.
type faultyPage struct {
	dialect
	random *rand.Rand
	// kept are the pieces that must still be there after any fix.
	kept []string
}

func (p *faultyPage) pick(options ...string) string { return options[p.random.IntN(len(options))] }

// sometimes returns one of the pieces with a word of its own, or "".
func (p *faultyPage) sometimes(pieces []string) string {
	if len(pieces) == 0 || p.random.IntN(3) > 0 {
		return ""
	}
	piece := strings.ReplaceAll(p.pick(pieces...), "@@", fmt.Sprintf("kept%dx", len(p.kept)))
	p.kept = append(p.kept, piece)
	return piece
}

func (p *faultyPage) tag(name string, attributes ...string) string {
	p.random.Shuffle(len(attributes), func(i, k int) { attributes[i], attributes[k] = attributes[k], attributes[i] })
	tag := "<" + name
	for _, attribute := range attributes {
		tag += " " + p.sometimes(p.inTag) + p.pick(" ", "\n  ") + attribute
	}
	if name == "input" {
		return tag + " />"
	}
	return tag + ">"
}

func (p *faultyPage) suppression() string {
	comment, text := p.pick(p.comments...), "toolform-ignore vague-name: old "
	if comment == htmlComment {
		text += p.sometimes(p.inComment)
	}
	// The code that shares a comment's marks stays, with what sets it apart from the word before.
	if word := fmt.Sprintf("kept%dx", len(p.kept)); strings.Contains(comment, "@@") {
		comment, p.kept = strings.ReplaceAll(comment, "@@", word), append(p.kept, `\b`+word)
	}
	return fmt.Sprintf(comment, text)
}

func (p *faultyPage) String() string {
	value := func() string { return p.pick(append([]string{"Keywords", "Size", "It's 5 &amp; up"}, p.escapes...)...) }
	parts := []string{
		p.suppression(),
		p.tag("form", `toolname="search help"`, `tooldescription="Find articles in the help centre."`, `toolautosubmit="false"`, `method="get"`),
		p.tag("input", `name="q"`, `placeholder="`+value()+`"`, `data-toolform-ignore="text-budget: old"`),
		p.tag("fieldset", `data-b="c"`),
		p.tag("input", `type="radio"`, `name="size"`, `value="s"`, `toolparamdescription="`+value()+`"`),
		p.tag("input", `type="radio"`, `name="size"`, `value="m"`), "</fieldset>",
		"<label>Town", p.tag("input", `id="town"`, `pattern="[a-z-]+"`), "</label>", "<button>Search</button></form>",
	}
	form := ""
	for _, part := range parts {
		form += part + p.pick("", "\n", "\n  ") + p.sometimes(p.inText)
	}
	return fmt.Sprintf(p.page, form)
}

func TestFixesLeaveCodeCommentsAndEscapesIntact(t *testing.T) {
	for _, syntax := range compiler.Syntaxes() {
		t.Run(syntax, func(t *testing.T) {
			t.Parallel()
			language, described := dialects[syntax]
			if !described {
				t.Fatal("this syntax has no dialect here")
			}
			fixed := 0
			for seed := range uint64(40) {
				page := &faultyPage{dialect: language, random: rand.New(rand.NewPCG(seed, 0))}
				before := page.String()
				if seed%4 == 0 {
					before = strings.ReplaceAll(before, "\n", "\r\n")
				}
				result := settle(t, page.file, []byte(before))
				after := strings.ReplaceAll(string(result.After.Content), "\r\n", "\n")
				fixed += result.Fixed
				isLost := func(piece string) bool {
					if word, isWord := strings.CutPrefix(piece, `\b`); isWord {
						return !regexp.MustCompile(`\b` + word).MatchString(after)
					}
					return strings.Count(after, piece) != 1
				}
				switch {
				case slices.ContainsFunc(page.kept, isLost):
					t.Fatalf("seed %d lost %q:\n%s\nbecame\n%s", seed, page.kept[slices.IndexFunc(page.kept, isLost)], before, after)
				case regexp.MustCompile(page.live).MatchString(after):
					t.Fatalf("seed %d made text live:\n%s\nbecame\n%s", seed, before, after)
				case len(result.Before.Page.Unregistered)+len(result.Before.Page.Tools) != 1, !strings.Contains(after, `method="get"`),
					len(result.After.Page.Tools) == 1 && compile.Of(result.After.Page).Tools[0].Node.Literal("method") != "get":
					t.Fatalf("seed %d lost its form or an attribute:\n%s\nbecame\n%s", seed, before, after)
				}
			}
			// A check that refused every fix would pass the rest.
			if fixed < 4*40 {
				t.Errorf("only %d fixes were made", fixed)
			}
		})
	}
}
