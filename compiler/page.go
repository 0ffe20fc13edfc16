package compiler

import "github.com/toolform/toolform/schema"

// Page is what one file gives an agent.
type Page struct {
	// File is the name that the page was compiled under.
	File string
	// Tools are the tools that register, sorted by name as the browser lists them.
	Tools []*Tool
	// OmittedForms are the declarations that give no tool, in source order.
	OmittedForms []OmittedForm
	// Unread are the places that show a tool which is in neither list, or whose name can't be told, in source order.
	Unread []Unread
	// Strays are the controls whose form attribute names no form.
	Strays []*Node
	// Document is the parsed file.
	Document *Document
}

// Position returns the line and column of an offset in a [Span].
func (p *Page) Position(offset int) Position { return p.Document.File.Position(offset) }

// Kind says how a tool is declared.
type Kind string

// The kinds of tool.
const (
	FormTool   Kind = "form"
	ScriptTool Kind = "script"
)

// Tool is one tool that an agent can call.
type Tool struct {
	Kind Kind
	// Name, Title and Description hold the source expression where they are unknown.
	Name, Title, Description string
	// Autosubmit is whether the agent submits the form with no review by the user.
	Autosubmit bool
	// InputSchema is the browser's schema, less the parts that are unknown.
	InputSchema schema.Object
	// Annotations has each of a script tool's [Hints] that is known, as a boolean. It is nil for a form.
	Annotations schema.Object
	// ExposedTo are the other origins that are known to be allowed to call a script's tool, sorted.
	ExposedTo []string
	// OutputSchema is the one that a script declares, less the parts that are unknown; or nil.
	OutputSchema schema.Object
	// Parameters are in the order of their first controls.
	Parameters []*Parameter
	// Omissions are the form's controls that give no parameter, in tree order.
	Omissions []Omission
	// Unknowns are the parts of the tool, and of its parameters, that depend on rendering.
	Unknowns []Unknown

	// Node is the form, or the call that registers the tool.
	Node *Node
	// NameSpan, TitleSpan and DescriptionSpan are where these are declared, or else Node's span.
	NameSpan, TitleSpan, DescriptionSpan Span
	// Call is what a script passes to registerTool, or nil for a form.
	Call *Registration
	// Controls are all that the form owns, in tree order.
	Controls []*Control

	unknown Part
}

// Parameter is one property of a tool's schema.
type Parameter struct {
	Name string
	// Schema is the property's schema, description included.
	Schema      schema.Object
	Required    bool
	Description string
	// Choices are the known options of a select, or the radios or checkboxes of a group.
	Choices []Choice

	// Controls are the one control, or the group, behind a form's parameter.
	Controls []*Control
	// Span is the name attribute of the first control, or else its tag.
	Span Span
	// DescriptionSpan is the attribute or first label that gave the description.
	DescriptionSpan Span
	// Fieldset is the one that a group of two or more takes its description from, or nil.
	Fieldset *Node

	unknown Part
}

// Choice is one value that a parameter offers.
type Choice struct {
	Value, Title string
	// Node is the option, radio or checkbox.
	Node *Node
}

// Control is an element that a form owns.
type Control struct {
	Node *Node
	// Type is an input's type as the browser reads it, such as "text" for an
	// unknown one; or "select", "textarea", "button", "fieldset" or "output".
	// It is "" if it is computed.
	Type string
	// Key is the trimmed name, or "" if the name is absent or computed.
	Key string
	// Disabled is set by the attribute or by a disabled fieldset around the control.
	Disabled bool
	// Labels are the control's label elements, in tree order.
	Labels []*Node
	// Parameter is the one that the control is part of, or nil.
	Parameter *Parameter
	// Rejected are the attributes whose values the browser can't use.
	Rejected []Rejection
	// Uncertain is set if rendering decides the control's name, its type, or
	// whether it is there and enabled.
	Uncertain bool

	opensSelect bool
}

// Rejection is an attribute that the browser ignores for its value.
type Rejection struct {
	// Attr is "pattern", "min", "max" or "step".
	Attr string
	// Why is a clause for people, such as "it is not a number".
	Why string
}

// IsField reports whether the control is of a type that a user fills in and
// that gives a parameter, unless its name or state prevents that.
func (c *Control) IsField() bool {
	switch c.Type {
	case "hidden", "file", "submit", "reset", "button", "image", "fieldset", "output":
		return false
	}
	return true
}

// LabelText returns the text of the control's labels as the browser joins it,
// or "" if any of it is computed.
func (c *Control) LabelText() string {
	text, _ := labelText(c)
	return text
}
