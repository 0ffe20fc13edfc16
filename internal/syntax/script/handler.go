package script

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax/js"
)

// ReadHandler judges a function that is given a form's submit event. synthetic
// says that the event is React's own, which has no respondWith.
func ReadHandler(form *dom.Node, function *js.Node, synthetic bool) dom.Handler {
	if function.Kind != js.Function || len(function.Params()) == 0 || function.Params()[0].Kind != js.Ident {
		return dom.Handler{Form: form, Answers: true}
	}
	event := function.Params()[0].Binding
	isEvent := func(n *js.Node) bool { return n.Kind == js.Ident && n.Binding == event }
	handler := dom.Handler{Form: form, Span: function.Span, Answers: MayAnswer(function.Body(), isEvent, synthetic)}
	if cancel := cancellation(function.Body(), isEvent); cancel != nil && !handler.Answers {
		handler.Silence = cancel.Span
		function.Walk(func(n *js.Node) bool {
			if n.Is(js.Member, "respondWith") {
				handler.Cause = "React's own event has no respondWith; the browser's is in its nativeEvent"
			}
			return true
		})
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
func MayAnswer(code *js.Node, isEvent func(*js.Node) bool, synthetic bool) (may bool) {
	code.Walk(func(n *js.Node) bool {
		switch {
		case isEvent(n) && n.Parent.Kind == js.Member && n.Parent.Kids[0] == n:
			switch n.Parent.Text {
			case "preventDefault", "stopPropagation", "stopImmediatePropagation", "target", "currentTarget", "submitter":
			case "respondWith", "agentInvoked":
				may = may || !synthetic
			default:
				may = true
			}
		case isEvent(n), n.IsGlobal("event"), n.IsGlobal("arguments"):
			may = true
		case n.Kind == js.Member && !isEvent(n.Kids[0]):
			may = may || n.Text == "respondWith" || n.Text == "event" || n.Text == "submit" || n.Text == "requestSubmit"
		}
		return !may
	})
	return may
}

// InlineHandlers returns the submit handlers that a page's own scripts and
// attributes give to some of its forms. Scripts that don't mention WebMCP aren't
// in the tree, so they are looked for again, and only if the page has the words for it.
func InlineHandlers(document *dom.Document, forms []*dom.Node) []dom.Handler {
	text := document.File.Text
	hasAttr := false
	for _, form := range forms {
		hasAttr = hasAttr || form.Literal("onsubmit") != ""
	}
	if !hasAttr && !MayListen(text) {
		return nil
	}
	var handlers []dom.Handler
	bodies, loadsOthers := scriptBodies(document.File)
	selected := map[string]*dom.Node{}
	for _, body := range bodies {
		if !MayListen(document.File.Slice(body)) {
			continue
		}
		if program, err := Parse(document.File, body, nil, dialectsOf(document, nil)...); err == nil {
			handlers = append(handlers, listeners(document, program, selected)...)
		}
	}
	// An attribute often only holds the form back for a listener in another file.
	if !loadsOthers && document.Syntax == "html" {
		for _, form := range forms {
			if attributeIsSilent(form.Literal("onsubmit")) {
				handlers = append(handlers, dom.Handler{Form: form, Silence: form.AttrSpan("onsubmit")})
			}
		}
	}
	return handlers
}

// MayListen reports whether code has the words of a handler that cancels a submission.
func MayListen(code string) bool {
	if !strings.Contains(code, "Default(") {
		return false
	}
	for at := range mention.Word(code, "submit") {
		if rest := code[at+len("submit"):]; strings.HasPrefix(rest, `",`) || strings.HasPrefix(rest, "',") || strings.HasSuffix(code[:at], ".on") {
			return true
		}
	}
	return false
}

// scriptBodies returns the page's inline scripts, and whether it loads code from other files.
func scriptBodies(file *source.File) (bodies []source.Span, loadsOthers bool) {
	tokenizer := html.NewTokenizer(strings.NewReader(file.Text))
	inScript := false
	for span := (source.Span{}); ; {
		kind := tokenizer.Next()
		span = source.Span{Start: span.End, End: span.End + len(tokenizer.Raw())}
		switch {
		case kind == html.ErrorToken:
			return bodies, loadsOthers
		case kind == html.TextToken && inScript:
			bodies = append(bodies, span)
			loadsOthers = loadsOthers || strings.Contains(file.Slice(span), "import")
		}
		inScript = false
		if kind == html.StartTagToken && dom.Lower(file.Text[span.Start:min(span.End, span.Start+len("<script"))]) == "<script" {
			element := &dom.Node{}
			for _, attr := range tokenizer.Token().Attr {
				element.Attrs = append(element.Attrs, dom.Attr{Name: attr.Key, Value: attr.Val})
			}
			inScript, loadsOthers = runs(element), loadsOthers || element.Attr("src") != nil
		}
	}
}

func attributeIsSilent(code string) bool {
	program, err := Parse(&source.File{Text: code}, source.Span{End: len(code)}, nil, js.Plain)
	if err != nil || len(program.Root.Kids) == 0 {
		return false
	}
	isEvent := func(n *js.Node) bool { return n.IsGlobal("event") }
	last := program.Root.Body()
	returnsFalse := last.Kind == js.Return && last.Kid(0).Is(js.Keyword, "false") && strings.Count(code, "return") == 1
	return (returnsFalse || cancellation(program.Root, isEvent) != nil) && !MayAnswer(program.Root, isEvent, false)
}

func listeners(document *dom.Document, program *js.Program, selected map[string]*dom.Node) (handlers []dom.Handler) {
	judged := map[*js.Node]dom.Handler{}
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
			handler, seen := judged[function]
			if !seen {
				handler = ReadHandler(form, function, false)
				judged[function] = handler
			}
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
