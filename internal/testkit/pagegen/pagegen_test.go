package pagegen

import (
	"slices"
	"strings"
	"testing"
)

func TestSeedGivesOnePage(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(200) {
		for _, mode := range []Mode{WellFormed, Broken} {
			page := Generate(seed, mode).String()
			if again := Generate(seed, mode).String(); again != page {
				t.Fatalf("%v seed %d gave two pages", mode, seed)
			}
			if seen[page] {
				t.Fatalf("%v seed %d repeats a page", mode, seed)
			}
			seen[page] = true
		}
	}
}

func TestWellFormedPagesCloseEveryElementInOrder(t *testing.T) {
	for seed := range uint64(500) {
		var open []string
		for _, token := range Generate(seed, WellFormed) {
			name := strings.ToLower(token.Text)
			switch {
			case token.IsStart && !slices.Contains([]string{"input", "br", "img", "wbr", "hr"}, name):
				open = append(open, "</"+name+">")
			case strings.HasPrefix(name, "</"):
				if len(open) == 0 || open[len(open)-1] != name {
					t.Fatalf("seed %d: %s while %v are due", seed, name, open)
				}
				open = open[:len(open)-1]
			}
		}
		if len(open) > 0 {
			t.Fatalf("seed %d lacks %v", seed, open)
		}
	}
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	page := append(Generate(1, Broken), Token{Text: "input", IsStart: true, Attributes: []string{"a", "culprit", "b"}})
	page = append(page, Generate(2, Broken)...)
	before := page.String()
	small := Shrink(page, func(p Page) bool { return strings.Contains(p.String(), "culprit") })
	if got := small.String(); got != "<input culprit>" {
		t.Errorf("shrunk to %q", got)
	}
	if page.String() != before {
		t.Error("Shrink changed its argument")
	}
}
