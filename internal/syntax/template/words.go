package template

import (
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// language says how the code in a template writes comments and strings.
type language uint8

const (
	// expressions is the little language of Jinja, Liquid, Go and Handlebars. It has no comments.
	expressions language = iota
	javaScript
	php
	ruby
)

type wordKind uint8

const (
	endOfCode wordKind = iota
	// path is a name, a number or a chain such as user.name or $user->name.
	path
	quoted
	sign
	commentWord
)

// word is one token of code.
type word struct {
	kind wordKind
	text string
	span source.Span
}

// lexer splits code into words. It never fails: what isn't closed runs to the end.
type lexer struct {
	text     string
	at       int
	language language
	// last is the word before, which tells a JavaScript pattern from a division.
	last word
	// nesting counts the template strings that the lexer is inside.
	nesting int
}

func (l *lexer) next() word {
	l.at = skip(l.text, l.at, spaces)
	start, found := l.at, sign
	rest := l.text[l.at:]
	switch {
	case rest == "":
		found = endOfCode
	case l.skipComment(rest):
		return word{commentWord, l.text[start:l.at], source.Span{Start: start, End: l.at}}
	case l.skipQuoted(rest):
		found = quoted
	case l.skipPath():
		found = path
	case len(rest) > 1 && (rest[0] == '\\' || among(rest[:2], "=> := == != <= >= && || ?? .= +=")):
		l.at += 2
	default:
		l.at++
	}
	l.last = word{found, l.text[start:l.at], source.Span{Start: start, End: l.at}}
	return l.last
}

func (l *lexer) skipComment(rest string) bool {
	slashes := l.language == javaScript || l.language == php
	switch {
	case slashes && strings.HasPrefix(rest, "/*"):
		l.skipPast(l.at+len("/*"), "*/")
	case slashes && strings.HasPrefix(rest, "//"), rest[0] == '#' && (l.language == php || l.language == ruby):
		// PHP ends its code even in a line comment.
		for l.at < len(l.text) && l.text[l.at] != '\n' && (l.language != php || !strings.HasPrefix(l.text[l.at:], "?>")) {
			l.at++
		}
	default:
		return false
	}
	return true
}

func (l *lexer) skipPast(from int, closer string) {
	if l.at = index(l.text, from, closer) + len(closer); l.at < from {
		l.at = len(l.text)
	}
}

func (l *lexer) skipQuoted(rest string) bool {
	switch quote := rest[0]; {
	case quote == '"', quote == '\'', quote == '`':
		l.skipString(quote)
	case quote == '/' && l.language == javaScript && l.expectsOperand():
		return l.skipPattern(rest)
	case l.language == php && strings.HasPrefix(rest, "<<<"):
		return l.skipHeredoc()
	default:
		return false
	}
	return true
}

func (l *lexer) skipString(quote byte) {
	isScript := l.language == javaScript
	for l.at++; l.at < len(l.text); l.at++ {
		switch c := l.text[l.at]; {
		case c == quote, c == '\n' && isScript && quote != '`':
			l.at++
			return
		case c == '\\' && (quote != '`' || isScript):
			l.at++
		case isScript && quote == '`' && strings.HasPrefix(l.text[l.at:], "${") && l.nesting < maxDepth:
			inner := lexer{text: l.text, at: l.at + len("${"), language: javaScript, nesting: l.nesting + 1}
			inner.skipTo("}")
			l.at = inner.at - 1
		}
	}
	l.at = len(l.text)
}

func (l *lexer) expectsOperand() bool {
	return l.last.kind == endOfCode || l.last.kind == sign && !among(l.last.text, ") ] } <") || l.last.text == "return"
}

func (l *lexer) skipPattern(rest string) bool {
	const longest = 256
	inClass := false
	for i := 1; i < min(len(rest), longest) && rest[i] != '\n'; i++ {
		switch c := rest[i]; {
		case c == '\\':
			i++
		case c == '[', c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.at += i + 1
			return true
		}
	}
	return false
}

func (l *lexer) skipHeredoc() bool {
	label := wordAt(l.text, skip(l.text, l.at+len("<<<"), ` '"`))
	if label == "" {
		return false
	}
	for l.at = lineEnd(l.text, l.at); l.at < len(l.text); l.at = lineEnd(l.text, l.at) {
		if start := skip(l.text, l.at, " \t"); wordAt(l.text, start) == label {
			l.at = start + len(label)
			break
		}
	}
	return true
}

func (l *lexer) skipPath() bool {
	start := l.at
	// A Ruby symbol.
	if l.language == ruby && l.text[l.at] == ':' && wordAt(l.text, l.at+1) != "" {
		l.at++
	}
	for l.at < len(l.text) {
		rest := l.text[l.at:]
		switch c := rest[0]; {
		case isWordByte(c), c == '$', c == '@', c == '.' && (l.language != php || l.at > start && ascii.IsDigit(l.text[start])):
			l.at++
		case l.at > start && len(rest) > 1 && (among(rest[:2], ":: ?.") || rest[:2] == "->" && l.language == php):
			l.at += 2
		case l.at > start && l.language == ruby && (c == '?' || c == '!'):
			l.at++
		default:
			return l.at > start
		}
	}
	return true
}

// skipTo moves past the first closer that is outside brackets, and returns where that starts, or -1.
func (l *lexer) skipTo(closer string) int {
	for depth := 0; ; {
		next := l.next()
		switch {
		case next.kind == endOfCode:
			return -1
		case next.text == closer && depth <= 0:
			return next.span.Start
		}
		depth += next.nests()
	}
}

// nests returns 1 for an opening bracket and -1 for a closing one.
func (w word) nests() int {
	switch w.text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// notes returns the note that a comment makes, if any.
func (w word) notes() []token {
	text, isBlock := strings.CutPrefix(w.text, "/*")
	if isBlock {
		text = strings.TrimSuffix(text, "*/")
	}
	return newIsland(w.span, comment(strings.TrimLeft(text, "/#*"))...).tokens
}

// plain returns the content of a string that has no escapes and no interpolation.
func (w word) plain() (string, bool) {
	if w.kind != quoted || len(w.text) < 2 || w.text[0] == '/' || w.text[0] != w.text[len(w.text)-1] {
		return "", false
	}
	content := w.text[1 : len(w.text)-1]
	interpolates := w.text[0] != '\'' && (strings.Contains(content, "#{") || strings.Contains(content, "$"))
	return content, !interpolates && !strings.ContainsAny(content, "\\\r")
}

// phrase is a run of words, without comments.
type phrase []word

// lex returns the words of the code in span, and the notes among its comments.
func (r *reader) lex(span source.Span, in language) (words phrase, notes []token) {
	l := lexer{text: r.text[:span.End], at: span.Start, language: in}
	comments := 0
	for next := l.next(); next.kind != endOfCode; next = l.next() {
		if next.kind == commentWord {
			notes = append(notes, next.notes()...)
			comments++
		} else {
			words = append(words, next)
		}
	}
	r.recorder.addCode(words, in)
	// A fix that removes a comment may take the delimiters too, if they hold nothing else.
	if len(words) == 0 && comments == 1 && len(notes) == 1 {
		notes[0].span = source.Span{}
	}
	return words, notes
}

// at returns the text of a word, or "" past either end.
func (p phrase) at(i int) string {
	if i < 0 || i >= len(p) {
		return ""
	}
	return p[i].text
}

// find returns the index of the first word outside brackets that is among a list, or -1.
func (p phrase) find(list string) int {
	depth := 0
	for i, next := range p {
		if depth == 0 && among(next.text, list) {
			return i
		}
		depth += next.nests()
	}
	return -1
}

// after returns the index that follows the word at i and, if that opens a bracket, all that it holds.
func (p phrase) after(i int) int {
	for depth := 0; i < len(p); {
		depth += p[i].nests()
		if i++; depth <= 0 {
			break
		}
	}
	return i
}

// bare strips one pair of round brackets from around the whole phrase.
func (p phrase) bare() phrase {
	if p.at(0) == "(" && p.at(len(p)-1) == ")" && p.after(0) == len(p) {
		return p[1 : len(p)-1]
	}
	return p
}

func isIdentifier(text string) bool {
	return text != "" && wordAt(text, 0) == text && !ascii.IsDigit(text[0])
}

// unescape undoes the escapes of the JavaScript string that the template is written in, if it is.
func (r *reader) unescape(text string) string {
	if !r.escaped {
		return text
	}
	return unescapeScript(text)
}

func unescapeScript(text string) string {
	var plain strings.Builder
	for {
		at := strings.IndexByte(text, '\\')
		if at < 0 || at == len(text)-1 {
			return plain.String() + text
		}
		plain.WriteString(text[:at])
		if r, _, rest, err := strconv.UnquoteChar(text[at:], '"'); err == nil && text[at+1] != 'a' {
			plain.WriteRune(r)
			text = rest
		} else {
			// Any other escaped character stands for itself, but a line end for nothing.
			text = strings.TrimPrefix(text[at+1:], "\n")
		}
	}
}
