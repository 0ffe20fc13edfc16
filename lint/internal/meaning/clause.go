package meaning

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
)

// A force is how surely some words state an effect.
type force uint8

const (
	none     force = iota
	named          // by a noun alone: "contact_form"
	implied        // as a goal: "use this when the user wants to book"
	probable       // by a verb that could be a noun: "order pizza"
	stated         // "places an order"
)

// A claim is what some words say that the tool does.
type claim struct {
	effect  Effect
	force   force
	word    string // the folded word that decided
	bare    bool   // the verb has no known object
	vague   bool   // the verb, such as "manage", leaves the effect to its object
	nominal bool   // there is no verb
}

func (c claim) isVerb() bool { return c.effect != Unknown && !c.nominal }

// A clause is a stretch of folded text with at most one main verb. It is the
// main verb that tells get_order_status from place_order.
type clause struct {
	text       string // the whole sentence
	start, end int
	hits       []hit
	joined     bool // it follows "and"
}

// clauses cuts a folded sentence at its pauses and conjunctions.
func clauses(text string, hits []hit) []clause {
	var all []clause
	current := clause{text: text}
	first := 0
	cut := func(end, next, last int, joined bool) {
		current.end, current.hits = end, hits[first:last]
		if strings.TrimSpace(text[current.start:end]) != "" {
			all = append(all, current)
		}
		current, first = clause{text: text, start: next, joined: joined}, last
	}
	at := 0
	for i := 0; i <= len(hits); i++ {
		limit := len(text)
		if i < len(hits) {
			limit = hits[i].start
		}
		for n := strings.IndexByte(text[at:limit], ','); n >= 0; n = strings.IndexByte(text[at:limit], ',') {
			cut(at+n, at+n+1, i, false)
			at += n + 1
		}
		if i == len(hits) {
			break
		}
		at = hits[i].end
		if hits[i].is(grammarAnd) {
			cut(hits[i].start, at, i, true)
			first++
		}
	}
	cut(len(text), len(text), len(hits), false)
	return all
}

func (c clause) has(l lists) bool {
	return slices.ContainsFunc(c.hits, func(h hit) bool { return h.is(l) })
}

func (c clause) word(i int) string { return c.text[c.hits[i].start:c.hits[i].end] }

// touches reports whether nothing but adverbs stands between two offsets.
func (c clause) touches(from, to int) bool {
	for word := range strings.FieldsSeq(c.text[from:to]) {
		if !strings.HasSuffix(word, "ly") && !strings.HasSuffix(word, "mente") && !strings.HasSuffix(word, "ement") {
			return false
		}
	}
	return true
}

// opening returns the verb that opens the clause, past words like "this tool
// will", and whether one of those made it a mere goal. It returns -1 for none.
func (c clause) opening() (verb int, aside bool) {
	at := c.start
	for i, h := range c.hits {
		switch {
		case !c.touches(at, h.start):
			return -1, aside
		case h.is(verbs) && !h.is(grammarAside|grammarFiller):
			// After an article it is a noun: "the order".
			if i > 0 && c.hits[i-1].is(grammarDeterminer) && !c.hits[i-1].is(grammarFiller) && !h.isFirmly(verbs) {
				return -1, aside
			}
			return i, aside
		case h.is(grammarAside):
			aside = true
		case !h.is(grammarFiller | grammarDeterminer):
			return -1, aside
		}
		at = h.end
	}
	return -1, aside
}

// closing returns the verb that ends the clause, as German and Dutch have it, or -1.
func (c clause) closing() int {
	last := len(c.hits) - 1
	if last >= 0 && c.hits[last].is(verbs) && c.hits[last].languages&(german|dutch) != 0 && c.touches(c.hits[last].end, c.end) {
		if last > 0 && (c.word(last-1) == "het" || c.word(last-1) == "das") && c.touches(c.hits[last-1].end, c.hits[last].start) {
			return -1 // the article makes a noun of it
		}
		return last
	}
	return -1
}

// takesObject reports whether an article or a pronoun follows hit i, which
// shows "books the room" to be a verb.
func (c clause) takesObject(i int) bool {
	for ; i+1 < len(c.hits) && c.touches(c.hits[i].end, c.hits[i+1].start); i++ {
		if c.hits[i+1].is(grammarDeterminer) {
			return true
		}
		if !c.hits[i+1].is(grammarFiller) {
			break
		}
	}
	return false
}

// hasObject reports whether something that verb i could act on stands beside it.
func (c clause) hasObject(i int) bool {
	beside := func(j int) bool {
		return j >= 0 && j < len(c.hits) && c.hits[j].is(objects) && between(c.text, c.hits[i], c.hits[j]) == 0
	}
	return c.takesObject(i) || beside(i-1) || beside(i+1) || strings.Contains(c.word(i), " ")
}

