package report

import (
	"io"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/schema"
)

// Tools is the result of a schema run.
type Tools struct {
	Files        int
	Tools        []Tool
	OmittedForms []OmittedForm
	Failures     []Failure
}

// Place is where something starts in a file.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// Tool is what the writers need of a compiled tool. It holds no reference to its page.
type Tool struct {
	Place
	Kind        compiler.Kind `json:"kind"`
	Name        string        `json:"name"`
	Title       string        `json:"title"`
	Description string        `json:"description"`
	Autosubmit  bool          `json:"autosubmit"`
	Complete    bool          `json:"complete"`
	InputSchema schema.Object `json:"inputSchema"`
	Unknown     []Unknown     `json:"unknown,omitempty"`
	// Syntax is set when the file's content made it be read as a template.
	Syntax string `json:"syntax,omitempty"`

	LeftOut []LeftOut `json:"-"`
}

// Unknown is a part of a tool that depends on rendering.
type Unknown struct {
	Part      string  `json:"part"`
	Parameter *string `json:"parameter,omitempty"`
	Reason    string  `json:"reason"`
	Line      int     `json:"line"`
	Column    int     `json:"column"`
}

// LeftOut is a control that gives no parameter.
type LeftOut struct {
	Name, Type string
	Line       int
	Reason     compiler.Reason
}

// OmittedForm is a declaration that gives no tool.
type OmittedForm struct {
	Place
	Name   string
	Reason compiler.Reason
}

// PlaceOf returns where a node of the page starts.
func PlaceOf(page *compiler.Page, node *compiler.Node) Place {
	at := page.Position(node.Place().Start)
	return Place{page.File, at.Line, at.Column}
}

// NewTool copies what the writers need out of a compiled tool.
func NewTool(page *compiler.Page, tool *compiler.Tool) Tool {
	entry := Tool{
		Place: PlaceOf(page, tool.Node), Kind: tool.Kind, Name: tool.Name, Title: tool.Title, Description: tool.Description,
		Autosubmit: tool.Autosubmit, Complete: tool.Complete(), InputSchema: tool.InputSchema,
	}
	if page.Document.Inferred {
		entry.Syntax = page.Document.Syntax
	}
	for _, unknown := range tool.Unknowns {
		at := page.Position(unknown.Span.Start)
		part := Unknown{Part: unknown.Part.String(), Reason: unknown.Reason, Line: at.Line, Column: at.Column}
		if unknown.Parameter != nil {
			part.Parameter = new(unknown.Parameter.Name)
		}
		entry.Unknown = append(entry.Unknown, part)
	}
	for _, omission := range tool.Omissions {
		// Nobody expects a parameter of a button or a fieldset.
		if control := omission.Control; control.IsField() || control.Type == "hidden" || control.Type == "file" {
			entry.LeftOut = append(entry.LeftOut, LeftOut{control.Key, control.Type, PlaceOf(page, control.Node).Line, omission.Reason})
		}
	}
	return entry
}

func writeToolsJSON(out io.Writer, result Tools, _ Style) error {
	return WriteJSON(out, struct {
		Tools    []Tool    `json:"tools"`
		Failures []Failure `json:"failures,omitempty"`
	}{append([]Tool{}, result.Tools...), result.Failures})
}

// writeToolsMCP writes a tools/list result. Its names must be unique, so the first tool of each name stands for all.
func writeToolsMCP(out io.Writer, result Tools, _ Style) error {
	type mcpTool struct {
		Name        string        `json:"name"`
		Title       string        `json:"title,omitempty"`
		Description string        `json:"description"`
		InputSchema schema.Object `json:"inputSchema"`
	}
	tools, listed := []mcpTool{}, map[string]bool{}
	for _, tool := range result.Tools {
		if !listed[tool.Name] {
			listed[tool.Name] = true
			tools = append(tools, mcpTool{tool.Name, tool.Title, tool.Description, tool.InputSchema})
		}
	}
	return WriteJSON(out, map[string][]mcpTool{"tools": tools})
}
