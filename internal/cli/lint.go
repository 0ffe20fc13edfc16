package cli

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project"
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
	shown, failing := c.thresholds(cmd)
	found := tally{least: shown, hidden: map[lint.Severity]int{}, listings: map[string]string{}}
	found.shown.KeepAll = c.out.format.value == "json"
	task := project.Task{Lint: true, Least: shown, UnsafeFixes: c.fixer.unsafe}
	if c.fixer.write || c.fixer.preview {
		task.Fix, c.fixer.stdout = c.fixer.save, cmd.OutOrStdout()
	}
	if c.compareTracked && len(paths) > 0 {
		c.in.others = func() ([]string, error) { return trackedFiles(cmd.Context()) }
	}
	result, read, err := c.in.check(cmd, paths, task, found.add)
	if err != nil {
		return err
	}
	found.add(project.Page{Findings: result.Findings})
	c.in.require(cmd, &read, result.Coverage.Complete())
	if c.fixer.preview {
		err = c.fixer.writeDiffs(cmd, &c.out.destination, c.quiet)
	} else {
		if c.fixer.write && slices.Contains(paths, "-") {
			cmd.SetOut(cmd.ErrOrStderr()) // Standard output has the fixed file.
		}
		err = c.out.write(cmd, report.Findings{
			Files: read.files, Coverage: result.Coverage, Shown: &found.shown, Hidden: found.hidden, Brief: c.quiet,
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

	mu      sync.Mutex
	shown   report.Folded
	hidden  map[lint.Severity]int
	gravest lint.Severity
	// listings are as in [report.Findings].
	listings map[string]string
}

func (t *tally) add(page project.Page) {
	if page.Page == nil && len(page.Findings) == 0 {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if page.Page != nil && compile.Of(page).Document.Label != "" {
		t.listings[page.File] = compile.Of(page).Document.File.Name
	}
	t.shown.Add(slices.DeleteFunc(page.Findings, func(finding lint.Finding) bool {
		if t.gravest = max(t.gravest, finding.Severity); finding.Severity < t.least {
			t.hidden[finding.Severity]++
		}
		return finding.Severity < t.least
	}))
}

// trackedFiles lists the files that git tracks below the working folder. A hook runner names only
// some files, and splits a long list over several runs; the rules that compare pages must not
// depend on which. Untracked files are left out, since they may be a stale build.
func trackedFiles(ctx context.Context) ([]string, error) {
	listing, err := exec.CommandContext(ctx, "git", "ls-files", "-z").Output()
	if err != nil {
		return nil, fmt.Errorf("--compare-tracked needs git and a repository: %w", err)
	}
	return strings.Split(string(listing), "\x00"), nil
}
