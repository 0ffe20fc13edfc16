package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
)

// instance is one of several places that share a finding.
type instance struct {
	node *compiler.Node
	// span is the offending attribute, or zero for the tag.
	span compiler.Span
	// name is what the message calls it, and note says what is wrong with it.
	name, note string
	// help is used if the group has none of its own.
	help string
	// atMost is as in problem.
	atMost Severity
	edits  []Edit
}

// group is a finding about one or more instances.
type group struct {
	tool      string
	instances []instance
	// message gets the names of the instances that are left to report.
	message  func(names []string) string
	help     string
	fixTitle string
	// fixIsWhole is set where the edits of one instance are wrong without those of the others.
	fixIsWhole bool
}

// reportGroup reports the instances that aren't skipped as one finding, at the
// first of them. Milder instances get a finding apart, so that none is overstated.
func (p *pass) reportGroup(g group) {
	if len(g.instances) == 0 {
		return
	}
	var byLevel [Error + 1][]instance
	for _, one := range g.instances {
		if !p.skips(g.tool, one.node) {
			level := p.severity(g.tool, one.node, one.atMost)
			byLevel[level] = append(byLevel[level], one)
		}
	}
	for _, instances := range byLevel {
		if len(instances) > 0 {
			p.reportInstances(g, instances)
		}
	}
}

func (p *pass) reportInstances(g group, instances []instance) {
	const mostNotes = 8
	first := instances[0]
	found := problem{tool: g.tool, node: first.node, span: first.span, atMost: first.atMost, help: g.help}
	if found.help == "" {
		found.help = joinHelps(instances)
	}
	sameNote := !slices.ContainsFunc(instances, func(one instance) bool { return one.note != first.note })
	var names []string
	var parts [][]Edit
	for i, one := range instances {
		// One tag in an unrolled loop gives several instances.
		if names = append(names, one.name); len(one.edits) > 0 && (i == 0 || !slices.Equal(one.edits, instances[i-1].edits)) {
			parts = append(parts, one.edits)
		}
		switch {
		case one.note == "" || sameNote && i > 0 || i > mostNotes:
		case sameNote:
			found.notes = append(found.notes, one.note)
		case i == mostNotes:
			found.notes = append(found.notes, fmt.Sprintf("and %d more", len(instances)-i))
		default:
			found.notes = append(found.notes, fmt.Sprintf("line %d: %s", p.lineOf(one), one.note))
		}
	}
	if len(instances) > 1 && sameNote {
		found.notes = append(found.notes, p.otherLines(instances)...)
	}
	found.message, found.fix = g.message(slices.Compact(names)), newFix(g.fixTitle, slices.Concat(parts...)...)
	if len(parts) > 1 && !g.fixIsWhole {
		if p.fixParts == nil {
			p.fixParts = map[*Fix][][]Edit{}
		}
		p.fixParts[found.fix] = parts
	}
	p.findings = append(p.findings, p.finding(found))
}

// joinHelps joins the first few different helps.
func joinHelps(instances []instance) string {
	const most = 3
	var helps []string
	for _, one := range instances {
		if len(helps) < most && one.help != "" && !slices.Contains(helps, one.help) {
			helps = append(helps, one.help)
		}
	}
	return strings.Join(helps, "; ")
}

func (p *pass) lineOf(one instance) int {
	if one.span.End == 0 {
		return p.line(one.node)
	}
	return p.page.Position(one.span.Start).Line
}

// otherLines returns a note on where the instances after the first are, unless they share its line.
func (p *pass) otherLines(instances []instance) []string {
	var lines []string
	last := p.lineOf(instances[0])
	for _, one := range instances[1:] {
		if line := p.lineOf(one); line != last {
			lines, last = append(lines, fmt.Sprint(line)), line
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("also on %s %s", plural(len(lines), "line", "lines"), listed(lines))}
}

// grouped collects instances under keys, and keeps the keys in order.
type grouped[K comparable] struct {
	keys      []K
	instances map[K][]instance
}

func (g *grouped[K]) add(key K, one instance) {
	if g.instances == nil {
		g.instances = map[K][]instance{}
	}
	if g.instances[key] == nil {
		g.keys = append(g.keys, key)
	}
	g.instances[key] = append(g.instances[key], one)
}

// each yields the keys with their instances.
func (g *grouped[K]) each(yield func(K, []instance) bool) {
	for _, key := range g.keys {
		if !yield(key, g.instances[key]) {
			return
		}
	}
}
