package component

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markdown"
	"github.com/toolform/toolform/internal/syntax/markup"
)

func (r *reader) parseAstro(root *dom.Node) {
	end := markdown.FrontMatterEnd(r.Text)
	scan := func() []markup.Token { return r.astroScanner(end, 0).Scan() }
	tokens := r.scanWithConstants(scan, func([]markup.Token) source.Span {
		if end == 0 {
			return source.Span{}
		}
		start := ascii.LineEnd(r.Text, ascii.Skip(r.Text, 0, ascii.Spaces))
		return source.Span{Start: start, End: max(strings.LastIndex(r.Text[:end], "---"), start)}
	})
	r.build(tokens, framework{element: r.astroElement, space: astroSpace}, root, nil)
}

// astroScanner returns a scanner for markup that lies this deep in expressions.
func (r *reader) astroScanner(at, nesting int) *markup.Scanner {
	s := &markup.Scanner{Reader: r.Reader, IsFramework: true, At: at}
	s.IslandAt = func(at int, where markup.Region) *markup.Island {
		switch c := r.Text[at]; {
		case c == '{' && (where == markup.InText || where == markup.InTag):
			return r.astroExpression(at, where, nesting)
		case c == '`' && where == markup.InTag:
			l := markup.Lexer{Text: r.Text, At: at, Language: markup.JavaScript}
			code := l.Next().Span
			return markup.NewIsland(code, r.interpolation(code)...)
		}
		return nil
	}
	return s
}

// astroExpression reads the expression whose "{" is at start. Each piece of markup in it is a branch.
func (r *reader) astroExpression(start int, where markup.Region, nesting int) *markup.Island {
	if nesting > dom.MaxDepth {
		r.FailTooDeep(start)
		return r.rest(start)
	}
	var tokens, notes []markup.Token
	l := markup.Lexer{Text: r.Text, At: start + 1, Language: markup.JavaScript}
	how, afterMarkup, codeStart := markup.IfBlock, false, start
	for depth := 0; ; {
		operand := l.ExpectsOperand() || afterMarkup
		next := l.Next()
		afterMarkup = false
		switch rest := r.Text[l.At:]; {
		case next.Kind == markup.EndOfCode:
			r.FailUnclosed(start, "{")
			return r.rest(start)
		case next.Text == "}" && depth <= 0:
			switch {
			case len(tokens) == 0:
				tokens = r.interpolation(source.Span{Start: start + 1, End: next.Span.Start})
			case where == markup.InTag:
				tokens = markup.TokenOf(markup.TextHole)
			default:
				tokens = append(tokens, notes...)
			}
			return markup.NewIsland(source.Span{Start: start, End: l.At}, tokens...)
		case next.Kind == markup.CommentLexeme:
			notes = append(notes, next.Suppressions()...)
		case next.Text == "=>", next.Text == "function":
			how = markup.LoopBlock
		case next.Text == "<" && operand && rest != "" && (ascii.IsLetter(rest[0]) || rest[0] == '>' || rest[0] == '!'):
			if how == markup.LoopBlock {
				r.markMutable(source.Span{Start: codeStart, End: next.Span.Start})
			}
			inner := r.astroScanner(next.Span.Start, nesting+1)
			for inner.Step(); inner.Depth > 0 && inner.At < len(r.Text); {
				inner.Step()
			}
			opener := source.Span{Start: start, End: next.Span.Start}
			tokens = append(append(tokens, markup.Token{Kind: markup.OpenBlock, Block: how, Span: opener}), inner.Tokens...)
			tokens = append(tokens, markup.Token{Kind: markup.CloseBlock, Span: opener})
			l.At, l.Last, afterMarkup, codeStart = inner.At, markup.Lexeme{Kind: markup.NameLexeme}, true, inner.At
		}
		depth += next.Nests()
	}
}

func (r *reader) astroElement(t *markup.Tag) element {
	e := element{Tag: t, name: t.Name, fragment: t.Name == "" || t.Name == "Fragment"}
	t.Component = isComponentName(t.Name) || t.Name == "slot"
	for _, written := range t.Attrs {
		switch directive, _, isDirective := strings.Cut(written.Name, ":"); {
		case written.Name == "set:html":
			e.holds(markup.MarkupHole, written.Span)
		case written.Name == "set:text":
			e.holds(markup.TextHole, written.Span)
		case !isDirective || !slices.Contains([]string{"class", "client", "server", "define", "is", "transition"}, directive):
			r.keep(&e, written)
		}
	}
	return e
}

// astroSpace leaves white space loose: it depends on Astro's version and its compressHTML setting.
func astroSpace(parts []string, _, _ neighbour) (string, bool) { return strings.Join(parts, ""), true }
