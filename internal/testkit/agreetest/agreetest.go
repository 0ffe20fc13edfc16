// Package agreetest compares the tools of a source, in which parts may be
// unknown, with those that the browser registers for one rendering of it.
package agreetest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/contract/lock"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// Check requires each of the browser's tools to agree with one of ours, and each certain one of ours to be there.
func Check(t *testing.T, page *compile.Page, answer schema.Array) {
	t.Helper()
	seen := map[*compile.Tool]bool{}
	for _, value := range answer {
		want, _ := value.(schema.Object)
		faults := []string{"it isn't listed"}
		for _, tool := range page.Tools {
			if len(faults) > 0 && (tool.Name == want.Text("name") || !tool.Knows(webmcp.PartName)) {
				faults = disagreements(tool, want)
				seen[tool] = true
			}
		}
		if len(faults) > 0 {
			t.Errorf("%s: %s", want.Text("name"), strings.Join(faults, "\n"))
		}
	}
	for _, tool := range page.Tools {
		if !seen[tool] && tool.Knows(webmcp.PartPresence) {
			t.Errorf("the browser has no tool %s", tool.Name)
		}
	}
}

func disagreements(tool *compile.Tool, want schema.Object) (faults []string) {
	differs := func(known bool, what string, got, want schema.Value) {
		if known && !reflect.DeepEqual(got, want) {
			faults = append(faults, fmt.Sprintf("%s is %#v, want %#v", what, got, want))
		}
	}
	input := want.Object("inputSchema")
	differs(tool.Knows(webmcp.PartTitle), "the title", schema.String(tool.Title), want.Get("title"))
	differs(tool.Knows(webmcp.PartDescription), "the description", schema.String(tool.Description), want.Get("description"))
	differs(tool.Complete(), "the schema", tool.InputSchema, input)
	for _, property := range input.Object("properties") {
		listed := tool.InputSchema.Object("properties").Get(property.Key) != nil
		differs(tool.Knows(webmcp.PartParameters), "the presence of "+property.Key, schema.Bool(listed), schema.Bool(true))
	}
	for _, p := range tool.Parameters {
		theirs := input.Object("properties").Object(p.Name)
		required := slices.Contains(input.Array("required"), schema.Value(schema.String(p.Name)))
		// A script's parameter has the keywords that $ref and anyOf lead to, so the browser's must be read alike.
		for _, property := range schema.Properties(input) {
			if tool.Kind == webmcp.ScriptTool && property.Name == p.Name {
				theirs, required = property.Schema, property.Required
			}
		}
		differs(p.Knows(webmcp.PartPresence), "the presence of "+p.Name, schema.Bool(true), schema.Bool(theirs != nil))
		if theirs == nil {
			continue
		}
		differs(p.Knows(webmcp.PartRequired), "required on "+p.Name, schema.Bool(p.Required), schema.Bool(required))
		for _, member := range slices.Concat(p.Schema, theirs) {
			known := p.Schema.Get(member.Key) != nil || p.Knows(webmcp.PartConstraints)
			switch member.Key {
			case "description":
				known = p.Knows(webmcp.PartDescription)
			case "type":
				known = p.Schema.Get("type") != nil || p.Knows(webmcp.PartConstraints|webmcp.PartType)
			case "enum", "oneOf":
				known = p.Knows(webmcp.PartChoices)
			case "anyOf", "items":
				known = p.Knows(webmcp.PartChoices | webmcp.PartChoiceTitles)
			}
			differs(known, member.Key+" of "+p.Name, p.Schema.Get(member.Key), theirs.Get(member.Key))
		}
	}
	return faults
}

// Unknowns describes each tool of a page in a line: its parameters, and after "?" the parts of each that are unknown.
func Unknowns(page *compile.Page) string {
	var lines []string
	for _, tool := range page.Tools {
		parts := map[string]string{}
		for _, unknown := range tool.Unknowns {
			if part := "?" + strings.ReplaceAll(unknown.Part.String(), " ", "-"); !strings.Contains(parts[lock.Subject(unknown.Parameter)], part) {
				parts[lock.Subject(unknown.Parameter)] += part
			}
		}
		words := []string{tool.Name + parts[lock.Subject(nil)] + ":"}
		for _, parameter := range tool.Parameters {
			words = append(words, parameter.Name+parts[lock.Subject(&parameter.Name)])
		}
		lines = append(lines, strings.Join(words, " "))
	}
	for _, omitted := range page.OmittedForms {
		lines = append(lines, omitted.Name+" is "+string(omitted.Reason))
	}
	return strings.Join(lines, " | ")
}
