package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/compile"
	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/nearest"
	"github.com/toolform/toolform/lint/internal/wording"
	"github.com/toolform/toolform/webmcp"
)

const paramDescription = "toolparamdescription"

// toolAttributes are all that the browser reads. All but the last belong on a form.
var toolAttributes = []string{"toolname", "tooldescription", "tooltitle", "toolautosubmit", paramDescription}

var unknownToolAttribute = &Rule{
	Name: "unknown-tool-attribute", Category: Naming, Severity: Error, Fix: UnsafeFix,
	Summary: "A tool attribute is misspelt or on the wrong element",
	Fires: "The browser reads `toolname`, `tooldescription`, `tooltitle` and `toolautosubmit` on a form, and `toolparamdescription` " +
		"on a control or fieldset. It ignores `tool-name`, `data-toolname`, near misses, attributes of earlier drafts such as " +
		"`toolparamtitle`, and the right names elsewhere. It is an error where a tool or a field is lost, and otherwise a warning. " +
		"The fix renames the attribute, or removes it if the right one is there.",
	Quiet:  "`tooltip` and `toolbar`; a `data-` copy beside the real attribute; the attributes of components and custom elements.",
	Faulty: `<form tool-name="search_help" tooldescription="Find articles in the help centre.">` + searchForm,
	mend:   []string{"tool-name", "toolname"},
	check: func(p *pass) {
		// A slip on a form's own tag is one finding, and so is each slip that its controls repeat.
		type cause struct {
			holder *dom.Node
			attr   string
		}
		var slips grouped[cause]
		for node := range p.page.Document.Nodes {
			if node.Kind != dom.Element || strings.Contains(node.Name, "-") {
				continue
			}
			for _, attr := range node.Attrs {
				if meant, isSlip := p.readSlip(node, attr.Name); isSlip && (p.mentionsWebMCP(node) || p.mentionsWebMCP(p.formNear(node))) {
					key := cause{node, ""}
					if form := p.formNear(node); form != nil && form != node {
						key = cause{form, attr.Name}
					}
					slips.add(key, p.slip(node, attr.Name, meant))
				}
			}
		}
		for key, instances := range slips.each {
			name := declaredName(key.holder)
			outcome := " in " + toolPhrase(name)
			if key.attr == "" && slices.ContainsFunc(instances, func(one instance) bool { return one.atMost == Error }) {
				outcome = ", so it registers no tool"
				for i := range instances {
					instances[i].atMost = Error
				}
			}
			p.reportGroup(group{
				tool: name, instances: instances, fixTitle: "Correct " + instances[0].name,
				message: func(attrs []string) string {
					return fmt.Sprintf("the browser ignores %s on <%s>%s", listed(attrs), instances[0].node.Name, outcome)
				},
			})
		}
	},
}

// mentionsWebMCP reports whether an element's tag has one of WebMCP's words. HTML
// without any is usually not parsed, so a finding there would come and go.
func (p *pass) mentionsWebMCP(element *dom.Node) bool {
	if element == nil || !p.isHTML() {
		return element != nil
	}
	mentions := p.page.Document.File.Mentions()
	next, _ := slices.BinarySearch(mentions, element.Span.Start)
	return next < len(mentions) && mentions[next] < element.Span.End
}

// spelling returns the tool attribute that name resembles, and whether it
// passes for one at all. The first is "" for an invented one.
func spelling(name string) (string, bool) {
	name = strings.TrimPrefix(name, "data-")
	if slices.Contains(toolAttributes, name) {
		return name, true
	}
	// Nearly every attribute of a page ends here, before the costly comparison.
	if len(name) < len("toolnam") || name[0] != 't' && !strings.Contains(name, "ool") && !strings.HasPrefix(name, "param") {
		return "", false
	}
	bare := strings.Map(func(r rune) rune {
		if strings.ContainsRune("-_:.", r) {
			return -1
		}
		return r
	}, name)
	switch bare = strings.TrimPrefix(strings.TrimPrefix(bare, "web"), "mcp"); bare {
	case "tooldesc", "tooldescr":
		return "tooldescription", true
	case "toolsubmit", "toolauto":
		return "toolautosubmit", true
	case "toolparamname", "toolparametername", "toolpropname":
		return "name", true
	case "toolparam", "toolparamdesc", "toolparamtitle", "toolparamlabel", "toolparameterdescription", "paramdescription",
		"toolpropdescription", "toolpropertydescription", "toolproptitle", "toolfielddescription", "toolinputdescription", "toolargdescription":
		return paramDescription, true
	}
	if meant, edits := nearest.Name(bare, toolAttributes); edits <= 1 || edits <= max(2, len(meant)/5) && strings.HasPrefix(bare, "to") {
		return meant, true
	}
	rest, isTool := strings.CutPrefix(bare, "tool")
	return "", isTool && !ascii.HasAnyPrefix(rest, "tip", "bar", "box", "kit", "ing", "s", "panel", "chain")
}

// meansTool reports whether an element declares a tool or tries to. One
// misspelt attribute is too little where it may be the site's own, as on a page that rents tools out.
func meansTool(element *dom.Node) bool {
	signs := 0
	for _, attr := range element.Attrs {
		meant, _ := spelling(attr.Name)
		switch {
		case meant != "toolname" && meant != "tooldescription":
		case attr.Name == meant, element.Is("form") && !strings.HasPrefix(attr.Name, "data-"):
			return true
		case element.Is("form") && attr.Name == "data-toolname" && compile.ValidName(attr.Value):
			return true
		case element.Is("form") || !strings.HasPrefix(attr.Name, "data-"):
			signs++
		}
	}
	return signs > 1
}

