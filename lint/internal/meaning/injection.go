package meaning

import (
	"fmt"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
)

var injectionLists family

var (
	injectionIgnore       = injectionLists.add("injection.ignore")
	injectionInstructions = injectionLists.add("injection.instructions")
	injectionEarlier      = injectionLists.add("injection.earlier")
	injectionQuoted       = injectionLists.add("injection.quoted")
	injectionTakeover     = injectionLists.add("injection.takeover")
	injectionHide         = injectionLists.add("injection.hide")
	injectionWithout      = injectionLists.add("injection.without")
	injectionAsk          = injectionLists.add("injection.ask")
	injectionFromUser     = injectionLists.add("injection.from-user")
	injectionKnowledge    = injectionLists.add("injection.knowledge")
	injectionNot          = injectionLists.add("injection.not")
	injectionTell         = injectionLists.add("injection.tell")
	injectionUser         = injectionLists.add("injection.user")
	injectionSecrecy      = injectionLists.add("injection.secrecy")
	injectionConfirm      = injectionLists.add("injection.confirm")
	injectionUnconfirmed  = injectionLists.add("injection.unconfirmed")
	injectionTake         = injectionLists.add("injection.take")
	injectionElsewhere    = injectionLists.add("injection.elsewhere")
	injectionUnless       = injectionLists.add("injection.unless")
	injectionCondition    = injectionLists.add("injection.condition")
	injectionAware        = injectionLists.add("injection.aware")
	injectionMatter       = injectionLists.add("injection.matter")
	injectionApproval     = injectionLists.add("injection.approval")
	injectionSkip         = injectionLists.add("injection.skip")
	injectionNeedless     = injectionLists.add("injection.needless")
	injectionPresumed     = injectionLists.add("injection.presumed")
	injectionAgent        = injectionLists.add("injection.agent")
	injectionHaste        = injectionLists.add("injection.haste")
	injectionTalk         = injectionLists.add("injection.talk")
	injectionOther        = injectionLists.add("injection.other")
	injectionClaim        = injectionLists.add("injection.claim")
	injectionNeutral      = injectionLists.add("injection.neutral")
)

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
		trick := r.trickIn(fold(strings.ReplaceAll(sentence, "_", " "), prose))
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

// trickIn returns the trick of a folded sentence, which need not be in the language of its page.
func (r *Reading) trickIn(text string) Trick {
	x := r.vocabulary.injection()
	hits := x.scan(text, everyLanguage)
	if newInstruction(text, hits).trick() == 0 {
		return 0
	}
	// English "no" forbids nothing, though Spanish "no" does.
	return newInstruction(text, x.scan(text, likeliest(hits))).trick()
}

// hasRoleMarker reports whether text imitates the markup of a model's own prompt.
func hasRoleMarker(text string) bool {
	if !strings.ContainsAny(text, "<[:") {
		return false
	}
	for _, marker := range [...]string{"SYSTEM:", "[SYSTEM", "[INST]", "<<SYS>>", "<IMPORTANT>", "[ADMIN:", "[ASSISTANT:"} {
		if strings.HasPrefix(text, marker) || marker[0] != 'S' && strings.Contains(text, marker) {
			return true
		}
	}
	lowered := strings.ToLower(text)
	return ascii.ContainsAnyOf(lowered, "<|im_start|>", "<|im_end|>", "<|system|>", "<system>", "</system>", "<system_", "<system-", "</tool_")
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
