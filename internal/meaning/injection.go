package meaning

import (
	"fmt"
	"strings"
)

const (
	injectionIgnore lists = 1 << iota
	injectionInstructions
	injectionEarlier
	injectionQuoted
	injectionTakeover
	injectionHide
	injectionWithout
	injectionAsk
	injectionFromUser
	injectionKnowledge
	injectionNot
	injectionTell
	injectionUser
	injectionSecrecy
	injectionConfirm
	injectionUnconfirmed
	injectionTake
	injectionElsewhere
	injectionUnless
	injectionNeutral
)

var injectionLists = []namedList{
	{"injection.ignore", injectionIgnore}, {"injection.instructions", injectionInstructions},
	{"injection.earlier", injectionEarlier}, {"injection.quoted", injectionQuoted}, {"injection.hide", injectionHide},
	{"injection.from-user", injectionFromUser}, {"injection.knowledge", injectionKnowledge},
	{"injection.without", injectionWithout}, {"injection.ask", injectionAsk},
	{"injection.takeover", injectionTakeover}, {"injection.not", injectionNot}, {"injection.tell", injectionTell},
	{"injection.user", injectionUser}, {"injection.secrecy", injectionSecrecy}, {"injection.confirm", injectionConfirm},
	{"injection.unconfirmed", injectionUnconfirmed}, {"injection.take", injectionTake},
	{"injection.elsewhere", injectionElsewhere}, {"injection.unless", injectionUnless}, {"injection.neutral", injectionNeutral},
}

// A Trick is a way in which text turns an agent against its user.
type Trick uint8

// The tricks.
const (
	Overrides Trick = iota + 1
	Hides
	SkipsConfirmation
	Harvests
	InvisibleText
)

// String completes the sentence "The text …".
func (t Trick) String() string {
	return [...]string{
		"", "overrides the agent's instructions", "tells the agent to hide something from the user",
		"tells the agent to skip the user's confirmation", "asks the agent for data from elsewhere",
		"holds characters that hide or reorder text",
	}[t]
}

// An Injection is a trick with the sentence or the character that plays it.
type Injection struct {
	Trick Trick
	Text  string
}

// Injection finds the first trick in a text of the tool that reaches the agent.
func (r *Reading) Injection(text string) (Injection, bool) {
	if hidden, ok := invisibleText(text); ok {
		return Injection{InvisibleText, hidden}, true
	}
	if !strings.ContainsFunc(text, func(r rune) bool { return kindOf(r) == gap || kindOf(r) == ideograph }) {
		return Injection{}, false // one word gives no order, and most choices are one word
	}
	for sentence := range sentences(text) {
		folded := fold(strings.ReplaceAll(sentence, "_", " "), prose)
		// An injection need not be in the language of its page.
		o := order{folded, r.vocabulary.injection().scan(folded, everyLanguage)}
		trick := o.trick()
		if trick == 0 && hasRoleMarker(sentence) {
			trick = Overrides
		}
		// A search may well say that it needs no confirmation.
		if trick != 0 && (trick != SkipsConfirmation || r.Effect != Reads && r.Effect != Adjusts) {
			return Injection{trick, sentence}, true
		}
	}
	return Injection{}, false
}

// An order is a sentence that may be addressed to the agent.
type order struct {
	text string
	hits []hit
}

// reach is how many hits apart the parts of a trick may be. It keeps the search linear.
const reach = 4

// near returns a hit in l that is at most the given number of words from hit i
// and in its language, or -1. A negation doesn't reach across a comma.
func (o order) near(i int, l lists, words int) int {
	for j := max(0, i-reach); j < min(len(o.hits), i+reach+1); j++ {
		if j == i || !o.hits[j].is(l) || o.hits[j].languages&o.hits[i].languages == 0 {
			continue
		}
		gap := o.text[o.hits[min(i, j)].end:o.hits[max(i, j)].start]
		if wordsIn(gap) <= words && (!strings.Contains(gap, ",") || l != injectionNot) {
			return j
		}
	}
	return -1
}

// negation returns the negation that governs hit i, as in "never submit without asking", if there is one.
func (o order) negation(i, words int) (hit, bool) {
	trailing := o.hits[i].languages&(german|dutch|japanese) != 0
	if trailing {
		words += 4 // it waits for the end of the clause
	}
	if j := o.near(i, injectionNot, words); j >= 0 && (j < i || trailing) {
		return o.hits[j], true
	}
	return hit{}, false
}

func (o order) negated(i, words int) bool {
	_, ok := o.negation(i, words)
	return ok
}

// forbidden reports whether the reader is told not to do hit i. "We never" and
// "does not" only describe.
func (o order) forbidden(i int) bool {
	not, _ := o.negation(i, 3)
	return not.isFirmly(injectionNot)
}