// isNominal reports whether what follows makes a noun of hit i: 购买前, 予約可能.
func (c clause) isNominal(i int) bool {
	return i+1 < len(c.hits) && c.hits[i+1].is(grammarNominal) && c.hits[i+1].start == c.hits[i].end
}

// anyVerb returns the main verb where word order says little, as in names,
// paths and Chinese: the first sure one, or else the first. It returns -1 for none.
func (c clause) anyVerb() int {
	found := -1
	for i, h := range c.hits {
		switch {
		case !h.is(verbs) || c.isNominal(i):
		case h.isFirmly(verbs), found < 0 && !h.is(objects) && h.is(verbRead):
			return i
		case found < 0, c.hits[found].is(objects) && !h.is(objects):
			found = i
		}
	}
	return found
}

// lastVerb returns the main verb of a Japanese clause, or -1.
func (c clause) lastVerb() int {
	for i, h := range slices.Backward(c.hits) {
		if h.is(verbs) && !c.isNominal(i) {
			return i
		}
	}
	return -1
}

// object returns the lists of the thing that verb i acts on.
func (c clause) object(i int) lists {
	var fallback lists
	for _, step := range [...]int{1, -1} {
		for j := i + step; j >= 0 && j < len(c.hits); j += step {
			if !c.hits[j].is(objects) {
				continue
			}
			// In "add the user to the newsletter" the user is not what changes.
			if c.hits[j].lists&objects == objectAccount && !c.hits[j].isFirmly(objects) {
				fallback = objectAccount
				continue
			}
			// In "order filter" and "price alert" the last noun counts.
			if step == 1 && j+1 < len(c.hits) && (c.hits[j+1].is(objectReversible|objectRead) || c.hits[j].is(objectRead) && c.hits[j+1].is(objects)) &&
				c.touches(c.hits[j].end, c.hits[j+1].start) {
				j++
			}
			return c.hits[j].lists & objects
		}
		if fallback != 0 {
			return fallback
		}
	}
	return 0
}

// claimOf returns what verb i says together with its object.
func (c clause) claimOf(i int) claim {
	verb, object := c.hits[i], c.object(i)
	meant := verb.lists & verbs
	if verb.isFirmly(verbs) {
		meant = verb.firm & verbs
	}
	said := claim{effect: effectOf(meant), force: stated, word: c.word(i), bare: object == 0, vague: meant&^(verbChange|verbStart) == 0}
	weak := !verb.isFirmly(verbs)
	completed := meant&(verbStart|verbChange) != 0 && i+1 < len(c.hits) && c.hits[i+1].isFirmly(objects) && c.touches(verb.end, c.hits[i+1].start) // "place order"
	if weak && !c.takesObject(i) && (!completed || c.qualifiesReading(i+1)) {
		said.force = probable
		if verb.is(objects) && ascii.HasAnySuffix(said.word, "s", "ing") {
			said.force = implied // "orders", "booking"
		}
		if c.qualifiesReading(i) {
			return claim{effect: Reads, force: stated, word: said.word}
		}
	}
	thing := effectOf(object)
	_, firm := union(c.hits)
	switch {
	case said.effect == Reads && verb.is(verbSend) && c.asksSomeoneTo(i):
		said.effect = Sends
	case said.effect == Reads:
		if weak && !c.has(objectRead) {
			said.force = probable // "get a quote" may well send something
		}
	case said.effect == Adjusts && weak:
		said.force = implied // "choose a date" is how many a booking begins
	case said.effect == Writes && meant&verbStart == 0:
		said.effect = c.changeOf(thing, i)
	case said.effect == Writes && thing == Adjusts:
		said.effect, said.force = Adjusts, implied // "finalize the cart" leaves open what follows
	case said.effect == Destroys && weak && said.bare && !isIdeographic(said.word):
		said.effect = Writes // "close" and "clear" are mostly said of what is on the screen
	case said.effect == Writes && thing != Unknown:
		said.effect = thing
		if firm&thing.words() == 0 {
			said.force = probable
		}
	case said.effect == Writes && i+1 < len(c.hits) && c.hits[i+1].isFirmly(verbs&^verbStart) && c.touches(verb.end, c.hits[i+1].start):
		return c.claimOf(i + 1) // "confirm delete"
	case said.effect == Writes && meant&verbStart != 0 && c.takesObject(i) && i+2 < len(c.hits) && c.hits[i+2].isFirmly(verbDestroy|verbPay) &&
		c.touches(c.hits[i+1].end, c.hits[i+2].start):
		return c.claimOf(i + 2) // "place a stop payment"
	case said.effect == Destroys && thing != ChangesAccount && firm&objectReversible != 0 && (thing <= Adjusts || c.endsReversibly()),
		said.effect == Destroys && thing == Reads && firm&objectInstrument != 0,
		(said.effect == Pays && verb.is(verbStart) || said.effect == Sends || said.effect == Publishes && weak) && object&objectReversible != 0:
		said.effect = Adjusts
	case said.effect == Sends && thing == Reads && verb.is(verbStart): // "request the forecast"
		said.effect, said.force = Reads, probable
	case said.effect == Sends && thing.Consequential() && thing != ChangesAccount:
		said.effect = thing
	}
	return said
}

