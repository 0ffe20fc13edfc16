// Package jsregexp judges the syntax of a pattern attribute as Chromium does:
// as a JavaScript regular expression under the v flag. It never matches text.
package jsregexp

import (
	"errors"
	"fmt"
)

// MaxLength is the length in bytes of the longest pattern that is judged.
const MaxLength = 64 << 10

// ErrTooLong says that a pattern is over MaxLength, so its validity is unknown.
var ErrTooLong = errors.New("the pattern is longer than 64 KiB")

// SyntaxError is the first reason for the browser to refuse a pattern.
type SyntaxError struct {
	Offset int    // in bytes; always the start of a character of the pattern
	Reason string // in plain words, with no control characters
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s (at byte %d)", e.Reason, e.Offset)
}

// Validate returns nil if new RegExp(pattern, "v") compiles, a *SyntaxError if
// it does not, and ErrTooLong for a pattern over MaxLength.
func Validate(pattern string) error {
	_, err := parse(pattern)
	return err
}

// Anchored reports whether pattern is valid and ties every alternative to both
// ends of the value with ^ and $. Only then does JSON Schema, which looks for
// a match anywhere, agree with the form, which matches the whole value.
func Anchored(pattern string) bool {
	anchors, err := parse(pattern)
	return err == nil && anchors == bothEnds
}
