package modules

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/data"
	"github.com/toolform/toolform/internal/syntax/js"
)

// splitSpecifier takes apart a specifier that names a package.
func splitSpecifier(specifier string) (name, subpath string) {
	name, subpath, _ = strings.Cut(specifier, "/")
	if strings.HasPrefix(name, "@") {
		var second string
		second, subpath, _ = strings.Cut(subpath, "/")
		name += "/" + second
	}
	return name, subpath
}

// inWorkspace resolves a specifier that names a package whose sources are in the project.
func inWorkspace(project *source.Project, from, specifier string) string {
	name, subpath := splitSpecifier(specifier)
	root := packageRoot(project, from)
	folder, isOwn := source.Derive(project, root, func() packageFolders { return packagesSeenFrom(project, root) })[name]
	if !isOwn {
		return ""
	}
	manifest := readJSON(project, path.Join(folder, "package.json"))
	var exports aliases
	for _, field := range manifest.Get("exports").Fields {
		if strings.HasPrefix(field.Key, ".") {
			exports = append(exports, alias{field.Key, entryPaths(folder, field.Value)})
		}
	}
	candidates := exports.sorted().targets(strings.TrimSuffix("./"+subpath, "/"))
	for _, key := range []string{"source", "exports", "svelte", "module", "main"} {
		if subpath == "" && len(exports) == 0 {
			candidates = append(candidates, entryPaths(folder, manifest.Get(key))...)
		}
	}
	// A package's entries name what its build writes, which is made from the same path in its sources.
	var sources []string
	for _, candidate := range candidates {
		output, within, _ := strings.Cut(strings.TrimPrefix(candidate, folder+"/"), "/")
		if slices.Contains([]string{"dist", "build", "lib", "out"}, output) {
			sources = append(sources, path.Join(folder, "src", within), path.Join(folder, "src/lib", within))
		}
	}
	for _, candidate := range slices.Concat(sources, candidates, []string{path.Join(folder, "src", subpath), path.Join(folder, subpath)}) {
		if found := fileAt(project, candidate); found != "" && !strings.HasSuffix(found, ".d.ts") {
			return found
		}
	}
	return ""
}

// entryPaths returns the paths in one entry of a package's "exports" or "imports", under any condition but "types".
func entryPaths(folder string, entry js.Value) (paths []string) {
	if entry.Type == dom.StringType {
		return []string{path.Join(folder, entry.Text)}
	}
	for _, item := range entry.Items {
		paths = append(paths, entryPaths(folder, item)...)
	}
	for _, condition := range entry.Fields {
		if condition.Key != "types" {
			paths = append(paths, entryPaths(folder, condition.Value)...)
		}
	}
	return paths
}

// packageFolders has the folders of packages by their names.
type packageFolders map[string]string

// packagesSeenFrom returns the package in a folder, those that it links by path, and those of the workspaces around it.
func packagesSeenFrom(project *source.Project, root string) packageFolders {
	found := packageFolders{}
	manifest := readJSON(project, path.Join(root, "package.json"))
	for folder := range source.Folders(path.Join(root, "file")) {
		for name, member := range source.Derive(project, folder, func() workspace { return readWorkspace(project, folder) }) {
			found[name] = cmp.Or(found[name], member)
		}
	}
	for _, field := range slices.Concat(manifest.Get("dependencies").Fields, manifest.Get("devDependencies").Fields) {
		if ascii.HasAnyPrefix(field.Value.Text, "file:", "link:") {
			found[field.Key] = path.Join(root, field.Value.Text[len("file:"):])
		}
	}
	if name := manifest.Get("name"); name.Type == dom.StringType && manifest.Get("exports").Type != dom.UndefinedType {
		found[name.Text] = root
	}
	return found
}

// workspace has the folders of its members by their names.
type workspace map[string]string

func readWorkspace(project *source.Project, root string) workspace {
	var patterns []string
	listed := readJSON(project, path.Join(root, "package.json")).Get("workspaces")
	for _, pattern := range slices.Concat(listed.Items, listed.Get("packages").Items) {
		patterns = append(patterns, pattern.Text)
	}
	for _, pattern := range data.Read(project, path.Join(root, "pnpm-workspace.yaml")).Get("packages").Items {
		patterns = append(patterns, pattern.Text)
	}
	members := workspace{}
	for _, pattern := range patterns {
		// Packages lie a level or two down, and "**" would lead through everything that is installed.
		for _, depth := range []string{"*", "*/*"} {
			manifests, _ := fs.Glob(project.FS, path.Join(root, strings.ReplaceAll(pattern, "**", depth), "package.json")) // A faulty pattern has no members.
			for _, manifest := range manifests {
				if name := readJSON(project, manifest).Get("name"); name.Type == dom.StringType {
					members[name.Text] = path.Dir(manifest)
				}
			}
		}
	}
	return members
}
