package dom

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/webmcp"
)

// Scripts is what a page's scripts are seen to do with WebMCP.
type Scripts struct {
	Registrations []*Registration
	// Uses are the places that touch the API, but for registrations, in source order.
	Uses []Use
	// Polyfilled is set where the file or its app defines the API itself, or names a known polyfill.
	Polyfilled bool
	// RemovesListeners is set where the file also takes a listener off again.
	RemovesListeners bool
	// Loader is the first script element that loads a file which registers tools, or nil. Those are that file's.
	Loader *Node
	// Handlers are the submit handlers of tool forms. There are none if other code in the file may answer the agent.
	Handlers []Handler
	// Dropped are the attributes in JSX that look set and aren't rendered.
	Dropped []DroppedAttr
}

// Registration is one tool that a script passes to registerTool.
type Registration struct {
	// Node is of kind Script: the call, or the item of a list that is registered in a loop.
	Node *Node
	// Script is the element or the root that holds the call's code. Within one, calls run in source order.
	Script *Node
	// Tool and Options are the two arguments.
	Tool, Options Value
	// UsesRemovedAPI is set where the call reaches only navigator.modelContext, or is one of provideContext.
	UsesRemovedAPI bool
	// Faults are what goes wrong in the libraries that the tool passes through.
	Faults []Fault
	// IsGenerated is set where a library infers the schema and sets the annotations, so that the author can't edit them.
	IsGenerated bool
}

// Fault is a mistake in the use of a library, in words for its users.
type Fault struct {
	// Kind is that of the like mistake in a call of registerTool.
	Kind webmcp.Reason
	// Refuses is set if the tool doesn't register because of it.
	Refuses bool
	// UnlessPolyfilled is set if a polyfill may make up for it.
	UnlessPolyfilled bool
	Message, Help    string
}

// UseKind says how a script touches the API.
type UseKind uint8

// The kinds of use.
const (
	// DocumentAPI and NavigatorAPI read or test modelContext on these objects.
	DocumentAPI UseKind = iota
	NavigatorAPI
	// NavigatorGuard tests navigator.modelContext before it uses document.modelContext.
	NavigatorGuard
	// MethodCall calls a method of modelContext without testing for it first.
	MethodCall
	// Listener listens for an event on modelContext, and WindowListener on the window or the document.
	Listener
	WindowListener
)

// Use is one place where a script touches the API.
type Use struct {
	Kind UseKind
	Node *Node
	// Name is that of the method or the event.
	Name string
	// Word is where Name, or "navigator", is written out and can be replaced; or zero.
	Word source.Span
	// OnNavigator is set where a method or an event is only navigator.modelContext's.
	OnNavigator bool
}

// Handler is what a form does when it is submitted.
type Handler struct {
	Form *Node
	// Node is what the suppressions in a handler's own file are aimed at, or nil.
	Node *Node
	// Span covers the handler's code.
	Span source.Span
	// Silence is what cancels the submission in a handler that never answers the agent, or zero.
	Silence source.Span
	// Answers is set where the handler may respond, or hands the event on.
	Answers bool
	// Synthetic is set for a handler in JSX, whose event wraps the browser's.
	Synthetic bool
	// Method and Address are those of the request that it makes, as far as they are written out. Method is in lower case.
	Method, Address string
	// Cause is a clause on why that cancels or doesn't answer, where the code doesn't show it.
	Cause string
}

// DroppedAttr is an attribute whose spelling in JSX makes React leave it out.
type DroppedAttr struct {
	Element *Node
	// Name is in lower case, and Spelling is the whole attribute as it should be written.
	Name, Spelling string
	Span           source.Span
	// InSpread is set where Span is that of a spread that holds the attribute.
	InSpread bool
	// Filtered is set where it is not React that drops it, but a styled component. It has no Spelling then.
	Filtered bool
	// Certain is unset where the file doesn't show which framework renders it.
	Certain bool
}

// ScriptSets reports whether the file has code that sets one of WebMCP's attributes on some element.
func (d *Document) ScriptSets(attr string) bool {
	return slices.ContainsFunc(d.File.Mentions(), func(at int) bool {
		before := strings.TrimRight(d.File.Text[:at], "\"'` \t\r\n")
		return strings.HasSuffix(before, ".setAttribute(") && ascii.HasPrefixFold(d.File.Text[at:], attr)
	})
}
