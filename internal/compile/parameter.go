package compile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// addParameter makes the parameter of fields, which don't collide. sharing are
// all the controls with their key; any others are there only in some renderings.
func (c *formCompiler) addParameter(key string, fields, sharing []member) {
	first := fields[0]
	p := &Parameter{Name: key, Controls: controlsOf(fields), Span: first.Node.AttrSpan("name")}
	c.Parameters = append(c.Parameters, p)
	for _, m := range fields {
		m.Parameter = p
	}
	isGroup := formGroup(fields)
	c.markUnknown(p, webmcp.PartPresence, c.unknownPresence(key, sharing))
	c.readRequired(p, fields)

	switch {
	case isGroup:
		p.Schema = c.checkableSchema(p, fields)
	case len(fields) > 1:
		why := &dom.Unknown{Reason: "rendering decides which control has this name", Span: fields[1].Node.Span}
		c.markUnknown(p, webmcp.PartType, why)
		c.markUnknown(p, webmcp.PartDescription, why)
		p.Schema = schema.Object{}
	case c.markUnknown(p, webmcp.PartType, first.unknownType):
		p.Schema = schema.Object{}
	case first.Type == "select":
		p.Schema = c.selectSchema(p, first.Node)
	default:
		p.Schema = c.inputFieldSchema(first.Control)
	}

	c.describe(p, fields)
	if p.Description != "" {
		p.Schema = p.Schema.With("description", schema.String(p.Description))
	}
}

// formGroup reports whether the controls are all radios or all checkboxes.
func formGroup(members []member) bool {
	return !slices.ContainsFunc(members, func(m member) bool { return !groupable(members[0], m) })
}

// unknownPresence returns why some renderings may have no parameter with this key, or nil.
func (c *formCompiler) unknownPresence(key string, sharing []member) *dom.Unknown {
	if key == "" && !c.Knows(webmcp.PartParameters) {
		return &dom.Unknown{Reason: "another unnamed control would remove it", Span: sharing[0].Node.Span}
	}
	var why *dom.Unknown
	isGroup := formGroup(sharing)
	for _, m := range sharing {
		unknown := cmp.Or(m.unknownBranch, m.unknownState, m.unknownType)
		if !isGroup && len(sharing) > 1 && m.slot != nil {
			unknown = cmp.Or(unknown, m.slot.Hole())
		}
		if unknown == nil && isGroup {
			return nil
		}
		why = cmp.Or(why, unknown)
	}
	if why == nil && sharing[0].Type == "hidden" {
		_, why = sharing[0].Node.Value("toolparamdescription")
	}
	return why
}

func (c *formCompiler) readRequired(p *Parameter, fields []member) {
	var why *dom.Unknown
	for _, m := range fields {
		required, unknown := m.Node.Has("required")
		if required && len(fields) > 1 && !sameFate(fields) {
			unknown = cmp.Or(m.unknownBranch, m.unknownState)
		}
		if required && unknown == nil {
			p.Required = true
			return
		}
		why = cmp.Or(why, unknown)
	}
	c.markUnknown(p, webmcp.PartRequired, why)
}

// unknownGroupSize returns why it is unknown whether fields are one control or a group of several, or nil.
func (c *formCompiler) unknownGroupSize(fields []member) *dom.Unknown {
	if len(fields) == 1 && !fields[0].Node.Branch.Repeats(c.Node.Branch) {
		return nil
	}
	var why *dom.Unknown
	certain := 0
	for _, m := range fields {
		if unknown := cmp.Or(m.unknownBranch, m.unknownState); unknown != nil {
			why = cmp.Or(why, unknown)
		} else if certain++; certain == 2 {
			return nil
		}
	}
	if len(fields) > 1 && sameFate(fields) {
		return nil
	}
	return why
}

// sameFate reports whether the controls are rendered all together or not at all.
func sameFate(fields []member) bool {
	return !slices.ContainsFunc(fields, func(m member) bool {
		return m.unknownState != nil || m.Node.Branch != fields[0].Node.Branch
	})
}

// inputTypes returns a form's [webmcp.Tool.InputTypes].
func inputTypes(parameters []*Parameter) map[string]string {
	types := map[string]string{}
	for _, parameter := range parameters {
		control := parameter.Controls[0]
		words := strings.Fields(strings.ToLower(control.Node.Literal("autocomplete")))
		words = slices.DeleteFunc(words, func(word string) bool { return word == "on" || word == "off" })
		if control.Type == "password" || control.Type == "email" || control.Type == "tel" {
			words = slices.Insert(words, 0, control.Type)
		}
		if len(words) > 0 {
			types[parameter.Name] = strings.Clone(strings.Join(words, " "))
		}
	}
	return types
}
