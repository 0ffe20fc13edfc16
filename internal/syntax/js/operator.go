package js

import (
	"math"

	"github.com/toolform/toolform/internal/dom"
)

func (e *Evaluator) unary(n *Node, env *Env) Value {
	switch {
	case n.Text == "void":
		return undefined(n)
	case n.Text == "typeof" && (n.Kids[0].IsGlobal("window") || n.Kids[0].IsGlobal("document") || n.Kids[0].IsGlobal("navigator")):
		return TextOf(n, "object") // Tools are in a browser, whatever a server renders first.
	}
	operand := e.Eval(n.Kids[0], env)
	switch passes, known := operand.Test(); {
	case n.Text == "await":
		return operand
	case n.Text == "!" && known:
		return BooleanOf(n, !passes)
	case n.Text == "-" && operand.Type == dom.NumberType:
		return NumberOf(n, -operand.Number)
	case n.Text == "typeof" && typeNames[operand.Type] != "":
		return TextOf(n, typeNames[operand.Type])
	}
	return Value{}
}

// typeNames are the results of typeof. An instance may be a class, and so a function.
var typeNames = [...]string{
	dom.SomeStringType: "string", dom.UndefinedType: "undefined", dom.NullType: "object", dom.BooleanType: "boolean",
	dom.NumberType: "number", dom.StringType: "string", dom.ArrayType: "object", dom.ObjectType: "object",
	dom.FunctionType: "function", dom.ElementType: "object", dom.InstanceType: "",
}

func (e *Evaluator) binary(n *Node, env *Env) Value {
	left := e.Eval(n.Kids[0], env)
	if n.IsLogical() {
		switch passes, known := left.Test(); {
		case n.Text == "??" && left.Type == dom.SomeStringType:
		case !known:
			return Value{}
		case n.Text == "&&" && passes, n.Text == "||" && !passes, n.Text == "??" && left.Nullish():
			return e.Eval(n.Kids[1], env)
		}
		return left
	}
	right := e.Eval(n.Kids[1], env)
	isText := func(v Value) bool { return v.Type == dom.StringType || v.Type == dom.SomeStringType }
	switch {
	case n.Text == "+" && (isText(left) || isText(right)):
		return e.concatenate(n, []Value{left, right}, "")
	case n.Text == "===", n.Text == "!==", n.Text == "==", n.Text == "!=":
		if same, known := equal(left, right, len(n.Text) == len("===")); known {
			return BooleanOf(n, same == (n.Text[0] == '='))
		}
	case n.Text == "in" && left.Type == dom.StringType && right.Type == dom.ObjectType:
		if field := right.Field(left.Text); field != nil && field.Optional == nil || field == nil && right.IsListed() && !isInherited(left.Text) {
			return BooleanOf(n, field != nil)
		}
	case left.Type == dom.NumberType && right.Type == dom.NumberType:
		return arithmetic(n, left.Number, right.Number)
	}
	return Value{}
}

func isInherited(key string) bool {
	return key == "constructor" || key == "toString" || key == "valueOf" || key == "hasOwnProperty"
}

// equal compares two values, strictly or as "==" does.
func equal(a, b Value, strict bool) (same, known bool) {
	switch {
	case a.Type == dom.UnknownType || b.Type == dom.UnknownType, a.class != nil && a.Node.Kind == Assign, b.class != nil && b.Node.Kind == Assign:
		return false, false
	case a.Nullish() || b.Nullish():
		return a.Type == b.Type || !strict && a.Nullish() == b.Nullish(), true
	case a.Type == dom.FunctionType && b.Type == dom.FunctionType:
		// Each run of the code around a function makes a new one.
		return a.Node == b.Node, a.Node != b.Node || a.Env == b.Env
	case a.Primitive() && b.Primitive() && (strict || a.Type == b.Type):
		return a.Type == b.Type && a.Text == b.Text && !math.IsNaN(a.Number), true
	}
	return false, strict && a.Known() && b.Known() && a.Primitive() != b.Primitive()
}

func arithmetic(n *Node, a, b float64) Value {
	switch n.Text {
	case "+":
		return NumberOf(n, a+b)
	case "-":
		return NumberOf(n, a-b)
	case "*":
		return NumberOf(n, a*b)
	case "/":
		return NumberOf(n, a/b)
	case "%":
		return NumberOf(n, math.Mod(a, b))
	case "<":
		return BooleanOf(n, a < b)
	case "<=":
		return BooleanOf(n, a <= b)
	case ">":
		return BooleanOf(n, a > b)
	case ">=":
		return BooleanOf(n, a >= b)
	}
	return Value{}
}
