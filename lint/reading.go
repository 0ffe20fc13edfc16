package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/lint/internal/meaning"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// VocabularyLists returns the sorted names of the word lists that [Config.Vocabulary] can extend.
func VocabularyLists() []string { return meaning.ListNames() }

// Preload indexes the built-in word lists, which the first check otherwise waits a few milliseconds for.
func Preload() { meaning.Default().Preload() }

// Classify sets the PersonalData of each of a page's tools.
func (l *Linter) Classify(page *compiler.Page) {
	for _, tool := range compile.Of(page).Tools {
		tool.PersonalData = map[string]string{}
		r := l.read(tool)
		for i, data := range r.Params {
			if data.Class != meaning.NoClass {
				tool.PersonalData[r.inputs[i].path] = data.Class.String()
			}
		}
	}
}

// reading is the meaning of one tool.
type reading struct {
	*meaning.Reading
	// inputs run parallel to Params.
	inputs []readInput
}

// readInput is a parameter, or a property nested in a script tool's parameter.
type readInput struct {
	path      string
	parameter *compile.Parameter
}

// reading returns the meaning of one of the page's tools.
func (p *pass) reading(tool *compile.Tool) *reading {
	return p.readings.Get(tool, func() *reading { return p.linter.read(tool) })
}

// statesPurpose reports whether we see all that the agent is told of what a tool is for.
func statesPurpose(tool *compile.Tool) bool {
	return tool.Knows(webmcp.PartName | webmcp.PartDescription)
}

