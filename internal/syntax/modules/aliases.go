package modules

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// aliasesOf returns those that hold for the files in a folder: the compiler's, the package's, the bundler's and the framework's.
func aliasesOf(project *source.Project, folder string) aliases {
	return source.Derive(project, folder, func() aliases {
		file := path.Join(folder, "file")
		compiler := project.Nearest(file, "tsconfig.json", "jsconfig.json")
		root := packageRoot(project, file)
		return slices.Concat(
			source.Derive(project, compiler, func() compilerAliases { return readCompilerAliases(project, compiler) }).aliases,
			source.Derive(project, root, func() packageAliases { return readPackageAliases(project, root) }).aliases,
		)
	})
}

// packageRoot returns the folder of the package that a file lies in, or else the project's root.
func packageRoot(project *source.Project, file string) string {
	return path.Clean(project.Nearest(file, "package.json", "composer.json"))
}

// Each has a type of its own, since both are kept by the name of a folder.
type (
	compilerAliases struct{ aliases }
	packageAliases  struct{ aliases }
)

// readJSON returns the value of a JSON file, which is unknown if there is none.
func readJSON(project *source.Project, name string) js.Value {
	program := Program(project, name)
	if program == nil || program.Exports["default"].Node == nil {
		return js.Value{}
	}
	e := js.NewEvaluator(program, nil)
	return e.Eval(program.Exports["default"].Node, e.Top)
}

// readCompilerAliases takes paths and baseUrl from the tsconfig.json or jsconfig.json in a folder, from those that it extends,
// and from those beside it that it refers to, as the templates of Vite have it.
func readCompilerAliases(project *source.Project, folder string) compilerAliases {
	var paths js.Value
	var pathsFolder, baseURL string
	seen := map[string]bool{}
	var read func(name string)
	read = func(name string) {
		const mostConfigs = 16
		if !strings.HasSuffix(name, ".json") {
			name += ".json"
		}
		if seen[name] || len(seen) == mostConfigs {
			return
		}
		seen[name] = true
		config, here := readJSON(project, name), path.Dir(name)
		options := config.Get("compilerOptions")
		if own := options.Get("paths"); !paths.Known() && own.Type == dom.ObjectType {
			paths, pathsFolder = own, here
		}
		if own := options.Get("baseUrl"); baseURL == "" && own.Type == dom.StringType {
			baseURL = path.Join(here, own.Text)
		}
		for _, base := range slices.Backward(append([]js.Value{config.Get("extends")}, config.Get("extends").Items...)) {
			if base.Type == dom.StringType && strings.HasPrefix(base.Text, ".") {
				read(path.Join(here, base.Text))
			}
		}
		for _, reference := range config.Get("references").Items {
			if other := path.Join(here, reference.Get("path").Text); path.Dir(other) == here && strings.HasSuffix(other, ".json") {
				read(other)
			}
		}
	}
	if folder != "" {
		read(path.Join(folder, "tsconfig.json"))
		read(path.Join(folder, "jsconfig.json"))
	}
	var found aliases
	for _, field := range paths.Fields {
		one := alias{pattern: field.Key}
		for _, target := range field.Value.Items {
			one.paths = append(one.paths, path.Join(cmp.Or(baseURL, pathsFolder), target.Text))
		}
		found = append(found, one)
	}
	if baseURL != "" {
		found = append(found, alias{"*", []string{path.Join(baseURL, "*")}})
	}
	return compilerAliases{found.sorted()}
}

// readPackageAliases takes "imports" from the package.json in a folder, the aliases in the configs beside it, and the usual ones.
func readPackageAliases(project *source.Project, root string) packageAliases {
	var found aliases
	for _, field := range readJSON(project, path.Join(root, "package.json")).Get("imports").Fields {
		found = append(found, alias{field.Key, entryPaths(root, field.Value)})
	}
	addFolder := func(name string, folders ...string) {
		whole, below := alias{pattern: name}, alias{pattern: name + "/*"}
		for _, folder := range folders {
			whole.paths, below.paths = append(whole.paths, path.Join(root, folder)), append(below.paths, path.Join(root, folder, "*"))
		}
		found = append(found, whole, below)
	}
	for _, entry := range project.List(root) {
		if tool, _, isConfig := strings.Cut(entry.Name(), ".config."); isConfig && slices.Contains(bundlers, tool) {
			for name, folder := range configuredAliases(Program(project, path.Join(root, entry.Name()))) {
				addFolder(strings.TrimSuffix(strings.TrimSuffix(name, "*"), "/"), strings.TrimSuffix(folder, "*"))
			}
		}
	}
	found = found.sorted()
	// These are set by configs that the frameworks generate, and that no repository holds.
	addFolder("$lib", "src/lib")
	addFolder("#shared", "shared")
	if isNuxt(project, root) {
		for _, name := range []string{"~", "@"} {
			addFolder(name, nuxtSource(project, root))
			addFolder(name+name, ".")
		}
	} else {
		addFolder("@", "src", "resources/js")
	}
	return packageAliases{found}
}

var bundlers = []string{"vite", "webpack", "rspack", "rsbuild", "svelte", "astro", "nuxt", "vue", "craco"}

// configuredAliases yields each name under "alias" in a bundler's config, with the folder that it stands for.
func configuredAliases(config *js.Program) iter.Seq2[string, string] {
	return func(yield func(name, folder string) bool) {
		if config == nil {
			return
		}
		config.Root.Has(func(n *js.Node) bool {
			if !n.Is(js.Property, "alias") {
				return false
			}
			return slices.ContainsFunc(js.Follow(n.Kids[0]).Kids, func(entry *js.Node) bool {
				name, target := entry.Text, entry.Kid(0)
				if find, replacement := entry.Property("find"), entry.Property("replacement"); find != nil && replacement != nil && find.Kids[0].Kind == js.String {
					name, target = find.Kids[0].Text, replacement.Kids[0]
				} else if entry.Kind != js.Property {
					return false
				}
				folder := folderIn(js.Follow(target))
				return name != "" && folder != "" && !yield(name, folder)
			})
		})
	}
}

// folderIn joins the strings in a path such as resolve(__dirname, "src"). It returns "" for the name of a package.
func folderIn(target *js.Node) string {
	if target.Kind == js.String && !ascii.HasAnyPrefix(target.Text, ".", "/", "src") {
		return ""
	}
	var parts []string
	target.Walk(func(n *js.Node) bool {
		if n.Kind == js.String {
			parts = append(parts, n.Text)
		}
		return true
	})
	return path.Join(parts...)
}
