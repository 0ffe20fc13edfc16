package webmcp

import "slices"

// Part is a part of a tool or parameter that can be unknown. Parts combine with "|".
type Part uint16

// The parts of a tool, then from Type to ChoiceTitles those of a parameter. Presence and Description apply to both.
const (
	// PartPresence is whether the tool or parameter exists at all.
	PartPresence Part = 1 << iota
	PartDescription
	PartName
	PartTitle
	PartAutosubmit
	// PartParameters is whether there are parameters, or buttons, beyond those listed.
	PartParameters
	// PartType is the parameter's type, and with it all of its schema but the description.
	PartType
	PartRequired
	PartConstraints
	PartChoices
	PartChoiceTitles
	// PartAnnotations, PartExposure and PartOutputSchema are parts of a script's tool.
	PartAnnotations
	PartExposure
	PartOutputSchema
)

var partNames = [...]string{
	"presence", "description", "name", "title", "autosubmit", "parameters",
	"type", "required", "constraints", "choices", "choice titles",
	"annotations", "exposedTo", "outputSchema",
}

// Essentials are the parts without which a tool is only partly seen.
const Essentials = PartName | PartAutosubmit | PartParameters | PartType

// String names a single part.
func (p Part) String() string {
	for i, name := range partNames {
		if p == 1<<i {
			return name
		}
	}
	return "other parts"
}

// MarshalText writes the name of a single part.
func (p Part) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads the name of a part. One that only a later release has gives 0.
func (p *Part) UnmarshalText(name []byte) error {
	*p = 0
	if i := slices.Index(partNames[:], string(name)); i >= 0 {
		*p = 1 << i
	}
	return nil
}

// Unknown is a part of a tool that can't be known without rendering the page.
type Unknown struct {
	Part Part `json:"part"`
	// Parameter names the one whose part it is. It is nil for a part of the tool.
	Parameter *string `json:"parameter,omitempty"`
	// Reason is a clause such as "name is computed", and Location the code that it speaks of.
	Reason   string `json:"-"`
	Location `json:"-"`
}
