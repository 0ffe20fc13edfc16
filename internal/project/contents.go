package project

import (
	"bytes"
	"sync"
)

// contents are files that a run expects to search again, within a bound on memory. To keep one is quicker than to read it twice.
type contents struct {
	mu sync.RWMutex
	// byPath has paths in the form that roots have.
	byPath map[string][]byte
	size   int
}

func (r *run) keep(path string, content []byte) {
	const mostBytes = 64 << 20
	c, path := &r.contents, r.located(path)
	c.mu.RLock()
	isWanted := c.byPath[path] == nil && c.size+len(content) <= mostBytes
	c.mu.RUnlock()
	if !isWanted {
		return
	}
	content = bytes.Clone(content)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.size += len(content); c.byPath == nil {
		c.byPath = map[string][]byte{}
	}
	c.byPath[path] = content
}

// kept returns a file's content, or nil if it isn't kept.
func (r *run) kept(path string) []byte {
	r.contents.mu.RLock()
	defer r.contents.mu.RUnlock()
	if r.contents.byPath == nil {
		return nil
	}
	return r.contents.byPath[r.located(path)]
}
