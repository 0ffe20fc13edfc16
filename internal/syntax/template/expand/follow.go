package expand

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// deepestUse is how deep includes, macros and components may nest.
const deepestUse = 24

// use is one include, or one call of a macro or a component, that was followed.
type use struct {
	span   source.Span
	outer  *use
	target *statement
	depth  int
	// settled are the names of the tools that belong to the target's own file.
	settled []string
}

// settles reports whether a tool by this name belongs to a file that the use leads through.
func (u *use) settles(name string) bool {
	return u != nil && (slices.Contains(u.settled, name) || u.outer.settles(name))
}

// toolNames is what a partial or a macro makes of its tools when nothing is known of its arguments.
type toolNames struct {
	settled   []string
	isWrapper bool
}

// callee is what a use leads to, and the variables that it has there.
type callee struct {
	template *template
	// macro is nil for a whole file.
	macro *statement
	// outer has the variables that it sees beside its arguments, if any.
	outer *scope
	// bind sets the arguments, in the callee's frame.
	bind                   func()
	hasArguments           bool
	hasGlobals, isIsolated bool
	// sharesScope is set if its assignments last.
	sharesScope bool
	// isLayout is set if it is given the page's front matter.
	isLayout  bool
	overrides map[string]func()
}

func (c callee) target() *statement { return cmp.Or(c.macro, c.template.root) }

// load returns the template in a file, or nil.
func (e *expander) load(file *source.File) *template {
	if file == nil || len(file.Text) > markup.MaxSize {
		return nil
	} else if file.Path == e.page.Path {
		return e.own
	}
	d := e.dialect
	d.isProse = false
	return source.Derive(e.project, fmt.Sprint(file.Path, d), func() *template {
		syntax := [...]string{dom.Go, dom.Liquid, dom.Jinja, dom.Jinja, dom.Jinja, dom.Blade, dom.ERB}[d.language]
		if scan := e.scan(file, syntax); scan != nil {
			return parse(file, scan, d)
		}
		return nil
	})
}

// follow returns what a callee renders. Outside a tool form, that is unknown unless it is a tool which this use names.
func (e *expander) follow(to callee) value {
	if to.template == nil || e.steps > followSteps || e.via != nil && e.via.depth >= deepestUse {
		e.passOver(to)
		return value{isMarkup: yes}
	}
	isOwn := to.template == e.own
	isNeeded := isOwn || e.form.mayBeTool() || e.wantsValue > 0
	passesTool := to.hasArguments && mention.InText(e.tag.text)
	mayWrap := to.hasArguments || to.isLayout || len(to.template.file.Mentions()) > 0
	if !isNeeded && !passesTool && (!mayWrap || !e.toolsAlone(to).isWrapper) {
		e.forgetAssigned(to)
		return value{}
	}
	via := &use{span: e.tag.span, outer: e.via, target: to.target()}
	if e.via != nil {
		via.depth = e.via.depth + 1
	}
	forms := e.form.count
	result := e.render(to, via, false)
	if isOwn || e.form.count == forms && isNeeded {
		return result
	}
	via.settled = e.toolsAlone(to).settled
	if settled, unsettled := toolForms(result.parts); !isNeeded && len(settled) == 0 && (unsettled == 0 || !to.hasArguments) {
		if unsettled > 0 && (!to.isLayout || e.mayHaveMoreData()) {
			e.leaveUnfollowed(to.template.file)
		}
		return value{}
	}
	return result
}

// passOver accounts for a use that can't be followed.
func (e *expander) passOver(to callee) {
	if e.forgetAssigned(to); to.template != nil {
		e.leaveUnfollowed(to.template.file)
	}
}

// leaveUnfollowed notes a file, which may be nil, whose tools the page may have without listing them.
func (e *expander) leaveUnfollowed(file *source.File) {
	if file != nil && !slices.Contains(e.unfollowed, file.Path) {
		e.unfollowed = append(e.unfollowed, file.Path)
	}
}

// forgetAssigned makes unknown the variables that an include which isn't followed may set, also through its own includes.
func (e *expander) forgetAssigned(to callee) {
	if !to.sharesScope {
		return
	}
	isSeen := map[*template]bool{}
	var visit func(t *template)
	visit = func(t *template) {
		if t == nil {
			e.forgetAll(e.assign)
		}
		if t == nil || isSeen[t] {
			return
		}
		isSeen[t] = true
		t.root.walk(func(s *statement) {
			switch e.steps++; {
			case s.kind == effectStatement && s.value.Kind == expr.Assign:
				e.assign(s.value.Kids[0].Text, value{})
			case s.kind == printStatement && (s.value.Text == "@jekyll" || s.value.Text == "@include" && s.value.Kids[2].Text != "true"):
				visit(e.load(e.included(t.file, s.value.Kids[0].Text)))
			}
		})
	}
	visit(to.template)
}

