package expand

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// readAction returns the statement of an {{ action }} of Go's templates or of a shortcode of Hugo, or nil.
func (p *parser) readAction(code *expr.Parser) *statement {
	switch {
	case code.Take("<"):
		return p.readShortcode(code)
	case p.isProse:
		return nil
	case code.Take("if"):
		return opensBlock(ifStatement, pipeline(code))
	case code.Take("with"):
		return opensBlock(ifStatement, pipeline(code), ".")
	case code.Take("else"):
		if code.AtEnd() {
			return armIf(nil)
		}
		isWith := code.Sees("with")
		code.Word()
		arm := armIf(pipeline(code))
		if isWith {
			arm.names = []string{"."}
		}
		return arm
	case code.Take("range"):
		var names []string
		if declares(*code) {
			names = code.Words()
			code.Take(":=", "=")
		}
		return opensBlock(loopStatement, whole(code, code.Expression()), names...)
	case code.Sees("define", "block"):
		isDefinition, name := code.Word() == "define", code.Operand().Text
		if isDefinition && !slices.Contains([]string{"main", "content", "body"}, name) {
			return &statement{kind: macroStatement, role: opens, name: "template " + name}
		}
		if isDefinition || code.Rest() == "." || strings.HasPrefix(code.Rest(), ". ") {
			return &statement{role: opens}
		}
		return &statement{role: opens, names: []string{"."}}
	case code.Take("template"):
		arguments := []*expr.Node{code.Operand()}
		if !code.AtEnd() {
			arguments = append(arguments, code.Expression())
		}
		return prints(whole(code, callOf("@template", arguments...)))
	case code.Sees("break", "continue"):
		return does(callOf(code.Word()))
	case code.Take("return"):
		return does(callOf("return", whole(code, code.Expression())))
	case declares(*code):
		return does(pipeline(code))
	case code.Sees("end", "warnf", "errorf"):
		return nil
	}
	return prints(pipeline(code))
}

// declares reports whether the code starts with variables and an assignment.
func declares(code expr.Parser) bool {
	return code.Sees("$") && len(code.Words()) > 0 && code.Sees(":=", "=")
}

// pipeline reads the rest of an action, which may set a variable.
func pipeline(code *expr.Parser) *expr.Node {
	if !declares(*code) {
		return whole(code, code.Expression())
	}
	target, operator := expr.New(expr.Name, code.Word()), "="
	if code.Sees(":=") {
		operator = ":="
	}
	code.Take(operator)
	return expr.New(expr.Assign, operator, target, whole(code, code.Expression()))
}

var shortcodeName = pattern(`^[\w/-]*\w`)

func (p *parser) readShortcode(code *expr.Parser) *statement {
	isEnd := code.Take("/")
	name := shortcodeName().FindString(code.Rest())
	if name == "" {
		return nil
	} else if isEnd {
		return ends()
	}
	code.Take(name)
	arguments := expr.New(expr.Map, "")
	for !code.AtEnd() && !code.Sees(">", "/>", "/ >") {
		argument := code.Pair()
		if argument == nil {
			argument = code.Operand()
		}
		// A value needs no quotes.
		given := argument
		if given.Kind == expr.Pair {
			given = given.Kids[1]
		}
		if given.Kind == expr.Name {
			given.Kind = expr.String
		}
		arguments.Kids = append(arguments.Kids, argument)
	}
	isAlone := code.Take("/")
	code.Expect(">")
	use := callOf("@shortcode", expr.New(expr.String, name), arguments)
	if !isAlone && p.closedShortcodes()[name] {
		use.Kids = append(use.Kids, body())
		return withBody(prints(whole(code, use)))
	}
	return prints(whole(code, use))
}

var shortcodeEnd = pattern(`\{\{<\s*/\s*([\w/-]+)`)

// closedShortcodes returns the names of the shortcodes that the file has an end tag of.
func (p *parser) closedShortcodes() map[string]bool {
	if p.closed == nil {
		p.closed = map[string]bool{}
		for _, found := range shortcodeEnd().FindAllStringSubmatch(p.file.Text, -1) {
			p.closed[found[1]] = true
		}
	}
	return p.closed
}
