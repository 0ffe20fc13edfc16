package expand

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// This file has the helpers of Rails that make one element, as far as they bear on a tool.

// fieldTypes has the type of the input that each helper makes.
var fieldTypes = map[string]string{
	"text_field": "text", "email_field": "email", "password_field": "password", "number_field": "number", "range_field": "range",
	"telephone_field": "tel", "phone_field": "tel", "url_field": "url", "search_field": "search", "color_field": "color",
	"date_field": "date", "time_field": "time", "datetime_field": "datetime-local", "datetime_local_field": "datetime-local",
	"month_field": "month", "week_field": "week", "hidden_field": "hidden", "file_field": "file",
}

// attributes returns a mapping of names and values, which alternate.
func attributes(namesAndValues ...value) value {
	all := value{kind: mapping}
	for pair := range slices.Chunk(namesAndValues, 2) {
		all = all.with(pair[0].text, pair[1])
	}
	return all
}

// element returns an element as Rails writes it. Content that is a function is its block.
func (e *expander) element(name string, options, content value) value {
	options = options.asMapping()
	all := value{kind: mapping, isOpen: options.isOpen}
	for i, key := range options.keys {
		item := options.items[i]
		switch {
		case item.kind == mapping && (key.text == "data" || key.text == "aria"):
			for j, inner := range item.keys {
				all = all.with(key.text+"-"+strings.ReplaceAll(inner.text, "_", "-"), item.items[j])
			}
		case dom.BooleanProperty(key.text) == "":
			all = all.with(key.text, item)
		case isGiven(item) == yes:
			all = all.with(key.text, key.from(item))
		case item.holds(isGiven) == maybe:
			all = all.with(key.text, value{}.from(item))
		}
	}
	return e.capture(func() {
		e.writeText("<"+name, source.Span{})
		e.printAttributes(all, true, func(v value) verdict { return v.isAmong(undefined, null).not() })
		e.writeText(">", source.Span{})
		if markup.IsVoid(name) {
			return
		}
		if content.kind == object {
			content = content.invoke()
		}
		e.print(content, true, markup.TextHole)
		e.writeText("</"+name+">", source.Span{})
	})
}

// contentAndOptions returns the arguments from i on of a helper whose content is either its block or the first of them.
func (c call) contentAndOptions(i int) (content, options value) {
	switch {
	case c.hasBlock():
		return c.block, c.options().merge(known(c.arg(i), c.arg(i).kind == mapping).orElse(value{kind: mapping}))
	case c.arg(i).kind == mapping:
		return value{kind: null}, c.arg(i)
	}
	return c.arg(i), c.arg(i + 1)
}

var elementName = pattern(`^[a-z][a-z0-9-]*$`)

func contentTag(e *expander, c call) value {
	content, options := c.contentAndOptions(1)
	if c.arg(0).kind != text || !elementName().MatchString(c.arg(0).text) {
		return value{}
	}
	return e.element(c.arg(0).text, options, content)
}

// tagBuilder is tag.div and its kin, or tag(:input).
func tagBuilder(e *expander, c call) value {
	if len(c.args) > 0 {
		return known(contentTag(e, c), markup.IsVoid(c.arg(0).text))
	}
	return objectOf(func(c call) value {
		if c.name == "attributes" {
			tag := e.element("input", c.arg(0), value{})
			tag.parts = tag.parts[1 : len(tag.parts)-1]
			return tag
		}
		c.args = append([]value{textOf(strings.ReplaceAll(c.name, "_", "-"))}, c.args...)
		return contentTag(e, c)
	})
}

func linkTo(e *expander, c call) value {
	return e.element("a", value{kind: mapping}, c.block.orElse(c.arg(0)))
}

func fieldSetTag(e *expander, c call) value {
	return e.element("fieldset", c.arg(1), functionOf(func(call) value {
		if c.arg(0).isNil() {
			return c.block.invoke()
		}
		return join(e.element("legend", value{kind: mapping}, c.arg(0)), c.block.invoke())
	}))
}

var notInID = pattern(`[^-a-zA-Z0-9:.]`)

// idOf returns the id that Rails makes of a name.
func (e *expander) idOf(name value) value {
	if name.kind == unknown {
		return name
	}
	return onText(func(s string) string { return notInID().ReplaceAllString(strings.ReplaceAll(s, "]", ""), "_") })(e, call{args: []value{name}})
}

func (e *expander) nameAndID(name value) value {
	return attributes(textOf("name"), name, textOf("id"), e.idOf(name))
}

