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
// state, on a package that its host doesn't know or on too much work is unknown.
type Evaluator struct {
	// Top is the environment in which no function's arguments are known.
	Top *Env
	// PropsOf, if not nil, returns the props of an element, as whatever renders it reads them.
	PropsOf func(element Value) Value

	fuel, depth, envs int
	program           *Program
	host              Host
	modules           memo.Map[*source.File, *Program]
	starred           memo.Map[starQuestion, Origin]
	changed           memo.Map[question, bool]
	members           memo.Map[*Program, map[string][]*Node]
	returning         memo.Map[*Node, bool]
	steps             memo.Map[*Binding, *steps]
	selves            memo.Map[*Node, *Binding]
	collections       memo.Map[*Node, Value]
	gathering         map[*Node]bool
	isSeekingCallers  bool
	generators        memo.Map[*Node, bool]
	changers          memo.Map[*Node, []*source.File]
	// callers are the uses of each function that [Evaluator.NoteUse] was told of.
	callers map[*Node][]*Node
	// started are the runs of each piece of code that [Evaluator.NoteRun] was told of.
	started map[*Node][]Run
}

const (
	// deepestValue bounds the chain of expressions, variables and calls behind one value.
	deepestValue = 2000
	fuelPerByte  = 4
)

// NewEvaluator returns an evaluator for a program and those linked to it. host may be nil.
// Its work is linear in their size, and in that of the modules that it follows.
func NewEvaluator(program *Program, host Host) *Evaluator {
	fuel := 1 << 20
	for _, linked := range program.linked {
		fuel += fuelPerByte * (linked.Root.Span.End - linked.Root.Span.Start)
	}
	return &Evaluator{Top: &Env{scope: program.Root}, fuel: fuel, program: program, host: host, callers: map[*Node][]*Node{}, gathering: map[*Node]bool{}}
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

// Ration runs work on half of the allowance that is left, so that one value without end leaves the others known.
func (e *Evaluator) Ration(work func()) {
	kept := e.fuel / 2
	e.fuel -= kept
	work()
	e.fuel += kept
}

// Eval returns the value of an expression.
func (e *Evaluator) Eval(n *Node, env *Env) Value {
	var value Value
	if e.depth++; e.depth < deepestValue && e.Spend(1) {
		value = e.eval(n, env)
	}
	e.depth--
	if value.Node == nil || value.Size() > e.fuel {
		return Value{Node: n, Env: env, Given: value.Given}
	}
	if value.Optional = false; value.Env == nil && value.Node == n {
		value.Env = env
	}
	return value
}

// within returns what compute does, unless that is too deep or too much.
func (e *Evaluator) within(compute func() Value) Value {
	e.depth++
	defer func() { e.depth-- }()
	if e.depth >= deepestValue || !e.Spend(1) {
		return Value{}
	}
	return compute()
}

// eval returns the zero value where nothing is known.
func (e *Evaluator) eval(n *Node, env *Env) Value {
	switch n.Kind {
	case String:
		return TextOf(n, strings.Clone(n.Text))
	case Number:
		if value, ok := numberValue(n.Text); ok {
			return NumberOf(n, value)
		}
	case Keyword:
		switch n.Text {
		case "null":
			return Value{Type: dom.NullType, Text: "null", Node: n}
		case "true", "false":
			return BooleanOf(n, n.Text == "true")
		case "this":
			return e.this(n, env)
		}
	case Empty:
		return undefined(n)
	case Ident:
		return e.asFrameworkReads(n, env, e.variable(n, env))
	case Template:
		return e.concatenate(n, e.each(n.Kids, env), "")
	case Array:
		return e.array(n, n.Kids, env)
	case Object:
		return e.object(n, env)
	case Member:
		return e.asFrameworkReads(n, env, e.memberValue(n, env))
	case Unary:
		return e.unary(n, env)
	case Binary:
		return e.binary(n, env)
	case Conditional:
		if passes, known := e.Eval(n.Kids[0], env).Test(); passes {
			return e.Eval(n.Kids[1], env)
		} else if known {
			return e.Eval(n.Kids[2], env)
		}
	case Call:
		result := e.call(n, env)
		if result.hasState() && !n.isInChain() {
			return e.outOfChain(result)
		}
		return result
	case Opaque:
		if getter := n.Getter(); getter != nil {
			return e.getterValue(getter, env)
		}
		return e.taggedTemplate(n, env)
	case New:
		if n.Kids[0].IsGlobal("Array") {
			return e.blanks(n, env)
		}
		if class := e.Eval(n.Kids[0], env); class.class != nil {
			return e.startChain(e.instance(n, class, e.Arguments(n, env)))
		}
	case Assign:
		if n.Text == "??=" || n.Text == "||=" {
			if held := e.Eval(n.Kids[0], env); held.class != nil {
				return held
			}
		}
	case Class:
		return e.classValue(n, env)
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
		return NumberOf(n, math.NaN())
	case n.Text == "Infinity":
		return NumberOf(n, math.Inf(1))
	}
	if value := e.imported(n); value.Node != nil || len(e.program.linked) == 1 {
		return value
	} else if !n.IsCallee() {
		return e.onWindow(n)
	}
	// Another script of the page may have put it on the window.
	if function := e.literalOf(n, maxHops); function != nil && function.Kind == Function {
		return e.Eval(function, e.Top)
	}
	return Value{}
}

// imported returns the value of a name that an import, or a framework, brings from another module.
func (e *Evaluator) imported(name *Node) Value {
	if specifier, export := e.ImportOf(name); specifier != "" {
		return e.valueFrom(e.export(name, specifier, export, longestImportChain), name)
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
	return TextOf(n, n.Text)
}

func (e *Evaluator) concatenate(at *Node, parts []Value, separator string) Value {
	texts, isKnown := make([]string, len(parts)), true
	for i, part := range parts {
		// Copying bytes costs far less than a step of evaluation.
		if !part.Primitive() && part.Identity == "" || !e.Spend(1+(len(part.Text)+len(part.Identity)+len(separator))/8) {
			return Value{Type: dom.SomeStringType, Node: at}
		}
		texts[i], isKnown = part.Text+part.Identity, isKnown && part.Primitive()
	}
	if !isKnown {
		return Value{Type: dom.SomeStringType, Identity: strings.Join(texts, separator), Node: at}
	}
	return TextOf(at, strings.Join(texts, separator))
}

// array makes the list of an array's items or of a call's arguments.
func (e *Evaluator) array(at *Node, items []*Node, env *Env) Value {
	list := ListOf(at)
	for _, item := range items {
		if item.Kind != Spread {
			list.push(e.Eval(item, env))
		} else if !e.extend(&list, e.Items(e.Eval(item.Kids[0], env)), item) {
			return Value{}
		}
	}
	return list
}

// extend adds the items of one list to another, and reports whether there was fuel for that.
func (e *Evaluator) extend(list *Value, more Value, at *Node) bool {
	switch {
	case !e.Spend(len(more.Items)):
		return false
	case more.Type != dom.ArrayType || !more.IsListed():
		list.Open, list.Bounded = at, false
	case more.Open != nil:
		list.bound(at)
	}
	list.push(more.Items...)
	return true
}

func (e *Evaluator) object(n *Node, env *Env) Value {
	record := Value{Type: dom.ObjectType, Node: n}
	for _, property := range n.Kids {
		var part Value
		if property.Kind == Spread {
			part = e.Eval(property.Kids[0], env)
		} else if key := e.key(property, env); key.Primitive() && key.Text != "__proto__" {
			record.set(Field{Key: strings.Clone(key.Text), Value: e.Eval(property.Kids[0], env), Span: property.Span})
			continue
		}
		if !e.merge(&record, part, property) {
			return Value{}
		}
	}
	record.orderKeys()
	return record
}

// merge adds the properties of a value to a record, as a spread at a node does. It reports whether there was fuel for that.
func (e *Evaluator) merge(record *Value, part Value, at *Node) bool {
	choices := e.Choices(e.exportsOf(part))
	if slices.ContainsFunc(choices, func(choice Value) bool { return !choice.spreadsKnownKeys() }) {
		if !e.Spend(len(record.Fields)) {
			return false
		}
		if record.open(at); len(choices) > 1 {
			return true
		}
	}
	for _, choice := range choices {
		if !e.Spend(len(choice.Fields)) {
			return false
		}
		for _, field := range choice.Fields {
			if len(choices) > 1 || field.Optional != nil {
				record.setMaybe(field, at)
			} else {
				record.set(field)
			}
		}
	}
	return true
}

func (v Value) spreadsKnownKeys() bool {
	return v.Type == dom.ObjectType && v.IsListed() || v.Primitive() && v.Type != dom.StringType
}

// EitherRecord returns a choice between objects, such as a ? {b} : undefined, as one object
// whose properties are unknown. Any other value is returned as it is.
func (e *Evaluator) EitherRecord(value Value) Value {
	record := Value{Type: dom.ObjectType, Node: value.Node}
	if value.Known() || value.Node == nil || !e.merge(&record, value, value.Node) || !record.IsListed() {
		return value
	}
	record.Open, record.Bounded = nil, false
	return record
}
