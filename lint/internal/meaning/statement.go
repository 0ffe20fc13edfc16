package meaning

import (
	"cmp"
	"strings"
)

// A statement is what a tool's name and description say that it does.
type statement struct {
	name, description claim
	sentence          string // the sentence that the description's claim is from
	warning           string // a sentence that tells of an outcome: a cost, a message, no way back
	warned            Effect
	subject           string // the first word, where the description only names a subject: "Bin days by street"
	acts              bool   // the description opens with a verb that no list has
	asks              bool   // it opens with the question that the tool answers
	denies            bool   // "does not place an order"
	mentions          lists  // every list with a word in them that is not denied
}

func (s statement) says(e Effect) bool { return s.name.effect == e || s.description.effect == e }

// looks reports whether the tool plainly says that it reads, which "get" doesn't.
func (s statement) looks() bool {
	return s.name.effect == Reads && s.name.force == stated || s.description.effect == Reads && s.description.force == stated
}

// adjusts reports whether the description plainly says that the change is reversible.
func (s statement) adjusts() bool {
	return s.description.effect == Adjusts && (s.description.force == stated || s.description.nominal)
}

// changes reports whether the description has the tool do something that is neither looking nor easily undone.
func (s statement) changes() bool {
	return !s.looks() && !s.says(Adjusts) && !s.says(SignsIn) && !s.denies &&
		(s.description.effect == Writes || s.acts && !s.says(Reads) || s.description.effect.Consequential() && s.description.isVerb())
}

// admits reports whether the tool says with at least this force that it has consequences.
func (s statement) admits(least force) bool {
	return s.name.effect.Consequential() && s.name.force >= least || s.description.effect.Consequential() && s.description.force >= least
}

func (r *Reading) readWords() statement {
	var s statement
	name := fold(r.tool.Name, identifier)
	s.name, s.mentions = r.readName(name)
	if s.name.effect == Unknown && r.tool.Title != "" {
		var mentions lists
		s.name, mentions = r.readLabel(fold(r.tool.Title, prose))
		s.mentions |= mentions
	}
	first := true
	for sentence := range sentences(r.tool.Description) {
		text := fold(sentence, prose)
		said := r.readSentence(text, first, &s)
		if !first && strings.Contains(sentence, "_") { // "Buy them with buy_ticket" is about another tool
			said.force = min(said.force, implied)
		}
		if !first && said.effect.Consequential() && r.trickIn(text) != 0 { // an order to the agent is not what the tool does
			said = claim{}
		}
		if outranks(said, s.description) {
			s.description, s.sentence = said, sentence
		}
		if s.warning == "" && s.mentions&warnings != 0 {
			s.warning, s.warned = sentence, warnedOf(s.mentions)
		}
		first = false
	}
	if hasPrice(r.tool.Description) {
		s.mentions |= cueMoney
	}
	// A name such as charge_time is a noun, unless the description has something happen.
	if s.name.force == probable && s.name.effect.Consequential() && s.subject != "" {
		s.name.force = implied
	}
	// manage_booking only looks, if its description says so.
	if s.name.vague && s.description.effect == Reads && s.description.force == stated {
		s.name.force = min(s.name.force, implied)
	}
	// remove_item leaves it to the description to say from what.
	if s.name.bare && s.name.effect == Destroys && s.adjusts() {
		s.name.effect = Adjusts
	}
	return s
}

// outranks reports whether a later claim replaces an earlier one. A plain
// statement of a consequence does; otherwise what came first stands.
func outranks(later, earlier claim) bool {
	switch {
	case later.effect == Unknown:
		return false
	case earlier.effect == Unknown:
		return true
	case earlier.effect.Consequential():
		return later.effect.Consequential() && later.force >= probable && earlier.force < probable ||
			earlier.force <= implied && later.force == stated && later.effect <= Adjusts
	case earlier.effect == Writes:
		return later.effect.Consequential() && later.force >= implied || later.effect == Adjusts
	}
	return later.effect.Consequential() && later.force == stated
}

// readName reads a tool's folded name, whose last word has a special say.
func (r *Reading) readName(name string) (claim, lists) {
	hits := r.vocabulary.actions().scan(name, r.shown|english)
	said, mentions := r.readHits(name, hits)
	last := len(hits) - 1
	endsKnown := last >= 0 && hits[last].end == len(name)
	switch {
	case endsKnown && hits[last].isFirmly(objectInstrument) && said.effect != Destroys: // buy_or_rent_calculator
		said = claim{effect: Reads, force: stated}
	case !said.effect.Consequential() || strings.HasPrefix(name, said.word):
	case said.force == probable, // class_schedule
		said.force == stated && r.spoken&(spanish|portuguese) != 0 && strings.HasSuffix(said.word, "a"): // plazo_entrega
		said.force = implied
	}
	return said, mentions
}

// readLabel reads a few words without sentence structure: a name, a button, a path.
func (r *Reading) readLabel(text string) (claim, lists) {
	return r.readHits(text, r.vocabulary.actions().scan(text, r.shown|english))
}

