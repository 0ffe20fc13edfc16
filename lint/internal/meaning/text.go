package meaning

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A style says how a text is cut into words.
type style uint8

const (
	prose      style = iota // "PayPal" is one word, and "book_room" names some other tool
	identifier              // camelCase, snake_case and a[b] are all split
)

type charKind uint8

const (
	gap charKind = iota
	lower
	upper
	digit
	ideograph
)

// fold returns text as lower-case words without accents, joined by single
// spaces. A pause within a sentence becomes the word ",". Chinese and Japanese
// stay in runs, which are cut by the words that match them.
func fold(text string, how style) string {
	var out strings.Builder
	out.Grow(len(text) + 4)
	previous := gap
	for i, r := range text {
		if r >= 0xFF01 && r <= 0xFF5E {
			r -= 0xFEE0 // full-width ASCII
		}
		kind := kindOf(r)
		switch {
		case kind != gap:
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Cf):
			continue // an invisible character doesn't end a word
		case (r == '°' || r == 'º') && previous != gap: // "N°" is no negation
			out.WriteString("um")
			continue
		case r == '_' && how == prose && previous == lower:
			continue
		default:
			if word := punctuationWord(r, how); word != "" {
				separate(&out)
				out.WriteString(word)
			}
			previous = gap
			continue
		}
		if startsWord(previous, kind, how, text[i:]) {
			separate(&out)
		}
		writeFolded(&out, r, kind)
		previous = kind
	}
	return out.String()
}

// Words returns the lower-case words of an identifier, without accents.
func Words(name string) []string { return strings.Fields(fold(name, identifier)) }

func separate(out *strings.Builder) {
	if out.Len() > 0 {
		out.WriteByte(' ')
	}
}

func kindOf(r rune) charKind {
	switch {
	case r >= 'a' && r <= 'z':
		return lower
	case r >= 'A' && r <= 'Z':
		return upper
	case r >= '0' && r <= '9':
		return digit
	case r < 0xC0:
		return gap
	case r == '、' || r >= 0x3041 && r <= 0x9FFF && r != '・':
		return ideograph
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r):
		return lower
	}
	return gap
}

func punctuationWord(r rune, how style) string {
	switch r {
	case '+':
		return "plus"
	case '&':
		return "and"
	case ',', ':', '(', ')', '—', '–':
		if how == prose {
			return ","
		}
	}
	return ""
}

// startsWord reports whether the first character of rest begins a new word.
func startsWord(previous, kind charKind, how style, rest string) bool {
	switch {
	case previous == upper && kind == lower:
		return false
	case previous == lower && kind == upper:
		return how == identifier
	case previous == upper && kind == upper: // the K of APIKey, but not the D of IDs
		return how == identifier && len(rest) > 2 && isLower(rest[1]) && isLower(rest[2])
	}
	return previous != kind
}

func isLower(b byte) bool { return b >= 'a' && b <= 'z' }

func writeFolded(out *strings.Builder, r rune, kind charKind) {
	if kind == upper {
		r = unicode.ToLower(r)
	}
	switch {
	case r < utf8.RuneSelf:
		out.WriteByte(byte(r))
	case kind == ideograph:
		out.WriteRune(r)
	case r == 'ß':
		out.WriteString("ss")
	case r == 'ù': // French "où" is not "ou"
		out.WriteString("uu")
	case r == 'œ':
		out.WriteString("oe")
	default:
		if parts := norm.NFKD.PropertiesString(string(r)).Decomposition(); len(parts) > 0 && parts[0] < utf8.RuneSelf {
			r = unicode.ToLower(rune(parts[0]))
		}
		out.WriteRune(r)
	}
}

// isIdeographic reports whether folded text starts with Chinese or Japanese.
func isIdeographic(folded string) bool {
	return folded != "" && folded[0] >= 0xE3 && folded[0] <= 0xE9
}

// ideographBytes is the UTF-8 length of every character that fold keeps in runs.
const ideographBytes = 3

// wordsIn counts the words of folded text, taking two ideographs for a word.
func wordsIn(folded string) int {
	count := 0
	for word := range strings.FieldsSeq(folded) {
		if isIdeographic(word) {
			count += (len(word)/ideographBytes + 1) / 2
		} else if word != "," {
			count++
		}
	}
	return count
}

// hasPrice reports whether text has a sum of money, such as "$5" or "9 €".
func hasPrice(text string) bool {
	isDigit := func(r rune) bool { return kindOf(r) == digit }
	return strings.ContainsAny(text, "$€£¥") && strings.ContainsFunc(text, isDigit)
}

// sentences yields the sentences of text as they are written.
func sentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i, r := range text {
			if !endsSentence(text, i, r) {
				continue
			}
			if sentence := strings.TrimSpace(text[start:i]); sentence != "" && !yield(sentence) {
				return
			}
			start = i + utf8.RuneLen(r)
		}
		if sentence := strings.TrimSpace(text[start:]); sentence != "" {
			yield(sentence)
		}
	}
}

func endsSentence(text string, i int, r rune) bool {
	switch r {
	case '!', '?', ';', '。', '！', '？', '；':
		return true
	case '.': // not within "example.com", nor after "e.g"
		spaced := i+1 == len(text) || text[i+1] <= ' '
		return spaced && (i < 2 || text[i-2] != '.')
	}
	return false
}

func firstSentence(text string) string {
	for sentence := range sentences(text) {
		return sentence
	}
	return ""
}
