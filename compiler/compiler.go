// Package compiler gives the WebMCP tools that Chromium registers for a page, without a
// browser. It says where each is declared, and why a form or a field is left out.
package compiler

import (
	"io/fs"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/syntax"
	"github.com/toolform/toolform/webmcp"
)

// ChromiumVersion is the major version of Chromium whose behaviour is modelled.
const ChromiumVersion = compile.ChromiumVersion

// Options say how to read a file. The zero value suits most callers.
type Options struct {
	// Syntax is one of [Syntaxes]; "html" reads any file as a browser would.
	// If it is empty, the file's name decides, and for an .html file its content.
	Syntax string
	// Path is the file's path within its project, if its name is not. Under dist, _site,
	// public, build or out, an .html file is built output and is never taken for a template.
	Path string
	// WholePage keeps the markup that has no bearing on the tools, which is much slower.
	// The linter's NeedsWholePage says whether its config asks for that.
	WholePage bool
	// FS, if not nil, holds the file's project, in which the file lies at Path or else at its name.
	// Imports and includes are followed within it. Without it, what they bring is unknown.
	FS fs.FS
	// MayUseWrapper reads a file even if it doesn't mention WebMCP, since a function,
	// a component or a partial that it uses from FS may make a tool of what it is given.
	MayUseWrapper bool
}

// Syntaxes lists the values that [Options.Syntax] takes.
func Syntaxes() []string { return syntax.Syntaxes() }

// Page is the tools of one file, with what the linter needs to check them.
type Page struct {
	webmcp.Page
	link //nolint:unused // Its methods let compile.Of find the compiled page.
}

type link = compile.Link //nolint:unused // An unexported name hides the field.

// Position returns the line and column of an offset in the page's file.
func (p *Page) Position(offset int) webmcp.Position {
	return compile.Of(p).Document.File.Position(offset)
}

// Compile returns the tools of one file. It depends on its arguments alone: name picks the syntax
// and stands in results, and no file is opened but in [Options.FS]. The page keeps no reference to content.
// If content can't be read whole, the error is a [*webmcp.Error].
func Compile(name string, content []byte, options Options) (*Page, error) {
	compiled, err := compile.File(name, content, compile.Options(options))
	if err != nil {
		return nil, err
	}
	page := &Page{Page: compiled.Result()}
	compile.Attach(page, compiled)
	return page, nil
}
