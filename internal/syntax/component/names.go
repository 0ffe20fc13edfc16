package component

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
)

// This file has the spellings of the names of components and props.

// isComponentName reports whether a framework that goes by letter case takes a tag for a component.
func isComponentName(name string) bool {
	return name != "" && (name[0] < 'a' || name[0] > 'z' || strings.Contains(name, "."))
}

// camelCase turns "first-name" into "firstName".
func camelCase(name string) string {
	first, rest, hasMore := strings.Cut(name, "-")
	if !hasMore {
		return name
	}
	return first + pascalCase(rest)
}

// pascalCase turns "first-name" into "FirstName".
func pascalCase(name string) string {
	var joined strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(c rune) bool { return c == '-' }) {
		if 'a' <= word[0] && word[0] <= 'z' {
			word = strings.ToUpper(word[:1]) + word[1:]
		}
		joined.WriteString(word)
	}
	return joined.String()
}

// kebabCase turns "FirstName" into "first-name".
func kebabCase(name string) string {
	var joined strings.Builder
	for i, c := range name {
		if i > 0 && 'A' <= c && c <= 'Z' && name[i-1] != '-' {
			joined.WriteByte('-')
		}
		joined.WriteRune(c)
	}
	return dom.Lower(joined.String())
}

// nameWords splits a name at its separators and where its letter case changes.
func nameWords(name string) (words []string) {
	isUpper := func(c byte) bool { return 'A' <= c && c <= 'Z' }
	for word := range strings.FieldsFuncSeq(name, func(c rune) bool { return c == '-' || c == '_' || c == '.' }) {
		start := 0
		for i := 1; i < len(word); i++ {
			if isUpper(word[i]) && (!isUpper(word[i-1]) || i+1 < len(word) && ascii.IsLetter(word[i+1]) && !isUpper(word[i+1])) {
				words, start = append(words, word[start:i]), i
			}
		}
		words = append(words, word[start:])
	}
	return words
}