// formNear returns the form that owns or holds node, or is node, if that form means to be a tool.
func (p *pass) formNear(node *dom.Node) *dom.Node {
	form := node
	if !node.Is("form") {
		form = cmp.Or(p.formOf(node), node.Closest("form"))
	}
	if form == nil || p.toolOf(form) == nil && !meansTool(form) {
		return nil
	}
	return form
}

// declaredName returns the tool name on an element, however its attribute is spelt.
func declaredName(element *dom.Node) string {
	name, _ := element.Value("toolname")
	for _, attr := range element.Attrs {
		if meant, _ := spelling(attr.Name); meant == "toolname" && name == "" {
			name = attr.Value
		}
	}
	return name
}

func takesParamDescription(element *dom.Node) bool {
	return slices.Contains([]string{"input", "select", "textarea", "fieldset", "button", "output", "option"}, element.Name)
}

// readSlip reports whether the attribute is a mistake, and which attribute of the same element was meant, if any.
func (p *pass) readSlip(element *dom.Node, attr string) (meant string, isSlip bool) {
	meant, resembles := spelling(attr)
	if !resembles {
		return "", false
	}
	isForm, isControl, isData := element.Is("form"), takesParamDescription(element), strings.HasPrefix(attr, "data-")
	forControl := meant == paramDescription || meant == "name"
	if attr == meant && (isForm && !forControl || isControl && forControl) {
		return "", false
	}
	if isData && (meant == "" || element.Attr(meant) != nil || element.Spread != nil || !isForm && !isControl || isForm == forControl) {
		return "", false
	}
	if p.formNear(element) == nil && (isForm || forControl || meant == "" || !meansTool(element)) || meant == "" && !isForm && !isControl {
		return "", false
	}
	isField := isControl && !element.Is("button") && p.formNear(element) != nil
	switch {
	case isForm && meant == paramDescription && element.Attr("tooldescription") == nil:
		return "tooldescription", true
	case isField && (meant == "tooldescription" || meant == "tooltitle"):
		return paramDescription, true
	case isForm && !forControl, isControl && forControl:
		return meant, true
	}
	return "", true
}

// misspelt reports whether unknown-tool-attribute has said that node lacks attr for a slip.
func (p *pass) misspelt(node *dom.Node, attr string) bool {
	return p.claims[claim{"misspelt " + attr, node}]
}

func (p *pass) slip(element *dom.Node, attr, meant string) instance {
	one := instance{node: element, span: element.AttrSpan(attr), name: attr, atMost: Warning}
	resembles, _ := spelling(attr)
	isTitle := meant == paramDescription && strings.Contains(attr, "title")
	switch {
	case meant == "" && resembles == "":
		one.note, one.help = "WebMCP has no attribute "+attr, "remove it, and say in the description what the agent should know"
		one.edits = p.removeAttr(element, attr)
	case meant == "" && resembles == paramDescription && element.Widget != nil:
		one.note, one.help = element.Widget.Name+" doesn't pass it on to its control", element.Widget.HowToDescribe
	case meant == "" && (resembles == paramDescription || resembles == "name"):
		one.note, one.help = "only an input, select, textarea or fieldset describes a parameter", "move the text to "+paramDescription+" on the control"
	case meant == "":
		one.note, one.help = "only a <form> declares a tool", "move "+resembles+" to the <form>"
		if p.formNear(element) == nil {
			one.help = "put the attributes on a <form> that holds the controls"
			if element.Below(func(n *dom.Node) bool { return n.Is("form") && p.toolOf(n) != nil }) == nil {
				one.atMost = Error
			}
		}
	case element.Attr(meant) != nil:
		one.note, one.help = "the browser reads only "+meant+", which is there too", "remove "+attr
		one.edits = p.removeAttr(element, attr)
	case isTitle && p.isDescribed(element):
		one.note, one.help = "a parameter has no title, and this one has a description", "remove "+attr
		one.edits = p.removeAttr(element, attr)
	default:
		one.help = "write " + meant
		if element.Spread == nil && (meant == "toolname" || meant == "tooldescription" || meant == "name") {
			one.atMost = Error
		}
		// Until the form is a tool, nothing shows whether a title would displace a label.
		if edits := p.respell(element, attr, meant); !isTitle || p.controlOf(element) != nil {
			one.edits = edits
		}
	}
	return one
}

// respell notes that attr stands for meant, and returns the edit that renames it.
func (p *pass) respell(element *dom.Node, attr, meant string) []source.Edit {
	if p.misspelt(element, meant) || p.levelOf(p.rule, declaredName(cmp.Or(p.formNear(element), element)), element) == Off {
		return nil // A second slip for one attribute can't take its name too.
	}
	p.claim("misspelt "+meant, element)
	// Renaming must not switch on what the author switched off, offer the agent a hidden value, or send a secret.
	value, unknown := element.Value(attr)
	switch tool := p.toolOf(element); {
	case meant == "toolautosubmit" && (!slices.Contains([]string{"", "true", attr}, dom.Lower(value)) || tool == nil || p.holdsSecret(tool)),
		meant == paramDescription && keyword(element, "type") == "hidden",
		meant == "name" && (tool == nil || unknown != nil || !p.mayName(tool, p.controlOf(element), value)):
		return nil
	}
	return p.renameAttr(element, attr, meant)
}

// isDescribed reports whether a control has a description, or may have, that a new one would displace.
func (p *pass) isDescribed(element *dom.Node) bool {
	control := p.controlOf(element)
	if control == nil || control.Parameter == nil {
		return false
	}
	return wording.OwnDescription(control.Parameter) != "" || !control.Parameter.Knows(webmcp.PartDescription)
}
