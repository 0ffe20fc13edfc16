package lint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/lint/internal/meaning"
	"github.com/toolform/toolform/webmcp"
)

var invisibleParam = &Rule{
	Name: "invisible-param", Category: Privacy, Severity: Warning,
	Summary: "The agent gets a parameter that the user can't see, such as a honeypot",
	Fires: "A field is hidden from people and is a parameter all the same. An agent fills in a honeypot, and the message is " +
		"then dropped as spam. Signs are combined: hidden or off-screen, `tabindex=\"-1\"`, `aria-hidden`, `netlify-honeypot`, " +
		"a name such as `_gotcha`. A hidden input that `toolparamdescription` makes a parameter is a warning on a tool that " +
		"changes something, and otherwise a note.",
	Quiet: "Styled radios, checkboxes and selects; dialogs, later steps and fields that a choice reveals; a visible `website` " +
		"field; a description that says to leave the field empty, unless it says so only to humans. Style sheets are not read.",
	Faulty: `<form toolname="contact_us" tooldescription="Send a message to the shop." method="post">
  <label>Message <textarea name="message"></textarea></label>
  <label hidden>Website <input name="website" tabindex="-1"></label>
  <button>Send</button>
</form>`,
	mend:     []string{`"-1"`, `"-1" toolparamdescription="Leave this empty."`},
	yieldsTo: []*Rule{secretParam},
	check:    eachTool((*pass).checkInvisible),
}

func (p *pass) checkInvisible(tool *compile.Tool) {
	if tool.Kind != webmcp.FormTool {
		return
	}
	r := p.reading(tool)
	message := aboutParams(tool, "is offered to the agent, but the user can't see it", "are offered to the agent, but the user can't see them")
	traps := group{
		tool: tool.Name, message: message,
		help: `an agent that fills in a spam trap gets the submission dropped; give it toolparamdescription="Leave this empty."`,
	}
	hidden := group{
		tool: tool.Name, message: message,
		help: "show the value in a visible field, or remove toolparamdescription so that the agent can't set it",
	}
	wrappers := soleWrappers(tool)
	for _, parameter := range tool.Parameters {
		if len(parameter.Controls) != 1 || !parameter.Knows(webmcp.PartDescription|webmcp.PartType) {
			continue
		}
		control := parameter.Controls[0]
		look := lookOf(control.Node, wrappers)
		words := r.TrapWords(parameter.Name+" "+look.identifiers, parameter.Description)
		if words.LeaveEmpty && !words.IfHuman {
			continue
		}
		one := instance{node: control.Node, span: parameter.Span, name: parameter.Name}
		if signs := trapSigns(tool, control, look, words); signs != nil {
			one.note = "it " + listed(signs)
			traps.instances = append(traps.instances, one)
		} else if control.Type == "hidden" {
			one.note = "toolparamdescription makes a hidden input a parameter"
			if r.Effect == meaning.Reads || r.Effect == meaning.Adjusts || r.Effect == meaning.Unknown && !statesPurpose(tool) {
				one.atMost = Note
			}
			hidden.instances = append(hidden.instances, one)
		}
	}
	p.reportGroup(traps)
	p.reportGroup(hidden)
}

// trapSigns returns the signs that a control is never meant to be seen, or nil
// if they are too few: a field that is merely hidden may be shown by a script.
func trapSigns(tool *compile.Tool, control *compile.Control, look fieldLook, words meaning.TrapWords) []string {
	declared := control.Key != "" && control.Key == cmp.Or(tool.Node.Literal("netlify-honeypot"), tool.Node.Literal("data-netlify-honeypot"))
	untabbed := keyword(control.Node, "tabindex") == "-1"
	unseen := look.hidden || look.offScreen || look.clipped
	var certain bool
	switch control.Type {
	case "hidden":
	case "text", "email", "url", "tel", "textarea":
		// An editor or a picker hides the field that holds its value, and leaves the label showing.
		backsWidget := len(control.Labels) > 0 && !look.labelHidden && !words.Bait
		unfilled := keyword(control.Node, "autocomplete") == "off"
		certain = !backsWidget && (look.offScreen || unseen && (untabbed || words.Bait || look.ariaHidden && unfilled) || untabbed && look.ariaHidden ||
			look.hidden && look.onControl && control.Type != "textarea" && control.Node.Attr("id") == nil) || untabbed && words.Bait && unfilled
	default:
		// A select that is out of sight mirrors a widget, as a rule. Robots leave one as it is, so it traps none.
		certain = look.labelHidden && untabbed && control.Type != "select"
	}
	named := words.Named && (unseen || untabbed || look.ariaHidden || words.IfHuman || (control.Parameter == nil || !control.Parameter.Required) && len(control.Labels) == 0)
	if !certain && !declared && !named && (!words.IfHuman || !words.LeaveEmpty) {
		return nil
	}
	var signs []string
	for _, sign := range []struct {
		present bool
		text    string
	}{
		{declared, "is the form's netlify-honeypot"}, {words.Named && !declared, "is named as a honeypot"},
		{look.offScreen, "is placed off-screen"}, {unseen && !look.offScreen, "is hidden"},
		{untabbed, `has tabindex="-1"`}, {look.ariaHidden, "is aria-hidden"},
		{words.IfHuman && words.LeaveEmpty, "tells only humans to leave it empty"},
	} {
		if sign.present {
			signs = append(signs, sign.text)
		}
	}
	return signs
}

