package template_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/testkit/agreetest"
	"github.com/toolform/toolform/schema"
)

var templates = flag.Int("templates", 400, "how many random templates to check")

// The data is three switches and a count, packed in a number below renderings.
const switches, renderings = 3, 8 * 3

// part is a piece of a Jinja template, with what it renders for each set of data.
type part struct {
	source   string
	rendered [renderings]string
}

func varying(source string, render func(data int) string) part {
	p := part{source: source}
	for data := range renderings {
		p.rendered[data] = render(data)
	}
	return p
}

func text(markup string) part { return varying(markup, func(int) string { return markup }) }

func join(parts ...part) part {
	var joined part
	for _, p := range parts {
		joined.source += p.source
		for data := range renderings {
			joined.rendered[data] += p.rendered[data]
		}
	}
	return joined
}

func choose(which int, yes, no part) part {
	source := fmt.Sprintf("{%% if s%d %%}%s{%% else %%}%s{%% endif %%}", which, yes.source, no.source)
	return varying(source, func(data int) string {
		if data>>which&1 == 1 {
			return yes.rendered[data]
		}
		return no.rendered[data]
	})
}

type generator struct{ *rand.Rand }

func (g generator) pick(options ...string) string { return options[g.IntN(len(options))] }

// attr is mostly absent or plain, and sometimes conditional or computed.
func (g generator) attr(name string, odds int, values ...string) part {
	written := func() part { return text(fmt.Sprintf(` %s="%s"`, name, g.pick(values...))) }
	switch roll := g.IntN(100); {
	case roll >= odds:
		return text("")
	case roll%8 == 1:
		return choose(g.IntN(switches), written(), text(""))
	case roll%8 == 2 && name != "name" && name != "id" && name != "for":
		return choose(g.IntN(switches), written(), written())
	}
	return written()
}

func (g generator) words() part {
	if g.IntN(5) == 0 {
		return varying("{{ count }}", func(data int) string { return fmt.Sprint(data / 8) })
	}
	return text(g.pick("", "A", " B ", "C d"))
}

func (g generator) control() part {
	name := text(` name="` + g.pick("a", "a", "b", "c", "") + `"`)
	common := join(name, g.attr("id", 30, "x", "y"), g.attr("required", 20, ""), g.attr("disabled", 12, ""),
		g.attr("toolparamdescription", 20, "", "P", "Q"))
	switch g.IntN(8) {
	case 0:
		option := func() part {
			return g.block(func() part {
				return join(text("<option"), g.attr("value", 50, "1", "2"), text(">"), g.words(), text("</option>"))
			})
		}
		return join(text("<select"), common, g.attr("multiple", 30, ""), text(">"), option(), option(), text("</select>"))
	case 1:
		return join(text("<button"), common, text("></button>"))
	case 2, 3, 4:
		return join(text(`<input type="`+g.pick("radio", "checkbox")+`"`), common, g.attr("value", 70, "1", "2"), text(">"))
	}
	return join(text("<input"), g.attr("type", 70, "hidden", "number", "range", "date", "radio", "file"), common,
		g.attr("min", 20, "1", "0.5"), g.attr("value", 20, "1.5", "2"), g.attr("readonly", 10, ""), text(">"))
}

// block sometimes puts what content makes in a conditional or a loop.
func (g generator) block(content func() part) part {
	switch g.IntN(10) {
	case 0:
		return choose(g.IntN(switches), content(), text(""))
	case 1:
		return choose(g.IntN(switches), content(), content())
	case 2:
		body := content()
		return varying("{% for i in range(count) %}"+body.source+"{% endfor %}", func(data int) string {
			return strings.Repeat(body.rendered[data], data/8)
		})
	}
	return content()
}

func (g generator) content(depth int) part {
	var all part
	for range 1 + g.IntN(2) {
		all = join(all, g.block(func() part { return g.element(depth) }))
	}
	return all
}

func (g generator) element(depth int) part {
	if depth == 0 {
		return g.control()
	}
	switch g.IntN(7) {
	case 0:
		return join(text("<label>"), g.words(), g.content(0), text("</label>"))
	case 1:
		return join(text("<label"), g.attr("for", 100, "x", "y"), text(">"), g.words(), text("</label>"), g.control())
	case 2:
		start := join(text("<fieldset"), g.attr("disabled", 15, ""), g.attr("toolparamdescription", 70, "F", "G"), text(">"))
		end := text("</fieldset>")
		if which := g.IntN(3 * switches); which < switches {
			start, end = choose(which, start, text("")), choose(which, end, text(""))
		}
		return join(start, g.content(depth-1), end)
	case 3:
		return g.content(depth - 1)
	}
	return g.control()
}

// The compiler's reading of plain HTML is tested against the browser, so it can stand in for it here.
func TestWhatIsKnownHoldsInEveryRendering(t *testing.T) {
	for seed := range uint64(*templates) {
		g := generator{rand.New(rand.NewPCG(seed, 0))}
		page := join(text(open), g.content(2), text("</form>"))
		source := agreetest.Compile(t, "page.j2", page.source)
		for i, markup := range page.rendered {
			if repeatsID(markup) || slices.Contains(page.rendered[:i], markup) {
				continue
			}
			tool := agreetest.Compile(t, "page.html", markup).Tools[0]
			agreetest.Check(t, source, schema.Array{schema.Object{}.With("name", schema.String("t")).With("title", schema.String("")).
				With("description", schema.String("d")).With("inputSchema", tool.InputSchema)})
			if t.Failed() {
				t.Fatalf("seed %d\n%s\nrendered as\n%s", seed, page.source, markup)
			}
		}
	}
}

// repeatsID reports whether a rendering breaks the one assumption made of it: that no two branches give one id at once.
func repeatsID(markup string) bool {
	return strings.Count(markup, ` id="x"`) > 1 || strings.Count(markup, ` id="y"`) > 1
}
