package lint

import (
	"fmt"
	"slices"
	"sync"
)

// Severity says how much a finding matters.
type Severity int

// The severities, in rising order.
const (
	// Off is the level of a rule that doesn't run.
	Off Severity = iota
	// Note is advice, or something that the author can't avoid.
	Note
	// Warning means that the agent is probably misled or the user exposed, and the author can fix it.
	Warning
	// Error means that a tool or field is lost, a call can't work, or an agent can do harm unreviewed.
	Error
)

var severityNames = [...]string{"off", "note", "warning", "error"}

func (s Severity) String() string { return severityNames[s] }

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(text []byte) error {
	index := slices.Index(severityNames[:], string(text))
	if index < 0 {
		return fmt.Errorf("unknown level %q; use off, note, warning or error", text)
	}
	*s = Severity(index)
	return nil
}

// Category is a group of rules.
type Category string

// The categories of rules.
const (
	Naming  Category = "naming"
	Consent Category = "consent"
	Privacy Category = "privacy"
	Schema  Category = "schema"
	Page    Category = "page"
)

// Safety says whether a fix can be applied without thought.
type Safety string

// The kinds of fix.
const (
	// SafeFix keeps what the author meant.
	SafeFix Safety = "safe"
	// UnsafeFix changes behaviour or wording.
	UnsafeFix Safety = "unsafe"
)

// Rule is one check, with its documentation.
type Rule struct {
	Name     string
	Category Category
	// Severity is the default level. A rule may give a lower one to a milder case.
	Severity Severity
	// Fix is the kind of fix that the rule can offer, or "".
	Fix Safety
	// Summary is one line. Fires and Quiet are Markdown paragraphs on when and
	// why the rule reports, and on what it leaves alone.
	Summary, Fires, Quiet string
	// Faulty is a page on which the rule reports, and Sound is that page put right.
	Faulty, Sound string

	check func(*pass)
}

var allRules = sync.OnceValue(func() []*Rule {
	return slices.Concat(namingRules(), consentRules(), privacyRules(), schemaRules(), pageRules())
})

// Rules returns every rule, by category.
func Rules() []Rule {
	rules := make([]Rule, len(allRules()))
	for i, rule := range allRules() {
		rules[i] = *rule
	}
	return rules
}
