package template

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

// framework describes a syntax whose compiler builds the elements itself, so
// that they nest as they are written and none of the HTML parser's repairs apply.
type framework struct {
	// element reads a start tag's name, bindings and directives.
	element func(*reader, *tag) element
	// space returns the text that a run of source text gives. The run has several
	// parts if comments divide it. It is loose if settings may change its white space.
	space func(parts []string, before, after neighbour) (text string, loose bool)
}

// element is what a framework makes of a start tag.
type element struct {
	*tag
	// name is what the element is rendered as.
	name string
	// bound are the attributes that it gets.
	bound []attr
	// fragment is set for a tag that renders only its content.
	fragment bool
	// branch is set if the tag has a condition or a loop.
	branch *dom.Branch
	// content, if not nil, is the hole that replaces what the element holds.
	content *token
}

func (e *element) renderIf(span source.Span) { e.branch = cmp.Or(e.branch, &dom.Branch{Span: span}) }

func (e *element) repeat(span source.Span) { e.branch = &dom.Branch{Span: span, Loop: true} }

func (e *element) holds(what kind, span source.Span) { e.content = &token{kind: what, span: span} }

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
	opener token
	node   *dom.Node
	branch *dom.Branch
	// verbatim is set inside <pre>, where white space stays.
	verbatim bool
}

type builder struct {
	*reader
	framework
	frames []frame
	last   neighbour
}

// build adds the nodes of a component's template to root.
func (r *reader) build(tokens []token, syntax framework, root *dom.Node, branch *dom.Branch) {
	b := &builder{reader: r, framework: syntax, frames: []frame{{node: root, branch: branch}}}
	for i := 0; i < len(tokens); i++ {
		if len(b.frames) > maxDepth {
			r.failTooDeep(tokens[i].span.Start)
			return
		}
		switch next := tokens[i]; next.kind {
		case chars, remark, note:
			i += b.addText(tokens[i:]) - 1
		case opaque:
			b.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(r.file.Slice(next.span))})
		case startTag:
			b.start(next)
		case endTag:
			b.end(next.tag.name)
		case openBlock, nextArm, closeBlock:
			b.turnBlock(next)
		case literal:
			b.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(next.text)})
			b.last = expression
		default:
			b.addHole(next)
			b.last = neighbourOf(next)
		}
	}
	for _, open := range b.frames {
		if open.opener.kind == openBlock {
			r.failUnclosed(open.opener.span.Start, r.file.Excerpt(open.opener.span).Marked)
		}
	}
}

func (b *builder) top() frame { return b.frames[len(b.frames)-1] }

func (b *builder) add(n *dom.Node) {
	n.Branch = b.top().branch
	b.top().node.Append(n)
}

func (b *builder) addHole(from token) {
	if n := (&dom.Node{Parent: b.top().node}); b.fill(n, from) {
		b.add(n)
	}
}

func neighbourOf(t token) neighbour {
	switch t.kind {
	case endTag, nextArm, closeBlock:
		return edge
	case literal, textHole:
		return expression
	default:
		return sibling
	}
}

// addText adds the run of text and comments that tokens start with, and returns its length.
func (b *builder) addText(tokens []token) int {
	var parts []string
	length, after := 0, edge
	for ; length < len(tokens); length++ {
		next := tokens[length]
		if next.kind != chars && next.kind != remark && next.kind != note {
			after = neighbourOf(next)
			break
		}
		if b.addHole(next); next.kind == chars {
			// Only a comment divides the run.
			end := length
			for end+1 < len(tokens) && tokens[end+1].kind == chars && tokens[end+1].span.Start == tokens[end].span.End {
				end++
			}
			parts = append(parts, b.decodeText(b.text[next.span.Start:tokens[end].span.End]))
			length = end
		}
	}
	text, loose := strings.Join(parts, ""), false
	if text != "" && !b.top().verbatim {
		text, loose = b.space(parts, b.last, after)
	}
	span := source.Span{Start: tokens[0].span.Start, End: tokens[length-1].span.End}
	if loose {
		b.addLoose(text, span)
	} else if text != "" {
		b.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(text)})
	}
	return length
}

