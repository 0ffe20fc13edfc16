package markup

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/html"
)

// Kind says what a token is. Every syntax is reduced to these.
type Kind uint8

// The kinds of token.
const (
	// Chars is source text, and RawText the same where it can't hold tags, as in a script.
	Chars Kind = iota
	RawText
	// Comment is an HTML comment or a doctype.
	Comment
	StartTag
	EndTag
	// Literal is text that an expression is certain to give.
	Literal
	TextHole
	MarkupHole
	// LooseText is unknown text that matters only in a label, an option or a value.
	LooseText
	// LooseSpace is white space that the engine's version or settings keep or drop.
	LooseSpace
	// Suppression is a comment addressed to toolform.
	Suppression
	OpenBlock
	NextArm
	CloseBlock
)

// BlockKind says how often a block's content is rendered.
type BlockKind uint8

// The kinds of block.
const (
	IfBlock BlockKind = iota
	LoopBlock
	// PlainBlock is content that is rendered as it stands.
	PlainBlock
	// MacroBlock is the body of a macro or a named template, which is rendered apart from what is beside it.
	MacroBlock
	// LayoutBlock is content that other code renders, and may add to or replace. Around
	// a form it is a page's layout; inside one it makes that part unknown.
	LayoutBlock
)

// Token is a piece of markup, or what a piece of template syntax does to it.
type Token struct {
	Kind  Kind
	Block BlockKind
	// Otherwise marks the arm that is rendered when no other is.
	Otherwise bool
	// Variable marks a hole that is a variable's value, which its name alone had us take for text.
	Variable bool
	// Span is the source of the token, delimiters included.
	Span source.Span
	// Code is the expression of a hole in a component's template.
	Code source.Span
	// Text is the content of a literal or a suppression, or the name of a block.
	Text string
	Tag  *Tag
	// Branch is where the token is rendered or, for the start or end of a block, what follows it.
	Branch *dom.Branch
}

func (t Token) isHole() bool { return t.Kind == TextHole || t.Kind == MarkupHole }

// Island is one piece of template syntax in the markup.
type Island struct {
	// Span takes in the white space that the syntax removes around it.
	Span   source.Span
	Tokens []Token
	// Inert is set for a comment, and for Markdown's code and marks.
	Inert bool
	// Mark opens a server template's tag or names its directive, and Code is what that holds.
	Mark string
	Code source.Span
}

// NewIsland places tokens that have no span of their own at span.
func NewIsland(span source.Span, tokens ...Token) *Island {
	for i := range tokens {
		if tokens[i].Span.End == 0 {
			tokens[i].Span = span
		}
	}
	return &Island{Span: span, Tokens: tokens}
}

// TokenOf returns one token of a kind.
func TokenOf(what Kind) []Token { return []Token{{Kind: what}} }

// Opens returns the start of a block.
func Opens(name string, how BlockKind) []Token {
	return []Token{{Kind: OpenBlock, Text: name, Block: how}}
}

// Closes returns the end of a block.
func Closes(name string) []Token { return []Token{{Kind: CloseBlock, Text: name}} }

// Arm returns the start of a conditional's next arm.
func Arm(otherwise bool) []Token { return []Token{{Kind: NextArm, Otherwise: otherwise}} }

// Conditionally puts tokens in a conditional of their own.
func Conditionally(tokens ...Token) []Token {
	return append(append(Opens("", IfBlock), tokens...), Closes("")...)
}

// SuppressionIn returns the Suppression token that a comment with this text makes, if any.
func SuppressionIn(text string) []Token {
	if !strings.HasPrefix(strings.TrimLeft(text, ascii.Spaces), html.Directive) {
		return nil
	}
	return []Token{{Kind: Suppression, Text: text}}
}

// Tag is a start or end tag.
type Tag struct {
	// Name is as written.
	Name        string
	Place       source.Span
	Attrs       []Attr
	Spread      *dom.Unknown
	SelfClosing bool
	Component   bool
	// Templated is set when the tag's source is not plain HTML.
	Templated bool
	// IsMapped is set for a component's tag that has been given the name of an element.
	IsMapped bool
	// MayStayOpen is set on an end tag that is rendered less often than its start tag.
	MayStayOpen bool
}

// Attr is an attribute with its name as written.
type Attr struct {
	dom.Attr
	// Code is set when the whole value is one expression of a component's template.
	Code source.Span
}

// Find returns the first attribute with this name as written, or nil.
func (t *Tag) Find(name string) *Attr {
	for i := range t.Attrs {
		if t.Attrs[i].Name == name {
			return &t.Attrs[i]
		}
	}
	return nil
}

// PassesTool reports whether a component has the attributes of a tool form, spelt as the browser's are.
func PassesTool(attrs []Attr) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(attrs, func(a Attr) bool { return a.Name == name })
	}
	return has("toolname") && has("tooldescription")
}

// AddSpread records that the code in span may give the tag any attribute.
func (t *Tag) AddSpread(span source.Span) {
	if t.Spread == nil {
		t.Spread = &dom.Unknown{Reason: "attributes are inserted here", Span: span}
	}
}

// Distinct folds the attributes' names and keeps the first of each, as the
// browser does. One that may be absent can give way to a later one.
func Distinct(attrs []Attr) []dom.Attr {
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

// OptionalEnds are the elements whose end tags may be left out.
var OptionalEnds = strings.Fields("option optgroup p li dt dd td th tr")

// IsVoid reports whether an element has no content and no end tag.
func IsVoid(name string) bool {
	return slices.Contains([]string{"input", "br", "img", "hr", "meta", "link", "area", "base", "col", "embed", "source", "track", "wbr", "param"}, name)
}
