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

// table returns functions by each of the names, with commas between, that they are listed under.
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
		"break": leave(breaks), "continue": leave(continues), "return": leave(returns),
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
	// A site may define a filter of any name, which the config shows by naming it.
	if e.isEleventy && style == expr.Filter && ascii.ContainsAnyOf(e.config, `Filter("`+name+`"`, `Filter('`+name+`'`) {
		return nil
	}
	if own := ownFunctions[e.language][name]; own != nil {
		return own
	}
	return functions[name]
}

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
