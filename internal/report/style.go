// Package report writes tools and findings for people and for programs.
package report

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"
)

// Style colours terminal output, or leaves it plain.
type Style struct{ Color bool }

// Paint returns text with the attributes, if colour is on.
func (s Style) Paint(text string, attributes ...color.Attribute) string {
	if !s.Color {
		return text
	}
	paint := color.New(attributes...)
	paint.EnableColor()
	return paint.Sprint(text)
}

// Printable escapes what a terminal or CI log would act on or hide, so that page text
// and file names stay text on one line.
func Printable(text string) string {
	text = escapeLogCommands(text, `\x5b`)
	// GitHub's runner also obeys "::" at the start of a line.
	if rest := strings.TrimLeftFunc(text, unicode.IsSpace); strings.HasPrefix(rest, "::") {
		text = text[:len(text)-len(rest)] + `\x3a` + rest[1:]
	}
	if !strings.ContainsFunc(text, needsEscape) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if needsEscape(r) && r != utf8.RuneError {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// escapeLogCommands writes bracket for the "[" of "##[" and "##vso[", which the
// runners of GitHub and Azure Pipelines obey anywhere in a log line.
func escapeLogCommands(text, bracket string) string {
	if !strings.Contains(text, "##") {
		return text
	}
	return logCommand().ReplaceAllString(text, "${1}"+bracket)
}

var logCommand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(##(?:vso)?)\[`) })

func needsEscape(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	// Joiners are part of Persian words and of emoji.
	return r == utf8.RuneError || !unicode.IsGraphic(r) && r != '\u200c' && r != '\u200d'
}

// Count returns a number with its noun, which takes an "s" in the plural.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
