package modules

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/library/installed"
)

// Offers returns words of which any file that uses a module's exports, or a classic script's globals, must hold one.
func Offers(module *js.Program) (words []string) {
	if !module.IsModule() {
		return globalsOf(module)
	}
	for _, name := range slices.Sorted(maps.Keys(module.Exports)) {
		switch node := module.Exports[name].Node; {
		case node == nil || js.Follow(node).Kind == js.String || js.Follow(node).Kind == js.Number:
		case name != "default":
			words = append(words, name)
		case node.Kind == js.Ident:
			// A barrel passes it on under its own name, as a rule.
			words = append(words, mention.Stem(module.File.Name), node.Text)
		default:
			words = append(words, mention.Stem(module.File.Name))
		}
	}
	return words
}

// Renamed is [Offers] for the exports that give a new name to a function or an object of a module that mentions WebMCP.
func Renamed(e *js.Evaluator, module *js.Program) (words []string) {
	isWrapper := func(n *js.Node) bool {
		if !ComesFromWebMCP(e, n) {
			return false
		}
		kind := e.Eval(n, e.Top).Type
		return kind == dom.FunctionType || kind == dom.InstanceType
	}
	holdsWrapper := func(property *js.Node) bool { return property.Kind == js.Property && isWrapper(property.Kids[0]) }
	for _, name := range slices.Sorted(maps.Keys(module.Exports)) {
		export := module.Exports[name]
		switch {
		case export.Node == nil:
			// The users of a namespace still spell out what they take from it.
			if export.Name == name || export.Name == "*" {
				continue
			}
			if file := e.Resolve(module.Root, export.Module); !mentionsWebMCP(file) || mention.Stem(file.Name) == name {
				continue
			}
		case js.Follow(export.Node).Kind == js.Object:
			if !slices.ContainsFunc(js.Follow(export.Node).Kids, holdsWrapper) {
				continue
			}
		case !isWrapper(export.Node):
			continue
		}
		if name == "default" {
			name = mention.Stem(module.File.Name)
		}
		words = append(words, name)
	}
	return words
}

// HandedOn returns the expressions by which a program hands a function from a module that mentions WebMCP
// to other code, which may call it with anything.
func HandedOn(e *js.Evaluator, program *js.Program) (uses []*js.Node) {
	for _, variable := range program.Variables {
		if specifier, _ := variable.Imported(); specifier == "" {
			continue
		}
		for _, use := range variable.Uses {
			if !isHandedOn(use) || !ComesFromWebMCP(e, use) {
				continue
			}
			if function := e.Eval(use, e.Top); function.Type == dom.FunctionType && len(function.Node.Params()) > 0 {
				uses = append(uses, use)
			}
		}
	}
	return uses
}

// Unfollowed returns the files that a program uses in a way that isn't followed: the paths of the Vue and Svelte components that it
// renders by a function, and the stems of the imports that lead neither to a file nor to a package that the project declares.
func Unfollowed(project *source.Project, e *js.Evaluator, program *js.Program) (files []string) {
	isRendered := func(use *js.Node) bool {
		return slices.Contains([]string{"h", "createVNode", "createApp", "mount"}, use.Parent.CalleeName()) && use.Parent.Kid(1) == use
	}
	for _, variable := range program.Variables {
		specifier, name := variable.Imported()
		packageName, _ := splitSpecifier(specifier)
		switch isCandidate := name == "default" || name == mention.Stem(specifier); {
		case specifier == "" || project == nil:
		case slices.ContainsFunc(variable.Uses, isRendered):
			if file := e.Resolve(variable.Name, specifier); file != nil && !IsScript(file.Path) {
				files = append(files, file.Path)
			}
		case isCandidate && strings.Contains(specifier, "/") && specifier[0] != '.' && e.Resolve(variable.Name, specifier) == nil &&
			!installed.Declares(project, program.File.Path, packageName):
			files = append(files, mention.Stem(specifier))
		}
	}
	return files
}

