package expand

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// isFixed reports whether v is a collection whose size is known.
func (v value) isFixed() bool {
	return v.isCollection() && !slices.ContainsFunc(v.items, value.mayBeUndefined)
}

// hasNoNil reports whether each item is certain not to be nil.
func (v value) hasNoNil() bool {
	return !slices.ContainsFunc(v.items, func(item value) bool { return item.isAmong(undefined, null) != no })
}

func length(e *expander, c call) value {
	switch v := c.arg(0); {
	case len(c.args) > 1 || c.hasBlock():
		return value{}
	case v.kind == text && (e.language != expr.Go || len(v.text) == utf8.RuneCountInString(v.text)):
		return integerOf(utf8.RuneCountInString(v.text))
	default:
		return known(integerOf(len(v.items)), v.isFixed() || v.isNil())
	}
}

func itemAt(i int) function {
	return func(e *expander, c call) value {
		v := c.arg(0)
		return known(e.member(v, integerOf((i+len(v.items))%max(len(v.items), 1))), v.kind == list && len(c.args) == 1)
	}
}

func keysOf(e *expander, c call) value {
	return known(listOf(e.inOrder(c.arg(0)).asMapping().keys...), c.arg(0).isFixed())
}

func valuesOf(e *expander, c call) value {
	return known(listOf(e.inOrder(c.arg(0)).items...), c.arg(0).isFixed())
}

func pairsOf(_ *expander, c call) value {
	var pairs []value
	for i, key := range c.arg(0).keys {
		pairs = append(pairs, listOf(key, c.arg(0).items[i]))
	}
	return known(listOf(pairs...), c.arg(0).kind == mapping && c.arg(0).isFixed())
}

// entries returns the items of a list, or the pairs of a mapping.
func entries(e *expander, c call) value {
	if c.arg(0).kind == list {
		return c.arg(0)
	}
	return pairsOf(e, c)
}

func withIndex(e *expander, c call) value {
	all := entries(e, c)
	first, isKnown := c.arg(1).or(integerOf(0)).integer()
	var pairs []value
	for i, item := range all.items {
		pairs = append(pairs, listOf(item, integerOf(first+i)))
	}
	return known(listOf(pairs...), all.kind == list && isKnown && !c.hasBlock())
}

func mapItems(e *expander, c call) value {
	all := entries(e, c)
	var results []value
	for _, item := range all.items {
		results = append(results, c.block.invoke(item))
	}
	return known(listOf(results...), all.kind == list && c.hasBlock())
}

func pluck(e *expander, c call) value {
	c.block = functionOf(func(item call) value { return e.member(item.arg(0), c.arg(1)) })
	return mapItems(e, c)
}

// wrap returns a collection as it is, and anything else as a list.
func wrap(_ *expander, c call) value {
	switch v := c.arg(0); {
	case v.isNil():
		return listOf()
	case v.isScalar():
		return listOf(v)
	default:
		return v
	}
}

func joinItems(e *expander, c call) value {
	separator := c.arg(1)
	if separator.isNil() && e.language == expr.Liquid {
		separator = textOf(" ")
	}
	var parts []value
	for i, item := range c.arg(0).items {
		if i > 0 {
			parts = append(parts, separator)
		}
		parts = append(parts, item)
	}
	isMethod := c.style == expr.Method && separator.isNil() && e.language == expr.Nunjucks // JavaScript's puts commas.
	return known(e.concat(parts...), c.arg(0).kind == list && len(c.args) <= 2 && !isMethod)
}

func reverse(e *expander, c call) value {
	items := slices.Clone(c.arg(0).items)
	slices.Reverse(items)
	return known(listOf(items...), c.arg(0).kind == list && (c.style != expr.Method || e.language == expr.Ruby))
}

func push(e *expander, c call) value {
	if c.arg(0).kind != list || c.style != expr.Method {
		return value{}
	}
	longer := listOf(slices.Concat(c.arg(0).items, c.rest().args)...)
	e.mutate(c.node.Kids[0], longer)
	return known(longer, e.language == expr.Ruby).orElse(value{kind: null})
}

// orElse returns v unless it is unknown.
func (v value) orElse(other value) value {
	if v.kind == unknown {
		return other
	}
	return v
}

func merge(_ *expander, c call) value {
	all := c.arg(0)
	for _, other := range c.rest().args {
		switch {
		case all.kind == list && other.kind == list:
			all = listOf(slices.Concat(all.items, other.items)...)
		case all.kind == unknown && other.kind == list, other.asMapping().index("0") >= 0:
			return value{} // Numbered items are added, and not replaced.
		default:
			all = all.merge(other)
		}
	}
	return all
}

// pick returns the function that keeps, or leaves out, the keys that it is given.
func pick(keeps bool) function {
	return func(_ *expander, c call) value {
		var keys []string
		for _, given := range c.rest().args {
			for _, key := range given.flat(list) {
				if key.kind != text {
					return value{}
				}
				keys = append(keys, key.text)
			}
		}
		picked := c.arg(0).filter(func(key string) bool { return slices.Contains(keys, key) == keeps })
		for _, key := range keys {
			if keeps && picked.isOpen && picked.index(key) < 0 {
				picked = picked.with(key, oneOf(value{}, value{kind: undefined}))
			}
		}
		picked.isOpen = picked.isOpen && !keeps
		return known(picked, c.arg(0).kind == mapping)
	}
}

