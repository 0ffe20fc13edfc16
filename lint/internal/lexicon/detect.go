package lexicon

import (
	"bufio"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Detect returns the languages of a text, given those that are likely. Others are loaded only if those have too few
// of its words in the family common, or its script isn't theirs. Then the words of one more family count too.
func (v *Vocabulary) Detect(text string, likely Languages, common, more *Family) Languages {
	const plenty = 0.5 // Of a text in the right language, the lists know about two thirds.
	isForeign := strings.ContainsFunc(text, func(r rune) bool { return r >= 0x250 && unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) })
	var best Languages
	known := 0.0
	if !isForeign {
		best, known = v.bestOf(text, likely|English, common)
	}
	const nearlyAll = 0.75 // English words are found in all languages, so a few prove little.
	if text != "" && (known < plenty || best == English && (strings.ContainsFunc(text, IsAccented) || known < nearlyAll && !hasEnglishWords(text))) {
		if best = candidates(text, isForeign); best&(best-1) != 0 {
			// The page's own language wins a tie.
			own, share := v.bestOf(text, best&likely, common, more)
			other, otherShare := v.bestOf(text, best&^likely, common, more)
			if best = own; own == 0 || otherShare > share {
				best = other
			}
		}
	}
	if isForeign {
		return best | English // No word of another script is mistaken for an English one.
	}
	return best
}

// IsAccented reports whether r is a letter that English lacks.
func IsAccented(r rune) bool { return r >= 0xC0 && unicode.IsLetter(r) }

// bestOf returns the language of a set that has the greatest share of a text's words in some families, and that share.
func (v *Vocabulary) bestOf(text string, set Languages, families ...*Family) (best Languages, most float64) {
	for _, l := range set.files() {
		folded, known := Fold(text, l.style(Prose)), 0
		for _, lists := range families {
			for _, h := range v.Index(lists, l.bit).Scan(folded, l.bit) {
				known += WordsIn(folded[h.Start:h.End])
			}
		}
		if share := float64(known) / float64(max(WordsIn(folded), 1)); best == 0 || share > most {
			best, most = l.bit, share
		}
	}
	return best, most
}

// Candidates returns the languages that a text in Latin letters may be in, by its commonest words.
func Candidates(text string) Languages { return candidates(text, false) }

// candidates returns the languages whose scripts have the most of a text that isForeign. For one in Latin letters, it
// returns those that have nearly the most of its words among their commonest. It reads only the head of each file.
func candidates(text string, isForeign bool) (best Languages) {
	counts, slack := commonestIn(text), 1
	for i, head := range heads() {
		switch {
		case head.isLatin == isForeign:
			counts[i] = -2
		case isForeign:
			counts[i], slack = count([]rune(text), func(r rune) bool { return unicode.In(r, head.scripts...) }), 0
		}
	}
	for i, most := 0, slices.Max(counts); i < len(counts); i++ {
		if counts[i] >= most-slack && (most > 0 || !isForeign) {
			best |= 1 << i
		}
	}
	return best
}

func count[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}

// A head is what tells a language from others at a glance.
type head struct {
	scripts   []*unicode.RangeTable
	isLatin   bool
	commonest []string
}

// heads has that of each language, in the order of their bits.
var heads = sync.OnceValue(func() []head {
	all := make([]head, len(allLanguages()))
	for i, one := range allLanguages() {
		file, _ := wordFiles.Open("words/" + one.tag + ".txt") // It is embedded.
		for lines := bufio.NewScanner(file); lines.Scan() && (lines.Text() != "" || all[i].scripts == nil); {
			switch key, value, _ := strings.Cut(lines.Text(), ":"); key {
			case "script":
				for name := range strings.FieldsSeq(value) {
					all[i].scripts, all[i].isLatin = append(all[i].scripts, unicode.Scripts[name]), name == "Latin"
				}
			case "commonest":
				all[i].commonest = strings.Fields(value)
			}
		}
	}
	return all
})

// hasEnglishWords reports whether English has as many of a text's words among its commonest as any language.
func hasEnglishWords(text string) bool {
	counts := commonestIn(text)
	return counts[0] == slices.Max(counts)
}

func commonestIn(text string) (counts []int) {
	words := strings.Fields(Fold(text, Prose))
	for _, head := range heads() {
		counts = append(counts, count(words, func(word string) bool { return slices.Contains(head.commonest, word) }))
	}
	return counts
}
