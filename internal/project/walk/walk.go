// Package walk finds the files to check and reads them in parallel.
package walk

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/toolform/toolform/webmcp"
)

// Options say which files a walk reads.
type Options struct {
	FS fs.FS
	// Wanted reports whether a file found in a folder is read. A named file always is.
	Wanted func(path string) bool
	// Excluded, if not nil, reports whether a file or folder is passed over.
	Excluded func(path string) bool
	// ForceExclude applies Excluded, and the folders that a walk skips, to named paths too.
	ForceExclude bool
	// SkipLinks passes over links, which may lead out of the folder.
	SkipLinks bool
	// AreFiles says that the paths name distinct files, which spares a look at each.
	AreFiles bool
	// Kept, if not nil, returns a file's content if the caller has it, and otherwise nil.
	Kept func(path string) []byte
}

// Visitor is called for each file, from several goroutines. content is valid only during the call.
type Visitor func(path string, content []byte) error

type walker struct {
	Options
	ctx     context.Context
	files   chan string
	folders errgroup.Group

	mu       sync.Mutex
	failures []*webmcp.Error
	links    []string
	// seen is kept only when several paths are named, since only they can overlap.
	seen map[string]bool
	// walked are the real paths of the folders that walks began at.
	walked []string
}

// Files visits each file that paths name or hold, once, and returns the failures by path.
func Files(ctx context.Context, paths []string, options Options, visit Visitor) []*webmcp.Error {
	w := &walker{Options: options, ctx: ctx, files: make(chan string, 256)}
	if len(paths) > 1 && !options.AreFiles {
		w.seen = map[string]bool{}
	}
	w.folders.SetLimit(runtime.GOMAXPROCS(0))

	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() { w.work(visit) })
	}
	for _, path := range paths {
		w.named(filepath.Clean(path))
	}
	w.followLinks()
	close(w.files)
	workers.Wait()

	slices.SortFunc(w.failures, ByFile)
	return w.failures
}

func (w *walker) work(visit Visitor) {
	var reader Reader
	for path := range w.files {
		if w.ctx.Err() != nil {
			continue
		}
		var content []byte
		var err error
		if w.Kept != nil {
			content = w.Kept(path)
		}
		if content == nil {
			content, err = reader.ReadFile(w.FS, path)
		}
		if err == nil {
			err = visit(path, content)
		}
		if err != nil {
			w.fail(path, err)
		}
	}
}

func (w *walker) named(path string) {
	if w.ForceExclude && (w.excluded(path) || inSkippedFolder(path)) {
		return
	}
	if w.AreFiles {
		w.send(path)
		return
	}
	switch info, err := fs.Stat(w.FS, filepath.ToSlash(path)); {
	case err != nil:
		w.fail(path, err)
	case info.IsDir():
		w.walkFrom(path)
	default:
		w.send(path)
	}
}

func (w *walker) walkFrom(root string) {
	if resolved, err := w.realPath(root); err == nil {
		w.walked = append(w.walked, resolved)
	}
	w.folder(root)
	_ = w.folders.Wait() // Failures are collected, not returned.
}

func (w *walker) folder(path string) {
	entries, err := fs.ReadDir(w.FS, filepath.ToSlash(path))
	if err != nil {
		w.fail(path, err)
	}
	for _, entry := range entries {
		if w.ctx.Err() != nil {
			return
		}
		child := filepath.Join(path, entry.Name())
		isLinkToFolder := entry.Type()&os.ModeSymlink != 0 && IsFolder(w.FS, child)
		switch {
		case w.SkipLinks && entry.Type()&os.ModeSymlink != 0:
		case !entry.IsDir() && !isLinkToFolder:
			if w.Wanted(child) && !w.excluded(child) {
				w.send(child)
			}
		case skipsFolder(entry.Name()) || w.excluded(child):
		case isLinkToFolder:
			w.mu.Lock()
			w.links = append(w.links, child)
			w.mu.Unlock()
		case !w.folders.TryGo(func() error { w.folder(child); return nil }):
			w.folder(child)
		}
	}
}

// followLinks walks the linked folders that lead outside all that was walked.
// Doing this last and in order ends loops, and gives a file the same path on every run.
func (w *walker) followLinks() {
	for len(w.links) > 0 {
		links := w.links
		w.links = nil
		slices.Sort(links)
		for _, link := range links {
			resolved, err := w.realPath(link)
			if err != nil {
				w.fail(link, err)
			} else if !slices.ContainsFunc(w.walked, func(root string) bool { return overlaps(root, resolved) }) {
				w.walkFrom(link)
			}
		}
	}
}

// overlaps reports whether a walk of root has read target, or a walk of target would lead back to root.
func overlaps(root, target string) bool {
	if up, err := filepath.Rel(target, root); err == nil && filepath.IsLocal(up) {
		return true
	}
	down, err := filepath.Rel(root, target)
	return err == nil && filepath.IsLocal(down) && !inSkippedFolder(filepath.Join(down, "file"))
}

func (w *walker) send(path string) {
	if w.seen != nil {
		absolute, _ := filepath.Abs(path)
		w.mu.Lock()
		repeated := w.seen[absolute]
		w.seen[absolute] = true
		w.mu.Unlock()
		if repeated {
			return
		}
	}
	w.files <- path
}

func (w *walker) fail(path string, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.failures = append(w.failures, Failure(path, err))
}

func (w *walker) excluded(path string) bool { return w.Excluded != nil && w.Excluded(path) }

func skipsFolder(name string) bool {
	return name == "node_modules" || strings.HasPrefix(name, ".") && name != "." && name != ".."
}

// inSkippedFolder looks only below the working folder: those above a project say nothing of it.
func inSkippedFolder(path string) bool {
	if filepath.IsAbs(path) {
		here, _ := os.Getwd()
		below, err := filepath.Rel(here, path)
		if err != nil || !filepath.IsLocal(below) {
			return false
		}
		path = below
	}
	return slices.ContainsFunc(strings.Split(filepath.Dir(path), string(filepath.Separator)), skipsFolder)
}

// IsFolder reports whether a path is a folder, or a link to one.
func IsFolder(files fs.FS, path string) bool {
	info, err := fs.Stat(files, filepath.ToSlash(path))
	return err == nil && info.IsDir()
}

func (w *walker) realPath(path string) (string, error) {
	if _, onDisk := w.FS.(Disk); !onDisk {
		return "", errors.New("a link to a folder is followed only on the disk, and not in an fs.FS")
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
