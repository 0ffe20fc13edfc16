package template

import (
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
)

// booleanAttrs are the attributes that frameworks leave out for a false value.
// They write any other as text, so that toolautosubmit={false} is on.
const booleanAttrs = "required disabled readonly multiple checked selected hidden novalidate formnovalidate autofocus inert open"

// bind gives the element the attribute name with the value of a JavaScript expression.
func (r *reader) bind(e *element, name string, written attr, code source.Span) {
	r.bindAs(e, name, written, code, among(dom.Lower(name), booleanAttrs))
}

func (r *reader) bindAs(e *element, name string, written attr, code source.Span, isBoolean bool) {
	words, _ := r.lex(code, javaScript)
	value, span, isConstant := constant(words)
	written.Name = name
	switch text := words.at(0); {
	case len(words) == 1 && (text == "null" || text == "undefined" || text == "false" && isBoolean):
		return
	case isConstant && (!isBoolean || value != "" && value != "0"):
		written.Value, written.ValueSpan, written.Computed = value, span, false
		// An expression that is itself in quotes may hold character references.
		if written.code.End == 0 {
			written.Value = r.decodeValue(value)
		}
	case e.give(written, r.evaluate(code), isBoolean):
		return
	default:
		// The same expression gives the same value, however it is spaced.
		texts := make([]string, len(words))
		for i, next := range words {
			texts[i] = next.text
		}
		written.Computed, written.Optional = true, true
		if written.Value = strings.TrimSpace(r.file.Slice(code)); among(dom.Lower(name), "id for form") {
			written.Value = strings.Join(texts, " ")
		}
		written.Value = "{" + written.Value + "}"
	}
	e.bound = append(e.bound, written)
}

// constant returns the text of a string, a number, true or false, and where that text stands.
func constant(words phrase) (string, source.Span, bool) {
	if len(words) == 0 || len(words) > 2 || len(words) == 2 && words.at(0) != "-" {
		return "", source.Span{}, false
	}
	last := words[len(words)-1]
	span := source.Span{Start: words[0].span.Start, End: last.span.End}
	if text, ok := scriptString(last); ok && len(words) == 1 {
		return text, source.Span{Start: span.Start + 1, End: span.End - 1}, true
	}
	if number, err := strconv.ParseFloat(last.text, 64); err == nil && (ascii.IsDigit(last.text[0]) || last.text[0] == '.') {
		if len(words) == 2 {
			number = 0 - number
		}
		// Beyond this range JavaScript writes an exponent.
		size := max(number, -number)
		return strconv.FormatFloat(number, 'f', -1, 64), span, size == 0 || size >= 1e-6 && size < 1e21
	}
	return last.text, span, len(words) == 1 && (last.text == "true" || last.text == "false")
}

// scriptString returns the value of a JavaScript string that has nothing interpolated.
func scriptString(w word) (string, bool) {
	if w.kind != quoted || len(w.text) < 2 || w.text[0] == '/' || w.text[0] != w.text[len(w.text)-1] ||
		w.text[0] == '`' && strings.Contains(w.text, "${") || strings.Contains(w.text, `\u`) {
		return "", false
	}
	return unescapeScript(strings.ReplaceAll(w.text[1:len(w.text)-1], "\r\n", "\n")), true
}

// computed gives the element an attribute whose value, if it has one, is set by a directive.
func (e *element) computed(name string, by attr) {
	by.Name, by.Computed, by.Optional = name, true, true
	e.bound = append(e.bound, by)
}

// bindModel notes that a two-way binding writes the value of a field that is typed into.
func (e *element) bindModel(by attr) {
	if kind := e.attr("type"); e.name == "input" && (kind == nil || kind.Value != "checkbox" && kind.Value != "radio") {
		e.computed("value", by)
	}
}

// keep gives the element an attribute as it is written, or as its one expression binds it.
func (r *reader) keep(e *element, written attr) {
	switch {
	case written.Name == spreadName:
		r.spread(e, written, written.code)
	case written.code.End > 0:
		r.bind(e, written.Name, written, written.code)
	default:
		e.bound = append(e.bound, written)
	}
}

// interpolation returns the token of a JavaScript expression in text.
func (r *reader) interpolation(code source.Span) []token {
	words, notes := r.lex(code, javaScript)
	if text, _, ok := constant(words); ok && words[0].kind == quoted {
		return append(notes, token{kind: literal, text: text, code: code})
	}
	if len(words) == 0 {
		return notes
	}
	if value := r.evaluate(code); value.Type == dom.StringType || value.Type == dom.NumberType {
		return append(notes, token{kind: literal, text: value.Text, code: code})
	}
	return append(notes, token{kind: textHole, code: code})
}

// braced returns the code between the "{" at start and its "}".
func (r *reader) braced(start, from int) (source.Span, bool) {
	l := lexer{text: r.text, at: from, language: javaScript}
	end := l.skipTo("}")
	if end < 0 {
		r.failUnclosed(start, "{")
	}
	return source.Span{Start: from, End: end}, end >= 0
}

// rest is the island that takes what is left of a template which can't be read on.
func (r *reader) rest(start int) *island {
	return newIsland(source.Span{Start: start, End: len(r.text)})
}

// mustache reads the {{ expression }} that starts at at, if one does.
func (r *reader) mustache(at int) *island {
	if !strings.HasPrefix(r.text[at:], "{{") {
		return nil
	}
	end := index(r.text, at+len("{{"), "}}")
	if end < 0 {
		r.failUnclosed(at, "{{")
		return r.rest(at)
	}
	code := source.Span{Start: at + len("{{"), End: end}
	if words, _ := r.lex(code, javaScript); words.holdsEndTag() {
		r.failUnclosed(at, "{{")
	}
	return newIsland(source.Span{Start: at, End: end + len("}}")}, r.interpolation(code)...)
}

// holdsEndTag shows that an expression has run on into the markup, up to the end of a later one.
func (p phrase) holdsEndTag() bool {
	for i, next := range p {
		if next.text == "<" && p.at(i+1) == "/" || next.text == "{" && p.at(i+1) == "{" {
			return true
		}
	}
	return false
}

// isComponentName reports whether a framework that goes by letter case takes a tag for a component.
func isComponentName(name string) bool {
	return name != "" && (name[0] < 'a' || name[0] > 'z' || strings.Contains(name, "."))
}

// collapse replaces each run of white space that has at least this length with one space.
func collapse(text string, shortest int) string {
	var collapsed strings.Builder
	for text != "" {
		at := strings.IndexAny(text, spaces)
		if at < 0 {
			break
		}
		end := skip(text, at, spaces)
		if end-at >= shortest {
			collapsed.WriteString(text[:at] + " ")
		} else {
			collapsed.WriteString(text[:end])
		}
		text = text[end:]
	}
	return collapsed.String() + text
}
