package js

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// textNode makes the node for the inside of a string or a stretch of a template literal.
func (p *parser) textNode(inside, whole source.Span) *Node {
	for at := inside.Start; at < inside.End && len(p.holes) > 0; at++ {
		if p.holeEnd(at) > at {
			return p.build(Template, whole, "", p.build(Hole, whole, ""))
		}
	}
	return p.build(String, whole, Unescape(p.src[inside.Start:inside.End]))
}

func (p *parser) stringLiteral() *Node {
	if p.kind != stringToken {
		p.unexpected("a string")
		return p.empty()
	}
	literal := p.textNode(source.Span{Start: p.start + 1, End: p.end - 1}, source.Span{Start: p.start, End: p.end})
	p.next()
	return literal
}

// template reads a template literal. slot reads what stands between "${" and "}".
func (p *parser) template(slot func() *Node) *Node {
	defer p.next()
	return p.templateToken(slot)
}

// templateToken is template, but stops on the closing backtick.
func (p *parser) templateToken(slot func() *Node) *Node {
	start := p.start
	var parts []*Node
	for from, at := p.end, p.end; at < len(p.src) && p.err == nil; at++ {
		switch c := p.src[at]; {
		case p.holeEnd(at) > at:
			at = p.holeEnd(at) - 1
		case c == '\\':
			at++
		case c == '`', c == '$' && p.byteAt(at+1) == '{':
			text := source.Span{Start: from, End: at}
			parts = append(parts, p.textNode(text, text))
			if c == '`' {
				p.skipTo(at + 1)
				return p.build(Template, source.Span{Start: start, End: p.end}, "", parts...)
			}
			p.skipTo(at + 2)
			p.next()
			parts = append(parts, slot())
			p.expectLast("}")
			from, at = p.end, p.end-1
		}
	}
	p.skipTo(len(p.src))
	p.fail(start, "this template literal is never closed")
	return p.empty()
}

// Unescape returns the value of the inside of a string or a template literal.
func Unescape(raw string) string {
	if !strings.ContainsAny(raw, "\\\r") {
		return raw
	}
	raw = strings.ReplaceAll(strings.ReplaceAll(raw, "\r\n", "\n"), "\r", "\n")
	units := make([]uint16, 0, len(raw))
	for raw != "" {
		r, size := utf8.DecodeRuneInString(raw)
		if raw = raw[size:]; r == '\\' && raw != "" {
			r, raw = readEscape(raw)
		}
		switch {
		case r > math.MaxUint16:
			units = utf16.AppendRune(units, r)
		case r >= 0:
			units = append(units, uint16(r))
		}
	}
	return string(utf16.Decode(units))
}

// readEscape reads what follows a backslash. A line continuation gives -1.
func readEscape(text string) (r rune, rest string) {
	code := func(digits string, base, length int) (rune, string) {
		value, err := strconv.ParseUint(digits, base, 21)
		if err != nil {
			return utf8.RuneError, text[1:]
		}
		return rune(value), text[length:]
	}
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case isLineEnd(r):
		r = -1
	case strings.ContainsRune("btnvfr", r):
		r = '\b' + rune(strings.IndexRune("btnvfr", r))
	case r == 'x' && len(text) >= 3:
		return code(text[1:3], 16, 3)
	case strings.HasPrefix(text, "u{"):
		end := ascii.Skip(text, 2, "0123456789abcdefABCDEF")
		return code(text[2:end], 16, min(end+1, len(text)))
	case r == 'u' && len(text) >= 5:
		return code(text[1:5], 16, 5)
	case '0' <= r && r <= '7':
		digits := text[:min(len(text), 3-int(r-'0')/4)]
		length := len(digits) - len(strings.TrimLeft(digits, "01234567"))
		return code(text[:length], 8, length)
	}
	return r, text[size:]
}

// numberValue returns the value of a number literal, and false for a BigInt or nonsense.
func numberValue(text string) (float64, bool) {
	if whole, err := strconv.ParseUint(text, 0, 64); err == nil {
		return float64(whole), true
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return value, err == nil
}
