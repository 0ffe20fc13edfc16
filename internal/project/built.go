package project

import (
	"hash/maphash"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/syntax"
	"github.com/toolform/toolform/lint"
)

// A run over a whole project comes across what was built from its sources too. A fault in both is reported in the source alone.

// copies has the findings in built files, which wait until those in the sources are known.
type copies struct {
	mu   sync.Mutex
	held []lint.Finding
	// originals are the hashes of the other findings.
	originals map[uint64]bool
}

var findingSeed = maphash.MakeSeed()

func hashOf(f lint.Finding) uint64 {
	return maphash.Comparable(findingSeed, [2]string{f.Rule, f.Message})
}

// isBuilt reports whether a finding lies in an output folder below the folder that was named.
func (r *run) isBuilt(f lint.Finding) bool {
	file := filepath.FromSlash(f.File)
	if !syntax.InOutputFolder(file) {
		return false
	}
	located := r.located(file)
	for above := range upFrom(located) {
		if _, isNamed := r.named[above]; isNamed {
			below := strings.TrimPrefix(located, above)
			// Many apps keep sources in "public". There, only a tool's name shows a finding to be another's copy.
			return syntax.InOutputFolder(below) && (f.Tool != "" || syntax.InOutputFolder(strings.ReplaceAll(below, "public", "")))
		}
	}
	return false
}

// holdCopies returns the findings that lie in sources, and keeps the others. isBundle says that all are in built code.
func (r *run) holdCopies(findings []lint.Finding, isBundle bool) []lint.Finding {
	if len(findings) == 0 || r.in.workspace != nil {
		return findings
	}
	return slices.DeleteFunc(findings, func(f lint.Finding) bool {
		isBuilt, hash, c := isBundle && !r.isNamed(f.File) || r.isBuilt(f), hashOf(f), &r.copies
		c.mu.Lock()
		defer c.mu.Unlock()
		switch {
		case isBuilt:
			c.held = append(c.held, f)
		case c.originals == nil:
			c.originals = map[uint64]bool{hash: true}
		default:
			c.originals[hash] = true
		}
		return isBuilt
	})
}

// withoutSource returns the findings that were held and that no source has.
func (c *copies) withoutSource() []lint.Finding {
	return slices.DeleteFunc(c.held, func(f lint.Finding) bool { return c.originals[hashOf(f)] })
}
