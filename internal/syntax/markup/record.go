package markup

import (
	"strconv"

	"github.com/toolform/toolform/internal/source"
)

// Recorder lists the tokens of a template as they are read. A nil one lists nothing.
type Recorder struct {
	Tokens []source.Token
	// lastSuppression is the last comment to toolform. An end tag such as {% endcomment %} is part of it.
	lastSuppression source.Span
}

// Inert is the reading of template syntax that runs nothing: a comment, or code that Markdown shows.
const Inert = "inert"

func (c *Recorder) add(kind source.TokenKind, span source.Span, reading string) {
	if c != nil {
		c.Tokens = append(c.Tokens, source.Token{Kind: kind, Span: span, Reading: reading})
	}
}

// recordIsland records a piece of template syntax, unless it is only a comment or a component's constant.
func (r *Reader) recordIsland(found *Island) {
	c := r.Recorder
	if c == nil {
		return
	}
	span := r.File.Trim(found.Span)
	for _, next := range found.Tokens {
		if next.Kind == Suppression {
			c.lastSuppression = r.File.Trim(next.Span)
			c.add(source.Comment, c.lastSuppression, "")
		}
		if len(found.Tokens) == 1 && next.Code.End > 0 {
			if words, _ := r.LexSpan(next.Code, JavaScript); words.IsLiteral() {
				return
			}
		}
	}
	switch {
	case c.lastSuppression.Start <= span.Start && span.End <= c.lastSuppression.End:
	case found.Inert:
		c.add(source.Template, span, Inert)
	default:
		c.add(source.Template, span, "")
	}
}

func (c *Recorder) addTag(read Token) {
	if c == nil {
		return
	}
	c.add(source.Tag, read.Span, strconv.FormatBool(read.Tag.SelfClosing))
	for _, given := range read.Tag.Attrs {
		c.add(source.Attribute, given.Span, "")
	}
}

// addCode records the words of code in a language that has comments, since removing one could join two words.
func (c *Recorder) addCode(words Lexemes, in Language) {
	if c == nil || in == ExpressionLanguage || words.IsLiteral() {
		return
	}
	for _, next := range words {
		c.add(source.Code, next.Span, "")
	}
}
