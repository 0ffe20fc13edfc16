package template

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

// readDirective adds the Blade directive whose "@" is at start, if it is one, and returns where the search goes on.
func (f *finder) readDirective(start int) int {
	name := wordAt(f.text, start+1)
	if name == "" || start > 0 && isWordByte(f.text[start-1]) && !f.followsIsland(start) {
		return start
	}
	span := source.Span{Start: start, End: start + 1 + len(name)}
	var arguments source.Span
	if open := skip(f.text, span.End, " \t"); strings.HasPrefix(f.text[open:], "(") && !f.absent[")"] && takesArguments(name) {
		l := lexer{text: f.text, at: open + 1, language: php}
		if end := l.skipTo(")"); end >= 0 {
			arguments, span.End = source.Span{Start: open + 1, End: end}, l.at
		} else {
			f.absent[")"] = true
			f.failUnclosed(start, "@"+name+"(")
		}
	}
	tokens, isDirective := f.directive(strings.ToLower(name), span, arguments)
	if !isDirective {
		return span.End
	}
	found := newIsland(span, tokens...)
	f.trimAfter(found, 0)
	return f.add(found)
}

func (f *finder) followsIsland(at int) bool {
	return len(f.found) > 0 && f.found[len(f.found)-1].span.End == at
}

// takesArguments is false for the rules of CSS, which look like directives, and for words that text may follow.
func takesArguments(name string) bool {
	return !among(name, "media supports container else csrf") && !strings.HasPrefix(name, "end")
}

func (f *finder) directive(name string, span, arguments source.Span) (tokens []token, isDirective bool) {
	words, hasArguments := f.words(arguments), arguments.End > 0
	// Alpine's @error="…" and @click are attributes.
	if strings.HasPrefix(f.text[span.End:], "=") || !hasArguments && strings.HasPrefix(f.text[span.End:], ".") {
		return nil, false
	}
	f.bind(words)
	switch {
	case name == "endphp", name == "endverbatim":
	case strings.HasPrefix(name, "end") && (name != "end" || f.standsAlone(span)), among(name, "stop show append overwrite"):
		tokens = closes("")
	case name == "verbatim":
		f.raw = "endverbatim"
	case name == "php" && !hasArguments:
		f.raw, f.dropped = "endphp", true
		if end := f.findWord(span.End, f.raw); end >= 0 {
			tokens = f.readStatements(source.Span{Start: span.End, End: end})
		}
	case name == "empty" && !hasArguments, strings.HasPrefix(name, "else"), among(name, "case default"):
		tokens = arm(name == "else")
	case among(name, "if unless isset empty switch auth guest can cannot canany error env production session once "+
		"hassection sectionmissing push prepend pushonce pushif prependonce"):
		tokens = opens("", conditional)
	case among(name, "foreach forelse for while"):
		tokens = opens("", loop)
	case among(name, "section slot") && words.find(",") < 0, name == "component", name == "fragment":
		tokens = opens("", wrapped)
	case among(name, "php section slot extends props aware inject use break continue vite"):
	case among(name, "checked selected disabled readonly required class style") && hasArguments:
		tokens = perhaps(token{kind: literal, text: name})
	case name == "csrf":
		tokens = only(looseText)
	case name == "method" && hasArguments:
		tokens = f.methodField(words, span)
	case among(name, "lang choice json js"):
		tokens = only(textHole)
	case f.hasEnd(name):
		tokens = append(only(markupHole), opens("", conditional)...)
	case hasArguments, f.standsAlone(span), name == "parent", name == "honeypot":
		tokens = only(markupHole)
	default:
		return nil, false
	}
	return tokens, true
}

// standsAlone reports whether span is all there is on its line.
func (f *finder) standsAlone(span source.Span) bool {
	before, after := strings.TrimRight(f.text[:span.Start], " \t"), strings.TrimLeft(f.text[span.End:], " \t\r")
	return (before == "" || strings.HasSuffix(before, "\n")) && (after == "" || after[0] == '\n')
}

// methodField is the hidden input of @method, which tells what the form does.
func (f *finder) methodField(arguments phrase, span source.Span) []token {
	method, known := plainText(arguments)
	input := &tag{name: "input", templated: true, attrs: []attr{
		{Attr: dom.Attr{Name: "type", Value: "hidden"}},
		{Attr: dom.Attr{Name: "name", Value: "_method", Span: span}},
		{Attr: dom.Attr{Name: "value", Value: strings.Clone(method), Span: span, Computed: !known}},
	}}
	return []token{{kind: startTag, tag: input}}
}
