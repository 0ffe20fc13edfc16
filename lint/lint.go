// Package lint reports naming, consent, privacy and schema problems in the
// WebMCP tools of a page or of a whole site.
package lint

import (
	"maps"
	"slices"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/support/pathglob"
	"github.com/toolform/toolform/lint/internal/meaning"
)

// Linter checks pages under one [Config]. It is safe for concurrent use.
type Linter struct {
	levels     levels
	limits     Limits
	overrides  []override
	root       pathglob.Root
	vocabulary *meaning.Vocabulary
}

// New returns a linter, or an error if config has a mistake. The error is a
// [*ConfigError] unless the mistake is in Only or Disabled.
func New(config Config) (*Linter, error) {
	l := &Linter{levels: levels{}, limits: config.Limits.over(Limits{Params: 20, OptionalParams: 12, Tools: 20})}
	for _, rule := range allRules {
		l.levels[rule] = rule.Severity
	}
	configured, err := readTable(config.Levels, config.Limits, nil)
	if err != nil {
		return nil, err
	}
	maps.Copy(l.levels, configured)
	if l.vocabulary, err = readVocabulary(config.Vocabulary); err != nil {
		return nil, err
	}
	for i, given := range config.Overrides {
		override, err := readOverride(given, i)
		if err != nil {
			return nil, err
		}
		l.overrides = append(l.overrides, override)
	}
	if len(l.overrides) > 0 {
		if l.root, err = pathglob.NewRoot(config.Root); err != nil {
			return nil, err
		}
	}
	if err := l.narrow(config.Only, config.Disabled); err != nil {
		return nil, err
	}
	return l, nil
}

// NeedsWholePage reports whether the file must be compiled with
// [compiler.Options.WholePage], because a selector or a rule looks beyond its tools.
func (l *Linter) NeedsWholePage(file string) bool {
	return l.levels[unannotatedForm] != Off || slices.ContainsFunc(l.overridesFor(file), func(o *override) bool {
		return o.selector != nil || o.levels[unannotatedForm] != Off
	})
}

func (l *Linter) overridesFor(file string) []*override {
	if len(l.overrides) == 0 {
		return nil
	}
	var matching []*override
	relative := l.root.Relative(file)
	for i, o := range l.overrides {
		if len(o.paths) == 0 || slices.ContainsFunc(o.paths, func(glob pathglob.Glob) bool { return glob.Matches(relative) }) {
			matching = append(matching, &l.overrides[i])
		}
	}
	return matching
}

// Check returns a page's findings of every severity, in source order. The
// rules that compare pages run only in a [Site].
func (l *Linter) Check(page *compiler.Page) []Finding { return l.check(compile.Of(page), nil).findings }

func (l *Linter) check(page *compile.Page, site *Site) pageResult {
	if len(page.Document.Root.Children) == 0 {
		return pageResult{}
	}
	p := l.newPass(page, site)
	p.readSuppressions()
	p.survey()
	for _, rule := range runOrder() {
		if p.mayReport(rule) {
			p.rule = rule
			rule.check(p)
		}
	}
	// The override of a shared file may have switched off a finding there.
	p.findings = slices.DeleteFunc(p.findings, func(f Finding) bool { return f.Severity == Off })
	slices.SortStableFunc(p.findings, Compare)
	// One tag in an unrolled loop gives several elements.
	p.findings = withoutRepeats(p.findings)
	p.finishFixes()
	return p.pageResult
}
