package component

import (
	"path"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/library/installed"
)

// isBrowserOnly reports whether the page is part of an app that starts from an index.html, and that no server renders.
func (r *renderer) isBrowserOnly() bool {
	project, page := r.page.Project, r.page.File.Path
	root := project.Nearest(page, "package.json")
	has := func(name string) bool { return project.Has(path.Join(root, name)) }
	declares := func(name string) bool { return installed.Declares(project, page, name) }
	return root != "" && has("index.html") && !has("src/entry-server.js") && !has("src/entry-server.ts") &&
		!slices.ContainsFunc([]string{"nuxt", "@sveltejs/kit", "astro", "vite-ssg", "vike", "quasar", "vitepress"}, declares)
}

// loadedProps returns the props of a SvelteKit page. Its data has what its load function returns, beside that of its layouts.
func (r *renderer) loadedProps(page *template) js.Value {
	for _, name := range []string{"+page.ts", "+page.js", "+page.server.ts", "+page.server.js"} {
		file := r.page.Project.File(path.Join(path.Dir(page.file().Path), name))
		if file == nil {
			continue
		}
		module := r.Module(file)
		if module == nil || len(module.Stars) > 0 {
			break
		}
		load, isExported := module.Exports["load"]
		if !isExported {
			continue
		} else if load.Node == nil {
			break
		}
		data := r.Apply(r.Eval(load.Node, r.Top), js.Value{})
		if data.Type != dom.ObjectType {
			break
		}
		data.Open, data.Bounded = page.function, false
		return js.RecordOf(page.function, page.function, []js.Field{{Key: "data", Value: r.lend(data)}})
	}
	return js.Value{}
}
