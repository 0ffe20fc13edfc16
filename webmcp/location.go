package webmcp

import "fmt"

// Span is a range of bytes in a file's text, once that is decoded to UTF-8. End is exclusive.
type Span struct{ Start, End int }

// Contains reports whether offset lies in the span.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// Position is a line and a column. Both count from 1, columns in code points.
// LF, CRLF and a lone CR each end a line.
type Position struct{ Line, Column int }

// Range is a span with the positions of its start and its end.
type Range struct {
	Line      int  `json:"line"`
	Column    int  `json:"column"`
	EndLine   int  `json:"endLine"`
	EndColumn int  `json:"endColumn"`
	Span      Span `json:"-"`
}

// Location is a range in a file.
type Location struct {
	File string `json:"file"`
	Range
}

// Excerpt is the Marked text of a location, with what stands Before and After it on the line.
// Text that was cut is replaced by an ellipsis.
type Excerpt struct{ Before, Marked, After string }

// Error is the reason why a file couldn't be read, compiled or fixed.
// Its Range is zero if the reason has no place in the file.
type Error struct {
	Location
	Err error
}

func (e *Error) Error() string {
	switch {
	case e.Line == 0:
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	case e.File == "":
		return fmt.Sprintf("line %d: %v", e.Line, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }
