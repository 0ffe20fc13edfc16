package js

import "strings"

// CalleeName returns the last name in what a call calls, or "".
func (n *Node) CalleeName() string {
	if n.Kind != Call || n.Kids[0].Kind != Ident && n.Kids[0].Kind != Member {
		return ""
	}
	return n.Kids[0].Text
}

// Arguments returns a call's arguments as a list.
func (e *Evaluator) Arguments(call *Node, env *Env) Value { return e.array(call, call.Kids[1:], env) }

// call evaluates the file's own simple functions, and a few built-in ones.
func (e *Evaluator) call(n *Node, env *Env) Value {
	arguments := func() Value { return e.Arguments(n, env) }
	receiver, method := n.Method()
	switch name := n.CalleeName(); {
	case name == "useMemo":
		return e.Apply(arguments().at(0), Value{Type: Items, Node: n})
	case name == "useCallback", method == "freeze" && receiver.IsGlobal("Object"):
		return arguments().at(0)
	case n.Kids[0].IsGlobal("String"):
		return e.concatenate(n, []Value{arguments().at(0)}, "")
	case receiver.IsGlobal("Object") && (method == "keys" || method == "values" || method == "entries"):
		return e.enumerate(n, method, arguments().at(0))
	}
	switch method {
	case "map", "flatMap":
		return e.mapItems(n, e.Eval(receiver, env), arguments().at(0))
	case "join":
		return e.join(n, e.Eval(receiver, env), arguments().at(0))
	case "trim", "toLowerCase", "toUpperCase", "toString":
		return e.convert(n, method, e.Eval(receiver, env))
	case "stringify", "toFixed", "toLocaleString", "toLocaleDateString", "toISOString", "padStart", "replaceAll":
		return Value{Type: SomeText, Node: n}
	}
	if callee := e.Eval(n.Kids[0], env); callee.Type == Callable {
		return e.Apply(callee, arguments())
	}
	return Value{}
}

// Apply returns what a function returns. If it has several ways to return, the
// value is unknown and its Node is the function's body.
func (e *Evaluator) Apply(function, arguments Value) Value {
	if function.Type != Callable {
		return Value{}
	}
	result, env := e.only(function.Node), e.enter(function.Node, function.Env, arguments)
	if result == nil {
		return Value{Node: function.Node.Body(), Env: env}
	}
	return e.Eval(result, env)
}

// only returns the one expression that a function always returns, or nil.
func (e *Evaluator) only(function *Node) *Node {
	result, seen := e.results[function]
	if !seen {
		if results, certain := function.Results(); certain {
			result = results[0]
		}
		e.results[function] = result
	}
	return result
}

func listOf(at *Node, items ...Value) Value { return Value{Type: Items, Items: items, Node: at} }

func (e *Evaluator) mapItems(n *Node, list, function Value) Value {
	if list.Type != Items || list.Open != nil || function.Type != Callable || !e.Spend(len(list.Items)) {
		return Value{}
	}
	mapped := listOf(n)
	for i, item := range list.Items {
		result := e.Apply(function, listOf(n, item, number(n, float64(i)), list))
		switch {
		case n.CalleeName() == "map" || result.Known() && result.Type != Items:
			mapped.push(result)
		case result.Type != Items || result.Open != nil || !e.Spend(len(result.Items)):
			return Value{}
		default:
			for _, inner := range result.Items {
				mapped.push(inner)
			}
		}
	}
	return mapped
}

func (e *Evaluator) enumerate(n *Node, method string, record Value) Value {
	if record.Type != Record || record.Open != nil || !e.Spend(len(record.Fields)) {
		return Value{}
	}
	list := listOf(n)
	for _, field := range record.Fields {
		switch key := text(field.Value.Node, field.Key); method {
		case "keys":
			list.push(key)
		case "values":
			list.push(field.Value)
		default:
			entry := listOf(field.Value.Node)
			entry.push(key)
			entry.push(field.Value)
			list.push(entry)
		}
	}
	return list
}

func (e *Evaluator) join(n *Node, list, separator Value) Value {
	if separator.Type == Undefined {
		separator = text(n, ",")
	}
	if list.Type != Items || list.Open != nil || !separator.Primitive() || !e.Spend(len(list.Items)) {
		return Value{Type: SomeText, Node: n}
	}
	parts := make([]Value, len(list.Items))
	for i, item := range list.Items {
		if parts[i] = item; item.Nullish() {
			parts[i] = text(n, "")
		}
	}
	return e.concatenate(n, parts, separator.Text)
}

func (e *Evaluator) convert(n *Node, method string, subject Value) Value {
	// Go and JavaScript agree on letter case only within ASCII.
	isASCII := func() bool { return !strings.ContainsFunc(subject.Text, func(r rune) bool { return r > '~' }) }
	switch {
	case !subject.Primitive() || len(n.Kids) > 1 || !e.Spend(len(subject.Text)/8):
	case method == "toString":
		return text(n, subject.Text)
	case method == "trim":
		return text(n, strings.TrimFunc(subject.Text, isSpace))
	case method == "toLowerCase" && isASCII():
		return text(n, strings.ToLower(subject.Text))
	case method == "toUpperCase" && isASCII():
		return text(n, strings.ToUpper(subject.Text))
	}
	return Value{Type: SomeText, Node: n}
}
