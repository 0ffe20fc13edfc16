package compiler

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
)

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

// String names a single part.
func (p Part) String() string {
	for i, name := range partNames {
		if p == 1<<i {
			return name
		}
	}
	return "several parts"
}

// Unknown is a part of a tool that can't be known from the file alone.
type Unknown struct {
	Part Part
	// Parameter is the one whose part it is, or nil for a part of the tool.
	Parameter *Parameter
	// Reason is a clause such as "name is computed".
	Reason string
	Span   Span
}

// Complete reports whether the tool is exactly what the browser registers.
func (t *Tool) Complete() bool { return len(t.Unknowns) == 0 }

// PartlySeen reports whether the tool's name, whether it autosubmits, or the name or
// type of a parameter is unknown. The rules may then miss what matters most.
func (t *Tool) PartlySeen() bool {
	return slices.ContainsFunc(t.Unknowns, func(u Unknown) bool { return u.Part&Essentials != 0 })
}

// Essentials are the parts without which a tool is only partly seen.
const Essentials = PartName | PartAutosubmit | PartParameters | PartType

// Knows reports whether all of these parts of the tool itself are certain.
func (t *Tool) Knows(parts Part) bool { return t.unknown&parts == 0 }

// Knows reports whether all of these parts of the parameter are certain.
func (p *Parameter) Knows(parts Part) bool {
	if p.unknown&PartType != 0 && parts&(PartConstraints|PartChoices|PartChoiceTitles) != 0 {
		return false
	}
	return p.unknown&parts == 0
}

// doubt records why, unless it is nil, against a part of the tool or, if that
// isn't nil, of parameter. It reports whether there was a doubt.
func (t *Tool) doubt(parameter *Parameter, part Part, why *dom.Unknown) bool {
	if why == nil {
		return false
	}
	parts := &t.unknown
	if parameter != nil {
		parts = &parameter.unknown
	}
	// One reason a part is enough, but each place that may hide parameters is worth a look.
	if *parts&part == 0 || part == PartParameters {
		t.Unknowns = append(t.Unknowns, Unknown{part, parameter, why.Reason, why.Span})
	}
	*parts |= part
	return true
}
