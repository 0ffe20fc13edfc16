package page

import (
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
	"github.com/toolform/toolform/internal/syntax/script"
)

// WithGlobals returns a script file's program joined with the classic scripts that are loaded beside it, if its tools
// come from their globals or go to their wrappers, and all pages that load it load those too. Otherwise it returns the program as it is.
func WithGlobals(project *source.Project, program *js.Program) *js.Program {
	file := program.File
	if project == nil || project.Search == nil || IsBundle(file) {
		return program
	}
	names := globalsOfTools(program)
	if len(names) == 0 {
		return program
	}
	var all neighbours
	naming := project.Search(path.Clean(project.Nearest(file.Path, "package.json")), path.Base(file.Path))
	for _, name := range slices.Concat(naming, servedWith(project, file.Path)) {
		if modules.IsScript(name) || ascii.HasAnySuffix(name, ".md", ".mdx") {
			continue
		}
		switch found, isLoaded := neighboursIn(project, project.File(name), file.Path, names); {
		case !isLoaded:
		case all.sharing == nil && len(found.sharing) > 0:
			all = found
		default:
			// A script that only some of the pages load may change things, and supplies none.
			isShared := func(one *source.File) bool {
				return slices.Contains(all.sharing, one) && slices.Contains(found.sharing, one)
			}
			for _, one := range slices.Concat(all.sharing, found.sharing) {
				if !isShared(one) {
					all.otherCode = append(all.otherCode, one.Text)
				}
			}
			all.otherCode = append(all.otherCode, found.otherCode...)
			if all.sharing = slices.DeleteFunc(slices.Clone(all.sharing), func(one *source.File) bool { return !isShared(one) }); len(all.sharing) == 0 {
				return program
			}
		}
	}
	if len(all.sharing) == 0 {
		return program
	}
	// Linking changes a parse, so the shared ones won't do.
	linker := js.Linker{IsNamedElsewhere: func(name string) bool {
		return slices.ContainsFunc(all.otherCode, func(code string) bool { return strings.Contains(code, name) })
	}}
	for _, one := range append([]*source.File{file}, all.sharing...) {
		if linker.Parse(script.Source(one, source.Span{End: len(one.Text)}, nil), true, js.Plain) != nil {
			return program
		}
	}
	return linker.Link(func(_ *js.Program, variable *js.Binding) bool {
		return !script.IsFinal(variable) && linker.IsNamedElsewhere(variable.Name.Text)
	})[0]
}

// servedWith returns the pages of the output folder that a script lies in, which a search passes over.
// A small app keeps its pages there, as in Express's public. There are none if the folder is too large for that.
func servedWith(project *source.Project, file string) []string {
	const mostEntries = 500
	for top := range source.Folders(file) {
		if !modules.IsOutputFolder(path.Base(top)) {
			continue
		}
		return source.Derive(project, top, func() (pages servedPages) {
			for folders, entries := []string{top}, 0; len(folders) > 0; folders = folders[1:] {
				for _, entry := range project.List(folders[0]) {
					switch name := path.Join(folders[0], entry.Name()); {
					case entries == mostEntries:
						return nil
					case entry.IsDir():
						folders = append(folders, name)
					case ascii.HasAnySuffix(dom.Lower(name), ".html", ".htm"):
						pages = append(pages, name)
					}
					entries++
				}
			}
			return pages
		})
	}
	return nil
}

// servedPages is the type under which a project keeps what [servedWith] has found.
type servedPages []string

// mayBeWrapperCall reports whether a call of a function that its script doesn't declare suggests a tool:
// by the name, by two texts, or by an object with a description.
func mayBeWrapperCall(call *js.Node) bool {
	if call.Kind != js.Call {
		return false
	}
	isText := func(n *js.Node) bool { return n != nil && (js.Follow(n).Kind == js.String || n.Kind == js.Template) }
	describes := func(n *js.Node) bool {
		value := js.Follow(n)
		return value.Property("description") != nil || value.Kind == js.Array && len(value.Kids) > 0 && value.Kids[0].Property("description") != nil
	}
	name := globalIn(call.Kids[0])
	return name != "" && len(call.Kids) > 1 && (script.SuggestsTool(name) || script.SuggestsTool(call.Kids[0].Text) ||
		isText(call.Kid(1)) && isText(call.Kid(2)) || slices.ContainsFunc(call.Kids[1:], describes))
}

// globalIn returns the name that a callee such as App.add or window.add starts with, unless its script or the browser declares that.
func globalIn(callee *js.Node) string {
	for hops := 0; hops < 8 && callee.Kind == js.Member && !callee.Kids[0].IsWindow(); hops++ {
		callee = js.Follow(callee.Kids[0])
	}
	if callee.Kind != js.Member && !callee.IsGlobal(callee.Text) || slices.Contains(builtIns, callee.Text) {
		return ""
	}
	return callee.Text
}

