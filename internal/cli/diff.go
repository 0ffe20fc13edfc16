package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/contract/diff"
	"github.com/toolform/toolform/internal/contract/lock"
	"github.com/toolform/toolform/internal/report"
)

func newDiffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what changed for agents between two states of a site",
		Long: `Say what changed for agents between OLD and NEW, each a file, a folder or a lock file.

Exits with 1 if a change is breaking, lets an agent or another origin act without
the user's review (consent) or asks for new personal data (privacy).`,
		Example: `  toolform diff old/dist dist
  toolform diff --format markdown toolform.lock.json dist
  git show main:toolform.lock.json | toolform diff - dist`,
		Args: func(_ *cobra.Command, paths []string) error {
			switch {
			case len(paths) != 2:
				return errors.New("diff takes two paths, OLD and NEW; see 'toolform diff --help'")
			case paths[0] == "-" && paths[1] == "-":
				return errors.New("only one of OLD and NEW can be standard input")
			}
			return nil
		},
	}
	out := addOutputFlags(cmd, report.ChangeFormats())
	in := addInputFlags(cmd, &out.destination)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		before, oldRead, err := readSide(cmd, in, paths[0], paths[1])
		if err != nil {
			return err
		}
		after, newRead, err := readSide(cmd, in, paths[1], paths[0])
		if err != nil {
			return err
		}
		read := coverage{failures: slices.Concat(oldRead.failures, newRead.failures), fallsShort: oldRead.fallsShort || newRead.fallsShort}
		changes := diff.Compare(before, after)
		if err := out.write(cmd, report.Changes{Changes: changes, Failures: read.failures}); err != nil {
			return err
		}
		return read.verdict(slices.ContainsFunc(changes, func(change diff.Change) bool { return change.Class.Fails() }))
	}
	return cmd
}

// readSide reads one side of a comparison, whose other side is other.
func readSide(cmd *cobra.Command, in *input, path, other string) (diff.Side, coverage, error) {
	if in.out.noteRead(path); path == "-" {
		in.out.noteReadStream(cmd.InOrStdin())
	}
	content, once, err := readUnlessFolder(cmd, path)
	if err != nil {
		return diff.Side{}, coverage{}, err
	}
	if lock.Resembles(content) || content != nil && (filepath.Ext(path) == ".json" || filepath.Ext(path) == ".lock") {
		side, err := lockedSide(path, content)
		return side, coverage{}, err
	}
	if once {
		// The command that should have filled the pipe may have failed.
		if len(content) == 0 && !in.allowEmpty {
			return diff.Side{}, coverage{}, fmt.Errorf("nothing came from %q; pass --allow-empty if that is expected", path)
		}
		defer cmd.SetIn(cmd.InOrStdin())
		cmd.SetIn(bytes.NewReader(content))
		path = "-"
	}

	if err := in.loadProject(); err != nil {
		return diff.Side{}, coverage{}, err
	}
	// An exclude that matched in one folder alone would pass for tools that came or went.
	in.excluded = nil
	if info, err := os.Stat(other); err == nil && info.IsDir() && !in.project.Excluded(other) {
		in.excluded = func(file string) bool {
			page, err := filepath.Rel(path, file)
			return err == nil && page != "." && in.project.Excluded(filepath.Join(other, page))
		}
	}
	return pagesSide(cmd, in, []string{path})
}

// readUnlessFolder returns nil for a folder, a URL or a path that the walk will
// report. once is set for a stream, which can't be read again.
func readUnlessFolder(cmd *cobra.Command, path string) (content []byte, once bool, err error) {
	if path == "-" {
		content, err = readLimited(cmd.InOrStdin(), "standard input")
		return content, true, err
	}
	if info, _ := os.Stat(path); info != nil && !info.IsDir() {
		content, err = readLockFile(path)
		return content, !info.Mode().IsRegular(), err
	}
	return nil, false, nil
}

func readLockFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return readLimited(file, path)
}

func readLimited(stream io.Reader, name string) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(stream, lock.MaxSize+1))
	if len(content) > lock.MaxSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", name, lock.MaxSize>>20)
	}
	return content, err
}

func lockedSide(path string, content []byte) (diff.Side, error) {
	tools, err := lock.Decode(content)
	if err != nil {
		return diff.Side{}, fmt.Errorf("%s: %w", path, err)
	}
	side := diff.Side{Tools: make([]diff.Tool, len(tools)), Locked: true}
	for i, tool := range tools {
		side.Tools[i].Tool = tool
	}
	return side, nil
}

// pagesSide compiles the pages that paths name. If none could be read there is nothing to compare.
func pagesSide(cmd *cobra.Command, in *input, paths []string) (diff.Side, coverage, error) {
	result, read, err := survey{personalData: true}.run(cmd, in, paths)
	if err == nil && read.files == 0 && len(read.failures) > 0 {
		err = errReported
	}
	if err != nil {
		return diff.Side{}, read, err
	}
	root := ""
	if len(paths) == 1 {
		root = filepath.ToSlash(filepath.Clean(paths[0]))
	}
	side := diff.Side{Partial: len(read.failures) > 0, Unread: result.Unread}
	for _, entry := range result.Entries {
		tool := diff.Tool{Tool: *entry.Tool, Places: make([]diff.Place, len(entry.Occurrences))}
		for i, at := range entry.Occurrences {
			tool.Places[i] = diff.Place{File: at.File, Line: at.Line, Page: strings.TrimPrefix(at.File, root+"/")}
		}
		side.Tools = append(side.Tools, tool)
	}
	return side, read, nil
}
