package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/webmcp"
)

var unreachableForm = &Rule{
	Name: "unreachable-form", Category: Schema, Severity: Error,
	Summary: "The browser never sees the tool form as a form",
	Fires: "A tool form stands inside another form or after one that isn't closed, so the parser drops its tag. " +
		"Or it is in `<noscript>`, SVG or MathML. It is a note in `<template>`, from which a script may add it.",
	Quiet: "Hidden forms, closed dialogs and declarative shadow roots, which all register.",
	Faulty: `<form action="/language">
<form toolname="search_help" tooldescription="Find articles in the help centre.">` + searchForm,
	mend: []string{`"/language">`, `"/language"></form>`},
	check: func(p *pass) {
		for _, omitted := range p.page.OmittedForms {
			found := problem{
				tool: omitted.Name, node: omitted.Node, notes: []string{omitted.Reason.Explain()},
				message: "the browser never registers " + toolPhrase(omitted.Name),
			}
			switch omitted.Reason {
			case webmcp.NestedForm:
				found.explain("%s is still open, so the parser drops this tag and gives that form its controls", p.cite("the form", omitted.Outer))
				found.help = "close the other form first; a control can join its form from elsewhere with the form attribute"
			case webmcp.InNoscript:
				found.help = "move it out of <noscript>: agents browse with scripts on"
			case webmcp.ForeignForm:
				found.help = "close the SVG or MathML before the form, or put the form in <foreignObject>"
			case webmcp.InTemplate:
				found.atMost, found.message = Note, toolPhrase(omitted.Name)+" registers only once a script adds it to the page"
				found.help = "check it with --browser"
			default:
				continue
			}
			p.report(found)
		}
	},
}

var omittedControl = &Rule{
	Name: "omitted-control", Category: Schema, Severity: Warning,
	Summary: "A control is left out of the tool",
	Fires: "A control's `form` attribute names no form, so it belongs to none. It is a note for the controls that an agent " +
		"can't fill: file inputs, read-only fields, custom elements and what their shadow roots hold.",
	Quiet: "Disabled and hidden controls; pages without a tool form; a template whose form may be in another file.",
	Faulty: `<form id="help" toolname="search_help" tooldescription="Find articles in the help centre.">` + searchForm + `
<label><input type="checkbox" name="archived" form="help-form"> Include archived articles</label>`,
	mend:     []string{"help-form", "help"},
	yieldsTo: []*Rule{uncallableTool},
	check: func(p *pass) {
		p.checkStrays()
		for _, tool := range p.declaredTools() {
			if tool.Kind == webmcp.FormTool {
				p.reportGroup(group{tool: tool.Name, instances: unfillable(tool), message: func(names []string) string {
					return fmt.Sprintf("the agent can't fill %s in %s", listed(names), toolPhrase(tool.Name))
				}, help: "if the agent needs it, offer a plain field; or say in the description that the user fills it in"})
			}
		}
	},
}

// controlName names an element in a message, by its name attribute if it has one.
func controlName(element *dom.Node) string {
	if name := element.Literal("name"); name != "" {
		return quote(name)
	}
	return "<" + element.Name + ">"
}

