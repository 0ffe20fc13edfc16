package js

import (
	"slices"

	"github.com/toolform/toolform/internal/source"
)

// Export is what a module exports under one name: a Node of its own, or else another Module's export of that Name.
type Export struct {
	Node         *Node
	Module, Name string
}

// exportClause is an export statement, of which the tree keeps only what it declares.
type exportClause struct {
	statement *Node
	// names are Properties from the local name to an Ident of the exported one.
	names             []*Node
	isDefault, isStar bool
}

// IsModule reports whether the program imports or exports anything, and so shares no variable with other scripts.
func (p *Program) IsModule() bool {
	return len(p.Exports)+len(p.Stars) > 0 || slices.ContainsFunc(p.Root.Kids, func(n *Node) bool { return n.Kind == Import })
}

func (p *Program) listExports(clauses []exportClause) {
	p.Exports = map[string]Export{}
	var variables map[string]*Node
	for _, clause := range clauses {
		statement := clause.statement
		switch {
		case statement.Parent != p.Root: // It is a namespace's.
			continue
		case clause.isStar:
			p.Stars = append(p.Stars, statement.Text)
		case clause.isDefault && statement.Kind == Declaration:
			p.Exports["default"] = Export{Node: statement.Kids[0].Kids[0]}
		case clause.isDefault && statement.Kind == Statement:
			p.Exports["default"] = Export{Node: statement.Kids[0]}
		case clause.isDefault:
			p.Exports["default"] = Export{Node: statement}
		case statement.Kind == Declaration:
			for _, declarator := range statement.Kids {
				Targets(declarator.Kids[0], func(name *Node) { p.Exports[name.Text] = Export{Node: name} })
			}
		}
		for _, name := range clause.names {
			if statement.Kind == Import {
				p.Exports[name.Kids[0].Text] = Export{Module: statement.Text, Name: name.Text}
				continue
			}
			if variables == nil {
				variables = map[string]*Node{}
				for _, variable := range p.Variables {
					variables[variable.Name.Text] = variable.Name
				}
			}
			if local := variables[name.Text]; local != nil {
				p.Exports[name.Kids[0].Text] = Export{Node: local}
			}
		}
	}
	if len(clauses) == 0 {
		p.listCommonJSExports()
	}
}

// listCommonJSExports takes those that the top level assigns to module.exports or to a property of it.
func (p *Program) listCommonJSExports() {
	isExports := func(n *Node) bool { return n.Is(Member, "exports") && n.Kids[0].IsGlobal("module") }
	for _, statement := range p.Root.Kids {
		if statement.Kind != Statement || !statement.Kids[0].Is(Assign, "=") {
			continue
		}
		switch target, value := statement.Kids[0].Kids[0], statement.Kids[0].Kids[1]; {
		case isExports(target):
			p.Exports = map[string]Export{"default": {Node: value}}
			for _, property := range value.Kids {
				if value.Kind == Object && property.Kind == Property && property.Text != "" {
					p.Exports[property.Text] = Export{Node: property.Kids[0]}
				}
			}
		case target.Kind == Member && target.Text != "" && (isExports(target.Kids[0]) || target.Kids[0].IsGlobal("exports")):
			p.Exports[target.Text] = Export{Node: value}
		}
	}
}

// place moves the spans of a file that was followed to its own range of offsets.
func (p *Program) place() {
	if p.File.Base == 0 {
		return
	}
	p.Root.Walk(func(n *Node) bool {
		if !source.IsElsewhere(n.Span) {
			n.Span = source.Span{Start: n.Span.Start + p.File.Base, End: n.Span.End + p.File.Base}
		}
		return true
	})
	for i := range p.Comments {
		p.Comments[i].Span = p.File.Place(p.Comments[i].Span)
	}
	for i := range p.AllComments {
		p.AllComments[i] = p.File.Place(p.AllComments[i])
	}
}

// ParseJSON reads a JSON file as a module whose default export is its value. Comments and trailing commas are allowed.
func ParseJSON(file *source.File) (*Program, error) {
	whole := source.Span{End: len(file.Text)}
	p := newParser(Source{File: file, Span: whole}, Plain)
	statement := p.node(Statement, 0, "", p.assignment(anywhere))
	if p.kind != endToken {
		p.unexpected("the end")
	}
	if p.err != nil {
		return nil, file.Errorf(p.err.offset, "the JSON can't be parsed: %s", p.err.message)
	}
	p.exports = []exportClause{{statement: statement, isDefault: true}}
	return p.program(file, p.build(Block, whole, "", statement)), nil
}
