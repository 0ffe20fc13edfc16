package mention

import (
	"math/rand/v2"
	"testing"

	"github.com/toolform/toolform/internal/support/ascii"
)

func TestWordsFindsWhatContainsDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(length int) string {
		letters := make([]byte, length)
		for i := range letters {
			letters[i] = "eTZ\xc3"[random.IntN(4)]
		}
		return string(letters)
	}
	for range 5000 {
		content, words := text(random.IntN(20)), []string{text(1 + random.IntN(5)), text(3), text(4)}
		if got := NewWords(words...).In([]byte(content)); got != ascii.ContainsAnyOf(content, words...) {
			t.Fatalf("%q in %q: %v", words, content, got)
		}
	}
}
