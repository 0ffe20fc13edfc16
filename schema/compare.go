package schema

import (
	"maps"
	"slices"
	"strings"
)

// Change is one difference between two schemas.
type Change struct {
	// Path leads to the value whose schema changed.
	Path Path
	// Keyword is what changed. It is "properties" for a property that came or
	// went, "required" for one that is newly required or optional, "enum" for the
	// choices however they are written, and "anyOf" for the choices' titles.
	Keyword string
	// Old and New are the keyword's values, or nil on a side that lacks it.
	Old, New Value
	// Breaking is set if input that was right before may now be refused or lose its meaning.
	Breaking bool
	// Text says what happened, as a clause for people.
	Text string
}

// Path is a chain of property names, with "[]" for the items of an array and
// "*" for the properties that an object doesn't name. It is empty for the root.
type Path []string

// String writes the path as in "guests[].name".
func (p Path) String() string {
	var text strings.Builder
	for i, step := range p {
		if i > 0 && step != "[]" {
			text.WriteByte('.')
		}
		text.WriteString(step)
	}
	return text.String()
}

// Compare lists what changed from one input schema to the next, for a caller
// that knew the first. The order of properties and of choices doesn't count, and
// local references are followed. A constraint whose effect can't be worked out,
// such as another pattern, counts as breaking.
func Compare(before, after Object) []Change {
	c := comparison{Normalize(before), Normalize(after), map[[2]string][]Change{}}
	return c.schemas(c.before, c.after)
}

// comparison holds the roots that references start from. Its methods return
// changes with paths from the schemas that they are given.
type comparison struct {
	before, after Object
	// followed has the worst change, if any, behind each pair of references.
	followed map[[2]string][]Change
}

func (c comparison) schemas(before, after Value) []Change {
	if wasBarred, isBarred := before == Bool(false), after == Bool(false); wasBarred || isBarred {
		switch {
		case !wasBarred:
			return []Change{{Keyword: "not", New: after, Breaking: true, Text: "no longer allowed"}}
		case !isBarred:
			return []Change{{Keyword: "not", Old: before, Text: "now allowed"}}
		}
		return nil
	}
	// The schema true, like none at all, allows everything.
	was, _ := before.(Object)
	is, _ := after.(Object)
	wasTarget, wasReference := resolve(c.before, was)
	isTarget, isReference := resolve(c.after, is)
	if !wasReference && !isReference {
		return c.keywords(was, is)
	}

	// Following each pair once ends cycles, and bounds the work on shared definitions.
	pair := [2]string{Format(was), Format(is)}
	if worst, seen := c.followed[pair]; seen {
		return slices.Clone(worst)
	}
	c.followed[pair] = nil
	changes := c.schemas(wasTarget, isTarget)
	if len(changes) > 0 {
		c.followed[pair] = []Change{changes[max(slices.IndexFunc(changes, isBreaking), 0)]}
	}
	return changes
}

func isBreaking(change Change) bool { return change.Breaking }

func (c comparison) keywords(was, is Object) []Change {
	changes := compareAnnotations(was, is)
	if wasUnion, isUnion := pureUnion(was), pureUnion(is); wasUnion != nil || isUnion != nil {
		if wasUnion == nil {
			wasUnion = Array{withoutAnnotations(was)}
		} else if isUnion == nil {
			isUnion = Array{withoutAnnotations(is)}
		}
		return append(changes, c.alternatives(wasUnion, isUnion)...)
	}

	wasChoices, isChoices := choicesOf(was), choicesOf(is)
	changes = append(changes, compareTypes(typesOf(was, wasChoices), typesOf(is, isChoices))...)
	if slices.ContainsFunc(changes, isBreaking) {
		return changes // The old type's constraints went with it.
	}
	changes = slices.Concat(changes, compareChoices(wasChoices, isChoices), compareConstraints(was, is), c.properties(was, is))
	for _, keyword := range []string{"items", "additionalProperties", "allOf", "anyOf", "oneOf"} {
		changes = append(changes, c.subschemas(keyword, was, is)...)
	}
	return changes
}

func (c comparison) subschemas(keyword string, was, is Object) []Change {
	before, after := was.Get(keyword), is.Get(keyword)
	if constants(before) && keyword != "allOf" && keyword != "items" {
		before = nil
	}
	if constants(after) && keyword != "allOf" && keyword != "items" {
		after = nil
	}
	wasList, wasMany := before.(Array)
	isList, isMany := after.(Array)
	switch {
	case before == nil && after == nil:
		return nil
	case keyword == "additionalProperties":
		return below("*", c.schemas(before, after))
	case keyword == "items" && !wasMany && !isMany:
		return below("[]", c.schemas(before, after))
	case (keyword == "anyOf" || keyword == "oneOf") && wasMany && isMany:
		return c.alternatives(wasList, isList)
	case keyword == "allOf" && len(wasList) == len(isList):
		var changes []Change
		for i := range wasList {
			changes = append(changes, c.schemas(wasList[i], isList[i])...)
		}
		return changes
	}
	return valueChange(keyword, before, after, after != nil)
}

func below(step string, changes []Change) []Change {
	for i := range changes {
		changes[i].Path = append(Path{step}, changes[i].Path...)
	}
	return changes
}

// property is what an object's schema says of one name.
type property struct {
	schema   Value
	required bool
}

// propertiesOf also has the names that are required and not described.
func propertiesOf(object Object) map[string]property {
	byName := map[string]property{}
	for _, member := range object.Object("properties") {
		byName[member.Key] = property{schema: member.Value}
	}
	for _, item := range object.Array("required") {
		if name, ok := item.(String); ok {
			byName[string(name)] = property{byName[string(name)].schema, true}
		}
	}
	return byName
}

func (c comparison) properties(was, is Object) []Change {
	wasByName, isByName := propertiesOf(was), propertiesOf(is)
	names := slices.AppendSeq(slices.Collect(maps.Keys(wasByName)), maps.Keys(isByName))
	var changes []Change
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		changes = append(changes, below(name, c.property(wasByName[name], isByName[name]))...)
	}
	return changes
}

func (c comparison) property(was, is property) []Change {
	switch {
	case was.schema != nil && is.schema == nil:
		return []Change{{Keyword: "properties", Old: was.schema, Breaking: true, Text: "removed"}}
	case was.schema == nil && is.schema != nil && is.required:
		return []Change{{Keyword: "properties", New: is.schema, Breaking: !was.required, Text: "added, and required"}}
	case was.schema == nil && is.schema != nil:
		return []Change{{Keyword: "properties", New: is.schema, Text: "added"}}
	}
	changes := c.schemas(was.schema, is.schema)
	switch {
	case is.required && !was.required:
		changes = append(changes, Change{Keyword: "required", New: Bool(true), Breaking: true, Text: "now required"})
	case was.required && !is.required:
		changes = append(changes, Change{Keyword: "required", Old: Bool(true), Text: "no longer required"})
	}
	return changes
}
