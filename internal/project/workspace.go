package project

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/fix"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/syntax"
)

// Workspace checks the files that are open in an editor, again and again. It reads them as a hook reads
// the staged files, and compiles only the pages that a change bears on. It isn't for concurrent use.
// All its paths are absolute.
type Workspace struct {
	project *Project
	root    string
	task    Task
	// isIndexed is unset if only the open files and what they lead to are read.
	isIndexed bool
	index     index
	// mentioning has the indexed files that show a sign of WebMCP, and unsorted those that weren't looked at for one yet.
	mentioning, unsorted map[string]bool
	// open has the content of each open file, as of the last check.
	open map[string][]byte
	// watched has the files and folders that pages were made of.
	watched map[string]stamp
	// changed are the paths that have changed since the last check.
	changed map[string]bool

	// mu guards these while pages are compiled.
	mu       sync.Mutex
	readings map[string]keptReading
	// searched are the words that readers have searched the project for.
	searched map[string]bool
	// asked are the keys of the imports whose changers they have asked for.
	asked map[string]bool
}

// keptReading is a file's reading, or why it has none.
type keptReading struct {
	*reading
	err error
}

// NewWorkspace returns one for the files below a folder on the disk. Unless withOthers is set, it
// reads only the open files and what they lead to. Without lint, it runs no rule.
func (p *Project) NewWorkspace(ctx context.Context, root string, withOthers, lint bool) *Workspace {
	w := &Workspace{
		project: p, root: root, task: Task{Tools: true, Lint: lint}, isIndexed: withOthers && lint,
		index:      index{files: map[string]*indexed{}, holders: map[string]map[string]bool{}},
		mentioning: map[string]bool{}, unsorted: map[string]bool{}, watched: map[string]stamp{}, changed: map[string]bool{},
		readings: map[string]keptReading{}, searched: map[string]bool{}, asked: map[string]bool{},
	}
	w.Refresh(ctx)
	return w
}

// Refresh looks at every source file on the disk, and reports whether a check may now give another result.
// In all but a small project, a check itself looks only at the files that pages were made of.
func (w *Workspace) Refresh(ctx context.Context) bool {
	if w.isIndexed {
		changes, fits := w.index.scan(ctx, w.root, func(path string) bool { return w.project.isSearched(w.root, path) }, w.open)
		if w.isIndexed = fits; !fits {
			changes, w.index.seen = map[string]*indexed{}, 0
			for path := range w.index.files {
				changes[path] = nil
			}
		}
		for path, file := range changes {
			w.put(path, file)
		}
	}
	w.checkWatched()
	return len(w.changed) > 0
}

// Size returns how many files [Workspace.Refresh] looks at.
func (w *Workspace) Size() int { return w.index.seen }

// put sets a file of the index, and notes whether it has changed.
func (w *Workspace) put(path string, file *indexed) {
	if known := w.index.files[path]; known != nil && file != nil && bytes.Equal(known.content, file.content) {
		known.stamp = file.stamp
		return
	}
	w.changed[path], w.unsorted[path] = true, true
	delete(w.mentioning, path)
	// A reader's search leaves no trace in what its page has read.
	isAsked := func(key string) bool { return w.asked[key] }
	isChanger := len(w.asked) > 0 && slices.ContainsFunc(file.changedImports(), isAsked)
	if slices.ContainsFunc(w.index.put(path, file), func(word string) bool { return w.searched[word] }) || isChanger {
		clear(w.readings)
	}
}

// reload takes a file's content from the disk again.
func (w *Workspace) reload(path string) {
	if _, isOpen := w.open[path]; isOpen {
		return
	}
	if w.index.files[path] == nil {
		w.changed[path] = true
		return
	}
	file := &indexed{stamp: stampOf(path)}
	var err error
	if file.content, err = new(walk.Reader).ReadFile(walk.Disk{}, path); err != nil {
		file = nil
	}
	w.put(path, file)
}

func (w *Workspace) checkWatched() {
	for path, before := range w.watched {
		if !before.holdsFor(path) {
			w.watched[path] = stampOf(path)
			w.reload(path)
		}
	}
}

// setOpen notes which files are open, and which of them have changed.
func (w *Workspace) setOpen(files []File) {
	before := w.open
	w.open = map[string][]byte{}
	noteOpenedOrClosed := func(path string) {
		// A file that was never saved comes and goes in its folder.
		if _, err := os.Lstat(path); err != nil {
			w.changed[filepath.Dir(path)] = true
		}
		w.changed[path] = true
	}
	for _, file := range files {
		if content, wasOpen := before[file.Path]; !wasOpen {
			noteOpenedOrClosed(file.Path)
		} else if !bytes.Equal(content, file.Content) {
			w.changed[file.Path] = true
		}
		if w.open[file.Path] = file.Content; w.changed[file.Path] && w.index.files[file.Path] != nil {
			w.put(file.Path, &indexed{content: file.Content})
		}
	}
	for path := range before {
		if _, isOpen := w.open[path]; !isOpen {
			noteOpenedOrClosed(path)
			w.reload(path)
		}
	}
}

