package script

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// ReadHandler judges a function that is given a form's submit event. synthetic
// says that the event is React's own, which has no respondWith.
func ReadHandler(function *js.Node, synthetic bool) dom.Handler {
	method, address := requestIn(function)
	if function.Kind != js.Function || len(function.Params()) == 0 || function.Params()[0].Kind != js.Ident {
		return dom.Handler{Answers: true, Method: method, Address: address}
	}
	event := function.Params()[0].Binding
	isEvent := func(n *js.Node) bool { return n.Kind == js.Ident && n.Binding == event }
	handler := dom.Handler{Span: function.Span, Answers: MayAnswer(function.Body(), isEvent, synthetic), Method: method, Address: address}
	if cancel := cancellation(function.Body(), isEvent); cancel != nil && !handler.Answers {
		handler.Silence = cancel.Span
		if function.Has(func(n *js.Node) bool { return n.Is(js.Member, "respondWith") }) {
			handler.Cause = "React's own event has no respondWith; the browser's is in its nativeEvent"
		}
	}
	return handler
}

// requestIn returns the method and the written parts of the address of the request that some code makes by fetch or axios.
// Of several, it is the first that is no GET.
func requestIn(code *js.Node) (method, address string) {
	code.Has(func(n *js.Node) bool {
		found, options := "", n.Kid(2)
		switch receiver, name := n.Method(); {
		case n.Kind != js.Call || len(n.Kids) < 2:
		case receiver != nil && receiver.Text == "axios":
			found = name
		case n.CalleeName() != "fetch" && n.CalleeName() != "$fetch":
		case options == nil || options.Kind == js.Object && options.Property("method") == nil && !options.Has(isSpread):
			found = "get"
		case options.Property("method") != nil && options.Property("method").Kids[0].Kind == js.String:
			found = dom.Lower(options.Property("method").Kids[0].Text)
		}
		if found != "" && (method == "" || found != "get") {
			method, address = strings.Clone(found), ""
			js.Follow(n.Kids[1]).Walk(func(part *js.Node) bool {
				if part.Kind == js.String {
					address += part.Text
				}
				return part.Kind == js.Template || part.Kind == js.Binary
			})
		}
		return method != "" && method != "get"
	})
	return method, address
}

func isSpread(n *js.Node) bool { return n.Kind == js.Spread }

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

// IsSilentAttribute reports whether the code of an onsubmit attribute cancels the submission and never answers.
func IsSilentAttribute(code string) bool {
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
