package js

import "slices"

// DependsOnArgument reports whether an expression may take its value from what a caller gives the function
// around it, or from what any caller has stored. The item that a callback is given comes from its list.
func (e *Evaluator) DependsOnArgument(code *Node) bool {
	seen := map[*Binding]bool{}
	var depends func(code *Node) bool
	declares := func(variable *Binding) bool {
		for above := range variable.Name.Ancestors() {
			switch {
			case above.Kind == List && above.Parent.Kind == Function:
				if list := above.Parent.IteratedBy(); list != nil {
					return depends(list)
				}
				if promise, method := above.Parent.Parent.Method(); method == "then" {
					return depends(promise)
				}
				return !above.Parent.Within(code)
			case above.Kind == Declaration && above.Parent.Kind == Loop && above.Parent.Text != "":
				return depends(above.Parent.Kids[1])
			case above.Kind == Declarator && len(above.Kids) > 1:
				return len(variable.Writes) > 0 || IsEmptyCollection(above.Kids[1]) || depends(above.Kids[1])
			case above.Kind == Declaration:
				return true
			}
		}
		return false
	}
	depends = func(n *Node) bool {
		switch {
		case !e.Spend(1), n.Is(Keyword, "this"), n.IsGlobal("defineProps"), n.IsGlobal("$props"), n.IsGlobal("$$props"):
			return true
		case n.Kind == Function && n.IteratedBy() == nil && n.Parent.CalleeName() != "useMemo":
			return false // What a tool does when it is called has no part in its name.
		case n.Binding != nil && !seen[n.Binding]:
			seen[n.Binding] = true
			return declares(n.Binding)
		}
		return slices.ContainsFunc(n.Kids, depends)
	}
	return depends(code)
}

// IsEmptyCollection reports whether n makes an array, an object, a Map or a Set that holds nothing yet.
func IsEmptyCollection(n *Node) bool {
	return (n.Kind == Object || n.Kind == Array) && len(n.Kids) == 0 ||
		n.Kind == New && len(n.Kids) == 1 && (n.Kids[0].IsGlobal("Map") || n.Kids[0].IsGlobal("Set"))
}
