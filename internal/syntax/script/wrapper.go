package script

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
)

// A program may register its tools through another module's function, hook or component. This file follows its calls
// in, to the calls of registerTool there. Those are then evaluated outwards, as the program's own are.

// deepestWrapper bounds the functions that are followed into from one call.
const deepestWrapper = 6

// search is the way in from one program.
type search struct {
	*reader
	entered map[*js.Node]bool
	// isLinked is set if the program sees the globals of other files, which are there for their tools.
	isLinked bool
	// reached are the other modules that its calls lead to, in order.
	reached []*js.Program
	// lost are the program's calls that hand a tool to a function which can't be found.
	lost []*js.Node
}

// readWrappers notes the tools that the program's calls of other modules register.
func (r *reader) readWrappers() {
	s := &search{reader: r, entered: map[*js.Node]bool{}, isLinked: r.program.SeesOtherFiles()}
	r.Ration(r.findRegistries)
	r.Ration(func() { s.follow(r.program.Root, 0) })
	handedOn := modules.HandedOn(r.Evaluator, r.program)
	for _, use := range handedOn {
		s.goOn(r.Eval(use, r.Top).Node, 0)
	}
	s.registerReached()
	for _, call := range s.lost {
		r.opaque = append(r.opaque, opaqueCall{call: call, reason: "it isn't clear where " + call.Kids[0].Text + " is declared"})
	}
	s.noteUnsureCalls()
	r.document.Unfollowed = append(r.document.Unfollowed, modules.Unfollowed(r.document.Project, r.Evaluator, r.program)...)
	for _, use := range handedOn {
		if r.wrapping[r.Eval(use, r.Top).Node] && !r.explained[use.Parent] {
			r.opaque = append(r.opaque, opaqueCall{call: use, reason: use.Text + " is handed to other code"})
		}
	}
}

// registerReached notes the tools of the sinks in the modules that the search has come to.
func (s *search) registerReached() {
	for _, module := range s.reached {
		if !mention.OfRegistering(module.File.Text) && !strings.Contains(module.File.Text, "provideContext") && !s.namesRegistrar(module.File.Text) {
			continue
		}
		other := s.readerOf(module.Root)
		module.Root.Walk(func(n *js.Node) bool {
			if found, registers := other.sinkAt(n); registers {
				s.Ration(func() { s.register(found) })
			}
			return true
		})
	}
}

// noteUnsureCalls notes the program's calls of a method that has a wrapper's name, on an object that can't be told.
func (s *search) noteUnsureCalls() {
	names := map[string]bool{}
	for function, wraps := range s.wrapping {
		if wraps && function.Parent.Kind == js.Property && function.Parent.Text != "" {
			names[function.Parent.Text] = true
		}
	}
	s.program.Root.Walk(func(n *js.Node) bool {
		if _, method := n.Method(); names[method] && !s.explained[n] && len(n.Kids) > 1 &&
			modules.ComesFromTools(s.Evaluator, n.Kids[0]) && !s.Eval(n.Kids[0], s.Top).Known() {
			s.opaque = append(s.opaque, opaqueCall{call: n, reason: "it isn't clear what " + method + " is called on"})
		}
		return len(names) > 0
	})
}

// follow tells the evaluator of the calls in some code that may lead to a tool, and goes on in their functions.
func (s *search) follow(code *js.Node, depth int) {
	code.Walk(func(n *js.Node) bool {
		switch {
		case n.Kind == js.Call && len(n.Kids) > 1 && n.Kids[1].IteratedBy() != nil:
			if callback := n.Kids[1]; callback.Kind != js.Function && s.mayRegister(callback, nil, depth) {
				s.enter(callback, depth)
			}
		case n.Kind == js.Call && len(n.Kids) > 1 && n.Kids[1].IsPlugin() && s.mayRegister(n.Kids[1], n.Kids[2:], depth):
			if install := s.Installer(n.Kids[1], s.Top); install.Type == dom.FunctionType {
				s.NoteUse(install.Node, n.Kids[1])
				s.goOn(install.Node, depth)
			}
		case n.Kind == js.New && s.mayRegister(n.Kids[0], n.Kids[1:], depth), n.Kind == js.New && js.Follow(n.Kids[0]).Kind == js.Class:
			s.enterClasses(n.Kids[0], depth)
		case n.Kind == js.Ident && s.IsElementBase(n) && s.mayRegister(n, nil, depth):
			s.enterClasses(n, depth)
		case n.Kind == js.Call && len(n.Kids) == 1 && n.Kids[0].Kind == js.Member && strings.HasPrefix(n.Kids[0].Text, "register"):
			s.enterMethods(n.Kids[0], depth)
		case n.Kind == js.Call && len(n.Kids) > 1 && s.mayRegister(n.Kids[0], n.Kids[1:], depth),
			n.Kind == js.Element && n.Kids[0].Kind != js.Empty && len(n.Kids[1].Kids) > 0 && s.mayRegister(n.Kids[0], n.Kids[1:2], depth):
			if s.enter(n.Kids[0], depth); depth == 0 && s.isLost(n) {
				s.lost = append(s.lost, n)
			}
		}
		return true
	})
}

