package lint

import (
	"slices"
	"sync"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/webmcp"
)

// CheckFile is [compiler.Compile] and then [Site.Check], and also returns how
// many tools the file has. It is several times faster on pages that differ
// only in markup that has no bearing on their tools, as most of a site's do.
func (s *Site) CheckFile(name string, content []byte, options compiler.Options) (findings []Finding, tools int, err error) {
	result, err := s.resultOfFile(name, content, options)
	return s.accept(result, false), result.seen.tools, err
}

// ConsultFile notes a file's tools for [Site.Compare] and reports nothing on them, as for the
// rest of a project when only a few of its files are checked. A file that can't be read is passed over.
func (s *Site) ConsultFile(name string, content []byte, options compiler.Options) {
	result, _ := s.resultOfFile(name, content, options)
	s.accept(result, true)
}

func (s *Site) resultOfFile(name string, content []byte, options compiler.Options) (pageResult, error) {
	options.WholePage = options.WholePage || s.linter.NeedsWholePage(name)
	draft, err := compile.Open(name, content, compile.Options(options))
	if err != nil {
		return pageResult{}, err
	}
	return s.resultOf(draft)
}

// checkDraft is [Site.CheckFile] or [Site.ConsultFile] for a file that is open.
func (s *Site) checkDraft(draft *compile.OpenFile, consult bool) ([]Finding, error) {
	result, err := s.resultOf(draft)
	return s.accept(result, consult), err
}

// resultOf compiles and checks a file, unless an earlier one had the same outline. No rule can make that
// wrong: the document is built from the outline alone, and a result that needed [pass.fileText] isn't kept.
func (s *Site) resultOf(draft *compile.OpenFile) (pageResult, error) {
	name := draft.File.Name
	outline := draft.Outline()
	isShared := outline != nil && len(s.linter.overridesFor(name)) == 0
	if isShared {
		if earlier := s.outlines.find(outline.Text()); earlier != nil && earlier.fits(draft.File, outline.Parts) {
			return earlier.movedTo(draft.File, outline.Parts), nil
		}
	}
	page, err := compile.Draft(draft)
	if err != nil {
		return pageResult{}, err
	}
	result := s.linter.check(page, s)
	if isShared && !result.readsWholeFile && len(page.Document.Unread) == 0 {
		s.outlines.keep(outline.Text(), newCachedResult(result, draft.File, outline.Parts))
	}
	return result, nil
}

// cachedResult is the result for one page, kept for others with the same outline.
type cachedResult struct {
	pageResult
	parts []source.Span
	// lines are those that the parts start on. Notes name lines, so findings carry over only if these match.
	lines []int
}

// newCachedResult returns nil if a location doesn't lie within one part, and so can't be moved with it.
func newCachedResult(result pageResult, file *source.File, parts []source.Span) *cachedResult {
	c := &cachedResult{pageResult: result, parts: parts}
	isMovable := true
	c.pageResult = c.relocated(func(finding *Finding) {
		isMovable = isMovable && c.partOf(finding.Span) >= 0 &&
			!slices.ContainsFunc(finding.Related, func(related Related) bool { return c.partOf(related.Span) < 0 })
	})
	if !isMovable {
		return nil
	}
	if len(result.findings) > 0 {
		for _, part := range parts {
			c.lines = append(c.lines, file.Position(part.Start).Line)
		}
	}
	return c
}

// relocated returns a copy of the result that shares nothing with it, with move applied to each finding.
func (c *cachedResult) relocated(move func(*Finding)) pageResult {
	moved := pageResult{findings: slices.Clone(c.findings), declarations: slices.Clone(c.declarations), seen: c.seen}
	for i := range moved.findings {
		finding := &moved.findings[i]
		finding.Notes, finding.Related = slices.Clone(finding.Notes), slices.Clone(finding.Related)
		move(finding)
	}
	for i := range moved.declarations {
		move(&moved.declarations[i].at)
	}
	return moved
}

// partOf returns the index of the part that holds all of span, or -1.
func (c *cachedResult) partOf(span source.Span) int {
	i, _ := slices.BinarySearchFunc(c.parts, span.Start, func(part source.Span, start int) int { return part.End - 1 - start })
	if i == len(c.parts) || span.Start < c.parts[i].Start || span.End > c.parts[i].End {
		return -1
	}
	return i
}

func (c *cachedResult) fits(file *source.File, parts []source.Span) bool {
	for i, line := range c.lines {
		if file.Position(parts[i].Start).Line != line {
			return false
		}
	}
	return true
}

func (c *cachedResult) movedTo(file *source.File, parts []source.Span) pageResult {
	locate := func(span source.Span) webmcp.Location {
		i := c.partOf(span)
		shift := parts[i].Start - c.parts[i].Start
		return file.Locate(source.Span{Start: span.Start + shift, End: span.End + shift})
	}
	return c.relocated(func(finding *Finding) {
		finding.Location = locate(finding.Span)
		finding.Excerpt, finding.Page = file.Excerpt(finding.Span), file.Name
		for i, related := range finding.Related {
			finding.Related[i].Location = locate(related.Span)
		}
	})
}

// outlineCache holds results by the text of their outline, within a bound on memory.
type outlineCache struct {
	mu     sync.RWMutex
	byText map[string]*cachedResult
	size   int
}

func (o *outlineCache) find(text string) *cachedResult {
	o.mu.RLock()
	defer o.mu.RUnlock()
	return o.byText[text]
}

func (o *outlineCache) keep(text string, result *cachedResult) {
	const longestText, mostBytes = 64 << 10, 1 << 20
	if result == nil || len(text) > longestText {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.size += len(text); o.byText == nil || o.size > mostBytes {
		o.byText, o.size = map[string]*cachedResult{}, len(text)
	}
	o.byText[text] = result
}
