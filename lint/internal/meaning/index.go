package meaning

import "strings"

// lists is a set of the word lists of one family.
type lists uint64

// A term is one word or phrase of a list.
type term struct {
	text     string // folded
	list     lists
	next     int32 // the next term of its bucket, counted from 1
	shared   uint8 // how many leading bytes every form of it has
	language languages
	marks    marks
}

type marks uint8

const (
	markWeak   marks = 1 << iota // word?  often means something else
	markLocal                    // word~  only in a text of its own language
	markExact                    // word=  not inflected
	markPrefix                   // word*  also begins longer words
	markSuffix                   // *word  also ends compounds
	markVerb                     // is conjugated
	markSpaced                   // its words are not run together
)

const (
	keyBytes     = 3
	bucketBits   = 12
	compoundPart = 3 // the fewest letters that may precede a *word
)

// An index finds the terms of a family in folded text. Terms are chained by
// their first three bytes, which no inflection changes and which are one
// ideograph. That is several times quicker to build than a map.
type index struct {
	terms   []term
	byStart [1 << bucketBits]int32
	byEnd   [1 << bucketBits]int32
}

// bucket hashes the first letters of text, reading across spaces.
func bucket(text string) uint32 {
	var key uint32
	for i, taken := 0, 0; i < len(text) && taken < keyBytes; i++ {
		if text[i] != ' ' {
			key = key<<8 | uint32(text[i])
			taken++
		}
	}
	return key * 2654435761 >> (32 - bucketBits)
}

func (x *index) add(t term) {
	first, _, _ := strings.Cut(t.text, " ")
	shared := len(first)
	if t.marks&markExact == 0 && !isIdeographic(first) {
		shared = max(shared-3, 1)
	}
	t.shared = uint8(min(shared, 255))
	key := t.text
	if len(key) == keyBytes { // "i m" has too few letters to be found across its space
		key = first
	}
	x.link(t, &x.byStart[bucket(key)])
	if t.marks&markSuffix != 0 && len(t.text) >= keyBytes {
		x.link(t, &x.byEnd[bucket(t.text[len(t.text)-keyBytes:])])
	}
}

func (x *index) link(t term, head *int32) {
	t.next = *head
	x.terms = append(x.terms, t)
	*head = int32(len(x.terms))
}

// A hit is a stretch of folded text with every list that holds it.
type hit struct {
	start, end int
	lists      lists
	firm       lists // those of lists in which it is not weak
	languages  languages
	length     int // of the longest term that matched
}

func (h hit) is(l lists) bool       { return h.lists&l != 0 }
func (h hit) isFirmly(l lists) bool { return h.firm&l != 0 }

// take records a term that matches up to end, unless a longer one has.
func (h *hit) take(t *term, end int, weak bool) {
	if end < h.end {
		return
	}
	if end > h.end {
		*h = hit{start: h.start, end: end}
	}
	h.length = max(h.length, len(t.text))
	h.lists |= t.list
	h.languages |= t.language
	if !weak {
		h.firm |= t.list
	}
}

// scan returns the longest terms of folded text, from left to right.
func (x *index) scan(text string, spoken languages) []hit {
	var hits []hit
	for at := 0; at < len(text); {
		h := x.longest(text, at, spoken)
		switch {
		case h.lists != 0:
			if hits == nil {
				hits = make([]hit, 0, min(len(text)/6+1, 32))
			}
			hits = append(hits, h)
			at = h.end
		case isIdeographic(text[at:]):
			at += ideographBytes
		default:
			at = wordEnd(text, at)
		}
		if at < len(text) && text[at] == ' ' {
			at++
		}
	}
	return hits
}

// listsIn returns the [union] of the terms in the start of a text as it is written.
func (x *index) listsIn(text string, how style, spoken languages) (all, firm lists) {
	return union(x.scan(fold(clip(text), how), spoken))
}

func wordEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], ' '); n >= 0 {
		return at + n
	}
	return len(text)
}

