// Package lock reads and writes toolform.lock.json, the record of what a site's tools offer an agent.
package lock

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/schema"
)

// Tool is what an agent and its user can rely on in one tool. It says nothing
// of where the tool is, so that moving it changes nothing.
type Tool struct {
	Name        string        `json:"name"`
	Kind        compiler.Kind `json:"kind"`
	Title       string        `json:"title,omitempty"`
	Description string        `json:"description"`
	// Autosubmit is also set if the attribute is written and only some renderings have it.
	Autosubmit  bool          `json:"autosubmit"`
	InputSchema schema.Object `json:"inputSchema"`
	// Annotations has each hint of a script's tool that is known. It is nil for a form, and in a
	// lock file from before these three were recorded.
	Annotations  schema.Object `json:"annotations,omitzero"`
	ExposedTo    []string      `json:"exposedTo,omitempty"`
	OutputSchema schema.Object `json:"outputSchema,omitzero"`
	// InputTypes is what [InputTypes] gives. It is nil for a script's tool, and in a lock file from before it was recorded.
	InputTypes map[string]string `json:"inputTypes,omitzero"`
	// PersonalData has the class of each parameter that holds some.
	PersonalData map[string]string `json:"personalData,omitempty"`
	Unknown      []Unknown         `json:"unknown,omitempty"`
}

// InputTypes returns, by parameter, the type and autocomplete of each control that says by them what
// data it takes. The schema shows neither, so they tell a changed field from one that is classed anew.
func InputTypes(tool *compiler.Tool) map[string]string {
	if tool.Kind != compiler.FormTool {
		return nil
	}
	types := map[string]string{}
	for _, parameter := range tool.Parameters {
		control := parameter.Controls[0]
		words := strings.Fields(strings.ToLower(control.Node.Literal("autocomplete")))
		words = slices.DeleteFunc(words, func(word string) bool { return word == "on" || word == "off" })
		if control.Type == "password" || control.Type == "email" || control.Type == "tel" {
			words = slices.Insert(words, 0, control.Type)
		}
		if len(words) > 0 {
			types[parameter.Name] = strings.Clone(strings.Join(words, " "))
		}
	}
	return types
}

// Unknown is a part of a tool, or of one of its parameters, that depends on rendering.
type Unknown struct {
	// Part is the name of a [compiler.Part].
	Part      string  `json:"part"`
	Parameter *string `json:"parameter,omitempty"`
}

// Subject is a key for a parameter or, if that is nil, for the tool, which sorts first. A parameter may be named "".
func Subject(parameter *string) string {
	if parameter == nil {
		return ""
	}
	return "." + *parameter
}

func compareUnknowns(a, b Unknown) int {
	return cmp.Or(cmp.Compare(Subject(a.Parameter), Subject(b.Parameter)), cmp.Compare(a.Part, b.Part))
}

// Normal returns the tool without what only the page's layout decides.
func (t Tool) Normal() Tool {
	t.Title, t.Description = schema.CollapseSpace(t.Title), schema.CollapseSpace(t.Description)
	t.InputSchema = schema.Normalize(t.InputSchema)
	if t.OutputSchema != nil {
		t.OutputSchema = schema.Normalize(t.OutputSchema)
	}
	t.Unknown = slices.CompactFunc(slices.SortedFunc(slices.Values(t.Unknown), compareUnknowns), func(a, b Unknown) bool {
		return compareUnknowns(a, b) == 0
	})
	return t
}

// TypedInput returns the input schema with its type spelt out. A script may leave that out, and a call takes an object all the same.
func (t Tool) TypedInput() schema.Object {
	if t.InputSchema.Get("type") != nil {
		return t.InputSchema
	}
	return append(schema.Object{}.With("type", schema.String("object")), t.InputSchema...)
}

// Identity is the same for two tools exactly if all their fields but InputTypes are.
func (t Tool) Identity() string {
	data := make(schema.Object, 0, len(t.PersonalData))
	for parameter, class := range t.PersonalData {
		data = data.With(parameter, schema.String(class))
	}
	slices.SortFunc(data, func(a, b schema.Member) int { return cmp.Compare(a.Key, b.Key) })
	fields := schema.Array{
		schema.String(t.Name), schema.String(t.Kind), schema.String(t.Title), schema.String(t.Description),
		schema.Bool(t.Autosubmit), t.InputSchema, data,
	}
	if t.Annotations != nil {
		fields = append(fields, t.Annotations, schema.String(strings.Join(t.ExposedTo, " ")), t.OutputSchema)
	}
	for _, unknown := range t.Unknown {
		part := schema.Array{schema.String(unknown.Part)}
		if unknown.Parameter != nil {
			part = append(part, schema.String(*unknown.Parameter))
		}
		fields = append(fields, part)
	}
	return schema.Format(fields)
}
