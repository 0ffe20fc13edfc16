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
