package lint

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/nearest"
	"github.com/toolform/toolform/internal/support/pathglob"
	"github.com/toolform/toolform/lint/internal/meaning"
)

// Config adjusts the rules. The zero value gives the defaults.
type Config struct {
	// Levels replace the default severities, by the name of a rule or of a
	// category. A rule's name outranks its category's, and a category doesn't
	// switch on a rule that is off by default.
	Levels map[string]Severity
	// Limits are the thresholds of the rules that count.
	Limits Limits
	// Vocabulary adds words to the lists by which a tool's meaning is read, by list name.
	Vocabulary map[string][]string
	// Overrides apply in order, so the last that matches wins.
	Overrides []Override
	// Root is the folder that the overrides' paths start from; "" is the working folder.
	Root string
	// Only, if not empty, names the rules and categories that run. A rule that
	// it names runs even if it is off by default or in Levels.
	Only []string
	// Disabled names rules and categories that don't run, whatever else is set.
	Disabled []string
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

// over returns base with the limits that are set in l.
func (l Limits) over(base Limits) Limits {
	return Limits{cmp.Or(l.Params, base.Params), cmp.Or(l.OptionalParams, base.OptionalParams), cmp.Or(l.Tools, base.Tools)}
}

// Override sets levels and limits for part of a site. It applies where each of
// Paths, Tools and Selector that is set matches.
type Override struct {
	// Paths are globs, read as in .gitignore.
	Paths []string
	// Tools are tool names, which may hold * and ?.
	Tools []string
	// Selector is CSS. It covers the elements that match and what they hold.
	Selector string
	Levels   map[string]Severity
	Limits   Limits
}

// ConfigError is a mistake in a [Config].
type ConfigError struct {
	// Key leads to the mistake as toolform.toml names it, such as "overrides", "0", "selector".
	Key []string
	Err error
}

func (e *ConfigError) Error() string { return strings.Join(e.Key, ".") + ": " + e.Err.Error() }
func (e *ConfigError) Unwrap() error { return e.Err }

func mistake(err error, table []string, key ...string) error {
	return &ConfigError{slices.Concat(table, key), err}
}

// levels are the severities that one table of a config sets.
type levels map[*Rule]Severity

// override is an Override that was found valid.
type override struct {
	paths    []pathglob.Glob
	tools    []string
	selector *dom.Selector
	levels   levels
	limits   Limits
}

// rulesNamed returns the rule with this name, or the rules of this category.
func rulesNamed(name string) ([]*Rule, error) {
	var named []*Rule
	for _, rule := range allRules {
		if rule.Name == name || string(rule.Category) == name && rule.Severity != Off {
			named = append(named, rule)
		}
	}
	if named == nil && !slices.Contains(Categories(), Category(name)) {
		valid := ruleNames()
		for _, category := range Categories() {
			valid = append(valid, string(category))
		}
		return nil, nearest.Unknown("rule", name, valid)
	}
	return named, nil
}

// readTable checks the levels and limits at the top of a config or in an override.
func readTable(byName map[string]Severity, limits Limits, table []string) (levels, error) {
	if min(limits.Params, limits.OptionalParams, limits.Tools) < 0 {
		return nil, mistake(errors.New("a limit must be at least 1"), table, "limits")
	}
	set := levels{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		rules, err := rulesNamed(name)
		if level := byName[name]; err == nil && (level < Off || level > Error) {
			err = fmt.Errorf("unknown level %d", int(level))
		}
		if err != nil {
			return nil, mistake(err, table, "rules", name)
		}
		for _, rule := range rules {
			if _, own := byName[rule.Name]; !own || name == rule.Name {
				set[rule] = byName[name]
			}
		}
	}
	return set, nil
}

func readVocabulary(extra map[string][]string) (*meaning.Vocabulary, error) {
	for _, name := range slices.Sorted(maps.Keys(extra)) {
		if _, err := meaning.New(map[string][]string{name: extra[name]}); err != nil {
			return nil, mistake(err, nil, "vocabulary", name)
		}
	}
	return meaning.New(extra)
}

func readOverride(given Override, index int) (override, error) {
	table := []string{"overrides", strconv.Itoa(index)}
	read := override{tools: slices.Clone(given.Tools), limits: given.Limits}
	if len(given.Paths)+len(given.Tools) == 0 && given.Selector == "" {
		return read, mistake(errors.New("an override needs paths, tools or a selector"), table)
	}
	if given.Limits.Tools != 0 && (len(given.Tools) > 0 || given.Selector != "") {
		return read, mistake(errors.New("the limit on tools is a page's, so only paths can set it apart"), table, "limits", "tools")
	}
	for i, path := range given.Paths {
		glob, err := pathglob.Parse(path)
		if err != nil {
			return read, mistake(err, table, "paths", strconv.Itoa(i))
		}
		read.paths = append(read.paths, glob)
	}
	for i, name := range given.Tools {
		if !doublestar.ValidatePattern(name) {
			return read, mistake(fmt.Errorf("invalid glob %q", name), table, "tools", strconv.Itoa(i))
		}
	}
	if given.Selector != "" {
		selector, err := dom.ParseSelector(given.Selector)
		if err != nil {
			return read, mistake(err, table, "selector")
		}
		read.selector = &selector
	}
	var err error
	read.levels, err = readTable(given.Levels, given.Limits, table)
	return read, err
}

// narrow applies Only and Disabled, which outrank every table.
func (l *Linter) narrow(only, disabled []string) error {
	dropped := map[*Rule]bool{}
	for _, rule := range allRules {
		dropped[rule] = len(only) > 0
	}
	for i, name := range slices.Concat(only, disabled) {
		rules, err := rulesNamed(name)
		if err != nil {
			return err
		}
		for _, rule := range rules {
			dropped[rule] = i >= len(only)
			if rule.Name == name && l.levels[rule] == Off {
				l.levels[rule] = cmp.Or(rule.Severity, Warning)
			}
		}
	}
	for rule, drop := range dropped {
		if drop {
			l.levels[rule] = Off
			for _, override := range l.overrides {
				delete(override.levels, rule)
			}
		}
	}
	return nil
}
