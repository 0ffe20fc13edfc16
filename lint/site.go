package lint

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/compiler"
)

// Site checks the pages of one site, and also runs the rules that compare
// pages. It keeps a few words for each tool, and no page. It is safe for concurrent use.
type Site struct {
	linter  *Linter
	repeats repeats

	mu sync.Mutex
	// sightings are by rule, then by what the rule compares.
	sightings map[*Rule]map[variant]*sightings
	coverage  siteCoverage
}

// variant is one way in which a tool is declared.
type variant struct {
	name, language string
	// signature has the names and types of the parameters; shape has only the types.
	signature, shape string
	autosubmit       bool
}

// sightings are the places where a variant is declared.
type sightings struct {
	variant
	// first is the finding, less its words, for the place that sorts first.
	first  Finding
	places []place
	// consulted counts the places in files that are only compared with. They get no finding.
	consulted int
}

// place is a finding's place and severity, kept small.
type place struct {
	file                                         string
	start, end, line, column, endLine, endColumn int32
	severity                                     uint8
}

// NewSite starts the check of a site.
func (l *Linter) NewSite() *Site {
	return &Site{linter: l, sightings: map[*Rule]map[variant]*sightings{}, coverage: siteCoverage{sources: map[string][]identity{}}}
}

// Check is [Linter.Check], and also notes the page's tools for [Site.Compare]. It
// leaves unread-tool to that, since another file may turn out to be the tool's source.
func (s *Site) Check(page *compiler.Page) []Finding {
	return s.accept(s.linter.check(page, s), false)
}

// accept notes a page's result, and returns its findings.
func (s *Site) accept(result pageResult, consulted bool) []Finding {
	if seen := result.seen; len(result.sighted)+seen.tools+len(seen.sources)+len(seen.unread) == 0 {
		return result.findings
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, one := range result.sighted {
		s.note(one, consulted)
	}
	s.coverage.add(result.seen, consulted)
	return result.findings
}

// sight notes a tool for the running rule. A suppressed tool takes no part in the comparison.
func (p *pass) sight(tool *compiler.Tool, seen variant) {
	if p.skips(tool.Name, tool.Node) {
		return
	}
	f := p.finding(problem{tool: tool.Name, node: tool.Node, span: tool.NameSpan})
	seen.name, seen.language = f.Tool, strings.Clone(seen.language)
	p.sighted = append(p.sighted, sighting{p.rule, seen, f})
}

// sighting is one place where a rule saw a variant, as a finding without words.
type sighting struct {
	rule *Rule
	seen variant
	at   Finding
}

func (s *Site) note(one sighting, consulted bool) {
	rule, seen, f := one.rule, one.seen, one.at
	if s.sightings[rule] == nil {
		s.sightings[rule] = map[variant]*sightings{}
	}
	all := s.sightings[rule][seen]
	if all == nil {
		all = &sightings{variant: seen, first: f}
		s.sightings[rule][seen] = all
	} else if cmp.Or(cmp.Compare(f.File, all.first.File), f.Span.Start-all.first.Span.Start) < 0 {
		all.first = f
	}
	if consulted {
		all.consulted++
		return
	}
	all.places = append(all.places, place{
		f.File, int32(f.Span.Start), int32(f.Span.End), int32(f.Line), int32(f.Column), int32(f.EndLine), int32(f.EndColumn), uint8(f.Severity),
	})
}

// count returns how often the variant is declared.
func (s *sightings) count() int { return len(s.places) + s.consulted }

// verdict is what a rule says of every place of a variant.
type verdict struct {
	about         *sightings
	message, help string
	notes         []string
}

// Compare yields the findings that come of comparing the pages checked so far.
// They are in no useful order; [Sort] gives one. Call it when no Check is running.
func (s *Site) Compare(yield func(Finding) bool) {
	for one := range s.coverage.originals {
		if one.finding != nil && !yield(*one.finding) {
			return
		}
	}
	for _, rule := range allRules() {
		if rule.compare == nil {
			continue
		}
		// The commonest variant of each name comes first. But one that is only in consulted files outranks
		// the others, so that a conflict shows whichever of its files are checked.
		variants := slices.SortedFunc(maps.Values(s.sightings[rule]), func(a, b *sightings) int {
			return cmp.Or(cmp.Compare(a.name, b.name), min(len(a.places), 1)-min(len(b.places), 1), b.count()-a.count(),
				cmp.Compare(a.first.File, b.first.File), a.first.Span.Start-b.first.Span.Start)
		})
		for _, found := range rule.compare(variants) {
			for _, at := range found.about.places {
				if !yield(found.at(at)) {
					return
				}
			}
		}
	}
}

func (v verdict) at(at place) Finding {
	f := v.about.first
	if at.file != f.File || int(at.start) != f.Span.Start {
		f.Excerpt = Excerpt{Marked: f.Excerpt.Marked}
	}
	f.Message, f.Help, f.Notes, f.Severity = v.message, v.help, v.notes, Severity(at.severity)
	f.File, f.Span = at.file, compiler.Span{Start: int(at.start), End: int(at.end)}
	f.Line, f.Column, f.EndLine, f.EndColumn = int(at.line), int(at.column), int(at.endLine), int(at.endColumn)
	return f
}
