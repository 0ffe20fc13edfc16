package component

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
)

func (r *reader) parseSvelte() {
	r.readPiece, r.space = r.sveltePiece, svelteSpace
	pieces := r.nest((&markup.Scanner{Reader: r.Reader, IsFramework: true, IslandAt: r.svelteIsland}).Scan())
	isApart := func(p *piece) bool {
		return p.isTag("script") || p.isTag("style") || p.Kind == markup.StartTag &&
			slices.Contains([]string{"svelte:options", "svelte:head", "svelte:window", "svelte:document", "svelte:body"}, p.Tag.Name)
	}
	apart, pieces := partition(pieces, isApart)
	for _, top := range apart {
		if !top.isTag("script") {
			continue
		}
		if statements, exported := r.scriptOf(top); top.attr("module") != nil || top.attr("context") != nil {
			r.root.Kids = append(r.root.Kids, statements...)
		} else {
			r.addSvelteScript(statements, exported)
		}
	}
	r.readTemplate(func() []*part {
		for _, code := range r.attachments {
			r.handles(code)
		}
		return append(r.content(apart), r.svelteContent(pieces)...)
	})
}

func partition(pieces []*piece, isWanted func(*piece) bool) (wanted, others []*piece) {
	for _, next := range pieces {
		if isWanted(next) {
			wanted = append(wanted, next)
		} else {
			others = append(others, next)
		}
	}
	return wanted, others
}

// addSvelteScript writes "export let a = 1" as "let {a = 1} = $$props", and "$: b = a" as "let b = a".
func (r *reader) addSvelteScript(statements []*js.Node, exported map[string]string) {
	props, declared := map[string]string{}, map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(exported)) {
		props[exported[name]] = name
	}
	for _, statement := range statements {
		for _, declarator := range statement.Kids {
			if statement.Kind != js.Declaration && statement.Kind != js.Import {
				break
			}
			js.Targets(declarator.Kids[0], func(name *js.Node) { declared[name.Text] = true })
			target, init := declarator.Kids[0], declarator.Kid(1)
			name, isProp := props[target.Text]
			if !isProp || statement.Text == "const" || init != nil && init.Kind == js.Function && init.Span == declarator.Span {
				continue
			}
			if init != nil {
				target = node(js.Assign, declarator.Span, "=", target, init)
			}
			pattern := node(js.Object, declarator.Span, "", node(js.Property, declarator.Span, name, target))
			declarator.Kids, r.exported = []*js.Node{pattern, node(js.Ident, declarator.Span, "$$props")}, append(r.exported, name)
		}
	}
	for _, statement := range statements {
		if statement.Kind == js.Statement && statement.Kids[0].Is(js.Assign, "=") {
			assignment, isNew := statement.Kids[0], true
			js.Targets(assignment.Kids[0], func(name *js.Node) {
				isNew = isNew && name.Kind == js.Ident && !declared[name.Text] && !strings.HasPrefix(name.Text, "$")
			})
			if isNew && strings.HasSuffix(strings.TrimRight(r.Text[:statement.Span.Start], ascii.Spaces), "$:") {
				statement = declaration(assignment.Kids[0], assignment.Kids[1])
			}
		}
		r.scope.Kids = append(r.scope.Kids, statement)
	}
}

func declaration(target, value *js.Node) *js.Node {
	return node(js.Declaration, target.Span, "let", node(js.Declarator, target.Span, "", target, value))
}

// svelteKeyword returns the "#if", ":else" or "@const" that the braces at an offset start with, or ""; and where their code starts.
func (r *reader) svelteKeyword(at int) (keyword string, code int) {
	from := ascii.Skip(r.Text, at+1, ascii.Spaces)
	if from < len(r.Text) && strings.IndexByte("#:/@", r.Text[from]) >= 0 {
		if name := ascii.WordAt(r.Text, from+1); name != "" {
			return r.Text[from : from+1+len(name)], from + 1 + len(name)
		}
	}
	return "", from
}

