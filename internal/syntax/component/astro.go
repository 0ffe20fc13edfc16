package component

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markdown"
	"github.com/toolform/toolform/internal/syntax/markup"
)

func (r *reader) parseAstro(spacing astroSpacing) {
	r.readPiece = func(p *piece) *part { return r.astroPiece(p, spacing) }
	r.space, r.interpolates = spacing.apply, markupPart
	end := markdown.FrontMatterEnd(r.Text)
	if end > 0 {
		r.scope.Kids, _ = r.script(markdown.FrontMatterBody(r.Text), nil)
	}
	// Styles are moved elsewhere, and the white space at either end of the markup goes.
	tokens := r.astroScanner(ascii.Skip(r.Text, end, ascii.Spaces), 0).Scan()
	styles, pieces := partition(r.nest(tokens), func(p *piece) bool { return p.isTag("style") })
	for len(pieces) > 0 && pieces[len(pieces)-1].Kind == markup.Chars {
		last := pieces[len(pieces)-1]
		if last.Span.End = last.Span.Start + len(strings.TrimRight(r.File.Slice(last.Span), ascii.Spaces)); last.Span.End > last.Span.Start {
			break
		}
		pieces = pieces[:len(pieces)-1]
	}
	r.readTemplate(func() []*part {
		parts := r.content(pieces)
		if len(styles) > 0 && spacing != jsxSpacing {
			// Some versions leave a space in the place of a style.
			parts = append(parts, &part{kind: holePart, hole: markup.LooseSpace, span: styles[0].Span})
		}
		return append(parts, r.content(styles)...)
	})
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

// astroExpression reads the expression whose "{" is at start. If it has markup, it is a block
// with a block in it for each piece of that.
func (r *reader) astroExpression(start int, where markup.Region, nesting int) *markup.Island {
	if nesting > dom.MaxDepth {
		r.FailTooDeep(start)
		return r.rest(start)
	}
	var tokens, notes []markup.Token
	l := markup.Lexer{Text: r.Text, At: start + 1, Language: markup.JavaScript}
	afterMarkup := false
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
				tokens = slices.Concat(markup.Opens("", markup.IfBlock), tokens, markup.Closes(""), notes)
			}
			return markup.NewIsland(source.Span{Start: start, End: l.At}, tokens...)
		case next.Kind == markup.CommentLexeme:
			notes = append(notes, next.Suppressions()...)
		case next.Text == "<" && operand && rest != "" && (ascii.IsLetter(rest[0]) || rest[0] == '>' || rest[0] == '!'):
			inner := r.astroScanner(next.Span.Start, nesting+1)
			for inner.Step(); inner.Depth > 0 && inner.At < len(r.Text); {
				inner.Step()
			}
			span := source.Span{Start: next.Span.Start, End: inner.At}
			tokens = append(append(tokens, markup.Token{Kind: markup.OpenBlock, Span: span}), inner.Tokens...)
			tokens = append(tokens, markup.Token{Kind: markup.CloseBlock, Span: span})
			l.At, l.Last, afterMarkup = inner.At, markup.Lexeme{Kind: markup.NameLexeme}, true
		}
		depth += next.Nests()
	}
}

func (r *reader) astroPiece(p *piece, spacing astroSpacing) *part {
	switch p.Kind {
	case markup.StartTag:
		p.children = r.spaceChildren(p, spacing)
		return r.astroElement(p)
	case markup.OpenBlock:
		return &part{kind: markupPart, span: p.Span, code: r.place(r.astroCode(p))}
	default:
		return nil
	}
}

