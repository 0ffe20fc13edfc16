package modules

import (
	"cmp"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// glob evaluates Vite's import.meta.glob, where that is eager and has one relative pattern.
func (h *host) glob(e *js.Evaluator, call *js.Node, env *js.Env) js.Value {
	arguments, from := e.Arguments(call, env), e.FileOf(call).Path
	pattern, options := arguments.Get("0"), arguments.Get("1")
	export := options.Get("import")
	if h.project == nil || pattern.Type != dom.StringType || !strings.HasPrefix(pattern.Text, "./") || strings.Contains(pattern.Text, "..") ||
		!options.Get("eager").Truthy() || options.Open != nil || options.Field("query") != nil || !export.Known() {
		return js.Value{}
	}
	if export.Type == dom.UndefinedType {
		export.Text = "*"
	}
	var modules []js.Field
	var visit func(folder string)
	visit = func(folder string) {
		for _, entry := range h.project.List(path.Join(path.Dir(from), folder)) {
			key := folder + "/" + entry.Name()
			name := path.Join(path.Dir(from), key)
			switch {
			case !e.Spend(1) || strings.HasPrefix(entry.Name(), "."):
			case entry.IsDir() && (strings.Contains(pattern.Text, "**") || strings.Count(key, "/") < strings.Count(pattern.Text, "/")):
				visit(key)
			case name != from && doublestar.MatchUnvalidated(pattern.Text[len("./"):], key[len("./"):]):
				value := e.ExportOf(h.project.File(name), export.Text, call)
				value.Node = cmp.Or(value.Node, call)
				modules = append(modules, js.Field{Key: key, Value: value, Span: call.Span})
			}
		}
	}
	if visit("."); !e.Spend(1) {
		return js.Value{}
	}
	return js.RecordOf(call, nil, modules)
}
