package component

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// declaredProps is what a Vue component says of its props. Any other attribute falls through.
type declaredProps struct {
	list []declaredProp
	// isOpen is set if there may be others.
	isOpen        bool
	inheritsAttrs bool
}

type declaredProp struct {
	name string
	// isBoolean is set if the prop is false when it is absent. castsEmpty is set if it is true when it has no value.
	isBoolean, castsEmpty bool
	// isFunction is set if a function as its default is the value, and doesn't make it.
	isFunction bool
	// initial is the default, or nil.
	initial *js.Value
}

func (d *declaredProps) find(name string) *declaredProp {
	if i := slices.IndexFunc(d.list, func(p declaredProp) bool { return p.name == name }); i >= 0 {
		return &d.list[i]
	}
	return nil
}

// setTypes notes the constructors, such as String and Boolean, that a prop's type has, in order.
func (p *declaredProp) setTypes(types []string) {
	boolean, text := slices.Index(types, "Boolean"), slices.Index(types, "String")
	p.isBoolean, p.isFunction = boolean >= 0, slices.Contains(types, "Function")
	p.castsEmpty = p.isBoolean && (text < 0 || boolean < text)
}

func (r *renderer) declaredBy(t *template) *declaredProps {
	return cmp.Or(r.declared.Get(t, func() *declaredProps {
		declared := &declaredProps{inheritsAttrs: true, isOpen: t.option("mixins") != nil || t.option("extends") != nil}
		inherits := t.option("inheritAttrs")
		if option := t.option("props"); option != nil {
			declared.addRuntime(r.Eval(option, r.Top))
		}
		t.function.Body().Walk(func(n *js.Node) bool {
			switch n.CalleeName() {
			case "defineProps":
				r.addDefined(declared, n)
			case "defineModel":
				name := "modelValue"
				if first := n.Kid(1); first != nil && first.Kind == js.String {
					name = camelCase(first.Text)
				}
				declared.list = append(declared.list, declaredProp{name: name})
			case "defineOptions":
				if options := n.Kid(1); options != nil && options.Property("inheritAttrs") != nil {
					inherits = options.Property("inheritAttrs").Kids[0]
				}
			}
			return n.Kind != js.Function && n.Kind != js.Element
		})
		declared.inheritsAttrs = !inherits.Is(js.Keyword, "false")
		return declared
	}), &declaredProps{isOpen: true})
}

// addRuntime adds the props of a list of names, or of an object with their types.
func (d *declaredProps) addRuntime(props js.Value) {
	d.isOpen = d.isOpen || props.Open != nil || props.Type != dom.ArrayType && props.Type != dom.ObjectType
	for _, name := range props.Items {
		d.list, d.isOpen = append(d.list, declaredProp{name: camelCase(name.Text)}), d.isOpen || !name.Primitive()
	}
	for _, field := range props.Fields {
		declared, types := declaredProp{name: camelCase(field.Key)}, field.Value
		switch {
		case types.Type == dom.ObjectType:
			if initial := types.Get("default"); types.Field("default") != nil || types.Open != nil {
				declared.initial = &initial
			}
			types = types.Get("type")
		case !types.Known() && (types.Node == nil || !types.Node.IsGlobal(types.Node.Text)):
			declared.initial = &js.Value{}
		}
		var names []string
		for _, one := range append([]js.Value{types}, types.Items...) {
			if one.Node != nil {
				names = append(names, one.Node.Text)
			}
		}
		declared.setTypes(names)
		d.list = append(d.list, declared)
	}
}

// addDefined adds the props of a call of defineProps, with the defaults around it.
func (r *renderer) addDefined(declared *declaredProps, call *js.Node) {
	if len(call.Kids) > 1 {
		declared.addRuntime(r.Eval(call.Kids[1], r.Top))
	} else {
		file, span := r.page.File.Resolve(source.Span{Start: call.Kids[0].Span.End, End: call.Span.End})
		if words := wordsOf(file.Text, span); words.At(0) == "<" && len(words) > len("<>()") {
			list, isKnown := (&typeReader{renderer: r}).members(words[1:len(words)-len(">()")], r.ProgramOf(call))
			declared.list, declared.isOpen = append(declared.list, list...), declared.isOpen || !isKnown
		}
	}
	setDefault := func(name string, initial js.Value) {
		if declared.find(name) == nil {
			declared.list = append(declared.list, declaredProp{name: name})
		}
		declared.find(name).initial = &initial
	}
	switch holder := call.Parent; {
	case holder.CalleeName() == "withDefaults" && len(holder.Kids) == 3:
		defaults := r.Eval(holder.Kids[2], r.Top)
		for _, one := range declared.list {
			if defaults.Type != dom.ObjectType || defaults.Open != nil {
				setDefault(one.name, js.Value{})
			}
		}
		for _, field := range defaults.Fields {
			setDefault(field.Key, field.Value)
		}
	case holder.Kind == js.Declarator && holder.Kids[0].Kind == js.Object:
		for _, property := range holder.Kids[0].Kids {
			if property.Kind == js.Property && property.Kids[0].Kind == js.Assign {
				setDefault(property.Text, r.Eval(property.Kids[0].Kids[1], r.Top))
			}
		}
	}
}

// vueProps returns the props of a use: what it is given, with Vue's defaults and casts.
func (r *renderer) vueProps(use *instance) js.Value {
	return use.values.Get("props", func() js.Value {
		declared, given := r.declaredBy(use.template), use.given
		if given.Type != dom.ObjectType || !r.Spend((1+len(given.Fields))*len(declared.list)) {
			return js.Value{}
		}
		var fields []js.Field
		for _, field := range given.Fields {
			if field.Key = camelCase(field.Key); declared.isOpen || declared.find(field.Key) != nil {
				fields = append(fields, field)
			}
		}
		written := r.withFields(given, fields)
		for _, one := range declared.list {
			value := written.Get(one.name)
			switch isMissing := value.Type == dom.UndefinedType; {
			case isMissing && one.initial != nil:
				if value = *one.initial; value.Type == dom.FunctionType && !one.isFunction {
					value = r.Render(value, js.ListOf(use.function, written), use.context)
				}
			case isMissing && one.isBoolean && written.Field(one.name) == nil:
				value = js.BooleanOf(use.function, false)
			}
			if one.castsEmpty && value.Type == dom.StringType && (value.Text == "" || value.Text == kebabCase(one.name)) {
				cast := js.BooleanOf(value.Node, true)
				cast.Given = value.Given
				value = cast
			}
			fields = append(fields, js.Field{Key: one.name, Value: r.unlessChanged(use, one.name, r.lend(value))})
		}
		props := js.RecordOf(use.function, nil, fields)
		if declared.isOpen {
			props.Open = use.function
		}
		return r.lend(props)
	})
}

// attrsOf returns the attributes of a use that are no props.
func (r *renderer) attrsOf(use *instance) js.Value {
	return use.values.Get("attrs", func() js.Value {
		declared := r.declaredBy(use.template)
		attrs := r.without(use.given, func(key string) bool { return declared.find(camelCase(key)) != nil })
		if !declared.isOpen || attrs.Type != dom.ObjectType {
			return attrs
		}
		// Any of them may be a prop after all.
		fields := slices.Clone(attrs.Fields)
		for i, field := range fields {
			if field.Optional == nil && !strings.Contains(field.Key, "data-") {
				fields[i].Optional, fields[i].Value = &field.Value, js.Value{Node: use.function, Given: field.Value.Given}
			}
		}
		if attrs.Open == nil {
			attrs.Open, attrs.Bounded = use.function, true
		}
		return r.withFields(attrs, fields)
	})
}
