package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// readDirective adds the Blade directive whose "@" is at start, if it is one, and returns where the search goes on.
func (f *finder) readDirective(start int) int {
	name := ascii.WordAt(f.text, start+1)
	if name == "" || start > 0 && ascii.IsWordByte(f.text[start-1]) && start != f.lastIslandEnd() {
		return start
	}
	span := source.Span{Start: start, End: start + 1 + len(name)}
	var arguments source.Span
	if open := ascii.Skip(f.text, span.End, " \t"); strings.HasPrefix(f.text[open:], "(") && !f.absent[")"] && takesArguments(name) {
		l := markup.Lexer{Text: f.text, At: open + 1, Language: markup.PHP}
		if end := l.SkipTo(")"); end >= 0 {
			arguments, span.End = source.Span{Start: open + 1, End: end}, l.At
		} else {
			f.absent[")"] = true
			f.FailUnclosed(start, "@"+name+"(")
		}
	}
	tokens, isDirective := f.directive(strings.ToLower(name), span, arguments)
	if !isDirective {
		return span.End
	}
	found := markup.NewIsland(span, tokens...)
	found.Mark, found.Code = "@"+strings.ToLower(name), arguments
	if f.raw == "endphp" {
		found.Code = source.Span{Start: span.End, End: max(f.findWord(span.End, f.raw), span.End)}
	}
	f.trimAfter(found, 0)
	return f.add(found)
}

// takesArguments is false for the rules of CSS, which look like directives, and for words that text may follow.
func takesArguments(name string) bool {
	return !slices.Contains([]string{"media", "supports", "container", "else", "csrf"}, name) && !strings.HasPrefix(name, "end")
}

func (f *finder) directive(name string, span, arguments source.Span) (tokens []markup.Token, isDirective bool) {
	words, hasArguments := f.words(arguments), arguments.End > 0
	// Alpine's @error="…" and @click are attributes.
	if strings.HasPrefix(f.text[span.End:], "=") || !hasArguments && strings.HasPrefix(f.text[span.End:], ".") {
		return nil, false
	}
	f.bind(words)
	switch {
	case name == "endphp", name == "endverbatim":
	case strings.HasPrefix(name, "end") && (name != "end" || f.standsAlone(span)), slices.Contains([]string{"stop", "show", "append", "overwrite"}, name):
		tokens = markup.Closes("")
	case name == "verbatim":
		f.raw = "endverbatim"
	case name == "php" && !hasArguments:
		f.raw, f.dropped = "endphp", true
		if end := f.findWord(span.End, f.raw); end >= 0 {
			tokens = f.readStatements(source.Span{Start: span.End, End: end})
		}
	case name == "empty" && !hasArguments, strings.HasPrefix(name, "else"), slices.Contains([]string{"case", "default"}, name):
		tokens = markup.Arm(name == "else")
	case slices.Contains([]string{"if", "unless", "isset", "empty", "switch", "auth", "guest", "can", "cannot", "canany", "error", "env", "production", "session", "once", "hassection", "sectionmissing", "push", "prepend", "pushonce", "pushif", "prependonce"}, name):
		tokens = markup.Opens("", markup.IfBlock)
	case slices.Contains([]string{"foreach", "forelse", "for", "while"}, name):
		tokens = markup.Opens("", markup.LoopBlock)
	case slices.Contains([]string{"section", "slot"}, name) && words.Find(",") < 0, name == "component", name == "fragment":
		tokens = markup.Opens("", markup.LayoutBlock)
	case slices.Contains([]string{"php", "section", "slot", "extends", "props", "aware", "inject", "use", "break", "continue", "vite"}, name):
	case slices.Contains([]string{"checked", "selected", "disabled", "readonly", "required", "class", "style"}, name) && hasArguments:
		tokens = markup.Conditionally(markup.Token{Kind: markup.Literal, Text: name})
	case name == "csrf":
		tokens = markup.TokenOf(markup.LooseText)
	case name == "method" && hasArguments:
		tokens = f.methodField(words, span)
	case slices.Contains([]string{"lang", "choice", "json", "js"}, name):
		tokens = markup.TokenOf(markup.TextHole)
	case f.hasEnd(name):
		tokens = append(markup.TokenOf(markup.MarkupHole), markup.Opens("", markup.IfBlock)...)
	case hasArguments, f.standsAlone(span), name == "parent", name == "honeypot":
		tokens = markup.TokenOf(markup.MarkupHole)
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
func (f *finder) methodField(arguments markup.Lexemes, span source.Span) []markup.Token {
	method, known := plainText(arguments)
	input := &markup.Tag{Name: "input", Templated: true, Attrs: []markup.Attr{
		{Attr: dom.Attr{Name: "type", Value: "hidden"}},
		{Attr: dom.Attr{Name: "name", Value: "_method", Span: span}},
		{Attr: dom.Attr{Name: "value", Value: strings.Clone(method), Span: span, Computed: !known}},
	}}
	return []markup.Token{{Kind: markup.StartTag, Tag: input}}
}
