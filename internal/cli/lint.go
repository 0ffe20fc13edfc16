package cli

import (
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/lint"
)

func lintCommands() []*cobra.Command { return []*cobra.Command{newLintCommand()} }

func newLintCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Report problems in a site's tools",
		Example: `  toolform lint dist
  toolform lint --format json signup.html
  cat page.html | toolform lint -`,
	}
	in := addInputFlags(cmd)
	out := addOutputFlags(cmd, report.FindingFormats())
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		linter, err := lint.New(lint.Config{})
		if err != nil {
			return err
		}
		var tools atomic.Int64
		findings, read, err := collect(cmd, in, paths, func(page *compiler.Page) []lint.Finding {
			tools.Add(int64(len(page.Tools)))
			return slices.DeleteFunc(linter.Check(page), func(f lint.Finding) bool { return f.Severity < lint.Warning })
		})
		if err != nil {
			return err
		}
		result := report.Findings{Files: read.files, Tools: int(tools.Load()), Shown: slices.Values(findings), Failures: read.failures, Version: version()}
		if err := out.write(cmd, result); err != nil {
			return err
		}
		return read.verdict(len(findings) > 0)
	}
	return cmd
}
