package report

import (
	"fmt"
	"os"
	"unicode/utf16"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/lint"
)

// lineHashes gives the one fingerprint by which GitHub follows an alert. Its
// upload action works the value out again and warns of any other, so this is
// GitHub's definition and not ours.
type lineHashes struct {
	file   string
	hashes []string
	taken  map[ruleOnLine]bool
}

type ruleOnLine struct {
	rule string
	line int
}

// take returns the hash of a finding's line. It is "" if the file isn't on
// disk, or if the rule has reported on this line already, as in a minified
// page: the two would be taken for one alert.
func (l *lineHashes) take(finding *lint.Finding) string {
	if l.file != finding.File {
		*l = lineHashes{file: finding.File, taken: map[ruleOnLine]bool{}}
		if info, err := os.Stat(l.file); err == nil && info.Mode().IsRegular() && info.Size() <= source.MaxSize {
			if content, err := os.ReadFile(l.file); err == nil {
				l.hashes = hashLines(string(content))
			}
		}
	}
	key := ruleOnLine{finding.Rule, finding.Line}
	if l.taken[key] || finding.Line < 1 || finding.Line > len(l.hashes) {
		return ""
	}
	l.taken[key] = true
	return l.hashes[finding.Line-1]
}

// hashLines hashes, for each line, the 100 UTF-16 units from its start, leaving
// out spaces and tabs. Equal hashes are numbered.
func hashLines(text string) []string {
	const window, base, endOfFile = 100, 37, 0xffff
	var units []uint16
	starts := []int{0}
	for i, r := range text {
		switch {
		case r == ' ', r == '\t', r == '\n' && i > 0 && text[i-1] == '\r':
		case r == '\n', r == '\r':
			units = append(units, '\n')
			starts = append(starts, len(units))
		default:
			units = utf16.AppendRune(units, r)
		}
	}
	units = append(append(units, endOfFile), make([]uint16, window)...)

	hashes, counts := make([]string, len(starts)), map[uint64]int{}
	for line, start := range starts {
		var hash uint64
		for _, unit := range units[start : start+window] {
			hash = hash*base + uint64(unit)
		}
		counts[hash]++
		hashes[line] = fmt.Sprintf("%x:%d", hash, counts[hash])
	}
	return hashes
}
