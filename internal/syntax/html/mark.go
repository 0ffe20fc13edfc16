package html

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// The parser reports no positions, so we write them into its input and let it
// decide what is markup. Two things are inserted, each holding an offset:
//
//   - a mark, "/KEY12.", after the name of what looks like a tag. In a real
//     start tag it becomes an attribute. Anywhere else it is stripped again.
//   - a probe, "<!KEY12;>", after what looks like a form's start or end tag. It
//     becomes a comment that shows where in the tree the parser stood, even if
//     the tag was ignored.
//
// KEY is random, so no page can hold it.
var key = sync.OnceValue(func() string { return "\x7f" + strings.ToLower(rand.Text()[:9]) })

// Directive starts the comments that are addressed to toolform.
const Directive = "toolform-"

// marker finds where a text's marks and probes go, and writes them.
type marker struct {
	text string
	// probeAll adds a probe after every marked tag.
	probeAll bool

	out  []byte
	size sizeEstimate
	// templates are the offsets of what looks like a template start tag.
	templates []int

	// afterDirective is set from a comment to toolform up to the element that it is about.
	afterDirective bool

	insertions []insertion
	unprobed   int // the tag that waits for its probe, or -1
}

// insertion is a mark or probe to write at an offset, for the tag that starts at tag.
type insertion struct {
	at, tag int
	probe   bool
}

// markRange writes the part of the text in span, which must not split a tag.
func (m *marker) markRange(span source.Span) {
	m.insertions, m.unprobed = m.insertions[:0], -1
	for at := span.Start; ; {
		skipped := strings.IndexByte(m.text[at:span.End], '<')
		if skipped < 0 {
			break
		}
		if at += skipped; !opensMarkup(m.text[at:span.End]) {
			at++
			continue
		}
		// Whether this is a tag or lies in a comment, raw text or quotes,
		// no other tag can start before the next ">".
		length := strings.IndexByte(m.text[at:span.End], '>')
		if length < 0 {
			break
		}
		m.markAt(at, m.text[at:at+length])
		at += length
	}
	m.placeProbe(span.End)
	m.write(span)
}

func opensMarkup(text string) bool {
	return len(text) > 2 && (ascii.IsLetter(text[1]) || text[1] == '/' || text[1] == '!' || text[1] == '?')
}

// markAt marks the markup that starts at start; head runs up to the next ">".
func (m *marker) markAt(start int, head string) {
	if body, ok := strings.CutPrefix(head, "<!--"); ok {
		if strings.HasPrefix(body[skipSpace(body, 0):], Directive) {
			m.insertions = append(m.insertions, insertion{at: start + len("<!--"), tag: start})
			m.afterDirective = true
		}
		return
	}
	name := dom.Lower(head[1:nameEnd(head, 2)])
	isForm := name == "form" || name == "/form"
	m.size.add(name, head)
	// The parser compares the attributes of formatting elements, so only those
	// that a finding or a comment can be about get a mark.
	if !isForm && !isPlainName(name) || isFormatting(name) && !m.afterDirective && !strings.Contains(dom.Lower(head), "tool") {
		return
	}
	m.afterDirective = m.afterDirective && (name == "/form" || mayOpenNothing(name))
	if name == "template" {
		m.templates = append(m.templates, start)
	}
	if isForm || m.probeAll || startsWithCRReference(name, m.text[start+len(head)+1:]) {
		m.placeProbe(start)
		m.unprobed = start
	}
	m.insertions = append(m.insertions, insertion{at: start + 1 + len(name), tag: start})
}

// startsWithCRReference finds the "&#13;" that the library would drop as a
// leading newline and the browser keeps. A probe in front protects it.
func startsWithCRReference(name, content string) bool {
	return (name == "pre" || name == "listing" || name == "textarea") && strings.HasPrefix(content, "&#") &&
		html.UnescapeString(content[:min(len(content), 12)])[0] == '\r'
}

// isPlainName reports whether a mark after name can't split the end of a
// comment, of raw text or of quotes.
func isPlainName(name string) bool {
	for i := range len(name) {
		if c := name[i]; !ascii.IsLetter(c) && (i == 0 || !ascii.IsDigit(c) && (c != '-' || i == len(name)-1)) {
			return false
		}
	}
	return true
}

// placeProbe adds the waiting tag's probe if the tag ends before limit.
func (m *marker) placeProbe(limit int) {
	if m.unprobed < 0 {
		return
	}
	if end := ReadTag(m.text[:limit], m.unprobed, nil); end > 0 {
		m.insertions = append(m.insertions, insertion{at: end, tag: m.unprobed, probe: true})
	}
}

func (m *marker) write(span source.Span) {
	slices.SortFunc(m.insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	copied := span.Start
	for _, next := range m.insertions {
		before, after := "/", "."
		if next.probe {
			before, after = "<!", ";>"
		} else if strings.HasPrefix(m.text[skipSpace(m.text, next.at):], "=") {
			after = ",/" // Or the mark would take what follows as its value.
		}
		m.out = append(append(append(m.out, m.text[copied:next.at]...), before...), key()...)
		m.out = append(strconv.AppendInt(m.out, int64(next.tag), 10), after...)
		copied = next.at
	}
	m.out = append(m.out, m.text[copied:span.End]...)
}

// readMark reads a mark or probe that is the whole of an attribute name or comment.
func readMark(text string) (offset int, ok bool) {
	digits, ok := strings.CutPrefix(text, key())
	if !ok || digits == "" {
		return 0, false
	}
	offset, err := strconv.Atoi(digits[:len(digits)-1])
	return offset, err == nil
}

// unmark strips the marks and probes that ended up in text, and calls found
// with the offset in each mark.
func unmark(text string, found func(offset int)) string {
	if !strings.Contains(text, key()) {
		return text
	}
	var clean strings.Builder
	for {
		before, after, ok := strings.Cut(text, key())
		if !ok {
			clean.WriteString(text)
			return clean.String()
		}
		length := strings.IndexAny(after, ".,;")
		if after[length] == ';' {
			clean.WriteString(strings.TrimSuffix(before, "<!"))
			text = strings.TrimPrefix(after[length+1:], ">")
			continue
		}
		clean.WriteString(strings.TrimSuffix(before, "/"))
		offset, _ := strconv.Atoi(after[:length])
		found(offset)
		if text = after[length+1:]; after[length] == ',' {
			text = strings.TrimPrefix(text, "/")
		}
	}
}