// addLoose adds text whose line ends and runs of spaces depend on settings.
func (b *builder) addLoose(text string, span source.Span) {
	core := strings.Trim(text, spaces)
	before, after, _ := strings.Cut(text, core)
	for _, part := range [...]string{before, core, after} {
		if part != "" {
			b.add(&dom.Node{Kind: dom.Text, Text: strings.Clone(part)})
		}
		switch {
		case part == core && strings.Contains(part, "\n"):
			b.addHole(token{kind: looseText, span: span})
		case part != core && part != "" && part != " ":
			b.addHole(token{kind: looseSpace, span: span})
		}
	}
}

func (b *builder) start(from token) {
	read := b.element(b.reader, from.tag)
	// These end tags may be left out.
	for open := b.top(); open.opener.kind == startTag && endsImplicitly(open.opener.tag.name, read.name); open = b.top() {
		b.frames = b.frames[:len(b.frames)-1]
	}
	inner := b.top()
	inner.opener, inner.verbatim = from, inner.verbatim || read.name == "pre"
	if read.branch != nil {
		read.branch.Parent, inner.branch = inner.branch, read.branch
	}
	if read.name != "form" {
		// In this spelling, and away from a form, these are a directive's inputs or an application's own data.
		read.bound = slices.DeleteFunc(read.bound, func(a attr) bool { return among(a.Name, "toolName toolTitle toolDescription") })
	}
	if !read.fragment {
		n := &dom.Node{Kind: dom.Element, Name: dom.Lower(read.name), Span: from.span, Attrs: distinct(read.bound), Spread: read.spread}
		switch {
		case read.component:
			n.Kind, n.Name = dom.Component, read.name
		case n.Name == "svg", n.Name == "math", inner.node.Kind == dom.Foreign && inner.node.Name != "foreignobject":
			n.Kind = dom.Foreign
		}
		ownStrings(n)
		b.add(n)
		n.Branch = inner.branch
		if read.component && passesTool(read.bound) {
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
	if from.tag.selfClosing || isVoid(from.tag.name) {
		b.frames, b.last = b.frames[:len(b.frames)-1], sibling
	}
}

// ownStrings copies an element's strings, so that results don't keep the whole file alive.
func ownStrings(n *dom.Node) {
	n.Name = strings.Clone(n.Name)
	for i := range n.Attrs {
		n.Attrs[i].Name, n.Attrs[i].Value = strings.Clone(n.Attrs[i].Name), strings.Clone(n.Attrs[i].Value)
	}
}

func endsImplicitly(open, next string) bool {
	return open == next && among(open, optionalEnds) || open == "option" && next == "optgroup"
}

func (b *builder) end(name string) {
	b.last = sibling
	for i := len(b.frames) - 1; b.frames[i].opener.kind == startTag; i-- {
		if strings.EqualFold(b.frames[i].opener.tag.name, name) {
			b.frames = b.frames[:i]
			return
		}
	}
}

// turnBlock opens a block, moves on to its next arm, or closes it.
func (b *builder) turnBlock(next token) {
	if next.kind != openBlock {
		i := len(b.frames) - 1
		for i > 0 && b.frames[i].opener.kind != openBlock {
			i--
		}
		if i == 0 {
			b.fail(next.span.Start, "%q has no block to end", b.file.Excerpt(next.span).Marked)
			return
		}
		b.frames = b.frames[:i]
	}
	if b.last = sibling; next.kind == closeBlock {
		return
	}
	inner := b.top()
	inner.opener, inner.opener.kind = next, openBlock
	if next.shape != once {
		inner.branch = &dom.Branch{Parent: inner.branch, Loop: next.shape == loop, Span: next.span}
	}
	b.frames, b.last = append(b.frames, inner), edge
}
