package expand

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// call is a use of a function or of a member.
type call struct {
	name  string
	style expr.Style
	// args are the arguments without a name, and named the others.
	args  []value
	named value
	// block is the function that the call's block stands for, if it has one.
	block value
	node  *expr.Node
}

// arg returns an argument. The named ones count as one more, as in Ruby.
func (c call) arg(i int) value {
	switch {
	case i < len(c.args):
		return c.args[i]
	case i == len(c.args) && c.named.kind == mapping:
		return c.named
	}
	return value{kind: undefined}
}

// option returns a named argument.
func (c call) option(name string) value { return c.options().get(name) }

func (c call) options() value {
	if c.named.kind != mapping {
		return value{kind: mapping}
	}
	return c.named
}

func (c call) hasBlock() bool { return c.block.kind == object }

// rest returns the call without its first argument.
func (c call) rest() call {
	c.args = c.args[min(1, len(c.args)):]
	return c
}

// invoke calls a function.
func (v value) invoke(args ...value) value {
	if v.kind != object {
		return value{}
	}
	return v.member(call{args: args})
}

func (e *expander) eval(n *expr.Node) value {
	if e.steps++; n == nil || e.isSpent() {
		return value{}
	}
	v := e.evalNode(n)
	if v.text == "" && (v.kind == unknown || v.kind == either) && n.Span.End > 0 {
		v.text = e.nameOf(e.template.slice(n.Span))
	}
	return v
}

func (e *expander) evalNode(n *expr.Node) value {
	switch n.Kind {
	case expr.String:
		// Twig doesn't escape a literal that is printed as it is.
		return value{kind: text, text: n.Text, origin: n.Span, isSafe: e.language == expr.Twig && e.tag.value == n}
	case expr.Number:
		return e.numberOf(n)
	case expr.Boolean:
		return value{kind: boolean, text: n.Text, origin: n.Span}
	case expr.Null:
		return value{kind: null}
	case expr.Name:
		if e.language == expr.Ruby && e.scope.holder(n.Text) == nil && e.function(n.Text, expr.Function) != nil {
			return e.call(&expr.Node{Kind: expr.Call, Text: n.Text, Span: n.Span})
		}
		return e.lookUp(n.Text)
	case expr.List:
		return e.evalList(n.Kids)
	case expr.Map:
		return e.evalMap(n.Kids)
	case expr.Member:
		return e.member(e.eval(n.Kids[0]), e.eval(n.Kids[1]))
	case expr.Call:
		return e.call(n)
	case expr.Operator:
		return e.operate(n)
	case expr.Choice:
		return e.choose(e.eval(n.Kids[0]).truth(e.language), n.Kids[1], n.Kids[2])
	case expr.Join:
		var parts []value
		for _, kid := range n.Kids {
			parts = append(parts, e.eval(kid))
		}
		return e.concat(parts...)
	case expr.Lambda:
		return e.lambda(n)
	case expr.Assign:
		return e.evalAssign(n)
	case expr.Sequence:
		last := value{kind: null}
		for _, kid := range n.Kids {
			if e.jump == 0 {
				last = e.eval(kid)
			}
		}
		return last
	default:
		return value{}
	}
}

func (e *expander) numberOf(n *expr.Node) value {
	parsed, _ := strconv.ParseFloat(n.Text, 64)
	written := strconv.FormatFloat(parsed, 'f', -1, 64)
	if (e.language == expr.Ruby || e.language == expr.Jinja) && strings.Contains(n.Text, ".") && !strings.Contains(written, ".") {
		written += ".0"
	}
	return value{kind: number, text: written, origin: n.Span}
}

// concat joins values as the language prints them.
func (e *expander) concat(values ...value) value {
	values = slices.Clone(values)
	for i, v := range values {
		if v.kind == boolean {
			values[i] = textOf(e.stringify(v))
		} else if written, isKnown := v.string(); v.kind == rendered && isKnown && !strings.Contains(written, "<") {
			values[i] = value{kind: text, text: written, isSafe: e.language == expr.Ruby}
		}
	}
	return join(values...)
}

// argument evaluates what is handed to other code, which can no longer judge an unknown value by its words.
func (e *expander) argument(n *expr.Node) value {
	v := e.eval(n)
	if v.kind == unknown && v.isMarkup == maybe && e.template.mayBeMarkup(n.Span) {
		v.isMarkup = yes
	}
	return v
}

func (e *expander) evalList(nodes []*expr.Node) value {
	var items []value
	for _, n := range nodes {
		switch n.Kind {
		case expr.Pair:
			items = append(items, e.evalMap([]*expr.Node{n}))
		case expr.Spread:
			spread := e.eval(n.Kids[0])
			if spread.kind != list {
				return value{}
			}
			items = append(items, spread.items...)
		default:
			items = append(items, e.argument(n))
		}
	}
	return listOf(items...)
}

