package expand

import (
	"path"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// readLiquid returns the statement of a {% tag %} of Liquid, or nil.
func (p *parser) readLiquid(code *expr.Parser) *statement {
	rest := func() *expr.Node { return whole(code, code.Expression()) }
	switch name := code.Word(); name {
	case "if":
		return opensBlock(ifStatement, rest())
	case "unless":
		return opensBlock(ifStatement, expr.Not(rest()))
	case "elsif":
		return armIf(rest())
	case "else":
		return armIf(nil)
	case "case":
		return opensBlock(switchStatement, rest())
	case "when":
		values := expr.New(expr.List, "")
		for more := true; more; more = code.Take(",", "or") {
			values.Kids = append(values.Kids, code.Operand())
		}
		return armIf(whole(code, values))
	case "for", "tablerow":
		item := code.Word()
		code.Expect("in")
		if over := rest(); name == "for" {
			return opensBlock(loopStatement, over, item)
		}
		return opensBlock(loopStatement, &expr.Node{}, item)
	case "endif", "endunless", "endcase", "endfor":
		return ends()
	case "break", "continue":
		return does(callOf(name))
	case "assign":
		target := code.Word()
		code.Expect("=")
		return sets(target, rest())
	case "capture":
		return withBody(sets(strings.Trim(code.Bare().Text, `'"`), callOf("capture", body())))
	case "echo":
		return prints(rest())
	case "include", "include_relative", "include_cached", "render":
		return prints(whole(code, readLiquidInclude(code, name)))
	}
	return nil
}

func readLiquidInclude(code *expr.Parser, tag string) *expr.Node {
	variables := expr.New(expr.Map, "")
	readPairs := func() {
		code.Take(",")
		for pair := code.Pair(); pair != nil; pair = code.Pair() {
			variables.Kids = append(variables.Kids, pair)
			code.Take(",")
		}
	}
	// Jekyll writes the name without quotes, and gives the arguments as members of "include".
	if tag != "render" && !code.Sees(`"`, "'") {
		file := code.Bare()
		if readPairs(); tag == "include_relative" {
			file.Text = "./" + file.Text
		}
		return callOf("@jekyll", file, variables)
	}
	file := code.Operand()
	isLoop := code.Sees("for")
	if !code.Take("with", "for") {
		readPairs()
		return callOf("@include", file, variables, flag(tag == "render"))
	}
	given, name := code.Operand(), strings.TrimSuffix(path.Base(file.Text), path.Ext(file.Text))
	if code.Take("as") {
		name = code.Word()
	}
	include := callOf("@include", file, variables, flag(tag == "render"))
	if readPairs(); !isLoop {
		variables.Kids = append(variables.Kids, expr.New(expr.Pair, "", expr.New(expr.String, name), given))
		return include
	}
	return callOf("@each", given, expr.New(expr.String, name), file, variables, flag(tag == "render"))
}

// readLiquidLines reads the content of a {% liquid %} tag, which is a tag on each line.
func (p *parser) readLiquidLines(code source.Span) (statements []*statement, isRead bool) {
	isRead = true
	for at := code.Start; at < code.End; at = ascii.LineEnd(p.file.Text, at) {
		line := expr.NewParser(p.file, source.Span{Start: at, End: min(ascii.LineEnd(p.file.Text, at), code.End)}, expr.Liquid)
		if line.AtEnd() || line.Sees("#") {
			continue
		}
		if s := p.readLiquid(line); s != nil {
			statements = append(statements, s)
		} else {
			isRead = false
		}
	}
	if isRead {
		return statements, true
	}
	for _, s := range statements {
		if s.kind == effectStatement && s.value.Kind == expr.Assign {
			p.add(code, &statement{names: []string{s.value.Kids[0].Text}})
		}
	}
	return nil, false
}
