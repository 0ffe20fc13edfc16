package js

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
)

// A program's top level is also seen from outside it: by a component's template, or by the page's other scripts.

// Expression reads an expression elsewhere in the program's file that sees its Variables. It is nil if that can't be parsed.
func (p *Program) Expression(span source.Span) *Node {
	reader := newParser(Source{File: p.File, Span: span}, Types)
	expression := reader.expression(anywhere)
	if reader.err != nil || reader.kind != endToken {
		return nil
	}
	if p.visible == nil {
		p.visible = make(map[string]*Binding, len(p.Variables))
		for _, variable := range p.Variables {
			if p.visible[variable.Name.Text] == nil {
				p.visible[variable.Name.Text] = variable
			}
		}
	}
	slot := reader.build(Slot, span, "", expression)
	slot.Parent = p.Root
	bind(slot, p.visible)
	return expression
}

// Link joins the scripts of one page. Each sees the top level of those that are shared,
// as classic scripts are and modules aren't, and so may read or change what is declared there.
func Link(programs []*Program, isShared func(*Program) bool) {
	globals := map[string]*Binding{}
	for _, program := range programs {
		program.linked = programs
		if !isShared(program) {
			continue
		}
		for _, variable := range program.Variables {
			if first := globals[variable.Name.Text]; first == nil {
				globals[variable.Name.Text] = variable
			} else if first.scope != variable.scope {
				first.Doubt()
				variable.Doubt()
			}
		}
	}
	for _, program := range programs {
		program.Root.Walk(func(n *Node) bool {
			isGlobal := n.Kind == Ident && n.Binding == nil
			variable := globals[n.Text]
			switch {
			case variable == nil || !isGlobal && (!n.isOnWindow() || variable.isLexical()):
				return true
			case n.isTarget():
				variable.Writes = append(variable.Writes, n)
			default:
				variable.Uses = append(variable.Uses, n)
			}
			if isGlobal {
				n.Binding = variable
			}
			return true
		})
	}
}

// MayShareNames reports whether any of the other scripts holds a name that one of the programs
// declares at its top level, takes from outside or stores under. If none does, they need not be parsed and linked.
func MayShareNames(programs []*Program, others []string) bool {
	names := map[string]bool{}
	for _, program := range programs {
		for _, variable := range program.Variables {
			names[variable.Name.Text] = true
		}
		program.Root.Walk(func(n *Node) bool {
			if n.Kind == Ident && n.Binding == nil || n.isOnWindow() || n.Kind == Member && n.isTarget() {
				names[n.Text] = true
			}
			return true
		})
	}
	// Most scripts name these, and none declares them.
	for name := range strings.FieldsSeq("window document navigator console undefined this JSON Object Array Promise Error fetch") {
		delete(names, name)
	}
	const mostSearches = 64 // Parsing is the quicker from here on.
	for name := range names {
		if len(names) > mostSearches || slices.ContainsFunc(others, func(code string) bool { return strings.Contains(code, name) }) {
			return true
		}
	}
	return false
}

// isOnWindow reports whether a node reads a property of the global object.
func (n *Node) isOnWindow() bool {
	return n.Kind == Member && (n.Kids[0].IsGlobal("window") || n.Kids[0].IsGlobal("globalThis") || n.Kids[0].IsGlobal("self"))
}

// withLinked returns the program with the other scripts of its page.
func (p *Program) withLinked() []*Program {
	if p.linked == nil {
		return []*Program{p}
	}
	return p.linked
}

// Doubt notes that code outside the program may change the variable or what it holds.
func (b *Binding) Doubt() { b.Writes = append(b.Writes, b.Name) }

// IsFixed reports whether the variable is declared as a constant or holds a function.
func (b *Binding) IsFixed() bool {
	init := b.Init()
	return init != nil && init.Kind == Function || b.keyword() == "const"
}

// isLexical reports whether the variable is of a kind that is no property of the window.
func (b *Binding) isLexical() bool { return b.keyword() == "const" || b.keyword() == "let" }

// keyword returns the word that declares the variable, or "".
func (b *Binding) keyword() string {
	for above := range b.Name.Ancestors() {
		if above.Kind == Declaration {
			return above.Text
		}
	}
	return ""
}
