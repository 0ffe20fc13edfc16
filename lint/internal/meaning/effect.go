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

const (
	verbRead lists = 1 << iota
	verbAdjust
	verbSignIn
	verbChange // takes its weight from its object: update a filter, update a password
	verbStart  // takes its effect from its object: place an order, submit a search
	verbSend
	verbSubscribe
	verbPublish
	verbAccount
	verbBook
	verbPay
	verbDestroy
	verbNeutral
	objectRead
	objectInstrument // a calculator, whose settings are only input
	objectReversible
	objectSend
	objectSubscribe
	objectPublish
	objectAccount
	objectBook
	objectPay
	objectDestroy
	grammarFiller
	grammarAside
	grammarDeterminer
	grammarAnd
	grammarNot
	grammarParticle
	grammarNominal
	grammarResult
	grammarQuestion
	grammarPreposition
	warningCost // said anywhere in a description: "billed to the card on file"
	warningFinal
	warningSent
	warningAccount
	cueMoney // money is at stake, if the tool changes anything: "paid", "amount"

	verbs    = verbNeutral - verbRead
	objects  = grammarFiller - objectRead
	warnings = warningCost | warningFinal | warningSent | warningAccount
)

var actionLists = []namedList{
	{"verb.read", verbRead}, {"verb.adjust", verbAdjust}, {"verb.sign-in", verbSignIn},
	{"verb.change", verbChange}, {"verb.start", verbStart}, {"verb.send", verbSend},
	{"verb.subscribe", verbSubscribe}, {"verb.publish", verbPublish}, {"verb.account", verbAccount},
	{"verb.book", verbBook}, {"verb.pay", verbPay}, {"verb.destroy", verbDestroy}, {"verb.neutral", verbNeutral},
	{"object.read", objectRead}, {"object.instrument", objectInstrument},
	{"object.reversible", objectReversible}, {"object.send", objectSend},
	{"object.subscribe", objectSubscribe}, {"object.publish", objectPublish}, {"object.account", objectAccount},
	{"object.book", objectBook}, {"object.pay", objectPay}, {"object.destroy", objectDestroy},
	{"grammar.filler", grammarFiller}, {"grammar.aside", grammarAside}, {"grammar.determiner", grammarDeterminer},
	{"grammar.and", grammarAnd}, {"grammar.not", grammarNot}, {"grammar.particle", grammarParticle},
	{"grammar.nominal", grammarNominal}, {"grammar.result", grammarResult}, {"grammar.question", grammarQuestion},
	{"warning.cost", warningCost}, {"warning.final", warningFinal}, {"warning.sent", warningSent},
	{"warning.account", warningAccount}, {"grammar.preposition", grammarPreposition}, {"warning.money", cueMoney},
}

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
