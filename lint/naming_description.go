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
		atMost := Note // One finding names them all, so it is a note only if none needs a description.
		for _, parameter := range tool.Parameters {
			node := parameterElement(tool, parameter)
			if p.undescribed(tool, parameter) && (!p.leftToVagueName(parameter) || p.levelOf(vagueName, tool.Name, node) == Off) {
				one := instance{node: node, span: parameter.Span, name: parameter.Name, help: `add "description" to the property`}
				if tool.Kind == webmcp.FormTool {
					p.explainUndescribed(parameter, &one)
				} else if tool.Call.Tool.Get("inputSchema").Get("properties").Get(parameter.Name).IsFromZod {
					one.help = `add .describe("…") to its schema`
				}
				if atMost == Note && !explainsItself(parameter) {
					atMost = Off
				}
				if label := sharedUntiedLabel(parameter); label != nil {
					one.span, one.note, one.edits = label.Place(), "", nil
					one.related = []Related{{p.page.Document.Locate(parameter.Span), usedHere}}
					untied.add(one.span, one)
				} else {
					missing = append(missing, one)
				}
			}
		}
		for _, instances := range untied.each {
			p.reportGroup(group{
				tool: tool.Name, instances: instances, atMost: atMost, help: "give it a for attribute with the control's id, or put the control inside it",
				message: func([]string) string {
					return "this label belongs to no control, so the parameters beside it have no description"
				},
			})
		}
		p.reportGroup(group{
			tool: tool.Name, instances: missing, atMost: atMost, fixTitle: "Add " + paramDescription,
			message: aboutParams(tool, "has no description", "have no description"),
		})
	}),
}

var plainNameWords = lexicon.PlainList("plain-name")

// explainsItself reports whether an agent knows what a parameter takes without a description.
func explainsItself(parameter *compile.Parameter) bool {
	words := lexicon.Words(parameter.Name)
	var choices []string
	for _, value := range wording.Enum(parameter.Schema) {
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