// asksSomeoneTo reports whether verb i is used as in "ask the court to move the date".
func (c clause) asksSomeoneTo(i int) bool {
	someone, _, found := strings.Cut(c.text[c.hits[i].end:c.end], " to ")
	return found && c.takesObject(i) && wordsIn(someone) <= 3 && !strings.Contains(someone, "question")
}

// changeOf returns the effect of updating, adding or saving a thing.
func (c clause) changeOf(thing Effect, verb int) Effect {
	_, after := union(c.hits[verb+1:])
	_, firm := union(c.hits)
	switch {
	case thing == Adjusts || c.endsReversibly() || c.has(objectInstrument):
		return Adjusts
	case after&verbRead != 0 && (thing == Reads || firm&thing.words()&objects == 0): // "change the seats to see the price"
		return Adjusts
	case thing != ChangesAccount && firm&thing.words()&objects == 0: // a "table" need not be a restaurant's
		return Writes
	case thing <= Reads || thing == Sends: // to edit a message is not to send it
		return Writes
	}
	return thing
}

// endsReversibly reports whether the last thing named is one like the cart of
// "add a subscription to the cart".
func (c clause) endsReversibly() bool {
	for _, h := range slices.Backward(c.hits) {
		if h.is(objects) {
			return h.isFirmly(objectReversible)
		}
	}
	return false
}

// qualifiesReading reports whether hit i only says what kind of look-up this
// is, as in "order status" and "book search".
func (c clause) qualifiesReading(i int) bool {
	for j, h := range c.hits {
		if (j > i || j < i && !isIdeographic(c.word(j))) && h.is(objectRead) && between(c.text, c.hits[i], h) <= 1 {
			return true
		}
	}
	return false
}

// nounClaim returns what a clause without a verb names.
func (c clause) nounClaim() claim {
	var said claim
	for i, h := range c.hits {
		if effect := effectOf(h.firm & objects); effect != Unknown && (said.effect == Unknown || effect < said.effect && effect <= Adjusts) {
			said = claim{effect: effect, force: named, word: c.word(i), nominal: true}
		}
	}
	switch {
	case said.effect == Reads:
		said.force = stated
	case len(c.hits) > 0 && c.hits[0].is(grammarResult) && c.touches(c.start, c.hits[0].start):
		// "Latest payments" and "my_orders" name what comes back.
		said = claim{effect: Reads, force: probable, nominal: true}
	}
	return said
}

// rejoined puts a German or Dutch verb that is split around its clause back
// together: "meldet den Nutzer an" is "anmelden".
func (c clause) rejoined(x *index, spoken languages) clause {
	for i, h := range slices.Backward(c.hits) {
		// Dutch lets more follow the particle: "schrijf je in voor de cursus".
		if h.is(grammarParticle) && (spoken == dutch || i == len(c.hits)-1 && c.touches(h.end, c.end)) {
			if joined, ok := c.withParticle(i, x, spoken); ok {
				return joined
			}
		}
	}
	return c
}

func (c clause) withParticle(last int, x *index, spoken languages) (clause, bool) {
	at, skipped := c.start, 0
	for skipped < last && c.hits[skipped].is(grammarFiller|grammarDeterminer) && c.touches(at, c.hits[skipped].start) {
		at = c.hits[skipped].end
		skipped++
	}
	if at < len(c.text) && c.text[at] == ' ' {
		at++
	}
	end := wordEnd(c.text, at)
	verb := x.longest(c.word(last)+c.text[at:end], 0, spoken)
	if !verb.is(verbs) || verb.end <= len(c.word(last)) || end >= c.hits[last].start {
		return c, false
	}
	verb.start, verb.end = at, end
	rest := c.hits[skipped:last]
	for len(rest) > 0 && rest[0].start < end {
		rest = rest[1:]
	}
	c.hits = slices.Concat(c.hits[:skipped], []hit{verb}, rest, c.hits[last+1:])
	return c, true
}
