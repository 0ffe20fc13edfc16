package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/contract/diff"
	"github.com/toolform/toolform/internal/contract/lock"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/internal/support/atomicfile"
	"github.com/toolform/toolform/webmcp"
)

type lockCommand struct {
	*cobra.Command
	in    *input
	out   *output[report.Changes]
	file  string
	check bool
}

func newLockCommand() *cobra.Command {
	c := &lockCommand{Command: &cobra.Command{
		Use:   "lock [PATH...]",
		Short: "Record a site's tools in " + lock.FileName + ", or check them against it",
		Example: `  toolform lock dist
  toolform lock --check dist
  toolform lock --check --format markdown --file shop.lock.json shop/dist`,
	}}
	c.out = addOutputFlags(c.Command, report.ChangeFormats())
	c.in = addInputFlags(c.Command, &c.out.destination)
	c.Flags().StringVar(&c.file, "file", lock.FileName, "the lock `file`")
	c.Flags().BoolVar(&c.check, "check", false, "write nothing; print what differs from the lock file, and exit with 1 if anything does")
	c.RunE = func(_ *cobra.Command, paths []string) error {
		switch {
		case isAmong(c.file, paths):
			return fmt.Errorf("%s is the lock file; the paths name the site's pages, as in 'toolform lock dist'", c.file)
		case c.check:
			return c.compare(paths)
		case c.Flags().Changed("format") || c.Flags().Changed("output"):
			return errors.New("--format and --output are for the report of --check; --file names the lock file")
		}
		return c.update(paths)
	}
	return c.Command
}

func (c *lockCommand) compare(paths []string) error {
	c.out.noteRead(c.file)
	content, err := readLockFile(c.file)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no %s; run 'toolform lock' without --check to write it", c.file)
	} else if err != nil {
		return err
	}
	locked, err := lockedSide(c.file, content)
	if err != nil {
		return err
	}
	current, read, err := pagesSide(c.Command, c.in, paths)
	if err != nil {
		return err
	}
	changes := diff.Compare(locked, current)
	if err := c.out.write(c.Command, report.Changes{Changes: changes, Failures: read.failures}); err != nil {
		return err
	}
	differs := slices.ContainsFunc(changes, func(change diff.Change) bool { return !change.Caveat })
	if differs && len(read.failures) == 0 {
		complain(c.ErrOrStderr(), c.file+" is out of date; if the changes are meant, run the same command without --check")
	}
	return read.verdict(differs)
}

func (c *lockCommand) update(paths []string) error {
	locked, err := c.replaceable()
	if err != nil {
		return err
	}
	current, read, err := pagesSide(c.Command, c.in, paths)
	if len(read.failures) > 0 {
		return fmt.Errorf("%s was not written, since %s could not be checked", c.file, report.Count(len(read.failures), "path"))
	} else if err != nil {
		return err
	}
	tools := lockedTools(current)
	content, err := lock.Encode(tools)
	if err != nil {
		return err
	}
	// A file that says the same stays as it is, with its line ends and its formatter's layout.
	outcome, old := "%s is up to date: %s.\n", current
	var recorded []byte
	if locked != nil {
		old = *locked
		recorded, _ = lock.Encode(lockedTools(old)) // It fails only for a file that is too large to be the same.
	}
	if !bytes.Equal(recorded, content) {
		if err := atomicfile.Write(c.file, content); err != nil {
			return err
		}
		outcome = "Wrote %s: %s.\n"
	}
	if changes := diff.Compare(old, current); len(changes) > 0 {
		if err := c.out.write(c.Command, report.Changes{Changes: changes}); err != nil {
			return err
		}
	}
	if _, err := fmt.Fprintf(c.OutOrStdout(), outcome, report.Printable(c.file), report.Count(len(tools), "tool")); err != nil {
		return err
	}
	return read.verdict(false)
}

func lockedTools(side diff.Side) []webmcp.Tool {
	tools := make([]webmcp.Tool, len(side.Tools))
	for i, tool := range side.Tools {
		tools[i] = tool.Tool
	}
	return lock.Distinct(tools)
}

// replaceable returns what the lock file records, or nil if it records nothing.
// It refuses a file whose loss might matter: another program's, or a later release's.
func (c *lockCommand) replaceable() (*diff.Side, error) {
	if info, err := os.Stat(c.file); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: %w", c.file, atomicfile.ErrNotRegular)
	}
	content, err := readLockFile(c.file)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(bytes.TrimSpace(content)) == 0 {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	locked, err := lockedSide(c.file, content)
	switch {
	case errors.Is(err, lock.ErrConflict):
		return nil, nil
	case errors.Is(err, lock.ErrLaterVersion):
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("%w\nthe file was left as it is; to write a new one, move it away or name another with --file", err)
	}
	return &locked, nil
}

// isAmong reports whether a regular file is one of the paths, under whatever name.
func isAmong(file string, paths []string) bool {
	target, err := os.Stat(file)
	return err == nil && target.Mode().IsRegular() && slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && os.SameFile(info, target)
	})
}
