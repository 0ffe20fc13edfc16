package project

import (
	"context"
	"path/filepath"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/webmcp"
)

// Input is the pages that a check takes.
type Input struct {
	// Paths are files, and folders to walk.
	Paths []string
	// Buffers are files whose content is given, as by standard input or an editor.
	Buffers []File
	// Unsaved are other files whose content isn't that on the disk. They are read only where an import or an include leads to them.
	Unsaved []File
	// Load, if not nil, passes check the pages that come from a server or the browser, from any goroutine.
	// It returns those that it couldn't load, or an error that ends the check.
	Load func(check func(*compile.Page)) ([]*webmcp.Error, error)
	// Others, if not nil, lists the project's other files. Those that import or include a file
	// of the input are checked too, but not fixed. The tools of the rest are compared with, and get no findings.
	// A data file among Paths is then no page. It is called only if the input may bear on a tool.
	Others func() ([]string, error)

	// ForceExclude applies the config's excludes to Paths themselves too.
	ForceExclude bool
	// Excluded, if not nil, adds to those excludes.
	Excluded func(path string) bool
	// Skips, if not nil, reports whether a file that was read is passed over, as the run's own output is.
	Skips func(File) bool

	// workspace, if not nil, is the one that the buffers are open in.
	workspace *Workspace
}

// File is a file's path and content.
type File struct {
	Path    string
	Content []byte
	// IsBuffer is set by [Project.Check] for one of [Input.Buffers].
	IsBuffer bool

	// located is the path in the form that roots have. It is set once the file is read.
	located string
	// isOther is set for one of [Input.Others].
	isOther bool
	// isOutside is set too for a file that is read only for the wrappers that it offers.
	isOutside bool
}

// Walk visits the files that the input's paths name, and the wanted ones in their folders, from several
// goroutines. A file's content is valid only during the call. It returns the failures by file.
func (p *Project) Walk(ctx context.Context, in Input, wanted func(path string) bool, visit func(File) error) []*webmcp.Error {
	return p.walk(ctx, in, walk.Options{Wanted: wanted, Excluded: p.passedOver(in)}, visit)
}

func (p *Project) walk(ctx context.Context, in Input, options walk.Options, visit func(File) error) []*webmcp.Error {
	options.FS, options.ForceExclude = p.files, in.ForceExclude
	return walk.Files(ctx, in.Paths, options, func(path string, content []byte) error {
		if file := (File{Path: path, Content: content}); in.Skips == nil || !in.Skips(file) {
			return visit(file)
		}
		return nil
	})
}

// passedOver returns the test for what a walk leaves out. An excluded
// folder that is named is read whole, unless excludes are forced.
func (p *Project) passedOver(in Input) func(string) bool {
	named := map[string]bool{}
	for _, path := range in.Paths {
		if !in.ForceExclude && p.Excluded(path) {
			named[filepath.Clean(path)] = true
		}
	}
	return func(path string) bool {
		return (p.Excluded(path) || in.Excluded != nil && in.Excluded(path)) && !isWithin(filepath.Dir(path), named)
	}
}

// isWithin reports whether a path, or a folder above it, is one of a set.
func isWithin[T any](path string, set map[string]T) bool {
	for above := range upFrom(path) {
		if _, isInSet := set[above]; isInSet {
			return true
		}
	}
	return false
}
