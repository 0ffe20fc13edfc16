// Package modules follows the imports of scripts to the files of their project, as bundlers do,
// and to toolform's own models of the packages that it knows. No installed package is read.
package modules

import (
	"path"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/source/mention"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/memo"
	"github.com/toolform/toolform/internal/syntax/html"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/library"
)

// IsScript reports whether a path names a file of code. Type declarations hold none.
func IsScript(name string) bool {
	switch extension := strings.ToLower(path.Ext(name)); extension {
	case ".js", ".jsx", ".mjs", ".cjs", ".tsx":
		return true
	case ".ts", ".mts", ".cts":
		return !strings.EqualFold(path.Ext(name[:len(name)-len(extension)]), ".d")
	}
	return false
}

// DialectsOf returns those that a file of code may be written in.
func DialectsOf(name string) []js.Dialect {
	switch strings.ToLower(path.Ext(name)) {
	case ".ts", ".mts", ".cts":
		return []js.Dialect{js.Types}
	case ".tsx":
		return []js.Dialect{js.Types | js.JSX}
	}
	// Flow's annotations read as TypeScript's.
	return []js.Dialect{js.JSX, js.Types | js.JSX}
}

// Parse parses a file of code in the dialect that its name gives.
func Parse(file *source.File) (*js.Program, error) {
	return js.Parse(js.Source{File: file, Span: source.Span{End: len(file.Text)}, Directive: html.Directive}, DialectsOf(file.Name)...)
}

// Program returns the shared parse of the script or the JSON file at a path, or nil.
func Program(project *source.Project, path string) *js.Program {
	return parseOnce(project, project.File(path))
}

func parseOnce(project *source.Project, file *source.File) *js.Program {
	if file == nil {
		return nil
	}
	return source.Derive(project, file.Path+"\x00"+file.Name, func() (program *js.Program) {
		// What a module that can't be parsed exports is unknown.
		if strings.HasSuffix(file.Name, ".json") {
			program, _ = js.ParseJSON(file)
		} else if IsScript(file.Name) {
			program, _ = Parse(file)
		}
		return program
	})
}

// Evaluator returns an evaluator for a program, which follows its imports.
func Evaluator(project *source.Project, program *js.Program) *js.Evaluator {
	return js.NewEvaluator(program, Host(project))
}

// Host returns what lets one evaluator follow imports.
func Host(project *source.Project) js.Host { return &host{project: project} }

type host struct {
	project  *source.Project
	resolved memo.Map[request, *source.File]
	packages memo.Map[request, js.Native]
}

// request is a specifier, with the file that it is written in.
type request struct {
	from      *source.File
	specifier string
}

func (h *host) Resolve(from *source.File, specifier string) *source.File {
	return h.resolved.Get(request{from, specifier}, func() *source.File {
		if !from.IsModel {
			if file := h.project.File(Resolve(h.project, from.Path, specifier)); file != nil {
				return file
			}
		}
		return library.Model(h.project, from, specifier)
	})
}

func (h *host) Parse(file *source.File) *js.Program { return parseOnce(h.project, file) }

func (h *host) Global(from *source.File, name string) (specifier, export string) {
	if from.IsModel {
		return "", ""
	}
	if specifier, export = AutoImport(h.project, from.Path, name); specifier != "" {
		return specifier, export
	}
	return library.Global(h.project, from, name), name
}

// changerPaths is the type under which a project keeps what it has found for [host.Changers].
type changerPaths []string

func (h *host) Changers(module *source.File, export string) (files []*source.File) {
	project := h.project
	if project == nil || project.Changers == nil || module.IsModel {
		return nil
	}
	folder := path.Clean(project.Nearest(module.Path, "package.json"))
	// A whole module is imported under its stem too.
	for _, key := range []string{export, mention.Stem(module.Path)} {
		for _, name := range source.Derive(project, folder+"\x00"+key, func() changerPaths { return project.Changers(folder, key) }) {
			if file := project.File(name); file != nil && !IsTest(name) && (key == export || export == "default" || strings.Contains(file.Text, "."+export)) {
				files = append(files, file)
			}
		}
	}
	return files
}

func (h *host) Package(from *source.File, specifier string) js.Native {
	return h.packages.Get(request{from, specifier}, func() js.Native { return library.Package(h.project, from, specifier) })
}

func (h *host) Call(e *js.Evaluator, call *js.Node, env *js.Env) js.Value {
	if receiver, method := call.Method(); method == "glob" && receiver.Is(js.Member, "meta") {
		return h.glob(e, call, env)
	}
	if call.Kids[0].IsGlobal("fetch") {
		return h.fetch(e, call, env)
	}
	return library.Call(h.project, e, call, env)
}

// IsTest reports whether a file is named as tests are.
func IsTest(file string) bool {
	name := path.Base(file)
	stem := strings.TrimSuffix(name, path.Ext(name))
	return strings.HasPrefix(stem, "test_") || strings.Contains("/"+file, "/__tests__/") ||
		ascii.HasAnySuffix(stem, ".test", ".spec", ".cy", "_test", "_spec", "Test", "Tests")
}
