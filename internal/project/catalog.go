package project

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax"
)

// Readers search the project for what bears on a page: a polyfill, or a module that changes an imported list. So that
// this needs no second walk, a run notes each source that it passes, and parses scripts and components only afterwards.

// catalog is what the walk of the input has come across.
type catalog struct {
	mu sync.Mutex
	// isOpen is set until the walk has ended.
	isOpen  bool
	sources []sourceFile
	// passedOver are the files and folders that were excluded, which a search still looks at.
	passedOver []string
	// postponed are the files that wait to be parsed, and postponedSize their bytes.
	postponed     []File
	postponedSize int
	// hasOthers is set if the walk took in [Input.Others].
	hasOthers bool
}

// sourceFile is a file that a search looks at.
type sourceFile struct {
	// path is in the form that roots have.
	path string
	// imports are its import statements.
	imports string
	// isSilent is set for code that is known to show no sign of WebMCP.
	isSilent bool
}

// sourceOf returns what is noted of a file, and whether it is a script or a component.
func sourceOf(path string, content []byte) (one sourceFile, isCode bool) {
	if !syntax.MayImport(path, syntax.Options{}) {
		return sourceFile{path: path}, false
	}
	return sourceFile{path: path, imports: string(mention.ImportsIn(content))}, true
}

// note adds a file to the catalog, and reports whether its parse is postponed.
func (r *run) note(file File, isParsed bool) bool {
	const mostBytes = 32 << 20
	c := &r.catalog
	if !c.isOpen {
		return false
	}
	one, isCode := sourceOf(file.located, file.Content)
	if t, _ := r.treeOf(one.path); t == nil || !isCode && !r.isSearched(t.root, one.path) {
		return false
	}
	one.isSilent = isCode && !isParsed
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.sources = append(c.sources, one); !isCode || !isParsed || c.postponedSize > mostBytes {
		return false
	}
	r.wrappers.isLikely.Store(true)
	file.Content = bytes.Clone(file.Content)
	c.postponed, c.postponedSize = append(c.postponed, file), c.postponedSize+len(file.Content)
	return true
}

// noteExcluded returns a test for what a walk leaves out, whose answers the catalog notes.
func (c *catalog) noteExcluded(isExcluded func(path string) bool) func(string) bool {
	return func(path string) bool {
		if !isExcluded(path) {
			return false
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.passedOver = append(c.passedOver, path)
		return true
	}
}

// sourcesIn returns the files below a folder of a tree that a search looks at.
func (r *run) sourcesIn(t *tree, folder string) []sourceFile {
	return source.Derive(&source.Project{Tree: t.Tree}, folder, func() (sources []sourceFile) {
		top := filepath.Join(t.root, folder)
		isInside := func(path string) bool {
			_, isBelow := pathBelow(top, path)
			return isBelow
		}
		unseen := []string{top}
		if c := &r.catalog; !c.isOpen && (isWithin(top, r.named) || c.hasOthers && isWithin(top, map[string]bool{r.located("."): true})) {
			sources = slices.DeleteFunc(slices.Clone(c.sources), func(one sourceFile) bool { return !isInside(one.path) })
			unseen = nil
			for _, path := range c.passedOver {
				if path = r.located(path); isInside(path) {
					unseen = append(unseen, path)
				}
			}
		}
		var mu sync.Mutex
		isWanted := func(file string) bool { return r.isSearched(t.root, file) }
		walk.Files(r.ctx, unseen, walk.Options{FS: r.files, Wanted: isWanted, SkipLinks: true, Kept: r.kept}, func(file string, content []byte) error {
			if isWanted(file) {
				r.keep(file, content)
				r.contents.isAhead.Store(true)
				one, _ := sourceOf(file, content)
				mu.Lock()
				defer mu.Unlock()
				sources = append(sources, one)
			}
			return nil
		})
		return sources
	})
}

// search is [source.Tree.Search].
func (r *run) search(t *tree, folder string, words []string) []string {
	if w := r.in.workspace; w != nil {
		return w.search(folder, words)
	}
	areSigns := !slices.ContainsFunc(words, func(word string) bool { return !mention.InText(word) && !mention.OfRegistering(word) })
	var paths []string
	for _, one := range r.sourcesIn(t, folder) {
		if !areSigns || !one.isSilent {
			paths = append(paths, one.path)
		}
	}
	return r.filter(t, paths, mention.NewWords(words...).In)
}

// changers is [source.Tree.Changers].
func (r *run) changers(t *tree, folder, key string) []string {
	if w := r.in.workspace; w != nil {
		return w.changers(folder, key)
	}
	var importers []string
	for _, one := range r.sourcesIn(t, folder) {
		if strings.Contains(one.imports, key) {
			importers = append(importers, one.path)
		}
	}
	return r.filter(t, importers, func(content []byte) bool { return mention.ChangesImport(content, key) })
}

// filter returns, in order, the paths in a tree of those files whose content passes a test.
func (r *run) filter(t *tree, files []string, test func(content []byte) bool) (found []string) {
	var mu sync.Mutex
	r.readEach(len(files), func(i int) string { return files[i] }, func(i int, content []byte) {
		r.keep(files[i], content)
		path, _ := t.pathOf(files[i])
		if unsaved, isBuffer := t.Buffers[path]; isBuffer {
			content = unsaved
		}
		if test(content) {
			mu.Lock()
			defer mu.Unlock()
			found = append(found, path)
		}
	})
	slices.Sort(found)
	return slices.Compact(found)
}

// isSearched reports whether [source.Tree.Search] looks at a file below a root. It passes over built pages, which may be very many.
func (p *Project) isSearched(root, file string) bool {
	if !p.isSource(file) {
		return false
	}
	return syntax.HasOwnSyntax(file) || !syntax.InOutputFolder(strings.TrimPrefix(file, root)) && !p.Excluded(file)
}
