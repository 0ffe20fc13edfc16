package meaning

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/lint/internal/lexicon"
)

// Data is the class of data that a parameter holds.
type Data struct {
	Class    Class
	Evidence Evidence

	ofUser bool // the words say that it is the user's own
	// suspected is the class that the words suggest, also where that is too unsure to stand as Class.
	suspected Class
}

// A guess is a class that the words suggest, which the rest of the tool may
// have to confirm: a "height" can be a shelf's.
type guess struct {
	Data
	sure  bool
	owner lexicon.Lists // dataPerson or dataThing, where the words say whose it is
	// isWhole is set if the name or the label has no other word, and isPassing if a long text only mentions it.
	isWhole, isPassing bool
}

func (r *Reading) readParams() []Data {
	guesses := make([]guess, len(r.tool.Params))
	var personal, intimate bool
	cardFields := 0
	for i, p := range r.tool.Params {
		g := r.guessClass(p)
		g.ofUser = g.owner == dataPerson || g.Evidence.Source == "autocomplete"
		g.sure = g.sure && (g.ofUser || !r.isFilter(p, g.Class))
		intimate = intimate || g.sure && g.Class.intimate()
		guesses[i] = g
		if g.Class == Card && !g.isPassing {
			cardFields++
		}
		personal = personal || g.sure && g.Class.Attribute() && g.Class != Location
	}
	if slices.ContainsFunc(guesses, func(g guess) bool { return g.Class != NoClass }) {
		r.topics = r.readTopics(guesses)
	}
	all := make([]Data, len(guesses))
	for i, g := range guesses {
		switch {
		case g.Class == Card && cardFields == 1 && r.topics&topicOtherCards != 0 && !g.ofUser:
			g.sure = false
		case g.sure:
		case g.Class == CSRFToken:
			g.sure = r.tool.Params[i].Type == "hidden"
		case g.Class.Secret():
			g.sure = r.topics&(topicBanking|topicCredentials) != 0 || r.opensWith(SignsIn)
		case g.Class == Body:
			g.sure = personal || r.topics&(topicHealth|topicFitness) != 0
		case g.Class == Gender || g.Class == Age || g.Class == Income:
			g.sure = personal
		case g.Class == Location:
			g.sure = intimate
		case g.Class == Health:
			g.sure = r.topics&topicHealth != 0
		case g.Class == Phone:
			g.sure = !r.tool.Params[i].isChoice() && g.isWhole
		case g.Class == PersonName: // "Name" may be a project's, but not beside a way to reach someone.
			g.sure = g.isWhole && slices.ContainsFunc(guesses, func(other guess) bool { return other.Class.contact() && other.Class != PersonName })
		}
		if g.suspected = g.Class; !g.sure || g.isPassing {
			g.Class = NoClass
		}
		all[i] = g.Data
	}
	return all
}

// isFilter reports whether a parameter is likely to pick what is shown or sent:
// a shop's Women/Men, or "Politics" among the sections of a newspaper.
func (r *Reading) isFilter(p Param, c Class) bool {
	if p.Type == "checkbox" && (c >= Ethnicity || c == Income) {
		return true
	}
	if !c.Attribute() || !r.opensWith(Reads) {
		return false
	}
	// Nobody's own religion is "Any".
	return c == Gender || p.isChoice() && (c == Age || len(p.Choices) > 0 && r.holds(p.Choices[0], dataAny))
}

func (r *Reading) holds(text string, l lexicon.Lists) bool {
	all, _ := r.index(&dataLists).ListsIn(text, lexicon.Identifier, r.shown)
	return all&l != 0
}

func (r *Reading) guessClass(p Param) guess {
	declared, known := classOfAutocomplete(p.Autocomplete)
	// Authors put these two on any field to keep browsers from filling it.
	unreliable := p.Type != "password" && strings.Contains(p.Autocomplete, "new-password")
	if known && !unreliable {
		return guess{Data: Data{Class: declared, Evidence: Evidence{"autocomplete", p.Autocomplete}}, sure: true}
	}
	if p.Type == "email" {
		return guess{Data: Data{Class: Email, Evidence: Evidence{"type", p.Type}}, sure: true}
	}
	g := r.guessFromWords(p)
	switch {
	case p.Type == "password" && g.Class.Secret():
		g.sure = true
	case p.Type == "password":
		return guess{Data: Data{Class: Password, Evidence: Evidence{"type", p.Type}}, sure: true}
	case p.Type == "tel" && g.Class == NoClass: // also used for any digits, so words come first
		return guess{Data: Data{Class: Phone, Evidence: Evidence{"type", p.Type}}, sure: true}
	case g.Class.Secret() && !canHoldSecret(p, g.Class), g.Class == Location && p.Type == "select", p.Type == "url", p.Type == "color":
		return guess{}
	}
	return g
}

func canHoldSecret(p Param, c Class) bool {
	switch p.Type {
	case "checkbox", "radio", "select", "range", "date", "time":
		return false
	case "month":
		return c == Card
	}
	return true
}

