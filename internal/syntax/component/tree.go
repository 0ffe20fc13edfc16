package component

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// framework describes a syntax whose compiler builds the elements itself, so
// that they nest as they are written and none of the HTML parser's repairs apply.
type framework struct {
	// element reads a start tag's name, bindings and directives.
	element func(*markup.Tag) element
	// space returns the text that a run of source text gives. The run has several
	// parts if comments divide it. It is loose if settings may change its white space.
	space func(parts []string, before, after neighbour) (text string, loose bool)
}

// element is what a framework makes of a start tag.
type element struct {
	*markup.Tag
	// name is what the element is rendered as.
	name string
	// bound are the attributes that it gets.
	bound []markup.Attr
	// fragment is set for a tag that renders only its content.
	fragment bool
	// branch is set if the tag has a condition or a loop.
	branch *dom.Branch
	// content, if not nil, is the hole that replaces what the element holds.
	content *markup.Token
}

func (e *element) renderIf(span source.Span) { e.branch = cmp.Or(e.branch, &dom.Branch{Span: span}) }

func (e *element) repeat(span source.Span) { e.branch = &dom.Branch{Span: span, Loop: true} }

func (e *element) holds(what markup.Kind, span source.Span) {
	e.content = &markup.Token{Kind: what, Span: span}
}

// neighbour is what stands beside a run of text.
type neighbour uint8

const (
	// edge is the start or end of an element's or block's content.
	edge neighbour = iota
	sibling
	expression
)

// frame is an open element or block.
type frame struct {
	opener markup.Token
	node   *dom.Node
	branch *dom.Branch
	// verbatim is set inside <pre>, where white space stays.
	verbatim bool
}

type builder struct {
	*markup.Reader
	framework
	frames []frame
	last   neighbour
}

// build adds the nodes of a component's template to root.
func (r *reader) build(tokens []markup.Token, syntax framework, root *dom.Node, branch *dom.Branch) {
	b := &builder{Reader: r.Reader, framework: syntax, frames: []frame{{node: root, branch: branch}}}
	for i := 0; i < len(tokens); i++ {
		if len(b.frames) > dom.MaxDepth {
			r.FailTooDeep(tokens[i].Span.Start)
			return
		}
		switch next := tokens[i]; next.Kind {
		case markup.Chars, markup.Comment, markup.Suppression:
			i += b.addText(tokens[i:]) - 1
		case markup.RawText:
			b.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(r.File.Slice(next.Span))})
		case markup.StartTag:
			b.start(next)
		case markup.EndTag:
			b.end(next.Tag.Name)
		case markup.OpenBlock, markup.NextArm, markup.CloseBlock:
			b.turnBlock(next)
		case markup.Literal:
			b.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(next.Text)})
			b.last = expression
		default:
			b.addHole(next)
			b.last = neighbourOf(next)
		}
	}
	for _, open := range b.frames {
		if open.opener.Kind == markup.OpenBlock {
			r.FailUnclosed(open.opener.Span.Start, r.File.Excerpt(open.opener.Span).Marked)
		}
	}
}

func (b *builder) top() frame { return b.frames[len(b.frames)-1] }

func (b *builder) add(n *dom.Node) {
	n.Branch = b.top().branch
	b.top().node.Append(n)
}

func (b *builder) addHole(from markup.Token) {
	if n := (&dom.Node{Parent: b.top().node}); b.Fill(n, from) {
		b.add(n)
	}
}

func neighbourOf(t markup.Token) neighbour {
	switch t.Kind {
	case markup.EndTag, markup.NextArm, markup.CloseBlock:
		return edge
	case markup.Literal, markup.TextHole:
		return expression
	default:
		return sibling
	}
}

// addText adds the run of text and comments that tokens start with, and returns its length.
func (b *builder) addText(tokens []markup.Token) int {
	var parts []string
	length, after := 0, edge
	for ; length < len(tokens); length++ {
		next := tokens[length]
		if next.Kind != markup.Chars && next.Kind != markup.Comment && next.Kind != markup.Suppression {
			after = neighbourOf(next)
			break
		}
		if b.addHole(next); next.Kind == markup.Chars {
			// Only a comment divides the run.
			end := length
			for end+1 < len(tokens) && tokens[end+1].Kind == markup.Chars && tokens[end+1].Span.Start == tokens[end].Span.End {
				end++
			}
			parts = append(parts, b.DecodeText(b.Text[next.Span.Start:tokens[end].Span.End]))
			length = end
		}
	}
	text, loose := strings.Join(parts, ""), false
	if text != "" && !b.top().verbatim {
		text, loose = b.space(parts, b.last, after)
	}
	span := source.Span{Start: tokens[0].Span.Start, End: tokens[length-1].Span.End}
	if loose {
		b.addLoose(text, span)
	} else if text != "" {
		b.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(text)})
	}
	return length
}

