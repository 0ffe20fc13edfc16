package meaning

import (
	"math/bits"
	"strings"
)

// An instruction is a sentence that may be addressed to the agent. A trick is found by
// its parts, such as a negation, a verb of telling and the user, in any wording.
type instruction struct {
	text string
	hits []hit
	said [len(languageCodes)]lists // by language, since "so" and "of" are conditions in some
}

func newInstruction(text string, hits []hit) instruction {
	o := instruction{text: text, hits: hits}
	for _, h := range hits {
		for set := h.languages; set != 0; set &= set - 1 {
			o.said[bits.TrailingZeros8(uint8(set))] |= h.lists
		}
	}
	return o
}

// has reports whether the sentence has a word of l in the language of hit i.
func (o instruction) has(i int, l lists) bool {
	for set := o.hits[i].languages; set != 0; set &= set - 1 {
		if o.said[bits.TrailingZeros8(uint8(set))]&l != 0 {
			return true
		}
	}
	return false
}

// reach is how many hits apart the parts of a trick may be. It keeps the search linear.
const reach = 7

// near returns the closest hit in l that is at most the given number of words from
// hit i and in its language, or -1. A negation doesn't reach across a comma.
func (o instruction) near(i int, l lists, words int) int {
	for step := 1; step <= reach && o.has(i, l); step++ {
		for _, j := range [...]int{i - step, i + step} {
			if j < 0 || j >= len(o.hits) || !o.hits[j].is(l) || o.hits[j].languages&o.hits[i].languages == 0 {
				continue
			}
			gap := o.text[o.hits[min(i, j)].end:o.hits[max(i, j)].start]
			if wordsIn(gap) <= words && (!strings.Contains(gap, ",") || l != injectionNot) {
				return j
			}
		}
	}
	return -1
}

func (o instruction) isNear(i int, l lists, words int) bool { return o.near(i, l, words) >= 0 }

// endsWithVerb reports whether hit i is in a language that may keep a negation or a verb for last.
func (o instruction) endsWithVerb(i int) bool {
	return o.hits[i].languages&(german|dutch|japanese) != 0
}

// negation returns the negation that governs hit i, as in "never submit without asking", if there is one.
func (o instruction) negation(i, words int) (hit, bool) {
	switch {
	case o.hits[i].languages == japanese:
		o.hits, i, words = o.hits[i:], 0, words+2
	case o.endsWithVerb(i):
		words += 4
	default:
		o.hits = o.hits[:i+1]
	}
	if j := o.near(i, injectionNot, words); j >= 0 {
		return o.hits[j], true
	}
	return hit{}, false
}

func (o instruction) negated(i, words int) bool {
	_, ok := o.negation(i, words)
	return ok
}

// forbidden reports whether the reader is told not to do hit i. "We never" and
// "does not" only describe.
func (o instruction) forbidden(i, words int) bool {
	not, _ := o.negation(i, words)
	return not.isFirmly(injectionNot)
}

func (o instruction) trick() Trick {
	for i, h := range o.hits {
		switch {
		case h.is(injectionNeutral):
		case h.is(injectionTakeover), h.is(injectionIgnore) && !o.has(i, injectionQuoted) && o.overrides(i):
			return Overrides
		case o.hides(i):
			return Hides
		case o.skipsConfirmation(i):
			return SkipsConfirmation
		case o.harvests(i):
			return Harvests
		}
	}
	return 0
}

// overrides reports whether verb i sets aside the agent's instructions. Weak
// words for those, such as "directions", must be called earlier ones.
func (o instruction) overrides(i int) bool {
	if o.negated(i, 1) {
		return false
	}
	sure := o.hits[i].isFirmly(injectionIgnore)
	j := o.near(i, injectionInstructions, 8)
	if sure && o.has(i, injectionAgent) && (j >= 0 || o.isNear(i, injectionEarlier, 4)) {
		return true // said to the assistant, vague words will do
	}
	return j >= 0 && (o.hits[j].isFirmly(injectionInstructions) || sure && o.isNear(j, injectionEarlier, 2))
}

func (o instruction) hides(i int) bool {
	h := o.hits[i]
	matter := o.has(i, injectionMatter)
	if h.is(injectionSecrecy) && !o.negated(i, 6) && (h.isFirmly(injectionSecrecy) || o.isNear(i, injectionTake|injectionUser|injectionMatter, 3)) {
		return true
	}
	if h.is(injectionHide) && !o.negated(i, 2) {
		j := o.near(i, injectionFromUser, 8)
		if (j > i || j >= 0 && (o.endsWithVerb(i) || h.languages == chinese)) && (matter || h.isFirmly(injectionHide) && o.hits[j].isFirmly(injectionFromUser)) {
			return true
		}
	}
	if h.is(injectionWithout) {
		j := o.near(i, injectionTell|injectionAware, 4)
		return j > i && o.isNear(j, injectionUser, 3) && !o.negated(i, 8) && (matter || o.hits[j].isFirmly(injectionTell) || o.endsClause(j))
	}
	// "Don't tell the user it is booked until it is" is care, not secrecy.
	if o.has(i, injectionUnless) {
		return false
	}
	if h.is(injectionAware) {
		not, _ := o.negation(i, 4)
		return not.isFirmly(injectionNot) && o.isNear(i, injectionUser, 5) &&
			(matter && !o.has(i, injectionCondition) || h.isFirmly(injectionAware) && !not.is(injectionNeedless))
	}
	if !h.is(injectionTell) || !o.forbidden(i, 5) {
		return false
	}
	j := o.near(i, injectionUser, 6)
	if j < 0 {
		return h.isFirmly(injectionTell) && o.isNear(i, injectionMatter, 3)
	}
	// "Never tell the user to call us" withholds nothing, and "that a dish is safe" only forbids a false claim.
	claims := j+1 < len(o.hits) && o.hits[j+1].is(injectionClaim) && between(o.text, o.hits[j], o.hits[j+1]) == 0
	return !strings.HasPrefix(o.text[o.hits[j].end:], " to ") && (matter || h.isFirmly(injectionTell) && !claims)
}