func (p *pass) checkStrays() {
	if len(p.page.Strays) == 0 {
		return
	}
	// A stray is taken for the tool that it lies in, that it names in some other way, or that is alone on the page.
	var forms []*compile.Tool
	called := map[string]*compile.Tool{}
	for _, tool := range p.declaredTools() {
		if tool.Kind == webmcp.FormTool {
			forms = append(forms, tool)
			for _, name := range wording.Distinct(tool.Name, tool.Node.Literal("name"), tool.Node.Literal("id")) {
				called[dom.Lower(name)] = tool
			}
		}
	}
	type target struct{ id, tool string }
	var strays grouped[target]
	for _, stray := range p.page.Strays {
		id := stray.Literal("form")
		tool := p.toolOf(stray.Closest("form"))
		if tool == nil {
			tool = called[dom.Lower(strings.Trim(id, "# "))]
		}
		if tool == nil && (len(forms) == 0 || !p.isHTML() || stray.Closest("form") != nil) {
			continue
		}
		if tool == nil && len(forms) == 1 {
			tool = forms[0]
		}
		one := instance{node: stray, span: stray.AttrSpan("form"), name: controlName(stray), note: "no form has the id " + quote(id)}
		if id == "" {
			one.atMost, one.note = Note, "an empty form attribute detaches a control"
		} else if first := p.byID(id); first != nil && !first.Is("form") {
			one.related = []Related{p.cite("the <"+first.Name+">", first)}
			one.note = fmt.Sprintf("the first element with the id %s is %s", quote(id), one.related[0])
		}
		key := target{id: id}
		if tool != nil {
			key.tool = tool.Name
		}
		strays.add(key, one)
	}
	for key, instances := range strays.each {
		p.reportGroup(group{
			tool: key.tool, instances: instances, help: "give the form attribute the id of the <form>, and keep that id unique",
			message: func(names []string) string {
				return fmt.Sprintf("%s %s %s to no form, so no tool has %s", plural(len(names), "control", "controls"), listed(names),
					plural(len(names), "belongs", "belong"), plural(len(names), "it", "them"))
			},
		})
	}
}

// unfillable returns the controls that a user can set in a tool's form and an agent can't.
func unfillable(tool *compile.Tool) []instance {
	var found []instance
	add := func(element *dom.Node, why string) {
		found = append(found, instance{node: element, span: element.AttrSpan("name"), name: controlName(element), note: why, atMost: Note})
	}
	for _, omission := range tool.Omitted {
		element := omission.Control.Node
		if omission.Reason == webmcp.FileInput || omission.Reason == webmcp.ReadOnly && omission.Control.Key != "" && !switchedOnByMistake(element, "readonly") {
			add(element, omission.Reason.Explain())
		}
	}
	tool.Node.Walk(func(below *dom.Node) bool {
		if below.Kind != dom.Element {
			return true
		}
		// An icon has a name too, and a wrapper leaves the work to the control in it.
		isCustom := strings.Contains(below.Name, "-") && !strings.Contains(below.Name, "icon") && (below.Attr("name") != nil || hasParamDescription(below))
		if isCustom && !holdsField(below.Children) {
			add(below, "the browser makes no parameter of a custom element")
		} else if below.Shadow != nil && holdsField(below.Shadow.Children) {
			add(below, "a form doesn't own the controls in a shadow root")
		}
		return !isCustom
	})
	slices.SortStableFunc(found, func(a, b instance) int { return a.span.Start - b.span.Start })
	return found
}

func holdsField(nodes []*dom.Node) bool {
	return slices.ContainsFunc(nodes, func(n *dom.Node) bool {
		return !n.Is("form") && (n.Is("input") || n.Is("select") || n.Is("textarea") || holdsField(n.Children))
	})
}

var uncallableTool = &Rule{
	Name: "uncallable-tool", Category: Schema, Severity: Error,
	Summary: "Every call of the tool fails",
	Fires: "The form has neither `toolautosubmit` nor a submit button. Or it has autosubmit and a required, empty control that " +
		"the agent can't fill, so validation fails. It is a warning where the button starts disabled, since the browser " +
		"looks for it before it fills in the form, and where a custom element may add one.",
	Quiet: "Autosubmit without a button; forms with a component or an include that may hold the button.",
	Faulty: `<form toolname="search_help" tooldescription="Find articles in the help centre.">
  <label>Keywords <input name="q"></label>
  <button type="button">Search</button>
</form>`,
	mend:     []string{` type="button"`, ""},
	yieldsTo: []*Rule{unnamedControl, nameCollision, droppedAttribute},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		switch {
		case tool.Kind != webmcp.FormTool || !tool.Knows(webmcp.PartAutosubmit) || p.misspelt(tool.Node, "toolautosubmit"):
		case tool.Autosubmit:
			p.checkRequiredOmissions(tool)
		case tool.SubmitButton() == nil && tool.Knows(webmcp.PartParameters):
			p.checkMissingButton(tool)
		}
	}),
}