func hasKey(_ *expander, c call) value {
	key, isKnown := c.arg(1).string()
	all := c.arg(0)
	if i := all.index(key); isKnown && i >= 0 && !all.items[i].mayBeUndefined() {
		return booleanOf(true)
	}
	return known(booleanOf(false), isKnown && all.kind == mapping && all.get(key).kind == undefined && all.index(key) < 0)
}

// fetch returns the item of a mapping, or fallback if it has none.
func fetch(all, key, fallback value) value {
	switch hasKey(nil, call{args: []value{all, key}}).text {
	case "true":
		return all.get(key.text)
	case "false":
		return fallback
	}
	return value{}
}

// where keeps the items of which a member equals a value or, without one, passes as a condition.
func where(e *expander, c call) value {
	isNegated := false
	if e.language == expr.Go && len(c.args) == 4 && slices.Contains([]string{"=", "==", "eq", "!=", "ne"}, c.arg(2).text) {
		isNegated, c.args = c.arg(2).text == "!=" || c.arg(2).text == "ne", []value{c.args[0], c.args[1], c.args[3]}
	}
	var kept []value
	for _, item := range c.arg(0).items {
		member := e.member(item, c.arg(1))
		passes := member.truth(e.language)
		if len(c.args) > 2 {
			passes = e.equals(member, c.arg(2), true)
		}
		if isNegated {
			passes = passes.not()
		}
		// Jekyll compares the two as strings, and looks into a list.
		if passes == maybe || e.isJekyll && !member.isNil() && member.kind != c.arg(2).kind {
			return value{}
		} else if passes == yes {
			kept = append(kept, item)
		}
	}
	return known(listOf(kept...), c.arg(0).kind == list && len(c.args) <= 3 && !strings.Contains(c.arg(1).text, "."))
}

// sortBy sorts a list by its items or by a member of them. Hugo takes a direction too.
func sortBy(e *expander, c call) value {
	all, direction := c.arg(0), 1
	if e.language == expr.Go && c.arg(2).kind == text {
		if c.args[2].text == "desc" {
			direction = -1
		}
		c.args = c.args[:2]
	}
	keys := all.items
	if len(c.args) == 2 && (e.language != expr.Go || c.arg(1).text != "value") {
		keys = pluck(e, c).items
	}
	if all.kind != list || len(c.args) > 2 || c.hasBlock() || c.named.kind == mapping {
		return value{}
	}
	areKnown := true
	sorted := sortedBy(all, func(a, b int) int {
		order, isKnown := compareKeys(keys[a], keys[b])
		areKnown = areKnown && isKnown
		return order * direction
	})
	return known(sorted, areKnown)
}

// compareKeys orders two numbers, or two strings that first differ in letters of one case. Engines disagree on others.
func compareKeys(a, b value) (order int, isKnown bool) {
	if a.kind == number && b.kind == number {
		x, _ := strconv.ParseFloat(a.text, 64)
		y, _ := strconv.ParseFloat(b.text, 64)
		return cmp.Compare(x, y), true
	}
	for i := range min(len(a.text), len(b.text)) {
		if x, y := a.text[i], b.text[i]; x != y {
			areAlike := ascii.IsLetter(x) && ascii.IsLetter(y) && x < 'a' == (y < 'a')
			return cmp.Compare(x, y), areAlike && a.kind == text && b.kind == text
		}
	}
	return cmp.Compare(len(a.text), len(b.text)), a.kind == text && b.kind == text
}

// sortedBy returns a collection in the order that a comparison of its indices gives.
func sortedBy(all value, compare func(a, b int) int) value {
	order := make([]int, len(all.items))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, compare)
	sorted := all
	sorted.keys, sorted.items = nil, nil
	for _, i := range order {
		if sorted.items = append(sorted.items, all.items[i]); all.kind == mapping {
			sorted.keys = append(sorted.keys, all.keys[i])
		}
	}
	return sorted
}

// seq is Hugo's: the last number, the first and the last, or the first, the step and the last.
func seq(_ *expander, c call) value {
	bounds, areKnown := integers(c.args)
	if !areKnown || len(bounds) == 0 {
		return value{}
	}
	first, step, last := 1, 1, bounds[len(bounds)-1]
	if len(bounds) > 1 {
		first = bounds[0]
	}
	if len(bounds) > 2 {
		step = bounds[1]
	}
	return known(sequence(first, last+1, step), step > 0 && first <= last)
}

// countUp is the range of PHP and Twig: the first number, the last, and the step.
func countUp(e *expander, c call) value {
	return seq(e, call{args: []value{c.arg(0), c.arg(2).or(integerOf(1)), c.arg(1)}})
}
