// Package origintrial reads the tokens that switch WebMCP on for an origin.
package origintrial

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"
)

// Expiry returns when a token ends, or the zero time if it isn't one for WebMCP.
func Expiry(token string) time.Time {
	const header = 1 + 64 + 4 // The version, the signature and the length.
	var claims struct {
		Feature string `json:"feature"`
		Expiry  int64  `json:"expiry"`
	}
	raw, err := base64.StdEncoding.DecodeString(strings.TrimSpace(token))
	if err != nil || len(raw) < header || json.Unmarshal(raw[header:], &claims) != nil || claims.Feature != "WebMCP" {
		return time.Time{}
	}
	return time.Unix(claims.Expiry, 0)
}

// Reach is how many bytes of a page are searched for a token. Every page is, and a head is mostly shorter.
const Reach = 16 << 10

// MayHaveExpired reports whether the start of a page has a tag that holds an expired token.
func MayHaveExpired(page []byte) bool {
	for rest := page[:min(len(page), Reach)]; ; {
		at := bytes.Index(rest, []byte("-trial"))
		if at < 0 {
			return false
		}
		tag, after, _ := bytes.Cut(rest[bytes.LastIndexByte(rest[:at], '<')+1:], []byte(">"))
		for token := range bytes.FieldsFuncSeq(tag, func(r rune) bool { return r == '"' || r == '\'' }) {
			if expiry := Expiry(string(token)); !expiry.IsZero() && expiry.Before(time.Now()) {
				return true
			}
		}
		rest = after
	}
}
