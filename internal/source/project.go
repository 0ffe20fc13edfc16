package source

import (
	"io"
	"io/fs"
	"iter"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"
)

// firstBase is past the end of any file's text, which decoding can make three times as long as its bytes.
const firstBase = 4 * MaxSize

// largestFollowed is the size in bytes of the largest file that an import or an include is followed to.
const largestFollowed = 8 << 20

// Tree is the files below a project's root, with what has been made of them. All the pages of a
// check share it, so each file is read and parsed once. Its paths are those of [fs.FS].
type Tree struct {
	fs.FS
	// Name returns what results call the file at a path. If it is nil, they call it by its path.
	Name func(path string) string
	// Buffers are the files whose content isn't that in FS, as in an editor.
	Buffers map[string][]byte
	// Search, if not nil, returns the source files below a folder that hold any of the words, in order.
	Search func(folder string, words ...string) []string
	// Changers, if not nil, returns the files below a folder that plainly change an import with a key, as in [mention.ChangedImports].
	Changers func(folder, key string) []string
	// Elements has the element that each of some components renders, and Registrars
	// the names of functions that register the tool that they are given. The config supplies both.
	Elements   map[string]string
	Registrars []string

	derived sync.Map
	mu      sync.RWMutex
	// placed are the files that have a Base, in its order.
	placed []*File
}

// Project is one page's view of its [Tree]. It notes what the page reads, and so isn't for concurrent use.
// A nil Project has no files.
type Project struct {
	*Tree
	// Read has the path of each file that was asked for and of each folder that was looked into, even if there is none.
	Read map[string]bool
}

// view is a tree, with the path of a page in it.
type view struct {
	*Tree
	page string
}

// ViewFrom returns the tree as an [fs.FS] that [File.Join] knows, so that the page at a path shares the tree's parses.
func (t *Tree) ViewFrom(page string) fs.FS { return view{t, page} }

// Join makes the file a page of the project in files, at a path, and returns that project. If files is nil, it has no other file.
func (f *File) Join(files fs.FS, at string) *Project {
	if files == nil {
		files = NoFiles{}
	}
	shared, isShared := files.(view)
	if !isShared {
		shared = view{&Tree{FS: files}, path.Clean(at)}
	}
	f.Path, f.tree = shared.page, shared.Tree
	return &Project{Tree: shared.Tree}
}

// derivation is one result of [Derive].
type derivation[T any] struct {
	once   sync.Once
	result T
	// read is what was read to make it, and so what any page that uses it depends on.
	read []string
}

// Derive returns what compute makes of the thing that key names, and calls it once for each key and type
// in all of a check. The result is shared, so it must never change. compute must not ask for its own key.
func Derive[T any](p *Project, key string, compute func() T) T {
	// Each T makes this another type, and so keeps its keys apart.
	type typedKey string
	if p == nil {
		return compute()
	}
	kept, found := p.derived.Load(typedKey(key))
	if !found {
		kept, _ = p.derived.LoadOrStore(typedKey(key), &derivation[T]{})
	}
	d, _ := kept.(*derivation[T])
	d.once.Do(func() {
		before := p.Read
		p.Read = nil
		d.result = compute()
		d.read, p.Read = slices.Collect(maps.Keys(p.Read)), before
	})
	for _, name := range d.read {
		p.note(name)
	}
	return d.result
}

func (p *Project) note(name string) {
	if p.Read == nil {
		p.Read = map[string]bool{}
	}
	p.Read[name] = true
}

// File returns the file at a path, or nil if there is none that can be read.
// A path that leads above the root or into installed packages has none.
func (p *Project) File(name string) *File {
	if name = path.Clean(name); p == nil || !isOwn(name) || name == "." {
		return nil
	}
	p.note(name)
	return Derive(p, name, func() *File {
		content, isBuffer := p.Buffers[name]
		if !isBuffer {
			// Only the listing has the name's letter case, on some systems.
			if content = p.readFile(name); content == nil || !p.Has(name) {
				return nil
			}
		}
		file, err := Decode(name, content)
		if err != nil {
			return nil
		}
		if file.Path = name; p.Name != nil {
			file.Name = p.Name(name)
		}
		return p.place(file)
	})
}

func isOwn(name string) bool {
	return fs.ValidPath(name) && !strings.Contains("/"+name+"/", "/node_modules/")
}

func (t *Tree) readFile(name string) []byte {
	// Opening a pipe would wait for a writer.
	if info, err := fs.Stat(t.FS, name); err != nil || !info.Mode().IsRegular() || info.Size() > largestFollowed {
		return nil
	}
	file, err := t.Open(name)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, largestFollowed))
	if err != nil {
		return nil
	}
	return content
}

// Model returns a file that toolform supplies in the place of a package's own.
func (p *Project) Model(name, text string) *File {
	if p == nil {
		return nil
	}
	return Derive(p, "\x00"+name, func() *File { return p.place(&File{Name: name, Text: text, IsModel: true}) })
}

// place gives a file a range of offsets that no other has.
func (t *Tree) place(file *File) *File {
	t.mu.Lock()
	defer t.mu.Unlock()
	file.Base, file.tree = firstBase, t
	if len(t.placed) > 0 {
		last := t.placed[len(t.placed)-1]
		file.Base = last.Base + len(last.Text) + 1
	}
	t.placed = append(t.placed, file)
	return file
}

func (t *Tree) holding(offset int) *File {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.placed[sort.Search(len(t.placed), func(i int) bool { return t.placed[i].Base > offset })-1]
}

// List returns the entries of a folder, sorted by name. Callers share the slice.
func (p *Project) List(folder string) []fs.DirEntry {
	if folder = path.Clean(folder); p == nil || !isOwn(folder) {
		return nil
	}
	p.note(folder)
	return Derive(p, folder, func() []fs.DirEntry {
		entries, _ := fs.ReadDir(p.FS, folder) // A folder that can't be read has nothing to follow.
		return entries
	})
}

// Has reports whether there is a file or a folder at a path.
func (p *Project) Has(name string) bool {
	if p == nil {
		return false
	}
	name = path.Clean(name)
	_, isBuffer := p.Buffers[name]
	_, isListed := slices.BinarySearchFunc(p.List(path.Dir(name)), path.Base(name), func(entry fs.DirEntry, name string) int {
		return strings.Compare(entry.Name(), name)
	})
	return isBuffer || isListed
}

// Nearest returns the first folder, from that of a file up to the root, that has any of the names; or "".
func (p *Project) Nearest(file string, names ...string) string {
	for folder := range Folders(file) {
		if slices.ContainsFunc(names, func(name string) bool { return p.Has(path.Join(folder, name)) }) {
			return folder
		}
	}
	return ""
}

// Folders yields the folder of a file in a project, and each one above it. The last is ".".
func Folders(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := path.Dir(file); yield(folder) && folder != path.Dir(folder); {
			folder = path.Dir(folder)
		}
	}
}

// NoFiles is a file system that holds nothing.
type NoFiles struct{}

// Open fails.
func (NoFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }
