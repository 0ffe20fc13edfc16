package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/lock"
	"github.com/toolform/toolform/schema"
)

// Place is where something starts in a file.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (p Place) String() string { return fmt.Sprintf("%s:%d:%d", Printable(p.File), p.Line, p.Column) }

func (p Place) compare(other Place) int {
	return cmp.Or(cmp.Compare(p.File, other.File), cmp.Compare(p.Line, other.Line), cmp.Compare(p.Column, other.Column))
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
	// Annotations, ExposedTo and OutputSchema are a script tool's.
	Annotations  schema.Object `json:"annotations,omitzero"`
	ExposedTo    []string      `json:"exposedTo,omitzero"`
	OutputSchema schema.Object `json:"outputSchema,omitzero"`
	Unknown      []Unknown     `json:"unknown,omitempty"`
	// Syntax is set when the file's content made it be read as a template.
	Syntax string `json:"syntax,omitempty"`

	// PartlySeen is as [compiler.Tool.PartlySeen] says.
	PartlySeen bool      `json:"-"`
	LeftOut    []LeftOut `json:"-"`
	// PersonalData has the class of each parameter that holds some. [NewTool] leaves it to the caller.
	PersonalData map[string]string `json:"-"`
	// inputTypes are as in [lock.Tool].
	inputTypes map[string]string
	// mayAutosubmit is set if the attribute is written and only some renderings have it.
	mayAutosubmit bool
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
	Place
	Name, Type string
	Reason     compiler.Reason
}

// OmittedForm is a declaration that gives no tool.
type OmittedForm struct {
	Place
	Kind   compiler.Kind   `json:"kind"`
	Name   string          `json:"name"`
	Reason compiler.Reason `json:"reason"`
	// InputSchema is what it would have, less the parts that are unknown. It is nil for a form that the browser never sees as one.
	InputSchema schema.Object `json:"inputSchema"`
}

// NewOmittedForm copies what the writers need out of a declaration that gives no tool.
func NewOmittedForm(page *compiler.Page, form compiler.OmittedForm) OmittedForm {
	omitted := OmittedForm{Place: PlaceOf(page, form.Node), Kind: compiler.FormTool, Name: form.Name, Reason: form.Reason}
	if form.Tool != nil {
		omitted.Kind, omitted.InputSchema = form.Tool.Kind, form.Tool.InputSchema
	}
	return omitted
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
		Autosubmit: tool.Autosubmit, Complete: tool.Complete(), PartlySeen: tool.PartlySeen(), InputSchema: tool.InputSchema,
		Annotations: tool.Annotations, OutputSchema: tool.OutputSchema, inputTypes: lock.InputTypes(tool),
		mayAutosubmit: !tool.Knows(compiler.PartAutosubmit) && tool.Node.Attr("toolautosubmit") != nil,
	}
	if tool.Kind == compiler.ScriptTool {
		entry.ExposedTo = append([]string{}, tool.ExposedTo...)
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
			entry.LeftOut = append(entry.LeftOut, LeftOut{PlaceOf(page, control.Node), strings.Clone(control.Key), control.Type, omission.Reason})
		}
	}
	return entry
}

// Locked returns the tool as a lock file records it.
func (t Tool) Locked() lock.Tool {
	locked := lock.Tool{
		Name: t.Name, Kind: t.Kind, Title: t.Title, Description: t.Description,
		Autosubmit: t.Autosubmit || t.mayAutosubmit, InputSchema: t.InputSchema, PersonalData: t.PersonalData,
		Annotations: t.Annotations, ExposedTo: t.ExposedTo, OutputSchema: t.OutputSchema, InputTypes: t.inputTypes,
	}
	for _, unknown := range t.Unknown {
		locked.Unknown = append(locked.Unknown, lock.Unknown{Part: unknown.Part, Parameter: unknown.Parameter})
	}
	return locked
}

// lacks reports whether a part of the tool itself is unknown.
func (t Tool) lacks(part compiler.Part) bool {
	return slices.ContainsFunc(t.Unknown, func(u Unknown) bool { return u.Parameter == nil && u.Part == part.String() })
}

// declarations says what a script's tool declares beside its input, a clause each.
func (t Tool) declarations() []string {
	var clauses, hints []string
	for _, hint := range t.Annotations {
		if hint.Value == schema.Bool(true) {
			hints = append(hints, hint.Key)
		}
	}
	if hints != nil {
		clauses = append(clauses, "annotations: "+strings.Join(hints, ", "))
	}
	if len(t.ExposedTo) > 0 {
		clauses = append(clauses, "exposed to: "+strings.Join(t.ExposedTo, ", "))
	}
	return clauses
}

// Submitter says who has the last word on a call.
type Submitter string

// The submitters, in words for people.
const (
	UserSubmits      Submitter = "the user submits"
	AgentSubmits     Submitter = "the agent submits"
	ScriptRuns       Submitter = "a script runs"
	UnknownSubmitter Submitter = "unknown who submits"
)

// Submitter returns who has the last word on a call of the tool.
func (t Tool) Submitter() Submitter {
	switch {
	case t.Kind == compiler.ScriptTool:
		return ScriptRuns
	case t.lacks(compiler.PartAutosubmit):
		return UnknownSubmitter
	case t.Autosubmit:
		return AgentSubmits
	}
	return UserSubmits
}

// subject names the part, as in `choices of "size"`.
func (u Unknown) subject() string {
	if u.Parameter == nil {
		return u.Part
	}
	return fmt.Sprintf("%s of %q", u.Part, *u.Parameter)
}
