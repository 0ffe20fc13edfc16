package pagegen

import (
	"math/rand/v2"
	"slices"
	"strings"
)

type generator struct {
	*rand.Rand
	page Page
}

// scope is what the open elements allow inside them.
type scope struct {
	depth    int
	inForm   bool
	inline   bool // only phrasing content
	inButton bool
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// word picks from a list that is separated by spaces.
func (g *generator) word(list string) string { return g.pick(strings.Fields(list)...) }

func (g *generator) times(low, high int, do func()) {
	for range low + g.IntN(high-low+1) {
		do()
	}
}

func (g *generator) write(text string) { g.page = append(g.page, Token{Text: text}) }

// start writes a start tag. Empty attributes are left out.
func (g *generator) start(name string, attributes ...string) {
	if g.chance(3) {
		name = strings.ToUpper(name)
	}
	attributes = slices.DeleteFunc(attributes, func(attribute string) bool { return attribute == "" })
	g.Shuffle(len(attributes), func(i, j int) { attributes[i], attributes[j] = attributes[j], attributes[i] })
	g.page = append(g.page, Token{Text: name, IsStart: true, Attributes: attributes})
}

func (g *generator) element(name string, content func(), attributes ...string) {
	g.start(name, attributes...)
	content()
	g.write("</" + name + ">")
}

func (g *generator) document() {
	if g.chance(70) {
		g.write("<!doctype html>")
	}
	g.times(1, 3, func() {
		g.times(0, 1, func() { g.node(scope{depth: 2}) })
		g.form(scope{})
	})
	g.times(0, 2, func() { g.node(scope{depth: 2}) })
}

func (g *generator) form(s scope) {
	s.inForm = true
	g.element("form", func() { g.times(1, 7, func() { g.node(s) }) }, g.formAttributes()...)
}

func (g *generator) children(s scope) func() {
	s.depth++
	return func() { g.times(1, 3, func() { g.node(s) }) }
}

func (g *generator) node(s scope) {
	roll := g.IntN(100)
	switch {
	case roll < 45 || s.depth > 3:
		g.control(s)
	case roll < 52:
		g.text()
	case roll < 68:
		g.label(s)
	case roll < 73:
		s.inline = true
		g.element(g.word("span b i em font small x-field object ruby"), g.children(s), g.id(8), g.flag(10, "hidden"))
	case roll < 75:
		g.oddity(s)
	case s.inline:
		g.group()
	default:
		g.block(s)
	}
}

func (g *generator) block(s scope) {
	roll := g.IntN(100)
	switch {
	case roll < 35:
		g.fieldset(s)
	case roll < 48:
		g.element(g.word("div section details dialog center"), g.children(s), g.id(8), g.flag(10, "inert"))
	case roll < 53:
		s.inline = true
		g.element(g.word("p h2 pre"), g.children(s))
	case roll < 57:
		g.element("ul", func() { g.times(1, 2, func() { g.element("li", g.children(s)) }) })
	case roll < 70:
		g.table(s)
	case roll < 80:
		g.shadowHost(s)
	case roll < 90 && !s.inForm:
		s.depth++
		g.form(s)
	default:
		g.group()
	}
}

func (g *generator) fieldset(s scope) {
	g.element("fieldset", func() {
		g.times(1, 3, func() {
			switch g.IntN(4) {
			case 0:
				g.element("legend", g.children(scope{depth: s.depth + 1, inForm: s.inForm, inline: true}))
			case 1:
				g.group()
			default:
				g.children(s)()
			}
		})
	}, g.flag(25, "disabled"), g.maybe(50, "toolparamdescription", g.prose), g.maybe(15, "name", g.name),
		g.id(5), g.maybe(5, "form", g.reference))
}

func (g *generator) table(s scope) {
	s.depth++
	row := func() { g.times(1, 2, func() { g.element(g.word("td td th"), g.children(s)) }) }
	rows := func() { g.times(1, 2, func() { g.element("tr", row) }) }
	g.element("table", func() {
		if g.chance(15) {
			g.element("caption", g.children(s))
		}
		if g.chance(50) {
			g.element("tbody", rows)
		} else {
			rows()
		}
	})
}

func (g *generator) shadowHost(s scope) {
	g.element(g.word("div div span x-card section fieldset"), func() {
		g.times(1, 1+g.IntN(5)/4, func() {
			g.element("template", func() {
				if !s.inForm && g.chance(60) {
					g.form(scope{depth: s.depth + 2})
				}
				g.children(s)()
				if g.chance(30) {
					g.element("slot", g.text)
				}
			}, g.attribute("shadowrootmode", g.word("open open closed OPEN none")))
		})
		g.times(0, 1, g.children(s))
	}, g.id(8))
}

// oddity writes an element that hides its content from the parser or the form.
func (g *generator) oddity(s scope) {
	s.inline = true
	switch g.IntN(7) {
	case 0:
		g.element("template", g.children(s))
	case 1:
		g.element("datalist", func() { g.option(); g.input(g.name(), "text") })
	case 2:
		g.element(g.word("script style noscript"), func() { g.write(`/* <input name="raw"> */`) })
	case 3:
		g.write(`<!-- <input name="comment"> -->`)
	case 4:
		g.element("svg", func() { g.element("title", g.text); g.element("foreignObject", g.children(s)) })
	case 5:
		g.element("math", func() { g.element("mtext", g.children(s)) })
	default:
		g.start(g.word("br img wbr"), g.maybe(30, "name", g.name), g.id(20))
	}
}

func (g *generator) label(s scope) {
	s.inline = true
	s.depth++
	g.element("label", func() {
		g.times(0, 1, g.text)
		g.times(0, 2, func() { g.node(s) })
		g.times(0, 1, g.text)
	}, g.maybe(45, "for", g.reference), g.id(3))
}

func (g *generator) text() { g.write(strings.ReplaceAll(g.prose(), "<", "&lt;")) }

// damage breaks the page's nesting in a few places.
func (g *generator) damage() {
	g.times(1, 6, func() {
		at := g.IntN(len(g.page))
		token := g.page[at]
		switch roll := g.IntN(100); {
		case roll < 25:
			g.page = slices.Delete(g.page, at, at+1)
		case roll < 45:
			g.page = slices.Delete(g.page, at, at+1)
			g.page = slices.Insert(g.page, g.IntN(len(g.page)+1), token)
		default:
			tail := slices.Clone(g.page[at:])
			g.page = g.page[:at]
			g.strayTags()
			g.page = append(g.page, tail...)
		}
		if len(g.page) == 0 {
			g.strayTags()
		}
	})
}

func (g *generator) strayTags() {
	const names = "form form div div p p b b i a a nobr span label label fieldset legend table table tr td tbody caption colgroup " +
		"select option optgroup button li h2 object template svg math body html"
	switch roll := g.IntN(100); {
	case roll < 10:
		g.start(g.word("table table tr div b"))
		g.start("form", g.formAttributes()...)
	case roll < 20:
		g.start("form", g.formAttributes()...)
	case roll < 60:
		g.start(g.word(names))
	default:
		g.write("</" + g.word(names) + ">")
	}
}
