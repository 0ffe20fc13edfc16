package page

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// A component's code reaches its elements through refs, and often names its form that way:
//
//	useEffect(() => { form.current.setAttribute("toolname", name) }, [])

// Ref is a variable that holds an element.
type Ref struct {
	Variable *js.Binding
	// Key is the property that has the element, such as "current", or "" if the variable is the element itself.
	Key string
	// Env is a run of the code that declares the variable.
	Env *js.Env
}

// RefOfCallback returns the parameter of a function that is called with an element first. Its variable is nil if there is none.
func RefOfCallback(e *js.Evaluator, function, arguments js.Value) Ref {
	if function.Type != dom.FunctionType || len(function.Node.Params()) == 0 {
		return Ref{}
	}
	return Ref{Variable: function.Node.Params()[0].Binding, Env: e.Enter(function, arguments, function.Env.Provided())}
}

// mount is what is known of the code around one element's refs.
type mount struct {
	// standIns are the expressions that give the element.
	standIns map[*js.Node]bool
	// running are the functions that run when the element is rendered, unless a call on the way doesn't.
	running map[*js.Node]bool
	setters []setter
}

// setter is a call or an assignment that sets an attribute, with the calls that lead to it.
type setter struct {
	code  *js.Node
	env   *js.Env
	calls []*js.Node
}

// SetThroughRefs applies what code does to an element through some refs, and returns the places that this accounts for.
func SetThroughRefs(file *source.File, e *js.Evaluator, element *dom.Node, refs ...Ref) (read []source.Span) {
	m := &mount{standIns: map[*js.Node]bool{}, running: map[*js.Node]bool{}}
	f := finder{pageScript: &pageScript{file: file, Evaluator: e}, mount: m}
	for _, ref := range refs {
		f.followRef(ref, nil)
	}
	var changes []change
	for _, one := range m.setters {
		for _, run := range e.RunsWithin(one.code, one.env) {
			c := f.readSetter(one.code, run.Env)
			c.element = element
			c.condition, _ = f.timing(one.code, run)
			for _, call := range one.calls {
				c.condition = cmp.Or(c.condition, f.conditionOf(call, js.Run{Env: e.Top}, maxCallers))
			}
			changes = append(changes, c)
		}
	}
	read, unseen := applyAll(changes)
	for _, c := range changes {
		// The check of the call's own file reports the word itself as unread.
		if name := c.call.Kids[1]; name.Kind == js.String && slices.Contains(read, c.call.Span) {
			read = append(read, source.Span{Start: name.Span.Start + 1, End: name.Span.End - 1})
		}
	}
	if unseen = cmp.Or(unseen, m.otherSetter(read)); unseen != nil && element.Is("form") {
		element.Append(&dom.Node{Kind: dom.MarkupHole, Span: unseen.Span, Branch: element.Branch})
	} else if unseen != nil {
		element.Spread = cmp.Or(element.Spread, &dom.Unknown{Reason: "a script sets attributes here", Span: unseen.Span})
	}
	return read
}

// otherSetter returns a call that sets an attribute on what code finds within the element, if any was read at all; or nil.
func (m *mount) otherSetter(read []source.Span) (found *js.Node) {
	for standIn := range m.standIns {
		if key := standIn.Parent.Text; standIn.Parent.Kind != js.Member || key != "elements" && key != "querySelector" && key != "querySelectorAll" {
			continue
		}
		for above := range standIn.Ancestors() {
			if above.Kind != js.Function {
				continue
			}
			above.Has(func(n *js.Node) bool {
				isTools := n.CalleeName() == "setAttribute" && len(n.Kids) > 1 && dom.IsToolAttribute(dom.Lower(n.Kids[1].Text))
				if isTools && !slices.Contains(read, n.Span) && (found == nil || n.Span.Start < found.Span.Start) {
					found = n
				}
				return false
			})
			break
		}
	}
	return found
}

func (f finder) followRef(ref Ref, calls []*js.Node) {
	if ref.Variable == nil || f.FileOf(ref.Variable.Name).IsModel || len(calls) > maxCallers || f.running[ref.Variable.Name] {
		return
	}
	f.running[ref.Variable.Name] = true
	for above := range ref.Variable.Name.Ancestors() {
		// A variable that merely names the element again may be in a handler.
		if above.Kind == js.Function && (ref.Key != "" || ref.Variable.Init() == nil) {
			f.running[above] = true
			break
		}
	}
	for _, use := range ref.Variable.Uses {
		f.followUse(use, ref, calls)
	}
}

// followUse notes what is done with an expression that stands for a ref.
func (f finder) followUse(use *js.Node, ref Ref, calls []*js.Node) {
	if !f.Spend(1) {
		return
	}
	f.standIns[use] = ref.Key == ""
	switch user := use.Parent; {
	case user.Kind == js.Declarator && user.Kids[0].Binding.Init() == use:
		f.followRef(Ref{user.Kids[0].Binding, ref.Key, ref.Env}, calls)
	case user.Kind == js.Call && user.Kids[0] != use:
		function := f.Eval(user.Kids[0], ref.Env)
		if at := slices.Index(user.Kids, use) - 1; function.Type == dom.FunctionType && at < len(function.Node.Params()) {
			env := f.Enter(function, f.Arguments(user, ref.Env), ref.Env.Provided())
			parameter := function.Node.Params()[at].Binding
			f.followRef(Ref{parameter, ref.Key, env}, append(slices.Clip(calls), user))
			// The function may be called again with other arguments.
			if parameter != nil {
				delete(f.running, parameter.Name)
			}
		}
	case user.Kind != js.Member || user.Kids[0] != use:
	case ref.Key != "":
		if user.Text == ref.Key {
			f.followUse(user, Ref{Env: ref.Env}, calls)
		}
	case user.IsCallee() && isSetter(user.Text) && len(user.Parent.Kids) > 1,
		user.Parent.Is(js.Assign, "=") && user.Parent.Kids[0] == user && reflects(user.Text):
		f.setters = append(f.setters, setter{user.Parent, ref.Env, calls})
	}
}

// reflects reports whether to set a property of a control sets the attribute of that name, and that bears on its schema.
func reflects(property string) bool {
	return slices.Contains([]string{
		"name", "type", "required", "disabled", "readOnly", "multiple", "min", "max", "step", "pattern", "minLength", "maxLength",
	}, property)
}

// readSetter is [finder.readChange] for an assignment too.
func (f finder) readSetter(code *js.Node, env *js.Env) change {
	if code.Kind == js.Call {
		return f.readChange(code, code.CalleeName(), env)
	}
	c := change{call: code, attr: dom.Attr{Name: dom.Lower(code.Kids[0].Text), Span: code.Span}, named: code.Span}
	if value := f.Eval(code.Kids[1], env); dom.BooleanProperty(c.attr.Name) != "" {
		c.toggle(value)
	} else {
		f.setValue(&c, value)
	}
	return c
}
