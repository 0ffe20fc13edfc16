package jsregexp

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/toolform/toolform/internal/support/ascii"
)

type operandKind uint8

const (
	character  operandKind = iota
	characters             // a set of single characters, such as \d
	sequences              // a set that may hold strings, such as \q{ab}
)

// operand is what an escape, or a member of a class, stands for.
type operand struct {
	kind operandKind
	char rune // for the kind character
}

// escape reads a backslash and what it applies to, other than a backreference
// or a word boundary.
func (s *scanner) escape(inClass bool) (operand, error) {
	start := s.pos
	s.pos++
	switch {
	case s.done():
		return operand{}, errorAt(start, `the pattern ends in a backslash; write "\\" for the character itself`)
	case s.atAny("dDsSwW"):
		s.pos++
		return operand{kind: characters}, nil
	case s.atAny("pP"):
		return s.property(start)
	case s.atAny(syntaxCharacters), inClass && s.atAny("-"+neverDoubled):
		return operand{char: s.next()}, nil
	case inClass && s.eat("b"):
		return operand{char: '\b'}, nil
	}
	char, err := s.characterEscape(start)
	return operand{char: char}, err
}

// characterEscape reads what follows the backslash at start in \n, \x0A and the like.
func (s *scanner) characterEscape(start int) (rune, error) {
	letter := s.next()
	if i := strings.IndexRune("fnrtv", letter); i >= 0 {
		return rune("\f\n\r\t\v"[i]), nil
	}
	switch {
	case letter == 'u':
		return s.unicodeEscape(start)
	case letter == 'x':
		if char, ok := s.hex(2); ok {
			return char, nil
		}
		return 0, errorAt(start, `"\x" needs two hexadecimal digits`)
	case letter == 'c':
		if s.atAny(ascii.Letters) {
			return s.next() % 32, nil
		}
		return 0, errorAt(start, `"\c" needs a letter after it`)
	case letter == '0' && !s.atAny(ascii.Digits):
		return 0, nil
	case strings.ContainsRune(ascii.Digits, letter):
		s.span(ascii.Digits)
		return 0, errorAt(start, `%s is not allowed here; write a character's code as in "\x41"`, s.since(start))
	case letter == 'k':
		return 0, errorAt(start, `"\k" belongs outside a class, with a group's name as in "\k<name>"`)
	case letter == 'q':
		return 0, errorAt(start, `"\q" belongs directly inside a class, as in "[\q{ab|cd}]"`)
	case strings.ContainsRune(ascii.Letters, letter):
		return 0, errorAt(start, "JavaScript has no escape %s here", s.since(start))
	case strings.ContainsRune("-"+neverDoubled, letter):
		return 0, errorAt(start, `"%c" must not have a backslash outside a class`, letter)
	}
	return 0, errorAt(start, "%s must not have a backslash", s.since(start+1))
}

// unicodeEscape reads what follows the \u at start.
func (s *scanner) unicodeEscape(start int) (rune, error) {
	if s.eat("{") {
		code := s.span(hexDigits)
		if char := rune(number(code, 16)); code != "" && char <= unicode.MaxRune && s.eat("}") {
			return char, nil
		}
	} else if char, ok := s.hex(4); ok {
		// Two escapes that spell a surrogate pair are one character.
		if ahead := *s; ahead.eat(`\u`) {
			trail, _ := ahead.hex(4)
			if pair := utf16.DecodeRune(char, trail); pair != unicode.ReplacementChar {
				*s, char = ahead, pair
			}
		}
		return char, nil
	}
	return 0, errorAt(start, `"\u" needs four hexadecimal digits, or a code up to 10FFFF in braces`)
}

// hex reads exactly count hexadecimal digits.
func (s *scanner) hex(count int) (rune, bool) {
	start := s.pos
	for range count {
		if !s.atAny(hexDigits) {
			return 0, false
		}
		s.pos++
	}
	return rune(number(s.text[start:s.pos], 16)), true
}

// property reads what follows the backslash at start in \p{...} or \P{...}.
func (s *scanner) property(start int) (operand, error) {
	negated := s.next() == 'P'
	opened := s.eat("{")
	body := s.span(ascii.Letters + ascii.Digits + "_=")
	if !opened || !s.eat("}") {
		return operand{}, errorAt(start, `%s needs the name of a Unicode property in braces, as in "\p{L}"`, quote(s.text[start:start+2]))
	}
	switch {
	case isCharacterProperty(body):
		return operand{kind: characters}, nil
	case listed(scripts, body):
		return operand{}, errorAt(start, `%s names a script, so it needs "Script=%s"`, s.since(start), body)
	case !listed(stringProperties, body):
		return operand{}, errorAt(start, "%s is not a Unicode property that JavaScript knows; letter case matters", s.since(start))
	case negated:
		return operand{}, errorAt(start, "%s negates a property of strings, which is not allowed", s.since(start))
	}
	return operand{kind: sequences}, nil
}

func isCharacterProperty(body string) bool {
	name, value, hasValue := strings.Cut(body, "=")
	if !hasValue {
		return listed(generalCategories, name) || listed(binaryProperties, name)
	}
	switch name {
	case "General_Category", "gc":
		return listed(generalCategories, value)
	case "Script", "sc", "Script_Extensions", "scx":
		return listed(scripts, value)
	}
	return false
}

func listed(names, name string) bool { return strings.Contains(names, " "+name+" ") }
