package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax/js"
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
	case name != mention.API:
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

// deepestRole bounds the chain of expressions between a use of the API and its source.
const deepestRole = 64

// roleOf follows an expression through variables, fallbacks and the file's own functions.
func (r *reader) roleOf(n *js.Node) role {
	r.depth++
	defer func() { r.depth-- }()
	if n == nil || r.depth > deepestRole || !r.Spend(1) {
		return 0
	}
	switch n.Kind {
	case js.Ident:
		return r.variableRole(n)
	case js.Member:
		if n.Text == mention.API || n.Text == "document" || n.Text == "navigator" {
			if found := r.roleOf(n.Kids[0]).member(n.Text); found&^namedContext != 0 {
				return found
			}
		}
		if found := r.storedRole(n) | r.propertyRole(n.Kids[0], n.Text); found != 0 || n.Text != mention.API {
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

func (r *reader) storedRole(member *js.Node) role { return r.roleStoredAs(r.storageKey(member)) }

func (r *reader) roleStoredAs(key string) role {
	values := r.stored[key]
	if key == "" || len(values) == 0 {
		return 0
	}
	return r.roles.Get(values[0].Parent, func() role { return r.anyRole(values) })
}

// propertyRole returns the role of a property that an object literal gives, as in const env = { api: document.modelContext }.
func (r *reader) propertyRole(object *js.Node, key string) role {
	if property := r.propertyOf(object, key); property != nil {
		return r.roles.Get(property, func() role { return r.roleOf(property.Kids[0]) })
	}
	return 0
}

// propertyOf returns the property with this key of the literal that an expression stands for, or nil.
func (r *reader) propertyOf(object *js.Node, key string) *js.Node {
	r.depth++
	defer func() { r.depth-- }()
	candidates := r.properties[key]
	if object == nil || len(candidates) == 0 || r.depth > deepestRole || !r.Spend(len(candidates)) {
		return nil
	}
	if object = js.Follow(object); object.Kind == js.Member {
		if outer := r.propertyOf(object.Kids[0], object.Text); outer != nil {
			object = js.Follow(outer.Kids[0])
		}
	}
	for _, property := range candidates {
		if property.Parent == object || object.Is(js.Keyword, "this") && object.Within(property.Parent) {
			return property
		}
	}
	return nil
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
		return r.roles.Get(function, func() role {
			results, _ := function.Results()
			return r.anyRole(results)
		})
	case strings.HasSuffix(call.CalleeName(), mention.API[1:]):
		return namedContext
	}
	return 0
}

func (r *reader) variableRole(name *js.Node) role {
	variable := name.Binding
	if variable == nil {
		if name.IsWindow() {
			return theWindow
		}
		// A script may have made the global with window.api = ….
		return cmp.Or(r.roleStoredAs("window."+name.Text), theWindow.member(name.Text))
	}
	return r.roles.Get(variable.Name, func() role {
		found := r.givenRole(variable.Name)
		for _, write := range variable.Writes {
			found |= r.givenRole(write)
		}
		if found == 0 && name.Text == mention.API {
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
			if pattern := holder.Parent; pattern.Parent.Kind == js.Declarator {
				found = r.propertyRole(pattern.Parent.Kid(1), holder.Text)
			}
			return cmp.Or(found, r.givenRole(holder.Parent).member(holder.Text))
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
