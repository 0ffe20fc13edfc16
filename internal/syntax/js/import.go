package js

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
)

// Host gives an evaluator what lies outside its program.
type Host interface {
	// Resolve returns the file that a specifier leads to from a file: one of the project's, the model of a package, or nil.
	Resolve(from *source.File, specifier string) *source.File
	// Parse returns the module in such a file, or nil if it holds none.
	Parse(file *source.File) *Program
	// Global returns the specifier and the export that a framework imports by itself under a name, or "".
	Global(from *source.File, name string) (specifier, export string)
	// Changers returns the files that plainly change, or extend, what a module exports under a name.
	Changers(module *source.File, export string) []*source.File
	// Package returns a package that is implemented in Go, as a file imports it; or nil.
	Package(from *source.File, specifier string) Native
	// Call returns what a call gives whose function is unknown, or the zero value.
	Call(e *Evaluator, call *Node, env *Env) Value
}

// Origin is where a name comes from, once variables, imports and re-exports are followed.
type Origin struct {
	// Package is the specifier of the package that it comes from, or "".
	Package string
	// File is the module that declares it, or nil. It need not be a script: it may be a Vue component, say.
	File *source.File
	// Name is that of the export, or "*" for the whole module. For a package it goes on with
	// the properties that are read, as in "z.string"; "default" and "*" are then left out.
	Name string
	// Node is the expression or the declared name in File, or nil.
	Node *Node
}

// longestImportChain bounds the modules through which one name is passed on.
const longestImportChain = 32

// FileOf returns the file that a node is written in.
func (e *Evaluator) FileOf(n *Node) *source.File {
	file, _ := e.program.File.Resolve(n.Span)
	return file
}

// ProgramOf returns the program that a node is part of.
func (e *Evaluator) ProgramOf(n *Node) *Program {
	if module := e.modules[e.FileOf(n)]; module != nil {
		return module
	}
	for _, linked := range e.program.linked {
		if linked.Root.Span.Contains(n.Span.Start) {
			return linked
		}
	}
	return e.program
}

// Module returns the program in a file that was followed, or nil.
func (e *Evaluator) Module(file *source.File) *Program {
	if file == nil || e.host == nil {
		return nil
	}
	return e.modules.Get(file, func() *Program {
		e.fuel += fuelPerByte * len(file.Text)
		return e.host.Parse(file)
	})
}

// Resolve returns the file that a specifier leads to from the file of a node, or nil.
func (e *Evaluator) Resolve(from *Node, specifier string) *source.File {
	if e.host == nil {
		return nil
	}
	return e.host.Resolve(e.FileOf(from), specifier)
}

// ImportOf returns the specifier and the export that a name stands for in its own file, or "".
func (e *Evaluator) ImportOf(name *Node) (specifier, export string) {
	switch {
	case name.Kind != Ident:
		return "", ""
	case name.Binding == nil && e.host != nil:
		return e.host.Global(e.FileOf(name), name.Text)
	}
	return name.Binding.Imported()
}

// Origin returns where an expression comes from. It is the zero value for one that no import leads to.
func (e *Evaluator) Origin(n *Node) Origin { return e.origin(n, longestImportChain) }

func (e *Evaluator) origin(n *Node, hops int) Origin {
	if n = Follow(n); hops == 0 || !e.Spend(1) {
		return Origin{}
	}
	var found Origin
	if specifier, name := e.ImportOf(n); specifier != "" {
		found = e.export(n, specifier, name, hops)
	} else if specifier := loadedModule(n); specifier != "" {
		found = e.export(n, specifier, "*", hops)
	} else if holder, key := HolderOf(n); holder != nil {
		found = e.member(e.origin(holder, hops-1), key, hops)
	}
	if found.Node != nil && found.Package == "" {
		if further := e.origin(found.Node, hops-1); further != (Origin{}) {
			return further
		}
	}
	return found
}

// HolderOf returns the object and the key of a property that n reads, or that its variable is taken from.
func HolderOf(n *Node) (holder *Node, key string) {
	if n.Kind == Member && n.Text != "" {
		return n.Kids[0], n.Text
	}
	if n.Binding != nil && len(n.Binding.Writes) == 0 {
		if property := n.Binding.Name.Parent; property.Kind == Property && property.Parent.Parent.Kind == Declarator && property.Text != "" {
			return property.Parent.Parent.Kid(1), property.Text
		}
	}
	return nil, ""
}

