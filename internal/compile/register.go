package compile

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/webmcp"
)

// MaxNameLength is the length of the longest tool name that registers.
const MaxNameLength = 128

// ValidName reports whether the browser accepts name for a tool.
func ValidName(name string) bool {
	return name != "" && len(name) <= MaxNameLength && strings.Trim(name, ascii.Letters+ascii.Digits+"_.-") == ""
}

// register lists the tools that the browser accepts, in source order, and says why not for the rest.
func (p *Page) register(tools []*Tool) {
	slices.SortStableFunc(tools, func(a, b *Tool) int { return p.Document.File.Compare(a.Node.Place(), b.Node.Place()) })
	type claim struct {
		name   string
		branch *dom.Branch
	}
	claims := map[claim]*Tool{}
	winner := func(tool *Tool) *Tool {
		// Only a tool that is rendered whenever this one is can be sure to take its name.
		for branch := tool.Node.Branch; ; branch = branch.Parent {
			if first := claims[claim{tool.Name, branch}]; first != nil || branch == nil {
				return first
			}
		}
	}
	for _, tool := range tools {
		omitted := OmittedForm{Node: tool.Node, Name: tool.Name, Tool: tool, Reason: refusal(tool)}
		if omitted.Reason == "" && tool.Knows(webmcp.PartName) {
			if omitted.Winner = winner(tool); omitted.Winner != nil {
				omitted.Reason = webmcp.DuplicateName
			} else {
				claims[claim{tool.Name, tool.Node.Branch}] = tool
			}
		}
		if omitted.Reason != "" {
			p.OmittedForms = append(p.OmittedForms, omitted)
		} else {
			p.Tools = append(p.Tools, tool)
		}
	}
	slices.SortStableFunc(p.Tools, func(a, b *Tool) int { return strings.Compare(a.Name, b.Name) })
}

// refusal returns why the tool's own declaration stops it from registering, or "".
func refusal(tool *Tool) webmcp.Reason {
	isForm := tool.Kind == webmcp.FormTool
	switch {
	case tool.Knows(webmcp.PartName) && isForm && tool.Node.Attr("toolname") == nil:
		return webmcp.MissingName
	case tool.Knows(webmcp.PartName) && !ValidName(tool.Name):
		return webmcp.InvalidName
	case tool.Knows(webmcp.PartDescription) && isForm && tool.Node.Attr("tooldescription") == nil:
		return webmcp.MissingDescription
	}
	return scriptRefusal(tool)
}

func (p *Page) omitUnseen(form *dom.Node, reason webmcp.Reason) {
	if form.DeclaresTool() {
		name, _ := form.Value("toolname")
		p.OmittedForms = append(p.OmittedForms, OmittedForm{Node: form, Name: name, Reason: reason, Outer: form.ParserForm})
	}
}

func (p *Page) noteLostForms() {
	for _, form := range p.Document.LostForms {
		if form.ParserForm != nil {
			p.omitUnseen(form, webmcp.NestedForm)
		} else {
			p.omitUnseen(form, webmcp.InNoscript)
		}
	}
}

func (p *Page) noteUnreachableForms(scope *tree) {
	for _, form := range scope.foreignForms {
		p.omitUnseen(form, webmcp.ForeignForm)
	}
	for _, content := range scope.templates {
		for below := range content.All() {
			if below.Is("form") {
				p.omitUnseen(below, webmcp.InTemplate)
			}
		}
	}
}
