package js

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
)

func isBuiltInMethod(name string) bool {
	switch name {
	case "map", "flatMap", "filter", "find", "some", "every", "reduce", "concat", "flat", "slice", "includes", "join", "values", "entries", "keys", "sort", "toSorted",
		"at", "pop":
		return true
	}
	return isTextMethod(name)
}

func isTextMethod(name string) bool {
	switch name {
	case "trim", "toLowerCase", "toUpperCase", "toString", "charAt", "replace", "replaceAll", "split", "startsWith", "endsWith",
		"toFixed", "toLocaleString", "toLocaleDateString", "toISOString", "padStart":
		return true
	}
	return false
}

// method evaluates a call of a built-in method of lists or strings.
func (e *Evaluator) method(n *Node, subject Value, env *Env) Value {
	method := n.CalleeName()
	switch {
	case subject.Nullish():
		return undefined(n) // Either it is called with "?.", or nothing goes on.
	case subject.Primitive() || subject.Type == dom.SomeStringType || isTextMethod(method):
		return e.textMethod(n, subject, env)
	}
	list := e.Items(subject)
	if list.Type != dom.ArrayType || !e.Spend(len(list.Items)) {
		if method == "join" {
			return Value{Type: dom.SomeStringType, Node: n}
		}
		return Value{}
	}
	arguments := e.Arguments(n, env)
	switch method {
	case "map":
		return e.mapItems(n, list, arguments.at(0))
	case "flatMap":
		return e.flatten(n, e.mapItems(n, list, arguments.at(0)))
	case "flat":
		if len(n.Kids) == 1 {
			return e.flatten(n, list)
		}
	case "concat":
		return e.flatten(n, ListOf(n, append([]Value{list}, arguments.Items...)...)).unlessOpen(arguments)
	case "values":
		return list.values()
	case "entries":
		if list.isMap {
			return list
		}
	case "sort", "toSorted":
		return sortedTexts(n, list)
	case "keys":
		if subject.Type == dom.ArrayType && subject.Open == nil {
			indices := ListOf(n)
			for i := range list.Items {
				indices.push(indexIn(list, i))
			}
			return indices
		}
	case "join":
		return e.join(n, list, arguments.at(0))
	case "filter":
		return e.filter(n, list, arguments.at(0))
	case "find", "some", "every", "includes":
		return e.search(n, list, arguments.at(0))
	case "reduce":
		if list.Open == nil && len(n.Kids) == 3 {
			total := arguments.at(1)
			for i, item := range list.Items {
				total = e.Apply(arguments.at(0), ListOf(n, total, item, NumberOf(n, float64(i)), list))
			}
			return total.ifKnown()
		}
	case "at", "pop":
		index := len(list.Items) - 1
		if method == "at" {
			index = int(arguments.at(0).Number)
		}
		// Only the list that split gives is sure to be no one else's.
		if method == "at" && arguments.at(0).Type == dom.NumberType || n.Kids[0].Kids[0].CalleeName() == "split" && len(n.Kids) == 1 {
			if index < 0 {
				index += len(list.Items)
			}
			return list.at(index)
		}
	case "slice":
		if start, end, known := bounds(arguments, len(list.Items)); known && list.Open == nil {
			return ListOf(n, list.Items[start:end]...)
		}
	}
	return Value{}
}

func (v Value) unlessOpen(arguments Value) Value {
	if arguments.Open != nil {
		return Value{}
	}
	return v
}

// bounds returns the range that the arguments of slice give.
func bounds(arguments Value, length int) (start, end int, known bool) {
	index := func(given Value, absent int) int {
		if given.Type != dom.NumberType || given.Number != float64(int32(given.Number)) {
			known = known && given.Type == dom.UndefinedType
			return absent
		} else if given.Number < 0 {
			return max(length+int(given.Number), 0)
		}
		return min(int(given.Number), length)
	}
	known = true
	start = index(arguments.at(0), 0)
	end = max(index(arguments.at(1), length), start)
	return start, end, known
}

// indexIn returns the position of a list's item, which is unknown if any may be missing.
func indexIn(list Value, i int) Value {
	if list.Open != nil {
		return Value{}
	}
	return NumberOf(list.Node, float64(i))
}

