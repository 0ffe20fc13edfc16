package js

import (
	"errors"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
)

// ParseMDX reads the imports, exports, elements and expressions of an MDX file, and passes over
// its prose. The holes are its code samples. What can't be parsed is passed over too, since
// sites allow braces and comments of their own there.
func ParseMDX(code Source) (*Program, error) {
	p := newParser(code, JSX|Types)
	p.cursor = cursor{}
	var statements []*Node
	for at := 0; at >= 0 && at < len(p.src) && p.refusal == nil; {
		var read []*Node
		switch rest := p.src[at:]; {
		case (at == 0 || p.src[at-1] == '\n') && ascii.HasAnyPrefix(rest, "import ", "export "):
			read = p.moduleBlock(at)
		case strings.HasPrefix(rest, "<!--"):
			before, _, _ := strings.Cut(rest, "-->")
			at = p.noteComment(at, before[len("<!--"):], len("<!--"))
			continue
		case rest[0] == '{', rest[0] == '<' && (ascii.IsLetter(p.byteAt(at+1)) || p.byteAt(at+1) == '>'):
			read = p.readAt(at, func() []*Node {
				markup := p.markupAt(at)
				return []*Node{p.build(Statement, markup.Span, "", markup)}
			})
		}
		if statements = append(statements, read...); len(read) > 0 {
			at = read[len(read)-1].Span.End
		} else if p.src[at] == '\n' && p.holeEnd(at+1) == at+1 {
			at++
		} else {
			at = p.markupAfter(at+1, "<{\n")
		}
	}
	if p.refusal != nil {
		return nil, errors.New("the file can't be parsed as MDX: " + p.refusal.message)
	}
	return p.program(code.File, p.build(Block, code.Span, "", statements...)), nil
}

// readAt returns what read parses from an offset, or nil if that fails.
func (p *parser) readAt(at int, read func() []*Node) (nodes []*Node) {
	p.token = token{start: at, end: at}
	if !p.try(func() bool { nodes = read(); return true }) {
		return nil
	}
	return nodes
}

// moduleBlock reads the imports and exports that start at an offset. As in MDX,
// they end at the first blank line before which they are whole.
func (p *parser) moduleBlock(start int) []*Node {
	whole := p.src
	defer func() { p.src = whole }()
	const mostBlankLines = 64
	for end, blank := start, 0; end < len(whole) && blank < mostBlankLines && p.refusal == nil; blank++ {
		for line := range strings.Lines(whole[end:]) {
			if end += len(line); strings.TrimSpace(line) == "" {
				break
			}
		}
		p.src = whole[:end]
		if statements := p.readAt(start, func() []*Node { p.next(); return p.statements() }); statements != nil {
			return statements
		}
	}
	return nil
}
