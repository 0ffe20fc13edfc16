package js

import "github.com/toolform/toolform/internal/source"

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

// Doubt notes that code outside the program may change the variable or what it holds.
func (b *Binding) Doubt() { b.Writes = append(b.Writes, b.Name) }

// IsFixed reports whether the variable is declared as a constant or holds a function.
func (b *Binding) IsFixed() bool {
	if init := b.Init(); init != nil && init.Kind == Function {
		return true
	}
	for above := range b.Name.Ancestors() {
		if above.Kind == Declaration {
			return above.Text == "const"
		}
	}
	return false
}
