package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
)

// formInStrings reads a tool form that a PHP statement puts together from strings, as
// plugins do. The strings are its markup, and all else in the expression is islands.
func (f *finder) formInStrings(words phrase) []token {
	first := slices.IndexFunc(words, func(w word) bool { return w.kind == quoted && strings.Contains(w.text, "<form") })
	if first < 0 {
		return nil
	}
	end := first
	for end < len(words) && !among(words.at(end), ", ? :") && words[end].nests() >= 0 {
		end = words.after(end)
	}
	span := source.Span{Start: words[first].span.Start, End: words[end-1].span.End}
	if !declaresTool(f.file.Slice(span)) {
		return nil
	}
	inner := &reader{file: f.file, text: f.text[:span.End]}
	isFormat := words.at(first-1) == "(" && strings.HasSuffix(words.at(first-2), "printf")
	tokens := inner.scanAround(span.Start, f.stringIslands(words[first:end], isFormat))
	if inner.fault != nil {
		// A later statement ends the tag, or this is only a piece of one.
		return nil
	}
	f.frozen = append(f.frozen, span)
	return perhaps(closed(tokens)...)
}

// closed ends the elements that tokens leave open. Later statements may add anything to them.
func closed(tokens []token) []token {
	var open []string
	for _, next := range tokens {
		switch {
		case next.kind == startTag && !isVoid(next.tag.name) && len(open) < maxDepth:
			open = append(open, next.tag.name)
		case next.kind == endTag && slices.Contains(open, next.tag.name):
			for open[len(open)-1] != next.tag.name {
				open = open[:len(open)-1]
			}
			open = open[:len(open)-1]
		}
	}
	for _, name := range slices.Backward(open) {
		tokens = append(tokens, token{kind: endTag, tag: &tag{name: name, templated: true, mayStayOpen: true}})
	}
	return tokens
}

// stringIslands returns the islands that cover all of a concatenation but the plain text in its strings.
func (f *finder) stringIslands(words phrase, isFormat bool) []*island {
	var islands []*island
	covered := words[0].span.Start
	cover := func(end int, tokens ...token) {
		islands = append(islands, newIsland(source.Span{Start: covered, End: end}, tokens...))
		covered = end
	}
	for len(words) > 0 {
		operand := words
		if dot := words.find("."); dot >= 0 {
			operand = words[:dot]
		}
		words = words[min(len(operand)+1, len(words)):]
		switch {
		case len(operand) == 0:
		case len(operand) > 1 || operand[0].kind != quoted:
			cover(operand[len(operand)-1].span.End, f.output(operand)...)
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
			cover(operand[0].span.End)
		}
	}
	return islands
}

// stringContent returns what lies between a string's quotes or a heredoc's labels, and whether variables are expanded there.
func stringContent(w word) (source.Span, bool) {
	start, end := 1, max(len(w.text)-1, 1)
	if w.text[0] == '<' {
		start = lineEnd(w.text, 0)
		end = max(strings.LastIndexByte(w.text, '\n'), start)
	}
	return source.Span{Start: w.span.Start + start, End: w.span.Start + end}, !strings.Contains(w.text[:start], "'")
}

// stringIsland returns the length and the tokens of the escape, variable or placeholder that rest starts with.
func (f *finder) stringIsland(rest string, interpolates, isFormat bool) (int, []token) {
	if len(rest) < 2 {
		return 0, nil
	}
	switch {
	case rest[:2] == `\\`, rest[:2] == `\'` && !interpolates, interpolates && among(rest[:2], `\" \$`):
		// A quote must stay markup, so that it can start or end a value.
		if rest[1] == '"' || rest[1] == '\'' {
			return 1, nil
		}
		return 2, []token{{kind: literal, text: rest[1:2]}}
	case interpolates && among(rest[:2], `\n \t \r`):
		return 2, []token{{kind: literal, text: unescapeScript(rest[:2])}}
	case interpolates && rest[:2] == "{$":
		name, _, _ := strings.Cut(rest[1:], "}")
		return min(len(name)+len("{}"), len(rest)), f.output(phrase{{kind: path, text: name}})
	case interpolates && rest[0] == '$' && wordAt(rest, 1) != "":
		l := lexer{text: rest, language: php}
		name := l.next()
		return len(name.text), f.output(phrase{name})
	case isFormat && rest[0] == '%':
		return min(skip(rest, 1, "0123456789$.")+1, len(rest)), only(markupHole)
	}
	return 0, nil
}
