// Package wording gathers the words of a compiled tool, which package meaning judges.
package wording

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/lint/internal/meaning"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// Input is a parameter, or a property nested in a script tool's parameter.
type Input struct {
	Path      string
	Parameter *compile.Parameter
}

// Of returns the words of a tool, and what each of its Params stands for. handlers are those of its page.
func Of(tool *compile.Tool, handlers []dom.Handler) (described meaning.Wording, inputs []Input) {
	described = meaning.Wording{
		Name: IfKnown(tool, tool.Name, webmcp.PartName), Title: IfKnown(tool, tool.Title, webmcp.PartTitle),
		Description: IfKnown(tool, tool.Description, webmcp.PartDescription),
	}
	for n := tool.Node; n != nil && described.Language == ""; n = n.Parent {
		described.Language = n.Literal("lang")
	}
	for _, parameter := range tool.Parameters {
		add := func(path string, param meaning.Param) {
			described.Params = append(described.Params, param)
			inputs = append(inputs, Input{path, parameter})
		}
		if len(parameter.Controls) > 0 {
			add(parameter.Name, controlParam(parameter))
		} else {
			property := schema.Property{Path: schema.Path{parameter.Name}, Schema: parameter.Schema, Nested: parameter.Nested}
			schemaParams(parameter.Name, property, parameter.Required, add)
		}
	}
	if tool.Kind == webmcp.FormTool {
		readSubmission(tool, &described)
		readRequest(tool.Node, handlers, &described)
	}
	return described, inputs
}

func controlParam(parameter *compile.Parameter) meaning.Param {
	control := parameter.Controls[0]
	param := meaning.Param{
		Name: parameter.Name, Type: control.Type, Autocomplete: control.Node.Literal("autocomplete"),
		Required: parameter.Required || !parameter.Knows(webmcp.PartRequired),
	}
	if len(parameter.Controls) == 1 {
		param.Texts = Distinct(OwnDescription(parameter), control.LabelText(),
			control.Node.Literal("aria-label"), control.Node.Literal("placeholder"))
	} else {
		param.Texts = Distinct(parameter.Description, OfLegend(parameter.Fieldset))
	}
	const sample = 12 // choices enough to tell what they are choices of
	for _, choice := range parameter.Choices[:min(len(parameter.Choices), sample)] {
		param.Choices = append(param.Choices, cmp.Or(choice.Title, choice.Value))
	}
	return param
}

// OwnDescription returns a parameter's description without what the browser adds to it.
func OwnDescription(parameter *compile.Parameter) string {
	return strings.TrimSuffix(strings.TrimSuffix(parameter.Description, " ("+compile.DateHint+")"), compile.DateHint)
}

// Distinct returns some texts without those that are empty or repeat the one before.
func Distinct(texts ...string) []string {
	return slices.Compact(slices.DeleteFunc(texts, func(text string) bool { return text == "" }))
}

// OfLegend is [OfElement] for the legend of a fieldset, which may be nil.
func OfLegend(fieldset *dom.Node) string {
	if fieldset != nil {
		const leading = 8 // a legend comes first, and each group in a fieldset asks for it
		for _, child := range fieldset.Children[:min(len(fieldset.Children), leading)] {
			if child.Is("legend") {
				return OfElement(child)
			}
		}
	}
	return ""
}

// OfElement returns an element's text on one line, or "" if any of it is computed or it is longer than a caption.
func OfElement(element *dom.Node) string {
	size := 0
	text, unknown := element.TextContent(func(n *dom.Node) bool {
		size += len(n.Text) + 1
		return size > LongestCaption || n.Name == "script" || n.Name == "style"
	})
	if unknown != nil || size > LongestCaption {
		return ""
	}
	return Squeeze(text)
}

// schemaParams adds a property of a script tool's schema or, if it is an
// object, those within it. They are named after it too: "pet.age" is no person's.
func schemaParams(name string, p schema.Property, required bool, add func(path string, param meaning.Param)) {
	holder := name[strings.LastIndexByte(name, '.')+1:]
	for _, nested := range p.Nested {
		schemaParams(holder+"."+nested.Name, nested, required && nested.Required, add)
	}
	if len(p.Nested) > 0 {
		return
	}
	param := meaning.Param{Name: name, Required: required, Texts: Distinct(p.Schema.Text("description"), p.Schema.Text("title"))}
	for _, value := range Enum(p.Schema) {
		if text, ok := value.(schema.String); ok {
			param.Choices = append(param.Choices, string(text))
		}
	}
	switch format := p.Schema.Text("format"); {
	case len(param.Choices) > 0:
		param.Type = "select"
	case p.Schema.Text("type") == "boolean":
		param.Type = "checkbox"
	case format == "email" || format == "password" || format == "date":
		param.Type = format
	}
	add(p.Path.String(), param)
}

// Enum returns the values that a schema lists, for itself or for its items.
func Enum(of schema.Object) schema.Array {
	return slices.Concat(of.Array("enum"), of.Object("items").Array("enum"))
}

// readSubmission fills in where a call sends the form, and what goes with it.
func readSubmission(tool *compile.Tool, described *meaning.Wording) {
	form := tool.Node
	described.Action, described.Method = form.Literal("action"), form.Literal("method")
	described.IsSearch = slices.Contains(strings.Fields(dom.Lower(form.Literal("role"))), "search") || form.Closest("search") != nil
	// htmx sends the form in the browser's stead.
	for _, attr := range [...]string{"hx-post", "hx-put", "hx-patch", "hx-delete"} {
		if action := form.Literal(attr); action != "" {
			described.Action, described.Method = action, strings.TrimPrefix(attr, "hx-")
		}
	}
	send := func(control *compile.Control) {
		if value := control.Node.Literal("value"); value != "" && control.Key != "" {
			described.Overrides = append(described.Overrides, meaning.Field{Name: control.Key, Value: value})
		}
	}
	for _, control := range tool.Controls {
		if control.Type == "hidden" && !control.Disabled && !control.Uncertain {
			send(control)
		}
	}
	button := tool.SubmitButton()
	if button == nil || button.Node.Branch.Beyond(form.Branch) != nil {
		return
	}
	send(button)
	described.Button = OfButton(button)
	if button.Node.Attr("formaction") != nil {
		described.Action = button.Node.Literal("formaction")
	}
	if button.Node.Attr("formmethod") != nil {
		described.Method = button.Node.Literal("formmethod")
	}
}

// OfButton returns what a submit button is called.
func OfButton(button *compile.Control) string {
	n := button.Node
	text := cmp.Or(n.Literal("alt"), n.Literal("value"))
	if n.Is("button") {
		text = OfElement(n)
	}
	return cmp.Or(n.Literal("aria-label"), text, n.Literal("title"))
}

// LongestCaption is far more bytes than a legend, a button or a label has. Many controls
// can share one, so without a bound the work would grow with the square of the page.
const LongestCaption = 4096

// IfKnown returns text, which is a part of the tool, or "" if that part is unknown.
func IfKnown(tool *compile.Tool, text string, part webmcp.Part) string {
	if tool.Knows(part) {
		return text
	}
	return ""
}

// Squeeze trims text and makes each run of white space one space.
func Squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// readRequest takes the request that a form's handler makes for the form's own.
func readRequest(form *dom.Node, handlers []dom.Handler, described *meaning.Wording) {
	for _, handler := range handlers {
		if handler.Form == form && handler.Method != "" {
			described.Action, described.Method = cmp.Or(handler.Address, described.Action), handler.Method
		}
	}
}
