package component

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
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
	case origin.Package == "vee-validate":
		name = map[string]string{"Form": "form", "Field": "input", "ErrorMessage": "span"}[origin.Name]
		if origin.Name != "Form" && !e.SelfClosing && given.find("as") == nil {
			return "" // It renders only its slot.
		}
	case has(func(name string) bool { return name == "asChild" || name == "child" }):
		return ""
	case isReka(origin.Package) && origin.Name == "Label", origin.Package == "bits-ui" && origin.Name == "Label.Root":
		name = "label"
	case isReka(origin.Package) && origin.Name == "Primitive":
		name = "div"
	}
	switch as := given.find("as"); {
	case name == "" || as == nil || as.value.Type == dom.UndefinedType || origin.Package == "bits-ui":
		return name
	case as.value.Type == dom.StringType && !slices.Contains([]string{"", "template"}, as.value.Text) && !isComponentName(as.value.Text):
		return as.value.Text
	}
	return ""
}

// withPackageState returns a part with what a package's component adds to its element from its own state.
func withPackageState(p *part, origin js.Origin) *part {
	if origin.Package != "vee-validate" {
		return p
	}
	changed, e := *p, *p.element
	switch changed.element = &e; origin.Name {
	case "Field":
		e.model, e.writesValue = &markup.Attr{Attr: dom.Attr{Span: p.span}}, true
	case "ErrorMessage":
		changed.children = []*part{{kind: ifPart, span: p.span, children: append([]*part{{kind: valuePart, span: p.span}}, p.children...)}}
	}
	return &changed
}

// comesFromCallOf reports whether a name is taken from the result of a package's function, as in const { a } = useForm().
func (r *renderer) comesFromCallOf(name *js.Node, from string) bool {
	if name.Binding == nil || name.Binding.Name.Parent.Kind != js.Property {
		return false
	}
	declarator := name.Binding.Name.Parent.Parent.Parent
	return declarator.Kind == js.Declarator && declarator.Kid(1) != nil && declarator.Kids[1].Kind == js.Call &&
		r.Origin(declarator.Kids[1].Kids[0]).Package == from
}

// isIconSet reports whether a package's components each render one drawing.
func isIconSet(name string) bool {
	return ascii.HasAnyPrefix(name,
		"lucide-vue-next", "lucide-svelte", "lucide-astro", "@lucide/", "@heroicons/vue",
		"@tabler/icons-", "@phosphor-icons/vue", "phosphor-svelte")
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
