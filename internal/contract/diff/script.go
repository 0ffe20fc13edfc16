package diff

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// compareScripts returns the changes in what a script's tool declares beside its input.
func compareScripts(was, is *variant) []Change {
	changes := newOrigins(was, is)
	if was.Kind != webmcp.ScriptTool || is.Kind != webmcp.ScriptTool {
		return changes
	}
	for _, origin := range was.ExposedTo {
		if !slices.Contains(is.ExposedTo, origin) && !is.lacks(nil, webmcp.PartExposure) {
			changes = append(changes, Change{Class: Breaking, Message: "no longer exposed to " + origin})
		}
	}
	for _, hint := range webmcp.Hints() {
		// A hint that one side doesn't know is absent there.
		if before, after := was.Annotations.Get(hint), is.Annotations.Get(hint); before != nil && after != nil && before != after {
			changes = append(changes, hintChange(hint, after == schema.Bool(true)))
		}
	}
	return append(changes, compareOutputs(was, is)...)
}

func newOrigins(was, is *variant) []Change {
	var changes []Change
	for _, origin := range is.ExposedTo {
		if !slices.Contains(was.ExposedTo, origin) {
			changes = append(changes, Change{Class: Consent, Message: "now exposed to " + origin + ", which may call it"})
		}
	}
	return changes
}

// hintChange judges a hint that was set, or else dropped.
func hintChange(hint string, isSet bool) Change {
	switch {
	case hint == "readOnlyHint" && isSet:
		return Change{Class: Consent, Message: "readOnlyHint set: agents may call it without asking the user"}
	case hint == "consequentialHint" && !isSet:
		return Change{Class: Consent, Message: "consequentialHint dropped: agents may call it without asking the user"}
	case isSet:
		return Change{Class: Compatible, Message: hint + " set"}
	}
	return Change{Class: Compatible, Message: hint + " dropped"}
}

// compareOutputs reports each change of the output schema. None makes a call fail.
func compareOutputs(was, is *variant) []Change {
	class := Compatible
	if was.lacks(nil, webmcp.PartOutputSchema) || is.lacks(nil, webmcp.PartOutputSchema) {
		class = Unknown
	}
	switch {
	case was.OutputSchema == nil && is.OutputSchema == nil:
		return nil
	case was.OutputSchema == nil:
		return []Change{{Class: class, Message: "outputSchema added"}}
	case is.OutputSchema == nil:
		return []Change{{Class: class, Message: "outputSchema removed"}}
	}
	var changes []Change
	for _, found := range schema.Compare(was.OutputSchema, is.OutputSchema) {
		changes = append(changes, Change{Class: class, Message: "outputSchema, " + cmp.Or(found.Path.String(), "at the top") + ": " + found.Text})
	}
	return changes
}
