package report

import (
	"encoding/json"
	"io"
)

// WriteJSON writes value as indented JSON.
func WriteJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
