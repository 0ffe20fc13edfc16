package compile

import (
	"errors"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/decimal"
	"github.com/toolform/toolform/internal/support/inputformat"
	"github.com/toolform/toolform/internal/support/jsregexp"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// field is a control that is typed into, with the parameter that it gives.
type field struct {
	*Control
	compiler *formCompiler
}

// inputFieldSchema is the schema of a textarea, or of an input that offers no choices.
func (c *formCompiler) inputFieldSchema(control *Control) schema.Object {
	f := field{control, c}
	text := ofType("string")
	switch control.Type {
	case "textarea":
		return text
	case "number":
		return f.withPattern(f.numberSchema())
	case "range":
		return f.rangeSchema()
	case "date", "month", "week", "color":
		return text.With("format", schema.String(inputformat.Of(f.Type, inputformat.Minutes)))
	case "time", "datetime-local":
		return f.withTimeFormat(text)
	}
	return f.withPattern(text)
}

// computed reports whether any of the attributes is unknown, and records that.
func (f field) computed(attrs ...string) bool {
	for _, attr := range attrs {
		if _, why := f.Node.Value(attr); f.compiler.markUnknown(f.Parameter, webmcp.PartConstraints, why) {
			return true
		}
	}
	return false
}

func (f field) reject(attr, why string) { f.Rejected = append(f.Rejected, Rejection{attr, why}) }

func (f field) withPattern(property schema.Object) schema.Object {
	attr := f.Node.Attr("pattern")
	if f.computed("pattern") || attr == nil {
		return property
	}
	err := jsregexp.Validate(attr.Value)
	if err == nil {
		return property.With("pattern", schema.String(attr.Value))
	}
	if invalid, ok := errors.AsType[*jsregexp.SyntaxError](err); ok {
		f.reject("pattern", invalid.Reason)
	} else {
		f.compiler.overLimit = f.compiler.document.File.Errorf(attr.Span.Start, "%w", err)
	}
	return property
}

// number returns a numeric attribute, and whether it is there and valid.
func (f field) number(attr string) (decimal.Decimal, bool) {
	if f.computed(attr) {
		return decimal.Decimal{}, false
	}
	text := f.Node.Literal(attr)
	value, valid := decimal.Parse(text)
	if !valid && text != "" {
		f.reject(attr, "it is not a number as HTML writes them")
	}
	return value, valid
}

// step returns a valid, positive step attribute, and whether there is one.
func (f field) step() (decimal.Decimal, bool) {
	if f.anyStep() {
		return decimal.Decimal{}, false
	}
	step, valid := f.number("step")
	if valid && step.Sign() <= 0 {
		f.reject("step", "it is not above zero")
		return step, false
	}
	return step, valid
}

func (f field) anyStep() bool { return dom.Lower(f.Node.Literal("step")) == "any" }

func (f field) numberSchema() schema.Object {
	property := ofType("number")
	minimum, hasMinimum := f.number("min")
	if hasMinimum {
		property = property.With("minimum", schema.Number(minimum.Float64()))
	}
	if maximum, ok := f.number("max"); ok {
		property = property.With("maximum", schema.Number(maximum.Float64()))
	}
	if f.anyStep() {
		return property
	}
	return f.withMultipleOf(property, minimum, hasMinimum)
}

func (f field) rangeSchema() schema.Object {
	property := ofType("number")
	minimum, hasMinimum := f.number("min")
	if !hasMinimum {
		minimum = decimal.FromInt(0)
	}
	maximum, hasMaximum := f.number("max")
	if !hasMaximum {
		maximum = decimal.FromInt(100)
	}
	if maximum.Cmp(minimum) < 0 {
		maximum = minimum
	}
	if !f.computed("min") {
		property = property.With("minimum", schema.Number(minimum.Float64()))
	}
	if !f.computed("min", "max") {
		property = property.With("maximum", schema.Number(maximum.Float64()))
	}
	return f.withMultipleOf(property, minimum, hasMinimum)
}

// withMultipleOf adds the step if the values that the form allows are its multiples.
func (f field) withMultipleOf(property schema.Object, minimum decimal.Decimal, hasMinimum bool) schema.Object {
	step, hasStep := f.step()
	if !hasStep {
		step = decimal.FromInt(1)
	}
	if f.computed("step", "min") || !hasMinimum && f.computed("value") {
		return property
	}
	base, hasBase := minimum, hasMinimum
	if !hasBase {
		base, hasBase = decimal.Parse(f.Node.Literal("value"))
	}
	if hasBase && !base.IsMultipleOf(step) {
		return property
	}
	return property.With("multipleOf", schema.Number(step.Float64()))
}

// withTimeFormat adds the format of a time, as fine as the step allows.
func (f field) withTimeFormat(property schema.Object) schema.Object {
	if f.computed("step") {
		return property
	}
	precision := inputformat.Minutes
	switch step, hasStep := f.step(); {
	case !hasStep || step.Milliseconds() >= 60_000:
	case step.Milliseconds() >= 1000:
		precision = inputformat.Seconds
	default:
		precision = inputformat.Milliseconds
	}
	return property.With("format", schema.String(inputformat.Of(f.Type, precision)))
}
