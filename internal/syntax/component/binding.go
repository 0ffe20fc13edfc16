package component

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// bind gives the element the attribute name with the value of a JavaScript expression. Frameworks leave
// out a boolean attribute that is false, and write any other as text: toolautosubmit={false} is on.
func (r *reader) bind(e *element, name string, written markup.Attr, code source.Span) {
	r.bindAs(e, name, written, code, dom.BooleanProperty(dom.Lower(name)) != "")
}

func (r *reader) bindAs(e *element, name string, written markup.Attr, code source.Span, isBoolean bool) {
	words, _ := r.LexSpan(code, markup.JavaScript)
	written.Name = name
	switch value := r.evaluate(code, words); {
	case words.IsLiteral() && value.Primitive() && (!isBoolean || value.Truthy()):
		written.Value, written.Computed = value.Text, false
		written.ValueSpan = source.Span{Start: words[0].Span.Start, End: words[len(words)-1].Span.End}
		if words[0].Kind == markup.QuotedLexeme {
			written.ValueSpan = source.Span{Start: written.ValueSpan.Start + 1, End: written.ValueSpan.End - 1}
		}
		// An expression that is itself in quotes may hold character references.
		if written.Code.End == 0 {
			written.Value = r.DecodeValue(value.Text)
		}
	case e.setValue(written, value, isBoolean):
		return
	default:
		// The same expression gives the same value, however it is spaced.
		texts := make([]string, len(words))
		for i, next := range words {
			texts[i] = next.Text
		}
		written.Computed, written.Optional = true, true
		if written.Value = strings.TrimSpace(r.File.Slice(code)); slices.Contains([]string{"id", "for", "form"}, dom.Lower(name)) {
			written.Value = strings.Join(texts, " ")
		}
		written.Value = "{" + written.Value + "}"
	}
	e.bound = append(e.bound, written)
}

// computed gives the element an attribute whose value, if it has one, is set by a directive.
func (e *element) computed(name string, by markup.Attr) {
	by.Name, by.Computed, by.Optional = name, true, true
	e.bound = append(e.bound, by)
}

// bindModel notes that a two-way binding writes the value of a field that is typed into.
func (e *element) bindModel(by markup.Attr) {
	if kind := e.Find("type"); e.name == "input" && (kind == nil || kind.Value != "checkbox" && kind.Value != "radio") {
		e.computed("value", by)
	}
}

// keep gives the element an attribute as it is written, or as its one expression binds it.
func (r *reader) keep(e *element, written markup.Attr) {
	switch {
	case written.Name == markup.SpreadName:
		r.spread(e, written, written.Code)
	case written.Code.End > 0:
		r.bind(e, written.Name, written, written.Code)
	default:
		e.bound = append(e.bound, written)
	}
}

// interpolation returns the token of a JavaScript expression in text.
func (r *reader) interpolation(code source.Span) []markup.Token {
	words, notes := r.LexSpan(code, markup.JavaScript)
	if len(words) == 0 {
		return notes
	}
	if value := r.evaluate(code, words); value.Type == dom.StringType || value.Type == dom.NumberType {
		return append(notes, markup.Token{Kind: markup.Literal, Text: value.Text, Code: code})
	}
	return append(notes, markup.Token{Kind: markup.TextHole, Code: code})
}

// rest is the island that takes what is left of a template which can't be read on.
func (r *reader) rest(start int) *markup.Island {
	return markup.NewIsland(source.Span{Start: start, End: len(r.Text)})
}

// mustache reads the {{ expression }} that starts at at, if one does.
func (r *reader) mustache(at int) *markup.Island {
	if !strings.HasPrefix(r.Text[at:], "{{") {
		return nil
	}
	end := ascii.Index(r.Text, at+len("{{"), "}}")
	if end < 0 {
		r.FailUnclosed(at, "{{")
		return r.rest(at)
	}
	code := source.Span{Start: at + len("{{"), End: end}
	if words, _ := r.LexSpan(code, markup.JavaScript); holdsEndTag(words) {
		r.FailUnclosed(at, "{{")
	}
	return markup.NewIsland(source.Span{Start: at, End: end + len("}}")}, r.interpolation(code)...)
}

// holdsEndTag shows that an expression has run on into the markup, up to the end of a later one.
func holdsEndTag(p markup.Lexemes) bool {
	for i, next := range p {
		if next.Text == "<" && p.At(i+1) == "/" || next.Text == "{" && p.At(i+1) == "{" {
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
		at := strings.IndexAny(text, ascii.Spaces)
		if at < 0 {
			break
		}
		end := ascii.Skip(text, at, ascii.Spaces)
		if end-at >= shortest {
			collapsed.WriteString(text[:at] + " ")
		} else {
			collapsed.WriteString(text[:end])
		}
		text = text[end:]
	}
	return collapsed.String() + text
}
