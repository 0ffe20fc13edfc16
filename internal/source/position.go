package source

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/toolform/toolform/webmcp"
)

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
		f.checkpoints = []Position{{Line: 1, Column: 1}}
	}
	for last := len(f.checkpoints) - 1; last < index; last++ {
		start := last * checkpointGap
		f.checkpoints = append(f.checkpoints, f.advance(f.checkpoints[last], start, start+checkpointGap))
	}
	return f.advance(f.checkpoints[index], index*checkpointGap, offset)
}

// Locate returns the location of a span of the file.
func (f *File) Locate(span Span) webmcp.Location {
	f, span = f.Resolve(span)
	start, end := f.Position(span.Start), f.Position(span.End)
	lines := webmcp.Range{Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column, Span: span}
	return webmcp.Location{File: f.Name, Range: lines}
}

// Errorf returns a [*webmcp.Error] at an offset.
func (f *File) Errorf(offset int, format string, args ...any) error {
	return &webmcp.Error{Location: f.Locate(Span{Start: offset, End: offset}), Err: fmt.Errorf(format, args...)}
}

// ErrorIn returns err as a [*webmcp.Error] in the named file, or nil if err is nil.
func ErrorIn(name string, err error) error {
	if _, isLocated := errors.AsType[*webmcp.Error](err); isLocated || err == nil {
		return err
	}
	return &webmcp.Error{Location: webmcp.Location{File: name}, Err: err}
}

// advance moves at, the position of start, to end. Either may split a character or a CRLF.
func (f *File) advance(at Position, start, end int) Position {
	if chunk := f.Text[start:end]; !strings.Contains(chunk, "\r") {
		if lines := strings.Count(chunk, "\n"); lines > 0 {
			at = Position{Line: at.Line + lines, Column: 1}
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
			at = Position{Line: at.Line + 1, Column: 1}
		case utf8.RuneStart(c):
			at.Column++
		}
	}
	return at
}

// Excerpt returns the text to show for span. It doesn't alias the file's text.
func (f *File) Excerpt(span Span) webmcp.Excerpt {
	const context, longestMark = 60, 80
	f, span = f.Resolve(span)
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
	return webmcp.Excerpt{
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

// Shorten cuts text to at most so many characters, and marks the cut.
func Shorten(text string, most int) string {
	for i := range text {
		if most--; most < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
