package js

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/internal/dom"
)

// Run is one way in which a piece of code is reached.
type Run struct {
	Env *Env
	// Callers are the calls, elements and custom elements' classes through which it is reached, innermost first.
	Callers []*Node
	// Item is the item of a list that a loop around the code has come to, or nil.
	Item *Node
	// Optional is set if that item may be missing from its list.
	Optional bool
}

// Caller returns the outermost of the run's callers, or nil.
func (r Run) Caller() *Node {
	if len(r.Callers) == 0 {
		return nil
	}
	return r.Callers[len(r.Callers)-1]
}

// mostCallers bounds the chain of wrappers that is followed out from a piece of code.
const mostCallers = 6

// Runs lists the runs of n that the loops around it, and the calls of the functions around it, give. It goes out
// through the callers of each only until the object that named returns has a name. There is always at least one.
func (e *Evaluator) Runs(n *Node, named func(*Env) Value) []Run {
	if e.Get(named(e.Top), "name").Known() {
		return []Run{{Env: e.Top}}
	}
	var settled, open []Run
	earlier := map[string][][]*Node{}
	for callers := 0; callers <= mostCallers && (callers == 0 || len(open) > 0); callers++ {
		runs := e.runs(n, e.Top, callers)
		// A function that is handed to another is reached only once that one's caller is known too.
		if callers > 0 && !slices.ContainsFunc(runs, func(run Run) bool { return run.Env.callers == callers }) {
			if callers == 1 {
				continue
			}
			break
		}
		open = nil
		found := map[string][][]*Node{}
		for _, run := range runs {
			name := e.Get(named(run.Env), "name")
			goesOn := func(shorter []*Node) bool {
				return len(shorter) <= len(run.Callers) && slices.Equal(shorter, run.Callers[:len(shorter)])
			}
			switch {
			case !name.Known() || !e.Spend(len(earlier[name.Text])):
				// A caller that passes nothing has no part in why the name is unknown.
				for len(run.Callers) > 0 && len(run.Caller().Kids) == 1 {
					run.Callers = run.Callers[:len(run.Callers)-1]
				}
				if !slices.ContainsFunc(open, func(other Run) bool {
					return other.Item == run.Item && slices.Equal(other.Callers, run.Callers) || !e.Spend(1)
				}) {
					open = append(open, run)
				}
			case !slices.ContainsFunc(earlier[name.Text], goesOn):
				settled, found[name.Text] = append(settled, run), append(found[name.Text], run.Callers)
			}
		}
		for name, chains := range found {
			earlier[name] = append(earlier[name], chains...)
		}
	}
	return append(settled, open...)
}

// RunsWithin lists the runs of n that the loops around it give, within one run of a function.
func (e *Evaluator) RunsWithin(n *Node, env *Env) []Run { return e.runs(n, env, 0) }

// runs goes out from n to the scope of base, through at most so many callers.
func (e *Evaluator) runs(n *Node, base *Env, callers int) []Run {
	for above := range n.Ancestors() {
		var runs []Run
		switch {
		case !e.Spend(1), above == base.scope:
			return []Run{{Env: base}}
		case callers > 0 && e.started[above] != nil:
			return slices.Clone(e.started[above])
		case above.Kind == Loop && n.Within(above.Body()):
			if list, _ := above.countedList(); list != nil || above.Text != "" {
				for _, outer := range e.runs(above, base, callers) {
					runs = append(runs, e.iterate(above, outer.Env, e.loopItems(above, outer.Env), outer)...)
				}
			}
		case above.Kind == Function:
			runs = e.calls(above, base, callers)
		// A builder's method sees more than what its object starts as.
		case above.Kind == Class && callers > 0 && !above.isBuilder():
			runs = e.constructions(above, base, callers)
		}
		if runs != nil {
			return runs
		}
	}
	return []Run{{Env: base}}
}

// NoteUse tells the evaluator of an expression that stands for a function, where its variable's uses wouldn't show that.
func (e *Evaluator) NoteUse(function, use *Node) {
	if !slices.Contains(e.callers[function], use) {
		e.callers[function] = append(e.callers[function], use)
	}
}

// NoteRun tells the evaluator of a run that markup starts at a site, and returns the code that runs.
func (e *Evaluator) NoteRun(site *Node, env *Env) *Node {
	if env.callers = 1; e.started == nil {
		e.started = map[*Node][]Run{}
	}
	e.started[env.scope] = append(e.started[env.scope], Run{Env: env, Callers: []*Node{site}})
	return env.scope
}

// UsesOf returns the expressions that are known to stand for a function.
func (e *Evaluator) UsesOf(function *Node) []*Node {
	holder := function
	if name := function.Parent.CalleeName(); name == "useCallback" || name == "memo" || name == "forwardRef" {
		holder = function.Parent
	}
	uses := slices.Clone(holder.References())
	if property := holder.Parent; property.Kind == Property && property.Text != "" {
		uses = slices.DeleteFunc(slices.Clone(e.MembersNamed(function, property.Text)), func(use *Node) bool { return use.Kind != Member })
	}
	for _, use := range e.callers[function] {
		if !slices.Contains(uses, use) {
			uses = append(uses, use)
		}
	}
	return uses
}

// IteratedBy returns the list whose forEach or map is given n, or nil.
func (n *Node) IteratedBy() *Node {
	if list, method := n.Parent.Method(); (method == "forEach" || method == "map" || method == "flatMap") && n.Parent.Kid(1) == n {
		return list
	}
	return nil
}

