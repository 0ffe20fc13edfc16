package page

import (
	"slices"

	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax/js"
)

// maxCallers is how many calls are followed to find out whether a function runs as the page loads.
const maxCallers = 4

// timing returns the innermost arm, loop or function around some code that may not run as the page loads,
// or nil if the code is sure to. isAtOnce is set if it runs with the script's top level.
func (f finder) timing(code *js.Node, run js.Run) (condition *js.Node, isAtOnce bool) {
	if run.Optional && run.Item != nil {
		return run.Item, false
	}
	isAtOnce = true
	for above := range code.Ancestors() {
		isAtOnce = isAtOnce && above.Kind != js.Function
	}
	return f.conditionOf(code, run, maxCallers), isAtOnce
}

func (f finder) conditionOf(code *js.Node, run js.Run, callers int) *js.Node {
	for n := code; n.Parent != nil; n = n.Parent {
		holder := n.Parent
		isArm := n != holder.Kids[0]
		switch {
		case !f.Spend(1 + len(holder.Kids)):
			return n
		case holder.Kind == js.Block:
			if exit := f.exitBefore(n, run.Env); exit != nil {
				return exit
			}
		case holder.Kind == js.Function:
			if f.mount != nil && f.running[holder] {
				return nil
			}
			if callers == 0 || !f.runsOnLoad(holder, run, callers-1) {
				return holder
			}
			return nil
		case holder.Kind == js.Loop && run.Item != nil:
		case holder.Kind == js.Loop, holder.Kind == js.Catch, holder.Kind == js.Case, holder.Kind == js.Class:
			return holder
		case isArm && (holder.Kind == js.If || holder.Kind == js.Conditional || holder.IsLogical()):
			runsIfTrue := n == holder.Kids[1] && holder.Text != "||" && holder.Text != "??"
			if !f.gives(holder.Kids[0], runsIfTrue, run.Env) {
				return n
			}
		}
	}
	return nil
}

// exitBefore returns the last statement before another in its block that may leave the block, or nil.
func (f finder) exitBefore(statement *js.Node, env *js.Env) *js.Node {
	earlier := statement.Parent.Kids[:slices.Index(statement.Parent.Kids, statement)]
	for _, other := range slices.Backward(earlier) {
		leaves := false
		other.Walk(func(n *js.Node) bool {
			leaves = leaves || n.Kind == js.Return || n.Kind == js.Jump || !f.Spend(1)
			return !leaves && n.Kind >= js.Block
		})
		if leaves && (other.Kind != js.If || len(other.Kids) > 2 || !f.gives(other.Kids[0], false, env)) {
			return other
		}
	}
	return nil
}

// runsOnLoad reports whether a function is sure to be called as the page loads.
func (f finder) runsOnLoad(function *js.Node, run js.Run, callers int) bool {
	return slices.ContainsFunc(function.References(), func(use *js.Node) bool {
		user := use.Parent
		_, method := user.Method()
		switch {
		case use.IsCallee():
			// Of a function's calls, a run is that of one.
			if slices.ContainsFunc(run.Callers, func(call *js.Node) bool { return call != user && js.Follow(call.Kids[0]) == function }) {
				return false
			}
		case method == "forEach" && run.Item != nil:
		case f.mount != nil && slices.Contains([]string{"useEffect", "useLayoutEffect", "onMounted", "onMount", "$effect"}, user.CalleeName()):
		case user.CalleeName() == "addEventListener" && (user.Kids[1].Is(js.String, "DOMContentLoaded") || user.Kids[1].Is(js.String, "load")):
		case user.Is(js.Assign, "=") && user.Kids[0].Is(js.Member, "onload") && user.Kids[0].Kids[0].IsWindow():
		default:
			return false
		}
		return f.conditionOf(user, run, callers) == nil
	})
}

// gives reports whether a test has an outcome in any browser that has WebMCP, once the page is loaded.
func (f finder) gives(test *js.Node, outcome bool, env *js.Env) bool {
	if value := f.Eval(test, env); value.Known() {
		return value.Truthy() == outcome
	}
	switch test = js.Follow(test); {
	case !f.Spend(js.MaxDepth / 100): // Enough to end a cycle of variables while the stack is small.
		return false
	case test.Is(js.Unary, "!"):
		return f.gives(test.Kids[0], !outcome, env)
	case test.Is(js.Binary, "&&") && outcome, test.Is(js.Binary, "||") && !outcome:
		return f.gives(test.Kids[0], outcome, env) && f.gives(test.Kids[1], outcome, env)
	case test.Is(js.Binary, "&&"), test.Is(js.Binary, "||"):
		return f.gives(test.Kids[0], outcome, env) || f.gives(test.Kids[1], outcome, env)
	case test.Kind == js.Binary && test.Kids[0].Is(js.Member, "readyState"):
		return true // One arm calls a function now, and the other once the page is loaded.
	case test.Is(js.Binary, "in"):
		return outcome && test.Kids[0].Is(js.String, mention.API) && test.Kids[1].IsGlobal("document")
	case test.Is(js.Member, mention.API):
		return outcome && test.Kids[0].IsGlobal("document")
	case f.mount != nil:
		return outcome && f.standIns[test]
	}
	return outcome && f.find(test, env) != nil
}
