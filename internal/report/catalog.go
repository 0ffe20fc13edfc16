package report

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"slices"
	"sync"

	"github.com/toolform/toolform/internal/contract/lock"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// Tools is the result of a schema run.
type Tools struct {
	Files int
	// Entries are sorted by name, then by their first place.
	Entries  []*Entry
	NotTools []*NotTool
	// Unread are the declarations that couldn't be read, sorted by place.
	Unread []webmcp.Unread
	// OtherFindings are about no entry.
	OtherFindings []Tally
	Failures      []Failure
	// Version is toolform's own.
	Version string
}

// Entry is one distinct tool with all the places that declare it.
type Entry struct {
	// Tool is as at the first place, but its Omissions are those of all places.
	*webmcp.Tool
	Occurrences []Occurrence
	Findings    []Tally
	// Variant counts from 1 among the Variants that have this name.
	Variant, Variants int

	omissions map[omissionKey]webmcp.Omission
}

// Occurrence is what differs between the places of one tool.
type Occurrence struct {
	Place
	Unknowns []webmcp.Unknown
	Syntax   string
	// isShared is set if the place lies in another file than the page.
	isShared bool
}

// NotTool is a declaration that gives no tool, with all its places.
type NotTool struct {
	Name   string
	Reason webmcp.Reason
	// Declarations are sorted by place.
	Declarations []webmcp.Unregistered
}

// Tally is the first of Count findings that say the same.
type Tally struct {
	lint.Finding
	Count int
}

type (
	omissionKey struct {
		key, kind string
		reason    webmcp.Reason
		// ordinal counts the like fields before this one.
		ordinal int
	}
	notToolKey struct {
		name   string
		reason webmcp.Reason
	}
	toolOnPage struct{ file, name string }
	tallyKey   struct {
		entry *Entry
		sameness
	}
)

// Catalog folds a site's tools as its pages are read, so that a page costs
// little more than its name. It is safe for concurrent use.
type Catalog struct {
	mu       sync.Mutex
	entries  map[[sha256.Size]byte]*Entry
	onPage   map[toolOnPage]*Entry
	notTools map[notToolKey]*NotTool
	tallies  map[tallyKey]Tally
}

// NewCatalog returns an empty catalog.
func NewCatalog() *Catalog {
	return &Catalog{
		entries: map[[sha256.Size]byte]*Entry{}, onPage: map[toolOnPage]*Entry{},
		notTools: map[notToolKey]*NotTool{}, tallies: map[tallyKey]Tally{},
	}
}

// Add notes the tools of a page, and its declarations that give none. It keeps no reference to the page.
func (c *Catalog) Add(page webmcp.Page) {
	for _, tool := range page.Tools {
		c.addTool(*tool, page)
	}
	for _, form := range page.Unregistered {
		c.addUnregistered(form)
	}
}

func (c *Catalog) addTool(tool webmcp.Tool, page webmcp.Page) {
	key := sha256.Sum256([]byte(lock.Identity(tool)))
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := c.entries[key]
	if entry == nil {
		entry = &Entry{Tool: &tool, omissions: map[omissionKey]webmcp.Omission{}}
		c.entries[key] = entry
	} else if byPlace(tool.Location, entry.Location) < 0 {
		entry.Tool = &tool
	}
	entry.Occurrences = append(entry.Occurrences, Occurrence{placeOf(tool.Location), tool.Unknowns, page.InferredSyntax, tool.File != page.File})
	c.onPage[toolOnPage{page.File, entry.Name}] = entry
	ordinals := map[omissionKey]int{}
	for _, omission := range tool.Omissions {
		key := omissionKey{key: omission.Control.Key, kind: omission.Control.Type, reason: omission.Reason}
		ordinals[key]++
		key.ordinal = ordinals[key]
		if first, seen := entry.omissions[key]; !seen || byPlace(omission.Control.Node, first.Control.Node) < 0 {
			entry.omissions[key] = omission
		}
	}
}

func (c *Catalog) addUnregistered(form webmcp.Unregistered) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := notToolKey{form.Name, form.Reason}
	if c.notTools[key] == nil {
		c.notTools[key] = &NotTool{Name: form.Name, Reason: form.Reason}
	}
	all := c.notTools[key]
	// Pages that repeat a form share its schema, so that each costs little.
	if last := len(all.Declarations) - 1; last >= 0 && schema.Equal(all.Declarations[last].InputSchema, form.InputSchema) {
		form.InputSchema = all.Declarations[last].InputSchema
	}
	all.Declarations = append(all.Declarations, form)
}