func (l *Linter) read(tool *compile.Tool) *reading {
	described := meaning.Wording{
		Name: knownText(tool, tool.Name, webmcp.PartName), Title: knownText(tool, tool.Title, webmcp.PartTitle),
		Description: knownText(tool, tool.Description, webmcp.PartDescription),
	}
	for n := tool.Node; n != nil && described.Language == ""; n = n.Parent {
		described.Language = n.Literal("lang")
	}
	result := &reading{}
	for _, parameter := range tool.Parameters {
		add := func(path string, param meaning.Param) {
			described.Params = append(described.Params, param)
			result.inputs = append(result.inputs, readInput{path, parameter})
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
	}
	result.Reading = l.vocabulary.Read(described)
	return result
}

func controlParam(parameter *compile.Parameter) meaning.Param {
	control := parameter.Controls[0]
	param := meaning.Param{
		Name: parameter.Name, Type: control.Type, Autocomplete: control.Node.Literal("autocomplete"),
		Required: parameter.Required || !parameter.Knows(webmcp.PartRequired),
	}
	if len(parameter.Controls) == 1 {
		param.Texts = distinctTexts(ownDescription(parameter), control.LabelText(),
			control.Node.Literal("aria-label"), control.Node.Literal("placeholder"))
	} else {
		param.Texts = distinctTexts(parameter.Description, legendText(parameter.Fieldset))
	}
	const sample = 12 // choices enough to tell what they are choices of
	for _, choice := range parameter.Choices[:min(len(parameter.Choices), sample)] {
		param.Choices = append(param.Choices, cmp.Or(choice.Title, choice.Value))
	}
	return param
}

// ownDescription returns a parameter's description without what the browser adds to it.
func ownDescription(parameter *compile.Parameter) string {
	return strings.TrimSuffix(strings.TrimSuffix(parameter.Description, " ("+compile.DateHint+")"), compile.DateHint)
}

func distinctTexts(texts ...string) []string {
	return slices.Compact(slices.DeleteFunc(texts, func(text string) bool { return text == "" }))
}

func legendText(fieldset *dom.Node) string {
	if fieldset != nil {
		const leading = 8 // a legend comes first, and each group in a fieldset asks for it
		for _, child := range fieldset.Children[:min(len(fieldset.Children), leading)] {
			if child.Is("legend") {
				return certainText(child)
			}
		}
	}
	return ""
}

// longestCaption is far more bytes than a legend, a button or a label has. Many controls
// can share one, so without a bound the work would grow with the square of the page.
const longestCaption = 4096

// certainText returns an element's text on one line, or "" if any of it is computed or it is longer than a caption.
func certainText(element *dom.Node) string {
	size := 0
	text, unknown := element.TextContent(func(n *dom.Node) bool {
		size += len(n.Text) + 1
		return size > longestCaption || n.Name == "script" || n.Name == "style"
	})
	if unknown != nil || size > longestCaption {
		return ""
	}
	return squeeze(text)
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
	param := meaning.Param{Name: name, Required: required, Texts: distinctTexts(p.Schema.Text("description"), p.Schema.Text("title"))}
	for _, value := range slices.Concat(p.Schema.Array("enum"), p.Schema.Object("items").Array("enum")) {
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

// readSubmission fills in where a call sends the form, and what goes with it.
func readSubmission(tool *compile.Tool, described *meaning.Wording) {
	form := tool.Node
	described.Action, described.Method = form.Literal("action"), form.Literal("method")
	// htmx sends the form in the browser's stead.
	for _, attr := range [...]string{"hx-post", "hx-put", "hx-patch", "hx-delete"} {
		if action := form.Literal(attr); action != "" {
			described.Action, described.Method = action, strings.TrimPrefix(attr, "hx-")
			described.Overrides = append(described.Overrides, meaning.Field{Name: "method", Value: described.Method})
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
	described.Button = buttonText(button)
	if button.Node.Attr("formaction") != nil {
		described.Action = button.Node.Literal("formaction")
	}
	if button.Node.Attr("formmethod") != nil {
		described.Method = button.Node.Literal("formmethod")
	}
}

func buttonText(button *compile.Control) string {
	n := button.Node
	text := cmp.Or(n.Literal("alt"), n.Literal("value"))
	if n.Is("button") {
		text = certainText(n)
	}
	return cmp.Or(n.Literal("aria-label"), text, n.Literal("title"))
}

// inputNode returns the element that stands for input i in a finding.
func (r *reading) inputNode(tool *compile.Tool, i int) *dom.Node {
	return parameterElement(tool, r.inputs[i].parameter)
}

func parameterElement(tool *compile.Tool, parameter *compile.Parameter) *dom.Node {
	if len(parameter.Controls) > 0 {
		return parameter.Controls[0].Node
	}
	return tool.Node
}

// reportable returns the inputs that the running rule may speak of.
func (p *pass) reportable(tool *compile.Tool, indexes []int) []int {
	r := p.reading(tool)
	return slices.DeleteFunc(indexes, func(i int) bool { return p.skips(tool.Name, r.inputNode(tool, i)) })
}

// mostNamed keeps a finding readable on a form with hundreds of like fields.
const mostNamed = 16

// classified names some inputs with their classes: `"age" (age) and "due" (pregnancy)`.
func (r *reading) classified(indexes []int) string {
	names := make([]string, len(indexes))
	for n, i := range indexes {
		names[n] = quote(r.inputs[i].path) + " (" + r.Params[i].Class.String() + ")"
	}
	// Each one is the author's to remove, so the list runs longer than others.
	if head := min(len(names), mostNamed) - 1; head > 0 {
		names = append([]string{strings.Join(names[:head], ", ")}, names[head:]...)
	}
	return listed(names)
}

// classEvidence says why some inputs were given their classes.
func (r *reading) classEvidence(indexes []int) []string {
	var notes []string
	for _, i := range indexes[:min(len(indexes), mostNamed)] {
		if why := r.Params[i].Evidence; why.Source != "name" {
			notes = append(notes, quote(r.inputs[i].path)+" has the "+why.Source+" "+quote(why.Text))
		}
	}
	return notes
}

// evidenceNote says what a judgement of the tool's effect rests on.
func evidenceNote(evidence []meaning.Evidence) string {
	parts := make([]string, len(evidence))
	for i, e := range evidence {
		parts[i] = "the " + e.Source + " " + quote(e.Text)
	}
	return "that shows in " + listed(parts)
}

// keyword returns an attribute's certain value as HTML compares keywords, without the space around it.
func keyword(element *dom.Node, attr string) string {
	return dom.Lower(strings.TrimSpace(element.Literal(attr)))
}
