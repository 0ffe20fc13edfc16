package report

import (
	"encoding/json"
	"io"
	"strings"
)

// WriteJSON writes value as indented JSON that is safe to show in a terminal or a CI log.
func WriteJSON[T any](out io.Writer, value T) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(out, printableJSON(text.String()))
	return err
}