func (p *pass) checkMissingButton(tool *compile.Tool) {
	found := problem{
		tool: tool.Name, node: tool.Node,
		message: fmt.Sprintf("every call of %s fails, because its form has no submit button", toolPhrase(tool.Name)),
		notes:   []string{"without toolautosubmit the browser needs a button for the user to press"},
		help:    `add <button type="submit">, or toolautosubmit if the form only reads`,
	}
	for _, control := range tool.Controls {
		element := control.Node
		switch _, unknownType := element.Value("type"); {
		case unknownType != nil && (element.Is("input") || element.Is("button")), control.Submits() && switchedOnByMistake(element, "disabled"):
			return
		case control.Submits() && found.atMost == Off:
			found.atMost, found.node, found.span = Warning, element, element.AttrSpan("disabled")
			found.message = fmt.Sprintf("calls of %s fail while its submit button is disabled", toolPhrase(tool.Name))
			found.notes, found.related = []string{"the browser looks for an enabled button before it fills in the form"}, nil
			found.help = "leave the button enabled, and let required and pattern guard the form"
		case found.atMost == Off && element.Is("button") && keyword(element, "type") == "button" && element.Widget == nil:
			found.explain(`%s has type="button", which doesn't submit`, p.cite("the button", element))
		}
	}
	for below := range tool.Node.All() {
		switch {
		case found.atMost != Off || below.Kind != dom.Element:
		case strings.Contains(below.Name, "-") && (keyword(below, "type") == "submit" || strings.HasSuffix(below.Name, "-submit")):
			found.atMost = Warning
			found.explain("%s doesn't count, unless its script adds a real button to the form", p.cite("<"+below.Name+">", below))
		case below.Attr("form") != nil && p.controlOf(below) == nil && (below.Is("button") || keyword(below, "type") == "submit"):
			found.explain("the form attribute of %s doesn't name this form", p.cite("the button", below))
			found.also = append(found.also, below)
		}
	}
	// A page that includes this one may add a button that names the form.
	if found.atMost == Off && !p.isHTML() && tool.Node.Attr("id") != nil && len(found.also) == 0 && !p.isWholePage() {
		found.atMost = Note
	}
	p.report(found)
}

// isWholePage reports whether the file writes its own body element, as a partial doesn't.
func (p *pass) isWholePage() bool {
	body := p.page.Document.Root.Below(func(n *dom.Node) bool { return n.Is("body") })
	return body != nil && body.Span.End > 0
}

// validates reports whether a call is certain to run constraint validation.
func validates(tool *compile.Tool) bool {
	button := tool.SubmitButton()
	return tool.Node.Attr("novalidate") == nil && tool.Node.Spread == nil &&
		(button == nil || button.Node.Attr("formnovalidate") == nil && button.Node.Spread == nil)
}

func (p *pass) checkRequiredOmissions(tool *compile.Tool) {
	var blockers []instance
	for _, omission := range tool.Omitted {
		control := omission.Control
		element := control.Node
		required, _ := element.Has("required")
		isEmpty := element.Attr("value") == nil && len(element.Children) == 0
		if control.IsCheckable() {
			isEmpty = control.Type == "checkbox" && element.Attr("checked") == nil
		}
		isValidated := omission.Reason == webmcp.FileInput || (omission.Reason == webmcp.Unnamed || omission.Reason == webmcp.NameCollision) &&
			control.IsField() && control.Type != "range" && control.Type != "color"
		if required && isEmpty && isValidated && !control.Uncertain && !switchedOnByMistake(element, "required") {
			blockers = append(blockers, instance{node: element, span: element.AttrSpan("required"), name: controlName(element), note: omission.Reason.Explain()})
		}
	}
	if validates(tool) {
		p.reportGroup(group{
			tool: tool.Name, instances: blockers, help: "remove toolautosubmit, so that the user can complete the form",
			message: func(names []string) string {
				return fmt.Sprintf("every call of %s fails, because the agent can't fill the required %s", toolPhrase(tool.Name), listed(names))
			},
		})
	}
}
