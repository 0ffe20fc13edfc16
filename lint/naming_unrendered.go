package lint

import (
	"fmt"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

var unrenderedTemplate = &Rule{
	Name: "unrendered-template", Category: Naming, Severity: Error,
	Summary: "Template syntax reached the page, in a name or a description",
	Fires: "A page that is read as the browser reads it (built output, a served page, or `--syntax html`) has `{{ }}`, `{% %}`, " +
		"`<% %>` or `<?php ?>` in the name, title or description of a tool or a parameter. In a tool's name it is an error, " +
		"since the tool doesn't register. Elsewhere it is a warning: the agent reads the raw syntax.",
	Quiet: "Sources that are read as templates, where those parts are unknown.",
	Faulty: `<form toolname="search_products" tooldescription="Search the products of {{ site.title }}.">
  <label>Words to look for <input name="query"></label>
  <button>Search</button>
</form>`,
	mend: []string{"{{ site.title }}", "Acme Tools"},
	check: func(p *pass) {
		for _, tool := range p.declaredTools() {
			check := func(what, text string, node *dom.Node, span source.Span, atMost Severity) {
				if raw := p.page.Unrendered(text); raw != "" {
					p.report(problem{
						tool: tool.Name, node: node, span: span, atMost: atMost,
						message: fmt.Sprintf("%s holds the unrendered template syntax %s", what, quote(raw)),
						help:    "render the page before it is published; if this file is a source, name its language with --syntax",
					})
				}
			}
			of := " of tool " + quote(tool.Name)
			check("the tool's name", tool.Name, tool.Node, tool.NameSpan, Error)
			check("the title"+of, tool.Title, tool.Node, tool.TitleSpan, Warning)
			check("the description"+of, tool.Description, tool.Node, tool.DescriptionSpan, Warning)
			for _, parameter := range tool.Parameters {
				node := parameterElement(tool, parameter)
				check("the name of a parameter"+of, parameter.Name, node, parameter.Span, Warning)
				if p.page.Unrendered(parameter.Description) != "" {
					check("the description of parameter "+quote(parameter.Name), parameter.Description, node, parameter.DescriptionSpan, Warning)
				}
			}
		}
	},
}

// unrendered reports whether a text is left to unrendered-template.
func (p *pass) unrendered(tool *compile.Tool, text string) bool {
	return p.page.Unrendered(text) != "" && p.levelOf(unrenderedTemplate, tool.Name, tool.Node) != Off
}
