// Package expand fills in all of a server template that its project's files settle: variables, data files and
// translations, the conditions and loops over them, and the includes, macros, components and helpers that a tool uses.
//
// A front end for each language turns its tags into the same few statements, and one expander works through those.
// The result is again markup with islands, one for each thing that only rendering can tell.
package expand

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// After followSteps, no include is followed and no loop unrolled. After mostSteps, the template is left as it is.
// A field that is a component of components takes a few hundred.
const followSteps, mostSteps = 100_000, 200_000

// Scan is a template's syntax, as found without working out any value.
type Scan struct {
	// Syntax is that of the islands, as in [dom.Document].
	Syntax  string
	Islands []*markup.Island
	// Tokens are those of the markup around the islands.
	Tokens []markup.Token
	// MayBeMarkup reports whether the expression in a span may give controls, to judge by its words.
	MayBeMarkup func(code source.Span) bool
}

// Scanner returns the scan of a file in a syntax, or nil if it can't be parsed.
type Scanner func(file *source.File, syntax string) *Scan

// expander works through one page.
type expander struct {
	*site
	frame
	scan Scanner
	own  *template

	out  []part
	form formState
	// hasTagInForm is set once an island was written within a form, or as one.
	hasTagInForm bool
	// trail has each change of a variable, so that it can be undone.
	trail []change
	// outdated has the identities of the lists and mappings that were changed in place.
	outdated map[*value]bool
	// jump is the break, continue or return that is under way, and doubtful has those that only some renderings take.
	jump, doubtful jump
	// results are the values that the partial or function at hand may return.
	results []value
	// wantsValue is above 0 while output is kept for later use, so that where it will stand isn't known.
	wantsValue int

	// nested counts the blocks and lambdas that are running.
	steps, serial, nested int
	// spellings has the text of the islands for each unknown value, by its name.
	spellings  map[string]string
	isSpelling map[string]bool
	alone      map[*statement]toolNames
	globals    map[string]value
	// unfollowed is as in [Page]. around has the page and the files that include it, once they are asked for.
	unfollowed []string
	around     []*source.File
	absent     memo.Map[unpassed, bool]
}

// Expand returns the page that a file gives. That is nil, or has no text, if it can't be told any better than from its scan.
func Expand(project *source.Project, file *source.File, own *Scan, scan Scanner) *Page {
	s := siteOf(project, file, own.Syntax)
	if s == nil || len(own.Islands) > mostSteps/2 {
		return nil
	}
	e := &expander{
		site: s, scan: scan, own: parse(file, own, s.dialect),
		spellings: map[string]string{}, isSpelling: map[string]bool{}, alone: map[*statement]toolNames{}, globals: map[string]value{},
		outdated: map[*value]bool{},
	}
	if e.own == nil {
		return nil
	}
	e.frame = frame{template: e.own, tag: e.own.root, isOpen: true, hasGlobals: true}
	e.scope = e.newScope(nil, true)
	e.out = make([]part, 0, 2*len(own.Islands)+1)
	e.runFile(e.own.root.body)
	ownLength := len(withoutStandIns(e.out))
	if e.followLayout(); e.isSpent() || len(e.out) == 0 || e.losesTool() || e.isAsWritten() {
		return &Page{Unfollowed: e.unfollowed}
	}
	page := assemble(withoutStandIns(e.out))
	page.Prose, page.Unfollowed = page.prose(s.keepsIncludes, ownLength), e.unfollowed
	if e.form.count > 0 && project != nil {
		if _, unsettled := toolForms(e.out); unsettled > 0 {
			page.Offers = s.offers(file.Path)
		}
	}
	return page
}

// isAsWritten reports whether the output is the page's own text, with no tag in a form or in a form's start tag.
// Its first scan then says as much as a second would.
func (e *expander) isAsWritten() bool {
	at := 0
	for _, p := range e.out {
		if p.isIsland && p.tokens[0].Kind == markup.LooseSpace {
			continue
		}
		if p.span.Start != at || p.via != nil || !p.isCopy && !p.isIsland || p.text != e.page.Slice(p.span) {
			return false
		}
		at = p.span.End
	}
	return at == len(e.page.Text) && !e.hasTagInForm
}

func (e *expander) isSpent() bool { return e.steps > mostSteps }

// losesTool reports whether a tool that the page spells out is missing from the output. It may have been
// captured, and handed to something that wasn't followed.
func (e *expander) losesTool() bool {
	var written []source.Span
	for _, p := range e.out {
		if p.isCopy && !source.IsElsewhere(p.span) {
			written = append(written, p.span)
		}
	}
	written = source.Union(written)
	return slices.ContainsFunc(e.own.declarations, func(at int) bool {
		_, isWritten := source.Covering(written, at)
		return !isWritten
	})
}

// withoutStandIns drops the definitions of the macros that the page calls, since the calls show what they render.
func withoutStandIns(parts []part) []part {
	isCalled := map[*statement]bool{}
	for _, p := range parts {
		for via := p.via; via != nil; via = via.outer {
			isCalled[via.target] = isCalled[via.target] || via.target != p.standIn
		}
	}
	if len(isCalled) == 0 {
		return parts
	}
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return isCalled[p.standIn] })
}

// prose returns the page's text with letters in the place of what Markdown doesn't see: the parts
// from an index on, which are the layout's, and, if it keeps includes, all that other files give.
func (p *Page) prose(keepsIncludes bool, layout int) string {
	var all strings.Builder
	for i, written := range p.parts {
		if written.via != nil && keepsIncludes || i >= layout {
			written.text = strings.Repeat("x", len(written.text))
		}
		all.WriteString(written.text)
	}
	return all.String()
}

// nameOf returns a name for the unknown value of some code, which the same code shares until a variable changes.
func (e *expander) nameOf(code string) string { return strconv.Itoa(e.id) + " " + code }

// fresh returns an unknown value that equals no other.
func (e *expander) fresh() value {
	e.serial++
	return value{text: "#" + strconv.Itoa(e.serial)}
}
