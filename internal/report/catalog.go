package report

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"slices"
	"sync"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/schema"
)

// Tools is the result of a schema run.
type Tools struct {
	Files int
	// Entries are sorted by name, then by their first place.
	Entries  []*Entry
	NotTools []*NotTool
	// Unread are the declarations that couldn't be read, sorted by place.
	Unread []lint.UnreadTool
	// OtherFindings are about no entry.
	OtherFindings []Tally
	Failures      []Failure
	// Version is toolform's own.
	Version string
}

// Entry is one distinct tool with all the places that declare it.
type Entry struct {
	// Tool is as at the first place, but its LeftOut are those of all places.
	Tool
	Occurrences []Occurrence
	Findings    []Tally
	// Variant counts from 1 among the Variants that have this name.
	Variant, Variants int

	leftOut map[leftOutKey]LeftOut
}

// Occurrence is what differs between the places of one tool.
type Occurrence struct {
	Place
	Unknown []Unknown
	Syntax  string
}

// NotTool is a declaration that gives no tool, with all its places.
type NotTool struct {
	Name   string
	Reason compiler.Reason
	Places []Place
	// Declarations has one for each place, in no set order.
	Declarations []OmittedForm
}

// Tally is the first of Count findings that say the same.
type Tally struct {
	lint.Finding
	Count int
}

type (
	leftOutKey struct {
		// control has no place.
		control LeftOut
		ordinal int
	}
	notToolKey struct {
		name   string
		reason compiler.Reason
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

// Add notes one declaration of a tool.
func (c *Catalog) Add(tool Tool) {
	key := sha256.Sum256([]byte(tool.Locked().Identity()))
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := c.entries[key]
	if entry == nil {
		entry = &Entry{Tool: tool}
		c.entries[key] = entry
	} else if tool.compare(entry.Place) < 0 {
		entry.Tool = tool
	}
	entry.Occurrences = append(entry.Occurrences, Occurrence{tool.Place, tool.Unknown, tool.Syntax})
	c.onPage[toolOnPage{tool.File, entry.Name}] = entry

	ordinals := map[LeftOut]int{}
	for _, control := range tool.LeftOut {
		if entry.leftOut == nil {
			entry.leftOut = map[leftOutKey]LeftOut{}
		}
		unplaced := control
		unplaced.Place = Place{}
		ordinals[unplaced]++
		key := leftOutKey{unplaced, ordinals[unplaced]}
		if first, seen := entry.leftOut[key]; !seen || control.compare(first.Place) < 0 {
			entry.leftOut[key] = control
		}
	}
}

// AddOmitted notes a declaration that gives no tool.
func (c *Catalog) AddOmitted(form OmittedForm) {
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
	all.Places, all.Declarations = append(all.Places, form.Place), append(all.Declarations, form)
}

// AddFinding notes a finding of a page whose tools are added already.
func (c *Catalog) AddFinding(finding lint.Finding) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := tallyKey{c.onPage[toolOnPage{finding.File, finding.Tool}], samenessOf(finding)}
	tally := c.tallies[key]
	if tally.Count++; tally.Count == 1 || placeOfFinding(finding).compare(placeOfFinding(tally.Finding)) < 0 {
		tally.Finding = finding
	}
	c.tallies[key] = tally
}

func placeOfFinding(finding lint.Finding) Place {
	return Place{finding.File, finding.Line, finding.Column}
}

// Tools returns all that was added, in an order that doesn't depend on the order of adding. Call it once.
func (c *Catalog) Tools() Tools {
	result := Tools{
		Entries: slices.SortedFunc(maps.Values(c.entries), func(a, b *Entry) int {
			return cmp.Or(cmp.Compare(a.Name, b.Name), a.compare(b.Place))
		}),
		NotTools: slices.Collect(maps.Values(c.notTools)),
	}
	variants := map[string]int{}
	for _, entry := range result.Entries {
		variants[entry.Name]++
		entry.Variant = variants[entry.Name]
		slices.SortFunc(entry.Occurrences, func(a, b Occurrence) int { return a.compare(b.Place) })
		entry.LeftOut = slices.SortedFunc(maps.Values(entry.leftOut), func(a, b LeftOut) int { return a.compare(b.Place) })
	}
	for _, entry := range result.Entries {
		entry.Variants = variants[entry.Name]
	}
	for _, form := range result.NotTools {
		slices.SortFunc(form.Places, Place.compare)
	}
	slices.SortFunc(result.NotTools, func(a, b *NotTool) int {
		return cmp.Or(a.Places[0].compare(b.Places[0]), cmp.Compare(a.Name, b.Name))
	})

	for _, key := range slices.SortedFunc(maps.Keys(c.tallies), func(x, y tallyKey) int {
		a, b := c.tallies[x], c.tallies[y]
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), placeOfFinding(a.Finding).compare(placeOfFinding(b.Finding)),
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

// fewPlaces lists the first places as show writes them, and counts the rest.
func fewPlaces(places []Place, most int, show func(Place) string) string {
	names := make([]string, min(len(places), most))
	for i := range names {
		names[i] = show(places[i])
	}
	return listOf(names, len(places))
}

// counts returns the coverage in distinct tools.
func (t Tools) counts() coverageCounts {
	counts := coverageCounts{Tools: len(t.Entries), Unread: len(t.Unread)}
	for _, entry := range t.Entries {
		if entry.PartlySeen {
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

func placeOfUnread(unread lint.UnreadTool) Place {
	return Place{unread.File, unread.Line, unread.Column}
}

// unchecked is the clause that keeps a summary from looking complete, or "".
func unchecked(failures []Failure) string {
	if len(failures) == 0 {
		return ""
	}
	return "; " + Count(len(failures), "path") + " could not be checked"
}
