package js

import "github.com/toolform/toolform/internal/dom"

// Run is one way in which a piece of code is reached.
type Run struct {
	Env *Env
	// Caller is the call, in this file, of the function around the code; or nil.
	Caller *Node
	// Item is the item of a constant list that a loop around the code has come to, or nil.
	Item *Node
}

// Runs lists the runs of n that the loops over constant lists, and the file's
// own calls of the functions around it, give. There is always at least one.
func (e *Evaluator) Runs(n *Node) []Run {
	const callers = 3
	return e.runs(n, callers)
}

func (e *Evaluator) runs(n *Node, callers int) []Run {
	for above := range n.Ancestors() {
		var runs []Run
		switch {
		case !e.Spend(1):
			return []Run{{Env: e.Top}}
		case above.Is(Loop, "of"):
			for _, outer := range e.runs(above, callers) {
				runs = append(runs, e.iterate(above, outer.Env, above.Kids[1], outer)...)
			}
		case above.Kind == Function && callers > 0:
			runs = e.calls(above, callers)
		}
		if runs != nil {
			return runs
		}
	}
	return []Run{{Env: e.Top}}
}

// calls lists the runs of a function that takes arguments.
func (e *Evaluator) calls(function *Node, callers int) []Run {
	if len(function.Params()) == 0 {
		return nil
	}
	var runs []Run
	for _, use := range function.References() {
		call := use.Parent
		list, method := call.Method()
		isCallback := (method == "forEach" || method == "map") && call.Kid(1) == use
		if !e.Spend(1) || !isCallback && !use.IsCallee() || call.Within(function) {
			continue
		}
		for _, outer := range e.runs(call, callers-1) {
			switch callee := e.Eval(use, outer.Env); {
			case callee.Type != dom.FunctionType:
			case isCallback:
				runs = append(runs, e.iterate(function, callee.Env, list, outer)...)
			default:
				runs = append(runs, Run{e.enter(function, callee.Env, e.Arguments(call, outer.Env)), call, outer.Item})
			}
		}
	}
	return runs
}

// iterate lists a run of body for each known item of a list, and one more if there may be others.
func (e *Evaluator) iterate(body *Node, closure *Env, items *Node, outer Run) []Run {
	list := e.Eval(items, outer.Env)
	if !e.Spend(len(list.Items)) {
		list = Value{}
	}
	var runs []Run
	for i, item := range list.Items {
		position := number(items, float64(i))
		if list.Open != nil {
			position = Value{}
		}
		runs = append(runs, Run{e.enter(body, closure, ListOf(items, item, position, list)), outer.Caller, item.Node})
	}
	if len(runs) == 0 || list.Open != nil {
		runs = append(runs, Run{e.enter(body, closure, Value{}), outer.Caller, list.Open})
	}
	return runs
}
