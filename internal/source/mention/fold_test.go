package mention_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/toolform/toolform/internal/source/mention"
)

func TestWordFindsEveryPlaceInAnyCase(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"tool", "TOOL", "tOoL", "too", "to\x0fl", "t", " ", "é", "uool"}), 0, 30)
	for seed := range 500 {
		text := strings.Join(pieces.Example(seed), "")
		var want []int
		for at := range len(text) {
			if strings.HasPrefix(strings.ToLower(text[at:min(at+4, len(text))]), "tool") {
				want = append(want, at)
			}
		}
		if got := slices.Collect(mention.Word(text, "tool")); !slices.Equal(got, want) {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestIn(t *testing.T) {
	for text, want := range map[string]bool{
		"<form TOOLNAME=a>": true, "data-tool-description": true, "document.modelContext": true, "<!-- toolform-ignore": true,
		"": false, "tooltip toolbar toolchain": false, "useContext": false, "tool": false,
	} {
		if got := mention.In([]byte(text)); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
