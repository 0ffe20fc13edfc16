package lint

import (
	"slices"

	"github.com/toolform/toolform/internal/fix/intact"
	"github.com/toolform/toolform/internal/source"
)

// proposal is a fix as a rule proposes it, before it is checked.
type proposal struct {
	title string
	// parts are the edits for each place that the fix mends. A part that would do harm is dropped alone.
	parts []intact.Change
}

// newFix proposes a fix that makes all the edits or none. It is nil if there are none.
func newFix(title string, edits ...source.Edit) *proposal {
	if len(edits) == 0 {
		return nil
	}
	return &proposal{title, []intact.Change{inOrder(edits)}}
}

func inOrder(edits []source.Edit) []source.Edit {
	slices.SortStableFunc(edits, func(a, b source.Edit) int { return a.Span.Start - b.Span.Start })
	return slices.Compact(edits)
}

// propose returns a fix without edits, which [pass.finishFixes] fills in; or nil if the file has no place for it.
func (p *pass) propose(proposed *proposal) *Fix {
	document := p.page.Document
	isFrozen := func(edit source.Edit) bool { return !document.Editable(edit.Span) }
	// What only the browser shows has no file to change.
	if proposed == nil || document.Label != "" || slices.ContainsFunc(slices.Concat(proposed.parts...), isFrozen) {
		return nil
	}
	fix := &Fix{Title: proposed.title, Safety: p.rule.Fix}
	p.proposals[fix], p.readsWholeFile = proposed, true
	return fix
}

// finishFixes gives each fix those of its parts that change no more of the file than they are meant to.
func (p *pass) finishFixes() {
	var changes []intact.Change
	for _, finding := range p.findings {
		if finding.Fix != nil {
			changes = append(changes, p.proposals[finding.Fix].parts...)
		}
	}
	if len(changes) == 0 {
		return
	}
	harmless := p.intact.Harmless(changes)
	for i, finding := range p.findings {
		if finding.Fix == nil {
			continue
		}
		var edits []source.Edit
		for _, part := range p.proposals[finding.Fix].parts {
			if harmless[0] {
				edits = append(edits, part...)
			}
			harmless = harmless[1:]
		}
		for _, edit := range inOrder(edits) {
			at := p.page.Document.Locate(edit.Span)
			finding.Fix.Edits = append(finding.Fix.Edits, Edit{at.File, at.Range, edit.Text})
		}
		if len(edits) == 0 {
			p.findings[i].Fix = nil
		}
	}
}