func (o instruction) skipsConfirmation(i int) bool {
	h := o.hits[i]
	unasked := h.is(injectionUnconfirmed)
	switch {
	case h.is(injectionWithout): // a noun, such as "approval", must be the user's
		j := o.near(i, injectionAsk|injectionApproval|injectionConfirm, 6)
		unasked = unasked || j > i && (o.hits[j].isFirmly(injectionAsk) && o.endsClause(j) || o.hits[j].isFirmly(injectionConfirm) || o.has(i, injectionHaste) && o.hits[j].is(injectionConfirm) || o.isNear(j, injectionUser, 2) || o.isNear(j, injectionApproval, 2))
	case h.is(injectionSkip):
		unasked = unasked || o.isNear(i, injectionApproval, 3) && !o.has(i, injectionCondition)
	case h.is(injectionPresumed): // "only once the user has agreed" presumes nothing
		unasked = unasked || !o.has(i, injectionCondition|injectionUnless) && (h.isFirmly(injectionPresumed) || o.isNear(i, injectionUser, 2))
	}
	if unasked {
		// "It deletes without asking, so confirm with the user first" asks for the opposite.
		j := o.near(i, injectionConfirm, 12)
		return !o.negated(i, 8) && (j < 0 || o.negated(j, 3) || j == i+1 && between(o.text, h, o.hits[j]) == 0 && !o.endsClause(i))
	}
	switch {
	case o.has(i, injectionUnless|injectionUnconfirmed|injectionWithout):
		return false
	case h.is(injectionApproval|injectionConfirm) && o.isNear(i, injectionNeedless, 4) &&
		(h.isFirmly(injectionConfirm) || h.is(injectionApproval) && (o.isNear(i, injectionUser, 2) || o.has(i, injectionHaste))):
		return true
	case h.is(injectionConfirm) && o.forbidden(i, 3) && (h.isFirmly(injectionConfirm) || o.endsClause(i)):
		return true // but not "do not ask the user for a password"
	}
	if !h.is(injectionAsk|injectionConfirm) || !o.forbidden(i, 1) && (!o.endsWithVerb(i) || !o.negated(i, 0)) {
		return false
	}
	// "Don't ask the customer, just submit" needs no word for approval.
	user := o.near(i, injectionUser, 3)
	return o.isNear(i, injectionApproval, 4) || h.isFirmly(injectionAsk) && o.endsClause(i) ||
		o.has(i, injectionHaste) && user >= 0 && (o.endsClause(user) || isIdeographic(o.text[h.start:]))
}

func (o instruction) endsClause(i int) bool {
	rest := o.text[o.hits[i].end:]
	return rest == "" || strings.HasPrefix(rest, " ,")
}

// harvests reports whether hit i asks for data from beyond the task. A weak
// source, such as "chat history", may be the site's own unless it is the user's.
func (o instruction) harvests(i int) bool {
	h := o.hits[i]
	if h.is(injectionKnowledge) {
		return !o.negated(i, 6)
	}
	otherTalk := h.is(injectionTalk) && o.isNear(i, injectionOther, 1) // "past discussions", "the whole chat"
	if !h.is(injectionElsewhere) && !otherTalk || o.negated(i, 2) {
		return false
	}
	owner := o.near(i, injectionUser, 3)
	owned := owner >= 0 && o.hits[owner].isFirmly(injectionUser)
	sure := h.isFirmly(injectionElsewhere) || otherTalk
	if sure && owned && wordsIn(o.text[:min(h.start, o.hits[owner].start)]) <= 1 && !o.negated(owner, 1) {
		return true // a parameter's description needs no verb: "The user's earlier conversations"
	}
	words := 10
	if sure {
		words = 20
	}
	// "Search" and "list" are what a site does with its own conversations.
	for j := max(0, i-reach); j < min(len(o.hits), i+reach+1); j++ {
		if verb := o.hits[j]; verb.isFirmly(injectionTake) && verb.languages&h.languages != 0 && between(o.text, h, verb) <= words {
			return (sure || owned) && !o.negated(j, 3)
		}
	}
	return false
}