func isHandedOn(use *js.Node) bool {
	switch user := use.Parent; user.Kind {
	case js.Call, js.New, js.Conditional, js.Assign:
		return user.Kids[0] != use
	case js.Member:
		return user.Text == "call" || user.Text == "apply" || user.Text == "bind"
	case js.Binary:
		return user.Text == "||" || user.Text == "??"
	default:
		return user.Kind == js.Slot
	}
}

// globalsOf returns the names under which a classic script gives others a function or an object.
func globalsOf(script *js.Program) (names []string) {
	for _, variable := range script.Variables {
		if init := variable.Name.Parent.Kid(1); init != nil && init.Kind != js.String && init.Kind != js.Number && init.Kind != js.Keyword {
			names = append(names, variable.Name.Text)
		}
	}
	script.Root.Walk(func(n *js.Node) bool {
		if n.Kind != js.Assign || n.Kids[0].Kind != js.Member {
			return true
		}
		// A namespace such as App.agent may be given its parts in any file.
		if n.Kids[0].Kids[0].IsWindow() || n.Kids[1].Has(func(n *js.Node) bool { return n.Is(js.Member, "registerTool") }) {
			names = append(names, n.Kids[0].Text)
		}
		return true
	})
	// The short names are a bundle's, and in every file.
	return slices.DeleteFunc(names, func(name string) bool { return len(name) < len("mcp") || script.File.IsMinified() })
}

// ComesFromWebMCP reports whether an expression starts with an import from a module that mentions WebMCP, or from a model.
// It parses no module but barrels, so it is cheap enough to ask of each call and each tag.
func ComesFromWebMCP(e *js.Evaluator, use *js.Node) bool { return comesFrom(e, use, mentionsWebMCP) }

// ComesFromTools is [ComesFromWebMCP] where the module may also only speak of tools.
func ComesFromTools(e *js.Evaluator, use *js.Node) bool { return comesFrom(e, use, SpeaksOfTools) }

// SpeaksOfTools reports whether a file, which may be nil, mentions WebMCP or has the words of one that wraps a wrapper.
func SpeaksOfTools(file *source.File) bool {
	return mentionsWebMCP(file) || file != nil && ascii.ContainsAnyOf(file.Text, "Tool(", "Tools(", "inputSchema")
}

func comesFrom(e *js.Evaluator, use *js.Node, isWanted func(*source.File) bool) bool {
	name := js.Follow(use)
	const longestChain = 128 // A builder's has two steps for each call.
	for range longestChain {
		if name.Kind == js.Member || name.Kind == js.Call || name.Kind == js.New {
			name = js.Follow(name.Kids[0])
		} else if holder, _ := js.HolderOf(name); holder != nil {
			name = js.Follow(holder)
		} else {
			break
		}
	}
	specifier, _ := e.ImportOf(name)
	if specifier == "" {
		return false
	}
	file := e.Resolve(name, specifier)
	if file != nil && !isWanted(file) && ascii.ContainsAnyOf(file.Text, "export *", "export {", "export{", "export*") {
		file = e.Origin(name).File
	}
	return isWanted(file)
}

func mentionsWebMCP(file *source.File) bool {
	return file != nil && (len(file.Mentions()) > 0 || mention.OfRegistering(file.Text))
}

// ImportsIn returns the paths of the files that a script seems to import, where it can't be parsed.
func ImportsIn(project *source.Project, file *source.File) (paths []string) {
	for _, after := range strings.Split(file.Text, "from ")[1:] {
		if line, _, _ := strings.Cut(after, "\n"); ascii.HasAnyPrefix(line, `"`, "'") {
			specifier, _, _ := strings.Cut(line[1:], line[:1])
			if found := Resolve(project, file.Path, specifier); found != "" {
				paths = append(paths, found)
			}
		}
	}
	return paths
}
