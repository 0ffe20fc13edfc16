package script

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// sink is a call that hands tools to the browser.
type sink struct {
	call     *js.Node
	receiver role
	// key, if set, is the property of the argument that lists the tools.
	key string
	// takesList is set if the argument may be a list of tools too.
	takesList bool
	// doubt, if set, is why the call may not be the browser's.
	doubt string
}

// sinkAt returns the sink that a node of the reader's program is, if it is one.
func (r *reader) sinkAt(call *js.Node) (sink, bool) {
	if call.Kind != js.Call || len(call.Kids) < 2 {
		return sink{}, false
	}
	found, callee := sink{call: call}, calleeOf(call)
	switch {
	case r.isRegistrar(call.Kids[0]):
		found.receiver, found.takesList = documentContext, true
	case callee.Is(js.Member, "provideContext"):
		found.receiver, found.key = r.roleOf(callee.Kids[0])&anyContext, "tools"
	case callee.Is(js.Member, "registerTool"):
		found.receiver = r.roleOf(callee.Kids[0]) & anyContext
		if found.receiver == 0 && isParameter(callee.Kids[0]) && !isOtherLibrary(callee) && (r.wordsOf().browserAPI || r.mayBeTool(call)) {
			found.receiver, found.doubt = namedContext, "it is registered with what a caller passes"
		}
	}
	return found, found.receiver != 0
}

// calleeOf returns the function that a call calls, through variables and bind.
func calleeOf(call *js.Node) *js.Node {
	callee := js.Follow(call.Kids[0])
	if bound, method := callee.Method(); method == "bind" {
		return bound
	}
	return callee
}

func isParameter(n *js.Node) bool {
	if n.Binding == nil {
		return false
	}
	for above := range n.Binding.Name.Ancestors() {
		if above.Kind >= js.Block || above.Kind == js.List {
			return above.Kind == js.List
		}
	}
	return false
}

// isRegistrar reports whether the config names a function as one that registers its argument.
func (p *page) isRegistrar(callee *js.Node) bool {
	project := p.document.Project
	return project != nil && slices.ContainsFunc(project.Registrars, func(name string) bool {
		_, imported := callee.Binding.Imported()
		return name == imported || name[strings.LastIndexByte(name, '.')+1:] == callee.Text && name == p.document.File.Slice(callee.Span)
	})
}

func (p *page) namesRegistrar(code string) bool {
	return p.document.Project != nil && ascii.ContainsAnyOf(code, p.document.Project.Registrars...)
}
