// Package ascii classifies and finds the bytes that markup and script are delimited by.
package ascii

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// IsSpace reports whether c is white space as HTML defines it, which leaves out the vertical tab.
func IsSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

// IsLetter reports whether c is A to Z in either case.
func IsLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// IsDigit reports whether c is 0 to 9.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// HasPrefixFold reports whether text starts with the ASCII prefix in any letter case.
func HasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// HasAnyPrefix reports whether text starts with one of the prefixes.
func HasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// HasAnySuffix reports whether text ends in one of the suffixes.
func HasAnySuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// ContainsAnyOf reports whether one of the parts is in text.
func ContainsAnyOf(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// NameParts splits a name in camel case, or with underscores, into its words in lower case.
func NameParts(name string) []string {
	var spaced strings.Builder
	for i, r := range name {
		if unicode.IsUpper(r) && i > 0 && unicode.IsLower(rune(name[i-1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// Sets of bytes, as [Skip] and the strings package take them.
const (
	Spaces  = " \t\r\n\f"
	Digits  = "0123456789"
	Letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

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

// NoIndex is above every index of a JavaScript array.
const NoIndex int64 = math.MaxUint32

// ArrayIndex returns the index of a JavaScript array that a key spells, or NoIndex.
func ArrayIndex(key string) int64 {
	if key != "" && IsDigit(key[0]) && (key[0] != '0' || len(key) == 1) {
		if index, err := strconv.ParseUint(key, 10, 32); err == nil {
			return int64(index)
		}
	}
	return NoIndex
}

// EndsTagName reports whether c ends the name of a tag or an attribute.
func EndsTagName(c byte) bool { return IsSpace(c) || c == '/' || c == '>' }

// JoinLines trims lines where they meet, drops blank ones, and joins the rest by a space, as JSX does.
func JoinLines(text string) string {
	lines := strings.Split(text, "\n")
	for i := range len(lines) - 1 {
		lines[i], lines[i+1] = strings.TrimRight(lines[i], " \t"), strings.TrimLeft(lines[i+1], " \t")
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), " ")
}