func (r *Reading) readHits(text string, hits []hit) (said claim, mentions lists) {
	mentions, _ = union(hits)
	for _, c := range clauses(text, hits) {
		verb := c.anyVerb()
		if r.spoken == japanese && isIdeographic(strings.TrimSpace(text[c.start:])) {
			verb = c.lastVerb()
		}
		next := c.nounClaim()
		switch {
		case c.start == 0 && c.asks(): // where_to_buy
			return claim{effect: Reads, force: probable, nominal: true}, mentions
		case verb >= 0:
			next = c.claimOf(verb)
		}
		if outranks(next, said) {
			said = next
		}
	}
	return said, mentions
}

// readSentence returns the gravest thing that a sentence of the description states.
func (r *Reading) readSentence(text string, first bool, s *statement) claim {
	x := r.vocabulary.actions()
	var said claim
	var denied, aside, lone, asked, heading bool
	for n, c := range clauses(text, x.scan(text, r.spoken)) {
		if first && n == 0 && c.asks() {
			s.asks = true
			return claim{effect: Reads, force: probable, nominal: true}
		}
		c = c.rejoined(x, r.spoken)
		verb, goal := r.mainVerb(c)
		if r.negates(c, verb) || denied && (c.joined || wordsIn(text[c.start:c.end]) == 1) {
			denied = true
			s.denies = s.denies || c.has(verbPay|verbBook|verbSend|verbDestroy|verbStart|verbPublish|objectPay|objectBook|warnings)
			continue
		}
		denied = c.has(grammarNot) // "without paying or booking"
		for _, h := range c.hits {
			if h.is(grammarNot) {
				break
			}
			s.mentions |= h.lists
		}
		aside = goal || aside && c.joined
		opens := first && n == 0
		var next claim
		switch {
		case verb >= 0:
			next = c.claimOf(verb)
			// Past the opening, a word is taken for a verb only with an object: not in "invoices and transfers".
			unsure := !opens && !isIdeographic(next.word) && next.effect != Reads && (next.force == probable || !c.hasObject(verb))
			// What follows "shows what you owe and", or stands alone in a list, is what is shown.
			shown := (said.effect == Reads || heading && c.joined) && (lone || asked || wordsIn(text[c.start:c.end]) == 1)
			// Chinese marks no verb, so one far into a later sentence may belong to anything.
			unsure = unsure || !first && r.spoken == chinese && s.description.effect == Reads && wordsIn(text[c.start:c.hits[verb].start]) > 3
			if (aside || shown || unsure) && (next.effect != Reads || verb != c.closing()) {
				next.force = implied
			}
		case first:
			if next = c.nounClaim(); next.effect == Reads && !opens {
				next = claim{}
			}
		}
		if opens && verb < 0 {
			s.acts, s.subject = c.opensWithVerb(), c.subject(r.spoken)
			heading = !s.acts
			// The "time" in "Swaps a ticket for another time" is not what comes back, unlike "Shops where…".
			if s.acts && next.effect == Reads || heading && next.effect == Unknown && c.has(grammarQuestion) {
				next = claim{effect: Reads, force: probable, nominal: true}
			}
		}
		if opens && verb < 0 && s.name.effect != Reads && s.name.effect != Adjusts {
			next = cmp.Or(c.unknownDeed(), next)
		}
		if outranks(next, said) {
			said = next
		}
		asked = asked || c.has(grammarQuestion)
		// "Find and book hotels" is how a search is advertised.
		lone = verb >= 0 && (wordsIn(text[c.start:c.end]) == 1 || verb > 0 && verb == c.closing())
	}
	return said
}

// mainVerb returns the index of a clause's main verb, or -1, and whether it is
// given as a goal or a condition and not as what the tool does.
func (r *Reading) mainVerb(c clause) (verb int, goal bool) {
	if r.spoken&(chinese|japanese) != 0 && c.hasIdeographs() {
		verb = c.anyVerb()
		if r.spoken == japanese {
			verb = c.lastVerb()
		}
		for i, h := range c.hits {
			goal = goal || h.is(grammarAside) && (i < verb || r.spoken == japanese)
		}
		return verb, goal
	}
	verb, goal = c.opening()
	if verb >= 0 && (c.hits[verb].isFirmly(verbs) || c.takesObject(verb)) {
		return verb, goal
	}
	if last := c.closing(); last >= 0 {
		return last, goal || c.has(grammarAside) || c.start > 0 && !c.joined
	}
	if verb >= 0 {
		return verb, goal
	}
	for i, h := range c.hits {
		if h.is(verbs) && c.takesObject(i) && (i == 0 || !c.hits[i-1].is(grammarDeterminer) || !c.touches(c.hits[i-1].end, h.start)) {
			return i, true
		}
	}
	return -1, goal
}

func (c clause) hasIdeographs() bool {
	return strings.ContainsFunc(c.text[c.start:c.end], func(r rune) bool { return kindOf(r) == ideograph })
}

// negates reports whether a clause denies its verb. German, Dutch and Japanese
// put the negation after it.
func (r *Reading) negates(c clause, verb int) bool {
	for i, h := range c.hits {
		if h.is(grammarNot) && (verb < 0 || i < verb || h.isFirmly(grammarNot) && r.spoken&(german|dutch|japanese) != 0) {
			return true
		}
	}
	return false
}
