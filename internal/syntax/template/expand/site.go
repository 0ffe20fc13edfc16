package expand

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// lineEnds is what an engine does with the line end after a statement.
type lineEnds uint8

const (
	keepsLineEnd lineEnds = iota
	dropsLineEnd
	// dropsLine drops the whole line if the statement is alone on it.
	dropsLine
	mayDropLineEnd
)

// dialect is all that decides how a file is parsed.
type dialect struct {
	language expr.Language
	lineEnds lineEnds
	isBlade  bool
	// isProse is set for Markdown.
	isProse bool
}

// site is the application or static site that a page belongs to.
type site struct {
	dialect
	project *source.Project
	page    *source.File
	// root is the site's folder, or "". templates are the folders that includes are looked for in, in order.
	root      string
	templates []string
	// data is the folder of data files, and config the text of Eleventy's settings.
	data, config string

	isJekyll, isEleventy bool
	// isJavaScript is set if the engine is written in that, and so orders an object's keys as it does.
	isJavaScript bool
	// keepsIncludes is set if Markdown leaves alone what is included in it.
	keepsIncludes bool
}

// siteOf returns nil for a syntax that has no front end.
func siteOf(project *source.Project, page *source.File, syntax string) *site {
	s := &site{project: project, page: page}
	extension := strings.ToLower(path.Ext(page.Name))
	s.isProse = extension == ".md" || extension == ".markdown"
	switch syntax {
	case dom.Go:
		s.findHugo()
	case dom.Liquid, dom.Jinja, "":
		s.findJinjaOrLiquid(syntax, extension)
	case dom.PHP, dom.Blade:
		s.language, s.lineEnds, s.isBlade = expr.PHP, dropsLineEnd, syntax == dom.Blade
		s.root = project.Nearest(page.Path, "resources")
		s.templates = append(s.below(s.root, "resources/views"), s.above("views")...)
		s.templates = append(s.templates, s.below(project.Nearest(page.Path, "components"), ".")...)
	case dom.ERB:
		s.language, s.lineEnds = expr.Ruby, mayDropLineEnd
		if s.templates = s.above("views"); strings.Contains("/"+page.Path, "/app/") {
			s.lineEnds, s.root = dropsLine, project.Nearest(page.Path, "app")
			s.templates = append(s.templates, s.below(s.root, "app/views")...)
		}
	default:
		return nil
	}
	return s
}

// below returns those of the paths in a folder that exist. The folder "" has none.
func (s *site) below(folder string, names ...string) (found []string) {
	for _, name := range names {
		if name = path.Join(folder, name); folder != "" && (name == "." || s.project.Has(name)) {
			found = append(found, name)
		}
	}
	return found
}

// above returns the folders around the page that have one of these names, nearest first.
func (s *site) above(names ...string) (found []string) {
	for folder := range source.Folders(s.page.Path) {
		if slices.Contains(names, path.Base(folder)) {
			found = append(found, folder)
		}
	}
	return found
}

// within returns a path in each folder of a folder, where it exists.
func (s *site) within(folder, name string) (found []string) {
	for _, entry := range s.project.List(folder) {
		if entry.IsDir() {
			found = append(found, s.below(path.Join(folder, entry.Name()), name)...)
		}
	}
	return found
}

// text returns the content of a file below the site's root, or "".
func (s *site) text(name string) string {
	if s.root == "" {
		return ""
	}
	if file := s.project.File(path.Join(s.root, name)); file != nil {
		return file.Text
	}
	return ""
}

func (s *site) findHugo() {
	s.language, s.keepsIncludes = expr.Go, true
	s.root = s.project.Nearest(s.page.Path, "layouts", "themes")
	if themes := s.above("themes"); len(themes) > 0 {
		s.root = path.Dir(themes[0])
	}
	s.templates = slices.Concat(s.below(s.root, "layouts"), s.above("layouts"))
	// Of several themes, only the settings tell which is used.
	if themes := s.within(path.Join(s.root, "themes"), "layouts"); len(themes) == 1 {
		s.templates = append(s.templates, themes...)
	}
	s.data = path.Join(s.root, "data")
}

var eleventyConfigs = []string{".eleventy.js", "eleventy.config.js", "eleventy.config.mjs", "eleventy.config.cjs", ".eleventy.cjs"}

