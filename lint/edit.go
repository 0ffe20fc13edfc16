package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/dom"
)

const htmlSpace = " \t\r\n\f"

// newFix returns the fix that makes the edits, or nil if there are none.
func newFix(title string, edits ...Edit) *Fix {
	if len(edits) == 0 {
		return nil
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Span.Start - b.Span.Start })
	return &Fix{Title: title, Edits: slices.Compact(edits)}
}

// editsOf turns the result of an edit helper into a list, which is empty if the edit can't be made.
func editsOf(edit Edit, ok bool) []Edit {
	if !ok {
		return nil
	}
	return []Edit{edit}
}

// removeAttr returns the edit that deletes an attribute with the white space
// before it, and false if the attribute isn't written in the tag.
func (p *pass) removeAttr(element *compiler.Node, name string) (Edit, bool) {
	attr := element.Attr(name)
	if attr == nil || attr.NameSpan.End == 0 {
		return Edit{}, false
	}
	const longestComment = 200
	text, span := p.page.Document.File.Text, attr.Span
	// In minified markup the next attribute may follow with no space of its own.
	if span.End < len(text) && strings.IndexByte(htmlSpace+">", text[span.End]) >= 0 {
		start := len(strings.TrimRight(text[:span.Start], htmlSpace))
		// A line comment in a JSX tag needs its line end, and "/>" would close an SVG element.
		previous := text[max(start-longestComment, 0):start]
		previous = previous[strings.LastIndexAny(previous, "\r\n")+1:]
		if !strings.HasSuffix(previous, "/") && (p.isHTML() || !strings.Contains(previous, "// ")) {
			span.Start = start
		}
	}
	return Edit{Span: span}, true
}

// renameAttr returns the edit that renames an attribute. A prefix that binds it, such as Vue's colon, stays.
func (p *pass) renameAttr(element *compiler.Node, name, newName string) (Edit, bool) {
	attr := element.Attr(name)
	if attr == nil || element.Attr(newName) != nil || attr.NameSpan.End-attr.NameSpan.Start < len(name) {
		return Edit{}, false
	}
	span := compiler.Span{Start: attr.NameSpan.End - len(name), End: attr.NameSpan.End}
	// In a shorthand such as Svelte's {name}, the name is the value too.
	isShorthand := attr.Computed && (attr.ValueSpan.End == 0 || attr.ValueSpan.Start < span.End)
	return Edit{Span: span, Text: newName}, !isShorthand && strings.EqualFold(p.source(span), name)
}

// setAttr returns the edit that gives an attribute a literal value, and false
// if that can't be written safely in the file's syntax. origin is the source
// text that the value came from, if any.
func (p *pass) setAttr(element *compiler.Node, name, value, origin string) (Edit, bool) {
	// What a template engine might act on is safe only where it was plain text before.
	if !p.isHTML() && strings.ContainsFunc(value, func(r rune) bool {
		return strings.ContainsRune("{}<>@$`", r) && !strings.ContainsRune(origin, r)
	}) {
		return Edit{}, false
	}
	if p.sharesTag(element) {
		return Edit{}, false
	}
	if attr := element.Attr(name); attr != nil {
		switch mark, plain := p.quoteMark(attr); {
		case !plain:
			return Edit{}, false
		case mark != 0:
			return Edit{Span: attr.ValueSpan, Text: p.escape(value, mark)}, true
		}
		return Edit{Span: compiler.Span{Start: attr.NameSpan.End, End: attr.Span.End}, Text: `="` + p.escape(value, '"') + `"`}, true
	}

	at, mark := element.Span.Start+len("<")+len(element.Name), '"'
	if at >= element.Span.End || !strings.EqualFold(p.source(compiler.Span{Start: element.Span.Start, End: at}), "<"+element.Name) {
		return Edit{}, false
	}
	for i := range element.Attrs {
		if own, plain := p.quoteMark(&element.Attrs[i]); plain && own != 0 {
			at, mark = element.Attrs[i].Span.End, own
		}
	}
	text := fmt.Sprintf(" %s=%c%s%c", name, mark, p.escape(value, mark), mark)
	return Edit{Span: compiler.Span{Start: at, End: at}, Text: text}, true
}

// sharesTag reports whether one tag gives several elements, as a loop over a constant does.
func (p *pass) sharesTag(element *compiler.Node) bool {
	if p.tags == nil && !p.isHTML() {
		p.tags = map[compiler.Span]int{}
		for node := range p.nodes {
			if node.Kind == dom.Element {
				p.tags[node.Span]++
			}
		}
	}
	return p.tags[element.Span] > 1
}

// valueSource returns an attribute's value as it is written.
func (p *pass) valueSource(element *compiler.Node, name string) string {
	if attr := element.Attr(name); attr != nil {
		return p.source(attr.ValueSpan)
	}
	return ""
}

// quoteMark reports whether an attribute is written as plain HTML, and with which quote, or 0 for none.
func (p *pass) quoteMark(attr *dom.Attr) (rune, bool) {
	if attr.Computed || attr.Optional || attr.Span.End == 0 || attr.NameSpan.Start != attr.Span.Start ||
		!strings.EqualFold(p.source(attr.NameSpan), attr.Name) {
		return 0, false
	}
	if attr.ValueSpan.Start < attr.NameSpan.End {
		return 0, attr.Span.End == attr.NameSpan.End
	}
	switch strings.Join(strings.Fields(p.source(compiler.Span{Start: attr.NameSpan.End, End: attr.ValueSpan.Start})), "") {
	case `="`:
		return '"', true
	case `='`:
		return '\'', true
	case "=":
		return 0, true
	}
	return 0, false
}

// escape writes value for a place between two of the quote mark. A file that
// is all ASCII stays so, since nothing shows what encoding it is served in.
func (p *pass) escape(value string, mark rune) string {
	if p.onlyASCII == nil {
		p.onlyASCII = new(!strings.ContainsFunc(p.page.Document.File.Text, func(r rune) bool { return r >= utf8.RuneSelf }))
	}
	var out strings.Builder
	for i, r := range value {
		switch {
		case r == '&' && startsReference(value[i:]):
			out.WriteString("&amp;")
		case r == '"' && mark == '"':
			out.WriteString("&quot;")
		case r == mark, r < ' ', r >= utf8.RuneSelf && *p.onlyASCII:
			fmt.Fprintf(&out, "&#%d;", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func startsReference(text string) bool {
	return len(text) > 1 && (text[1] == '#' || 'a' <= text[1]|0x20 && text[1]|0x20 <= 'z')
}

func (p *pass) source(span compiler.Span) string { return p.page.Document.File.Slice(span) }
