package script

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
)

// readCall notes the tools that a call in the program registers.
func (r *reader) readCall(call *js.Node) {
	if name := call.CalleeName(); name == "abort" || name == "unregisterTool" || name == "clearContext" {
		r.aborts++
	}
	if found, registers := r.sinkAt(call); registers {
		r.Ration(func() { r.register(found) })
	} else if !r.explained[call] {
		r.readOtherCall(call, calleeOf(call))
	}
}

// toolsOf returns the list of tools that one run of a sink is given.
func (r *reader) toolsOf(found sink, env *js.Env) js.Value {
	given := r.Arguments(found.call, env).Get("0")
	if found.key != "" {
		if given = given.Get(found.key); given.Type == dom.UndefinedType {
			return js.ListOf(found.call)
		}
	}
	if list := r.Items(given); list.Type == dom.ArrayType && (found.key != "" || found.takesList) {
		return list
	}
	list := js.ListOf(found.call, r.Choices(given)...)
	for i := range list.Items {
		list.Items[i].Optional = len(list.Items) > 1
	}
	return list
}

// register notes the tools of each run of a sink that starts in the reader's program.
func (r *reader) register(found sink) {
	call := found.call
	// The runs go out until every tool has a name.
	leastKnown := func(env *js.Env) (tool js.Value) {
		list := r.toolsOf(found, env)
		if tool = js.RecordOf(call, nil, nil); !list.IsListed() {
			return js.Value{}
		}
		for _, item := range slices.Backward(list.Items) {
			if tool = item; !tool.Get("name").Known() {
				break
			}
		}
		return tool
	}
	isWrapped := !leastKnown(r.Top).Get("name").Known() && r.DependsOnArgument(call.Kids[1])
	if isWrapped && !source.IsElsewhere(call.Span) {
		r.offer()
	}
	runs := r.Runs(call, leastKnown)
	needsCaller := func(run js.Run) bool { return len(run.Callers) > 0 || !leastKnown(run.Env).Get("name").Known() }
	if isWrapped && source.IsElsewhere(call.Span) && slices.ContainsFunc(runs, needsCaller) {
		for above := range call.Ancestors() {
			r.wrapping[above] = above.Kind == js.Function
		}
	}
	for _, run := range runs {
		// Another module has filled the list that the program registers, and that module never sees the tools get here.
		if !source.IsElsewhere(call.Span) && run.Item != nil && run.Caller() != nil && source.IsElsewhere(run.Caller().Span) {
			run.Callers = nil
		}
		if source.IsElsewhere(cmp.Or(run.Caller(), call).Span) || source.IsElsewhere(call.Span) && !isWrapped {
			continue
		}
		// Far from the sink, a call that passes nothing like a tool only starts whatever registers them.
		isRemote := source.IsElsewhere(call.Span) && len(run.Callers) > 2 && !slices.ContainsFunc(run.Caller().Kids[1:], looksLikeTool) &&
			!leastKnown(run.Env).Get("name").Known()
		for _, caller := range run.Callers {
			if r.explained[caller] = true; !isRemote && !source.IsElsewhere(caller.Span) && r.passesArgument(caller) {
				r.offer()
			}
		}
		if isRemote {
			continue
		}
		list := r.toolsOf(found, run.Env)
		for _, tool := range list.Items {
			one := run
			if one.Optional = run.Optional || tool.Optional; list.Node != call {
				one.Item = tool.Node
			}
			if !tool.Optional || !tool.Known() || tool.Truthy() {
				r.registerTool(found, one, tool)
			}
		}
		if !list.IsListed() {
			r.registerTool(found, run, js.Value{})
		}
	}
}

// passesArgument reports whether a call or an element hands on, as a tool's name may be, what its own function is given.
func (r *reader) passesArgument(caller *js.Node) bool {
	return slices.ContainsFunc(caller.Kids[1:], func(argument *js.Node) bool {
		return !r.Eval(argument, r.Top).Get("name").Known() && r.DependsOnArgument(argument)
	})
}

