package lint

import (
	_ "embed" // The word lists are data.
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/toolform/toolform/lint/internal/meaning"
)

//go:embed words/lists.txt
var wordLists string

// wordList is one list of words/lists.txt. It is read when first used.
type wordList struct {
	name string

	once    sync.Once
	entries map[string]bool
	// runs are the Chinese and Japanese entries, which no spaces set apart.
	runs []string
}

var (
	genericWords       = wordList{name: "generic"}
	fieldWords         = wordList{name: "field"}
	numberedFieldWords = wordList{name: "numbered-field"}
	fillerWords        = wordList{name: "filler"}
	standInWords       = wordList{name: "stand-in"}
	standInGlueWords   = wordList{name: "stand-in-glue"}
	qualifierWords     = wordList{name: "number-qualifier"}
	dummyTextWords     = wordList{name: "dummy-text"}
	promptWords        = wordList{name: "prompt"}
	toggleWords        = wordList{name: "toggle"}
	incidentalWords    = wordList{name: "incidental"}
	coordinateWords    = wordList{name: "coordinate"}
	longNumberWords    = wordList{name: "long-number"}
	digitWords         = wordList{name: "digits"}
	measureWords       = wordList{name: "measure"}
	largeSumWords      = wordList{name: "large-sum"}
	moneyWords         = wordList{name: "money"}
)

func (l *wordList) load() {
	_, list, _ := strings.Cut(wordLists, "\n["+l.name+"]")
	list, _, _ = strings.Cut(list, "\n[")
	l.entries = map[string]bool{}
	for line := range strings.Lines(list) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		for entry := range strings.SplitSeq(line, ",") {
			folded := strings.Join(meaning.Words(entry), " ")
			l.entries[folded] = true
			if first, _ := utf8.DecodeRuneInString(folded); folded != "" && first > unicode.MaxLatin1 {
				l.runs = append(l.runs, folded)
			}
		}
	}
}

// has reports whether a word, as [meaning.Words] gives it, is an entry.
func (l *wordList) has(word string) bool {
	l.once.Do(l.load)
	return l.entries[word] || l.repeats(word)
}

// longestEntry is the most words that an entry has.
const longestEntry = 5

// starts reports whether the words start with an entry, or the first holds one in Chinese or Japanese.
func (l *wordList) starts(words []string) bool {
	for end := 1; end <= min(longestEntry, len(words)); end++ {
		if l.has(strings.Join(words[:end], " ")) {
			return true
		}
	}
	return len(words) > 0 && words[0][0] >= utf8.RuneSelf && slices.ContainsFunc(l.runs, func(run string) bool { return strings.Contains(words[0], run) })
}

// in reports whether an entry occurs among the words.
func (l *wordList) in(words []string) bool {
	for i := range words {
		if l.starts(words[i:]) {
			return true
		}
	}
	return false
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

// madeOf reports whether each of the words is a number or an entry of one of the lists.
func madeOf(words []string, lists ...*wordList) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		return !isNumber(word) && !slices.ContainsFunc(lists, func(l *wordList) bool { return l.has(word) })
	})
}

// repeats reports whether a Chinese or Japanese word is an entry said several times.
func (l *wordList) repeats(word string) bool {
	return word != "" && word[0] >= utf8.RuneSelf && slices.ContainsFunc(l.runs, func(run string) bool { return strings.ReplaceAll(word, run, "") == "" })
}
