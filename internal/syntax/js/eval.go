package js

import (
	"math"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/memo"
)

// Evaluator works out values without running anything. Whatever depends on
// another file, on state or on too much work is unknown.
type Evaluator struct {
	// Top is the environment in which no function's arguments are known.
	Top *Env

	fuel, depth, envs int
	program           *Program
	changed           memo.Map[question, bool]
	members           map[string][]*Node
	results           memo.Map[*Node, *Node]
	// topLevel has the program's variables by name, and outsideUses their mentions in each [Evaluator.Expression].
	topLevel        map[string]*Binding
	outsideUses     map[*Binding][]*Node
	assignedOutside map[*Binding]bool
}

// deepestValue bounds the chain of expressions, variables and calls behind one value.
const deepestValue = 2000

// NewEvaluator returns an evaluator for a program and those linked to it. Its work is linear in their size.
func NewEvaluator(program *Program) *Evaluator {
	const base, perByte = 1 << 20, 4
	fuel := base
	for _, linked := range program.linked {
		fuel += perByte * (linked.Root.Span.End - linked.Root.Span.Start)
	}
	return &Evaluator{Top: &Env{scope: program.Root}, fuel: fuel, program: program}
}

// Expression parses code elsewhere in the file that sees the program's top level, as a
// component's markup does. It returns nil if that is no expression.
func (e *Evaluator) Expression(span source.Span) *Node {
	reader := newParser(Source{File: e.program.File, Span: span}, Types)
	expression := reader.expression(anywhere)
	if reader.err != nil || reader.kind != endToken {
		return nil
	}
	if e.topLevel == nil {
		e.topLevel, e.outsideUses, e.assignedOutside = map[string]*Binding{}, map[*Binding][]*Node{}, map[*Binding]bool{}
		for _, variable := range slices.Backward(e.program.Variables) {
			e.topLevel[variable.Name.Text] = variable
		}
	}
	slot := reader.build(Slot, span, "", expression)
	slot.Parent = e.program.Root
	bind(slot)
	slot.Walk(func(n *Node) bool {
		if variable := e.topLevel[n.Text]; n.Kind == Ident && n.Binding == nil && variable != nil {
			n.Binding, e.outsideUses[variable] = variable, append(e.outsideUses[variable], n)
			if n.isTarget() {
				e.assignedOutside[variable] = true
			}
		}
		return true
	})
	return expression
}

// Spend takes work out of the evaluator's allowance, and reports whether there
// was enough. What is refused costs nothing, so small values stay known.
func (e *Evaluator) Spend(work int) bool {
	if work > e.fuel {
		return false
	}
	e.fuel -= work
	return true
}

// Eval returns the value of an expression.
func (e *Evaluator) Eval(n *Node, env *Env) Value {
	var value Value
	if e.depth++; e.depth < deepestValue && e.Spend(1) {
		value = e.eval(n, env)
	}
	e.depth--
	if value.Node == nil || value.Size() > e.fuel {
		return Value{Node: n, Env: env}
	}
	// Markup in a string is read from the parts that it is put together from.
	if value.Node == n && (value.Type == dom.StringType || value.Type == dom.SomeStringType) {
		value.Env = env
	}
	return value
}

// eval returns the zero value where nothing is known.
func (e *Evaluator) eval(n *Node, env *Env) Value {
	switch n.Kind {
	case String:
		return text(n, strings.Clone(n.Text))
	case Number:
		if value, ok := numberValue(n.Text); ok {
			return number(n, value)
		}
	case Keyword:
		switch n.Text {
		case "null":
			return Value{Type: dom.NullType, Text: "null", Node: n}
		case "true", "false":
			return boolean(n, n.Text == "true")
		}
	case Empty:
		return undefined(n)
	case Ident:
		return e.variable(n, env)
	case Template:
		return e.concatenate(n, e.each(n.Kids, env), "")
	case Array:
		return e.array(n, n.Kids, env)
	case Object:
		return e.object(n, env)
	case Member:
		if key := e.key(n, env); key.Primitive() {
			return e.Eval(n.Kids[0], env).Get(key.Text)
		}
	case Unary:
		return e.unary(n, env)
	case Binary:
		return e.binary(n, env)
	case Conditional:
		if test := e.Eval(n.Kids[0], env); test.Known() && test.Truthy() {
			return e.Eval(n.Kids[1], env)
		} else if test.Known() {
			return e.Eval(n.Kids[2], env)
		}
	case Call:
		return e.call(n, env)
	case Function:
		return Value{Type: dom.FunctionType, Node: n, Env: env}
	case Element:
		return Value{Type: dom.ElementType, Node: n, Env: env}
	default:
	}
	return Value{}
}

func (e *Evaluator) variable(n *Node, env *Env) Value {
	switch {
	case n.Binding != nil:
		return e.lookUp(n.Binding, env)
	case n.Text == "undefined":
		return undefined(n)
	case n.Text == "NaN":
		return number(n, math.NaN())
	case n.Text == "Infinity":
		return number(n, math.Inf(1))
	}
	return Value{}
}

func (e *Evaluator) each(nodes []*Node, env *Env) []Value {
	values := make([]Value, len(nodes))
	for i, n := range nodes {
		values[i] = e.Eval(n, env)
	}
	return values
}

// key returns the key of a Member or a Property.
func (e *Evaluator) key(n *Node, env *Env) Value {
	if computed := n.Kid(1); computed != nil {
		return e.Eval(computed, env)
	}
	return text(n, n.Text)
}

