// Package fix applies the linter's fixes to a file's bytes.
package fix

import (
	"cmp"
	"errors"
	"slices"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/fix/intact"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// Checker compiles and lints one version of a file.
type Checker func(content []byte) (*compiler.Page, []lint.Finding, error)

// Version is a file's content, with what a [Checker] made of it.
type Version struct {
	Content  []byte
	Page     *compiler.Page
	Findings []lint.Finding
}

// Result is a file before and after its fixes.
type Result struct {
	Before, After Version
	// Fixed counts the fixes that were made.
	Fixed int
}

// mostRounds bounds the chain in which one fix brings the next to light.
const mostRounds = 12

var errUnsettled = errors.New("its fixes don't settle, so none was made")

// Apply makes the safe fixes and, if asked, the unsafe ones, until none is
// left; so applying it to its own result changes nothing. A fix is left out unless
// all else in the file stays intact, and the file then compiles and has lost no tool or parameter.
// With an error, After is Before, whose Page is nil if it didn't compile.
func Apply(content []byte, check Checker, unsafe bool) (Result, error) {
	before, err := check.version(content)
	untouched := Result{Before: before, After: before}
	if err != nil {
		return untouched, err
	}
	result := untouched
	for range mostRounds {
		next, fixed, err := check.round(result.After, unsafe)
		if err != nil {
			return untouched, err
		}
		if fixed == 0 {
			return result, nil
		}
		result.After, result.Fixed = next, result.Fixed+fixed
	}
	return untouched, errUnsettled
}

func (check Checker) version(content []byte) (Version, error) {
	page, findings, err := check(content)
	return Version{content, page, findings}, err
}

// round makes the fixes of one version that can be made together, and counts them.
func (check Checker) round(start Version, unsafe bool) (best Version, fixed int, failure error) {
	var changes []intact.Change
	var all []int
	for _, finding := range start.Findings {
		if fix := finding.Fix; fix != nil && (unsafe || fix.Safety == lint.SafeFix) {
			var change intact.Change
			for _, edit := range fix.Edits {
				change = append(change, source.Edit{Span: edit.Span, Text: edit.Text})
			}
			changes, all = append(changes, change), append(all, len(changes))
		}
	}
	together, _ := intact.Apart(changes, all)
	document := compile.Of(start.Page).Document
	file, checker := document.File, intact.Checker{Document: document}
	best = start
	accepted := intact.Sift(together, func(some []int) bool {
		edits := intact.Pick(changes, some)
		content, err := splice(start.Content, file, edits)
		if failure = cmp.Or(failure, err); err != nil || !checker.Allows(edits) || slices.Equal(content, best.Content) {
			return false
		}
		next, err := check.version(content)
		if err != nil || !keepsTools(compile.Of(start.Page), compile.Of(next.Page)) {
			return false
		}
		best = next
		return true
	})
	return best, len(accepted), failure
}

// keepsTools reports whether the agent still gets every tool and named parameter that it got before.
func keepsTools(before, after *compile.Page) bool {
	type part struct{ tool, parameter string }
	kept := map[part]bool{}
	for _, tool := range after.Tools {
		kept[part{tool: tool.Name}] = true
		for _, parameter := range tool.Parameters {
			kept[part{tool.Name, parameter.Name}] = true
		}
	}
	return len(after.Tools) >= len(before.Tools) && !slices.ContainsFunc(before.Tools, func(tool *compile.Tool) bool {
		return tool.Knows(webmcp.PartName) && (!kept[part{tool: tool.Name}] ||
			slices.ContainsFunc(tool.Parameters, func(p *compile.Parameter) bool { return !kept[part{tool.Name, p.Name}] }))
	})
}
