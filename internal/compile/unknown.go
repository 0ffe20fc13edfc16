package compile

import (
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/webmcp"
)

// Knows reports whether all of these parts of the tool itself are certain.
// Rules ask for each parameter, so this doesn't search the list of unknowns.
func (t *Tool) Knows(parts webmcp.Part) bool { return t.unknown&parts == 0 }

// Knows reports whether all of these parts of the parameter are certain.
func (p *Parameter) Knows(parts webmcp.Part) bool {
	if p.unknown&webmcp.PartType != 0 && parts&(webmcp.PartConstraints|webmcp.PartChoices|webmcp.PartChoiceTitles) != 0 {
		return false
	}
	return p.unknown&parts == 0
}

// markUnknown records why, unless it is nil, against a part of the tool or, if that
// isn't nil, of parameter. It reports whether why isn't nil.
func (t *Tool) markUnknown(parameter *Parameter, part webmcp.Part, why *dom.Unknown) bool {
	if why == nil {
		return false
	}
	parts := &t.unknown
	if parameter != nil {
		parts = &parameter.unknown
	}
	// One reason a part is enough, but each place that may hide parameters is worth a look.
	if *parts&part == 0 || part == webmcp.PartParameters {
		unknown := webmcp.Unknown{Part: part, Reason: why.Reason, Location: t.document.Locate(why.Span)}
		if parameter != nil {
			unknown.Parameter = new(parameter.Name)
		}
		t.Unknowns = append(t.Unknowns, unknown)
	}
	*parts |= part
	return true
}
