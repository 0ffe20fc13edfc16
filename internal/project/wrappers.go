package project

import (
	"bytes"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/source/mention"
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
	// isLikely is set once a page has offered a wrapper.
	isLikely atomic.Bool
}

// note takes down what a page has to do with wrappers.
func (w *wrappers) note(one *reading, isHeld bool) {
	if !isHeld && len(one.routes) == 0 {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if !isHeld {
		w.uses = append(w.uses, one.routes...)
		return
	}
	if w.held = append(w.held, one); w.offered == nil {
		w.offered = map[string]bool{}
	}
	for _, word := range one.offers() {
		if w.isLikely.Store(true); !w.offered[word] {
			w.offered[word], w.unsought = true, append(w.unsought, word)
		}
	}
}

// putBy notes a file that wasn't parsed. To keep its content would be wasted on a project without wrappers.
func (r *run) putBy(file File) {
	w := &r.wrappers
	if w.isLikely.Load() {
		r.keep(file.Path, file.Content)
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
	var next atomic.Int64
	onEachCore(len(unparsed), func() {
		var reader walk.Reader
		for i := next.Add(1) - 1; i < int64(len(unparsed)) && r.ctx.Err() == nil; i = next.Add(1) - 1 {
			content := r.kept(unparsed[i].Path)
			if content == nil {
				content, _ = reader.ReadFile(r.files, unparsed[i].Path) // One that has gone since uses nothing.
			}
			if isUser[i] = search.In(content); isUser[i] {
				unparsed[i].Content = bytes.Clone(content)
			}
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
