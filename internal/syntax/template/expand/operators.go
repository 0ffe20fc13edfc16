package expand

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

func (e *expander) operate(n *expr.Node) value {
	left := e.eval(n.Kids[0])
	switch n.Text {
	case "not":
		return left.truth(e.language).not().value()
	case "and":
		return e.unless(left.truth(e.language).not(), left, no, n.Kids[1])
	case "or", "?:":
		result := e.unless(left.truth(e.language), left, yes, n.Kids[1])
		if n.Text == "or" && (e.language == expr.PHP || e.language == expr.Twig) {
			return result.truth(e.language).value()
		}
		return result
	case "??":
		return e.unless(left.isAmong(undefined, null).not(), left, maybe, n.Kids[1])
	case "<<":
		right, sum := e.eval(n.Kids[1]), value{}
		switch left.kind {
		case list:
			sum = listOf(append(slices.Clip(left.items), right)...)
		case text:
			sum = e.concat(left, right)
		default:
		}
		e.mutate(n.Kids[0], sum)
		return sum
	}
	return e.binary(n.Text, left, e.eval(n.Kids[1]))
}

// unless returns left if it settles a logical operator, in which case it has the given truth, and otherwise the right operand.
func (e *expander) unless(settles verdict, left value, truth verdict, right *expr.Node) value {
	if settles == yes {
		return left
	}
	if settles == no {
		return e.eval(right)
	}
	var other value
	e.fork(false, func() { other = e.eval(right) })
	result := unknownFrom(left, other)
	if other.truth(e.language) == truth {
		result.isTruthy = truth
	}
	if result.isMarkup == maybe {
		result.isMarkup = left.isMarkup
	}
	return result
}

func (e *expander) binary(operator string, left, right value) value {
	a, isLeftInteger := left.integer()
	b, isRightInteger := right.integer()
	areIntegers := isLeftInteger && isRightInteger && (left.kind == number && right.kind == number || e.language == expr.Liquid)
	switch operator {
	case "==", "===":
		return e.equals(left, right, operator == "===").value()
	case "!=", "!==":
		return e.equals(left, right, operator == "!==").not().value()
	case "in":
		return e.contains(right, left).value()
	case "not in":
		return e.contains(right, left).not().value()
	case "contains":
		return e.contains(left, right).value()
	case "starts with", "ends with":
		return hasAffix(operator == "starts with")(e, call{args: []value{left, right}})
	case "instanceof":
		return known(booleanOf(false), left.isScalar())
	case "~":
		return e.concat(left, right)
	case "+":
		if left.kind == list && right.kind == list && e.language != expr.PHP && e.language != expr.Nunjucks {
			return listOf(slices.Concat(left.items, right.items)...)
		}
		if e.language == expr.PHP && left.isCollection() && right.isCollection() {
			return left.merge(right.filter(func(key string) bool { return left.asMapping().index(key) < 0 }))
		}
		isString := func(v value) bool { return v.kind == text || v.kind == joined || v.kind == rendered }
		if (isString(left) || isString(right)) && !left.isNil() && !right.isNil() && !e.bindsKeys() {
			return e.concat(left, right)
		}
	}
	if !areIntegers {
		return unknownFrom(left, right)
	}
	return arithmetic(operator, a, b)
}

func arithmetic(operator string, a, b int) value {
	switch {
	case operator == "+":
		return integerOf(a + b)
	case operator == "-":
		return integerOf(a - b)
	case operator == "*":
		return integerOf(a * b)
	case operator == "%" && a >= 0 && b > 0:
		return integerOf(a % b)
	case operator[0] == '/' && b > 0 && a%b == 0 && operator == "//":
		return integerOf(a / b)
	case operator[0] == '<', operator[0] == '>':
		return booleanOf(a == b && strings.HasSuffix(operator, "=") || a < b && operator[0] == '<' || a > b && operator[0] == '>')
	case operator == ".." && a <= b:
		return sequence(a, b+1, 1)
	case operator == "...":
		return sequence(a, b, 1)
	}
	return value{}
}

// sequence returns the numbers from start up to, or down to, but not with, end.
func sequence(start, end, step int) value {
	if step == 0 || (end-start)/step > mostItems {
		return value{}
	}
	var items []value
	for n := start; n < end && step > 0 || n > end && step < 0; n += step {
		items = append(items, integerOf(n))
	}
	return listOf(items...)
}

// blankWord and emptyWord are what Liquid compares a value with to ask whether it has content.
const blankWord, emptyWord = "\x00blank", "\x00empty"

func (e *expander) equals(left, right value, isStrict bool) verdict {
	isLoose := !isStrict && (e.language == expr.PHP || e.language == expr.Twig || e.language == expr.Nunjucks)
	return left.holds(func(a value) verdict {
		return right.holds(func(b value) verdict {
			if written, isKnown := a.string(); a.kind == rendered && isKnown {
				a = textOf(written)
			}
			switch {
			case b.text == blankWord && e.isJekyll && a.isEmpty(ascii.Spaces) != no:
				return maybe // Jekyll's answer depends on the gems that are loaded.
			case b.text == blankWord:
				return a.isEmpty(ascii.Spaces)
			case b.text == emptyWord && a.kind != unknown && a.kind <= number:
				return no
			case b.text == emptyWord:
				return a.isEmpty("")
			case a.isNil() && b.isNil():
				return yes
			case a.kind == unknown || b.kind == unknown:
				return maybe
			case (a.isNil() || b.isNil()) && isLoose && e.language != expr.Nunjucks:
				return a.or(b).truth(e.language).not()
			case a.isNil() || b.isNil():
				return no
			case a.kind == joined && b.kind == text && b.text == "" && a.isEmpty("") == no:
				return no
			case e.isBlade && strings.Contains(a.text, "::") && strings.Contains(b.text, "::") && a.kind == object && b.kind == object:
				return verdictOf(a.text == b.text) // They are cases of enums.
			case !a.isScalar() || !b.isScalar():
				return maybe
			case e.language == expr.Go && a.kind == number && a.isFloat != b.isFloat && a.text == b.text:
				return maybe // "eq" says no, and "in" says yes.
			case a.kind == b.kind && (a.kind != number || !strings.Contains(a.text+b.text, ".")):
				return verdictOf(a.text == b.text)
			case a.kind != b.kind && !isLoose:
				return no
			case a.kind == boolean || b.kind == boolean:
				return maybe
			}
			x, errA := strconv.ParseFloat(a.text, 64)
			y, errB := strconv.ParseFloat(b.text, 64)
			if a.text == "" || b.text == "" {
				return maybe
			}
			return verdictOf(errA == nil && errB == nil && x == y)
		})
	})
}

// contains says whether a list has an item, a mapping a key, or a string another.
func (e *expander) contains(all, wanted value) verdict {
	whole, isString := all.string()
	part, isKnown := wanted.string()
	switch {
	case all.isNil():
		return no
	case isString && isKnown:
		return verdictOf(strings.Contains(whole, part))
	case all.kind == mapping && isKnown && !e.bindsKeys():
		return all.get(part).isAmong(undefined).not()
	case !all.isCollection():
		return maybe
	}
	answer := no
	for _, item := range all.items {
		if equal := e.equals(item, wanted, false); equal == yes {
			return yes
		} else if equal == maybe {
			answer = maybe
		}
	}
	return answer
}
