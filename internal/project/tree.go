package project

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/source"
)

// tree is the files that imports and includes may lead to, from some of a run's inputs.
type tree struct {
	*source.Tree
	// root is absolute on the disk.
	root string
	// confined is nil unless the files are the disk's.
	confined *os.Root
}

// plantTrees finds the root of each path that the input names. It is the nearest folder with a repository or a
// config, or else with a package's manifest. Without any, it is the named folder; for a file, the working
// folder if that holds it, and otherwise its own.
func (r *run) plantTrees(in Input) {
	paths := slices.Clone(in.Paths)
	for _, buffer := range in.Buffers {
		paths = append(paths, buffer.Path)
	}
	for _, path := range paths {
		folder, isFolder := r.located(path), walk.IsFolder(r.files, path)
		if !isFolder {
			folder = filepath.Dir(folder)
		}
		r.trees.Get(folder, func() *tree {
			root := cmp.Or(r.nearestWith(folder, ".git", FileName), r.nearestWith(folder, manifests...))
			if here := r.located("."); root == "" && !isFolder && isWithin(folder, map[string]bool{here: true}) {
				root = here
			}
			return r.treeAt(cmp.Or(root, folder), filepath.IsAbs(path))
		})
	}
	for _, buffer := range slices.Concat(in.Unsaved, in.Buffers) {
		for _, t := range r.byRoot {
			if path, isInside := t.pathOf(r.located(buffer.Path)); isInside {
				t.Buffers[path] = buffer.Content
			}
		}
	}
}

// located returns a path in the form that roots have.
func (r *run) located(path string) string {
	if _, onDisk := r.files.(walk.Disk); onDisk {
		return r.root.Absolute(path)
	}
	return filepath.Clean(path)
}

func (r *run) nearestWith(folder string, names ...string) string {
	for above := range upFrom(folder) {
		if slices.ContainsFunc(names, func(name string) bool { return holds(r.files, above, name) }) {
			return above
		}
	}
	return ""
}

// treeAt returns the tree of a root. Its files are named as the walk would name them: absolutely, or from the working folder.
func (r *run) treeAt(root string, absolute bool) *tree {
	if _, onDisk := r.files.(walk.Disk); !onDisk {
		root = "."
	}
	return r.byRoot.Get(root, func() *tree {
		t := &tree{root: root, Tree: &source.Tree{FS: r.files, Buffers: map[string][]byte{}, Elements: r.elements, Registrars: r.registrars}}
		t.Search = func(folder string, words ...string) []string { return r.search(t, folder, words) }
		if root == "." {
			return t
		}
		var err error
		// Unlike os.DirFS, this follows no link out of the root.
		if t.confined, err = os.OpenRoot(root); err == nil {
			t.FS = t.confined.FS()
		} else {
			t.FS = source.NoFiles{}
		}
		t.Name = func(path string) string {
			path = filepath.Join(root, filepath.FromSlash(path))
			if relative, err := filepath.Rel(r.located("."), path); err == nil && !absolute {
				path = relative
			}
			return filepath.ToSlash(path)
		}
		return t
	})
}

// treeOf returns the tree that a file of the input lies in, and its path there; or nil.
func (r *run) treeOf(file string) (*tree, string) {
	file = r.located(file)
	for folder := range upFrom(filepath.Dir(file)) {
		if t := cmp.Or(r.trees[folder], r.byRoot[folder]); t != nil {
			if path, isInside := t.pathOf(file); isInside {
				return t, path
			}
		}
	}
	return nil, ""
}

func (t *tree) pathOf(file string) (path string, isInside bool) {
	path, err := filepath.Rel(t.root, file)
	return filepath.ToSlash(path), err == nil && filepath.IsLocal(path)
}

func (r *run) closeTrees() {
	for _, t := range r.byRoot {
		if t.confined != nil {
			_ = t.confined.Close() // Nothing was written.
		}
	}
}
