package expand

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// readDirective returns the statement of a Blade directive, or nil.
func (p *parser) readDirective(name string, code *expr.Parser) *statement {
	switch name {
	case "foreach", "forelse":
		if loop := readForeach(code); code.Done() {
			return loop
		}
		return nil
	case "for":
		return readFor(code)
	}
	var arguments []*expr.Node
	if !code.AtEnd() {
		if arguments = code.Items(""); !code.Done() {
			arguments = []*expr.Node{{}, {}, {}}
		}
	}
	argument := func(i int) *expr.Node {
		if i < len(arguments) {
			return arguments[i]
		}
		return expr.New(expr.Null, "")
	}
	include := func(first int) *expr.Node { return callOf("@include", argument(first), argument(first+1), flag(false)) }
	nothing := expr.New(expr.String, "")
	switch name {
	case "if":
		return opensBlock(ifStatement, argument(0))
	case "unless":
		return opensBlock(ifStatement, expr.Not(argument(0)))
	case "isset", "empty":
		if len(arguments) == 0 {
			return armIf(nil)
		}
		return opensBlock(ifStatement, callOf(name, arguments...))
	case "elseif":
		return armIf(argument(0))
	case "switch":
		return opensBlock(switchStatement, argument(0))
	case "case":
		return armIf(expr.New(expr.List, "", argument(0)))
	case "default":
		return armIf(nil)
	case "break", "continue":
		if len(arguments) > 0 {
			return does(expr.New(expr.Choice, "", argument(0), callOf(name), nothing))
		}
		return does(callOf(name))
	case "error":
		return &statement{role: opens, names: []string{"$message"}}
	case "props", "aware":
		return does(callOf("@"+name, argument(0)))
	case "include", "includeif":
		return prints(include(0))
	case "includewhen":
		return prints(expr.New(expr.Choice, "", argument(0), include(1), nothing))
	case "includeunless":
		return prints(expr.New(expr.Choice, "", argument(0), nothing, include(1)))
	case "each":
		return prints(callOf("@each", argument(1), argument(2), argument(0), expr.New(expr.Map, ""), flag(true)))
	case "checked", "selected", "disabled", "readonly", "required":
		return prints(expr.New(expr.Choice, "", argument(0), expr.New(expr.String, name), nothing))
	case "lang":
		return printsRaw(callOf("__", arguments...))
	}
	return nil
}

// readFor reads a loop that counts, as in @for ($i = 1; $i <= 5; $i++). It returns nil for any other.
func readFor(code *expr.Parser) *statement {
	name := code.Word()
	if name == "" {
		return nil
	}
	code.Expect("=")
	first := code.Expression()
	code.Expect(";")
	code.Expect(name)
	operator := "..."
	if code.Take("<=") {
		operator = ".."
	} else {
		code.Expect("<")
	}
	last := code.Expression()
	code.Expect(";")
	if code.Expect(name + "++"); !code.Done() {
		return nil
	}
	return opensBlock(loopStatement, expr.New(expr.Operator, operator, first, last), name)
}

// dropBreaks takes the break off each case of a switch. One that has none falls through.
func dropBreaks(block *statement) {
	for i, arm := range block.arms {
		end := slices.IndexFunc(arm.body, func(s *statement) bool { return s.kind == effectStatement && s.value.Text == "break" })
		if end >= 0 {
			arm.body = arm.body[:end]
		} else if i < len(block.arms)-1 {
			next := block.arms[i+1]
			arm.body = append(arm.body, &statement{kind: fallStatement, arms: []*statement{next}, span: next.span})
		}
	}
}

// addComponent adds the start or end tag of a component, and returns the islands after it.
func (p *parser) addComponent(tag markup.Token, islands []*markup.Island) []*markup.Island {
	count := len(p.flat)
	p.inComponent = true
	rest := p.addIslands(islands, tag.Span.End)
	p.inComponent = false
	s := &statement{role: closes, written: slices.Clone(p.flat[count:])}
	p.flat = p.flat[:count]
	// Blade's own tags can't have blocks in them.
	isPlain := !slices.ContainsFunc(s.written, func(part *statement) bool { return part.role != stands })
	if !isPlain {
		p.root.arms = append(p.root.arms, s)
	}
	if name := tag.Tag.Name[len("x-"):]; tag.Kind == markup.StartTag {
		s.kind, s.role = printStatement, opens
		if tag.Tag.SelfClosing {
			s.role = stands
		}
		attributes := p.readAttributes(tag.Tag, s.written)
		s.value = callOf("@component", expr.New(expr.String, name), attributes)
		if slot, isSlot := strings.CutPrefix(name, "slot"); isSlot && (slot == "" || slot[0] == ':') {
			if given := tag.Tag.Find("name"); slot == "" && given != nil && !given.Computed {
				slot = given.Value
			}
			s.kind, s.name = blockStatement, strings.TrimPrefix(slot, ":")
		}
	}
	p.add(tag.Span, s)
	p.at = afterLineEnd(p.file.Text, tag.Span.End)
	return rest
}

// readAttributes returns the attributes of a component's tag as a mapping. A bound one has its colon in the key.
func (p *parser) readAttributes(tag *markup.Tag, written []*statement) *expr.Node {
	all := expr.New(expr.Map, "")
	add := func(key string, v *expr.Node, span source.Span) {
		all.Kids = append(all.Kids, &expr.Node{Kind: expr.Pair, Kids: []*expr.Node{expr.New(expr.String, key), v}, Span: span})
	}
	for _, given := range tag.Attrs {
		span, valueSpan := p.file.Place(given.Span), p.file.Place(given.ValueSpan)
		switch {
		case given.NameSpan.End == 0: // It is a directive's.
		case strings.HasPrefix(given.Name, ":$"):
			add(":"+given.Name[len(":$"):], expr.New(expr.Name, given.Name[1:]), span)
		case strings.HasPrefix(given.Name, "::"):
		case given.ValueSpan.End == 0:
			add(given.Name, flag(true), span)
		case given.Name[0] == ':':
			code := expr.NewParser(p.file, given.ValueSpan, expr.PHP)
			add(given.Name, whole(code, code.Expression()), span)
		default:
			add(given.Name, p.readValue(valueSpan, written), span)
		}
	}
	for _, s := range written {
		inAttribute := slices.ContainsFunc(tag.Attrs, func(a markup.Attr) bool { return p.file.Place(a.ValueSpan).Contains(s.span.Start) })
		switch {
		case s.kind == textStatement, s.kind == noteStatement, inAttribute, ascii.HasAnyPrefix(s.text, "@class", "@style"):
		case s.kind == printStatement && strings.HasPrefix(s.text, "{{"):
			add(":attributes", s.value, s.span)
		default:
			add(":attributes", &expr.Node{}, s.span)
		}
	}
	return all
}

// readValue returns the text of an attribute, in which Blade escapes what is printed.
func (p *parser) readValue(span source.Span, written []*statement) *expr.Node {
	joined := &expr.Node{Kind: expr.Join}
	for _, s := range written {
		within := source.Span{Start: max(s.span.Start, span.Start), End: min(s.span.End, span.End)}
		switch {
		case within.Start >= within.End, s.kind == noteStatement:
		case s.kind == textStatement:
			joined.Kids = append(joined.Kids, expr.New(expr.String, p.slice(within)))
		case s.kind == printStatement && s.isRaw:
			joined.Kids = append(joined.Kids, s.value)
		case s.kind == printStatement:
			joined.Kids = append(joined.Kids, callOf("@escape", s.value))
		default:
			joined.Kids = append(joined.Kids, &expr.Node{})
		}
	}
	return joined
}
