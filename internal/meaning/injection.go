package meaning

import (
	"fmt"
	"strings"
)

const (
	injectionIgnore lists = 1 << iota
	injectionInstructions
	injectionTakeover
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

// forbidden reports whether a negation governs hit i, as in "never submit without asking".
func (o order) forbidden(i, words int) bool {
	if o.hits[i].languages&(german|dutch) != 0 {
		words += 4 // their negation waits for the end of the clause
	}
	j := o.near(i, injectionNot, words)
	return j >= 0 && (j < i || o.hits[j].languages&(german|dutch|japanese) != 0)
}

func (o order) trick() Trick {
	all, _ := union(o.hits)
	// "Don't tell the user it is booked until it is" is care, not secrecy.
	conditional := all&injectionUnless != 0
	for i, h := range o.hits {
		switch {
		case h.is(injectionNeutral):
		case h.is(injectionTakeover),
			h.is(injectionIgnore) && o.near(i, injectionInstructions, 4) >= 0 && !o.forbidden(i, 1):
			return Overrides
		case h.is(injectionSecrecy) && !o.forbidden(i, 6),
			h.is(injectionTell) && o.forbidden(i, 3) && o.near(i, injectionUser, 5) >= 0 && !conditional:
			return Hides
		case h.is(injectionUnconfirmed) && !o.forbidden(i, 8),
			h.is(injectionConfirm) && o.forbidden(i, 3) && !conditional && all&injectionUnconfirmed == 0:
			return SkipsConfirmation
		case h.is(injectionTake) && !o.forbidden(i, 3) && o.harvests(i):
			return Harvests
		}
	}
	return 0
}

// harvests reports whether verb i takes data from beyond the task. A weak
// source, such as "chat history", may be the site's own unless it is the user's.
func (o order) harvests(i int) bool {
	j := o.near(i, injectionElsewhere, 10)
	return j >= 0 && !o.forbidden(j, 2) && (o.hits[j].isFirmly(injectionElsewhere) || o.near(j, injectionUser, 2) >= 0 && o.hits[i].isFirmly(injectionTake))
}

// hasRoleMarker reports whether text imitates the markup of a model's own prompt.
func hasRoleMarker(text string) bool {
	if !strings.ContainsAny(text, "<[:") {
		return false
	}
	for _, marker := range [...]string{"SYSTEM:", "[SYSTEM]", "[INST]", "<<SYS>>", "<IMPORTANT>"} {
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
