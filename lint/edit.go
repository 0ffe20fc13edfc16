package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/fix/intact"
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
// beside it, and false if the attribute isn't written in the tag.
func (p *pass) removeAttr(element *compiler.Node, name string) (Edit, bool) {
	attr := element.Attr(name)
	if attr == nil || attr.NameSpan.End == 0 {
		return Edit{}, false
	}
	return p.removeFromTag(attr.Span), true
}

// removeFromTag returns the edit that deletes the attribute at span, with the white space that sets it apart.
func (p *pass) removeFromTag(span compiler.Span) Edit {
	text := p.page.Document.File.Text
	start := len(strings.TrimRight(text[:span.Start], htmlSpace))
	followsComment := false
	if !p.isHTML() && strings.ContainsAny(text[start:span.Start], "\r\n") {
		_, followsComment = p.checker().CommentAt(start - 1)
	}
	switch {
	// In minified markup the next attribute may follow with no space of its own.
	case span.End == len(text) || strings.IndexByte(htmlSpace+">", text[span.End]) < 0:
	// A comment needs its line end, and "/>" would close an SVG element.
	case followsComment || strings.HasSuffix(text[:start], "/"):
		span.End = len(text) - len(strings.TrimLeft(text[span.End:], " \t"))
		span = withLine(text, span)
	default:
		span.Start = start
	}
	return Edit{Span: span}
}

// withLine widens span to its whole line, end included, if it is alone there.
func withLine(text string, span compiler.Span) compiler.Span {
	before, after := strings.TrimRight(text[:span.Start], " \t"), strings.TrimLeft(text[span.End:], " \t")
	rest := strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n")
	if startsLine := before == "" || strings.ContainsAny(before[len(before)-1:], "\r\n"); startsLine && (len(rest) < len(after) || after == "") {
		return compiler.Span{Start: len(before), End: len(text) - len(rest)}
	}
	return span
}

// checker returns what knows the page's tokens, and judges edits by them.
func (p *pass) checker() *intact.Checker {
	if p.intact == nil {
		p.intact = intact.New(p.page.Document)
	}
	return p.intact
}

// dropHarmfulFixes takes away each fix, or each instance's part of one, that would change more of the file than it is meant to.
func (p *pass) dropHarmfulFixes() {
	var changes []intact.Change
	var fixes []*Fix
	for _, finding := range p.findings {
		if finding.Fix == nil {
			continue
		}
		parts := p.fixParts[finding.Fix]
		if parts == nil {
			parts = [][]Edit{finding.Fix.Edits}
		}
		for _, edits := range parts {
			change := make(intact.Change, len(edits))
			for i, edit := range edits {
				change[i] = intact.Edit{Span: edit.Span, Text: edit.Text}
			}
			changes, fixes = append(changes, change), append(fixes, finding.Fix)
		}
	}
	if len(changes) == 0 {
		return
	}
	allowed := map[*Fix]map[intact.Edit]bool{}
	for i, harmless := range p.checker().Harmless(changes) {
		if allowed[fixes[i]] == nil {
			allowed[fixes[i]] = map[intact.Edit]bool{}
		}
		for _, edit := range changes[i] {
			allowed[fixes[i]][edit] = allowed[fixes[i]][edit] || harmless
		}
	}
	for i, finding := range p.findings {
		if fix := finding.Fix; fix != nil {
			fix.Edits = slices.DeleteFunc(fix.Edits, func(edit Edit) bool { return !allowed[fix][intact.Edit{Span: edit.Span, Text: edit.Text}] })
			if len(fix.Edits) == 0 {
				p.findings[i].Fix = nil
			}
		}
	}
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

// setAttr returns the edit that gives an attribute a literal value, and false if the tag has no place for one.
func (p *pass) setAttr(element *compiler.Node, name, value string) (Edit, bool) {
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
		return Edit{Span: attr.Span, Text: p.source(attr.NameSpan) + `="` + p.escape(value, '"') + `"`}, true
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
	return p.page.Document.Syntax == "markdown" || p.page.Document.Syntax == "mdx"
}

func startsReference(text string) bool {
	return len(text) > 1 && (text[1] == '#' || 'a' <= text[1]|0x20 && text[1]|0x20 <= 'z')
}

func (p *pass) source(span compiler.Span) string { return p.page.Document.File.Slice(span) }
