package component

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// parseAngular reads no script. The names in a template are a class's members, which may change.
func (r *reader) parseAngular(from int) {
	r.readPiece, r.space = r.angularPiece, angularSpace
	blocks := 0
	s := &markup.Scanner{Reader: r.Reader, IsFramework: true, At: from}
	s.IslandAt = func(at int, where markup.Region) *markup.Island {
		if where != markup.InText {
			return nil
		}
		switch rest := r.Text[at:]; {
		case rest[0] == '@':
			found := r.angularBlock(at)
			if found != nil && len(found.Tokens) > 0 {
				blocks++
			}
			return found
		case rest[0] == '}' && blocks > 0:
			blocks--
			return markup.NewIsland(source.Span{Start: at, End: at + 1}, markup.Closes("")...)
		case r.Escaped && strings.HasPrefix(rest, "${"):
			return r.bracedHole(at, at+1, markup.MarkupHole)
		case rest[0] == '{' && !strings.HasPrefix(rest, "{{"):
			return r.bracedHole(at, at, markup.TextHole) // A plural or select message.
		}
		return r.mustache(at)
	}
	r.readTemplate(func() []*part { return r.content(r.nest(s.Scan())) })
}

// bracedHole returns a hole from start to the "}" that matches the "{" at open.
func (r *reader) bracedHole(start, open int, what markup.Kind) *markup.Island {
	depth := 0
	for at := open; at < len(r.Text); at++ {
		switch r.Text[at] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return markup.NewIsland(source.Span{Start: start, End: at + 1}, markup.TokenOf(what)...)
		}
	}
	r.FailUnclosed(start, "{")
	return r.rest(start)
}

// angularBlock reads the start of a block such as "@if (…) {", or a "@let".
func (r *reader) angularBlock(start int) *markup.Island {
	name := ascii.WordAt(r.Text, start+1)
	if !slices.Contains([]string{"if", "else", "for", "empty", "switch", "case", "default", "defer", "placeholder", "loading", "error", "let"}, name) {
		return nil
	}
	l := markup.Lexer{Text: r.Text, At: start + 1 + len(name), Language: markup.JavaScript}
	if name == "let" {
		l.SkipTo(";")
		return markup.NewIsland(source.Span{Start: start, End: l.At})
	}
	if l.At = ascii.Skip(r.Text, l.At, ascii.Spaces); ascii.WordAt(r.Text, l.At) == "if" {
		l.At = ascii.Skip(r.Text, l.At+len("if"), ascii.Spaces)
	}
	hasCondition := strings.HasPrefix(r.Text[l.At:], "(")
	if hasCondition {
		if l.At++; l.SkipTo(")") < 0 {
			r.FailUnclosed(start, "@"+name+" (")
		}
		l.At = ascii.Skip(r.Text, l.At, ascii.Spaces)
	}
	switch {
	case strings.HasPrefix(r.Text[l.At:], "{"):
		l.At++
	case hasCondition:
		// Several cases may share one body.
		return markup.NewIsland(source.Span{Start: start, End: l.At})
	default:
		return nil
	}
	how := markup.IfBlock
	if name == "for" {
		how = markup.LoopBlock
	}
	return markup.NewIsland(source.Span{Start: start, End: l.At}, markup.Opens(name, how)...)
}

// reflected are the properties, beside the boolean ones, whose binding sets an attribute that tools depend on.
// Any other is an input of a directive.
var reflected = strings.Fields("name type value id for htmlfor min max step pattern action method formaction formmethod " +
	"placeholder title autocomplete tabindex class style minlength maxlength size")

func (r *reader) angularPiece(p *piece) *part {
	switch p.Kind {
	case markup.StartTag:
		return r.angularElement(p)
	case markup.OpenBlock:
		return r.angularBranch(p.Span, p.Block == markup.LoopBlock, r.content(p.children))
	default:
		return nil
	}
}

func (r *reader) angularBranch(span source.Span, isLoop bool, children []*part) *part {
	if isLoop {
		return r.loop(span, nil, nil, func() []*part { return children })
	}
	return &part{kind: ifPart, span: span, children: children}
}

