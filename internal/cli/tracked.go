package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/project/walk"
)

// consultTracked shows the site the files that git tracks, below the working folder and outside of
// paths. A hook runner names only some files, and splits a long list over several runs; the rules
// that compare pages must not depend on which. Untracked files are left out, since they may be a stale build.
func (in *input) consultTracked(cmd *cobra.Command, paths []string) error {
	if seen := in.site.Coverage(); len(paths) == 0 || seen.Tools+len(seen.Unread) == 0 {
		return nil
	}
	listing, err := exec.CommandContext(cmd.Context(), "git", "ls-files", "-z").Output()
	if err != nil {
		return fmt.Errorf("--compare-tracked needs git and a repository: %w", err)
	}
	checked := map[string]bool{}
	for _, path := range paths {
		if path == "-" {
			path = in.stdinName
		}
		if absolute, err := filepath.Abs(path); err == nil {
			checked[absolute] = true
		}
	}
	working, err := os.Getwd()
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(strings.Split(string(listing), "\x00"), func(file string) bool {
		for path := filepath.Join(working, file); path != filepath.Dir(path); path = filepath.Dir(path) {
			if checked[path] {
				return true
			}
		}
		return !in.project.Reads(file)
	})
	// A file that is gone or can't be read is for the run that checks it to report.
	options := walk.Options{Wanted: in.project.Reads, Excluded: in.project.Excluded, ForceExclude: true}
	walk.Files(cmd.Context(), others, options, func(path string, content []byte) error {
		if !in.out.noteReadContent(path, content) {
			in.site.ConsultFile(filepath.ToSlash(path), content, in.options(path))
		}
		return nil
	})
	return nil
}
