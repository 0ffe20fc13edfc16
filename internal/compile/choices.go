package compile

import (
	"cmp"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// checkableSchema is the schema of one or more radios, or of one or more checkboxes.
func (c *formCompiler) checkableSchema(p *Parameter, fields []member) schema.Object {
	isCheckbox := fields[0].Type == "checkbox"
	if isCheckbox && c.markUnknown(p, webmcp.PartType, c.unknownGroupSize(fields)) {
		return schema.Object{}
	}
	if isCheckbox && len(fields) == 1 {
		return ofType("boolean")
	}
	fixed := sameFate(fields) && !fields[0].Node.Branch.Repeats(c.Node.Branch)
	for _, m := range fields {
		if !fixed {
			c.markUnknown(p, webmcp.PartChoices, cmp.Or(m.unknownBranch, m.unknownState))
		}
		value, why := m.Node.Value("value")
		if c.markUnknown(p, webmcp.PartChoices, why) {
			continue
		}
		if m.Node.Attr("value") == nil {
			value = "on"
		}
		title, why := c.label(m)
		c.markUnknown(p, webmcp.PartChoiceTitles, why)
		p.Choices = append(p.Choices, Choice{value, title, m.Node})
	}
	return choiceSchema(p, isCheckbox)
}

func (c *formCompiler) selectSchema(p *Parameter, list *dom.Node) schema.Object {
	c.addOptions(p, list, list, false)
	multiple, why := list.Has("multiple")
	if c.markUnknown(p, webmcp.PartType, why) {
		return schema.Object{}
	}
	return choiceSchema(p, multiple)
}

// addOptions adds the options below parent that the browser lists for list.
func (c *formCompiler) addOptions(p *Parameter, list, parent *dom.Node, inGroup bool) {
	for _, child := range parent.Children {
		switch {
		case child.Is("option"):
			c.addOption(p, list, child)
		case child.Is("datalist"), child.Is("select"), child.Is("optgroup") && inGroup:
		default:
			// Even a hole that passes for text is there to render options.
			c.markUnknown(p, webmcp.PartChoices, child.Hole())
			c.addOptions(p, list, child, inGroup || child.Is("optgroup"))
		}
	}
}

func (c *formCompiler) addOption(p *Parameter, list, option *dom.Node) {
	c.markUnknown(p, webmcp.PartChoices, option.Branch.Beyond(list.Branch))
	value, why := option.Value("value")
	if option.Attr("value") == nil && why == nil {
		value, why = option.TextContent(func(n *dom.Node) bool { return n.Name == "script" })
		value = schema.CollapseSpace(value)
	}
	if c.markUnknown(p, webmcp.PartChoices, why) {
		return
	}
	title, why := option.TextContent(nil)
	if c.markUnknown(p, webmcp.PartChoiceTitles, why) {
		title = ""
	}
	p.Choices = append(p.Choices, Choice{value, title, option})
}

// choiceSchema lists the choices only if all are known: a partial list would refuse valid values.
func choiceSchema(p *Parameter, multiple bool) schema.Object {
	choice := ofType("string")
	if p.Knows(webmcp.PartChoices) {
		anyOf, enum := make(schema.Array, len(p.Choices)), make(schema.Array, len(p.Choices))
		for i, option := range p.Choices {
			enum[i] = schema.String(option.Value)
			one := ofType("string").With("const", enum[i])
			if option.Title != "" || option.Node.Is("option") && p.Knows(webmcp.PartChoiceTitles) {
				one = one.With("title", schema.String(option.Title))
			}
			anyOf[i] = one
		}
		choice = choice.With("anyOf", anyOf).With("enum", enum)
	}
	if multiple {
		return ofType("array").With("items", choice).With("uniqueItems", schema.Bool(true))
	}
	return choice
}