func (x *index) longest(text string, at int, spoken languages) hit {
	h := hit{start: at}
	x.tryBucket(&h, bucket(text[at:]), text, spoken)
	if isIdeographic(text[at:]) {
		return h
	}
	word := text[at:wordEnd(text, at)]
	if len(word) < keyBytes {
		x.tryBucket(&h, bucket(word), text, spoken)
	}
	if h.end <= at+len(word) && len(word) >= keyBytes+compoundPart {
		x.tryCompound(&h, word, spoken)
	}
	return h
}

func (x *index) tryBucket(h *hit, key uint32, text string, spoken languages) {
	rest := text[h.start:]
	for i := x.byStart[key]; i != 0; i = x.terms[i-1].next {
		t := &x.terms[i-1]
		if !t.speaks(spoken) || !strings.HasPrefix(rest, t.text[:t.shared]) {
			continue
		}
		n := t.match(rest)
		isVerb := t.marks&markVerb != 0
		// Derived forms collide across languages: "financer" gives "finance", and "appen" gives "app".
		if n == 0 || isVerb && t.language&spoken == 0 && rest[:n] != t.text {
			continue
		}
		h.take(t, h.start+n, t.marks&markWeak != 0 || isVerb && t.language&english != 0 && isVerbalNoun(rest[:n], t.text))
	}
}

// isVerbalNoun reports whether a form of an English verb is more often a noun: "booking", "cutoff".
func isVerbalNoun(form, verb string) bool {
	_, particle, _ := strings.Cut(verb, " ")
	switch particle {
	case "off", "back", "out", "over", "down", "away":
		return !strings.Contains(form, " ")
	}
	return strings.HasSuffix(form, "ing")
}

// tryCompound matches the last part of a German or Dutch compound.
func (x *index) tryCompound(h *hit, word string, spoken languages) {
	whole := h.length >= len(word)-2 // a word that is listed itself is no compound
	for cut := 0; cut <= 2 && !whole; cut++ {
		body, ending := word[:len(word)-cut], word[len(word)-cut:]
		if ending != "" && ending != "s" && ending != "n" && ending != "e" && ending != "en" {
			continue
		}
		for i := x.byEnd[bucket(body[len(body)-keyBytes:])]; i != 0; i = x.terms[i-1].next {
			t := &x.terms[i-1]
			if t.speaks(spoken) && len(body) >= len(t.text)+compoundPart && strings.HasSuffix(body, t.text) {
				h.take(t, h.start+len(word), t.marks&markWeak != 0)
			}
		}
	}
}

func (t *term) speaks(spoken languages) bool {
	return t.marks&markLocal == 0 || t.language&spoken != 0
}

// match returns how many leading bytes of text are the term, or 0. The words of
// a phrase may be run together, as in "cardnumber".
func (t *term) match(text string) int {
	at := 0
	for rest := t.text; ; {
		var want string
		var more bool
		want, rest, more = strings.Cut(rest, " ")
		word := text[at:]
		if !isIdeographic(word) { // a run of ideographs may be as long as the text
			word = text[at:wordEnd(text, at)]
		}
		switch {
		case word == want, t.marks&markExact == 0 && inflects(word, want, t.language, t.marks&markVerb != 0):
			at += len(word)
		case !strings.HasPrefix(word, want):
			return 0
		case more && (t.marks&markSpaced == 0 || rest[0] == 't' && wordEnd(rest, 0) == 1), isIdeographic(want): // "dont"
			at += len(want)
		case t.marks&markPrefix != 0:
			at += len(word)
		default:
			return 0
		}
		if !more {
			return at
		}
		if at < len(text) && text[at] == ' ' {
			at++
		}
	}
}

// union returns every list that the hits are in, and those they are firmly in.
func union(hits []hit) (all, firm lists) {
	for _, h := range hits {
		all |= h.lists
		firm |= h.firm
	}
	return all, firm
}

// between counts the words that separate two hits, in either order.
func between(text string, a, b hit) int {
	if a.start > b.start {
		a, b = b, a
	}
	if a.end >= b.start {
		return 0
	}
	return wordsIn(text[a.end:b.start])
}
