package js

import "slices"

// countedList returns the list and the counter of a loop such as for (let i = 0; i < list.length; i++), or nil.
func (n *Node) countedList() (list *Node, counter *Binding) {
	if !n.Is(Loop, "") || len(n.Kids) != 4 || n.Kids[0].Kind != Declaration {
		return nil, nil
	}
	start, test, step := n.Kids[0].Kids[0], n.Kids[1], n.Kids[2]
	if counter = start.Kids[0].Binding; counter == nil || !start.Kid(1).Is(Number, "0") || !test.Is(Binary, "<") || test.Kids[0].Binding != counter {
		return nil, nil
	}
	isStep := step.Is(Unary, "++") || step.Is(Assign, "+=") && step.Kids[1].Is(Number, "1")
	length := Follow(test.Kids[1])
	if !isStep || step.Kids[0].Binding != counter || !length.Is(Member, "length") ||
		slices.ContainsFunc(counter.Writes, func(write *Node) bool { return write.Within(n.Body()) }) {
		return nil, nil
	}
	return length.Kids[0], counter
}

// loopItems returns the list that a loop goes through, or the zero value.
func (e *Evaluator) loopItems(loop *Node, env *Env) Value {
	switch list, _ := loop.countedList(); {
	case list != nil:
		return e.Items(e.Eval(list, env))
	case loop.Text == "of":
		return e.Items(e.Eval(loop.Kids[1], env))
	case loop.Text == "in":
		return e.enumerate(loop, "keys", e.Eval(loop.Kids[1], env))
	}
	return Value{}
}

// counter returns the value of a variable that counts the runs of a loop around env.
func (env *Env) counter(variable *Binding) (Value, bool) {
	for ; env != nil && len(variable.Writes) > 0; env = env.outer {
		if _, counter := env.scope.countedList(); counter == variable {
			return env.arguments.at(1), true
		}
	}
	return Value{}, false
}

// itemAt returns the value of list[i] in a run of a loop that counts through that list.
func (env *Env) itemAt(member *Node) (Value, bool) {
	for index := member.Kid(1); env != nil && index != nil && index.Binding != nil; env = env.outer {
		if list, counter := env.scope.countedList(); counter == index.Binding && list.Binding != nil && list.Binding == member.Kids[0].Binding {
			return env.arguments.at(0), true
		}
	}
	return Value{}, false
}
