package component

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// This file has the components of packages that render one element, which gets their attributes and their content.

func isReka(name string) bool { return name == "reka-ui" || name == "radix-vue" }

// packageElement returns the element that a package's component renders, or "".
func packageElement(origin js.Origin, e *element, given props) string {
	has := func(isWanted func(name string) bool) bool {
		return given.open != nil || slices.ContainsFunc(given.list, func(p prop) bool {
			passes, known := p.value.Test()
			return isWanted(camelCase(p.Name)) && (passes || !known || p.value.Type == dom.StringType)
		})
	}
	isForText := func(name string) bool { return name == "alt" || name == "desc" || strings.HasPrefix(name, "title") }
	name := ""
	switch {
	case isIconSet(origin.Package) && e.SelfClosing && !has(isForText):
		return "svg"
	case has(func(name string) bool { return name == "asChild" || name == "child" }):
		return ""
	case isReka(origin.Package) && origin.Name == "Label", origin.Package == "bits-ui" && origin.Name == "Label.Root":
		name = "label"
	case isReka(origin.Package) && origin.Name == "Primitive":
		name = "div"
	}
	switch as := given.find("as"); {
	case name == "" || as == nil || as.value.Type == dom.UndefinedType || !isReka(origin.Package):
		return name
	case as.value.Type == dom.StringType && as.value.Text != "template":
		return as.value.Text
	}
	return ""
}

// isIconSet reports whether a package's components each render one drawing.
func isIconSet(name string) bool {
	return ascii.HasAnyPrefix(name,
		"lucide-vue-next", "lucide-svelte", "lucide-astro", "@lucide/", "@heroicons/vue", "@tabler/icons-", "@phosphor-icons/vue", "phosphor-svelte")
}

// packageProps returns the props that a package's type declares, or nil.
func packageProps(from, name string) []declaredProp {
	primitive := []declaredProp{{name: "asChild", isBoolean: true, castsEmpty: true}, {name: "as"}}
	switch {
	case isReka(from) && name == "PrimitiveProps":
		return primitive
	case isReka(from) && name == "LabelProps":
		return append(primitive, declaredProp{name: "for"})
	}
	return nil
}
