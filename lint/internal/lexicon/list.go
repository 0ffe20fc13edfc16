package lexicon

import (
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/support/ascii"
)

// A List is one of those in words/plain.txt. Its entries count in every language, and only as they are written.
type List struct{ index func() *Index }

var plainWords = sync.OnceValue(func() *wordFile { return readWordFile("plain", English) })

// PlainList returns the list of this name, which is indexed when it is first used.
func PlainList(name string) List {
	return List{sync.OnceValue(func() *Index { return buildIndex(Family{name}, plainWords()) })}
}

func (l List) scan(words ...string) []Hit {
	return l.index().Scan(strings.Join(words, " "), English)
}

// In reports whether an entry occurs among some words, as [Words] gives them.
func (l List) In(words []string) bool { return len(l.scan(words...)) > 0 }

// Starts reports whether an entry starts in the first of the words. In Chinese and Japanese that is a whole run.
func (l List) Starts(words []string) bool {
	hits := l.scan(words...)
	return len(hits) > 0 && hits[0].Start < len(words[0])
}

// Has reports whether a word or a phrase is an entry, or a run of Chinese or Japanese ones.
func (l List) Has(phrase string) bool {
	end := 0
	for _, h := range l.scan(phrase) {
		if h.Start == end {
			end = h.End
		}
	}
	return end > 0 && end == len(phrase)
}

// IsNumber reports whether a word has only digits.
func IsNumber(word string) bool { return strings.Trim(word, ascii.Digits) == "" }

// MadeOf reports whether each of the words is a number or an entry of one of the lists.
func MadeOf(words []string, lists ...List) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		return !IsNumber(word) && !slices.ContainsFunc(lists, func(l List) bool { return l.Has(word) })
	})
}
