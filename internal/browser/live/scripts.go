package live

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/script"
	"github.com/toolform/toolform/schema"
)

// compile returns the rendered page, with a declaration for each of the browser's
// script tools: the page's own inline call where that spells the tool out, else
// one written for it. So the one compiler and the same rules read them all.
func (r *rendering) compile(tools []browser.Tool) (*compiler.Page, error) {
	// A script that can't be parsed loses no tool, since the browser has told them.
	_ = script.ReadInline(r.document, nil)
	page, err := compiler.CompileDocument(r.document)
	if err != nil {
		return nil, err
	}
	replaced := map[*dom.Node]bool{}
	for _, inline := range page.Tools {
		live, found := find(tools, inline.Name)
		switch {
		case inline.Kind != compiler.ScriptTool:
		case found && live.Script != nil && inline.Complete() && len(differences(asRegistered(inline), live)) == 0:
			r.declarations[live.Name] = inline.Node
		case found && live.Script != nil, !inline.Knows(compiler.PartName):
			replaced[inline.Node] = true
		}
	}
	scripts := &r.document.Scripts
	scripts.Registrations = slices.DeleteFunc(scripts.Registrations, func(call *dom.Registration) bool { return replaced[call.Node] })

	written := &dom.Document{Root: &dom.Node{}, Syntax: "html"}
	for _, tool := range tools {
		if tool.Script != nil && r.declarations[tool.Name] == nil {
			element := &dom.Node{Kind: dom.Element, Name: "script"}
			r.writeTag(element, 0)
			r.write(registration(tool) + "</script>")
			written.Root.Append(element)
		}
	}
	written.File = &source.File{Name: r.document.File.Name, Text: r.text.String()}
	r.document.File = written.File
	if err := script.ReadInline(written, nil); err != nil {
		return nil, err
	}
	for _, element := range written.Root.Children {
		r.document.Root.Append(element)
	}
	for _, call := range written.Scripts.Registrations {
		r.declarations[call.Tool.Get("name").Text] = call.Node
	}
	scripts.Registrations = append(scripts.Registrations, written.Scripts.Registrations...)
	return compiler.CompileDocument(r.document)
}

// registration writes the call that would register tool, a key a line.
func registration(tool browser.Tool) string {
	literal := schema.Object{}.
		With("name", schema.String(tool.Name)).
		With("title", schema.String(tool.Title)).
		With("description", schema.String(tool.Description)).
		With("annotations", schema.Object{}.
			With("readOnlyHint", schema.Bool(tool.Annotations.ReadOnly)).
			With("untrustedContentHint", schema.Bool(tool.Annotations.UntrustedContent)).
			With("consequentialHint", schema.Bool(tool.Annotations.Consequential)).
			With("debugging", schema.Bool(tool.Annotations.Debugging)))
	if tool.InputSchema != nil {
		literal = literal.With("inputSchema", tool.InputSchema)
	}
	// Where the call wasn't seen, these names leave the two parts unknown.
	more, options := ",\n outputSchema", "options"
	if given := tool.Given; given != nil {
		more, options = "", schema.Format(schema.Object{}.With("exposedTo", given.ExposedTo))
		if given.OutputSchema != nil {
			literal = literal.With("outputSchema", given.OutputSchema)
		}
	}
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(schema.Format(literal)), "", " ") // It is valid JSON.
	arguments := strings.TrimSuffix(indented.String(), "\n}") + more + ",\n execute\n}, " + options
	return "document.modelContext.registerTool(" + strings.ReplaceAll(arguments, "<", `\u003c`) + ")"
}
