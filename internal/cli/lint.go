package cli

import (
	"errors"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/lint"
)

// lintCommand is the flags of `lint`.
type lintCommand struct {
	in                    *input
	out                   *output[report.Findings]
	fixer                 fixer
	minSeverity, failOn   *choice
	quiet, compareTracked bool
}

func newLintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Report problems in a site's tools",
		Example: `  toolform lint dist
  toolform lint --min-severity note --disable text-budget signup.html
  toolform lint --diff --unsafe-fixes src
  cat page.html | toolform lint --format json -`,
	}
	flags, levels := cmd.Flags(), []string{"note", "warning", "error"}
	out := addOutputFlags(cmd, report.FindingFormats())
	c := &lintCommand{
		in: addInputFlags(cmd, &out.destination), out: out,
		minSeverity: addChoice(cmd, flags, "min-severity", "warning", "show findings from this level up", levels),
		failOn:      addChoice(cmd, flags, "fail-on", "warning", "exit with 1 for findings from this level up", append(levels, "never")),
	}
	flags.StringSliceVar(&c.in.config.Only, "rule", nil, "run only the rule or category with this `name` (may be repeated)")
	flags.StringSliceVar(&c.in.config.Disabled, "disable", nil, "don't run the rule or category with this `name` (may be repeated)")
	cobra.CheckErr(errors.Join(cmd.RegisterFlagCompletionFunc("rule", completeRules), cmd.RegisterFlagCompletionFunc("disable", completeRules)))
	flags.BoolVar(&c.compareTracked, "compare-tracked", false, "compare the tools with those of the other files that git tracks, as a hook must")
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "in text, print one line a finding and no summary")
	flags.BoolVar(&c.fixer.write, "fix", false, "apply the safe fixes, and report what remains")
	flags.BoolVar(&c.fixer.preview, "diff", false, "print what --fix would change, and change nothing")
	flags.BoolVar(&c.fixer.unsafe, "unsafe-fixes", false, "with --fix or --diff, include the fixes that change behaviour or wording")
	cmd.MarkFlagsMutuallyExclusive("diff", "format")
	cmd.RunE = c.run
	return cmd
}

// thresholds returns the least severities that are shown and that fail the run.
// Each flag's default follows the other, so that a run fails only for what it shows.
func (c *lintCommand) thresholds(cmd *cobra.Command) (shown, failing lint.Severity) {
	failing = lint.Error + 1
	_ = shown.UnmarshalText([]byte(c.minSeverity.value))
	_ = failing.UnmarshalText([]byte(c.failOn.value)) // "never" is no severity, and leaves it out of reach.
	if !cmd.Flags().Changed("min-severity") {
		shown = min(shown, failing)
	} else if !cmd.Flags().Changed("fail-on") {
		failing = max(shown, failing)
	}
	return shown, failing
}

func (c *lintCommand) run(cmd *cobra.Command, paths []string) error {
	if c.fixer.unsafe && !c.fixer.write && !c.fixer.preview {
		return errors.New("--unsafe-fixes needs --fix or --diff")
	}
	project, err := c.in.loadProject()
	if err != nil {
		return err
	}
	shown, failing := c.thresholds(cmd)
	found := tally{least: shown, hidden: map[lint.Severity]int{}, listings: map[string]string{}}
	site := project.Linter.NewSite()
	c.in.linting, c.in.site = true, site
	if c.fixer.write || c.fixer.preview {
		c.fixer.project, c.fixer.least, c.fixer.stdout = project, shown, cmd.OutOrStdout()
		c.in.compile = c.fixer.compile
	} else {
		c.in.check = func(name string, content []byte, options compiler.Options) error {
			findings, _, err := site.CheckFile(name, content, options)
			found.add(findings...)
			return err
		}
	}
	read, err := c.in.eachPage(cmd, paths, func(page *compiler.Page) error {
		found.add(site.Check(page)...)
		found.noteListing(page)
		return nil
	})
	if err != nil {
		return err
	}
	if c.compareTracked {
		if err := c.in.consultTracked(cmd, paths); err != nil {
			return err
		}
	}
	for finding := range site.Compare {
		found.add(finding)
	}
	seen := site.Coverage()
	c.in.require(cmd, &read, seen.Complete())

	if c.fixer.preview {
		err = c.fixer.writeDiffs(cmd, &c.out.destination, c.quiet)
	} else {
		if c.fixer.write && slices.Contains(paths, "-") {
			cmd.SetOut(cmd.ErrOrStderr()) // Standard output has the fixed file.
		}
		err = c.out.write(cmd, report.Findings{
			Files: read.files, Coverage: seen, Shown: found.shown.All, Hidden: found.hidden, Brief: c.quiet,
			Fixed: c.fixer.fixed, FixedFiles: c.fixer.files, Failures: read.failures, Listings: found.listings, Version: version(),
		})
	}
	if err != nil {
		return err
	}
	return read.verdict(found.gravest >= failing)
}

// tally keeps the findings that are shown, and counts the rest.
type tally struct {
	least lint.Severity
	shown report.FindingStore

	mu      sync.Mutex
	hidden  map[lint.Severity]int
	gravest lint.Severity
	// listings are as in [report.Findings].
	listings map[string]string
}

// noteListing notes the page that a live document or a frame belongs to.
func (t *tally) noteListing(page *compiler.Page) {
	if own := page.Document.File.Name; own != page.File {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.listings[page.File] = own
	}
}

// add takes findings of one file.
func (t *tally) add(findings ...lint.Finding) {
	if len(findings) == 0 {
		return
	}
	t.mu.Lock()
	for _, finding := range findings {
		if t.gravest = max(t.gravest, finding.Severity); finding.Severity < t.least {
			t.hidden[finding.Severity]++
		}
	}
	t.mu.Unlock()
	t.shown.Add(atLeast(t.least, findings)...)
}

func atLeast(least lint.Severity, findings []lint.Finding) []lint.Finding {
	return slices.DeleteFunc(findings, func(finding lint.Finding) bool { return finding.Severity < least })
}
