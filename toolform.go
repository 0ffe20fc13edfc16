// Package toolform checks the WebMCP tools of a project's files, as the toolform command does.
// For one page that is already in memory, see the packages compiler and lint.
package toolform

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// Options say where a project is and how it is read. The zero value suits most callers.
type Options struct {
	// FS holds the project, with toolform.toml at its root if it has one. A link to a folder is an error there.
	// If FS is nil, paths are the disk's, and the config is the nearest in or above the working folder.
	FS fs.FS
	// Config names another config file, in FS if that is set. NoConfig reads none, not even that one.
	Config   string
	NoConfig bool
	// Syntax is the one that named files, and the .html files of folders, are read in; or "".
	Syntax string
}

// Result is what a check found.
type Result struct {
	// Files counts those that were checked.
	Files int
	// Pages are the files that declare tools, sorted by name.
	Pages []webmcp.Page
	// Findings are of every severity, sorted by file and place.
	Findings []lint.Finding
	// Coverage says what wasn't seen, and so may hide a problem.
	Coverage lint.Coverage
}

// ErrNoFiles is returned if the paths hold nothing to check.
var ErrNoFiles = errors.New("no file to check")

// Check compiles and lints the files that paths name, and those in the folders that they name. Pass "." for all.
//
// The error joins a [*webmcp.Error] for each file that couldn't be checked, and that of ctx if it ended. The result
// then has the rest. A config that is faulty or can't be read is a [*webmcp.Error] too, with an empty result.
func Check(ctx context.Context, paths []string, options Options) (result Result, err error) {
	settings := project.Options{FS: options.FS, File: options.Config, NoFile: options.NoConfig, Syntax: options.Syntax}
	loaded, err := project.Load(".", settings)
	if err != nil {
		return Result{}, err
	}
	var mu sync.Mutex
	checked, err := loaded.Check(ctx, project.Input{Paths: paths}, project.Task{Lint: true, Tools: true}, func(page project.Page) {
		loaded.Linter.Classify(page.Page)
		// A copy of each tool lets go of the page's tree.
		for i, tool := range page.Tools {
			page.Tools[i] = new(*tool)
		}
		mu.Lock()
		defer mu.Unlock()
		if result.Findings = append(result.Findings, page.Findings...); compile.Of(page).Declares() {
			result.Pages = append(result.Pages, page.Page.Page)
		}
	})
	result.Files, result.Coverage, result.Findings = checked.Files, checked.Coverage, append(result.Findings, checked.Findings...)
	slices.SortFunc(result.Pages, func(a, b webmcp.Page) int { return strings.Compare(a.File, b.File) })
	slices.SortStableFunc(result.Findings, lint.Compare)
	if err == nil && checked.IsEmpty() {
		return result, ErrNoFiles
	}
	errs := []error{err}
	for _, failure := range checked.Failures {
		errs = append(errs, failure)
	}
	return result, errors.Join(errs...)
}
