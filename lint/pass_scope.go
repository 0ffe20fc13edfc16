package lint

import (
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
)

// claim says that a rule has a finding about a node, whether or not it was suppressed.
type claim struct {
	rule string
	node *dom.Node
}

func (o *override) coversPage() bool { return len(o.tools) == 0 && o.selector == nil }

// mayReport reports whether the rule is on for any part of the page.
func (p *pass) mayReport(rule *Rule) bool {
	on := p.linter.levels[rule] != Off
	for _, o := range p.overrides {
		if level, set := o.levels[rule]; set {
			on = level != Off || on && !o.coversPage()
		}
	}
	return on
}

func (p *pass) levelOf(rule *Rule, tool string, node *dom.Node) Severity {
	for _, o := range slices.Backward(p.overrides) {
		if level, set := o.levels[rule]; set && p.covers(o, tool, node) {
			return level
		}
	}
	return p.linter.levels[rule]
}

// limitsOf returns the limits for one tool.
func (p *pass) limitsOf(tool *compile.Tool) Limits {
	limits := p.linter.limits
	for _, o := range p.overrides {
		if p.covers(o, tool.Name, tool.Node) {
			limits = o.limits.over(limits)
		}
	}
	return limits
}

func (p *pass) covers(o *override, tool string, node *dom.Node) bool {
	named := func(glob string) bool { return glob == tool || tool != "" && doublestar.MatchUnvalidated(glob, tool) }
	if len(o.tools) > 0 && !slices.ContainsFunc(o.tools, named) {
		return false
	}
	if o.selector == nil {
		return true
	}
	selected := p.selections.Get(o, func() dom.Selection { return p.page.Document.Select(*o.selector) })
	return selected.Holds(node) || selected.Holds(p.formOf(node))
}

// owner is the tool of a form or control, and the control.
type owner struct {
	tool    *compile.Tool
	control *compile.Control
}

func (p *pass) ownerOf(node *dom.Node) owner {
	if p.owners == nil {
		p.owners = map[*dom.Node]owner{}
		for _, tool := range p.declaredTools() {
			p.owners[tool.Node] = owner{tool: tool}
			for _, control := range tool.Controls {
				p.owners[control.Node] = owner{tool, control}
			}
		}
	}
	return p.owners[node]
}

// toolOf returns the tool that a form declares or that owns a control, or nil.
func (p *pass) toolOf(node *dom.Node) *compile.Tool { return p.ownerOf(node).tool }

// controlOf returns the control of a tool form that node is, or nil.
func (p *pass) controlOf(node *dom.Node) *compile.Control { return p.ownerOf(node).control }

// formOf returns the tool form that owns a control, which need not hold it, or nil.
func (p *pass) formOf(node *dom.Node) *dom.Node {
	if tool := p.toolOf(node); tool != nil {
		return tool.Node
	}
	return nil
}

// skips reports whether the running rule must keep quiet about node: a narrower
// rule has spoken of it, the config switches the rule off there, or it is
// suppressed. Call it only for a node that the rule would report.
func (p *pass) skips(tool string, node *dom.Node) bool {
	for _, narrower := range p.rule.yieldsTo {
		if p.claims[claim{narrower.Name, node}] {
			return true
		}
	}
	if p.levelOf(p.rule, tool, node) == Off {
		return true
	}
	p.claim(p.rule.Name, node)
	return p.suppressed(node)
}

func (p *pass) claim(rule string, node *dom.Node) { p.claims[claim{rule, node}] = true }
