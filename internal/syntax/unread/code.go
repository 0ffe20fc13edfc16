package unread

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
)

// inProgram reports whether a sign in parsed JavaScript is a declaration, and adds the values that the program gives it.
func (j *judge) inProgram(program *js.Program, sign Sign, found *dom.Unread) bool {
	at := sign.span.Start
	if covers(program.AllComments, at) {
		return false
	}
	n := program.Root.At(at)
	switch {
	case sign.isBound && (n.Kind != js.String || n.Span.End-n.Span.Start <= len(`"[attr.toolname]"`)):
		return true // The parser keeps no decorator, such as @HostBinding("attr.toolname").
	case n.Kind == js.String && n.Span.End-n.Span.Start > len(`"tooldescription"`):
		use := useOf(n, true)
		isMarkup := sign.shape == inFormTag || sign.shape == inComponentTag && sign.tag >= n.Span.Start
		// A string with code in it runs only as part of a page.
		isScript := sign.shape == asCall && (use == rendered || strings.Contains(j.File.Slice(source.Span{Start: n.Span.Start, End: at}), "<script"))
		return (isMarkup || isScript) && use != shown && !isQuoted(j.File.Text, sign, n.Span.Start)
	case sign.shape == asCall:
		return false // The reader of scripts has judged it.
	case n.Kind == js.Attribute:
		// A tag that isn't in the tree is one that is never rendered.
		if n.Parent.Parent.Kids[0].Kind == js.Empty && sign.shape != inComponentTag || isOwnComponent(j.File, n.Parent.Parent.Kids[0]) {
			return false
		}
	case n.Kind == js.Property:
		if isPattern(n.Parent) {
			return false
		}
	case n.Kind == js.String && n.Parent.Kind == js.Call, n.Kind == js.String && n.Parent.Kind == js.Array:
		callee := n.Parent.CalleeName()
		if callee != "" && !strings.Contains(strings.ToLower(callee), "attr") && callee != "set" &&
			len(n.Parent.Kids) < 4 && !j.File.IsMinified() {
			return false
		}
	case n.Kind == js.Member && n.Parent.Assigned() == n, n.Kind == js.String && n.Parent.Kind == js.Member:
	case n.Kind == js.String && sign.shape == inFormTag:
		return useOf(n, true) != shown
	default:
		return false
	}
	found.Name = cmp.Or(j.textAt(program, sign.value), found.Name)
	found.Description = cmp.Or(j.textAt(program, sign.description), found.Description)
	return true
}

// isOwnComponent reports whether a tag names a function of this file that hands no props on unseen.
// What it does with a tool's name is read, or is a sign of its own.
func isOwnComponent(file *source.File, tag *js.Node) bool {
	function := tag.Binding.Init()
	return function != nil && function.Kind == js.Function && !strings.Contains(file.Slice(function.Span), "...")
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
	at = ascii.Skip(j.File.Text, at, " \t\r\n{")
	n := program.Root.At(at)
	for n.Parent != nil && n.Parent.Span.Start == at && n.Parent.Kind < js.Block {
		n = n.Parent
	}
	if j.evaluator == nil {
		j.evaluator = js.NewEvaluator(program, nil)
	}
	if value := j.evaluator.Eval(n, j.evaluator.Top); n.Span.Start == at && value.Type == dom.StringType {
		return value.Text
	}
	return ""
}

// stringUse is what a program does with a string.
type stringUse uint8

const (
	unclear stringUse = iota
	// shown is for a sample or a message, and rendered for markup that becomes part of a page.
	shown
	rendered
)

// useOf tells a string's use by where it goes. With throughVariable, it is followed to the uses of the variable that it is given to.
func useOf(n *js.Node, throughVariable bool) stringUse {
	for ; n.Parent != nil; n = n.Parent {
		switch holder := n.Parent; holder.Kind {
		case js.Opaque, js.Call, js.New, js.Assign, js.Property, js.Attribute:
			name := holder.Text
			if holder.Kind != js.Property && holder.Kind != js.Attribute {
				name = holder.Kids[0].Text
			}
			if takesMarkup(name) {
				return rendered
			} else if namesSample(name) || isLogOrHydration(holder) {
				return shown
			}
		case js.Slot:
			// JSX shows a string as text, but in a script's element.
			if holder.Parent.Kind == js.Element && strings.EqualFold(holder.Parent.Text, "script") {
				return rendered
			} else if holder.Parent.Kind == js.Element {
				return shown
			}
		case js.Element:
			if holder.Text == "pre" || slices.Contains(ascii.NameParts(holder.Text), "code") || namesSample(holder.Text) {
				return shown
			}
			return unclear
		case js.Declarator:
			return variableUse(holder.Kids[0], throughVariable)
		case js.Jump:
			return shown // It is thrown.
		case js.Block:
			return unclear
		default:
		}
	}
	return unclear
}

func variableUse(name *js.Node, followed bool) stringUse {
	if namesSample(name.Text) {
		return shown
	}
	if !followed || name.Binding == nil || len(name.Binding.Uses) == 0 {
		return unclear
	}
	const mostUses = 64 // Enough to tell by, for each of a file's signs.
	all := shown
	for _, use := range name.Binding.Uses[:min(len(name.Binding.Uses), mostUses)] {
		switch useOf(use, false) {
		case rendered:
			return rendered
		case unclear:
			all = unclear
		case shown:
		}
	}
	return all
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