// svelteTag returns the keyword and the code of a block's arm or of a tag.
func (r *reader) svelteTag(p *piece) (keyword string, code markup.Lexemes) {
	if p.Kind == markup.Chars || p.Kind == markup.Suppression || p.Kind == markup.RawText || r.Text[p.Span.Start] != '{' {
		return "", nil
	}
	if keyword, from := r.svelteKeyword(p.Span.Start); keyword != "" {
		return keyword, r.words(source.Span{Start: from, End: p.Span.End - 1})
	}
	return "", nil
}

func (r *reader) svelteIsland(at int, where markup.Region) *markup.Island {
	if r.Text[at] != '{' || where == markup.InRawText {
		return nil
	}
	keyword, from := r.svelteKeyword(at)
	l := markup.Lexer{Text: r.Text, At: from, Language: markup.JavaScript}
	code := source.Span{Start: from, End: l.SkipTo("}")}
	if code.End < 0 {
		r.FailUnclosed(at, "{")
		return r.rest(at)
	}
	whole := source.Span{Start: at, End: code.End + 1}
	var tokens []markup.Token
	switch {
	case keyword == "":
		if tokens = r.interpolation(code); where != markup.InText {
			r.inValues = append(r.inValues, markup.Token{Span: whole, Code: code})
		}
	case keyword == "@attach":
		r.attachments = append(r.attachments, code)
	case keyword[0] == '/':
		tokens = markup.Closes(keyword[1:])
	case keyword[0] == ':':
		tokens = markup.Arm(false)
	case keyword[0] == '#':
		tokens = markup.Opens(keyword[1:], markup.IfBlock)
	case keyword == "@html", keyword == "@render", keyword == "@const" && where == markup.InText:
		tokens = markup.TokenOf(markup.MarkupHole)
	}
	return markup.NewIsland(whole, tokens...)
}

// svelteContent reads siblings. Their constants and snippets are declared for all of them, and leave no gap in the text.
func (r *reader) svelteContent(pieces []*piece) []*part {
	_, pieces = r.declare(pieces)
	return r.content(pieces)
}

// declare declares the constants and snippets among pieces. It returns the snippets as fills, and the other pieces.
func (r *reader) declare(pieces []*piece) (snippets []*part, others []*piece) {
	for _, next := range pieces {
		switch keyword, code := r.svelteTag(next); {
		case keyword == "@const":
			if list := r.parameters(spanOf(code)); list != nil && len(list.Kids) > 0 {
				target, value := list.Kids[0], node(js.Opaque, next.Span, "")
				if target.Kind == js.Assign {
					target, value = target.Kids[0], target.Kids[1]
				}
				r.scope.Kids = append(r.scope.Kids, declaration(target, value))
			}
		case keyword == "#snippet" && len(code) > 0:
			parameters := code[max(slices.IndexFunc(code, func(word markup.Lexeme) bool { return word.Text == "(" }), 0):].Bare()
			body := r.body(next.Span, r.parameters(spanOf(parameters)), func() []*part { return r.svelteContent(next.children) })
			r.scope.Kids = append(r.scope.Kids, declaration(node(js.Ident, code[0].Span, code[0].Text), body))
			snippets = append(snippets, &part{kind: fillPart, span: next.Span, text: code[0].Text, body: body, mayRepeat: true})
		default:
			others = append(others, next)
		}
	}
	return snippets, others
}

