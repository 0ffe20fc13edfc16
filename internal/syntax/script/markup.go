package script

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// MarkupCall is a tag or a directive in a component's markup that runs another module's code.
type MarkupCall struct {
	// Site stands for it as a caller, and is in no program.
	Site *js.Node
	// Tag is the node that its tools go under.
	Tag *dom.Node
	// Envs are the runs that it starts.
	Envs []*js.Env
}

// ReadMarkupCalls adds the tools that such calls register. program is the component's, as the evaluator has it.
func ReadMarkupCalls(document *dom.Document, evaluator *js.Evaluator, program *js.Program, calls []MarkupCall) {
	r := newPage(document, evaluator).newReader(program, map[string][]*js.Node{})
	r.holder, r.sites = document.Root, map[*js.Node]*dom.Node{}
	s := &search{reader: r, entered: map[*js.Node]bool{}}
	for _, call := range calls {
		r.sites[call.Site] = place(call.Tag, call.Site.Span)
		r.sites[call.Site].Branch = &dom.Branch{Parent: call.Tag.Branch, Apart: true}
		for _, env := range call.Envs {
			r.Ration(func() { s.goOn(r.NoteRun(call.Site, env), 0) })
		}
	}
	s.registerReached()
	r.noteUnread(r.facts.Registrations)
}
