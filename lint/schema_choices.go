package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/lint/internal/lexicon"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/webmcp"
)

// example wraps the controls of a rule's example in a form.
func example(name, description, controls string) string {
	return `<form toolname="` + name + `" tooldescription="` + description + `">
  ` + controls + `
  <button>Search</button>
</form>`
}

const findShirts = "Find shirts in the shop."

// choiceParameters returns a form's named parameters that offer choices.
func choiceParameters(tool *compile.Tool) []*compile.Parameter {
	return slices.DeleteFunc(slices.Clone(tool.Parameters), func(p *compile.Parameter) bool {
		return len(p.Controls) == 0 || p.Name == "" || !p.Knows(webmcp.PartType) ||
			p.Controls[0].Type != "select" && !p.Controls[0].IsCheckable()
	})
}

var promptWords = lexicon.PlainList("prompt")

var ambiguousChoices = &Rule{
	Name: "ambiguous-choices", Category: Schema, Severity: Warning,
	Summary: "The agent can't tell a parameter's choices apart",
	Fires: "Different choices have one value, or grouped radios or checkboxes have no `value` and so all send `on`. " +
		"It is a note for a choice that is listed twice, for a `<select>` with nothing to choose until a script fills it, " +
		"for options that only `label` or their `<optgroup>` tells apart, and for a checkbox list that became a boolean.",
	Quiet: "Disabled separators; options in different arms of a template's conditional.",
	Faulty: example("find_shirts", findShirts, `<fieldset toolparamdescription="Sleeve length">
    <label><input type="radio" name="sleeve"> Short</label>
    <label><input type="radio" name="sleeve"> Long</label>
  </fieldset>`),
	mend: []string{"> Short", ` value="short"> Short`, "> Long", ` value="long"> Long`},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		var found []instance
		switchedOff := map[string]bool{}
		for _, omission := range tool.Omitted {
			if omission.Reason == webmcp.Disabled && omission.Control.Type == "checkbox" {
				switchedOff[omission.Control.Key] = true
			}
		}
		for _, parameter := range choiceParameters(tool) {
			one := repeatedValue(parameter)
			if one.note == "" {
				one = unclearChoices(parameter, switchedOff[parameter.Name])
			}
			if one.name = parameter.Name; one.note != "" {
				found = append(found, one)
			}
		}
		p.reportGroup(group{tool: tool.Name, instances: found, message: aboutParams(tool, "has unclear choices", "have unclear choices")})
	}),
}

// repeatedValue returns the gravest case of choices that share a value, or an instance without a note.
func repeatedValue(parameter *compile.Parameter) (mild instance) {
	firsts := make(map[string]compile.Choice, len(parameter.Choices))
	for _, choice := range parameter.Choices {
		first, repeated := firsts[choice.Value]
		one := instance{node: choice.Node, span: choice.Node.AttrSpan("value"), help: "give each choice a value of its own"}
		switch together := repeated && (first.Node.Branch.Covers(choice.Node.Branch) || choice.Node.Branch.Covers(first.Node.Branch)); {
		case choice.Node.Is("input") && choice.Node.Attr("value") == nil && len(parameter.Controls) > 1:
			one.note = `a radio or checkbox without a value sends "on", whatever its label says`
			return one
		case isUnavailable(choice.Node):
		case !repeated:
			firsts[choice.Value] = choice
		case !together || !parameter.Knows(webmcp.PartChoiceTitles) && choice.Node.Is("option"):
		// Placeholders all mean nothing, and countries share dialling codes.
		case wording.Squeeze(first.Title) == wording.Squeeze(choice.Title) && choice.Title != "", isDiallingCode(choice),
			choice.Node.Is("option") && (choice.Value == "" || promptWords.Starts(lexicon.Words(first.Title))):
			one.atMost, one.note, one.help = Note, "the value "+quote(choice.Value)+" is listed twice", "list it once"
			if mild.note == "" {
				mild = one
			}
		default:
			one.note = fmt.Sprintf("%s and %s both have the value %s", quote(wording.Squeeze(first.Title)), quote(wording.Squeeze(choice.Title)), quote(choice.Value))
			return one
		}
	}
	return mild
}

func isDiallingCode(choice compile.Choice) bool {
	digits := strings.TrimPrefix(choice.Value, "+")
	return digits != "" && lexicon.IsNumber(digits) && (digits != choice.Value || strings.Contains(choice.Title, "+"+digits))
}