func (e *Evaluator) concatenate(at *Node, parts []Value, separator string) Value {
	texts := make([]string, len(parts))
	for i, part := range parts {
		// Copying bytes costs far less than a step of evaluation.
		if !part.Primitive() || !e.Spend(1+(len(part.Text)+len(separator))/8) {
			return Value{Type: dom.SomeStringType, Node: at}
		}
		texts[i] = part.Text
	}
	return text(at, strings.Join(texts, separator))
}

// array makes the list of an array's items or of a call's arguments.
func (e *Evaluator) array(at *Node, items []*Node, env *Env) Value {
	list := ListOf(at)
	for _, item := range items {
		if item.Kind != Spread {
			list.push(e.Eval(item, env))
			continue
		}
		spread := e.Eval(item.Kids[0], env)
		if !e.Spend(len(spread.Items)) {
			return Value{}
		}
		if spread.Type != dom.ArrayType || spread.Open != nil {
			list.Open = item
		}
		list.push(spread.Items...)
	}
	return list
}

func (e *Evaluator) object(n *Node, env *Env) Value {
	record := Value{Type: dom.ObjectType, Node: n}
	for _, property := range n.Kids {
		var fields []Field
		isOpen := false
		if property.Kind == Spread {
			spread := e.Eval(property.Kids[0], env)
			fields, isOpen = spread.Fields, !spread.spreadsKnownKeys()
			if keys, known := e.possibleKeys(spread); isOpen && known {
				// The other properties keep their values.
				fields, isOpen, record.Open = nil, false, property
				for _, key := range keys {
					record.set(Field{key, Value{Node: property}, property.Span})
				}
			}
		} else if key := e.key(property, env); !key.Primitive() || key.Text == "__proto__" {
			isOpen = true
		} else {
			fields = []Field{{strings.Clone(key.Text), e.Eval(property.Kids[0], env), property.Span}}
		}
		if !e.Spend(len(fields)) || isOpen && !e.Spend(len(record.Fields)) {
			return Value{}
		}
		if isOpen {
			record.open(property)
		}
		for _, field := range fields {
			record.set(field)
		}
	}
	record.orderKeys()
	return record
}

func (v Value) spreadsKnownKeys() bool {
	return v.Type == dom.ObjectType && v.Open == nil || v.Primitive() && v.Type != dom.StringType
}

// possibleKeys lists the properties that a spread such as ...(a ? {b} : {}) or ...(a && {b}) may set.
func (e *Evaluator) possibleKeys(spread Value) (keys []string, known bool) {
	n := spread.Node
	if spread.Type != dom.UnknownType || n.Kind != Conditional && !n.Is(Binary, "&&") {
		return nil, false
	}
	for _, arm := range e.each(n.Kids[1:], spread.Env) {
		if !arm.spreadsKnownKeys() || !e.Spend(len(arm.Fields)) {
			return nil, false
		}
		for _, field := range arm.Fields {
			keys = append(keys, field.Key)
		}
	}
	return keys, true
}

// EitherRecord returns a choice between objects, such as a ? {b} : undefined, as one object
// whose properties are unknown. Any other value is returned as it is.
func (e *Evaluator) EitherRecord(value Value) Value {
	if value.Node == nil {
		return value
	}
	keys, known := e.possibleKeys(value)
	if !known {
		return value
	}
	record := Value{Type: dom.ObjectType, Node: value.Node}
	for _, key := range keys {
		record.set(Field{key, Value{Node: value.Node}, value.Node.Span})
	}
	return record
}

func (e *Evaluator) unary(n *Node, env *Env) Value {
	if n.Text == "void" {
		return undefined(n)
	}
	switch operand := e.Eval(n.Kids[0], env); {
	case n.Text == "await":
		return operand
	case n.Text == "!" && operand.Known():
		return boolean(n, !operand.Truthy())
	case n.Text == "-" && operand.Type == dom.NumberType:
		return number(n, -operand.Number)
	}
	return Value{}
}

func (e *Evaluator) binary(n *Node, env *Env) Value {
	left := e.Eval(n.Kids[0], env)
	if n.IsLogical() {
		switch {
		case !left.Known():
			return Value{}
		case n.Text == "&&" && left.Truthy(), n.Text == "||" && !left.Truthy(), n.Text == "??" && left.Nullish():
			return e.Eval(n.Kids[1], env)
		}
		return left
	}
	right := e.Eval(n.Kids[1], env)
	isText := func(v Value) bool { return v.Type == dom.StringType || v.Type == dom.SomeStringType }
	switch {
	case n.Text == "+" && (isText(left) || isText(right)):
		return e.concatenate(n, []Value{left, right}, "")
	case !left.Primitive() || !right.Primitive():
	case n.Text == "===" || n.Text == "!==":
		same := left.Type == right.Type && left.Text == right.Text && !math.IsNaN(left.Number)
		return boolean(n, same == (n.Text == "==="))
	case left.Type == dom.NumberType && right.Type == dom.NumberType:
		return arithmetic(n, left.Number, right.Number)
	}
	return Value{}
}

func arithmetic(n *Node, a, b float64) Value {
	switch n.Text {
	case "+":
		return number(n, a+b)
	case "-":
		return number(n, a-b)
	case "*":
		return number(n, a*b)
	case "/":
		return number(n, a/b)
	case "<":
		return boolean(n, a < b)
	case "<=":
		return boolean(n, a <= b)
	case ">":
		return boolean(n, a > b)
	case ">=":
		return boolean(n, a >= b)
	}
	return Value{}
}
