package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/lint/internal/lexicon"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

var missingParamDescription = &Rule{
	Name: "missing-param-description", Category: Naming, Severity: Warning, Fix: UnsafeFix,
	Summary: "A parameter has no description",
	Fires: "The schema gives a parameter no description. The browser takes one from `toolparamdescription`, a `<label>` or " +
		"`aria-description`, and for a group of radios or checkboxes only from `toolparamdescription` on its `<fieldset>`. " +
		"The fix copies text that the browser doesn't read: `aria-label`, `aria-labelledby`, `placeholder`, `title` or the legend. " +
		"It is a note where each name, as `email` does, or each name with its choices says it all.",
	Quiet: "A control with a label; a date, which the browser describes itself; a label that a component or an include may add.",
	Faulty: `<form toolname="search_help" tooldescription="Find articles in the help centre.">
  <input name="q" placeholder="Keywords">
  <button>Search</button>
</form>`,
	mend:     []string{`"Keywords"`, `"Keywords" toolparamdescription="Keywords"`},
	yieldsTo: []*Rule{invisibleParam, ignoredDescription},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		var missing []instance
		var untied grouped[source.Span]
		isPlain := true
		for _, parameter := range tool.Parameters {
			node := parameterElement(tool, parameter)
			if p.undescribed(tool, parameter) && (!p.leftToVagueName(parameter) || p.levelOf(vagueName, tool.Name, node) == Off) {
				one := instance{node: node, span: parameter.Span, name: parameter.Name, help: `add "description" to the property`}
				if tool.Kind == webmcp.FormTool {
					p.explainUndescribed(parameter, &one)
				} else if tool.Call.Tool.Get("inputSchema").Get("properties").Get(parameter.Name).IsFromZod {
					one.help = `add .describe("…") to its schema`
				}
				isPlain = isPlain && explainsItself(parameter)
				if label := sharedUntiedLabel(parameter); label != nil {
					one.span, one.note, one.edits = label.Place(), "", nil
					one.related = []Related{{p.page.Document.Locate(parameter.Span), usedHere}}
					untied.add(one.span, one)
				} else {
					missing = append(missing, one)
				}
			}
		}
		// One finding names them all, so it is a note only if none needs a description.
		leveled := func(instances []instance) []instance {
			for i := 0; isPlain && i < len(instances); i++ {
				instances[i].atMost = Note
			}
			return instances
		}
		for _, instances := range untied.each {
			p.reportGroup(group{
				tool: tool.Name, instances: leveled(instances), help: "give it a for attribute with the control's id, or put the control inside it",
				message: func([]string) string {
					return "this label belongs to no control, so the parameters beside it have no description"
				},
			})
		}
		p.reportGroup(group{
			tool: tool.Name, instances: leveled(missing), fixTitle: "Add " + paramDescription,
			message: aboutParams(tool, "has no description", "have no description"),
		})
	}),
}

var plainNameWords = lexicon.PlainList("plain-name")

// explainsItself reports whether an agent knows what a parameter takes without a description.
func explainsItself(parameter *compile.Parameter) bool {
	words := lexicon.Words(parameter.Name)
	var choices []string
	for _, value := range slices.Concat(parameter.Schema.Array("enum"), parameter.Schema.Object("items").Array("enum")) {
		choices = append(choices, schema.Format(value))
	}
	for _, choice := range parameter.Choices {
		choices = append(choices, choice.Title)
	}
	isWord := func(choice string) bool {
		return strings.ContainsFunc(choice, func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.So) }) // or an emoji
	}
	return plainNameWords.Has(strings.Join(words, " ")) ||
		len(parameter.Name) > 2 && !lexicon.MadeOf(words, fieldWords, numberedFieldWords) && slices.ContainsFunc(choices, isWord)
}

// undescribed reports whether a named parameter is certain to have no description, for no slip that is reported already.
func (p *pass) undescribed(tool *compile.Tool, parameter *compile.Parameter) bool {
	if tool.Call != nil && tool.Call.IsGenerated {
		return false
	}
	if parameter.Description != "" || parameter.Name == "" || !parameter.Knows(webmcp.PartDescription) {
		return false
	}
	// A script's schema has other ways to say what a property is.
	if parameter.Schema.Get("title") != nil || parameter.Schema.Get("$ref") != nil {
		return false
	}
	return !p.misspelt(parameter.Fieldset, paramDescription) && !slices.ContainsFunc(parameter.Controls, func(control *compile.Control) bool {
		if face := p.faceOf(control); face != nil && hasParamDescription(face.Node) {
			return true
		}
		return p.misspelt(control.Node, paramDescription) || p.claims[claim{ignoredDescription.Name, control.Node}]
	})
}

// unusedText is text that describes a parameter to people, and that the browser doesn't pass on.
type unusedText struct {
	// source is the attribute or element that has it.
	source, text string
}

