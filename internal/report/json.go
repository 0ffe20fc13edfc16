package report

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf16"
)

// indented returns a value as JSON that is safe to show in a terminal or a CI log.
// Each line but the first starts with the prefix.
func indented[T any](out *printer, prefix string, value T) string {
	out.encoded.Reset()
	out.encoder.SetIndent(prefix, "  ")
	out.err = cmp.Or(out.err, out.encoder.Encode(value))
	return printableJSON(strings.TrimSuffix(out.encoded.String(), "\n"))
}

func writeJSON[T any](out *printer, value T) { out.print(indented(out, "", value), "\n") }

// key starts a member of a result's object. That object is written a member
// at a time, and a list in it an item at a time, since a site can be large.
func (out *printer) key(name string) {
	out.print(cmp.Or(out.separator, "{"), "\n  \"", name, `": `)
	out.separator = ","
}

func putValue[T any](out *printer, key string, value T) {
	out.key(key)
	out.print(indented(out, "  ", value))
}

// putList writes each of the items as asJSON gives it.
func putList[T, JSON any](out *printer, key string, items []T, asJSON func(T) JSON) {
	out.key(key)
	separator, closing := "[\n    ", "[]"
	for _, item := range items {
		out.print(separator, indented(out, "    ", asJSON(item)))
		separator, closing = ",\n    ", "\n  ]"
	}
	out.print(closing)
}

// endObject closes a result's object with the failures, if there are any.
func (out *printer) endObject(failures []Failure) {
	if len(failures) > 0 {
		putValue(out, "failures", failures)
	}
	out.print("\n}\n")
}

// printableJSON returns the same JSON with an escape for what a terminal or a CI log would act on or hide.
func printableJSON(text string) string {
	text = escapeLogCommands(text, `\u005b`)
	hidden := func(r rune) bool { return r > '~' && needsEscape(r) }
	if !strings.ContainsFunc(text, hidden) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if !hidden(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}
