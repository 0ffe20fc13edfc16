package lexicon

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		"getOrderStatus": "get order status", "user[birth_date]": "user birth date", "APIKey": "api key",
		"orderIDs": "order ids", "Größe": "grosse", "cafe\u0301-crème": "cafe creme", "ＡＰＩキー": "api キー", "last4": "last 4",
	} {
		if got := Fold(text, Identifier); got != want {
			t.Errorf("fold(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestEachLanguageIsWellFormed(t *testing.T) {
	for _, one := range allLanguages() {
		l := one.load()
		for key := range l.settings {
			if !slices.Contains([]string{"script", "commonest", "order", "verb", "noun", "gerund", "prefixes", "spelling", "accents"}, key) {
				t.Errorf("%s has the unknown setting %q", one.tag, key)
			}
		}
		scripts := strings.Fields(strings.Join(l.settings["script"], " "))
		if len(scripts) == 0 || slices.ContainsFunc(scripts, func(name string) bool { return unicode.Scripts[name] == nil }) {
			t.Errorf("%s has the scripts %q", one.tag, scripts)
		}
	}
}

func TestEnglishIndexesNoOtherLanguage(t *testing.T) {
	v, common := New(nil), &Family{"verb.read", "object.read", "grammar.filler", "grammar.determiner"}
	if got := v.Detect("Search the catalogue by keyword. Returns the matching products with their prices.", 0, common, common); got != English {
		t.Errorf("got the languages %b", got)
	}
	for key := range v.indexes.Range {
		if key != (indexKey{common, English}) {
			t.Errorf("%v was indexed", key)
		}
	}
}