// IsPlugin reports whether n is the plugin in Vue's app.use(plugin, options).
func (n *Node) IsPlugin() bool {
	_, method := n.Parent.Method()
	return method == "use" && len(n.Parent.Kids) == 3 && n.Parent.Kids[1] == n
}

// Installer returns the function that Vue calls with the app and a plugin's options.
func (e *Evaluator) Installer(plugin *Node, env *Env) Value {
	if literal := e.literalOf(plugin, maxHops); literal != nil && literal.Kind == Object && literal.Property("install") != nil {
		return e.Eval(literal.Property("install").Kids[0], env.around(literal))
	}
	return e.Eval(plugin, env)
}

// constructions lists a run of a class for each object that is made of it, or of a class that extends it.
func (e *Evaluator) constructions(class *Node, base *Env, callers int) (runs []Run) {
	for _, use := range e.UsesOf(class) {
		if creation := use.Parent; creation.Kind == New && creation.Kids[0] == use && !creation.Within(class) && e.Spend(1) {
			for _, outer := range e.runs(creation, base, callers-1) {
				if run := e.runOf(e.outOfChain(e.Eval(creation, outer.Env)), class); run != nil {
					run.callers = outer.Env.callers + 1
					runs = append(runs, Run{run, append([]*Node{creation}, outer.Callers...), outer.Item, outer.Optional})
				}
			}
		} else if e.IsElementBase(use) && e.Spend(1) {
			if run := e.runOf(e.instance(creation, e.Eval(creation, e.Top), Value{}), class); run != nil {
				run.callers = 1
				runs = append(runs, Run{Env: run, Callers: []*Node{creation}})
			}
		}
	}
	return runs
}

// calls lists the runs of a function that takes arguments, or of a method that has an object.
func (e *Evaluator) calls(function *Node, base *Env, callers int) []Run {
	class := function.enclosing(Class)
	isMethod := class != nil && function.Parent.Parent == class
	if len(function.Params()) == 0 && !isMethod {
		return nil
	}
	var runs []Run
	if isMethod && function == class.constructor() && callers > 0 {
		runs = e.constructions(class, base, callers)
		for i, run := range runs {
			runs[i].Env = e.construction(run.Env)
			runs[i].Env.callers = run.Env.callers
		}
		return runs
	}
	for _, use := range e.UsesOf(function) {
		call, list := use.Parent, use.IteratedBy()
		isElement, left := call.Kind == Element && call.Kids[0] == use, callers-1
		promise, method := call.Method()
		isAwaited, isPlugin := method == "then" && call.Kid(1) == use, use.IsPlugin()
		// A callback that is written in place is only the body of a loop.
		if use == function {
			left = callers
		}
		if !e.Spend(1) || left < 0 || list == nil && !use.IsCallee() && !isElement && !isAwaited && !isPlugin || call.Within(function) {
			continue
		}
		for _, outer := range e.runs(call, base, left) {
			callee, passed := e.Eval(use, outer.Env), outer.Env.callers+callers-left
			if isPlugin {
				callee = e.Installer(use, outer.Env)
			}
			if callee.Type != dom.FunctionType || callee.Node != function {
				continue
			}
			// Without arguments, a call tells only which object it is on.
			if len(function.Params()) == 0 && (callee.Env.this == nil || callee.Env.this.Node.Kind != New) {
				continue
			}
			if use != function {
				outer.Callers = append([]*Node{call}, outer.Callers...)
			}
			more := []Run{outer}
			switch {
			case list != nil:
				more = e.iterate(function, callee.Env, e.Items(e.Eval(list, outer.Env)).values(), outer)
			case isPlugin:
				more[0].Env = e.enter(function, callee.Env, ListOf(call, Value{}, e.Arguments(call, outer.Env).at(1)))
			case isAwaited:
				more[0].Env = e.enter(function, callee.Env, ListOf(call, e.Eval(promise, outer.Env)))
			case isElement:
				more[0].Env = e.enter(function, callee.Env, ListOf(call, e.propsOf(call, outer.Env)))
			default:
				more[0].Env = e.enter(function, callee.Env, e.Arguments(call, outer.Env))
			}
			for _, run := range more {
				run.Env.callers = passed
			}
			runs = append(runs, more...)
		}
	}
	return runs
}

// iterate lists a run of body for each known item of a list, and one more if there may be others.
func (e *Evaluator) iterate(body *Node, closure *Env, list Value, outer Run) []Run {
	if !e.Spend(len(list.Items)) {
		list = Value{}
	}
	var runs []Run
	for i, item := range list.Items {
		choices := e.Choices(item)
		for _, choice := range choices {
			if len(choices) > 1 && choice.Known() && !choice.Truthy() {
				continue
			}
			run := Run{
				Env: e.enter(body, closure, ListOf(body, choice, *cmp.Or(item.key, new(indexIn(list, i))), list)), Callers: outer.Callers,
				Item: cmp.Or(choice.Node, outer.Item), Optional: outer.Optional || item.Optional || len(choices) > 1,
			}
			// What is kept in a collection is declared by the call that put it there.
			if item.stored != nil && len(item.stored.Callers) > 0 {
				run.Callers = item.stored.Callers
			}
			runs = append(runs, run)
		}
	}
	if list.Type != dom.ArrayType || !list.IsListed() {
		runs = append(runs, Run{e.enter(body, closure, Value{}), outer.Callers, list.Open, outer.Optional})
	}
	return runs
}
