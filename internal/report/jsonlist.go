package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf16"
)

// writeJSONList writes an object that opens with head, which ends in a key,
// then that key's list and any failures. It encodes an item at a time, since the
// list can be as long as a site is large.
func writeJSONList[T any](out io.Writer, head string, items iter.Seq[T], failures []Failure) error {
	buffer := bytes.NewBufferString("{\n  " + head + ": [")
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("    ", "  ")
	separator, closing := "\n    ", "]"
	for item := range items {
		buffer.WriteString(separator)
		if err := encoder.Encode(item); err != nil {
			return err
		}
		if _, err := io.WriteString(out, printableJSON(strings.TrimSuffix(buffer.String(), "\n"))); err != nil {
			return err
		}
		buffer.Reset()
		separator, closing = ",\n    ", "\n  ]"
	}
	buffer.WriteString(closing)
	if len(failures) > 0 {
		buffer.WriteString(",\n  \"failures\": ")
		encoder.SetIndent("  ", "  ")
		if err := encoder.Encode(failures); err != nil {
			return err
		}
		buffer.Truncate(buffer.Len() - len("\n"))
	}
	buffer.WriteString("\n}\n")
	_, err := io.WriteString(out, printableJSON(buffer.String()))
	return err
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
