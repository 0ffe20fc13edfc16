package markup

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// Language says how the code in a template writes comments and strings.
type Language uint8

// The languages.
const (
	// ExpressionLanguage is the little language of Jinja, Liquid, Go and Handlebars. It has no comments.
	ExpressionLanguage Language = iota
	JavaScript
	PHP
	Ruby
)

type lexemeKind uint8

// The kinds of lexeme. A mark is an operator or a bracket.
const (
	EndOfCode lexemeKind = iota
	// NameLexeme is a name, a number or a chain such as user.name or $user->name.
	NameLexeme
	QuotedLexeme
	MarkLexeme
	CommentLexeme
)

// Lexeme is one token of code.
type Lexeme struct {
	Kind lexemeKind
	Text string
	Span source.Span
}

// Lexer splits code into lexemes. It never fails: what isn't closed runs to the end.
type Lexer struct {
	Text     string
	At       int
	Language Language
	// Last is the lexeme before, which tells a JavaScript pattern from a division.
	Last Lexeme
}

// Next returns the next lexeme, or one of kind EndOfCode.
func (l *Lexer) Next() Lexeme {
	l.At = ascii.Skip(l.Text, l.At, ascii.Spaces)
	start, found := l.At, MarkLexeme
	rest := l.Text[l.At:]
	switch {
	case rest == "":
		found = EndOfCode
	case l.skipComment(rest):
		return Lexeme{CommentLexeme, l.Text[start:l.At], source.Span{Start: start, End: l.At}}
	case l.Language != JavaScript && l.skipQuoted(rest):
		found = QuotedLexeme
	case l.skipPath():
		found = NameLexeme
	case l.Language == JavaScript:
		var isQuoted bool
		if l.At, isQuoted = js.TokenAt(l.Text, l.At, l.ExpectsOperand()); isQuoted {
			found = QuotedLexeme
		}
	case len(rest) > 1 && (rest[0] == '\\' || slices.Contains([]string{"=>", ":=", "==", "!=", "<=", ">=", "&&", "||", "??", ".=", "+="}, rest[:2])):
		l.At += 2
	default:
		l.At++
	}
	l.Last = Lexeme{found, l.Text[start:l.At], source.Span{Start: start, End: l.At}}
	return l.Last
}

func (l *Lexer) skipComment(rest string) bool {
	slashes := l.Language == JavaScript || l.Language == PHP
	switch {
	case slashes && strings.HasPrefix(rest, "/*"):
		l.skipPast(l.At+len("/*"), "*/")
	case slashes && strings.HasPrefix(rest, "//"), rest[0] == '#' && (l.Language == PHP || l.Language == Ruby):
		// PHP ends its code even in a line comment.
		for l.At < len(l.Text) && l.Text[l.At] != '\n' && (l.Language != PHP || !strings.HasPrefix(l.Text[l.At:], "?>")) {
			l.At++
		}
	default:
		return false
	}
	return true
}

func (l *Lexer) skipPast(from int, closer string) {
	if l.At = ascii.Index(l.Text, from, closer) + len(closer); l.At < from {
		l.At = len(l.Text)
	}
}

func (l *Lexer) skipQuoted(rest string) bool {
	switch quote := rest[0]; {
	case quote == '"', quote == '\'', quote == '`':
		l.skipString(quote)
	case l.Language == PHP && strings.HasPrefix(rest, "<<<"):
		return l.skipHeredoc()
	default:
		return false
	}
	return true
}

func (l *Lexer) skipString(quote byte) {
	for l.At++; l.At < len(l.Text) && l.Text[l.At] != quote; l.At++ {
		if l.Text[l.At] == '\\' && quote != '`' {
			l.At++
		}
	}
	l.At = min(l.At+1, len(l.Text))
}

// ExpectsOperand reports whether a value must come next, so that "/" starts a pattern and "<" a tag.
func (l *Lexer) ExpectsOperand() bool {
	return l.Last.Kind == EndOfCode || l.Last.Kind == MarkLexeme && !slices.Contains([]string{")", "]", "}", "<"}, l.Last.Text) || l.Last.Text == "return"
}

func (l *Lexer) skipHeredoc() bool {
	label := ascii.WordAt(l.Text, ascii.Skip(l.Text, l.At+len("<<<"), ` '"`))
	if label == "" {
		return false
	}
	for l.At = ascii.LineEnd(l.Text, l.At); l.At < len(l.Text); l.At = ascii.LineEnd(l.Text, l.At) {
		if start := ascii.Skip(l.Text, l.At, " \t"); ascii.WordAt(l.Text, start) == label {
			l.At = start + len(label)
			break
		}
	}
	return true
}

