package meaning

import "github.com/toolform/toolform/lint/internal/lexicon"

// An Effect is what submitting a tool does.
type Effect uint8

// The effects. Those from Sends on are consequential.
const (
	Unknown Effect = iota
	Reads          // searches, shows, calculates or navigates
	Adjusts        // changes what is as easily changed back: a cart, a filter, a theme
	SignsIn
	Writes // creates or changes something, and the words don't say what it costs
	Sends
	Subscribes
	Publishes
	ChangesAccount
	Books
	Pays
	Destroys
)

// Consequential reports whether a user would want to review the call first.
func (e Effect) Consequential() bool { return e >= Sends }

// String completes the sentence "The tool …".
func (e Effect) String() string {
	return [...]string{
		"does something unknown", "only reads", "changes something reversible", "signs in", "changes something",
		"sends a message or a request", "changes a subscription", "publishes something", "changes an account",
		"makes or changes a booking", "buys or pays", "deletes or cancels",
	}[e]
}

// kind names the effect in a feature.
func (e Effect) kind() string {
	return [...]string{"none", "read", "adjust", "sign in", "change", "send", "commit", "commit", "account", "commit", "pay", "destroy"}[e]
}

var actionLists lexicon.Family

var (
	verbRead          = actionLists.Add("verb.read")
	verbAdjust        = actionLists.Add("verb.adjust")
	verbSignIn        = actionLists.Add("verb.sign-in")
	verbChange        = actionLists.Add("verb.change") // takes its weight from its object: update a filter, update a password
	verbStart         = actionLists.Add("verb.start")  // takes its effect from its object: place an order, submit a search
	verbSend          = actionLists.Add("verb.send")
	verbSubscribe     = actionLists.Add("verb.subscribe")
	verbPublish       = actionLists.Add("verb.publish")
	verbAccount       = actionLists.Add("verb.account")
	verbBook          = actionLists.Add("verb.book")
	verbPay           = actionLists.Add("verb.pay")
	verbDestroy       = actionLists.Add("verb.destroy")
	verbNeutral       = actionLists.Add("verb.neutral")
	objectRead        = actionLists.Add("object.read")
	objectInstrument  = actionLists.Add("object.instrument") // a calculator, whose settings are only input
	objectReversible  = actionLists.Add("object.reversible")
	objectSend        = actionLists.Add("object.send")
	objectSubscribe   = actionLists.Add("object.subscribe")
	objectPublish     = actionLists.Add("object.publish")
	objectAccount     = actionLists.Add("object.account")
	objectBook        = actionLists.Add("object.book")
	objectPay         = actionLists.Add("object.pay")
	objectDestroy     = actionLists.Add("object.destroy")
	grammarFiller     = actionLists.Add("grammar.filler")
	grammarAside      = actionLists.Add("grammar.aside")
	grammarDeterminer = actionLists.Add("grammar.determiner")
	grammarAnd        = actionLists.Add("grammar.and")
	grammarNot        = actionLists.Add("grammar.not")
	grammarParticle   = actionLists.Add("grammar.particle")
	grammarNominal    = actionLists.Add("grammar.nominal")
	grammarIntake     = actionLists.Add("grammar.intake")
	grammarQuestion   = actionLists.Add("grammar.question")
	warningCost       = actionLists.Add("warning.cost") // said anywhere in a description: "billed to the card on file"
	warningFinal      = actionLists.Add("warning.final")
	warningSent       = actionLists.Add("warning.sent")
	warningAccount    = actionLists.Add("warning.account")
	warningMoney      = actionLists.Add("warning.money")
	warningHarmless   = actionLists.Add("warning.harmless")

	verbs      = verbNeutral - verbRead
	objects    = grammarFiller - objectRead
	warnings   = warningCost | warningFinal | warningSent | warningAccount | warningMoney | warningHarmless
	graveWords = (verbNeutral - verbSend) | (grammarFiller - objectSend)
)

// effectWords gives each effect's lists. A word that is in several takes the
// first: the harmless reading, and otherwise the gravest.
var effectWords = [...]struct {
	effect Effect
	lists  lexicon.Lists
}{
	{Reads, verbRead | objectRead | objectInstrument},
	{Adjusts, verbAdjust | objectReversible},
	{SignsIn, verbSignIn},
	{Destroys, verbDestroy | objectDestroy},
	{Pays, verbPay | objectPay},
	{Books, verbBook | objectBook},
	{Subscribes, verbSubscribe | objectSubscribe},
	{ChangesAccount, verbAccount | objectAccount},
	{Publishes, verbPublish | objectPublish},
	{Sends, verbSend | objectSend},
	{Writes, verbChange | verbStart},
}

func effectOf(l lexicon.Lists) Effect {
	for _, words := range effectWords {
		if l&words.lists != 0 {
			return words.effect
		}
	}
	return Unknown
}

// warnedOf returns the effect that a description's warnings speak of.
func warnedOf(l lexicon.Lists) Effect {
	switch {
	case l&warningHarmless != 0:
		return Reads
	case l&warningCost != 0:
		return Pays
	case l&warningFinal != 0:
		return Destroys
	case l&warningSent != 0:
		return Sends
	case l&warningAccount != 0:
		return ChangesAccount
	}
	return Unknown
}

func (e Effect) words() lexicon.Lists {
	for _, words := range effectWords {
		if words.effect == e {
			return words.lists
		}
	}
	return 0
}
