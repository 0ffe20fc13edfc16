package i18n

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// syntax is how a library writes its messages.
type syntax struct {
	// open and close enclose the name of a value.
	open, close string
	// special are the signs of what else a message can do, such as plurals, links, tags and quoting.
	special []string
	// escaped are the characters that the library may escape in a value.
	escaped string
}

var (
	icu     = syntax{open: "{", close: "}", special: []string{"''", "'{", "'}", "'>", "<"}}
	i18next = syntax{open: "{{", close: "}}", special: []string{"$t("}, escaped: `&<>"'/`}
	vue     = syntax{open: "{", close: "}", special: []string{"@", "|", "%{", `\`}}
)

// fill returns a message with the values in it, as the result of a call.
func (s syntax) fill(call *js.Node, message, values js.Value) js.Value {
	if message.Type != dom.StringType || ascii.ContainsAnyOf(message.Text, s.special...) {
		return someText(call)
	}
	var text strings.Builder
	for rest := message.Text; ; {
		before, after, found := strings.Cut(rest, s.open)
		if text.WriteString(before); !found {
			return js.TextOf(call, text.String())
		}
		name, after, isClosed := strings.Cut(after, s.close)
		value := values.Get(strings.TrimSpace(name))
		// A few lines could otherwise double a text again and again.
		const longest = 1 << 16
		if !isClosed || value.Type != dom.StringType && value.Type != dom.NumberType ||
			strings.ContainsAny(value.Text, s.escaped) || text.Len() > longest {
			return someText(call)
		}
		text.WriteString(value.Text)
		rest = after
	}
}

func someText(call *js.Node) js.Value { return js.Value{Type: dom.SomeStringType, Node: call} }
