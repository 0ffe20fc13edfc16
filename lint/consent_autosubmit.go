package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/lint/internal/meaning"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/webmcp"
)

// eachAutosubmitted is [eachTool] for the forms that are certain to be submitted without review.
func eachAutosubmitted(check func(*pass, *compile.Tool)) func(*pass) {
	return eachTool(func(p *pass, tool *compile.Tool) {
		if tool.Kind == webmcp.FormTool && tool.Autosubmit && tool.Knows(webmcp.PartAutosubmit) {
			check(p, tool)
		}
	})
}

// reportAutosubmit reports a problem that removing toolautosubmit mends.
func (p *pass) reportAutosubmit(tool *compile.Tool, found problem) {
	found.tool, found.node, found.span = tool.Name, tool.Node, tool.Node.AttrSpan("toolautosubmit")
	if found.help == "" {
		found.help = "remove toolautosubmit, so that the agent fills in the form and the user submits it"
	}
	// Without autosubmit, a form that has no button can't be called at all.
	if tool.SubmitButton() == nil && tool.Knows(webmcp.PartParameters) {
		found.help += "; the form then needs a submit button"
	} else {
		found.fix = newFix("Remove toolautosubmit", p.removeAttr(tool.Node, "toolautosubmit")...)
	}
	p.report(found)
}

var autosubmitValue = &Rule{
	Name: "autosubmit-value", Category: Consent, Severity: Error, Fix: UnsafeFix,
	Summary: "`toolautosubmit=\"false\"` switches autosubmit on",
	Fires: "`toolautosubmit` has a value that means no, such as `false`, `no`, `off` or `0`. The browser looks only at " +
		"whether the attribute is there, so the agent submits the form without the user's review. Some frameworks write a bound " +
		"`false` as that text, so bind `undefined` instead.",
	Quiet: "No value, an empty one, `true`, or the attribute's own name.",
	Faulty: `<form toolname="search_docs" tooldescription="Search the manual." toolautosubmit="false">
  <label>Words <input name="q"></label>
  <button>Search</button>
</form>`,
	mend: []string{` toolautosubmit="false"`, ""},
	check: eachAutosubmitted(func(p *pass, tool *compile.Tool) {
		switch keyword(tool.Node, "toolautosubmit") {
		case "false", "no", "off", "0", "none", "never", "disabled", "manual", "null", "undefined":
			p.reportAutosubmit(tool, problem{
				message: fmt.Sprintf("toolautosubmit=%s switches autosubmit on for %s", quote(tool.Node.Literal("toolautosubmit")), toolPhrase(tool.Name)),
				notes:   []string{"the browser ignores the value, so the agent submits the form without the user's review"},
				help:    "remove the attribute to switch autosubmit off",
			})
		}
	}),
}

var autosubmitConsequential = &Rule{
	Name: "autosubmit-consequential", Category: Consent, Severity: Error, Fix: UnsafeFix, blamesUse: true,
	Summary: "The agent can buy, send, delete or change an account without the user's review",
	Fires: "A form with `toolautosubmit` buys, pays, books, deletes, sends, subscribes, publishes or changes an account. " +
		"The name, the description, the submit button, the `action`, a `_method` field, the handler's request and the fields are " +
		"weighed together. Where nothing shows either a consequence or that the form is harmless, it is a warning that toolform can't tell.",
	Quiet: "Tools that look or calculate, whatever they are about (`get_order_status`, `view_cart`, a search sent by POST), " +
		"and changes that are as easily undone: a cart, a filter, a theme. Forms that `autosubmit-consent-box` or " +
		"`autosubmit-sensitive` reports.",
	Faulty: `<form toolname="delete_account" tooldescription="Permanently deletes the user's account." toolautosubmit>
  <button>Delete my account</button>
</form>`,
	mend:     []string{" toolautosubmit", ""},
	yieldsTo: []*Rule{autosubmitConsentBox, autosubmitSensitive},
	check: eachAutosubmitted(func(p *pass, tool *compile.Tool) {
		switch r := p.reading(tool); {
		case r.Effect.Consequential():
			p.reportAutosubmit(tool, problem{
				message: fmt.Sprintf("%s %s, and the agent submits it without the user's review", toolPhrase(tool.Name), r.Effect),
				notes:   []string{evidenceNote(r.Evidence)},
			})
		case !r.IsHarmless && statesPurpose(tool):
			note := "nothing in its name, its description or its form shows that it only reads, or makes a change that is as easily undone"
			if len(r.Evidence) > 0 {
				note = "it may change something: " + evidenceNote(r.Evidence)
			}
			p.reportAutosubmit(tool, problem{
				atMost:  Warning,
				message: fmt.Sprintf("toolform can't tell whether %s is harmless, and the agent submits it without the user's review", toolPhrase(tool.Name)),
				notes:   []string{note},
				help:    `if it only reads, start the description with a verb such as "Search" or "Show", give a search role="search", or add its verb to verb.read in toolform.toml; otherwise remove toolautosubmit`,
			})
		}
	}),
}

