package meaning

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The ways to look at something are few and the ways to change it endless, so
// the grammar around a word that no list has still says something.

// unknownOpening returns the clause's first word, if it is in no list and some listed word follows.
func (c clause) unknownOpening() string {
	if len(c.hits) == 0 || c.hasIdeographs() {
		return ""
	}
	word, _, _ := strings.Cut(strings.TrimSpace(c.text[c.start:c.hits[0].start]), " ")
	return word
}

// opensWithVerb reports whether an article shows an unknown first word to be a verb.
func (c clause) opensWithVerb() bool {
	return c.unknownOpening() != "" && wordsIn(c.text[c.start:c.hits[0].start]) == 1 &&
		c.hits[0].is(grammarDeterminer) && !c.hits[0].is(grammarPreposition)
}

// asks reports whether the clause is the question that the tool answers: "How soon is the loan paid off?"
func (c clause) asks() bool {
	return len(c.hits) > 0 && c.hits[0].is(grammarQuestion) && c.hits[0].is(grammarResult) && c.touches(c.start, c.hits[0].start)
}

// unknownDeed returns what a clause such as "Splits the payment" claims, whose object says what is at stake.
func (c clause) unknownDeed() claim {
	_, firm := union(c.hits)
	if !c.opensWithVerb() || c.has(grammarQuestion) || firm&(objectRead|objectInstrument|objectReversible|verbRead) != 0 {
		return claim{}
	}
	for _, h := range c.hits[1:] {
		if h.is(grammarPreposition) { // what follows is not the verb's object
			break
		}
		if effect := effectOf(h.firm & objects); effect.Consequential() {
			return claim{effect: effect, force: probable, word: c.unknownOpening()}
		}
	}
	return claim{}
}

// subject returns the first word of a clause that names a subject and no deed,
// as "Bin days by street" does, or "".
func (c clause) subject(spoken languages) string {
	const mostWords = 3
	if text := strings.TrimSpace(c.text[c.start:c.end]); isIdeographic(text) {
		// A Japanese verb ends in hiragana. Nothing marks a Chinese one, but a heading is short.
		last, _ := utf8.DecodeLastRuneInString(text)
		if unicode.Is(unicode.Hiragana, last) || spoken != japanese && wordsIn(text) > 2*mostWords {
			return ""
		}
		return text
	}
	if word := c.unknownOpening(); word != "" && c.hits[0].is(grammarPreposition) && wordsIn(c.text[c.start:c.hits[0].start]) <= mostWords {
		return word
	}
	return ""
}

// onlyNamesSubject reports whether a tool without a known verb is headed like a
// page of results, and takes nothing that it would need in order to act.
func (r *Reading) onlyNamesSubject(s statement) bool {
	const stem = 4
	if s.subject == "" || s.name.effect != Unknown || r.asksForContact() {
		return false
	}
	for i, p := range r.tool.Params {
		if p.Type == "textarea" || r.Params[i].Class == PersonName {
			return false
		}
	}
	// A button that repeats the word makes a verb of it: "Chip in for flowers".
	return !strings.Contains(fold(clip(r.tool.Button), prose), s.subject[:min(len(s.subject), stem)])
}
