package lint

import (
	"fmt"
	"slices"
	"strings"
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

// Categories returns every category.
func Categories() []Category { return []Category{Naming, Consent, Privacy, Schema, Page} }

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
	Name     string   `json:"name"`
	Category Category `json:"category"`
	// Severity is the default level. A rule may give a lower one to a milder case.
	Severity Severity `json:"severity"`
	// Fix is the kind of fix that the rule can offer, or "".
	Fix Safety `json:"fix,omitempty"`
	// Summary is one line. Fires and Quiet are Markdown paragraphs on when and
	// why the rule reports, and on what it leaves alone.
	Summary string `json:"summary"`
	Fires   string `json:"fires"`
	Quiet   string `json:"quiet"`
	// Faulty is a page on which the rule reports, and Sound is that page put right.
	Faulty string `json:"faulty"`
	Sound  string `json:"sound"`
	// Elsewhere is another page of the site, for the examples of a rule that compares pages.
	Elsewhere string `json:"elsewhere,omitempty"`
	// ExampleFile is the name of the examples' file, if they are not plain HTML.
	ExampleFile string `json:"exampleFile,omitempty"`

	// mend, if set, makes Sound from Faulty. It has pairs of a text and what replaces it.
	mend []string
	// yieldsTo names narrower rules. They run first, and this one skips the elements that they report.
	yieldsTo []*Rule
	// blamesUse is set if a wrapper's attribute is at fault only for the tools that some uses make of it.
	blamesUse bool
	check     func(*pass)
	// compare, for a rule that compares pages, judges the variants that check has noted.
	compare func([]*variant) []verdict
}

// allRules is set by init, because rules look each other up.
var allRules []*Rule

func init() {
	allRules = slices.Concat(namingRules(), consentRules(), privacyRules(), schemaRules(), pageRules(),
		[]*Rule{unusedSuppression})
}

// runOrder puts each rule after those that it yields to.
var runOrder = sync.OnceValue(func() []*Rule {
	var order []*Rule
	var add func(*Rule)
	add = func(rule *Rule) {
		if slices.Contains(order, rule) {
			return
		}
		for _, narrower := range rule.yieldsTo {
			add(narrower)
		}
		order = append(order, rule)
	}
	// What a tool does outranks how it is written.
	for _, rule := range slices.Concat(consentRules(), privacyRules(), allRules) {
		add(rule)
	}
	return order
})

// ruleNamed returns the rule with this name, or nil.
func ruleNamed(name string) *Rule {
	for _, rule := range allRules {
		if rule.Name == name {
			return rule
		}
	}
	return nil
}

func ruleNames() []string {
	var names []string
	for _, rule := range allRules {
		names = append(names, rule.Name)
	}
	return names
}

// Rules returns every rule, by category.
func Rules() []Rule {
	rules := make([]Rule, len(allRules))
	for i, rule := range allRules {
		if rules[i] = *rule; rule.mend != nil {
			rules[i].Sound = strings.NewReplacer(rule.mend...).Replace(rule.Faulty)
		}
	}
	return rules
}
