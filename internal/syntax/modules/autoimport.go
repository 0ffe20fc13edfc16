package modules

import (
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
)

func isNuxt(project *source.Project, root string) bool {
	return slices.ContainsFunc([]string{"ts", "js", "mjs"}, func(extension string) bool {
		return project.Has(path.Join(root, "nuxt.config."+extension))
	})
}

// nuxtSource returns the folder of a Nuxt app's sources, from its root. Since Nuxt 4 that is app.
func nuxtSource(project *source.Project, root string) string {
	for _, folder := range []string{"app", "src"} {
		if slices.ContainsFunc([]string{"app.vue", "pages", "components"}, func(name string) bool { return project.Has(path.Join(root, folder, name)) }) {
			return folder
		}
	}
	return "."
}

// NuxtSource returns the folder with the sources of the Nuxt app that the file at a path lies in, or "".
func NuxtSource(project *source.Project, file string) string {
	if root := packageRoot(project, file); isNuxt(project, root) {
		return path.Join(root, nuxtSource(project, root))
	}
	return ""
}

// autoImports has the modules whose exports need no import, by the folder of an app's sources.
type autoImports []string

// AutoImport returns the specifier and the export that Nuxt imports under a name in the file at a path, or "".
func AutoImport(project *source.Project, from, name string) (specifier, export string) {
	if project == nil {
		return "", ""
	}
	sources := source.Derive(project, path.Dir(from), func() string { return NuxtSource(project, from) })
	if sources == "" {
		return "", ""
	}
	for _, module := range source.Derive(project, sources, func() autoImports { return listAutoImports(project, sources) }) {
		stem := strings.TrimSuffix(path.Base(module), path.Ext(module))
		isNamedSo := strings.EqualFold(strings.ReplaceAll(stem, "-", ""), name)
		file := project.File(module)
		if file == nil || module == from || !isNamedSo && !strings.Contains(file.Text, name) {
			continue
		}
		if program := Program(project, module); program != nil {
			specifier = strings.Repeat("../", strings.Count(from, "/")) + "./" + module
			if _, isExported := program.Exports[name]; isExported {
				return specifier, name
			} else if isNamedSo {
				return specifier, "default"
			}
		}
	}
	return "", ""
}

func listAutoImports(project *source.Project, sources string) (found autoImports) {
	root := packageRoot(project, path.Join(sources, "file"))
	for _, folder := range []string{path.Join(sources, "composables"), path.Join(sources, "utils"), path.Join(root, "shared/utils")} {
		for _, entry := range project.List(folder) {
			if IsScript(entry.Name()) {
				found = append(found, path.Join(folder, entry.Name()))
			}
		}
	}
	return found
}
