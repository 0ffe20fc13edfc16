package project

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/syntax"
)

// A wrapper makes tools in files that never mention WebMCP. So a page that offers one is held back until
// the files that name it are checked too. Its own tool of unknown name then goes, if they account for it.

// wrappers is what a run knows of them.
type wrappers struct {
	mu   sync.Mutex
	held []heldPage
	// unsought are the offers that no file was searched for yet.
	unsought map[string]bool
	// uses are the ways by which pages have reached tools in other files.
	uses []compile.Route
	// followed are the files that were checked for what they may use.
	followed sync.Map
}

type heldPage struct {
	*compiler.Page
	// isConsulted is set if the page is only compared with.
	isConsulted bool
}

// hold notes what a page has to do with wrappers, and reports whether it is kept for later.
func (w *wrappers) hold(page heldPage) bool {
	compiled := compile.Of(page)
	routes, offers := compiled.Routes(), compiled.Document.Offers
	if len(routes)+len(offers) == 0 {
		return false
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.uses = append(w.uses, routes...)
	for _, word := range offers {
		if _, isKnown := w.unsought[word]; !isKnown {
			w.unsought[word] = true
		}
	}
	if len(offers) > 0 {
		w.held = append(w.held, page)
	}
	return len(offers) > 0
}

// seekAgain makes every offer one that wasn't sought yet.
func (w *wrappers) seekAgain() {
	for word := range w.unsought {
		w.unsought[word] = true
	}
}

// takeOffers returns those that weren't sought yet.
func (w *wrappers) takeOffers() (words []string) {
	for _, word := range slices.Sorted(maps.Keys(w.unsought)) {
		if w.unsought[word] {
			words, w.unsought[word] = append(words, word), false
		}
	}
	return words
}

// checkUsers passes check each file of an input that names a wrapper and wasn't parsed so far. Those may offer more.
func (r *run) checkUsers(in Input, check func(File) error) {
	for words := r.wrappers.takeOffers(); len(words) > 0; words = r.wrappers.takeOffers() {
		// A file that can't be read has been reported by the first walk.
		r.Walk(r.ctx, in, r.isSource, func(file File) error {
			if !holdsAny(file.Content, words) || holdsAny(file.Content, r.registrars) {
				return nil
			}
			draft, err := syntax.Open(file.Path, file.Content, syntax.Options(r.options(file.Path)))
			if err != nil || draft.IsParsed() {
				return err
			}
			r.wrappers.followed.Store(file.Path, true)
			return check(file)
		})
	}
}

// releaseWrappers checks the pages that were held back.
func (r *run) releaseWrappers() {
	for _, page := range r.wrappers.held {
		compiled := compile.Of(page)
		compiled.DropUsed(r.wrappers.uses)
		page.Page.Page = compiled.Result()
		r.deliver(page)
	}
}

// isSource reports whether a file may import or include another.
func (r *run) isSource(path string) bool {
	return r.Reads(path) && !syntax.OnlySearches(path, syntax.Options{Syntax: r.syntaxOf(path, false)})
}

func holdsAny(content []byte, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(content, []byte(word)) })
}

// search is [source.Tree.Search].
func (r *run) search(t *tree, folder string, words []string) (found []string) {
	var mu sync.Mutex
	options := walk.Options{FS: r.files, Wanted: r.isSource, SkipLinks: true}
	walk.Files(r.ctx, []string{filepath.Join(t.root, folder)}, options, func(file string, content []byte) error {
		path, _ := t.pathOf(file)
		if unsaved, isBuffer := t.Buffers[path]; isBuffer {
			content = unsaved
		}
		if holdsAny(content, words) {
			mu.Lock()
			defer mu.Unlock()
			found = append(found, path)
		}
		return nil
	})
	slices.Sort(found)
	return found
}
