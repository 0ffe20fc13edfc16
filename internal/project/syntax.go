package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/support/pathglob"
	"github.com/toolform/toolform/internal/syntax"
	"github.com/toolform/toolform/internal/syntax/data"
)

// syntaxRule gives the files that a glob matches a syntax.
type syntaxRule struct {
	glob            pathglob.Glob
	written, syntax string
}

// spells reports whether the glob spells out the extension of path.
func (r syntaxRule) spells(path string) bool {
	_, endings, _ := strings.Cut(filepath.Base(r.written), ".")
	extensions := strings.FieldsFunc(endings, func(c rune) bool { return strings.ContainsRune(".{,}", c) })
	return slices.Contains(extensions, strings.TrimPrefix(filepath.Ext(path), "."))
}

// isMeantFor reports whether the rule holds for a file that its glob matches. One for a
// folder leaves alone the scripts there, and one for everything is only about pages.
func (r syntaxRule) isMeantFor(path string) bool {
	isForEverything := strings.Trim(r.written, "*./") == ""
	return !syntax.HasOwnSyntax(path) || r.spells(path) || !isForEverything && !syntax.IsScriptOrProse(path)
}

// Reads reports whether a walk picks up the file: its extension is a known
// one, or a glob in the syntax table spells it out.
func (p *Project) Reads(path string) bool {
	return syntax.Reads(path) || slices.ContainsFunc(p.syntaxes, func(rule syntaxRule) bool {
		return rule.spells(path) && rule.glob.Matches(p.root.Relative(path))
	})
}

// IsData reports whether a file is of a kind that pages take values and translations from.
func IsData(path string) bool { return data.FormatOf(strings.ToLower(path)) != "" }

// isSource reports whether a file may import or include another.
func (p *Project) isSource(path string) bool {
	return p.Reads(path) && !syntax.OnlySearches(path, syntax.Options{Syntax: p.syntaxOf(path, false)})
}

// syntaxOf returns the syntax that the settings give a file, or "". That of
// [Options.Syntax] holds for a file that is named, whatever its extension.
func (p *Project) syntaxOf(path string, isNamed bool) string {
	if p.syntax != "" && (isNamed || !syntax.HasOwnSyntax(path)) {
		return p.syntax
	}
	for _, rule := range p.syntaxes {
		if rule.glob.Matches(p.root.Relative(path)) && rule.isMeantFor(path) {
			return rule.syntax
		}
	}
	return ""
}

// pathInProject returns the [compiler.Options.Path] of a file that is located. It is the same from any working folder,
// and the folders above the file's project don't count: a checkout at /build/app holds sources.
func (r *run) pathInProject(path string) string {
	if !syntax.InOutputFolder(path) {
		return path // No root can change what it says, so the disk is spared the search.
	}
	folder := filepath.Dir(path)
	r.mu.Lock()
	defer r.mu.Unlock()
	root := r.roots.Get(folder, func() string { return r.projectRoot(folder) })
	if below, err := filepath.Rel(root, path); err == nil {
		return below
	}
	return path
}

// projectRoot returns the nearest project that holds a folder, or "". Built output
// may be a repository or a package of its own, which counts only if there is no other.
func (p *Project) projectRoot(folder string) (root string) {
	markers := append([]string{".git", FileName}, manifests...)
	for above := range upFrom(folder) {
		if !slices.ContainsFunc(markers, func(name string) bool { return holds(p.files, above, name) }) {
			continue
		}
		if !syntax.InOutputFolder(filepath.Join(filepath.Base(above), "file")) {
			return above
		}
		root = cmp.Or(root, above)
	}
	return root
}

// manifests are the files that stand at the root of a package.
var manifests = []string{"package.json", "go.mod", "composer.json", "Gemfile", "pyproject.toml"}
