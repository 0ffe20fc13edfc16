package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/internal/browser/live"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/webmcp"
)

// pageSource is a page to fetch or to load in the browser: a URL, a file, or standard input.
type pageSource struct {
	name, url string
	// root is the folder that is served with a local page, or "".
	root, path string
	// stdin is the page if it came from standard input. A file is read when its turn comes.
	stdin []byte
}

func urlSources(paths []string) []pageSource {
	var sources []pageSource
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if source.IsURL(path) {
			sources = append(sources, pageSource{name: live.NameOf(path), url: path})
		}
	}
	return sources
}

func isHTML(path string) bool {
	return slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(path)))
}

// listSources finds the pages that paths name, in the order of their names.
func (in *input) listSources(cmd *cobra.Command, paths []string) ([]pageSource, []*webmcp.Error) {
	sources := urlSources(paths)
	pages, stdinFailure := in.local(cmd, paths)
	folders := slices.DeleteFunc(slices.Clone(pages.Paths), func(path string) bool { return !walk.IsFolder(walk.Disk{}, path) })
	var mu sync.Mutex
	failures := in.project.Walk(cmd.Context(), pages, isHTML, func(file project.File) error {
		if !isHTML(file.Path) && in.syntax.value != dom.HTML {
			return errors.New("the browser loads built pages, named .html or .htm; pass --syntax html if this is one")
		}
		root := in.live.rootOf(file.Path, folders)
		mu.Lock()
		defer mu.Unlock()
		sources = append(sources, pageSource{name: filepath.ToSlash(file.Path), path: file.Path, root: root})
		return nil
	})
	for _, stdin := range pages.Buffers {
		content := append([]byte{}, stdin.Content...)
		sources = append(sources, pageSource{name: stdin.Path, root: in.live.root, stdin: content})
	}
	slices.SortFunc(sources, func(a, b pageSource) int { return strings.Compare(a.name, b.name) })
	return sources, append(in.withoutOutput(failures), stdinFailure...)
}

// rootOf returns the folder that is served with the file at path.
func (l *liveInput) rootOf(path string, folders []string) string {
	if l.root != "" {
		return l.root
	}
	for _, folder := range folders {
		if _, ok := pathBelow(folder, path); ok {
			return folder
		}
	}
	return filepath.Dir(path)
}

func pathBelow(folder, path string) (string, bool) {
	folder, folderErr := filepath.Abs(folder)
	path, pathErr := filepath.Abs(path)
	below, err := filepath.Rel(folder, path)
	return filepath.ToSlash(below), errors.Join(folderErr, pathErr, err) == nil && filepath.IsLocal(below)
}

func (s pageSource) target() (live.Target, error) {
	target := live.Target{Name: s.name, URL: s.url}
	switch {
	case s.stdin != nil:
		target.Site = &browser.Site{Root: s.root, Page: filepath.Base(s.name), Markup: s.stdin}
	case s.path != "":
		page, ok := pathBelow(s.root, s.path)
		if !ok {
			return target, fmt.Errorf("it is not inside --root %s", s.root)
		}
		markup, err := new(walk.Reader).ReadFile(walk.Disk{}, s.path)
		if err != nil {
			return target, err
		}
		target.Site = &browser.Site{Root: s.root, Page: page, Markup: markup}
	}
	return target, nil
}
