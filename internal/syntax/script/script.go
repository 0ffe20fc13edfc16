// Package script finds what JavaScript does with WebMCP: the tools that it
// registers, and its other uses of the API.
package script

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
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
	// stored has what the page's own scripts so far assign to properties, by [reader.storageKey].
	stored map[string][]*js.Node
	// modules are the readers of the files that the page's calls lead to.
	modules memo.Map[*js.Program, *reader]
	// navigatorAccess is where another module takes the API from the navigator for the page, or nil.
	navigatorAccess *js.Node
	// commented are the modules whose comments are in the document.
	commented map[*js.Program]bool
	depth     int
	// words has what each file speaks of.
	words memo.Map[*source.File, fileWords]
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
	stored     map[string][]*js.Node
	// tested are the removed methods whose presence the program tests.
	tested map[string]bool
	// attempts has the first sink that each tool was seen to reach.
	attempts memo.Map[attempt, *js.Node]
	// explained are the calls that were followed to where they register their tools.
	explained map[*js.Node]bool
	// wrapping are the functions that register a tool which their callers name.
	wrapping map[*js.Node]bool

	branches memo.Map[branchKey, *dom.Branch]
	wrappers memo.Map[*js.Node, *dom.Node]
	// starts has the first node that was placed at each offset, which a suppression there is aimed at.
	starts map[int]*dom.Node
	// sites has the holder of each [MarkupCall].
	sites map[*js.Node]*dom.Node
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
	shared := newPage(document, evaluator)
	for _, program := range programs {
		shared.read(program)
	}
	shared.readSurroundings()
}

func newPage(document *dom.Document, evaluator *js.Evaluator) *page {
	return &page{
		Evaluator: evaluator, document: document, facts: &document.Scripts,
		stored: map[string][]*js.Node{}, commented: map[*js.Program]bool{},
	}
}

func (p *page) read(program Program) {
	AddComments(program.Holder, program.Program)
	r := p.newReader(program.Program, p.stored)
	r.holder = program.Holder
	// Another script of the page may have put the API in a variable.
	code := program.File.Slice(program.Root.Span)
	isMentioned := mention.OfAPI(code) || mention.OfRegistering(code) || p.namesRegistrar(code)
	if isMentioned {
		r.surveyAll()
	}
	registered := len(r.facts.Registrations)
	r.readWrappers()
	if isMentioned {
		program.Root.Walk(func(n *js.Node) bool {
			if n.Kind == js.Call {
				r.readCall(n)
			}
			r.readUse(n)
			return true
		})
	}
	r.noteUnread(r.facts.Registrations[registered:])
}

// AddComments adds a program's comments to toolform to a node.
func AddComments(holder *dom.Node, program *js.Program) {
	for _, comment := range program.Comments {
		holder.Append(&dom.Node{Kind: dom.Comment, Text: comment.Text, Span: comment.Span})
	}
}

func (p *page) newReader(program *js.Program, stored map[string][]*js.Node) *reader {
	return &reader{
		page: p, program: program, stored: stored, properties: map[string][]*js.Node{},
		tested: map[string]bool{}, explained: map[*js.Node]bool{}, wrapping: map[*js.Node]bool{}, starts: map[int]*dom.Node{},
	}
}

// readerOf returns the reader that knows the roles in a node's file: r itself, unless that is another.
func (r *reader) readerOf(n *js.Node) *reader {
	if !source.IsElsewhere(n.Span) && r.holder != nil {
		return r
	}
	module := r.ProgramOf(n)
	return r.modules.Get(module, func() *reader {
		other := r.newReader(module, map[string][]*js.Node{})
		other.surveyAll()
		return other
	})
}

func (r *reader) surveyAll() {
	r.program.Root.Walk(func(n *js.Node) bool {
		r.survey(n)
		return true
	})
}

// survey notes what must be known of the whole program before its calls are read.
func (r *reader) survey(n *js.Node) {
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
		r.tested[n.Text] = true
	}
}

// place adds a node for a piece of the program.
func place(parent *dom.Node, span source.Span) *dom.Node {
	node := &dom.Node{Kind: dom.Script, Span: span, Branch: parent.Branch}
	parent.Append(node)
	return node
}