// offer notes that other files may make tools through the program's exports.
func (r *reader) offer() {
	if len(r.document.Offers) == 0 && r.holder == r.document.Root || r.program.IsModule() {
		r.document.Offers = modules.Offers(r.program)
	}
}

func (r *reader) registerTool(found sink, run js.Run, tool js.Value) {
	call, site := found.call, cmp.Or(run.Caller(), found.call)
	options := js.Value{Type: dom.UndefinedType}
	if found.key == "" && !found.takesList {
		options = r.EitherRecord(r.Arguments(call, run.Env).Get("1"))
	}
	if !tool.Known() || !r.Spend(tool.Size()+options.Size()) {
		tool, options = js.Value{Node: cmp.Or(site.Kid(1), site)}, js.Value{}
	}
	opaque := opaqueCall{call: call, item: run.Item, reason: unknownArgument}
	if source.IsElsewhere(call.Span) {
		opaque.call, opaque.reason = site, "what is passed to "+cmp.Or(site.Kids[0].Text, "a wrapper")+" is computed"
	}
	// Other libraries have a modelContext too, so a name alone isn't enough.
	if found.receiver == namedContext && (tool.Field("name") == nil || tool.Field("execute") == nil) {
		if isOpaque(tool) && len(call.Kids) <= 3 {
			opaque.via = r.routeOf(call, run)
			r.opaque = append(r.opaque, opaque)
		}
		return
	}
	branch, isRun := r.toolBranch(found, run, options)
	if !isRun || r.isFallback(found, run, tool) {
		return
	}
	node := r.toolNode(site, run, tool)
	node.Branch, node.Via = branch, r.routeOf(call, run)
	if isOpaque(tool) {
		if opaque.listed, opaque.via = true, node.Via; opaque.call == site {
			opaque.node = node
		}
		r.opaque = append(r.opaque, opaque)
	}
	registration := &dom.Registration{
		Node: node, Script: r.holder, Tool: tool.Fact(), Options: options.Fact(),
		UsesRemovedAPI: found.receiver == navigatorContext || found.key != "",
	}
	if found.takesList && registration.Tool.Type == dom.ObjectType && registration.Tool.Field("execute") == nil {
		// The config doesn't say under which key the function takes the handler.
		registration.Tool.Add(dom.Field{Key: "execute", Value: dom.Value{Type: dom.FunctionType}, Span: node.Span})
	}
	if registration.UsesRemovedAPI {
		r.noteRemovedElsewhere(found)
	}
	r.noteLibraries(registration, found, tool, options)
	if len(run.Callers) > 0 {
		r.traceFields(&registration.Tool, tool, node.Span)
		r.leaveModels(&registration.Tool, node.Span)
		r.leaveModels(&registration.Options, node.Span)
	}
	r.facts.Registrations = append(r.facts.Registrations, registration)
}

// attempt is one literal's name, or the variable that holds an unknown tool, as one caller passes it.
type attempt struct {
	name, caller *js.Node
	text         string
}

// isFallback reports whether a sink only tries another way to register a tool that the program has tried already:
// provideContext after registerTool, or registerTool again in a catch block.
func (r *reader) isFallback(found sink, run js.Run, tool js.Value) bool {
	name := tool.Get("name")
	tried := attempt{name.Node, run.Caller(), name.Text}
	if argument := found.call.Kid(1); !name.Known() {
		if argument == nil || argument.Kind != js.Ident || found.key != "" {
			return false
		}
		tried = attempt{nil, run.Caller(), argument.Text}
	}
	first := r.attempts.Get(tried, func() *js.Node { return found.call })
	isCaught := false
	for above := range found.call.Ancestors() {
		isCaught = isCaught || above.Kind == js.Catch && first.Within(above.Parent)
	}
	return first != found.call && (found.key != "" || isCaught)
}
