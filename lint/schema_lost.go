package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/support/jsregexp"
	"github.com/toolform/toolform/webmcp"
)

var lostConstraint = &Rule{
	Name: "lost-constraint", Category: Schema, Severity: Note,
	Summary: "The form and the schema disagree on what is valid",
	Fires: "The form enforces what the schema omits: the anchors of a `pattern`, a step that starts from `min` or `value`, the bounds of " +
		"a date or time, one required checkbox of a group. Or nothing enforces a constraint for an agent: lengths, `novalidate`, " +
		"`pattern` on a number, `required` on a range. Also a price or coordinate that takes only whole numbers for lack of `step`, " +
		"and a long `<select>` that ends the form, whose options the browser may publish before all have loaded.",
	Quiet:    "Bounds and lengths that the description states; anchored patterns.",
	Faulty:   example("find_order", "Look up an order by its code.", `<label>Code <input name="code" pattern="[0-9]{6}"></label>`),
	mend:     []string{"[0-9]{6}", "^[0-9]{6}$"},
	yieldsTo: []*Rule{invalidConstraint, invalidPattern, invisibleParam},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		if tool.Kind != webmcp.FormTool {
			return
		}
		var lost []instance
		constrained, optionalRadios := false, map[string]bool{}
		for _, parameter := range tool.Parameters {
			constrained = constrained || parameter.Required || slices.ContainsFunc([]string{"pattern", "minimum", "maximum"},
				func(key string) bool { return parameter.Schema.Get(key) != nil })
			if parameter.Controls[0].Type == "radio" && !parameter.Required && parameter.Knows(webmcp.PartRequired) {
				optionalRadios[parameter.Name] = true
			}
		}
		for _, control := range tool.Controls {
			if found := p.loss(tool, control, optionalRadios); found.why != "" {
				lost = append(lost, instance{node: control.Node, span: control.Node.AttrSpan(found.attr), name: control.Key, note: found.why, help: found.help})
			}
		}
		if off, _ := tool.Node.Has("novalidate"); off && constrained {
			p.report(problem{
				tool: tool.Name, node: tool.Node, span: tool.Node.AttrSpan("novalidate"),
				message: fmt.Sprintf("novalidate lets calls of %s break its schema", toolPhrase(tool.Name)),
				notes:   []string{"the browser checks no required field, bound or pattern before it submits"},
				help:    "remove it, or make sure that the submit handler or the server checks them",
			})
		}
		p.reportGroup(group{
			tool: tool.Name, instances: lost,
			message: aboutParams(tool, "has a constraint that the form and the schema don't share", "have constraints that the form and the schema don't share"),
		})
	}),
}

// loss returns the first way in which a control and its schema disagree, or a fault without a why.
func (p *pass) loss(tool *compile.Tool, control *compile.Control, optionalRadios map[string]bool) fault {
	const longSelect = 100
	element, parameter := control.Node, control.Parameter
	required, _ := element.Has("required")
	if control.Type == "radio" && control.Disabled && required && optionalRadios[control.Key] {
		return fault{attr: "required", why: "a disabled radio makes the group required, and the schema says that it isn't", help: "put required on an enabled radio too"}
	}
	if parameter == nil || parameter.Name == "" || !parameter.Knows(webmcp.PartConstraints) {
		return fault{}
	}
	// unstated returns the first of the attributes whose value the description leaves out.
	unstated := func(attrs ...string) string {
		for _, attr := range attrs {
			if value := element.Literal(attr); value != "" && value != "0" && parameter.Knows(webmcp.PartDescription) && !strings.Contains(parameter.Description, value) {
				return attr
			}
		}
		return ""
	}
	const sayIt = "state it in " + paramDescription
	switch pattern := element.Literal("pattern"); {
	case pattern != "" && (control.Type == "number" || control.Type == "hidden") && parameter.Schema.Get("pattern") != nil:
		return fault{attr: "pattern", why: "the schema has the pattern, but a " + controlPhrase(control) + " doesn't enforce it", help: "remove it, or use a text input"}
	case pattern != "" && control.Type == "textarea":
		return fault{attr: "pattern", why: "a textarea has no pattern", help: sayIt}
	case pattern != "" && parameter.Schema.Get("pattern") != nil && !jsregexp.Anchored(pattern):
		return fault{attr: "pattern", why: "the form matches the pattern against the whole value, and the schema against any part", help: "write it as ^(?:…)$"}
	case required && (control.Type == "hidden" || control.Type == "range" || control.Type == "color"):
		return fault{attr: "required", why: "the schema requires it, but the form never checks a " + controlPhrase(control), help: "remove required"}
	case required && control.Type == "checkbox" && len(parameter.Controls) > 1:
		return fault{attr: "required", why: "the form demands this very box, and the schema takes any list", help: "give the box a name of its own"}
	case len(parameter.Choices) >= longSelect && control == tool.Controls[len(tool.Controls)-1] && element.Is("select") && p.isHTML():
		return fault{attr: "name", why: "the browser may publish a long select that ends the form before all its options have loaded", help: "put a button after it"}
	}
	switch control.Type {
	case "number", "range":
		return stepLoss(control)
	case "date", "month", "week", "time", "datetime-local":
		if attr := unstated("min", "max", "step"); attr != "" && (attr != "step" || element.Literal(attr) != "1" && keyword(element, attr) != "any") {
			return fault{attr: attr, why: "the form enforces " + attr + " on a date or time, and the schema omits it", help: sayIt}
		}
	case "text", "search", "email", "url", "tel", "password", "textarea":
		// Frameworks write a column's width as maxlength; no real value comes near it.
		most, _ := strconv.Atoi(element.Literal("maxlength"))
		if attr := unstated("minlength", "maxlength"); attr == "minlength" || attr != "" && (most < 100 || control.Type == "textarea") {
			return fault{attr: attr, why: "the schema omits " + attr + ", and the browser doesn't check it on what an agent fills in", help: sayIt + ", or use pattern"}
		}
	}
	return fault{}
}

func stepLoss(control *compile.Control) fault {
	element, isAny := control.Node, keyword(control.Node, "step") == "any"
	switch step, hasStep := control.Parameter.Schema.Number("multipleOf"); {
	case isAny && control.Type == "range":
		return fault{attr: "step", why: `the schema reads step="any" on a range as whole numbers`, help: "write a number as the step"}
	case !hasStep && !isAny:
		base := "min"
		if element.Literal(base) == "" {
			base = "value"
		}
		return fault{attr: base, why: "the form counts steps from " + base + ", and the schema omits them", help: `make it a multiple of step, or write step="any"`}
	case step == 1 && element.Attr("step") == nil && control.Type == "number":
		if words := parameterWords(control.Parameter); (moneyWords.In(words) || coordinateWords.In(words)) && !measureWords.In(words) {
			return fault{attr: "type", why: "without step it takes only whole numbers", help: `add step="0.01" or step="any", or step="1" if that is meant`}
		}
	}
	return fault{}
}
