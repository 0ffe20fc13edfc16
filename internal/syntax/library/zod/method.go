package zod

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/library/installed"
)

// methods lists those of each kind of schema, and under "" those of all.
var methods = map[string]string{
	"": " optional nullable nullish default prefault catch readonly brand array or and pipe transform" +
		" refine superRefine describe meta toJSONSchema ",
	"string": " min max length nonempty regex startsWith endsWith includes trim toLowerCase toUpperCase" +
		" email url uuid date time datetime duration cuid cuid2 ulid nanoid ip cidr base64 base64url jwt emoji lowercase uppercase ",
	"number": " min max gt gte lt lte positive negative nonnegative nonpositive multipleOf step int finite safe ",
	"array":  " min max length nonempty ",
	"date":   " min max ",
	"tuple":  " rest ",
	"object": " strict strip passthrough loose catchall extend merge pick omit partial required ",
}

func (s *schema) Get(key string) js.Value {
	switch {
	case key == "shape" && s.kind == "object":
		return s.value
	case key == "options" && s.kind == "enum" && s.value.Known():
		return s.value
	case (key == "toJSONSchema" || key == "meta" || key == "prefault") && !s.versions.Overlaps(Four):
	case strings.Contains(methods[""]+methods[s.kind], " "+key+" ") && key != "":
		return js.NativeOf(nil, js.NativeFunc(func(e *js.Evaluator, call *js.Node, arguments js.Value) js.Value {
			if key == "toJSONSchema" {
				return toJSONSchemaMethod(e, s, arguments.Get("0"))
			}
			if !e.Spend(len(s.checks) + len(s.meta) + len(s.value.Fields)) {
				return js.Value{}
			}
			return s.apply(e, key, call, arguments).asValue()
		}))
	}
	return js.Value{}
}

func (*schema) Call(*js.Evaluator, *js.Node, js.Value) js.Value { return js.Value{} }

// apply returns what a method gives.
func (s *schema) apply(e *js.Evaluator, method string, call *js.Node, arguments js.Value) *schema {
	first := placed(arguments.Get("0"), call)
	// The span of a method starts at its name, after what it is called on.
	span := call.Span
	if callee := call.Kids[0]; callee.Kind == js.Member {
		span.Start = callee.Span.End - len(callee.Text)
	}
	wrapper := &schema{kind: method, at: call, versions: s.versions, description: s.description}
	switch method {
	case "optional", "nullable":
		wrapper.inner = s
	case "nullish":
		wrapper.kind, wrapper.inner = "optional", s.apply(e, "nullable", call, arguments)
	case "default", "prefault", "catch":
		if wrapper.inner, wrapper.value = s, first; first.Type == dom.FunctionType {
			wrapper.value = js.Value{Node: call}
			if len(first.Node.Params()) == 0 {
				wrapper.value = placed(e.Apply(first, js.ListOf(call)), call)
			}
		}
	case "transform":
		wrapper.inner, wrapper.value = s, first
	case "readonly", "array":
		wrapper.inner, wrapper.description = s, nil
		// Before 3.24, the item's description is the array's too.
		if is, _ := s.versions.AtLeast(installed.V(3, 24)); !is && method == "array" && s.description != nil {
			wrapper.description = &js.Field{Key: "description", Value: js.Value{Node: call}, Span: span}
		}
	case "or":
		wrapper.kind, wrapper.parts = "union", []*schema{s, schemaOf(first, call)}
	case "and":
		wrapper.kind, wrapper.parts = "intersection", []*schema{s, schemaOf(first, call)}
	case "pipe":
		wrapper.parts, wrapper.description = []*schema{s, schemaOf(first, call)}, nil
	default:
		return s.changed(method, call, span, first)
	}
	return wrapper
}

