package expand

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markdown"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// This file tells whether a variable may come from a file that the page doesn't lead to.

// unpassed is a variable that an include or a component reads and isn't given.
type unpassed struct {
	name       string
	isIsolated bool
}

// isAbsent reports whether nothing is seen to give a variable to the include or the component at hand.
func (e *expander) isAbsent(name string) bool {
	switch {
	case e.isIsolated && !e.isBlade:
		return e.language != expr.Twig || !e.mayBeTwigGlobal(name)
	case e.root == "" || e.project.Search == nil:
		return false
	case e.isEleventy:
		return len(e.filesWith(e.root, "\n"+name+":")) == 0 && !e.isSetByOtherPage(name) &&
			!e.isUsedAround(`\{%[^%]*\b`+regexp.QuoteMeta(name)+`\b`)
	case !e.isBlade:
		return false
	case e.isIsolated:
		return !e.isPassedByPHP(name, "View::share(", "View::composer(", "view()->")
	}
	// The page may itself be included, with the variables that it uses. As a component without @props, it has all its attributes.
	variable := regexp.QuoteMeta(name) + `\b`
	if regexp.MustCompile(variable).MatchString(e.page.Text) || len(e.above("components")) > 0 && !strings.Contains(e.page.Text, "@props") {
		return false
	}
	return !e.isPassedByPHP(name, "View::share(", "View::composer(", "view()->", "view(", "View::make(") &&
		!e.isUsedAround(variable+`|['"]`+regexp.QuoteMeta(strings.TrimPrefix(name, "$"))+`['"]\s*=>`)
}

// filesWith returns the source files below a folder that hold any of the words.
func (s *site) filesWith(folder string, words ...string) (files []*source.File) {
	if s.project == nil || s.project.Search == nil {
		return nil
	}
	key := folder + "\x00" + strings.Join(words, "\x00")
	for _, name := range source.Derive(s.project, key, func() []string { return s.project.Search(folder, words...) }) {
		if file := s.project.File(name); file != nil {
			files = append(files, file)
		}
	}
	return files
}

// isUsedAround reports whether a template that includes or extends the page, directly or not, matches a pattern.
func (e *expander) isUsedAround(variable string) bool {
	if e.around == nil {
		e.around = []*source.File{e.page}
		for i := 0; i < len(e.around) && (e.isBlade || e.isShared()); i++ {
			stem, _, _ := strings.Cut(path.Base(e.around[i].Path), ".")
			includes := regexp.MustCompile(`(?:include|extends|@each|@component)[^\n%>]*?['"/.\s]` + regexp.QuoteMeta(stem) + `['".\s]`)
			for _, file := range e.filesWith(e.root, stem) {
				if !slices.ContainsFunc(e.around, func(seen *source.File) bool { return seen.Path == file.Path }) && includes.MatchString(file.Text) {
					e.around = append(e.around, file)
				}
			}
		}
	}
	uses := pattern(variable)
	return slices.ContainsFunc(e.around[1:], func(file *source.File) bool { return uses().MatchString(file.Text) })
}

var passedToView = pattern(`['"](\w+)['"](?:\s*=>|\]\s*=[^=])|(?:with|share)(?:\(\s*['"])?(\w+)|compact\(([^)]*)|public\s+[\w?|\\ ]*\$(\w+)`)

// isPassedByPHP reports whether a Laravel app's code that holds any of the words may give a view a variable.
func (s *site) isPassedByPHP(name string, words ...string) bool {
	for _, folder := range s.below(s.root, "app", "routes") {
		for _, file := range s.filesWith(folder, words...) {
			passed := source.Derive(s.project, file.Path, func() map[string]bool {
				names := map[string]bool{}
				for _, match := range passedToView().FindAllStringSubmatch(file.Text, -1) {
					for word := range strings.FieldsFuncSeq(strings.Join(match[1:], " "), func(r rune) bool { return !ascii.IsWordByte(byte(r)) }) {
						names["$"+strings.ToLower(word)] = true
					}
				}
				return names
			})
			if passed[strings.ToLower(name)] && !strings.Contains(file.Path, "/View/Components/") {
				return true
			}
		}
	}
	return false
}

// mayBeTwigGlobal reports whether an app may give a variable to all its templates. Craft's editors can add any.
func (s *site) mayBeTwigGlobal(name string) bool {
	root := cmp.Or(s.project.Nearest(s.page.Path, "composer.json"), ".")
	has := func(file string, words ...string) bool {
		found := s.project.File(path.Join(root, file))
		return found != nil && ascii.ContainsAnyOf(found.Text, words...)
	}
	isNamed := func(file *source.File) bool { return ascii.ContainsAnyOf(file.Text, "'"+name+"'", `"`+name+`"`) }
	return has("composer.json", "craftcms/") || has("config/packages/twig.yaml", " "+name+":") ||
		slices.ContainsFunc(s.filesWith(root, "addGlobal(", "getGlobals("), isNamed)
}

// isSetByOtherPage reports whether Eleventy's data for the page may be overridden by a layout's front
// matter or, if the page is itself a layout or an include, by the data of a page that uses it.
func (s *site) isSetByOtherPage(name string) bool {
	isSetter := func(file *source.File) bool {
		other := site{page: file, templates: s.templates}
		return file.Path != s.page.Path && (s.isShared() || other.isShared()) &&
			strings.Contains(file.Text[:markdown.FrontMatterEnd(file.Text)], "\n"+name+":")
	}
	if slices.ContainsFunc(s.filesWith(s.root, "\n"+name+":"), isSetter) {
		return true
	}
	return s.isShared() && slices.ContainsFunc(source.Derive(s.project, "folder data:"+s.root, func() []string { return s.folderData(s.root) }),
		func(file string) bool {
			all := s.readData(file)
			return all.get(name).kind != undefined || all.get("eleventyComputed").get(name).kind != undefined
		})
}

// folderData lists the files below a folder in which Eleventy finds the data of a folder or of one page.
func (s *site) folderData(folder string) (files []string) {
	for _, entry := range s.project.List(folder) {
		switch name := entry.Name(); {
		case entry.IsDir() && !ascii.HasAnyPrefix(name, ".", "_", "node_modules"):
			files = append(files, s.folderData(path.Join(folder, name))...)
		case strings.Contains(name, ".11tydata."), name == path.Base(folder)+".json":
			files = append(files, path.Join(folder, name))
		}
	}
	return files
}
