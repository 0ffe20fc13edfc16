package expand

import (
	"cmp"
	"slices"
	"strings"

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
	// A function that isn't known may run its block any number of times, and that may set variables.
	if result.kind == unknown && c.hasBlock() && len(n.Kids[len(n.Kids)-1].Kids) > 0 {
		e.capture(func() { e.repeat(func() { c.block.invoke(value{}) }) })
	}
	if subject := c.arg(0); result.kind == unknown && n.Style != expr.Function {
		e.forgetMutated(c)
		if result.isMarkup == maybe {
			result.isMarkup = cmp.Or(unknownFrom(subject).isMarkup, subject.isMarkup)
		}
	}
	return result
}

var mutators = strings.Fields("push append extend insert pop popitem shift unshift prepend update setdefault add delete delete_at " +
	"delete_if keep_if remove clear concat store splice put pull forget transform")

// forgetMutated makes a list or a mapping unknown if a method may have changed it in place.
func (e *expander) forgetMutated(c call) {
	mutates := strings.HasSuffix(c.name, "!") || slices.Contains(mutators, c.name) ||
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

// first returns the call with only its first argument.
func (c call) first() call { return call{args: []value{c.arg(0)}} }