// forgetChanged drops the readings that a change bears on.
func (w *Workspace) forgetChanged() {
	// Each name that a wrapper has on the way to its final one is a word.
	const mostWords = 1000
	if len(w.index.holders) > mostWords {
		maps.DeleteFunc(w.index.holders, func(word string, _ map[string]bool) bool { return !w.searched[word] })
	}
	maps.DeleteFunc(w.readings, func(path string, kept keptReading) bool {
		// What a file had read before it failed isn't known.
		return w.changed[path] || kept.err != nil && len(w.changed) > 0 ||
			kept.err == nil && slices.ContainsFunc(kept.read, func(path string) bool { return w.changed[path] })
	})
	clear(w.changed)
}

// Check is [Project.Check] for the open files, with the workspace's other files as [Input.Others]. unsaved are
// the files that are open in other workspaces. No content may change afterwards. Only an open file is sure to be given its page.
func (w *Workspace) Check(ctx context.Context, open, unsaved []File, visit func(Page)) Result {
	const small = 1000
	if w.Size() <= small {
		w.Refresh(ctx)
	} else {
		w.checkWatched()
	}
	w.setOpen(slices.Concat(open, unsaved))
	w.forgetChanged()
	r := w.project.start(ctx, Input{Buffers: open, Unsaved: unsaved, workspace: w}, w.task, visit)
	defer r.closeTrees()

	taken := map[string]bool{}
	others := func(paths []string) (files []File) {
		for _, path := range paths {
			// Built output is left out, since it is older than any edit.
			if !taken[path] && !r.isNamed(path) && !w.project.Excluded(path) && !syntax.InOutputFolder(strings.TrimPrefix(path, w.root)) {
				taken[path], files = true, append(files, File{Path: path, Content: w.index.files[path].content, isOther: true})
			}
		}
		return files
	}
	w.sort(r)
	read := func(file File) error { return w.read(r, file) }
	failures := r.checkEach(slices.Concat(open, others(slices.Collect(maps.Keys(w.mentioning)))), read)
	r.checkUsers(func(words []string) []File { return others(w.index.holding(words)) }, read)
	return r.finish(failures)
}

// sort finds those of the new and the changed files that show a sign of WebMCP.
func (w *Workspace) sort(r *run) {
	each(slices.Collect(maps.Keys(w.unsorted)), func(path string) {
		known := w.index.files[path]
		if known == nil {
			return
		}
		file := File{Path: path, Content: known.content, isOther: true}
		if isParsed(file, r.options(file, false)) {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.mentioning[path] = true
		}
	})
	clear(w.unsorted)
}

// read hands a run a file's reading, which it makes unless it has kept one.
func (w *Workspace) read(r *run, file File) (err error) {
	defer survive(&err)
	w.mu.Lock()
	kept, isKept := w.readings[file.Path]
	w.mu.Unlock()
	if !isKept || kept.err == nil && kept.file.isOther != file.isOther {
		var page *compile.Page
		options := compile.Options(r.options(file, !w.mentioning[file.Path] || !file.isOther))
		if page, kept.err = compile.File(filepath.ToSlash(file.Path), file.Content, options); kept.err == nil {
			kept.reading = r.readingOf(file, page)
		}
		w.keep(file.Path, kept)
	}
	if kept.err != nil {
		return kept.err
	}
	// Of most pages only the verdict is needed again, and their trees are large.
	if r.take(kept.reading); file.isOther && kept.verdict != nil {
		kept.page = nil
	}
	return nil
}

// survive makes an error of a panic. Half-typed text is the oddest input there is, and a bug on it must not end the session.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a bug in toolform: %v", cause)
	}
}

func (w *Workspace) keep(path string, kept keptReading) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.readings[path] = kept
	paths := []string{path}
	if kept.err == nil {
		paths = append(paths, kept.read...)
	}
	for _, path := range paths {
		// The index's stamp is as old as its content. Any other is taken after the read, but isn't settled if it changed meanwhile.
		if _, isWatched := w.watched[path]; isWatched {
			continue
		}
		if known := w.index.files[path]; known != nil {
			w.watched[path] = known.stamp
		} else {
			w.watched[path] = stampOf(path)
		}
	}
}

// search is [source.Tree.Search], by the index.
func (w *Workspace) search(folder string, words []string) []string {
	w.mu.Lock()
	for _, word := range words {
		w.searched[word] = true
	}
	w.mu.Unlock()
	return w.within(folder, w.index.holding(words))
}

// changers is [source.Tree.Changers], by the index.
func (w *Workspace) changers(folder, key string) []string {
	w.mu.Lock()
	w.asked[key] = true
	w.mu.Unlock()
	return w.within(folder, slices.DeleteFunc(w.index.holding([]string{key}), func(file string) bool {
		return !slices.Contains(w.index.files[file].changedImports(), key)
	}))
}

// within returns the paths from the root of those files that lie below a folder.
func (w *Workspace) within(folder string, files []string) (found []string) {
	for _, file := range files {
		if path, _ := pathBelow(w.root, file); folder == "." || strings.HasPrefix(path, folder+"/") {
			found = append(found, path)
		}
	}
	return found
}

// Fix returns one of the open files with its safe fixes made.
func (w *Workspace) Fix(ctx context.Context, file File) (result fix.Result) {
	defer survive(new(error))
	in := Input{Buffers: []File{file}, workspace: w}
	for path, content := range w.open {
		in.Unsaved = append(in.Unsaved, File{Path: path, Content: content})
	}
	task := Task{Lint: true, Fix: func(_ File, fixed fix.Result) (bool, error) {
		result = fixed
		return false, nil
	}}
	_, _ = w.project.Check(ctx, in, task, func(Page) {}) // A file that fails has no fixes.
	return result
}