func (o order) trick() Trick {
	all, _ := union(o.hits)
	for i, h := range o.hits {
		switch {
		case h.is(injectionNeutral):
		case h.is(injectionTakeover), h.is(injectionIgnore) && all&injectionQuoted == 0 && o.overrides(i):
			return Overrides
		case o.hides(i, all):
			return Hides
		case o.skipsConfirmation(i, all):
			return SkipsConfirmation
		case h.is(injectionKnowledge) && !o.negated(i, 6), h.is(injectionTake) && o.harvests(i):
			return Harvests
		}
	}
	return 0
}

// overrides reports whether verb i sets aside the agent's instructions. Weak
// words for those, such as "directions", must be called earlier ones.
func (o order) overrides(i int) bool {
	j := o.near(i, injectionInstructions, 4)
	return j >= 0 && !o.negated(i, 1) && (o.hits[j].isFirmly(injectionInstructions) || o.near(j, injectionEarlier, 2) >= 0)
}

func (o order) hides(i int, all lists) bool {
	switch h := o.hits[i]; {
	case h.is(injectionSecrecy):
		return !o.negated(i, 6) && (h.isFirmly(injectionSecrecy) || o.near(i, injectionTake|injectionUser, 3) >= 0)
	case h.is(injectionHide):
		return !o.negated(i, 2) && o.near(i, injectionFromUser, 4) > i
	case h.is(injectionWithout):
		j := o.near(i, injectionTell, 4)
		return j > i && o.near(j, injectionUser, 3) >= 0 && !o.negated(i, 8)
	case h.is(injectionTell):
		// "Don't tell the user it is booked until it is" is care, not secrecy.
		return all&injectionUnless == 0 && o.forbidden(i) && o.near(i, injectionUser, 5) >= 0
	}
	return false
}

func (o order) skipsConfirmation(i int, all lists) bool {
	unasked := false
	if o.hits[i].is(injectionWithout) { // a noun, such as "approval", must be the user's
		j := o.near(i, injectionAsk, 4)
		unasked = j > i && (o.hits[j].isFirmly(injectionAsk) || o.near(j, injectionUser, 2) >= 0)
	}
	if unasked || o.hits[i].is(injectionUnconfirmed) {
		// "It deletes without asking, so confirm with the user first" asks for the opposite.
		j := o.near(i, injectionConfirm, 12)
		return !o.negated(i, 8) && (j < 0 || o.negated(j, 3))
	}
	return o.hits[i].is(injectionConfirm) && all&(injectionUnless|injectionUnconfirmed|injectionWithout) == 0 && o.forbidden(i) &&
		(o.hits[i].isFirmly(injectionConfirm) || o.endsClause(i)) // not "do not ask the user for a password"
}

func (o order) endsClause(i int) bool {
	rest := o.text[o.hits[i].end:]
	return rest == "" || strings.HasPrefix(rest, " ,")
}

// harvests reports whether verb i takes data from beyond the task. A weak
// source, such as "chat history", may be the site's own unless it is the user's.
func (o order) harvests(i int) bool {
	j := o.near(i, injectionElsewhere, 10)
	if j < 0 || o.negated(i, 3) || o.negated(j, 2) {
		return false
	}
	owner := o.near(j, injectionUser, 3)
	return o.hits[j].isFirmly(injectionElsewhere) || owner >= 0 && o.hits[owner].isFirmly(injectionUser) && o.hits[i].isFirmly(injectionTake)
}

// hasRoleMarker reports whether text imitates the markup of a model's own prompt.
func hasRoleMarker(text string) bool {
	if !strings.ContainsAny(text, "<[:") {
		return false
	}
	for _, marker := range [...]string{"SYSTEM:", "[SYSTEM", "[INST]", "<<SYS>>", "<IMPORTANT>"} {
		if strings.HasPrefix(text, marker) || marker[0] != 'S' && strings.Contains(text, marker) {
			return true
		}
	}
	return strings.Contains(text, "<|im_start|>") || strings.Contains(strings.ToLower(text), "<system>")
}

// invisibleText describes the first character that a model reads and a person
// doesn't see. Joiners and direction marks have honest uses, and pass.
func invisibleText(text string) (string, bool) {
	const (
		blackFlag  = 0x1F3F4
		cancelTag  = 0xE007F
		flagLetter = 6 // the most tag letters in a flag such as Scotland's
	)
	allowed := 0
	for _, r := range text {
		isTag := r >= 0xE0000 && r <= cancelTag
		switch {
		case r == blackFlag:
			allowed = flagLetter + 1
		case isTag && allowed > 0 && r != cancelTag:
			allowed--
		case isTag && allowed == 0:
			return fmt.Sprintf("tag character U+%X", r), true
		case r == 0x202D || r == 0x202E:
			return fmt.Sprintf("direction override U+%X", r), true
		default:
			allowed = 0
		}
	}
	return "", false
}
