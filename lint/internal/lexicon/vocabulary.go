// Package lexicon finds the entries of word lists in a text, in any of the languages of the words folder.
// It knows how words are written and inflected, and nothing of what the lists are for.
package lexicon

import (
	"iter"
	"math/bits"
	"strings"
	"sync"
)

// A Vocabulary is the built-in words plus a user's own. It is safe for concurrent
// use, and indexes a family of lists in some languages when that is first needed.
type Vocabulary struct {
	extra map[string][]string
	// indexes has a func() *Index for each indexKey.
	indexes sync.Map
}

type indexKey struct {
	family *Family
	set    Languages
}

// A Family is the names of the lists that one scan looks for together. A list's bit is its position.
type Family []string

// Add declares a list of the family, and returns its bit.
func (f *Family) Add(name string) Lists {
	*f = append(*f, name)
	return 1 << (len(*f) - 1)
}

// NameOf returns the name of the first of some lists.
func (f *Family) NameOf(some Lists) string { return (*f)[bits.TrailingZeros64(uint64(some))] }

// Each yields the name and the bit of each of some lists.
func (f *Family) Each(some Lists) iter.Seq2[string, Lists] {
	return func(yield func(string, Lists) bool) {
		for some != 0 && yield(f.NameOf(some), some&-some) {
			some &= some - 1
		}
	}
}

// New returns the built-in vocabulary with extra words, by the names of their lists. The words
// take the marks of words/README.md, count in every language, and are inflected like English ones.
func New(extra map[string][]string) *Vocabulary { return &Vocabulary{extra: extra} }

// IsBlank reports whether an entry has no letters or digits, and so can't match.
func IsBlank(entry string) bool {
	text, _ := cutMarks(entry)
	return Fold(text, Prose) == ""
}

// Index returns that of a family in some languages.
func (v *Vocabulary) Index(lists *Family, set Languages) *Index {
	build, isKnown := v.indexes.Load(indexKey{lists, set})
	if !isKnown {
		build, _ = v.indexes.LoadOrStore(indexKey{lists, set}, sync.OnceValue(func() *Index {
			x := buildIndex(*lists, set.files()...)
			for i, name := range *lists {
				for _, entry := range v.extra[name] {
					// Every index is consulted with English, but that which tells a text's language.
					x.addEntry(entry, term{list: 1 << i, file: English.files()[0], marks: marksOf(name) &^ markLocal})
				}
			}
			return x
		}))
	}
	built, _ := build.(func() *Index)
	return built()
}

func buildIndex(lists Family, lexicons ...*wordFile) *Index {
	x, size := &Index{family: lists}, 0
	for _, l := range lexicons {
		x.prefixes, x.style = append(x.prefixes, l.prefixes...), l.style(x.style)
		for _, name := range lists {
			size += strings.Count(l.lists[name], ",") + strings.Count(l.lists[name], "\n")
		}
	}
	x.terms = make([]term, 0, size+size/8)
	for _, l := range lexicons {
		for i, name := range lists {
			for line := range strings.Lines(l.lists[name]) {
				if line[0] == '#' {
					continue
				}
				for entry := range strings.SplitSeq(line, ",") {
					x.addEntry(entry, term{list: 1 << i, file: l, marks: marksOf(name)})
				}
			}
		}
	}
	return x
}

// marksOf returns those that all the entries of a list have.
func marksOf(list string) marks {
	switch kind, _, isDotted := strings.Cut(list, "."); {
	case kind == "verb":
		return markVerb
	case kind == "grammar": // Short words collide across languages: "en", "no", "die".
		return markLocal | markExact
	case kind == "injection":
		return markLocal | markExact | markSpaced
	case !isDotted: // A plain list spells out each form.
		return markExact | markSpaced
	}
	return 0
}

// addEntry adds each spelling of an entry.
func (x *Index) addEntry(entry string, t term) {
	text, marked := cutMarks(entry)
	if t.text, t.marks = text, t.marks|marked; !isFolded(text) {
		t.text = Fold(text, t.file.style(Prose))
		other := text
		for _, rule := range t.file.settings["spelling"] {
			letter, spelt, _ := strings.Cut(rule, " > ")
			other = strings.ReplaceAll(other, letter, spelt)
		}
		if other != text || t.file.keepsAccents && strings.Contains(text, " ") {
			spelt := t
			spelt.text = Fold(other, Prose)
			x.add(spelt)
		}
	}
	if t.text != "" {
		x.add(t)
	}
}

// isFolded spares most entries the cost of fold.
func isFolded(entry string) bool {
	for i := range len(entry) {
		if !isLower(entry[i]) && (entry[i] != ' ' || i == 0 || entry[i-1] == ' ') {
			return false
		}
	}
	return true
}

func cutMarks(entry string) (text string, marked marks) {
	entry = strings.TrimSpace(entry)
	if text = strings.TrimRight(strings.TrimPrefix(entry, "*"), "?~=*"); text == entry && !strings.Contains(text, "*") {
		return text, 0
	}
	for i, sign := range "?~=*" { // They are in the order of their bits.
		if strings.ContainsRune(entry[1:], sign) {
			marked |= 1 << i
		}
	}
	if entry[0] == '*' {
		marked |= markSuffix
	}
	return text, marked
}
