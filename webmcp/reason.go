package webmcp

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
func (r Reason) Explain() string {
	switch r {
	case MissingName:
		return "it has no toolname"
	case InvalidName:
		return "its name is not 1 to 128 of A-Z, a-z, 0-9, _, . and -"
	case MissingDescription:
		return "it has no description"
	case DuplicateName:
		return "an earlier tool has the same name"
	case NestedForm:
		return "another form is still open, so the parser drops the tag"
	case InNoscript:
		return "it is inside <noscript>"
	case InTemplate:
		return "it is inside <template>"
	case ForeignForm:
		return "it is inside SVG or MathML"
	case SwitchedOff:
		return "the browser has WebMCP switched off in this document"
	case NotRegistered:
		return "the browser did not register it"
	case RemovedAPI:
		return "it is registered on navigator.modelContext, which is undefined"
	case MissingExecute:
		return "it has no execute function"
	case InvalidSchema:
		return "its inputSchema is not an object"
	case InsecureExposure:
		return "its exposedTo is not a list of secure origins"
	case Disabled:
		return "it is disabled"
	case ReadOnly:
		return "it is read-only"
	case Hidden:
		return "it is hidden and has no toolparamdescription"
	case FileInput:
		return "an agent can't fill a file input"
	case NotAField:
		return "it is not a field"
	case NameCollision:
		return "it shares its name with another control, and they are not all radios or all checkboxes"
	case Unnamed:
		return "it has no name"
	case ComputedName:
		return "its name is computed"
	}
	return string(r)
}
