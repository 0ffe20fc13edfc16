// Package mention finds, without parsing, the places where a text speaks of
// WebMCP. A file with none is never parsed.
package mention

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/toolform/toolform/internal/support/ascii"
)

// In reports whether content, in any ASCII-compatible encoding, mentions WebMCP.
func In(content []byte) bool { return InText(view(content)) }

// InText reports whether text mentions WebMCP.
func InText(text string) bool {
	for range All(text) {
		return true
	}
	return false
}

// view gives a string that is only read and isn't kept, so the bytes need no copy.
func view(content []byte) string { return unsafe.String(unsafe.SliceData(content), len(content)) }

// All yields the offset of each mention, in no set order.
func All(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := range Word(text, "tool") {
			if followsTool(text[at+len("tool"):]) && !yield(at) {
				return
			}
		}
		// Script is case-sensitive, and a capital is rare enough to search for quickly.
		for at := ascii.Index(text, 0, "Context"); at >= 0; at = ascii.Index(text, at+1, "Context") {
			if start := at - len("model"); start >= 0 && ascii.HasPrefixFold(text[start:], "model") && !yield(start) {
				return
			}
		}
	}
}

// toolWords follow "tool" in WebMCP's attributes, events and selectors, in their common misspellings,
// in toolform's own comments, and in the permissions policy, as in allow="tools *".
var toolWords = []string{
	"name", "desc", "title", "auto", "param", "prop", "form", "submit", "activ", "cancel", "change", "s *",
}

func followsTool(rest string) bool {
	if rest != "" && (rest[0] == '-' || rest[0] == '_' || rest[0] == ':') {
		rest = rest[1:]
	}
	return slices.ContainsFunc(toolWords, func(word string) bool { return ascii.HasPrefixFold(rest, word) })
}
