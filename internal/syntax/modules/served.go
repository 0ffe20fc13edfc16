package modules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// Served returns the file that a site serves at an absolute path, or "". The site's
// root is some folder above the file at from, and only one of them may have it.
func Served(project *source.Project, from, absolute string) string {
	var found []string
	first, _, _ := strings.Cut(path.Clean(absolute)[1:], "/")
	for folder := range source.Folders(from) {
		for _, served := range []string{"", "public", "static"} {
			name := path.Join(folder, served, absolute)
			if project.Has(path.Join(folder, cmp.Or(served, first))) && project.Has(name) && !slices.Contains(found, name) {
				found = append(found, name)
			}
		}
		if len(found) > 0 && IsOutputFolder(path.Base(folder)) || project.Has(path.Join(folder, "package.json")) {
			break
		}
	}
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// IsOutputFolder reports whether generators write their output to folders of this name.
func IsOutputFolder(name string) bool {
	return slices.Contains([]string{"dist", "_site", "public", "build", "out"}, strings.ToLower(name))
}

// fetch evaluates a plain request for one of the site's own JSON files.
func (h *host) fetch(e *js.Evaluator, call *js.Node, env *js.Env) js.Value {
	arguments := e.Arguments(call, env)
	address, method := arguments.Get("0"), e.Get(arguments.Get("1"), "method")
	if h.project == nil || address.Type != dom.StringType || method.Type != dom.UndefinedType ||
		!strings.HasSuffix(address.Text, ".json") || strings.Contains(address.Text, "//") || strings.Contains(address.Text, "..") {
		return js.Value{}
	}
	// A relative address starts from the page, which lies in the script's folder or in one above.
	file := h.project.File(Served(h.project, e.FileOf(call).Path, path.Join("/", address.Text)))
	if file == nil {
		return js.Value{}
	}
	return js.NativeOf(call, response{file})
}

// response is what a request for a JSON file gives.
type response struct{ file *source.File }

func (r response) Get(key string) js.Value {
	switch key {
	case "ok":
		return js.BooleanOf(nil, true)
	case "json":
		return js.NativeOf(nil, js.NativeFunc(func(e *js.Evaluator, call *js.Node, _ js.Value) js.Value {
			return e.ExportOf(r.file, "default", call)
		}))
	}
	return js.Value{}
}

func (response) Call(*js.Evaluator, *js.Node, js.Value) js.Value { return js.Value{} }
