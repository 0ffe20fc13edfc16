package script

import (
	"cmp"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax/js"
)

func isRemovedMethod(name string) bool {
	return name == "provideContext" || name == "clearContext" || name == "unregisterTool"
}

// readUse notes n if it touches the API.
func (r *reader) readUse(n *js.Node) {
	switch {
	case n.Is(js.Member, mention.API):
		r.readAccess(n, n.Kids[0], r.roleOf(n.Kids[0]))
	case n.Is(js.Binary, "in") && n.Kids[0].Is(js.String, mention.API):
		r.readAccess(n, n.Kids[1], r.roleOf(n.Kids[1]))
	case n.Is(js.Property, mention.API) && n.Parent.Kind == js.Object && n.Parent.Parent.Assigned() == n.Parent:
		r.readAccess(n, n.Parent.Parent.Kid(1), r.givenRole(n.Parent))
	case n.CalleeName() == "defineProperty" && n.Kid(2).Is(js.String, mention.API):
		r.facts.Polyfilled, r.definesAPI = true, true
	case n.Is(js.Member, "registerTool") && n.Parent.Assigned() == n:
		r.definesAPI = true
	case n.Kind == js.Member && isRemovedMethod(n.Text) && n.IsCallee():
		isOptional := strings.HasPrefix(r.program.File.Text[n.Span.End:], "?.")
		if receiver := r.roleOf(n.Kids[0]); receiver&browserContext != 0 && !isOptional && !r.tested[n.Text] {
			r.note(dom.MethodCall, n.Text, r.lastWord(n, n.Text), n.Span, receiver)
		}
	case n.Kind == js.Member && strings.HasPrefix(n.Text, "on") && n.Parent.Assigned() == n:
		r.readListener(n.Kids[0], n.Text[len("on"):], n, r.lastWord(n, n.Text[len("on"):]))
	case n.CalleeName() == "addEventListener" && len(n.Kids) > 1:
		event, word := n.Kids[1], source.Span{}
		if event.Kind == js.String {
			word = source.Span{Start: event.Span.Start + 1, End: event.Span.End - 1}
		}
		if receiver, _ := n.Method(); js.Follow(event).Kind == js.String {
			r.readListener(receiver, js.Follow(event).Text, event, word)
		}
	}
}

// noteRemovedElsewhere notes the place in another module that keeps a sink's tools from the browser.
func (r *reader) noteRemovedElsewhere(found sink) {
	note := func(kind dom.UseKind, name string, n *js.Node) {
		if n != nil && source.IsElsewhere(n.Span) && !r.FileOf(n).IsModel && r.starts[n.Span.Start] == nil {
			r.addCommentsOf(n)
			r.note(kind, name, source.Span{}, n.Span, 0)
		}
	}
	if found.receiver == navigatorContext {
		note(dom.NavigatorAPI, "", r.navigatorAccess)
	} else {
		note(dom.MethodCall, "provideContext", found.call.Kids[0])
	}
}

// firstNavigatorAccess returns where a program first reads or tests navigator.modelContext, which is where its own check reports that.
func firstNavigatorAccess(program *js.Program) (first *js.Node) {
	program.Root.Has(func(n *js.Node) bool {
		if n.Is(js.Member, mention.API) && js.Follow(n.Kids[0]).Text == "navigator" ||
			n.Is(js.Binary, "in") && n.Kids[0].Is(js.String, mention.API) && js.Follow(n.Kids[1]).Text == "navigator" {
			first = n
		}
		return first != nil
	})
	return first
}

// lastWord returns where word ends n, or zero if it doesn't.
func (r *reader) lastWord(n *js.Node, word string) source.Span {
	if !strings.HasSuffix(r.program.File.Slice(n.Span), word) {
		return source.Span{}
	}
	return source.Span{Start: n.Span.End - len(word), End: n.Span.End}
}

func (r *reader) note(kind dom.UseKind, name string, word, span source.Span, receiver role) {
	node := place(cmp.Or(r.starts[span.Start], r.holder), span)
	r.starts[span.Start] = cmp.Or(r.starts[span.Start], node)
	r.facts.Uses = append(r.facts.Uses, dom.Use{
		Kind: kind, Name: strings.Clone(name), Word: word, Node: node,
		OnNavigator: receiver&anyContext == navigatorContext,
	})
}

func (r *reader) readListener(target *js.Node, event string, at *js.Node, word source.Span) {
	receiver := theWindow
	if target != nil {
		receiver = r.roleOf(target)
	}
	switch {
	case receiver&browserContext != 0:
		r.note(dom.Listener, event, word, at.Span, receiver)
	case receiver&(theWindow|theDocument) != 0 && receiver&anyContext == 0 && mention.IsToolEvent(event):
		r.note(dom.WindowListener, event, word, at.Span, receiver)
	}
}

// readAccess notes a read of modelContext from an object, or a test for it.
func (r *reader) readAccess(access, object *js.Node, of role) {
	switch {
	case of&(theDocument|theNavigator) == 0, access.Parent.Is(js.Unary, "delete"):
	case access.Parent.Kind == js.Assign && access.Parent.Kids[0] == access:
		r.facts.Polyfilled, r.definesAPI = true, true
	case of&theDocument != 0:
		// It needs no node, which would only catch the suppression of the call that it is part of.
		r.facts.Uses = append(r.facts.Uses, dom.Use{Kind: dom.DocumentAPI})
	default:
		kind, word := dom.NavigatorAPI, source.Span{}
		// A pattern with more properties takes those from the same object.
		isAlone := access.Kind != js.Property || len(access.Parent.Kids) == 1
		if isAlone && (object.IsGlobal("navigator") || object.Is(js.Member, "navigator")) {
			word = r.lastWord(object, "navigator")
		}
		// A cast to Navigator would no longer compile.
		if cast := r.program.File.Slice(access.Span); strings.Contains(cast[:min(len(cast), 256)], "Navigator") {
			word = source.Span{}
		}
		if r.guardsDocument(access) {
			kind = dom.NavigatorGuard
		}
		r.note(kind, "", word, access.Span, 0)
	}
}

// guardsDocument reports whether access is the whole test of an if statement,
// and the code that runs where it holds uses only document.modelContext.
func (r *reader) guardsDocument(access *js.Node) bool {
	test, negated := access, false
	if test.Parent.Is(js.Unary, "!") {
		test, negated = test.Parent, true
	}
	statement := test.Parent
	if statement.Kind != js.If || statement.Kids[0] != test || len(statement.Kids) > 2 {
		return false
	}
	arm := statement.Kids[1]
	guarded := arm.Span
	if negated {
		if arm.Kind == js.Block && len(arm.Kids) > 0 {
			arm = arm.Body()
		}
		if arm.Kind != js.Return {
			return false
		}
		guarded = source.Span{Start: statement.Span.End, End: statement.Parent.Span.End}
	}
	code := r.program.File.Slice(guarded)
	return r.Spend(len(code)/64) && strings.Contains(code, "document."+mention.API) && !strings.Contains(code, "navigator."+mention.API)
}
