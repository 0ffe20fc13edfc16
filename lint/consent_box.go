package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/lint/internal/meaning"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/webmcp"
)

var autosubmitConsentBox = &Rule{
	Name: "autosubmit-consent-box", Category: Consent, Severity: Error, Fix: UnsafeFix,
	Summary: "The agent can give the user's consent and submit it",
	Fires: "A form with `toolautosubmit` has a checkbox or a radio button that accepts terms or a privacy policy, confirms " +
		"an age or agrees to marketing. The agent can tick it and submit, and the user never sees what was agreed.",
	Quiet: "Checkboxes that filter a search, even by \"Marketing\" or \"Accepts cards\"; boxes that refuse; a required box that " +
		"attests nothing; forms that the user submits.",
	Faulty: `<form toolname="start_trial" tooldescription="Start a free trial." method="post" toolautosubmit>
  <label><input type="checkbox" name="terms" required> I agree to the terms of service</label>
  <button>Start</button>
</form>`,
	mend: []string{" toolautosubmit", ""},
	check: eachAutosubmitted(func(p *pass, tool *compile.Tool) {
		boxes := p.consentBoxes(tool, func(*compile.Control) bool { return true })
		if len(boxes) == 0 {
			return
		}
		names, notes := describeBoxes(boxes)
		p.reportAutosubmit(tool, problem{
			message: fmt.Sprintf("%s lets the agent tick %s and submit in the user's name", toolPhrase(tool.Name), names),
			notes:   notes,
		})
	}),
}

var precheckedConsent = &Rule{
	Name: "prechecked-consent", Category: Consent, Severity: Warning, Fix: UnsafeFix,
	Summary: "A consent box is ticked unless the agent says otherwise",
	Fires: "A box that accepts terms or a privacy policy, confirms an age or agrees to marketing has `checked`. The schema " +
		"shows no defaults, so an agent that leaves the parameter out consents without knowing it.",
	Quiet: "\"Remember me\" and other conveniences; boxes that refuse; `checked` that a template sets conditionally; " +
		"a preferences form, whose ticks show what the user chose before.",
	Faulty: `<form toolname="create_account" tooldescription="Create a customer account." method="post">
  <label><input type="checkbox" name="offers" checked> Send me news and offers</label>
  <button>Create account</button>
</form>`,
	mend: []string{" checked", ""},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		boxes := p.consentBoxes(tool, func(control *compile.Control) bool {
			checked, _ := control.Node.Has("checked")
			return checked
		})
		boxes = slices.DeleteFunc(boxes, func(box consentBox) bool { return box.Stored || p.skips(tool.Name, box.control.Node) })
		if len(boxes) == 0 {
			return
		}
		var edits []source.Edit
		for _, box := range boxes {
			edits = append(edits, p.removeAttr(box.control.Node, "checked")...)
		}
		names, notes := describeBoxes(boxes)
		first, help := boxes[0].control.Node, "remove checked, so that consent has to be given"
		if first.Attr("checked").NameSpan.End == 0 {
			help = "let the box start unticked, so that consent has to be given"
		}
		p.report(problem{
			tool: tool.Name, node: first, span: first.AttrSpan("checked"), fix: newFix("Remove checked", edits...),
			message: fmt.Sprintf("%s gives consent through %s unless the agent says otherwise", toolPhrase(tool.Name), names),
			notes:   append(notes, "the schema shows no defaults, so the agent doesn't know that it is ticked"),
			help:    help,
		})
	}),
}

// consentBox is a control whose tick gives the user's consent.
type consentBox struct {
	meaning.Consent
	control *compile.Control
}

func (p *pass) consentBoxes(tool *compile.Tool, wanted func(*compile.Control) bool) []consentBox {
	var boxes []consentBox
	for _, parameter := range tool.Parameters {
		for _, control := range parameter.Controls {
			if !control.IsCheckable() || !wanted(control) {
				continue
			}
			box := meaning.Box{Name: parameter.Name, Value: control.Node.Literal("value"), InGroup: len(parameter.Controls) > 1}
			box.Required = parameter.Required && control.Type == "checkbox" && parameter.Knows(webmcp.PartType)
			box.Texts = wording.Distinct(p.captionOf(control), control.Node.Literal("aria-label"), parameter.Description)
			if len(parameter.Controls) == 2 && control.Type == "radio" { // "Yes" and "No" answer the legend
				box.Texts = append(box.Texts, wording.OfLegend(parameter.Fieldset))
			}
			if consent, ok := p.reading(tool).Consent(box); ok {
				boxes = append(boxes, consentBox{consent, control})
			}
		}
	}
	return boxes
}

// captionOf returns a box's label or, where it has none, the text that follows it.
func (p *pass) captionOf(control *compile.Control) string {
	if text := p.shownLabel(control); text != "" || len(control.Labels) > 0 {
		return text
	}
	siblings := control.Node.Parent.Children
	const mostSiblings = 200 // beyond that, finding each box's place would take quadratic time
	if len(siblings) > mostSiblings {
		return ""
	}
	var text strings.Builder
	for _, next := range siblings[slices.Index(siblings, control.Node)+1:] {
		switch {
		case next.Kind == dom.Text:
			text.WriteString(next.Text)
		case next.Is("a"), next.Is("span"), next.Is("b"), next.Is("strong"), next.Is("label") && next.Attr("for") == nil && len(next.Children) == 1:
			text.WriteString(wording.OfElement(next))
		default:
			return text.String()
		}
	}
	return text.String()
}

func describeBoxes(boxes []consentBox) (names string, notes []string) {
	var each []string
	for _, box := range boxes {
		each = append(each, quote(box.control.Key)+" ("+box.Subject+")")
		if box.Evidence.Source == "label" && len(notes) < mostNamed {
			notes = append(notes, quote(box.control.Key)+" reads "+quote(wording.Squeeze(box.Evidence.Text)))
		}
	}
	return listed(slices.Compact(each)), slices.Compact(notes)
}
