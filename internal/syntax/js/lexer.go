package js

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	markToken // punctuation; also the first character of a template or a regular expression
	stringToken
	numberToken
	holeToken
)

type token struct {
	kind tokenKind
	// afterNewline is set if a line ends between the last token and this one.
	afterNewline bool
	// text is empty but for names and marks.
	text       string
	start, end int
}

// cursor is all that the parser must put back to try another reading.
type cursor struct {
	token
	lastEnd  int
	comments []Comment
	// commentSpans are those of all comments, not only the directives.
	commentSpans []source.Span
	// err is the first fault. From then on the token is the end, so every loop stops.
	err *fault
}

type fault struct {
	offset  int
	message string
}

func (p *parser) fail(offset int, message string) {
	if p.err == nil {
		p.err = &fault{offset, message}
	}
	p.token = token{start: len(p.src), end: len(p.src)}
}

// next reads the token after the current one.
func (p *parser) next() {
	if p.err != nil {
		return
	}
	p.lastEnd = p.end
	at, afterNewline := p.skipTrivia(p.end)
	if p.err != nil {
		return
	}
	p.token = token{afterNewline: afterNewline, start: at, end: at}
	if at < len(p.src) {
		p.readToken(at)
	}
}

func (p *parser) readToken(at int) {
	switch c := p.src[at]; {
	case p.holeEnd(at) > at:
		p.kind, p.end = holeToken, p.holeEnd(at)
	case ascii.IsDigit(c), c == '.' && ascii.IsDigit(p.byteAt(at+1)):
		p.kind, p.end = numberToken, p.numberEnd(at)
	case isNameByte(c), c == '#':
		p.kind, p.end = nameToken, p.nameEnd(at+1)
		p.text = p.src[at:p.end]
	case c == '"', c == '\'':
		p.readString(c)
	default:
		p.kind, p.end = markToken, at+markLength(p.src[at:])
		p.text = p.src[at:p.end]
	}
	if p.budget -= p.end - p.lastEnd; p.budget < 0 {
		p.refuse("the code needs too many readings to tell types from comparisons")
	}
}

func (p *parser) byteAt(at int) byte {
	if at < len(p.src) {
		return p.src[at]
	}
	return 0
}

// holeEnd returns the end of the template syntax that starts at an offset, or that offset.
func (p *parser) holeEnd(at int) int {
	if len(p.holes) == 0 {
		return at
	}
	i, found := slices.BinarySearchFunc(p.holes, at, func(hole source.Span, at int) int { return cmp.Compare(hole.Start, at) })
	if !found {
		return at
	}
	return min(p.holes[i].End, len(p.src))
}

func (p *parser) skipTrivia(at int) (end int, newline bool) {
	for at < len(p.src) && p.holeEnd(at) == at {
		switch c, rest := p.src[at], p.src[at:]; {
		case c == '\n', c == '\r':
			at, newline = at+1, true
		case c == ' ', c == '\t', c == '\v', c == '\f':
			at++
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(rest)
			if !isSpace(r) {
				return at, newline
			}
			at, newline = at+size, newline || isLineEnd(r)
		case c == '/' && p.byteAt(at+1) == '*':
			body, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				p.budget -= len(rest)
				p.fail(at, "this comment is never closed")
				return at, newline
			}
			at, newline = p.noteComment(at, body, len("/**/")), newline || strings.ContainsFunc(body, isLineEnd)
		case c == '/' && p.byteAt(at+1) == '/', c == '#' && p.byteAt(at+1) == '!',
			c == '<' && strings.HasPrefix(rest, "<!--"), c == '-' && newline && strings.HasPrefix(rest, "-->"):
			if length := strings.IndexFunc(rest, isLineEnd); length >= 0 {
				rest = rest[:length]
			}
			at = p.noteComment(at, rest[2:], len("//"))
		default:
			return at, newline
		}
	}
	return at, newline
}

// noteComment keeps the place of the comment at start, and its text if it is a directive. It returns its end.
func (p *parser) noteComment(start int, body string, delimiters int) int {
	end := start + len(body) + delimiters
	p.commentSpans = append(p.commentSpans, source.Span{Start: start, End: end})
	if text := strings.TrimLeft(body, " \t\r\n*"); p.directive != "" && strings.HasPrefix(text, p.directive) {
		p.comments = append(p.comments, Comment{source.Span{Start: start, End: end}, strings.Clone(text)})
	}
	return end
}

