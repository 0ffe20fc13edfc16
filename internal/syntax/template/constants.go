package template

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

// spreadName is the name of the attribute that stands for {...object} until that is evaluated.
const spreadName = "..."

// scanWithConstants scans a component's markup with the constants of its script. That takes two
// passes: the first finds the script, and the names that the markup itself declares or changes.
func (r *reader) scanWithConstants(scan func() []token, scriptIn func([]token) source.Span) []token {
	r.claimed = map[string]bool{}
	tokens := scan()
	if r.fault != nil {
		return tokens
	}
	var script js.Linker
	err := script.Parse(js.Source{File: r.file, Span: scriptIn(tokens)}, false, js.Types)
	if err != nil {
		// Only its constants are lost.
		return tokens
	}
	for _, next := range tokens {
		for i := 0; next.kind == startTag && i < len(next.tag.attrs); i++ {
			if given := next.tag.attrs[i]; declaresOrChanges(given.Name) || strings.Contains(given.Value, "=>") {
				r.claim(given.Span)
			}
		}
	}
	isExposed := func(_ *js.Program, variable *js.Binding) bool {
		return !variable.IsFixed() || r.claimed[variable.Name.Text]
	}
	r.evaluator = js.NewEvaluator(script.Link(isExposed)[0])
	return scan()
}

func declaresOrChanges(attribute string) bool {
	return slices.ContainsFunc([]string{"v-for", "v-slot", "slot-scope", "#", "v-model", "v-on", "@", "on", "bind:", "let:", "use:"},
		func(prefix string) bool { return strings.HasPrefix(attribute, prefix) })
}

// claim notes the names in some code, but for those of properties.
func (r *reader) claim(code source.Span) {
	for at := code.Start; at < code.End; at++ {
		start := at
		for at < code.End && (isWordByte(r.text[at]) || r.text[at] == '$') {
			at++
		}
		if before := r.text[:start]; at > start && (!strings.HasSuffix(before, ".") || strings.HasSuffix(before, "...")) {
			r.claimed[r.text[start:at]] = true
		}
	}
}

// lastScript returns the content of the last script element at the top level that is wanted, or an empty span.
func lastScript(tokens []token, wanted func(*tag) bool) (content source.Span) {
	depth := 0
	for i, next := range tokens {
		switch {
		case next.kind == endTag:
			depth--
		case next.kind == opaque && depth == 1 && i > 0 && tokens[i-1].kind == startTag && tokens[i-1].tag.name == "script" && wanted(tokens[i-1].tag):
			content = next.span
		case next.kind == startTag && !next.tag.selfClosing && !isVoid(next.tag.name):
			depth++
		}
	}
	return content
}

// evaluate returns the value of an expression in a component's markup.
func (r *reader) evaluate(code source.Span) js.Value {
	// A character reference would have to be decoded first.
	if text := r.file.Slice(code); r.evaluator == nil || r.decodeValue(text) != strings.ReplaceAll(text, "\r\n", "\n") {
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

// give gives the element an attribute with a primitive value, and reports whether the frameworks agree on how that is rendered.
func (e *element) give(given attr, value js.Value, isBoolean bool) bool {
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
func (r *reader) spread(e *element, written attr, code source.Span) {
	object := r.evaluate(code)
	if object.Type != dom.ObjectType || object.Open != nil {
		e.addSpread(written.Span)
	}
	// Each property is compared with every attribute.
	if count := len(object.Fields); count > 0 && !r.evaluator.Spend(count*(count+len(e.attrs)+len(e.bound))) {
		e.addSpread(written.Span)
		return
	}
	for _, field := range object.Fields {
		given := attr{Attr: dom.Attr{Name: field.Key, Span: written.Span}}
		isRepeated := func(other attr) bool {
			return strings.EqualFold(other.Name[strings.IndexByte(other.Name, ':')+1:], field.Key)
		}
		switch {
		case !isIdentifier(strings.ReplaceAll(field.Key, "-", "")), among(field.Key, "innerHTML textContent"):
			e.addSpread(written.Span)
		case slices.ContainsFunc(e.attrs, isRepeated), slices.ContainsFunc(e.bound, isRepeated):
			// Which of the two wins depends on the framework.
			given.Value, given.Computed, given.Optional = r.file.Slice(written.Span), true, true
			e.bound = slices.Insert(e.bound, 0, given)
		case !e.give(given, field.Value, among(dom.Lower(field.Key), booleanAttrs)):
			given.Value = r.file.Slice(written.Span)
			e.computed(field.Key, given)
		}
	}
}
