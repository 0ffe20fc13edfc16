package embedded

import (
	"slices"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// This file reads a string that statements build up, as in: let html = "<form>"; html += "</form>".

// accumulatorOf returns the declarator of the variable that a statement starts or appends
// to, if nothing else is done to that variable until it is complete; or nil.
func accumulatorOf(statement *js.Node) *js.Node {
	if statement.Kind != js.Declarator && !statement.Is(js.Assign, "+=") {
		return nil
	}
	variable := statement.Kids[0].Binding
	if variable == nil || len(variable.Writes) == 0 {
		return nil
	}
	declarator, last := variable.Name.Parent, variable.Writes[len(variable.Writes)-1]
	if declarator.Kind != js.Declarator || len(declarator.Kids) < 2 || declarator.Parent.Parent.Kind != js.Block || isRewritten(declarator.Kids[1]) {
		return nil
	}
	isOtherWrite := func(write *js.Node) bool {
		return !write.Parent.Is(js.Assign, "+=") || write.Span.Start < declarator.Span.End || !write.Within(declarator.Parent.Parent)
	}
	isEarly := func(use *js.Node) bool { return use.Span.Start < last.Span.Start }
	if slices.ContainsFunc(variable.Writes, isOtherWrite) || slices.ContainsFunc(variable.Uses, isEarly) {
		return nil
	}
	return declarator
}

// addAccumulated appends all that is given to the variable of a declarator.
func (c *composer) addAccumulated(declarator *js.Node, env *js.Env) {
	c.add(declarator.Kids[1], env)
	c.addAppended(declarator.Parent.Parent, declarator.Kids[0].Binding, env)
}

// addAppended appends what a statement appends to a variable.
func (c *composer) addAppended(n *js.Node, variable *js.Binding, env *js.Env) {
	if c.gaveUp = c.gaveUp || !c.Spend(1+len(variable.Writes)/8); c.gaveUp || n == nil ||
		!slices.ContainsFunc(variable.Writes, func(write *js.Node) bool { return n.Span.Contains(write.Span.Start) }) {
		return
	}
	block := func(opener *js.Node, how markup.BlockKind, body, otherwise *js.Node) {
		c.mark(opener, markup.Opens("", how))
		if c.addAppended(body, variable, env); otherwise != nil {
			c.mark(opener, markup.Arm(true))
			c.addAppended(otherwise, variable, env)
		}
		c.mark(opener, markup.Closes(""))
	}
	switch _, method := n.Method(); {
	case n.Kind == js.Block, n.Kind == js.Statement, n.Kind == js.Sequence:
		for _, kid := range n.Kids {
			c.addAppended(kid, variable, env)
		}
	case n.Is(js.Assign, "+=") && n.Kids[0].Binding == variable:
		c.add(n.Kids[1], env)
	case n.Kind == js.If, n.Kind == js.Conditional, n.IsLogical():
		block(n.Kids[0], markup.IfBlock, n.Kids[1], n.Kid(2))
	case n.Kind == js.Loop && n.Body().Kind >= js.Block:
		block(&js.Node{Span: source.Span{Start: n.Span.Start, End: n.Body().Span.Start}}, markup.LoopBlock, n.Body(), nil)
	case method == "forEach" && len(n.Kids) == 2 && n.Kids[1].Kind == js.Function:
		block(n.Kids[0], markup.LoopBlock, n.Kids[1].Body(), nil)
	default:
		c.gaveUp = true
	}
}
