package template

import (
	"slices"
	"sort"
	"strings"

	nethtml "golang.org/x/net/html"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// A server template's output goes through the browser's parser, with all its
// repairs. So we give that parser a stand-in page, in which plain markup is
// copied and each hole or change of branch is a comment, and map its tree back.

const (
	marker       = "<!--" + html.Directive + "-->"
	componentTag = "toolform-component"
)

type standIn struct {
	*markup.Reader
	page strings.Builder
	// pieces are the tokens that were written, in order.
	pieces []piece
	// branch is that of the last marker met in the tree, and so of the text after it.
	branch *dom.Branch
}

// piece is a token with its offset in the stand-in.
type piece struct {
	at int
	*markup.Token
}

func parseStandIn(r *markup.Reader, tokens []markup.Token) (*dom.Document, error) {
	s := &standIn{Reader: r}
	s.page.Grow(len(r.Text))
	var form *markup.Token
	for i := range tokens {
		next := &tokens[i]
		s.mapComponent(next.Tag)
		if (next.Kind == markup.StartTag || next.Kind == markup.EndTag) && strings.EqualFold(next.Tag.Name, "form") {
			// Of two forms in separate conditionals, either may be the one that goes on.
			if next.Kind == markup.StartTag && form != nil && !form.Branch.Covers(next.Branch) {
				s.write(&markup.Token{Kind: markup.EndTag, Span: next.Span, Branch: form.Branch, Tag: &markup.Tag{Name: "form", Templated: true, MayStayOpen: true}})
				s.write(&markup.Token{Kind: markup.NextArm, Branch: next.Branch})
			}
			if form = nil; next.Kind == markup.StartTag {
				form = next
			}
		}
		s.write(next)
	}
	// A template that leaves a form open is one part of it.
	if form != nil && len(r.Islands) > 0 {
		s.write(&markup.Token{Kind: markup.MarkupHole, Span: source.Span{Start: len(r.Text) - 1, End: len(r.Text)}, Branch: form.Branch})
	}
	document, err := html.Parse(&source.File{Name: r.File.Name, Text: s.page.String()})
	if err != nil {
		return nil, err
	}
	document.File = r.File
	s.restoreChildren(document.Root)
	for _, lost := range document.LostForms {
		s.restoreElement(lost)
	}
	for i := range document.Unmodelled {
		document.Unmodelled[i].Span = s.pieceAt(document.Unmodelled[i].Span.Start).Span
	}
	return document, nil
}

// mapComponent makes a component's tag that of the element which the config says it renders.
func (s *standIn) mapComponent(tag *markup.Tag) {
	if tag == nil || !tag.Component || s.Project == nil || s.Project.Elements[tag.Name] == "" {
		return
	}
	tag.Name, tag.Component, tag.Templated, tag.IsMapped = s.Project.Elements[tag.Name], false, true, true
	for i := range tag.Attrs {
		if given := &tag.Attrs[i]; strings.HasPrefix(given.Name, ":") && !strings.HasPrefix(given.Name, "::") {
			given.Name = strings.TrimLeft(given.Name, ":$")
			given.Computed, given.Optional = true, given.Optional || given.Value != "true"
		}
	}
}

func (s *standIn) write(next *markup.Token) {
	if next.Kind == markup.EndTag && next.Tag.MayStayOpen {
		s.write(&markup.Token{Kind: markup.MarkupHole, Span: next.Span, Branch: next.Branch})
	}
	s.pieces = append(s.pieces, piece{s.page.Len(), next})
	switch next.Kind {
	case markup.Chars, markup.RawText:
		s.page.WriteString(s.File.Slice(next.Span))
	case markup.Comment:
		// The doctype and the places that a <template for> fills matter to the parser.
		if text := s.File.Slice(next.Span); !strings.HasPrefix(text, "<!--") && strings.IndexByte(text, '>') == len(text)-1 {
			s.page.WriteString(text)
		} else {
			s.page.WriteString("<!---->")
		}
	case markup.Literal:
		s.page.WriteString(next.Text)
	case markup.StartTag, markup.EndTag:
		s.writeTag(next)
	default:
		s.page.WriteString(marker)
	}
}

func (s *standIn) writeTag(next *markup.Token) {
	name := next.Tag.Name
	if next.Tag.Component {
		name = componentTag
	}
	switch {
	case !next.Tag.Templated && !next.Tag.Component:
		s.page.WriteString(s.File.Slice(next.Span))
	case next.Kind == markup.EndTag:
		s.page.WriteString("</" + name + ">")
	default:
		s.page.WriteString("<" + name)
		// The parser reads a few attributes itself, and keeps those of elements that get no place.
		for _, given := range next.Tag.Attrs {
			if markup.IsIdentifier(strings.ReplaceAll(given.Name, "-", "")) {
				s.page.WriteString(" " + given.Name + `="` + nethtml.EscapeString(given.Value) + `"`)
			}
		}
		if next.Tag.SelfClosing {
			s.page.WriteString("/")
		}
		if s.page.WriteString(">"); next.Tag.SelfClosing && (next.Tag.Component || next.Tag.IsMapped) && !markup.IsVoid(name) {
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
			if child.Kind == dom.Component && markup.PassesTool(s.pieceAt(at).Tag.Attrs) {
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
	s.branch = from.Branch
	n.Branch = from.Branch
	return s.Fill(n, *from.Token)
}

func (s *standIn) restoreElement(n *dom.Node) {
	if n.Span.End == 0 {
		// A formatting element has no place, and an implied one no tag.
		if n.Branch = n.Parent.Branch; len(n.Name) > 0 && !slices.Contains([]string{"html", "head", "body", "tbody", "tr", "colgroup"}, n.Name) {
			n.Branch = s.branch
		}
		return
	}
	from := s.pieceAt(n.Span.Start)
	// The content of a <template for> is conditional already.
	if n.Branch == nil || from.Branch != nil {
		n.Branch = from.Branch
	} else {
		n.Branch = &dom.Branch{Span: from.Span}
	}
	switch {
	case from.Kind == markup.StartTag && (from.Tag.Templated || from.Tag.Component):
		n.Span, n.Spread = from.Span, from.Tag.Spread
		if n.Kind != dom.Root {
			n.Attrs = markup.Distinct(from.Tag.Attrs)
		}
		if from.Tag.Component {
			n.Kind, n.Name = dom.Component, from.Tag.Name
		}
		markup.OwnStrings(n)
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
	shift := p.Span.Start - p.at
	return source.Span{Start: min(span.Start+shift, p.Span.End), End: min(span.End+shift, p.Span.End)}
}
