package ascii

import "strings"

// Spaces is white space as HTML defines it.
const Spaces = " \t\r\n\f"

// IsWordByte reports whether c is a letter, a digit, an underscore or part of a character beyond ASCII.
func IsWordByte(c byte) bool { return IsLetter(c) || IsDigit(c) || c == '_' || c >= 0x80 }

// Skip returns the first offset from at on whose byte is not in set.
func Skip(text string, at int, set string) int {
	return len(text) - len(strings.TrimLeft(text[at:], set))
}

// WordAt returns the letters, digits and underscores that start at at.
func WordAt(text string, at int) string {
	end := at
	for end < len(text) && IsWordByte(text[end]) {
		end++
	}
	return text[at:end]
}

// Index is [strings.Index] from an offset, and gives an offset.
func Index(text string, from int, wanted string) int {
	if found := strings.Index(text[from:], wanted); found >= 0 {
		return from + found
	}
	return -1
}

// LineEnd returns the offset after the line that at is on.
func LineEnd(text string, at int) int {
	if end := Index(text, at, "\n"); end >= 0 {
		return end + 1
	}
	return len(text)
}