// loadedModule returns the specifier in require("…") or await import("…"), or "".
func loadedModule(n *Node) string {
	if n.Is(Unary, "await") {
		n = n.Kids[0]
	}
	if n.Kind == Call && len(n.Kids) == 2 && n.Kids[1].Kind == String && (n.Kids[0].IsGlobal("require") || n.Kids[0].IsGlobal("import")) {
		return n.Kids[1].Text
	}
	return ""
}

// member returns the origin of a property of a whole module or of a package's export.
func (e *Evaluator) member(of Origin, key string, hops int) Origin {
	isWhole := of.Name == "*" || of.Name == "default" && of.Package != "" && of.Node == nil
	switch {
	case isWhole:
		found := e.exportOf(of.File, key, hops-1)
		if of.Package != "" {
			found.Package, found.Name = of.Package, key
		}
		return found
	case of.Package != "":
		return Origin{Package: of.Package, Name: strings.TrimPrefix(of.Name+"."+key, "default.")}
	}
	return Origin{}
}

// export returns the origin of what a module, as it is named at from, exports.
func (e *Evaluator) export(from *Node, specifier, name string, hops int) Origin {
	file := e.Resolve(from, specifier)
	found := e.exportOf(file, name, hops-1)
	if (file == nil || file.IsModel) && !strings.HasPrefix(specifier, ".") {
		found.Package, found.Name = specifier, name
	}
	return found
}

func (e *Evaluator) exportOf(file *source.File, name string, hops int) Origin {
	found := Origin{File: file, Name: name}
	if name == "*" || hops <= 0 || !e.Spend(1) {
		return found
	}
	module := e.Module(file)
	if module == nil {
		return found
	}
	switch export, isListed := module.Exports[name]; {
	case export.Node != nil:
		found.Node = export.Node
		return found
	case isListed:
		return e.export(module.Root, export.Module, export.Name, hops)
	case name == "default":
		return found
	}
	return e.starred.Get(starQuestion{module, name}, func() Origin {
		for _, specifier := range module.Stars {
			// A barrel may list hundreds of modules, and few of them need to be parsed.
			switch next := e.Resolve(module.Root, specifier); {
			case next == nil && !strings.HasPrefix(specifier, "."):
				found = Origin{Package: specifier, Name: name}
			case next != nil && (strings.Contains(next.Text, name) || strings.Contains(next.Text, "export *")):
				if passed := e.export(module.Root, specifier, name, hops); passed.Node != nil || passed.File != next && passed.File != nil {
					return passed
				}
			}
		}
		return found
	})
}

// starQuestion is a name that is looked for among the exports that a module passes on.
type starQuestion struct {
	module *Program
	name   string
}

// valueFrom returns the value of an origin.
func (e *Evaluator) valueFrom(origin Origin, at *Node) Value {
	switch module := e.Module(origin.File); {
	case origin.Node != nil:
		return e.Eval(origin.Node, e.Top)
	case origin.Package != "" && (module == nil || origin.Name != "*"):
		return e.nativeExport(origin, at)
	case module == nil:
	case origin.Name == "*":
		return Value{Type: dom.InstanceType, Node: at, module: module}
	case strings.HasSuffix(origin.File.Name, ".json"):
		// Bundlers export each key of a JSON file too.
		return e.Eval(module.Exports["default"].Node, e.Top).Get(origin.Name)
	}
	return Value{}
}

// ExportOf returns what a module exports under a name, or with "*" the whole of it.
func (e *Evaluator) ExportOf(file *source.File, name string, at *Node) Value {
	return e.valueFrom(e.exportOf(file, name, longestImportChain), at)
}

// exportsOf returns a whole module as a record. Any other value is returned as it is.
func (e *Evaluator) exportsOf(v Value) Value {
	if v.module == nil {
		return v
	}
	record := Value{Type: dom.ObjectType, Node: v.Node}
	var add func(module *Program, hops int)
	add = func(module *Program, hops int) {
		if module == nil || hops == 0 || !e.Spend(1+len(module.Exports)) {
			record.Open = v.Node
			return
		}
		for _, name := range slices.Sorted(maps.Keys(module.Exports)) {
			if record.Field(name) == nil && (name != "default" || module == v.module) {
				record.set(Field{Key: name, Value: e.Get(v, name)})
			}
		}
		for _, specifier := range module.Stars {
			add(e.Module(e.Resolve(module.Root, specifier)), hops-1)
		}
	}
	add(v.module, longestImportChain)
	return record
}