func (p *parser) nameEnd(at int) int {
	for at < len(p.src) {
		switch c := p.src[at]; {
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(p.src[at:])
			if isSpace(r) {
				return at
			}
			at += size
		case isNameByte(c), ascii.IsDigit(c):
			at++
		case c == '{' && strings.HasSuffix(p.src[:at], `\u`):
			at = min(p.numberEnd(at+1)+len("}"), len(p.src))
		default:
			return at
		}
	}
	return at
}

func (p *parser) numberEnd(start int) int {
	at, fraction := start, false
	for hex := p.byteAt(start+1)|0x20 == 'x'; ; at++ {
		switch c := p.byteAt(at); {
		case c == '.' && !fraction && !hex:
			fraction = true
		case (c == '+' || c == '-') && !hex && p.src[at-1]|0x20 == 'e':
			fraction = true
		case !ascii.IsDigit(c) && !ascii.IsLetter(c) && c != '_':
			return at
		}
	}
}

func (p *parser) readString(quote byte) {
	at := p.start + 1
	for ; at < len(p.src) && p.src[at] != '\n' && p.src[at] != '\r'; at++ {
		switch c := p.src[at]; {
		case p.holeEnd(at) > at:
			at = p.holeEnd(at) - 1
		case c == quote:
			p.kind, p.end = stringToken, at+1
			return
		case c == '\\':
			if at++; strings.HasPrefix(p.src[at:], "\r\n") {
				at++
			}
		}
	}
	p.budget -= at - p.start
	p.fail(p.start, "this string is never closed")
}

// readRegExp widens the current token, a slash, to a whole regular expression.
func (p *parser) readRegExp() {
	inClass := false
	for at := p.start + 1; at < len(p.src) && p.src[at] != '\n' && p.src[at] != '\r'; at++ {
		switch c := p.src[at]; {
		case p.holeEnd(at) > at:
			at = p.holeEnd(at) - 1
		case c == '\\':
			at++
		case c == '[', c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			p.skipTo(p.nameEnd(at + 1))
			return
		}
	}
	p.fail(p.start, "this regular expression is never closed")
}

// skipTo makes the current token end at an offset that the parser has read up to by itself.
func (p *parser) skipTo(end int) {
	if p.err == nil {
		p.budget -= max(end-p.end, 0)
		p.end = end
	}
}

// markLength measures the punctuation that text starts with. ">" always stands
// alone, since it may close a tag or type arguments.
func markLength(text string) int {
	if len(text) > 1 && strings.IndexByte("=.*<&|?>+-", text[1]) >= 0 {
		if len(text) > 2 {
			switch text[:3] {
			case "===", "!==", "...", "**=", "<<=", "&&=", "||=", "??=":
				return 3
			}
		}
		switch text[:2] {
		case "==", "!=", "<=", "=>", "++", "--", "**", "<<", "&&", "||", "??", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=":
			return 2
		case "?.":
			if len(text) == 2 || !ascii.IsDigit(text[2]) {
				return 2
			}
		}
	}
	return 1
}

func isNameByte(c byte) bool {
	return ascii.IsLetter(c) || c == '_' || c == '$' || c == '\\' || c >= utf8.RuneSelf
}

func isLineEnd(r rune) bool { return r == '\n' || r == '\r' || r == 0x2028 || r == 0x2029 }

func isSpace(r rune) bool { return r == 0xFEFF || r != 0x85 && unicode.IsSpace(r) }

// TokenAt measures the token at an offset in code that need not be whole, such as that in a template. It
// also reports whether that is a string, a template or a regular expression. One that isn't closed ends
// where it must. expectsOperand tells a regular expression from a division.
func TokenAt(text string, at int, expectsOperand bool) (end int, isQuoted bool) {
	// A longer search would make a line of many slashes quadratic.
	const longestRegExp = 256
	p := parser{src: text, types: true, budget: readings * len(text)}
	p.token = token{start: at, end: at}
	switch p.readToken(at); {
	case p.err != nil:
		line, _, _ := strings.Cut(text[at:], "\n")
		return at + len(line), true
	case p.is("`"):
		p.templateToken(func() *Node { return p.expression(anywhere) })
		return p.end, true
	case text[at] == '/' && expectsOperand:
		slash := p.end
		p.src = text[:min(at+longestRegExp, len(text))]
		if p.readRegExp(); p.err != nil {
			return slash, false
		}
		return p.end, true
	}
	return p.end, p.kind == stringToken
}
