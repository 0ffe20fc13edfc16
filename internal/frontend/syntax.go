package frontend

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/htmlsyntax"
	"github.com/toolform/toolform/internal/jsx"
	"github.com/toolform/toolform/internal/script"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/template"
)

const html = "html"

// Syntaxes lists the names that Options.Syntax takes.
func Syntaxes() []string {
	return []string{
		html, template.Angular, template.Astro, template.Blade, template.EJS, template.ERB, template.Go, template.Handlebars,
		template.Jinja, jsx.Syntax, template.Liquid, template.Markdown, template.PHP, template.Svelte, template.Vue,
	}
}

// syntaxOf returns the syntax that a file's name settles, or "", and whether the name is one of a page or a template.
func syntaxOf(path string) (syntax string, known bool) {
	name := strings.ToLower(filepath.Base(path))
	switch extension := filepath.Ext(name); extension {
	case ".html", ".htm", ".tmpl":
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
	return syntax == jsx.Syntax || syntax == template.Markdown
}

// Parse is the second half of Read.
func (d *Draft) Parse() (*dom.Document, error) {
	var document *dom.Document
	var holes []source.Span
	var err error
	switch {
	case d.syntax == "":
		return &dom.Document{File: d.File, Root: &dom.Node{}}, nil
	case d.syntax == jsx.Syntax:
		if document, err = jsx.Parse(d.File, d.options.WholePage); err != nil {
			return nil, err
		}
		return document, template.AddInlineTemplates(document)
	case d.syntax != html:
		document, holes, err = template.Parse(d.File, d.syntax)
	case d.outline == nil:
		document, err = htmlsyntax.Parse(d.File)
	default:
		document, err = d.outline.Parse()
	}
	if err != nil {
		return nil, err
	}
	document.Inferred = d.inferred
	return document, script.ReadInline(document, holes)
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
		return html, false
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