func (l *Lexer) skipPath() bool {
	start := l.At
	// A Ruby symbol.
	if l.Language == Ruby && l.Text[l.At] == ':' && ascii.WordAt(l.Text, l.At+1) != "" {
		l.At++
	}
	for l.At < len(l.Text) {
		rest := l.Text[l.At:]
		switch c := rest[0]; {
		case ascii.IsWordByte(c), c == '$', c == '@', c == '.' && (l.Language != PHP || l.At > start && ascii.IsDigit(l.Text[start])):
			l.At++
		case l.At > start && len(rest) > 1 && (slices.Contains([]string{"::", "?."}, rest[:2]) || rest[:2] == "->" && l.Language == PHP):
			l.At += 2
		case l.At > start && l.Language == Ruby && (c == '?' || c == '!'):
			l.At++
		default:
			return l.At > start
		}
	}
	return true
}

// SkipTo moves past the first closer that is outside brackets, and returns where that starts, or -1.
func (l *Lexer) SkipTo(closer string) int {
	for depth := 0; ; {
		next := l.Next()
		switch {
		case next.Kind == EndOfCode:
			return -1
		case next.Text == closer && depth <= 0:
			return next.Span.Start
		}
		depth += next.Nests()
	}
}

// Nests returns 1 for an opening bracket and -1 for a closing one.
func (w Lexeme) Nests() int {
	switch w.Text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// Suppressions returns the Suppression token that a comment makes, if any.
func (w Lexeme) Suppressions() []Token {
	text, isBlock := strings.CutPrefix(w.Text, "/*")
	if isBlock {
		text = strings.TrimSuffix(text, "*/")
	}
	return NewIsland(w.Span, SuppressionIn(strings.TrimLeft(text, "/#*"))...).Tokens
}

// Plain returns the content of a string that has no escapes and no interpolation.
func (w Lexeme) Plain() (string, bool) {
	if w.Kind != QuotedLexeme || len(w.Text) < 2 || w.Text[0] == '/' || w.Text[0] != w.Text[len(w.Text)-1] {
		return "", false
	}
	content := w.Text[1 : len(w.Text)-1]
	interpolates := w.Text[0] != '\'' && ascii.ContainsAnyOf(content, "#{", "$")
	return content, !interpolates && !strings.ContainsAny(content, "\\\r")
}

// Lexemes is a run of code, without comments.
type Lexemes []Lexeme

// LexSpan returns the lexemes of the code in span, and the suppressions among its comments.
func (r *Reader) LexSpan(span source.Span, in Language) (words Lexemes, notes []Token) {
	l := Lexer{Text: r.Text[:span.End], At: span.Start, Language: in}
	comments := 0
	for next := l.Next(); next.Kind != EndOfCode; next = l.Next() {
		if next.Kind == CommentLexeme {
			notes = append(notes, next.Suppressions()...)
			comments++
		} else {
			words = append(words, next)
		}
	}
	r.Recorder.addCode(words, in)
	// A fix that removes a comment may take the delimiters too, if they hold nothing else.
	if len(words) == 0 && comments == 1 && len(notes) == 1 {
		notes[0].Span = source.Span{}
	}
	return words, notes
}

// At returns the text of a lexeme, or "" past either end.
func (p Lexemes) At(i int) string {
	if i < 0 || i >= len(p) {
		return ""
	}
	return p[i].Text
}

// Find returns the index of the first lexeme outside brackets that is among a list, or -1.
func (p Lexemes) Find(list ...string) int {
	depth := 0
	for i, next := range p {
		if depth == 0 && slices.Contains(list, next.Text) {
			return i
		}
		depth += next.Nests()
	}
	return -1
}

// After returns the index that follows the lexeme at i and, if that opens a bracket, all that it holds.
func (p Lexemes) After(i int) int {
	for depth := 0; i < len(p); {
		depth += p[i].Nests()
		if i++; depth <= 0 {
			break
		}
	}
	return i
}

// Until returns where the expression that starts at i ends: at one of the stops, or a bracket that it didn't open.
func (p Lexemes) Until(i int, stops ...string) int {
	for i < len(p) && !slices.Contains(stops, p[i].Text) && p[i].Nests() >= 0 {
		i = p.After(i)
	}
	return i
}

// IsLiteral reports whether the code is one string, one number, true or false.
func (p Lexemes) IsLiteral() bool {
	if len(p) == 2 && p.At(0) == "-" && p[1].Kind != QuotedLexeme {
		p = p[1:]
	}
	switch text := p.At(0); {
	case len(p) != 1:
		return false
	case p[0].Kind == QuotedLexeme:
		return text[0] != '/' && (text[0] != '`' || !strings.Contains(text, "${"))
	default:
		return text == "true" || text == "false" || strings.Trim(text, "0123456789.") == ""
	}
}

// Bare strips one pair of round brackets from around the whole code.
func (p Lexemes) Bare() Lexemes {
	if p.At(0) == "(" && p.At(len(p)-1) == ")" && p.After(0) == len(p) {
		return p[1 : len(p)-1]
	}
	return p
}

// IsIdentifier reports whether text is one name, without dots.
func IsIdentifier(text string) bool {
	return text != "" && ascii.WordAt(text, 0) == text && !ascii.IsDigit(text[0])
}

// unescape undoes the escapes of the JavaScript string that the template is written in, if it is.
func (r *Reader) unescape(text string) string {
	if !r.Escaped {
		return text
	}
	return js.Unescape(text)
}
