// Package script finds what JavaScript does with WebMCP: the tools that it
// registers, and its other uses of the API.
package script

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/js"
)

// Source describes a piece of a file to the parser, which then keeps the comments to toolform.
func Source(file *source.File, span source.Span, holes []source.Span) js.Source {
	return js.Source{File: file, Span: span, Holes: holes, Directive: html.Directive}
}

// Program is a parsed script, with the node that its own nodes go under.
type Program struct {
	*js.Program
	Holder *dom.Node
}

// page is what the readers of one document's scripts share.
type page struct {
	*js.Evaluator
	document *dom.Document
	facts    *dom.Scripts
	// stored has what the scripts so far assign to properties, by [reader.storageKey].
	stored map[string][]*js.Node
	// fileWords is set when first needed.
	fileWords *fileWords
}

// reader reads one program into a document.
type reader struct {
	*page
	program *js.Program
	// holder is the node that the program's nodes go under.
	holder *dom.Node

	// roles are those of variables, properties and functions, under a node that stands for each.
	roles memo.Map[*js.Node, role]
	// properties are those of the object literals, by key.
	properties map[string][]*js.Node
	depth      int

	branches memo.Map[branchKey, *dom.Branch]
	wrappers memo.Map[*js.Node, *dom.Node]
	// starts has the first node that was placed at each offset, which a suppression there is aimed at.
	starts map[int]*dom.Node
	// aborts counts the calls so far that may take a tool away again.
	aborts int
	// templated is set where a server template decides which statements there are.
	templated bool
	// opaque are the calls that register something which can't be told.
	opaque []opaqueCall
	// definesAPI is set where the program supplies or replaces the API.
	definesAPI bool
}

// Read adds to the document what its scripts do, in their order.
func Read(document *dom.Document, evaluator *js.Evaluator, programs ...Program) {
	shared := &page{Evaluator: evaluator, document: document, facts: &document.Scripts, stored: map[string][]*js.Node{}}
	for _, program := range programs {
		shared.read(program)
	}
	if facts, text := shared.facts, document.File.Text; len(facts.Uses) > 0 {
		facts.Polyfilled = facts.Polyfilled || namesPolyfill(text)
		facts.RemovesListeners = strings.Contains(text, "removeEventListener")
	}
}

func (p *page) read(program Program) {
	for _, comment := range program.Comments {
		program.Holder.Append(&dom.Node{Kind: dom.Comment, Text: comment.Text, Span: comment.Span})
	}
	// Another script of the page may have put the API in a variable.
	code := program.File.Slice(program.Root.Span)
	if !mention.OfAPI(code) && !mention.OfRegistering(code) {
		return
	}
	r := &reader{
		page: p, program: program.Program, holder: program.Holder,
		properties: map[string][]*js.Node{}, starts: map[int]*dom.Node{},
	}
	tested := map[string]bool{}
	program.Root.Walk(func(n *js.Node) bool {
		r.survey(n, tested)
		return true
	})
	registered := len(r.facts.Registrations)
	program.Root.Walk(func(n *js.Node) bool {
		if n.Kind == js.Call {
			r.readCall(n)
		}
		r.readUse(n, tested)
		return true
	})
	r.noteUnread(r.facts.Registrations[registered:])
}

// survey notes what must be known of the whole program before its calls are read.
func (r *reader) survey(n *js.Node, tested map[string]bool) {
	switch {
	case n.Kind == js.Hole && n.Parent.Kind >= js.Block && n.Parent.Kind != js.Declarator:
		r.templated = true
	case n.Kind == js.Assign && n.Kids[0].Kind == js.Member && n.Kids[0].Text != "":
		key := r.storageKey(n.Kids[0])
		r.stored[key] = append(r.stored[key], n.Kids[1])
	case n.Kind == js.Property && n.Parent.Kind == js.Object && n.Text != "" && n.Parent.Parent.Assigned() != n.Parent:
		r.properties[n.Text] = append(r.properties[n.Text], n)
	case n.Kind == js.Property && n.Parent.Kind == js.Class:
		r.stored["this."+n.Text] = append(r.stored["this."+n.Text], n.Kids[0])
	case n.Kind == js.Member && isRemovedMethod(n.Text) && !n.IsCallee(), n.Kind == js.String && isRemovedMethod(n.Text):
		tested[n.Text] = true
	}
}

// place adds a node for a piece of the program.
func place(parent *dom.Node, span source.Span) *dom.Node {
	node := &dom.Node{Kind: dom.Script, Span: span, Branch: parent.Branch}
	parent.Append(node)
	return node
}

// namesPolyfill reports whether text names one of the packages that add the API to any browser.
func namesPolyfill(text string) bool {
	return ascii.ContainsAnyOf(text, "@mcp-b/", "webmcp-polyfill", "webmcp.polyfill")
}
