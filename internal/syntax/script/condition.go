package script

import "github.com/toolform/toolform/internal/syntax/js"

// ConditionOf returns the test of the innermost condition that code lies in an arm of, within its function; or nil.
func ConditionOf(code *js.Node) *js.Node {
	for ; code.Parent != nil && code.Kind != js.Function; code = code.Parent {
		holder := code.Parent
		if code != holder.Kids[0] && (holder.Kind == js.If || holder.Kind == js.Conditional || holder.Kind == js.Switch || holder.IsLogical()) {
			return holder.Kids[0]
		}
	}
	return nil
}
