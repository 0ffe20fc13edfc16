package js

import "strings"

// place says what the surroundings of an expression forbid.
type place uint8

const (
	anywhere place = 0
	// inLoopHead is where "in" is no operator.
	inLoopHead place = 1
	// inFirstArm is between "?" and ":", where a colon may not be a return type's.
	inFirstArm place = 2
)

func (p *parser) expression(at place) *Node {
	start := p.start
	first := p.assignment(at)
	if !p.is(",") {
		return first
	}
	items := []*Node{first}
	for p.eat(",") {
		items = append(items, p.assignment(at))
	}
	return p.node(Sequence, start, "", items...)
}

func (p *parser) assignment(at place) *Node {
	p.descend()
	defer p.ascend()
	start := p.start
	left := p.binary(0, at)
	switch operator := p.text; {
	case operator == "?" && !p.marksOptional():
		p.next()
		first := p.assignment(inFirstArm)
		p.expect(":")
		return p.node(Conditional, start, "", left, first, p.assignment(at))
	case p.kind == markToken && strings.HasSuffix(operator, "="):
		p.next()
		return p.node(Assign, start, operator, left, p.assignment(at))
	}
	return left
}

// marksOptional reports whether the current "?" belongs to a parameter.
func (p *parser) marksOptional() bool {
	if !p.types {
		return false
	}
	after := p.peek().text
	return after == ":" || after == "," || after == ")" || after == "="
}

const comparison = 8

// precedence returns how tightly the current token binds as an operator, or 0.
func (p *parser) precedence(at place) int {
	if p.is(">") {
		p.widenGreater()
	}
	switch p.text {
	case "??", "||":
		return 2
	case "&&":
		return 3
	case "|":
		return 4
	case "^":
		return 5
	case "&":
		return 6
	case "==", "!=", "===", "!==":
		return 7
	case "<", ">", "<=", ">=", "instanceof":
		return comparison
	case "in":
		if at&inLoopHead == 0 {
			return comparison
		}
	case "as", "satisfies":
		if p.types && !p.afterNewline {
			return comparison
		}
	case "<<", ">>", ">>>":
		return 9
	case "+", "-":
		return 10
	case "*", "/", "%":
		return 11
	case "**":
		return 12
	}
	return 0
}

// widenGreater joins ">" with what follows it, now that it is known to be an operator.
func (p *parser) widenGreater() {
	for p.byteAt(p.end) == '>' && p.end-p.start < 3 {
		p.end++
	}
	if p.byteAt(p.end) == '=' {
		p.end++
	}
	p.text = p.src[p.start:p.end]
}

// binary reads operands joined by operators that bind more tightly than floor.
func (p *parser) binary(floor int, at place) *Node {
	start := p.start
	left := p.unary(at)
	for !p.endsInArrow(left) {
		level, operator := p.precedence(at), p.text
		if level <= floor {
			break
		}
		if p.next(); operator == "as" || operator == "satisfies" {
			p.skipType()
		} else {
			left = p.node(Binary, start, operator, left, p.binary(level, at))
		}
	}
	return left
}

// endsInArrow reports whether n is an arrow function without parentheses around it, which nothing can follow.
func (p *parser) endsInArrow(n *Node) bool { return n.Is(Function, "=>") && n.Span.End == p.lastEnd }

func (p *parser) unary(at place) *Node {
	p.descend()
	defer p.ascend()
	start, operator := p.start, p.text
	switch operator {
	case "!", "-", "+", "~", "++", "--", "typeof", "void", "delete":
		p.next()
		return p.node(Unary, start, operator, p.unary(at))
	case "await":
		if p.peek().startsExpression() {
			p.next()
			return p.node(Unary, start, operator, p.unary(at))
		}
	case "yield":
		if after := p.peek(); !after.afterNewline && (after.text == "*" || after.startsExpression()) {
			p.next()
			p.eat("*")
			return p.node(Unary, start, operator, p.assignment(at))
		}
	case "<":
		if p.types && (!p.jsx || p.opensTypeParameters()) {
			p.skipTypeParameters() // Those of an arrow function, or a cast.
			return p.unary(at)
		}
	}
	operand := p.chain(at, true)
	if operator = p.text; (operator == "++" || operator == "--") && !p.afterNewline {
		p.next()
		return p.node(Unary, start, operator, operand)
	}
	return operand
}

func (t token) startsExpression() bool {
	switch t.text {
	case "(", "[", "{", "`", "/", "/=", "<", "!", "-", "+", "~", "++", "--", "@":
		return true
	case "in", "instanceof", "as", "satisfies":
		return false
	}
	return t.kind != markToken && t.kind != endToken
}

// chain reads an operand with the members, and if calls is set the calls, that follow it.
func (p *parser) chain(at place, calls bool) *Node {
	start := p.start
	left := p.primary(at)
	for !p.endsInArrow(left) {
		switch {
		case p.is("."), p.is("?."):
			if p.next(); p.kind == holeToken {
				left = p.node(Member, start, "", left, p.leaf(Hole))
			} else if !p.is("(") && !p.is("[") && !p.is("<") {
				left = p.node(Member, start, p.name().Text, left)
			}
		case p.eat("["):
			key := p.expression(anywhere)
			if p.expect("]"); key.Kind == String {
				left = p.node(Member, start, key.Text, left)
			} else {
				left = p.node(Member, start, "", left, key)
			}
		case p.is("(") && calls:
			left = p.call(Call, start, left)
		case p.is("`"):
			left = p.node(Opaque, start, "", left, p.templateLiteral())
		case p.types && p.is("!") && !p.afterNewline:
			p.next()
		case p.types && (p.is("<") || p.is("<<")) && p.try(p.skipCallTypeArguments):
		default:
			return left
		}
	}
	return left
}

func (p *parser) call(kind Kind, start int, callee *Node) *Node {
	kids := []*Node{callee}
	if p.is("(") {
		kids = append(kids, p.list(")", p.item)...)
	}
	return p.node(kind, start, "", kids...)
}

// item reads an argument or an array's item.
func (p *parser) item() *Node {
	start := p.start
	switch {
	case p.is(","):
		return p.empty()
	case p.eat("..."):
		return p.node(Spread, start, "", p.assignment(anywhere))
	}
	return p.assignment(anywhere)
}

func (p *parser) templateLiteral() *Node {
	return p.template(func() *Node { return p.expression(anywhere) })
}

func (p *parser) primary(at place) *Node {
	p.descend()
	defer p.ascend()
	start := p.start
	switch p.kind {
	case stringToken:
		return p.stringLiteral()
	case numberToken:
		return p.leaf(Number)
	case holeToken:
		return p.leaf(Hole)
	case nameToken:
		return p.word(at)
	default:
	}
	switch p.text {
	case "(":
		return p.parenthesized(start, at, nil)
	case "[":
		return p.node(Array, start, "", p.list("]", p.item)...)
	case "{":
		return p.node(Object, start, "", p.list("}", p.property)...)
	case "`":
		return p.templateLiteral()
	case "/", "/=":
		p.readRegExp()
		return p.leaf(Opaque)
	case "@":
		return p.class()
	case "<":
		if p.jsx {
			element := p.element()
			p.next()
			return element
		}
	}
	p.unexpected("a value")
	return p.empty()
}

// word reads an expression that starts with a name or a keyword.
func (p *parser) word(at place) *Node {
	start := p.start
	switch p.text {
	case "true", "false", "null", "this", "super":
		return p.leaf(Keyword)
	case "function":
		return p.function()
	case "class":
		return p.class()
	case "new":
		if p.peek().text == "." {
			return p.leaf(Opaque)
		}
		p.next()
		return p.call(New, start, p.chain(anywhere, false))
	case "async":
		if function := p.async(at); function != nil {
			return function
		}
	case "break", "case", "catch", "const", "continue", "default", "do", "else", "export", "finally", "for", "if",
		"in", "instanceof", "return", "switch", "throw", "try", "var", "while":
		p.unexpected("a value")
	}
	name := p.leaf(Ident)
	if p.is("=>") {
		return p.arrow(start, []*Node{name}, at)
	}
	return name
}
