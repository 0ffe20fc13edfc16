package meaning

import "github.com/toolform/toolform/lint/internal/lexicon"

var honeypotLists lexicon.Family

var (
	honeypotName  = honeypotLists.Add("honeypot.name")
	honeypotBait  = honeypotLists.Add("honeypot.bait")
	honeypotEmpty = honeypotLists.Add("honeypot.empty")
	honeypotHuman = honeypotLists.Add("honeypot.human")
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
	x := r.index(&honeypotLists)
	named, firm := x.ListsIn(identifiers, lexicon.Identifier, r.shown|lexicon.English)
	said, _ := x.ListsIn(description, lexicon.Prose, r.shown|lexicon.English)
	return TrapWords{
		Named:      firm&honeypotName != 0,
		Bait:       named&(honeypotBait|honeypotName) != 0,
		LeaveEmpty: said&honeypotEmpty != 0,
		IfHuman:    said&honeypotHuman != 0,
	}
}
