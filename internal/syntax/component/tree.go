package component

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// piece is a token with what it holds: an element with its content, or one arm of a block.
type piece struct {
	markup.Token
	children []*piece
	// next is the block's next arm, or nil.
	next *piece
}

// attr returns an attribute of a piece that is an element, or nil.
func (p *piece) attr(name string) *markup.Attr {
	if p.Kind != markup.StartTag {
		return nil
	}
	return p.Tag.Find(name)
}

func (p *piece) isTag(name string) bool { return p.Kind == markup.StartTag && p.Tag.Name == name }

// nest returns the tree that tokens make as they are written.
func (r *reader) nest(tokens []markup.Token) []*piece {
	root := &piece{}
	open := []*piece{root}
	top := func() *piece { return open[len(open)-1] }
	for _, token := range tokens {
		if len(open) > dom.MaxDepth {
			r.FailTooDeep(token.Span.Start)
			return root.children
		}
		switch token.Kind {
		case markup.EndTag:
			for i := len(open) - 1; open[i].Kind == markup.StartTag; i-- {
				if strings.EqualFold(open[i].Tag.Name, token.Tag.Name) {
					open = open[:i]
					break
				}
			}
		case markup.NextArm, markup.CloseBlock:
			i := len(open) - 1
			for i > 0 && open[i].Kind == markup.StartTag {
				i--
			}
			if i == 0 {
				r.Fail(token.Span.Start, "%q has no block to end", r.File.Excerpt(token.Span).Marked)
				continue
			}
			block := open[i]
			if open = open[:i]; token.Kind == markup.NextArm {
				block.next = &piece{Token: token}
				open = append(open, block.next)
			}
		default:
			if last := len(top().children) - 1; token.Kind == markup.Chars && last >= 0 {
				if before := top().children[last]; before.Kind == markup.Chars && before.Span.End == token.Span.Start {
					before.Span.End = token.Span.End
					continue
				}
			}
			for token.Kind == markup.StartTag && top().Kind == markup.StartTag && endsImplicitly(top().Tag.Name, token.Tag.Name) {
				open = open[:len(open)-1]
			}
			next := &piece{Token: token}
			top().children = append(top().children, next)
			if token.Kind == markup.OpenBlock || token.Kind == markup.StartTag && !token.Tag.SelfClosing && !markup.IsVoid(token.Tag.Name) {
				open = append(open, next)
			}
		}
	}
	for _, unclosed := range open[1:] {
		if unclosed.Kind != markup.StartTag {
			r.FailUnclosed(unclosed.Span.Start, r.File.Excerpt(unclosed.Span).Marked)
		}
	}
	return root.children
}

// endsImplicitly reports whether the end tag of an open element may be left out before the next one.
func endsImplicitly(open, next string) bool {
	return open == next && slices.Contains(markup.OptionalEnds, open) || open == "option" && next == "optgroup"
}

// neighbour is what stands beside a run of text.
type neighbour uint8

const (
	// edge is the start or end of an element's or block's content.
	edge neighbour = iota
	sibling
	expression
)

func neighbourOf(pieces []*piece, i int) neighbour {
	switch {
	case i < 0 || i == len(pieces):
		return edge
	case pieces[i].Kind == markup.TextHole:
		return expression
	}
	return sibling
}

func (p *piece) isInText() bool {
	return p.Kind == markup.Chars || p.Kind == markup.Comment || p.Kind == markup.Suppression
}

// content returns the parts that some siblings give.
func (r *reader) content(pieces []*piece) (parts []*part) {
	for i := 0; i < len(pieces); i++ {
		switch next := pieces[i]; {
		case next.isInText():
			first := i
			for i+1 < len(pieces) && pieces[i+1].isInText() {
				i++
			}
			parts = append(parts, r.textParts(pieces[first:i+1], neighbourOf(pieces, first-1), neighbourOf(pieces, i+1))...)
		case next.Kind == markup.RawText:
			parts = append(parts, &part{text: r.File.Slice(next.Span)})
		case next.Kind == markup.Literal:
			parts = append(parts, &part{text: next.Text})
		case next.Kind == markup.TextHole && next.Code.End > 0:
			parts = append(parts, &part{kind: r.interpolates, span: next.Span, code: r.expression(next.Code)})
		default:
			parts = append(parts, r.piecePart(next))
		}
	}
	return parts
}

// piecePart returns the part of an element, a block or a hole.
func (r *reader) piecePart(next *piece) *part {
	wasVerbatim, holders := r.isVerbatim, r.toolHolders
	r.isVerbatim = wasVerbatim || next.isTag("pre")
	read := r.readPiece(next)
	if read == nil {
		read = &part{kind: holePart, span: next.Span, hole: next.Kind}
	}
	r.isVerbatim, read.mayHoldTool = wasVerbatim, r.toolHolders > holders
	return read
}

// textParts returns the parts of a run of text and comments.
func (r *reader) textParts(run []*piece, before, after neighbour) (parts []*part) {
	var texts []string
	for _, next := range run {
		switch next.Kind {
		case markup.Suppression:
			parts = append(parts, &part{kind: holePart, span: next.Span, hole: next.Kind, text: next.Text})
		case markup.Chars:
			texts = append(texts, r.DecodeText(r.File.Slice(next.Span)))
		default:
		}
	}
	text, isLoose := strings.Join(texts, ""), false
	if text != "" && !r.isVerbatim {
		text, isLoose = r.space(texts, before, after)
	}
	if isLoose {
		return append(parts, looseParts(text, source.Span{Start: run[0].Span.Start, End: run[len(run)-1].Span.End})...)
	} else if text != "" {
		parts = append(parts, &part{text: text})
	}
	return parts
}

// looseParts returns text whose line ends and runs of spaces depend on settings.
func looseParts(text string, span source.Span) (parts []*part) {
	core := strings.Trim(text, ascii.Spaces)
	before, after, _ := strings.Cut(text, core)
	for _, run := range [...]string{before, core, after} {
		if run != "" {
			parts = append(parts, &part{text: run})
		}
		switch {
		case run == core && strings.Contains(run, "\n"):
			parts = append(parts, &part{kind: holePart, hole: markup.LooseText, span: span})
		case run != core && run != "" && run != " ":
			parts = append(parts, &part{kind: holePart, hole: markup.LooseSpace, span: span})
		}
	}
	return parts
}

// isBlank reports whether a part renders nothing but white space.
func (p *part) isBlank() bool {
	return p.kind == textPart && isBlank(p.text) || p.kind == holePart && (p.hole == markup.Suppression || p.hole == markup.LooseSpace)
}

func isBlank(text string) bool { return strings.Trim(text, ascii.Spaces) == "" }

func hasContent(parts []*part) bool {
	return slices.ContainsFunc(parts, func(p *part) bool { return !p.isBlank() })
}

// collapse replaces each run of white space that has at least this length with one space.
func collapse(text string, shortest int) string {
	if !strings.ContainsAny(text, "\t\n\f\r") && !strings.Contains(text, "  ") {
		return text
	}
	var collapsed strings.Builder
	for text != "" {
		at := strings.IndexAny(text, ascii.Spaces)
		if at < 0 {
			break
		}
		end := ascii.Skip(text, at, ascii.Spaces)
		if end-at >= shortest {
			collapsed.WriteString(text[:at] + " ")
		} else {
			collapsed.WriteString(text[:end])
		}
		text = text[end:]
	}
	return collapsed.String() + text
}
