package jsregexp

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/support/ascii"
)

const (
	hexDigits = ascii.Digits + "abcdefABCDEF"
	// syntaxCharacters may follow a backslash anywhere.
	syntaxCharacters = `^$\.*+?()[]{}|/`
	// classSyntax needs a backslash inside a class.
	classSyntax = `()[]{}/-\|`
	// neverDoubled may stand alone inside a class, or follow a backslash there.
	neverDoubled = "&!#$%*+,.:;<=>?@^`~"
)

// scanner is a position in a pattern.
type scanner struct {
	text string
	pos  int
}

func (s *scanner) done() bool { return s.pos >= len(s.text) }

func (s *scanner) at(prefix string) bool { return strings.HasPrefix(s.text[s.pos:], prefix) }

// atAny reports whether the next character is in set, which is ASCII.
func (s *scanner) atAny(set string) bool {
	return !s.done() && strings.IndexByte(set, s.text[s.pos]) >= 0
}

func (s *scanner) eat(prefix string) bool {
	found := s.at(prefix)
	if found {
		s.pos += len(prefix)
	}
	return found
}

// span reads all the characters that are in set.
func (s *scanner) span(set string) string {
	start := s.pos
	s.pos = ascii.Skip(s.text, start, set)
	return s.text[start:s.pos]
}

// next reads one character. At the end it stays put and gives U+FFFD.
func (s *scanner) next() rune {
	char, size := utf8.DecodeRuneInString(s.text[s.pos:])
	s.pos += size
	return char
}

// since quotes the text from start up to the position, for a message.
func (s *scanner) since(start int) string { return quote(s.text[start:s.pos]) }

// quote shows a piece of a pattern as its author typed it, but short and
// without characters that a terminal would act on.
func quote(text string) string {
	const limit = 60
	shown := []byte{'"'}
	for offset, char := range text {
		if offset >= limit {
			shown = append(shown, "..."...)
			break
		}
		if strconv.IsPrint(char) {
			shown = utf8.AppendRune(shown, char)
		} else {
			shown = fmt.Appendf(shown, "<%U>", char)
		}
	}
	return string(append(shown, '"'))
}

func errorAt(offset int, format string, args ...any) error {
	return &SyntaxError{Offset: offset, Reason: fmt.Sprintf(format, args...)}
}

// number reads digits in the given base. Like the browser, it stops counting
// at the largest 32-bit integer.
func number(text string, base int) int {
	// Out of range, ParseInt gives that limit; for no digits, 0.
	value, _ := strconv.ParseInt(text, base, 32)
	return int(value)
}
