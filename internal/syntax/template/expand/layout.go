package expand

import (
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/data"
	"github.com/toolform/toolform/internal/syntax/markdown"
)

// This file ties a static site's pages to their layouts, which may make a form of their front matter.

func frontMatter(file *source.File) value {
	all := file.Text[:markdown.FrontMatterEnd(file.Text)]
	fence, rest, _ := strings.Cut(strings.TrimSpace(all), "\n")
	content := rest[:strings.LastIndexByte(rest, '\n')+1]
	if strings.TrimSpace(content) == "" {
		return value{kind: mapping}
	}
	format := "yaml"
	if strings.HasPrefix(fence, "+++") {
		format = "toml"
	}
	return placed(valueOf(data.Parse(format, content)), file, all).asMapping()
}

// placed gives each string in front matter its place, if the text has it just once.
func placed(v value, file *source.File, within string) value {
	if v.kind == text && len(within) < longestText && strings.Count(within, v.text) == 1 {
		start := strings.Index(within, v.text)
		v.origin = file.Place(source.Span{Start: start, End: start + len(v.text)})
	}
	for i, item := range v.items {
		v.items[i] = placed(item, file, within)
	}
	return v
}

// followLayout adds the tools that a page of Jekyll or Eleventy names by its front matter, and its layout renders.
func (e *expander) followLayout() {
	name := e.matter().get("layout")
	if !e.isJekyll && !e.isEleventy || e.isShared() || name.kind != text {
		return
	}
	file := e.find(name.text, name.text+".njk", name.text+".liquid", name.text+".html")
	if e.isJekyll {
		file = e.project.File(path.Join(e.root, "_layouts", name.text+".html"))
	}
	// A layout may be in another language than its page.
	if file != nil && e.isEleventy {
		defer func(own dialect) { e.dialect = own }(e.dialect)
		e.language = siteOf(e.project, file, e.own.scan.Syntax).language
	}
	at := source.Span{End: markdown.FrontMatterEnd(e.page.Text)}
	e.tag, e.form = &statement{span: at, text: e.page.Slice(at)}, formState{count: e.form.count}
	e.write(e.follow(callee{template: e.load(file), hasGlobals: true, isLayout: true, bind: func() {}}).parts...)
}

// mayHaveMoreData reports whether the page's layout may get data for it that isn't read.
func (e *expander) mayHaveMoreData() bool {
	return ascii.ContainsAnyOf(e.page.Text, "eleventyComputed", "pagination:") || strings.Contains(e.text("_config.yml"), "defaults:")
}

// matter returns the page's front matter.
func (e *expander) matter() value {
	const name = "front matter"
	if _, isRead := e.globals[name]; !isRead {
		e.globals[name] = frontMatter(e.page)
	}
	return e.globals[name]
}

// hugoParams returns the front matter of the page that a layout of Hugo renders, if it renders just one.
func (e *expander) hugoParams() value {
	_, layout, _ := strings.Cut("/"+e.page.Path, "/layouts/")
	section, stem, content := path.Dir(layout), strings.TrimSuffix(path.Base(layout), ".html"), path.Join(e.root, "content")
	if e.root == "" || e.project.Search == nil || strings.Contains(section, "partials") || strings.Contains(section, "shortcodes") {
		return value{}
	}
	naming := func(key, name string) []string {
		found := source.Derive(e.project, content+key+name, func() []string {
			return e.project.Search(content, key+": "+name, key+`: "`+name, key+": '"+name, key+` = "`+name, key+" = '"+name)
		})
		return slices.DeleteFunc(slices.Clone(found), func(page string) bool {
			file := e.project.File(page)
			return file == nil || frontMatter(file).get(key).text != name
		})
	}
	var pages []string
	switch {
	case stem == "index", stem == "home":
		pages = e.below(content, "_index.md")
	case !slices.Contains([]string{"single", "page", "list", "section", "baseof"}, stem):
		pages = naming("layout", stem)
	case section != "." && section != "_default" && stem != "baseof":
		pages = naming("type", section)
		for _, entry := range e.project.List(path.Join(content, section)) {
			if isList := stem == "list" || stem == "section"; entry.IsDir() || isList == strings.HasPrefix(entry.Name(), "_index.") {
				pages = append(pages, path.Join(content, section, entry.Name()))
			}
		}
	}
	if slices.Sort(pages); len(slices.Compact(pages)) != 1 || e.project.File(pages[0]) == nil {
		return value{}
	}
	params := frontMatter(e.project.File(pages[0]))
	params = params.merge(params.get("params")).asOpen() // A section may hand down more.
	params.foldsKeys = true
	return params
}
