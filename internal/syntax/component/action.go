package component

import (
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// action is a function of the project's that gets an element once it is mounted: Svelte's
// use:name={value}, or Vue's v-name:argument.modifier="value".
type action struct {
	span source.Span
	// variable is the one that may hold it. value is nil if there is none.
	variable, value           *js.Node
	name, argument, modifiers string
}

// addAction gives an element an action, whose value has the code at a span unless that is zero.
func (r *reader) addAction(e *element, used action, written markup.Attr, variable string, value source.Span) {
	used.span, used.variable = written.Span, r.name(written.Span, variable)
	if value.End > value.Start {
		used.value = r.expression(value)
	}
	e.actions = append(e.actions, used)
}

// functionOf returns what an action calls.
func (r *renderer) functionOf(used action, at place) js.Value {
	if at.owner.syntax != dom.Vue {
		return r.valueOf(used.variable, at)
	}
	var directive js.Value
	switch listed := at.owner.option("directives"); {
	case used.variable.Binding != nil && !at.owner.hidesModule:
		directive = r.valueOf(used.variable, at)
	case listed != nil && listed.Property(camelCase(used.name)) != nil:
		directive = r.Eval(listed.Property(camelCase(used.name)).Kids[0], r.Top)
	default:
		directive = r.globals.Get("v-"+used.name, func() js.Value { return r.registeredAtStart("directive", pascalCase(used.name)) })
	}
	if directive.Type == dom.ObjectType {
		return directive.Get("mounted")
	}
	return directive
}

// argumentsOf returns what an action is called with.
func (r *renderer) argumentsOf(used action, at place) js.Value {
	given := r.lend(unwrapped(r.valueOf(used.value, at)))
	if at.owner.syntax != dom.Vue {
		return js.ListOf(used.variable, js.Value{}, given)
	}
	var modifiers []js.Field
	for modifier := range strings.FieldsFuncSeq(used.modifiers, func(c rune) bool { return c == '.' }) {
		modifiers = append(modifiers, js.Field{Key: modifier, Value: js.BooleanOf(used.variable, true)})
	}
	fields := []js.Field{{Key: "value", Value: given}, {Key: "modifiers", Value: js.RecordOf(used.variable, nil, modifiers)}}
	if used.argument != "" && used.argument[0] != '[' {
		fields = append(fields, js.Field{Key: "arg", Value: js.TextOf(used.variable, used.argument)})
	}
	return js.ListOf(used.variable, js.Value{}, r.Lend(js.RecordOf(used.variable, used.variable, fields), at.span(used.span)))
}