func (e *Evaluator) mapItems(n *Node, list, function Value) Value {
	if list.Type != dom.ArrayType || !list.IsListed() || function.Type != dom.FunctionType || !e.Spend(len(list.Items)) {
		return Value{}
	}
	mapped := Value{Type: dom.ArrayType, Node: n, Open: list.Open, Bounded: list.Bounded}
	for i, item := range list.Items {
		result := e.Apply(function, ListOf(n, item, indexIn(list, i), list))
		result.Optional, result.stored = item.Optional, item.stored
		mapped.push(result)
	}
	return mapped
}

func (e *Evaluator) flatten(n *Node, list Value) Value {
	flat := Value{Type: list.Type, Node: n, Open: list.Open, Bounded: list.Bounded}
	for _, item := range list.Items {
		inner := e.Items(item)
		switch {
		case item.Type != dom.UnknownType && item.Type != dom.ArrayType:
			flat.push(item)
		case item.Optional && inner.Type == dom.ArrayType && inner.IsListed():
			flat.pushMaybe(n, inner.Items...)
		case !e.extend(&flat, inner, n):
			return Value{}
		}
	}
	// Of a list that is made in a loop, JSX would rather see the loop.
	if flat.Type != dom.ArrayType || !flat.IsListed() && n.CalleeName() == "flatMap" {
		return Value{}
	}
	return flat
}

// arrayFrom evaluates Array.from over a list or over {length: n}.
func (e *Evaluator) arrayFrom(n *Node, arguments Value) Value {
	const longest = 1000
	list := arguments.at(0)
	if length := list.Get("length"); list.Type == dom.ObjectType && list.Open == nil && len(list.Fields) == 1 && length.Type == dom.NumberType {
		if !(length.Number >= 0 && length.Number <= longest) || !e.Spend(int(length.Number)) {
			return Value{}
		}
		list = ListOf(n, slices.Repeat([]Value{undefined(n)}, int(length.Number))...)
	}
	if function := arguments.at(1); function.Type != dom.UndefinedType {
		return e.mapItems(n, e.Items(list), function)
	}
	return e.Items(list)
}

// blanks evaluates Array(n) where it is spread. Elsewhere its items are holes, which map and the like would skip.
func (e *Evaluator) blanks(n *Node, env *Env) Value {
	if len(n.Kids) != 2 || n.Parent.Kind != Spread && !n.Parent.Is(Member, "keys") {
		return Value{}
	}
	return e.arrayFrom(n, ListOf(n, RecordOf(n, nil, []Field{{Key: "length", Value: e.Eval(n.Kids[1], env)}})))
}

// verdicts returns what a test gives for each item.
func (e *Evaluator) verdicts(n *Node, list, test Value) Value {
	if n.Kid(1).IsGlobal("Boolean") {
		return list
	}
	return e.mapItems(n, list, test)
}

func (e *Evaluator) filter(n *Node, list, test Value) Value {
	if !list.IsListed() {
		return Value{}
	}
	verdicts := e.verdicts(n, list, test)
	kept := Value{Type: dom.ArrayType, Node: n, Open: list.Open, Bounded: list.Bounded}
	for i, item := range list.Items {
		var verdict Value
		if i < len(verdicts.Items) {
			verdict = verdicts.Items[i]
		}
		switch passes, known := verdict.Test(); {
		case passes:
			kept.push(item)
		case known:
		case n.Kid(1).IsGlobal("Boolean"):
			kept.pushMaybe(n, slices.DeleteFunc(e.Choices(item), func(choice Value) bool { return choice.Known() && !choice.Truthy() })...)
		default:
			kept.pushMaybe(n, item)
		}
	}
	return kept
}

// search evaluates find, some, every and includes.
func (e *Evaluator) search(n *Node, list, wanted Value) Value {
	method, verdicts := n.CalleeName(), list
	if method != "includes" {
		verdicts = e.verdicts(n, list, wanted)
	}
	if verdicts.Type != dom.ArrayType || verdicts.Open != nil || len(n.Kids) != 2 {
		return Value{}
	}
	for i, verdict := range verdicts.Items {
		passes, known := verdict.Test()
		if method == "includes" {
			passes, known = equal(verdict, wanted, true)
			known = known && wanted.Text != "NaN"
		}
		switch {
		case !known:
			return Value{}
		case passes && method == "find":
			return list.Items[i]
		case passes != (method == "every"):
			return BooleanOf(n, passes)
		}
	}
	if method == "find" {
		return undefined(n)
	}
	return BooleanOf(n, method == "every")
}

