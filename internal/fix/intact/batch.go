package intact

import (
	"slices"

	"github.com/toolform/toolform/internal/source"
)

// Change is the edits of one fix, which are made all or none.
type Change []source.Edit

// Apart returns the indexes of changes that can be made together, and of those
// that must wait because they touch one of them.
func Apart(changes []Change, indexes []int) (together, waiting []int) {
	type owned struct {
		source.Edit
		change int
	}
	var edits []owned
	for _, i := range indexes {
		for _, edit := range changes[i] {
			edits = append(edits, owned{edit, i})
		}
	}
	slices.SortStableFunc(edits, func(a, b owned) int { return a.Span.Start - b.Span.Start })
	waits := map[int]bool{}
	last := owned{change: -1}
	for _, edit := range edits {
		// Neighbouring lines can both be deleted, but an insertion needs its place to stay.
		touches := edit.Span.Start == last.Span.End && edit.change != last.change &&
			(edit.Span.Start == edit.Span.End || last.Span.Start == last.Span.End)
		if waits[edit.change] || last.change >= 0 && (edit.Span.Start < last.Span.End || touches) {
			waits[edit.change] = true
		} else {
			last = edit
		}
	}
	for _, i := range indexes {
		if waits[i] {
			waiting = append(waiting, i)
		} else {
			together = append(together, i)
		}
	}
	return together, waiting
}

// mostTrials bounds how often one file is read again in the search for the changes that do harm.
const mostTrials = 64

// Sift returns those of the indexes that accepts takes together. It tries all at once, and then each half.
func Sift(indexes []int, accepts func(indexes []int) bool) (accepted []int) {
	trials := 0
	var try func(some []int)
	try = func(some []int) {
		if trials++; len(some) == 0 || trials > mostTrials {
			return
		}
		if together := slices.Concat(accepted, some); accepts(together) {
			accepted = together
		} else if len(some) > 1 {
			try(some[:len(some)/2])
			try(some[len(some)/2:])
		}
	}
	try(indexes)
	return accepted
}

// Pick returns the edits of the changes at some indexes, in order.
func Pick(changes []Change, indexes []int) []source.Edit {
	var edits []source.Edit
	for _, i := range indexes {
		edits = append(edits, changes[i]...)
	}
	slices.SortStableFunc(edits, func(a, b source.Edit) int { return a.Span.Start - b.Span.Start })
	return edits
}

// Harmless reports, for each of the changes, whether it leaves the rest of the file intact.
func (c *Checker) Harmless(changes []Change) []bool {
	harmless, waiting := make([]bool, len(changes)), make([]int, len(changes))
	for i := range waiting {
		waiting[i] = i
	}
	// No more rules than this have a fix for one place.
	const mostRounds = 4
	for range mostRounds {
		var together []int
		together, waiting = Apart(changes, waiting)
		for _, i := range Sift(together, func(some []int) bool { return c.Allows(Pick(changes, some)) }) {
			harmless[i] = true
		}
	}
	return harmless
}
