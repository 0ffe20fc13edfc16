package expand

import (
	"slices"

	"golang.org/x/net/html"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// jump is a set of the ways to leave a block early.
type jump uint8

const (
	breaks jump = 1 << iota
	continues
	returns
)

// runFile runs the statements of a file, in which a macro may call one that is defined later.
func (e *expander) runFile(body []*statement) {
	for _, name := range e.template.unreadUses {
		e.leaveUnfollowed(e.included(e.template.file, name))
	}
	for _, s := range body {
		if s.kind == macroStatement {
			e.declare(s.name, e.macro(s))
		}
	}
	e.run(body)
}

func (e *expander) run(body []*statement) {
	outer := e.tag
	for _, s := range body {
		if e.steps++; e.jump != 0 || e.isSpent() {
			break
		}
		e.tag = s
		e.runStatement(s)
	}
	e.tag = outer
}

func (e *expander) runStatement(s *statement) {
	switch s.kind {
	case textStatement:
		e.write(part{text: s.text, span: s.span, isCopy: true, via: e.via})
	case noteStatement:
		e.write(part{text: ".", span: s.span, isIsland: true, tokens: s.tokens, via: e.via})
	case printStatement:
		e.runPrint(s)
	case effectStatement:
		e.wantsValue++
		e.eval(s.value)
		e.wantsValue--
	case ifStatement, switchStatement:
		e.inArms(func() { e.runIf(s) })
	case loopStatement:
		e.runLoop(s)
	case macroStatement:
		e.defineMacro(s)
	case withStatement:
		variables := e.eval(s.value)
		e.inScope(func() {
			if !variables.isCollection() {
				e.forgetAll(e.declare)
			}
			e.declareAll(variables)
			e.run(s.body)
		})
	case blockStatement:
		e.runBlock(s)
	case fallStatement:
		e.run(s.arms[0].body)
	case opaqueStatement:
		e.runOpaque(s)
	}
}

// inArms runs a conditional, which in Go has variables of its own.
func (e *expander) inArms(run func()) {
	if e.language == expr.Go {
		e.inScope(run)
	} else {
		run()
	}
}

func (e *expander) runPrint(s *statement) {
	v := e.eval(s.value)
	hole := markup.TextHole
	if slices.ContainsFunc(s.tokens, func(t markup.Token) bool { return t.Kind == markup.MarkupHole }) || s.isBlock {
		hole = markup.MarkupHole
	}
	isPlainHole := len(s.tokens) == 1 && (s.tokens[0].Kind == markup.TextHole || s.tokens[0].Kind == markup.MarkupHole)
	isDoubtful := e.dependsOnEscaping(v)
	switch {
	case isDoubtful && isPlainHole:
		e.print(unknownFrom(v), true, hole)
	case isDoubtful, v.kind == unknown && (!isPlainHole || s.isBlock || s.written != nil):
		e.runOpaque(s)
	default:
		e.print(v, !s.isRaw && e.language != expr.Liquid, hole)
	}
}

// dependsOnEscaping reports whether a value gives other markup if it is escaped, where that is a setting or a tag's choice.
func (e *expander) dependsOnEscaping(v value) bool {
	if e.language != expr.Jinja && !e.template.setsEscaping || v.isSafe {
		return false
	}
	if v.kind == joined || v.kind == either {
		return slices.ContainsFunc(v.items, e.dependsOnEscaping)
	}
	return v.kind == text && (ascii.ContainsAnyOf(v.text, "<", `"`, "='") || html.UnescapeString(v.text) != v.text)
}

// runOpaque renders a tag as its scan has it. Each arm of its block may be rendered or not.
func (e *expander) runOpaque(s *statement) {
	form := e.form
	e.run(s.written)
	if s.written != nil && !e.form.mayBeTool() && mention.InText(s.text) && s.isBlock {
		e.form = formState{isOpen: true, isTool: true, count: form.count + 1} // The component may well be a form.
	}
	if !s.isBlock {
		for _, name := range s.names {
			e.assign(name, value{})
		}
		e.writeTokens(s)
		return
	}
	opener := s.opener()
	runArms := func() {
		e.writeTokens(s)
		var arms []func()
		for i, arm := range s.allArms() {
			arms = append(arms, func() {
				if i > 0 {
					e.writeIsland(arm, "", source.Span{}, markup.Arm(arm.isElse)...)
				}
				e.inScope(func() {
					for _, name := range s.names {
						e.declare(name, value{})
					}
					e.run(arm.body)
				})
			})
		}
		if opener.Block == markup.PlainBlock || opener.Block == markup.LayoutBlock && !e.form.isOpen && len(arms) == 1 {
			for _, arm := range arms {
				arm()
			}
		} else {
			e.fork(false, arms...)
		}
	}
	if opener.Block == markup.LoopBlock {
		e.repeat(runArms)
	} else {
		runArms()
	}
	if s.written != nil {
		e.run(s.end.written)
	} else {
		e.writeIsland(s.end, "", source.Span{}, markup.Closes(opener.Text)...)
	}
	if opener.Tag != nil || s.written != nil {
		form.count = e.form.count
		e.form = form
	}
}

// holdsTool reports whether statements of the page itself have a tool form or a script, which is
// checked even if today's data leaves it out.
func (e *expander) holdsTool(body []*statement) bool {
	if e.via != nil || len(body) == 0 {
		return false
	}
	written := e.template.slice(source.Span{Start: body[0].span.Start, End: body[len(body)-1].fullSpan().End})
	e.steps += len(written) / 1024
	return ascii.ContainsAnyOf(written, "<form", "<script", "form_with", "form_for") && mention.InText(written)
}

func (e *expander) runIf(s *statement) {
	var subject value
	all := s.allArms()
	if s.kind == switchStatement {
		subject, all = e.eval(s.value), s.arms
	}
	var arms []func()
	var openers []*statement
	isExhaustive := false
	for i, arm := range all {
		tested, passes := value{}, yes
		if e.tag = arm; !arm.isElse {
			tested = e.eval(arm.value)
			if passes = tested.truth(e.language); s.kind == switchStatement {
				passes = e.contains(tested, subject)
			}
		}
		if passes == no && e.holdsTool(arm.body) ||
			passes == yes && slices.ContainsFunc(all[i+1:], func(later *statement) bool { return e.holdsTool(later.body) }) {
			passes = maybe
		}
		if passes == no {
			continue
		}
		openers, arms = append(openers, arm), append(arms, func() {
			e.inArms(func() {
				for _, name := range arm.names {
					e.declare(name, tested)
				}
				e.run(arm.body)
			})
		})
		if isExhaustive = passes == yes; isExhaustive {
			break
		}
	}
	if len(arms) == 1 && isExhaustive {
		arms[0]()
		return
	}
	for i, arm := range arms {
		arms[i] = func() {
			tokens := markup.Arm(isExhaustive && i == len(arms)-1)
			if i == 0 {
				tokens = markup.Opens("", markup.IfBlock)
			}
			e.writeIsland(openers[i], "", source.Span{}, tokens...)
			arm()
		}
	}
	if len(arms) > 0 {
		e.fork(isExhaustive, arms...)
		e.writeIsland(s.end, "", source.Span{}, markup.Closes("")...)
	}
}
