package component

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// reader parses one file into a template.
type reader struct {
	*markup.Reader
	*template
	composer js.Composer

	// readPiece returns the part of an element or a block, or nil for a plain hole.
	readPiece func(*piece) *part
	// space returns the text that a run of source text gives. The run has several
	// parts if comments divide it. It is loose if settings may change its white space.
	space func(parts []string, before, after neighbour) (text string, isLoose bool)
	// interpolates is the kind of part that an expression in text is.
	interpolates partKind
	// inValues are the expressions within quoted values, in order.
	inValues []markup.Token
	// attachments are the expressions of Svelte's {@attach}.
	attachments []source.Span

	// root has the statements of the module, and scope those of the markup that is being read.
	root, scope *js.Node
	// lists has the name of the list that each item of the loops around is from.
	lists map[string]string
	// isVerbatim is set inside <pre>, where white space stays.
	isVerbatim bool
	// toolHolders counts the forms, components and slots so far.
	toolHolders int
}

func newReader(file *markup.Reader, syntax string) *reader {
	whole := source.Span{End: len(file.Text)}
	r := &reader{
		Reader: file, template: &template{syntax: syntax, contents: map[*js.Node][]*part{}, boundKeys: map[string][]string{}, handed: map[string][]handover{}},
		composer: js.Composer{File: file.File, Directive: html.Directive}, interpolates: valuePart, lists: map[string]string{},
		root: node(js.Block, whole, ""), scope: node(js.Block, whole, ""),
	}
	r.function = node(js.Function, whole, "=>", node(js.Empty, whole, ""), node(js.List, whole, ""), r.scope)
	return r
}

func (r *reader) finish() *template {
	r.root.Kids = append(r.root.Kids, r.function)
	r.program = r.composer.Program(r.root)
	r.program.Exports["default"] = js.Export{Node: r.function}
	return r.template
}

func node(kind js.Kind, span source.Span, text string, kids ...*js.Node) *js.Node {
	return &js.Node{Kind: kind, Span: span, Text: text, Kids: kids}
}

// script parses one of the file's scripts. One that can't be parsed has no statements.
func (r *reader) script(span source.Span, lang *markup.Attr) (statements []*js.Node, exported map[string]string) {
	dialect := js.Types
	if lang != nil && strings.HasSuffix(lang.Value, "sx") {
		dialect |= js.JSX
	}
	block, exported := r.composer.Script(span, dialect)
	if block == nil {
		r.isBroken = true
		return nil, nil
	}
	r.scripts = append(r.scripts, span)
	return block.Kids, exported
}

// scriptOf is [reader.script] for a script element.
func (r *reader) scriptOf(element *piece) ([]*js.Node, map[string]string) {
	if r.isBroken = r.isBroken || element.attr("src") != nil; len(element.children) == 0 {
		return nil, nil
	}
	return r.script(element.children[0].Span, element.attr("lang"))
}

// readTemplate reads the top level of the markup, which sees the scripts that were added before.
func (r *reader) readTemplate(read func() []*part) {
	r.parts = r.contents[r.place(r.fragment(r.root.Span, read))]
}

// place puts code in the scope of the markup that is being read, and returns it.
func (r *reader) place(code *js.Node) *js.Node {
	r.scope.Kids = append(r.scope.Kids, node(js.Slot, code.Span, "", code))
	return code
}

// block reads parts that have a scope of their own.
func (r *reader) block(span source.Span, read func() []*part) (*js.Node, []*part) {
	outer, inner := r.scope, node(js.Block, span, "")
	r.scope = inner
	parts := read()
	r.scope = outer
	return inner, parts
}

// scoped is [reader.block] within the scope that is being read.
func (r *reader) scoped(span source.Span, read func() []*part) []*part {
	scope, parts := r.block(span, read)
	r.scope.Kids = append(r.scope.Kids, scope)
	return parts
}

// fragment reads markup as a value.
func (r *reader) fragment(span source.Span, read func() []*part) *js.Node {
	scope, parts := r.block(span, read)
	value := node(js.Element, span, "", node(js.Empty, span, ""), node(js.List, span, ""), scope)
	r.contents[value] = parts
	return value
}

// body reads markup as a function. parameters may be nil.
func (r *reader) body(span source.Span, parameters *js.Node, read func() []*part) *js.Node {
	parameters = cmp.Or(parameters, node(js.List, span, ""))
	outer := r.lists
	r.lists = maps.Clone(outer)
	js.Targets(parameters, func(name *js.Node) { delete(r.lists, name.Text) })
	content := r.fragment(span, read)
	r.lists = outer
	return node(js.Function, span, "=>", node(js.Empty, span, ""), parameters, content)
}

