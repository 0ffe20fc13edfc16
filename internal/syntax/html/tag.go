package html

import (
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"golang.org/x/net/html"
)

// AttrPlace is where one attribute stands in a tag.
type AttrPlace struct{ Whole, Name, Value source.Span }

// ReadTag reads the start or end tag whose "<" is at start, by the tokenizer's
// rules, and calls visit (which may be nil) for each attribute. It returns the
// offset after the tag's ">", or -1 if the text ends first.
func ReadTag(text string, start int, visit func(AttrPlace)) int {
	at := nameEnd(text, start+2)
	for {
		for at < len(text) && (ascii.IsSpace(text[at]) || text[at] == '/') {
			at++
		}
		if at >= len(text) {
			return -1
		}
		if text[at] == '>' {
			return at + 1
		}
		place := readAttr(text, at)
		if visit != nil {
			visit(place)
		}
		at = place.Whole.End
	}
}

func readAttr(text string, start int) AttrPlace {
	at := start + 1 // Even "=" can start a name.
	for at < len(text) && !ascii.EndsTagName(text[at]) && text[at] != '=' {
		at++
	}
	name := source.Span{Start: start, End: at}
	if at = skipSpace(text, at); at == len(text) || text[at] != '=' {
		return AttrPlace{Whole: name, Name: name}
	}

	at = skipSpace(text, at+1)
	value := source.Span{Start: at, End: at}
	if at < len(text) && (text[at] == '"' || text[at] == '\'') {
		value = source.Span{Start: at + 1, End: len(text)}
		if length := strings.IndexByte(text[at+1:], text[at]); length >= 0 {
			value.End = value.Start + length
		}
		return AttrPlace{source.Span{Start: start, End: min(value.End+1, len(text))}, name, value}
	}
	for value.End < len(text) && !ascii.IsSpace(text[value.End]) && text[value.End] != '>' {
		value.End++
	}
	return AttrPlace{source.Span{Start: start, End: value.End}, name, value}
}

// nameEnd returns where the tag name that runs through at ends.
func nameEnd(text string, at int) int {
	for at < len(text) && !ascii.EndsTagName(text[at]) {
		at++
	}
	return min(at, len(text))
}

func skipSpace(text string, at int) int {
	for at < len(text) && ascii.IsSpace(text[at]) {
		at++
	}
	return at
}

// isFormatting reports whether the parser may clone the element to repair bad nesting.
func isFormatting(name string) bool {
	switch name {
	case "a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u":
		return true
	}
	return false
}

// ScriptBody returns the content of the script element whose start tag ends at an offset.
func ScriptBody(text string, start int) source.Span {
	rest := text[start:]
	// "</script>" ends the element, unless it closes a "<script>" that follows "<!--".
	nested, from := false, 0
	commented := false
	for at := range mention.Word(rest, "script") {
		between := rest[from:at]
		if opened, closed := strings.LastIndex(between, "<!--"), strings.LastIndex(between, "-->"); closed > opened {
			commented, nested = false, false
		} else if opened >= 0 {
			commented = true
		}
		from = at
		switch after := at + len("script"); {
		case after < len(rest) && !ascii.EndsTagName(rest[after]):
		case strings.HasSuffix(between, "</") && !nested:
			return source.Span{Start: start, End: start + at - len("</")}
		case strings.HasSuffix(between, "</"):
			nested = false
		case strings.HasSuffix(between, "<"):
			nested = commented
		}
	}
	return source.Span{Start: start, End: len(text)}
}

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
