// Package webmcp has the plain values that toolform's results are made of: a page's
// tools, what the browser leaves out of them, what is unknown, and where each is written.
package webmcp

import (
	"slices"

	"github.com/toolform/toolform/schema"
)

// Page is what one file gives an agent.
type Page struct {
	File string
	// InferredSyntax is set if the file's content, and not its name, showed that it is a template.
	InferredSyntax string
	// Tools are the tools that register, sorted by name as the browser lists them.
	Tools []*Tool
	// Unregistered are the declarations that give no tool, in source order.
	Unregistered []Unregistered
	// Unread are the declarations that couldn't be read, in source order.
	Unread []Unread
}

// Kind says how a tool is declared.
type Kind string

// The kinds of tool.
const (
	FormTool   Kind = "form"
	ScriptTool Kind = "script"
)

// Tool is one tool that an agent can call. Its JSON is an entry of a lock file,
// which has no locations, so that moving a tool changes nothing.
type Tool struct {
	// Location is the form's start tag, or the call that registers the tool.
	Location `json:"-"`
	// Name, Title and Description hold the source expression where they are unknown.
	Name        string `json:"name"`
	Kind        Kind   `json:"kind"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description"`
	// Autosubmit is whether the agent submits the form with no review by the user.
	Autosubmit bool `json:"autosubmit"`
	// MayAutosubmit is set if toolautosubmit is written and only some renderings have it.
	MayAutosubmit bool `json:"-"`
	// InputSchema is the browser's schema, less the parts that are unknown.
	InputSchema schema.Object `json:"inputSchema"`
	// Annotations has each of a script tool's [Hints] that is known, as a boolean. It is nil for a form.
	Annotations schema.Object `json:"annotations,omitzero"`
	// ExposedTo are the other origins that are known to be allowed to call a script tool, sorted.
	ExposedTo []string `json:"exposedTo,omitempty"`
	// OutputSchema is the one that a script declares, less the parts that are unknown; or nil.
	OutputSchema schema.Object `json:"outputSchema,omitzero"`
	// InputTypes has, by parameter, the type and autocomplete of each control that says by them
	// what data it takes. The schema shows neither. It is nil for a script tool.
	InputTypes map[string]string `json:"inputTypes,omitzero"`
	// PersonalData has the class of each parameter that holds personal or secret data, such as
	// "email" or "health", by its path: "email", "guests[].email". The linter's Classify sets it.
	PersonalData map[string]string `json:"personalData,omitempty"`
	// Unknowns are the parts of the tool, and of its parameters, that depend on rendering.
	Unknowns []Unknown `json:"unknown,omitempty"`
	// Omissions are the form's fields that give no parameter, in tree order.
	Omissions []Omission `json:"-"`
}

// Hints returns the keys of a script tool's annotations that the browser reads.
func Hints() []string {
	return []string{"readOnlyHint", "consequentialHint", "untrustedContentHint", "debugging"}
}

// Complete reports whether the tool is exactly what the browser registers.
func (t *Tool) Complete() bool { return len(t.Unknowns) == 0 }

// PartlySeen reports whether one of the [Essentials] is unknown. The rules may then miss what matters most.
func (t *Tool) PartlySeen() bool {
	return slices.ContainsFunc(t.Unknowns, func(u Unknown) bool { return u.Part&Essentials != 0 })
}

// Knows reports whether all of these parts of the tool itself are certain.
func (t *Tool) Knows(parts Part) bool {
	return !slices.ContainsFunc(t.Unknowns, func(u Unknown) bool { return u.Parameter == nil && u.Part&parts != 0 })
}

// Omission is a field that its form owns and that gives no parameter.
type Omission struct {
	Control Control
	Reason  Reason
}

// Control is a field of a form.
type Control struct {
	// Key is its trimmed name, and Type an input's type or else the tag's name. Each is "" if it is computed.
	Key, Type string
	// Node is its start tag.
	Node Location
}

// Unregistered is a form, or a script's call, that declares a tool and gives none.
type Unregistered struct {
	Location
	Kind Kind
	// Name is the declared name, if any.
	Name string
	// Reason is the first thing that stops it.
	Reason Reason
	// InputSchema is what it would have. It is nil for a form that the browser never sees as one.
	InputSchema schema.Object
}

// Unread is a place that declares a tool in a way that can't be read.
type Unread struct {
	Location
	// Name is "" if it doesn't show.
	Name string
	// Reason is a clause such as "its form is written in a string".
	Reason string
}
