package expand

import (
	"maps"
	"slices"

	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// frame is the state of one rendering of a file or a macro.
type frame struct {
	template *template
	// tag is the statement at hand.
	tag   *statement
	scope *scope
	via   *use
	// id tells this rendering, and this turn of a loop in it, from all others.
	id int
	// isOpen is set if the frame may have any variable, as the page itself may.
	isOpen bool
	// isAlone is set within a rendering that only asks what a file settles by itself.
	isAlone bool
	// hasGlobals is set if the frame sees the page's data. isIsolated is set if it is certain not to.
	hasGlobals, isIsolated bool
	// overrides are the blocks that take the place of the template's own.
	overrides map[string]func()
}

// scope has the variables of a block.
type scope struct {
	variables map[string]value
	outer     *scope
	// isBoundary is set if assignments never reach the scopes around it.
	isBoundary bool
	serial     int
}

type variable struct {
	scope *scope
	name  string
}

// change is a variable's state before an assignment.
type change struct {
	variable
	old    value
	wasSet bool
}

func (e *expander) newScope(outer *scope, isBoundary bool) *scope {
	e.serial++
	return &scope{variables: map[string]value{}, outer: outer, isBoundary: isBoundary, serial: e.serial}
}

// inScope runs a block in a scope of its own.
func (e *expander) inScope(run func()) {
	outer := e.scope
	e.scope = e.newScope(outer, false)
	run()
	e.scope = outer
}

// inFrame runs a block in another frame.
func (e *expander) inFrame(other frame, run func()) {
	outer := e.frame
	e.frame = other
	run()
	e.frame = outer
}

// holder returns the nearest scope that has a variable, or nil.
func (s *scope) holder(name string) *scope {
	for ; s != nil; s = s.outer {
		if _, isSet := s.variables[name]; isSet {
			break
		}
	}
	return s
}

func (e *expander) lookUp(name string) value {
	holder := e.scope.holder(name)
	if holder == nil {
		found := e.global(name)
		if found.kind == unknown {
			found.text = name
		}
		return found
	}
	found := holder.variables[name]
	if found.kind == deferred {
		found = found.member(call{})
	}
	return found
}

func (e *expander) set(at variable, v value) {
	if v.text == "" && (v.kind == unknown || v.kind >= either) {
		v.text = e.fresh().text
	}
	old, wasSet := at.scope.variables[at.name]
	e.trail = append(e.trail, change{at, old, wasSet})
	at.scope.variables[at.name] = v
}

// declare sets a variable of the innermost scope.
func (e *expander) declare(name string, v value) { e.set(variable{e.scope, name}, v) }

// declareAll sets a variable for each item of a mapping.
func (e *expander) declareAll(items value) {
	for i, key := range items.keys {
		if e.language == expr.PHP {
			key.text = "$" + key.text
		}
		e.declare(key.text, items.items[i])
	}
}

// assign sets a variable in the scope where the language does.
func (e *expander) assign(name string, v value) {
	e.id = e.nextID()
	target := e.scope
	for s := e.scope; e.language != expr.Jinja; s = s.outer {
		_, isSet := s.variables[name]
		// A block or an include of Twig has copies of the variables around it.
		isCopy := e.language == expr.Twig && s.isBoundary && s.holder(name) != nil
		if isSet || isCopy || s.isBoundary && (e.language == expr.Liquid || e.language == expr.PHP) {
			target = s
		}
		if isSet || s.isBoundary {
			break
		}
	}
	e.set(variable{target, name}, v)
}

// forgetAll sets each variable in sight, but for macros, to an unknown value.
func (e *expander) forgetAll(set func(name string, v value)) {
	for s := e.scope; s != nil; s = s.outer {
		for _, name := range slices.Sorted(maps.Keys(s.variables)) {
			// A loop's own variable and the arguments of a Jekyll include are out of other code's reach.
			if e.steps++; s.variables[name].kind != object && name != "include" {
				set(name, unknownFrom(s.variables[name]))
			}
		}
	}
}

func (e *expander) nextID() int {
	e.serial++
	return e.serial
}

// undo takes back the assignments since the trail had a length. It returns the variables that
// they changed in scopes up to a serial number, and the values that those had come to.
func (e *expander) undo(length, serial int) (changed []variable, values map[variable]value) {
	values = map[variable]value{}
	for _, c := range slices.Backward(e.trail[length:]) {
		if _, isListed := values[c.variable]; !isListed && c.scope.serial <= serial {
			changed, values[c.variable] = append(changed, c.variable), c.scope.variables[c.name]
		}
		switch {
		case c.scope.serial > serial: // It is out of reach, but for a macro or a block that was made there.
		case c.wasSet:
			c.scope.variables[c.name] = c.old
		default:
			delete(c.scope.variables, c.name)
		}
	}
	e.trail = e.trail[:length]
	return changed, values
}

// fork runs the arms of a conditional, of which any one may be taken. Afterwards, a variable has any of the values that they give it.
func (e *expander) fork(isExhaustive bool, arms ...func()) {
	var all []variable
	var outcomes []map[variable]value
	for _, arm := range arms {
		length, serial := len(e.trail), e.serial
		arm()
		e.doubtful, e.jump = e.doubtful|e.jump, 0
		changed, values := e.undo(length, serial)
		all, outcomes = append(all, changed...), append(outcomes, values)
	}
	if !isExhaustive {
		outcomes = append(outcomes, nil)
	}
	isMerged := map[variable]bool{}
	for _, at := range all {
		if isMerged[at] {
			continue
		}
		isMerged[at], e.steps = true, e.steps+len(outcomes)
		var merged value
		for i, values := range outcomes {
			v, isChanged := values[at]
			if !isChanged {
				v = e.lookUp(at.name)
			}
			if i > 0 {
				v = oneOf(merged, v)
			}
			merged = v
		}
		e.set(at, merged)
	}
}
