package report

import "strings"

// fence returns a run of at least shortest backticks that text doesn't hold.
func fence(text string, shortest int) string {
	run := 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		shortest = max(shortest, run+1)
	}
	return strings.Repeat("`", shortest)
}

func codeBlock(language, text string) string {
	marks := fence(text, 3)
	return marks + language + "\n" + strings.TrimSpace(text) + "\n" + marks + "\n"
}

// shorten cuts text to at most so many characters, and marks the cut.
func shorten(text string, most int) string {
	for i := range text {
		if most--; most < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
