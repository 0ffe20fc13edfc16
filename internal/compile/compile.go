// Package compile does what Chromium does with a page's forms and calls of registerTool. It ties
// each tool to its elements, and keeps the reason for each form and control that it leaves out.
package compile

import (
	"fmt"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax"
	"github.com/toolform/toolform/internal/syntax/template"
)

// ChromiumVersion is the major version of Chromium whose behaviour is modelled.
const ChromiumVersion = 156

// Compile returns the tools of a document.
func Compile(document *dom.Document) (*Page, error) {
	page := &Page{Document: document}
	tools, err := page.compileTrees()
	if err != nil {
		return nil, err
	}
	page.register(withScriptTools(document, tools))
	page.noteLostForms()
	slices.SortStableFunc(page.OmittedForms, func(a, b OmittedForm) int {
		return document.File.Compare(a.Node.Place(), b.Node.Place())
	})
	return page, nil
}

// compileTrees compiles the forms of the document and of each shadow root.
func (p *Page) compileTrees() ([]*Tool, error) {
	var tools []*Tool
	described := 0
	for roots := []*dom.Node{p.Document.Root}; len(roots) > 0; roots = roots[1:] {
		scope := indexTree(roots[0])
		roots = append(roots, scope.shadowRoots...)
		p.noteUnreachableForms(scope)
		p.Strays = append(p.Strays, scope.strays...)
		for _, form := range scope.forms {
			if !form.DeclaresTool() {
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

// Options say how to read a file.
type Options = syntax.Options

// OpenFile is a file whose syntax is settled, and that isn't parsed yet.
type OpenFile = syntax.Draft

// Open decodes a file and picks its syntax, which is all that the linter needs to find its outline.
func Open(name string, content []byte, options Options) (*syntax.Draft, error) {
	draft, err := syntax.Open(name, content, options)
	return draft, source.ErrorIn(name, err)
}

// Draft parses a file that is open, and returns its tools. An error is a [*webmcp.Error].
func Draft(draft *syntax.Draft) (page *Page, err error) {
	document, err := draft.Parse()
	if err == nil {
		page, err = Compile(document)
	}
	return page, source.ErrorIn(draft.File.Name, err)
}

// File returns the tools of a file. An error is a [*webmcp.Error].
func File(name string, content []byte, options Options) (*Page, error) {
	draft, err := Open(name, content, options)
	if err != nil {
		return nil, err
	}
	return Draft(draft)
}

// Unrendered returns the first piece of a template language in a text that the agent gets as it is written, or "".
func (p *Page) Unrendered(text string) string {
	if p.Document.Syntax != dom.HTML {
		return ""
	}
	return template.Unrendered(text)
}
