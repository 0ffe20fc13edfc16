package html

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/toolform/toolform/internal/source"
)

// Tokens returns the tags, attributes and comments of some HTML.
func Tokens(text string) []source.Token {
	var tokens []source.Token
	tokenizer := html.NewTokenizer(strings.NewReader(text))
	for span := (source.Span{}); ; {
		kind := tokenizer.Next()
		span = source.Span{Start: span.End, End: span.End + len(tokenizer.Raw())}
		switch kind {
		case html.ErrorToken:
			return tokens
		case html.CommentToken:
			tokens = append(tokens, source.Token{Kind: source.Comment, Span: span})
		case html.StartTagToken, html.SelfClosingTagToken, html.EndTagToken:
			tokens = append(tokens, source.Token{Kind: source.Tag, Span: span, Reading: kind.String()})
			ReadTag(text, span.Start, func(place AttrPlace) {
				tokens = append(tokens, source.Token{Kind: source.Attribute, Span: place.Whole})
			})
			// <title/> is empty in SVG, and forms in <noscript> get findings too.
			if kind == html.SelfClosingTagToken || strings.EqualFold(text[span.Start:nameEnd(text, span.Start+1)], "<noscript") {
				tokenizer.NextIsNotRawText()
			}
		default:
		}
	}
}
