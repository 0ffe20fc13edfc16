package lint

import "cmp"

// Config adjusts the rules. The zero value gives the defaults.
type Config struct {
	// Levels replace the default severities, by rule name.
	Levels map[string]Severity
	// Limits are the thresholds of the rules that count.
	Limits Limits
	// Vocabulary adds words to the lists by which a tool's meaning is read, by list name.
	Vocabulary map[string][]string
}

// Limits are the most that passes without a finding. Zero means the default.
type Limits struct {
	// Params is for one tool's parameters; the default is 20.
	Params int
	// OptionalParams is for those that aren't required; the default is 12.
	OptionalParams int
	// Tools is for one page's tools; the default is 20.
	Tools int
}

func (l Limits) withDefaults() Limits {
	return Limits{Params: cmp.Or(l.Params, 20), OptionalParams: cmp.Or(l.OptionalParams, 12), Tools: cmp.Or(l.Tools, 20)}
}
