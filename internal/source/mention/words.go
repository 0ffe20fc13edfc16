package mention

import (
	"slices"
	"strings"
)

// Words finds any of some exact words. Each is looked for by its rarest byte, which is
// several times quicker in code than [strings.Contains], and words that share that byte share one pass.
type Words struct{ groups []group }

type group struct {
	rare  byte
	words []anchored
}

// anchored is a word with the offset of its group's byte in it.
type anchored struct {
	word string
	at   int
}

// commonestFirst ranks bytes by how often they are in the code of web apps. Any other is rarer.
const commonestFirst = " etarsonilcdpmu\"=()/.<>,;:-gfhb{}'xyvwk_NSCTIPARDEFLMBjzOUq"

// NewWords returns a search for the words. It ignores an empty one.
func NewWords(words ...string) (search Words) {
	for _, word := range words {
		if word == "" {
			continue
		}
		rarity := func(at int) uint { return uint(strings.IndexByte(commonestFirst, word[at])) } //nolint:gosec // -1 is meant to be the greatest.
		at := 0
		for i := range len(word) {
			if rarity(i) > rarity(at) {
				at = i
			}
		}
		i := slices.IndexFunc(search.groups, func(g group) bool { return g.rare == word[at] })
		if i < 0 {
			i, search.groups = len(search.groups), append(search.groups, group{rare: word[at]})
		}
		search.groups[i].words = append(search.groups[i].words, anchored{word, at})
	}
	return search
}

// In reports whether content holds any of the words.
func (w Words) In(content []byte) bool { return w.inText(view(content)) }

func (w Words) inText(text string) bool {
	for _, g := range w.groups {
		for at := 0; ; at++ {
			skipped := strings.IndexByte(text[at:], g.rare)
			if at += skipped; skipped < 0 {
				break
			}
			for _, one := range g.words {
				if at >= one.at && strings.HasPrefix(text[at-one.at:], one.word) {
					return true
				}
			}
		}
	}
	return false
}