// soleWrappers counts the fields and buttons within each element of a form. One
// that holds several is a step or a dialog, and says nothing of any one field.
func soleWrappers(tool *compile.Tool) map[*dom.Node]int {
	held := make(map[*dom.Node]int, len(tool.Controls))
	for _, control := range tool.Controls {
		if !control.IsField() && !control.Submits() {
			continue
		}
		for above := range control.Node.Ancestors() {
			if above == tool.Node || held[above] > 1 {
				break
			}
			held[above]++
		}
	}
	return held
}

// fieldLook is how a control and the elements that wrap it alone are shown.
type fieldLook struct {
	hidden, offScreen, clipped, ariaHidden bool
	// onControl is set if the control itself is hidden, and labelHidden if a wrapper is.
	onControl, labelHidden bool
	identifiers            string
}

func lookOf(control *dom.Node, held map[*dom.Node]int) fieldLook {
	var look fieldLook
	for n := control; n != nil && (n == control || held[n] == 1 && !n.Is("body") && !n.Is("dialog")); n = n.Parent {
		hidden, offScreen, clipped := concealmentOf(n)
		look.hidden, look.offScreen, look.clipped = look.hidden || hidden, look.offScreen || offScreen, look.clipped || clipped
		look.ariaHidden = look.ariaHidden || keyword(n, "aria-hidden") == "true"
		if hidden || offScreen || clipped {
			look.onControl, look.labelHidden = look.onControl || n == control, n != control
		}
		look.labelHidden = look.labelHidden || n != control && keyword(n, "aria-hidden") == "true"
		if class := n.Classes(); class != "" && len(look.identifiers) < 200 {
			look.identifiers += " " + class
		}
	}
	return look
}

// concealmentOf reads an element's own attributes, inline style and well-known utility classes.
func concealmentOf(n *dom.Node) (hidden, offScreen, clipped bool) {
	hidden, _ = n.Has("hidden")
	for class := range strings.FieldsSeq(n.Classes()) {
		switch class {
		case "hidden", "hide", "d-none", "is-hidden", "invisible", "opacity-0":
			hidden = true
		case "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "offscreen", "off-screen":
			clipped = true
		default:
			offScreen = offScreen || ascii.HasAnyPrefix(class, "-left-[", "left-[-")
		}
	}
	for declaration := range strings.SplitSeq(keyword(n, "style"), ";") {
		property, value, _ := strings.Cut(declaration, ":")
		value = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(value), "!important"))
		size := func() (float64, bool) {
			number, err := strconv.ParseFloat(strings.TrimRight(value, "pxremvwh%"), 64)
			return number, err == nil
		}
		switch strings.TrimSpace(property) {
		case "display", "visibility":
			hidden = hidden || slices.Contains([]string{"none", "hidden"}, value)
		case "opacity", "width", "height", "max-height":
			number, ok := size()
			clipped = clipped || ok && number == 0
		case "left", "top", "right", "margin-left", "inset-inline-start":
			number, ok := size()
			offScreen = offScreen || ok && (number <= -500 || number <= -100 && !strings.HasSuffix(value, "px"))
		case "clip", "clip-path":
			clipped = true
		}
	}
	return hidden, offScreen, clipped
}
