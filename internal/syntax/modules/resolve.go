package modules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
)

// extensions are tried in this order where a specifier has none.
var extensions = []string{".ts", ".tsx", ".js", ".jsx", ".mjs", ".mts", ".cjs", ".json", ".vue", ".svelte"}

// Resolve returns the path of the project's file that a specifier leads to from the file at a path, or "".
func Resolve(project *source.Project, from, specifier string) string {
	// A query, as in "./form.html?raw", asks the bundler for something else than the module.
	if project == nil || specifier == "" || strings.ContainsAny(specifier, "?!") || strings.Contains(specifier, "://") {
		return ""
	}
	return source.Derive(project, path.Dir(from)+"\x00"+specifier, func() string { return resolve(project, from, specifier) })
}

func resolve(project *source.Project, from, specifier string) string {
	folder := path.Dir(from)
	if specifier == "." || specifier == ".." || strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../") {
		return fileAt(project, path.Join(folder, specifier))
	}
	if specifier[0] == '/' {
		// Vite takes a path from the project's root, also without its extension.
		return cmp.Or(Served(project, from, specifier), fileAt(project, path.Join(project.Nearest(from, "package.json"), specifier)))
	}
	for _, candidate := range aliasesOf(project, folder).targets(specifier) {
		if found := fileAt(project, candidate); found != "" {
			return found
		}
	}
	return inWorkspace(project, from, specifier)
}

// fileAt returns the file that a path stands for, with the extension or the index file that it leaves out; or "".
func fileAt(project *source.Project, name string) string {
	isFile := func(name string) bool { return project.Has(name) && len(project.List(name)) == 0 }
	extension := path.Ext(name)
	if extension != "" && isFile(name) {
		return name
	}
	stems := []string{name, path.Join(name, "index")}
	// TypeScript has imports name the file that it will write.
	if slices.Contains([]string{".js", ".jsx", ".mjs", ".cjs"}, extension) {
		stems[1] = strings.TrimSuffix(name, extension)
	}
	for _, stem := range stems {
		for _, extension := range extensions {
			if project.Has(stem + extension) {
				return stem + extension
			}
		}
	}
	return ""
}

// alias maps the specifiers that match a pattern, which may have one "*", to paths.
type alias struct {
	pattern string
	paths   []string
}

type aliases []alias

// targets returns the paths that a specifier may stand for. As in TypeScript, the longest match comes first.
func (all aliases) targets(specifier string) (paths []string) {
	for _, one := range all {
		prefix, suffix, hasStar := strings.Cut(one.pattern, "*")
		rest, starts := strings.CutPrefix(specifier, prefix)
		rest, ends := strings.CutSuffix(rest, suffix)
		if starts && ends && (hasStar || rest == "") {
			for _, target := range one.paths {
				paths = append(paths, path.Clean(strings.Replace(target, "*", rest, 1)))
			}
		}
	}
	return paths
}

func (all aliases) sorted() aliases {
	prefixLength := func(one alias) int { return strings.IndexByte(one.pattern+" *", '*') }
	slices.SortStableFunc(all, func(a, b alias) int { return cmp.Compare(prefixLength(b), prefixLength(a)) })
	return all
}
