// Package library knows what some packages register, render and return. No installed package is read. Each is
// known by a model: a small module, evaluated like any other, that does as much as decides a tool's schema.
// The tests hold each against what Chromium registers for the real package.
package library

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/library/i18n"
	"github.com/toolform/toolform/internal/syntax/library/installed"
	"github.com/toolform/toolform/internal/syntax/library/zod"
)

// models has a file for each package, named as it is imported.
//
//go:embed models
var models embed.FS

// Model returns the model of the package that a specifier names in a file, or nil.
//
// A free name in a model, such as unknown, is an unknown value. Three are functions: isKnown(value); initial(value),
// which is what state starts as; and choices(value), the list of what a value may be.
//
// Models import each other by the names of their packages. They can also import atLeast(major, minor) from
// "version:PACKAGE". It tells whether the project uses that version or a later one, and is unknown if that can't be told.
func Model(project *source.Project, from *source.File, specifier string) *source.File {
	name, isVersion := strings.CutPrefix(specifier, "version:")
	text := modelText(specifier)
	if isVersion && from.IsModel {
		text = versionModel(installed.Of(project, userOf(from), name))
	}
	if text == "" {
		return nil
	}
	// Each package of a workspace has versions, and so models, of its own.
	root := project.Nearest(userOf(from), "package.json")
	return project.Model(path.Join(path.Clean(root), "node_modules", specifier+".jsx"), text)
}

// userOf returns the path of a file or, for a model, of the package.json that it was chosen for.
func userOf(file *source.File) string {
	if root, _, _ := strings.Cut(file.Name, "node_modules/"); file.IsModel {
		return root + "package.json"
	}
	return file.Path
}

// modelText returns the code of a model, or "". A component's own module, such as
// "@mui/material/TextField", needs no file if the model of its package exports the component.
func modelText(specifier string) string {
	if text, err := fs.ReadFile(models, "models/"+specifier+".jsx"); err == nil {
		return string(text)
	}
	whole, name := path.Dir(specifier), path.Base(specifier)
	if _, err := fs.Stat(models, "models/"+whole+".jsx"); err != nil || name == strings.ToLower(name) {
		return ""
	}
	return fmt.Sprintf("export { %s as default } from %q; export * from %[2]q;", name, whole)
}

func versionModel(versions installed.Range) string {
	return fmt.Sprintf(`export function atLeast(major, minor = 0) {
  const version = major * %d + minor;
  return version <= %d ? true : version > %d ? false : unknown;
}`, installed.Minors, versions.Lowest, versions.Highest)
}

// Package returns a package that is implemented in Go, as a file imports it; or nil. A model's own exports come first.
func Package(project *source.Project, from *source.File, specifier string) js.Native {
	versions := func() installed.Range { return installed.Of(project, userOf(from), "zod") }
	switch specifier {
	case "toolform":
		if from.IsModel {
			return helpers()
		}
	case "zod":
		return zod.Package(versions())
	case "zod/v3":
		return zod.Package(installed.Range{Lowest: installed.V(3, 25), Highest: zod.Three.Highest})
	case "zod/v4":
		return zod.Package(versions().Within(zod.Four))
	case "zod-to-json-schema":
		return zod.Converter{}
	}
	return i18n.Package(project, userOf(from), specifier)
}

// Global returns the package whose export a framework imports by itself under a name, or "".
func Global(project *source.Project, from *source.File, name string) (specifier string) {
	if name == "useWebMCP" && installed.Declares(project, from.Path, "@vueuse/nuxt") {
		return "@vueuse/core"
	}
	return ""
}

// Call returns what a call gives whose function is neither declared nor imported, or the zero value.
func Call(project *source.Project, e *js.Evaluator, call *js.Node, env *js.Env) js.Value {
	return i18n.Call(project, e, call, env)
}
