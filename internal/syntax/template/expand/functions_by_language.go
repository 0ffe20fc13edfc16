package expand

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

func goFunctions() map[string]function {
	return table(map[string]function{
		"partial, partials.Include": partial, "partialCached": cachedPartial, "@template": namedTemplate, "@shortcode": shortcode,
		"i18n, T, lang.Translate": translateHugo,
		"default": lastFirst(func(_ *expander, c call) value {
			return fallBack(c, c.arg(0).holds(func(v value) verdict {
				if v.kind == boolean {
					return no
				}
				return v.truth(expr.Go).not()
			}))
		}),
		"and": shortCircuit(no), "or": shortCircuit(yes),
		"not": func(e *expander, c call) value { return c.arg(0).truth(e.language).not().value() },
		"cond": func(e *expander, c call) value {
			return [...]value{maybe: oneOf(c.arg(1), c.arg(2)), yes: c.arg(1), no: c.arg(2)}[c.arg(0).truth(e.language)]
		},
		"eq": func(e *expander, c call) value { return e.contains(listOf(c.rest().args...), c.arg(0)).value() },
		"ne": operator("!="), "lt": operator("<"), "le": operator("<="), "gt": operator(">"), "ge": operator(">="),
		"add": operator("+"), "sub": operator("-"), "mul": operator("*"), "mod": operator("%"),
		"in": containing, "isset": hasKey, "printf": format, "delimit": joinItems, "where": where, "sort": sortBy, "seq": seq,
		"print": func(e *expander, c call) value {
			// Go puts a space between operands of which neither is a string.
			if slices.ContainsFunc(c.args, value.isNil) || len(c.args) > 1 && c.args[0].kind != text && c.args[1].kind != text {
				return value{}
			}
			return e.concat(c.args...)
		},
		"index": func(e *expander, c call) value {
			found := c.arg(0)
			for _, key := range c.rest().args {
				found = e.member(found, key)
			}
			return found
		},
		"append": lastFirst(func(_ *expander, c call) value {
			if c.arg(0).kind != list || c.arg(1).kind == unknown {
				return value{}
			}
			return listOf(slices.Concat(c.args[0].items, c.arg(1).flat(list), c.args[min(2, len(c.args)):])...)
		}),
		"merge": func(e *expander, c call) value {
			// Hugo merges nested maps too.
			if slices.ContainsFunc(c.arg(1).keys, func(key value) bool { return c.arg(0).get(key.text).kind == mapping }) {
				return value{}
			}
			return merge(e, c)
		},
		"first, last": func(_ *expander, c call) value {
			n, isKnown := c.arg(0).integer()
			if items := c.arg(1).items; isKnown && n >= 0 && c.arg(1).kind == list && c.name == "first" {
				return listOf(items[:min(n, len(items))]...)
			}
			return value{}
		},
		"htmlEscape":        onText(escaper.Replace),
		"urlize, anchorize": onPlainText(" -_", func(s string) string { return strings.ToLower(strings.ReplaceAll(s, " ", "-")) }),
		"plainify":          onPlainText(" ,.?!:;()/", func(s string) string { return s }), "markdownify": markdownify,
		"humanize": humanizeHugo, "title": titleHugo,
	})
}

func liquidFunctions() map[string]function {
	return table(map[string]function{
		"default": func(_ *expander, c call) value {
			if c.arg(0).text == "false" && c.option("allow_false").text == "true" {
				return c.arg(0)
			}
			return fallBack(c, c.arg(0).isEmpty(""))
		},
		"append":  func(e *expander, c call) value { return e.concat(c.arg(0), c.arg(1)) },
		"prepend": func(e *expander, c call) value { return e.concat(c.arg(1), c.arg(0)) },
		"remove": func(e *expander, c call) value {
			return replace(e, call{args: []value{c.arg(0), c.arg(1), textOf("")}})
		},
		"plus": operator("+"), "minus": operator("-"), "times": operator("*"), "modulo": operator("%"),
		"escape, escape_once, xml_escape": escape, "t": translateShopify, "where": where, "sort": sortBy, "map": pluck,
	})
}

