package mention

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"strings"
)

// Word yields each offset in text of word, three or more lower-case ASCII
// letters, in any letter case. The standard library has no such search.
func Word(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at++ {
			skipped := indexFold(text[at:], word)
			if at += skipped; skipped < 0 || !yield(at) {
				return
			}
		}
	}
}

// indexFold tests eight places at a time for the word's first two letters and its last.
func indexFold(text, word string) int {
	const ones, highs, fold = 0x0101010101010101, 0x8080808080808080, 0x2020202020202020
	lastAt := len(word) - 1
	first, second, last := uint64(word[0])*ones, uint64(word[1])*ones, uint64(word[lastAt])*ones
	at := 0
	for ; at+lastAt+8 <= len(text); at += 8 {
		differ := (load(text, at) ^ first) | (load(text, at+1) ^ second) | (load(text, at+lastAt) ^ last)
		differ &^= fold
		for hits := (differ - ones) &^ differ & highs; hits != 0; hits &= hits - 1 {
			if start := at + bits.TrailingZeros64(hits)/8; hasPrefixFold(text[start:], word) {
				return start
			}
		}
	}
	for ; at < len(text); at++ {
		if hasPrefixFold(text[at:], word) {
			return at
		}
	}
	return -1
}

func load(text string, at int) uint64 { return binary.LittleEndian.Uint64([]byte(text[at : at+8])) }

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
