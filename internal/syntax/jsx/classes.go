package jsx

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// certainClasses returns the classes that an unknown value is sure to list, if it is joined from parts.
func (b *builder) certainClasses(value js.Value) string {
	classes := strings.Fields(b.sketch(value))
	return strings.Join(slices.DeleteFunc(classes, func(class string) bool { return strings.Contains(class, unknownPart) }), " ")
}

const unknownPart = "\x00"

// sketch returns the text of a value, with unknownPart for each part that is unknown.
func (b *builder) sketch(value js.Value) string {
	const deepest = 4 * dom.MaxDepth
	b.depth++
	defer func() { b.depth-- }()
	n, env := value.Node, value.Env
	switch {
	case value.Primitive():
		return value.Text
	case n == nil || env == nil || b.depth > deepest || !b.Spend(1):
		return unknownPart
	}
	var parts []js.Value
	separator := ""
	switch receiver, method := n.Method(); {
	case n.Kind == js.Template, n.Is(js.Binary, "+"):
		for _, part := range n.Kids {
			parts = append(parts, b.Eval(part, env))
		}
	case method == "trim":
		parts = append(parts, b.Eval(receiver, env))
	case method == "join" && n.Kid(1).Is(js.String, " "):
		if list, filter := receiver.Method(); filter == "filter" && len(receiver.Kids) == 2 && receiver.Kids[1].IsGlobal("Boolean") {
			receiver = list
		}
		parts, separator = b.Eval(receiver, env).Items, " "
	default:
		return unknownPart
	}
	texts := make([]string, len(parts))
	for i, part := range parts {
		if !part.Optional && (separator == "" || part.Truthy()) {
			texts[i] = b.sketch(part)
		}
	}
	return strings.Join(texts, separator)
}
