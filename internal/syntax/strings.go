package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/embedded"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/page"
	"github.com/toolform/toolform/internal/syntax/unread"
)

// readStrings adds the forms and scripts that the file has in strings, and returns the places that this accounts for.
// Those of generated code are left, since they are copies of what its sources have.
func (d *Draft) readStrings(document *dom.Document, signs []unread.Sign, found unread.Surroundings) []source.Span {
	// A script in "public" is mostly written by hand.
	isBuilt := InOutputFolder(strings.ReplaceAll(cmp.Or(d.options.Path, d.File.Name), "public/", ""))
	if len(signs) == 0 || d.syntax == dom.JSX && (isBuilt || page.IsBundle(d.File)) {
		return nil
	}
	forms, calls := unread.InStrings(document, signs, found)
	var offsets []int
	if len(forms) > 0 && d.syntax == dom.NoReader && strings.HasSuffix(d.File.Name, ".go") {
		offsets = embedded.AddGoTemplates(document, forms)
	}
	for _, program := range found.Programs {
		isOutside := func(at int) bool { return !program.Root.Span.Contains(at) }
		ownForms, ownCalls := slices.DeleteFunc(slices.Clone(forms), isOutside), slices.DeleteFunc(slices.Clone(calls), isOutside)
		if len(ownForms)+len(ownCalls) > 0 {
			evaluator := modules.Evaluator(document.Project, program.Program)
			offsets = append(offsets, embedded.AddForms(document, program, evaluator, ownForms)...)
			offsets = append(offsets, embedded.AddScripts(document, program, evaluator, ownCalls)...)
		}
	}
	read := embedded.AddSetHTML(document)
	for _, at := range offsets {
		read = append(read, source.Span{Start: at, End: at + 1})
	}
	return read
}
