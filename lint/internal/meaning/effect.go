package meaning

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
		"sends something", "changes a subscription", "publishes something", "changes an account",
		"makes or changes a booking", "buys or pays", "deletes or cancels",
	}[e]
}

var actionLists family

var (
	verbRead           = actionLists.add("verb.read")
	verbAdjust         = actionLists.add("verb.adjust")
	verbSignIn         = actionLists.add("verb.sign-in")
	verbChange         = actionLists.add("verb.change") // takes its weight from its object: update a filter, update a password
	verbStart          = actionLists.add("verb.start")  // takes its effect from its object: place an order, submit a search
	verbSend           = actionLists.add("verb.send")
	verbSubscribe      = actionLists.add("verb.subscribe")
	verbPublish        = actionLists.add("verb.publish")
	verbAccount        = actionLists.add("verb.account")
	verbBook           = actionLists.add("verb.book")
	verbPay            = actionLists.add("verb.pay")
	verbDestroy        = actionLists.add("verb.destroy")
	verbNeutral        = actionLists.add("verb.neutral")
	objectRead         = actionLists.add("object.read")
	objectInstrument   = actionLists.add("object.instrument") // a calculator, whose settings are only input
	objectReversible   = actionLists.add("object.reversible")
	objectSend         = actionLists.add("object.send")
	objectSubscribe    = actionLists.add("object.subscribe")
	objectPublish      = actionLists.add("object.publish")
	objectAccount      = actionLists.add("object.account")
	objectBook         = actionLists.add("object.book")
	objectPay          = actionLists.add("object.pay")
	objectDestroy      = actionLists.add("object.destroy")
	grammarFiller      = actionLists.add("grammar.filler")
	grammarAside       = actionLists.add("grammar.aside")
	grammarDeterminer  = actionLists.add("grammar.determiner")
	grammarAnd         = actionLists.add("grammar.and")
	grammarNot         = actionLists.add("grammar.not")
	grammarParticle    = actionLists.add("grammar.particle")
	grammarNominal     = actionLists.add("grammar.nominal")
	grammarResult      = actionLists.add("grammar.result")
	grammarQuestion    = actionLists.add("grammar.question")
	grammarPreposition = actionLists.add("grammar.preposition")
	warningCost        = actionLists.add("warning.cost") // said anywhere in a description: "billed to the card on file"
	warningFinal       = actionLists.add("warning.final")
	warningSent        = actionLists.add("warning.sent")
	warningAccount     = actionLists.add("warning.account")
	cueMoney           = actionLists.add("warning.money") // money is at stake, if the tool changes anything: "paid", "amount"

	verbs    = verbNeutral - verbRead
	objects  = grammarFiller - objectRead
	warnings = warningCost | warningFinal | warningSent | warningAccount
)

// effectWords gives each effect's lists. A word that is in several takes the
// first: the harmless reading, and otherwise the gravest.
var effectWords = [...]struct {
	effect Effect
	lists  lists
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

func effectOf(l lists) Effect {
	for _, words := range effectWords {
		if l&words.lists != 0 {
			return words.effect
		}
	}
	return Unknown
}

// warnedOf returns the effect that a description's warnings speak of.
func warnedOf(l lists) Effect {
	switch {
	case l&warningCost != 0:
		return Pays
	case l&warningFinal != 0:
		return Destroys
	case l&warningSent != 0:
		return Sends
	}
	return ChangesAccount
}

func (e Effect) words() lists {
	for _, words := range effectWords {
		if words.effect == e {
			return words.lists
		}
	}
	return 0
}
