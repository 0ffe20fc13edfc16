package expr

import (
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
)

// Operand reads a literal, a variable or a call, with the members and methods after it.
func (p *Parser) Operand() *Node {
	defer p.restoreDepth(p.depth)
	if !p.nest() {
		return &Node{}
	}
	start := p.next()
	return p.postfix(start, p.primary(start))
}

func (p *Parser) primary(start int) *Node {
	rest := p.text[start:]
	switch {
	case rest == "":
		return p.Fail()
	case rest[0] == '"', rest[0] == '\'', rest[0] == '`' && p.language == Go:
		return p.quoted()
	case ascii.IsDigit(rest[0]), rest[0] == '-' && len(rest) > 1 && ascii.IsDigit(rest[1]):
		return p.number(start)
	case p.Take("("):
		return p.bracketed(start)
	case p.language == PHP && p.Take("array(", "array ("):
		return p.collection(start, p.Items(")"))
	case p.Take("["):
		return p.collection(start, p.Items("]"))
	case p.language != PHP && p.Take("{"):
		return p.node(start, Map, "", p.Items("}")...)
	case p.language == Go && rest[0] == '.':
		if p.at = start; ascii.WordAt(rest, 1) == "" {
			p.at++
		}
		return p.node(start, Name, ".")
	case p.language == Ruby && (rest[0] == ':' || rest[0] == '%'):
		return p.rubyLiteral(start)
	case p.language == Ruby && p.Sees("if", "unless"):
		return p.rubyIf(start, p.Word() == "unless")
	case p.language == Ruby && p.Take("case"):
		return p.rubyWhen(start, p.Expression())
	case p.language == Ruby && p.Sees("when", "while", "begin", "end", "else", "rescue"):
		return p.Fail()
	case p.language == PHP && p.Take("match"):
		return p.match(start)
	case p.language == PHP && p.Take("fn"):
		p.Expect("(")
		names := p.Words()
		p.Expect(")")
		p.Expect("=>")
		return p.lambda(start, names, p.Expression())
	}
	return p.named(start)
}

// match reads PHP's, as a chain of choices.
func (p *Parser) match(start int) *Node {
	subject := p.Operand()
	p.Expect("{")
	result := New(Unknown, "")
	last := result
	for !p.Sees("}") && p.nest() {
		condition := New(Boolean, "true")
		if !p.Take("default") {
			condition = New(Operator, "===", subject, p.Operation())
			for p.Take(",") && p.nest() {
				condition = New(Operator, "or", condition, New(Operator, "===", subject, p.Operation()))
			}
		}
		p.Expect("=>")
		*last = *p.node(start, Choice, "", condition, p.Expression(), New(Unknown, ""))
		last = last.Kids[2]
		p.Take(",")
	}
	p.Expect("}")
	return result
}

func (p *Parser) lambda(start int, params []string, body ...*Node) *Node {
	n := p.node(start, Lambda, "", body...)
	n.Params = params
	return n
}

func (p *Parser) number(start int) *Node {
	p.at = ascii.Skip(p.text, start+1, "0123456789_")
	if rest := p.text[p.at:]; len(rest) > 1 && rest[0] == '.' && ascii.IsDigit(rest[1]) {
		p.at = ascii.Skip(p.text, p.at+1, "0123456789")
	}
	return p.node(start, Number, strings.ReplaceAll(p.text[start:p.at], "_", ""))
}

func (p *Parser) bracketed(start int) *Node {
	outer := p.inCommand
	p.inCommand = 0
	n := p.Statement()
	switch {
	case p.language == Liquid && p.Take(".."):
		n = p.node(start, Operator, "..", n, p.Operand())
	case p.language == Jinja && p.Take(","):
		return p.node(start, List, "", append([]*Node{n}, p.Items(")")...)...)
	}
	p.Expect(")")
	p.inCommand = outer
	return n
}

// collection returns a list or, if an item has a key as in PHP, a map.
func (p *Parser) collection(start int, items []*Node) *Node {
	for _, item := range items {
		if item.Kind == Pair && p.language == PHP {
			return p.node(start, Map, "", items...)
		}
	}
	return p.node(start, List, "", items...)
}

