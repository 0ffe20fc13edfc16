package mention

import (
	"encoding/binary"
	"iter"

	"github.com/toolform/toolform/internal/support/ascii"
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

// indexFold skips to each block that holds the word's first three letters, and looks closer there.
func indexFold(text, word string) int {
	for at := 0; at < len(text); {
		at += skipBlocks(text[at:], word)
		for end := min(at+blockSize, len(text)); at < end; at++ {
			if text[at]|0x20 == word[0] && ascii.HasPrefixFold(text[at:], word) {
				return at
			}
		}
	}
	return -1
}

const blockSize = 16

// skipBlocks returns how many bytes hold no start of word, testing eight places in each step.
func skipBlocks(text, word string) int {
	const ones, highs, notCase = 0x0101010101010101, 0x8080808080808080, 0xDFDFDFDFDFDFDFDF
	first, second, third := uint64(word[0])*ones, uint64(word[1])*ones, uint64(word[2])*ones
	at := 0
	for ; at < len(text)-blockSize-2; at += blockSize {
		block := text[at : at+blockSize+2]
		// A byte of these is zero where all three letters match.
		low := ((load(block) ^ first) | (load(block[1:]) ^ second) | (load(block[2:]) ^ third)) & notCase
		high := ((load(block[8:]) ^ first) | (load(block[9:]) ^ second) | (load(block[10:]) ^ third)) & notCase
		if ((low-ones)&^low|(high-ones)&^high)&highs != 0 {
			break
		}
	}
	return at
}

func load(text string) uint64 { return binary.LittleEndian.Uint64([]byte(text[:8])) }
