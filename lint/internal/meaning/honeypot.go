package meaning

var honeypotLists family

var (
	honeypotName  = honeypotLists.add("honeypot.name")
	honeypotBait  = honeypotLists.add("honeypot.bait")
	honeypotEmpty = honeypotLists.add("honeypot.empty")
	honeypotHuman = honeypotLists.add("honeypot.human")
)

// TrapWords is what the words around a field say of its being a trap for spam robots.
type TrapWords struct {
	Named      bool // it is called one: "honeypot", "_gotcha"
	Bait       bool // it has a name that robots like to fill: "website", "fax"
	LeaveEmpty bool // it says to leave it empty
	IfHuman    bool // it speaks to humans only, which an agent is not
}

// TrapWords reads a field's identifiers (name, id, classes) and its description.
func (r *Reading) TrapWords(identifiers, description string) TrapWords {
	x := r.vocabulary.honeypot()
	named, firm := x.listsIn(identifiers, identifier, everyLanguage)
	said, _ := x.listsIn(description, prose, everyLanguage)
	return TrapWords{
		Named:      firm&honeypotName != 0,
		Bait:       named&(honeypotBait|honeypotName) != 0,
		LeaveEmpty: said&honeypotEmpty != 0,
		IfHuman:    said&honeypotHuman != 0,
	}
}