func (s *search) enter(use *js.Node, depth int) {
	function := s.Eval(use, s.Top)
	if function.Type != dom.FunctionType || !s.Spend(len(s.UsesOf(function.Node))/8) {
		return
	}
	s.NoteUse(function.Node, use)
	// A function that is handed over is called where its parameter is.
	for i, parameter := range function.Node.Params() {
		if given := use.Parent.Kid(1 + i); use.IsCallee() && given != nil && parameter.Binding != nil && js.Follow(given).Kind == js.Function {
			for _, passed := range parameter.Binding.Uses {
				s.NoteUse(js.Follow(given), passed)
			}
		}
	}
	s.goOn(function.Node, depth)
}

// isLost reports whether a statement only hands a tool to a function of the project's that can't be found:
// a global of some other script, or an import that leads to no file.
func (s *search) isLost(call *js.Node) bool {
	callee := call.Kids[0]
	isName := callee.Kind == js.Ident || callee.Kind == js.Member && callee.Kids[0].IsWindow()
	if call.Kind != js.Call || call.Parent.Kind != js.Statement || !isName {
		return false
	}
	tool := js.Follow(call.Kids[1])
	if tool.Kind != js.Object || tool.Property("name") == nil || tool.Property("description") == nil || tool.Property("execute") == nil ||
		tool.Property("parameters") != nil || s.isRegistrar(callee) || s.Eval(callee, s.Top).Type != dom.UnknownType {
		return false
	}
	specifier, _ := s.ImportOf(callee)
	return specifier == "" && callee.Binding == nil || isOwnModule(specifier) && s.Resolve(callee, specifier) == nil
}

// enterClasses notes a use of a class, which is one of each class that it extends too.
func (s *search) enterClasses(use *js.Node, depth int) {
	for _, class := range s.ClassesOf(s.Eval(use, s.Top)) {
		s.NoteUse(class, use)
		s.goOn(class, depth)
	}
}

// enterMethods notes a use such as tool.register(), whose object may be each item of a list in turn.
func (s *search) enterMethods(use *js.Node, depth int) {
	for _, run := range s.Runs(use, func(*js.Env) js.Value { return js.Value{} }) {
		if method := s.Eval(use, run.Env); method.Type == dom.FunctionType {
			s.NoteUse(method.Node, use)
			s.goOn(method.Node, depth)
		}
	}
}

// goOn searches a function or a class of another module. The program's own are all searched anyway.
func (s *search) goOn(code *js.Node, depth int) {
	if !source.IsElsewhere(code.Span) || s.entered[code] || depth == deepestWrapper {
		return
	}
	s.entered[code] = true
	if module := s.ProgramOf(code); !slices.Contains(s.reached, module) {
		s.reached = append(s.reached, module)
	}
	s.follow(code, depth+1)
}

// mayRegister reports whether a call is worth following. Most lead to modules that have nothing to do with tools.
func (s *search) mayRegister(callee *js.Node, arguments []*js.Node, depth int) bool {
	switch {
	case callee.Kind != js.Ident && callee.Kind != js.Member, !s.Spend(1):
		return false
	case js.Follow(callee).Kind == js.Function:
		return depth > 0 || source.IsElsewhere(js.Follow(callee).Span)
	case s.isLinked:
		return true
	case depth > 0 && callee.Binding != nil && callee.Binding.Name.Parent.Parent.Kind != js.Import:
		return true
	}
	return SuggestsTool(callee.Text) || slices.ContainsFunc(arguments, looksLikeTool) ||
		depth > 0 && callee.Kid(0).Is(js.Keyword, "this") || modules.ComesFromTools(s.Evaluator, callee)
}

// SuggestsTool reports whether a function's or an object's name has to do with tools.
func SuggestsTool(name string) bool {
	name = strings.ToLower(name)
	return ascii.ContainsAnyOf(name, "tool", "mcp", "agent") && !strings.Contains(name, "tooltip")
}

// looksLikeTool reports whether an argument, or a component's props, has the shape or the name of a tool,
// of a list of them, or of a short function that registers one.
func looksLikeTool(argument *js.Node) bool {
	switch value := js.Follow(argument); value.Kind {
	case js.Array:
		return len(value.Kids) > 0 && value.Kids[0].Kind == js.Object && looksLikeTool(value.Kids[0])
	case js.Function:
		return len(value.Params()) > 0 && value.Span.End-value.Span.Start < 1000 && value.Has(func(n *js.Node) bool { return n.Is(js.Member, "registerTool") })
	case js.Object, js.List:
		has := func(keys ...string) bool {
			return slices.ContainsFunc(value.Kids, func(kid *js.Node) bool { return slices.Contains(keys, kid.Text) })
		}
		return has("execute", "inputSchema", "tools", "tool") || has("name") && has("description") && has("handler", "run", "schema", "onExecute")
	default:
		return ascii.HasAnySuffix(strings.ToLower(argument.Text), "tool", "tools")
	}
}