func (e *expander) evalMap(nodes []*expr.Node) value {
	e.wantsValue++
	defer func() { e.wantsValue-- }()
	all, next := value{kind: mapping}, 0
	for _, n := range nodes {
		key, item := integerOf(next), value{}
		switch n.Kind {
		case expr.Spread:
			all = all.merge(e.eval(n.Kids[0]))
			continue
		case expr.Pair:
			key, item = e.eval(n.Kids[0]), e.argument(n.Kids[1])
			if item.origin.End == 0 || n.Span.Contains(item.origin.Start) {
				item.origin = n.Span
			}
		default:
			item = e.argument(n)
		}
		if i, isInteger := key.integer(); isInteger && key.kind == number {
			next = max(next, i+1)
		}
		switch {
		case key.kind != text && key.kind != number:
			all = all.merge(value{})
		case all.index(key.text) < 0:
			all.keys, all.items = append(all.keys, key), append(all.items, item)
		default:
			all = all.with(key.text, item)
		}
	}
	return all
}

// choose evaluates one of two expressions, or both if the condition is unknown.
func (e *expander) choose(condition verdict, ifSo, ifNot *expr.Node) value {
	if condition != maybe {
		return e.eval([...]*expr.Node{yes: ifSo, no: ifNot}[condition])
	}
	var first, second value
	e.fork(true, func() { first = e.eval(ifSo) }, func() { second = e.eval(ifNot) })
	return oneOf(first, second)
}

// member returns a property or an item.
func (e *expander) member(of, key value) value {
	name, isKnown := key.string()
	switch i, isIndex := key.integer(); {
	case name == "Site" && e.language == expr.Go && of.kind == unknown:
		return e.global("site")
	case name == "Params" && e.language == expr.Go && of.kind == unknown && (of.text == "." || of.text == "$") && !e.isAlone:
		return e.hugoParams()
	case e.language == expr.Ruby && name == "class" && of.kind == unknown && strings.HasSuffix(of.text, ".object"):
		return value{text: strings.TrimSuffix(of.text, ".object"), isMarkup: no}
	case e.language == expr.Ruby && isConstant(of.text) && of.kind == unknown && e.enum(of.text, name).kind == mapping:
		return e.enum(of.text, name)
	case of.kind == unknown && isKnown:
		found := value{isMarkup: of.isMarkup}
		if name == "errors" {
			found.isMarkup = no
		}
		if of.text != "" && len(of.text) < longestText {
			found.text = of.text + "." + name
		}
		return found
	case !isKnown, of.isAssumed:
		return value{isMarkup: of.isMarkup}
	case of.kind == object:
		return of.member(call{name: name})
	case of.isNil(), of.kind == mapping && of.index(name) >= 0:
		return of.get(name)
	case of.kind == list && isIndex:
		if i < 0 && e.language != expr.Nunjucks && e.language != expr.PHP {
			i += len(of.items)
		}
		if i < 0 || i >= len(of.items) {
			return value{kind: undefined}
		}
		return of.items[i]
	case slices.Contains(properties[e.language], name):
		return functions[name](e, call{args: []value{of}})
	case of.kind == mapping:
		return of.get(name)
	case of.kind <= list && !isIndex && e.language != expr.Go && e.language != expr.Ruby:
		return value{kind: undefined}
	}
	return value{}
}

// properties are the functions that each language writes as members.
var properties = [expr.Ruby + 1][]string{
	expr.Liquid: {"size", "first", "last"}, expr.Nunjucks: {"length"}, expr.Jinja: {"items", "keys", "values"},
}

func (e *expander) lambda(n *expr.Node) value {
	home := e.frame
	return functionOf(func(c call) (result value) {
		// A function that is given itself would never end.
		const mostNested = 64
		if e.nested++; e.nested < mostNested {
			e.inFrame(home, func() {
				e.id = e.nextID()
				e.inScope(func() { result = e.runLambda(n, c) })
			})
		}
		e.nested--
		return result
	})
}

func (e *expander) runLambda(n *expr.Node, c call) value {
	if len(c.args) == 1 {
		e.destructure(n.Params, c.args[0])
	} else {
		for i, name := range n.Params {
			e.destructure([]string{name}, c.arg(i))
		}
	}
	if len(n.Kids) > 0 {
		return e.eval(n.Kids[0])
	}
	return e.capture(func() { e.run(e.tag.body) })
}

