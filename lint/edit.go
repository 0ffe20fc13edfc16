package lint

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// editIf returns the edit as a list, which is empty if the edit can't be made. The other helpers do likewise.
func editIf(possible bool, edit source.Edit) []source.Edit {
	if !possible {
		return nil
	}
	return []source.Edit{edit}
}

// removeAttr returns the edit that deletes an attribute with the white space
// beside it, or none if the attribute isn't written in the tag.
func (p *pass) removeAttr(element *dom.Node, name string) []source.Edit {
	attr := element.Attr(name)
	if attr == nil || attr.NameSpan.End == 0 {
		return nil
	}
	return []source.Edit{p.removeFromTag(attr.Span)}
}

// removeFromTag returns the edit that deletes the attribute at span, with the white space that sets it apart.
func (p *pass) removeFromTag(span source.Span) source.Edit {
	if source.IsElsewhere(span) {
		return source.Edit{Span: span} // It is refused, as any edit there is.
	}
	text := p.fileText()
	start := len(strings.TrimRight(text[:span.Start], ascii.Spaces))
	followsComment := false
	if !p.isHTML() && strings.ContainsAny(text[start:span.Start], "\r\n") {
		_, followsComment = p.intact.CommentAt(start - 1)
	}
	switch {
	// In minified markup the next attribute may follow with no space of its own.
	case span.End == len(text) || strings.IndexByte(ascii.Spaces+">", text[span.End]) < 0:
	// A comment needs its line end, and "/>" would close an SVG element.
	case followsComment || strings.HasSuffix(text[:start], "/"):
		span.End = ascii.Skip(text, span.End, " \t")
		span = withLine(text, span)
	default:
		span.Start = start
	}
	return source.Edit{Span: span}
}

// withLine widens span to its whole line, end included, if it is alone there.
func withLine(text string, span source.Span) source.Span {
	before, after := strings.TrimRight(text[:span.Start], " \t"), strings.TrimLeft(text[span.End:], " \t")
	rest := strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n")
	if startsLine := before == "" || strings.ContainsAny(before[len(before)-1:], "\r\n"); startsLine && (len(rest) < len(after) || after == "") {
		return source.Span{Start: len(before), End: len(text) - len(rest)}
	}
	return span
}

// renameAttr returns the edit that renames an attribute. A prefix that binds it, such as Vue's colon, stays.
func (p *pass) renameAttr(element *dom.Node, name, newName string) []source.Edit {
	attr := element.Attr(name)
	if attr == nil || element.Attr(newName) != nil || attr.NameSpan.End-attr.NameSpan.Start < len(name) {
		return nil
	}
	span := source.Span{Start: attr.NameSpan.End - len(name), End: attr.NameSpan.End}
	// In a shorthand such as Svelte's {name}, the name is the value too.
	isShorthand := attr.Computed && (attr.ValueSpan.End == 0 || attr.ValueSpan.Start < span.End)
	return editIf(!isShorthand && strings.EqualFold(p.source(span), name), source.Edit{Span: span, Text: newName})
}

// setAttr returns the edit that gives an attribute a literal value, or none if the tag has no place for one.
func (p *pass) setAttr(element *dom.Node, name, value string) []source.Edit {
	if p.sharesTag(element) {
		return nil
	}
	if attr := element.Attr(name); attr != nil {
		switch mark, plain := p.quoteMark(attr); {
		case !plain:
			return nil
		case mark != 0:
			return []source.Edit{{Span: attr.ValueSpan, Text: p.escape(value, mark)}}
		}
		return []source.Edit{{Span: attr.Span, Text: p.source(attr.NameSpan) + `="` + p.escape(value, '"') + `"`}}
	}

	at, mark := element.Span.Start+len("<")+len(element.Name), '"'
	if at >= element.Span.End || !strings.EqualFold(p.source(source.Span{Start: element.Span.Start, End: at}), "<"+element.Name) {
		return nil
	}
	for i := range element.Attrs {
		if own, plain := p.quoteMark(&element.Attrs[i]); plain && own != 0 {
			at, mark = element.Attrs[i].Span.End, own
		}
	}
	text := fmt.Sprintf(" %s=%c%s%c", name, mark, p.escape(value, mark), mark)
	return []source.Edit{{Span: source.Span{Start: at, End: at}, Text: text}}
}

// sharesTag reports whether one tag gives several elements, as a loop over a constant does.
func (p *pass) sharesTag(element *dom.Node) bool {
	if p.tags == nil && !p.isHTML() {
		p.tags = map[source.Span]int{}
		for node := range p.page.Document.Nodes {
			if node.Kind == dom.Element {
				p.tags[node.Span]++
			}
		}
	}
	return p.tags[element.Span] > 1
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
	switch strings.Join(strings.Fields(p.source(source.Span{Start: attr.NameSpan.End, End: attr.ValueSpan.Start})), "") {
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
		p.onlyASCII = new(!strings.ContainsFunc(p.fileText(), func(r rune) bool { return r >= utf8.RuneSelf }))
	}
	var out strings.Builder
	for i, r := range value {
		switch {
		case r == '&' && startsReference(value[i:]):
			out.WriteString("&amp;")
		case r == '"' && mark == '"':
			out.WriteString("&quot;")
		// In Markdown a bar ends a table's cell.
		case r == '|' && p.isMarkdown(), r == mark, r < ' ', r >= utf8.RuneSelf && *p.onlyASCII:
			fmt.Fprintf(&out, "&#%d;", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isMarkdown reports whether the page's markup stands in Markdown.
func (p *pass) isMarkdown() bool {
	return p.page.Document.Syntax == dom.Markdown || p.page.Document.Syntax == dom.MDX
}

func startsReference(text string) bool {
	return len(text) > 1 && (text[1] == '#' || ascii.IsLetter(text[1]))
}
