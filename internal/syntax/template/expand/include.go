package expand

import (
	"slices"

	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// This file has the includes and imports of Liquid, Blade, and Jinja and its kin.

// module returns the variables and macros that a file defines, with those of a scope in sight.
func (e *expander) module(t *template, outer *scope, hasGlobals bool) value {
	if t == nil || e.nested >= deepestUse || e.steps > followSteps {
		return value{}
	}
	inner := frame{template: t, tag: t.root, scope: e.newScope(outer, true), via: &use{}, id: e.nextID(), hasGlobals: hasGlobals, isAlone: e.isAlone}
	definitions := slices.DeleteFunc(slices.Clone(t.root.body), func(s *statement) bool { return s.kind == textStatement || s.kind == printStatement })
	e.nested++
	e.called(func() value { return e.capture(func() { e.inFrame(inner, func() { e.runFile(definitions) }) }) })
	e.nested--
	return membersOf(inner.scope)
}

// membersOf returns the variables of a scope as an object.
func membersOf(s *scope) value {
	return objectOf(func(c call) value {
		found := s.variables[c.name]
		if c.style == expr.Method && found.kind == object {
			c.name = ""
			return found.member(c)
		}
		return found
	})
}

// named returns the template that a value names, or nil.
func (e *expander) named(name value) *template {
	written, isKnown := name.string()
	if !isKnown {
		return nil
	}
	return e.load(e.included(e.template.file, written))
}

// importFile is the import of Jinja and its kin. The second argument is true for "with context".
func importFile(e *expander, c call) value {
	if c.node.Kids[0].Kind == expr.Name && c.node.Kids[0].Text == "_self" {
		return membersOf(e.scope)
	}
	if c.arg(1).text == "true" {
		return e.module(e.named(c.arg(0)), e.scope, e.hasGlobals)
	}
	return e.module(e.named(c.arg(0)), nil, false)
}

// include has a file's name, a mapping of variables, and whether the file sees only those. A block has Twig's overrides.
func include(e *expander, c call) value {
	variables := c.arg(1).asMapping()
	to := callee{template: e.named(c.arg(0)), outer: e.scope, hasGlobals: e.hasGlobals, isIsolated: e.isIsolated, hasArguments: len(variables.keys) > 0}
	isOpen := e.isOpen && e.via != nil || variables.isOpen
	if to.sharesScope = e.language == expr.Liquid; c.arg(2).text == "true" || variables.isOpen {
		to.outer, to.hasGlobals, to.isIsolated, to.sharesScope, isOpen = nil, false, true, false, variables.isOpen
	}
	to.bind = func() {
		e.isOpen = isOpen
		e.declareAll(variables)
	}
	if c.hasBlock() {
		to.overrides = e.overridesIn(e.tag.body)
	}
	return e.follow(to)
}

// includeFunction is Twig's include(name, variables, with_context = false).
func includeFunction(e *expander, c call) value {
	isAlone := c.option("with_context").or(c.arg(2)).text == "false"
	return include(e, call{args: []value{c.arg(0), c.option("variables").or(c.arg(1)), booleanOf(isAlone)}})
}

// includeEach has a list and the name of a variable for its items, before the arguments of include.
func includeEach(e *expander, c call) value {
	if c.arg(0).kind != list {
		return value{}
	}
	var all []value
	for _, item := range c.arg(0).items {
		all = append(all, include(e, call{args: []value{c.arg(2), c.arg(3).with(c.arg(1).text, item).with("forloop", value{}), c.arg(4)}}))
	}
	return join(all...)
}

// includeJekyll gives the arguments as members of "include".
func includeJekyll(e *expander, c call) value {
	variables := value{kind: mapping}.with("include", c.arg(1))
	if e.isEleventy {
		variables = variables.merge(c.arg(1))
	}
	return e.follow(callee{
		template: e.named(c.arg(0)), outer: e.scope, hasGlobals: e.hasGlobals, sharesScope: true, hasArguments: len(c.arg(1).keys) > 0,
		bind: func() { e.declareAll(variables) },
	})
}

// overridesIn returns the blocks among statements, to be run with the variables of the template that they go into.
func (e *expander) overridesIn(body []*statement) map[string]func() {
	home, overrides := e.frame, map[string]func(){}
	for _, s := range body {
		if s.kind == blockStatement {
			overrides[s.name] = func() {
				inner := home
				inner.scope = e.scope
				e.inFrame(inner, func() { e.run(s.body) })
			}
		}
	}
	return overrides
}

func (e *expander) runBlock(s *statement) {
	if e.language == expr.Twig {
		defer func(outer *scope) { e.scope = outer }(e.scope)
		e.scope = e.newScope(e.scope, true)
	}
	switch override := e.overrides[s.name]; {
	case e.via == nil || e.isOpen || e.isBlade:
		e.runOpaque(s)
	case override != nil:
		e.inScope(override)
	default:
		e.inScope(func() { e.run(s.body) })
	}
}
