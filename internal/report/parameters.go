package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/inputformat"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// parameterRow is a parameter, or a property nested in one, as the views for people show it.
type parameterRow struct {
	schema.Property
	// data is its class of personal data, or "".
	data string
	// unknown has the parts that depend on rendering.
	unknown webmcp.Part
}

func (r parameterRow) name() string { return cmp.Or(r.Path.String(), `""`) }

func (r parameterRow) description() string { return schema.CollapseSpace(r.Schema.Text("description")) }

// need says whether a call must have the parameter.
func (r parameterRow) need() string {
	switch {
	case r.Required:
		return "required"
	case r.unknown&webmcp.PartRequired != 0:
		return "may be required"
	}
	return "optional"
}

// typeWords is [DescribeType], with a word on what rendering may add.
func (r parameterRow) typeWords() string {
	words := DescribeType(r.Schema)
	for _, part := range []webmcp.Part{webmcp.PartType, webmcp.PartChoices, webmcp.PartConstraints} {
		if r.unknown&part != 0 {
			words = strings.TrimPrefix(words+", unknown "+part.String(), anyType+", ")
		}
	}
	return words
}

func parameterRows(tool *webmcp.Tool) []parameterRow {
	unknown := map[string]webmcp.Part{}
	for _, part := range tool.Unknowns {
		if part.Parameter != nil {
			unknown[*part.Parameter] |= part.Part
		}
	}
	var rows []parameterRow
	for _, property := range schema.Flatten(schema.Properties(tool.InputSchema)...) {
		row := parameterRow{Property: property, data: tool.PersonalData[property.Path.String()]}
		if len(row.Path) == 1 {
			row.unknown = unknown[row.Name]
		}
		rows = append(rows, row)
	}
	return rows
}

// noParameters is what stands in for an empty list of parameters.
func noParameters(tool *webmcp.Tool) string {
	if !tool.Knows(webmcp.PartParameters) {
		return "no known parameters"
	}
	return "no parameters"
}

// dataClasses lists, once each, the classes of personal data that a tool asks for.
func dataClasses(tool *webmcp.Tool) []string {
	return slices.Compact(slices.Sorted(maps.Values(tool.PersonalData)))
}

const anyType = "any type"

// DescribeType returns a property's type and constraints in a few words.
func DescribeType(property schema.Object) string {
	parts := []string{typeName(property)}
	if format := property.Text("format"); format != "" {
		parts = append(parts, inputformat.Describe(format))
	}
	keywords := []string{"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength", "minItems", "maxItems", "pattern"}
	if low, high := property.Get("minimum"), property.Get("maximum"); low != nil && high != nil {
		parts, keywords = append(parts, schema.Format(low)+" to "+schema.Format(high)), keywords[2:]
	}
	for _, key := range keywords {
		switch value := property.Get(key); {
		case value == nil:
		case key == "multipleOf" && value == schema.Number(1):
			parts[0] = strings.Replace(parts[0], "number", "whole number", 1)
		case key == "multipleOf":
			parts = append(parts, "in steps of "+schema.Format(value))
		default:
			parts = append(parts, key+" "+cmp.Or(property.Text(key), schema.Format(value)))
		}
	}
	return strings.Join(parts, ", ")
}

func typeName(property schema.Object) string {
	if only := property.Get("const"); only != nil {
		return schema.Format(only)
	}
	if choices, ok := property.Get("enum").(schema.Array); ok {
		if len(choices) == 0 {
			return "no choices"
		}
		return "one of " + joinFew(choices, ", ", func(choice schema.Value) string { return source.Shorten(schema.Format(choice), 60) })
	}
	if items := property.Object("items"); items != nil {
		return "list of " + strings.TrimPrefix(DescribeType(items), "one of ")
	}
	if types := property.Array("type"); types != nil {
		return joinFew(types, " or ", func(name schema.Value) string { return strings.Trim(schema.Format(name), `"`) })
	}
	if alternatives := slices.Concat(property.Array("anyOf"), property.Array("oneOf")); len(alternatives) > 0 {
		return joinFew(alternatives, " or ", func(alternative schema.Value) string {
			object, _ := alternative.(schema.Object)
			return DescribeType(object)
		})
	}
	return cmp.Or(property.Text("type"), property.Text("$ref"), anyType)
}

func joinFew(values schema.Array, separator string, show func(schema.Value) string) string {
	const most = 12
	shown := make([]string, min(len(values), most))
	for i := range shown {
		shown[i] = show(values[i])
	}
	if len(values) > most {
		shown = append(shown, fmt.Sprintf("… (%d in all)", len(values)))
	}
	return strings.Join(shown, separator)
}
