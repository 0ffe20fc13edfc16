package lint

import (
	"fmt"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/lint/internal/meaning"
)

func consentRules() []*Rule {
	return []*Rule{
		autosubmitValue, autosubmitConsequential, autosubmitConsentBox, autosubmitSensitive, autosubmitAmbiguousButton,
		precheckedConsent, misleadingIntent, promptInjection, insecureAction,
	}
}

var misleadingIntent = &Rule{
	Name: "misleading-intent", Category: Consent, Severity: Error,
	Summary: "A tool does something graver than its name and description say",
	Fires: "The name and description read as looking, or avoid saying what happens, while the submit button, the `action`, " +
		"a `_method` field or card fields show that the form buys, deletes or sends. The agent is shown only the name and " +
		"the description, so it calls the tool when the user only wanted to look.",
	Quiet: "A description that says it plainly. A single weak sign, such as a \"Book now\" button on a search or an " +
		"action `/order` on `track_order`. A description in which no verb is known, unless both the button and the action are plain.",
	Faulty: `<form toolname="finalize_cart" tooldescription="Finalizes the current cart." method="post" action="/orders">
  <button>Place order</button>
</form>`,
	mend: []string{"finalize_cart", "place_order", "Finalizes the current cart", "Orders what is in the cart and charges the saved card"},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		r := p.reading(tool)
		if !r.Concealed || !statesPurpose(tool) || strings.TrimSpace(tool.Description) == "" {
			return
		}
		p.report(problem{
			tool: tool.Name, node: tool.Node, span: tool.DescriptionSpan,
			message: fmt.Sprintf("%s %s, but its name and description don't tell the agent so", toolPhrase(tool.Name), r.Effect),
			notes:   []string{evidenceNote(r.Evidence)},
			help:    "start the description with what submitting does, such as " + plainStatement(r.Effect),
		})
	}),
}

func plainStatement(effect meaning.Effect) string {
	switch effect {
	case meaning.Pays:
		return `"Places the order and charges the card"`
	case meaning.Destroys:
		return `"Permanently deletes …"`
	case meaning.Books:
		return `"Books …"`
	case meaning.ChangesAccount, meaning.Subscribes:
		return `"Signs the user up for …" or "Changes the user's …"`
	default:
		return `"Sends … to …"`
	}
}

var insecureAction = &Rule{
	Name: "insecure-action", Category: Consent, Severity: Warning,
	Summary: "A tool submits over plain HTTP",
	Fires: "The form's `action`, or a submit button's `formaction`, is an `http:` URL. What the agent fills in travels " +
		"unencrypted, and whoever is on the network can write the page that the agent reads as the result.",
	Quiet: "Relative and `https:` URLs; `localhost` and loopback addresses.",
	Faulty: `<form toolname="search_docs" tooldescription="Search the manual." action="http://example.com/search">
  <label>Words <input name="q"></label>
  <button>Search</button>
</form>`,
	mend: []string{"http:", "https:"},
	check: eachTool(func(p *pass, tool *compile.Tool) {
		if element, attr := insecureTarget(tool); element != nil {
			p.report(problem{
				tool: tool.Name, node: element, span: element.AttrSpan(attr),
				message: fmt.Sprintf("%s sends what the agent fills in over plain HTTP", toolPhrase(tool.Name)),
				notes:   []string{"anyone on the network can read the values and forge the result"},
				help:    "use an https: or a relative URL",
			})
		}
	}),
}

// insecureTarget returns the first element and attribute that send the form over HTTP.
func insecureTarget(tool *compile.Tool) (*dom.Node, string) {
	if isPlainHTTP(keyword(tool.Node, "action")) && keyword(tool.Node, "method") != "dialog" {
		return tool.Node, "action"
	}
	for _, control := range tool.Controls {
		if control.Submits() && isPlainHTTP(keyword(control.Node, "formaction")) {
			return control.Node, "formaction"
		}
	}
	return nil, ""
}

func isPlainHTTP(address string) bool {
	return strings.HasPrefix(address, "http://") && !compile.IsTrustworthy(address)
}
