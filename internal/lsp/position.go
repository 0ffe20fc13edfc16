package lsp

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/toolform/toolform/internal/source"
)

// offsetOf returns the byte offset of a position. One past the end of its line,
// or of the text, stands for that end.
func offsetOf(text string, at position) int {
	offset := 0
	for range at.Line {
		end := strings.IndexAny(text[offset:], "\r\n")
		if end < 0 {
			return len(text)
		}
		offset += end + 1
		if strings.HasPrefix(text[offset-1:], "\r\n") {
			offset++
		}
	}
	units := 0
	for i, r := range text[offset:] {
		units += utf16.RuneLen(r)
		if units > at.Character || r == '\r' || r == '\n' {
			return offset + i
		}
	}
	return len(text)
}

// applyChange returns text as one change from the editor leaves it.
func applyChange(text string, change contentChange) string {
	if change.Range == nil {
		return change.Text
	}
	start := offsetOf(text, change.Range.Start)
	end := max(start, offsetOf(text, change.Range.End))
	return text[:start] + change.Text + text[end:]
}

// locator converts between the compiler's spans and the protocol's ranges in one text.
type locator struct {
	file *source.File
	// skipped is the length of a byte order mark, which spans don't count.
	skipped int
	// pairs are the places of the characters that take two UTF-16 units.
	pairs []source.Position
}

func newLocator(text string) *locator {
	l := &locator{
		file:    &source.File{Text: text},
		skipped: len(text) - len(strings.TrimPrefix(text, "\uFEFF")),
	}
	const firstOfFourBytes = 0xF0
	for i := range len(text) {
		if text[i] >= firstOfFourBytes {
			l.pairs = append(l.pairs, l.file.Position(i))
		}
	}
	return l
}

func (l *locator) offset(at position) int { return offsetOf(l.file.Text, at) - l.skipped }

func (l *locator) position(offset int) position {
	at := l.file.Position(offset + l.skipped)
	pairs := l.pairsBefore(at) - l.pairsBefore(source.Position{Line: at.Line})
	return position{at.Line - 1, at.Column - 1 + pairs}
}

func (l *locator) pairsBefore(at source.Position) int {
	count, _ := slices.BinarySearchFunc(l.pairs, at, func(a, b source.Position) int {
		return cmp.Or(a.Line-b.Line, a.Column-b.Column)
	})
	return count
}

func (l *locator) textRange(span source.Span) textRange {
	return textRange{l.position(span.Start), l.position(span.End)}
}
