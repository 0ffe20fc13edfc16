package expand

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
	"github.com/toolform/toolform/internal/syntax/template/expr"
)

// readCode returns the statements of a tag of PHP or Ruby, if all of them are known.
func (p *parser) readCode(mark string, code *expr.Parser) (statements []*statement, isRead bool) {
	if p.language == expr.PHP && !p.isBlade {
		return readTranslation(mark, code)
	}
	if strings.Contains(mark, "=") {
		s := prints(code.Statement())
		code.Take(";")
		if s.isRaw = mark != "<%="; s.value.Block() != nil {
			s.role, s.names = opens, strings.Split(strings.Join(s.value.Block().Params, ","), ",")
		}
		return []*statement{s}, code.Done()
	}
	for !code.AtEnd() {
		if p.language == expr.Ruby {
			statements = append(statements, readRuby(code))
		} else {
			statements = append(statements, readPHP(code)...)
		}
		code.Take(";")
	}
	return statements, code.Done()
}

// readTranslation reads plain PHP that prints a translation. Any function or include there may
// change any variable, so nothing else of it is worked out.
func readTranslation(mark string, code *expr.Parser) (statements []*statement, isRead bool) {
	isEcho := code.Take("echo") || mark == "<?="
	n := code.Expression()
	code.Take(";")
	return []*statement{printsRaw(n)}, code.Done() && n.Kind == expr.Call && (isEcho || strings.HasSuffix(n.Text, "_e"))
}

func readRuby(code *expr.Parser) *statement {
	defer code.Take("then")
	switch {
	case code.Take("if"):
		return opensBlock(ifStatement, code.Statement())
	case code.Take("unless"):
		return opensBlock(ifStatement, expr.Not(code.Statement()))
	case code.Take("elsif"):
		return armIf(code.Statement())
	case code.Take("else"):
		return armIf(nil)
	case code.Take("case"):
		return opensBlock(switchStatement, code.Expression())
	case code.Take("when"):
		return armIf(expr.New(expr.List, "", code.Items("")...))
	case code.Take("end", "}"):
		return ends()
	case code.Sees("for", "while", "until", "begin", "def", "rescue", "ensure", "in", "concat"):
		return does(code.Fail())
	}
	n := code.Statement()
	block := n.Block()
	switch {
	case !code.AtLineEnd() && !code.Sees(";"):
		return does(code.Fail())
	case block == nil:
		return does(n)
	case n.Kind == expr.Assign:
		return withBody(does(n))
	case n.Style == expr.Method && slices.Contains([]string{"each", "each_pair", "each_with_index", "with_index", "times", "upto", "each_key", "each_value"}, n.Text):
		over := *n
		over.Kids = n.Kids[:len(n.Kids)-1]
		return opensBlock(loopStatement, &over, block.Params...)
	}
	return &statement{role: opens, names: strings.Split(strings.Join(block.Params, ","), ",")}
}

// readPHP reads a statement, or the head or the end of a block.
func readPHP(code *expr.Parser) []*statement {
	bracketed := func(read func() *statement) []*statement {
		code.Expect("(")
		s := read()
		if code.Expect(")"); code.Take("{", ":") {
			return []*statement{s}
		}
		// Without braces, an "else" that follows would belong to the block that is closed here.
		only := does(code.Statement())
		if code.Expect(";"); s.role != opens || code.Sees("else", "elseif") {
			code.Fail()
		}
		return []*statement{s, only, ends()}
	}
	closed := code.Take("}")
	switch {
	case code.Take("elseif", "else if"):
		return bracketed(func() *statement { return armIf(code.Statement()) })
	case code.Take("else"):
		if !code.Take("{", ":") {
			code.Fail()
		}
		return []*statement{armIf(nil)}
	case closed, code.Take("endif", "endforeach"):
		return []*statement{ends()}
	case code.Take("if"):
		return bracketed(func() *statement { return opensBlock(ifStatement, code.Statement()) })
	case code.Take("foreach"):
		return bracketed(func() *statement { return readForeach(code) })
	case code.Take("use"):
		code.Operand()
		return nil
	case code.Sees("echo", "print", "for", "while", "switch", "include", "require", "function", "extract", "unset"):
		code.Fail()
	}
	n := code.Statement()
	// A function may print, or change an argument.
	if !code.AtEnd() && !code.Sees(";") || n.Kind == expr.Call && n.Style == expr.Function {
		code.Fail()
	}
	return []*statement{does(n)}
}

func readForeach(code *expr.Parser) *statement {
	over := code.Expression()
	code.Expect("as")
	var names []string
	for more := true; more && len(names) < 2; more = code.Take("=>") {
		if code.Take("[") {
			names = append(names, strings.Join(code.Words(), ",")+",")
			code.Expect("]")
		} else {
			names = append(names, code.Word())
		}
	}
	return opensBlock(loopStatement, over, names...)
}

// readComment reads the comment in which a partial of Rails declares its locals.
func (p *parser) readComment(island *markup.Island) (statements []*statement, isRead bool) {
	written := p.file.Text[island.Span.Start:island.Span.End]
	if p.language != expr.Ruby || !strings.HasPrefix(written, "<%#") || !strings.HasPrefix(strings.TrimLeft(written[len("<%#"):], ascii.Spaces), "locals:") {
		return nil, false
	}
	code := expr.NewParser(p.file, source.Span{Start: island.Span.Start + len("<%#"), End: island.Span.End}, expr.Ruby)
	code.Take("locals:")
	code.Expect("(")
	return []*statement{does(callOf("@locals", code.Items(")")...))}, true
}
