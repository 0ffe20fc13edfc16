package js

import "strings"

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
