package meaning

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/support/nearest"
)

// wordFiles holds one file a language, and the plain lists; words/README.md gives their format.
//
//go:embed words/*.txt
var wordFiles embed.FS

// A Vocabulary is the built-in words plus a user's own. It is safe for
// concurrent use, and indexes each family of lists when it is first needed.
type Vocabulary struct {
	actions, data, topics, consent, honeypot, injection func() *index
}

// A namedList ties a list's name in the word files to its bit in a family.
type namedList struct {
	name string
	bit  lists
}

// A family is the lists that one scan looks for together.
type family []namedList

// add declares a list of the family, and returns its bit.
func (f *family) add(name string) lists {
	*f = append(*f, namedList{name, 1 << len(*f)})
	return 1 << (len(*f) - 1)
}

// Default returns the built-in vocabulary.
func Default() *Vocabulary { return builtIn() }

var builtIn = sync.OnceValue(func() *Vocabulary { return newVocabulary(nil) })

// New returns the built-in vocabulary with extra words, keyed by the names that
// [ListNames] returns. The words take the marks of words/README.md, count in
// every language, and are inflected like English ones.
func New(extra map[string][]string) (*Vocabulary, error) {
	if len(extra) == 0 {
		return Default(), nil
	}
	names := ListNames()
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		if !slices.Contains(names, name) {
			return nil, nearest.Unknown("word list", name, names)
		}
		for _, word := range extra[name] {
			if text, _ := cutMarks(word); fold(text, prose) == "" {
				return nil, fmt.Errorf("%q in vocabulary list %q has no letters or digits", word, name)
			}
		}
	}
	return newVocabulary(maps.Clone(extra)), nil
}

// Preload builds every index. A reading starts with the actions and the data,
// so this takes those last, and two cores share the work.
func (v *Vocabulary) Preload() {
	for _, build := range []func() *index{v.injection, v.topics, v.consent, v.honeypot, v.data, v.actions} {
		build()
	}
}

// ListNames returns the sorted names of the word lists.
func ListNames() []string {
	var names []string
	for _, l := range slices.Concat(actionLists, dataLists(), topicLists(), consentLists, honeypotLists, injectionLists) {
		names = append(names, l.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func newVocabulary(extra map[string][]string) *Vocabulary {
	lazy := func(lists family) func() *index {
		return sync.OnceValue(func() *index { return buildIndex(lists, extra) })
	}
	return &Vocabulary{
		actions:   lazy(actionLists),
		data:      lazy(dataLists()),
		topics:    lazy(topicLists()),
		consent:   lazy(consentLists),
		honeypot:  lazy(honeypotLists),
		injection: lazy(injectionLists),
	}
}

// A section is the words of one list in one language.
type section struct {
	name, words string
	language    languages
}

var sections = sync.OnceValue(func() []section {
	var all []section
	read := func(file string, language languages) {
		text, _ := wordFiles.ReadFile("words/" + file + ".txt") // The files are embedded.
		for part := range strings.SplitSeq(string(text), "\n[") {
			if name, words, ok := strings.Cut(part, "]"); ok && name[0] != '#' {
				all = append(all, section{name, words, language})
			}
		}
	}
	for i, code := range languageCodes {
		read(code, 1<<i)
	}
	read("plain", everyLanguage)
	return all
})

func buildIndex(family family, extra map[string][]string) *index {
	var own []section
	size := 0
	find := func(name string) int {
		return slices.IndexFunc(family, func(l namedList) bool { return l.name == name })
	}
	for _, s := range sections() {
		if find(s.name) >= 0 {
			own = append(own, s)
			size += strings.Count(s.words, ",") + strings.Count(s.words, "\n") + strings.Count(s.words, "*")
		}
	}
	x := &index{terms: make([]term, 0, size+size/8)}
	for _, s := range own {
		common := family[find(s.name)].term(s.language)
		for line := range strings.Lines(s.words) {
			if line[0] == '#' {
				continue
			}
			for entry := range strings.SplitSeq(line, ",") {
				x.addEntry(entry, common)
			}
		}
	}
	for _, list := range family {
		for _, entry := range extra[list.name] {
			x.addEntry(entry, list.term(everyLanguage))
		}
	}
	return x
}

// term returns what the entries of the list have in common.
func (l namedList) term(language languages) term {
	t := term{list: l.bit, language: language}
	switch kind, _, isDotted := strings.Cut(l.name, "."); {
	case kind == "verb":
		t.marks = markVerb
	case kind == "grammar": // short words collide across languages: "en", "no", "die"
		t.marks = markLocal | markExact
	case kind == "injection", !isDotted: // an injection is in the imperative, and a plain list spells out each form
		t.marks = markExact | markSpaced
	}
	return t
}

func (x *index) addEntry(entry string, t term) {
	text, marked := cutMarks(entry)
	t.text, t.marks = text, t.marks|marked
	if !isFolded(text) {
		t.text = fold(text, prose)
		if t.language == german && strings.ContainsAny(text, "äöü") {
			// Identifiers spell "löschen" as "loeschen".
			spelt := t
			spelt.text = fold(strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(text, "ä", "ae"), "ö", "oe"), "ü", "ue"), prose)
			x.add(spelt)
		}
	}
	if t.text != "" {
		x.add(t)
	}
}

// isFolded spares most entries the cost of fold.
func isFolded(entry string) bool {
	if isIdeographic(entry) {
		return !strings.ContainsFunc(entry, func(r rune) bool { return kindOf(r) != ideograph })
	}
	for i := range len(entry) {
		if !isLower(entry[i]) && (entry[i] != ' ' || i == 0 || entry[i-1] == ' ') {
			return false
		}
	}
	return true
}

func cutMarks(entry string) (string, marks) {
	var marked marks
	text, compound := strings.CutPrefix(strings.TrimSpace(entry), "*")
	if compound {
		marked |= markSuffix
	}
	for ; text != ""; text = text[:len(text)-1] {
		switch text[len(text)-1] {
		case '?':
			marked |= markWeak
		case '~':
			marked |= markLocal
		case '=':
			marked |= markExact
		case '*':
			marked |= markPrefix
		default:
			return text, marked
		}
	}
	return "", marked
}
