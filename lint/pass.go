package lint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/fix/intact"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/memo"
)

// pass is the run of the rules over one page.
type pass struct {
	page *compile.Page
	// site is nil unless the page is checked as part of one.
	site      *Site
	linter    *Linter
	overrides []*override

	rule *Rule
	pageResult
	claims       map[claim]bool
	suppressions suppressions
	// intact knows the page's tokens, and judges edits by them.
	intact intact.Checker

	// These are filled when first needed.
	readings       memo.Map[*compile.Tool, *reading]
	owners         map[*dom.Node]owner
	selections     memo.Map[*override, dom.Selection]
	ids            map[string]*dom.Node
	tags           map[source.Span]int
	soleParameters memo.Map[*dom.Node, *compile.Parameter]
	onlyASCII      *bool
	nameless       memo.Map[*compile.Tool, *namelessFields]
	proposals      map[*Fix]*proposal
	textsByID      memo.Map[string, string]
	subjects       memo.Map[*dom.Node, uint64]
}

func (l *Linter) newPass(page *compile.Page, site *Site) *pass {
	return &pass{
		page: page, site: site, linter: l, overrides: l.overridesFor(page.Document.File.Name),
		intact: intact.Checker{Document: page.Document}, pageResult: pageResult{mayBeShared: page.Document.Syntax != dom.HTML},
		claims: map[claim]bool{}, suppressions: suppressions{used: map[claim]bool{}}, proposals: map[*Fix]*proposal{},
	}
}

// pageResult is what the rules make of one page.
type pageResult struct {
	findings []Finding
	// declarations are for the rules that compare pages.
	declarations []declaration
	// mayBeShared is set for a file that other pages can import or include.
	mayBeShared bool
	// readsWholeFile is set if a rule looked at text beyond the document's nodes.
	readsWholeFile bool
	// seen is for a site's coverage.
	seen pageCoverage
}

// problem is what a rule reports.
type problem struct {
	// tool is the name of the tool that it is about, or "".
	tool string
	// node is the element that suppressions and selectors are matched against.
	node *dom.Node
	// also are the other elements that it is about, on which wider rules then keep quiet.
	also []*dom.Node
	// span is the offending attribute. If it is zero, node's tag is used.
	span          source.Span
	message, help string
	notes         []string
	related       []Related
	// atMost, unless it is Off, caps the severity for a milder case.
	atMost Severity
	fix    *proposal
}

// explain sets the note, and relates the place that it names. format has a %s for that place.
func (found *problem) explain(format string, place Related) {
	found.notes, found.related = []string{strings.Replace(format, "%s", place.String(), 1)}, []Related{place}
}

// nameFiles adds its file to each related place that a note names by its line, if that isn't the finding's own.
func (f *Finding) nameFiles() {
	for _, place := range f.Related {
		for i, note := range f.Notes {
			if place.File != f.File {
				f.Notes[i] = strings.Replace(note, place.String(), place.String()+" of "+place.File, 1)
			}
		}
	}
}

func (p *pass) report(found problem) {
	skipped := p.skips(found.tool, found.node)
	if p.claims[claim{p.rule.Name, found.node}] {
		for _, node := range found.also {
			p.claim(p.rule.Name, node)
		}
	}
	if !skipped {
		p.findings = append(p.findings, p.finding(found))
	}
}

func (p *pass) severity(tool string, node *dom.Node, atMost Severity) Severity {
	return min(p.levelOf(p.rule, tool, node), cmp.Or(atMost, Error))
}

func (p *pass) finding(found problem) Finding {
	if found.span == (source.Span{}) || found.node != nil && found.span == found.node.Span {
		found.span = found.node.Place()
	}
	document := p.page.Document
	if p.rule.blamesUse && found.node.Is("form") && source.IsElsewhere(found.span) && !source.IsElsewhere(found.node.Place()) {
		found.related = append(slices.Clip(found.related), Related{document.Locate(found.span), "the wrapper's attribute"})
		found.span = found.node.Place()
	}
	if use := nearestUse(found.node); use != nil && source.IsElsewhere(found.span) {
		found.related = append(slices.Clip(found.related), p.cite(usedHere, use))
	}
	finding := Finding{
		Rule: p.rule.Name, Category: p.rule.Category, Severity: p.severity(found.tool, found.node, found.atMost),
		Message: found.message, Help: found.help, Notes: found.notes, Related: found.related,
		Location: document.Locate(found.span), Excerpt: document.File.Excerpt(found.span),
		Tool: strings.Clone(found.tool), Fix: p.propose(found.fix), Subject: p.subjectOf(found.node), Page: document.Name(),
	}
	if finding.nameFiles(); finding.File != finding.Page {
		finding.Severity = min(p.levelInShared(finding.File, found), cmp.Or(found.atMost, Error))
	}
	return finding
}

// nearestUse returns the tag, include or call in the page's own file that is the last on the way to a node, or nil.
func nearestUse(node *dom.Node) *dom.Node {
	for node != nil && (node.Span.End == 0 || source.IsElsewhere(node.Span)) {
		node = node.Via
	}
	return node
}

// declaredTools returns the page's tools and those that only their name or
// description keeps from registering, so that one run shows all there is to mend.
func (p *pass) declaredTools() []*compile.Tool {
	tools := slices.Clip(p.page.Tools)
	for _, omitted := range p.page.OmittedForms {
		if omitted.Tool != nil {
			tools = append(tools, omitted.Tool)
		}
	}
	return tools
}

// eachTool makes a rule's check of one that looks at a single declared tool.
func eachTool(check func(*pass, *compile.Tool)) func(*pass) {
	return func(p *pass) {
		for _, tool := range p.declaredTools() {
			check(p, tool)
		}
	}
}

// isHTML reports whether the file is read as the browser reads it, and so is no template.
func (p *pass) isHTML() bool { return p.page.Document.Syntax == dom.HTML }

// byID returns the first element with this id, or nil. Only those in and around forms are sure to be there.
func (p *pass) byID(id string) *dom.Node {
	if p.ids == nil {
		p.ids = map[string]*dom.Node{}
		for node := range p.page.Document.Root.All() {
			if id := node.Literal("id"); id != "" && p.ids[id] == nil {
				p.ids[id] = node
			}
		}
	}
	return p.ids[id]
}

// cite returns an element as a related location. what says what it is, such as "the hidden input".
func (p *pass) cite(what string, n *dom.Node) Related {
	return Related{p.page.Document.Locate(n.Place()), what}
}

// source returns the text of a span, such as a node's or an attribute's.
func (p *pass) source(span source.Span) string { return p.page.Document.File.Slice(span) }

// fileOf returns the file that a span lies in.
func (p *pass) fileOf(span source.Span) *source.File {
	file, _ := p.page.Document.File.Resolve(span)
	return file
}

// fileText returns all of the file's text. The page's result is then not reused for other pages.
func (p *pass) fileText() string {
	p.readsWholeFile = true
	return p.page.Document.File.Text //nolint:forbidigo // This is the one way to it.
}

// quote returns page text in quotes, escaped, and cut to a length that suits a message.
func quote(text string) string { return strconv.Quote(source.Shorten(text, 60)) }
