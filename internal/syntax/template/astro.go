package template

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

func (r *reader) parseAstro(root *dom.Node) {
	end := FrontMatterEnd(r.text)
	scan := func() []token { return r.astroScanner(end, 0).scan() }
	tokens := r.scanWithConstants(scan, func([]token) source.Span {
		if end == 0 {
			return source.Span{}
		}
		start := lineEnd(r.text, skip(r.text, 0, spaces))
		return source.Span{Start: start, End: max(strings.LastIndex(r.text[:end], "---"), start)}
	})
	r.build(tokens, framework{element: (*reader).astroElement, space: astroSpace}, root, nil)
}

// astroScanner returns a scanner for markup that lies this deep in expressions.
func (r *reader) astroScanner(at, nesting int) *scanner {
	s := &scanner{reader: r, components: true, at: at}
	s.islandAt = func(at int, where context) *island {
		switch c := r.text[at]; {
		case c == '{' && (where == inText || where == inTag):
			return r.astroExpression(at, where, nesting)
		case c == '`' && where == inTag:
			l := lexer{text: r.text, at: at, language: javaScript}
			code := l.next().span
			return newIsland(code, r.interpolation(code)...)
		}
		return nil
	}
	return s
}

// astroExpression reads the expression whose "{" is at start. Each piece of markup in it is a branch.
func (r *reader) astroExpression(start int, where context, nesting int) *island {
	if nesting > maxDepth {
		r.failTooDeep(start)
		return r.rest(start)
	}
	var tokens, notes []token
	l := lexer{text: r.text, at: start + 1, language: javaScript}
	how, afterMarkup, codeStart := conditional, false, start
	for depth := 0; ; {
		operand := l.expectsOperand() || afterMarkup
		next := l.next()
		afterMarkup = false
		switch rest := r.text[l.at:]; {
		case next.kind == endOfCode:
			r.failUnclosed(start, "{")
			return r.rest(start)
		case next.text == "}" && depth <= 0:
			switch {
			case len(tokens) == 0:
				tokens = r.interpolation(source.Span{Start: start + 1, End: next.span.Start})
			case where == inTag:
				tokens = only(textHole)
			default:
				tokens = append(tokens, notes...)
			}
			return newIsland(source.Span{Start: start, End: l.at}, tokens...)
		case next.kind == commentWord:
			notes = append(notes, next.notes()...)
		case next.text == "=>", next.text == "function":
			how = loop
		case next.text == "<" && operand && rest != "" && (ascii.IsLetter(rest[0]) || rest[0] == '>' || rest[0] == '!'):
			if how == loop {
				r.claim(source.Span{Start: codeStart, End: next.span.Start})
			}
			markup := r.astroScanner(next.span.Start, nesting+1)
			for markup.step(); markup.depth > 0 && markup.at < len(r.text); {
				markup.step()
			}
			opener := source.Span{Start: start, End: next.span.Start}
			tokens = append(append(tokens, token{kind: openBlock, shape: how, span: opener}), markup.tokens...)
			tokens = append(tokens, token{kind: closeBlock, span: opener})
			l.at, l.last, afterMarkup, codeStart = markup.at, word{kind: path}, true, markup.at
		}
		depth += next.nests()
	}
}

func (r *reader) astroElement(t *tag) element {
	e := element{tag: t, name: t.name, fragment: t.name == "" || t.name == "Fragment"}
	t.component = isComponentName(t.name) || t.name == "slot"
	for _, written := range t.attrs {
		switch directive, _, isDirective := strings.Cut(written.Name, ":"); {
		case written.Name == "set:html":
			e.holds(markupHole, written.Span)
		case written.Name == "set:text":
			e.holds(textHole, written.Span)
		case !isDirective || !among(directive, "class client server define is transition"):
			r.keep(&e, written)
		}
	}
	return e
}

// astroSpace leaves white space loose: it depends on Astro's version and its compressHTML setting.
func astroSpace(parts []string, _, _ neighbour) (string, bool) { return strings.Join(parts, ""), true }