func (p *pass) unusedTextOf(parameter *compile.Parameter) unusedText {
	control := parameter.Controls[0].Node
	element, fieldset := control, control.Closest("fieldset")
	if len(parameter.Controls) > 1 {
		element, fieldset = parameter.Fieldset, parameter.Fieldset
	}
	if fieldset != nil && p.soleParameter(fieldset) != parameter {
		if fieldset = nil; element != control {
			element = nil
		}
	}
	if element == nil {
		return unusedText{}
	}
	for _, attr := range [...]string{"aria-label", "aria-labelledby", "placeholder", "title"} {
		text := element.Literal(attr)
		if attr == "aria-labelledby" {
			text = p.textOfIDs(text)
		}
		if text = wording.Squeeze(text); strings.ContainsFunc(text, isWordCharacter) {
			return unusedText{attr, text}
		}
	}
	if text := strings.TrimRight(wording.OfLegend(fieldset), " *:："); strings.ContainsFunc(text, isWordCharacter) {
		return unusedText{source: "<legend>", text: text}
	}
	return unusedText{}
}

// textOfIDs joins the text of elements in a form, or returns "" if any can't be had or it is too long to describe a parameter.
func (p *pass) textOfIDs(ids string) string {
	var joined strings.Builder
	for id := range strings.FieldsSeq(ids) {
		element := p.byID(id)
		if element == nil || element.Closest("form") == nil {
			return ""
		}
		text := p.textsByID.Get(id, func() string { return wording.OfElement(element) })
		if text == "" || joined.Len()+len(text) > wording.LongestCaption {
			return ""
		}
		joined.WriteString(text + " ")
	}
	return joined.String()
}

// soleParameter returns the parameter of a fieldset that holds the fields of one and no other, or nil.
func (p *pass) soleParameter(fieldset *dom.Node) *compile.Parameter {
	return p.soleParameters.Get(fieldset, func() (sole *compile.Parameter) {
		for below := range fieldset.All() {
			control := p.controlOf(below)
			if control != nil && control.Parameter != nil && sole == nil {
				sole = control.Parameter
			}
			if below.HidesMarkup() || control != nil && control.Parameter != sole && (control.Parameter != nil || control.IsField() && !control.Disabled) {
				return nil
			}
		}
		return sole
	})
}

func (p *pass) explainUndescribed(parameter *compile.Parameter, one *instance) {
	target, found := one.node, p.unusedTextOf(parameter)
	one.help = "add a <label> or " + paramDescription
	if found.text != "" {
		one.note = "the browser doesn't read " + found.source
	}
	if len(parameter.Controls) > 1 {
		target = parameter.Fieldset
		one.help = "add " + paramDescription + " to the group's <fieldset>"
		if target == nil || p.soleParameter(target) != parameter {
			one.help = "put the group in a <fieldset> of its own with " + paramDescription
		}
		if found.text == "" {
			one.note = "the labels in a group name its choices, and only its <fieldset> can describe it"
		}
	} else if fault := p.labelFault(parameter.Controls[0]); fault != "" {
		one.note = fault
	}
	if widget := parameter.Controls[0].Node.Widget; widget != nil {
		one.note, one.help = "the agent gets a hidden control of "+widget.Name+", which no label reaches", widget.HowToDescribe
	}
	if found.text != "" {
		one.edits = p.setAttr(target, paramDescription, found.text)
	}
}

// labelBeside returns the label around a control or just before it, or nil.
func labelBeside(control *compile.Control) *dom.Node {
	label := control.Node.Closest("label")
	if siblings := control.Node.Parent.Children; label == nil && len(siblings) <= 16 {
		for _, before := range siblings[:max(slices.Index(siblings, control.Node), 0)] {
			if before.Is("label") && !holdsField(before.Children) {
				label = before
			} else if before.Name != "" && !before.Is("br") {
				label = nil
			}
		}
	}
	return label
}

// sharedUntiedLabel returns the label beside a parameter's control if it lacks "for" by the fault of a shared part, or nil.
func sharedUntiedLabel(parameter *compile.Parameter) *dom.Node {
	if len(parameter.Controls) != 1 || parameter.Controls[0].Node.Widget != nil {
		return nil
	}
	control := parameter.Controls[0]
	label := labelBeside(control)
	if label == nil || label.Attr("for") != nil || control.Node.Within(label) || !source.IsElsewhere(label.Place()) {
		return nil
	}
	return label
}

// labelFault says why a label that seems to be the control's gives it no text, or returns "".
func (p *pass) labelFault(control *compile.Control) string {
	if len(control.Labels) > 0 {
		return "its label has no text"
	}
	label := labelBeside(control)
	if label == nil {
		return ""
	}
	switch target, unknown := label.Value("for"); {
	case unknown != nil:
		return ""
	case label.Attr("for") != nil && target == control.Node.Literal("id") && target != "":
		return fmt.Sprintf("its label goes to an earlier element with the id %s", quote(target))
	case p.controlOf(p.byID(target)) != nil && !control.Node.Within(label):
		return ""
	case label.Attr("for") != nil:
		return fmt.Sprintf("the label beside it has for=%s, which is not its id", quote(target))
	case control.Node.Within(label):
		return "a label describes only the first control or button in it"
	}
	return "the label before it has no for attribute"
}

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
