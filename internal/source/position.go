package source

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

// Position is a place in a file. Both numbers count from 1, columns in code
// points. LF, CRLF and a lone CR each end a line.
type Position struct{ Line, Column int }

// checkpointGap bounds the text that one look-up counts through, so that
// thousands of findings on one minified line stay linear.
const checkpointGap = 256

// Position returns the place of a byte offset in the file's text.
func (f *File) Position(offset int) Position {
	offset = min(max(offset, 0), len(f.Text))
	index := offset / checkpointGap

	f.mu.Lock()
	defer f.mu.Unlock()
	if f.checkpoints == nil {
		f.checkpoints = []Position{{1, 1}}
	}
	for last := len(f.checkpoints) - 1; last < index; last++ {
		start := last * checkpointGap
		f.checkpoints = append(f.checkpoints, f.advance(f.checkpoints[last], start, start+checkpointGap))
	}
	return f.advance(f.checkpoints[index], index*checkpointGap, offset)
}

// advance moves at, the position of start, to end. Either may split a character or a CRLF.
func (f *File) advance(at Position, start, end int) Position {
	if chunk := f.Text[start:end]; !strings.Contains(chunk, "\r") {
		if lines := strings.Count(chunk, "\n"); lines > 0 {
			at = Position{at.Line + lines, 1}
			start += strings.LastIndexByte(chunk, '\n') + 1
		}
		// Minified pages are one long line, mostly of ASCII.
		const word, highBits = 8, 0x8080808080808080
		for ; start+word <= end && binary.LittleEndian.Uint64([]byte(f.Text[start:start+word]))&highBits == 0; start += word {
			at.Column += word
		}
	}
	for i := start; i < end; i++ {
		switch c := f.Text[i]; {
		case c == '\n', c == '\r' && !strings.HasPrefix(f.Text[i:], "\r\n"):
			at = Position{at.Line + 1, 1}
		case utf8.RuneStart(c):
			at.Column++
		}
	}
	return at
}

// Excerpt is the part of a line around a span, short enough to show.
type Excerpt struct {
	// Marked is the span's text on its first line; Before and After are its
	// neighbours there. Text that was cut is replaced by an ellipsis.
	Before, Marked, After string
}

// Excerpt returns the text to show for span. It doesn't alias the file's text.
func (f *File) Excerpt(span Span) Excerpt {
	const context, longestMark = 60, 80
	before := f.Text[f.runeStart(max(span.Start-context, 0)):span.Start]
	if lineEnd := strings.LastIndexAny(before, "\r\n"); lineEnd >= 0 {
		before = before[lineEnd+1:]
	} else if len(before) < span.Start {
		before = "…" + before
	}

	markEnd := f.runeStart(min(span.End, span.Start+longestMark))
	end := f.runeStart(min(markEnd+context, len(f.Text)))
	ellipsis := ""
	if lineEnd := strings.IndexAny(f.Text[span.Start:end], "\r\n"); lineEnd >= 0 {
		end = span.Start + lineEnd
	} else if end < len(f.Text) {
		ellipsis = "…"
	}
	markEnd = min(markEnd, end)
	return Excerpt{
		Before: strings.Clone(before),
		Marked: strings.Clone(f.Text[span.Start:markEnd]),
		After:  strings.Clone(f.Text[markEnd:end] + ellipsis),
	}
}

// runeStart moves offset forward to the start of a character.
func (f *File) runeStart(offset int) int {
	for offset < len(f.Text) && !utf8.RuneStart(f.Text[offset]) {
		offset++
	}
	return offset
}
