// Package diff says what changed for agents between two sets of tools, and how much each change matters.
package diff

import (
	"cmp"
	"maps"
	"slices"

	"github.com/toolform/toolform/internal/contract/lock"
	"github.com/toolform/toolform/webmcp"
)

// Class says why a change matters.
type Class string

// The classes of change.
const (
	// Breaking means that a call which worked may now fail or lose its meaning.
	Breaking Class = "breaking"
	// Consent means that the agent acts where the user reviewed before.
	Consent Class = "consent"
	// Privacy means that the agent is asked for new personal data.
	Privacy Class = "privacy"
	// Unknown means that the files alone can't tell.
	Unknown Class = "unknown"
	// Compatible is any other change.
	Compatible Class = "compatible"
)

// Classes lists the classes, the gravest first.
func Classes() []Class { return []Class{Breaking, Consent, Privacy, Unknown, Compatible} }

// Fails reports whether a change of this class needs someone's approval.
func (c Class) Fails() bool { return c == Breaking || c == Consent || c == Privacy }

// Change is one difference.
type Change struct {
	Class Class  `json:"class"`
	Tool  string `json:"tool"`
	// Parameter is a path such as "guests[].name", or nil for the tool itself.
	Parameter *string `json:"parameter,omitempty"`
	Message   string  `json:"message"`
	// File and Line are a place of the new tool, or else of the old. A lock file has none.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Caveat marks an entry that is no difference between the sides: it says what couldn't be
	// compared, or what toolform now reads otherwise.
	Caveat bool `json:"caveat,omitempty"`

	// PartlySeen marks the caveat of a tool that is only partly seen, or unread.
	PartlySeen bool `json:"-"`

	// ofValues marks a change to which values a parameter takes, and not to the shape of a call.
	ofValues bool
}

// Side is the old or the new state of a site.
type Side struct {
	Tools []Tool
	// Partial is set if some of its files couldn't be read.
	Partial bool
	// Locked is set if it comes from a lock file, which another release may have written.
	Locked bool
	// Unread are the places that declare a tool which couldn't be read.
	Unread []webmcp.Unread
}

// Tool is a tool with the places that have it.
type Tool struct {
	webmcp.Tool
	// Places are empty for a tool from a lock file.
	Places []Place
}

// Place is where a tool is declared.
type Place struct {
	File string
	Line int
	// Page is the same on both sides for the same page.
	Page string
}

// Compare returns the changes, sorted by tool and then by class, with a caveat for each thing that it couldn't compare.
func Compare(before, after Side) []Change {
	before, reconciled, caveats := reconcile(before, after)
	c := comparison{before: variantsByName(before), after: variantsByName(reconciled), newPartial: after.Partial, newUnread: after.Unread}
	for _, name := range sortedNames(c.after) {
		if name.computed {
			c.computed = append(c.computed, c.after[name]...)
		}
		if c.before[name] == nil {
			c.anyAdded, c.computedAdded = true, c.computedAdded || name.computed
			for _, tool := range c.after[name] {
				c.record(tool, added(tool))
			}
		}
	}
	for _, name := range sortedNames(c.before) {
		if c.after[name] == nil {
			c.record(c.before[name][0], []Change{c.gone(name)})
		} else {
			c.variants(c.before[name], c.after[name])
		}
	}
	return distinct(slices.Concat(c.changes, caveats, unseen(after)))
}

type comparison struct {
	before, after map[toolName][]*variant
	// computed are the new side's tools whose names are.
	computed                            []*variant
	newPartial, anyAdded, computedAdded bool
	newUnread                           []webmcp.Unread
	changes                             []Change
}

// toolName keeps a computed name, which is an expression's text, apart from a literal one.
type toolName struct {
	text     string
	computed bool
}

func sortedNames(tools map[toolName][]*variant) []toolName {
	return slices.SortedFunc(maps.Keys(tools), func(a, b toolName) int {
		return cmp.Or(cmp.Compare(a.text, b.text), cmp.Compare(tools[a][0].identity, tools[b][0].identity))
	})
}

func (c *comparison) record(tool *variant, changes []Change) {
	for _, change := range changes {
		c.changes = append(c.changes, tool.own(change))
	}
}

// own makes a change this tool's, at its first place unless the change has one.
func (t Tool) own(change Change) Change {
	change.Tool = t.Name
	if change.File == "" && len(t.Places) > 0 {
		change.File, change.Line = t.Places[0].File, t.Places[0].Line
	}
	return change
}

func added(tool *variant) []Change {
	changes := slices.Concat(newData(&variant{}, tool), newOrigins(&variant{}, tool))
	if tool.Autosubmit {
		return append(changes, Change{Class: Consent, Message: "tool added, and the agent submits it without the user's review"})
	}
	return append(changes, Change{Class: Compatible, Message: "tool added"})
}

// gone judges a name that the new side doesn't have.
func (c *comparison) gone(name toolName) Change {
	couldBeIt := func(tool *variant) bool {
		return !slices.ContainsFunc(compareTools(c.before[name][0], tool), func(change Change) bool { return change.Class == Breaking })
	}
	switch {
	case c.newPartial:
		return Change{Class: Unknown, Message: "tool not found; it may be in a file that couldn't be read"}
	case slices.ContainsFunc(c.newUnread, func(unread webmcp.Unread) bool { return unread.Name == name.text }):
		return Change{Class: Unknown, Message: "tool not found; it is now declared in a way that can't be read"}
	case name.computed && c.anyAdded:
		return Change{Class: Unknown, Message: "tool not found; its name was computed, so it may be one of the added tools"}
	case c.computedAdded || slices.ContainsFunc(c.computed, couldBeIt):
		return Change{Class: Unknown, Message: "tool not found; it may be one whose name is computed"}
	}
	return Change{Class: Breaking, Message: "tool removed"}
}

func variantsByName(side Side) map[toolName][]*variant {
	byName, byIdentity := map[toolName][]*variant{}, map[string]*variant{}
	for _, tool := range side.Tools {
		next := newVariant(tool)
		if same := byIdentity[next.identity]; same != nil {
			same.Places = append(same.Places, tool.Places...)
			continue
		}
		name := toolName{tool.Name, next.lacks(nil, webmcp.PartName)}
		byIdentity[next.identity], byName[name] = next, append(byName[name], next)
	}
	// In this order a lock file and the pages that it was made of give the same result.
	for _, variants := range byName {
		slices.SortFunc(variants, func(a, b *variant) int { return cmp.Compare(a.identity, b.identity) })
	}
	return byName
}

// distinct sorts the changes, and keeps one of those that several variants share.
func distinct(changes []Change) []Change {
	classes := Classes()
	order := func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Tool, b.Tool), cmp.Compare(slices.Index(classes, a.Class), slices.Index(classes, b.Class)),
			cmp.Compare(lock.Subject(a.Parameter), lock.Subject(b.Parameter)), cmp.Compare(a.Message, b.Message))
	}
	slices.SortFunc(changes, func(a, b Change) int {
		return cmp.Or(order(a, b), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return slices.CompactFunc(changes, func(a, b Change) bool { return order(a, b) == 0 })
}