// AddFinding notes a finding of a page whose tools are added already.
func (c *Catalog) AddFinding(finding lint.Finding) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := tallyKey{c.onPage[toolOnPage{finding.Page, finding.Tool}], samenessOf(finding)}
	tally := c.tallies[key]
	if tally.Count++; tally.Count == 1 || byPlace(finding.Location, tally.Location) < 0 {
		tally.Finding = finding
	}
	c.tallies[key] = tally
}

// Tools returns all that was added, in an order that doesn't depend on the order of adding. Call it once.
func (c *Catalog) Tools() Tools {
	result := Tools{
		Entries: slices.SortedFunc(maps.Values(c.entries), func(a, b *Entry) int {
			return cmp.Or(cmp.Compare(a.Name, b.Name), byPlace(a.Location, b.Location))
		}),
		NotTools: slices.Collect(maps.Values(c.notTools)),
	}
	variants := map[string]int{}
	for _, entry := range result.Entries {
		variants[entry.Name]++
		entry.Variant = variants[entry.Name]
		slices.SortFunc(entry.Occurrences, func(a, b Occurrence) int { return a.compare(b.Place) })
		// Several pages can register the tool of one shared file.
		entry.Occurrences = slices.CompactFunc(entry.Occurrences, func(a, b Occurrence) bool { return a.Place == b.Place && (a.isShared || b.isShared) })
		entry.Omissions = slices.SortedFunc(maps.Values(entry.omissions), func(a, b webmcp.Omission) int {
			return byPlace(a.Control.Node, b.Control.Node)
		})
	}
	for _, entry := range result.Entries {
		entry.Variants = variants[entry.Name]
	}
	for _, form := range result.NotTools {
		slices.SortFunc(form.Declarations, func(a, b webmcp.Unregistered) int { return byPlace(a.Location, b.Location) })
	}
	slices.SortFunc(result.NotTools, func(a, b *NotTool) int {
		return cmp.Or(byPlace(a.Declarations[0].Location, b.Declarations[0].Location), cmp.Compare(a.Name, b.Name))
	})

	for _, key := range slices.SortedFunc(maps.Keys(c.tallies), func(x, y tallyKey) int {
		a, b := c.tallies[x], c.tallies[y]
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), byPlace(a.Location, b.Location),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	}) {
		if key.entry != nil {
			key.entry.Findings = append(key.entry.Findings, c.tallies[key])
		} else {
			result.OtherFindings = append(result.OtherFindings, c.tallies[key])
		}
	}
	return result
}

func (e *Entry) places() []Place {
	places := make([]Place, len(e.Occurrences))
	for i, occurrence := range e.Occurrences {
		places[i] = occurrence.Place
	}
	return places
}

func (n *NotTool) places() []Place {
	places := make([]Place, len(n.Declarations))
	for i, form := range n.Declarations {
		places[i] = placeOf(form.Location)
	}
	return places
}

// counts returns the coverage in distinct tools.
func (t Tools) counts() coverageCounts {
	counts := coverageCounts{Tools: len(t.Entries), Unread: len(t.Unread)}
	for _, entry := range t.Entries {
		if entry.PartlySeen() {
			counts.PartlySeen++
		}
	}
	return counts
}

// IsComplete reports whether no tool is only partly seen, and no declaration unread.
func (t Tools) IsComplete() bool { return t.counts().gaps() == "" }

// coverage says how many tools there are, in how much, and how many weren't seen in full.
func (t Tools) coverage() string {
	places := 0
	for _, entry := range t.Entries {
		places += len(entry.Occurrences)
	}
	text := Count(len(t.Entries), "tool") + " in " + Count(t.Files, "file")
	if places > len(t.Entries) {
		text += ", declared " + Count(places, "time")
	}
	return text + t.counts().gaps() + unchecked(t.Failures) + "."
}

// unchecked is the clause that keeps a summary from looking complete, or "".
func unchecked(failures []Failure) string {
	if len(failures) == 0 {
		return ""
	}
	return "; " + Count(len(failures), "path") + " could not be checked"
}
