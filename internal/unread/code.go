package unread

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/ascii"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/js"
	"github.com/toolform/toolform/internal/source"
)

// inProgram reports whether a sign in parsed JavaScript is a declaration, and adds the values that the program gives it.
func (j *judge) inProgram(program *js.Program, sign Sign, found *dom.Unread) bool {
	at := sign.span.Start
	if covers(program.AllComments, at) {
		return false
	}
	n := program.Root.At(at)
	switch {
	case n.Kind == js.String && n.Span.End-n.Span.Start > len(`"tooldescription"`):
		// A string with code in it is run only as part of a page.
		isMarkup := sign.shape <= inComponentTag && sign.tag >= n.Span.Start || sign.shape == inFormTag ||
			sign.shape == asCall && strings.Contains(j.File.Slice(source.Span{Start: n.Span.Start, End: at}), "<script")
		return isMarkup && !isQuoted(j.File.Text, sign, n.Span.Start) && !isShown(n, true)
	case sign.shape == asCall:
		return false // The reader of scripts has judged it.
	case n.Kind == js.Attribute:
		// A tag that isn't in the tree is one that is never rendered.
		if n.Parent.Parent.Kids[0].Kind == js.Empty && sign.shape != inComponentTag {
			return false
		}
	case n.Kind == js.Property:
		if isPattern(n.Parent) {
			return false
		}
	case n.Kind == js.String && n.Parent.Kind == js.Call, n.Kind == js.String && n.Parent.Kind == js.Array:
		if n.Parent.CalleeName() != "" && !strings.Contains(strings.ToLower(n.Parent.CalleeName()), "attr") && n.Parent.CalleeName() != "set" &&
			len(n.Parent.Kids) < 4 && !j.File.IsMinified() {
			return false
		}
	case n.Kind == js.Member && n.Parent.Assigned() == n, n.Kind == js.String && n.Parent.Kind == js.Member:
	case n.Kind == js.String && sign.shape == inFormTag:
		return !isShown(n, true)
	default:
		return false
	}
	if name := j.textAt(program, sign.value); name != "" {
		found.Name = name
	}
	if description := j.textAt(program, sign.description); description != "" {
		found.Description = description
	}
	return true
}

// isPattern reports whether an object is one that is taken apart, or a class.
func isPattern(object *js.Node) bool {
	for n := object; n.Parent != nil; n = n.Parent {
		if n.Parent.Assigned() == n || n.Parent.Kind == js.List {
			return true
		}
		if n.Parent.Kind != js.Property && n.Parent.Kind != js.Object {
			break
		}
	}
	return object.Kind == js.Class
}

// textAt returns the value of the expression that starts at an offset or after spaces there, if that is known text.
func (j *judge) textAt(program *js.Program, at int) string {
	if at == 0 {
		return ""
	}
	at = len(j.File.Text) - len(strings.TrimLeft(j.File.Text[at:], " \t\r\n{"))
	n := program.Root.At(at)
	for n.Parent != nil && n.Parent.Span.Start == at && n.Parent.Kind < js.Block {
		n = n.Parent
	}
	if j.evaluators[program] == nil {
		if j.evaluators == nil {
			j.evaluators = map[*js.Program]*js.Evaluator{}
		}
		j.evaluators[program] = js.NewEvaluator(program)
	}
	if value := j.evaluators[program].Eval(n, j.evaluators[program].Top); n.Span.Start == at && value.Type == js.Text {
		return value.Text
	}
	return ""
}

// isShown reports whether a string is a sample or a message, by where it goes. With
// throughVariable, it is followed to the uses of the variable that it is given to.
func isShown(n *js.Node, throughVariable bool) bool {
	for ; n.Parent != nil; n = n.Parent {
		switch holder := n.Parent; holder.Kind {
		case js.Opaque, js.Call, js.New, js.Assign, js.Property, js.Attribute:
			name := holder.Text
			if holder.Kind != js.Property && holder.Kind != js.Attribute {
				name = holder.Kids[0].Text
			}
			if takesMarkup(name) {
				return false
			}
			if namesSample(name) || isLogOrHydration(holder) {
				return true
			}
		case js.Slot:
			if holder.Parent.Kind == js.Element {
				return true // JSX shows a string as text.
			}
		case js.Element:
			return holder.Text == "pre" || slices.Contains(ascii.NameParts(holder.Text), "code") || namesSample(holder.Text)
		case js.Declarator:
			variable := holder.Kids[0].Binding
			if variable == nil || !throughVariable {
				return namesSample(holder.Kids[0].Text)
			}
			isUsedAsSample := len(variable.Uses) > 0 && !slices.ContainsFunc(variable.Uses, func(use *js.Node) bool { return !isShown(use, false) })
			return namesSample(variable.Name.Text) || isUsedAsSample
		case js.Jump:
			return true // It is thrown.
		case js.Block:
			return false
		default:
		}
	}
	return false
}

// takesMarkup reports whether a property, a function or a tag makes elements of a string.
func takesMarkup(name string) bool {
	return slices.Contains([]string{
		"html", "innerHTML", "outerHTML", "__html", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment", "unsafeHTML", "write",
	}, name)
}

// isLogOrHydration reports whether a call is the console's, or hands Next.js what the page already shows.
func isLogOrHydration(call *js.Node) bool {
	receiver, _ := call.Method()
	return receiver.IsGlobal("console") || receiver.Is(js.Member, "__next_f")
}