func jinjaFunctions() map[string]function {
	return table(map[string]function{
		"default, d": func(e *expander, c call) value {
			if c.style == expr.DjangoFilter || c.arg(2).text == "true" {
				return fallBack(c, c.arg(0).truth(e.language).not())
			}
			return fallBack(c, c.arg(0).isAmong(undefined))
		},
		"range": func(_ *expander, c call) value {
			bounds, areKnown := integers(c.args)
			if len(bounds) == 1 {
				bounds = []int{0, bounds[0]}
			}
			if bounds = append(bounds, 1); !areKnown || len(bounds) < 3 {
				return value{}
			}
			return sequence(bounds[0], bounds[1], bounds[2])
		},
		"get":             func(_ *expander, c call) value { return fetch(c.arg(0), c.arg(1), c.arg(2).or(value{kind: null})) },
		"dict, namespace": func(_ *expander, c call) value { return c.arg(0).merge(c.options()) },
		"list":            func(_ *expander, c call) value { return known(c.arg(0), c.arg(0).kind == list) },
		"dictsort": func(e *expander, c call) value {
			keys := sortBy(e, call{args: []value{keysOf(e, c)}})
			return mapItems(e, call{args: []value{known(keys, len(c.args) == 1)}, block: functionOf(func(key call) value {
				return listOf(key.arg(0), c.arg(0).get(key.arg(0).text))
			})})
		},
		"selectattr": func(e *expander, c call) value { return known(where(e, c), len(c.args) == 2) },
		"format":     format, "push, append": push,
		"xmlattr": func(e *expander, c call) value {
			return e.capture(func() {
				e.printAttributes(c.arg(0), true, func(v value) verdict { return v.isAmong(undefined, null).not() })
			})
		},
	})
}

func twigFunctions() map[string]function {
	return table(map[string]function{
		"default":     func(_ *expander, c call) value { return fallBack(c, c.arg(0).isEmpty("")) },
		"is empty":    func(_ *expander, c call) value { return c.arg(0).isEmpty("").value() },
		"is null":     func(_ *expander, c call) value { return c.arg(0).isAmong(undefined, null).value() },
		"is iterable": func(_ *expander, c call) value { return c.arg(0).isAmong(list, mapping).value() },
		"include":     includeFunction, "trans, t, __": translateText, "format": format, "range": countUp,
		"replace": func(e *expander, c call) value {
			if pairs := c.arg(1); pairs.isCollection() && len(pairs.keys) == 1 {
				return replace(e, call{args: []value{c.arg(0), pairs.keys[0], pairs.items[0]}})
			}
			return value{}
		},
	})
}

func phpFunctions() map[string]function {
	words := func(change func(words []string) string) function {
		return onPlainText(" -_", func(s string) string { return change(ascii.NameParts(s)) })
	}
	return table(map[string]function{
		"@component": component, "@props": props, "@aware": aware, "config": config,
		"__, trans": translateText, "_e": translateText,
		"esc_html__, esc_attr__, esc_html_e, esc_attr_e": func(e *expander, c call) value {
			return escape(e, call{args: []value{translateText(e, c)}})
		},
		"isset": func(_ *expander, c call) value {
			return known(c.arg(0).isAmong(undefined, null).not().value(), len(c.args) == 1)
		},
		"empty":  func(e *expander, c call) value { return c.arg(0).truth(e.language).not().value() },
		"(bool)": func(e *expander, c call) value { return c.arg(0).truth(e.language).value() },
		"blank, filled, isEmpty, isNotEmpty": func(_ *expander, c call) value {
			isEmpty := c.arg(0).isEmpty(ascii.Spaces)
			if c.name == "filled" || c.name == "isNotEmpty" {
				isEmpty = isEmpty.not()
			}
			return known(isEmpty.value(), c.arg(0).kind != boolean)
		},
		"is_array": func(_ *expander, c call) value { return c.arg(0).isAmong(list, mapping).value() },
		"is_numeric": func(_ *expander, c call) value {
			_, isInteger := c.arg(0).integer()
			return known(booleanOf(isInteger), isInteger || c.arg(0).kind == text && !strings.ContainsAny(c.arg(0).text, "0123456789"))
		},
		"array_is_list": func(_ *expander, c call) value {
			return known(booleanOf(c.arg(0).kind == list), c.arg(0).kind == list || c.arg(0).index("0") != 0 && c.arg(0).isCollection())
		},
		"(array), Arr::wrap, collect, all, toArray": wrap,
		"array_combine": func(_ *expander, c call) value {
			keys, items := c.arg(0), c.arg(1)
			areKnown := keys.kind == list && items.kind == list && len(keys.items) == len(items.items) && !slices.ContainsFunc(keys.items, func(key value) bool { return !key.isScalar() })
			return known(value{kind: mapping, keys: keys.items, items: items.items}, areKnown)
		},
		"in_array":         func(e *expander, c call) value { return e.contains(c.arg(1), c.arg(0)).value() },
		"array_key_exists": lastFirst(hasKey), "implode": lastFirst(joinItems), "explode": lastFirst(split),
		"str_replace, Str::replace": lastFirst(replace), "sprintf": format,
		"range":                         countUp,
		"ucwords":                       onPlainText(" ", capitalizeWords),
		"Str::of, str, toString, value": func(_ *expander, c call) value { return known(c.arg(0), c.arg(0).kind == text && len(c.args) == 1) },
		"array_filter, filter": func(e *expander, c call) value {
			all := c.arg(0).asMapping()
			kept := all.filter(func(key string) bool { return all.get(key).truth(e.language) != no })
			for i, item := range kept.items {
				if item.truth(e.language) == maybe {
					kept.items[i] = oneOf(item, value{kind: undefined})
				}
			}
			return known(kept, c.arg(0).isCollection() && !c.hasBlock() && len(c.args) == 1)
		},
		"Str::slug, slug": func(e *expander, c call) value {
			separator := c.arg(1).or(textOf("-"))
			return known(onPlainText(" -_", func(s string) string { return strings.ReplaceAll(slug(s), "-", separator.text) })(e, c.first()), separator.kind == text)
		},
		"Str::headline, headline": words(func(parts []string) string { return capitalizeWords(strings.Join(parts, " ")) }),
	})
}