// changed returns the copy of a schema that a method gives.
func (s *schema) changed(method string, call *js.Node, span source.Span, argument js.Value) *schema {
	next := *s
	switch next.at = call; method {
	case "describe":
		next.description = &js.Field{Key: "description", Value: argument, Span: span}
		next.addMeta(*next.description)
	case "meta":
		// A schema with an id is moved to the definitions.
		if argument.Type != dom.ObjectType || argument.Open != nil || argument.Field("id") != nil {
			return &schema{at: call, versions: s.versions}
		}
		next.addMeta(argument.Fields...)
	case "brand":
		next.refined, next.description = s, s.description
	case "refine", "superRefine":
		next.refined, next.description, next.lateMeta = s, nil, nil
	case "finite": // It is no check in Zod 4.
		next.checks = append(slices.Clip(s.checks), check{method, argument, span})
	case "rest":
		next.inner, next.meta, next.lateMeta = schemaOf(argument, call), nil, nil
	default:
		if next.lateMeta = nil; s.kind == "object" {
			next.meta = nil
			next.reshape(method, argument)
		} else {
			next.checks = append(slices.Clip(s.checks), check{method, argument, span})
		}
	}
	return &next
}

func (s *schema) addMeta(fields ...js.Field) {
	s.meta = js.RecordOf(s.at, nil, slices.Concat(s.meta, fields)).Fields
	s.lateMeta = js.RecordOf(s.at, nil, slices.Concat(s.lateMeta, fields)).Fields
}

// reshape changes a new copy of an object.
func (s *schema) reshape(method string, argument js.Value) {
	switch method {
	case "strict", "strip", "passthrough", "loose":
		// Zod 3 keeps an earlier catchall, and Zod 4 doesn't.
		if s.extraKeys = strings.Replace(method, "passthrough", "loose", 1); s.inner != nil {
			s.inner = &schema{at: s.at}
		}
	case "catchall":
		s.inner = schemaOf(argument, s.at)
	case "extend":
		s.extend(shapeOf(argument, s.at))
	case "merge":
		other := schemaOf(argument, s.at)
		if s.extraKeys, s.inner, s.description = other.extraKeys, other.inner, nil; other.kind != "object" {
			s.inner = other
		}
		s.extend(shapeOf(other.value, s.at))
	default:
		s.mask(method, argument)
	}
}

func (s *schema) extend(more js.Value) {
	fields, open := slices.Clone(s.value.Fields), s.value.Open
	if more.Open != nil {
		open = more.Open
	}
	for i := range fields {
		if !more.IsListed() {
			fields[i].Value = js.Value{Node: s.at}
		}
	}
	s.value = js.RecordOf(s.at, open, slices.Concat(fields, more.Fields))
}

// mask applies pick, omit, partial or required, with the record of the keys that it is for.
func (s *schema) mask(method string, mask js.Value) {
	isForAll := mask.Type == dom.UndefinedType
	if !isForAll && (mask.Type != dom.ObjectType || mask.Open != nil ||
		slices.ContainsFunc(mask.Fields, func(key js.Field) bool { return !key.Value.Known() })) {
		s.value = js.RecordOf(s.at, s.at, nil)
		return
	}
	var fields []js.Field
	for _, key := range mask.Fields {
		if field := s.value.Field(key.Key); method == "pick" && field != nil && key.Value.Truthy() {
			fields = append(fields, *field)
		}
	}
	for _, field := range s.value.Fields {
		isMasked := isForAll || mask.Get(field.Key).Truthy()
		switch old := schemaOf(field.Value, s.at); {
		case method == "pick", method == "omit" && isMasked:
			continue
		case method == "partial" && isMasked:
			field.Value = (&schema{kind: "optional", at: old.at, versions: s.versions, inner: old, description: old.description}).asValue()
		case method == "required" && isMasked:
			field.Value = (&schema{kind: "required", at: old.at, versions: s.versions, inner: old}).asValue()
		}
		fields = append(fields, field)
	}
	s.value = js.RecordOf(s.at, s.value.Open, fields)
}
