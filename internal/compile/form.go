package compile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// formCompiler makes the tool of one form.
type formCompiler struct {
	*Tool
	tree *tree
	// overLimit is set when a control is past a limit, so that the schema can't be made.
	overLimit error
}

func (t *tree) compileForm(form *dom.Node, document *dom.Document) (*Tool, error) {
	c := &formCompiler{Tool: newTool(webmcp.FormTool, form, document), tree: t}
	c.readDeclaration()
	if len(document.Unmodelled) > 0 {
		c.markUnknown(nil, webmcp.PartParameters, &document.Unmodelled[0])
	}
	for _, hole := range t.holes[form] {
		if hole.Closest("select") == nil && hole.Closest("button") == nil {
			c.markUnknown(nil, webmcp.PartParameters, hole.Hole())
		}
	}
	c.markUnknown(nil, webmcp.PartParameters, t.unplacedControl)
	c.compileControls()
	if c.overLimit != nil {
		return nil, c.overLimit
	}
	c.InputSchema, c.InputTypes = inputSchema(c.Parameters), inputTypes(c.Parameters)
	return c.Tool, nil
}

func (c *formCompiler) readDeclaration() {
	form := c.Node
	read := func(attr string, part webmcp.Part) (string, source.Span) {
		value, why := form.Value(attr)
		c.markUnknown(nil, part, why)
		return value, form.AttrSpan(attr)
	}
	c.markUnknown(nil, webmcp.PartPresence, form.Branch.Beyond(nil))
	c.Name, c.NameSpan = read("toolname", webmcp.PartName)
	c.Title, c.TitleSpan = read("tooltitle", webmcp.PartTitle)
	c.Description, c.DescriptionSpan = read("tooldescription", webmcp.PartDescription)
	autosubmit, why := form.Has("toolautosubmit")
	c.Autosubmit, c.MayAutosubmit = autosubmit, why != nil && form.Attr("toolautosubmit") != nil
	c.markUnknown(nil, webmcp.PartAutosubmit, why)
}

// compileControls groups the form's controls by key, and makes a parameter of each group that gives one.
func (c *formCompiler) compileControls() {
	owned := c.tree.owned[c.Node]
	omissions := make(map[*Control]Omission)
	groups := make(map[string][]member, len(owned))
	keys := make([]string, 0, len(owned))
	c.Controls = make([]*Control, 0, len(owned))
	for _, element := range owned {
		m := c.tree.readControl(element, c.Node)
		c.Controls = append(c.Controls, m.Control)
		switch {
		case m.Disabled:
			omissions[m.Control] = Omission{Reason: webmcp.Disabled}
		case m.readOnly && m.unknownType == nil:
			omissions[m.Control] = Omission{Reason: webmcp.ReadOnly}
		case m.unknownName != nil && unfillable(m) != "":
			omissions[m.Control] = Omission{Reason: unfillable(m)}
		case m.unknownName != nil:
			omissions[m.Control] = Omission{Reason: webmcp.ComputedName}
			c.markUnknown(nil, webmcp.PartParameters, m.unknownName)
		default:
			if groups[m.Key] == nil {
				keys = append(keys, m.Key)
			}
			groups[m.Key] = append(groups[m.Key], m)
		}
	}

	for _, key := range keys {
		members := groups[key]
		if fields := fillable(members); len(fields) > 0 && !collide(members) {
			c.addParameter(key, fields, members)
		}
		sharing := controlsOf(members)
		for _, m := range members {
			switch reason := unfillable(m); {
			case m.Parameter != nil:
			case reason != "":
				omissions[m.Control] = Omission{Reason: reason}
			case key == "":
				omissions[m.Control] = Omission{Reason: webmcp.Unnamed, Sharing: sharing}
			default:
				omissions[m.Control] = Omission{Reason: webmcp.NameCollision, Sharing: sharing}
			}
		}
	}
	for _, control := range c.Controls {
		if omission, omitted := omissions[control]; omitted {
			c.omit(control, omission)
		}
	}
}

func (c *formCompiler) omit(control *Control, omission Omission) {
	omission.Control = control
	c.Omitted = append(c.Omitted, omission)
	// Nobody expects a parameter of a button or a fieldset.
	if control.IsField() || control.Type == "hidden" || control.Type == "file" {
		field := webmcp.Control{Key: strings.Clone(control.Key), Type: control.Type, Node: c.document.Locate(control.Node.Place())}
		c.Omissions = append(c.Omissions, webmcp.Omission{Control: field, Reason: omission.Reason})
	}
}

// unfillable returns why the control would give no parameter even alone, or "".
func unfillable(m member) webmcp.Reason {
	switch {
	case m.IsField():
		return ""
	case m.Type == "file":
		return webmcp.FileInput
	case m.Type != "hidden":
		return webmcp.NotAField
	}
	// A spread on a hidden input is there for its value.
	if description := m.Node.Attr("toolparamdescription"); description == nil || description.Value == "" && !description.Computed {
		return webmcp.Hidden
	}
	return ""
}

func fillable(members []member) []member {
	return slices.DeleteFunc(slices.Clone(members), func(m member) bool { return unfillable(m) != "" })
}

func controlsOf(members []member) []*Control {
	controls := make([]*Control, len(members))
	for i, m := range members {
		controls[i] = m.Control
	}
	return controls
}

// groupable reports whether two controls may share a name.
func groupable(a, b member) bool {
	return a.Type == b.Type && a.IsCheckable()
}

// collide reports whether no rendering gives a parameter: each field among the
// controls that share a key is always there with one that it can't form a group with.
func collide(members []member) bool {
	if len(members) < 2 {
		return false
	}
	// A component may leave out what it is given, so it sets that apart as a branch does.
	type scope struct {
		branch *dom.Branch
		slot   *dom.Node
	}
	// Two controls are enough to stand for a scope: its first, and one that can't join that.
	rivals := map[scope][]member{}
	for _, m := range members {
		at := scope{m.Node.Branch, m.slot}
		if others := rivals[at]; m.settled() && (len(others) == 0 || len(others) == 1 && !groupable(others[0], m)) {
			rivals[at] = append(others, m)
		}
	}
	for _, m := range fillable(members) {
		isRival := func(other member) bool {
			return other.Control != m.Control && !groupable(m, other) && (m.unknownType == nil || !other.IsCheckable())
		}
		for branch := m.Node.Branch; ; branch = branch.Parent {
			if slices.ContainsFunc(rivals[scope{branch, m.slot}], isRival) || slices.ContainsFunc(rivals[scope{branch, nil}], isRival) {
				break
			}
			if branch == nil {
				return false
			}
		}
	}
	return true
}

// inputSchema assembles the tool's schema. As in any JavaScript object, keys
// that are array indices come first, in ascending order.
func inputSchema(parameters []*Parameter) schema.Object {
	properties := make(schema.Object, 0, len(parameters))
	required := schema.Array{}
	for _, parameter := range parameters {
		properties = properties.With(parameter.Name, parameter.Schema)
		if parameter.Required {
			required = append(required, schema.String(parameter.Name))
		}
	}
	slices.SortStableFunc(properties, func(a, b schema.Member) int {
		return cmp.Compare(ascii.ArrayIndex(a.Key), ascii.ArrayIndex(b.Key))
	})
	return ofType("object").With("properties", properties).With("required", required)
}

func ofType(name schema.String) schema.Object {
	return make(schema.Object, 0, 4).With("type", name)
}