func (e *expander) evalAssign(n *expr.Node) value {
	target := n.Kids[0]
	// In Ruby, assigning to a name makes it a variable, even on the right.
	if e.language == expr.Ruby && target.Kind == expr.Name && !e.isOpen && e.scope.holder(target.Text) == nil && target.Text[0] != '@' {
		e.declare(target.Text, value{kind: null})
	}
	v := e.argument(n.Kids[1])
	if n.Text == ":=" {
		e.declare(target.Text, v)
	} else {
		e.store(target, v)
	}
	return v
}

// store sets a variable, or an item within one.
func (e *expander) store(target *expr.Node, v value) {
	switch target.Kind {
	case expr.Name:
		e.assign(target.Text, v)
	case expr.List:
		for i, one := range target.Kids {
			e.store(one, e.member(v, integerOf(i)))
		}
	case expr.Member:
		holder, key := e.eval(target.Kids[0]), e.eval(target.Kids[1])
		switch isAppend := target.Kids[1].Kind == expr.Unknown; {
		case isAppend && holder.kind == list:
			e.mutate(target.Kids[0], listOf(append(slices.Clip(holder.items), v)...))
		case key.kind == text && (holder.kind == mapping || holder.kind == list && len(holder.items) == 0):
			e.mutate(target.Kids[0], holder.with(key.text, v))
		default:
			e.mutate(target.Kids[0], unknownFrom(holder, v))
		}
	default:
	}
}

// mutate replaces a list or a mapping that is changed in place, whichever scope holds it.
func (e *expander) mutate(target *expr.Node, v value) {
	if holder := e.scope.holder(target.Text); target.Kind == expr.Name && holder != nil && e.language != expr.PHP {
		e.set(variable{holder, target.Text}, v)
	} else {
		e.store(target, v)
	}
}

func (e *expander) call(n *expr.Node) value {
	c := call{name: n.Text, style: n.Style, node: n}
	if form := specialForms[n.Text]; form != nil && n.Style == expr.Function {
		return form(e, n)
	}
	var named []*expr.Node
	for i, kid := range n.Kids {
		switch {
		case kid.Kind == expr.Pair, kid.Kind == expr.Spread && kid.Text == "**":
			named = append(named, kid)
		case kid.Kind == expr.Spread:
			return value{}
		case kid.Kind == expr.Lambda:
			c.block = e.eval(kid)
		case i == 0 && n.Style != expr.Function:
			c.args = append(c.args, e.eval(kid))
		default:
			c.args = append(c.args, e.argument(kid))
		}
	}
	if named != nil {
		c.named = e.evalMap(named)
	}
	result := e.dispatch(c)
	if subject := c.arg(0); result.kind == unknown && n.Style != expr.Function {
		e.forgetMutated(c)
		if result.isMarkup == maybe {
			result.isMarkup = cmp.Or(unknownFrom(subject).isMarkup, subject.isMarkup)
		}
	}
	return result
}

// forgetMutated makes a list or a mapping unknown if a method may have changed it in place.
func (e *expander) forgetMutated(c call) {
	mutates := strings.HasSuffix(c.name, "!") ||
		slices.Contains(strings.Fields("push append extend insert pop shift unshift prepend update delete remove clear concat store splice put forget"), c.name) ||
		e.language != expr.Ruby && (c.name == "sort" || c.name == "reverse")
	if subject := c.arg(0); mutates && c.style == expr.Method && subject.kind != unknown {
		e.mutate(c.node.Kids[0], value{})
	}
}

func (e *expander) dispatch(c call) value {
	var callee value
	switch subject := c.arg(0); {
	case c.style == expr.Method && subject.kind == object:
		return subject.member(c.rest())
	case c.style == expr.Method && isConstant(subject.text) && subject.kind == unknown && c.name == "human_attribute_name":
		return e.attributeName(underscore(subject.text), c.arg(1))
	case c.style == expr.Method && subject.text == "I18n" && subject.kind == unknown:
		c = c.rest()
		c.style = expr.Function
	case c.style == expr.Method && subject.kind == unknown && len(c.args) == 1 && c.named.kind != mapping && !c.hasBlock():
		return e.member(subject, textOf(c.name))
	case c.style == expr.Method && subject.isBag:
		return e.bagMethod(subject, c.rest())
	case c.style == expr.Method && subject.get(c.name).kind == object:
		callee, c = subject.get(c.name), c.rest()
	case c.style == expr.Function && e.scope.holder(c.name) != nil:
		callee = e.lookUp(c.name)
	}
	if callee.kind == object {
		c.name = ""
		return callee.member(c)
	}
	if run := e.function(c.name, c.style); run != nil {
		return run(e, c)
	} else if e.isBlade && strings.HasSuffix(c.name, "::cases") {
		return e.classMember(c.name)
	}
	return value{}
}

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
		if left.kind == list {
			sum = listOf(append(slices.Clip(left.items), right)...)
		} else if left.kind == text {
			sum = e.concat(left, right)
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
	} else if settles == no {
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
