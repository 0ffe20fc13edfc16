package template

import (
	"strconv"

	"github.com/toolform/toolform/internal/source"
)

// recorder lists the tokens of a template as they are read. A nil one lists nothing.
type recorder struct {
	tokens []source.Token
	// lastNote is the last comment to toolform. An end tag such as {% endcomment %} is part of it.
	lastNote source.Span
}

// Inert is the reading of template syntax that runs nothing: a comment, or code that Markdown shows.
const Inert = "inert"

// Tokens returns the tags, attributes, comments and template syntax of a file, in no set order and with
// repeats, and the first thing that couldn't be parsed.
func Tokens(file *source.File, syntax string) ([]source.Token, error) {
	r := &reader{file: file, text: file.Text, live: file.Text, recorder: &recorder{}}
	r.parse(syntax)
	return r.recorder.tokens, r.fault
}

func (c *recorder) add(kind source.TokenKind, span source.Span, reading string) {
	if c != nil {
		c.tokens = append(c.tokens, source.Token{Kind: kind, Span: span, Reading: reading})
	}
}

// recordIsland records a piece of template syntax, unless it is only a comment or a component's constant.
func (r *reader) recordIsland(found *island) {
	c := r.recorder
	if c == nil {
		return
	}
	span := r.file.Trim(found.span)
	for _, next := range found.tokens {
		if next.kind == note {
			c.lastNote = r.file.Trim(next.span)
			c.add(source.Comment, c.lastNote, "")
		}
		if len(found.tokens) == 1 && next.code.End > 0 {
			words, _ := r.lex(next.code, javaScript)
			if _, _, isConstant := constant(words); isConstant {
				return
			}
		}
	}
	switch {
	case c.lastNote.Start <= span.Start && span.End <= c.lastNote.End:
	case found.inert:
		c.add(source.Template, span, Inert)
	default:
		c.add(source.Template, span, "")
	}
}

func (c *recorder) addTag(read token) {
	if c == nil {
		return
	}
	c.add(source.Tag, read.span, strconv.FormatBool(read.tag.selfClosing))
	for _, given := range read.tag.attrs {
		c.add(source.Attribute, given.Span, "")
	}
}

// addCode records the words of code in a language that has comments, since removing one could join two words.
func (c *recorder) addCode(words phrase, in language) {
	if c == nil || in == expressions {
		return
	}
	if _, _, isConstant := constant(words); !isConstant {
		for _, next := range words {
			c.add(source.Code, next.span, "")
		}
	}
}