// astroCode parses an expression in which pieces of markup are values.
func (r *reader) astroCode(p *piece) *js.Node {
	var holes []source.Span
	var contents [][]*piece
	for _, child := range p.children {
		// Elements that follow each other need no fragment around them.
		if last := len(holes) - 1; last >= 0 && isBlank(r.Text[min(holes[last].End, child.Span.Start):child.Span.Start]) {
			between := source.Span{Start: min(holes[last].End, child.Span.Start), End: child.Span.Start}
			gap := &piece{Token: markup.Token{Kind: markup.Chars, Span: between}}
			holes[last].End, contents[last] = child.Span.End, append(append(contents[last], gap), child.children...)
		} else {
			holes, contents = append(holes, child.Span), append(contents, child.children)
		}
	}
	values := map[int]*js.Node{}
	unparsed := node(js.Opaque, p.Span, "")
	for i, hole := range holes {
		values[hole.Start] = r.fragment(hole, func() []*part { return r.content(contents[i]) })
		unparsed.Kids = append(unparsed.Kids, values[hole.Start])
	}
	code := r.composer.Expression(source.Span{Start: p.Span.Start + 1, End: p.Span.End - 1}, holes...)
	if code == nil {
		// The code may give any name another meaning.
		return node(js.Function, p.Span, "=>", node(js.Empty, p.Span, ""), r.unknownParameters(p.Span), unparsed)
	}
	holder := node(js.Slot, p.Span, "", code)
	holder.Walk(func(n *js.Node) bool {
		for i, kid := range n.Kids {
			if kid.Kind == js.Hole && values[kid.Span.Start] != nil {
				n.Kids[i] = values[kid.Span.Start]
			}
		}
		return n.Kind != js.Element
	})
	return holder.Kids[0]
}

func (r *reader) astroElement(p *piece) *part {
	t := p.Tag
	e := &element{Tag: t, name: t.Name}
	t.Component = isComponentName(t.Name) || t.Name == "slot"
	for _, written := range t.Attrs {
		switch directive, _, isDirective := strings.Cut(written.Name, ":"); {
		case written.Name == "set:html":
			e.holds(htmlPart, written.Span, r.valueOf(written))
		case written.Name == "set:text":
			e.holds(valuePart, written.Span, r.valueOf(written))
		case written.Name == "slot":
		case !isDirective || !slices.Contains([]string{"class", "client", "server", "define", "is", "transition"}, directive):
			r.keep(e, written)
		}
	}
	switch {
	case t.Name == "slot":
		return r.elementPart(slotPart, e, r.content(p.children))
	case t.Name == "" || t.Name == "Fragment":
		return &part{kind: groupPart, span: p.Span, children: e.withContent(r.content(p.children))}
	case !t.Component:
		return r.elementPart(elementPart, e, r.content(p.children))
	}
	e.code = r.name(p.Span, t.Name)
	return r.elementPart(elementPart, e, r.astroFills(p, e))
}

// valueOf returns the code of an attribute's value, which may be plain text.
func (r *reader) valueOf(written markup.Attr) *js.Node {
	switch {
	case written.Code.End > 0:
		return r.expression(written.Code)
	case written.Computed:
		return nil
	}
	return r.place(node(js.String, written.Span, written.Value))
}

// astroFills returns the content of a component's tag, by slot.
func (r *reader) astroFills(p *piece, e *element) (fills []*part) {
	var names []string
	named := map[string][]*piece{}
	for _, child := range p.children {
		name := astroSlotOf(child)
		if named[name] == nil {
			names = append(names, name)
		}
		named[name] = append(named[name], child)
	}
	if e.content != nil {
		content := e.withContent(nil)
		fills, e.content = append(fills, r.fill(p.Span, defaultSlot, nil, func() []*part { return content })), nil
	}
	for _, name := range names {
		fill := r.fill(p.Span, name, nil, func() []*part { return r.content(named[name]) })
		switch content := r.contents[fill.body.Body()]; {
		case !hasContent(content):
			fills = append(fills, slices.DeleteFunc(content, func(p *part) bool { return p.kind == textPart })...)
		case name == "":
			fill.code = r.place(node(js.Opaque, p.Span, ""))
			fallthrough
		default:
			fills = append(fills, fill)
		}
	}
	return fills
}

// astroSlotOf returns the slot that a child of a component is for, or "" if that is decided at render time.
func astroSlotOf(child *piece) string {
	if slot := child.attr("slot"); slot != nil && slot.Computed {
		return ""
	} else if slot != nil {
		return slot.Value
	}
	if child.Kind != markup.OpenBlock || len(child.children) == 0 {
		return defaultSlot
	}
	name := astroSlotOf(child.children[0])
	if slices.ContainsFunc(child.children[1:], func(other *piece) bool { return astroSlotOf(other) != name }) {
		return ""
	}
	return name
}
