package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/nearest"
)

var unusedSuppression = &Rule{
	Name: "unused-suppression", Category: Page, Severity: Warning, Fix: SafeFix,
	Summary: "A suppression hides nothing, names no known rule or gives no reason",
	Fires: "A `toolform-ignore` comment or attribute names a rule that has no finding there, names an unknown rule, " +
		"or has no reason after the colon. Left in place, it would hide the next real problem. The fix removes the rules that hide nothing.",
	Quiet: "Rules that didn't run; rules that compare pages, since the other page may not be in this run; " +
		"templates that aren't known in full, whose built pages may need the suppression.",
	Faulty: `<!-- toolform-ignore missing-param-description: the label comes later -->
<form toolname="search" tooldescription="Search the help articles.">
  <label>Keywords <input name="q"></label>
  <button>Search</button>
</form>`,
	mend: []string{"<!-- toolform-ignore missing-param-description: the label comes later -->\n", ""},
	check: func(p *pass) {
		if len(p.suppressions.all) == 0 {
			return
		}
		around := p.toolsAround()
		// Those that name this rule go last, since the others may put them to use.
		for _, last := range []bool{false, true} {
			for _, s := range p.suppressions.all {
				// One in a shared part may be there for another of its uses.
				if slices.Contains(s.rules, p.rule.Name) == last && !source.IsElsewhere(s.span) {
					p.checkSuppression(s, around.of(s.target))
				}
			}
		}
	},
}

// nearbyTools is what a suppression's element holds or lies in.
type nearbyTools struct {
	// name is that of one of the tools.
	name             string
	some, incomplete bool
}

// toolSurroundings has an entry for each tool's node and each element above it.
type toolSurroundings struct {
	pass    *pass
	holding map[*dom.Node]nearbyTools
}

func (p *pass) toolsAround() toolSurroundings {
	holding := map[*dom.Node]nearbyTools{}
	for _, tool := range p.declaredTools() {
		for above := tool.Node; above != nil; above = above.Parent {
			holding[above] = nearbyTools{tool.Name, true, holding[above].incomplete || !tool.Complete()}
		}
	}
	return toolSurroundings{p, holding}
}

func (s toolSurroundings) of(node *dom.Node) nearbyTools {
	if held, found := s.holding[node]; found {
		return held
	}
	for ; node != nil; node = node.Parent {
		if form := s.pass.formOf(node); form != nil {
			return s.holding[form]
		}
	}
	return nearbyTools{}
}

func (p *pass) checkSuppression(s *suppression, near nearbyTools) {
	const form = `write "RULE[,RULE]: reason"`
	found := problem{tool: near.name, node: s.node, span: s.span}
	if s.target != nil {
		found.node = s.target
	}
	unknown := slices.IndexFunc(s.rules, func(name string) bool { return ruleNamed(name) == nil })
	var needed, idle []string
	for _, name := range s.rules {
		if unknown < 0 && p.hidesNothing(s, ruleNamed(name), near) {
			idle = append(idle, name)
		} else {
			needed = append(needed, name)
		}
	}
	switch {
	case len(s.rules) == 0:
		found.message, found.help = "this suppression names no rule, so it hides nothing", form
	case unknown > 0 && s.reason == "" && !strings.Contains(s.list, ","):
		found.message, found.help = "this suppression has no colon before its reason", form
	case unknown >= 0:
		found.message = "this suppression names the unknown rule " + quote(s.rules[unknown])
		found.help = form + "; 'toolform rules' lists the rules"
		if meant, edits := nearest.Name(s.rules[unknown], ruleNames()); edits <= len(meant)/3 {
			found.help = "did you mean " + quote(meant) + "?"
		}
	case len(needed) == 0:
		found.message, found.help = "this suppression of "+listed(idle)+" hides nothing", "remove it"
		found.fix = newFix("Remove the suppression", p.removeSuppression(s)...)
	case len(idle) > 0:
		found.message, found.help = "this suppression of "+listed(idle)+" hides nothing", "name only "+listed(needed)
		if at := strings.Index(p.source(s.span), s.list); at >= 0 {
			list := source.Span{Start: s.span.Start + at, End: s.span.Start + at + len(s.list)}
			found.fix = newFix("Remove "+listed(idle), source.Edit{Span: list, Text: strings.Join(needed, ",")})
		}
	case s.reason == "":
		found.message = "this suppression gives no reason"
		found.help = fmt.Sprintf("say why after a colon: %q", strings.Join(needed, ",")+": reason")
	default:
		return
	}
	p.report(found)
}

// hidesNothing reports whether the suppression is certain not to need the rule.
func (p *pass) hidesNothing(s *suppression, rule *Rule, near nearbyTools) bool {
	switch {
	case s.target == nil:
		return p.isHTML()
	case p.suppressions.used[claim{rule.Name, s.target}], p.levelOf(rule, near.name, s.target) == Off, near.incomplete:
		return false
	case rule.Elsewhere != "":
		return p.isHTML() && !near.some
	case rule == p.rule:
		return false // It would hide its own finding.
	}
	// A partial may be included in a tool that another file declares.
	return p.isHTML() || near.some
}

// removeSuppression deletes the attribute, or the comment with its line if it is alone there.
func (p *pass) removeSuppression(s *suppression) []source.Edit {
	if s.node.Kind != dom.Comment {
		return p.removeAttr(s.node, ignoreAttr)
	}
	span := s.span
	if whole, found := p.intact.CommentAt(span.Start); found {
		span = whole
	}
	if !p.isRemovable(s.node, span) {
		return nil
	}
	// In these the line end is part of the text that the agent or the user gets.
	if s.node.Closest("label") == nil && s.node.Closest("option") == nil && s.node.Closest("pre") == nil {
		span = withLine(p.fileText(), span)
	}
	return []source.Edit{{Span: span}}
}

// isRemovable reports whether a comment does nothing but suppress.
func (p *pass) isRemovable(comment *dom.Node, span source.Span) bool {
	written, after := p.source(span), p.fileText()[span.End:]
	switch {
	case strings.ContainsAny(strings.Trim(comment.Text, ascii.Spaces+"*"), "\r\n"):
		return false // Its other lines may be notes of their own.
	case trimsSpace().MatchString(written):
		return false
	case strings.HasSuffix(written, "?>") && strings.IndexAny(after, "\r\n") == 0:
		return withLine(p.fileText(), span) != span // PHP swallows that line end.
	case p.isMarkdown():
		// Elsewhere it is a block, which keeps its neighbours apart.
		return comment.Closest("form") != nil || strings.HasPrefix(strings.TrimLeft(after, ascii.Spaces), "<form")
	}
	return true
}

// trimsSpace matches a template's comment that removes the white space beside it, such as {#- … -#}.
var trimsSpace = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\{[{%#]|<%)(-[^-]|[~_])|[^-](-|~|_)(\}\}|[%#]\}|%>)$|--~\}\}$`)
})
