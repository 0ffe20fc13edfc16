package expand

import (
	"strings"

	"github.com/toolform/toolform/internal/syntax/locale"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// readJinja returns the statement of a {% tag %} of Jinja, Django, Nunjucks or Twig, or nil.
func (p *parser) readJinja(code *expr.Parser, byTokens []*statement) *statement {
	isBlock := len(byTokens) == 1 && byTokens[0].role == opens
	rest := func() *expr.Node { return whole(code, code.Expression()) }
	switch name := code.Word(); name {
	case "if":
		return opensBlock(ifStatement, rest())
	case "elif", "elseif":
		return armIf(rest())
	case "empty":
		return armIf(nil)
	case "switch":
		return opensBlock(switchStatement, rest())
	case "for":
		names := code.Words()
		code.Expect("in")
		over := rest()
		if over.Kind == expr.Choice && over.Kids[2].Kind == expr.String {
			over = &expr.Node{} // In "for x in all if x", the condition picks among the items.
		}
		return opensBlock(loopStatement, over, names...)
	case "set":
		return readSet(code)
	case "do":
		return does(rest())
	case "break", "continue":
		return does(callOf(name))
	case "with":
		return opensBlock(withStatement, p.readVariables(code))
	case "macro":
		s := &statement{kind: macroStatement, role: opens, name: code.Word()}
		if code.Take("(") {
			s.params = code.Items(")")
		}
		if code.Done() {
			return s
		}
	case "call":
		return readCall(code)
	case "import", "from":
		return readImport(code, name == "from")
	case "include", "embed":
		return p.readInclude(code, name == "embed")
	case "extends":
		p.parent = rest()
	case "block":
		if name := code.Word(); code.AtEnd() || code.Take("scoped") {
			return &statement{kind: blockStatement, role: opens, name: name}
		}
		return &statement{}
	case "autoescape":
		p.setsEscaping = true
	case "trans", "translate", "blocktrans", "blocktranslate":
		return readTrans(code, isBlock)
	}
	return nil
}

func readSet(code *expr.Parser) *statement {
	targets := []*expr.Node{code.Operand()}
	for code.Take(",") {
		targets = append(targets, code.Operand())
	}
	switch {
	case len(targets) > 1:
		return does(expr.New(expr.Assign, "", expr.New(expr.List, "", targets...), &expr.Node{}))
	case code.Take("="):
		return does(expr.New(expr.Assign, "", targets[0], whole(code, code.Expression())))
	}
	return withBody(does(expr.New(expr.Assign, "", targets[0], whole(code, callOf("capture", body())))))
}

// readVariables reads a=1 b=2, or Twig's mapping, or Django's "x as a".
func (p *parser) readVariables(code *expr.Parser) *expr.Node {
	var pairs []*expr.Node
	for pair := code.Pair(); pair != nil; pair = code.Pair() {
		pairs = append(pairs, pair)
		code.Take(",")
	}
	if pairs != nil || code.AtEnd() {
		return expr.New(expr.Map, "", pairs...)
	}
	given := code.Expression()
	if code.Take("as") {
		return expr.New(expr.Map, "", expr.New(expr.Pair, "", expr.New(expr.String, code.Word()), given))
	}
	return given
}

func readCall(code *expr.Parser) *statement {
	var params []string
	if code.Take("(") && !code.Take(")") {
		params = code.Words()
		code.Expect(")")
	}
	macro := whole(code, code.Operand())
	if macro.Kind == expr.Call {
		macro.Kids = append(macro.Kids, body(params...))
	}
	s := withBody(prints(macro))
	s.names = params
	return s
}

func readImport(code *expr.Parser, isFrom bool) *statement {
	file := code.Operation()
	// Each import is the name of a variable, and that of the macro or "".
	var imports [][2]string
	for more := code.Take("import", "as"); more; more = code.Take(",") {
		name := code.Word()
		switch {
		case !isFrom:
			imports = append(imports, [2]string{name, ""})
		case code.Take("as"):
			imports = append(imports, [2]string{code.Word(), name})
		default:
			imports = append(imports, [2]string{name, name})
		}
	}
	module := callOf("@import", file, flag(code.Take("with")))
	all := expr.New(expr.Sequence, "")
	for _, one := range imports {
		imported := module
		if one[1] != "" {
			imported = expr.New(expr.Member, "", module, expr.New(expr.String, one[1]))
		}
		all.Kids = append(all.Kids, sets(one[0], imported).value)
	}
	return does(all)
}

func flag(isSet bool) *expr.Node { return expr.New(expr.Boolean, booleanOf(isSet).text) }

func (p *parser) readInclude(code *expr.Parser, isEmbed bool) *statement {
	file, variables := code.Expression(), expr.New(expr.Map, "")
	code.Take("ignore missing")
	if !code.Take("with context") && code.Take("with") {
		variables = p.readVariables(code)
	}
	include := callOf("@include", file, variables, flag(code.Take("only", "without context")))
	if isEmbed {
		include.Kids = append(include.Kids, body())
		return withBody(prints(whole(code, include)))
	}
	return prints(whole(code, include))
}

// readTrans reads {% trans "text" %}, or the start of a block of text to translate.
func readTrans(code *expr.Parser, isBlock bool) *statement {
	if isBlock {
		if isTrimmed := code.Take("trimmed"); code.AtEnd() {
			return withBody(prints(callOf("@trans", flag(isTrimmed), body())))
		}
		return nil
	}
	translation := callOf("gettext", code.Expression())
	if code.Take("context") {
		code.Operand()
	}
	if code.Take("as") {
		return sets(code.Word(), translation)
	}
	return prints(whole(code, translation))
}

// translatedBlock is the text of a block to translate, which is its own message.
func translatedBlock(e *expander, c call) value {
	message := c.block.invoke()
	if written, _ := message.string(); !locale.Stands(e.project, e.page.Path, written) && !strings.Contains(written, "<") {
		return value{isMarkup: no}
	}
	if c.arg(0).text != "true" {
		return message
	}
	written, isKnown := message.string()
	if !isKnown {
		return value{}
	}
	var lines []string
	for line := range strings.Lines(written) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return safe(e, call{args: []value{textOf(strings.Join(lines, " "))}})
}
