package cli

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/browser/live"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/contract/observed"
	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/report"
)

func newVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [PATH|URL...]",
		Short: "Compare the declared tools with what your browser registers",
		Long: `verify loads each page in the browser, with its scripts running, and compares
the browser's tools with those that the page's forms declare.

Exit codes: 0 they agree, 1 a declared tool differs, 2 could not check,
or there is no tool at all.`,
		Example: `  toolform verify dist
  toolform verify --wait-for '#app form' http://localhost:5173/`,
	}
	out := addOutputFlags(cmd, report.VerificationFormats())
	in := addInputFlags(cmd, &out.destination)
	cobra.CheckErr(errors.Join(cmd.Flags().MarkHidden("browser"), cmd.Flags().MarkHidden("require-complete")))
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		var mu sync.Mutex
		result := report.Verification{Blocked: []string{}}
		result.Differences, result.Added = []observed.Difference{}, []observed.Added{}
		in.live.browser = true
		in.live.read = func(reader *live.Reader, ctx context.Context, target live.Target) ([]*compile.Page, error) {
			page, err := reader.Verify(ctx, target)
			mu.Lock()
			defer mu.Unlock()
			result.Browser, result.Blocked = reader.Browser.Version, append([]string{}, reader.Blocked()...)
			if err != nil {
				return nil, err
			}
			result.Agreeing += page.Agreeing
			result.Differences = append(result.Differences, page.Differences...)
			result.Added = append(result.Added, page.Added...)
			return []*compile.Page{page.Source}, nil
		}
		_, read, err := in.check(cmd, paths, project.Task{Tools: true}, func(project.Page) {})
		if err != nil {
			return err
		}
		result.Files, result.Failures = read.files, read.failures
		slices.SortStableFunc(result.Differences, func(a, b observed.Difference) int { return strings.Compare(a.File, b.File) })
		slices.SortStableFunc(result.Added, func(a, b observed.Added) int { return strings.Compare(a.File, b.File) })
		if err := out.write(cmd, result); err != nil {
			return err
		}
		if result.Compared()+len(result.Added)+len(read.failures) == 0 && !in.allowEmpty {
			return errors.New("there is no tool to verify; pass --allow-empty if that is expected")
		}
		return read.verdict(len(result.Differences) > 0)
	}
	return cmd
}
