// Package script finds what JavaScript does with WebMCP: the tools that it
// registers, and its other uses of the API.
package script

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/js"
)

const apiName = "modelContext"

// MayRegister reports whether code has the words that a registration needs.
func MayRegister(code string) bool {
	// The second is for helpers such as getModelContext().
	return (strings.Contains(code, apiName) || strings.Contains(code, "ModelContext(")) && strings.Contains(code, "registerTool")
}

// MayUse reports whether code is worth parsing for its use of the API.
func MayUse(code string) bool {
	switch {
	case MayRegister(code):
		return true
	case strings.Contains(code, apiName):
		return strings.Contains(code, "navigator") || strings.Contains(code, "document") || strings.Contains(code, "provideContext")
	}
	for at := range mention.Word(code, "tool") {
		if before := code[:at]; len(before) > 0 && strings.HasSuffix(before[:at-1], "Listener(") && isToolEvent(code[at:]) {
			return true
		}
	}
	return false
}

// Parse reads a piece of a file as code.
func Parse(file *source.File, span source.Span, holes []source.Span, dialects ...js.Dialect) (*js.Program, error) {
	return js.Parse(js.Source{File: file, Span: span, Holes: holes, Directive: html.Directive}, dialects...)
}

// reader reads one program into a document.
type reader struct {
	*js.Evaluator
	program *js.Program
	facts   *dom.Scripts
	// holder is the node that the program's nodes go under.
	holder *dom.Node

	roles  map[*js.Node]role
	stored map[string][]*js.Node
	// properties are those of the object literals, by key.
	properties map[string][]*js.Node
	depth      int

	branches map[branchKey]*dom.Branch
	wrappers map[*js.Node]*dom.Node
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
	// fileWords is set when first needed.
	fileWords *fileWords
}

// Read adds what a program does to the document, with its nodes and comments under holder.
func Read(document *dom.Document, holder *dom.Node, program *js.Program, evaluator *js.Evaluator) {
	document.Scripts.Programs = append(document.Scripts.Programs, dom.Program{Program: program, Holder: holder})
	for _, comment := range program.Comments {
		holder.Append(&dom.Node{Kind: dom.Comment, Text: comment.Text, Span: comment.Span})
	}
	// Another script of the page may have put the API in a variable.
	code := program.File.Slice(program.Root.Span)
	if !MayUse(code) && !mention.OfRegistering(code) {
		return
	}
	r := &reader{
		Evaluator: evaluator, program: program, facts: &document.Scripts, holder: holder,
		roles: map[*js.Node]role{}, stored: map[string][]*js.Node{}, properties: map[string][]*js.Node{},
		branches: map[branchKey]*dom.Branch{}, wrappers: map[*js.Node]*dom.Node{}, starts: map[int]*dom.Node{},
	}
	tested := map[string]bool{}
	for _, earlier := range document.Scripts.Programs {
		if earlier.Program == program || MayUse(program.File.Slice(earlier.Root.Span)) {
			earlier.Root.Walk(func(n *js.Node) bool {
				r.survey(n, tested, earlier.Program == program)
				return true
			})
		}
	}
	registered := len(r.facts.Registrations)
	program.Root.Walk(func(n *js.Node) bool {
		if n.Kind == js.Call {
			r.readCall(n)
		}
		r.readUse(n, tested)
		return true
	})
	r.noteUnread(document, r.facts.Registrations[registered:])
	if len(r.facts.Uses) > 0 && !r.facts.Polyfilled {
		r.facts.Polyfilled = namesPolyfill(program.File.Text)
	}
}

// survey notes what must be known of the whole program before its calls are read.
// Of the page's earlier scripts, only what they store in properties counts.
func (r *reader) survey(n *js.Node, tested map[string]bool, isOwn bool) {
	switch {
	case !isOwn && n.Kind != js.Assign:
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
	return strings.Contains(text, "@mcp-b/") || strings.Contains(text, "webmcp-polyfill") || strings.Contains(text, "webmcp.polyfill")
}