func (s *site) findJinjaOrLiquid(syntax, extension string) {
	s.language, s.lineEnds = expr.Jinja, mayDropLineEnd
	isPage := s.isProse || extension == ".html" || extension == ".htm"
	switch {
	case extension == ".twig":
		s.language, s.lineEnds = expr.Twig, dropsLineEnd
	case extension == ".njk", extension == ".nunjucks":
		s.language, s.isJavaScript = expr.Nunjucks, true
	case syntax == dom.Liquid:
		s.language = expr.Liquid
	}
	eleventy, includes := s.project.Nearest(s.page.Path, eleventyConfigs...), s.project.Nearest(s.page.Path, "_includes", "_config.yml")
	if s.root = s.project.Nearest(s.page.Path, "package.json"); eleventy == "" && includes != "" && strings.Contains(s.text("package.json"), "@11ty/eleventy") {
		eleventy = s.root
	}
	switch {
	case s.language == expr.Twig:
	case eleventy != "":
		s.findEleventy(eleventy, isPage)
	case includes != "" && (isPage || s.language == expr.Liquid):
		s.language, s.root, s.isJekyll, s.keepsIncludes = expr.Liquid, includes, true, true
		s.templates, s.data = s.below(s.root, "_includes"), path.Join(s.root, "_data")
	case s.language == expr.Liquid:
		s.templates = s.below(s.project.Nearest(s.page.Path, "snippets"), "snippets")
	}
	if s.templates == nil && !s.isJekyll {
		s.findTemplates()
	}
	if s.language == expr.Liquid {
		s.lineEnds = keepsLineEnd
	}
}

// findTemplates guesses the folders that an application loads templates from.
func (s *site) findTemplates() {
	s.templates = s.above("templates", "views", "jinja2")
	if django := s.project.Nearest(s.page.Path, "manage.py"); django != "" {
		s.templates = slices.Concat(s.below(django, "templates"), s.templates, s.within(django, "templates"))
		if s.language == expr.Jinja && len(s.above("jinja2")) == 0 {
			s.lineEnds = keepsLineEnd
		}
	}
	// The outermost folder that has a name is the likeliest to be the one that it is meant from.
	for _, folder := range slices.Backward(slices.Collect(source.Folders(s.page.Path))) {
		s.templates = append(s.templates, s.below(folder, "_includes", ".")...)
	}
}

var eleventySetting = pattern(`(?i)\b(?:set)?(input|includes|data|htmlTemplateEngine|markdownTemplateEngine)(?:Directory\(|["']?\s*:)\s*["']([^"'\n]*)["']`)

func (s *site) findEleventy(root string, isPage bool) {
	s.root, s.isEleventy, s.isJavaScript = root, true, true
	for _, name := range eleventyConfigs {
		s.config += s.text(name)
	}
	settings := map[string]string{}
	for _, found := range eleventySetting().FindAllStringSubmatch(s.config, -1) {
		settings[strings.ToLower(found[1])] = found[2]
	}
	input := path.Join(root, settings["input"])
	includes := cmp.Or(settings["includes"], "_includes")
	if settings["input"] == "" {
		input = cmp.Or(s.project.Nearest(s.page.Path, includes), input) // The command line may name it.
	}
	s.templates, s.data = s.below(input, includes, "."), path.Join(input, cmp.Or(settings["data"], "_data"))
	engine := settings["htmltemplateengine"]
	if s.isProse {
		engine = settings["markdowntemplateengine"]
	}
	if isPage {
		if s.language = expr.Liquid; engine == "njk" || ascii.ContainsAnyOf(s.page.Text, "{% set ", "{% macro ", "{% from ", "{% import ") {
			s.language = expr.Nunjucks
		}
	}
	if !ascii.ContainsAnyOf(s.config, "trimBlocks", "lstripBlocks") {
		s.lineEnds = keepsLineEnd
	}
}

// find returns the first file that has one of the names in a folder of templates, or nil.
func (s *site) find(names ...string) *source.File {
	for _, folder := range s.templates {
		for _, name := range names {
			if file := s.project.File(path.Join(folder, name)); file != nil {
				return file
			}
		}
	}
	return nil
}

// included returns the file that an include in another one names, or nil.
func (s *site) included(from *source.File, name string) *source.File {
	names := []string{name}
	switch {
	case s.isBlade:
		return s.find(strings.ReplaceAll(name, ".", "/") + ".blade.php")
	case s.language == expr.Liquid && path.Ext(name) == "":
		names = []string{name + ".liquid", name}
	}
	if !ascii.HasAnyPrefix(name, "./", "../") {
		return s.find(names...)
	}
	return s.project.File(path.Join(path.Dir(from.Path), names[0]))
}

// offers returns the words of which a file that includes the one at a path must have one.
func (s *site) offers(file string) []string {
	base := path.Base(file)
	stem, _, _ := strings.Cut(base, ".")
	switch {
	case s.language == expr.PHP && !s.isBlade, s.language == expr.Ruby && !strings.HasPrefix(stem, "_"), s.isProse,
		(s.isJekyll || s.isEleventy) && !s.isShared():
		return nil
	case s.isBlade && stem == "index":
		return []string{path.Base(path.Dir(file))}
	case s.language == expr.Ruby:
		return []string{stem[1:]}
	case s.isEleventy, len(s.above("_layouts")) > 0:
		return []string{stem}
	case s.language == expr.Jinja, s.language == expr.Nunjucks, s.language == expr.Twig, s.isJekyll:
		return []string{base}
	}
	words := []string{stem}
	for _, found := range definition().FindAllStringSubmatch(s.page.Text, -1) {
		if found[1] != "main" && found[1] != "content" {
			words = append(words, `"`+found[1]+`"`)
		}
	}
	return words
}

var definition = pattern(`\{\{-?\s*define\s+"([^"]+)"`)
