package source

import (
	"cmp"
	"slices"
)

// TokenKind says what a token is to the reader of its file.
type TokenKind uint8

// The kinds of token.
const (
	// Tag is a start or end tag, with its attributes.
	Tag TokenKind = iota
	// Attribute is a name with its value, if that is a constant.
	Attribute
	// Comment is a comment, with any braces or template marks that hold nothing else.
	Comment
	// Template is a piece of a template language.
	Template
	// Code is an expression, a statement or a word of a programming language.
	Code
)

// Token is a piece of source that means something as a whole. Tokens nest, and plain text is none.
type Token struct {
	Kind TokenKind
	Span Span
	// Reading is what the reader makes of it, where the same text can be read in several ways.
	Reading string
}

// Tidy trims the white space off tokens, drops those that are empty or repeated, and
// sorts the rest by their start, the outer one first.
func Tidy(file *File, tokens []Token) []Token {
	for i := range tokens {
		tokens[i].Span = file.Trim(tokens[i].Span)
	}
	tokens = slices.DeleteFunc(tokens, func(t Token) bool { return t.Span.Start == t.Span.End })
	slices.SortFunc(tokens, Token.Compare)
	return slices.Compact(tokens)
}

// Compare orders tokens as [Tidy] does.
func (t Token) Compare(other Token) int {
	if t.Span != other.Span {
		return cmp.Or(t.Span.Start-other.Span.Start, other.Span.End-t.Span.End)
	}
	return cmp.Or(cmp.Compare(t.Kind, other.Kind), cmp.Compare(t.Reading, other.Reading))
}
