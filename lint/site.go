package lint

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/webmcp"
)

// Site checks the pages of one site, and also runs the rules that compare
// pages. It keeps a few words for each tool, and no page. It is safe for concurrent use.
type Site struct {
	siteLink
	linter   *Linter
	outlines outlineCache

	mu sync.Mutex
	// variants are by rule, then by what the rule compares.
	variants map[*Rule]map[signature]*variant
	coverage siteCoverage
	shared   sharedFindings
}

type siteLink = compile.SiteLink[*Site, Finding] // An unexported name hides the field.

// signature is what a rule compares of a tool.
type signature struct {
	name, language string
	// app is the folder of the package that a source lies in. It is "" for a form in plain HTML.
	app string
	// appPrefix starts the names of all the run's files in that folder.
	appPrefix string
	// parameters has their names and types, and types only the latter.
	parameters, types string
	autosubmit        bool
}

// declaration is a tool on one page, as a rule that compares pages notes it.
type declaration struct {
	rule      *Rule
	signature signature
	// at is the finding that the tool would get, less its words.
	at Finding
}

// variant is a signature with the places that have it.
type variant struct {
	signature
	// first is the finding, less its words, for the place that sorts first.
	first  Finding
	places []place
	// consulted counts the places in files that are only compared with. They get no finding.
	consulted int
}

// place is all that is kept of a declaration on each page.
type place struct {
	webmcp.Location
	severity Severity
	page     string
}

// NewSite starts the check of a site.
func (l *Linter) NewSite() *Site {
	site := &Site{linter: l, variants: map[*Rule]map[signature]*variant{}, coverage: siteCoverage{sources: map[string][]identity{}}}
	site.siteLink = compile.NewSiteLink(site.checkDraft, site.judge)
	return site
}

// Check is [Linter.Check], and also notes the page's tools for [Site.Compare]. It leaves unread-tool to that, since
// another file may turn out to be the tool's source; and the findings in other files, since other pages may have them too.
func (s *Site) Check(page *compiler.Page) []Finding {
	return s.accept(s.linter.check(compile.Of(page), s), false)
}

// Consult is [Site.ConsultFile] for a page that is compiled.
func (s *Site) Consult(page *compiler.Page) { s.accept(s.linter.check(compile.Of(page), s), true) }

func (s *Site) judge(page *compile.Page) compile.Verdict[*Site, Finding] {
	result := s.linter.check(page, s)
	return func(site *Site, consult bool) []Finding {
		own := result
		own.findings = slices.Clone(result.findings)
		return site.accept(own, consult)
	}
}

// accept notes a page's result, and returns its findings.
func (s *Site) accept(result pageResult, consulted bool) []Finding {
	if seen := result.seen; len(result.findings)+len(result.declarations)+seen.tools+len(seen.sources)+len(seen.unread) == 0 {
		return result.findings
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, one := range result.declarations {
		s.note(one, consulted)
	}
	s.coverage.add(result.seen, consulted)
	if consulted {
		return nil
	}
	return s.shared.sift(result)
}

// noteForSite notes a tool for the running rule. A suppressed tool takes no part in the comparison.
func (p *pass) noteForSite(tool *compile.Tool, compared signature) {
	if p.site == nil || p.skips(tool.Name, tool.Node) {
		return
	}
	f := p.finding(problem{tool: tool.Name, node: tool.Node, span: tool.NameSpan})
	if f.Severity == Off {
		return
	}
	compared.name, compared.language = f.Tool, strings.Clone(compared.language)
	p.declarations = append(p.declarations, declaration{p.rule, compared, f})
}

func (s *Site) note(one declaration, consulted bool) {
	if s.variants[one.rule] == nil {
		s.variants[one.rule] = map[signature]*variant{}
	}
	v := s.variants[one.rule][one.signature]
	if v == nil {
		v = &variant{signature: one.signature, first: one.at}
		s.variants[one.rule][one.signature] = v
	} else if Compare(one.at, v.first) < 0 {
		v.first = one.at
	}
	if consulted {
		v.consulted++
	} else {
		v.places = append(v.places, place{one.at.Location, one.at.Severity, one.at.Page})
	}
}

// count returns how often the variant is declared.
func (v *variant) count() int { return len(v.places) + v.consulted }

// verdict is what a rule says of every place of a variant.
type verdict struct {
	about         *variant
	message, help string
	notes         []string
	related       []Related
}

// Compare yields the findings that come of comparing the pages checked so far.
// They are in no useful order; the function [Compare] gives one. Call it when no Check is running.
func (s *Site) Compare(yield func(Finding) bool) {
	for finding := range s.shared.all {
		if !yield(finding) {
			return
		}
	}
	for one := range s.coverage.originals {
		if one.finding != nil && one.finding.Severity != Off && !yield(*one.finding) {
			return
		}
	}
	for _, rule := range allRules {
		if rule.compare == nil {
			continue
		}
		// The commonest variant of each name comes first. But one that is only in consulted files outranks
		// the others, so that a conflict shows whichever of its files are checked.
		variants := slices.SortedFunc(maps.Values(s.variants[rule]), func(a, b *variant) int {
			return cmp.Or(cmp.Compare(a.name, b.name), min(len(a.places), 1)-min(len(b.places), 1), b.count()-a.count(),
				Compare(a.first, b.first))
		})
		for _, found := range rule.compare(variants) {
			for _, at := range distinct(found.about.places) {
				if !yield(found.at(at)) {
					return
				}
			}
		}
	}
}

// distinct returns the places, and of those in a file that several pages use only the first page's.
func distinct(places []place) []place {
	if !slices.ContainsFunc(places, func(at place) bool { return at.File != at.page }) {
		return places
	}
	sorted := slices.SortedFunc(slices.Values(places), func(a, b place) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Span.Start-b.Span.Start, cmp.Compare(a.page, b.page))
	})
	return slices.CompactFunc(sorted, func(a, b place) bool { return a.Location == b.Location })
}

func (v verdict) at(at place) Finding {
	f := v.about.first
	if at.Location != f.Location {
		f.Excerpt = webmcp.Excerpt{Marked: f.Excerpt.Marked}
	}
	f.Location, f.Severity, f.Page = at.Location, at.severity, at.page
	f.Message, f.Help, f.Notes, f.Related = v.message, v.help, v.notes, v.related
	return f
}
