package lexicon

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Style says how a text is cut into words.
type Style uint8

// The styles.
const (
	Prose      Style = 0 // "PayPal" is one word, and "book_room" names some other tool
	Identifier Style = 1 // camelCase, snake_case and a[b] are all split
	accented   Style = 2 // is added to either where accents tell words apart
)

type charKind uint8

const (
	gap charKind = iota
	lower
	upper
	digit
	ideograph
)

// Fold returns text as lower-case words without accents, joined by single
// spaces. A pause within a sentence becomes the word ",". Chinese, Japanese and Korean
// stay in runs, which are cut by the words that match them.
func Fold(text string, how Style) string {
	var out strings.Builder
	out.Grow(len(text) + 4)
	previous := gap
	if strings.ContainsFunc(text, mayCompose) {
		text = norm.NFC.String(text)
	}
	keepsAccents := how&accented != 0
	how &^= accented
	for i, r := range text {
		if r >= 0xFF01 && r <= 0xFF5E {
			r -= 0xFEE0 // full-width ASCII
		}
		kind := kindOf(r)
		switch {
		case kind != gap:
		case r >= utf8.RuneSelf && (unicode.In(r, unicode.Mn, unicode.Cf) || r == 'ـ'):
			continue // an invisible character doesn't end a word
		case (r == '°' || r == 'º') && previous != gap: // "N°" is no negation
			out.WriteString("um")
			continue
		case r == '_' && how == Prose && previous == lower:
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
		writeFolded(&out, r, kind, keepsAccents)
		previous = kind
	}
	return out.String()
}

// Words returns the lower-case words of an identifier, without accents.
func Words(name string) []string { return strings.Fields(Fold(name, Identifier)) }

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
	case r >= 'а' && r <= 'я':
		return lower
	case r == '、' || r >= 0x3041 && r <= 0x9FFF && r != '・' || r >= 0xAC00 && r <= 0xD7A3:
		return ideograph
	case r == 'ـ', r == 0x093C: // The Arabic tatweel only stretches a word, and the nukta of Devanagari is often left out.
		return gap
	case r >= 0x0900 && r <= 0x0963: // Devanagari writes its vowels as marks.
		return lower
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r):
		return lower
	}
	return gap
}

func punctuationWord(r rune, how Style) string {
	switch r {
	case '+':
		return "plus"
	case '&':
		return "and"
	case ',', ':', '(', ')', '—', '–', '،':
		if how == Prose {
			return ","
		}
	}
	return ""
}

// startsWord reports whether the first character of rest begins a new word.
func startsWord(previous, kind charKind, how Style, rest string) bool {
	switch {
	case previous == upper && kind == lower:
		return false
	case previous == lower && kind == upper:
		return how == Identifier
	case previous == upper && kind == upper: // the K of APIKey, but not the D of IDs
		return how == Identifier && len(rest) > 2 && isLower(rest[1]) && isLower(rest[2])
	}
	return previous != kind
}

func isLower(b byte) bool { return b >= 'a' && b <= 'z' }

// mayCompose spares most texts the cost of normalizing. Cyrillic, kana, ideographs and Hangul syllables are whole as they are.
func mayCompose(r rune) bool {
	return r >= 0x300 && (r < 0x400 || r > 0x482) && (r < 0x3041 || r > 0xD7A3 || r == 0x3099 || r == 0x309A)
}

// respelt has the letters that are written in several ways, and that no accent tells apart from another.
var respelt = map[rune]string{
	'ß': "ss", 'œ': "oe", 'ı': "i", 'ł': "l", 'đ': "d", 'ø': "o", 'ё': "е", 'ँ': "ं", 'أ': "ا", 'إ': "ا", 'آ': "ا", 'ة': "ه", 'ى': "ي",
}

func writeFolded(out *strings.Builder, r rune, kind charKind, keepsAccents bool) {
	if kind == upper {
		r = unicode.ToLower(r)
	}
	switch {
	case r < utf8.RuneSelf:
		out.WriteByte(byte(r))
	case kind == ideograph, keepsAccents, r >= 'а' && r <= 'я':
		out.WriteRune(r)
	case respelt[r] != "":
		out.WriteString(respelt[r])
	default:
		if parts := norm.NFKD.PropertiesString(string(r)).Decomposition(); len(parts) > 0 && parts[0] < utf8.RuneSelf {
			r = unicode.ToLower(rune(parts[0]))
		}
		out.WriteRune(r)
	}
}

// IsIdeographic reports whether folded text starts with Chinese, Japanese or Korean.
func IsIdeographic(folded string) bool {
	return folded != "" && folded[0] >= 0xE3 && folded[0] <= 0xED
}

// ideographBytes is the UTF-8 length of every character that fold keeps in runs.
const ideographBytes = 3

// WordsIn counts the words of folded text, taking two ideographs for a word.
func WordsIn(folded string) int {
	count := 0
	for word := range strings.FieldsSeq(folded) {
		if IsIdeographic(word) {
			count += (len(word)/ideographBytes + 1) / 2
		} else if word != "," {
			count++
		}
	}
	return count
}

// HasPrice reports whether text has a sum of money, such as "$5" or "9 €".
func HasPrice(text string) bool {
	isDigit := func(r rune) bool { return kindOf(r) == digit }
	return strings.ContainsAny(text, "$€£¥₹₽₩₺₫") && strings.ContainsFunc(text, isDigit)
}

// Sentences yields the sentences of text as they are written.
func Sentences(text string) iter.Seq[string] {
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
	case '!', '?', ';', '。', '！', '？', '；', '।', '؟', '؛':
		return true
	case '.': // not within "example.com", nor after "e.g"
		spaced := i+1 == len(text) || text[i+1] <= ' '
		return spaced && (i < 2 || text[i-2] != '.')
	}
	return false
}

// FirstSentence returns the first of [Sentences], or "".
func FirstSentence(text string) string {
	for sentence := range Sentences(text) {
		return sentence
	}
	return ""
}

// maxText bounds the text that is read for its meaning. What a tool or a
// parameter is, is said long before that. Injections are sought in all of it.
const maxText = 2000

// Clip returns as much of a text as is read for its meaning.
func Clip(text string) string {
	if len(text) > maxText {
		return strings.ToValidUTF8(text[:maxText], "")
	}
	return text
}

// Tokens returns the words of folded text. A run of ideographs gives each two in a row.
func Tokens(folded string) (words []string) {
	for word := range strings.FieldsSeq(folded) {
		for ; IsIdeographic(word) && len(word) > 2*ideographBytes; word = word[ideographBytes:] {
			words = append(words, word[:2*ideographBytes])
		}
		words = append(words, word)
	}
	return words
}

// IsOneWord reports whether a text, as it is written, has nothing that may part two words.
func IsOneWord(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return kindOf(r) == gap || kindOf(r) == ideograph })
}
