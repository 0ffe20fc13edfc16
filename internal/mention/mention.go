// Package mention finds, without parsing, the places where a text speaks of
// WebMCP. A file with none is never parsed.
package mention

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unsafe"
)

// In reports whether content, in any ASCII-compatible encoding, mentions WebMCP.
func In(content []byte) bool {
	return Next(unsafe.String(unsafe.SliceData(content), len(content)), 0) >= 0 // Read only, and not kept.
}

// Next returns the offset of the first mention at or after from, or -1.
func Next(text string, from int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	const fold = 0x20 * ones
	// No library searches for several words regardless of case. Eight places at
	// a time are tested for "t.ol" or "m.de", the starts of all the words.
	at := from
	for ; at+11 <= len(text); at += 8 {
		window := text[at : at+11]
		first, third, fourth := load(window)|fold, load(window[2:])|fold, load(window[3:])|fold
		tool := (first ^ 't'*ones) | (third ^ 'o'*ones) | (fourth ^ 'l'*ones)
		model := (first ^ 'm'*ones) | (third ^ 'd'*ones) | (fourth ^ 'e'*ones)
		for hits := ((tool-ones)&^tool | (model-ones)&^model) & highs; hits != 0; hits &= hits - 1 {
			if start := at + bits.TrailingZeros64(hits)/8; startsMention(text[start:]) {
				return start
			}
		}
	}
	for ; at < len(text); at++ {
		if startsMention(text[at:]) {
			return at
		}
	}
	return -1
}

func load(text string) uint64 { return binary.LittleEndian.Uint64([]byte(text[:8])) }

// toolWords follow "tool" in WebMCP's attributes, events and selectors, in
// their common misspellings, and in toolform's own comments.
var toolWords = [...]string{
	"name", "desc", "title", "auto", "param", "prop", "form", "submit", "activ", "cancel", "change",
}

func startsMention(text string) bool {
	if !hasPrefixFold(text, "tool") {
		return hasPrefixFold(text, "modelcontext")
	}
	rest := text[len("tool"):]
	if rest != "" && (rest[0] == '-' || rest[0] == '_' || rest[0] == ':') {
		rest = rest[1:]
	}
	for _, word := range toolWords {
		if hasPrefixFold(rest, word) {
			return true
		}
	}
	// The permissions policy feature, as in allow="tools *".
	return strings.HasPrefix(rest, "s *")
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
