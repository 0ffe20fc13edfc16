package js

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
)

// This file finds what other modules do with a module's variables.

// importedUses returns the expressions by which other modules name what one declares at its top level: a variable's name, or its value.
// Those modules are the evaluator's own program, those that it runs for their effect, and any that plainly changes the value.
func (e *Evaluator) importedUses(declared *Node) (uses []*Node) {
	origin, exported := e.sharedAs(declared)
	if origin == nil {
		return nil
	}
	var users []*Program
	if e.ProgramOf(declared) != e.program {
		users = append(e.runForEffect(exported), e.program)
	}
	for _, file := range e.changersOf(origin) {
		if user := e.Module(file); user != nil && !slices.Contains(users, user) {
			users = append(users, user)
		}
	}
	// The evaluator's own program is parsed a second time for those that import it.
	leadsThere := func(name *Node) bool {
		found := e.Origin(name).Node
		return found != nil && e.isTwin(declarationOf(found), origin)
	}
	for _, user := range users {
		for _, variable := range user.Variables {
			// To ask for the origin of every import would parse each module.
			specifier, name := variable.Imported()
			isFromThere := func() bool {
				file := e.Resolve(variable.Name, specifier)
				return file != nil && file.Path == e.FileOf(origin).Path
			}
			if (name == exported || name != "" && e.ProgramOf(origin).Exports[name].Node != nil && isFromThere()) && leadsThere(variable.Name) {
				uses = append(uses, variable.Uses...)
			}
		}
		for _, member := range e.membersIn(user, exported) {
			if leadsThere(member) {
				uses = append(uses, member)
			}
		}
	}
	return uses
}

// sharedAs returns the declaration and the name by which other modules may know a top-level variable or its value, or nil.
// The variable may itself be an import, and under any name.
func (e *Evaluator) sharedAs(declared *Node) (origin *Node, name string) {
	if declared.Parent.Kind == Declarator {
		declared = declared.Parent.Kids[0]
	}
	if declared.Binding == nil || declared.Binding.scope.Parent != nil || e.FileOf(declared).IsModel {
		return nil, ""
	}
	specifier, name := declared.Binding.Imported()
	if specifier == "" {
		return declared, declared.Text
	}
	if origin = e.Origin(declared).Node; origin == nil || e.FileOf(origin).IsModel {
		return nil, ""
	}
	return declarationOf(origin), name
}

// declarationOf returns the name that declares a variable, and any other expression as it is.
func declarationOf(n *Node) *Node {
	if n.Binding != nil {
		return n.Binding.Name
	}
	return n
}

// isTwin reports whether two nodes are the same piece of one file.
func (e *Evaluator) isTwin(a, b *Node) bool {
	fileA, spanA := e.program.File.Resolve(a.Span)
	fileB, spanB := e.program.File.Resolve(b.Span)
	return a.Kind == b.Kind && spanA == spanB && fileA.Path == fileB.Path
}

// changersOf returns the other files that plainly change what a module declares at its top level.
func (e *Evaluator) changersOf(declared *Node) []*source.File {
	if e.host == nil {
		return nil
	}
	return e.changers.Get(declared, func() (files []*source.File) {
		module := e.ProgramOf(declared)
		for _, name := range slices.Sorted(maps.Keys(module.Exports)) {
			if export := module.Exports[name].Node; export != nil && declarationOf(export) == declared {
				files = append(files, e.host.Changers(module.File, name)...)
			}
		}
		return slices.DeleteFunc(files, func(file *source.File) bool { return file.Path == e.program.File.Path })
	})
}

// isChangedUnseen reports whether a file that can't be parsed as a module, such as a Vue component, plainly changes a variable.
func (e *Evaluator) isChangedUnseen(declared *Node) bool {
	origin, _ := e.sharedAs(declared)
	return origin != nil && slices.ContainsFunc(e.changersOf(origin), func(file *source.File) bool { return e.Module(file) == nil })
}

// runForEffect returns the modules that hold a word, of those that the evaluator's own program imports only to run them.
func (e *Evaluator) runForEffect(word string) (modules []*Program) {
	for _, statement := range e.program.Root.Kids {
		if statement.Kind != Import || len(statement.Kids) > 0 {
			continue
		}
		if file := e.Resolve(statement, statement.Text); file != nil && strings.Contains(file.Text, word) && e.Module(file) != nil {
			modules = append(modules, e.Module(file))
		}
	}
	return modules
}
