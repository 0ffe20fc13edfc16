package template_test

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/lint"
)

// filesOf returns a project of files, whose paths and contents alternate.
func filesOf(pathsAndContents ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(pathsAndContents, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

const (
	views      = "resources/views/"
	components = views + "components/"
	wrapper    = `<form toolname="{{ tool }}" tooldescription="d"><input name=q></form>`
	railsTool  = `html: { toolname: "t", tooldescription: "d" } do |f| %>`
)

func TestWhatIsFollowedAndWhatStaysUnknown(t *testing.T) {
	for _, c := range []struct {
		name, want string
		files      []string
	}{
		{"a missing file", "a.j2 t?parameters: a", []string{"a.j2", form(`{% include "b.j2" %}<input name=a>`)}},
		{"a file above the root", "a.j2 t?parameters:", []string{"a.j2", form(`{% include "../b.j2" %}`)}},
		{"a file that can't be parsed", "a.j2 t?parameters:", []string{"a.j2", form(`{% include "b.j2" %}`), "b.j2", `{% if x %}<input name=b>`}},
		{"a cycle", "a.j2 t?parameters:", []string{"a.j2", form(`{% include "b.j2" %}`), "b.j2", `{% include "b.j2" %}`}},
		{"a variable that the view may set", "a.j2 t: a?required", []string{"a.j2", form(`{% include "b.j2" %}`), "b.j2", `<input name=a {{ "required" if r }}>`}},
		{"a variable set in one arm", "a.j2 t: a?constraints b", []string{"a.j2",
			form(`{% set m = 1 %}{% set n = "b" %}{% if x %}{% set m = 2 %}{% set n = "b" %}{% endif %}<input type=number name=a max={{ m }}><input name={{ n }}>`)}},
		{"a variable set in a loop", "a.liquid t?parameters:", []string{"a.liquid",
			form(`{% assign n = "a" %}{% for x in xs %}<input name="{{ n }}">{% assign n = "b" %}{% endfor %}`)}},
		{"a variable set by an include that isn't followed", "a.liquid t?parameters:", []string{"a.liquid",
			`{% assign n = "a" %}{% include "b" %}` + form(`<input name="{{ n }}">`), "b.liquid", `{% assign n = "b" %}`}},
		{"a variable set by code that isn't known", "a.blade.php t?parameters:", []string{"a.blade.php",
			`@php $n = 'a'; @endphp @php while ($x) { $n = 'b'; } @endphp` + form(`<input name="{{ $n }}">`)}},
		{"a value that can't be parsed", "a.blade.php t: a?constraints", []string{"a.blade.php",
			`@php $n = 'a'; $p = (new Rule($n))->pattern; @endphp` + form(`<input name="{{ $n }}" pattern="{{ $p }}">`)}},
		{"an option that can't be parsed", "a.erb t: a?constraints", []string{"a.erb", form(`<%= text_field_tag :a, nil, pattern: /a+/.source, size: 2 %>`)}},
		{"a list that a method changes", "a.erb t: a?choices", []string{"a.erb",
			`<% all = %w[a b] %><% all.reject! { |x| y(x) } %>` + form(`<select name=a><% all.each do |x| %><option><%= x %><% end %></select>`)}},
		{"a loop that may end early", "a.liquid t: a?choices", []string{"a.liquid",
			form(`<select name=a>{% for i in (1..3) %}{% if x %}{% break %}{% endif %}<option>{{ i }}{% endfor %}</select>`)}},
		{"unknown ids keep their labels apart", "a.j2 t: a b", []string{"a.j2",
			`{% macro f(n) %}{% set id = unique() %}<label for="{{ id }}">{{ n }}</label><input id="{{ id }}" name="{{ n }}">{% endmacro %}` + form(`{{ f("a") }}{{ f("b") }}`)}},
		{"markup under another name", "a.j2 t?parameters: a", []string{"a.j2", `{% macro f(x) %}{{ x }}{% endmacro %}` + form(`<input name=a>{{ f(form.email) }}`)}},
		{"a tool that today's data leaves out", "a.j2 t?presence:", []string{"a.j2", `{% set on = false %}{% if on %}` + form("") + `{% endif %}`}},
		{"a tool that is handed on", "a.liquid t:", []string{"a.liquid", `{% capture x %}` + form("") + `{% endcapture %}{% render "none", x: x %}`}},
		{"a key without a text", "a.blade.php t?description:", []string{"a.blade.php", `<form toolname=t tooldescription="{{ __('shop.about') }}"></form>`}},
		{"a translation in WordPress", "a.php t:", []string{"a.php", `<form toolname=t tooldescription="<?php esc_attr_e('Find it.', 'shop'); ?>"></form>`}},

		{"a loop with a condition", "a.j2 t: a?choices", []string{"a.j2",
			`{% set x = "b" %}` + form(`<select name=a>{% for x in ["a", "b"] if x != "a" %}<option>{{ x }}{% endfor %}</select>`)}},
		{"a list that a block adds to", "a.erb t: a?choices", []string{"a.erb",
			`<% all = [] %><% xs.each { |x| all << x } %>` + form(`<select name=a><% all.each do |x| %><option><%= x %><% end %></select>`)}},
		{"a mapping that a method adds to", "a.j2 t?parameters:", []string{"a.j2",
			`{% set d = {} %}{% do d.setdefault("n", "b") %}` + form(`<input name={{ d.n|default("a") }}>`)}},
		{"a variable set by an include's include", "a.liquid t?parameters:", []string{"a.liquid",
			`{% assign n = "a" %}{% include "b" %}` + form(`<input name="{{ n }}">`), "b.liquid", `{% include "c" %}`, "c.liquid", `{% assign n = "b" %}`}},
		{"a variable set by an include of unknown name", "a.liquid t?parameters:", []string{"a.liquid", `{% assign n = "a" %}{% include x.y %}` + form(`<input name="{{ n }}">`)}},
		{"a variable set in another block", "a.twig t: a", []string{"a.twig",
			`{% set n = "a" %}{% block x %}{% set n = "b" %}{% endblock %}` + form(`<input name={{ n }}>`)}},
		{"a scope of unknown variables", "a.twig t?parameters:", []string{"a.twig", `{% set n = "a" %}{% with all %}` + form(`<input name={{ n }}>`) + `{% endwith %}`}},
		{"a character reference that may be escaped", "a.j2 t: a?description", []string{"a.j2",
			`{% set l = "A &amp; B" %}` + form(`<label>{{ l }}<input name=a></label>`)}},
		{"escaping that a tag turns off", "a.twig t: a?description", []string{"a.twig",
			`{% set l = "A &amp; B" %}{% autoescape false %}` + form(`<label>{{ l }}<input name=a></label>`) + `{% endautoescape %}`}},

		{"Twig's globals", "a.twig t: a?constraints b?constraints c", []string{"a.twig", form(`{% include "b.twig" only %}`),
			"b.twig", `<input type=number name=a max={{ a|default(1) }}><input type=number name=b max={{ b|default(1) }}><input type=number name=c max={{ c|default(1) }}>`,
			"config/packages/twig.yaml", "twig:\n  globals:\n    a: 2\n", "src/Boot.php", `<?php $twig->addGlobal('b', 2);`}},
		{"a variable from a view around the page", views + "a.blade.php t: a?required b?required c?required d", []string{
			views + "a.blade.php", form(`@include('b')`), views + "outer.blade.php", `@include('a', ['a' => true])`,
			views + "b.blade.php", `<input name=a @required($a ?? false)><input name=b @required($b ?? false)><input name=c @required($c ?? false)><input name=d @required($d ?? false)>`,
			"app/C.php", `<?php $data['b'] = true; return view('outer', $data)->withC(true);`}},
		{"a variable from a page around an include", "_includes/a.njk t: a?required b?required c", []string{".eleventy.js", "",
			"_includes/a.njk", form(`{% include "b.njk" %}`), "x/page.njk", `{% set a = true %}{% include "a.njk" %}`, "x/x.json", `{"b": true}`,
			"_includes/b.njk", `<input name=a {{ "required" if a }}><input name=b {{ "required" if b }}><input name=c {{ "required" if c }}>`}},
		{"global data that a page overrides", "_includes/a.njk t?parameters: b", []string{".eleventy.js", "", "_data/n.json", `"a"`, "_data/m.json", `"b"`,
			"_includes/a.njk", form(`<input name={{ n }}><input name={{ m }}>`), "page.md", "---\nlayout: a.njk\nn: c\n---\n"}},
		{"global data that a layout overrides", "a.njk t?parameters:", []string{".eleventy.js", "", "_data/n.json", `"a"`,
			"a.njk", "---\nlayout: b.njk\n---\n" + form(`<input name={{ n }}>`), "_includes/b.njk", "---\nn: b\n---\n{{ content | safe }}"}},
		{"a filter of the site's own", "a.njk t?parameters:", []string{".eleventy.js", `c.addFilter("format", f)`, "a.njk", form(`<input name={{ "a" | format }}>`)}},
		{"a setting for another environment", "a.html t?parameters: b", []string{"_config.yml", "n: a\nm: b\n", "_config_live.yml", "n: c\n",
			"a.html", "---\n---\n" + form(`<input name="{{ site.n }}"><input name="{{ site.m }}">`)}},

		{"Django in another language", "templates/a.html t: a?description b?description", []string{"manage.py", "", "shop/settings.py", `LANGUAGE_CODE = "de"`,
			"templates/a.html", form(`<label>{% trans "Town" %}<input name=a></label><label>{% blocktrans %}Town{% endblocktrans %}<input name=b></label>`)}},
		{"Django in English", "templates/a.html t: a", []string{"manage.py", "", "shop/settings.py", `LANGUAGE_CODE = "en-gb"`,
			"locale/de/LC_MESSAGES/django.po", "msgid \"Town\"\nmsgstr \"Ort\"\n", "templates/a.html", form(`<label>{% trans "Town" %}<input name=a></label>`)}},
		{"a catalogue that isn't read", "a.twig t: a?description", []string{"config/packages/translation.yaml", "default_locale: fr",
			"translations/messages.fr.xlf", "", "a.twig", form(`<label>{{ "Town"|trans }}<input name=a></label>`)}},
		{"a domain of Symfony's", "a.twig t: b c", []string{"translations/messages.en.yaml", "N: a\nM: c", "translations/forms.en.yaml", "N: b\nM: d",
			"a.twig", `{% trans_default_domain "forms" %}` + form(`<input name={{ "N"|trans }}><input name={{ "M"|trans({}, "messages") }}>`)}},
		{"a locale that is asked for", views + "a.blade.php t?parameters:", []string{views + "a.blade.php", form(`<input name="{{ __('a', [], 'de') }}">`)}},
		{"a default for a key that has plural forms", "app/views/a.erb t?parameters:", []string{"Gemfile", "", "config/locales/en.yml", "en: {a: {one: x, other: z}}",
			"app/views/a.erb", form(`<input name="<%= t("a", count: 2, default: "b") %>">`)}},
		{"the keys of Hugo's params", "layouts/index.html t: a b", []string{"hugo.toml", "[params.f]\nB = 1\na = 2",
			"layouts/index.html", form(`{{ range $k, $v := site.Params.f }}<input name="{{ $k }}">{{ end }}`)}},
		{"a number that languages print differently", "a.html t?parameters: b1.5", []string{"_config.yml", "n: 1.0\nm: 1.50\n",
			"a.html", "---\n---\n" + form(`<input name="a{{ site.n }}"><input name="b{{ site.m }}">`)}},
		{"data that Eleventy's config adds", "a.njk t?parameters:", []string{".eleventy.js", "c.addGlobalData(\n'n', f)", "_data/n.json", `"a"`, "a.njk", form(`<input name={{ n }}>`)}},
		{"a property that a component's class sets again", views + "a.blade.php t?parameters:", []string{
			views + "a.blade.php", form(`<x-f />`), components + "f.blade.php", `<input name={{ $n }}>`, "app/View/Components/F.php",
			`<?php class F extends Component { function __construct(public $n = 'a') {} function render() { $this->n = f(); return view('components.f'); } }`}},
		{"a controller's helper", "app/views/a.html.erb t: a?required", []string{"app/controllers/application_controller.rb", "def strict\nend",
			"app/views/a.html.erb", form(`<%= render "f" %>`), "app/views/_f.html.erb", `<input name=a <%= "required" if defined?(strict) %>>`}},
		{"a locale from the environment", views + "a.blade.php t: a?description", []string{".env.example", "APP_LOCALE=de\n",
			"config/app.php", `<?php return ['locale' => env('APP_LOCALE', 'en')];`, "lang/de.json", `{"Town": "Ort"}`, "lang/fr.json", "{}",
			views + "a.blade.php", form(`<label>{{ __('Town') }}<input name=a></label>`)}},

		{"a wrapper that another page names by its own data", "a.j2 x: q\nb.j2 {{ tool }}?name: q", []string{
			"a.j2", `{% include "b.j2" with tool="x" %}`, "c.j2", `{% include "b.j2" %}`, "b.j2", wrapper}},
		{"a wrapper that another page extends", "a.j2 x: q\nb.j2 {{ tool }}?name: q", []string{
			"a.j2", `{% include "b.j2" with tool="x" %}`, "c.j2", `{% extends "b.j2" %}{% set tool = "y" %}`, "b.j2", wrapper}},
		{"a wrapper with a use that isn't followed", views + "a.blade.php x:\n" + views + "b.blade.php {{ $tool }}?name:", []string{
			views + "a.blade.php", `@include('b', ['tool' => 'x'])`, views + "c.blade.php", `@component('b', ['tool' => 'y']) @endcomponent`,
			views + "b.blade.php", `<form toolname="{{ $tool }}" tooldescription="d"></form>`}},
		{"a tool belongs to the file that names it", "b.j2 t:", []string{"a.j2", `{% include "b.j2" %}<p toolparamdescription>`, "b.j2", form("")}},
		{"a wrapper at each use", "a.j2 x: q | y: q", []string{"a.j2", `{% include "b.j2" with tool="x" %}{% include "b.j2" with tool="y" %}`, "b.j2", wrapper}},
		{"a wrapper that nothing uses", "b.j2 {{ tool }}?name: q", []string{"b.j2", wrapper}},
		{"a wrapper of a wrapper", "a.j2 x: q", []string{"a.j2", `{% include "b.j2" with n="x" %}`, "b.j2", `{% include "c.j2" with tool=n %}`, "c.j2", wrapper}},
		{"a wrapper beside a tool", "a.j2 x: q\nb.j2 t:", []string{"a.j2", `{% include "b.j2" with tool="x" %}`, "b.j2", wrapper + form("")}},
		{"a wrapper in the same file", "a.j2 x: q", []string{"a.j2", `{% macro m(tool) %}` + wrapper + `{% endmacro %}{{ m("x") }}`}},
		{"a wrapper's argument named as the attribute", "layouts/index.html x:", []string{
			"layouts/index.html", `{{ partial "f" (dict "toolname" "x") }}`, "layouts/partials/f.html", `<form toolname="{{ .toolname }}" tooldescription="d"></form>`}},
		{"a script in a partial", "a.j2 t: a\nb.j2 s:", []string{"a.j2", form(`{% include "b.j2" %}`),
			"b.j2", `<input name=a><script>document.modelContext.registerTool({name: "s", description: "d", execute() {}})</script>{{ 1 }}`}},

		{"a variable that a controller passes", views + "a.blade.php t: a?required b", []string{
			views + "a.blade.php", form(`@include('b')`), views + "b.blade.php", `<input name=a @required($strict ?? false)><input name=b @required($other ?? false)>`,
			"app/C.php", `<?php return view('a', compact('strict'));`}},
		{"a bound value that may be missing", views + "a.blade.php t: a?required", []string{
			views + "a.blade.php", form(`<x-in name="a" :required="$x" :value="old('a')" />`), components + "in.blade.php", `<input {{ $attributes }}>`}},
		{"attributes that aren't known", views + "a.blade.php t: a?presence?required?type?description", []string{
			views + "a.blade.php", form(`<x-in {{ $more }} />`), components + "in.blade.php", `<input name=a {{ $attributes }}>`}},
		{"a component that the config maps", "a.blade.php t: a b?required", []string{
			"a.blade.php", form(`<flux:input name="a" /><x-area name="b" :required="$x" /><button>Go</button>`),
			"toolform.toml", "[components]\n\"flux:input\" = \"input\"\nx-area = \"textarea\"\n"}},

		{"a model that only a name speaks for", "a.erb t?parameters: user[a]?description", []string{"a.erb", `<%= form_with model: @user, ` + railsTool + `<%= f.text_field :a %><% end %>`}},
		{"a prompt that goes once there is a value", "app/views/a.html.erb t: user[a]?choices", []string{"app/models/user.rb", "",
			"app/views/a.html.erb", `<%= form_with model: @user, ` + railsTool + `<%= f.select :a, %w[x], prompt: true %><% end %>`}},
		{"a prompt of a new record", "app/views/a.html.erb t: user[a]", []string{"app/models/user.rb", "",
			"app/views/a.html.erb", `<%= form_with model: User.new, ` + railsTool + `<%= f.select :a, %w[x], prompt: true %><% end %>`}},
		{"a builder of the app's own", "a.erb t?parameters:", []string{"a.erb", `<%= form_with url: x, builder: Mine, ` + railsTool + `<%= f.text_field :a %><% end %>`}},
		{"strict locals", "app/views/a.html.erb t: a b", []string{"app/views/a.html.erb", form(`<%= render "f" %><%= render "f", name: "b" %>`),
			"app/views/_f.html.erb", "<%# locals: (name: \"a\", required: false) -%>\n<%= text_field_tag name, nil, required: %>"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if pages, _ := check(t, filesOf(c.files...)); describe(pages) != c.want {
				t.Errorf("got  %s\nwant %s", describe(pages), c.want)
			}
		})
	}
}

func TestWhatExplodesEndsQuicklyAsUnknown(t *testing.T) {
	doubling := []string{"a.j2", form(`{% include "0.j2" %}`)}
	for i := range 40 {
		doubling = append(doubling, fmt.Sprintf("%d.j2", i), strings.Repeat(fmt.Sprintf(`{%% include "%d.j2" %%}`, i+1), 4))
	}
	for name, files := range map[string][]string{
		"includes": doubling,
		"macros":   {"a.j2", `{% macro m() %}{{ m() }}{{ m() }}{{ m() }}{% endmacro %}` + form(`{{ m() }}`)},
		"loops":    {"a.j2", form(strings.Repeat(`{% for i in range(99) %}`, 20) + `<input name="{{ i }}">` + strings.Repeat(`{% endfor %}`, 20))},
		"unknown loops": {"a.liquid",
			form(strings.Repeat(`{% for i in x %}{% assign n = n | plus: 1 %}`, 60) + `<input name="{{ n }}">` + strings.Repeat(`{% endfor %}`, 60))},
		"strings":  {"a.j2", `{% set s = "ab" %}` + strings.Repeat(`{% set s = s ~ s %}`, 80) + form(`<input name="{{ s }}">`)},
		"lists":    {"a.j2", `{% set s = [1] %}` + strings.Repeat(`{% set s = [s, s] %}{% if x %}{% set s = [s, s] %}{% endif %}`, 80) + form(`<input name="{{ s }}">`)},
		"captures": {"a.liquid", strings.Repeat(`{% capture s %}a{{ s }}{{ s }}{% endcapture %}`, 80) + form(`<input name="{{ s }}">`)},
		"imports":  {"a.j2", `{% import "b.j2" as b %}` + form(`{{ b.m() }}`), "b.j2", strings.Repeat(`{% import "b.j2" as b %}`, 9)},
		"helpers":  {"app/views/a.erb", form(`<%= m %><%= field m %>`), "app/helpers/a.rb", "def m\n m + m + m\nend"},
		"slots":    {views + "a.blade.php", form(strings.Repeat("<x-b>", 60) + "<input name={{ $a }}>" + strings.Repeat("</x-b>", 60)), components + "b.blade.php", "{{ $slot }}{{ $slot }}"},
	} {
		t.Run(name, func(t *testing.T) {
			start := time.Now()
			pages, _ := check(t, filesOf(files...))
			if len(pages) != 1 || len(pages[0].Tools) != 1 || pages[0].Tools[0].Complete() || time.Since(start) > 20*time.Second {
				t.Errorf("got %.200s after %v", describe(pages), time.Since(start))
			}
			t.Log(time.Since(start))
		})
	}
}

func TestPlacesInAndThroughAPartial(t *testing.T) {
	pages, _ := check(t, filesOf(
		views+"a.blade.php", form("\n<x-in name=\"a\" />"),
		components+"in.blade.php", "@props(['name'])\n<input name=\"{{ $name }}\" pattern=\"x\">",
	))
	input := pages[0].Tools[0].Controls[0].Node
	at := func(page *compile.Page, got, want string) {
		if got != want {
			t.Errorf("%s: got %q, want %q", page.Document.Name(), got, want)
		}
	}
	file := pages[0].Document.File
	at(pages[0], file.Slice(input.Place()), `<x-in name="a" />`)
	at(pages[0], file.Slice(input.Span), `<input name="{{ $name }}" pattern="x">`)
	at(pages[0], file.Slice(input.AttrSpan("name")), `name="a"`)
	at(pages[0], file.Slice(input.Attr("pattern").ValueSpan), "x")
}

func TestACommentInAPartialOrAtItsUseSilences(t *testing.T) {
	const comment = "{# toolform-ignore missing-param-description: it is plain #}\n"
	for want, files := range map[int][][2]string{1: {{"", ""}}, 0: {{comment, ""}, {"", comment}}} {
		for _, comments := range files {
			_, findings := check(t, filesOf("a.j2", form("\n"+comments[0]+`{% include "b.j2" %}`), "b.j2", comments[1]+"<input name=zq>"))
			findings = slices.DeleteFunc(findings, func(f lint.Finding) bool {
				return f.Rule != "missing-param-description" && !strings.Contains(f.Rule, "suppression")
			})
			if len(findings) != want {
				t.Errorf("%q gave %v", comments, findings)
			}
		}
	}
}

func TestAMisspeltAttributeIsFoundWhereItIsWritten(t *testing.T) {
	const misspelt = `<input name=a tool-param-description="{{ d }}">`
	for want, files := range map[string][]string{
		"a.j2": {"a.j2", `{% set d = "Town" %}` + form(misspelt)},
		"b.j2": {"a.j2", form(`{% include "b.j2" with d="Town" %}`), "b.j2", misspelt},
	} {
		pages, _ := check(t, filesOf(files...))
		document, attr := pages[0].Document, pages[0].Tools[0].Controls[0].Node.Attr("tool-param-description")
		file, _ := document.File.Resolve(attr.Span)
		if file.Path != want || document.File.Slice(attr.NameSpan) != attr.Name || document.Editable(attr.NameSpan) != (want == "a.j2") {
			t.Errorf("got %q in %s, want it in %s", document.File.Slice(attr.Span), file.Path, want)
		}
	}
}

func TestWhatIsRenderedTwiceOrComputedIsFrozen(t *testing.T) {
	pages, _ := check(t, filesOf("a.j2", `{% set n = "c" %}`+form(`{% for i in [1, 2] %}<input name=a>{% endfor %}<input name=b><input name="{{ n }}">`)))
	for _, control := range pages[0].Tools[0].Controls {
		if got := pages[0].Document.Editable(control.Node.AttrSpan("name")); got != (control.Key == "b") {
			t.Errorf("the name of %s is editable: %v", control.Key, got)
		}
	}
}

var mutations = flag.Int("mutations", 10, "how many damaged copies of each project to check")

func TestDamagedProjectsStayInBounds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"blade", "django", "eleventy", "hugo", "jekyll", "rails", "twig"} {
		whole, folder := fstest.MapFS{}, os.DirFS(string(projects)+name)
		err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				whole[path] = &fstest.MapFile{Data: read(t, string(projects)+name+"/"+path)}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		paths := slices.Sorted(maps.Keys(whole))
		for range *mutations {
			files := maps.Clone(whole)
			for range 1 + len(paths)/4 {
				path := paths[random.IntN(len(paths))]
				text := string(files[path].Data)
				piece := func() (start, end int) {
					start = random.IntN(len(text) + 1)
					return start, min(start+random.IntN(12), len(text))
				}
				start, end := piece()
				from, to := piece()
				files[path] = &fstest.MapFile{Data: []byte(text[:start] + text[from:to] + text[end:])}
			}
			for _, path := range slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !strings.Contains(string(files[path].Data), "tool") }) {
				if page, err := compile.File(path, files[path].Data, compile.Options{FS: files}); err == nil {
					for n := range page.Document.Root.All() {
						page.Document.File.Slice(n.Span)
						for _, attr := range n.Attrs {
							page.Document.File.Slice(attr.Span)
							page.Document.File.Slice(attr.ValueSpan)
						}
					}
				}
			}
		}
	}
}