func rubyMethods() map[string]function {
	isBlank := func(c call) verdict { return c.arg(0).isEmpty(ascii.Spaces) }
	return table(map[string]function{
		"freeze, dup, symbolize_keys, stringify_keys, with_indifferent_access": func(_ *expander, c call) value { return c.arg(0) },

		"nil?":     func(_ *expander, c call) value { return c.arg(0).isAmong(undefined, null).value() },
		"blank?":   func(_ *expander, c call) value { return isBlank(c).value() },
		"present?": func(_ *expander, c call) value { return isBlank(c).not().value() },
		"presence": func(_ *expander, c call) value { return [...]value{yes: {kind: null}, no: c.arg(0)}[isBlank(c)] },
		"empty?":   func(_ *expander, c call) value { return c.arg(0).isEmpty("").value() },
		"any?": func(_ *expander, c call) value {
			return known(c.arg(0).isEmpty("").not().value(), !c.hasBlock() && len(c.args) == 1)
		},
		"zero?": func(e *expander, c call) value { return e.equals(c.arg(0), integerOf(0), true).value() },
		"in?":   lastFirst(containing), "key?, has_key?": hasKey,
		"fetch": func(_ *expander, c call) value {
			if c.hasBlock() {
				return fetch(c.arg(0), c.arg(1), c.block.invoke())
			}
			return fetch(c.arg(0), c.arg(1), c.arg(2))
		},
		"delete": func(e *expander, c call) value {
			if c.arg(0).kind != mapping || c.arg(1).kind != text {
				return value{}
			}
			e.mutate(c.node.Kids[0], c.arg(0).without(c.arg(1).text))
			return c.arg(0).get(c.arg(1).text)
		},
		"merge":                        func(_ *expander, c call) value { return c.arg(0).merge(c.arg(1)) },
		"reverse_merge, with_defaults": func(_ *expander, c call) value { return c.arg(1).merge(c.arg(0)) },
		"except":                       pick(false), "slice": pick(true),
		"compact": func(_ *expander, c call) value {
			if all := c.arg(0); all.kind == mapping {
				return all.filter(func(key string) bool { return !all.get(key).isNil() })
			}
			items := slices.DeleteFunc(slices.Clone(c.arg(0).items), value.isNil)
			return known(listOf(items...), c.arg(0).kind == list && listOf(items...).hasNoNil())
		},
		"invert": func(_ *expander, c call) value {
			all := c.arg(0)
			return known(value{kind: mapping, keys: all.items, items: all.keys}, all.kind == mapping && !all.isOpen && all.hasNoNil())
		},
		"each, each_pair, to_a": func(e *expander, c call) value { return known(entries(e, c), !c.hasBlock()) },
		"each_key":              keysOf, "each_value": valuesOf, "each_with_index, with_index": withIndex, "map, collect": mapItems,
		"times": func(e *expander, c call) value { return known(e.binary("...", integerOf(0), c.arg(0)), !c.hasBlock()) },
		"upto":  func(e *expander, c call) value { return known(operator("..")(e, c), !c.hasBlock()) },
		"sort":  sortBy, "push": push,
		"tr": func(e *expander, c call) value {
			return known(replace(e, c), len(c.arg(1).text) == 1 && len(c.arg(2).text) == 1)
		},
		"humanize":  onText(humanize),
		"titleize":  onPlainText(" _-", func(s string) string { return capitalizeWords(humanize(underscore(s))) }),
		"dasherize": onText(func(s string) string { return strings.ReplaceAll(s, "_", "-") }), "underscore": onText(underscore),
		"parameterize": onPlainText(" -", slug),
	})
}
