// Package nearest finds the valid name that a mistyped one was meant to be.
package nearest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Name returns the valid name that is the fewest edits from name, and how many that is.
func Name(name string, valid []string) (string, int) {
	const longest = 100 // Nothing longer is a slip of the hand, and the cost grows with length.
	name = strings.ToLower(name[:min(len(name), longest)])
	best, fewest := "", longest+1
	for _, candidate := range valid {
		if edits := levenshtein.ComputeDistance(name, candidate); edits < fewest {
			best, fewest = candidate, edits
		}
	}
	return best, fewest
}

// Unknown returns the error for a name that isn't valid, such as a "rule" or a "key".
func Unknown(kind, name string, valid []string) error {
	best, edits := Name(name, valid)
	for _, candidate := range valid {
		// Part of a name is many edits from it, and still a better guess.
		if edits > 1 && len(name) > 3 && strings.Contains(candidate, strings.ToLower(name)) {
			best = candidate
			break
		}
	}
	return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, best)
}