func (e *expander) toolsAlone(to callee) toolNames {
	found, isKnown := e.alone[to.target()]
	if !isKnown {
		e.alone[to.target()] = found // A cycle adds nothing.
		form, wantsValue := e.form, e.wantsValue
		e.form, e.wantsValue = formState{}, 0
		if to.macro == nil {
			to.outer, to.sharesScope, to.overrides = nil, false, nil
		}
		if result := e.render(to, &use{}, true); e.form.count > 0 {
			settled, unsettled := toolForms(result.parts)
			found = toolNames{settled, unsettled > 0}
		}
		e.form, e.wantsValue, e.alone[to.target()] = form, wantsValue, found
	}
	return found
}

// render runs a callee with its arguments or, if it is alone, with nothing known of them or of the page.
func (e *expander) render(to callee, via *use, isAlone bool) value {
	inner := frame{
		template: to.template, tag: to.target(), scope: e.newScope(to.outer, !to.sharesScope), via: via, id: e.nextID(),
		isOpen: isAlone, isAlone: isAlone || e.isAlone, hasGlobals: to.hasGlobals, isIsolated: to.isIsolated, overrides: to.overrides,
	}
	return e.called(func() value {
		output := e.capture(func() {
			e.inFrame(inner, func() {
				if !isAlone {
					to.bind()
				}
				e.runTarget(to, isAlone)
			})
		})
		if e.isBlade {
			return output.trimmed(false)
		}
		return output
	})
}

func (e *expander) runTarget(to callee, isAlone bool) {
	switch {
	case to.macro != nil:
		if isAlone && e.language == expr.Go {
			e.bindDot(value{})
		}
		for _, param := range to.macro.params {
			if isAlone {
				e.declare(paramName(param), value{})
			}
		}
		e.run(to.macro.body)
	case to.template.parent != nil:
		e.write(part{text: "{}", span: e.via.span, isIsland: true, tokens: markup.TokenOf(markup.MarkupHole), via: e.via.outer})
	default:
		e.runFile(to.template.root.body)
	}
}

// called runs a partial or a function, and returns what it returns or else what run does.
func (e *expander) called(run func() value) value {
	pending, doubtful, results := e.jump, e.doubtful, e.results
	e.jump, e.doubtful, e.results = 0, 0, nil
	result := run()
	switch {
	case e.jump == returns && len(e.results) == 1:
		result = e.results[0]
	case len(e.results) > 0 && e.jump != returns:
		e.results = append(e.results, result)
		fallthrough
	case len(e.results) > 0:
		result = e.results[0]
		for _, other := range e.results[1:] {
			result = oneOf(result, other)
		}
	}
	e.jump, e.doubtful, e.results = pending, doubtful, results
	return result
}

// leave is break, continue and return. The page's own return is passed over, since what follows it is checked too.
func leave(how jump) function {
	return func(e *expander, c call) value {
		if how != returns {
			e.jump = how
		} else if e.via != nil || e.template != e.own {
			e.jump, e.results = how, append(e.results, c.arg(0))
		}
		return value{kind: null}
	}
}

func paramName(param *expr.Node) string {
	if len(param.Kids) > 0 {
		return param.Kids[0].Text
	}
	return param.Text
}

// macro returns the function that a definition makes.
func (e *expander) macro(s *statement) value {
	home := e.frame
	return functionOf(func(c call) value {
		return e.follow(callee{template: home.template, macro: s, outer: home.scope, hasGlobals: home.hasGlobals, hasArguments: true, bind: func() {
			if e.language == expr.Go {
				e.bindDot(c.arg(0))
				return
			}
			rest := c.options()
			for i, param := range s.params {
				name := paramName(param)
				given := c.option(name)
				if rest = rest.without(name); i < len(c.args) {
					given = c.args[i]
				} else if given.kind == undefined && param.Kind == expr.Pair {
					given = e.eval(param.Kids[1])
				} else if given.kind == undefined && e.language == expr.Twig {
					given.kind = null
				}
				e.declare(name, given)
			}
			e.declare("kwargs", rest)
			if e.declare("caller", c.block); !c.hasBlock() {
				e.declare("caller", value{kind: undefined})
			}
		}})
	})
}

func (e *expander) bindDot(dot value) {
	e.declare(".", dot)
	e.declare("$", dot)
}

// defineMacro also renders a macro of the page's own file with unknown arguments, since its tools are that file's.
func (e *expander) defineMacro(s *statement) {
	if e.declare(s.name, e.macro(s)); e.via != nil || e.template != e.own {
		return
	}
	start, form := len(e.out), e.form
	e.writeIsland(s, "", source.Span{}, markup.Opens("", markup.MacroBlock)...)
	inner := e.frame
	inner.scope, inner.id = e.newScope(e.scope, true), e.nextID()
	e.inFrame(inner, func() { e.runTarget(callee{macro: s}, true) })
	e.writeIsland(s.end, "", source.Span{}, markup.Closes("")...)
	for i := range e.out[start:] {
		e.out[start+i].standIn = cmp.Or(e.out[start+i].standIn, s)
	}
	form.count = e.form.count
	e.form = form
}