func (r *reader) angularElement(p *piece) *part {
	t := p.Tag
	e := &element{Tag: t, name: t.Name}
	t.Component = strings.Contains(t.Name, "-")
	var condition, loop source.Span
	if t.Name == "ng-template" {
		loop = t.Place
	}
	for _, written := range t.Attrs {
		name := strings.TrimPrefix(strings.Trim(written.Name, "[]()*"), "bind-")
		isBound := written.Name[0] == '[' || strings.HasPrefix(written.Name, "bind-")
		switch {
		case strings.HasSuffix(name, "Outlet"), name == "innerHTML", name == "innerHtml", name == "outerHTML":
			e.holds(htmlPart, written.Span, nil)
		case name == "textContent", name == "innerText", name == "translate" && written.Value != "no" && written.Value != "yes":
			e.holds(valuePart, written.Span, nil)
		case written.Name[0] == '*' && slices.Contains([]string{"ngIf", "ngSwitchCase", "ngSwitchDefault"}, name):
			condition = written.Span
		case written.Name[0] == '*':
			loop = written.Span
		case isBound && (name == "field" || name == "formField"):
			t.AddSpread(written.Span) // Signal forms set the name and the constraints.
		case name == "ngValue":
			e.computed("value", written)
		case slices.Contains([]string{"ngModel", "formControl", "formControlName"}, name):
			written.Name = modelAttr
			e.add(written)
		case isBound || strings.Contains(written.Value, "{{") || r.Escaped && strings.Contains(written.Value, "${"):
			r.bindAngular(e, name, written, isBound)
		case written.Name[0] != '(' && written.Name[0] != '#':
			e.add(written)
		}
	}
	read := r.elementPart(elementPart, e, r.content(p.children))
	if t.Name == "ng-container" || t.Name == "ng-template" {
		read.kind = groupPart
	}
	if span := cmp.Or(loop, condition); span.End > 0 {
		return r.angularBranch(span, span == loop, []*part{read})
	}
	return read
}

// modelAttr marks a control that Angular's forms manage.
const modelAttr = "ng-model"

func (r *reader) bindAngular(e *element, name string, written markup.Attr, isBound bool) {
	name, isAttr := strings.CutPrefix(name, "attr.")
	if dom.Lower(name) == "htmlfor" {
		name = "for"
	}
	switch {
	case !isBound:
		written.Name, written.Computed = name, true
		e.add(written)
	case isAttr || strings.HasPrefix(name, "aria-"):
		r.bind(e, name, written, written.ValueSpan).isText = true
	case !slices.Contains(reflected, dom.Lower(name)) && dom.BooleanProperty(dom.Lower(name)) == "":
	case e.name != "option" && slices.Contains([]string{"name", "value", "pattern", "disabled"}, name):
		// A forms directive takes these for itself, or reads them in its own way.
		e.computed(name, written)
	default:
		r.bind(e, name, written, written.ValueSpan)
	}
}

// bindMultipleSelects notes that Angular's forms rewrite the value of each option in a multiple select.
func bindMultipleSelects(root *dom.Node) {
	root.Walk(func(n *dom.Node) bool {
		model := n.Attr(modelAttr)
		if !n.Is("select") || model == nil || n.Attr("multiple") == nil {
			return true
		}
		for option := range n.All() {
			if value := option.Attr("value"); value != nil {
				value.Computed = true
			}
		}
		return false
	})
}

// angularSpace drops text that is only white space, and shortens longer runs of it to one space.
func angularSpace(parts []string, before, after neighbour) (string, bool) {
	var text strings.Builder
	for _, part := range parts {
		if strings.Trim(part, ascii.Spaces) != "" || before == expression || after == expression {
			text.WriteString(strings.ReplaceAll(collapse(part, 2), "&ngsp;", " "))
		}
	}
	return text.String(), false
}

// AddInlineTemplates adds the `template:` strings of the Angular components in a script to its document.
func AddInlineTemplates(document *dom.Document) error {
	text := document.File.Text
	if !strings.Contains(text, "@Component") || !markup.DeclaresTool(text) {
		return nil
	}
	var templates []source.Span
	l := markup.Lexer{Text: text, Language: markup.JavaScript}
	var recent [2]string
	for depth, next := 0, l.Next(); next.Kind != markup.EndOfCode; next = l.Next() {
		if next.Kind == markup.CommentLexeme {
			continue
		}
		if depth > 0 || recent[1] == "@Component" {
			depth += next.Nests()
		}
		if depth == 2 && recent == [...]string{"template", ":"} && next.Kind == markup.QuotedLexeme && markup.DeclaresTool(next.Text) {
			templates = append(templates, source.Span{Start: next.Span.Start + 1, End: next.Span.End - 1})
		}
		recent = [...]string{recent[1], next.Text}
	}
	document.Freeze(templates)
	for _, span := range templates {
		file := &markup.Reader{File: document.File, Text: text[:span.End], Escaped: true}
		t, root := parse(file, dom.Angular, span.Start, ""), &dom.Node{}
		if file.Fault != nil {
			return file.Fault
		}
		renderPage(file, t, root, &dom.Branch{Span: span, Apart: true})
		for _, child := range root.Children {
			document.Root.Append(child)
		}
	}
	return nil
}
