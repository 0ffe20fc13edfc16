package jsx

import (
	"encoding/xml"
	"strconv"
	"strings"
	"unicode"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// textOf returns the text that a child of an element renders. In MDX that is Markdown, which keeps its line ends.
func (b *builder) textOf(child *js.Node) string {
	if b.document.Syntax == dom.MDX && !source.IsElsewhere(child.Span) {
		return decodeEntities(strings.ReplaceAll(child.Text, "\r\n", "\n"))
	}
	return childText(child.Text, b.frameworks)
}

// childText returns the text between tags as JSX compilers give it: lines are
// trimmed where they meet, blank ones dropped, and the rest joined by a space.
func childText(raw string, frameworks framework) string {
	text := ascii.JoinLines(strings.ReplaceAll(raw, "\r", "\n"))
	if frameworks == solid {
		text = collapse(text)
	}
	return decodeEntities(text)
}

// collapse makes one space of each run of white space, as Solid's compiler does.
func collapse(text string) string {
	afterSpace := false
	return strings.Map(func(r rune) rune {
		repeats := afterSpace
		if afterSpace = unicode.IsSpace(r); !afterSpace {
			return r
		} else if repeats {
			return -1
		}
		return ' '
	}, text)
}

// decodeEntities knows the names of HTML 4 only, and needs the semicolon. The result doesn't alias text.
func decodeEntities(text string) string {
	const longest = len("#x0010FFFF;")
	var decoded strings.Builder
	for {
		before, after, found := strings.Cut(text, "&")
		if decoded.WriteString(before); !found {
			return decoded.String()
		}
		name, _, closed := strings.Cut(after[:min(len(after), longest)], ";")
		if character := entity(name); closed && character != "" {
			decoded.WriteString(character)
			text = after[len(name)+1:]
		} else {
			decoded.WriteByte('&')
			text = after
		}
	}
}

func entity(name string) string {
	digits, isNumber := strings.CutPrefix(name, "#")
	switch {
	case name == "apos":
		return "'"
	case !isNumber:
		return xml.HTMLEntity[name]
	}
	base := 10
	if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(digits, base, 21)
	if err != nil {
		return ""
	}
	return string(rune(code))
}
