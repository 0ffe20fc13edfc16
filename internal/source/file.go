// Package source turns a file's bytes into text, and offsets in that text into
// the lines and columns that people read.
package source

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"

	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/webmcp"
)

// MaxSize is the size in bytes of the largest file that is read.
const MaxSize = 64 << 20

// ErrTooLarge is the refusal of a file over MaxSize.
var ErrTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", MaxSize>>20)

const byteOrderMark = "\uFEFF"

// File is the text of one input, or of a file that an input leads to.
//
// One page can be made of several files, and a span names none. So, as in go/token, each file that is followed has
// a range of offsets of its own, from its Base on. Small offsets are in the file at hand, and any file of
// a project finds the text and the location of any span.
type File struct {
	Name string
	// Path is the file's path in its project, or "".
	Path string
	// Base is 0 for a page's own file.
	Base int
	// IsModel is set for toolform's own model of a package. No result may point into one.
	IsModel bool
	// Text is UTF-8 without a byte order mark. Line ends are as in the file.
	Text string
	// Encoding is what Text was decoded from; nil for valid UTF-8.
	Encoding encoding.Encoding
	// BOM is whether the file starts with a byte order mark.
	BOM bool

	tree *Tree

	mu          sync.Mutex
	checkpoints []Position

	searched sync.Once
	mentions []int
}

// Mentions returns the offsets, ascending, at which the text mentions WebMCP. Callers share the slice.
func (f *File) Mentions() []int {
	f.searched.Do(func() { f.mentions = slices.Sorted(mention.All(f.Text)) })
	return f.mentions
}

// IsMinified reports whether the file's lines are far longer than people write them.
func (f *File) IsMinified() bool {
	const averageLine = 200
	return len(f.Text) > averageLine*(strings.Count(f.Text, "\n")+1)
}

// Decode reads content as a browser would. The result doesn't alias content.
func Decode(name string, content []byte) (*File, error) {
	if len(content) > MaxSize {
		return nil, ErrTooLarge
	}
	file := &File{Name: name}
	if !utf8.Valid(content) || isISO2022JP(content) {
		file.Encoding, _, _ = charset.DetermineEncoding(content, "")
		var err error
		if content, err = file.Encoding.NewDecoder().Bytes(content); err != nil {
			return nil, fmt.Errorf("decoding the file: %w", err)
		}
		// Undeclared UTF-8 comes back as it was, stray bytes included.
		content = bytes.ToValidUTF8(content, []byte(string(utf8.RuneError)))
	}
	file.Text, file.BOM = strings.CutPrefix(string(content), byteOrderMark)
	return file, nil
}

// isISO2022JP reports whether content is in the one encoding of the web whose bytes are
// all ASCII, and so valid UTF-8. An escape switches to pairs of them, quotes included.
func isISO2022JP(content []byte) bool {
	if bytes.IndexByte(content, '\x1b') < 0 {
		return false
	}
	_, name, _ := charset.DetermineEncoding(content, "")
	return name == "iso-2022-jp"
}

// The places in a file are the public ones.
type (
	// Span is a range of bytes in a file's text.
	Span = webmcp.Span
	// Position is a line and a column.
	Position = webmcp.Position
)

// Slice returns the text that span covers.
func (f *File) Slice(span Span) string {
	f, span = f.Resolve(span)
	return f.Text[span.Start:span.End]
}

// Resolve returns the file that a span lies in, and the span as offsets into its Text.
func (f *File) Resolve(span Span) (*File, Span) {
	if !IsElsewhere(span) {
		return f, span
	}
	holder := f.tree.holding(span.Start)
	return holder, Span{Start: span.Start - holder.Base, End: min(span.End-holder.Base, len(holder.Text))}
}

// Place returns a span of the file's Text as the pages that use the file know it. The zero span stays zero.
func (f *File) Place(span Span) Span {
	if span.End == 0 || IsElsewhere(span) {
		return span
	}
	return Span{Start: span.Start + f.Base, End: span.End + f.Base}
}

// IsElsewhere reports whether a span lies in a file that was followed, and not in the page's own.
func IsElsewhere(span Span) bool { return span.Start >= firstBase }

// Compare orders spans by their start: those of the page's own file first, and the rest by the name of theirs.
func (f *File) Compare(a, b Span) int {
	if IsElsewhere(a) && IsElsewhere(b) {
		first, _ := f.Resolve(a)
		if second, _ := f.Resolve(b); first != second {
			return strings.Compare(first.Name, second.Name)
		}
	}
	return a.Start - b.Start
}

// Union returns the ranges that spans cover, in order and apart from each other.
func Union(spans []Span) []Span {
	var union []Span
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b Span) int { return a.Start - b.Start }) {
		if last := len(union) - 1; last >= 0 && span.Start <= union[last].End {
			union[last].End = max(union[last].End, span.End)
		} else {
			union = append(union, span)
		}
	}
	return union
}

// Covering returns the one of spans, which are in order and don't overlap, that contains an offset.
func Covering(spans []Span, offset int) (Span, bool) {
	i, _ := slices.BinarySearchFunc(spans, offset, func(span Span, at int) int { return span.End - 1 - at })
	if i < len(spans) && spans[i].Contains(offset) {
		return spans[i], true
	}
	return Span{}, false
}

// Trim returns span without the white space at its ends.
func (f *File) Trim(span Span) Span {
	span.End = span.Start + len(strings.TrimRight(f.Slice(span), ascii.Spaces))
	span.Start = span.End - len(strings.TrimLeft(f.Slice(span), ascii.Spaces))
	return span
}

// Edit replaces a range of a file's text.
type Edit struct {
	Span Span
	Text string
}

// Apply returns text with the edits made. They must be in order, and not overlap.
func Apply(text string, edits []Edit) string {
	var out strings.Builder
	at := 0
	for _, edit := range edits {
		out.WriteString(text[at:edit.Span.Start])
		out.WriteString(edit.Text)
		at = edit.Span.End
	}
	return out.String() + text[at:]
}

// IsURL reports whether the name of an input is a web address rather than a path.
func IsURL(name string) bool {
	return ascii.HasPrefixFold(name, "http://") || ascii.HasPrefixFold(name, "https://")
}
