package script

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/library/zod"
	"github.com/toolform/toolform/webmcp"
)

// The model of a package tells more about a tool in the options of registerTool:
//
//   - isSupported is whether the project's version of the package reaches the browser.
//   - faults are records with the fields of a [dom.Fault]. Any other item is skipped.
//   - isGenerated is set if the user can't write the schema and the annotations.

// noteLibraries adds to a registration what the libraries that it passes through have told.
func (r *reader) noteLibraries(registration *dom.Registration, found sink, tool, options js.Value) {
	input := tool.Get("inputSchema")
	isModel := r.FileOf(found.call).IsModel
	if isModel {
		isSupported := options.Get("isSupported")
		if node := registration.Node; !isSupported.Known() {
			node.Branch = &dom.Branch{Parent: node.Branch, Span: node.Span, Reason: "it depends on the version of the library"}
		}
		registration.IsGenerated = options.Get("isGenerated").Truthy()
		for _, fault := range options.Get("faults").Items {
			if kind := webmcp.Reason(fault.Get("kind").Text); kind != "" {
				registration.Faults = append(registration.Faults, dom.Fault{
					Kind: kind, Message: fault.Get("message").Text, Help: fault.Get("help").Text,
					Refuses:          kind == webmcp.RemovedAPI && isSupported.Type == dom.BooleanType,
					UnlessPolyfilled: fault.Get("unlessPolyfilled").Truthy(),
				})
			}
		}
	}
	// Some versions of this polyfill drop the hint on its way to the browser.
	if hint := registration.Tool.Get("annotations").Field("consequentialHint"); hint != nil && hint.Value.Truthy &&
		strings.Contains(r.document.File.Text, "@mcp-b/global") {
		hint.Value = dom.Value{Span: hint.Value.Span}
	}
	holdsZod := zod.IsSchema(input) || zod.IsShape(input) || zod.IsShape(input.Get("properties"))
	switch {
	case input.Fault != nil:
		registration.Faults = append(registration.Faults, *input.Fault)
	case len(registration.Faults) == 0 && found.receiver&documentContext != 0 && !found.takesList && holdsZod:
		registration.Faults = []dom.Fault{{
			Kind: webmcp.InvalidSchema, UnlessPolyfilled: true,
			Message: "the browser doesn't read Zod's schemas, so the agent gets their internals and no parameters that it can use",
			Help:    `convert it, as in z.toJSONSchema(z.object({ … }), { io: "input" })`,
		}}
	}
}
