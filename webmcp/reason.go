package webmcp

import "cmp"

// Reason says why a form gives no tool, or a control no parameter.
type Reason string

// The reasons why a form gives no tool.
const (
	MissingName        Reason = "missing-name"
	InvalidName        Reason = "invalid-name"
	MissingDescription Reason = "missing-description"
	DuplicateName      Reason = "duplicate-name"
	NestedForm         Reason = "nested-form"
	InNoscript         Reason = "in-noscript"
	InTemplate         Reason = "in-template"
	ForeignForm        Reason = "foreign-form"
	SwitchedOff        Reason = "switched-off"
	NotRegistered      Reason = "not-registered"
)

// The reasons, beyond those of a form, why a script's call gives no tool.
const (
	RemovedAPI       Reason = "removed-api"
	MissingExecute   Reason = "missing-execute"
	InvalidSchema    Reason = "invalid-schema"
	InsecureExposure Reason = "insecure-exposure"
)

// The reasons why a control gives no parameter.
const (
	Disabled      Reason = "disabled"
	ReadOnly      Reason = "read-only"
	Hidden        Reason = "hidden"
	FileInput     Reason = "file"
	NotAField     Reason = "not-a-field"
	NameCollision Reason = "name-collision"
	Unnamed       Reason = "unnamed"
	ComputedName  Reason = "computed-name"
)

// Explain returns the reason as a clause for people.
func (r Reason) Explain() string { return cmp.Or(explanations[r], string(r)) }

var explanations = map[Reason]string{
	MissingName:        "it has no toolname",
	InvalidName:        "its name is not 1 to 128 of A-Z, a-z, 0-9, _, . and -",
	MissingDescription: "it has no description",
	DuplicateName:      "an earlier tool has the same name",
	NestedForm:         "another form is still open, so the parser drops the tag",
	InNoscript:         "it is inside <noscript>",
	InTemplate:         "it is inside <template>",
	ForeignForm:        "it is inside SVG or MathML",
	SwitchedOff:        "the browser has WebMCP switched off in this document",
	NotRegistered:      "the browser did not register it",
	RemovedAPI:         "it is registered on navigator.modelContext, which is undefined",
	MissingExecute:     "it has no execute function",
	InvalidSchema:      "its inputSchema is not an object",
	InsecureExposure:   "its exposedTo is not a list of secure origins",
	Disabled:           "it is disabled",
	ReadOnly:           "it is read-only",
	Hidden:             "it is hidden and has no toolparamdescription",
	FileInput:          "an agent can't fill a file input",
	NotAField:          "it is not a field",
	NameCollision:      "it shares its name with another control, and they are not all radios or all checkboxes",
	Unnamed:            "it has no name",
	ComputedName:       "its name is computed",
}
