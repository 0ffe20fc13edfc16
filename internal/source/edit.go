package source

import "strings"

// Edit replaces a range of a file's text.
type Edit struct {
	Span Span
	Text string
}

// Apply returns text with the edits made. They must be in order, and not overlap.
func Apply(text string, edits []Edit) string {
	var out strings.Builder
	at := 0
	for _, edit := range edits {
		out.WriteString(text[at:edit.Span.Start])
		out.WriteString(edit.Text)
		at = edit.Span.End
	}
	return out.String() + text[at:]
}
