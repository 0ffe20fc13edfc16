package compile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/webmcp"
)

// DateHint is the sentence that the browser adds to the description of every date.
const DateHint = "Dates MUST be provided in 'YYYY-MM-DD' format."

func (c *formCompiler) describe(p *Parameter, fields []member) {
	first := fields[0]
	if !p.Knows(webmcp.PartDescription) ||
		first.IsCheckable() && c.markUnknown(p, webmcp.PartDescription, c.unknownGroupSize(fields)) {
		return
	}
	var text string
	var why *dom.Unknown
	if len(fields) == 1 {
		text, p.DescriptionSpan, why = c.controlDescription(first)
	} else if p.Fieldset, why = c.groupFieldset(fields); p.Fieldset != nil {
		text, why = p.Fieldset.Value("toolparamdescription")
		p.DescriptionSpan = p.Fieldset.AttrSpan("toolparamdescription")
	}
	// A computed type may be a date, or hidden and so without labels.
	if c.markUnknown(p, webmcp.PartDescription, cmp.Or(why, first.unknownType)) {
		return
	}
	switch {
	case first.Type != "date":
		p.Description = text
	case text == "":
		p.Description = DateHint
	default:
		p.Description = text + " (" + DateHint + ")"
	}
}

func (c *formCompiler) controlDescription(control member) (string, source.Span, *dom.Unknown) {
	element := control.Node
	if text, why := element.Value("toolparamdescription"); text != "" || why != nil {
		return text, element.AttrSpan("toolparamdescription"), why
	}
	text, why := c.label(control)
	if why != nil {
		return "", source.Span{}, why
	}
	if text != "" {
		return text, control.Labels[0].Span, nil
	}
	text, why = element.Value("aria-description")
	return text, element.AttrSpan("aria-description"), why
}

// label returns the control's label text, or why that can't be known.
func (c *formCompiler) label(control member) (string, *dom.Unknown) {
	element := control.Node
	if why := c.tree.unknownLabels[element]; why != nil {
		return "", why
	}
	if len(control.Labels) > 0 {
		return labelText(control.Control)
	}
	if control.slot != nil {
		return "", control.slot.Hole()
	}
	id, why := element.Value("id")
	if isGenerated(element.Attr("id")) {
		why = nil
	}
	switch holes := c.tree.holes[c.Node]; {
	case id == "" && why == nil:
		return "", nil
	case len(holes) > 0:
		return "", cmp.Or(why, &dom.Unknown{Reason: "its label may be in markup that is inserted here", Span: holes[0].Span})
	case why == nil:
		return "", c.tree.unplacedLabel
	case c.tree.hasLabelFor, c.tree.unplacedLabel != nil:
		return "", why
	}
	return "", nil
}

func labelText(control *Control) (string, *dom.Unknown) {
	texts := make([]string, len(control.Labels))
	for i, label := range control.Labels {
		text, why := label.TextContent(isLabelable)
		if why = cmp.Or(why, label.Branch.Beyond(control.Node.Branch)); why != nil {
			return "", why
		}
		texts[i] = trim(text)
	}
	return strings.Join(texts, "; "), nil
}

// groupFieldset climbs from the members' lowest common ancestor to the first
// fieldset, giving up at the form. A component on the way may render one.
func (c *formCompiler) groupFieldset(fields []member) (*dom.Node, *dom.Unknown) {
	// The members are in tree order, so what holds the first and the last holds all.
	first, last := fields[0].Node, fields[len(fields)-1].Node
	if why := unknownFieldset(fields); why != nil {
		return nil, why
	}
	holdsLast := map[*dom.Node]bool{}
	for above := range last.Ancestors() {
		holdsLast[above] = true
	}
	for above := range first.Ancestors() {
		switch {
		case !holdsLast[above]:
		case above == c.Node:
			return nil, nil
		case above.Is("fieldset"):
			if why := above.Branch.Beyond(first.Branch); why != nil {
				return nil, why
			}
			// A group spans all the copies of a repeated fieldset.
			if above.Branch.Repeats(c.Node.Branch) {
				return nil, above.Branch.Beyond(c.Node.Branch)
			}
			return above, nil
		case above.Kind == dom.Component:
			return nil, above.Hole()
		}
	}
	return nil, nil
}

// unknownFieldset returns why rendering may change the fieldset of a group: its members
// lie in different fieldsets, and the first or the last of them may be missing.
func unknownFieldset(fields []member) *dom.Unknown {
	first, last := fields[0], fields[len(fields)-1]
	why := cmp.Or(first.unknownBranch, first.unknownState, last.unknownBranch, last.unknownState)
	if why == nil || sameFate(fields) {
		return nil
	}
	fieldset := first.Node.Closest("fieldset")
	if slices.ContainsFunc(fields, func(m member) bool { return m.Node.Closest("fieldset") != fieldset }) {
		return why
	}
	return nil
}
