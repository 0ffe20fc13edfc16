package expand

import (
	"path"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// component renders a Blade component. It has the component's name, and its attributes as readAttributes gives them.
func component(e *expander, c call) value {
	name := c.arg(0).text
	data, bag := e.attributesOf(c.node.Kids[1], c.arg(1))
	if chosen := data.get("component"); name == "dynamic-component" && chosen.kind == text {
		name, data, bag = chosen.text, data.without("component"), bag.without("component")
	}
	name = strings.ReplaceAll(name, ".", "/")
	slots, areKnown := e.slotsOf(e.tag)
	view := e.find("components/"+name+".blade.php", "components/"+name+"/index.blade.php", "components/"+name+"/"+path.Base(name)+".blade.php")
	class := e.classOf(name)
	if class != nil {
		view = nil
		if found := viewOfClass().FindAllStringSubmatch(class.Text, -1); len(found) == 1 && found[0][2] == ")" {
			view = e.included(class, found[0][1])
		}
	}
	if !areKnown {
		return value{}
	}
	around := e.scope
	return e.follow(callee{template: e.load(view), isIsolated: true, hasArguments: len(bag.keys) > 0, bind: func() {
		e.isOpen = bag.isOpen || class != nil
		if around.holder(givenData) != nil {
			e.declare(outerData, around.holder(givenData).variables[givenData])
		}
		e.declare(givenData, e.lookUpSet(outerData).merge(data))
		if class != nil {
			data, bag = e.construct(class, data, bag)
		}
		e.declareAll(data.merge(slots).with("attributes", bag))
	}})
}

// givenData names the variable that has what a component and those around it were given, and outerData that of those around it.
const givenData, outerData = "given data", "outer data"

// lookUpSet returns a variable that is undefined unless a scope has it.
func (e *expander) lookUpSet(name string) value {
	if e.scope.holder(name) == nil {
		return value{kind: undefined}
	}
	return e.lookUp(name)
}

// attributesOf returns a component's variables, and its bag of attributes, in which the values are escaped.
func (e *expander) attributesOf(written *expr.Node, given value) (data, bag value) {
	data, bag = value{kind: mapping}, value{kind: mapping, isBag: true}
	for i, key := range given.keys {
		name, isBound := strings.CutPrefix(key.text, ":")
		item := given.items[i]
		if key.text == ":attributes" {
			continue
		}
		if data = data.with(camel(name), item); isBound {
			item = escape(e, call{name: "@escape", args: []value{item}})
		} else if item.kind == unknown {
			item = join(item)
		}
		bag = bag.with(name, item)
	}
	handedOn := given.get(":attributes")
	if handedOn.isNil() {
		return data, bag
	}
	// Of several spreads, only the last has been kept.
	isSpread := func(pair *expr.Node) bool { return pair.Kids[0].Text == ":attributes" }
	if !handedOn.isBag || len(slices.DeleteFunc(slices.Clone(written.Kids), isSpread)) < len(written.Kids)-1 {
		handedOn = value{kind: mapping, isOpen: true}
	}
	bag = bag.merge(handedOn)
	for i, key := range handedOn.keys {
		if data.index(camel(key.text)) < 0 {
			data = data.with(camel(key.text), handedOn.items[i])
		}
	}
	return data, bag
}

func camel(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' })
	for i := 1; i < len(words); i++ {
		words[i] = capitalize(words[i])
	}
	return strings.Join(words, "")
}

// slotsOf returns the slots of a component's tag. Each is rendered when it is first used, when it is known whether that is in a form.
func (e *expander) slotsOf(tag *statement) (slots value, areKnown bool) {
	home := e.frame
	slotOf := func(body []*statement) value {
		var output *value
		return value{kind: deferred, member: func(call) value {
			if output == nil {
				output = &value{isMarkup: yes}
				inner := home
				// Its components are inside this one, as far as @aware is concerned.
				inner.scope = e.newScope(home.scope, false)
				inner.scope.variables[givenData] = e.lookUpSet(givenData)
				e.inFrame(inner, func() { *output = e.capture(func() { e.run(body) }).trimmed(true) })
			}
			return *output
		}}
	}
	var rest []*statement
	slots = value{kind: mapping}
	for _, s := range tag.body {
		switch {
		case s.kind == blockStatement && s.name != "":
			slots = slots.with(camel(s.name), slotOf(s.body))
		case s.kind == blockStatement, s.written == nil && ascii.ContainsAnyOf(e.template.slice(s.fullSpan()), "<x-slot", "@slot"):
			return value{}, false
		default:
			rest = append(rest, s)
		}
	}
	return slots.with("slot", slotOf(rest)), true
}

// declared returns the names and the defaults in the argument of @props or @aware.
func declared(list value) value {
	all := value{kind: mapping}
	for i, key := range list.asMapping().keys {
		if key.kind == number {
			all = all.with(list.items[i].text, value{kind: undefined})
		} else {
			all = all.with(key.text, list.items[i])
		}
	}
	return all
}

// props takes a component's props out of its attributes, and gives them their defaults.
func props(e *expander, c call) value {
	defaults, bag := declared(c.arg(0)), e.lookUp("$attributes")
	if !c.arg(0).isCollection() {
		e.isOpen = true
		e.declare("$attributes", value{})
		return value{}
	}
	isProp := func(key string) bool {
		return defaults.index(key) >= 0 || strings.Contains(key, "-") && defaults.index(camel(key)) >= 0
	}
	for i, key := range defaults.keys {
		given := e.lookUpSet("$" + key.text)
		if given.isNil() && bag.kind == mapping {
			given = bag.get(key.text)
		} else if given.kind == undefined {
			given = e.lookUp("$" + key.text)
		}
		e.declare("$"+key.text, fallBack(call{args: []value{given, defaults.items[i]}}, given.isAmong(undefined, null)).orElse(known(given, given.kind == unknown)))
	}
	if bag.kind == mapping {
		bag = bag.filter(func(key string) bool { return !isProp(key) })
		for _, key := range bag.keys {
			if e.scope.holder("$"+key.text) != nil {
				e.declare("$"+key.text, value{kind: undefined})
			}
		}
		e.declare("$attributes", bag)
	}
	return value{}
}

// aware takes variables from the components around this one. The page may itself be inside further ones.
func aware(e *expander, c call) value {
	for _, key := range declared(c.arg(0)).keys {
		e.declare("$"+key.text, e.lookUpSet(givenData).get(key.text).or(value{}))
	}
	return value{}
}

func (e *expander) bagMethod(bag value, c call) value {
	key := c.arg(0)
	switch c.name {
	case "merge":
		defaults := key.asMapping()
		defaults.items = slices.Clone(defaults.items)
		for i, item := range defaults.items {
			defaults.items[i] = escape(e, call{name: "@escape", args: []value{item}})
		}
		merged := defaults.merge(bag)
		if merged.isBag = true; merged.index("class") >= 0 {
			return merged.with("class", join(value{}))
		}
		return merged
	case "class", "style":
		return bag.with(c.name, join(value{}))
	case "only", "except":
		return pick(c.name == "only")(e, call{args: []value{bag, key}}).asBag()
	case "whereStartsWith", "thatStartWith", "whereDoesntStartWith":
		wanted := func(name string) bool { return strings.HasPrefix(name, key.text) != (c.name == "whereDoesntStartWith") }
		return known(bag.filter(wanted), key.kind == text)
	case "get":
		return known(bag.get(key.text).or(c.arg(1)), key.kind == text)
	case "first":
		return known(listOf(bag.items...), bag.isFixed()).firstOr(key)
	case "has":
		return hasKey(e, call{args: []value{bag, key}})
	case "getAttributes", "all":
		bag.isBag = false
		return bag
	}
	return value{}
}

func (v value) asBag() value {
	v.isBag = v.kind == mapping
	return v
}

func (v value) firstOr(fallback value) value {
	if len(v.items) > 0 {
		return v.items[0]
	}
	return known(fallback, v.kind == list)
}

func (e *expander) printBag(bag value) {
	bag.items = slices.Clone(bag.items)
	for i, item := range bag.items {
		if item.kind == boolean && item.text == "true" {
			bag.items[i] = bag.keys[i].from(item)
		} else if item.kind == text {
			bag.items[i] = item.trimmed(true)
		}
	}
	e.printAttributes(bag, false, isGiven)
}

// isGiven says whether a value is neither nil nor false.
func isGiven(v value) verdict {
	if v.kind == unknown && v.isTruthy == no {
		return maybe // It may be 0 or "".
	}
	return v.truth(expr.Ruby)
}

// printAttributes writes those of a mapping's items that are present as attributes.
func (e *expander) printAttributes(all value, escapes bool, isPresent func(value) verdict) {
	for i, key := range all.keys {
		e.printAttribute(key.text, all.items[i], escapes, isPresent)
	}
	if !all.isCollection() {
		e.writeText(" ", source.Span{})
		e.writeIsland(e.tag, "", source.Span{}, markup.TokenOf(markup.TextHole)...)
	}
}
