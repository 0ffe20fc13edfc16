package schema

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// pureUnion returns the alternatives of a schema that is nothing but an anyOf or
// a oneOf, or nil. A list of constants is a set of choices instead.
func pureUnion(object Object) Array {
	rest := withoutAnnotations(object)
	if len(rest) != 1 || rest[0].Key != "anyOf" && rest[0].Key != "oneOf" || constants(rest[0].Value) {
		return nil
	}
	return rest.Array(rest[0].Key)
}

// mostAlternativesTried keeps the comparison of two huge unions linear.
const mostAlternativesTried = 64

// alternatives compares each old alternative with the new one that is nearest to it.
func (c comparison) alternatives(before, after Array) []Change {
	places := make(map[string]int, len(after))
	for i, alternative := range after {
		places[Format(alternative)] = i
	}
	var changes []Change
	matched := make([]bool, len(after))
	for i, was := range before {
		start := max(min(i-mostAlternativesTried/2, len(after)-mostAlternativesTried), 0)
		end := min(start+mostAlternativesTried, len(after))
		if place, same := places[Format(was)]; same {
			start, end = place, place+1
		}
		if place, found := c.nearest(was, after[start:end]); place >= 0 {
			matched[start+place] = true
			changes = append(changes, found...)
		} else {
			changes = append(changes, Change{Keyword: "type", Old: was, Breaking: true, Text: "no longer takes " + brief(was)})
		}
	}
	for i, is := range after {
		if !matched[i] {
			changes = append(changes, Change{Keyword: "type", New: is, Text: "now also takes " + brief(is)})
		}
	}
	return changes
}

// nearest returns the candidate of the same type with the fewest breaking changes, or -1.
func (c comparison) nearest(was Value, candidates Array) (int, []Change) {
	place, leastHarm := -1, 0
	var best []Change
	for i, candidate := range candidates {
		changes, harm := c.schemas(was, candidate), 0
		for _, change := range changes {
			if change.Breaking {
				harm++
			}
		}
		otherType := slices.ContainsFunc(changes, func(change Change) bool {
			return change.Breaking && change.Keyword == "type" && len(change.Path) == 0
		})
		if !otherType && (place < 0 || harm < leastHarm || harm == leastHarm && len(changes) < len(best)) {
			place, leastHarm, best = i, harm, changes
		}
	}
	return place, best
}

// resolve replaces a reference into root by what it points to, and reports
// whether there was one. The keywords beside a reference outrank its target's.
func resolve(root, object Object) (Value, bool) {
	switch target := lookup(root, object.Text("$ref")).(type) {
	case nil:
		return object, false
	case Object:
		beside := slices.DeleteFunc(slices.Clone(object), func(member Member) bool { return member.Key == "$ref" })
		return overlay(beside, target), true
	default:
		return target, true
	}
}

// lookup returns what a reference such as "#/$defs/address" points to, or nil.
func lookup(root Object, reference string) Value {
	pointer, err := url.PathUnescape(reference)
	if err != nil || pointer != "#" && !strings.HasPrefix(pointer, "#/") {
		return nil
	}
	var target Value = root
	for _, step := range strings.Split(pointer, "/")[1:] {
		target = child(target, strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~"))
	}
	return target
}

// overlay appends to own the keywords of inherited that it lacks.
func overlay(own, inherited Object) Object {
	merged := own
	for _, member := range inherited {
		if own.Get(member.Key) == nil {
			merged = append(merged, member)
		}
	}
	return merged
}

func child(parent Value, step string) Value {
	switch parent := parent.(type) {
	case Object:
		return parent.Get(step)
	case Array:
		if index, err := strconv.Atoi(step); err == nil && index >= 0 && index < len(parent) {
			return parent[index]
		}
	}
	return nil
}
