package project

import (
	"bytes"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax"
	"github.com/toolform/toolform/webmcp"
)

// A wrapper makes tools in files that never mention WebMCP. So a page that offers one is held back until
// the files that name it are checked too. Its own tool of unknown name then goes, if they account for it.

// wrappers is what a run knows of them.
type wrappers struct {
	mu   sync.Mutex
	held []*reading
	// offered has every offer, and unsought those that no file was searched for yet.
	offered  map[string]bool
	unsought []string
	// uses are the ways by which the pages that aren't held have reached tools in other files.
	uses []compile.Route
	// unparsed are the source files that showed no sign of WebMCP. They have no content.
	unparsed []File
	// isLikely is set once a page has offered a wrapper, or some code mentions WebMCP.
	isLikely atomic.Bool
}

// seek notes the words that a page offers.
func (w *wrappers) seek(words []string) {
	for _, word := range words {
		w.isLikely.Store(true)
		w.mu.Lock()
		if w.offered == nil {
			w.offered = map[string]bool{}
		}
		if !w.offered[word] {
			w.offered[word], w.unsought = true, append(w.unsought, word)
		}
		w.mu.Unlock()
	}
}

// note keeps a page that is held back, and of any other its routes.
func (w *wrappers) note(one *reading, isHeld bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if isHeld {
		w.held = append(w.held, one)
	} else {
		w.uses = append(w.uses, one.routes...)
	}
}

// readOutside looks for wrappers beyond an input that is only a part of its package, or of a workspace of packages.
func (r *run) readOutside() {
	var packages []string
	for folder, t := range r.trees {
		isSource := func(file File) bool { return mayWrap(t.root, file.located) }
		if outermost := t.outermostPackage(folder); outermost != "" && !isWithin(outermost, r.named) &&
			!slices.Contains(packages, outermost) && slices.ContainsFunc(r.wrappers.unparsed, isSource) {
			packages = append(packages, outermost)
		}
	}
	for _, folder := range packages {
		options := walk.Options{
			FS: r.files, SkipLinks: true, Kept: r.kept, Wanted: func(path string) bool { return mayWrap(folder, path) },
			Excluded: func(path string) bool { return r.isNamed(path) || r.Excluded(path) },
		}
		// A file that can't be read is no part of the input.
		walk.Files(r.ctx, []string{folder}, options, func(path string, content []byte) error {
			return r.read(File{Path: path, Content: content, isOther: true, isOutside: true})
		})
	}
}

// mayWrap reports whether a file below a root is a script, a component or a template, and no built output.
func mayWrap(root, file string) bool {
	return syntax.HasOwnSyntax(file) && !syntax.OnlySearches(file, syntax.Options{}) && !syntax.InOutputFolder(strings.TrimPrefix(file, root))
}

// putBy notes a file that wasn't parsed. To keep its content would be wasted on a project without wrappers.
func (r *run) putBy(file File) {
	w := &r.wrappers
	if w.isLikely.Load() {
		r.keep(file.located, file.Content)
	}
	file.Content = nil
	w.mu.Lock()
	defer w.mu.Unlock()
	w.unparsed = append(w.unparsed, file)
}

// checkUsers passes check each file that find gives for the wrappers' words. Those may offer more.
func (r *run) checkUsers(find func(words []string) []File, check func(File) error) (failures []*webmcp.Error) {
	for w := &r.wrappers; len(w.unsought) > 0 && r.ctx.Err() == nil; {
		words := w.unsought
		w.unsought = nil
		failures = append(failures, r.checkEach(find(words), check)...)
	}
	return failures
}

// checkEach passes check the files, from several goroutines. It returns the failures of those that the input has.
func (r *run) checkEach(files []File, check func(File) error) (failures []*webmcp.Error) {
	var mu sync.Mutex
	each(files, func(file File) {
		if r.ctx.Err() != nil {
			return
		}
		if err := check(file); err != nil && !file.isOther {
			mu.Lock()
			defer mu.Unlock()
			failures = append(failures, walk.Failure(file.Path, err))
		}
	})
	slices.SortFunc(failures, walk.ByFile)
	return failures
}

// takeUnparsed returns the files that were put by and hold any of the words. Each is given once.
func (r *run) takeUnparsed(words []string) []File {
	search, unparsed := mention.NewWords(words...), r.wrappers.unparsed
	isUser := make([]bool, len(unparsed))
	r.readEach(len(unparsed), func(i int) string { return unparsed[i].located }, func(i int, content []byte) {
		if isUser[i] = search.In(content); isUser[i] {
			unparsed[i].Content = bytes.Clone(content)
		}
	})
	var users []File
	r.wrappers.unparsed = unparsed[:0]
	for i, file := range unparsed {
		if isUser[i] {
			users = append(users, file)
		} else {
			r.wrappers.unparsed = append(r.wrappers.unparsed, file)
		}
	}
	return users
}

// each calls do for each item, from several goroutines.
func each[T any](items []T, do func(T)) {
	var next atomic.Int64
	onEachCore(len(items), func() {
		for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
			do(items[i])
		}
	})
}

// onEachCore runs work on each core, or on so many if that is fewer, and waits.
func onEachCore(most int, work func()) {
	var workers sync.WaitGroup
	for range min(most, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
}