// unclearChoices returns a note on choices that lack what people see, or an instance without a note.
func unclearChoices(parameter *compile.Parameter, hasDisabledBoxes bool) instance {
	control := parameter.Controls[0]
	one := instance{node: control.Node, span: parameter.Span, atMost: Note}
	switch {
	case control.Type == "checkbox" && len(parameter.Controls) == 1 && (hasDisabledBoxes || strings.HasSuffix(parameter.Name, "[]")):
		one.note, one.help = "with one enabled box the list is a boolean, and with more it is an array", "use <select multiple>, which is always an array"
	case control.Type != "select" || !parameter.Knows(webmcp.PartChoices|webmcp.PartChoiceTitles):
	case !slices.ContainsFunc(parameter.Choices, func(choice compile.Choice) bool { return choice.Value != "" }):
		one.note, one.help = "it has nothing to choose, and the schema may miss options that a script adds", "render the options with the page"
	default:
		groups := make(map[string]*dom.Node, len(parameter.Choices))
		for _, choice := range parameter.Choices {
			title, group := strings.TrimSpace(choice.Title), choice.Node.Parent
			if title == "" && choice.Node.Literal("label") != "" && choice.Value != "" {
				one.note, one.help = "the browser doesn't read an option's label attribute", "write the label as the option's text"
			} else if other := groups[title]; other != nil && other != group && other.Is("optgroup") && group.Is("optgroup") {
				one.note, one.help = "two options are called "+quote(title)+", and the browser doesn't read their <optgroup>", "put the group's name in the option's text"
			}
			groups[title] = group
		}
	}
	return one
}

// isUnavailable reports whether people can't pick an option.
func isUnavailable(option *dom.Node) bool {
	has := func(element *dom.Node, attr string) bool { present, _ := element.Has(attr); return present }
	return option.Is("option") && (has(option, "disabled") || has(option, "hidden") || option.Parent.Is("optgroup") && has(option.Parent, "disabled"))
}

var unusableChoice = &Rule{
	Name: "unusable-choice", Category: Schema, Severity: Note,
	Summary: "A placeholder or disabled option is offered as valid",
	Fires: "The browser lists every option, also \"Choose one\" and those that are disabled or hidden. " +
		"A disabled one submits nothing, even in a required `<select>`.",
	Quiet: "An empty value that is a real choice in an optional `<select>`, such as \"Any size\".",
	Faulty: example("find_shirts", findShirts, `<label>Size <select name="size">
    <option>M</option>
    <option disabled>L</option>
  </select></label>`),
	mend:     []string{"    <option disabled>L</option>\n", ""},
	yieldsTo: []*Rule{ambiguousChoices},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		var found []instance
		for _, parameter := range choiceParameters(tool) {
			for _, choice := range parameter.Choices {
				if why := whyUnusable(parameter, choice); why != "" {
					one := instance{node: parameter.Controls[0].Node, span: choice.Node.Place(), name: parameter.Name}
					one.note, one.help = quote(wording.Squeeze(choice.Title))+why, "leave the option out, or say in the description not to choose it"
					if widget := one.node.Widget; widget != nil && choice.Value == "" {
						one.span, one.help = parameter.Span, "give "+widget.Name+" a value to start with"
					}
					found = append(found, one)
					break
				}
			}
		}
		p.reportGroup(group{
			tool: tool.Name, instances: found,
			message: aboutParams(tool, "offers a choice that can't be used", "offer choices that can't be used"),
		})
	}),
}

func whyUnusable(parameter *compile.Parameter, choice compile.Choice) string {
	switch unavailable := isUnavailable(choice.Node); {
	case !choice.Node.Is("option"):
	case choice.Value == "" && (parameter.Required || unavailable || promptWords.In(lexicon.Words(choice.Title))):
		return " is a placeholder"
	case unavailable:
		return " is disabled or hidden"
	}
	return ""
}

var groupedMultiSelect = &Rule{
	Name: "grouped-multi-select", Category: Schema, Severity: Error,
	Summary: "Chromium submits the wrong options of a grouped `<select multiple>`",
	Fires: "A `<select multiple>` has an `<optgroup>` or `<hr>` before one of its options. Chromium counts these as options " +
		"when it applies the agent's choice, so it selects an earlier option, or none.",
	Quiet: "A `<select>` without `multiple`; a separator after the last option.",
	Faulty: example("find_shirts", findShirts, `<label>Colours <select name="colours" multiple>
    <optgroup label="Dark"><option>Black</option><option>Navy</option></optgroup>
  </select></label>`),
	mend: []string{`<optgroup label="Dark">`, "", "</optgroup>", ""},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		var found []instance
		for _, parameter := range choiceParameters(tool) {
			list := parameter.Controls[0].Node
			if multiple, _ := list.Has("multiple"); !multiple || !list.Is("select") || switchedOnByMistake(list, "multiple") {
				continue
			}
			var divider *dom.Node
			for below := range list.All() {
				if divider == nil && (below.Is("optgroup") || below.Is("hr")) {
					divider = below
				} else if divider != nil && below.Is("option") {
					counted := p.cite("the <"+divider.Name+">", divider)
					found = append(found, instance{
						node: list, span: list.AttrSpan("multiple"), name: parameter.Name, related: []Related{counted},
						note: fmt.Sprintf("Chromium counts %s as an option, and so selects the wrong ones after it", counted),
					})
					break
				}
			}
		}
		p.reportGroup(group{
			tool: tool.Name, instances: found, help: "remove <optgroup> and <hr>, or use checkboxes",
			message: aboutParams(tool, "submits other options than the agent chose", "submit other options than the agent chose"),
		})
	}),
}
