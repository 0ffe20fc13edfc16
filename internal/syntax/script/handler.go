package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/js"
)

// ReadHandler judges a function that is given a form's submit event. synthetic
// says that the event is React's own, which has no respondWith.
func ReadHandler(function *js.Node, synthetic bool) dom.Handler {
	if function.Kind != js.Function || len(function.Params()) == 0 || function.Params()[0].Kind != js.Ident {
		return dom.Handler{Answers: true}
	}
	event := function.Params()[0].Binding
	isEvent := func(n *js.Node) bool { return n.Kind == js.Ident && n.Binding == event }
	handler := dom.Handler{Span: function.Span, Answers: MayAnswer(function.Body(), isEvent, synthetic)}
	if cancel := cancellation(function.Body(), isEvent); cancel != nil && !handler.Answers {
		handler.Silence = cancel.Span
		if function.Has(func(n *js.Node) bool { return n.Is(js.Member, "respondWith") }) {
			handler.Cause = "React's own event has no respondWith; the browser's is in its nativeEvent"
		}
	}
	return handler
}

// cancellation returns the call of preventDefault that a handler always makes, or nil.
func cancellation(body *js.Node, isEvent func(*js.Node) bool) *js.Node {
	statements := body.Kids
	if body.Kind != js.Block {
		statements = []*js.Node{body}
	}
	for _, statement := range statements {
		if statement.Kind == js.Statement {
			statement = statement.Kids[0]
		}
		if receiver, method := statement.Method(); method == "preventDefault" && isEvent(receiver) {
			return statement
		}
		// After a way out, or a wait, the call may not come in time.
		leaves := false
		statement.Walk(func(n *js.Node) bool {
			leaves = leaves || n.Kind == js.Return || n.Is(js.Unary, "await")
			return n.Kind != js.Function
		})
		if leaves {
			return nil
		}
	}
	return nil
}

// MayAnswer reports whether code may respond to the event, hand it on, or submit the form after all.
func MayAnswer(code *js.Node, isEvent func(*js.Node) bool, synthetic bool) bool {
	return code.Has(func(n *js.Node) bool {
		switch {
		case isEvent(n) && n.Parent.Kind == js.Member && n.Parent.Kids[0] == n:
			switch n.Parent.Text {
			case "preventDefault", "stopPropagation", "stopImmediatePropagation", "target", "currentTarget", "submitter":
				return false
			}
			return !synthetic || n.Parent.Text != "respondWith" && n.Parent.Text != "agentInvoked"
		case n.Kind == js.Member && !isEvent(n.Kids[0]):
			return n.Text == "respondWith" || n.Text == "event" || n.Text == "submit" || n.Text == "requestSubmit"
		}
		return isEvent(n) || n.IsGlobal("event") || n.IsGlobal("arguments")
	})
}

// FinishHandlers adds the submit handlers that a page's own scripts and attributes give
// to its forms, if it has none from JSX. It drops them all if other code may answer the agent.
func FinishHandlers(document *dom.Document) {
	facts := &document.Scripts
	if len(facts.Handlers) == 0 {
		facts.Handlers = inlineHandlers(document)
	}
	if len(facts.Handlers) > 0 && answersElsewhere(document.File.Text, facts.Handlers) {
		facts.Handlers = nil
	}
}

func inlineHandlers(document *dom.Document) (handlers []dom.Handler) {
	var inAttributes []dom.Handler
	hasTool := false
	for form := range document.Root.All() {
		if form.Is("form") && form.DeclaresTool() {
			if hasTool = true; attributeIsSilent(form.Literal("onsubmit")) {
				inAttributes = append(inAttributes, dom.Handler{Form: form, Silence: form.AttrSpan("onsubmit")})
			}
		}
	}
	if !hasTool {
		return nil
	}
	loadsOthers, selected := false, map[string]*dom.Node{}
	for _, element := range runningScripts(document.Root, nil) {
		body := html.ScriptBody(document.File.Text, element.Span.End)
		code := document.File.Slice(body)
		if loadsOthers = loadsOthers || element.Attr("src") != nil || strings.Contains(code, "import"); !mention.OfCancelledSubmit(code) {
			continue
		}
		if program, err := js.Parse(js.Source{File: document.File, Span: body}, dialectsOf(document, element)...); err == nil {
			handlers = append(handlers, listeners(document, program, selected)...)
		}
	}
	// An attribute often only holds the form back for a listener in another file.
	if loadsOthers || document.Syntax != dom.HTML {
		return handlers
	}
	return append(handlers, inAttributes...)
}

