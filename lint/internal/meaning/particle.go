package meaning

import "slices"

// rejoined puts a German or Dutch verb that is split around its clause back
// together: "meldet den Nutzer an" is "anmelden".
func (c clause) rejoined(x *index, spoken languages) clause {
	for i, h := range slices.Backward(c.hits) {
		// Dutch lets more follow the particle: "schrijf je in voor de cursus".
		if h.is(grammarParticle) && (spoken == dutch || i == len(c.hits)-1 && c.touches(h.end, c.end)) {
			if joined, ok := c.withParticle(i, x, spoken); ok {
				return joined
			}
		}
	}
	return c
}

func (c clause) withParticle(last int, x *index, spoken languages) (clause, bool) {
	at, skipped := c.start, 0
	for skipped < last && c.hits[skipped].is(grammarFiller|grammarDeterminer) && c.touches(at, c.hits[skipped].start) {
		at = c.hits[skipped].end
		skipped++
	}
	if at < len(c.text) && c.text[at] == ' ' {
		at++
	}
	end := wordEnd(c.text, at)
	verb := x.longest(c.word(last)+c.text[at:end], 0, spoken)
	if !verb.is(verbs) || verb.end <= len(c.word(last)) || end >= c.hits[last].start {
		return c, false
	}
	verb.start, verb.end = at, end
	rest := c.hits[skipped:last]
	for len(rest) > 0 && rest[0].start < end {
		rest = rest[1:]
	}
	c.hits = slices.Concat(c.hits[:skipped], []hit{verb}, rest, c.hits[last+1:])
	return c, true
}
