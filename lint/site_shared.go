package lint

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/webmcp"
)

// usedHere is the message of the related location at which a page uses a shared part.
const usedHere = "used here"

// Uses returns the places in other files that lead to a finding in a shared component, partial or module.
func (f Finding) Uses() []Related {
	return slices.DeleteFunc(slices.Clone(f.Related), func(r Related) bool { return r.Message != usedHere })
}

// sharedFindings makes one finding of a fault in a component, a partial or a module that several pages use.
type sharedFindings struct {
	found map[sharedFault]*Finding
	// reported has the severity of each fault that the check of its own file has given.
	reported map[sharedFault]Severity
}

// sharedFault is what is the same in each use of a shared part. The message isn't: it names the use's tool and parameters.
type sharedFault struct {
	webmcp.Location
	rule string
}

// levelInShared returns the running rule's level for a problem that lies in a file which the page
// uses. The overrides of both files hold for it.
func (p *pass) levelInShared(file string, found problem) Severity {
	shared := p.linter.overridesFor(file)
	for i := range slices.Backward(p.linter.overrides) {
		o := &p.linter.overrides[i]
		level, isSet := o.levels[p.rule]
		if isSet && (slices.Contains(shared, o) || slices.Contains(p.overrides, o)) && p.covers(o, found.tool, found.node) {
			return level
		}
	}
	return p.linter.levels[p.rule]
}

// sift returns the findings in a page's own file, and keeps the rest.
func (s *sharedFindings) sift(result pageResult) []Finding {
	if s.found == nil {
		s.found, s.reported = map[sharedFault]*Finding{}, map[sharedFault]Severity{}
	}
	return slices.DeleteFunc(result.findings, func(f Finding) bool {
		if fault := (sharedFault{f.Location, f.Rule}); f.File != f.Page {
			s.merge(fault, f)
		} else if result.mayBeShared {
			s.reported[fault] = max(s.reported[fault], f.Severity)
		}
		return f.File != f.Page
	})
}

// merge keeps the gravest finding, or that of the page that sorts first, with the uses of all.
func (s *sharedFindings) merge(fault sharedFault, f Finding) {
	// A fix's edits are in the page, and would be taken for places in the finding's own file.
	f.Fix, f.Related = nil, slices.Clone(f.Related)
	kept := s.found[fault]
	if kept == nil {
		s.found[fault] = &f
		return
	}
	if cmp.Or(cmp.Compare(kept.Severity, f.Severity), cmp.Compare(f.Page, kept.Page), cmp.Compare(f.Tool, kept.Tool)) < 0 {
		f, *kept = *kept, f
	}
	kept.Related = append(kept.Related, f.Uses()...)
}

func (s *sharedFindings) all(yield func(Finding) bool) {
	// A reader needs a few of the uses, and not those of a header on every page.
	const mostUses = 20
	for key, f := range s.found {
		if s.reported[key] >= f.Severity {
			continue
		}
		uses := f.Uses()
		slices.SortFunc(uses, func(a, b Related) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Span.Start-b.Span.Start) })
		uses = slices.Compact(uses)
		f.Related = append(slices.DeleteFunc(f.Related, func(r Related) bool { return r.Message == usedHere }), uses[:min(len(uses), mostUses)]...)
		if !yield(*f) {
			return
		}
	}
}

// withoutRepeats keeps the first of each run of findings that say the same of one place, with the uses of them all.
func withoutRepeats(findings []Finding) []Finding {
	kept := findings[:0]
	for _, f := range findings {
		last := len(kept) - 1
		if last < 0 || kept[last].Location != f.Location || kept[last].Rule != f.Rule || kept[last].Message != f.Message {
			kept = append(kept, f)
			continue
		}
		for _, use := range f.Uses() {
			if related := kept[last].Related; len(related) < mostRelated && !slices.Contains(related, use) {
				kept[last].Related = append(slices.Clip(related), use)
			}
		}
	}
	return kept
}
