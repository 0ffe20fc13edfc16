package meaning

import "slices"

var consentLists family

var (
	consentAssent     = consentLists.add("consent.assent") // "I agree", "send me"
	consentTerms      = consentLists.add("consent.terms")
	consentPrivacy    = consentLists.add("consent.privacy")
	consentAge        = consentLists.add("consent.age")
	consentMarketing  = consentLists.add("consent.marketing")
	consentRefusal    = consentLists.add("consent.refusal")
	consentSettings   = consentLists.add("consent.settings")
	consentSpeaker    = consentLists.add("consent.speaker")    // "I", "my"
	consentPermission = consentLists.add("consent.permission") // "may", "it is fine"
	consentContact    = consentLists.add("consent.contact")    // "write to me"
	consentService    = consentLists.add("consent.service")    // what is sent is part of the service: a receipt, a reminder
	consentNeutral    = consentLists.add("consent.neutral")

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
	x := r.vocabulary.consent()
	evidence := Evidence{"name", box.Name}
	name := box.Name
	if box.InGroup {
		name += " " + box.Value
	}
	all, firm := consentWords(x.scan(fold(clip(name), identifier), r.shown|english))
	subjects, declared := 0, false
	for _, text := range box.Texts {
		folded := fold(clip(text), prose)
		hits := x.scan(folded, r.shown)
		inText, firmInText := consentWords(hits)
		declared = declared || firmInText&consentAssent != 0 && wordsIn(folded) > 3
		subjects = max(subjects, len(slices.DeleteFunc(hits, func(h hit) bool { return !h.is(consentSubjects) })))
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
		slices.ContainsFunc(append([]string{box.Name}, box.Texts...), func(text string) bool { return isOnly(x, text, r.shown) }):
	default:
		return Consent{}, false
	}
	about, _ := union(x.scan(fold(r.tool.Name+" "+firstSentence(r.tool.Description), identifier), r.shown|english))
	return Consent{subjectOf(all, firm), evidence, about&consentSettings != 0}, true
}

// consentWords is union, except that a refusal counts only where it comes
// first: "you can unsubscribe at any time" takes nothing back.
func consentWords(hits []hit) (all, firm lists) {
	for i, h := range hits {
		if h.is(consentRefusal) && i > 0 && !h.isFirmly(consentRefusal) {
			continue
		}
		all, firm = all|h.lists, firm|h.firm
	}
	return all, firm
}

// isOnly reports whether a name or a label is nothing but a subject of consent: "terms", "user[privacy]".
func isOnly(x *index, name string, spoken languages) bool {
	text := fold(clip(name), identifier)
	hits := x.scan(text, spoken|english)
	return len(hits) > 0 && hits[len(hits)-1].is(consentSubjects) && hits[len(hits)-1].end == len(text) && wordsIn(text) <= 2
}

func subjectOf(all, firm lists) string {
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
