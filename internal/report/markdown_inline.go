package report

import "strings"

// CodeSpan returns Markdown that shows text as code, on one line.
func CodeSpan(text string) string {
	text = Printable(text)
	marks := fence(text, 1)
	// A renderer takes one space off each end, and an empty span is no span.
	if text == "" || text != strings.Trim(text, "` ") {
		text = " " + text + " "
	}
	return marks + text + marks
}

// EscapeMarkdown returns Markdown that shows text as it is, on one line.
func EscapeMarkdown(text string) string {
	var escaped strings.Builder
	for _, r := range Printable(text) {
		if strings.ContainsRune("\\`*_~[]<>&|$", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
