// Package compile does what Chromium does with a page's forms and calls of registerTool. It ties
// each tool to its elements, and keeps the reason for each form and control that it leaves out.
package compile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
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
		return cmp.Compare(a.Node.Span.Start, b.Node.Span.Start)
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
