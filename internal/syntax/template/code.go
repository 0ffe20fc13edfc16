package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// loopWords start a loop, or name a method that calls its block once for each item.
var loopWords = strings.Fields("for foreach while until do loop each each_with_index each_pair each_slice find_each map times upto fields_for")

func shapeOf(header markup.Lexemes) markup.BlockKind {
	if slices.ContainsFunc(header, func(w markup.Lexeme) bool {
		return w.Kind == markup.NameLexeme && slices.Contains(loopWords, lastName(w.Text))
	}) {
		return markup.LoopBlock
	}
	return markup.IfBlock
}

// readEcho reads PHP's <?= expression ?>.
func (f *finder) readEcho(code source.Span) []markup.Token {
	words, notes := f.LexSpan(code, markup.PHP)
	if words.At(len(words)-1) == ";" {
		words = words[:len(words)-1]
	}
	return append(notes, f.output(words)...)
}

// readStatements reads PHP or JavaScript for the blocks that it leaves open or closes, and for what it prints.
func (f *finder) readStatements(code source.Span) []markup.Token {
	words, tokens := f.LexSpan(code, f.language)
	if i := slices.IndexFunc(words, func(w markup.Lexeme) bool { return w.Text == "toolname" }); i > 0 && holdsFormTag(words[:i]) {
		f.Fail(code.Start, "code that starts here runs on into a form")
	}
	for len(words) > 0 {
		var read []markup.Token
		read, words = f.statement(words)
		tokens = append(tokens, read...)
	}
	return withoutEmptyBlocks(tokens)
}

func holdsFormTag(p markup.Lexemes) bool {
	for i, next := range p {
		if next.Text == "<" && p.At(i+1) == "form" && next.Span.End == p[i+1].Span.Start {
			return true
		}
	}
	return false
}

// statement reads one statement, or the head or end of a block, and returns the words after it.
func (f *finder) statement(words markup.Lexemes) ([]markup.Token, markup.Lexemes) {
	if words.At(0) == "}" && slices.Contains([]string{"else", "elseif", "catch", "finally"}, strings.ToLower(words.At(1))) {
		if brace := 1 + headerLength(words[1:]); words.At(brace) == "{" {
			return markup.Arm(brace == 2 && words.At(1) == "else"), words[brace+1:]
		}
	}
	keyword, header := strings.ToLower(words.At(0)), headerLength(words)
	switch next := words.At(header); {
	case keyword == "}", slices.Contains([]string{"endif", "endforeach", "endfor", "endwhile", "endswitch"}, keyword):
		return markup.Closes(""), words[1:]
	case slices.Contains([]string{"case", "default"}, keyword):
		if colon := statementEnd(words, ":"); words.At(colon) == ":" {
			return markup.Arm(false), words[colon+1:]
		}
	case header > 0 && next == ":" && strings.HasPrefix(keyword, "else"):
		return markup.Arm(header == 1), words[header+1:]
	case header > 0 && (next == "{" || next == ":"):
		f.bind(words[1:header].Bare())
		return markup.Opens("", shapeOf(words[:1])), words[header+1:]
	}

	end := header + statementEnd(words[header:], "")
	body, rest := words[header:end], words[min(end+1, len(words)):]
	switch words.At(end) {
	case "{":
		return append(f.printed(body, true), markup.Opens("", shapeOf(body))...), rest
	case "}":
		rest = words[end:]
	}
	if header > 0 {
		return markup.Conditionally(f.printed(body, false)...), rest
	}
	return f.printed(body, false), rest
}

// headerLength counts the words of a head such as "else if (…)" that words start with.
func headerLength(words markup.Lexemes) int {
	length := 0
	if strings.EqualFold(words.At(0), "else") || slices.Contains([]string{"try", "finally"}, words.At(0)) {
		length++
	}
	if slices.Contains([]string{"if", "elseif", "for", "foreach", "while", "switch", "catch"}, strings.ToLower(words.At(length))) && words.At(length+1) == "(" {
		return words.After(length + 1)
	}
	return length
}

