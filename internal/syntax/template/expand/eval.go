package expand

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/syntax/template/expr"
)

func (e *expander) eval(n *expr.Node) value {
	if e.steps++; n == nil || e.isSpent() {
		return value{}
	}
	v := e.evalNode(n)
	if len(e.outdated) > 0 && e.outdated[v.identity()] {
		v = value{}
	}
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
	items := make([]value, 0, len(nodes)+1) // The room gives an empty one an identity.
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
	all, next := value{kind: mapping, items: make([]value, 0, len(nodes)+1)}, 0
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
	case !isKnown, of.isAssumed, of.kind == either:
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

// mutate replaces a list or a mapping that is changed in place, whichever scope holds it. Under any other name, it is unknown from now on.
func (e *expander) mutate(target *expr.Node, v value) {
	if old := e.eval(target).identity(); old != nil && old != v.identity() && e.language != expr.PHP {
		e.outdated[old] = true
	}
	if holder := e.scope.holder(target.Text); target.Kind == expr.Name && holder != nil && e.language != expr.PHP {
		e.set(variable{holder, target.Text}, v)
	} else {
		e.store(target, v)
	}
}
