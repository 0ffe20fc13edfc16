package embedded

import (
	"cmp"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// text is a string's value, with the place in the source of each of its parts. It is read as a
// file of its own, and the spans that come of that are then moved to the source.
type text struct {
	file    *source.File
	content []byte
	parts   []part
	// islands are the parts that only running the code can tell, in order.
	islands []*markup.Island
}

// part is a piece of a text.
type part struct {
	// at is its offset in the text.
	at   int
	span source.Span
	// isCopy is set if it is the source byte for byte, and not the value of an escape or an expression.
	isCopy bool
}

// put appends content that span gives.
func (t *text) put(content string, span source.Span) {
	if content != "" {
		t.parts = append(t.parts, part{len(t.content), span, content == t.file.Slice(span)})
		t.content = append(t.content, content...)
	}
}

// putLiteral appends the value of the inside of a JavaScript string.
func (t *text) putLiteral(inside source.Span) {
	raw := t.file.Slice(inside)
	for at := 0; at < len(raw); {
		end := at
		// Escapes in a row stay together, since two may make one character.
		for end+1 < len(raw) && raw[end] == '\\' {
			end = escapeEnd(raw, end)
		}
		if end == at {
			if end = ascii.Index(raw, at+1, `\`); end < 0 {
				end = len(raw)
			}
		}
		content := raw[at:end]
		if raw[at] == '\\' {
			content = js.Unescape(content)
		}
		t.put(content, source.Span{Start: inside.Start + at, End: inside.Start + end})
		at = end
	}
}

// escapeEnd returns an offset at or a little after the end of the escape that starts at another.
func escapeEnd(raw string, at int) int {
	end := at + len(`\n`)
	switch c := raw[at+1]; {
	case c == 'x', c == 'u', ascii.IsDigit(c):
		return ascii.Skip(raw, end, ascii.Digits+"abcdefABCDEF{}")
	case c == '\r' && strings.HasPrefix(raw[end:], "\n"):
		return end + 1
	}
	for end < len(raw) && !utf8.RuneStart(raw[end]) {
		end++
	}
	return end
}

// putIsland appends tokens that the code in span gives. standIn is what a value with them in it is written as.
func (t *text) putIsland(standIn string, span source.Span, tokens ...markup.Token) *markup.Island {
	island := markup.NewIsland(source.Span{Start: len(t.content), End: len(t.content) + len(standIn)}, tokens...)
	t.put(standIn, span)
	t.islands = append(t.islands, island)
	return island
}

func (t *text) asFile() *source.File { return &source.File{Name: t.file.Name, Text: string(t.content)} }

func (t *text) partAt(offset int) part {
	return t.parts[sort.Search(len(t.parts), func(i int) bool { return t.parts[i].at > offset })-1]
}

// inSource returns where a span of the text is written. The zero span stays zero.
func (t *text) inSource(span source.Span) source.Span {
	if span.End == 0 {
		return span
	}
	first, last := t.partAt(span.Start), t.partAt(max(span.Start, span.End-1))
	moved := source.Span{Start: first.span.Start, End: last.span.End}
	if first.isCopy {
		moved.Start += span.Start - first.at
	}
	if last.isCopy {
		moved.End = last.span.Start + span.End - last.at
	}
	// The parts may be written in any order, and in several files.
	firstFile, _ := t.file.Resolve(first.span)
	if lastFile, _ := t.file.Resolve(last.span); moved.End < moved.Start || firstFile != lastFile {
		moved.End = first.span.End
	}
	return moved
}

// spans returns the places of all parts.
func (t *text) spans() []source.Span {
	spans := make([]source.Span, len(t.parts))
	for i, part := range t.parts {
		spans[i] = part.span
	}
	return spans
}

// addView adds what was parsed from the text to a document, below holder, as a tree of its own so that ids
// and labels stay within it. start is where the string starts, which a suppression above it is aimed at.
func (t *text) addView(document, parsed *dom.Document, holder *dom.Node, start source.Span, branch *dom.Branch) {
	moved := map[*dom.Branch]bool{}
	for n := range parsed.Nodes {
		n.Span = t.inSource(n.Span)
		for i := range n.Attrs {
			attr := &n.Attrs[i]
			attr.Span, attr.NameSpan, attr.ValueSpan = t.inSource(attr.Span), t.inSource(attr.NameSpan), t.inSource(attr.ValueSpan)
		}
		if n.Spread != nil {
			n.Spread = &dom.Unknown{Reason: n.Spread.Reason, Span: t.inSource(n.Spread.Span)}
		}
		for _, root := range [...]*dom.Node{n.Shadow, n.Content} {
			if root != nil {
				root.Span = t.inSource(root.Span)
			}
		}
		for own := n.Branch; own != nil && own != branch && !moved[own]; own = own.Parent {
			moved[own], own.Span, own.Parent = true, t.inSource(own.Span), cmp.Or(own.Parent, branch)
		}
		n.Branch = cmp.Or(n.Branch, branch)
	}
	for _, unknown := range parsed.Unmodelled {
		document.Unmodelled = append(document.Unmodelled, dom.Unknown{Reason: unknown.Reason, Span: t.inSource(unknown.Span)})
	}
	document.LostForms = append(document.LostForms, parsed.LostForms...)
	// Nothing checks an edit against the rules of a string.
	document.Freeze(t.spans())

	host := &dom.Node{Kind: dom.Script, Span: start, Shadow: parsed.Root}
	parsed.Root.Parent = host
	// The rest of the page, which may have any id.
	parsed.Root.Append(&dom.Node{Kind: dom.MarkupHole, Branch: branch})
	holder.Append(host)
}

// leavesFormOpen reports whether the text's last form has no end tag, so that other code writes the rest of it.
func (t *text) leavesFormOpen() bool {
	content := dom.Lower(string(t.content))
	return strings.LastIndex(content, "<form") > strings.LastIndex(content, "</form")
}

// hasFormAt reports whether a document that was parsed from the text has a form whose tag covers an offset of the source.
func (t *text) hasFormAt(parsed *dom.Document, at int) bool {
	for n := range parsed.Nodes {
		if n.Name == "form" && t.inSource(n.Span).Contains(at) {
			return true
		}
	}
	return false
}
