package main

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/toolform/toolform/lint"
)

// measure prints how the linter, as it is built, does on the blind set.
func measure(out io.Writer, examples []*example) error {
	linter, err := lint.New(lint.Config{})
	if err != nil {
		return err
	}
	rows := map[string]tally{}
	count := func(row string, isRight bool) {
		t := rows[row]
		t.add(isRight)
		rows[row] = t
	}
	for _, e := range examples {
		if e.set != blindSet {
			continue
		}
		found := e.findings(linter)
		for _, rule := range e.labels {
			count(rule+", caught", found[rule])
		}
		if len(e.labels) == 0 {
			count("sound, left alone by every rule", len(found) == 0)
			count("sound, left alone by the consent and privacy rules", !slices.ContainsFunc(lint.Rules(), func(rule lint.Rule) bool {
				return found[rule.Name] && (rule.Category == lint.Consent || rule.Category == lint.Privacy)
			}))
		}
	}
	for _, row := range slices.Sorted(maps.Keys(rows)) {
		_, _ = fmt.Fprintf(out, "%s: %s\n", row, rows[row])
	}
	return nil
}
