package library

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/webmcp"
)

// signalForm infers a tool's schema from a form's model, as Angular's signal forms do.
type signalForm struct {
	*js.Evaluator
	// required has the paths of the required fields, such as ".guests[].name".
	required map[string]bool
	// unread is a rule that may require any field, or nil.
	unread *js.Node
	fault  *dom.Fault
}

// signalFormSchema takes the signal of a form's model and the function with its rules, which may be undefined.
func signalFormSchema(e *js.Evaluator, _ *js.Node, arguments js.Value) js.Value {
	signal, rules := arguments.Get("0"), arguments.Get("1")
	if !isCallOf(e, signal, "@angular/core", "signal", "linkedSignal") {
		return js.Value{}
	}
	model := e.Arguments(signal.Node, signal.Env).Get("0")
	if model.Type == dom.FunctionType {
		model = e.Apply(model, js.ListOf(signal.Node))
	}
	form := &signalForm{Evaluator: e, required: map[string]bool{}}
	if rules.Type != dom.UndefinedType {
		form.readRules(rules.Node, "")
	}
	choices := e.Choices(model)
	schema := form.schemaOf(choices[0], "")
	for _, choice := range choices[1:] {
		schema = js.Common(schema, form.schemaOf(choice, ""))
	}
	if len(choices) == 1 {
		schema.Fault = form.fault
	}
	return schema
}

// harmlessRules don't show in the schema.
var harmlessRules = []string{
	"debounce", "disabled", "email", "hidden", "max", "maxLength", "min", "minLength", "pattern", "readonly",
	"validate", "validateAsync", "validateHttp", "validateTree",
}

// readRules notes the fields that a function such as (path) => { required(path.email) } requires.
func (f *signalForm) readRules(function *js.Node, at string) {
	if function.Kind != js.Function || len(function.Params()) != 1 || function.Params()[0].Binding == nil {
		f.unread = function
		return
	}
	calls := []*js.Node{function.Body()}
	if function.Body().Kind == js.Block {
		calls = function.Body().Kids
	}
	for _, call := range calls {
		if call.Kind == js.Statement {
			call = call.Kids[0]
		}
		if call.Kind != js.Call || len(call.Kids) < 2 {
			f.unread = call
			continue
		}
		rule := f.Origin(call.Kids[0])
		path, isPath := fieldPath(call.Kids[1], function.Params()[0].Binding)
		switch options := call.Kid(2); {
		case rule.Package != "@angular/forms/signals":
			f.unread = call
		case slices.Contains(harmlessRules, rule.Name):
		case isPath && rule.Name == "required" && (options == nil || options.Kind == js.Object && !options.Has(isCondition)):
			f.required[at+path] = true
		case isPath && rule.Name == "applyEach" && options != nil:
			f.readRules(options, at+path+"[]")
		default:
			f.unread = call
		}
	}
}

func isCondition(n *js.Node) bool { return n.Is(js.Property, "when") || n.Kind == js.Spread }

// fieldPath returns the keys that an expression reads from a variable, and whether that is all it does.
func fieldPath(n *js.Node, root *js.Binding) (string, bool) {
	if n.Kind != js.Member || n.Text == "" {
		return "", n.Binding == root
	}
	above, isPath := fieldPath(n.Kids[0], root)
	return above + "." + n.Text, isPath
}

func (f *signalForm) schemaOf(value js.Value, path string) js.Value {
	at := value.Node
	if at == nil || !f.Spend(1) {
		return js.Value{Node: at}
	}
	keyword := func(key string, value js.Value) js.Field { return js.Field{Key: key, Value: value, Span: at.Span} }
	typed := func(name string, more ...js.Field) js.Value {
		return js.RecordOf(at, nil, append([]js.Field{keyword("type", js.TextOf(at, name))}, more...))
	}
	switch {
	case value.Type == dom.StringType, value.Type == dom.SomeStringType:
		return typed("string")
	case value.Type == dom.NumberType:
		return typed("number")
	case value.Type == dom.BooleanType:
		return typed("boolean")
	case value.Type == dom.NullType, value.Type == dom.ArrayType && value.Open == nil && len(value.Items) == 0:
		f.fault = &dom.Fault{
			Kind: webmcp.InvalidSchema, Refuses: true, Help: "start each field with a value of its type",
			Message: "Angular can't infer a schema from a model that holds null or an empty array, and throws",
		}
	case value.Type == dom.ArrayType:
		return typed("array", keyword("items", f.schemaOf(value.Get("0"), path+"[]")))
	case value.Type == dom.ObjectType:
		var properties []js.Field
		var names []js.Value
		for _, field := range value.Fields {
			properties = append(properties, js.Field{Key: field.Key, Value: f.schemaOf(field.Value, path+"."+field.Key), Span: field.Span})
			if f.required[path+"."+field.Key] {
				names = append(names, js.TextOf(at, field.Key))
			}
		}
		required := js.ListOf(at, names...)
		required.Open = f.unread
		return typed("object", keyword("properties", js.RecordOf(at, value.Open, properties)),
			keyword("required", required), keyword("additionalProperties", js.BooleanOf(at, false)))
	}
	return js.Value{Node: at}
}
