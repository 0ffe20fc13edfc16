package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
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

// roleOf follows an expression through variables, fallbacks and the project's own functions.
func (r *reader) roleOf(n *js.Node) role {
	r.depth++
	defer func() { r.depth-- }()
	if n == nil || r.depth > deepestRole || !r.Spend(1) {
		return 0
	}
	r = r.readerOf(n)
	switch n.Kind {
	case js.Ident:
		return r.variableRole(n)
	case js.Member:
		if n.Text == mention.API || n.Text == "document" || n.Text == "navigator" {
			if found := r.roleOf(n.Kids[0]).member(n.Text); found&^namedContext != 0 {
				if found == navigatorContext && r.navigatorAccess == nil && source.IsElsewhere(n.Span) {
					r.navigatorAccess = cmp.Or(firstNavigatorAccess(r.program), n)
				}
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
	case js.Opaque:
		if getter := n.Getter(); getter != nil {
			results, _ := getter.Results()
			return r.anyRole(results)
		}
	case js.Array:
		return r.anyRole(n.Kids) // It is a list of the places to try.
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
	function := r.functionOf(call.Kids[0])
	switch list, method := call.Method(); {
	case call.CalleeName() == "useMemo" && len(call.Kids) > 1:
		function = r.functionOf(call.Kids[1])
	case method == "find" && js.Follow(list).Kind == js.Array:
		return r.roleOf(list)
	}
	var found role
	if function != nil {
		found = r.roles.Get(function, func() role {
			results, _ := function.Results()
			return r.anyRole(results)
		})
	}
	if (function == nil || found == 0 && source.IsElsewhere(function.Span)) && strings.HasSuffix(call.CalleeName(), mention.API[1:]) {
		return namedContext
	}
	return found
}

// functionOf returns the function that a callee stands for in its own file, or in a module that mentions WebMCP; or nil.
func (r *reader) functionOf(callee *js.Node) *js.Node {
	function := js.Follow(callee)
	if function.Kind != js.Function && (function.Kid(0).Is(js.Keyword, "this") || modules.ComesFromWebMCP(r.Evaluator, callee)) {
		function = r.Eval(callee, r.Top).Node
	}
	if function.Kind != js.Function {
		return nil
	}
	return function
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
	case js.Declarator:
		if loop := holder.Parent.Parent; loop.Is(js.Loop, "of") && js.Follow(loop.Kids[1]).Kind == js.Array {
			return r.roleOf(loop.Kids[1])
		}
		return r.roleOf(holder.Kid(1))
	case js.Assign:
		// A default counts beside what is given.
		if found = r.roleOf(holder.Kids[1]); holder.Parent.Kind == js.List || holder.Parent.Kind == js.Property {
			found |= r.givenRole(holder)
		}
	case js.Property:
		if holder.Parent.Kind == js.Import && modules.ComesFromWebMCP(r.Evaluator, target) {
			return r.roleOf(r.Origin(target).Node)
		}
		if holder.Parent.Kind == js.Object {
			if pattern := holder.Parent; pattern.Parent.Kind == js.Declarator {
				found = r.propertyRole(pattern.Parent.Kid(1), holder.Text)
			}
			return cmp.Or(found, r.givenRole(holder.Parent).member(holder.Text))
		}
	case js.List:
		for _, use := range r.UsesOf(holder.Parent) {
			if use.IsCallee() && r.Spend(len(holder.Kids)) {
				found |= r.roleOf(use.Parent.Kid(1 + slices.Index(holder.Kids, target)))
			}
		}
	default:
	}
	return found
}