func (r *reader) sveltePiece(p *piece) *part {
	if p.Kind == markup.StartTag {
		return r.svelteElement(p)
	}
	content := func() []*part { return r.svelteContent(p.children) }
	read := &part{kind: groupPart, span: p.Span}
	switch keyword, code := r.svelteTag(p); keyword {
	case "":
		return nil
	case "@html":
		return &part{kind: htmlPart, span: p.Span, code: r.expression(spanOf(code))}
	case "@render":
		r.toolHolders++
		// In the program it is a list of the snippet and its arguments, since a snippet only reads those, as a component does.
		call := r.expression(spanOf(code))
		if call.Kind == js.Call {
			call.Kind = js.Array
		}
		return &part{kind: markupPart, span: p.Span, code: call}
	case "#each":
		list, names := splitEach(code)
		items := r.parseExpression(spanOf(list))
		if (items.Kind == js.Call || items.Kind == js.New) && items.Kids[0].Text == "Array" {
			items = node(js.Array, items.Span, "", node(js.Spread, items.Span, "", items)) // Svelte doesn't skip holes.
		}
		read = r.loop(p.Span, items, r.eachParameters(names), content)
	case "#await", ":then", ":catch":
		if keyword == "#await" {
			code = code[cmp.Or(code.Find("then", "catch")+1, len(code)):]
		}
		read.kind, read.children = ifPart, []*part{r.fill(p.Span, "", r.parameters(spanOf(code)), content)}
	default:
		if keyword == ":else" && len(code) > 0 {
			keyword, code = "#if", code[1:]
		}
		if keyword == "#if" {
			read.kind, read.code = ifPart, r.expression(spanOf(code))
		}
		read.children = r.scoped(p.Span, content)
	}
	if p.next != nil {
		read.otherwise = r.piecePart(p.next)
	}
	return read
}

// splitEach takes apart "list as item, index (key)". Without an item, names start with the comma.
func splitEach(code markup.Lexemes) (list, names markup.Lexemes) {
	as := -1
	for i := 0; i < len(code); i = code.After(i) {
		if code.At(i) == "as" {
			as = i
		}
	}
	if comma := code.Find(","); as < 0 && comma >= 0 {
		list, names = code[:comma], code[comma:]
	} else if as < 0 {
		return code, nil
	} else {
		list, names = code[:as], code[as+1:]
	}
	if key := names.Find("("); key >= 0 {
		names = names[:key]
	}
	return list, names
}

func (r *reader) eachParameters(names markup.Lexemes) *js.Node {
	if len(names) < 2 || names.At(0) != "," {
		return r.parameters(spanOf(names))
	}
	list := r.parameters(spanOf(names[1:]))
	list.Kids = slices.Insert(list.Kids, 0, node(js.Empty, names[0].Span, ""))
	return list
}

func (r *reader) svelteElement(p *piece) *part {
	t := p.Tag
	e := &element{Tag: t, name: t.Name}
	t.Component = isComponentName(t.Name) || slices.Contains([]string{"slot", "svelte:component", "svelte:element", "svelte:self"}, t.Name)
	for _, written := range t.Attrs {
		r.readSvelteAttr(e, written)
	}
	switch {
	case t.Name == "slot":
		return r.elementPart(slotPart, e, r.svelteContent(p.children))
	case !t.Component && strings.HasPrefix(t.Name, "svelte:"):
		children := r.scoped(p.Span, func() []*part { return r.svelteContent(p.children) })
		return &part{kind: groupPart, span: p.Span, children: children}
	case !t.Component, t.Name == "svelte:element":
		children := r.scoped(p.Span, func() []*part { return r.svelteContent(p.children) })
		return r.elementPart(elementPart, e, children)
	case e.code == nil:
		e.code = r.name(p.Span, t.Name)
	}
	fills := r.scoped(p.Span, func() []*part { return r.svelteFills(p) })
	return r.elementPart(elementPart, e, fills)
}

