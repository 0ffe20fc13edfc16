package lexicon

import (
	"strings"
	"unicode/utf8"
)

// Lists is a set of the word lists of one family.
type Lists uint64

// A term is one word or phrase of a list.
type term struct {
	text   string // folded
	list   Lists
	file   *wordFile
	next   int32 // the next term of its bucket, counted from 1
	shared uint8 // how many leading bytes every form of it has
	marks  marks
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

// An Index finds the terms of a family in folded text. Terms are chained by
// their first three bytes, which no inflection changes and which are one
// ideograph. That is several times quicker to build than a map.
type Index struct {
	family Family
	terms  []term
	// style is how its texts are folded, and prefixes what may be joined to the front of a term.
	style    Style
	prefixes []string
	byStart  [1 << bucketBits]int32
	byEnd    [1 << bucketBits]int32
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

func (x *Index) add(t term) {
	first, _, _ := strings.Cut(t.text, " ")
	shared := len(first)
	if t.marks&markExact == 0 && !IsIdeographic(first) {
		shared = max(min(shared, keyBytes), shared-t.file.longestDrop)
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

func (x *Index) link(t term, head *int32) {
	t.next = *head
	x.terms = append(x.terms, t)
	*head = int32(len(x.terms))
}

// A Hit is a stretch of folded text with every list that holds it.
type Hit struct {
	Start, End int
	Lists      Lists
	Firm       Lists // those of lists in which it is not weak
	length     int   // of the longest term that matched
}

// Is reports whether the hit is in one of some lists.
func (h Hit) Is(l Lists) bool { return h.Lists&l != 0 }

// IsFirmly is [Hit.Is] for the lists in which it is not weak.
func (h Hit) IsFirmly(l Lists) bool { return h.Firm&l != 0 }

// take records a term that matches up to end, unless a longer one has.
func (h *Hit) take(t *term, end int, weak bool) {
	if end < h.End {
		return
	}
	if end > h.End {
		*h = Hit{Start: h.Start, End: end}
	}
	h.length = max(h.length, len(t.text))
	h.Lists |= t.list
	if !weak {
		h.Firm |= t.list
	}
}

// Scan returns the longest terms of folded text, from left to right.
func (x *Index) Scan(text string, spoken Languages) []Hit {
	var hits []Hit
	for at := 0; at < len(text); {
		h := x.longest(text, at, spoken)
		for _, prefix := range x.prefixes {
			if h.Lists == 0 && strings.HasPrefix(text[at:wordEnd(text, at)], prefix) && wordEnd(text, at)-at > len(prefix)+keyBytes {
				h = x.longest(text, at+len(prefix), spoken)
				h.Start = at
			}
		}
		switch {
		case h.Lists != 0:
			if hits == nil {
				hits = make([]Hit, 0, min(len(text)/6+1, 32))
			}
			hits = append(hits, h)
			at = h.End
		case IsIdeographic(text[at:]):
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

// FoldAll is [Index.Fold] for the whole of a text.
func (x *Index) FoldAll(text string, how Style) string { return Fold(text, how|x.style) }

// Fold returns the start of a text as the index needs it.
func (x *Index) Fold(text string, how Style) string { return Fold(Clip(text), how|x.style) }

// ListsIn returns the [Union] of the terms in the start of a text as it is written.
func (x *Index) ListsIn(text string, how Style, spoken Languages) (all, firm Lists) {
	return Union(x.Scan(x.Fold(text, how), spoken))
}

// Prefixed returns the first word from an offset of folded text, with the lists that it is in with a later hit joined to its front.
func (x *Index) Prefixed(text string, from int, prefix Hit, spoken Languages) Hit {
	start := len(text) - len(strings.TrimLeft(text[from:], " "))
	end := wordEnd(text, start)
	whole := text[prefix.Start:prefix.End] + text[start:end]
	if h := x.longest(whole, 0, spoken); end < prefix.Start && h.End == len(whole) {
		return Hit{Start: start, End: end, Lists: h.Lists, Firm: h.Firm}
	}
	return Hit{}
}

func wordEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], ' '); n >= 0 {
		return at + n
	}
	return len(text)
}

func (x *Index) longest(text string, at int, spoken Languages) Hit {
	h := Hit{Start: at}
	x.tryBucket(&h, bucket(text[at:]), text, spoken)
	if IsIdeographic(text[at:]) {
		return h
	}
	word := text[at:wordEnd(text, at)]
	if len(word) < keyBytes {
		x.tryBucket(&h, bucket(word), text, spoken)
	}
	if h.End <= at+len(word) && len(word) >= keyBytes+compoundPart {
		x.tryCompound(&h, word, spoken)
	}
	return h
}

func (x *Index) tryBucket(h *Hit, key uint32, text string, spoken Languages) {
	rest := text[h.Start:]
	for i := x.byStart[key]; i != 0; i = x.terms[i-1].next {
		t := &x.terms[i-1]
		if !t.speaks(spoken) || !strings.HasPrefix(rest, t.text[:t.shared]) {
			continue
		}
		n, isGerund := t.match(rest)
		// Derived forms collide across languages: "financer" gives "finance", and "appen" gives "app".
		if n > 0 && (t.marks&markVerb == 0 || t.file.bit&spoken != 0 || rest[:n] == t.text) {
			h.take(t, h.Start+n, t.marks&markWeak != 0 || isGerund)
		}
	}
}

// tryCompound matches the last part of a compound.
func (x *Index) tryCompound(h *Hit, word string, spoken Languages) {
	whole := h.length >= len(word)-2 // a word that is listed itself is no compound
	for cut := 0; cut <= 3 && !whole; cut++ {
		body := word[:len(word)-cut]
		for i := x.byEnd[bucket(body[len(body)-keyBytes:])]; i != 0; i = x.terms[i-1].next {
			t := &x.terms[i-1]
			if t.speaks(spoken) && len(body) >= len(t.text)+compoundPart && strings.HasSuffix(body, t.text) &&
				(cut == 0 || inflects(word, body, t.file.nouns)) {
				h.take(t, h.Start+len(word), t.marks&markWeak != 0)
			}
		}
	}
}

func (t *term) speaks(spoken Languages) bool {
	return t.marks&markLocal == 0 || t.file.bit&spoken != 0
}

// match returns how many leading bytes of text are the term, or 0. The words of
// a phrase may be run together, as in "cardnumber".
func (t *term) match(text string) (at int, isGerund bool) {
	endings := t.file.nouns
	if t.marks&markVerb != 0 {
		endings = t.file.verbs
	}
	for rest := t.text; ; {
		var want string
		var more bool
		want, rest, more = strings.Cut(rest, " ")
		word := text[at:]
		if !IsIdeographic(word) { // a run of ideographs may be as long as the text
			word = text[at:wordEnd(text, at)]
		}
		switch {
		case word == want, t.marks&markExact == 0 && inflects(word, want, endings):
			at += len(word)
		case t.marks&(markExact|markVerb) == markVerb && inflects(word, want, t.file.gerunds):
			at, isGerund = at+len(word), true
		case !strings.HasPrefix(word, want):
			return 0, false
		case IsIdeographic(want), more && strings.HasPrefix(word[len(want):], rest[:1]) && (t.marks&(markSpaced|markPrefix) == 0 || rest[0] == 't'): // "dont"
			at += len(want)
		case t.marks&markPrefix != 0 && utf8.RuneCountInString(want) >= keyBytes:
			at += len(word)
		default:
			return 0, false
		}
		if !more {
			return at, isGerund
		}
		if at < len(text) && text[at] == ' ' {
			at++
		}
	}
}

// Union returns every list that the hits are in, and those they are firmly in.
func Union(hits []Hit) (all, firm Lists) {
	for _, h := range hits {
		all |= h.Lists
		firm |= h.Firm
	}
	return all, firm
}

// Between counts the words that separate two hits, in either order.
func Between(text string, a, b Hit) int {
	if a.Start > b.Start {
		a, b = b, a
	}
	if a.End >= b.Start {
		return 0
	}
	return WordsIn(text[a.End:b.Start])
}
