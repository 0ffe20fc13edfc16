// Package fix applies the linter's fixes to a file's bytes.
package fix

import (
	"errors"
	"slices"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/lint"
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

const (
	// mostRounds bounds the chain in which one fix brings the next to light.
	mostRounds = 12
	// mostTrials bounds the search, in one round, for the fixes that do harm.
	mostTrials = 64
)

var errUnsettled = errors.New("its fixes don't settle, so none was made")

// Apply makes the safe fixes and, if asked, the unsafe ones, until none is
// left; so applying it to its own result changes nothing. A fix is left out if
// the file would then not compile, or would lose a tool or a parameter.
// With an error, After is Before, whose Page is nil if it didn't compile.
func Apply(content []byte, check Checker, unsafe bool) (Result, error) {
	before, err := check.version(content)
	untouched := Result{Before: before, After: before}
	if err != nil {
		return untouched, err
	}
	result := untouched
	for range mostRounds {
		r := round{check: check, start: result.After, best: result.After}
		if err := r.try(choose(r.start.Findings, unsafe)); err != nil {
			return untouched, err
		}
		if len(r.accepted) == 0 {
			return result, nil
		}
		result.After, result.Fixed = r.best, result.Fixed+len(r.accepted)
	}
	return untouched, errUnsettled
}

func (check Checker) version(content []byte) (Version, error) {
	page, findings, err := check(content)
	return Version{content, page, findings}, err
}

// choose returns the fixes that can be made together. Of two that touch, one waits for the next round.
func choose(findings []lint.Finding, unsafe bool) []*lint.Fix {
	type placed struct {
		span compiler.Span
		fix  *lint.Fix
	}
	var fixes []*lint.Fix
	var edits []placed
	for _, finding := range findings {
		if fix := finding.Fix; fix != nil && (unsafe || fix.Safety == lint.SafeFix) {
			fixes = append(fixes, fix)
			for _, edit := range fix.Edits {
				edits = append(edits, placed{edit.Span, fix})
			}
		}
	}
	slices.SortStableFunc(edits, func(a, b placed) int { return a.span.Start - b.span.Start })
	waiting := map[*lint.Fix]bool{}
	last := placed{span: compiler.Span{End: -1}}
	for _, edit := range edits {
		// Neighbouring lines can both be deleted, but an insertion needs its place to stay.
		touches := edit.span.Start == last.span.End && edit.fix != last.fix && (edit.span.Start == edit.span.End || last.span.Start == last.span.End)
		if waiting[edit.fix] || edit.span.Start < last.span.End || touches {
			waiting[edit.fix] = true
		} else {
			last = edit
		}
	}
	return slices.DeleteFunc(fixes, func(fix *lint.Fix) bool { return waiting[fix] })
}

// round applies fixes that were all found in one version.
type round struct {
	check       Checker
	start, best Version
	accepted    []*lint.Fix
	trials      int
}

// try accepts the fixes if they do no harm, and otherwise tries each half.
func (r *round) try(fixes []*lint.Fix) error {
	if len(fixes) == 0 || r.trials == mostTrials {
		return nil
	}
	r.trials++
	together := slices.Concat(r.accepted, fixes)
	content, err := splice(r.start.Content, r.start.Page.Document.File, together)
	if err != nil {
		return err
	}
	if next, err := r.check.version(content); err == nil && !slices.Equal(content, r.best.Content) && keepsTools(r.start.Page, next.Page) {
		r.accepted, r.best = together, next
		return nil
	}
	if len(fixes) == 1 {
		return nil
	}
	if err := r.try(fixes[:len(fixes)/2]); err != nil {
		return err
	}
	return r.try(fixes[len(fixes)/2:])
}

// keepsTools reports whether the agent still gets every tool and named parameter that it got before.
func keepsTools(before, after *compiler.Page) bool {
	type part struct{ tool, parameter string }
	kept := map[part]bool{}
	for _, tool := range after.Tools {
		kept[part{tool: tool.Name}] = true
		for _, parameter := range tool.Parameters {
			kept[part{tool.Name, parameter.Name}] = true
		}
	}
	return len(after.Tools) >= len(before.Tools) && !slices.ContainsFunc(before.Tools, func(tool *compiler.Tool) bool {
		return tool.Knows(compiler.PartName) && (!kept[part{tool: tool.Name}] ||
			slices.ContainsFunc(tool.Parameters, func(p *compiler.Parameter) bool { return !kept[part{tool.Name, p.Name}] }))
	})
}