func (e *Evaluator) join(n *Node, list, separator Value) Value {
	if separator.Type == dom.UndefinedType {
		separator = TextOf(n, ",")
	}
	if list.Type != dom.ArrayType || list.Open != nil || !separator.Primitive() || !e.Spend(len(list.Items)) {
		return Value{Type: dom.SomeStringType, Node: n}
	}
	parts := make([]Value, len(list.Items))
	for i, item := range list.Items {
		if parts[i] = item; item.Nullish() {
			parts[i] = TextOf(n, "")
		}
	}
	return e.concatenate(n, parts, separator.Text)
}

func (e *Evaluator) textMethod(n *Node, subject Value, env *Env) Value {
	method, text := n.CalleeName(), subject.Text
	unknown := Value{Type: dom.SomeStringType, Node: n}
	if !isTextMethod(method) && method != "slice" || method == "split" || method == "startsWith" || method == "endsWith" ||
		method == "replace" && subject.Type == dom.UnknownType {
		unknown = Value{}
	}
	if !subject.Primitive() || !e.Spend(len(text)/8) {
		return unknown
	}
	// Go and JavaScript agree on letter case and on positions only within ASCII.
	isASCII := !strings.ContainsFunc(text, func(r rune) bool { return r > '~' })
	arguments := e.Arguments(n, env)
	first, second := arguments.at(0), arguments.at(1)
	start, end, hasBounds := bounds(arguments, len(text))
	switch isPlain, hasText := len(n.Kids) == 1, first.Type == dom.StringType; {
	case method == "toString" && isPlain:
		return TextOf(n, text)
	case method == "toFixed" && subject.Type == dom.NumberType && first.Type == dom.NumberType:
		if fixed, isSure := toFixed(subject.Number, first.Number); isSure {
			return TextOf(n, fixed)
		}
	case subject.Type != dom.StringType:
	case method == "padStart" && isASCII && first.Type == dom.NumberType && second.Type == dom.StringType && len(second.Text) == 1:
		if missing := first.Number - float64(len(text)); missing < 100 {
			return TextOf(n, strings.Repeat(second.Text, int(max(missing, 0)))+text)
		}
	case method == "trim":
		return TextOf(n, strings.TrimFunc(text, isSpace))
	case method == "toLowerCase" && isASCII:
		return TextOf(n, strings.ToLower(text))
	case method == "toUpperCase" && isASCII:
		return TextOf(n, strings.ToUpper(text))
	case method == "slice" && isASCII && hasBounds:
		return TextOf(n, text[start:end])
	case method == "charAt" && isASCII && hasBounds && first.Number >= 0:
		return TextOf(n, text[start:min(start+1, len(text))])
	case strings.HasPrefix(method, "replace") && isASCII && first.Node != nil && first.Node.Kind == Opaque && second.Type == dom.StringType:
		if replaced, isSure := replaceMatches(text, first.Node.Text, second.Text); isSure && e.Spend(len(text)+len(replaced)) {
			return TextOf(n, replaced)
		}
	case !hasText || first.Text == "":
	case strings.HasPrefix(method, "replace"):
		if count := map[string]int{"replace": 1, "replaceAll": -1}[method]; second.Type == dom.StringType && !strings.Contains(second.Text, "$") &&
			e.Spend(len(text)/len(first.Text)*len(second.Text)/8) {
			return TextOf(n, strings.Replace(text, first.Text, second.Text, count))
		}
	case len(n.Kids) > 2:
	case method == "includes":
		return BooleanOf(n, strings.Contains(text, first.Text))
	case method == "startsWith":
		return BooleanOf(n, strings.HasPrefix(text, first.Text))
	case method == "endsWith":
		return BooleanOf(n, strings.HasSuffix(text, first.Text))
	case method == "split" && e.Spend(strings.Count(text, first.Text)):
		parts := ListOf(n)
		for part := range strings.SplitSeq(text, first.Text) {
			parts.push(TextOf(n, part))
		}
		return parts
	}
	return unknown
}

// toFixed writes an amount such as a price. Go and JavaScript round differently half way, so it is sure only where nothing is cut off.
func toFixed(number, digits float64) (fixed string, isSure bool) {
	if !(number > 0 && number < 1e15 && digits >= 0 && digits <= 10) {
		return "", false
	}
	fixed = strconv.FormatFloat(number, 'f', int(digits), 64)
	parsed, err := strconv.ParseFloat(fixed, 64)
	return fixed, err == nil && parsed == number
}
