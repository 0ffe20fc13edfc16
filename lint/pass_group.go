package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/fix/intact"
	"github.com/toolform/toolform/internal/source"
)

// instance is one of several places that share a finding.
type instance struct {
	node *dom.Node
	// span is the offending attribute, or zero for the tag.
	span source.Span
	// name is what the message calls it, and note says what is wrong with it.
	name, note string
	// related are the places that the note names.
	related []Related
	// help is used if the group has none of its own.
	help string
	// atMost is as in problem.
	atMost Severity
	edits  []source.Edit
}

// group is a finding about one or more instances.
type group struct {
	tool      string
	instances []instance
	// message gets the names of the instances that are left to report.
	message  func(names []string) string
	help     string
	fixTitle string
	// atMost is that of each instance that has none of its own.
	atMost Severity
	// fixIsWhole is set where the edits of one instance are wrong without those of the others.
	fixIsWhole bool
}

// reportGroup reports the instances that aren't skipped as one finding, at the
// first of them. Milder instances
// get a finding apart, so that none is overstated. So do those in each shared part, since its other uses have them too.
func (p *pass) reportGroup(g group) {
	type part struct {
		level Severity
		file  *source.File
		use   *dom.Node
	}
	var parts grouped[part]
	for _, one := range g.instances {
		if p.skips(g.tool, one.node) {
			continue
		}
		one.atMost = cmp.Or(one.atMost, g.atMost)
		span := one.place()
		key := part{level: p.severity(g.tool, one.node, one.atMost), file: p.fileOf(span)}
		if source.IsElsewhere(span) && one.node.Kind != dom.Script {
			key.use = one.node.Via
		}
		parts.add(key, one)
	}
	for _, instances := range parts.each {
		p.reportInstances(g, instances)
	}
}

// place returns where the author would mend an instance.
func (one instance) place() source.Span {
	if one.span == (source.Span{}) || one.span == one.node.Span {
		return one.node.Place()
	}
	return one.span
}

// mostRelated is as many related locations as GitHub keeps of an alert.
const mostRelated = 100

func (p *pass) reportInstances(g group, instances []instance) {
	first := instances[0]
	found := problem{tool: g.tool, node: first.node, span: first.span, atMost: first.atMost, help: g.help}
	if found.help == "" {
		found.help = joinHelps(instances)
	}
	var names []string
	var parts []intact.Change
	places := make([]Related, len(instances))
	for i, one := range instances {
		places[i] = Related{p.page.Document.Locate(one.place()), "also here"}
		if one.name != "" {
			places[i].Message = "also " + quote(one.name)
		}
		// One tag in an unrolled loop gives several instances.
		if names = append(names, one.name); len(one.edits) > 0 && (i == 0 || !slices.Equal(one.edits, instances[i-1].edits)) {
			parts = append(parts, one.edits)
		}
		for _, place := range append(places[i:i+1:i+1], one.related...) {
			if len(found.related) < mostRelated && place != places[0] && !slices.Contains(found.related, place) {
				found.related = append(found.related, place)
			}
		}
	}
	found.message, found.notes = g.message(slices.Compact(names)), notesOf(instances, places)
	if found.fix = newFix(g.fixTitle, slices.Concat(parts...)...); len(parts) > 1 && !g.fixIsWhole {
		found.fix.parts = parts
	}
	p.findings = append(p.findings, p.finding(found))
}

// notesOf gives each instance's note with its line or, if all have the same note, that once.
func notesOf(instances []instance, places []Related) (notes []string) {
	first := instances[0]
	if !slices.ContainsFunc(instances, func(one instance) bool { return one.note != first.note }) {
		if first.note != "" {
			notes = append(notes, first.note)
		}
		return append(notes, otherLines(places)...)
	}
	const most = 8
	for i, one := range instances[:min(len(instances), most+1)] {
		switch {
		case one.note == "":
		case i == most:
			notes = append(notes, fmt.Sprintf("and %d more", len(instances)-i))
		default:
			notes = append(notes, fmt.Sprintf("line %d: %s", places[i].Line, one.note))
		}
	}
	return notes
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

// otherLines returns a note on where the instances after the first are, unless they share its line.
func otherLines(places []Related) []string {
	var lines []string
	for i, place := range places[1:] {
		if place.Line != places[i].Line {
			lines = append(lines, strconv.Itoa(place.Line))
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
