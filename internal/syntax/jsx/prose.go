package jsx

import (
	"slices"
	"strings"
	"unicode"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// Any value may be markup, so only its place, its type or its name can show that it is text.
var (
	textElements = strings.Fields("option textarea button a title output style script legend h1 h2 h3 h4 h5 h6")
	// textEndings are the last words of names that stand for text.
	textEndings = strings.Fields("length count total price message msg error label title name text description hint notice placeholder desc " +
		"subtitle heading caption reason")
	// textHolders are objects of texts: errors by field, or translations.
	textHolders = strings.Fields("t errors text texts labels strings messages dict dictionary translations copy")
	// formValues are the functions of form libraries that give what the user has entered.
	formValues  = strings.Fields("watch useWatch getValues")
	translators = strings.Fields("t $t _ __ tr translate gettext formatMessage")
)

// isText reports whether an unknown expression, or its place, shows that it renders no controls.
func (b *builder) isText(n *js.Node, parent *dom.Node) bool {
	if parent.Kind == dom.Element && slices.Contains(textElements, parent.Name) {
		return true
	}
	switch n.Kind {
	case js.Binary, js.Unary:
		return n.Text != "await"
	case js.Call:
		maker := js.Follow(n.Kids[0])
		if maker.Is(js.Unary, "await") {
			maker = maker.Kids[0]
		}
		return slices.Contains(translators, n.CalleeName()) || slices.Contains(formValues, n.CalleeName()) ||
			strings.HasPrefix(n.CalleeName(), "format") ||
			strings.HasSuffix(maker.CalleeName(), "Translations") || isInSentence(n)
	case js.Member:
		// One item of a list of errors is named by the list.
		if n.Kid(1).Is(js.Number, "0") {
			n = n.Kids[0]
		}
		for holder := n; holder.Kind == js.Member; {
			if holder = holder.Kids[0]; slices.Contains(textHolders, lastWord(holder.Text)) && !isItem(holder) {
				return true
			}
		}
		return slices.Contains(textEndings, lastWord(n.Text)) || isInSentence(n)
	case js.Ident:
		return slices.Contains(textEndings, lastWord(n.Text)) || b.isTextState(n.Binding) || isItemOfTexts(n.Binding)
	default:
		return false
	}
}

// isInSentence reports whether a call or a property goes on from words in the same element, as in "From {money(3)}", and isn't named for markup.
func isInSentence(n *js.Node) bool {
	slot := n.Parent
	if slot.Kind != js.Slot || slot.Parent.Kind != js.Element || !slices.Contains([]string{"p", "span", "small", "strong", "em", "b"}, slot.Parent.Text) {
		return false
	}
	before := slot.Parent.Kids[slices.Index(slot.Parent.Kids, slot)-1]
	return before.Kind == js.JSXText && strings.TrimSpace(before.Text) != "" &&
		!ascii.ContainsAnyOf(strings.ToLower(n.CalleeName()+n.Text), "children", "render", "field", "input", "select", "control", "box", "picker", "element") &&
		!n.Has(func(n *js.Node) bool { return n.Kind == js.Element || n.Kind == js.String })
}

// isItemOfTexts reports whether a variable is a callback's name for an item of a list such as errors.
func isItemOfTexts(variable *js.Binding) bool {
	if variable == nil || variable.Name.Parent.Kind != js.List || variable.Name.Parent.Parent.Kind != js.Function {
		return false
	}
	list := variable.Name.Parent.Parent.IteratedBy()
	for ; list != nil && isName(list); list = list.Kid(0) {
		if word := lastWord(list.Text); word == "errors" || word == "messages" {
			return true
		}
	}
	return false
}

// isItem reports whether n is a callback's one-letter name for an item, as in tabs.map((t) => t.panel).
func isItem(n *js.Node) bool {
	return len(n.Text) == 1 && n.Binding != nil && n.Binding.Name.Parent.Kind == js.List
}

// lastWord returns the end of a name in camel case or with underscores, in lower case.
func lastWord(name string) string {
	name = name[strings.LastIndexByte(name, '_')+1:]
	if name != strings.ToUpper(name) {
		name = name[max(strings.LastIndexFunc(name, unicode.IsUpper), 0):]
	}
	return strings.ToLower(name)
}

// isTextState reports whether a variable is React state that starts as text or a number.
func (b *builder) isTextState(variable *js.Binding) bool {
	if variable == nil {
		return false
	}
	pair := variable.Name.Parent
	if pair.Kind != js.Array || pair.Kids[0] != variable.Name || pair.Parent.Kind != js.Declarator || len(pair.Parent.Kids) < 2 {
		return false
	}
	call := pair.Parent.Kids[1]
	if call.CalleeName() != "useState" || len(call.Kids) > 2 {
		return false
	}
	first, end := call.Kid(1), call.Span.End-len(")")
	if first != nil {
		end = first.Span.Start
	}
	// Between the callee and its argument stands the state's type, if it has one.
	declared := b.document.File.Slice(source.Span{Start: call.Kids[0].Span.End, End: end})
	if strings.Contains(declared, "<") {
		return !slices.ContainsFunc(strings.FieldsFunc(declared, func(r rune) bool { return strings.ContainsRune("<|>( \t\r\n", r) }),
			func(option string) bool {
				return !slices.Contains([]string{"string", "number", "null", "undefined"}, option) && option[0] != '"' && option[0] != '\''
			})
	}
	return first != nil && (first.Kind == js.String || first.Kind == js.Number)
}

// IsText reports whether an unknown expression in a document's code, or its place, shows that it renders no controls.
func IsText(document *dom.Document, n *js.Node, parent *dom.Node) bool {
	return (&builder{document: document}).isText(n, parent)
}