func (p *Parser) named(start int) *Node {
	if p.language == PHP {
		p.Take(`\`)
	}
	name := p.Word()
	for p.language >= PHP && name != "" && ascii.HasAnyPrefix(p.text[p.at:], "::", `\`) {
		if p.Take("::") {
			name += "::"
		} else if p.Take(`\`) {
			name = "" // A namespace of PHP says nothing that the name doesn't.
		}
		name += p.Word()
	}
	switch word := strings.ToLower(name); {
	case name == "":
		return p.Fail()
	case word == "true", word == "false":
		return p.node(start, Boolean, word)
	case word == "nil", word == "null" && p.language != Ruby, word == "none" && p.language >= Jinja && p.language <= Twig:
		return p.node(start, Null, "")
	}
	if arguments, isCall := p.arguments(); isCall {
		return p.node(start, Call, name, arguments...)
	}
	return p.node(start, Name, name)
}

// arguments reads those that follow the name of a function, and reports whether any do.
func (p *Parser) arguments() (arguments []*Node, isCall bool) {
	switch {
	case p.language == Ruby:
		return p.rubyArguments()
	case p.language > Liquid && p.Take("("):
		return p.Items(")"), true
	}
	return nil, false
}

func (p *Parser) postfix(start int, n *Node) *Node {
	for p.nest() {
		touches := p.next() == p.at
		switch {
		case p.language != Go && (touches || p.language == PHP) && p.Take("["):
			key := New(Unknown, "")
			if !p.Sees("]") {
				key = p.Expression()
			}
			p.Expect("]")
			n = p.node(start, Member, "[", n, key)
		case p.language == PHP && p.Take("->", "?->"),
			p.language != PHP && (touches || p.language > Liquid) && !p.Sees("..") && p.Take(".", "&."):
			keyStart := p.next()
			key := p.node(keyStart, String, p.Word())
			arguments, isCall := p.arguments()
			switch {
			case key.Text == "" || key.Text[0] == '$':
				return p.Fail()
			case isCall || p.language == Ruby:
				n = p.node(start, Call, key.Text, append([]*Node{n}, arguments...)...)
				n.Style = Method
			default:
				n = p.node(start, Member, "", n, key)
			}
		default:
			return n
		}
	}
	return n
}

// Items reads values and pairs with commas between them, and the closing bracket if one is given.
func (p *Parser) Items(closer string) (items []*Node) {
	if closer != "" {
		defer func(outer int) { p.inCommand = outer }(p.inCommand)
		p.inCommand = 0
	}
	for !p.Failed && (closer == "" || !p.Sees(closer)) {
		if items = append(items, p.item(closer)); !p.Take(",") {
			break
		}
	}
	if closer != "" {
		p.Expect(closer)
	}
	return items
}

func (p *Parser) item(closer string) *Node {
	start := p.next()
	switch {
	case p.Take("...", "**", "*"):
		return p.node(start, Spread, p.text[start:p.at], p.Expression())
	case p.language == Ruby && p.Take("&:"):
		method := &Node{Kind: Call, Style: Method, Text: p.Word(), Kids: []*Node{New(Name, "it")}}
		return p.lambda(start, []string{"it"}, method)
	}
	// In Jinja's braces, a bare key is a variable.
	if p.language != Jinja || closer != "}" {
		if pair := p.Pair(); pair != nil {
			return pair
		}
	}
	var n *Node
	if p.language == Liquid {
		n = p.Operand()
	} else {
		n = p.Expression()
	}
	if p.language >= PHP && p.Take("=>") || (closer == "}" || p.language == Ruby && n.Kind == String && p.next() == p.at) && p.Take(":") {
		return p.node(start, Pair, "", n, p.value())
	}
	return n
}

// Pair reads a named argument such as a=1 or a: 1. It returns nil if none comes next.
func (p *Parser) Pair() *Node {
	before, start := p.at, p.next()
	key := p.node(start, String, p.Word())
	isColon := !p.Sees("::") && p.Sees(":") && (p.language != Ruby || p.next() == p.at)
	if key.Text == "" || !isColon && (p.language >= PHP || p.Sees("==", "=>") || !p.Sees("=")) {
		p.at = before
		return nil
	}
	p.Take(":", "=")
	switch {
	case p.language == Ruby && (p.AtEnd() || p.Sees(",", ")", "}", "do")):
		return p.node(start, Pair, "", key, p.node(start, Name, key.Text))
	case p.language == Liquid, p.language == Go:
		return p.node(start, Pair, "", key, p.Operand())
	}
	return p.node(start, Pair, "", key, p.value())
}

// quoted reads a string.
func (p *Parser) quoted() *Node {
	start := p.next()
	quote := p.text[start]
	var parts []*Node
	var text strings.Builder
	for p.at = start + 1; p.at < len(p.text) && p.text[p.at] != quote; {
		if p.text[p.at] == '\\' && p.language != Liquid && quote != '`' && p.at+1 < len(p.text) {
			text.WriteString(p.escape(quote))
		} else if code := p.interpolated(quote); code != nil {
			parts = append(parts, New(String, text.String()), code)
			text.Reset()
		} else {
			text.WriteByte(p.text[p.at])
			p.at++
		}
	}
	if p.at >= len(p.text) {
		return p.Fail()
	}
	if p.at++; parts == nil {
		return p.node(start, String, text.String())
	}
	return p.node(start, Join, "", append(parts, New(String, text.String()))...)
}

func (p *Parser) escape(quote byte) string {
	written := p.text[p.at : p.at+2]
	p.at += len(written)
	switch c := written[1]; {
	case c == quote, c == '\\':
		return written[1:]
	case quote == '\'' && p.language >= PHP:
		return written
	case c == 'n':
		return "\n"
	case c == 't':
		return "\t"
	case c == '$' && p.language == PHP:
		return "$"
	case strings.IndexByte("abefrsuvx0123456789'\"\r\n", c) >= 0:
		p.Fail()
	case p.language == Ruby, p.language == Nunjucks, p.language == Twig:
		return written[1:]
	}
	return written
}

// interpolated reads the code that starts here in a string. It returns nil if none does.
func (p *Parser) interpolated(quote byte) *Node {
	switch start, rest := p.at, p.text[p.at:]; {
	case quote != '"':
	case (p.language == Ruby || p.language == Twig) && strings.HasPrefix(rest, "#{"), p.language == PHP && strings.HasPrefix(rest, "{$"):
		p.at += strings.IndexByte(rest, '{') + 1
		defer p.Expect("}")
		return p.Statement()
	case p.language == PHP && rest[0] == '$' && (ascii.WordAt(rest, 1) != "" || strings.HasPrefix(rest, "${")):
		n := p.node(start, Name, p.Word())
		if ascii.HasAnyPrefix(p.text[p.at:], "[", "->", "{") {
			return p.Fail()
		}
		return n
	}
	return nil
}
