package lint

import (
	"fmt"
	"slices"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/webmcp"
)

var ignoredDescription = &Rule{
	Name: "ignored-description", Category: Naming, Severity: Warning, Fix: SafeFix,
	Summary: "`toolparamdescription` stands where the browser doesn't read it",
	Fires: "The attribute is on a member of a group of radios or checkboxes, on a fieldset that is not the nearest around a group, " +
		"or on a button, an option or a file input. The fix moves it to the group's own fieldset, or from a fieldset to its one " +
		"undescribed control. It is a note where the parameter gets the same text anyway.",
	Quiet: "A lone radio or checkbox; disabled controls; groups whose size a template decides.",
	Faulty: `<form toolname="quote_delivery" tooldescription="Show what delivery would cost.">
  <fieldset>
    <label><input type="radio" name="speed" value="standard" toolparamdescription="Delivery speed"> Standard</label>
    <label><input type="radio" name="speed" value="express"> Express</label>
  </fieldset>
  <button>Show the price</button>
</form>`,
	mend: []string{` toolparamdescription="Delivery speed"`, "", "<fieldset", `<fieldset toolparamdescription="Delivery speed"`},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		read := map[*dom.Node]bool{}
		var members, others []instance
		for _, parameter := range tool.Parameters {
			read[parameter.Fieldset] = true
			if len(parameter.Controls) > 1 && parameter.Knows(webmcp.PartType|webmcp.PartDescription) {
				members = append(members, p.describedMembers(parameter)...)
			}
			if i := slices.IndexFunc(parameter.Choices, func(c compile.Choice) bool { return c.Node.Is("option") && hasParamDescription(c.Node) }); i >= 0 {
				others = append(others, ignoredOn(parameter.Choices[i].Node, "an option's text is all that the agent gets of it", "put it in the option's text"))
			}
		}
		for _, control := range tool.Controls {
			switch {
			case !hasParamDescription(control.Node), control.IsField(), control.Type == "hidden", read[control.Node]:
			case control.Node.Widget != nil && control.Node.Is("button"):
				widget := control.Node.Widget
				others = append(others, ignoredOn(control.Node, widget.Name+" doesn't pass it on to its control", widget.HowToDescribe))
			case control.Type != "fieldset":
				others = append(others, ignoredOn(control.Node, "this "+controlPhrase(control)+" gives no parameter", "move the text to tooldescription"))
			case p.seesAllOf(control.Node):
				others = append(others, p.describedFieldset(control.Node))
			}
		}
		const title = "Move " + paramDescription
		p.reportGroup(group{tool: tool.Name, instances: members, fixTitle: title, message: func(names []string) string {
			return fmt.Sprintf("the browser ignores %s on the members of %s %s in %s", paramDescription,
				plural(len(names), "group", "groups"), quoteAll(names), toolPhrase(tool.Name))
		}})
		p.reportGroup(group{tool: tool.Name, instances: others, fixTitle: title, message: func(names []string) string {
			return fmt.Sprintf("the browser ignores %s on %s in %s", paramDescription, listed(names), toolPhrase(tool.Name))
		}})
	}),
}

func hasParamDescription(element *dom.Node) bool {
	attr := element.Attr(paramDescription)
	return attr != nil && attr.Value != ""
}

func ignoredOn(element *dom.Node, note, help string) instance {
	return instance{node: element, span: element.AttrSpan(paramDescription), name: "<" + element.Name + ">", note: note, help: help}
}

// describedMembers returns an instance at the first member of a group that has a description, if any has.
func (p *pass) describedMembers(parameter *compile.Parameter) []instance {
	var described []*dom.Node
	for _, control := range parameter.Controls {
		if hasParamDescription(control.Node) {
			described = append(described, control.Node)
		}
	}
	if described == nil {
		return nil
	}
	one := ignoredOn(described[0], "a group takes its description only from its <fieldset>", "move it to the group's <fieldset>")
	one.name = parameter.Name
	text := described[0].Literal(paramDescription)
	agree := text != "" && !slices.ContainsFunc(described, func(n *dom.Node) bool { return n.Literal(paramDescription) != text })
	switch fieldset := parameter.Fieldset; {
	case agree && text == parameter.Description:
		one.atMost, one.help = Note, "remove it; the <fieldset> has the same text"
		one.edits = p.moveDescription(described, nil)
	case parameter.Description != "":
		one.help = "put what it says of one choice in that choice's label"
	case fieldset == nil || p.soleParameter(fieldset) != parameter:
		one.help = "put the group in a <fieldset> of its own, and move it there"
	case agree:
		one.edits = p.moveDescription(described, fieldset)
	default:
		one.help = "describe the group on its <fieldset>, and each choice in its label"
	}
	return []instance{one}
}

// seesAllOf reports whether it is certain that no group reads the fieldset, now or once its controls are mended or enabled.
func (p *pass) seesAllOf(fieldset *dom.Node) bool {
	holdsField := false
	for below := range fieldset.All() {
		control := p.controlOf(below)
		isCheckable := control != nil && (control.IsCheckable() || control.Type == "")
		if below.HidesMarkup() || isCheckable && (control.Parameter == nil || control.Key == "" || control.Uncertain) {
			return false
		}
		holdsField = holdsField || control != nil && control.IsField()
	}
	return holdsField // A script fills an empty one.
}

func (p *pass) describedFieldset(fieldset *dom.Node) instance {
	one := ignoredOn(fieldset, "a fieldset describes only a group of two or more radios or checkboxes, and only the nearest one does",
		"describe each control itself")
	parameter := p.soleParameter(fieldset)
	if parameter == nil {
		return one
	}
	target := parameter.Controls[0].Node
	if wording.OwnDescription(parameter) == "" {
		p.claim(p.rule.Name, target)
	}
	one.help = "move it to the control"
	if len(parameter.Controls) > 1 {
		target, one.help = parameter.Fieldset, "move it to the fieldset that is nearest around the whole group"
	}
	switch text := fieldset.Literal(paramDescription); {
	case target == nil || !target.Within(fieldset) || !parameter.Knows(webmcp.PartDescription) || text == "":
	case text == wording.OwnDescription(parameter):
		one.atMost, one.help = Note, "remove it; the parameter has the same text"
		one.edits = p.moveDescription([]*dom.Node{fieldset}, nil)
	case wording.OwnDescription(parameter) == "" && !hasParamDescription(parameter.Controls[0].Node):
		one.edits = p.moveDescription([]*dom.Node{fieldset}, target)
	}
	return one
}

// moveDescription returns the edits that take the attribute from some elements and, unless that is nil, put it on another.
func (p *pass) moveDescription(from []*dom.Node, to *dom.Node) []source.Edit {
	var edits []source.Edit
	if to != nil {
		edits = p.setAttr(to, paramDescription, from[0].Literal(paramDescription))
		if edits == nil || to.Spread != nil || p.claims[claim{"moved to", to}] {
			return nil
		}
		p.claim("moved to", to)
	}
	for _, element := range from {
		removal := p.removeAttr(element, paramDescription)
		if removal == nil || to != nil && !element.Branch.Covers(to.Branch) || p.sharesTag(element) {
			return nil
		}
		edits = append(edits, removal...)
	}
	return edits
}
