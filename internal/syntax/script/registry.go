package script

import (
	"path"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
)

// A program may register what an imported list holds, which yet other modules fill through a function
// of the list's own module. Those never name WebMCP, and the program needn't import them.

// findRegistries tells the evaluator who fills each imported collection that a loop around registerTool goes through.
func (r *reader) findRegistries() {
	project := r.document.Project
	if project == nil || project.Search == nil || !strings.Contains(r.program.File.Text, "registerTool") || !r.program.IsModule() {
		return
	}
	seen := map[*js.Program]bool{}
	r.program.Root.Walk(func(n *js.Node) bool {
		if n.CalleeName() != "registerTool" {
			return true
		}
		for above := range n.Ancestors() {
			var list *js.Node
			if above.Is(js.Loop, "of") {
				list = above.Kids[1]
			} else if above.Kind == js.Function {
				list = above.IteratedBy()
			}
			if module := r.registryIn(list); module != nil && !seen[module] {
				seen[module] = true
				r.noteFillers(module)
			}
		}
		return false
	})
}

// registryIn returns the module whose empty collection some code, which may be nil, imports or gets from an imported function or object; or nil.
func (r *reader) registryIn(code *js.Node) (module *js.Program) {
	leadsToCollection := func(origin *js.Node) bool {
		isShared := func(n *js.Node) bool {
			return n.Kind == js.Ident && js.IsEmptyCollection(js.Follow(n)) && !js.Follow(n).Within(origin)
		}
		return js.IsEmptyCollection(origin) || origin.Kind == js.Function && origin.Has(isShared) ||
			origin.Kind == js.New && js.Follow(origin.Kids[0]).Has(js.IsEmptyCollection)
	}
	if code != nil {
		code.Has(func(n *js.Node) bool {
			if specifier, _ := n.Binding.Imported(); specifier != "" {
				if origin := r.Origin(n).Node; origin != nil && leadsToCollection(js.Follow(origin)) {
					module = r.ProgramOf(origin)
				}
			}
			return module != nil
		})
	}
	return module
}

// noteFillers notes the uses of a module's functions, and of its objects' methods, in all of its package. It notes none unless it can follow each.
func (r *reader) noteFillers(registry *js.Program) {
	project := r.document.Project
	type functionUse struct{ function, use *js.Node }
	var uses []functionUse
	for _, name := range project.Search(path.Clean(project.Nearest(registry.File.Path, "package.json")), modules.Offers(registry)...) {
		file := project.File(name)
		if file == nil || modules.IsTest(name) || name == r.program.File.Path || !strings.Contains(file.Text, "import") {
			continue
		}
		user := r.Module(file)
		if user == nil {
			if strings.Contains(file.Text, mention.Stem(registry.File.Path)) {
				return
			}
			continue
		}
		for _, variable := range user.Variables {
			_, imported := variable.Imported()
			if export := registry.Exports[imported].Node; export != nil && js.Follow(export).Kind == js.Function && r.Origin(variable.Name).Node == export {
				for _, use := range variable.Uses {
					if !use.IsCallee() && use.IteratedBy() == nil {
						return
					}
					uses = append(uses, functionUse{js.Follow(export), use})
				}
			} else if export != nil && js.Follow(export).Kind == js.New && r.Origin(variable.Name).Node == export {
				for _, use := range variable.Uses {
					if use.Parent.Kind != js.Member {
						return
					} else if method := r.Eval(use.Parent, r.Top); method.Type == dom.FunctionType {
						uses = append(uses, functionUse{method.Node, use.Parent})
					}
				}
			} else if imported == "*" && r.Origin(variable.Name).File == registry.File {
				return
			}
		}
	}
	for _, one := range uses {
		r.NoteUse(one.function, one.use)
	}
}
