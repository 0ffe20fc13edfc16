package script

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// readCall notes the tools that a call registers, if it is one of registerTool.
func (r *reader) readCall(call *js.Node) {
	if name := call.CalleeName(); name == "abort" || name == "unregisterTool" || name == "clearContext" {
		r.aborts++
	}
	callee := js.Follow(call.Kids[0])
	if bound, method := callee.Method(); method == "bind" {
		callee = bound
	}
	var receiver role
	if callee.Is(js.Member, "registerTool") && len(call.Kids) > 1 {
		receiver = r.roleOf(callee.Kids[0]) & anyContext
	}
	if receiver == 0 {
		r.readOtherCall(call, callee)
		return
	}
	runs := []js.Run{{Env: r.Top}}
	if tool := r.Eval(call.Kids[1], r.Top); !tool.Get("name").Known() {
		runs = r.Runs(call)
	}
	for _, run := range runs {
		arguments := r.Arguments(call, run.Env)
		tool, options := arguments.Get("0"), r.EitherRecord(arguments.Get("1"))
		if !tool.Known() || !r.Spend(arguments.Size()) {
			tool, options = js.Value{Node: call.Kids[1]}, js.Value{}
		}
		// Other libraries have a modelContext too, so a name alone isn't enough.
		if receiver == namedContext && (tool.Field("name") == nil || tool.Field("execute") == nil) {
			if isOpaque(tool) && len(call.Kids) <= 3 {
				r.opaque = append(r.opaque, opaqueCall{call: call, reason: unknownArgument})
			}
			continue
		}
		node := r.toolNode(call, run, tool)
		if isOpaque(tool) {
			opaque := opaqueCall{call: call, reason: unknownArgument, listed: true}
			if run.Caller == nil {
				opaque.node = node
			}
			r.opaque = append(r.opaque, opaque)
		}
		node.Branch = r.toolBranch(call, run, options)
		r.facts.Registrations = append(r.facts.Registrations, &dom.Registration{
			Node: node, Script: r.holder, Tool: tool.Fact(), Options: options.Fact(), OnNavigator: receiver == navigatorContext,
		})
	}
}

// toolNode places a tool below nodes for the other pieces of code that are
// about it, so that a suppression above or inside any of them covers it.
func (r *reader) toolNode(call *js.Node, run js.Run, tool js.Value) *dom.Node {
	site := cmp.Or(run.Caller, call)
	own, other := site, site
	switch {
	case run.Item != nil:
		own = run.Item
	case tool.Type == dom.ObjectType && !site.Span.Contains(tool.Node.Span.Start):
		other = tool.Node
	}
	parent := r.holder
	if other != own {
		parent = r.wrappers.Get(other, func() *dom.Node { return r.placeCode(r.holder, other) })
	}
	return r.placeCode(parent, own)
}

// placeCode adds a node for the start of a call or a literal, below one for each suppression inside that.
func (r *reader) placeCode(parent *dom.Node, code *js.Node) *dom.Node {
	comments := r.program.Comments
	first, _ := slices.BinarySearchFunc(comments, code.Span.Start, func(c js.Comment, at int) int { return cmp.Compare(c.Span.Start, at) })
	const most = 64 // Keeps the tree shallow.
	for _, comment := range comments[first:min(first+most, len(comments))] {
		if comment.Span.End <= code.Span.End {
			parent = place(parent, source.Span{Start: comment.Span.End, End: comment.Span.End})
		}
	}
	head := code.Span
	if code.Kind == js.Call || code.Kind == js.Object && len(code.Kids) > 0 {
		head.End = code.Kids[0].Span.End
	}
	node := place(parent, head)
	r.starts[head.Start] = cmp.Or(r.starts[head.Start], node)
	return node
}

// branchKey names a branch, so that the calls in it share it.
type branchKey struct {
	code *js.Node
	// aborts and parent are for tools that a signal can remove.
	aborts int
	parent *dom.Branch
}

func (r *reader) toolBranch(call *js.Node, run js.Run, options js.Value) *dom.Branch {
	branch := r.branchOf(cmp.Or(run.Caller, call))
	if inner := r.branchOf(call); run.Caller != nil || run.Item != nil {
		// Each run may go its own way at a condition.
		if condition := inner.Beyond(nil); condition != nil {
			return &dom.Branch{Parent: branch, Span: condition.Span, Reason: condition.Reason}
		}
	}
	switch {
	case r.templated:
		return &dom.Branch{Parent: branch, Span: call.Kids[0].Span, Reason: "the script has template statements"}
	case r.aborts > 0 || options.Type != dom.UndefinedType && options.Get("signal").Type != dom.UndefinedType:
		return r.branches.Get(branchKey{aborts: r.aborts, parent: branch}, func() *dom.Branch {
			return &dom.Branch{Parent: branch, Apart: true}
		})
	}
	return branch
}

// branchOf returns the innermost function, loop or arm that code runs in.
func (r *reader) branchOf(code *js.Node) *dom.Branch {
	holder := code.Parent
	if holder == nil {
		return r.holder.Branch
	}
	return r.branches.Get(branchKey{code: code}, func() *dom.Branch {
		branch := r.branchOf(holder)
		switch isArm := code != holder.Kids[0]; {
		case holder.Kind == js.Function && !holder.IsCallee(), holder.Kind == js.Loop, holder.Kind == js.Class, code.Kind == js.Catch,
			!isArm && holder.Kid(1) != nil && holder.Kids[1].Kind == js.Catch:
			branch = &dom.Branch{Parent: branch, Apart: true}
		case isArm && (holder.Kind == js.If || holder.Kind == js.Conditional || holder.Kind == js.Switch || holder.IsLogical()):
			// A test for the API holds wherever there are tools at all.
			test := holder.Kids[0]
			branch = &dom.Branch{Parent: branch, Span: test.Span, Apart: r.detects(test), Reason: "it is registered conditionally"}
		}
		return branch
	})
}

// detects reports whether a test asks only whether the browser has the API.
func (r *reader) detects(test *js.Node) bool {
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > 32 || !r.Spend(1) {
		return false
	}
	if r.roleOf(test) != 0 {
		return true
	}
	switch test = js.Follow(test); test.Kind {
	case js.String, js.Keyword:
		return true
	case js.Ident:
		return test.IsGlobal("undefined")
	case js.Member:
		return r.roleOf(test.Kids[0])&anyContext != 0
	case js.Unary, js.Binary:
		return !slices.ContainsFunc(test.Kids, func(part *js.Node) bool { return !r.detects(part) })
	case js.Call:
		if function := js.Follow(test.Kids[0]); function.Kind == js.Function {
			results, certain := function.Results()
			return certain && r.detects(results[0])
		}
		return test.Kids[0].IsGlobal("Boolean") && len(test.Kids) == 2 && r.detects(test.Kids[1])
	default:
		return false
	}
}
