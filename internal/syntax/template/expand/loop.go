package expand

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// attempt runs something, and takes back all that it did unless it reports success.
func (e *expander) attempt(run func() bool) (succeeded bool, changed []variable) {
	written, form, length, serial := len(e.out), e.form, len(e.trail), e.serial
	if run() {
		return true, nil
	}
	e.out, e.form = e.out[:written], form
	changed, _ = e.undo(length, serial)
	return false, changed
}

// repeat runs the body of a loop whose turns aren't known. The variables that it changes are unknown in it and after it.
func (e *expander) repeat(body func()) {
	isForgotten := map[variable]bool{}
	for !e.isSpent() {
		length, serial := len(e.trail), e.serial
		isSettled, changed := e.attempt(func() bool {
			doubtful := e.doubtful
			body()
			e.doubtful = doubtful | e.doubtful&returns
			return !slices.ContainsFunc(e.trail[length:], func(c change) bool { return c.scope.serial <= serial && !isForgotten[c.variable] })
		})
		if isSettled {
			return
		}
		for _, at := range changed {
			isForgotten[at] = true
			e.set(at, unknownFrom(at.scope.variables[at.name]))
		}
	}
}

func (e *expander) runLoop(s *statement) {
	over := e.eval(s.value)
	if over.isNil() {
		over = listOf()
	}
	hasScript := e.holdsTool(s.body) && (len(over.items) == 0 || strings.Contains(e.template.slice(s.fullSpan()), "<script"))
	if over.isCollection() && !hasScript && e.steps < followSteps {
		if isUnrolled, _ := e.attempt(func() bool { return e.unroll(s, e.inOrder(over)) }); isUnrolled {
			return
		}
	}
	e.repeat(func() {
		arms := []func(){func() {
			e.writeIsland(s, "", source.Span{}, markup.Opens("", markup.LoopBlock)...)
			e.turn(s, value{isMarkup: no}, value{isMarkup: over.isMarkup}, value{isMarkup: no})
		}}
		for _, arm := range s.arms {
			arms = append(arms, func() {
				e.writeIsland(arm, "", source.Span{}, markup.Arm(arm.isElse)...)
				e.run(arm.body)
			})
		}
		e.fork(false, arms...)
	})
	e.writeIsland(s.end, "", source.Span{}, markup.Closes("")...)
}

// inOrder returns a mapping with its keys in the order in which the engine goes through them.
func (e *expander) inOrder(over value) value {
	if over.kind != mapping || e.language != expr.Go && !e.isJavaScript {
		return over
	}
	if over.foldsKeys { // Hugo keeps the keys of params in lower case.
		keys, items := make([]value, len(over.keys)), make([]value, len(over.keys))
		for i, key := range over.keys {
			keys[i], items[i] = textOf(strings.ToLower(key.text)).from(key), over.get(key.text)
		}
		over.keys, over.items = keys, items
	}
	return sortedBy(over, func(a, b int) int {
		if e.isJavaScript {
			return cmp.Compare(ascii.ArrayIndex(over.keys[a].text), ascii.ArrayIndex(over.keys[b].text))
		}
		return strings.Compare(over.keys[a].text, over.keys[b].text)
	})
}

// unroll runs each turn of a loop. It fails if a turn may be cut short.
func (e *expander) unroll(s *statement, over value) bool {
	if len(over.items) == 0 && len(s.arms) > 0 {
		e.run(s.arms[0].body)
	}
	doubtful := e.doubtful
	defer func() { e.doubtful = doubtful | e.doubtful&returns }()
	e.doubtful = 0
	for i, key := range over.asMapping().keys {
		item, isPresent := over.items[i], yes
		if over.kind == mapping {
			if item = over.get(key.text); item.mayBeUndefined() {
				isPresent = maybe
			}
			switch {
			case e.bindsKeys():
			case e.language == expr.Jinja:
				item = key
			default:
				item = listOf(key, item)
			}
		}
		turn := func() { e.turn(s, key, item, e.loopVariable(i, len(over.items))) }
		if e.tag = s; isPresent == yes {
			turn()
		} else {
			e.writeArms("", false, func() { e.fork(false, turn) })
		}
		taken := e.jump
		if e.jump &= returns; taken&^continues != 0 || e.isSpent() {
			break
		}
	}
	return e.doubtful&^returns == 0
}

// bindsKeys reports whether the first of a loop's two variables is the key, and not a part of the item.
func (e *expander) bindsKeys() bool {
	return e.language == expr.Go || e.language == expr.PHP || e.language == expr.Twig
}

func (e *expander) turn(s *statement, key, item, loop value) {
	e.id = e.nextID()
	e.inScope(func() {
		switch names := s.names; {
		case e.language == expr.Go:
			e.declare(".", item)
			fallthrough
		case e.bindsKeys():
			for i, name := range names {
				given := item
				if i < len(names)-1 {
					given = key
				}
				// PHP has no scope for a loop.
				if holder := e.scope.holder(name); e.language == expr.PHP && holder != nil {
					e.assign(name, given)
				}
				e.destructure([]string{name}, given)
			}
		default:
			e.destructure(names, item)
		}
		for _, name := range loopNames[e.language] {
			e.declare(name, loop)
		}
		e.run(s.body)
	})
}

// destructure sets one name to a value, or several to its items. A name may itself be several, with commas between.
func (e *expander) destructure(names []string, v value) {
	for i, name := range names {
		item := v
		if len(names) > 1 && (v.kind != text && v.kind != mapping || i > 0) {
			item = e.member(v, integerOf(i))
		}
		if strings.Contains(name, ",") {
			e.destructure(strings.Split(name, ","), item)
		} else {
			e.declare(name, item)
		}
	}
}

var loopNames = [expr.Ruby + 1][]string{
	expr.Liquid: {"forloop"}, expr.Jinja: {"loop", "forloop"}, expr.Nunjucks: {"loop"}, expr.Twig: {"loop"}, expr.PHP: {"$loop"},
}

func (e *expander) loopVariable(i, count int) value {
	return objectOf(func(c call) value {
		switch {
		case c.name == "first", c.name == "last":
			return booleanOf(c.name == "first" && i == 0 || c.name == "last" && i == count-1)
		case c.name == "length", c.name == "count":
			return integerOf(count)
		case c.name == "index0", c.name == "counter0", c.name == "index" && e.language == expr.PHP:
			return integerOf(i)
		case c.name == "index", c.name == "counter", c.name == "iteration":
			return integerOf(i + 1)
		}
		return value{isMarkup: no}
	})
}
