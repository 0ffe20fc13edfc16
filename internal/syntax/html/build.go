package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// builder copies the parser's marked tree into a dom.Document.
type builder struct {
	document *dom.Document

	// listed are the forms and the elements that a form can own.
	listed []*dom.Node
	probes []probe
	// inert are the offsets of marks that turned out not to be in a tag of their own.
	inert map[int]bool
	// rare are the elements that noteUnmodelled looks at.
	rare []*dom.Node
	// hasPatchPoint is whether the page marks a place for a <template for> to fill.
	hasPatchPoint bool

	// closed are the elements that a form end tag took off the stack of open elements.
	closed map[*dom.Node]bool

	lastOffset int
	sawForeign bool
}

// probe is where the parser stood after the tag at offset.
type probe struct {
	offset int
	parent *dom.Node
	before *dom.Node // parent's last child at that point, or nil
}

func (b *builder) convertChildren(from *html.Node, parent *dom.Node) {
	for child := from.FirstChild; child != nil; child = child.NextSibling {
		switch child.Type {
		case html.ElementNode:
			b.convertElement(child, parent)
		case html.TextNode:
			parent.Append(&dom.Node{Kind: dom.Text, Text: b.unmarkText(child.Data, parent)})
		case html.CommentNode:
			b.convertComment(child.Data, parent)
		default:
		}
	}
}

func (b *builder) noteInert(offset int) {
	b.inert[offset] = true
	b.lastOffset = max(b.lastOffset, offset)
}

func (b *builder) unmarkText(text string, parent *dom.Node) string {
	readTo := 0
	return unmark(text, func(offset int) {
		b.noteInert(offset)
		if parent.Is("noscript") && offset >= readTo && b.tagNameAt(offset) == "form" {
			form := b.lostForm(offset, parent)
			b.document.LostForms, readTo = append(b.document.LostForms, form), form.Span.End
		}
	})
}

func (b *builder) tagNameAt(offset int) string {
	text := b.document.File.Text
	return dom.Lower(text[offset+1 : nameEnd(text, offset+2)])
}

func (b *builder) convertComment(data string, parent *dom.Node) {
	if offset, ok := readMark(data); ok {
		at := probe{offset: offset, parent: parent}
		if len(parent.Children) > 0 {
			at.before = parent.Children[len(parent.Children)-1]
		}
		b.probes = append(b.probes, at)
		return
	}
	start := -1
	marked := strings.HasPrefix(data, "/"+key())
	data = unmark(data, func(offset int) {
		b.noteInert(offset)
		if marked && start < 0 {
			start = offset
		}
	})
	switch text := b.document.File.Text; {
	case start >= 0:
		body, _, _ := strings.Cut(text[start:], "-->")
		end := min(start+len(body)+len("-->"), len(text))
		parent.Append(&dom.Node{Kind: dom.Comment, Text: data, Span: source.Span{Start: start, End: end}})
	case ascii.HasAnyPrefix(data, "?marker", "?start"):
		b.hasPatchPoint = true
	}
}

func (b *builder) convertElement(from *html.Node, parent *dom.Node) {
	element := &dom.Node{Kind: dom.Element, Name: unmark(from.Data, b.noteInert)}
	if from.Namespace != "" {
		element.Kind, b.sawForeign = dom.Foreign, true
	}
	start := -1
	for _, attr := range from.Attr {
		offset, isMark := readMark(attr.Key)
		switch {
		case !isMark:
			if element.Attrs == nil {
				element.Attrs = make([]dom.Attr, 0, len(from.Attr))
			}
			name := attr.Key
			if attr.Namespace != "" {
				name = attr.Namespace + ":" + name
			}
			element.Attrs = append(element.Attrs, dom.Attr{Name: name, Value: unmark(attr.Val, b.noteInert)})
		case start < 0 && strings.EqualFold(b.tagNameAt(offset), element.Name):
			start = offset
		default:
			b.noteInert(offset)
		}
	}
	if start >= 0 {
		b.locate(element, start)
	}

	if element.Is("template") {
		b.convertTemplate(from, element, parent)
		return
	}
	parent.Append(element)
	if element.IsListed() || element.Is("form") {
		b.listed = append(b.listed, element)
	} else if element.Is("selectedcontent") {
		b.rare = append(b.rare, element)
	}
	b.convertChildren(from, element)
}

// locate gives an element and its attributes their spans by reading its tag again.
func (b *builder) locate(element *dom.Node, start int) {
	b.lastOffset = max(b.lastOffset, start)
	text := b.document.File.Text
	// The parser keeps the order of attributes, less repeats, but sorts those of formatting elements.
	next, sorted := 0, isFormattingElement(element)
	end := ReadTag(text, start, func(place AttrPlace) {
		name := strings.ReplaceAll(dom.Lower(text[place.Name.Start:place.Name.End]), "\x00", "\uFFFD")
		if sorted {
			next, _ = slices.BinarySearchFunc(element.Attrs, name, func(attr dom.Attr, name string) int {
				return strings.Compare(attr.Name, name)
			})
		}
		if next == len(element.Attrs) {
			return
		}
		if attr := &element.Attrs[next]; attr.Span.End == 0 && dom.Lower(attr.Name) == name {
			attr.Span, attr.NameSpan, attr.ValueSpan = place.Whole, place.Name, place.Value
			next++
		}
	})
	if end < 0 {
		end = len(text)
	}
	element.Span = source.Span{Start: start, End: end}
}

// lostForm makes an element of a form tag that the parser made none of.
func (b *builder) lostForm(offset int, parent *dom.Node) *dom.Node {
	form := &dom.Node{Kind: dom.Element, Name: "form", Parent: parent}
	tokenizer := html.NewTokenizer(strings.NewReader(b.document.File.Text[offset:]))
	tokenizer.Next()
	for _, attr := range tokenizer.Token().Attr {
		form.Attrs = append(form.Attrs, dom.Attr{Name: attr.Key, Value: attr.Val})
	}
	b.locate(form, offset)
	return form
}
