package report

import (
	"cmp"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/schema"
)

// prose returns page text on one printable line.
func prose(text string) string { return Printable(schema.CollapseSpace(text)) }

// EscapeMarkdown returns Markdown, on one line, that shows text as it is.
func EscapeMarkdown(text string) string {
	words := strings.Split(prose(text), " ")
	for i, word := range words {
		if autolinks(word) {
			words[i] = codeSpan(word)
			continue
		}
		var escaped strings.Builder
		for at, r := range word {
			opensList := i == 0 && (at == 0 && strings.ContainsRune("-+=", r) || strings.ContainsRune(".)", r) && strings.Trim(word[:at], ascii.Digits) == "")
			switch {
			case r == '|':
				escaped.WriteString("&#124;")
			case opensList || strings.ContainsRune("\\`*_[]<>&~#", r):
				escaped.WriteString(`\` + string(r))
			default:
				escaped.WriteRune(r)
			}
		}
		words[i] = escaped.String()
	}
	return strings.Join(words, " ")
}

// autolinks reports whether GitHub or GitLab may make a link, a mention, an emoji
// or a formula of a word. They do that after escapes are gone, but not in code.
func autolinks(word string) bool {
	for i := 1; i < len(word); i++ {
		if strings.ContainsRune("#!", rune(word[i-1])) && ascii.IsDigit(word[i]) {
			return true
		}
	}
	lower := strings.ToLower(word)
	return strings.ContainsAny(word, "@$") || strings.Count(word, ":") > 1 || strings.HasPrefix(word, "/") && len(word) > 1 ||
		strings.Contains(word, "://") || ascii.ContainsAnyOf(lower, "www.", "gh-")
}

// CodeSpan returns a code span that shows text as it is. In a table it needs markdownRow.
func CodeSpan(text string) string {
	return codeSpan(cmp.Or(Printable(text), `""`))
}

func codeSpan(text string) string {
	marks := fence(text, 1)
	if len(marks) > 1 || strings.HasPrefix(text, " ") && strings.TrimSpace(text) != "" {
		text = " " + text + " "
	}
	return marks + text + marks
}

// markdownRow returns a table's row of cells that are Markdown already.
func markdownRow(cells ...string) string {
	var row strings.Builder
	for _, cell := range cells {
		row.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	return row.String() + "|\n"
}

func markdownHeader(titles ...string) string {
	return markdownRow(titles...) + strings.Repeat("|---", len(titles)) + "|\n"
}

// markdownFailures is a warning that the rest of a report is incomplete, or "".
func markdownFailures(failures []Failure) string {
	if len(failures) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("> **Incomplete: " + Count(len(failures), "path") + " could not be checked.**\n>\n")
	for _, failure := range failures {
		text.WriteString("> - " + CodeSpan(failure.File) + ": " + EscapeMarkdown(failure.Message) + "\n")
	}
	return text.String() + "\n"
}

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
