package js

// async reads what starts with "async", or returns nil if that is a plain name.
func (p *parser) async(at place) *Node {
	start, after := p.start, p.peek()
	switch {
	case after.afterNewline:
	case after.text == "function":
		return p.function()
	case after.text == "(":
		return p.parenthesized(start, at, p.leaf(Ident))
	case after.text == "<" && p.types && p.try(func() bool { p.next(); p.skipTypeParameters(); return p.is("(") }):
		return p.parenthesized(start, at, nil)
	case after.kind == nameToken && p.try(func() bool { p.next(); return p.peek().text == "=>" }):
		return p.arrow(start, []*Node{p.name()}, at)
	}
	return nil
}

// parenthesized reads what turns out to be an arrow function, or else a call of
// callee, or without one an expression in parentheses.
func (p *parser) parenthesized(start int, at place, callee *Node) *Node {
	items := p.list(")", func() *Node { return p.parameter(p.item) })
	var function *Node
	switch {
	case p.is("=>"):
		return p.arrow(start, items, at)
	case p.types && p.is(":") && at&inFirstArm != 0:
		// In "a ? (b) : c => d" the colon is a return type's only if another follows.
		if p.try(func() bool { p.skipAnnotation(); function = p.arrow(start, items, at); return p.is(":") }) {
			return function
		}
	case p.types && p.is(":") && p.try(func() bool { p.skipAnnotation(); return p.is("=>") }):
		return p.arrow(start, items, at)
	}
	switch {
	case callee != nil:
		return p.node(Call, start, "", append([]*Node{callee}, items...)...)
	case len(items) == 0:
		p.unexpected(`"=>"`)
	case len(items) == 1 && items[0].Kind != Spread:
		return items[0]
	}
	return p.node(Sequence, start, "", items...)
}

func (p *parser) arrow(start int, parameters []*Node, at place) *Node {
	name, list := p.node(Empty, start, ""), p.node(List, start, "", parameters...)
	if p.expect("=>"); p.is("{") {
		return p.node(Function, start, "=>", name, list, p.block())
	}
	return p.node(Function, start, "=>", name, list, p.assignment(at))
}

// parameter reads a target with its type and its default.
func (p *parser) parameter(target func() *Node) *Node {
	start := p.start
	parameter := target()
	if p.types {
		p.eat("?")
		p.skipAnnotation()
	}
	if p.eat("=") {
		return p.node(Assign, start, "=", parameter, p.assignment(anywhere))
	}
	return parameter
}

// target reads the name or pattern that a declaration or parameter binds.
func (p *parser) target() *Node {
	start := p.start
	switch {
	case p.eat("..."):
		return p.node(Spread, start, "", p.pattern())
	case p.types:
		p.decorators()
		for isModifier(p.text) && p.precedesName() {
			p.next()
		}
	}
	return p.pattern()
}

func (p *parser) pattern() *Node {
	if p.is("{") || p.is("[") || p.kind == holeToken {
		return p.primary(anywhere)
	}
	return p.name()
}

func (p *parser) function() *Node {
	start := p.start
	p.eat("async")
	p.expect("function")
	if p.eat("*"); p.kind == nameToken {
		return p.signature(start, p.name())
	}
	return p.signature(start, p.empty())
}

// signature reads a function from its parameters on. TypeScript's overloads have no body.
func (p *parser) signature(start int, name *Node) *Node {
	p.skipTypeParameters()
	p.expectLast("(")
	listStart := p.start
	parameters := p.node(List, listStart, "", p.list(")", func() *Node { return p.parameter(p.target) })...)
	if p.skipAnnotation(); p.types && !p.is("{") {
		return p.node(Function, start, "", name, parameters, p.empty())
	}
	return p.node(Function, start, "", name, parameters, p.block())
}

func isModifier(word string) bool {
	switch word {
	case "get", "set", "async", "static", "accessor", "public", "private", "protected", "readonly", "override", "declare", "abstract":
		return true
	}
	return false
}

// skipModifiers passes the words before a key, and reports whether they make an accessor.
func (p *parser) skipModifiers() (accessor bool) {
	for isModifier(p.text) {
		if after := p.peek(); after.kind == markToken && after.text != "[" && after.text != "*" {
			break
		}
		accessor = p.is("get") || p.is("set")
		p.next()
	}
	p.eat("*")
	return accessor
}

// key reads the key of a property. A computed one comes back as the second result.
func (p *parser) key() (string, []*Node) {
	var key *Node
	switch {
	case p.kind == nameToken:
		return p.name().Text, nil
	case p.eat("["):
		key = p.assignment(anywhere)
		p.skipAnnotation() // That of an index signature.
		p.expect("]")
	case p.kind == markToken:
		p.unexpected("a key")
		return "", nil
	default:
		key = p.primary(anywhere)
	}
	if key.Kind == String {
		return key.Text, nil
	}
	return "", []*Node{key}
}

func (p *parser) property() *Node {
	start := p.start
	if p.is("...") {
		return p.item()
	}
	accessor := p.skipModifiers()
	isName := p.kind == nameToken
	text, computed := p.key()
	var value *Node
	switch {
	case p.is("("), p.is("<"):
		if value = p.signature(start, p.empty()); accessor {
			value = p.node(Opaque, start, "", value)
		}
	case p.is(":"), !isName:
		p.expect(":")
		value = p.assignment(anywhere)
	default:
		value = p.node(Ident, start, text)
		if p.eat("=") {
			value = p.node(Assign, start, "=", value, p.assignment(anywhere))
		}
	}
	return p.node(Property, start, text, append([]*Node{value}, computed...)...)
}

func (p *parser) decorators() {
	for p.eat("@") {
		if !p.is("(") {
			for p.name(); p.eat(".") || p.types && p.eat("!") && p.eat("."); {
				p.name()
			}
			p.skipTypeArguments()
		}
		if p.is("(") {
			p.list(")", p.item)
		}
	}
}

func (p *parser) class() *Node {
	start := p.start
	p.decorators()
	p.eat("abstract")
	p.expect("class")
	kids := []*Node{p.empty()}
	if p.kind == nameToken && !p.is("extends") && !p.is("implements") {
		kids[0] = p.name()
	}
	if p.skipTypeParameters(); p.eat("extends") {
		kids = append(kids, p.chain(anywhere, true))
		p.skipTypeArguments()
	}
	for more := p.eat("implements"); more; more = p.eat(",") {
		p.skipType()
	}
	for p.expect("{"); p.until("}"); {
		if !p.eat(";") {
			kids = append(kids, p.classMember())
		}
	}
	p.expect("}")
	return p.node(Class, start, "", kids...)
}

func (p *parser) classMember() *Node {
	start := p.start
	if p.decorators(); p.is("static") && p.peek().text == "{" {
		p.next()
		return p.block()
	}
	accessor := p.skipModifiers()
	text, computed := p.key()
	if p.types && !p.eat("?") {
		p.eat("!")
	}
	var value *Node
	if p.is("(") || p.is("<") {
		if value = p.signature(start, p.empty()); accessor {
			value = p.node(Opaque, start, "", value)
		}
	} else {
		if p.skipAnnotation(); p.eat("=") {
			value = p.assignment(anywhere)
		} else {
			value = p.empty()
		}
		p.semicolon()
	}
	return p.node(Property, start, text, append([]*Node{value}, computed...)...)
}
