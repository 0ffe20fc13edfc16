package page

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/script"
)

// addHandlers adds the submit handlers that the page's scripts and attributes give to its
// forms, if it has none from its markup's bindings. It drops them all if other code may answer the agent.
func (r *reader) addHandlers() {
	facts := &r.document.Scripts
	if len(facts.Handlers) == 0 {
		facts.Handlers = r.handlers()
	}
	if len(facts.Handlers) == 0 {
		return
	}
	slices.SortStableFunc(facts.Handlers, func(a, b dom.Handler) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	own := r.document.File
	answers := answersElsewhere(own, source.Span{End: len(own.Text)}, facts.Handlers)
	for _, one := range r.scripts {
		answers = answers || one.file != own && answersElsewhere(one.file, one.code, facts.Handlers)
	}
	if answers {
		facts.Handlers = nil
	}
}

func (r *reader) handlers() (handlers []dom.Handler) {
	var inAttributes []dom.Handler
	hasTool := false
	for form := range r.document.Root.All() {
		if form.Is("form") && form.DeclaresTool() {
			if hasTool = true; script.IsSilentAttribute(form.Literal("onsubmit")) {
				inAttributes = append(inAttributes, dom.Handler{Form: form, Silence: form.AttrSpan("onsubmit")})
			}
		}
	}
	if !hasTool {
		return nil
	}
	for _, one := range r.scripts {
		if one.cancels && one.program != nil {
			handlers = append(handlers, finder{reader: r, pageScript: one}.listeners()...)
		}
	}
	// An attribute often only holds the form back for a listener in another file.
	if r.loadsOthers || r.document.Syntax != dom.HTML {
		return handlers
	}
	return append(handlers, inAttributes...)
}

// answersElsewhere reports whether some code responds, or submits a form, outside of the handlers, which are in order.
func answersElsewhere(file *source.File, code source.Span, handlers []dom.Handler) bool {
	answers := func(from, to int) bool {
		return from < to && ascii.ContainsAnyOf(file.Slice(source.Span{Start: from, End: to}), ".respondWith", ".submit()")
	}
	from := code.Start
	for _, handler := range handlers {
		if !code.Contains(handler.Span.Start) {
			continue
		}
		if answers(from, handler.Span.Start) {
			return true
		}
		from = max(from, handler.Span.End)
	}
	return answers(from, code.End)
}

// listenerIn returns the element and the function if n makes that listen for a submission.
func listenerIn(n *js.Node) (target, function *js.Node) {
	switch receiver, method := n.Method(); {
	case method == "addEventListener" && len(n.Kids) > 2 && n.Kids[1].Is(js.String, "submit"):
		return receiver, n.Kids[2]
	case n.Is(js.Assign, "=") && n.Kids[0].Is(js.Member, "onsubmit"):
		return n.Kids[0].Kids[0], n.Kids[1]
	}
	return nil, nil
}

func (f finder) listeners() (handlers []dom.Handler) {
	var judged memo.Map[*js.Node, dom.Handler]
	f.program.Root.Walk(func(n *js.Node) bool {
		target, function := listenerIn(n)
		if target == nil {
			return true
		}
		if form := f.find(target, f.Top); form != nil {
			function = js.Follow(function)
			handler := judged.Get(function, func() dom.Handler {
				handler := script.ReadHandler(function, false)
				handler.Node = f.placeSuppressions(function, handler.Silence)
				return handler
			})
			handler.Form = form
			handlers = append(handlers, handler)
		}
		return true
	})
	return handlers
}

// placeSuppressions adds the comments to toolform that a file has above or in a handler that never answers.
// It returns the node that they are aimed at, or nil if there are none.
func (f finder) placeSuppressions(function *js.Node, silence source.Span) (node *dom.Node) {
	if f.file == f.document.File || silence.End == 0 {
		return nil
	}
	statement := function
	for statement.Parent.Kind != js.Block {
		statement = statement.Parent
	}
	for _, comment := range f.program.Comments {
		isAbove := comment.Span.End <= statement.Span.Start &&
			strings.TrimSpace(f.file.Slice(source.Span{Start: comment.Span.End, End: statement.Span.Start})) == ""
		if isAbove || statement.Span.Start <= comment.Span.Start && comment.Span.End <= silence.Start {
			node = &dom.Node{Kind: dom.Script, Span: silence}
			f.element.Append(&dom.Node{Kind: dom.Comment, Text: comment.Text, Span: comment.Span})
		}
	}
	if node != nil {
		f.element.Append(node)
	}
	return node
}
