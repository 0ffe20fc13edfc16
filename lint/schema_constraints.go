package lint

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/decimal"
	"github.com/toolform/toolform/internal/support/jsregexp"
	"github.com/toolform/toolform/webmcp"
)

var invalidPattern = &Rule{
	Name: "invalid-pattern", Category: Schema, Severity: Warning, Fix: UnsafeFix,
	Summary: "A `pattern` doesn't compile, so it is neither published nor enforced",
	Fires: "Browsers compile `pattern` with the `v` flag, under which `[a-z-]` and `[()]` are errors. " +
		"The fix corrects the backslashes. It is unsafe because the form then starts to enforce the pattern.",
	Quiet:  "Patterns that a template computes.",
	Faulty: example("find_order", "Look up an order by its code.", `<label>Code <input name="code" pattern="^[A-Z0-9-]+$"></label>`),
	mend:   []string{"9-]", `9\-]`},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		var patterns grouped[string]
		for _, control := range tool.Controls {
			for _, rejected := range control.Rejected {
				if rejected.Attr != "pattern" {
					continue
				}
				element, pattern := control.Node, control.Node.Literal("pattern")
				one := instance{
					node: element, span: element.AttrSpan("pattern"), name: control.Key,
					note: rejected.Why, help: "write a JavaScript regular expression that is valid with the v flag",
				}
				if repaired, ok := jsregexp.Repair(pattern); ok {
					one.edits = p.setAttr(element, "pattern", repaired)
					if one.help = "correct the backslashes"; len(repaired) <= 120 {
						one.help = "write " + repaired
					}
				}
				patterns.add(pattern, one)
			}
		}
		for _, instances := range patterns.each {
			p.reportGroup(group{
				tool: tool.Name, instances: instances, fixTitle: "Correct the pattern's backslashes",
				message: aboutParams(tool, "has an invalid pattern, which the browser ignores", "have an invalid pattern, which the browser ignores"),
			})
		}
	}),
}

var invalidConstraint = &Rule{
	Name: "invalid-constraint", Category: Schema, Severity: Warning,
	Summary: "A constraint is ignored, can't be met, or means its opposite",
	Fires: "`min`, `max` or `step` is not written as HTML demands, as in `step=\"0,01\"`; `max` is below `min`; `pattern` is empty; " +
		"or `required`, `disabled`, `readonly`, `multiple` or `novalidate` is set to `false`, which switches it on.",
	Quiet:  "Empty bounds; a time range that crosses midnight; values that a template computes.",
	Faulty: example("find_shirts", findShirts, `<label>Highest price <input type="number" name="price" step="0,01"></label>`),
	mend:   []string{"0,01", "0.01"},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		var faults grouped[fault]
		add := func(element *dom.Node, found fault) {
			faults.add(found, instance{node: element, span: element.AttrSpan(found.attr), name: controlName(element), note: found.why, help: found.help})
		}
		if tool.Kind == webmcp.FormTool && switchedOnByMistake(tool.Node, "novalidate") {
			add(tool.Node, switchFault(tool.Node, "novalidate"))
		}
		for _, control := range tool.Controls {
			for _, found := range constraintFaults(control) {
				add(control.Node, found)
			}
		}
		for found, instances := range faults.each {
			p.reportGroup(group{tool: tool.Name, instances: instances, message: func(names []string) string {
				return fmt.Sprintf("%s=%s on %s in %s %s", found.attr, quote(found.value), listed(names), toolPhrase(tool.Name), found.effect)
			}})
		}
	}),
}

// fault is what is wrong with one attribute.
type fault struct{ attr, value, effect, why, help string }

// switchedOnByMistake reports whether a boolean attribute has a value that means no.
func switchedOnByMistake(element *dom.Node, attr string) bool {
	return slices.Contains([]string{"false", "no", "off", "0", "null", "undefined", "none"}, keyword(element, attr))
}

func switchFault(element *dom.Node, attr string) fault {
	return fault{attr, element.Literal(attr), "switches " + attr + " on", "the browser looks only at whether the attribute is there", "remove the attribute"}
}

func constraintFaults(control *compile.Control) []fault {
	element := control.Node
	var faults []fault
	for _, attr := range [...]string{"required", "disabled", "readonly", "multiple"} {
		if switchedOnByMistake(element, attr) && hasEffect(attr, control) {
			faults = append(faults, switchFault(element, attr))
		}
	}
	if control.Parameter == nil {
		return faults
	}
	for _, rejected := range control.Rejected {
		if rejected.Attr != "pattern" {
			found := fault{rejected.Attr, element.Literal(rejected.Attr), "is ignored", rejected.Why, "write a plain number with a decimal point, such as 0.01"}
			if rejected.Attr == "step" && control.Type == "number" {
				found.why += ", so only whole numbers pass"
				found.help += `, or "any"`
			}
			faults = append(faults, found)
		}
	}
	if control.Parameter.Schema.Get("pattern") != nil && element.Literal("pattern") == "" {
		faults = append(faults, fault{"pattern", "", "lets only an empty value pass", "the form matches the whole value against the pattern", "remove the attribute"})
	}
	return append(faults, boundFaults(control)...)
}

// hasEffect reports whether a boolean attribute changes what the agent gets from a control.
func hasEffect(attr string, control *compile.Control) bool {
	switch attr {
	case "required":
		return control.IsField() || control.Type == "file"
	case "readonly":
		return control.IsField() && control.Parameter == nil
	case "multiple":
		return control.Type == "select"
	}
	return true
}

func boundFaults(control *compile.Control) []fault {
	minimum, maximum := control.Node.Literal("min"), control.Node.Literal("max")
	var faults []fault
	reversed := false
	switch control.Type {
	case "number", "range":
		low, hasLow := decimal.Parse(minimum)
		high, hasHigh := decimal.Parse(maximum)
		reversed = hasLow && hasHigh && high.Cmp(low) < 0
	case "date", "month":
		layout := time.DateOnly
		if control.Type == "month" {
			layout = "2006-01"
		}
		for _, attr := range [...]string{"min", "max"} {
			// HTML allows years of five digits and more, which Go doesn't.
			value := control.Node.Literal(attr)
			if _, err := time.Parse(layout, value); err != nil && value != "" && strings.IndexByte(value, '-') < 5 {
				faults = append(faults, fault{attr, value, "is ignored", "it is not a " + control.Type + " as HTML writes them", "write it like " + strings.Replace(layout, "2006", "2030", 1)})
			}
		}
		reversed = faults == nil && minimum != "" && len(minimum) == len(maximum) && maximum < minimum
	}
	if reversed {
		faults = append(faults, fault{"max", maximum, "is below min=" + quote(minimum), "no value lies between them", "swap the two"})
	}
	return faults
}
