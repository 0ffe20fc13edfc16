package component

import (
	"path"
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// isBrowserOnly reports whether the page is part of an app whose entry mounts it afresh. Only one that hydrates keeps a server's markup.
func (r *renderer) isBrowserOnly() bool {
	project := r.page.Project
	root := project.Nearest(r.page.File.Path, "package.json")
	return root != "" && project.Has(path.Join(root, "index.html")) && slices.ContainsFunc([]string{"src/main.ts", "src/main.js"}, func(name string) bool {
		entry := project.File(path.Join(root, name))
		return entry != nil && ascii.ContainsAnyOf(entry.Text, "mount(", "new App(") && !ascii.ContainsAnyOf(entry.Text, "SSR", "SSG", "hydrate", "export function createApp")
	})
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
