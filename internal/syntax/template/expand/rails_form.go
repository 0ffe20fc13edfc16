package expand

import (
	"regexp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// builder is the form builder of Rails, the "f" of f.text_field.
type builder struct {
	*expander
	record
	// scope starts the name of each field, as "user" does in user[email]. It may be empty, or unknown.
	scope value
	// namespace starts each id.
	namespace value
	// hasRecord is set if the fields may show a record's values.
	hasRecord bool
}

func formWith(e *expander, c call) value {
	options := c.arg(0).asMapping()
	return e.railsForm(c, options.get("model"), options.get("scope"), options)
}

func formFor(e *expander, c call) value {
	if options := c.arg(1).asMapping(); c.arg(0).kind != text {
		return e.railsForm(c, c.arg(0), options.get("as"), options)
	}
	return e.railsForm(c, value{kind: null}, c.arg(0), c.arg(1).asMapping())
}

func formTag(e *expander, c call) value {
	given := attributes(textOf("method"), textOf("post"), textOf("action"), join(known(c.arg(0), c.arg(0).kind == text)))
	return known(e.formElement(given.merge(c.arg(1)), c.block), c.hasBlock())
}

func (e *expander) railsForm(c call, model, scope, options value) value {
	if !c.hasBlock() {
		return value{}
	}
	b := builder{expander: e, scope: scope.or(textOf("")), namespace: options.get("namespace"), hasRecord: isGiven(model) != no}
	if b.hasRecord {
		if b.record = e.recordOf(model); scope.isNil() {
			b.scope = known(textOf(strings.ReplaceAll(b.model, "/", "_")), b.model != "")
		}
	}
	given := attributes(textOf("method"), textOf("post"), textOf("action"), join(known(options.get("url"), options.get("url").kind == text)))
	own := options.filter(func(key string) bool { return slices.Contains([]string{"id", "class", "method", "data"}, key) })
	own.isOpen = false
	fields := b.value()
	settings := e.text("app/controllers/application_controller.rb") + e.text("config/application.rb")
	if !options.get("builder").isNil() || ascii.ContainsAnyOf(settings, "default_form_builder", "form_with_generates_ids = false") {
		fields = value{}
	}
	return e.formElement(given.merge(own).merge(options.get("html")), functionOf(func(call) value {
		if b.isGuessed && scope.isNil() {
			// The names may be others than they seem.
			return join(c.block.invoke(fields), value{isMarkup: yes})
		}
		return c.block.invoke(fields)
	}))
}

// formElement returns a form. A method that browsers lack is sent in a hidden input.
func (e *expander) formElement(options, content value) value {
	method := onText(strings.ToLower)(e, call{args: []value{options.get("method")}})
	if method.kind != text || method.text == "get" || method.text == "post" {
		return e.element("form", options.with("method", method), content)
	}
	return e.element("form", options.with("method", textOf("post")), functionOf(func(call) value {
		return join(e.hiddenInput(textOf("_method"), method, value{kind: mapping}), content.invoke())
	}))
}

// hiddenInput returns one that goes with a control of these options.
func (e *expander) hiddenInput(name, content, options value) value {
	shared := options.filter(func(key string) bool { return key == "disabled" || key == "form" })
	shared.isOpen = false
	return e.element("input", shared.merge(attributes(textOf("type"), textOf("hidden"), textOf("name"), name, textOf("value"), content)), value{})
}

func (b builder) value() value { return objectOf(b.method) }

func (b builder) method(c call) value {
	attribute := c.arg(0)
	if kind, isField := fieldTypes[c.name]; isField {
		return b.element("input", b.named(attribute, attributes(textOf("type"), textOf(kind)).merge(withRange(c.arg(1)))), value{})
	}
	switch c.name {
	case "object":
		return value{isMarkup: no, text: camelize(b.model) + ".object"}
	case "object_name":
		return b.scope
	case "field_id":
		return b.id(joinItems(b.expander, call{args: []value{listOf(c.args...), textOf("_")}}))
	case "field_name":
		return known(b.name(attribute), len(c.args) == 1)
	case "send", "public_send":
		if c = c.rest(); attribute.kind == text && attribute.text != c.name {
			c.name = attribute.text
			return b.method(c)
		}
	case "text_area", "textarea":
		return b.element("textarea", b.named(attribute, c.arg(1)), value{kind: null})
	case "label":
		return b.label(c)
	case "check_box", "checkbox":
		return b.checkBox(attribute, c.arg(1).asMapping(), c.arg(2), c.arg(3))
	case "radio_button":
		return b.element("input", b.choice("radio", attribute, c.arg(1), c.arg(2)), value{})
	case "select":
		choices := c.block.orElse(b.options(c.arg(1), true))
		return b.selectOf(attribute, choices, c.arg(2), c.arg(3))
	case "collection_select":
		return b.selectOf(attribute, b.options(b.pairs(c), false), c.arg(4), c.arg(5))
	case "collection_radio_buttons", "collection_check_boxes", "collection_checkboxes":
		return b.choices(c)
	case "fields_for":
		return b.fieldsFor(c)
	case "submit", "button":
		if attribute.isNil() || attribute.kind == mapping {
			c.args = []value{join(value{isMarkup: no})} // It says "Create" or "Update".
		}
		return railsHelpers[c.name+"_tag"](b.expander, c)
	}
	return value{isMarkup: yes}
}

func camelize(model string) string {
	return strings.ReplaceAll(capitalizeWords(strings.ReplaceAll(model, "_", " ")), " ", "")
}

func (b builder) name(attribute value) value {
	if b.scope.kind == text && b.scope.text == "" {
		return attribute
	}
	return b.concat(b.scope, textOf("["), attribute, textOf("]")).from(attribute)
}

var notInScopeID = pattern(`\]\[|[^-a-zA-Z0-9:.]`)

func (b builder) id(attribute value) value {
	scope := b.scope
	if scope.kind == text {
		scope = textOf(strings.TrimSuffix(notInScopeID().ReplaceAllString(scope.text, "_"), "_"))
	}
	for _, prefix := range []value{scope, b.namespace} {
		if prefix.isEmpty("") != yes {
			attribute = b.concat(prefix, textOf("_"), attribute)
		}
	}
	return attribute
}

// named returns a control's options with the name and the id that it gets unless it has them.
func (b builder) named(attribute, options value) value {
	options = options.asMapping()
	name := b.name(attribute)
	if isMultiple := isGiven(options.get("multiple")); isMultiple != no && !options.isOpen {
		name = known(b.concat(name, textOf("[]")), isMultiple == yes)
	}
	if options.index("index") >= 0 {
		name = value{}
	}
	id := b.id(attribute)
	if options.index("id") >= 0 && !b.namespace.isNil() {
		options = options.with("id", b.concat(b.namespace, textOf("_"), options.get("id")))
	}
	// Options that aren't known are trusted to leave the name, the id and the type alone, as a spread is.
	given := attributes(textOf("name"), name, textOf("id"), id)
	isOpen := options.isOpen
	options.isOpen = false
	given = given.merge(options)
	given.isOpen = isOpen
	return given
}

var notInValueID = pattern(`[^-\pL\pN\pM_]`)

// choiceKey returns an attribute with one of its values, as an id has them.
func (b builder) choiceKey(attribute, choice value) value {
	if choice = toString(b.expander, call{args: []value{choice}}); choice.kind == text {
		choice = textOf(strings.ToLower(notInValueID().ReplaceAllString(strings.NewReplacer(" ", "_", ".", "_").Replace(choice.text), "")))
	}
	return b.concat(attribute, textOf("_"), choice)
}

// choice returns the options of one radio or checkbox of a group.
func (b builder) choice(kind string, attribute, choice, options value) value {
	given := b.named(attribute, options).with("type", textOf(kind)).with("value", toString(b.expander, call{args: []value{choice}})).without("multiple")
	if options.asMapping().index("id") < 0 {
		return given.with("id", b.id(b.choiceKey(attribute, choice)))
	}
	return given
}

func (b builder) label(c call) value {
	attribute := c.arg(0)
	content, options := c.contentAndOptions(1)
	options = options.asMapping()
	target, key := attribute, attribute
	if options.index("value") >= 0 {
		target, key = b.choiceKey(attribute, options.get("value")), b.concat(attribute, textOf("."), options.get("value"))
	}
	switch caption := b.caption(key); {
	case c.hasBlock():
		content = c.block.invoke(objectOf(func(c call) value { return known(caption, c.name == "translation" || c.name == "to_s") }))
	case content.isEmpty(ascii.Spaces) == yes && options.index("value") >= 0 && !b.hasRecord:
		content = b.message("helpers.label." + b.scope.text + "." + key.text).or(onText(humanize)(b.expander, c.first()))
	case content.isEmpty(ascii.Spaces) == yes:
		content = caption
	}
	own := options.without("value")
	own.isOpen = false
	return b.element("label", attributes(textOf("for"), b.id(target)).merge(own), content)
}

var nestedScope = pattern(`\[(.*)_attributes\]\[\d+\]`)

// caption returns the text that a label has unless it is given one.
func (b builder) caption(key value) value {
	if key.kind != text || b.scope.kind != text {
		return value{isMarkup: no}
	}
	found := b.message(strings.ReplaceAll("helpers.label."+nestedScope().ReplaceAllString(b.scope.text, ".$1")+"."+key.text, "..", "."))
	if !b.hasRecord {
		return found.or(textOf(humanize(key.text))).from(key)
	}
	if b.model == "" {
		return found.or(value{isMarkup: no})
	}
	if attribute, choice, isChoice := strings.Cut(key.text, "."); isChoice {
		return found.or(b.message("helpers.label." + b.model + "." + key.text)).or(b.attributeName(b.model+"/"+attribute, textOf(choice))).from(key)
	}
	return found.or(b.message("helpers.label." + b.model + "." + key.text)).or(b.attributeName(b.model, key)).from(key)
}

func (b builder) checkBox(attribute, options, checked, unchecked value) value {
	checked = checked.or(textOf("1"))
	given := b.named(attribute, options).with("type", textOf("checkbox")).with("value", checked)
	if isGiven(options.get("multiple")) == yes {
		given = b.choice("checkbox", attribute, checked, options)
	}
	if unchecked.kind == undefined {
		unchecked = textOf("0")
	}
	return b.withHidden(given.get("name"), unchecked, options, b.element("input", given.without("include_hidden"), value{}))
}

// withHidden puts a hidden input before a control, so that something is sent even if nothing is chosen.
func (b builder) withHidden(name, content, options, control value) value {
	isWanted := isGiven(fetch(options, textOf("include_hidden"), booleanOf(true)))
	if isWanted != no && isGiven(content) != yes {
		isWanted = isGiven(content)
	}
	return b.capture(func() {
		b.writeIf(isWanted, func() { b.print(b.hiddenInput(name, content, options), true, markup.TextHole) })
		b.print(control, true, markup.MarkupHole)
	})
}

func (b builder) selectOf(attribute, choices, options, htmlOptions value) value {
	options, given := options.asMapping(), b.named(attribute, htmlOptions)
	// Among the other options, these go to the element only since Rails 7.1.
	for _, name := range []string{"required", "multiple", "size"} {
		if options.index(name) >= 0 && given.index(name) < 0 {
			given = b.named(attribute, htmlOptions.with(name, value{}))
		}
	}
	blank, prompt := options.get("include_blank"), options.get("prompt")
	if isRequired := isGiven(given.get("required")); isRequired != no && isGiven(blank) == no && isGiven(prompt) == no && isGiven(given.get("multiple")) == no {
		blank = known(booleanOf(given.get("size").or(integerOf(1)).text == "1"), isRequired == yes && given.get("size").isScalar())
	}
	// The prompt is shown only while nothing is chosen.
	isUnchosen := yes
	if options.index("selected") >= 0 {
		isUnchosen = options.get("selected").isEmpty(ascii.Spaces)
	} else if b.hasRecord {
		isUnchosen = b.hasNoValue(b.record, attribute.text)
	}
	control := b.element("select", given, functionOf(func(call) value {
		return b.capture(func() {
			if isGiven(prompt) != no {
				caption := b.message("helpers.select.prompt").or(textOf("Please select")).text
				b.writeIf(isUnchosen, func() { b.print(b.blankOption(prompt, caption), true, markup.TextHole) })
			}
			if choices.kind == object {
				choices = choices.invoke()
			}
			b.print(join(b.blankOption(blank, ""), choices), true, markup.TextHole)
		})
	}))
	if isGiven(given.get("multiple")) != yes {
		return control
	}
	return b.withHidden(given.get("name"), textOf(""), options, control)
}

// pairs returns the captions and values of a collection_ helper, which is given a method for each.
func (b builder) pairs(c call) value {
	c.block = functionOf(func(item call) value {
		apply := func(method value) value {
			return known(b.dispatch(call{name: method.text, style: expr.Method, args: item.args}), method.kind == text)
		}
		return listOf(apply(c.arg(3)), apply(c.arg(2)))
	})
	return mapItems(b.expander, call{args: []value{c.arg(1)}, block: c.block})
}

// choices is collection_radio_buttons and collection_check_boxes.
func (b builder) choices(c call) value {
	attribute, options := c.arg(0), c.arg(5).asMapping()
	kind, name := "radio", b.name(attribute)
	if c.name != "collection_radio_buttons" {
		kind, name, options = "checkbox", b.concat(name, textOf("[]")), options.with("multiple", booleanOf(true))
	}
	one := func(pair value) {
		caption, choice := b.member(pair, integerOf(0)), b.member(pair, integerOf(1))
		item := objectOf(func(c call) value {
			switch c.name {
			case "label":
				return b.element("label", attributes(textOf("for"), b.id(b.choiceKey(attribute, choice))).merge(c.arg(0)), c.block.orElse(caption))
			case "radio_button", "check_box", "checkbox":
				return b.element("input", b.choice(kind, attribute, choice, options.merge(c.arg(0))), value{})
			}
			return map[string]value{"text": caption, "value": choice}[c.name]
		})
		if c.hasBlock() {
			b.print(c.block.invoke(item), true, markup.MarkupHole)
		} else {
			b.print(join(item.member(call{name: "radio_button"}), item.member(call{name: "label"})), true, markup.MarkupHole)
		}
	}
	return b.withHidden(name, textOf(""), c.arg(4).asMapping(), b.capture(func() {
		pairs := b.pairs(c)
		for _, pair := range pairs.items {
			one(pair)
		}
		if pairs.kind != list {
			b.writeIsland(b.tag, "", source.Span{}, markup.Opens("", markup.LoopBlock)...)
			one(b.fresh())
			b.writeIsland(b.tag, "", source.Span{}, markup.Closes("")...)
		}
	}))
}

// fieldsFor names its fields after the association if the model accepts nested attributes for it.
func (b builder) fieldsFor(c call) value {
	name := c.arg(0)
	inner := builder{expander: b.expander, namespace: b.namespace, scope: b.name(name), hasRecord: len(c.args) > 1}
	if name.kind != text || !c.hasBlock() || c.option("index").kind != undefined {
		return value{}
	}
	if inner.hasRecord {
		inner.record = b.recordOf(c.arg(1))
	}
	if !b.hasRecord {
		return c.block.invoke(inner.value())
	}
	file := b.modelFile(b.model)
	if file == nil {
		return value{}
	}
	quoted := regexp.QuoteMeta(name.text)
	if regexp.MustCompile(`accepts_nested_attributes_for.*:` + quoted + `\b|\b` + quoted + `_attributes\b`).MatchString(file.Text) {
		// A list of records gives numbered fields for each.
		if b.modelFile(name.text) == nil {
			return value{}
		}
		inner.scope, inner.hasRecord, inner.model = b.name(b.concat(name, textOf("_attributes"))), true, name.text
	}
	return c.block.invoke(inner.value())
}
