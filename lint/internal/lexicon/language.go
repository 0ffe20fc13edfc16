package lexicon

import (
	"embed"
	"path"
	"slices"
	"strings"
	"sync"
)

// wordFiles holds one file a language, and the plain lists; words/README.md gives their format.
//
//go:embed words/*.txt
var wordFiles embed.FS

// Languages is a set of the vocabulary's languages. English has the first bit.
type Languages uint64

// English is consulted with every other language, since names and addresses are mostly English.
const English Languages = 1

// A language is one file of words. It is read when a text first needs it.
type language struct {
	tag  string
	bit  Languages
	load func() *wordFile
}

// A wordFile is what a language's file says.
type wordFile struct {
	bit Languages
	// settings has the values of each line of the section [language], and lists the entries of every other.
	settings map[string][]string
	lists    map[string]string
	// endings are by the part of speech that they inflect.
	nouns, verbs, gerunds []ending
	prefixes              []string
	// longestDrop is the most bytes that an ending replaces.
	longestDrop  int
	keepsAccents bool
}

// An ending gives the other forms of the words that end in drop.
type ending struct {
	drop string
	add  []string
}

var allLanguages = sync.OnceValue(func() []language {
	tags := []string{"en"}
	files, _ := wordFiles.ReadDir("words") // They are embedded.
	for _, file := range files {
		if tag := strings.TrimSuffix(file.Name(), path.Ext(file.Name())); tag != "en" && tag != "plain" {
			tags = append(tags, tag)
		}
	}
	all := make([]language, len(tags))
	for i, tag := range tags {
		all[i] = language{tag, 1 << i, sync.OnceValue(func() *wordFile { return readWordFile(tag, 1<<i) })}
	}
	return all
})

func readWordFile(name string, bit Languages) *wordFile {
	text, _ := wordFiles.ReadFile("words/" + name + ".txt")
	l := &wordFile{bit: bit, settings: map[string][]string{}, lists: map[string]string{}}
	for section := range strings.SplitSeq(string(text), "\n[") {
		if list, entries, _ := strings.Cut(section, "]"); list[0] != '#' {
			l.lists[list] += entries
		}
	}
	for line := range strings.Lines(l.lists["language"]) {
		if key, value, isSetting := strings.Cut(line, ":"); isSetting && line[0] != '#' {
			l.settings[key] = append(l.settings[key], strings.TrimSpace(value))
		}
	}
	delete(l.lists, "language")
	l.keepsAccents = l.says("accents", "kept")
	l.nouns, l.verbs, l.gerunds = l.endings("noun"), l.endings("verb"), l.endings("gerund")
	l.prefixes = strings.Fields(Fold(strings.Join(l.settings["prefixes"], " "), Identifier))
	return l
}

func (l *wordFile) says(setting, value string) bool {
	return slices.Contains(l.settings[setting], value)
}

func (l *wordFile) endings(part string) (all []ending) {
	for _, rule := range l.settings[part] {
		forms := strings.Fields(strings.Replace(rule, ">", " ", 1))
		for i, form := range forms {
			forms[i] = Fold(form, l.style(Prose)) // "-" becomes empty.
		}
		l.longestDrop = max(l.longestDrop, len(forms[0]))
		all = append(all, ending{forms[0], forms[1:]})
	}
	return all
}

// style returns how a text in the language is folded.
func (l *wordFile) style(how Style) Style {
	if l.keepsAccents {
		return how | accented
	}
	return how
}

// inflects reports whether word is another form of base.
func inflects(word, base string, endings []ending) bool {
	return len(base) >= keyBytes && len(word) >= keyBytes && slices.ContainsFunc(endings, func(e ending) bool {
		stem, ends := strings.CutSuffix(base, e.drop)
		return ends && strings.HasPrefix(word, stem) && slices.Contains(e.add, word[len(stem):])
	})
}

// files returns those of the set, English first.
func (set Languages) files() (all []*wordFile) {
	for _, one := range allLanguages() {
		if set&one.bit != 0 {
			all = append(all, one.load())
		}
	}
	return all
}

// Order returns where a clause in the languages has its verb, as their files say; or "" if that is first.
func (set Languages) Order() (order string) {
	for _, l := range (set &^ English).files() {
		order = strings.Join(l.settings["order"], "")
	}
	return order
}

// OfTag returns the language of a tag such as "pt-BR", or none.
func OfTag(tag string) Languages {
	primary, _, _ := strings.Cut(strings.ReplaceAll(tag, "_", "-"), "-")
	for _, one := range allLanguages() {
		if strings.EqualFold(one.tag, primary) {
			return one.bit
		}
	}
	return 0
}
