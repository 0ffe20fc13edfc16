package lint

import (
	"fmt"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/webmcp"
)

var missingResponse = &Rule{
	Name: "missing-response", Category: Page, Severity: Warning,
	Summary: "A tool form's submit handler cancels the submission and never answers the agent",
	Fires: "The handler always calls `preventDefault()` and never `respondWith()`. The agent is then told that the site has " +
		"a programming error, although the work was done, and may try again. React's `action={function}` and " +
		"react-hook-form's `handleSubmit` cancel the submission too, and React's own event has no `respondWith`.",
	Quiet: "Handlers that pass the event on, cancel only in some cases or call `form.submit()`; files that call `respondWith()` " +
		"elsewhere; an `onsubmit` attribute on a page that loads other scripts.",
	Faulty: `<form id="search" toolname="search" tooldescription="Search the help articles.">
  <label>Keywords <input name="q"></label>
  <button>Search</button>
</form>
` + inScript(`document.getElementById("search").addEventListener("submit", (event) => {
  event.preventDefault();
  showResults();
});`),
	mend: []string{"showResults();", "const results = showResults();\n  if (event.agentInvoked) event.respondWith(results);"},
	check: func(p *pass) {
		handlers := p.page.Document.Scripts.Handlers
		settled := map[*dom.Node]bool{}
		for _, handler := range handlers {
			settled[handler.Form] = settled[handler.Form] || handler.Answers
		}
		for _, handler := range handlers {
			tool := p.toolOf(handler.Form)
			if tool == nil || handler.Silence.End == 0 || settled[handler.Form] || handler.Node != nil && p.suppressed(handler.Node) {
				continue
			}
			settled[handler.Form] = true
			event := "event"
			if handler.Synthetic {
				event += ".nativeEvent"
			}
			found := problem{
				tool: tool.Name, node: tool.Node, span: handler.Silence,
				message: "a call of " + toolPhrase(tool.Name) + " ends in an error: its form is cancelled and never answered",
				help:    fmt.Sprintf("in the submit handler, add: if (%s.agentInvoked) %[1]s.respondWith(promiseOfTheResult)", event),
			}
			if handler.Cause != "" {
				found.notes = []string{handler.Cause}
			}
			p.report(found)
		}
	},
}

var droppedAttribute = &Rule{
	Name: "dropped-attribute", Category: Page, Severity: Warning, Fix: UnsafeFix, ExampleFile: "Search.jsx",
	Summary: "React doesn't render an attribute as it is spelt in JSX",
	Fires: "React leaves out an attribute that it doesn't know if the value is `true`, so `toolautosubmit` and " +
		"`toolautosubmit={true}` do nothing, nor do `readonly` and `novalidate`. It also takes `required=\"\"` as false. " +
		"The fix writes `toolautosubmit=\"\"`, `noValidate` or `required`. On a tool that pays, sends or deletes, " +
		"it removes `toolautosubmit` instead. An element that is styled with Emotion, or with styled-components 5, drops every tool attribute.",
	Quiet: "Files that show that they are for Preact, Solid or another framework, which render these; `toolautosubmit={false}`; " +
		"`toolName` on a form, which works.",
	Faulty: `export const Search = () => (
  <form className="search" toolname="search" tooldescription="Search the help articles." toolautosubmit>
    <label>Keywords <input name="q" /></label>
    <button>Search</button>
  </form>
);`,
	mend: []string{"toolautosubmit", `toolautosubmit=""`},
	check: func(p *pass) {
		for _, dropped := range p.page.Document.Scripts.Dropped {
			if dropped.Filtered {
				p.report(problem{
					node: dropped.Element, span: dropped.Span,
					message: fmt.Sprintf("this styled component doesn't pass %s on to its <%s>", dropped.Name, dropped.Element.Name),
					help:    "give the styled component a shouldForwardProp that lets the tool attributes through",
				})
			} else if tool := p.toolOf(dropped.Element); tool != nil {
				p.reportDropped(tool, dropped)
			}
		}
	},
}

func (p *pass) reportDropped(tool *compile.Tool, dropped dom.DroppedAttr) {
	found := problem{
		tool: tool.Name, node: dropped.Element, span: dropped.Span, help: "write " + dropped.Spelling,
		message: fmt.Sprintf("React doesn't render this %s, so it has no effect on %s", dropped.Name, toolPhrase(tool.Name)),
	}
	if !dropped.Certain {
		found.notes = []string{"the file doesn't show that it is for React; the other spelling works in Preact and Solid too"}
	}
	if dropped.Name == "toolautosubmit" && tool.SubmitButton() == nil && tool.Knows(webmcp.PartParameters|webmcp.PartAutosubmit) {
		found.notes = append(found.notes, "the form has no submit button either, so every call fails")
	}
	title, edit := "Write "+dropped.Spelling, source.Edit{Span: dropped.Span, Text: dropped.Spelling}
	if dropped.Name == "toolautosubmit" {
		if r := p.reading(tool); r.Effect.Consequential() {
			found.help = "remove it: the tool " + r.Effect.String() + ", so the user should go on submitting it"
			title, edit = "Remove toolautosubmit", p.removeFromTag(dropped.Span)
		} else if p.holdsSecret(tool) {
			found.help = "remove it: the tool takes a secret, so the user should go on submitting it"
			title, edit = "Remove toolautosubmit", p.removeFromTag(dropped.Span)
		}
	}
	// No fix takes a parameter away.
	keepsParameter := dropped.Name != "readonly" && dropped.Name != "disabled"
	found.fix = newFix(title, editIf(keepsParameter && !dropped.InSpread, edit)...)
	p.report(found)
}
