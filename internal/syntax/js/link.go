package js

import (
	"slices"
	"strings"
)

// Linker parses scripts that run in one page, and hands them out once they are joined.
type Linker struct {
	// IsNamedElsewhere reports whether a script of the page that isn't parsed has a name. If it is nil, any may.
	IsNamedElsewhere func(name string) bool

	programs []*Program
	// shared are the scripts whose top level the others see, as that of a classic script and not of a module.
	shared []*Program
}

// Parse adds a script, as the function [Parse] reads it.
func (l *Linker) Parse(code Source, isShared bool, dialects ...Dialect) error {
	program, err := Parse(code, dialects...)
	if err != nil {
		return err
	}
	if l.programs = append(l.programs, program); isShared {
		l.shared = append(l.shared, program)
	}
	return nil
}

// Link ties each script's free names to the shared variables, and returns the scripts in source order.
// isExposed reports whether code that wasn't parsed may change a script's top-level variable.
func (l *Linker) Link(isExposed func(*Program, *Binding) bool) []*Program {
	inOrder := func(a, b *Program) int { return a.Root.Span.Start - b.Root.Span.Start }
	slices.SortFunc(l.programs, inOrder)
	slices.SortFunc(l.shared, inOrder)
	globals := map[string]*Binding{}
	for _, program := range l.shared {
		for _, variable := range program.Variables {
			if first := globals[variable.Name.Text]; first == nil {
				globals[variable.Name.Text] = variable
			} else if first.scope != variable.scope {
				first.markChanged()
				variable.markChanged()
			}
		}
	}
	for _, program := range l.programs {
		if program.linked, program.isNamedElsewhere = l.programs, l.IsNamedElsewhere; len(globals) > 0 {
			bindGlobals(program.Root, globals)
		}
	}
	for _, program := range l.programs {
		for _, variable := range program.Variables {
			if isExposed(program, variable) {
				variable.markChanged()
			}
		}
	}
	return l.programs
}

func bindGlobals(root *Node, globals map[string]*Binding) {
	root.Walk(func(n *Node) bool {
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

// MayShareNames reports whether any of the other scripts holds a name that one of those parsed so far
// declares at its top level, takes from outside or stores under. If none does, they need not be parsed and linked.
func (l *Linker) MayShareNames(others []string) bool {
	names := map[string]bool{}
	for _, program := range l.programs {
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

// SeesOtherFiles reports whether the program is linked with a script of another file.
func (p *Program) SeesOtherFiles() bool {
	return slices.ContainsFunc(p.linked, func(other *Program) bool { return other.File != p.File })
}

// IsWindow reports whether n is one of the names of the global object.
func (n *Node) IsWindow() bool {
	return n.IsGlobal("window") || n.IsGlobal("globalThis") || n.IsGlobal("self")
}

// isOnWindow reports whether a node reads a property of the global object.
func (n *Node) isOnWindow() bool { return n.Kind == Member && n.Kids[0].IsWindow() }

// markChanged notes that code outside the program may change the variable or what it holds.
func (b *Binding) markChanged() { b.Writes = append(b.Writes, b.Name) }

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
