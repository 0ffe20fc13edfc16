package syntax

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/jsx"
	"github.com/toolform/toolform/internal/syntax/template"
)

// HTML names the syntax of a page that is read as the browser reads it.
const HTML = "html"

// unknownLanguage stands for the syntax of a file that no reader takes, and that is only searched for tools.
const unknownLanguage = "unknown"

// OtherExtensions lists the extensions of the template and programming languages that no reader takes.
func OtherExtensions() []string { return strings.Fields(otherExtensions) }

const otherExtensions = " " +
	// Templates
	"pug jade haml slim slime cshtml vbhtml razor aspx ascx master asp jsp jspx jspf ftl ftlh vm gsp peb pebble jte kte " +
	"eex heex leex sface templ qtpl jet plush tera latte volt smarty mako cfm cfml leaf edge eta marko riot webc " +
	"gjs gts hamlet xsl xslt rhtml ctp inc module theme rst " +
	// Programs
	"go py rb java kt scala groovy cs fs vb rs ex exs erl gleam elm hs ml re res purs clj cljs cljc dart swift " +
	"c cc cpp h hpp ino sh cgi lua pl pm r jl cr nim zig coffee civet imba "

// Syntaxes lists the names that Options.Syntax takes.
func Syntaxes() []string {
	return []string{
		HTML, template.Angular, template.Astro, template.Blade, template.EJS, template.ERB, template.Go, template.Handlebars,
		template.Jinja, jsx.Syntax, template.Liquid, template.Markdown, jsx.MDX, template.PHP, template.Svelte, template.Vue,
	}
}

// syntaxOf returns the syntax that a file's name settles, or "", and whether the name is one of a page or a template.
func syntaxOf(path string) (syntax string, known bool) {
	name := strings.ToLower(filepath.Base(path))
	switch extension := filepath.Ext(name); extension {
	case ".html", ".htm", ".xhtml", ".shtml", ".tmpl", ".tpl":
		return "", true
	case ".vue", ".svelte", ".astro", ".liquid", ".erb", ".ejs":
		return extension[1:], true
	case ".gohtml", ".gotmpl":
		return template.Go, true
	case ".jinja", ".jinja2", ".j2", ".njk", ".nunjucks", ".twig", ".djhtml":
		return template.Jinja, true
	case ".hbs", ".handlebars", ".mustache":
		return template.Handlebars, true
	case ".php", ".phtml":
		if strings.HasSuffix(name, ".blade.php") {
			return template.Blade, true
		}
		return template.PHP, true
	case ".md", ".markdown":
		return template.Markdown, true
	case ".mdx":
		return jsx.MDX, true
	case "":
	default:
		if strings.Contains(otherExtensions, " "+extension[1:]+" ") {
			return unknownLanguage, true
		}
	}
	if jsx.Reads(name) {
		return jsx.Syntax, true
	}
	return "", false
}

// Reads reports whether a walk of a folder should pick up the file at path.
// No option changes that, so none can hide a file from a check.
func Reads(path string) bool {
	_, known := syntaxOf(path)
	return known
}

// HasOwnSyntax reports whether a file's extension settles its syntax, as ".html" doesn't.
func HasOwnSyntax(path string) bool {
	syntax, _ := syntaxOf(path)
	return syntax != ""
}

// IsScriptOrProse reports whether a file is of a kind that lies beside templates and pages without being one.
func IsScriptOrProse(path string) bool {
	syntax, _ := syntaxOf(path)
	return syntax == jsx.Syntax || syntax == template.Markdown || syntax == jsx.MDX || syntax == unknownLanguage
}

// mayImport reports whether a file is of a kind that imports packages.
func mayImport(path string, options Options) bool {
	syntax, _ := syntaxOf(path)
	return slices.Contains([]string{jsx.Syntax, jsx.MDX, template.Vue, template.Svelte, template.Astro}, cmp.Or(options.Syntax, syntax))
}

// OnlySearches reports whether a file is in a language that no reader takes.
func OnlySearches(path string, options Options) bool {
	syntax, _ := syntaxOf(path)
	return syntax == unknownLanguage && options.Syntax == ""
}

// pickSyntax goes by the option, then by the file's extension, then by the file's content.
func pickSyntax(file *source.File, options Options) (syntax string, inferred bool) {
	switch syntax, _ = syntaxOf(file.Name); {
	case options.Syntax != "":
		return options.Syntax, false
	case syntax != "":
		return syntax, false
	case strings.HasSuffix(strings.ToLower(file.Name), ".component.html") && !isBuilt(file.Name):
		return template.Angular, false
	}
	if syntax = template.Detect(file); syntax == "" || isBuilt(file.Name) {
		return HTML, false
	}
	return syntax, true
}

// isBuilt reports whether a file is served, or lies in a folder of built output.
// The answer is the same from any working folder, and the folders above the
// file's project don't count: a checkout at /build/app holds sources.
func isBuilt(name string) bool {
	path, err := filepath.Abs(name)
	if err != nil || strings.Contains(name, "://") {
		return true
	}
	built, builtIfNested := false, false
	for folder := filepath.Dir(path); folder != path; path, folder = folder, filepath.Dir(folder) {
		isOutput := slices.Contains([]string{"dist", "_site", "public", "build", "out"}, strings.ToLower(filepath.Base(folder)))
		switch isRoot := isProjectRoot(folder); {
		case isOutput && isRoot:
			// Output may be a repository or a package of its own.
			builtIfNested = true
		case isOutput:
			built = true
		case isRoot:
			return built || builtIfNested
		}
	}
	return built
}

func isProjectRoot(folder string) bool {
	return slices.ContainsFunc([]string{".git", "toolform.toml", "package.json", "go.mod", "composer.json", "Gemfile", "pyproject.toml"},
		func(name string) bool {
			_, err := os.Lstat(filepath.Join(folder, name))
			return err == nil
		})
}
