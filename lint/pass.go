package lint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/compiler"
)

// pass is the run of the rules over one page.
type pass struct {
	page     *compiler.Page
	limits   Limits
	readings readings

	rule     *Rule
	level    Severity
	findings []Finding
}

// problem is what a rule reports.
type problem struct {
	// tool is the name of the tool that it is about, or "".
	tool string
	// node is the element that suppressions and selectors are matched against.
	node *compiler.Node
	// span is the offending attribute. If it is zero, node's tag is used.
	span          compiler.Span
	message, help string
	notes         []string
	// atMost, unless it is Off, caps the severity for a milder case.
	atMost Severity
	// fix is nil, or has a Title and the Span and Text of each edit.
	fix *Fix
}

func (p *pass) report(found problem) {
	if found.span == (compiler.Span{}) {
		found.span = found.node.Place()
	}
	start, end := p.page.Position(found.span.Start), p.page.Position(found.span.End)
	p.findings = append(p.findings, Finding{
		Rule: p.rule.Name, Category: p.rule.Category, Severity: min(p.level, cmp.Or(found.atMost, Error)),
		Message: found.message, Help: found.help, Notes: found.notes,
		File: p.page.File, Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column,
		Tool: strings.Clone(found.tool), Fix: p.placeFix(found.fix),
		Span: found.span, Excerpt: p.page.Document.File.Excerpt(found.span),
	})
}

func (p *pass) placeFix(fix *Fix) *Fix {
	if fix == nil {
		return nil
	}
	fix.Safety = cmp.Or(fix.Safety, p.rule.Fix)
	for i := range fix.Edits {
		edit := &fix.Edits[i]
		start, end := p.page.Position(edit.Span.Start), p.page.Position(edit.Span.End)
		edit.Line, edit.Column, edit.EndLine, edit.EndColumn = start.Line, start.Column, end.Line, end.Column
	}
	return fix
}

// declaredTools returns the page's tools and those that only their name or
// description keeps from registering, so that one run shows all there is to mend.
func (p *pass) declaredTools() []*compiler.Tool {
	tools := slices.Clip(p.page.Tools)
	for _, omitted := range p.page.OmittedForms {
		if omitted.Tool != nil {
			tools = append(tools, omitted.Tool)
		}
	}
	return tools
}

// line returns the line that n starts on, for use in a note.
func (p *pass) line(n *compiler.Node) int { return p.page.Position(n.Place().Start).Line }

// quote returns page text in quotes, escaped, and cut to a length that suits a message.
func quote(text string) string {
	const longest = 60
	count := 0
	for i := range text {
		if count++; count > longest {
			return strconv.Quote(text[:i] + "…")
		}
	}
	return strconv.Quote(text)
}