// answersElsewhere reports whether the file responds, or submits a form, outside of the handlers that were read.
func answersElsewhere(text string, handlers []dom.Handler) bool {
	slices.SortStableFunc(handlers, func(a, b dom.Handler) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	answers := func(code string) bool {
		return ascii.ContainsAnyOf(code, ".respondWith", ".submit()")
	}
	from := 0
	for _, handler := range handlers {
		if source.IsElsewhere(handler.Span) {
			break
		}
		if from < handler.Span.Start && answers(text[from:handler.Span.Start]) {
			return true
		}
		from = max(from, handler.Span.End)
	}
	return answers(text[from:])
}

func attributeIsSilent(code string) bool {
	if code == "" {
		return false
	}
	program, err := js.Parse(js.Source{File: &source.File{Text: code}, Span: source.Span{End: len(code)}}, js.Plain)
	if err != nil || len(program.Root.Kids) == 0 {
		return false
	}
	isEvent := func(n *js.Node) bool { return n.IsGlobal("event") }
	last := program.Root.Body()
	returnsFalse := last.Kind == js.Return && last.Kid(0).Is(js.Keyword, "false") && strings.Count(code, "return") == 1
	return (returnsFalse || cancellation(program.Root, isEvent) != nil) && !MayAnswer(program.Root, isEvent, false)
}

func listeners(document *dom.Document, program *js.Program, selected map[string]*dom.Node) (handlers []dom.Handler) {
	var judged memo.Map[*js.Node, dom.Handler]
	program.Root.Walk(func(n *js.Node) bool {
		target, method := n.Method()
		function := n.Kid(2)
		switch {
		case method == "addEventListener" && function != nil && n.Kids[1].Is(js.String, "submit"):
		case n.Is(js.Assign, "=") && n.Kids[0].Is(js.Member, "onsubmit"):
			target, function = n.Kids[0].Kids[0], n.Kids[1]
		default:
			return true
		}
		if form := formOf(document, js.Follow(target), selected); form != nil {
			function = js.Follow(function)
			handler := judged.Get(function, func() dom.Handler { return ReadHandler(function, false) })
			handler.Form = form
			handlers = append(handlers, handler)
		}
		return true
	})
	return handlers
}

// formOf returns the form that a look-up in the document finds, or nil.
func formOf(document *dom.Document, lookUp *js.Node, selected map[string]*dom.Node) *dom.Node {
	receiver, method := lookUp.Method()
	if !receiver.IsGlobal("document") || len(lookUp.Kids) != 2 || js.Follow(lookUp.Kids[1]).Kind != js.String {
		return nil
	}
	css := js.Follow(lookUp.Kids[1]).Text
	switch {
	case method == "getElementById":
		css = `[id="` + css + `"]`
	// Other selectors may match markup that was left out of the tree.
	case method != "querySelector", !strings.HasPrefix(css, "#") && !strings.HasPrefix(css, "form") && !strings.HasPrefix(css, "[toolname"):
		return nil
	}
	const mostSelectors = 64 // Each costs a pass over the tree.
	if _, seen := selected[css]; !seen && len(selected) < mostSelectors {
		selected[css] = nil
		if selector, err := dom.ParseSelector(css); err == nil {
			for match := range document.Select(selector) {
				if first := selected[css]; first == nil || match.Span.Start < first.Span.Start {
					selected[css] = match
				}
			}
		}
	}
	return selected[css]
}
