// Package lock reads and writes toolform.lock.json, the record of what a site's tools offer an agent.
package lock

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// Subject is a key for a parameter or, if that is nil, for the tool, which sorts first. A parameter may be named "".
func Subject(parameter *string) string {
	if parameter == nil {
		return ""
	}
	return "." + *parameter
}

func compareUnknowns(a, b webmcp.Unknown) int {
	return cmp.Or(cmp.Compare(Subject(a.Parameter), Subject(b.Parameter)), cmp.Compare(a.Part.String(), b.Part.String()))
}

// Normal returns the tool without what only the page's layout decides. One that may autosubmit counts as doing so.
func Normal(t webmcp.Tool) webmcp.Tool {
	t.Autosubmit = t.Autosubmit || t.MayAutosubmit
	t.Title, t.Description = schema.CollapseSpace(t.Title), schema.CollapseSpace(t.Description)
	t.InputSchema = schema.Normalize(t.InputSchema)
	if t.OutputSchema != nil {
		t.OutputSchema = schema.Normalize(t.OutputSchema)
	}
	t.Unknowns = slices.CompactFunc(slices.SortedFunc(slices.Values(t.Unknowns), compareUnknowns), func(a, b webmcp.Unknown) bool {
		return compareUnknowns(a, b) == 0
	})
	return t
}

// TypedInput returns the input schema with its type spelt out. A script may leave that out, and a call takes an object all the same.
func TypedInput(t webmcp.Tool) schema.Object {
	if t.InputSchema.Get("type") != nil {
		return t.InputSchema
	}
	return append(schema.Object{}.With("type", schema.String("object")), t.InputSchema...)
}

// Identity is the same for two tools exactly if a lock file would record the same of them, InputTypes aside.
func Identity(t webmcp.Tool) string {
	data := make(schema.Object, 0, len(t.PersonalData))
	for _, parameter := range slices.Sorted(maps.Keys(t.PersonalData)) {
		data = data.With(parameter, schema.String(t.PersonalData[parameter]))
	}
	fields := schema.Array{
		schema.String(t.Name), schema.String(t.Kind), schema.String(t.Title), schema.String(t.Description),
		schema.Bool(t.Autosubmit || t.MayAutosubmit), t.InputSchema, data,
	}
	if t.Annotations != nil {
		fields = append(fields, t.Annotations, schema.String(strings.Join(t.ExposedTo, " ")), t.OutputSchema)
	}
	for _, unknown := range t.Unknowns {
		part := schema.Array{schema.String(unknown.Part.String())}
		if unknown.Parameter != nil {
			part = append(part, schema.String(*unknown.Parameter))
		}
		fields = append(fields, part)
	}
	return schema.Format(fields)
}
