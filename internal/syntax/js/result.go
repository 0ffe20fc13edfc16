package js

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
)

// Apply returns what a function returns. If it has several ways to return, the
// value is unknown and its Node is the function's body.
func (e *Evaluator) Apply(function, arguments Value) Value {
	if function.Type != dom.FunctionType {
		return Value{}
	}
	return e.Render(function, arguments, function.Env.provided)
}

// Render is [Evaluator.Apply] for a component or a hook, which sees what those around it provide.
func (e *Evaluator) Render(function, arguments Value, provided *Context) Value {
	return e.outOfChain(e.run(function, arguments, function.Env, provided))
}

func (e *Evaluator) run(function, arguments Value, caller *Env, provided *Context) Value {
	env := e.enter(function.Node, function.Env, arguments)
	env.caller, env.provided = caller, provided
	if e.isGenerator(function.Node) {
		return Value{}
	}
	results, mayFall := e.Results(function.Node, env)
	isOther := func(result *Node) bool { return !result.Is(Keyword, "this") }
	if !mayFall && (len(results) == 1 || len(results) > 1 && !slices.ContainsFunc(results, isOther)) {
		return e.Eval(results[0], env)
	}
	return Value{Node: function.Node.Body(), Env: env}
}

// isGenerator reports whether a function yields, so that a call gives an iterator and not what it returns.
func (e *Evaluator) isGenerator(function *Node) bool {
	return e.generators.Get(function, func() bool {
		return function.Text != "=>" && strings.Contains(e.program.File.Slice(function.Span), "yield") &&
			function.Has(func(n *Node) bool { return n.Is(Unary, "yield") && n.enclosing(Function) == function })
	})
}

// recursesBlindly reports whether a call from env is of a function that is running already, with
// an argument that is unknown. Nothing would then end the recursion, and each arm of it would be tried.
func (env *Env) recursesBlindly(function *Node, arguments Value) bool {
	if len(arguments.Items) > 0 && !slices.ContainsFunc(arguments.Items, func(argument Value) bool { return !argument.Known() }) {
		return false
	}
	const farthest = 32 // A longer cycle of functions ends by the depth of Eval.
	for hops := 0; env != nil && hops < farthest; env, hops = env.caller, hops+1 {
		if env.scope == function {
			return true
		}
	}
	return false
}

// Results returns the expressions that one run of a function may return, and whether it may also return
// nothing. Conditions that are known choose their arm.
func (e *Evaluator) Results(function *Node, env *Env) (results []*Node, mayFall bool) {
	body := function.Body()
	if body.Kind != Block {
		return []*Node{body}, body.Kind == Empty
	}
	w := &returnWalk{Evaluator: e, env: env}
	exits := w.exits(body)
	return w.results, !exits || w.isBare
}

// returnWalk follows the statements of one run of a function to their ways out.
type returnWalk struct {
	*Evaluator
	env     *Env
	results []*Node
	// isBare is set if a way out gives no value, or can't be told.
	isBare bool
}

// exits notes the ways out in a statement, and reports whether it always takes one.
func (w *returnWalk) exits(statement *Node) bool {
	switch {
	case statement == nil || !w.mayExit(statement):
		return false
	case !w.Spend(1 + len(statement.Kids)):
		w.isBare = true
		return false
	}
	switch statement.Kind {
	case Return:
		w.results, w.isBare = append(w.results, statement.Kids...), w.isBare || len(statement.Kids) == 0
		return true
	case Jump:
		return true
	case If:
		if passes, known := w.Eval(statement.Kids[0], w.env).Test(); passes {
			return w.exits(statement.Kids[1])
		} else if known {
			return w.exits(statement.Kid(2))
		}
		first := w.exits(statement.Kids[1])
		return w.exits(statement.Kid(2)) && first
	case Switch:
		if chosen, known := w.chosenCase(statement, w.env); known {
			return slices.ContainsFunc(chosen, w.exits)
		}
	case Block:
		if !statement.hasCatch() {
			return slices.ContainsFunc(statement.Kids, w.exits)
		}
		first := w.exits(statement.Kids[0])
		second := w.exits(statement.Kids[1].Body())
		return w.exits(statement.Kid(2)) || first && second
	default:
	}
	for _, part := range statement.Kids {
		w.exits(part)
	}
	return false
}

// hasCatch reports whether a block is a try statement that catches.
func (n *Node) hasCatch() bool { return n.Kind == Block && len(n.Kids) > 1 && n.Kids[1].Kind == Catch }

// mayExit reports whether a statement holds a return or a throw.
func (e *Evaluator) mayExit(statement *Node) bool {
	return statement.Kind >= Block && e.returning.Get(statement, func() bool {
		return statement.Kind == Return || statement.Is(Jump, "throw") || slices.ContainsFunc(statement.Kids, e.mayExit)
	})
}

// chosenCase returns the statements that a switch runs, if its subject is known.
func (e *Evaluator) chosenCase(statement *Node, env *Env) (chosen []*Node, known bool) {
	hasTest := func(arm *Node) bool {
		return len(arm.Kids) > 0 && arm.Kids[0].Kind < Block && arm.Kids[0].Kind != Empty
	}
	subject, arms := e.Eval(statement.Kids[0], env), statement.Kids[1:]
	first := slices.IndexFunc(arms, func(arm *Node) bool { return !hasTest(arm) })
	for i, arm := range arms {
		if !hasTest(arm) {
			continue
		}
		same, known := equal(subject, e.Eval(arm.Kids[0], env), true)
		if !known {
			return nil, false
		} else if same {
			first = i
			break
		}
	}
	if first < 0 {
		return nil, true
	}
	isBreak := func(n *Node) bool { return n.Is(Jump, "break") }
	for _, arm := range arms[first:] {
		statements := arm.Kids
		if hasTest(arm) {
			statements = statements[1:]
		}
		if len(statements) == 1 && statements[0].Kind == Block && !statements[0].hasCatch() {
			statements = statements[0].Kids
		}
		for _, next := range statements {
			if isBreak(next) {
				return chosen, true
			} else if e.holds(next, isBreak) {
				return nil, false
			}
			chosen = append(chosen, next)
		}
	}
	return chosen, true
}
