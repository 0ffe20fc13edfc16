package fix

import (
	"errors"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/lint"
)

var errEncoding = errors.New("it has bytes that are invalid in its encoding, so no fix was made")

// splice returns content with the fixes' edits, which point into file's text.
// All other bytes are copied, since decoding and encoding again could change them.
func splice(content []byte, file *source.File, fixes []*lint.Fix) ([]byte, error) {
	var edits []lint.Edit
	for _, fix := range fixes {
		edits = append(edits, fix.Edits...)
	}
	slices.SortStableFunc(edits, func(a, b lint.Edit) int { return a.Span.Start - b.Span.Start })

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
	for _, edit := range edits {
		text, err := encoder.String(edit.Text)
		if err != nil {
			return nil, err
		}
		out = append(append(out, from.take(file.Text[at:edit.Span.Start])...), text...)
		from.take(file.Slice(edit.Span))
		at = edit.Span.End
	}
	if from.lost {
		return nil, errEncoding
	}
	return append(out, from.rest...), nil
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
