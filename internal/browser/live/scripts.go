package live

import (
	"slices"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/page"
	"github.com/toolform/toolform/internal/syntax/script"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// compile returns the rendered page, with a declaration for each of the browser's
// script tools: the page's own inline call where that spells the tool out, else
// one written for it. So the one compiler and the same rules read them all.
func (r *rendering) compile(tools []browser.Tool) (*compile.Page, error) {
	// A script that can't be parsed loses no tool, since the browser has told them.
	_, _ = script.ReadInline(r.document, nil, nil, nil)
	page.ReadHandlers(r.document)
	page, err := compile.Compile(r.document)
	if err != nil {
		return nil, err
	}
	replaced := map[*dom.Node]bool{}
	for _, inline := range page.Tools {
		live, found := find(tools, inline.Name)
		switch {
		case inline.Kind != webmcp.ScriptTool:
		case found && live.Script != nil && inline.Complete() && len(differences(inline.Tool, live.Tool)) == 0:
			r.declarations[live.Name] = inline.Node
		case found && live.Script != nil, !inline.Knows(webmcp.PartName):
			replaced[inline.Node] = true
		}
	}
	scripts := &r.document.Scripts
	scripts.Registrations = slices.DeleteFunc(scripts.Registrations, func(call *dom.Registration) bool { return replaced[call.Node] })

	for _, tool := range tools {
		if tool.Script != nil && r.declarations[tool.Name] == nil {
			call := r.addRegistration(tool)
			r.declarations[tool.Name], scripts.Registrations = call.Node, append(scripts.Registrations, call)
		}
	}
	r.document.File = &source.File{Name: r.document.File.Name, Text: r.text.String()}
	return compile.Compile(r.document)
}

// addRegistration returns the call that would register a tool, and writes it for findings to point into.
func (r *rendering) addRegistration(tool browser.Tool) *dom.Registration {
	element := &dom.Node{Kind: dom.Element, Name: "script"}
	r.writeTag(element, 0)
	r.document.Root.Append(element)
	call := &dom.Registration{Script: element, Node: &dom.Node{Kind: dom.Script, Span: r.write("document.modelContext.registerTool")}}
	element.Append(call.Node)

	literal := schema.Object{}.
		With("name", schema.String(tool.Name)).
		With("title", schema.String(tool.Title)).
		With("description", schema.String(tool.Description)).
		With("annotations", tool.Annotations)
	if tool.InputSchema != nil {
		literal = literal.With("inputSchema", tool.InputSchema)
	}
	if !tool.CallSeen {
		literal = literal.With("outputSchema", nil)
	} else if tool.OutputSchema != nil {
		literal = literal.With("outputSchema", tool.OutputSchema)
	}
	r.write("(")
	call.Tool = r.writeValue(literal.With("execute", nil), "\n")
	if r.write(", "); tool.CallSeen {
		var origins schema.Array
		for _, origin := range tool.ExposedTo {
			origins = append(origins, schema.String(origin))
		}
		call.Options = r.writeValue(schema.Object{}.With("exposedTo", origins), "")
	} else {
		r.write("options")
	}
	r.write(")</script>")
	return call
}

// writeValue writes JSON, and returns it with the place of each property. A member without a value is
// written as a name alone, and is unknown. lineStart is a line end with the indent, or "" to keep to one line.
func (r *rendering) writeValue(value schema.Value, lineStart string) (fact dom.Value) {
	inner, colon := "", ":"
	if lineStart != "" {
		inner, colon = lineStart+" ", ": "
	}
	writeList := func(brackets string, length int, writeItem func(int)) {
		r.write(brackets[:1])
		separator, end := "", ""
		for i := range length {
			r.write(separator + inner)
			writeItem(i)
			separator, end = ",", lineStart
		}
		r.write(end + brackets[1:])
	}
	switch value := value.(type) {
	case schema.Object:
		fact = dom.Value{Type: dom.ObjectType, Truthy: true}
		writeList("{}", len(value), func(i int) {
			field := dom.Field{Key: value[i].Key}
			if value[i].Value == nil {
				field.Span = r.write(field.Key)
			} else {
				field.Span = r.write(schema.Format(schema.String(field.Key)) + colon)
				field.Value = r.writeValue(value[i].Value, inner)
				field.Span.End = r.text.Len()
			}
			fact.Add(field)
		})
	case schema.Array:
		fact = dom.Value{Type: dom.ArrayType, Truthy: true}
		writeList("[]", len(value), func(i int) { fact.Items = append(fact.Items, r.writeValue(value[i], inner)) })
	default:
		r.write(schema.Format(value))
		fact = primitive(value)
	}
	return fact
}

func primitive(value schema.Value) dom.Value {
	switch text := schema.Format(value); value := value.(type) {
	case schema.String:
		return dom.Value{Type: dom.StringType, Text: string(value), Truthy: value != ""}
	case schema.Number:
		return dom.Value{Type: dom.NumberType, Text: text, Number: float64(value), Truthy: value != 0}
	case schema.Bool:
		return dom.Value{Type: dom.BooleanType, Text: text, Truthy: bool(value)}
	default:
		return dom.Value{Type: dom.NullType, Text: text}
	}
}
