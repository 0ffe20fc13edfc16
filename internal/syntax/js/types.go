package js

// skipAnnotation passes ": Type", if there is one.
func (p *parser) skipAnnotation() {
	if p.types && p.eat(":") {
		p.skipType()
	}
}

func (p *parser) skipType() {
	p.descend()
	defer p.ascend()
	if p.skipUnion(); p.afterNewline || !p.eat("extends") {
		return
	}
	if p.skipUnion(); p.eat("?") {
		p.skipType()
		p.expect(":")
		p.skipType()
	}
}

func (p *parser) skipUnion() {
	if !p.eat("|") {
		p.eat("&")
	}
	for p.skipOperand(); p.eat("|") || p.eat("&"); {
		p.skipOperand()
	}
}

func (p *parser) skipOperand() {
	for isTypePrefix(p.text) && p.precedesType() {
		if p.leaf(Empty).Text == "infer" {
			if p.name(); p.eat("extends") {
				p.skipUnion()
			}
			return
		}
	}
	p.eat("?") // Flow's "maybe".
	switch {
	case p.is("<"), p.is("("):
		isFunction := p.is("<")
		p.skipTypeParameters()
		isFunction = isFunction || p.opensParameters()
		if p.skipGroup(); isFunction && p.eat("=>") {
			p.skipType()
			return
		}
	case p.is("{"), p.is("["):
		p.skipGroup()
	case p.is("`"):
		p.template(func() *Node { p.skipType(); return p.empty() })
	case p.kind == stringToken, p.kind == numberToken, p.kind == holeToken, p.eat("-"), p.is("*"):
		p.next()
	default:
		p.skipTypeName()
	}
	for p.is("[") && !p.afterNewline {
		p.skipGroup()
	}
}

func isTypePrefix(word string) bool {
	switch word {
	case "keyof", "readonly", "unique", "typeof", "infer", "asserts", "new", "abstract":
		return true
	}
	return false
}

func (p *parser) precedesType() bool {
	after := p.peek()
	return after.startsExpression() && after.text != "extends" && after.text != "is"
}

func (p *parser) skipTypeName() {
	if p.name().Text == "import" {
		p.skipGroup()
	}
	for p.eat(".") {
		p.name()
	}
	switch {
	case p.afterNewline:
	case p.eat("is"):
		p.skipType()
	case p.is("<"), p.is("<<"):
		// In "x as T < y" it is an operator.
		p.try(func() bool { p.skipTypeArguments(); return true })
	}
}

// opensParameters reports whether the current "(" starts a function type, rather than a type in parentheses.
func (p *parser) opensParameters() bool {
	defer p.rewind(p.cursor)
	switch p.next(); {
	case p.is(")"), p.is("..."):
		return true
	case p.is("{"), p.is("["):
		p.skipGroup()
	case p.kind == nameToken:
		p.next()
	default:
		return false
	}
	return p.is(":") || p.is(",") || p.is("?") || p.is(")")
}

// skipGroup passes brackets of any kind, and the type that they hold.
func (p *parser) skipGroup() {
	if !p.is("(") && !p.is("[") && !p.is("{") {
		p.unexpected("a type")
	}
	for open := 0; p.kind != endToken; {
		switch p.text {
		case "(", "[", "{":
			open++
		case ")", "]", "}":
			open--
		case "`":
			p.skipType()
			continue
		}
		if p.next(); open == 0 {
			return
		}
	}
	p.unexpected("the end of a type")
}

// skipTypeParameters passes "<T extends U = V>", if it is there. It takes a cast's "<Type>" too.
func (p *parser) skipTypeParameters() {
	if !p.types || !p.eat("<") {
		return
	}
	for more := true; more && !p.is(">"); more = p.eat(",") {
		for (p.is("const") || p.is("in") || p.is("out")) && p.precedesName() && p.peek().text != "extends" {
			p.next()
		}
		if p.skipUnion(); p.eat("extends") || p.eat(":") {
			p.skipType()
		}
		if p.eat("=") {
			p.skipType()
		}
	}
	p.expect(">")
}

// opensTypeParameters tells "<T,>() => …" from an element.
func (p *parser) opensTypeParameters() bool {
	defer p.rewind(p.cursor)
	p.next()
	if p.eat("const"); p.kind != nameToken {
		return false
	}
	p.next()
	return p.is(",") || p.is("=") || p.eat("extends") && !p.is("=") && !p.is(">") && !p.is("/")
}

// skipTypeArguments passes "<A, B>", if it is there.
func (p *parser) skipTypeArguments() {
	if p.types && (p.is("<") || p.is("<<")) {
		p.openTypeArguments()
		p.expect(">")
	}
}

// openTypeArguments passes type arguments up to their ">".
func (p *parser) openTypeArguments() {
	p.end = p.start + len("<")
	p.next()
	for more := true; more && !p.is(">"); more = p.eat(",") {
		p.skipType()
	}
}

// skipCallTypeArguments reports whether what follows an expression is type arguments, not a comparison.
func (p *parser) skipCallTypeArguments() bool {
	if p.openTypeArguments(); p.byteAt(p.end) == '=' || p.byteAt(p.end) == '>' {
		return false
	}
	p.expect(">")
	switch p.text {
	case "(", "`":
		return true
	case "<", ">", "+", "-":
		return false
	}
	return p.afterNewline || !p.startsExpression()
}
