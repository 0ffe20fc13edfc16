package expand

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// verdict is the answer to a question that only rendering may be able to settle.
type verdict uint8

const (
	maybe verdict = iota
	yes
	no
)

func verdictOf(holds bool) verdict {
	if holds {
		return yes
	}
	return no
}

func (v verdict) value() value {
	if v == maybe {
		return value{}
	}
	return booleanOf(v == yes)
}

func (v verdict) not() verdict { return [...]verdict{maybe: maybe, yes: no, no: yes}[v] }

// holds says whether a test passes. For one of several values, it must give the same for all.
func (v value) holds(test func(value) verdict) verdict {
	if v.kind != either {
		return test(v)
	}
	first := test(v.items[0])
	if slices.ContainsFunc(v.items[1:], func(one value) bool { return test(one) != first }) {
		return maybe
	}
	return first
}

// isAmong says whether v is of one of these kinds.
func (v value) isAmong(kinds ...kind) verdict {
	return v.holds(func(one value) verdict {
		if one.kind == unknown {
			return maybe
		}
		return verdictOf(slices.Contains(kinds, one.kind))
	})
}

// isEmpty says whether v is nil, false, or has no characters or items. Those of ignored don't count.
func (v value) isEmpty(ignored string) verdict {
	return v.holds(func(one value) verdict {
		switch one.kind {
		case undefined, null, boolean:
			return verdictOf(one.text != "true")
		case number, text:
			return verdictOf(strings.Trim(one.text, ignored) == "")
		case list, mapping:
			if one.isCollection() && !slices.ContainsFunc(one.items, value.mayBeUndefined) {
				return verdictOf(len(one.items) == 0)
			}
		case joined:
			if slices.ContainsFunc(one.items, func(item value) bool { return item.kind == text && item.isEmpty(ignored) == no }) {
				return no
			}
		case rendered:
			return isEmptyOutput(one.parts, ignored)
		case object:
			return no
		default:
		}
		return maybe
	})
}

// truth says whether v passes as a condition in a language.
func (v value) truth(language expr.Language) verdict {
	return v.holds(func(one value) verdict {
		isPHP := language == expr.PHP || language == expr.Twig
		switch {
		case one.kind == unknown:
			return one.isTruthy
		case one.kind <= boolean:
			return verdictOf(one.text == "true")
		case language == expr.Liquid, language == expr.Ruby, one.isBag, one.kind == rendered && isPHP,
			language == expr.Nunjucks && (one.kind == list || one.kind == mapping):
			return yes
		case one.kind == number:
			return verdictOf(strings.Trim(one.text, "-0.") != "")
		case isPHP && one.text == "0":
			return no
		}
		return one.isEmpty("").not()
	})
}
