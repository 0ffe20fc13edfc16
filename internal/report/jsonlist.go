package report

import (
	"bytes"
	"encoding/json"
	"io"
	"iter"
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
		if _, err := out.Write(bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))); err != nil {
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
	_, err := buffer.WriteTo(out)
	return err
}
