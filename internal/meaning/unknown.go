package meaning

import "strings"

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

// unknownDeed returns what a clause such as "Splits the payment" claims: an
// article shows the first word to be a verb, and its object says what is at stake.
func (c clause) unknownDeed() claim {
	verb := c.unknownOpening()
	if verb == "" || wordsIn(c.text[c.start:c.hits[0].start]) > 1 || !c.hits[0].is(grammarDeterminer) || c.hits[0].is(grammarPreposition) ||
		c.has(objectRead|objectInstrument|objectReversible|verbRead|grammarQuestion) {
		return claim{}
	}
	for _, h := range c.hits[1:] {
		if h.is(grammarPreposition) { // what follows is not the verb's object
			break
		}
		if effect := effectOf(h.firm & objects); effect.Consequential() {
			return claim{effect: effect, force: probable, word: verb}
		}
	}
	return claim{}
}

// subject returns the first word of a clause that names a subject and no deed,
// as "Bin days by street" does, or "".
func (c clause) subject() string {
	const mostWords = 3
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
