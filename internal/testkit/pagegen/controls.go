package pagegen

import "slices"

func (g *generator) formAttributes() []string {
	return []string{
		g.maybe(96, "toolname", g.toolName), g.maybe(96, "tooldescription", g.prose), g.maybe(20, "tooltitle", g.prose),
		g.flag(25, "toolautosubmit"), g.flag(5, "novalidate"), g.id(50),
	}
}

// common returns the attributes that any control may have.
func (g *generator) common(name string) []string {
	return []string{
		g.maybe(93, "name", func() string { return name }), g.id(35), g.maybe(8, "form", g.reference),
		g.flag(25, "required"), g.flag(6, "disabled"), g.flag(6, "readonly"),
		g.maybe(25, "toolparamdescription", g.prose), g.maybe(10, "aria-description", g.prose),
		g.maybe(8, g.word("aria-label title placeholder toolparamtitle name"), g.prose),
	}
}

func (g *generator) control(s scope) {
	switch roll := g.IntN(100); {
	case roll < 62:
		g.input(g.name(), g.inputType())
	case roll < 70:
		g.group()
	case roll < 84:
		g.selectElement()
	case roll < 90:
		g.element("textarea", g.text, append(g.common(g.name()), g.maybe(10, "pattern", g.pattern))...)
	case roll < 96 && !s.inButton:
		content := g.text
		if g.chance(15) {
			content = g.children(scope{depth: s.depth + 2, inForm: s.inForm, inline: true, inButton: true})
		}
		g.element("button", content, g.maybe(40, "name", g.name), g.id(15), g.flag(10, "disabled"))
	default:
		g.element(g.word("output output meter progress"), g.text, g.maybe(50, "name", g.name), g.id(30))
	}
}

func (g *generator) inputType() string {
	if g.chance(4) {
		return g.pick("", " text", "NUMBER", "Checkbox", "datetime", "number ", "RADIO", "wee\u212a")
	}
	return g.word("text text search email url tel password hidden hidden number number number number range range range " +
		"date month week time time datetime-local color checkbox checkbox radio file submit reset button image")
}

func (g *generator) input(name, kind string) {
	numeric, patterned := 5, 10
	switch kind {
	case "number", "range", "time", "datetime-local":
		numeric = 55
	case "text", "search", "email", "url", "tel", "password":
		patterned = 50
	}
	value := g.maybe(75, "value", g.value)
	if numeric > 5 {
		value = g.maybe(30, "value", g.number)
	}
	g.start("input", slices.Concat(g.common(name), []string{
		g.maybe(96, "type", func() string { return kind }), value,
		g.maybe(numeric, "min", g.number), g.maybe(numeric, "max", g.number), g.maybe(numeric, "step", g.step),
		g.maybe(patterned, "pattern", g.pattern), g.flag(5, g.word("multiple checked")),
	})...)
}

// group writes radios or checkboxes that share a name.
func (g *generator) group() {
	name, kind := g.name(), g.word("radio checkbox")
	g.times(1, 3, func() {
		if g.chance(50) {
			g.element("label", func() { g.input(name, kind); g.text() })
		} else {
			g.input(name, kind)
		}
	})
}

func (g *generator) selectElement() {
	options := func() { g.times(0, 2, g.option) }
	g.element("select", func() {
		g.times(0, 3, func() {
			switch g.IntN(12) {
			case 0, 1:
				g.element("optgroup", options, g.maybe(70, "label", g.prose), g.flag(20, "disabled"))
			case 2:
				g.start("hr")
			case 3:
				g.element(g.word("div span datalist"), options)
			default:
				g.option()
			}
		})
	}, append(g.common(g.name()), g.flag(30, "multiple"))...)
}

func (g *generator) option() {
	g.element("option", func() {
		g.times(0, 2, g.text)
		if g.chance(10) {
			g.element(g.word("b span script style"), g.text)
		}
	}, g.maybe(60, "value", g.value), g.maybe(10, "label", g.prose), g.flag(10, g.word("disabled selected hidden")))
}