// statementEnd returns the index of the first ";", brace or other, which may be past the last word.
func statementEnd(words markup.Lexemes, other string) int {
	for i, next := range words {
		if next.Text == ";" || next.Text == "{" || next.Text == "}" || next.Text == other {
			return i
		}
	}
	return len(words)
}

// printed returns what a simple statement writes into the page. With heads, a block follows it.
func (f *finder) printed(words markup.Lexemes, heads bool) []markup.Token {
	if f.language != markup.PHP || len(words) == 0 {
		return nil
	}
	if form := f.formInStrings(words); form != nil {
		return form
	}
	switch keyword := strings.ToLower(words.At(0)); {
	case words[0].Kind != markup.NameLexeme:
	case keyword == "echo", keyword == "print":
		return f.output(words[1:])
	case words.Find("=", ".=", "+=") > 0:
		f.bind(words)
	case slices.Contains([]string{"include", "include_once", "require", "require_once"}, keyword):
		return markup.TokenOf(markup.MarkupHole)
	case words.At(1) == "(" && !heads && !slices.Contains([]string{"unset", "define", "declare", "header", "session_start", "exit", "die"}, keyword):
		return f.output(words)
	}
	return nil
}

// withoutEmptyBlocks drops the blocks that open and close with nothing rendered between.
func withoutEmptyBlocks(tokens []markup.Token) []markup.Token {
	kept := tokens[:0]
	for _, next := range tokens {
		start := len(kept) - 1
		for next.Kind == markup.CloseBlock && start >= 0 && kept[start].Kind == markup.NextArm {
			start--
		}
		if next.Kind == markup.CloseBlock && start >= 0 && kept[start].Kind == markup.OpenBlock {
			kept = kept[:start]
		} else {
			kept = append(kept, next)
		}
	}
	return kept
}

// readRuby reads the statements of an ERB tag for the blocks that they leave open or close.
func (f *finder) readRuby(code source.Span) []markup.Token {
	words, tokens := f.LexSpan(code, markup.Ruby)
	for start, end := 0, 1; end <= len(words); end++ {
		if end == len(words) || words.At(end-1) == ";" || strings.Contains(f.text[words[end-1].Span.End:words[end].Span.Start], "\n") {
			tokens = append(tokens, f.rubyLine(words[start:end])...)
			start = end
		}
	}
	return withoutEmptyBlocks(tokens)
}

func (f *finder) rubyLine(words markup.Lexemes) []markup.Token {
	f.bind(words)
	var tokens []markup.Token
	switch keyword := words.At(0); {
	case slices.Contains([]string{"else", "elsif", "when", "in", "rescue", "ensure"}, keyword):
		tokens = markup.Arm(keyword == "else")
	case slices.Contains([]string{"if", "unless", "case", "begin", "def", "while", "until", "for"}, keyword):
		tokens = markup.Opens("", shapeOf(words[:1]))
		if block := words.Find("do"); block > 0 {
			words = words[block+1:]
		}
	case words.At(1) == "=" && slices.Contains([]string{"if", "unless", "case", "begin"}, words.At(2)):
		tokens = markup.Opens("", markup.IfBlock)
	}
	repeats := shapeOf(slices.DeleteFunc(slices.Clone(words), func(w markup.Lexeme) bool { return w.Text == "do" }))
	for _, next := range words {
		switch {
		case next.Text == "do", next.Text == "{":
			tokens = append(tokens, markup.Opens("", repeats)...)
		case next.Text == "end", next.Text == "}", strings.HasPrefix(next.Text, "end."):
			tokens = append(tokens, markup.Closes("")...)
		}
	}
	return tokens
}

// readRubyOutput reads an ERB expression, which may be a helper that renders a block.
func (f *finder) readRubyOutput(code source.Span) []markup.Token {
	words := f.words(code)
	blocks := withoutEmptyBlocks(f.rubyLine(words))
	if len(blocks) != 1 || blocks[0].Kind != markup.OpenBlock {
		return f.output(words)
	}
	if form := f.formHelper(words); form != nil {
		return formBlock(form, "")
	}
	if blocks[0].Block == markup.LoopBlock {
		return append(markup.TokenOf(markup.MarkupHole), blocks...)
	}
	return markup.Opens("", markup.LayoutBlock)
}
