package expand

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// function is a function, a filter or a method. What it works on is its first argument.
type function func(e *expander, c call) value

// The tables are filled in by init, since their functions lead back to them. None changes after that.
var (
	// functions mean the same in every language that has them, and ownFunctions in one only.
	functions    map[string]function
	ownFunctions [expr.Ruby + 1]map[string]function
	// railsHelpers are no methods of values.
	railsHelpers map[string]function
	// specialForms get their arguments unevaluated.
	specialForms map[string]func(e *expander, n *expr.Node) value
)

// table returns functions by each of the names, with spaces between, that they are listed under.
func table(listed map[string]function) map[string]function {
	all := map[string]function{}
	for names, run := range listed {
		for name := range strings.SplitSeq(names, ", ") {
			all[name] = run
		}
	}
	return all
}

func init() {
	functions = table(map[string]function{
		"@include": include, "@each": includeEach, "@jekyll": includeJekyll, "@import": importFile, "@trans": translatedBlock,
		"break": leave(breaks), "continue, next": leave(continues), "return": leave(returns),
		"capture": func(_ *expander, c call) value { return c.block.invoke() },

		"safe, raw, html_safe, safeHTML, safeHTMLAttr, safeURL": safe,
		"e, h, escape, html_escape, @escape":                    escape,
		"_, gettext, ugettext, gettext_lazy":                    translateText,

		"upper, upcase, strtoupper, mb_strtoupper, Str::upper, strings.ToUpper":   onText(strings.ToUpper),
		"lower, downcase, strtolower, mb_strtolower, Str::lower, strings.ToLower": onText(strings.ToLower),
		"capitalize": onText(func(s string) string { return capitalize(strings.ToLower(s)) }),
		"capfirst, ucfirst, Str::ucfirst, strings.FirstUpper, upcase_first": onText(capitalize),
		"title, Str::title":                   onPlainText(" ", func(s string) string { return capitalizeWords(strings.ToLower(s)) }),
		"slug, slugify, handle, handleize":    onPlainText(" -,/():", slug),
		"trim, strip, strings.TrimSpace":      trim,
		"to_s, to_sym, string, (string), str": toString,
		"to_i, int, (int), intval":            toInteger,
		"replace, gsub":                       replace,
		"split":                               split,
		"startsWith, startswith, start_with?, str_starts_with, Str::startsWith, hasPrefix, strings.HasPrefix": hasAffix(true),
		"endsWith, endswith, end_with?, str_ends_with, Str::endsWith, hasSuffix, strings.HasSuffix":           hasAffix(false),

		"size, length, count, len": length, "first": itemAt(0), "last": itemAt(-1),
		"keys, array_keys": keysOf, "values, array_values": valuesOf, "items": pairsOf,
		"join": joinItems, "reverse, array_reverse": reverse, "merge, array_merge": merge,
		"includes, include?, str_contains, Str::contains, strings.Contains": containing,

		"is defined": among(undefined, true), "is undefined": among(undefined, false),
		"is none, is_null": among(null, false), "is string, is_string": among(text, false), "is number, is_int, is_integer": among(number, false),
		"is mapping, reflect.IsMap": among(mapping, false), "reflect.IsSlice": among(list, false),
		"is same, is sameas": func(e *expander, c call) value { return e.equals(c.arg(0), c.arg(1), true).value() },
	})
	ownFunctions = [...]map[string]function{
		expr.Go: goFunctions(), expr.Liquid: liquidFunctions(), expr.Jinja: jinjaFunctions(), expr.Nunjucks: jinjaFunctions(),
		expr.Twig: twigFunctions(), expr.PHP: phpFunctions(), expr.Ruby: rubyMethods(),
	}
	railsHelpers = railsFunctions()
	specialForms = map[string]func(*expander, *expr.Node) value{"@locals": strictLocals, "defined?": isDefined}
}

// function returns the function by a name, or nil.
func (e *expander) function(name string, style expr.Style) function {
	if e.language == expr.Ruby && style == expr.Function {
		return e.helper(name)
	}
	if own := ownFunctions[e.language][name]; own != nil {
		return own
	}
	// A site may define a filter of any name, which the config shows by naming it.
	if e.isEleventy && style == expr.Filter && ascii.ContainsAnyOf(e.config, `Filter("`+name+`"`, `Filter('`+name+`'`) {
		return nil
	}
	return functions[name]
}

func goFunctions() map[string]function {
	return table(map[string]function{
		"partial, partials.Include": partial, "partialCached": cachedPartial, "@template": namedTemplate, "@shortcode": shortcode,
		"i18n, T, lang.Translate": translateHugo,
		"default": lastFirst(func(e *expander, c call) value {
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
		"htmlEscape":        func(e *expander, c call) value { return onText(escaper.Replace)(e, c) },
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
			if bounds = append(bounds, 1); !areKnown || len(bounds) < len("a:b") {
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
		"include":     includeFunction, "trans, t, __": translateText, "format": format, "range": operator(".."),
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
			return known(booleanOf(isInteger), isInteger || c.arg(0).kind == text && strings.IndexAny(c.arg(0).text, "0123456789") < 0)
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
		"range":                         func(e *expander, c call) value { return known(operator("..")(e, c), len(c.args) == 2) },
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

// first returns the call with only its first argument.
func (c call) first() call { return call{args: []value{c.arg(0)}} }

// known returns v if it holds, and otherwise an unknown value.
func known(v value, holds bool) value {
	if !holds {
		return value{}
	}
	return v
}

// lastFirst adapts a function to a language that gives what it works on last.
func lastFirst(run function) function {
	return func(e *expander, c call) value {
		if last := len(c.args) - 1; last > 0 {
			c.args = slices.Concat(c.args[last:], c.args[:last])
		}
		return run(e, c)
	}
}

func operator(name string) function {
	return func(e *expander, c call) value { return e.binary(name, c.arg(0), c.arg(1)) }
}

// fallBack returns the second argument if the first is missing, and otherwise the first.
func fallBack(c call, isMissing verdict) value {
	return [...]value{maybe: unknownFrom(c.args...), yes: c.arg(1), no: c.arg(0)}[isMissing]
}

// shortCircuit returns Go's "and" or "or", which give the first argument that has some truth, or else the last.
func shortCircuit(stops verdict) function {
	return func(e *expander, c call) value {
		isDoubtful := false
		for i, v := range c.args {
			truth := v.truth(e.language)
			switch {
			case truth == stops && isDoubtful:
				return value{isTruthy: stops}
			case truth == stops, i == len(c.args)-1 && !isDoubtful:
				return v
			}
			isDoubtful = isDoubtful || truth == maybe
		}
		return value{}
	}
}

func among(wanted kind, negated bool) function {
	return func(e *expander, c call) value {
		subject := c.arg(0)
		if subject.kind == joined {
			subject = textOf("")
		} else if subject.kind == undefined && e.language == expr.PHP {
			subject.kind = null
		}
		if negated {
			return subject.isAmong(wanted).not().value()
		}
		return subject.isAmong(wanted).value()
	}
}

func containing(e *expander, c call) value { return e.contains(c.arg(0), c.arg(1)).value() }
