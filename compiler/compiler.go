// Package compiler turns a page's declarative forms into the WebMCP tools that
// Chromium registers for it, without a browser. It keeps the place of every
// form and control, and the reason for each that it leaves out.
package compiler

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax"
)

// ChromiumVersion is the major version of Chromium whose behaviour is modelled.
const ChromiumVersion = 156

// The parts of a parsed file that results point to.
type (
	// Document is a parsed file, as [Parse] returns it.
	Document = dom.Document
	// Node is an element of a [Document], with its Name, Attrs, Span, Parent and Children.
	Node = dom.Node
	// Registration is a call of registerTool, with the values of its arguments.
	Registration = dom.Registration
	// Unread is a declaration that couldn't be read, with its Span, its Reason, and its Name if that shows.
	Unread = dom.Unread
	// Span is a range of bytes, Start to End, in a file's decoded text.
	Span = source.Span
	// Position is a Line and a Column, counted from 1 and in code points.
	Position = source.Position
)

// Options say how to read a file. The zero value suits most callers.
type Options struct {
	// Syntax is one of [Syntaxes]; "html" reads any file as a browser would.
	// If empty, the file's name decides.
	Syntax string
	// WholePage keeps every element in the [Document]. Otherwise markup that
	// has no bearing on the tools may be left out, which is much faster.
	WholePage bool
}

// Syntaxes lists the values that [Options.Syntax] takes.
func Syntaxes() []string { return syntax.Syntaxes() }

// Compile returns the tools of one file. name is used to pick the syntax and in
// results; the file isn't opened. It is an error if content can't be read whole.
// The page keeps no reference to content.
func Compile(name string, content []byte, options Options) (*Page, error) {
	document, err := Parse(name, content, options)
	if err != nil {
		return nil, err
	}
	return CompileDocument(document)
}

// Parse is the first half of [Compile].
func Parse(name string, content []byte, options Options) (*Document, error) {
	return syntax.Read(name, content, syntax.Options(options))
}

// CompileDocument is the second half of [Compile].
func CompileDocument(document *Document) (*Page, error) {
	page := &Page{File: document.File.Name, Document: document, Unread: document.Unread}
	tools, err := page.compileTrees()
	if err != nil {
		return nil, err
	}
	page.register(withScriptTools(document, tools))
	page.noteLostForms()
	slices.SortStableFunc(page.OmittedForms, func(a, b OmittedForm) int {
		return cmp.Compare(a.Node.Span.Start, b.Node.Span.Start)
	})
	return page, nil
}

// compileTrees compiles the forms of the document and of each shadow root.
func (p *Page) compileTrees() ([]*Tool, error) {
	var tools []*Tool
	described := 0
	for roots := []*Node{p.Document.Root}; len(roots) > 0; roots = roots[1:] {
		scope := indexTree(roots[0])
		roots = append(roots, scope.shadowRoots...)
		p.noteUnreachableForms(scope)
		p.Strays = append(p.Strays, scope.strays...)
		for _, form := range scope.forms {
			if !declaresTool(form) {
				continue
			}
			tool, err := scope.compileForm(form, p.Document)
			if err != nil {
				return nil, err
			}
			// One label or fieldset can describe many parameters, so schemas can outgrow their file.
			for _, parameter := range tool.Parameters {
				described += len(parameter.Description)
			}
			if described > source.MaxSize {
				return nil, fmt.Errorf("the parameters' descriptions are longer in all than the limit of %d MiB", source.MaxSize>>20)
			}
			tools = append(tools, tool)
		}
	}
	return tools, nil
}
