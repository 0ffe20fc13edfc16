package fix

import (
	"errors"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/toolform/toolform/internal/source"
)

var errEncoding = errors.New("an edit would change other text in its encoding, or it has bytes that are invalid there, so no fix was made")

// splice returns content with the edits, which point into file's text and are in order.
// All other bytes are copied, since decoding and encoding again could change them.
func splice(content []byte, file *source.File, edits []source.Edit) ([]byte, error) {
	code := file.Encoding
	if code == nil || code == encoding.Nop {
		code = unicode.UTF8
	}
	from := reader{rest: content, decoder: code.NewDecoder()}
	var out []byte
	if file.BOM {
		out = append(out, from.take("\uFEFF")...)
	}
	encoder, at := encoding.HTMLEscapeUnsupported(code.NewEncoder()), 0
	written := slices.Clone(edits)
	for i, edit := range edits {
		text, err := encoder.String(edit.Text)
		if err != nil {
			return nil, err
		}
		// A character that the encoding lacks is written as a reference.
		if written[i].Text, err = code.NewDecoder().String(text); err != nil {
			return nil, err
		}
		out = append(append(out, from.take(file.Text[at:edit.Span.Start])...), text...)
		from.take(file.Slice(edit.Span))
		at = edit.Span.End
	}
	out = append(out, from.rest...)
	// In an encoding with states, the bytes of an edit can change what those after it mean.
	if again, err := source.Decode(file.Name, out); from.lost || err != nil || again.Text != source.Apply(file.Text, written) {
		return nil, errEncoding
	}
	return out, nil
}

// reader follows a file's text through its bytes.
type reader struct {
	rest    []byte
	decoder *encoding.Decoder
	// lost is set once the bytes didn't give the text.
	lost bool
}

// take returns the next bytes, which decode to text. A decoder stops when its output is full.
func (r *reader) take(text string) []byte {
	const widest = 4 // No character takes more than four times its bytes in UTF-8.
	decoded, window := make([]byte, len(text)), r.rest[:min(len(r.rest), widest*(len(text)+1))]
	written, read, _ := r.decoder.Transform(decoded, window, len(window) == len(r.rest))
	r.lost = r.lost || string(decoded[:written]) != text
	taken := r.rest[:read]
	r.rest = r.rest[read:]
	return taken
}
