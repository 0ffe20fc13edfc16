package lint

import (
	"strings"

	"github.com/toolform/toolform/compiler"
)

// removeAttr returns the edit that deletes an attribute with the white space
// before it, and false if the attribute isn't written in the tag.
func (p *pass) removeAttr(element *compiler.Node, name string) (Edit, bool) {
	attr := element.Attr(name)
	if attr == nil || attr.Span.End == 0 {
		return Edit{}, false
	}
	text, span := p.page.Document.File.Text, attr.Span
	// In minified markup the next attribute may follow with no space of its own.
	if strings.IndexByte(" \t\r\n\f>", text[span.End]) >= 0 {
		span.Start = len(strings.TrimRight(text[:span.Start], " \t\r\n\f"))
	}
	return Edit{Span: span}, true
}
