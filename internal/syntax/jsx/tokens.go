package jsx

import (
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// Tokens returns the statements, expressions, attributes and comments of a program.
func Tokens(program *js.Program) []source.Token {
	const bytesPerToken = 8 // Typical of code, and it spares a large file's list most of its growth.
	tokens := make([]source.Token, 0, (program.Root.Span.End-program.Root.Span.Start)/bytesPerToken)
	// braced are the comments that fill the braces around them, and so are one token with those.
	braced := map[source.Span]bool{}
	program.Root.Walk(func(n *js.Node) bool {
		token := source.Token{Kind: source.Code, Span: n.Span, Reading: strconv.Itoa(int(n.Kind))}
		switch {
		case n == program.Root, n.Kind == js.Empty, n.Kind == js.JSXText:
			return true
		case n.Kind == js.Attribute:
			tokens = append(tokens, source.Token{Kind: source.Attribute, Span: n.Span})
			return !isConstant(n.Kid(0))
		case n.Kind == js.Statement && n.Kids[0].Kind == js.Slot:
			return true // In MDX, braces stand alone.
		case n.Kind == js.Slot && len(n.Kids) == 0:
			inside := program.File.Trim(source.Span{Start: n.Span.Start + len("{"), End: n.Span.End - len("}")})
			if comment, _ := source.Covering(program.AllComments, inside.Start); program.File.Trim(comment) == inside {
				token, braced[comment] = source.Token{Kind: source.Comment, Span: n.Span}, true
			}
		case n.Kind == js.Element:
			token.Reading = renderedText(n)
		case n.Kind == js.Ident && n.Binding == nil:
			token.Reading = "global"
		}
		tokens = append(tokens, token)
		return true
	})
	for _, comment := range program.AllComments {
		if !braced[comment] {
			tokens = append(tokens, source.Token{Kind: source.Comment, Span: comment})
		}
	}
	return tokens
}

// isConstant reports whether an attribute's value is absent or is one literal.
func isConstant(value *js.Node) bool {
	if value != nil && value.Kind == js.Slot {
		value = value.Kid(0)
	}
	return value == nil || value.Kind == js.JSXText || value.Kind == js.String || value.Kind == js.Number || value.Kind == js.Keyword
}

// renderedText returns an element's own text, which depends on where its lines end.
func renderedText(element *js.Node) string {
	var text strings.Builder
	for _, child := range element.Kids[2:] {
		if child.Kind == js.JSXText {
			text.WriteString(childText(child.Text, react))
		}
	}
	return text.String()
}
