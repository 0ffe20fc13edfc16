package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/html"
)

// kind says what a token is. Every syntax is reduced to these.
type kind uint8

const (
	// chars is source text, and opaque the same where it can't hold tags, as in a script.
	chars kind = iota
	opaque
	// remark is an HTML comment or a doctype.
	remark
	startTag
	endTag
	// literal is text that an expression is certain to give.
	literal
	textHole
	markupHole
	// looseText is unknown text that matters only in a label, an option or a value.
	looseText
	// looseSpace is white space that the engine's version or settings keep or drop.
	looseSpace
	// note is a comment addressed to toolform.
	note
	openBlock
	nextArm
	closeBlock
)

// shape says how often a block's content is rendered.
type shape uint8

const (
	conditional shape = iota
	loop
	// once is content that is rendered as it stands.
	once
	// defined is the body of a macro or a named template, which is rendered apart from what is beside it.
	defined
	// wrapped is content that other code renders, and may add to or replace. Around
	// a form it is a page's layout; inside one it makes that part unknown.
	wrapped
)

type token struct {
	kind  kind
	shape shape
	// otherwise marks the arm that is rendered when no other is.
	otherwise bool
	// variable marks a hole that is a variable's value, which its name alone had us take for text.
	variable bool
	// span is the source of the token, delimiters included.
	span source.Span
	// code is the expression of a hole in a component's template.
	code source.Span
	// text is the content of a literal or a note, or the name of a block.
	text string
	tag  *tag
	// branch is where the token is rendered or, for the start or end of a block, what follows it.
	branch *dom.Branch
}

func (t token) isHole() bool { return t.kind == textHole || t.kind == markupHole }

// island is one piece of template syntax in the markup.
type island struct {
	// span takes in the white space that the syntax removes around it.
	span   source.Span
	tokens []token
	// inert is set for a comment, and for Markdown's code and marks.
	inert bool
}

// newIsland places tokens that have no span of their own at span.
func newIsland(span source.Span, tokens ...token) *island {
	for i := range tokens {
		if tokens[i].span.End == 0 {
			tokens[i].span = span
		}
	}
	return &island{span: span, tokens: tokens}
}

func only(what kind) []token { return []token{{kind: what}} }

func opens(name string, how shape) []token { return []token{{kind: openBlock, text: name, shape: how}} }

func closes(name string) []token { return []token{{kind: closeBlock, text: name}} }

func arm(otherwise bool) []token { return []token{{kind: nextArm, otherwise: otherwise}} }

// perhaps puts tokens in a conditional of their own.
func perhaps(tokens ...token) []token {
	return append(append(opens("", conditional), tokens...), closes("")...)
}

// comment returns the note that a comment with this text makes, if any.
func comment(text string) []token {
	if !strings.HasPrefix(strings.TrimLeft(text, spaces), html.Directive) {
		return nil
	}
	return []token{{kind: note, text: text}}
}

// tag is a start or end tag.
type tag struct {
	// name is as written.
	name        string
	place       source.Span
	attrs       []attr
	spread      *dom.Unknown
	selfClosing bool
	component   bool
	// templated is set when the tag's source is not plain HTML.
	templated bool
	// mayStayOpen is set on an end tag that is rendered less often than its start tag.
	mayStayOpen bool
}

// attr is an attribute with its name as written.
type attr struct {
	dom.Attr
	// code is set when the whole value is one expression of a component's template.
	code source.Span
}

func (t *tag) attr(name string) *attr {
	for i := range t.attrs {
		if t.attrs[i].Name == name {
			return &t.attrs[i]
		}
	}
	return nil
}

// passesTool reports whether a component has the attributes of a tool form, spelt as the browser's are.
func passesTool(attrs []attr) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(attrs, func(a attr) bool { return a.Name == name })
	}
	return has("toolname") && has("tooldescription")
}

func (t *tag) addSpread(span source.Span) {
	if t.spread == nil {
		t.spread = &dom.Unknown{Reason: "attributes are inserted here", Span: span}
	}
}

// distinct folds the attributes' names and keeps the first of each, as the
// browser does. One that may be absent can give way to a later one.
func distinct(attrs []attr) []dom.Attr {
	kept := make([]dom.Attr, 0, len(attrs))
	index := make(map[string]int, len(attrs))
	for _, next := range attrs {
		next.Name = dom.Lower(next.Name)
		i, repeated := index[next.Name]
		if !repeated {
			index[next.Name] = len(kept)
			kept = append(kept, next.Attr)
		} else if first := &kept[i]; first.Optional {
			first.Computed = first.Computed || next.Computed || first.Value != next.Value
			first.Optional = next.Optional
		}
	}
	return kept
}

const spaces = " \t\r\n\f"

func isWordByte(c byte) bool { return ascii.IsLetter(c) || ascii.IsDigit(c) || c == '_' || c >= 0x80 }

// skip returns the first offset from at on whose byte is not in set.
func skip(text string, at int, set string) int {
	return len(text) - len(strings.TrimLeft(text[at:], set))
}

// wordAt returns the letters, digits and underscores that start at at.
func wordAt(text string, at int) string {
	end := at
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	return text[at:end]
}

// index is [strings.Index] from an offset, and gives an offset.
func index(text string, from int, wanted string) int {
	if found := strings.Index(text[from:], wanted); found >= 0 {
		return from + found
	}
	return -1
}

// lineEnd returns the offset after the line that at is on.
func lineEnd(text string, at int) int {
	if end := index(text, at, "\n"); end >= 0 {
		return end + 1
	}
	return len(text)
}

// among reports whether word is one of a list of words with single spaces between them.
func among(word, list string) bool {
	for at := 0; word != ""; at++ {
		if at = index(list, at, word); at < 0 {
			break
		}
		if end := at + len(word); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return !strings.Contains(word, " ")
		}
	}
	return false
}

// optionalEnds are the elements whose end tags may be left out.
const optionalEnds = "option optgroup p li dt dd td th tr"

func isVoid(name string) bool {
	return among(name, "input br img hr meta link area base col embed source track wbr param")
}
