package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/contract/lock"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// unseen names what a change could hide in: each tool with an unknown part, and each declaration that wasn't read.
func unseen(side Side) []Change {
	var caveats []Change
	for _, tool := range side.Tools {
		var parts []string
		for _, unknown := range lock.Normal(tool.Tool).Unknowns {
			switch {
			case unknown.Part == webmcp.PartPresence:
			case unknown.Parameter == nil:
				parts = append(parts, unknown.Part.String())
			default:
				parts = append(parts, unknown.Part.String()+" of "+schema.Format(schema.String(*unknown.Parameter)))
			}
		}
		const mostNamed = 6
		if len(parts) > mostNamed {
			parts = append(parts[:mostNamed], "more")
		}
		if parts != nil {
			caveat := tool.caveat(Unknown, nil, "it may have changed in: "+strings.Join(parts, ", "))
			if caveat.PartlySeen = tool.PartlySeen(); caveat.PartlySeen {
				caveat.Message = "only partly seen, so " + caveat.Message
			}
			caveats = append(caveats, caveat)
		}
	}
	for _, unread := range side.Unread {
		caveats = append(caveats, Change{
			Class: Unknown, Tool: cmp.Or(unread.Name, "(unread, in "+unread.File+")"), File: unread.File, Line: unread.Line,
			Message: "not read, so it may have changed: " + unread.Reason, Caveat: true, PartlySeen: true,
		})
	}
	return caveats
}

func (t Tool) caveat(class Class, parameter *string, message string) Change {
	return t.own(Change{Class: class, Parameter: parameter, Message: message, Caveat: true})
}

// reconcile takes out the differences that come of the release that wrote a lock file and
// not of the site, and returns a caveat for each.
func reconcile(before, after Side) (_, _ Side, caveats []Change) {
	if !before.Locked && !after.Locked {
		return before, after, nil
	}
	before.Tools, after.Tools = slices.Clone(before.Tools), slices.Clone(after.Tools)
	caveats = adoptClasses(before.Tools, after.Tools)
	return before, after, append(caveats, forgetUnrecorded(before.Tools, after.Tools)...)
}

// forgetUnrecorded drops a script tool's annotations, origins and output schema if a lock file has it without them.
func forgetUnrecorded(before, after []Tool) (caveats []Change) {
	unrecorded := map[string]bool{}
	for _, tool := range slices.Concat(before, after) {
		if tool.Kind == webmcp.ScriptTool && tool.Annotations == nil {
			unrecorded[tool.Name] = true
		}
	}
	isUnrecorded := func(unknown webmcp.Unknown) bool {
		return unknown.Part&(webmcp.PartAnnotations|webmcp.PartExposure|webmcp.PartOutputSchema) != 0
	}
	for _, tools := range [...][]Tool{before, after} {
		for i := range tools {
			if tool := &tools[i]; unrecorded[tool.Name] && tool.Annotations != nil {
				tool.Annotations, tool.ExposedTo, tool.OutputSchema = nil, nil, nil
				tool.Unknowns = slices.DeleteFunc(slices.Clone(tool.Unknowns), isUnrecorded)
				caveats = append(caveats, tool.caveat(Unknown, nil,
					"the lock file doesn't record its annotations, exposedTo or outputSchema; 'toolform lock' adds them"))
			}
		}
	}
	return caveats
}

// field is a parameter as the site has it, whatever toolform makes of it.
type field struct{ tool, name, schema string }

// classing is what one release made of a field.
type classing struct {
	Tool
	// classes are those of the field and of what it nests, by path.
	classes map[string]string
}

// fieldsOf returns the parameters of a tool, each with its classes of personal data.
func fieldsOf(tool Tool) map[field]classing {
	fields := map[field]classing{}
	for _, parameter := range schema.Properties(schema.Normalize(tool.InputSchema)) {
		// A $ref reads the same when its definition changes, so each nested schema counts.
		var schemas schema.Array
		classes := map[string]string{}
		for _, property := range schema.Flatten(parameter) {
			schemas = append(schemas, property.Schema)
			if path := property.Path.String(); tool.PersonalData[path] != "" {
				classes[path] = tool.PersonalData[path]
			}
		}
		fields[field{tool.Name, parameter.Name, schema.Format(schemas)}] = classing{tool, classes}
	}
	return fields
}

// adoptClasses gives each old field that is unchanged the classes of personal data that it has on the new side.
func adoptClasses(before, after []Tool) (caveats []Change) {
	current := map[field][]classing{}
	for _, tool := range after {
		for key, classed := range fieldsOf(tool) {
			current[key] = append(current[key], classed)
		}
	}
	for i := range before {
		tool := &before[i]
		fields := fieldsOf(*tool)
		tool.PersonalData = maps.Collect(maps.All(tool.PersonalData))
		for key, old := range fields {
			isSame := func(now classing) bool { return sameInput(key.name, old.Tool, now.Tool) }
			first := slices.IndexFunc(current[key], isSame)
			if first < 0 || slices.ContainsFunc(current[key], func(now classing) bool { return maps.Equal(old.classes, now.classes) }) {
				continue
			}
			now := current[key][first]
			for path := range old.classes {
				delete(tool.PersonalData, path)
			}
			maps.Copy(tool.PersonalData, now.classes)
			classes := cmp.Or(strings.Join(slices.Compact(slices.Sorted(maps.Values(now.classes))), ", "), "no personal data")
			caveats = append(caveats, now.caveat(Compatible, &key.name, "unchanged, but now classed as: "+classes))
		}
	}
	return caveats
}

// sameInput reports whether a parameter's control has the same type and autocomplete in both tools.
func sameInput(parameter string, was, is Tool) bool {
	if was.InputTypes != nil && is.InputTypes != nil {
		return was.InputTypes[parameter] == is.InputTypes[parameter]
	}
	// The lock file doesn't say. But every release takes a password field for a secret, so one that had no class was none.
	return !strings.HasPrefix(is.InputTypes[parameter], "password") || was.PersonalData[parameter] != ""
}