// svelteFills returns the snippets and the content for slots within a component's tag.
func (r *reader) svelteFills(p *piece) []*part {
	named, rest := partition(p.children, func(child *piece) bool { return child.attr("slot") != nil })
	snippets, rest := partition(rest, func(child *piece) bool { return child.Kind == markup.OpenBlock && child.Text == "snippet" })
	fills, _ := r.declare(snippets)
	for _, child := range named {
		slot := child.attr("slot")
		fills = append(fills, r.fill(slot.Span, slot.Value, r.letParameters(child.Tag), func() []*part { return r.content([]*piece{child}) }))
	}
	// <svelte:fragment let:item> takes the props of the default slot, as the component's tag may.
	taker := p.Tag
	for _, child := range rest {
		if child.isTag("svelte:fragment") && r.letParameters(child.Tag) != nil {
			taker = child.Tag
		}
	}
	fill := r.fill(p.Span, defaultSlot, r.letParameters(taker), func() []*part { return r.svelteContent(rest) })
	if content := r.contents[fill.body.Body()]; !hasContent(content) {
		return append(fills, content...)
	}
	return append(fills, fill)
}

// letParameters returns the pattern that a tag's let: directives make, or nil.
func (r *reader) letParameters(t *markup.Tag) *js.Node {
	pattern := node(js.Object, t.Place, "")
	for _, written := range t.Attrs {
		if name, isLet := strings.CutPrefix(written.Name, "let:"); isLet {
			target := node(js.Ident, written.Span, name)
			if alias := r.parameters(written.Code); alias != nil && len(alias.Kids) > 0 {
				target = alias.Kids[0]
			}
			pattern.Kids = append(pattern.Kids, node(js.Property, written.Span, name, target))
		}
	}
	if len(pattern.Kids) == 0 {
		return nil
	}
	return node(js.List, t.Place, "", pattern)
}

func (r *reader) readSvelteAttr(e *element, written markup.Attr) {
	switch directive, name, _ := strings.Cut(written.Name, ":"); {
	case directive == "bind" && name != "":
		r.readSvelteBinding(e, name, written)
	case directive == "on" && written.Code.End > 0:
		r.expression(written.Code)
	case written.Name == "this" && e.Component:
		e.isDynamic, e.code = true, r.place(node(js.String, written.Span, written.Value))
		if written.Code.End > 0 {
			e.code = r.expression(written.Code)
		} else if written.Computed {
			e.code = nil
		}
	case written.Name == "slot":
	case name == "" || !slices.Contains([]string{"on", "use", "class", "style", "transition", "in", "out", "animate", "let"}, directive):
		r.keep(e, written)
	case directive == "use":
		r.addAction(e, action{name: name}, written, name, written.Code)
	}
}

func (r *reader) readSvelteBinding(e *element, name string, written markup.Attr) {
	target := node(js.Ident, written.Span, name)
	if written.Code.End > 0 {
		target = r.parseExpression(written.Code)
	}
	switch r.assigns(target); {
	case name == "this":
		e.ref = target
	case e.Component:
		e.computed(name, written)
	case name == "value":
		e.model = &written
	case name == "innerHTML":
		e.holds(htmlPart, written.Span, nil)
	case name == "textContent", name == "innerText":
		e.holds(valuePart, written.Span, nil)
	}
}

// svelteSpace trims white space as Svelte 5 does: all of it at an edge, and to one space beside an element.
func svelteSpace(parts []string, before, after neighbour) (string, bool) {
	var joined strings.Builder
	spaced := false
	for i, part := range parts {
		if trimmed := strings.TrimLeft(part, ascii.Spaces); i > 0 || before != expression {
			spaced, part = spaced || trimmed != part, trimmed
		}
		if part == "" {
			continue
		}
		trimmed := part
		if i < len(parts)-1 || after != expression {
			trimmed = strings.TrimRight(part, ascii.Spaces)
		}
		if spaced && (before != edge || joined.Len() > 0) {
			joined.WriteByte(' ')
		}
		joined.WriteString(trimmed)
		spaced = trimmed != part
	}
	if spaced && after != edge && (before != edge || joined.Len() > 0) {
		joined.WriteByte(' ')
	}
	return joined.String(), false
}
