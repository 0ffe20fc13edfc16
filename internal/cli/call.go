package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/browser/live"
	"github.com/toolform/toolform/internal/contract/observed"
	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/schema"
)

func newCallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "call PAGE TOOL",
		Short: "Show what an agent's call to a form tool would do, and send nothing",
		Long: `call loads PAGE, a file or URL, in the browser and calls the form tool TOOL as
an agent would. Once the call starts, no request leaves the browser: each is
shown instead.

Exit codes: 0 accepted, 1 refused, 2 could not call.`,
		Example: `  toolform call dist/index.html search --args '{"q": "boots"}'
  toolform call --format json http://localhost:5173/ book_table --args '{"guests": 2}'`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("call takes a page and a tool's name; see 'toolform call --help'")
			}
			return nil
		},
	}
	out := addOutputFlags(cmd, report.CallFormats())
	// The page is named, so it is loaded whatever its extension.
	in := &input{live: addBrowserFlags(cmd), syntax: &choice{value: "html"}, stdinName: "stdin.html", config: &project.Options{NoFile: true}, out: &out.destination}
	text := cmd.Flags().String("args", "{}", "the arguments, as a `JSON` object")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		page, tool := args[0], args[1]
		value, err := schema.Parse([]byte(*text))
		if err != nil {
			return fmt.Errorf("--args is not JSON: %w", err)
		}
		arguments, ok := value.(schema.Object)
		if !ok {
			return errors.New(`--args must be a JSON object, such as '{"q": "boots"}'`)
		}
		if walk.IsFolder(walk.Disk{}, page) {
			return fmt.Errorf("%s is a folder; name one page", page)
		}
		if err := in.loadProject(); err != nil {
			return err
		}
		var result observed.Call
		failures, err := in.browse(cmd, []string{page}, func(ctx context.Context, reader *live.Reader, target live.Target) (err error) {
			result, err = reader.Call(ctx, target, tool, arguments)
			return err
		})
		if err != nil {
			return err
		}
		if len(failures) > 0 {
			return failures[0]
		}
		if err := out.write(cmd, result); err != nil {
			return err
		}
		return coverage{}.verdict(!result.Accepted)
	}
	return cmd
}
