package diff

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/schema"
)

// variants compares the distinct tools that have one name, such as translations
// or the forms of different products. Those on the same page are compared; of
// the rest, the most alike.
func (c *comparison) variants(before, after []*variant) {
	settled := map[*variant]bool{}
	c.samePages(before, after, settled)
	identities := map[string]*variant{}
	for _, was := range before {
		identities[was.identity] = was
	}
	for _, is := range after {
		if was := identities[is.identity]; was != nil {
			settled[was], settled[is] = true, true
		}
	}
	unsettled := func(variants []*variant) []*variant {
		return slices.DeleteFunc(slices.Clone(variants), func(v *variant) bool { return settled[v] })
	}

	// A round pairs at least the most alike, and usually all.
	const mostRounds = 4
	for range mostRounds {
		for _, match := range matches(unsettled(before), unsettled(after), true) {
			if !settled[match.was] && !settled[match.is] {
				settled[match.was], settled[match.is] = true, true
				c.record(match.is, match.changes)
			}
		}
	}

	paged := len(before[0].Places) > 0 && len(after[0].Places) > 0
	for _, match := range matches(unsettled(before), after, true) {
		if !settled[match.was] {
			settled[match.was] = true
			c.record(match.was, c.variantGone(match.changes, paged))
		}
	}
	for _, match := range matches(before, unsettled(after), false) {
		if !settled[match.is] {
			settled[match.is] = true
			c.record(match.is, variantAdded(match.changes, paged))
		}
	}
}

// samePages compares the variants that one page has on the two sides.
func (c *comparison) samePages(before, after []*variant, settled map[*variant]bool) {
	if len(before) == 1 && len(after) == 1 {
		return
	}
	wasOn, isOn := byPage(before), byPage(after)
	compared := map[[2]*variant]bool{}
	for _, is := range after {
		for _, place := range is.Places {
			was := wasOn[place.Page]
			if pair := [2]*variant{was, is}; was != nil && isOn[place.Page] == is && !compared[pair] {
				compared[pair], settled[was], settled[is] = true, true, true
				changes := compareTools(was, is)
				for i := range changes {
					changes[i].File, changes[i].Line = place.File, place.Line
				}
				c.record(is, changes)
			}
		}
	}
}

// byPage has nil for a page with several variants, as the branches of a template can be.
func byPage(variants []*variant) map[string]*variant {
	pages := map[string]*variant{}
	for _, v := range variants {
		for _, place := range v.Places {
			if other, taken := pages[place.Page]; !taken {
				pages[place.Page] = v
			} else if other != v {
				pages[place.Page] = nil
			}
		}
	}
	return pages
}

// variantGone judges a variant without a successor by its changes to the nearest that remains.
// paged says that no page went from the one to the other.
func (c *comparison) variantGone(toNearest []Change, paged bool) []Change {
	if c.newPartial {
		return []Change{{Class: Unknown, Message: "a variant was not found; it may be in a file that couldn't be read"}}
	}
	return beside("a variant was removed", toNearest, func(change Change) Class {
		if paged && (change.Class != Breaking || change.ofValues) {
			return Compatible
		}
		return change.Class
	})
}

// variantAdded is the counterpart of variantGone. On a new page, nothing can break.
func variantAdded(fromNearest []Change, paged bool) []Change {
	return beside("a variant was added", fromNearest, func(change Change) Class {
		if paged && change.Class != Consent && change.Class != Privacy {
			return Compatible
		}
		return change.Class
	})
}

// beside returns those of the changes that matter, or else only the event.
func beside(event string, changes []Change, class func(Change) Class) []Change {
	var kept []Change
	for _, change := range changes {
		// Without pages, a product that comes or goes looks like a page whose choices changed.
		if change.Class = class(change); change.Class == Breaking && change.ofValues {
			change.Class = Unknown
		}
		if change.Class != Compatible {
			change.Message += " (" + event + "; compared with the nearest)"
			kept = append(kept, change)
		}
	}
	if kept == nil {
		return []Change{{Class: Compatible, Message: event}}
	}
	return kept
}

type match struct {
	was, is *variant
	changes []Change
	// harm counts the changes that aren't compatible.
	harm int
}

// matches compares each variant of one side with a few likely ones of the
// other, and lists the most alike first. everyOld says which side is the first.
func matches(before, after []*variant, everyOld bool) []match {
	each, among := after, before
	if everyOld {
		each, among = before, after
	}
	if len(each) == 0 {
		return nil
	}
	index := indexOf(among)
	var found []match
	for _, one := range each {
		for _, other := range index.likely(one) {
			m := match{was: other, is: one}
			if everyOld {
				m.was, m.is = one, other
			}
			m.changes = compareTools(m.was, m.is)
			for _, change := range m.changes {
				if change.Class != Compatible {
					m.harm++
				}
			}
			found = append(found, m)
		}
	}
	slices.SortStableFunc(found, func(a, b match) int {
		return cmp.Or(cmp.Compare(a.harm, b.harm), cmp.Compare(len(a.changes), len(b.changes)))
	})
	return found
}

// featureIndex lists variants by what they have, so that a shop's 10,000 aren't each compared with all.
type featureIndex map[string][]*variant

// features are a variant's description, each of its parameters, and "", which all share.
func features(v *variant) []string {
	all := []string{"", "described " + v.Description}
	for _, member := range v.InputSchema.Object("properties") {
		all = append(all, "named "+member.Key, schema.Format(schema.Object{member}))
	}
	return all
}

func indexOf(variants []*variant) featureIndex {
	index := featureIndex{}
	for _, v := range variants {
		for _, feature := range features(v) {
			index[feature] = append(index[feature], v)
		}
	}
	return index
}

// likely returns the variants that share the rarest of v's features: all of them, if there are few.
func (index featureIndex) likely(v *variant) []*variant {
	const mostComparedAll, mostOfMany = 32, 4
	if all := index[""]; len(all) <= mostComparedAll {
		return all
	}
	own := features(v)
	slices.SortStableFunc(own, func(a, b string) int { return cmp.Compare(len(index[a]), len(index[b])) })
	var likely []*variant
	for _, feature := range own {
		for _, other := range index[feature] {
			if !slices.Contains(likely, other) {
				if likely = append(likely, other); len(likely) == mostOfMany {
					return likely
				}
			}
		}
	}
	return likely
}
