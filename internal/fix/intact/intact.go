// Package intact checks that edits change nothing in a file but what they are meant to.
//
// An edit may remove one whole attribute or comment, add one attribute, or change text
// inside of a token. The file is read again with the edits made, by the reader of its own syntax.
// Every other tag, attribute, comment, piece of code and piece of template syntax must then be
// where it was, and be read as it was, and there must be no new one.
package intact

import (
	"slices"
	"sort"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/memo"
)

// Checker checks edits to one document.
type Checker struct {
	Document *dom.Document
	// read has the tokens of the parts of the file that were read so far.
	read memo.Map[source.Span, []source.Token]
}

// window returns the part of the file that must be read to judge a change within span. That is all of it,
// except in plain HTML, where the parts that the outline keeps start and end between tokens.
func (c *Checker) window(span source.Span) source.Span {
	if c.Document.Syntax != dom.HTML {
		return source.Span{End: len(c.Document.File.Text)}
	}
	window := span
	for _, part := range c.Document.Parts {
		if part.Start <= span.End && span.Start <= part.End {
			window = source.Span{Start: min(window.Start, part.Start), End: max(window.End, part.End)}
		}
	}
	return window
}

// tokensIn returns the tokens in a window, placed from its start. There are none if it can't be read.
func (c *Checker) tokensIn(window source.Span) []source.Token {
	return c.read.Get(window, func() (tokens []source.Token) {
		if c.Document.Tokens != nil {
			tokens, _ = c.Document.Tokens(c.Document.File.Slice(window))
		}
		return tokens
	})
}

// CommentAt returns the whole of the comment that covers an offset, with any braces that hold only it.
func (c *Checker) CommentAt(offset int) (source.Span, bool) {
	window := c.window(source.Span{Start: offset, End: offset})
	tokens := c.tokensIn(window)
	after, _ := slices.BinarySearchFunc(tokens, offset-window.Start+1, func(t source.Token, at int) int { return t.Span.Start - at })
	if after == 0 || tokens[after-1].Kind != source.Comment || !tokens[after-1].Span.Contains(offset-window.Start) {
		return source.Span{}, false
	}
	return shifted(tokens[after-1].Span, window.Start), true
}

func shifted(span source.Span, by int) source.Span {
	return source.Span{Start: span.Start + by, End: span.End + by}
}

// Allows reports whether the edits, which must be in order and not overlap, leave all else in the file intact.
func (c *Checker) Allows(edits []source.Edit) bool {
	window := c.window(source.Span{Start: edits[0].Span.Start, End: edits[len(edits)-1].Span.End})
	before := &source.File{Text: c.Document.File.Slice(window)}
	moves := make(moves, len(edits))
	local := slices.Clone(edits)
	for i, growth := 0, 0; i < len(local); i++ {
		local[i].Span = shifted(local[i].Span, -window.Start)
		from := local[i].Span
		moves[i] = move{from, source.Span{Start: from.Start + growth, End: from.Start + growth + len(local[i].Text)}}
		growth = moves[i].to.End - from.End
	}
	after := &source.File{Text: source.Apply(before.Text, local)}
	old := c.tokensIn(window)
	if old == nil {
		return false
	}
	found, err := c.Document.Tokens(after.Text)
	if err != nil {
		return false
	}

	expected := make([]source.Token, 0, len(found))
	toRemove := map[source.Span]bool{}
	for i, edit := range local {
		if edit.Text == "" {
			toRemove[before.Trim(edit.Span)] = true
		} else if edit.Span.Start == edit.Span.End && strings.HasPrefix(edit.Text, " ") {
			expected = append(expected, source.Token{Kind: source.Attribute, Span: after.Trim(moves[i].to)})
		}
	}
	for _, token := range old {
		if toRemove[token.Span] && (token.Kind == source.Attribute || token.Kind == source.Comment) {
			delete(toRemove, token.Span)
			continue
		}
		var survives bool
		if token.Span, survives = moves.follow(token.Span); !survives {
			return false
		}
		expected = append(expected, token)
	}
	slices.SortFunc(expected, source.Token.Compare)
	return len(toRemove) == 0 && slices.Equal(expected, found)
}

// move is where an edit's range was, and where its text is.
type move struct{ from, to source.Span }

// moves are in order.
type moves []move

// follow returns where a token is after the edits, and false if one of them cuts into an end of it.
func (m moves) follow(token source.Span) (source.Span, bool) {
	// Text that is inserted at a token's edge stays outside of it.
	start, startKept := m.place(token.Start, func(edit source.Span) bool { return edit.End <= token.Start })
	end, endKept := m.place(token.End, func(edit source.Span) bool { return edit.End <= token.End && edit.Start < token.End })
	return source.Span{Start: start, End: end}, startKept && endKept && start < end
}

// place moves an offset by the edits that precede it.
func (m moves) place(offset int, precedes func(edit source.Span) bool) (int, bool) {
	next := sort.Search(len(m), func(i int) bool { return !precedes(m[i].from) })
	kept := next == len(m) || offset <= m[next].from.Start
	if next > 0 {
		offset += m[next-1].to.End - m[next-1].from.End
	}
	return offset, kept
}
