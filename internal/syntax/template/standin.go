package template

import (
	"sort"
	"strings"

	nethtml "golang.org/x/net/html"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/html"
)

// A server template's output goes through the browser's parser, with all its
// repairs. So we give that parser a stand-in page, in which plain markup is
// copied and each hole or change of branch is a comment, and map its tree back.

const (
	marker       = "<!--" + html.Directive + "-->"
	componentTag = "toolform-component"
)

type standIn struct {
	*reader
	page strings.Builder
	// pieces are the tokens that were written, in order.
	pieces []piece
	// branch is that of the last marker met in the tree, and so of the text after it.
	branch *dom.Branch
}

// piece is a token with its offset in the stand-in.
type piece struct {
	at int
	*token
}

func (r *reader) parseStandIn(tokens []token) (*dom.Document, error) {
	s := &standIn{reader: r}
	s.page.Grow(len(r.text))
	var form *token
	for i := range tokens {
		next := &tokens[i]
		if (next.kind == startTag || next.kind == endTag) && strings.EqualFold(next.tag.name, "form") {
			// Of two forms in separate conditionals, either may be the one that goes on.
			if next.kind == startTag && form != nil && !form.branch.Covers(next.branch) {
				s.write(&token{kind: endTag, span: next.span, branch: form.branch, tag: &tag{name: "form", templated: true, mayStayOpen: true}})
				s.write(&token{kind: nextArm, branch: next.branch})
			}
			if form = nil; next.kind == startTag {
				form = next
			}
		}
		s.write(next)
	}
	// A template that leaves a form open is one part of it.
	if form != nil && len(r.islands) > 0 {
		s.write(&token{kind: markupHole, span: source.Span{Start: len(r.text) - 1, End: len(r.text)}, branch: form.branch})
	}
	document, err := html.Parse(&source.File{Name: r.file.Name, Text: s.page.String()})
	if err != nil {
		return nil, err
	}
	document.File = r.file
	s.restoreChildren(document.Root)
	for _, lost := range document.LostForms {
		s.restoreElement(lost)
	}
	for i := range document.Unmodelled {
		document.Unmodelled[i].Span = s.pieceAt(document.Unmodelled[i].Span.Start).span
	}
	return document, nil
}

func (s *standIn) write(next *token) {
	if next.kind == endTag && next.tag.mayStayOpen {
		s.write(&token{kind: markupHole, span: next.span, branch: next.branch})
	}
	s.pieces = append(s.pieces, piece{s.page.Len(), next})
	switch next.kind {
	case chars, opaque:
		s.page.WriteString(s.file.Slice(next.span))
	case remark:
		// The doctype and the places that a <template for> fills matter to the parser.
		if text := s.file.Slice(next.span); !strings.HasPrefix(text, "<!--") && strings.IndexByte(text, '>') == len(text)-1 {
			s.page.WriteString(text)
		} else {
			s.page.WriteString("<!---->")
		}
	case literal:
		s.page.WriteString(next.text)
	case startTag, endTag:
		s.writeTag(next)
	default:
		s.page.WriteString(marker)
	}
}

func (s *standIn) writeTag(next *token) {
	name := next.tag.name
	if next.tag.component {
		name = componentTag
	}
	switch {
	case !next.tag.templated && !next.tag.component:
		s.page.WriteString(s.file.Slice(next.span))
	case next.kind == endTag:
		s.page.WriteString("</" + name + ">")
	default:
		s.page.WriteString("<" + name)
		// The parser reads a few attributes itself, and keeps those of elements that get no place.
		for _, given := range next.tag.attrs {
			if isIdentifier(strings.ReplaceAll(given.Name, "-", "")) {
				s.page.WriteString(" " + given.Name + `="` + nethtml.EscapeString(given.Value) + `"`)
			}
		}
		if next.tag.selfClosing {
			s.page.WriteString("/")
		}
		if s.page.WriteString(">"); next.tag.selfClosing && next.tag.component {
			s.page.WriteString("</" + name + ">")
		}
	}
}

func (s *standIn) pieceAt(offset int) piece {
	return s.pieces[sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].at > offset })-1]
}

func (s *standIn) restoreChildren(parent *dom.Node) {
	for _, root := range [...]*dom.Node{parent.Shadow, parent.Content} {
		if root != nil {
			s.restoreElement(root)
			s.restoreChildren(root)
		}
	}
	kept := parent.Children[:0]
	for _, child := range parent.Children {
		switch child.Kind {
		case dom.Text:
			child.Branch = s.branch
			// In a <noscript>, the markers are text.
			if strings.Contains(child.Text, marker) {
				child.Kind, child.Text, child.Span = dom.TextHole, "", parent.Place()
			}
		case dom.Comment:
			if !s.restoreMarker(child) {
				continue
			}
		default:
			at := child.Span.Start
			s.restoreElement(child)
			s.restoreChildren(child)
			if child.Kind == dom.Component && passesTool(s.pieceAt(at).tag.attrs) {
				child.TakeForForm()
			}
		}
		kept = append(kept, child)
	}
	parent.Children = kept
}

// restoreMarker turns a marker into what it stands for, and reports whether that is a node.
func (s *standIn) restoreMarker(n *dom.Node) bool {
	from := s.pieceAt(n.Span.Start)
	s.branch = from.branch
	n.Branch = from.branch
	return s.fill(n, *from.token)
}

func (s *standIn) restoreElement(n *dom.Node) {
	if n.Span.End == 0 {
		// A formatting element has no place, and an implied one no tag.
		if n.Branch = n.Parent.Branch; len(n.Name) > 0 && !among(n.Name, "html head body tbody tr colgroup") {
			n.Branch = s.branch
		}
		return
	}
	from := s.pieceAt(n.Span.Start)
	// The content of a <template for> is conditional already.
	if n.Branch == nil || from.branch != nil {
		n.Branch = from.branch
	} else {
		n.Branch = &dom.Branch{Span: from.span}
	}
	switch {
	case from.kind == startTag && (from.tag.templated || from.tag.component):
		n.Span, n.Spread = from.span, from.tag.spread
		if n.Kind != dom.Root {
			n.Attrs = distinct(from.tag.attrs)
		}
		if from.tag.component {
			n.Kind, n.Name = dom.Component, from.tag.name
		}
		ownStrings(n)
	default:
		n.Span = from.back(n.Span)
		for i := range n.Attrs {
			given := &n.Attrs[i]
			given.Span, given.NameSpan, given.ValueSpan = from.back(given.Span), from.back(given.NameSpan), from.back(given.ValueSpan)
		}
	}
}

// back maps a span in a piece that was copied to its place in the source.
func (p piece) back(span source.Span) source.Span {
	if span.End == 0 {
		return span
	}
	shift := p.span.Start - p.at
	return source.Span{Start: min(span.Start+shift, p.span.End), End: min(span.End+shift, p.span.End)}
}
