package lsp

import (
	"fmt"
	"path"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/webmcp"
)

// hover describes what the agent gets of the tag at a position, or returns nil.
func (a *analysis) hover(at position, markdown bool) *hover {
	if a.page == nil {
		return nil
	}
	search := subjectSearch{file: a.page.File, offset: a.locator.offset(at)}
	search.page(compile.Of(a.page))
	if search.describe == nil {
		return nil
	}
	text := hoverText{markdown: markdown}
	search.describe(&text)
	return &hover{text.content(), a.locator.textRange(search.span)}
}

// subjectSearch finds the narrowest thing at an offset that can be described.
// Of two in the same place, the first stays.
type subjectSearch struct {
	file     string
	offset   int
	span     source.Span
	describe func(*hoverText)
}

func (s *subjectSearch) offer(span source.Span, describe func(*hoverText)) {
	if span.Contains(s.offset) && (s.describe == nil || span.End-span.Start < s.span.End-s.span.Start) {
		s.span, s.describe = span, describe
	}
}

// spanOf returns a node's span or, if it lies in another file, that of the tag or the call that leads there.
func spanOf(node *dom.Node) source.Span {
	for node.Via != nil && source.IsElsewhere(node.Span) {
		node = node.Via
	}
	return node.Span
}

func (s *subjectSearch) page(page *compile.Page) {
	for _, tool := range page.Tools {
		s.tool(tool, func(text *hoverText) { describeTool(text, tool) }, func(*hoverText) {})
	}
	for _, form := range page.OmittedForms {
		describe := func(text *hoverText) { text.fact("Not a tool", text.prose(form.Reason.Explain())) }
		if form.Tool == nil {
			s.offer(spanOf(form.Node), describe)
			continue
		}
		s.tool(form.Tool, describe, func(text *hoverText) { text.fact("Its form is not a tool", text.prose(form.Reason.Explain())) })
	}
	for _, stray := range page.Strays {
		s.offer(spanOf(stray), func(text *hoverText) { text.fact("Left out", "its form attribute names no form") })
	}
}

// tool offers a tool and its parts. preface is written before a part's description.
func (s *subjectSearch) tool(tool *compile.Tool, describe, preface func(*hoverText)) {
	s.offer(spanOf(tool.Node), describe)
	// In a form these are attributes, and the whole tag is the subject.
	if tool.Kind == webmcp.ScriptTool {
		s.offer(tool.NameSpan, describe)
		s.offer(tool.DescriptionSpan, describe)
	}
	offerPart := func(span source.Span, describe func(*hoverText)) {
		s.offer(span, func(text *hoverText) { preface(text); describe(text) })
	}
	for _, parameter := range tool.Parameters {
		describe := func(text *hoverText) { describeParameter(text, tool, parameter) }
		if len(parameter.Controls) == 0 {
			offerPart(parameter.Span, describe)
		}
		for _, control := range parameter.Controls {
			offerPart(spanOf(control.Node), describe)
			for _, label := range control.Labels {
				offerPart(spanOf(label), describe)
			}
		}
		for _, choice := range parameter.Choices {
			if choice.Node != nil {
				offerPart(spanOf(choice.Node), describe)
			}
		}
		if parameter.Fieldset != nil {
			offerPart(spanOf(parameter.Fieldset), describe)
		}
	}
	for _, omission := range tool.Omitted {
		if omission.Reason != webmcp.NotAField {
			offerPart(spanOf(omission.Control.Node), func(text *hoverText) { describeOmission(text, omission) })
		}
	}
	// An unknown outside the form's own tag is a component or an include.
	for _, unknown := range tool.Unknowns {
		if unknown.Part == webmcp.PartParameters && unknown.File == s.file && !s.covers(unknown.Span) {
			offerPart(unknown.Span, func(text *hoverText) { describeUnknown(text, unknown) })
		}
	}
}

// covers reports whether span lies in the subject found so far.
func (s *subjectSearch) covers(span source.Span) bool {
	return s.describe != nil && s.span.Start <= span.Start && span.End <= s.span.End
}

func describeTool(text *hoverText, tool *compile.Tool) {
	text.paragraph(text.strong("Tool") + " " + text.code(tool.Name) + ": " + report.SubmitterOf(&tool.Tool).Clause)
	if tool.Description != "" {
		text.paragraph(text.code(tool.Description))
	}
	text.schema(tool.InputSchema)
	for _, omission := range tool.Omissions {
		what := "a control"
		if omission.Control.Key != "" {
			what = text.code(omission.Control.Key)
		}
		where := fmt.Sprint("on line ", omission.Control.Node.Line)
		if file := omission.Control.Node.File; file != tool.File {
			where += " of " + text.code(path.Base(file))
		}
		text.fact("Left out", fmt.Sprintf("%s %s, since %s", what, where, omission.Reason.Explain()))
	}
	for _, unknown := range tool.Unknowns {
		describeUnknown(text, unknown)
	}
}

func describeParameter(text *hoverText, tool *compile.Tool, parameter *compile.Parameter) {
	heading := text.strong("Parameter") + " " + text.code(parameter.Name)
	if tool.Name != "" {
		heading += " of " + text.code(tool.Name)
	}
	switch {
	case !parameter.Knows(webmcp.PartRequired):
	case parameter.Required:
		heading += ": required"
	default:
		heading += ": optional"
	}
	text.paragraph(heading)
	text.schema(parameter.Schema)
	for _, control := range parameter.Controls {
		for _, rejected := range control.Rejected {
			text.fact("Ignored", text.code(rejected.Attr)+", since "+text.prose(rejected.Why))
		}
	}
	for _, unknown := range tool.Unknowns {
		if unknown.Parameter != nil && *unknown.Parameter == parameter.Name {
			describeUnknown(text, unknown)
		}
	}
}

func describeOmission(text *hoverText, omission compile.Omission) {
	if omission.Reason == webmcp.ComputedName {
		text.fact("Unknown", "its parameter, since "+omission.Reason.Explain())
		return
	}
	text.fact("Left out", omission.Reason.Explain())
}

func describeUnknown(text *hoverText, unknown webmcp.Unknown) {
	part := unknown.Part.String()
	if unknown.Parameter != nil {
		part += " of " + text.code(*unknown.Parameter)
	}
	text.fact("Unknown", part+", since "+text.prose(unknown.Reason))
}
