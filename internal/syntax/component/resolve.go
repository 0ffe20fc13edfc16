package component

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/library/installed"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/modules"
)

// configuredElement returns the element that the config says a tag renders, or "".
func (r *renderer) configuredElement(e *element) string {
	if r.page.Project == nil {
		return ""
	}
	return cmp.Or(r.page.Project.Elements[e.name], r.page.Project.Elements[pascalCase(e.name)])
}

// resolve returns the component that a tag stands for, or the name of the element that it renders, or
// else where it comes from.
func (r *renderer) resolve(e *element, at place) (*template, string, js.Origin) {
	if name := r.configuredElement(e); name != "" {
		return nil, name, js.Origin{}
	}
	var value js.Value
	if code := variableOf(e, at.owner.template); code != nil {
		value = r.valueOf(code, at)
	} else {
		value = r.registered(e.name, at.owner.template)
	}
	if value.Type == dom.StringType && at.owner.syntax == dom.Vue && (isComponentName(value.Text) || strings.Contains(value.Text, "-")) {
		value = r.registered(value.Text, at.owner.template)
	}
	switch {
	case value.Type == dom.StringType && markup.IsIdentifier(value.Text):
		return nil, value.Text, js.Origin{}
	case value.Type == dom.FunctionType:
		return r.templates[value.Node], "", js.Origin{}
	case value.Node != nil:
		return nil, "", r.Origin(value.Node)
	}
	return nil, "", js.Origin{}
}

// variableOf returns the code that gives a tag's component, or nil if Vue looks that up by its name.
func variableOf(e *element, t *template) *js.Node {
	if t.syntax != dom.Vue || e.isDynamic {
		return e.code
	}
	for _, spelling := range e.code.Kids {
		if !t.hidesModule && spelling.Has(func(n *js.Node) bool { return n.Binding != nil }) {
			return spelling
		}
	}
	return nil
}

// fileOfTag returns the file that a tag's component is first looked for in, or nil. It parses no component.
func (r *renderer) fileOfTag(e *element, at place) *source.File {
	code := variableOf(e, at.owner.template)
	if code == nil {
		if name := r.autoImported(pascalCase(e.name)); name != "" {
			return r.page.Project.File(name)
		}
		return nil
	}
	for code.Kind == js.Member {
		code = code.Kids[0]
	}
	if specifier, _ := r.ImportOf(code); specifier != "" {
		return r.Resolve(code, specifier)
	}
	return nil
}

// registered returns the Vue component with a name: one that a component's options list, or one that the whole app has.
func (r *renderer) registered(name string, user *template) js.Value {
	name = pascalCase(name)
	if listed := user.option("components"); listed != nil {
		components := r.Eval(listed, r.Top)
		if i := slices.IndexFunc(components.Fields, func(field js.Field) bool { return pascalCase(field.Key) == name }); i >= 0 {
			return components.Fields[i].Value
		} else if components.Type != dom.ObjectType || components.Open != nil {
			return js.Value{}
		}
	}
	return r.globals.Get(name, func() js.Value {
		if file := r.autoImported(name); file != "" {
			if module := r.Module(r.page.Project.File(file)); module != nil && module.Exports["default"].Node != nil {
				return r.Eval(module.Exports["default"].Node, r.Top)
			}
		}
		return r.registeredAtStart("component", name)
	})
}

// registeredAtStart returns what the app's entry or one of its plugins passes for a name to app.component or app.directive.
func (r *renderer) registeredAtStart(method, name string) (found js.Value) {
	project := r.page.Project
	sources := cmp.Or(modules.NuxtSource(project, r.page.File.Path), path.Join(project.Nearest(r.page.File.Path, "package.json"), "src"))
	candidates := []string{"main.ts", "main.js", "components/index.ts", "components/index.js"}
	for _, entry := range project.List(path.Join(sources, "plugins")) {
		candidates = append(candidates, path.Join("plugins", entry.Name()))
	}
	for _, candidate := range candidates {
		file := project.File(path.Join(sources, candidate))
		if file == nil || !strings.Contains(file.Text, "."+method+"(") || r.Module(file) == nil {
			continue
		}
		for _, callee := range r.MembersNamed(r.Module(file).Root, method) {
			call := callee.Parent
			if !callee.IsCallee() || len(call.Kids) != 3 {
				continue
			}
			for _, run := range r.Runs(call, func(env *js.Env) js.Value {
				return js.RecordOf(call, nil, []js.Field{{Key: "name", Value: r.Eval(call.Kids[1], env)}})
			}) {
				if key := r.Eval(call.Kids[1], run.Env); key.Type == dom.StringType && pascalCase(key.Text) == name {
					found = r.Eval(call.Kids[2], run.Env)
				}
			}
		}
	}
	return found
}

// componentFiles has the path of each component that needs no import, by its name. It is "" for a name that several have.
type componentFiles map[string]string

// autoImported returns the path of the component that Nuxt or unplugin-vue-components imports under a name, or "".
func (r *renderer) autoImported(name string) string {
	project, page := r.page.Project, r.page.File.Path
	if project == nil {
		return ""
	}
	root := project.Nearest(page, "package.json", "nuxt.config.ts", "nuxt.config.js")
	folder, prefixesFolders := path.Join(root, "src/components"), false
	if sources := modules.NuxtSource(project, page); sources != "" {
		folder, prefixesFolders = path.Join(sources, "components"), true
		name = strings.TrimPrefix(name, "Lazy")
	} else if !installed.Declares(project, page, "unplugin-vue-components") {
		return ""
	}
	list := func(prefixesFolders bool) componentFiles {
		files := componentFiles{}
		files.add(project, folder, nil, prefixesFolders)
		return files
	}
	configs := []string{"nuxt.config.ts", "nuxt.config.js", "vite.config.ts", "vite.config.js"}
	isConfigured := slices.ContainsFunc(configs, func(config string) bool {
		file := project.File(path.Join(root, config))
		return file != nil && ascii.ContainsAnyOf(file.Text, "pathPrefix", "directoryAsNamespace")
	})
	if !isConfigured {
		return source.Derive(project, folder, func() componentFiles { return list(prefixesFolders) })[name]
	}
	// The setting may hold for some folders only. A name that is used stands for a file in one way or the other.
	return source.Derive(project, folder+"\x00both", func() componentFiles {
		files := list(false)
		maps.Copy(files, list(true))
		return files
	})[name]
}

// add lists the components in a folder, which lies below the folders whose words are given.
func (files componentFiles) add(project *source.Project, folder string, words []string, prefixesFolders bool) {
	for _, entry := range project.List(folder) {
		stem, _, _ := strings.Cut(entry.Name(), ".")
		switch file := path.Join(folder, entry.Name()); {
		case entry.IsDir():
			files.add(project, file, slices.Concat(words, nameWords(entry.Name())), prefixesFolders)
		case path.Ext(file) == ".vue":
			name := pascalCase(mention.Stem(file))
			if prefixesFolders {
				name = prefixedName(words, stem)
			}
			if _, isTaken := files[name]; isTaken {
				file = ""
			}
			files[name] = file
		}
	}
}

// prefixedName returns Nuxt's name for a file: the words of its folders, less those that the file's own name starts with.
func prefixedName(folders []string, stem string) string {
	var own []string
	if !strings.EqualFold(stem, "index") {
		own = nameWords(stem)
	}
	for i := range folders {
		if rest := folders[i:]; len(rest) <= len(own) && slices.EqualFunc(rest, own[:len(rest)], strings.EqualFold) {
			folders = folders[:i]
			break
		}
	}
	return pascalCase(strings.Join(slices.Concat(folders, own), "-"))
}
