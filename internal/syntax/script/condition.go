package script

import "github.com/toolform/toolform/internal/syntax/js"

// ConditionOf returns the test of the innermost condition that code lies in an arm of, within its function; or nil.
func ConditionOf(code *js.Node) *js.Node {
	for ; code.Parent != nil && code.Kind != js.Function; code = code.Parent {
		if isArm(code) {
			return code.Parent.Kids[0]
		}
	}
	return nil
}
