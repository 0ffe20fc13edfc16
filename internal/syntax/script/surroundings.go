package script

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/modules"
)

// readSurroundings notes what the file, and the app that it is part of, supply that the browser lacks.
func (p *page) readSurroundings() {
	facts, text := p.facts, p.document.File.Text
	if len(facts.Uses)+len(facts.Registrations) == 0 {
		return
	}
	facts.RemovesListeners = strings.Contains(text, "removeEventListener")
	facts.Polyfilled = facts.Polyfilled || ascii.ContainsAnyOf(text, "@mcp-b/", "webmcp-polyfill", "webmcp.polyfill")
	has := func(kind dom.UseKind) bool {
		return slices.ContainsFunc(facts.Uses, func(use dom.Use) bool { return use.Kind == kind })
	}
	mayNeedPolyfill := func(call *dom.Registration) bool { return call.UsesRemovedAPI || len(call.Faults) > 0 }
	needsMore := has(dom.NavigatorAPI) && !has(dom.DocumentAPI) || has(dom.MethodCall) || has(dom.WindowListener) || slices.ContainsFunc(facts.Registrations, mayNeedPolyfill)
	// A plain page names all the scripts that it loads.
	if !needsMore || p.document.Syntax == dom.HTML || p.document.Project == nil || p.document.Project.Search == nil {
		return
	}
	project, file := p.document.Project, p.document.File
	supplied := suppliedTo(project, file.Path, has(dom.WindowListener))
	// Outside a package, a folder may hold scripts that have nothing to do with each other.
	isLinked := func(polyfill string) bool {
		return project.Nearest(file.Path, "package.json") != "" || strings.Contains(text, "/"+mention.Stem(polyfill)) ||
			strings.Contains(project.File(polyfill).Text, "/"+mention.Stem(file.Path))
	}
	facts.Polyfilled = facts.Polyfilled || slices.ContainsFunc(supplied.polyfills, isLinked)
	facts.Uses = slices.DeleteFunc(facts.Uses, func(use dom.Use) bool {
		return use.Kind == dom.WindowListener && slices.Contains(supplied.events, use.Name)
	})
}

// supplies is what an app's own files add to the browser.
type supplies struct {
	// polyfills are the files that define the API or load it.
	polyfills []string
	// events are the tool events that its code dispatches.
	events []string
}

// suppliedTo searches the package that a file lies in or, if there is none, the file's folder.
// The events' names have no rare letter, so they are slow to search for, and are left out unless they are asked for.
func suppliedTo(project *source.Project, file string, withEvents bool) supplies {
	folder := cmp.Or(project.Nearest(file, "package.json"), path.Dir(file))
	words := append([]string{mention.API + " =", mention.API + "=", mention.API + "',", mention.API + `",`}, polyfills...)
	if withEvents {
		words = append(words, "toolactivated", "toolcancel")
	}
	return source.Derive(project, folder+"?"+strconv.FormatBool(withEvents), func() (found supplies) {
		for _, name := range project.Search(folder, words...) {
			if modules.IsTest(name) || cmp.Or(project.Nearest(name, "package.json"), folder) != folder {
				continue
			}
			isPolyfill := false
			if program := modules.Program(project, name); program != nil {
				program.Root.Walk(func(n *js.Node) bool {
					isPolyfill, found.events = isPolyfill || suppliesAPI(n), append(found.events, dispatched(n)...)
					return true
				})
			} else if other := project.File(name); other != nil && !ascii.HasAnySuffix(name, ".md", ".mdx") {
				isPolyfill = loadsPolyfill(other.Text)
			}
			if isPolyfill {
				found.polyfills = append(found.polyfills, name)
			}
		}
		return found
	})
}

// polyfills are in the names of the packages and files that add the API to any browser.
var polyfills = []string{"@mcp-b/global", "webmcp-polyfill", "webmcp.polyfill"}

// suppliesAPI reports whether a node imports a polyfill or defines navigator.modelContext.
func suppliesAPI(n *js.Node) bool {
	isNavigator := func(object *js.Node) bool { return js.Follow(object).Text == "navigator" }
	return n.Kind == js.Import && ascii.ContainsAnyOf(n.Text, polyfills...) ||
		n.CalleeName() == "import" && len(n.Kids) > 1 && ascii.ContainsAnyOf(n.Kids[1].Text, polyfills...) ||
		n.Kind == js.Assign && n.Kids[0].Is(js.Member, mention.API) && isNavigator(n.Kids[0].Kids[0]) ||
		n.CalleeName() == "defineProperty" && n.Kid(2).Is(js.String, mention.API) && isNavigator(n.Kids[1])
}

// dispatched returns the tool event that a node creates, if it does.
func dispatched(n *js.Node) []string {
	if n.Kind == js.New && strings.HasSuffix(n.Kids[0].Text, "Event") && len(n.Kids) > 1 && mention.IsToolEvent(js.Follow(n.Kids[1]).Text) {
		return []string{js.Follow(n.Kids[1]).Text}
	}
	return nil
}

// loadsPolyfill reports whether a page or a component has a line that imports or loads one.
func loadsPolyfill(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); ascii.HasAnyPrefix(line, "import", "<script", "src=") && ascii.ContainsAnyOf(line, polyfills...) {
			return true
		}
	}
	return false
}
