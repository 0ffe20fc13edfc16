package jsregexp

import (
	"errors"
	"strings"
)

var errNeedsV = errors.New("it has syntax that only the v flag knows")

// ValidateForU is [Validate] for the u flag, which JSON Schema's validators use. The two differ in
// character classes: u has no nesting or set operations there, and needs fewer escapes.
// A few rare classes that u takes are refused.
func ValidateForU(pattern string) error {
	for _, ofStrings := range []string{"{RGI_", "{Basic_Emoji", "{Emoji_Keycap"} {
		if strings.Contains(pattern, ofStrings) {
			return errNeedsV
		}
	}
	var forV strings.Builder
	inClass, firstMember := false, 0
	for at := 0; at < len(pattern); at++ {
		switch c, rest := pattern[at], pattern[at+1:]; {
		case c == '\\' && rest != "":
			if strings.IndexByte("q&!#%,:;<=>@`~", rest[0]) >= 0 {
				return errNeedsV
			}
			length := len(`\d`)
			if strings.IndexByte("pPu", rest[0]) >= 0 && strings.HasPrefix(rest[1:], "{") {
				braced, _, closed := strings.Cut(rest[1:], "}")
				if !closed {
					return Validate(pattern[at:])
				}
				length += len(braced) + len("}")
			}
			forV.WriteString(pattern[at : at+length])
			at += length - 1
			continue
		case !inClass, c == ']':
			inClass, firstMember = c == '[', len(pattern)-len(strings.TrimPrefix(rest, "^"))
		case c == '-' && strings.HasPrefix(rest, "-"):
			return errNeedsV
		case strings.IndexByte("()[{}/|&!#$%*+,.:;<=>?@`~", c) >= 0, c == '^' && at >= firstMember,
			c == '-' && (strings.HasPrefix(rest, "]") || at == firstMember):
			forV.WriteByte('\\')
		}
		forV.WriteByte(pattern[at])
	}
	return Validate(forV.String())
}
