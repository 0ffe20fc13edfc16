package script

import (
	"cmp"
	"path"
	"slices"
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
	isRemoved := func(call *dom.Registration) bool { return call.UsesRemovedAPI }
	needsMore := has(dom.NavigatorAPI) && !has(dom.DocumentAPI) || has(dom.MethodCall) || has(dom.WindowListener) || slices.ContainsFunc(facts.Registrations, isRemoved)
	// A plain page names all the scripts that it loads.
	if !needsMore || p.document.Syntax == dom.HTML || p.document.Project == nil || p.document.Project.Search == nil {
		return
	}
	supplied := suppliedTo(p.document.Project, p.document.File.Path)
	facts.Polyfilled = facts.Polyfilled || supplied.api
	facts.Uses = slices.DeleteFunc(facts.Uses, func(use dom.Use) bool {
		return use.Kind == dom.WindowListener && slices.Contains(supplied.events, use.Name)
	})
}

// supplies is what an app's own files add to the browser.
type supplies struct {
	api bool
	// events are the tool events that its code dispatches.
	events []string
}

// suppliedTo searches the package that a file lies in or, if there is none, the file's folder.
func suppliedTo(project *source.Project, file string) supplies {
	folder := cmp.Or(project.Nearest(file, "package.json"), path.Dir(file))
	return source.Derive(project, folder, func() (found supplies) {
		words := append([]string{mention.API + " =", mention.API + "=", mention.API + "',", mention.API + `",`, "toolactivated", "toolcancel"}, polyfills...)
		for _, name := range project.Search(folder, words...) {
			if IsTest(name) || cmp.Or(project.Nearest(name, "package.json"), folder) != folder {
				continue
			}
			if program := modules.Program(project, name); program != nil {
				program.Root.Walk(found.note)
			} else if other := project.File(name); other != nil && !ascii.HasAnySuffix(name, ".md", ".mdx") {
				found.api = found.api || loadsPolyfill(other.Text)
			}
		}
		return found
	})
}

// polyfills are in the names of the packages and files that add the API to any browser.
var polyfills = []string{"@mcp-b/global", "webmcp-polyfill", "webmcp.polyfill"}

func (s *supplies) note(n *js.Node) bool {
	isOnNavigator := func(object *js.Node) bool { return object != nil && js.Follow(object).Text == "navigator" }
	switch {
	case n.Kind == js.Import && ascii.ContainsAnyOf(n.Text, polyfills...),
		n.CalleeName() == "import" && len(n.Kids) > 1 && ascii.ContainsAnyOf(n.Kids[1].Text, polyfills...),
		n.Kind == js.Assign && n.Kids[0].Is(js.Member, mention.API) && isOnNavigator(n.Kids[0].Kids[0]),
		n.CalleeName() == "defineProperty" && n.Kid(2).Is(js.String, mention.API) && isOnNavigator(n.Kid(1)):
		s.api = true
	case n.Kind == js.New && strings.HasSuffix(n.Kids[0].Text, "Event") && len(n.Kids) > 1 && mention.IsToolEvent(js.Follow(n.Kids[1]).Text):
		s.events = append(s.events, js.Follow(n.Kids[1]).Text)
	}
	return true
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

// IsTest reports whether a file is named as tests are.
func IsTest(file string) bool {
	name := path.Base(file)
	stem := strings.TrimSuffix(name, path.Ext(name))
	return strings.HasPrefix(stem, "test_") || strings.Contains("/"+file, "/__tests__/") ||
		ascii.HasAnySuffix(stem, ".test", ".spec", ".cy", "_test", "_spec", "Test", "Tests")
}
