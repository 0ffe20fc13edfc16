package lint

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/lint/internal/meaning"
)

// A field without a name is never sent, and that is often why it has none.

// formProperties are the names on a form element's prototype chain, as Chromium has them.
//
//go:embed form-properties.txt
var formProperties string

// namelessFields is what the fields of one tool that have no name are for.
type namelessFields struct {
	classes map[*compile.Control]meaning.Class
	// takesCard is set if one of them is for a payment card. The others then hold its expiry and the like.
	takesCard bool
	// wrappers is what soleWrappers gives.
	wrappers map[*dom.Node]int
}

func (p *pass) namelessIn(tool *compile.Tool) *namelessFields {
	return p.nameless.Get(tool, func() *namelessFields { return p.readNameless(tool) })
}

func (p *pass) readNameless(tool *compile.Tool) *namelessFields {
	fields := &namelessFields{classes: map[*compile.Control]meaning.Class{}, wrappers: soleWrappers(tool)}
	// Each is read as the parameter that it would be under the names that it has.
	asNamed := *tool
	asNamed.Parameters = nil
	for _, control := range tool.Controls {
		if control.Key == "" && control.IsField() {
			asNamed.Parameters = append(asNamed.Parameters, &compile.Parameter{
				Name: otherNames(control.Node), Description: control.Node.Literal(paramDescription), Controls: []*compile.Control{control},
			})
		}
	}
	for i, data := range p.linter.read(&asNamed, nil).Params {
		control := asNamed.Parameters[i].Controls[0]
		if fields.classes[control] = data.Class; isForPaymentScript(control.Node) {
			fields.classes[control] = meaning.Card
		}
		fields.takesCard = fields.takesCard || fields.classes[control] == meaning.Card
	}
	return fields
}

// otherNames joins an element's id and the values of the attributes that a fix could turn into its name.
func otherNames(element *dom.Node) string {
	names := []string{element.Literal("id")}
	for _, attr := range element.Attrs {
		if meant, _ := spelling(attr.Name); meant == "name" {
			names = append(names, attr.Value)
		}
	}
	return strings.TrimSpace(strings.Join(names, " "))
}

// isForPaymentScript reports whether a field is marked for a payment provider's script, which sends it in the form's stead.
func isForPaymentScript(element *dom.Node) bool {
	return slices.ContainsFunc(element.Attrs, func(attr dom.Attr) bool {
		provider, _, _ := strings.Cut(strings.TrimPrefix(attr.Name, "data-"), "-")
		return strings.HasPrefix(attr.Name, "data-") && slices.Contains([]string{
			"stripe", "braintree", "recurly", "encrypted", "adyen", "omise", "conekta", "checkout", "openpay", "paymill", "worldpay", "eway",
		}, provider)
	})
}

// isWithheld reports whether a field without a name holds a secret, or a part of one.
func (p *pass) isWithheld(tool *compile.Tool, control *compile.Control) bool {
	fields := p.namelessIn(tool)
	return control.Type == "password" || fields.takesCard || fields.classes[control].Secret()
}

// isUnnamedTrap reports whether a field without a name is a honeypot, which a script reads.
func (p *pass) isUnnamedTrap(tool *compile.Tool, control *compile.Control) bool {
	look := lookOf(control.Node, p.namelessIn(tool).wrappers)
	words := p.reading(tool).TrapWords(otherNames(control.Node)+" "+look.identifiers, control.LabelText()+" "+control.Node.Literal("placeholder"))
	return words.LeaveEmpty && words.Bait || trapSigns(tool, control, look, words) != nil
}

// mayName reports whether a fix may give a field this name. The form sends it from then on, so the user
// must see it, and its words must show that it holds no secret. And a control hides the form's property of its name.
func (p *pass) mayName(tool *compile.Tool, control *compile.Control, name string) bool {
	if control == nil || control.Type == "" || !control.IsField() || p.isWithheld(tool, control) || p.isUnnamedTrap(tool, control) {
		return false
	}
	look := lookOf(control.Node, p.namelessIn(tool).wrappers)
	isUnseen := look.hidden || look.offScreen || look.clipped || look.ariaHidden || keyword(control.Node, "tabindex") == "-1"
	words := strings.TrimSpace(control.LabelText() + control.Node.Literal("aria-label"))
	if len(control.Labels) == 0 {
		words += control.Node.Literal("placeholder")
	}
	// A style sheet may hide any field, so one with a name that traps have is left alone.
	isBait := p.reading(tool).TrapWords(name, "").Bait
	return words != "" && !isUnseen && !isBait && !p.mayBeHidden(control.Node, tool) && !isFormProperty(name)
}

// mayBeHidden reports whether a field or its wrappers have attributes by which a framework or a style may hide it.
func (p *pass) mayBeHidden(control *dom.Node, tool *compile.Tool) bool {
	for n := control; n != nil && (n == control || p.namelessIn(tool).wrappers[n] == 1 && n != tool.Node); n = n.Parent {
		tag := dom.Lower(p.source(n.Span))
		if n.Spread != nil || ascii.ContainsAnyOf(tag, "style", "hidden", "inert", "-show", "class:") || n.Attr("class") != nil && n.Attr("class").Computed {
			return true
		}
	}
	return false
}

// holdsSecret reports whether one of a tool's parameters is a secret.
func (p *pass) holdsSecret(tool *compile.Tool) bool {
	return slices.ContainsFunc(p.reading(tool).Params, func(data meaning.Data) bool { return data.Class.Secret() })
}

// isFormProperty reports whether a field of this name would hide something that scripts use of its form.
func isFormProperty(name string) bool {
	// Every element has these, no script reads them of a form, and fields are often called so.
	if slices.Contains([]string{"title", "role", "prefix", "lang", "when", "slot", "part"}, name) {
		return false
	}
	return slices.Contains(strings.Fields(formProperties), name)
}