// wrappersIn returns the globals of a classic script if that registers what it is given, and otherwise nil.
func wrappersIn(project *source.Project, program *js.Program) []string {
	if program == nil || program.IsModule() {
		return nil
	}
	e := modules.Evaluator(project, program)
	isWrapped := func(n *js.Node) bool {
		return n.CalleeName() == "registerTool" && len(n.Kids) > 1 && !e.Eval(n.Kids[1], e.Top).Get("name").Known() && e.DependsOnArgument(n.Kids[1])
	}
	if !program.Root.Has(isWrapped) {
		return nil
	}
	return modules.Offers(program)
}

// Wrappers returns the classic scripts that a page loads and names a wrapper of, and its other script files.
func Wrappers(document *dom.Document) (wrappers, others []*source.File) {
	for _, element := range script.Running(document.Root) {
		src := element.Literal("src")
		if src == "" {
			continue
		}
		switch one := targetOf(document.Project, document.File.Path, src).small; {
		case one == nil:
		case dom.Lower(element.Literal("type")) != "module" && ascii.ContainsAnyOf(document.File.Text, one.wrappers...):
			wrappers = append(wrappers, one.file)
		default:
			others = append(others, one.file)
		}
	}
	return wrappers, others
}

// neighbours are the other scripts of a page.
type neighbours struct {
	// sharing are the classic script files that hold any of the wanted names.
	sharing []*source.File
	// otherCode is that of the rest.
	otherCode []string
}

// neighboursIn returns the scripts that a page has beside the file at a path, and whether it loads that file.
func neighboursIn(project *source.Project, page *source.File, own string, names []string) (found neighbours, isLoaded bool) {
	if page == nil || !strings.Contains(page.Text, path.Base(own)) {
		return found, false
	}
	document, err := html.Parse(page)
	if err != nil {
		return found, false
	}
	isInterrupted := false
	for _, element := range script.Running(document.Root) {
		switch one := targetOf(project, page.Path, element.Literal("src")).load(project); {
		case element.Attr("src") == nil:
			found.otherCode = append(found.otherCode, page.Slice(html.ScriptBody(page.Text, element.Span.End)))
		case one == nil:
			// Code that can't be seen runs between a declaration and its use.
			isInterrupted = isInterrupted || len(found.sharing) > 0 && !isLoaded
		case one.file.Path == own:
			isLoaded = true
		case dom.Lower(element.Literal("type")) != "module" && ascii.ContainsAnyOf(one.file.Text, names...):
			found.sharing = append(found.sharing, one.file)
		default:
			found.otherCode = append(found.otherCode, one.file.Text)
		}
	}
	if isInterrupted {
		found.sharing = nil
	}
	return found, isLoaded
}

// globalsOfTools returns the names that a program doesn't declare, and that the tools which it registers are made of.
func globalsOfTools(program *js.Program) (names []string) {
	seen, isClassic := map[*js.Node]bool{}, !program.IsModule()
	var add func(code *js.Node)
	addLoopsAround := func(n *js.Node) {
		for above := range n.Ancestors() {
			if above.Is(js.Loop, "of") || above.Is(js.Loop, "in") {
				add(above.Kids[1])
			} else if above.Kind == js.Function && above.IteratedBy() != nil {
				add(above.IteratedBy())
			}
		}
	}
	add = func(code *js.Node) {
		code.Walk(func(n *js.Node) bool {
			// What a tool does when it is called has no bearing on its schema.
			if seen[n] || n.Kind == js.Function || n.Is(js.Property, "execute") {
				return false
			}
			if seen[n] = true; n.Kind == js.Ident && n.Binding == nil && !slices.Contains(builtIns, n.Text) && !slices.Contains(names, n.Text) {
				names = append(names, n.Text)
			} else if init := n.Binding.Init(); init != nil && !seen[init] {
				add(init)
				for _, use := range n.Binding.Uses {
					if use.Parent.Is(js.Member, "push") && use.Parent.IsCallee() {
						add(use.Parent.Parent)
						addLoopsAround(use)
					}
				}
			}
			return true
		})
	}
	program.Root.Walk(func(n *js.Node) bool {
		switch {
		case n.CalleeName() == "registerTool" && len(n.Kids) > 1:
			add(n.Kids[1])
		case isClassic && mayBeWrapperCall(n):
			names = append(names, globalIn(n.Kids[0]))
			add(n)
		default:
			return true
		}
		addLoopsAround(n)
		return false
	})
	return names
}

// builtIns are the browser's own globals that tools are often made with.
var builtIns = []string{"undefined", "window", "document", "navigator", "location", "Object", "Array", "JSON", "String", "Number", "Boolean", "Math", "console", "localStorage"}
