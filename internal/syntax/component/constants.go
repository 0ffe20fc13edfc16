package component

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/modules"
)

// scanWithConstants scans a component's markup with the constants of its script. That takes two
// passes: the first finds the script, and the names that the markup itself declares or changes.
func (r *reader) scanWithConstants(scan func() []markup.Token, scriptIn func([]markup.Token) source.Span) []markup.Token {
	r.mutable = map[string]bool{}
	tokens := scan()
	for _, next := range tokens {
		for i := 0; next.Kind == markup.StartTag && i < len(next.Tag.Attrs); i++ {
			if given := next.Tag.Attrs[i]; declaresOrChanges(given.Name) || strings.Contains(given.Value, "=>") {
				r.markMutable(given.Span)
			}
		}
	}
	r.useScript(scriptIn(tokens))
	return scan()
}

// useScript lets expressions see the constants of a script. One that is empty or can't be parsed has none.
func (r *reader) useScript(script source.Span) {
	var linker js.Linker
	if linker.Parse(js.Source{File: r.File, Span: script}, false, js.Types) != nil {
		r.useScript(source.Span{})
		return
	}
	isExposed := func(_ *js.Program, variable *js.Binding) bool {
		return !variable.IsFixed() || r.mutable[variable.Name.Text]
	}
	r.evaluator = modules.Evaluator(r.Project, linker.Link(isExposed)[0])
}

func declaresOrChanges(attribute string) bool {
	return ascii.HasAnyPrefix(attribute, "v-for", "v-slot", "slot-scope", "#", "v-model", "v-on", "@", "on", "bind:", "let:", "use:")
}

// markMutable notes the names in some code, but for those of properties.
func (r *reader) markMutable(code source.Span) {
	for at := code.Start; at < code.End; at++ {
		start := at
		for at < code.End && (ascii.IsWordByte(r.Text[at]) || r.Text[at] == '$') {
			at++
		}
		if before := r.Text[:start]; at > start && (!strings.HasSuffix(before, ".") || strings.HasSuffix(before, "...")) {
			r.mutable[r.Text[start:at]] = true
		}
	}
}

// lastScript returns the content of the last script element at the top level that is wanted, or an empty span.
func lastScript(tokens []markup.Token, wanted func(*markup.Tag) bool) (content source.Span) {
	depth := 0
	for i, next := range tokens {
		switch {
		case next.Kind == markup.EndTag:
			depth--
		case next.Kind == markup.RawText && depth == 1 && i > 0 && tokens[i-1].Kind == markup.StartTag && tokens[i-1].Tag.Name == "script" && wanted(tokens[i-1].Tag):
			content = next.Span
		case next.Kind == markup.StartTag && !next.Tag.SelfClosing && !markup.IsVoid(next.Tag.Name):
			depth++
		}
	}
	return content
}

// evaluate returns the value of an expression in a component's markup. words are its own, or nil.
func (r *reader) evaluate(code source.Span, words markup.Lexemes) js.Value {
	// A character reference would have to be decoded first. In a literal, it can be afterwards.
	if text := r.File.Slice(code); r.evaluator == nil || !words.IsLiteral() && r.DecodeValue(text) != strings.ReplaceAll(text, "\r\n", "\n") {
		return js.Value{}
	}
	expression := r.evaluator.Expression(code)
	if expression == nil {
		return js.Value{}
	}
	value := r.evaluator.Eval(expression, r.evaluator.Top)
	if !r.evaluator.Spend(value.Size() / 8) {
		return js.Value{}
	}
	return value
}

// setValue gives the element an attribute with a primitive value, and reports whether the frameworks agree on how that is rendered.
func (e *element) setValue(given markup.Attr, value js.Value, isBoolean bool) bool {
	switch {
	case value.Nullish(), isBoolean && value.Type == dom.BooleanType && !value.Truthy():
		return true
	case !value.Primitive(), isBoolean && !value.Truthy():
		return false
	}
	// The value isn't written here, so no fix can rewrite it.
	given.Value, given.ValueSpan, given.Computed = value.Text, source.Span{}, false
	e.bound = append(e.bound, given)
	return true
}

// spread gives the element the properties of the object in code as attributes.
func (r *reader) spread(e *element, written markup.Attr, code source.Span) {
	object := r.evaluate(code, nil)
	if object.Type != dom.ObjectType || object.Open != nil {
		e.AddSpread(written.Span)
	}
	// Each property is compared with every attribute.
	if count := len(object.Fields); count > 0 && !r.evaluator.Spend(count*(count+len(e.Attrs)+len(e.bound))) {
		e.AddSpread(written.Span)
		return
	}
	for _, field := range object.Fields {
		given := markup.Attr{Attr: dom.Attr{Name: field.Key, Span: written.Span}}
		isRepeated := func(other markup.Attr) bool {
			return strings.EqualFold(other.Name[strings.IndexByte(other.Name, ':')+1:], field.Key)
		}
		switch {
		case !markup.IsIdentifier(strings.ReplaceAll(field.Key, "-", "")), slices.Contains([]string{"innerHTML", "textContent"}, field.Key):
			e.AddSpread(written.Span)
		case slices.ContainsFunc(e.Attrs, isRepeated), slices.ContainsFunc(e.bound, isRepeated):
			// Which of the two wins depends on the framework.
			given.Value, given.Computed, given.Optional = r.File.Slice(written.Span), true, true
			e.bound = slices.Insert(e.bound, 0, given)
		case !e.setValue(given, field.Value, dom.BooleanProperty(dom.Lower(field.Key)) != ""):
			given.Value = r.File.Slice(written.Span)
			e.computed(field.Key, given)
		}
	}
}
