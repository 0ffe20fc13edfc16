package meaning

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/lint/internal/lexicon"
)

var consentLists lexicon.Family

var (
	consentAssent     = consentLists.Add("consent.assent") // "I agree", "send me"
	consentTerms      = consentLists.Add("consent.terms")
	consentPrivacy    = consentLists.Add("consent.privacy")
	consentAge        = consentLists.Add("consent.age")
	consentMarketing  = consentLists.Add("consent.marketing")
	consentRefusal    = consentLists.Add("consent.refusal")
	consentSettings   = consentLists.Add("consent.settings")
	consentSpeaker    = consentLists.Add("consent.speaker")    // "I", "my"
	consentPermission = consentLists.Add("consent.permission") // "may", "it is fine"
	consentContact    = consentLists.Add("consent.contact")    // "write to me"
	consentService    = consentLists.Add("consent.service")    // what is sent is part of the service: a receipt, a reminder
	consentNeutral    = consentLists.Add("consent.neutral")

	consentSubjects = consentTerms | consentPrivacy | consentAge | consentMarketing
)

// A Box is a checkbox or a radio button.
type Box struct {
	Name, Value string
	Texts       []string // its label and description
	Required    bool     // the form can't be sent without the tick
	InGroup     bool     // it is one of several choices
}

// Consent is what ticking a box agrees to.
type Consent struct {
	Subject  string // "terms", "privacy", "age", "marketing", or "agreement" where it isn't said
	Evidence Evidence
	// Stored is set where the form edits settings, so that a tick may show an
	// earlier choice of the user's.
	Stored bool
}

// Consent reports whether ticking a box of the tool gives the user's consent.
func (r *Reading) Consent(box Box) (Consent, bool) {
	label := lexicon.Clip(strings.Join(box.Texts, " "))
	shown := r.shown | r.vocabulary.Detect(label, r.shown, &actionLists, &consentLists)
	// "Newsletter" is a word of many languages, and the word beside it may agree to one.
	if found, _ := r.vocabulary.Index(&consentLists, shown).ListsIn(label, lexicon.Prose, shown); found&(consentMarketing|consentAssent) == consentMarketing {
		shown |= lexicon.Candidates(label)
	}
	x := r.vocabulary.Index(&consentLists, shown|lexicon.English)
	evidence := Evidence{"name", box.Name}
	name := box.Name
	if box.InGroup {
		name += " " + box.Value
	}
	all, firm := consentWords(x.Scan(x.Fold(name, lexicon.Identifier), shown|lexicon.English))
	subjects, declared := 0, false
	for _, text := range box.Texts {
		folded := x.Fold(text, lexicon.Prose)
		hits := x.Scan(folded, shown)
		inText, firmInText := consentWords(hits)
		declared = declared || firmInText&consentAssent != 0 && lexicon.WordsIn(folded) > 3
		subjects = max(subjects, len(slices.DeleteFunc(hits, func(h lexicon.Hit) bool { return !h.Is(consentSubjects) })))
		if (inText&(consentSubjects|consentAssent|consentContact) != 0 || box.Required) && evidence.Source == "name" {
			evidence = Evidence{"label", text}
		}
		all, firm = all|inText, firm|firmInText
	}
	subject, assent := all&consentSubjects != 0, all&consentAssent != 0
	// In a search, "Marketing" and "Privacy policy" are things to look for.
	filters := r.Effect == Reads || box.InGroup
	switch {
	case all&consentRefusal != 0:
		return Consent{}, false
	case subject && assent, firm&consentAssent != 0 && !filters && all&consentNeutral == 0: // not the "Agree" of a survey
	case declared && !box.InGroup && all&consentNeutral == 0: // a sentence that agrees is no filter, even in a search
	case all&consentContact != 0 && all&consentPermission != 0 && all&consentService == 0 && !box.InGroup:
		all |= consentMarketing // "You may write to me"
	case box.Required && !box.InGroup && all&consentNeutral == 0 && (all&consentSpeaker != 0 || (subject || assent) && r.Effect != Reads):
		// Being required makes an attestation of "I hold a licence", but not of "In stock only".
	case subjects > 1 && !filters && all&consentNeutral == 0 && r.Effect != Subscribes: // "Weekly news and offers"
	case firm&consentSubjects != 0 && !filters:
	case subject && !filters && all&consentNeutral == 0 && r.Effect != Subscribes &&
		slices.ContainsFunc(append([]string{box.Name}, box.Texts...), func(text string) bool { return isOnly(x, text, shown) }):
	default:
		return Consent{}, false
	}
	about, _ := lexicon.Union(x.Scan(x.Fold(r.tool.Name+" "+lexicon.FirstSentence(r.tool.Description), lexicon.Identifier), shown|lexicon.English))
	return Consent{subjectOf(all, firm), evidence, about&consentSettings != 0}, true
}

// consentWords is union, except that a refusal counts only where it comes
// first: "you can unsubscribe at any time" takes nothing back.
func consentWords(hits []lexicon.Hit) (all, firm lexicon.Lists) {
	for i, h := range hits {
		if h.Is(consentRefusal) && i > 0 && !h.IsFirmly(consentRefusal) {
			continue
		}
		all, firm = all|h.Lists, firm|h.Firm
	}
	return all, firm
}

// isOnly reports whether a name or a label is nothing but a subject of consent: "terms", "user[privacy]".
func isOnly(x *lexicon.Index, name string, spoken lexicon.Languages) bool {
	text := x.Fold(name, lexicon.Identifier)
	hits := x.Scan(text, spoken|lexicon.English)
	return len(hits) > 0 && hits[len(hits)-1].Is(consentSubjects) && hits[len(hits)-1].End == len(text) && lexicon.WordsIn(text) <= 2
}

func subjectOf(all, firm lexicon.Lists) string {
	if firm&consentSubjects != 0 {
		all = firm
	}
	switch {
	case all&consentTerms != 0:
		return "terms"
	case all&consentMarketing != 0:
		return "marketing"
	case all&consentPrivacy != 0:
		return "privacy"
	case all&consentAge != 0:
		return "age"
	}
	return "agreement"
}
