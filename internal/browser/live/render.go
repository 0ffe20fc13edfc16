package live

import (
	"cmp"
	"strings"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/html"
)

// rendering copies a live document into a dom.Document, and writes the text that
// its spans point into: a tag a line. The text is for people. Parsing it would
// not give the tree back, since scripts build trees that no parser would.
type rendering struct {
	text     strings.Builder
	document *dom.Document
	// declarations holds the form, or the call, behind each registered tool.
	declarations map[string]*dom.Node
}

// render returns the document for a frame. lost are the form tags that the parser dropped.
func render(name string, frame browser.Frame, lost []*dom.Node) *rendering {
	r := &rendering{
		document:     &dom.Document{Root: &dom.Node{}, Syntax: dom.HTML, Headers: frame.Headers},
		declarations: map[string]*dom.Node{},
	}
	nodes := make([]*dom.Node, len(frame.Nodes))
	depths := make([]int, len(frame.Nodes))
	for i, live := range frame.Nodes {
		if live.Parent < 0 {
			nodes[i] = r.document.Root
			continue
		}
		depths[i] = depths[live.Parent] + 1
		nodes[i] = r.add(live, nodes[live.Parent], depths[live.Parent])
		if live.Name == "script" {
			r.write(codeOf(frame.Nodes[i+1:], i) + "</script>")
		}
	}
	for i, live := range frame.Nodes {
		if live.Form > 0 {
			nodes[i].ParserForm = nodes[live.Form]
		}
	}
	for _, form := range lost {
		r.addLost(form)
	}
	r.document.File = &source.File{Name: name, Text: r.text.String()}
	return r
}

// codeOf joins the text of the script element at index, given the nodes after it.
func codeOf(after []browser.Node, index int) string {
	var code strings.Builder
	for ; len(after) > 0 && after[0].Parent == index; after = after[1:] {
		code.WriteString(after[0].Text)
	}
	return code.String()
}

func (r *rendering) add(live browser.Node, parent *dom.Node, depth int) *dom.Node {
	node := &dom.Node{Parent: parent, Name: dom.Lower(live.Name), Text: live.Text}
	switch live.Kind {
	case "shadow":
		parent.Shadow = node
		return node
	case "content":
		parent.Content = node
		return node
	case "text":
		node.Kind = dom.Text
		if text := strings.TrimSpace(live.Text); text != "" && parent.Name != "script" && parent.Name != "style" {
			r.newLine(depth)
			r.write(text)
		}
	case "comment":
		if !strings.HasPrefix(strings.TrimSpace(live.Text), html.Directive) {
			return nil
		}
		r.newLine(depth)
		node.Kind, node.Span = dom.Comment, r.write("<!--"+live.Text+"-->")
	default:
		node.Kind = dom.Element
		if live.Kind == "foreign" {
			node.Kind = dom.Foreign
		}
		for _, attr := range live.Attrs {
			node.Attrs = append(node.Attrs, dom.Attr{Name: attr[0], Value: attr[1]})
		}
		r.writeTag(node, depth)
		if live.Tool != "" {
			r.declarations[live.Tool] = node
		}
	}
	parent.Append(node)
	return node
}

func (r *rendering) write(text string) source.Span {
	start := r.text.Len()
	r.text.WriteString(text)
	return source.Span{Start: start, End: r.text.Len()}
}

func (r *rendering) newLine(depth int) {
	const deepest = 8
	if r.text.Len() > 0 {
		r.write("\n" + strings.Repeat(" ", min(depth, deepest)))
	}
}

// writeTag writes an element's start tag, and sets its spans and its attributes'.
func (r *rendering) writeTag(element *dom.Node, depth int) {
	r.newLine(depth)
	element.Span = r.write("<" + element.Name)
	for i := range element.Attrs {
		attr := &element.Attrs[i]
		r.write(" ")
		attr.NameSpan = r.write(attr.Name)
		if attr.Value != "" {
			r.write(`="`)
			attr.ValueSpan = r.write(strings.ReplaceAll(attr.Value, `"`, "&quot;"))
			r.write(`"`)
		}
		attr.Span = source.Span{Start: attr.NameSpan.Start, End: r.text.Len()}
	}
	element.Span.End = r.write(">").End
}

// addLost adds a form tag of the source that left no trace in the live document.
func (r *rendering) addLost(original *dom.Node) {
	form := &dom.Node{Kind: dom.Element, Name: "form", Parent: r.document.Root}
	for _, attr := range original.Attrs {
		form.Attrs = append(form.Attrs, dom.Attr{Name: attr.Name, Value: attr.Value})
	}
	r.writeTag(form, 0)
	if outer := original.ParserForm; outer != nil {
		form.ParserForm = cmp.Or(r.declarations[outer.Literal("toolname")], form)
	}
	r.document.LostForms = append(r.document.LostForms, form)
}
