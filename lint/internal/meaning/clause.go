package meaning

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/lint/internal/lexicon"
)

// A clause is a stretch of folded text with at most one main verb. It is the
// main verb that tells get_order_status from place_order.
type clause struct {
	text       string // the whole sentence
	start, end int
	hits       []lexicon.Hit
}

// clauses cuts a folded sentence at its pauses and conjunctions.
func clauses(text string, hits []lexicon.Hit) (all []clause) {
	start, first := 0, 0
	cut := func(end, last int) {
		if strings.TrimSpace(text[start:end]) != "" {
			all = append(all, clause{text, start, end, hits[first:last]})
		}
	}
	for i, at := 0, 0; at < len(text); at++ {
		switch {
		case i < len(hits) && hits[i].Start == at:
			if hits[i].Is(grammarAnd) && !hits[i].Is(verbs) {
				cut(at, i)
				start, first = hits[i].End, i+1
			}
			at, i = hits[i].End-1, i+1
		case text[at] == ',':
			cut(at, i)
			start, first = at+1, i
		}
	}
	cut(len(text), len(hits))
	return all
}

// next reports whether hit i is followed at once by one in l.
func (c clause) next(i int, l lexicon.Lists) bool {
	return i >= 0 && i+1 < len(c.hits) && c.hits[i+1].Is(l) && lexicon.Between(c.text, c.hits[i], c.hits[i+1]) == 0
}

// isVerb reports whether hit i may be a verb where it stands.
func (c clause) isVerb(i int) bool {
	return c.hits[i].Is(verbs) && !c.hits[i].Is(verbNeutral) && !c.next(i, grammarNominal)
}

// isGoal reports whether verb i is only a goal or a condition, as in "find a table to book".
func (c clause) isGoal(i int, order string) bool {
	if order == "verb-last" {
		return c.next(i, grammarAside)
	}
	before, _ := lexicon.Union(c.hits[:i])
	return before&grammarAside != 0
}

// opening returns the verb that the clause starts with, past words such as "this tool will"; or -1.
func (c clause) opening() int {
	at := c.start
	for i, h := range c.hits {
		switch {
		case lexicon.WordsIn(c.text[at:h.Start]) > 1 || i > 0 && lexicon.WordsIn(c.text[at:h.Start]) > 0:
			return -1
		case c.isVerb(i) && !h.Is(grammarFiller|grammarAside):
			// One unknown word before it may be an adverb, or else what makes a noun of it.
			if lexicon.WordsIn(c.text[at:h.Start]) == 0 || h.IsFirmly(verbs) {
				return i
			}
			return -1
		case !h.Is(grammarFiller | grammarDeterminer | grammarAside | grammarNot):
			return -1
		}
		at = h.End
	}
	return -1
}

// closing returns the verb that the clause ends with, but for an auxiliary; or -1.
func (c clause) closing(slack int) int {
	for i, h := range slices.Backward(c.hits) {
		if c.isVerb(i) && lexicon.WordsIn(c.text[h.End:c.end]) <= slack {
			return i
		}
	}
	return -1
}

// anyVerb returns the first sure verb, or else the first; or -1.
func (c clause) anyVerb() (found int) {
	found = -1
	for i, h := range c.hits {
		if c.isVerb(i) && h.IsFirmly(verbs) {
			return i
		} else if c.isVerb(i) && found < 0 {
			found = i
		}
	}
	return found
}

// object returns the thing that verb i acts on: the nearest after it, or else before.
func (c clause) object(i, step int) (found lexicon.Hit) {
	for _, step := range [...]int{step, -step} {
		for j := i + step; j >= 0 && j < len(c.hits); j += step {
			if c.hits[j].Is(objects) && !c.hits[j].Is(grammarFiller) {
				return c.hits[j]
			}
		}
	}
	return found
}

// rejoined puts a verb that is split around its clause back together: "meldet den Nutzer an" is "anmelden".
func (c clause) rejoined(x *lexicon.Index, spoken lexicon.Languages) clause {
	for _, particle := range slices.Backward(c.hits) {
		if !particle.Is(grammarParticle) {
			continue
		}
		if verb := x.Prefixed(c.text, c.start, particle, spoken); verb.Is(verbs) {
			c.hits = append([]lexicon.Hit{verb}, slices.DeleteFunc(slices.Clone(c.hits), func(h lexicon.Hit) bool { return h.Start < verb.End })...)
			break
		}
	}
	return c
}
