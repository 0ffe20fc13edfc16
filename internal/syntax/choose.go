package syntax

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/nearest"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/template"
)

// OtherExtensions lists the extensions of the template and programming languages that no reader takes.
func OtherExtensions() []string { return strings.Fields(otherExtensions) }

// otherTemplates are those in which the text is the page.
const otherTemplates = " " +
	"pug jade haml slim slime cshtml vbhtml razor aspx ascx master asp jsp jspx jspf ftl ftlh vm gsp peb pebble jte kte " +
	"eex heex leex sface templ qtpl jet plush tera latte volt smarty mako cfm cfml leaf edge eta marko riot webc " +
	"gjs gts hamlet xsl xslt rhtml ctp "

const otherExtensions = otherTemplates + "inc module theme rst " +
	"go py rb java kt scala groovy cs fs vb rs ex exs erl gleam elm hs ml re res purs clj cljs cljc dart swift " +
	"c cc cpp h hpp ino sh cgi lua pl pm r jl cr nim zig coffee civet imba "

// hasExtensionIn reports whether a file's extension is in a list with a space around each.
func hasExtensionIn(list, path string) bool {
	extension, found := strings.CutPrefix(strings.ToLower(filepath.Ext(path)), ".")
	return found && strings.Contains(list, " "+extension+" ")
}

// CheckName returns an error unless name is one of Syntaxes.
func CheckName(name string) error {
	if slices.Contains(Syntaxes(), name) {
		return nil
	}
	return nearest.Unknown("syntax", name, Syntaxes())
}

// Syntaxes lists the names that Options.Syntax takes.
func Syntaxes() []string {
	return []string{
		dom.HTML, dom.Angular, dom.Astro, dom.Blade, dom.EJS, dom.ERB, dom.Go, dom.Handlebars,
		dom.Jinja, dom.JSX, dom.Liquid, dom.Markdown, dom.MDX, dom.PHP, dom.Svelte, dom.Vue,
	}
}

// syntaxOf returns the syntax that a file's name settles, or "", and whether the name is one of a page or a template.
func syntaxOf(path string) (syntax string, known bool) {
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".html", ".htm", ".xhtml", ".shtml", ".tmpl", ".tpl":
		return "", true
	case ".vue", ".svelte", ".astro", ".liquid", ".erb", ".ejs":
		return extension[1:], true
	case ".gohtml", ".gotmpl":
		return dom.Go, true
	case ".jinja", ".jinja2", ".j2", ".njk", ".nunjucks", ".twig", ".djhtml":
		return dom.Jinja, true
	case ".hbs", ".handlebars", ".mustache":
		return dom.Handlebars, true
	case ".php", ".phtml":
		if strings.HasSuffix(strings.ToLower(path), ".blade.php") {
			return dom.Blade, true
		}
		return dom.PHP, true
	case ".md", ".markdown":
		return dom.Markdown, true
	case ".mdx":
		return dom.MDX, true
	}
	if modules.IsScript(path) {
		return dom.JSX, true
	}
	if hasExtensionIn(otherExtensions, path) {
		return dom.NoReader, true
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
	return syntax == dom.JSX || syntax == dom.Markdown || syntax == dom.MDX || syntax == dom.NoReader
}

// MayImport reports whether a file is of a kind that imports packages.
func MayImport(path string, options Options) bool {
	syntax, _ := syntaxOf(path)
	return slices.Contains([]string{dom.JSX, dom.MDX, dom.Vue, dom.Svelte, dom.Astro}, cmp.Or(options.Syntax, syntax))
}

// OnlySearches reports whether a file is in a language that no reader takes.
func OnlySearches(path string, options Options) bool {
	syntax, _ := syntaxOf(path)
	return syntax == dom.NoReader && options.Syntax == ""
}

// pickSyntax goes by the option, then by the file's extension, then by the file's content.
func (d *Draft) pickSyntax() (syntax string, inferred bool) {
	file, options := d.File, d.options
	switch syntax, _ = syntaxOf(file.Name); {
	case options.Syntax != "":
		return options.Syntax, false
	case syntax != "":
		return syntax, false
	case strings.HasSuffix(strings.ToLower(file.Name), ".component.html") && !d.isBuilt():
		return dom.Angular, false
	}
	if syntax = template.Detect(file); syntax == "" || d.isBuilt() {
		return dom.HTML, false
	}
	return syntax, true
}

// isBuilt reports whether the file lies in a folder of built output.
func (d *Draft) isBuilt() bool { return InOutputFolder(cmp.Or(d.options.Path, d.File.Name)) }

// InOutputFolder reports whether a path leads through a folder that generators write their output to.
func InOutputFolder(path string) bool {
	for folder := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(path)), "/") {
		if modules.IsOutputFolder(folder) {
			return true
		}
	}
	return false
}
