package component

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// A child may change a list that it gets as a prop, and then its parent and its siblings render another.

// handover is a prop that a component's tag is given.
type handover struct {
	to   *element
	prop string
	// isItem is set if the prop is the item of a loop over the list.
	isItem bool
}

// ownName is a variable or a prop of a component.
type ownName struct {
	*template
	name string
}

func (r *reader) noteHandovers(e *element) {
	for _, b := range e.bindings {
		if e.code == nil || b.code == nil || b.code.Kind != js.Ident && b.code.Kind != js.Member {
			continue
		}
		name, list := b.code.Text, r.lists[b.code.Text]
		isItem := list != "" && b.code.Kind == js.Ident
		if isItem {
			name = list
		}
		r.handed[name] = append(r.handed[name], handover{e, camelCase(b.Name), isItem})
	}
}

// isChangedByChild reports whether a component hands a list or an object to one of the project's that may change it.
func (r *renderer) isChangedByChild(t *template, name string, value js.Value) bool {
	if len(t.handed[name]) == 0 || value.Type != dom.ArrayType && value.Type != dom.ObjectType {
		return false
	}
	return r.changed.Get(ownName{t, name}, func() bool {
		at := r.enter(&instance{template: t}, place{})
		return slices.ContainsFunc(t.handed[name], func(h handover) bool {
			given := r.lend(value)
			if h.isItem {
				given = given.Get("0")
			}
			child, _, _ := r.resolve(h.to, at)
			return child != nil && !given.Primitive() && (r.mayChangeProp(child, h.prop, given) || r.isChangedByChild(child, h.prop, given))
		})
	})
}

// mayChangeProp reports whether a component's own code may change what is inside a prop.
func (r *renderer) mayChangeProp(t *template, prop string, value js.Value) bool {
	// To assign to the prop itself changes nothing for the parent.
	changes := func(read *js.Node) bool { return !r.MayChangeAt(read, js.Value{}) && r.MayChangeAt(read, value) }
	return t.boundKeys[prop] != nil || t.function.Parent.Has(func(n *js.Node) (isChanged bool) {
		if n.Is(js.Property, prop) { // A pattern may give it another name.
			js.Targets(n.Kids[0], func(name *js.Node) {
				isChanged = isChanged || name.Binding != nil && slices.ContainsFunc(name.Binding.Uses, changes)
			})
			return isChanged
		}
		return (n.Is(js.Member, prop) || n.Is(js.Ident, prop) && (n.Binding == nil || slices.Contains(n.Binding.Uses, n))) && changes(n)
	})
}
