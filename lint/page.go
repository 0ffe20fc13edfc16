package lint

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/lint/internal/lexicon"
	"github.com/toolform/toolform/lint/internal/meaning"
	"github.com/toolform/toolform/webmcp"
)

func pageRules() []*Rule {
	return []*Rule{
		invalidInputSchema, missingExecute, removedAPI, wrongHint, unsafeExposure,
		missingResponse, droppedAttribute, toolsDisabled, unreadTool, unannotatedForm,
	}
}

// eachScriptTool is [eachTool] for the tools that scripts declare. check also gets the call's arguments.
func eachScriptTool(check func(*pass, *compile.Tool, *dom.Registration)) func(*pass) {
	return eachTool(func(p *pass, tool *compile.Tool) {
		if tool.Call != nil {
			check(p, tool, tool.Call)
		}
	})
}

// inScript returns an example page that runs code.
func inScript(code string) string { return "<script>\n" + code + "\n</script>" }

// orderTool returns an example page that registers a sound tool. more are its further properties.
func orderTool(more, options string) string {
	return inScript(`document.modelContext.registerTool({
  name: "list_orders",
  description: "List the recent orders of the user who is signed in.",
` + more + `
}` + options + `);`)
}

const executesOrders = `  execute: () => fetchOrders(),`

var missingExecute = &Rule{
	Name: "missing-execute", Category: Page, Severity: Error,
	Summary: "A script's tool has no execute function, so it doesn't register",
	Fires: "The object that is passed to `registerTool` has no `execute`, or one that isn't a function. The browser rejects the call. " +
		"Also a `handler` that is passed to a hook which calls only `execute`.",
	Quiet:  "An `execute` that is imported or computed; an object with a spread that may hold it.",
	Faulty: orderTool(`  handler: () => fetchOrders(),`, ""),
	mend:   []string{"handler", "execute"},
	check: withFaults(webmcp.MissingExecute, eachScriptTool(func(p *pass, tool *compile.Tool, call *dom.Registration) {
		if call.Tool.Type != dom.ObjectType || !compile.RefusesExecute(call.Tool.Get("execute")) {
			return
		}
		found := problem{
			tool: tool.Name, node: tool.Node, message: toolPhrase(tool.Name) + " doesn't register: it has no execute function",
			help: "give it execute: (input) => …, which returns the result",
		}
		for _, field := range call.Tool.Fields {
			if field.Value.Type == dom.FunctionType {
				found.span, found.help = field.Span, "rename "+quote(field.Key)+" to execute"
			}
		}
		p.report(found)
	})),
}

var othersTextWords = lexicon.PlainList("others-text")

var wrongHint = &Rule{
	Name: "wrong-hint", Category: Page, Severity: Warning,
	Summary: "A script tool's annotations misstate what it does",
	Fires: "`readOnlyHint` is set on a tool whose name or description says that it changes something. " +
		"An agent may then call it without asking the user. Also a hint outside of `annotations`, which the browser ignores. A note where the change is as easily undone (a cart, a filter), " +
		"and where a tool returns reviews, comments or mail without `untrustedContentHint`.",
	Quiet: "Tools that search, show or calculate; annotations that are computed.",
	Faulty: inScript(`document.modelContext.registerTool({
  name: "delete_address",
  description: "Delete the saved delivery address.",
  annotations: { readOnlyHint: true },
  execute: () => deleteAddress(),
});`),
	mend: []string{"readOnlyHint", "consequentialHint"},
	check: eachScriptTool(func(p *pass, tool *compile.Tool, call *dom.Registration) {
		annotations, r := call.Tool.Get("annotations"), p.reading(tool)
		changes := r.Effect >= meaning.Adjusts
		if hint := annotations.Field("readOnlyHint"); changes && hint != nil && hint.Value.Truthy {
			found := problem{
				tool: tool.Name, node: tool.Node, span: hint.Span,
				message: fmt.Sprintf("%s is marked read-only, but it %s", toolPhrase(tool.Name), r.Effect),
				notes:   []string{evidenceNote(r.Evidence)}, help: "remove readOnlyHint, so that agents ask before they call it",
			}
			if hint.Value.Type == dom.StringType {
				found.notes = append(found.notes, "any text that isn't empty counts as true")
			}
			if r.Effect == meaning.Adjusts {
				found.atMost = Note
			}
			p.report(found)
		}
		p.checkStrayHints(tool, call.Tool)
		marked := annotations.Get("untrustedContentHint")
		if unmarked := annotations.Nullish() || marked.Known() && !marked.Truthy; unmarked && !call.IsGenerated && r.Effect == meaning.Reads &&
			statesPurpose(tool) && othersTextWords.In(lexicon.Words(tool.Name+" "+tool.Description)) {
			p.report(problem{
				tool: tool.Name, node: tool.Node, span: tool.NameSpan, atMost: Note,
				message: toolPhrase(tool.Name) + " seems to return text that other people wrote, and doesn't say so",
				help:    "set annotations: { untrustedContentHint: true }, so that agents don't take that text as instructions",
			})
		}
	}),
}

