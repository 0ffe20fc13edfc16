package lint

import (
	"slices"
	"sync"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax"
)

// CheckFile is [compiler.Compile] and then [Site.Check], and also returns how
// many tools the file has. It is several times faster on pages that differ
// only in markup that has no bearing on their tools, as most of a site's do.
func (s *Site) CheckFile(name string, content []byte, options compiler.Options) (findings []Finding, tools int, err error) {
	result, err := s.resultOf(name, content, options)
	return s.accept(result, false), result.seen.tools, err
}

// ConsultFile notes a file's tools for [Site.Compare] and reports nothing on them, as for the
// rest of a project when only a few of its files are checked. A file that can't be read is passed over.
func (s *Site) ConsultFile(name string, content []byte, options compiler.Options) {
	result, _ := s.resultOf(name, content, options)
	s.accept(result, true)
}

func (s *Site) resultOf(name string, content []byte, options compiler.Options) (pageResult, error) {
	draft, err := syntax.Open(name, content, syntax.Options(options))
	if err != nil {
		return pageResult{}, err
	}
	outline := draft.Outline()
	if len(s.linter.overridesFor(name)) > 0 {
		outline = nil
	}
	if outline != nil {
		if earlier := s.repeats.find(outline.Text()); earlier != nil && earlier.fits(draft.File, outline.Parts) {
			return earlier.movedTo(draft.File, outline.Parts), nil
		}
	}

	document, err := draft.Parse()
	if err != nil {
		return pageResult{}, err
	}
	page, err := compiler.CompileDocument(document)
	if err != nil {
		return pageResult{}, err
	}
	result := s.linter.check(page, s)
	if outline != nil && len(page.Unread) == 0 {
		s.repeats.keep(outline.Text(), newPrecedent(result, draft.File, outline.Parts))
	}
	return result, nil
}

// precedent is the result for one page, kept for others with the same outline.
type precedent struct {
	pageResult
	parts []source.Span
	// lines are those that the parts start on. Messages cite lines, so findings carry over only if these match.
	lines []int
}

// newPrecedent returns nil if the result can't carry over: a fix depends on the bytes around it.
func newPrecedent(result pageResult, file *source.File, parts []source.Span) *precedent {
	p := &precedent{pageResult: pageResult{slices.Clone(result.findings), result.sighted, result.seen}, parts: parts}
	for _, finding := range result.findings {
		if finding.Fix != nil || p.partOf(finding.Span) < 0 {
			return nil
		}
	}
	if len(result.findings) > 0 {
		for _, part := range parts {
			p.lines = append(p.lines, file.Position(part.Start).Line)
		}
	}
	return p
}

// partOf returns the index of the part that holds all of span, or -1.
func (p *precedent) partOf(span source.Span) int {
	i, _ := slices.BinarySearchFunc(p.parts, span.Start, func(part source.Span, start int) int { return part.End - 1 - start })
	if i == len(p.parts) || span.Start < p.parts[i].Start || span.End > p.parts[i].End {
		return -1
	}
	return i
}

func (p *precedent) fits(file *source.File, parts []source.Span) bool {
	for i, line := range p.lines {
		if file.Position(parts[i].Start).Line != line {
			return false
		}
	}
	return true
}

func (p *precedent) movedTo(file *source.File, parts []source.Span) pageResult {
	move := func(finding Finding) Finding {
		i := p.partOf(finding.Span)
		shift := parts[i].Start - p.parts[i].Start
		finding.File, finding.Notes = file.Name, slices.Clone(finding.Notes)
		return finding.at(file, source.Span{Start: finding.Span.Start + shift, End: finding.Span.End + shift})
	}
	moved := pageResult{slices.Clone(p.findings), slices.Clone(p.sighted), p.seen}
	for i, finding := range moved.findings {
		moved.findings[i] = move(finding)
	}
	for i, one := range moved.sighted {
		moved.sighted[i].at = move(one.at)
	}
	return moved
}

// repeats holds precedents by the text of their outline, within a bound on memory.
type repeats struct {
	mu     sync.RWMutex
	byText map[string]*precedent
	size   int
}

func (r *repeats) find(text string) *precedent {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.byText[text]
}

func (r *repeats) keep(text string, p *precedent) {
	const longestText, mostBytes = 64 << 10, 1 << 20
	if p == nil || len(text) > longestText {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.size += len(text); r.byText == nil || r.size > mostBytes {
		r.byText, r.size = map[string]*precedent{}, len(text)
	}
	r.byText[text] = p
}
