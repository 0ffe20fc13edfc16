package jsx

import (
	"cmp"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// framework is the set of those that may render a file. They differ in what
// they make of booleans, so where they disagree the result is unknown.
type framework uint8

const (
	react framework = 1 << iota
	preact
	solid

	// Qwik, Vue, Hono and the rest render a bare attribute, as these two do.
	notReact     = preact | solid
	anyFramework = react | notReact
)

func frameworkOf(module string) framework {
	first, _, _ := strings.Cut(module, "/")
	switch {
	case first == "preact", first == "@preact":
		return preact
	case first == "solid-js", first == "@solidjs":
		return solid
	case first == "vue", first == "hono", first == "@builder.io" && strings.Contains(module, "qwik"), first == "@qwik.dev", first == "@stencil":
		return notReact
	case first == "next", first == "gatsby", first == "react", strings.HasPrefix(first, "react-"), strings.HasSuffix(module, "/react"):
		return react
	}
	return 0
}

// frameworksOf goes by the file's pragma, then by its imports, then by its spelling of attributes.
func frameworksOf(program *js.Program) framework {
	if _, after, found := strings.Cut(program.File.Text, "@jsxImportSource "); found {
		if named := frameworkOf(after[:max(strings.IndexAny(after, " *\r\n"), 0)]); named != 0 {
			return named
		}
	}
	var imported, spelt framework
	program.Root.Walk(func(n *js.Node) bool {
		switch {
		case n.Kind == js.Import:
			imported |= frameworkOf(n.Text)
		case n.Is(js.String, "use client"), n.Is(js.String, "use server"):
			spelt |= react
		case n.Kind == js.Attribute && (n.Text == "className" || n.Text == "htmlFor" || n.Text == "defaultValue" || n.Text == "defaultChecked"):
			spelt |= react
		case n.Is(js.Attribute, "class"), n.Is(js.Attribute, "for"):
			spelt |= notReact
		}
		return true
	})
	// Preact runs React's libraries too.
	return cmp.Or(imported&notReact, imported, spelt, anyFramework)
}

// renamedProps are the props that set an attribute of another name, or none.
var renamedProps = map[string]string{
	"htmlFor": "for", "className": "class", "httpEquiv": "http-equiv", "acceptCharset": "accept-charset",
	"defaultValue": "value", "defaultChecked": "checked",
	"key": "", "ref": "", "children": "", "dangerouslySetInnerHTML": "", "innerHTML": "", "suppressHydrationWarning": "",
}

// attrName returns the attribute that a prop sets, or "" if it sets none.
func attrName(prop string) string {
	if name, isListed := renamedProps[prop]; isListed {
		return name
	}
	name := strings.ToLower(strings.TrimPrefix(prop, "attr:"))
	if len(name) > len("on") && strings.HasPrefix(name, "on") {
		return ""
	}
	return name
}

// render returns the attribute that one framework makes of a prop with a known primitive value.
func (f framework) render(p *prop, name string) (text string, present bool) {
	value := p.value
	isBoolean := dom.BooleanProperty(name) != "" && (p.name == dom.BooleanProperty(name) || p.name == "defaultChecked")
	switch {
	case value.Nullish(), f == solid && strings.HasPrefix(p.name, "default"):
		return "", false
	case value.Type != dom.BooleanType:
		return value.Text, !isBoolean || value.Truthy() || f == solid
	case isBoolean, dom.BooleanProperty(name) != "" && f != react:
		return "", value.Truthy()
	case f == solid && p.bare:
		return "", true
	case ascii.HasAnyPrefix(name, "aria-", "data-"), name == "value", f == solid:
		return value.Text, true
	}
	return value.Text, f == preact && value.Truthy()
}