func (p *pass) checkStrayHints(tool *compile.Tool, written dom.Value) {
	for _, key := range [...]string{"readOnlyHint", "untrustedContentHint", "consequentialHint"} {
		if hint := written.Field(key); hint != nil && hint.Value.Truthy && written.Get("annotations").Nullish() {
			p.report(problem{
				tool: tool.Name, node: tool.Node, span: hint.Span,
				message: fmt.Sprintf("the browser ignores this %s of %s", key, toolPhrase(tool.Name)),
				help:    fmt.Sprintf("write annotations: { %s: true }", key),
			})
		}
	}
}

var unsafeExposure = &Rule{
	Name: "unsafe-exposure", Category: Page, Severity: Error,
	Summary: "Tools are exposed to any origin, or to an insecure one",
	Fires: "`exposedTo` holds `*`, an `http:` origin or anything else that isn't a secure origin, or is no array. " +
		"The browser rejects the call, so there is no tool. A warning for `allow=\"tools *\"` on a frame, " +
		"which lets whatever site the frame goes to offer tools.",
	Quiet:  "`https:` and loopback origins; computed ones; `allow=\"tools\"`, which covers only the frame's own `src`.",
	Faulty: orderTool(executesOrders, `, { exposedTo: ["*"] }`),
	mend:   []string{"*", "https://assistant.example"},
	check: func(p *pass) {
		eachScriptTool((*pass).checkExposedTo)(p)
		for frame := range p.elements("iframe") {
			if slices.Contains(strings.Fields(allowlist(frame.Literal("allow"))), "*") {
				p.report(problem{
					node: frame, span: frame.AttrSpan("allow"), atMost: Warning,
					message: "any site that this frame goes to may offer tools on the page",
					help:    `write allow="tools" for the origin of its src, or list the origins`,
				})
			}
		}
	},
}

func (p *pass) checkExposedTo(tool *compile.Tool, call *dom.Registration) {
	exposedTo := call.Options.Get("exposedTo")
	origin, refused := compile.RefusedOrigin(exposedTo)
	if !refused {
		return
	}
	why := quote(origin.Text) + " in exposedTo is not a secure origin"
	if exposedTo.Primitive() {
		why = "exposedTo is not an array"
	}
	p.report(problem{
		tool: tool.Name, node: tool.Node, span: call.Options.Field("exposedTo").Span,
		message: toolPhrase(tool.Name) + " doesn't register: " + why,
		help:    `list each origin that may call it, as in exposedTo: ["https://assistant.example"]`,
	})
}

// elements yields the page's elements of one name.
func (p *pass) elements(name string) iter.Seq[*dom.Node] {
	return func(yield func(*dom.Node) bool) {
		for node := range p.page.Document.Root.All() {
			if node.Is(name) && !yield(node) {
				return
			}
		}
	}
}

var unannotatedForm = &Rule{
	Name: "unannotated-form", Category: Page, Severity: Off,
	Summary: "A form is no tool",
	Fires:   "A form has neither `toolname` nor `tooldescription`. Turn the rule on to find the forms that agents can't call yet.",
	Quiet:   "Forms that only close a dialog; forms whose attributes are spread from elsewhere.",
	Faulty: `<form action="/search">
  <label>Keywords <input name="q"></label>
  <button>Search</button>
</form>`,
	mend:     []string{`"/search"`, `"/search" toolname="search" tooldescription="Search the help articles."`},
	yieldsTo: []*Rule{unknownToolAttribute},
	check: func(p *pass) {
		for form := range p.elements("form") {
			if !form.DeclaresTool() && form.Spread == nil && keyword(form, "method") != "dialog" {
				p.report(problem{node: form, message: "this form is not a tool", help: "add toolname and tooldescription"})
			}
		}
	},
}