var autosubmitSensitive = &Rule{
	Name: "autosubmit-sensitive", Category: Consent, Severity: Error, Fix: UnsafeFix, blamesUse: true,
	Summary: "The agent can submit a password, card or id without the user's review",
	Fires: "A form with `toolautosubmit` has a parameter for a password, a payment card, a bank account, a one-time code " +
		"or a government id. The user never sees which secret went to which site. It is a note where the tool only looks " +
		"something up by the id or account that it is about, as a visa's status by a passport.",
	Quiet: "Gift and loyalty cards, customer numbers, a password's hint; hidden inputs that are no parameters.",
	Faulty: `<form toolname="sign_in" tooldescription="Sign in to the shop." method="post" toolautosubmit>
  <label>Email <input type="email" name="email"></label>
  <label>Password <input type="password" name="password"></label>
  <button>Sign in</button>
</form>`,
	mend: []string{" toolautosubmit", ""},
	check: eachAutosubmitted(func(p *pass, tool *compile.Tool) {
		r := p.reading(tool)
		var secrets []int
		for i, data := range r.Params {
			if isSensitive(data.Class) {
				secrets = append(secrets, i)
			}
		}
		if len(secrets) == 0 {
			return
		}
		found := problem{
			message: fmt.Sprintf("%s lets the agent submit %s without the user's review", toolPhrase(tool.Name), r.classified(secrets)),
			notes:   r.classEvidence(secrets),
		}
		if !slices.ContainsFunc(secrets, func(i int) bool { return !r.LooksUpBy(r.Params[i].Class) }) {
			found.atMost = Note
		}
		p.reportAutosubmit(tool, found)
	}),
}

// isSensitive leaves out the secrets that programs, and not people, type in.
func isSensitive(class meaning.Class) bool {
	return class.Secret() && class != meaning.APIKey && class != meaning.CSRFToken
}

var autosubmitAmbiguousButton = &Rule{
	Name: "autosubmit-ambiguous-button", Category: Consent, Severity: Warning,
	Summary: "Autosubmit always uses the first of several different buttons",
	Fires: "A form with `toolautosubmit` has several enabled submit buttons that differ in `formaction`, `formmethod`, " +
		"the value they send, or what their text says they do. Buttons are no parameters: every call uses the first.",
	Quiet: "The same button twice, as above and below a long form; reset and plain buttons; forms that the user submits.",
	Faulty: `<form toolname="show_report" tooldescription="Show the sales report as a table or a chart." toolautosubmit>
  <button name="view" value="table">Table</button>
  <button name="view" value="chart">Chart</button>
</form>`,
	Sound: `<form toolname="show_report" tooldescription="Show the sales report as a table or a chart." toolautosubmit>
  <label>Show as <select name="view"><option>table</option><option>chart</option></select></label>
  <button>Show</button>
</form>`,
	check: eachAutosubmitted(func(p *pass, tool *compile.Tool) {
		first := tool.SubmitButton()
		if first == nil || first.Uncertain {
			return
		}
		used := p.effectOfButton(tool, first)
		for _, other := range tool.Controls {
			if other == first || !other.Submits() || other.Disabled || other.Uncertain || !used.differs(p.effectOfButton(tool, other)) {
				continue
			}
			button := p.cite(nameButton(first), first.Node)
			p.report(problem{
				tool: tool.Name, node: other.Node, related: []Related{button},
				message: fmt.Sprintf("the agent can never use %s of %s", nameButton(other), toolPhrase(tool.Name)),
				notes:   []string{"autosubmit always uses the first submit button, which is " + button.String()},
				help:    "make the choice a parameter, give each action a form of its own, or remove toolautosubmit",
			})
			break
		}
	}),
}

func nameButton(button *compile.Control) string {
	if text := wording.OfButton(button); text != "" {
		return "the button " + quote(text)
	}
	return "a button"
}

// buttonEffect is what sets a submit button apart from the form's others.
type buttonEffect struct {
	action, method, name, value, text string
	effect                            meaning.Effect
}

func (p *pass) effectOfButton(tool *compile.Tool, button *compile.Control) buttonEffect {
	// Equal expressions in a template give equal values, so their source will do.
	attr := func(own, inherited string) string {
		if a := button.Node.Attr(own); a != nil {
			return a.Value
		}
		value, _ := tool.Node.Value(inherited)
		return value
	}
	e := buttonEffect{action: attr("formaction", "action"), name: button.Key, text: wording.OfButton(button)}
	e.method = cmp.Or(strings.ToLower(attr("formmethod", "method")), "get")
	if e.name != "" {
		e.value, _ = button.Node.Value("value")
	}
	e.effect = p.reading(tool).ButtonEffect(e.text)
	return e
}

func (a buttonEffect) differs(b buttonEffect) bool {
	switch {
	case a.action != b.action, a.method != b.method:
		return true
	case a.text == b.text && a.text != "" && a.name != b.name:
		return false
	case a.name != b.name || a.value != b.value:
		return true
	}
	return a.effect != b.effect && (a.effect.Consequential() && b.effect != meaning.Unknown || b.effect.Consequential() && a.effect != meaning.Unknown)
}
