package script

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// branchKey names a branch, so that the calls in it share it.
type branchKey struct {
	code *js.Node
	// aborts and parent are for tools that a signal can remove.
	aborts int
	parent *dom.Branch
}

const conditionally = "it is registered conditionally"

// toolBranch returns the branch that one run of a sink is in, and false if a condition rules the run out.
func (r *reader) toolBranch(found sink, run js.Run, options js.Value) (*dom.Branch, bool) {
	call, site := found.call, cmp.Or(run.Caller(), found.call)
	branch := r.branchOf(site)
	// Each run may go its own way at a condition.
	unsure := func(reason string, at *js.Node) (*dom.Branch, bool) {
		if r.FileOf(at).IsModel {
			at = site
		}
		return &dom.Branch{Parent: branch, Span: headOf(at), Reason: reason}, true
	}
	for i, step := range append([]*js.Node{call}, run.Callers...) {
		if step == site && (run.Item == nil || i > 0) {
			break
		}
		env := r.Top
		if i == 0 {
			env = run.Env
		}
		if test, isRuledOut := r.conditionOf(step, env); isRuledOut {
			return nil, false
		} else if test != nil {
			return unsure(conditionally, test)
		}
	}
	if guard := r.itemGuard(call, run); guard != nil {
		return unsure(conditionally, guard)
	}
	switch {
	case run.Optional:
		return unsure(conditionally, cmp.Or(run.Item, site))
	case found.doubt != "":
		return unsure(found.doubt, call)
	}
	return r.lastingBranch(site, branch, options), true
}

// conditionOf returns the nearest test that decides whether some code runs, or reports that one is known to fail.
func (r *reader) conditionOf(code *js.Node, env *js.Env) (test *js.Node, isRuledOut bool) {
	for ; code.Parent != nil; code = code.Parent {
		holder := code.Parent
		if r.isSkipped(code, env) {
			return nil, true
		}
		if !isArm(code) || r.detects(holder.Kids[0]) {
			continue
		}
		passes, known := r.Eval(holder.Kids[0], env).Test()
		if !known || holder.Kind == js.Switch || holder.Text == "??" {
			test = cmp.Or(test, holder.Kids[0])
		} else if runsIfPasses := code == holder.Kids[1] && holder.Text != "||"; passes != runsIfPasses {
			return nil, true
		}
	}
	return test, false
}

// itemGuard returns the test of a statement that may pass over a run's item, as if (done) continue does; or nil.
func (r *reader) itemGuard(call *js.Node, run js.Run) *js.Node {
	if run.Item == nil {
		return nil
	}
	for i, step := range append([]*js.Node{call}, run.Callers...) {
		env := r.Top
		if i == 0 {
			env = run.Env
		}
		for code := step; code.Parent != nil && code.Kind != js.Function; code = code.Parent {
			body := code.Parent
			if body.Kind != js.Block || body.Parent == nil || body.Parent.Kind != js.Loop && (body.Parent.Kind != js.Function || body.Parent.IteratedBy() == nil) {
				continue
			}
			for _, guard := range body.Kids[:slices.Index(body.Kids, code)] {
				if !r.Spend(1) {
					return guard
				}
				if guard.Kind != js.If || !leaves(guard.Kids[1]) || r.detects(guard.Kids[0]) {
					continue
				}
				if _, known := r.Eval(guard.Kids[0], env).Test(); !known {
					return guard.Kids[0]
				}
			}
		}
	}
	return nil
}

// leaves reports whether the arm of a condition ends with a return or a jump.
func leaves(arm *js.Node) bool {
	if arm.Kind == js.Block && len(arm.Kids) > 0 {
		arm = arm.Body()
	}
	return arm.Kind == js.Return || arm.Kind == js.Jump
}

// isSkipped reports whether an earlier statement of a block is known to leave it, as if (!enabled) return may.
func (r *reader) isSkipped(statement *js.Node, env *js.Env) bool {
	// A function's declaration is hoisted, and may be called before that.
	if statement.Parent.Kind != js.Block || statement.Kind == js.Declaration || !r.Spend(len(statement.Parent.Kids)/8) {
		return false
	}
	earlier := statement.Parent.Kids[:slices.Index(statement.Parent.Kids, statement)]
	return slices.ContainsFunc(earlier, func(guard *js.Node) bool {
		if guard.Kind != js.If || !leaves(guard.Kids[1]) || r.detects(guard.Kids[0]) {
			return false
		}
		// A guard that is the same in each run is a setting, which some module out of sight may change.
		passes, _ := r.Eval(guard.Kids[0], env).Test()
		_, isFixed := r.Eval(guard.Kids[0], r.Top).Test()
		return passes && !isFixed
	})
}

// isArm reports whether the first part of the node above code decides whether it runs.
func isArm(code *js.Node) bool {
	holder := code.Parent
	return code != holder.Kids[0] && (holder.Kind == js.If || holder.Kind == js.Conditional || holder.Kind == js.Switch || holder.IsLogical())
}

// lastingBranch sets apart the tools that a template may leave out, or that a signal may remove.
func (r *reader) lastingBranch(call *js.Node, branch *dom.Branch, options js.Value) *dom.Branch {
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
		return cmp.Or(r.sites[code], r.holder).Branch
	}
	return r.branches.Get(branchKey{code: code}, func() *dom.Branch {
		branch := r.branchOf(holder)
		switch {
		case holder.Kind == js.Function && !holder.IsCallee(), holder.Kind == js.Loop, holder.Kind == js.Class, code.Kind == js.Catch,
			code == holder.Kids[0] && holder.Kid(1) != nil && holder.Kids[1].Kind == js.Catch:
			branch = &dom.Branch{Parent: branch, Apart: true}
		case isArm(code):
			// A test for the API holds wherever there are tools at all.
			test := holder.Kids[0]
			branch = &dom.Branch{Parent: branch, Span: test.Span, Apart: r.detects(test), Reason: conditionally}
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
		if function := r.functionOf(test.Kids[0]); function != nil {
			results, certain := function.Results()
			return certain && r.detects(results[0])
		}
		return test.Kids[0].IsGlobal("Boolean") && len(test.Kids) == 2 && r.detects(test.Kids[1])
	default:
		return false
	}
}
