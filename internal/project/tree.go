package project

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/memo"
)

// tree is the files that imports and includes may lead to, from some of a run's inputs.
type tree struct {
	*source.Tree
	// root is absolute on the disk, and "." in any other file system.
	root string
	// confined is nil unless the files are the disk's.
	confined *os.Root
}

// FindRoot returns the root of the project that holds an absolute folder, or "". It is the
// nearest folder with a repository or a config, or else with a package's manifest.
func FindRoot(files fs.FS, folder string) string {
	for _, markers := range [][]string{{".git", FileName}, manifests} {
		for above := range upFrom(folder) {
			if slices.ContainsFunc(markers, func(name string) bool { return holds(files, above, name) }) {
				return above
			}
		}
	}
	return ""
}

// plantTrees finds the root of each path that the input names. If no folder is marked as one, it is
// the named folder; for a file, the working folder if that holds it, and otherwise its own.
func (r *run) plantTrees() {
	r.trees, r.byRoot = nil, nil
	if _, onDisk := r.files.(walk.Disk); !onDisk {
		r.treeAt(".")
	} else if r.in.workspace != nil {
		r.treeAt(r.in.workspace.root)
	} else {
		var marked memo.Map[string, string]
		plant := func(folder string, isOfFile bool) {
			root := marked.Get(folder, func() string { return FindRoot(r.files, folder) })
			if here := r.located("."); root == "" && isOfFile && isWithin(folder, map[string]bool{here: true}) {
				root = here
			}
			r.trees.Get(folder, func() *tree { return r.treeAt(cmp.Or(root, folder)) })
		}
		for _, path := range r.in.Paths {
			if walk.IsFolder(r.files, path) {
				plant(r.located(path), false)
			} else {
				plant(filepath.Dir(r.located(path)), true)
			}
		}
		for _, buffer := range r.in.Buffers {
			plant(filepath.Dir(r.located(buffer.Path)), true)
		}
		if r.in.Others != nil {
			plant(r.located("."), false)
		}
	}
	for _, buffer := range slices.Concat(r.in.Unsaved, r.in.Buffers) {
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

func (r *run) treeAt(root string) *tree {
	return r.byRoot.Get(root, func() *tree {
		t := &tree{root: root, Tree: &source.Tree{FS: r.files, Buffers: map[string][]byte{}, Elements: r.elements, Registrars: r.registrars}}
		t.Search = func(folder string, words ...string) []string { return r.search(t, folder, words) }
		t.Changers = func(folder, key string) []string { return r.changers(t, folder, key) }
		if root == "." {
			return t
		}
		var err error
		// Unlike os.DirFS, this follows no link out of the root.
		if t.confined, err = os.OpenRoot(root); err == nil {
			t.FS = confinedFS{t.confined.FS(), root}
		} else {
			t.FS = source.NoFiles{}
		}
		t.Name = func(path string) string {
			return filepath.ToSlash(r.nameOf(filepath.Join(root, filepath.FromSlash(path))))
		}
		return t
	})
}

// confinedFS is an [os.Root]'s, but lists a folder without a look at each entry, which takes several times as long.
type confinedFS struct {
	fs.FS
	root string
}

func (c confinedFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(c.FS, name) }

func (c confinedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	// This fails for a folder outside the root.
	if _, err := c.Stat(name); err != nil {
		return nil, err
	}
	return os.ReadDir(filepath.Join(c.root, filepath.FromSlash(name)))
}

// nameOf returns what results call the file at an absolute path. A file has one name however it is
// reached, so it is the one that a walk of the input gives it. Outside the input, it is absolute if the first path is.
func (r *run) nameOf(file string) string {
	for above := range upFrom(file) {
		if written, isNamed := r.named[above]; isNamed {
			return filepath.Join(written, strings.TrimPrefix(file, above))
		}
	}
	first := "."
	if len(r.in.Paths) > 0 {
		first = r.in.Paths[0]
	} else if len(r.in.Buffers) > 0 {
		first = r.in.Buffers[0].Path
	}
	if relative, err := filepath.Rel(r.located("."), file); err == nil && !filepath.IsAbs(first) {
		return relative
	}
	return file
}

// treeOf returns the tree that a file of the input lies in, and its path there; or nil. The file is in the form that roots have.
func (r *run) treeOf(file string) (*tree, string) {
	if len(r.byRoot) == 1 {
		for _, t := range r.byRoot {
			if path, isInside := t.pathOf(file); isInside {
				return t, path
			}
		}
	}
	for folder := range upFrom(filepath.Dir(file)) {
		if t := cmp.Or(r.trees[folder], r.byRoot[folder]); t != nil {
			if path, isInside := t.pathOf(file); isInside {
				return t, path
			}
		}
	}
	return nil, ""
}

// outermostPackage returns the highest folder of the tree, at or above one, that has a package.json; or "".
func (t *tree) outermostPackage(folder string) (outermost string) {
	for above := range upFrom(folder) {
		if holds(walk.Disk{}, above, "package.json") {
			outermost = above
		}
		if above == t.root {
			break
		}
	}
	return outermost
}

func (t *tree) pathOf(file string) (path string, isInside bool) { return pathBelow(t.root, file) }

// pathBelow returns the path of a file from a folder, with forward slashes.
func pathBelow(folder, file string) (path string, isInside bool) {
	// Both are clean, so this settles all but the odd case, and quickly.
	if path, isInside = strings.CutPrefix(file, folder+string(filepath.Separator)); isInside {
		return filepath.ToSlash(path), true
	}
	path, err := filepath.Rel(folder, file)
	return filepath.ToSlash(path), err == nil && filepath.IsLocal(path)
}

func (r *run) closeTrees() {
	for _, t := range r.byRoot {
		if t.confined != nil {
			_ = t.confined.Close() // Nothing was written.
		}
	}
}
