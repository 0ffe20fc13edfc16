package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
)

// loopWords start a loop, or name a method that calls its block once for each item.
const loopWords = "for foreach while until do loop each each_with_index each_pair each_slice find_each map times upto fields_for"

func shapeOf(header phrase) shape {
	if slices.ContainsFunc(header, func(w word) bool { return w.kind == path && among(lastName(w.text), loopWords) }) {
		return loop
	}
	return conditional
}

// readEcho reads PHP's <?= expression ?>.
func (f *finder) readEcho(code source.Span) []token {
	words, notes := f.lex(code, php)
	if words.at(len(words)-1) == ";" {
		words = words[:len(words)-1]
	}
	return append(notes, f.output(words)...)
}

// readStatements reads PHP or JavaScript for the blocks that it leaves open or closes, and for what it prints.
func (f *finder) readStatements(code source.Span) []token {
	words, tokens := f.lex(code, f.language)
	if i := slices.IndexFunc(words, func(w word) bool { return w.text == "toolname" }); i > 0 && words[:i].holdsFormTag() {
		f.fail(code.Start, "code that starts here runs on into a form")
	}
	for len(words) > 0 {
		var read []token
		read, words = f.statement(words)
		tokens = append(tokens, read...)
	}
	return withoutEmptyBlocks(tokens)
}

func (p phrase) holdsFormTag() bool {
	for i, next := range p {
		if next.text == "<" && p.at(i+1) == "form" && next.span.End == p[i+1].span.Start {
			return true
		}
	}
	return false
}

// statement reads one statement, or the head or end of a block, and returns the words after it.
func (f *finder) statement(words phrase) ([]token, phrase) {
	if words.at(0) == "}" && among(strings.ToLower(words.at(1)), "else elseif catch finally") {
		if brace := 1 + headerLength(words[1:]); words.at(brace) == "{" {
			return arm(brace == 2 && words.at(1) == "else"), words[brace+1:]
		}
	}
	keyword, header := strings.ToLower(words.at(0)), headerLength(words)
	switch next := words.at(header); {
	case keyword == "}", among(keyword, "endif endforeach endfor endwhile endswitch"):
		return closes(""), words[1:]
	case among(keyword, "case default"):
		if colon := statementEnd(words, ":"); words.at(colon) == ":" {
			return arm(false), words[colon+1:]
		}
	case header > 0 && next == ":" && strings.HasPrefix(keyword, "else"):
		return arm(header == 1), words[header+1:]
	case header > 0 && (next == "{" || next == ":"):
		f.bind(words[1:header].bare())
		return opens("", shapeOf(words[:1])), words[header+1:]
	}

	end := header + statementEnd(words[header:], "")
	body, rest := words[header:end], words[min(end+1, len(words)):]
	switch words.at(end) {
	case "{":
		return append(f.printed(body, true), opens("", shapeOf(body))...), rest
	case "}":
		rest = words[end:]
	}
	if header > 0 {
		return perhaps(f.printed(body, false)...), rest
	}
	return f.printed(body, false), rest
}

// headerLength counts the words of a head such as "else if (…)" that words start with.
func headerLength(words phrase) int {
	length := 0
	if strings.EqualFold(words.at(0), "else") || among(words.at(0), "try finally") {
		length++
	}
	if among(strings.ToLower(words.at(length)), "if elseif for foreach while switch catch") && words.at(length+1) == "(" {
		return words.after(length + 1)
	}
	return length
}

// statementEnd returns the index of the first ";", brace or other, which may be past the last word.
func statementEnd(words phrase, other string) int {
	for i, next := range words {
		if next.text == ";" || next.text == "{" || next.text == "}" || next.text == other {
			return i
		}
	}
	return len(words)
}

// printed returns what a simple statement writes into the page. With heads, a block follows it.
func (f *finder) printed(words phrase, heads bool) []token {
	if f.language != php || len(words) == 0 {
		return nil
	}
	if form := f.formInStrings(words); form != nil {
		return form
	}
	switch keyword := strings.ToLower(words.at(0)); {
	case words[0].kind != path:
	case keyword == "echo", keyword == "print":
		return f.output(words[1:])
	case words.find("= .= +=") > 0:
		f.bind(words)
	case among(keyword, "include include_once require require_once"):
		return only(markupHole)
	case words.at(1) == "(" && !heads && !among(keyword, "unset define declare header session_start exit die"):
		return f.output(words)
	}
	return nil
}

// withoutEmptyBlocks drops the blocks that open and close with nothing rendered between.
func withoutEmptyBlocks(tokens []token) []token {
	kept := tokens[:0]
	for _, next := range tokens {
		start := len(kept) - 1
		for next.kind == closeBlock && start >= 0 && kept[start].kind == nextArm {
			start--
		}
		if next.kind == closeBlock && start >= 0 && kept[start].kind == openBlock {
			kept = kept[:start]
		} else {
			kept = append(kept, next)
		}
	}
	return kept
}

// readRuby reads the statements of an ERB tag for the blocks that they leave open or close.
func (f *finder) readRuby(code source.Span) []token {
	words, tokens := f.lex(code, ruby)
	for start, end := 0, 1; end <= len(words); end++ {
		if end == len(words) || words.at(end-1) == ";" || strings.Contains(f.text[words[end-1].span.End:words[end].span.Start], "\n") {
			tokens = append(tokens, f.rubyLine(words[start:end])...)
			start = end
		}
	}
	return withoutEmptyBlocks(tokens)
}

func (f *finder) rubyLine(words phrase) []token {
	f.bind(words)
	var tokens []token
	switch keyword := words.at(0); {
	case among(keyword, "else elsif when in rescue ensure"):
		tokens = arm(keyword == "else")
	case among(keyword, "if unless case begin def while until for"):
		tokens = opens("", shapeOf(words[:1]))
		if block := words.find("do"); block > 0 {
			words = words[block+1:]
		}
	case words.at(1) == "=" && among(words.at(2), "if unless case begin"):
		tokens = opens("", conditional)
	}
	repeats := shapeOf(slices.DeleteFunc(slices.Clone(words), func(w word) bool { return w.text == "do" }))
	for _, next := range words {
		switch {
		case next.text == "do", next.text == "{":
			tokens = append(tokens, opens("", repeats)...)
		case next.text == "end", next.text == "}", strings.HasPrefix(next.text, "end."):
			tokens = append(tokens, closes("")...)
		}
	}
	return tokens
}

// readRubyOutput reads an ERB expression, which may be a helper that renders a block.
func (f *finder) readRubyOutput(code source.Span) []token {
	words := f.words(code)
	blocks := withoutEmptyBlocks(f.rubyLine(words))
	if len(blocks) != 1 || blocks[0].kind != openBlock {
		return f.output(words)
	}
	if form := f.formHelper(words); form != nil {
		return formBlock(form, "")
	}
	if blocks[0].shape == loop {
		return append(only(markupHole), blocks...)
	}
	return opens("", wrapped)
}