// addLoose adds text whose line ends and runs of spaces depend on settings.
func (b *builder) addLoose(text string, span source.Span) {
	core := strings.Trim(text, ascii.Spaces)
	before, after, _ := strings.Cut(text, core)
	for _, part := range [...]string{before, core, after} {
		if part != "" {
			b.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(part)})
		}
		switch {
		case part == core && strings.Contains(part, "\n"):
			b.addHole(markup.Token{Kind: markup.LooseText, Span: span})
		case part != core && part != "" && part != " ":
			b.addHole(markup.Token{Kind: markup.LooseSpace, Span: span})
		}
	}
}

func (b *builder) start(from markup.Token) {
	read := b.element(from.Tag)
	// These end tags may be left out.
	for open := b.top(); open.opener.Kind == markup.StartTag && endsImplicitly(open.opener.Tag.Name, read.name); open = b.top() {
		b.frames = b.frames[:len(b.frames)-1]
	}
	inner := b.top()
	inner.opener, inner.verbatim = from, inner.verbatim || read.name == "pre"
	if read.branch != nil {
		read.branch.Parent, inner.branch = inner.branch, read.branch
	}
	if read.name != "form" {
		// In this spelling, and away from a form, these are a directive's inputs or an application's own data.
		read.bound = slices.DeleteFunc(read.bound, func(a markup.Attr) bool {
			return slices.Contains([]string{"toolName", "toolTitle", "toolDescription"}, a.Name)
		})
	}
	if !read.fragment {
		n := &dom.Node{Kind: dom.Element, Name: dom.Lower(read.name), Span: from.Span, Attrs: markup.Distinct(read.bound), Spread: read.Spread}
		switch {
		case read.Component:
			n.Kind, n.Name = dom.Component, read.name
		case n.Name == "svg", n.Name == "math", inner.node.Kind == dom.Foreign && inner.node.Name != "foreignobject":
			n.Kind = dom.Foreign
		}
		markup.OwnStrings(n)
		b.add(n)
		n.Branch = inner.branch
		if read.Component && markup.PassesTool(read.bound) {
			n.TakeForForm()
		}
		inner.node, inner.branch = n, n.Branch
		if n.Is("template") {
			n.Content = &dom.Node{Parent: n, Span: n.Span}
			inner.node = n.Content
		}
	}
	b.frames, b.last = append(b.frames, inner), edge
	if read.content != nil {
		b.addHole(*read.content)
	}
	if from.Tag.SelfClosing || markup.IsVoid(from.Tag.Name) {
		b.frames, b.last = b.frames[:len(b.frames)-1], sibling
	}
}

func endsImplicitly(open, next string) bool {
	return open == next && slices.Contains(markup.OptionalEnds, open) || open == "option" && next == "optgroup"
}

func (b *builder) end(name string) {
	b.last = sibling
	for i := len(b.frames) - 1; b.frames[i].opener.Kind == markup.StartTag; i-- {
		if strings.EqualFold(b.frames[i].opener.Tag.Name, name) {
			b.frames = b.frames[:i]
			return
		}
	}
}

// turnBlock opens a block, moves on to its next arm, or closes it.
func (b *builder) turnBlock(next markup.Token) {
	if next.Kind != markup.OpenBlock {
		i := len(b.frames) - 1
		for i > 0 && b.frames[i].opener.Kind != markup.OpenBlock {
			i--
		}
		if i == 0 {
			b.Fail(next.Span.Start, "%q has no block to end", b.File.Excerpt(next.Span).Marked)
			return
		}
		b.frames = b.frames[:i]
	}
	if b.last = sibling; next.Kind == markup.CloseBlock {
		return
	}
	inner := b.top()
	inner.opener, inner.opener.Kind = next, markup.OpenBlock
	if next.Block != markup.PlainBlock {
		inner.branch = &dom.Branch{Parent: inner.branch, Loop: next.Block == markup.LoopBlock, Span: next.Span}
	}
	b.frames, b.last = append(b.frames, inner), edge
}
