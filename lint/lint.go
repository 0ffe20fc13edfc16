// Package lint reports naming, consent, privacy and schema problems in the
// WebMCP tools of a page.
package lint

import (
	"github.com/toolform/toolform/compiler"
)

// Linter checks pages under one [Config]. It is safe for concurrent use.
type Linter struct {
	config Config
	reader reader
}

// New returns a linter, or an error if config names something unknown.
func New(config Config) (*Linter, error) {
	config.Limits = config.Limits.withDefaults()
	reader, err := newReader(config.Vocabulary)
	if err != nil {
		return nil, err
	}
	return &Linter{config, reader}, nil
}

// Check returns a page's findings of every severity, in source order.
func (l *Linter) Check(page *compiler.Page) []Finding {
	if len(page.Document.Root.Children) == 0 {
		return nil
	}
	p := &pass{page: page, limits: l.config.Limits, readings: readings{reader: l.reader}}
	for _, rule := range allRules() {
		level, configured := l.config.Levels[rule.Name]
		if !configured {
			level = rule.Severity
		}
		if level != Off {
			p.rule, p.level = rule, level
			rule.check(p)
		}
	}
	Sort(p.findings)
	return p.findings
}
