package meaning

import (
	"math/bits"
	"slices"
	"strings"
)

// languages is a set of the vocabulary's languages, in the order of languageCodes.
type languages uint8

const (
	english languages = 1 << iota
	spanish
	french
	german
	portuguese
	dutch
	chinese
	japanese

	everyLanguage = ^languages(0)
)

var languageCodes = [...]string{"en", "es", "fr", "de", "pt", "nl", "zh", "ja"}

// languageOfTag returns the language of a tag such as "pt-BR", or none.
func languageOfTag(tag string) languages {
	if len(tag) >= 2 {
		if i := slices.Index(languageCodes[:], strings.ToLower(tag[:2])); i >= 0 {
			return 1 << i
		}
	}
	return 0
}

// detectLanguage returns the languages in which most words of text are known.
// The page's own tag only breaks ties: tools are often described in English on
// a page that is not.
func (v *Vocabulary) detectLanguage(text string, page languages) languages {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= 0x3041 && r <= 0x30FA }) {
		return japanese
	}
	best := likeliest(v.actions().scan(fold(text, prose), everyLanguage))
	switch {
	case best&page != 0:
		return page
	case best&english != 0:
		return english
	}
	return best
}

// likeliest returns the languages that have the most hits.
func likeliest(hits []hit) languages {
	var votes [len(languageCodes)]int
	for _, h := range hits {
		for set := h.languages; set != 0; set &= set - 1 {
			votes[bits.TrailingZeros8(uint8(set))]++
		}
	}
	most := slices.Max(votes[:])
	var best languages
	for i, count := range votes {
		if count == most {
			best |= 1 << i
		}
	}
	return best
}

// inflects reports whether word is another form of the listed word base.
// Participles are left out on purpose: "deleted items" deletes nothing.
func inflects(word, base string, language languages, verb bool) bool {
	if len(base) < 3 || len(word) < 3 {
		return false
	}
	has := func(drop string, endings ...string) bool {
		stem, ok := strings.CutSuffix(base, drop)
		return ok && strings.HasPrefix(word, stem) && slices.Contains(endings, word[len(stem):])
	}
	switch {
	case language&english != 0:
		return has("", "s") || has("y", "ies") || has("s", "ses") || has("h", "hes") || has("x", "xes") ||
			verb && (has("", "ing") || has("e", "ing") || has("l", "lling") || has("t", "tting"))
	case language&(spanish|portuguese) != 0 && verb:
		return has("ar", "a", "e", "arse", "arme", "arte", "ate", "arlo", "arla") || has("car", "que") || has("gar", "gue") ||
			has("zar", "ce") || has("er", "e", "a", "erse") || has("ir", "e", "a", "irse", "irme", "irte", "ete")
	case language&(spanish|portuguese) != 0:
		return has("", "s", "es") || has("ao", "oes") || has("m", "ns")
	case language == french && verb:
		return has("er", "e", "ez") || has("yer", "ie") || has("ir", "it", "issez", "ez") || has("re", "", "t", "ez")
	case language == french:
		return has("", "s", "x", "e", "es")
	case language == german && verb:
		return has("en", "t", "et", "e") || has("rn", "rt", "re") || has("ln", "lt", "le")
	case language == german:
		return has("", "e", "n", "en", "s", "es")
	case language == dutch && verb:
		return inflectsDutchVerb(word, base)
	case language == dutch:
		return has("", "s", "n", "en")
	}
	return false
}

// inflectsDutchVerb follows Dutch spelling: bestellen gives bestel and bestelt,
// betalen gives betaal, and schrijven gives schrijf.
func inflectsDutchVerb(word, base string) bool {
	stem, ok := strings.CutSuffix(base, "en")
	if !ok || len(stem) < 3 {
		return false
	}
	n := len(stem)
	last := stem[n-1:]
	switch last {
	case "v":
		last = "f"
	case "z":
		last = "s"
	}
	for _, form := range [...]string{word, strings.TrimSuffix(word, "t")} {
		if stem[n-1] == stem[n-2] && form == stem[:n-1] {
			return true
		}
		if rest, ok := strings.CutPrefix(form, stem[:n-1]); ok && strings.TrimPrefix(rest, stem[n-2:n-1]) == last {
			return true
		}
	}
	return false
}
