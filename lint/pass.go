package lint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/fix/intact"
)

// pass is the run of the rules over one page.
type pass struct {
	page *compiler.Page
	// site is nil unless the page is checked as part of one.
	site      *Site
	levels    levels
	overrides []*override
	// limits are the page's; a tool's come from limitsOf.
	limits   Limits
	readings readings

	rule *Rule
	pageResult
	claims       map[claim]bool
	suppressions suppressions

	// These are filled when first needed.
	declared       []*compiler.Tool
	owners         map[*compiler.Node]owner
	selections     map[*override]dom.Selection
	ids            map[string]*compiler.Node
	tags           map[compiler.Span]int
	soleParameters map[*compiler.Node]*compiler.Parameter
	onlyASCII      *bool
	nameless       map[*compiler.Tool]*namelessFields
	// fixParts has the edits of each instance, for a fix that mends several.
	fixParts  map[*Fix][][]Edit
	textsByID map[string]string
	subjects  map[*compiler.Node]uint64
	intact    *intact.Checker
}

// pageResult is what the rules make of one page.
type pageResult struct {
	findings []Finding
	// sighted is for the rules that compare pages.
	sighted []sighting
	// seen is for a site's coverage.
	seen pageCoverage
}

// problem is what a rule reports.
type problem struct {
	// tool is the name of the tool that it is about, or "".
	tool string
	// node is the element that suppressions and selectors are matched against.
	node *compiler.Node
	// also are the other elements that it is about, on which wider rules then keep quiet.
	also []*compiler.Node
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
	skipped := p.skips(found.tool, found.node)
	if p.claims[claim{p.rule.Name, found.node}] {
		for _, node := range found.also {
			p.claims[claim{p.rule.Name, node}] = true
		}
	}
	if !skipped {
		p.findings = append(p.findings, p.finding(found))
	}
}

func (p *pass) severity(tool string, node *compiler.Node, atMost Severity) Severity {
	return min(p.levelOf(p.rule, tool, node), cmp.Or(atMost, Error))
}

func (p *pass) finding(found problem) Finding {
	if found.span == (compiler.Span{}) {
		found.span = found.node.Place()
	}
	return Finding{
		Rule: p.rule.Name, Category: p.rule.Category, Severity: p.severity(found.tool, found.node, found.atMost),
		Message: found.message, Help: found.help, Notes: found.notes,
		File: p.page.File, Tool: strings.Clone(found.tool), Fix: p.placeFix(found.fix), Subject: p.subjectOf(found.node),
	}.at(p.page.Document.File, found.span)
}

func (p *pass) placeFix(fix *Fix) *Fix {
	// A page that scripts built has no file to change.
	if fix == nil || p.page.File != p.page.Document.File.Name {
		return nil
	}
	fix.Safety = cmp.Or(fix.Safety, p.rule.Fix)
	for i := range fix.Edits {
		edit := &fix.Edits[i]
		if !p.page.Document.Editable(edit.Span) {
			return nil
		}
		start, end := p.page.Position(edit.Span.Start), p.page.Position(edit.Span.End)
		edit.Line, edit.Column, edit.EndLine, edit.EndColumn = start.Line, start.Column, end.Line, end.Column
	}
	return fix
}

// declaredTools returns the page's tools and those that only their name or
// description keeps from registering, so that one run shows all there is to mend.
func (p *pass) declaredTools() []*compiler.Tool {
	if p.declared == nil {
		p.declared = slices.Clip(p.page.Tools)
		for _, omitted := range p.page.OmittedForms {
			if omitted.Tool != nil {
				p.declared = append(p.declared, omitted.Tool)
			}
		}
	}
	return slices.Clip(p.declared)
}

// eachTool makes a rule's check of one that looks at a single declared tool.
func eachTool(check func(*pass, *compiler.Tool)) func(*pass) {
	return func(p *pass) {
		for _, tool := range p.declaredTools() {
			check(p, tool)
		}
	}
}

// isHTML reports whether the file is read as the browser reads it, and so is no template.
func (p *pass) isHTML() bool { return p.page.Document.Syntax == "html" }

// byID returns the first element with this id, or nil. Only those in and around forms are sure to be there.
func (p *pass) byID(id string) *compiler.Node {
	if p.ids == nil {
		p.ids = map[string]*compiler.Node{}
		for node := range p.page.Document.Root.All() {
			if id := node.Literal("id"); id != "" && p.ids[id] == nil {
				p.ids[id] = node
			}
		}
	}
	return p.ids[id]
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
