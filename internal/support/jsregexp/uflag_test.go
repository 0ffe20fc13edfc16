package jsregexp

import (
	"strings"
	"testing"
)

// The verdicts are V8's.
func TestValidateForU(t *testing.T) {
	for patterns, valid := range map[string]bool{
		`^[a-z0-9_-]+$ ^[\w.-]+@\w+$ [-+(/)] [^-a] [[a] [a&&b] [::] \p{L}[\p{N}\u{41}] [\-]`:   true,
		`[[:alpha:]] [[a]] [a--b] [\q{a}] [\@] \p{RGI_Emoji} [[-\p{L}] [\w-a] \p{L \- a{ [a \`: false,
	} {
		for pattern := range strings.FieldsSeq(patterns) {
			if err := ValidateForU(pattern); (err == nil) != valid {
				t.Errorf("%s: %v", pattern, err)
			}
		}
	}
}