// parameters parses the names that a loop or a slot declares. If that fails, each word is taken for one of unknown value.
func (r *reader) parameters(span source.Span) *js.Node {
	if span.End == 0 {
		return nil
	}
	if list := r.composer.Parameters(span); list != nil {
		return list
	}
	return r.unknownParameters(span)
}

func (r *reader) unknownParameters(span source.Span) *js.Node {
	unknown := node(js.Object, span, "")
	for _, name := range r.namesIn(span) {
		unknown.Kids = append(unknown.Kids, node(js.Property, span, "", name, node(js.Opaque, span, "")))
	}
	return node(js.List, span, "", unknown)
}

func (r *reader) namesIn(span source.Span) (names []*js.Node) {
	endsName := func(c rune) bool { return c < utf8.RuneSelf && c != '$' && !ascii.IsWordByte(byte(c)) }
	for word := range strings.FieldsFuncSeq(r.File.Slice(span), endsName) {
		names = append(names, node(js.Ident, span, word))
	}
	return names
}

// loop returns a loop over list, which may be nil. In the program it is list.map(body), so that what changes an item changes the list.
func (r *reader) loop(span source.Span, list, parameters *js.Node, read func() []*part) *part {
	body := r.body(span, parameters, func() []*part {
		if list != nil && list.Kind == js.Ident && parameters != nil && len(parameters.Kids) > 0 && parameters.Kids[0].Kind == js.Ident {
			r.lists[parameters.Kids[0].Text] = list.Text
		}
		return read()
	})
	r.place(node(js.Call, span, "", node(js.Member, span, "map", cmp.Or(list, node(js.Opaque, span, ""))), body))
	return &part{kind: loopPart, span: span, code: list, body: body}
}

// fill returns content for a component's slot.
func (r *reader) fill(span source.Span, name string, parameters *js.Node, read func() []*part) *part {
	return &part{kind: fillPart, span: span, text: name, body: r.place(r.body(span, parameters, read))}
}

// parseExpression returns an expression that is in no scope yet. One that can't be read is Opaque.
func (r *reader) parseExpression(span source.Span) *js.Node {
	if r.Recorder != nil {
		r.LexSpan(span, markup.JavaScript)
	}
	code := r.composer.Expression(span)
	// In Vue and Angular a character reference would have to be decoded first. In a literal, it can be afterwards.
	text, decodes := r.File.Slice(span), r.syntax == dom.Vue || r.syntax == dom.Angular
	if code != nil && decodes && r.DecodeValue(text) != strings.ReplaceAll(text, "\r\n", "\n") {
		if !r.words(span).IsLiteral() {
			return node(js.Opaque, span, "", code)
		}
		code.Walk(func(n *js.Node) bool {
			n.Text = r.DecodeValue(n.Text)
			return true
		})
	}
	return cmp.Or(code, node(js.Opaque, span, ""))
}

func (r *reader) expression(span source.Span) *js.Node { return r.place(r.parseExpression(span)) }

// assigns notes that the framework assigns to something, as for a two-way binding.
// If that is a property of a loop's item, the rest of the item stays known.
func (r *reader) assigns(target *js.Node) {
	if item := target.Kid(0); target.Kind == js.Member && target.Text != "" && item.Kind == js.Ident && r.lists[item.Text] != "" {
		r.boundKeys[r.lists[item.Text]] = append(r.boundKeys[r.lists[item.Text]], target.Text)
		return
	}
	r.place(node(js.Assign, target.Span, "=", target, node(js.Opaque, target.Span, "")))
}

// handles notes what the handler of an event may change.
func (r *reader) handles(span source.Span) {
	if statements := r.composer.Statements(span); statements != nil {
		r.place(node(js.Function, span, "=>", node(js.Empty, span, ""), node(js.List, span, ""), statements))
		return
	}
	for _, name := range r.namesIn(span) {
		r.assigns(name)
	}
}

// name returns the expression that a component's name such as Form.Field is.
func (r *reader) name(span source.Span, text string) *js.Node {
	return r.place(r.parseName(span, text))
}

func (r *reader) parseName(span source.Span, text string) *js.Node {
	first, rest, _ := strings.Cut(text, ".")
	code := node(js.Ident, span, first)
	for key := range strings.FieldsFuncSeq(rest, func(c rune) bool { return c == '.' }) {
		code = node(js.Member, span, key, code)
	}
	return code
}

// elementPart returns the part of an element, a component or a slot.
func (r *reader) elementPart(kind partKind, e *element, children []*part) *part {
	read := &part{kind: kind, span: e.Place, element: e, children: e.withContent(children)}
	if e.name == "form" || e.Component {
		r.toolHolders++
	}
	r.noteHandovers(e)
	if slices.ContainsFunc(e.bindings, func(b binding) bool { return markup.StartsDeclaration(b.Name) }) {
		r.forms = append(r.forms, read)
	}
	return read
}

