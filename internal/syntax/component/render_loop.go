package component

import (
	"strconv"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// addLoop unrolls a loop over a known list. Any other is rendered once, as a branch that repeats.
func (r *renderer) addLoop(p *part, at place) {
	var list js.Value
	// A list of posts or of links may be long, and has nothing to do with a tool.
	if at.inTool || p.mayHoldTool {
		list = r.valueOf(p.code, at)
	}
	choices := r.Choices(list)
	runs := make([]js.Value, len(choices))
	for i, choice := range choices {
		if runs[i] = r.runsOf(choice, at.owner.syntax); runs[i].Type != dom.ArrayType {
			runs = nil
			break
		}
	}
	body := r.valueOf(p.body, at)
	if runs == nil {
		r.addResult(body, js.Value{}, p.span, at.repeated(p.span))
	}
	for _, choice := range runs {
		inside := at
		if len(runs) > 1 {
			inside = at.maybe(p.span)
		}
		for _, arguments := range choice.Items {
			if arguments.Optional {
				r.addResult(body, arguments, p.span, inside.maybe(p.span))
			} else {
				r.addResult(body, arguments, p.span, inside)
			}
		}
	}
	switch isSettled := len(runs) == 1 && list.Open == nil; {
	case p.otherwise == nil:
	case !isSettled:
		r.addPart(p.otherwise, at.maybe(p.otherwise.span))
	case len(runs[0].Items) == 0:
		r.addPart(p.otherwise, at)
	}
}

// runsOf returns a list with the arguments for each run of a loop over a value, or the zero value.
func (r *renderer) runsOf(list js.Value, syntax string) js.Value {
	const longestRange = 1000
	var runs []js.Value
	index := func(i int) js.Value {
		if list.Open != nil {
			return js.Value{}
		}
		return js.NumberOf(list.Node, float64(i))
	}
	count := list
	if syntax == dom.Svelte && list.Type == dom.ObjectType && len(list.Fields) == 1 {
		count = list.Get("length")
	}
	switch {
	case !list.IsListed() || !r.Spend(len(list.Items)+len(list.Fields)):
		return js.Value{}
	case list.Nullish():
	case list.Type == dom.ArrayType:
		for i, item := range list.Items {
			runs = append(runs, js.ListOf(list.Node, item, index(i)))
			runs[i].Optional = item.Optional
		}
	case count.Type == dom.NumberType:
		length, err := strconv.Atoi(count.Text)
		if err != nil || length > longestRange || !r.Spend(max(length, 0)) {
			return js.Value{}
		}
		for i := range length {
			item := js.Value{}
			if syntax == dom.Vue {
				item = js.NumberOf(list.Node, float64(i+1))
			}
			runs = append(runs, js.ListOf(list.Node, item, index(i)))
		}
	case list.Type == dom.ObjectType && list.Open == nil && syntax == dom.Vue:
		for i, field := range list.Fields {
			runs = append(runs, js.ListOf(list.Node, field.Value, js.TextOf(list.Node, field.Key), index(i)))
		}
	default:
		return js.Value{}
	}
	return js.ListOf(list.Node, runs...)
}
