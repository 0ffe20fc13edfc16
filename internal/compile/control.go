package compile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
)

// member is a control, with what rendering may change about it.
type member struct {
	*Control
	readOnly                 bool
	unknownName, unknownType *dom.Unknown
	// unknownState is about disabled and readonly; unknownBranch is about conditionals and loops.
	unknownState, unknownBranch *dom.Unknown
	// slot is the nearest component around the control within its form, or nil.
	slot *dom.Node
}

// settled reports whether the control counts under its key, with a known type, whenever it is rendered.
func (m member) settled() bool { return m.unknownType == nil && m.unknownState == nil }

func (t *tree) readControl(element, form *dom.Node) member {
	m := member{Control: &Control{Node: element, Type: element.Name, Labels: t.labels[element]}}
	if element.Is("input") {
		m.Type = inputType(element)
		if _, m.unknownType = element.Value("type"); m.unknownType != nil {
			m.Type = ""
		}
	}
	var name string
	if name, m.unknownName = element.Value("name"); m.unknownName == nil {
		m.Key = trim(name)
	}

	var unknownDisabled, unknownReadOnly *dom.Unknown
	if m.Type != "fieldset" && m.Type != "output" {
		m.Disabled, unknownDisabled = t.isDisabled(element)
	}
	if obeysReadOnly(m.Type) {
		if m.readOnly, unknownReadOnly = element.Has("readonly"); m.readOnly {
			unknownReadOnly = m.unknownType
		}
	}
	m.unknownState, m.unknownBranch = cmp.Or(unknownDisabled, unknownReadOnly), element.Branch.Beyond(form.Branch)
	m.slot = componentAround(element, form)
	var unknownButtonType *dom.Unknown
	if element.Is("button") {
		m.opensSelect = t.opensSelect(element)
		_, unknownButtonType = element.Value("type")
	}
	m.Uncertain = cmp.Or(m.unknownName, m.unknownType, m.unknownState, m.unknownBranch, unknownButtonType) != nil
	return m
}

// componentAround returns the nearest component that holds element and lies within form, or nil.
func componentAround(element, form *dom.Node) *dom.Node {
	if above := element.Above(func(n *dom.Node) bool { return n == form || n.Kind == dom.Component }); above != form {
		return above
	}
	return nil
}

func inputType(input *dom.Node) string {
	switch kind := dom.Lower(input.Literal("type")); kind {
	case "search", "email", "url", "tel", "password", "hidden", "number", "range", "date", "month", "week", "time",
		"datetime-local", "color", "checkbox", "radio", "file", "submit", "reset", "button", "image":
		return kind
	}
	return "text"
}

func obeysReadOnly(controlType string) bool {
	return slices.Contains([]string{
		"", "text", "search", "email", "url", "tel", "password", "textarea", "number", "date", "month", "week",
		"time", "datetime-local",
	}, controlType)
}

// isDisabled looks at the control and the fieldsets around it. A fieldset
// doesn't disable what is in its first legend.
func (t *tree) isDisabled(control *dom.Node) (bool, *dom.Unknown) {
	disabled, unknown := control.Has("disabled")
	below := control
	for above := range control.Ancestors() {
		if !disabled && above.Is("fieldset") && below != t.firstChild(above, isLegend) {
			var unknownAbove *dom.Unknown
			disabled, unknownAbove = above.Has("disabled")
			// A server template may render the fieldset's tags alone in a conditional.
			if beyond := above.Branch.Beyond(control.Branch); disabled && beyond != nil {
				disabled, unknownAbove = false, beyond
			}
			unknown = cmp.Or(unknown, unknownAbove)
		}
		below = above
	}
	if disabled {
		return true, nil
	}
	return false, unknown
}

func isLegend(n *dom.Node) bool { return n.Is("legend") }

// firstChild returns the first wanted child, or nil. It is cached, so each parent must always want the same.
func (t *tree) firstChild(parent *dom.Node, wanted func(*dom.Node) bool) *dom.Node {
	return t.firstChildren.Get(parent, func() *dom.Node {
		if i := slices.IndexFunc(parent.Children, wanted); i >= 0 {
			return parent.Children[i]
		}
		return nil
	})
}

// Submits reports whether the control is a button that submits its form when it is enabled.
func (c *Control) Submits() bool {
	if !c.Node.Is("button") {
		return c.Type == "submit" || c.Type == "image"
	}
	if c.opensSelect {
		return false
	}
	switch dom.Lower(c.Node.Literal("type")) {
	case "submit":
		return true
	case "reset", "button":
		return false
	}
	return c.Node.Attr("command") == nil && c.Node.Attr("commandfor") == nil
}

// opensSelect reports whether button is the face of a drop-down select.
func (t *tree) opensSelect(button *dom.Node) bool {
	list := button.Parent
	if !list.Is("select") || list.Attr("multiple") != nil {
		return false
	}
	if size, _ := strconv.Atoi(list.Literal("size")); size > 1 {
		return false
	}
	return t.firstChild(list, func(n *dom.Node) bool { return n.Kind == dom.Element }) == button
}

// SubmitButton returns the button that a call uses: the first enabled one that submits, or nil.
func (t *Tool) SubmitButton() *Control {
	for _, control := range t.Controls {
		if control.Submits() && !control.Disabled {
			return control
		}
	}
	return nil
}

// trim strips what Chromium counts as white space, which is not what Go does.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		return r >= '\t' && r <= '\r' || r == ' ' || r == 0x1680 || r >= 0x2000 && r <= 0x200A ||
			r == 0x2028 || r == 0x205F || r == 0x3000
	})
}
