package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
)

// jsonObject writes an object a key at a time, and a list in it an item at a time,
// since a list can be as long as a site is large.
type jsonObject struct {
	out     io.Writer
	buffer  bytes.Buffer
	encoder *json.Encoder
	// separator is what comes before the next key.
	separator string
	err       error
}

func newJSONObject(out io.Writer) *jsonObject {
	object := &jsonObject{out: out, separator: "{"}
	object.encoder = json.NewEncoder(&object.buffer)
	object.encoder.SetEscapeHTML(false)
	return object
}

func (o *jsonObject) write(text string) {
	if o.err == nil {
		_, o.err = io.WriteString(o.out, printableJSON(text))
	}
}

func (o *jsonObject) key(name string) {
	o.write(o.separator + "\n  \"" + name + "\": ")
	o.separator = ","
}

func encode[T any](o *jsonObject, indent string, value T) {
	o.buffer.Reset()
	o.encoder.SetIndent(indent, "  ")
	o.err = cmp.Or(o.err, o.encoder.Encode(value))
	o.write(strings.TrimSuffix(o.buffer.String(), "\n"))
}

func putValue[T any](o *jsonObject, key string, value T) {
	o.key(key)
	encode(o, "  ", value)
}

// putList writes each of the items as asJSON gives it.
func putList[T, JSON any](o *jsonObject, key string, items []T, asJSON func(T) JSON) {
	o.key(key)
	separator, closing := "[\n    ", "[]"
	for _, item := range items {
		o.write(separator)
		if encode(o, "    ", asJSON(item)); o.err != nil {
			return
		}
		separator, closing = ",\n    ", "\n  ]"
	}
	o.write(closing)
}

// end adds the failures, if there are any, and returns the first error.
func (o *jsonObject) end(failures []Failure) error {
	if len(failures) > 0 {
		putValue(o, "failures", failures)
	}
	o.write("\n}\n")
	return o.err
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
