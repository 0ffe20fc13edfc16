package script

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/js"
)

// role is the set of things that an expression may stand for.
type role uint8

const (
	theWindow role = 1 << iota
	theDocument
	theNavigator
	documentContext
	navigatorContext
	// namedContext comes from elsewhere, and only its name says that it is the API.
	namedContext

	browserContext = documentContext | navigatorContext
	anyContext     = browserContext | namedContext
)

// member returns the role of a property of something.
func (of role) member(name string) (found role) {
	switch {
	case name == "document" && of&theWindow != 0:
		return theDocument
	case name == "navigator" && of&theWindow != 0:
		return theNavigator
	case name != apiName:
		return 0
	case of&(theDocument|theNavigator) == 0:
		return namedContext
	}
	if of&theDocument != 0 {
		found |= documentContext
	}
	if of&theNavigator != 0 {
		found |= navigatorContext
	}
	return found
}

// roleOf follows an expression through variables, fallbacks and the file's own functions.
func (r *reader) roleOf(n *js.Node) role {
	const deepest = 64
	r.depth++
	defer func() { r.depth-- }()
	if n == nil || r.depth > deepest || !r.Spend(1) {
		return 0
	}
	switch n.Kind {
	case js.Ident:
		return r.variableRole(n)
	case js.Member:
		if n.Text == apiName || n.Text == "document" || n.Text == "navigator" {
			if found := r.roleOf(n.Kids[0]).member(n.Text); found&^namedContext != 0 {
				return found
			}
		}
		if found := r.storedRole(n); found != 0 || n.Text != apiName {
			return found
		}
		return namedContext
	case js.Binary:
		if n.IsLogical() {
			return r.anyRole(n.Kids)
		}
	case js.Conditional, js.Assign:
		return r.anyRole(n.Kids[1:])
	case js.Sequence:
		return r.roleOf(n.Kids[len(n.Kids)-1])
	case js.Unary:
		if n.Text == "await" {
			return r.roleOf(n.Kids[0])
		}
	case js.Call:
		return r.resultRole(n)
	default:
	}
	return 0
}

func (r *reader) anyRole(nodes []*js.Node) (found role) {
	for _, n := range nodes {
		found |= r.roleOf(n)
	}
	return found
}

// once remembers the role of a variable, a property or a function, under a node that stands for it.
func (r *reader) once(key *js.Node, find func() role) role {
	found, seen := r.roles[key]
	if !seen {
		r.roles[key] = 0 // What a cycle finds.
		found = find()
		r.roles[key] = found
	}
	return found
}

func (r *reader) storedRole(member *js.Node) role {
	key := r.storageKey(member)
	values := r.stored[key]
	if key == "" || len(values) == 0 {
		return 0
	}
	return r.once(values[0].Parent, func() role { return r.anyRole(values) })
}

// storageKey names a property such as this.api or ref.current, so that reads meet their writes.
func (r *reader) storageKey(member *js.Node) string {
	const longest = 100
	if object := member.Kids[0]; object.Span.End-object.Span.Start <= longest {
		return r.program.File.Slice(object.Span) + "." + member.Text
	}
	return ""
}

func (r *reader) resultRole(call *js.Node) role {
	function := js.Follow(call.Kids[0])
	if call.CalleeName() == "useMemo" && len(call.Kids) > 1 {
		function = call.Kids[1]
	}
	switch {
	case function.Kind == js.Function:
		return r.once(function, func() role {
			results, _ := function.Results()
			return r.anyRole(results)
		})
	case strings.HasSuffix(call.CalleeName(), apiName[1:]):
		return namedContext
	}
	return 0
}

func (r *reader) variableRole(name *js.Node) role {
	variable := name.Binding
	if variable == nil {
		if name.Text == "window" || name.Text == "globalThis" || name.Text == "self" {
			return theWindow
		}
		return theWindow.member(name.Text)
	}
	return r.once(variable.Name, func() role {
		found := r.givenRole(variable.Name)
		for _, write := range variable.Writes {
			found |= r.givenRole(write)
		}
		if found == 0 && name.Text == apiName {
			return namedContext
		}
		return found
	})
}

// givenRole returns the role of what a name or a pattern is given.
func (r *reader) givenRole(target *js.Node) (found role) {
	switch holder := target.Parent; holder.Kind {
	case js.Declarator, js.Assign:
		return r.roleOf(holder.Kid(1))
	case js.Property:
		if holder.Parent.Kind == js.Object {
			return r.givenRole(holder.Parent).member(holder.Text)
		}
	case js.List:
		for _, call := range callsOf(holder.Parent) {
			if r.Spend(len(holder.Kids)) {
				found |= r.roleOf(call.Kid(1 + slices.Index(holder.Kids, target)))
			}
		}
	default:
	}
	return found
}

// callsOf returns the file's own calls of a function.
func callsOf(function *js.Node) (calls []*js.Node) {
	for _, use := range function.References() {
		if use.IsCallee() {
			calls = append(calls, use.Parent)
		}
	}
	return calls
}
