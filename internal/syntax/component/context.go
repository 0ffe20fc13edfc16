package component

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// provision is a value that a component passes to those within it, by provide or setContext.
type provision struct {
	// key is unknown if any may be provided.
	key js.Value
	// value is worked out when it is asked for, since it may depend on what the same component injects.
	value func() js.Value
}

// The texts of the two functions that Svelte's createContext gives.
const (
	contextGetter = "getContext"
	contextSetter = "setContext"
)

func contextPair(call *js.Node, env *js.Env) js.Value {
	accessor := func(text string) js.Value { return js.Value{Type: dom.InstanceType, Text: text, Node: call, Env: env} }
	return js.ListOf(call, accessor(contextGetter), accessor(contextSetter))
}

func isAccessor(value js.Value, which string) bool {
	return value.Type == dom.InstanceType && value.Text == which
}

// isSymbol reports whether a key is known by the code that makes it.
func isSymbol(key js.Value) bool {
	if key.Known() {
		return !key.Primitive()
	}
	namesSymbol := func(n *js.Node) bool { return n.IsGlobal("Symbol") }
	return key.Node != nil && key.Node.Kind == js.Call && key.Node.Kids[0].Has(namesSymbol)
}

// sameKey reports whether two keys are the same, and whether that is known.
func sameKey(a, b js.Value) (same, known bool) {
	isShared := func(key js.Value) bool {
		return !key.Known() && key.Node.CalleeName() == "for" && key.Node.Kid(1) != nil && key.Node.Kids[1].Kind == js.String
	}
	switch {
	case !a.Primitive() && !isSymbol(a), !b.Primitive() && !isSymbol(b):
		return false, false
	case a.Primitive() || b.Primitive():
		return a.Type == b.Type && a.Text == b.Text, true
	case isShared(a) && isShared(b):
		return a.Node.Kids[1].Text == b.Node.Kids[1].Text, true
	}
	return a.Node == b.Node && a.Env == b.Env, true
}

// injected returns what a component gets for a key from the nearest provider, starting at from. If there is none
// in sight it is unknown, since one may stand further out.
func (r *renderer) injected(from *instance, key js.Value) js.Value {
	for ; from != nil; from = from.around {
		if !r.Spend(1) {
			return js.Value{}
		}
		for _, provided := range slices.Backward(r.provisionsOf(from)) {
			if same, known := sameKey(key, provided.key); same {
				return r.lend(provided.value())
			} else if !known {
				return js.Value{}
			}
		}
	}
	return js.Value{}
}

func (r *renderer) provisionsOf(use *instance) []provision {
	return use.provided.Get(true, func() (found []provision) {
		r.findProvisions(use.function.Body(), use.env, 0, &found)
		if setup := use.option("setup"); setup != nil && setup.Kind == js.Function {
			r.findProvisions(setup.Body(), r.Enter(r.Eval(setup, r.Top), r.setupArguments(use), use.context), 0, &found)
		}
		if option := use.option("provide"); option != nil {
			object := r.optionValue(use, option)
			if object.Type != dom.ObjectType || object.Open != nil {
				return append(found, provision{})
			}
			for _, field := range object.Fields {
				found = append(found, provision{js.TextOf(option, field.Key), func() js.Value { return field.Value }})
			}
		}
		return found
	})
}

// findProvisions notes what some statements provide, also through the functions that they call.
func (r *renderer) findProvisions(code *js.Node, env *js.Env, depth int, found *[]provision) {
	const deepest = 3
	code.Walk(func(n *js.Node) bool {
		if n.Kind == js.New {
			if class := r.Eval(n.Kids[0], env); class.Known() && ascii.ContainsAnyOf(r.page.File.Slice(class.Node.Span), "provide(", "setContext(") {
				*found = append(*found, provision{})
			}
		}
		if n.Kind != js.Call || !r.Spend(1) {
			return n.Kind != js.Function && n.Kind != js.Element
		}
		// What is provided under a condition may not be.
		valueOf := func(given *js.Node) func() js.Value {
			return func() js.Value {
				for above := range n.Ancestors() {
					if above == code.Parent {
						break
					} else if above.Kind == js.If || above.Kind == js.Conditional || above.IsLogical() {
						return js.Value{}
					}
				}
				return r.Eval(given, env)
			}
		}
		if name := r.frameworkFunction(n); (name == "provide" || name == "setContext") && len(n.Kids) == 3 {
			*found = append(*found, provision{r.Eval(n.Kids[1], env), valueOf(n.Kids[2])})
		} else if receiver, _ := n.Method(); cmp.Or(receiver, n.Kids[0]).Kind == js.Ident && depth < deepest {
			switch callee := r.Eval(n.Kids[0], env); {
			case isAccessor(callee, contextSetter) && len(n.Kids) == 2:
				*found = append(*found, provision{callee, valueOf(n.Kids[1])})
			case callee.Type == dom.FunctionType && ascii.ContainsAnyOf(r.FileOf(callee.Node).Text, "provide", "Context"):
				r.findProvisions(callee.Node.Body(), r.Enter(callee, r.Arguments(n, env), env.Provided()), depth+1, found)
			}
		}
		return true
	})
}
