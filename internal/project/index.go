package project

import (
	"bytes"
	"context"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/source/mention"
)

// stamp tells whether a file or a folder has changed on the disk. The zero value equals no later one.
type stamp struct {
	modified, size int64
	// isSettled is unset if it had only just changed. Clocks are coarse, so it may change again and keep its time.
	isSettled bool
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{size: -1, isSettled: true}
	}
	const coarsestClock = 2 * time.Second
	return stamp{info.ModTime().UnixNano(), info.Size(), time.Since(info.ModTime()).Abs() > coarsestClock}
}

func (s stamp) holdsFor(path string) bool { return s.isSettled && s == stampOf(path) }

// index holds the source files below a root, and which of them have the words that were asked about.
type index struct {
	// files are by their absolute paths.
	files map[string]*indexed
	// seen counts the files of any kind that the last scan came across.
	seen int

	// mu guards holders while pages are compiled.
	mu      sync.Mutex
	holders map[string]map[string]bool
}

type indexed struct {
	// content is the editor's if the file is open.
	content []byte
	stamp   stamp
	// changed is what [indexed.changedImports] gives.
	changed     []string
	findChanged sync.Once
}

// changedImports is [mention.ChangedImports] for the file, which may be nil.
func (file *indexed) changedImports() []string {
	if file == nil {
		return nil
	}
	file.findChanged.Do(func() { file.changed = mention.ChangedImports(file.content) })
	return file.changed
}

// A project with more files or bytes of source than this isn't indexed.
const mostFiles, mostBytes = 200_000, 256 << 20

// scan returns the wanted files below a root that are new or may have changed, and nil for each that is gone.
// The files in open count as unchanged. It reports false if the project is too large.
func (x *index) scan(ctx context.Context, root string, wanted func(string) bool, open map[string][]byte) (map[string]*indexed, bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var mu sync.Mutex
	changes, present := map[string]*indexed{}, make(map[string]bool, len(x.files))
	seen, size := 0, 0
	isChanged := func(path string) bool {
		_, isOpen := open[path]
		isWanted, known := wanted(path), x.files[path]
		var now stamp
		if isWanted {
			now = stampOf(path)
		}
		mu.Lock()
		defer mu.Unlock()
		if seen, size = seen+1, size+int(now.size); seen > mostFiles || size > mostBytes {
			stop()
		}
		if !isWanted {
			return false
		}
		if present[path] = true; known != nil && (isOpen || now.isSettled && now == known.stamp) {
			return false
		}
		changes[path] = &indexed{stamp: now}
		return true
	}
	// A file that can't be read stays empty.
	walk.Files(ctx, []string{root}, walk.Options{FS: walk.Disk{}, Wanted: isChanged, SkipLinks: true}, func(path string, content []byte) error {
		content = bytes.Clone(content)
		mu.Lock()
		defer mu.Unlock()
		changes[path].content = content
		return nil
	})
	x.seen = seen
	for path := range x.files {
		if !present[path] {
			changes[path] = nil
		}
	}
	return changes, ctx.Err() == nil
}

// put sets a file or, given nil, removes it. It returns the words that it has gained or lost.
func (x *index) put(path string, file *indexed) (words []string) {
	var content []byte
	if delete(x.files, path); file != nil {
		x.files[path], content = file, file.content
	}
	for word, holders := range x.holders {
		if holds := bytes.Contains(content, []byte(word)); holds != holders[path] {
			if words = append(words, word); holds {
				holders[path] = true
			} else {
				delete(holders, path)
			}
		}
	}
	return words
}

// holding returns the paths of the files that have any of the words, in order.
func (x *index) holding(words []string) []string {
	x.mu.Lock()
	defer x.mu.Unlock()
	fresh := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return x.holders[word] != nil })
	if len(fresh) > 0 {
		for _, word := range fresh {
			x.holders[word] = map[string]bool{}
		}
		var mu sync.Mutex
		search := mention.NewWords(fresh...)
		each(slices.Collect(maps.Keys(x.files)), func(path string) {
			if content := x.files[path].content; search.In(content) {
				mu.Lock()
				defer mu.Unlock()
				for _, word := range fresh {
					if bytes.Contains(content, []byte(word)) {
						x.holders[word][path] = true
					}
				}
			}
		})
	}
	found := map[string]bool{}
	for _, word := range words {
		maps.Copy(found, x.holders[word])
	}
	return slices.Sorted(maps.Keys(found))
}