// withRange turns the option "in" or "within" into the limits of a number.
func withRange(options value) value {
	numbers := options.get("in").or(options.get("within"))
	if options = options.without("in", "within"); numbers.isNil() || options.isOpen {
		return options
	}
	return options.with("min", numbers.firstOr(value{})).with("max", reverse(nil, call{args: []value{numbers}}).firstOr(value{}))
}

func fieldTag(e *expander, c call) value {
	given := e.nameAndID(c.arg(0)).with("type", textOf(fieldTypes[strings.TrimSuffix(c.name, "_tag")]))
	if c.name == "file_field_tag" {
		return e.element("input", given.merge(c.arg(1)), value{})
	}
	return e.element("input", given.with("value", c.arg(1)).merge(withRange(c.arg(2))), value{})
}

func textAreaTag(e *expander, c call) value {
	return e.element("textarea", e.nameAndID(c.arg(0)).merge(c.arg(2)), value{kind: null})
}

func labelTag(e *expander, c call) value {
	content, options := c.contentAndOptions(1)
	target := e.idOf(c.arg(0))
	if c.arg(0).isNil() || c.arg(0).kind == mapping {
		target = value{kind: null}
	}
	return e.element("label", attributes(textOf("for"), target).merge(options), content.or(onText(humanize)(e, c.first())))
}

func checkableTag(e *expander, c call) value {
	options := c.options()
	if len(c.args) > 3 {
		options = c.args[3].asMapping()
	}
	c.named = value{}
	given := e.nameAndID(c.arg(0)).with("type", textOf("checkbox")).with("value", c.arg(1).or(textOf("1"))).with("checked", c.arg(2))
	if c.name == "radio_button_tag" {
		given = given.with("type", textOf("radio")).with("id", e.concat(e.idOf(c.arg(0)), textOf("_"), e.idOf(toString(e, c.rest()))))
	}
	return e.element("input", given.merge(options), value{})
}

func submitTag(e *expander, c call) value {
	caption, options := c.contentAndOptions(0)
	given := attributes(textOf("type"), textOf("submit"), textOf("name"), textOf("commit"), textOf("value"), caption.or(textOf("Save changes")))
	return e.element("input", given.merge(options), value{})
}

func buttonTag(e *expander, c call) value {
	content, options := c.contentAndOptions(0)
	return e.element("button", attributes(textOf("name"), textOf("button"), textOf("type"), textOf("submit")).merge(options), content.or(textOf("Button")))
}

func (e *expander) option(choice, caption value) value {
	return e.element("option", attributes(textOf("value"), choice), caption)
}

// blankOption returns the first option that include_blank or prompt asks for, with a caption for when it gives none.
func (e *expander) blankOption(asked value, caption string) value {
	switch isGiven(asked) {
	case no:
		return textOf("")
	case maybe:
		return value{}
	default:
		if asked.kind == boolean {
			asked = textOf(caption)
		}
		return e.option(textOf(""), asked)
	}
}

func selectTag(e *expander, c call) value {
	options, name := c.arg(2).asMapping(), c.arg(0)
	given := e.nameAndID(name)
	if options.get("multiple").text == "true" && !strings.HasSuffix(name.text, "[]") {
		given = given.with("name", e.concat(name, textOf("[]")))
	}
	choices := join(e.blankOption(options.get("prompt"), "true"), e.blankOption(options.get("include_blank"), ""), c.arg(1))
	return e.element("select", given.merge(options.without("prompt", "include_blank")), choices)
}

func optionsForSelect(e *expander, c call) value { return e.options(c.arg(0), true) }

// options returns the options for a list of choices, each a value or a caption and a value, or for groups of those.
func (e *expander) options(choices value, mayGroup bool) value {
	if choices.kind == rendered || choices.kind == joined || choices.isNil() {
		return choices
	}
	all := entries(e, call{args: []value{choices}})
	if all.kind != list {
		return value{}
	}
	return e.capture(func() {
		for _, choice := range all.items {
			parts := slices.DeleteFunc(slices.Clone(choice.flat(list)), func(part value) bool { return part.kind == mapping })
			var option value
			switch last := len(parts) - 1; {
			case last < 0, choice.kind == unknown:
			case parts[last].kind != list:
				option = e.option(toString(e, call{args: parts[last:]}), parts[0])
			case mayGroup:
				option = e.element("optgroup", attributes(textOf("label"), parts[0]), e.options(parts[last], false))
			}
			e.print(option, true, markup.TextHole)
		}
	})
}
