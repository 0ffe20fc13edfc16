package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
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

// attempt is one literal's name, as one caller passes it.
type attempt struct {
	name, caller *js.Node
	text         string
}

// isFallback reports whether a sink only tries another way to register a tool that the program has tried already:
// provideContext after registerTool, or registerTool again in a catch block.
func (r *reader) isFallback(found sink, run js.Run, tool js.Value) bool {
	name := tool.Get("name")
	if !name.Known() {
		return false
	}
	first := r.attempts.Get(attempt{name.Node, run.Caller(), name.Text}, func() *js.Node { return found.call })
	isCaught := false
	for above := range found.call.Ancestors() {
		isCaught = isCaught || above.Kind == js.Catch && first.Within(above.Parent)
	}
	return first != found.call && (found.key != "" || isCaught)
}

// routeOf returns a node for a sink, whose Via leads out through the run's callers.
func (r *reader) routeOf(call *js.Node, run js.Run) (via *dom.Node) {
	for _, step := range slices.Backward(append([]*js.Node{call}, run.Callers...)) {
		if !r.FileOf(step).IsModel {
			via = &dom.Node{Kind: dom.Script, Span: headOf(step), Via: via}
		}
	}
	return via
}

// traceFields moves each property that a wrapper only hands on to where its value is written, and a name that it puts together to the call.
func (r *reader) traceFields(fact *dom.Value, tool js.Value, call source.Span) {
	for i, field := range tool.Fields {
		if n := field.Value.Node; field.Key == "name" && field.Value.Known() && n != nil && (n.Kind == js.Binary || n.Kind == js.Template) &&
			source.IsElsewhere(n.Span) && r.DependsOnArgument(n) {
			fact.Fields[i].Span, fact.Fields[i].Value.Span = call, call
		} else if written := writtenAs(field.Value); written != nil && !r.FileOf(written).IsModel {
			fact.Fields[i].Span = written.Span
		} else if n := field.Value.Node; n != nil && field.Value.Type != dom.UndefinedType && n.Parent != nil && n.Parent.Kind == js.Call {
			fact.Fields[i].Span = n.Span
		}
	}
}

// writtenAs returns the property or the prop whose own expression gives a value, or nil.
func writtenAs(value js.Value) *js.Node {
	if value.Node == nil || value.Node.Parent == nil || value.Type == dom.UndefinedType {
		return nil
	}
	holder := value.Node.Parent
	if holder.Kind == js.Slot {
		holder = holder.Parent
	}
	if holder.Kind == js.Property || holder.Kind == js.Attribute {
		return holder
	}
	return nil
}

// leaveModels moves the spans that lie in a package's model to the call that leads there.
func (r *reader) leaveModels(value *dom.Value, call source.Span) {
	move := func(span *source.Span) {
		if span != nil {
			if file, _ := r.document.File.Resolve(*span); file.IsModel {
				*span = call
			}
		}
	}
	move(&value.Span)
	move(value.Open)
	for i := range value.Items {
		r.leaveModels(&value.Items[i], call)
	}
	for i := range value.Fields {
		move(&value.Fields[i].Span)
		r.leaveModels(&value.Fields[i].Value, call)
	}
}

// toolNode places a tool below nodes for the other pieces of code that are
// about it, so that a suppression above or inside any of them covers it.
func (r *reader) toolNode(site *js.Node, run js.Run, tool js.Value) *dom.Node {
	own, other, literal := site, site, tool.Node
	if name := writtenAs(tool.Get("name")); name != nil && len(run.Callers) > 0 {
		literal = name.Parent
	}
	switch {
	case run.Item != nil && !r.FileOf(run.Item).IsModel:
		own = run.Item
	case tool.Type == dom.ObjectType && !site.Span.Contains(literal.Span.Start) && !r.FileOf(literal).IsModel:
		other = literal
	}
	parent := r.holder
	if other != own {
		parent = r.wrappers.Get(other, func() *dom.Node { return r.placeCode(r.holder, other) })
	}
	return r.placeCode(parent, own)
}

// headOf returns the start of a call, an element or a literal.
func headOf(code *js.Node) source.Span {
	head := code.Span
	if code.Kind == js.Call || code.Kind == js.New || code.Kind == js.Element || code.Kind == js.Object && len(code.Kids) > 0 {
		head.End = code.Kids[0].Span.End
	}
	return head
}

// addCommentsOf returns the comments to toolform of the program that a node is in, and sees that the document has them.
func (r *reader) addCommentsOf(n *js.Node) []js.Comment {
	if !source.IsElsewhere(n.Span) {
		return r.program.Comments
	}
	module := r.ProgramOf(n)
	if !r.commented[module] {
		r.commented[module] = true
		AddComments(r.holder, module)
	}
	return module.Comments
}

// placeCode adds a node for the start of a call or a literal, below one for each suppression inside that.
func (r *reader) placeCode(parent *dom.Node, code *js.Node) *dom.Node {
	comments := r.addCommentsOf(code)
	first, _ := slices.BinarySearchFunc(comments, code.Span.Start, func(c js.Comment, at int) int { return cmp.Compare(c.Span.Start, at) })
	const most = 64 // Keeps the tree shallow.
	for _, comment := range comments[first:min(first+most, len(comments))] {
		if comment.Span.End <= code.Span.End {
			parent = place(parent, source.Span{Start: comment.Span.End, End: comment.Span.End})
		}
	}
	head := headOf(code)
	node := place(parent, head)
	r.starts[head.Start] = cmp.Or(r.starts[head.Start], node)
	return node
}