// bind gives the element the attribute name with the value of an expression.
func (r *reader) bind(e *element, name string, written markup.Attr, code source.Span) *binding {
	written.Name = name
	bound := binding{Attr: written, code: r.expression(code)}
	mayBeLiteral := slices.Contains([]js.Kind{js.String, js.Template, js.Number, js.Unary, js.Keyword}, bound.code.Kind)
	if !mayBeLiteral {
		code = source.Span{}
	}
	if words := r.words(code); words.IsLiteral() {
		bound.literal = source.Span{Start: words[0].Span.Start, End: words[len(words)-1].Span.End}
		if words[0].Kind == markup.QuotedLexeme {
			bound.literal = source.Span{Start: bound.literal.Start + 1, End: bound.literal.End - 1}
		}
	}
	e.bindings = append(e.bindings, bound)
	return &e.bindings[len(e.bindings)-1]
}

// add gives the element an attribute as it is written.
func (e *element) add(written markup.Attr) { e.bindings = append(e.bindings, binding{Attr: written}) }

// computed gives the element an attribute whose value, if it has one, is set by a directive.
func (e *element) computed(name string, by markup.Attr) {
	by.Name, by.Computed, by.Optional = name, true, true
	e.add(by)
}

// holds replaces the element's content with what code gives.
func (e *element) holds(kind partKind, span source.Span, code *js.Node) {
	e.content = &part{kind: kind, span: span, code: code}
}

func (e *element) withContent(children []*part) []*part {
	if e.content == nil {
		return children
	}
	return append([]*part{e.content}, children...)
}

// keep gives the element an attribute or a spread of Svelte or Astro, with the expressions in its value.
func (r *reader) keep(e *element, written markup.Attr) {
	if written.Code.End > 0 {
		r.bind(e, written.Name, written, written.Code)
		return
	}
	e.add(written)
	value := written.ValueSpan
	first, _ := slices.BinarySearchFunc(r.inValues, value.Start, func(t markup.Token, at int) int { return t.Span.Start - at })
	text, at := node(js.Template, value, ""), value.Start
	addText := func(end int) { text.Kids = append(text.Kids, node(js.String, value, r.DecodeValue(r.Text[at:end]))) }
	for _, hole := range r.inValues[first:] {
		if hole.Span.End > value.End {
			break
		}
		addText(hole.Span.Start)
		orNothing := node(js.Binary, hole.Span, "??", r.parseExpression(hole.Code), node(js.String, hole.Span, ""))
		text.Kids, at = append(text.Kids, orNothing), hole.Span.End
	}
	if len(text.Kids) > 0 {
		addText(value.End)
		e.bindings[len(e.bindings)-1].code = r.place(text)
	}
}

// interpolation returns the token of a JavaScript expression in text.
func (r *reader) interpolation(code source.Span) []markup.Token {
	words, notes := r.LexSpan(code, markup.JavaScript)
	if len(words) == 0 {
		return notes
	}
	return append(notes, markup.Token{Kind: markup.TextHole, Code: code})
}

// rest is the island that takes what is left of a template which can't be read on.
func (r *reader) rest(start int) *markup.Island {
	return markup.NewIsland(source.Span{Start: start, End: len(r.Text)})
}

// mustache reads the {{ expression }} that starts at at, if one does.
func (r *reader) mustache(at int) *markup.Island {
	if !strings.HasPrefix(r.Text[at:], "{{") {
		return nil
	}
	end := ascii.Index(r.Text, at+len("{{"), "}}")
	if end < 0 {
		r.FailUnclosed(at, "{{")
		return r.rest(at)
	}
	code := source.Span{Start: at + len("{{"), End: end}
	if words, _ := r.LexSpan(code, markup.JavaScript); holdsEndTag(words) {
		r.FailUnclosed(at, "{{")
	}
	return markup.NewIsland(source.Span{Start: at, End: end + len("}}")}, r.interpolation(code)...)
}

// holdsEndTag shows that an expression has run on into the markup, up to the end of a later one.
func holdsEndTag(p markup.Lexemes) bool {
	for i, next := range p {
		if next.Text == "<" && p.At(i+1) == "/" || next.Text == "{" && p.At(i+1) == "{" {
			return true
		}
	}
	return false
}

// words returns the lexemes of some code, without recording them as tokens.
func (r *reader) words(span source.Span) markup.Lexemes { return wordsOf(r.Text, span) }

func wordsOf(text string, span source.Span) markup.Lexemes {
	words, _ := (&markup.Reader{Text: text}).LexSpan(span, markup.JavaScript)
	return words
}

// spanOf returns the place of some words, or the zero span if there are none.
func spanOf(words markup.Lexemes) source.Span {
	if len(words) == 0 {
		return source.Span{}
	}
	return source.Span{Start: words[0].Span.Start, End: words[len(words)-1].Span.End}
}