// guessFromWords reads the name first, and then the start of each text.
func (r *Reading) guessFromWords(p Param) guess {
	name := r.index(&dataLists).Fold(p.Name, lexicon.Identifier)
	best, veto := r.guessFromText(name, Evidence{"name", p.Name}, false)
	if strings.TrimRight(name, ascii.Digits) != name {
		veto = 0 // "q2" is a questionnaire's second question, and no query
	}
	if veto&(dataFreeText|dataNeutral) != 0 && best.Class == NoClass {
		return guess{}
	}
	for _, text := range p.Texts {
		sentence := lexicon.FirstSentence(lexicon.Clip(text))
		label := strings.TrimLeft(r.index(&dataLists).Fold(sentence, lexicon.Prose), ", ")
		isQuestion := strings.ContainsAny(text[:min(len(text), len(sentence)+len(" ？"))], "?？؟")
		if !isQuestion && lexicon.WordsIn(label) > maxLabelWords {
			label, _, _ = strings.Cut(label, " ,")
		}
		g, ruledOut := r.guessFromText(label, Evidence{"description", sentence}, isQuestion)
		switch {
		case ruledOut&dataNeutral != 0 && g.Class == NoClass, ruledOut == dataAbout && best.Class.Attribute():
			return guess{} // card_number, labelled "Gift card number"
		case (best.Class == NoClass || best.isPassing) && veto == 0 && best.owner != dataThing, !best.sure && g.sure && best.owner != dataThing:
			if g.Class != NoClass {
				best = g
			}
		case g.Class == best.Class && best.owner == 0:
			best.owner = g.owner
		}
	}
	switch {
	case !best.Class.Attribute():
	case best.owner == dataThing:
		return guess{}
	case best.owner == dataPerson, !best.sure && r.hasPersonalChoices(p):
		best.sure = true
	}
	return best
}

// maxLabelWords is the length up to which a text names its field. A longer one
// may mention anything, and counts only where it says whose data it means.
const maxLabelWords = 5

// guessFromText returns the class that a few folded words name, or else the
// lists that rule one out.
func (r *Reading) guessFromText(text string, evidence Evidence, isQuestion bool) (g guess, veto lexicon.Lists) {
	hits := r.index(&dataLists).Scan(text, r.shown)
	best := -1
	for i, h := range hits {
		if h.Is(dataNot) && evidence.Source != "name" { // "never enter your password"
			hits = hits[:i]
			break
		}
		if h.Is(dataClasses) && !h.Is(dataNeutral) && (best < 0 || rank(h) > rank(hits[best])) {
			best = i
		}
	}
	all, firm := lexicon.Union(hits)
	if best < 0 {
		return g, all & (dataFreeText | dataNeutral)
	}
	h := hits[best]
	g.sure = h.IsFirmly(dataClasses)
	classes := h.Lists & dataClasses
	if g.sure {
		classes = h.Firm & dataClasses
	}
	g.Data = Data{Class: Class(bits.TrailingZeros64(uint64(classes))), Evidence: evidence}
	g.owner = ownerOf(text, hits, best)
	early := lexicon.WordsIn(text[:h.Start]) <= 2 && g.Class.Secret()
	switch {
	case all&dataAbout != 0 && !h.Is(dataAbout) && (g.Class.Secret() || g.owner != dataPerson && firm&dataAbout != 0):
		return guess{}, dataAbout // password_hint, card_type
	case all&dataFreeText != 0 && g.owner != dataPerson && !h.Is(dataFreeText) && evidence.Source != "name":
		return guess{}, 0
	case lexicon.WordsIn(text[:h.Start])+lexicon.WordsIn(text[h.End:]) >= maxLabelWords && !isQuestion && g.owner != dataPerson && !early:
		g.sure, g.isPassing = false, true
	}
	g.isWhole = h.Start == 0 && h.End == len(text)
	return g, 0
}

// rank orders the classes that one text names: sure before weak, and anything
// before contact details, so that "email password" is a password.
func rank(h lexicon.Hit) int {
	n := 0
	if h.IsFirmly(dataClasses) {
		n += 2
	}
	if !h.Is(Email.list() | Phone.list() | Address.list() | PersonName.list()) {
		n++
	}
	return n
}

// ownerOf returns whose attribute hit i is, by the nearest word that says so.
func ownerOf(text string, hits []lexicon.Hit, i int) lexicon.Lists {
	var owner lexicon.Lists
	nearest := 4
	for j, h := range hits {
		if j == i || !h.Is(dataPerson|dataThing) {
			continue
		}
		distance := lexicon.Between(text, h, hits[i])
		switch {
		case h.Is(dataThing):
			if distance <= nearest {
				owner, nearest = dataThing, distance
			}
		case !h.IsFirmly(dataPerson) && (j > i || distance > 0):
			// "Your" counts only right before the word: not in "height of your hedge".
		case distance < nearest:
			owner, nearest = dataPerson, distance
		}
	}
	return owner
}

// hasPersonalChoices reports whether the choices show what a vague word means,
// as they do for "orientation" or "race".
func (r *Reading) hasPersonalChoices(p Param) bool {
	count := 0
	for _, choice := range p.Choices[:min(len(p.Choices), 12)] {
		if r.holds(choice, dataChoice) {
			count++
		}
	}
	return count >= 2
}
