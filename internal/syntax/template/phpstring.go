package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// formInStrings reads a tool form that a PHP statement puts together from strings, as
// plugins do. The strings are its markup, and all else in the expression is islands.
func (f *finder) formInStrings(words markup.Lexemes) []markup.Token {
	first := slices.IndexFunc(words, func(w markup.Lexeme) bool { return w.Kind == markup.QuotedLexeme && strings.Contains(w.Text, "<form") })
	if first < 0 {
		return nil
	}
	end := words.Until(first, ",", "?", ":")
	span := source.Span{Start: words[first].Span.Start, End: words[end-1].Span.End}
	if !markup.DeclaresTool(f.File.Slice(span)) {
		return nil
	}
	inner := &markup.Reader{File: f.File, Text: f.text[:span.End]}
	isFormat := words.At(first-1) == "(" && strings.HasSuffix(words.At(first-2), "printf")
	tokens := inner.ScanAround(span.Start, f.stringIslands(words[first:end], isFormat))
	if inner.Fault != nil {
		// A later statement ends the tag, or this is only a piece of one.
		return nil
	}
	f.Frozen = append(f.Frozen, span)
	return markup.Conditionally(closed(tokens)...)
}

// closed ends the elements that tokens leave open. Later statements may add anything to them.
func closed(tokens []markup.Token) []markup.Token {
	var open []string
	for _, next := range tokens {
		switch {
		case next.Kind == markup.StartTag && !markup.IsVoid(next.Tag.Name) && len(open) < dom.MaxDepth:
			open = append(open, next.Tag.Name)
		case next.Kind == markup.EndTag && slices.Contains(open, next.Tag.Name):
			for open[len(open)-1] != next.Tag.Name {
				open = open[:len(open)-1]
			}
			open = open[:len(open)-1]
		}
	}
	for _, name := range slices.Backward(open) {
		tokens = append(tokens, markup.Token{Kind: markup.EndTag, Tag: &markup.Tag{Name: name, Templated: true, MayStayOpen: true}})
	}
	return tokens
}

// stringIslands returns the islands that cover all of a concatenation but the plain text in its strings.
func (f *finder) stringIslands(words markup.Lexemes, isFormat bool) []*markup.Island {
	var islands []*markup.Island
	covered := words[0].Span.Start
	cover := func(end int, tokens ...markup.Token) {
		islands = append(islands, markup.NewIsland(source.Span{Start: covered, End: end}, tokens...))
		covered = end
	}
	for len(words) > 0 {
		operand := words
		if dot := words.Find("."); dot >= 0 {
			operand = words[:dot]
		}
		words = words[min(len(operand)+1, len(words)):]
		switch {
		case len(operand) == 0:
		case len(operand) > 1 || operand[0].Kind != markup.QuotedLexeme:
			cover(operand[len(operand)-1].Span.End, f.output(operand)...)
		default:
			content, interpolates := stringContent(operand[0])
			cover(content.Start)
			for at := content.Start; at < content.End; at++ {
				if length, tokens := f.stringIsland(f.text[at:content.End], interpolates, isFormat); length > 0 {
					covered = at
					cover(at+length, tokens...)
					at += length - 1
				}
			}
			covered = content.End
			cover(operand[0].Span.End)
		}
	}
	return islands
}

// stringContent returns what lies between a string's quotes or a heredoc's labels, and whether variables are expanded there.
func stringContent(w markup.Lexeme) (source.Span, bool) {
	start, end := 1, max(len(w.Text)-1, 1)
	if w.Text[0] == '<' {
		start = ascii.LineEnd(w.Text, 0)
		end = max(strings.LastIndexByte(w.Text, '\n'), start)
	}
	return source.Span{Start: w.Span.Start + start, End: w.Span.Start + end}, !strings.Contains(w.Text[:start], "'")
}

// stringIsland returns the length and the tokens of the escape, variable or placeholder that rest starts with.
func (f *finder) stringIsland(rest string, interpolates, isFormat bool) (int, []markup.Token) {
	if len(rest) < 2 {
		return 0, nil
	}
	switch {
	case rest[:2] == `\\`, rest[:2] == `\'` && !interpolates, interpolates && slices.Contains([]string{`\"`, `\$`}, rest[:2]):
		// A quote must stay markup, so that it can start or end a value.
		if rest[1] == '"' || rest[1] == '\'' {
			return 1, nil
		}
		return 2, []markup.Token{{Kind: markup.Literal, Text: rest[1:2]}}
	case interpolates && slices.Contains([]string{`\n`, `\t`, `\r`}, rest[:2]):
		return 2, []markup.Token{{Kind: markup.Literal, Text: js.Unescape(rest[:2])}}
	case interpolates && rest[:2] == "{$":
		name, _, _ := strings.Cut(rest[1:], "}")
		return min(len(name)+len("{}"), len(rest)), f.output(markup.Lexemes{{Kind: markup.NameLexeme, Text: name}})
	case interpolates && rest[0] == '$' && ascii.WordAt(rest, 1) != "":
		l := markup.Lexer{Text: rest, Language: markup.PHP}
		name := l.Next()
		return len(name.Text), f.output(markup.Lexemes{name})
	case isFormat && rest[0] == '%':
		return min(ascii.Skip(rest, 1, "0123456789$.")+1, len(rest)), markup.TokenOf(markup.MarkupHole)
	}
	return 0, nil
}
