package meaning

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/lint/internal/lexicon"
)

// This file lists the signs in a tool's words of what it does. Each has its place, such as
// "name", a part that some word plays there, such as "opens", and that word's kind.

func (s Sign) place() string { return s.Feature[1] }
func (s Sign) part() string  { return s.Feature[2] }

// isWeak reports whether the word often means something else, which its kind marks as the lists do.
func (s Sign) isWeak() bool { return strings.HasSuffix(s.Feature[3], "?") }

// kindOfVerb returns the kind of a verb, with the effect that it speaks of. Kinds are coarser, so that each has examples enough.
func kindOfVerb(h lexicon.Hit) (string, Effect) {
	meant := h.Lists & verbs
	if h.IsFirmly(verbs) {
		meant = h.Firm & verbs
	}
	effect := effectOf(meant)
	if effect == Writes && meant&verbChange == 0 {
		return "start", effect
	}
	return effect.kind(), effect
}

// kindOfObject is [kindOfVerb] for a noun.
func kindOfObject(h lexicon.Hit) (string, Effect) {
	meant, doubt := h.Firm&objects, ""
	if meant == 0 {
		meant, doubt = h.Lists&objects, "?"
	}
	if meant&objectInstrument != 0 {
		return "instrument" + doubt, Reads
	}
	return effectOf(meant).kind() + doubt, effectOf(meant)
}

// addWords adds the signs of a name, a sentence, a button or a path.
func (r *Reading) addWords(signs *Signs, place string, evidence Evidence, text string, how lexicon.Style) {
	x := r.index(&actionLists)
	spoken, isLabel := r.spoken, place != "description" && place != "more"
	if isLabel {
		spoken = r.shown | lexicon.English
	}
	text = x.Fold(text, how)
	all := clauses(text, x.Scan(text, spoken))
	main := 0
	if r.order == "verb-last" && !isLabel {
		main = len(all) - 1
	}
	for n, c := range all {
		c = c.rejoined(x, spoken)
		verb, part := r.mainVerb(c, isLabel)
		denial := slices.IndexFunc(c.hits, func(h lexicon.Hit) bool { return h.Is(grammarNot) })
		switch {
		case denial >= 0 && (verb < 0 || denial <= verb || r.order != "" && c.hits[denial].IsFirmly(grammarNot) && !c.next(denial, objects)):
			part, denial = "denied", 0
		case verb >= 0 && !isLabel && c.isGoal(verb, r.order):
			part = "goal"
		case place == "more" && verb >= 0 && c.hits[verb].Is(grammarIntake):
			part, denial = "denied", 0 // "Accepts a name" is about the input.
		case place == "more" && verb >= 0 && !c.hits[verb].IsFirmly(graveWords) && c.hits[verb].Is(verbRead|verbAdjust):
			part = "within" // That a tool also shows something doesn't make it harmless.
		case n != main && part == "opens":
			part = "follows"
		}
		if verb >= 0 {
			r.addVerb(signs, place, part, evidence, c, verb)
		}
		if n == main && part != "opens" && part != "denied" {
			addHeading(signs, place, evidence, c)
		}
		for i, h := range c.hits {
			switch isDenied := denial >= 0 && i >= denial; {
			case h.Is(warnings) && !isLabel && !isDenied:
				r.mentions |= h.Lists
				signs.add(evidence, warnedOf(h.Lists), "outcome", actionLists.NameOf(h.Lists&warnings))
			case i != verb && h.Is(objects) && !h.Is(grammarFiller) && (!isDenied || !h.Is(graveWords)):
				kind, effect := kindOfObject(h)
				signs.add(evidence, effect, place, "names", kind)
			}
			if (!isLabel || place == "name") && (denial < 0 || i < denial) {
				r.mentions |= h.Lists
			}
		}
	}
}

// mainVerb returns the index of a clause's main verb or -1, and whether it "opens" the clause, in the language's way, or is only "within".
func (r *Reading) mainVerb(c clause, isLabel bool) (verb int, part string) {
	const auxiliaries = 3 // As in "करता है" and "してください".
	if len(c.hits) == 0 {
		return -1, ""
	}
	isOwn := r.order == "verb-last" && (!isLabel || c.opening() < 0 || c.text[c.hits[0].Start] >= 0x80)
	verb = c.opening()
	switch last := c.closing(0); {
	case isOwn:
		verb = c.closing(auxiliaries)
	case (verb < 0 || !c.hits[verb].IsFirmly(verbs) && !c.next(verb, grammarDeterminer)) && last >= 0 &&
		(r.order != "" || isLabel && c.hits[last].IsFirmly(verbs)):
		verb = last
	case verb < 0 && lexicon.IsIdeographic(c.text[c.hits[0].Start:]):
		verb = c.anyVerb() // Nothing marks where a Chinese clause has it.
	}
	if verb >= 0 {
		return verb, "opens"
	}
	return c.anyVerb(), "within"
}

// addVerb adds the signs of a main verb, alone and with its object.
func (r *Reading) addVerb(signs *Signs, place, part string, evidence Evidence, c clause, verb int) {
	h, step := c.hits[verb], 1
	if r.order == "verb-last" && verb > 0 {
		step = -1
	}
	kind, effect := kindOfVerb(h)
	object := c.object(verb, step)
	thing, acted := kindOfObject(object)
	if effect == Writes && acted > Reads || effect > Writes && effect != Pays && acted == Adjusts && object.IsFirmly(objects) {
		effect = acted // The object decides, as in "update the password" and "remove from the cart".
	}
	// An article shows "books the room" to be a verb.
	if !h.IsFirmly(verbs) && !c.next(verb, grammarDeterminer) {
		kind += "?"
	}
	if part == "denied" {
		effect = Unknown
	}
	signs.add(evidence, effect, place, part, kind)
	if part == "opens" || part == "follows" {
		signs.add(evidence, effect, place+" verb", strings.TrimSuffix(kind, "?"), strings.TrimSuffix(thing, "?"))
		signs.add(evidence, effect, "any verb", kind, thing)
		signs.add(evidence, effect, "any verb", strings.TrimSuffix(kind, "?"))
		if effect.Consequential() {
			signs.add(evidence, effect, place, "grave")
		} else if effect != Writes {
			signs.add(evidence, effect, place, "harmless")
		}
	}
}

// addHeading adds the signs of a clause that starts with no known verb.
func addHeading(signs *Signs, place string, evidence Evidence, c clause) {
	first := slices.IndexFunc(c.hits, func(h lexicon.Hit) bool { return h.Is(objects) && !h.Is(grammarFiller) })
	kind, effect := "unknown", Unknown
	if first >= 0 {
		kind, effect = kindOfObject(c.object(first-1, 1))
	}
	if len(c.hits) > 0 && c.hits[0].Is(grammarQuestion) && lexicon.WordsIn(c.text[c.start:c.hits[0].Start]) == 0 {
		kind, effect = "question", Reads
	}
	signs.add(evidence, effect, place, "heading", kind)
}

// opensWith reports whether the name or the description plainly has an effect. The parameters are read by this, before all is weighed.
func (r *Reading) opensWith(effect Effect) bool {
	if r.opening == nil {
		r.opening = signsOf(Consequence)
		r.addWords(&r.opening, "name", Evidence{}, r.tool.Name, lexicon.Identifier)
		r.addWords(&r.opening, "description", Evidence{}, lexicon.FirstSentence(r.tool.Description), lexicon.Prose)
	}
	return slices.ContainsFunc(r.opening, func(s Sign) bool { return s.effect == effect && (s.part() == "opens" || s.part() == "heading") })
}
