package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

const (
	ignoreDirective = "toolform-ignore"
	ignoreAttr      = "data-" + ignoreDirective
)

// suppression is one toolform-ignore comment or attribute.
type suppression struct {
	// node is the comment, or the element with the attribute.
	node *dom.Node
	// target is the element that it covers, or nil if none follows the comment.
	target *dom.Node
	span   source.Span
	// list is the rules as they are written, and rules is that list split.
	list   string
	rules  []string
	reason string
}

// suppressions are those of one page.
type suppressions struct {
	all []*suppression
	// used has a key for each rule and target that is named, and is true once that hides something.
	used map[claim]bool
	// twins lead from each element that an unrolled loop repeats to the first of its tag.
	twins map[*dom.Node]*dom.Node
}

func (p *pass) readSuppressions() {
	add := func(node, target *dom.Node, span source.Span, text string) {
		list, reason, _ := strings.Cut(strings.Replace(text, "：", ":", 1), ":")
		s := &suppression{node: node, target: target, span: span, list: strings.TrimSpace(list), reason: strings.TrimSpace(reason)}
		s.rules = strings.Fields(strings.ReplaceAll(s.list, ",", " "))
		p.suppressions.all = append(p.suppressions.all, s)
	}
	hasComments := false
	for node := range p.page.Document.Nodes {
		if attr := node.Attr(ignoreAttr); attr != nil && !attr.Computed {
			add(node, node, node.AttrSpan(ignoreAttr), attr.Value)
		} else if node.Kind == dom.Comment {
			if rest, ok := strings.CutPrefix(strings.TrimSpace(node.Text), ignoreDirective); ok {
				add(node, nil, node.Span, rest)
				hasComments = true
			}
		}
	}
	if hasComments {
		p.aimComments()
	}
	for _, s := range p.suppressions.all {
		s.target = cmp.Or(p.suppressions.twins[s.target], s.target)
		for _, rule := range s.rules {
			p.suppressions.used[claim{rule, s.target}] = false
		}
	}
}

// aimComments gives each comment the element that is written next. The tree
// would mislead: the parser moves comments, and implies elements around them.
func (p *pass) aimComments() {
	elements := p.page.Document.InSourceOrder(dom.Element, dom.Foreign, dom.Component, dom.Script)
	p.suppressions.twins = map[*dom.Node]*dom.Node{}
	for i := 1; i < len(elements); i++ {
		if before := elements[i-1]; before.Span == elements[i].Span {
			p.suppressions.twins[elements[i]] = cmp.Or(p.suppressions.twins[before], before)
		}
	}
	for _, s := range p.suppressions.all {
		next, _ := slices.BinarySearchFunc(elements, s.span.End, func(n *dom.Node, at int) int { return cmp.Compare(n.Span.Start, at) })
		if s.target == nil && next < len(elements) && p.fileOf(elements[next].Span) == p.fileOf(s.span) {
			s.target = elements[next]
		}
	}
}

// suppressed reports whether the running rule is suppressed at node, and notes
// the use of the nearest suppression. A form's suppression covers the controls that it owns, and
// that of a component's tag or an include covers what is rendered through it.
func (p *pass) suppressed(node *dom.Node) bool {
	if len(p.suppressions.used) == 0 {
		return false
	}
	for _, from := range [...]*dom.Node{node, p.formOf(node)} {
		for above := from; above != nil; above = above.Parent {
			for use := above; use != nil; use = use.Via {
				if p.suppressions.use(p.rule, use) {
					return true
				}
			}
		}
	}
	return false
}

// use reports whether a suppression of the rule is aimed at the element, and marks it as used.
func (s *suppressions) use(rule *Rule, element *dom.Node) bool {
	key := claim{rule.Name, cmp.Or(s.twins[element], element)}
	_, named := s.used[key]
	if named {
		s.used[key] = true
	}
	return named
}
