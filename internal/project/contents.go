package project

import (
	"bytes"
	"sync"
	"sync/atomic"

	"github.com/toolform/toolform/internal/project/walk"
)

// contents are files that a run expects to search again, within a bound on memory. To keep one is quicker than to read it twice.
type contents struct {
	mu sync.Mutex
	// byPath has paths in the form that roots have.
	byPath map[string][]byte
	size   atomic.Int64
	// isAhead is set once a search has kept files that the walk may yet come to.
	isAhead atomic.Bool
}

func (r *run) keep(path string, content []byte) {
	const mostBytes = 64 << 20
	c := &r.contents
	if r.kept(path) != nil || c.size.Load()+int64(len(content)) > mostBytes {
		return
	}
	c.size.Add(int64(len(content)))
	content = bytes.Clone(content)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byPath == nil {
		c.byPath = map[string][]byte{}
	}
	c.byPath[path] = content
}

// kept returns a file's content, or nil if it isn't kept.
func (r *run) kept(path string) []byte {
	r.contents.mu.Lock()
	defer r.contents.mu.Unlock()
	return r.contents.byPath[path]
}

// keptAs is [run.kept] for the walk of the input, which gives paths as they are written.
func (r *run) keptAs(path string) []byte {
	if !r.contents.isAhead.Load() {
		return nil
	}
	return r.kept(r.located(path))
}

// readEach passes visit the content of so many files, from several goroutines. One that has gone since is empty.
func (r *run) readEach(count int, pathOf func(i int) string, visit func(i int, content []byte)) {
	var next atomic.Int64
	onEachCore(count, func() {
		var reader walk.Reader
		for i := int(next.Add(1) - 1); i < count && r.ctx.Err() == nil; i = int(next.Add(1) - 1) {
			content := r.kept(pathOf(i))
			if content == nil {
				content, _ = reader.ReadFile(r.files, pathOf(i))
			}
			visit(i, content)
		}
	})
}
