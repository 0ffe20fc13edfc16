package js

import "slices"

// declarationStatement reads a declaration, or returns nil if none starts here.
func (p *parser) declarationStatement() *Node {
	switch p.text {
	case "function":
		return p.declares(p.function())
	case "async":
		if after := p.peek(); after.text == "function" && !after.afterNewline {
			return p.declares(p.function())
		}
	case "class":
		return p.declares(p.class())
	case "@":
		p.decorators()
		return p.statement()
	case "import":
		if after := p.peek().text; after != "(" && after != "." {
			return p.terminated(p.importStatement())
		}
	case "export":
		return p.exportStatement()
	case "const":
		if p.types && p.peek().text == "enum" {
			p.next()
			return p.enum()
		}
	case "type", "interface", "enum", "namespace", "module", "global", "declare", "abstract", "opaque":
		if p.types {
			return p.typeStatement()
		}
	}
	if p.startsVariables() {
		return p.terminated(p.variables(anywhere))
	}
	return nil
}

// declares turns a named function or class into the declaration of a variable that holds it.
func (p *parser) declares(value *Node) *Node {
	name, start := value.Kids[0], value.Span.Start
	if name.Kind == Empty || value.Kind == Function && value.Body().Kind == Empty {
		return value
	}
	value.Kids[0] = p.node(Empty, start, "")
	value.Kids[0].Parent = value
	return p.node(Declaration, start, "let", p.node(Declarator, start, "", name, value))
}

func (p *parser) startsVariables() bool {
	switch p.text {
	case "const", "var":
		return true
	case "let":
		after := p.peek()
		return after.text == "[" || after.text == "{" || after.kind == holeToken ||
			after.kind == nameToken && after.text != "in" && after.text != "instanceof"
	case "using":
		return p.precedesName() && p.peek().text != "of"
	case "await":
		return p.peek().text == "using" && p.try(func() bool { p.next(); return p.precedesName() })
	}
	return false
}

func (p *parser) variables(at place) *Node {
	start, keyword := p.start, p.text
	p.next()
	var declarators []*Node
	for more := true; more; more = p.eat(",") {
		kids := []*Node{p.pattern()}
		if p.types && !p.afterNewline {
			p.eat("!")
		}
		if p.skipAnnotation(); p.eat("=") {
			kids = append(kids, p.assignment(at))
		}
		declarators = append(declarators, p.node(Declarator, kids[0].Span.Start, "", kids...))
	}
	return p.node(Declaration, start, keyword, declarators...)
}

func (p *parser) importStatement() *Node {
	start := p.start
	var names []*Node
	for p.next(); p.kind != stringToken && p.kind != endToken; {
		switch nameStart := p.start; {
		case p.eat(","):
		case p.is("type") && len(names) == 0 && !slices.Contains([]string{",", "from", "="}, p.peek().text):
			p.next()
		case p.is("{"):
			names = append(names, p.list("}", p.specifier)...)
		case p.eat("*"):
			p.expect("as")
			names = append(names, p.node(Property, nameStart, "*", p.name()))
		case p.is("from") && p.peek().kind == stringToken:
			p.next()
		case p.types && p.eat("="):
			return p.node(Statement, start, "", p.assignment(anywhere))
		default:
			names = append(names, p.node(Property, nameStart, "default", p.name()))
		}
	}
	return p.node(Import, start, p.module(), names...)
}

// module reads a module's name and its attributes.
func (p *parser) module() string {
	name := p.stringLiteral().Text
	if p.is("with") || p.is("assert") && !p.afterNewline {
		p.next()
		p.primary(anywhere)
	}
	return name
}

// specifier reads "a", "a as b" or "type a as b" in an import or export.
func (p *parser) specifier() *Node {
	start := p.start
	if p.is("type") && p.precedesName() {
		p.next()
	}
	exported, _ := p.key()
	local := exported
	for p.kind != markToken && p.kind != endToken {
		local, _ = p.key()
	}
	return p.node(Property, start, exported, p.node(Ident, start, local))
}

func (p *parser) exportStatement() *Node {
	start := p.start
	if p.next(); p.is("type") && (p.peek().text == "{" || p.peek().text == "*") {
		p.next()
	}
	var clause exportClause
	switch {
	case p.eat("default"), p.types && p.eat("="):
		if clause.statement = p.declarationStatement(); clause.statement == nil {
			clause.statement = p.terminated(p.node(Statement, start, "", p.assignment(anywhere)))
		}
		clause.isDefault = true
	case p.eat("*"):
		if clause.isStar = !p.eat("as"); !clause.isStar {
			name, _ := p.key()
			clause.names = []*Node{p.node(Property, start, "*", p.node(Ident, start, name))}
		}
	case p.is("{"):
		clause.names = p.list("}", p.specifier)
	case p.types && p.eat("as"):
		p.expect("namespace")
		p.name()
	default:
		clause.statement = p.statement()
	}
	if clause.statement == nil && p.eat("from") {
		clause.statement = p.terminated(p.node(Import, start, p.module()))
	} else if clause.statement == nil {
		clause.statement = p.terminated(p.node(Empty, start, ""))
	}
	p.exports = append(p.exports, clause)
	return clause.statement
}

// typeStatement reads a statement that only TypeScript or Flow has, or returns nil.
func (p *parser) typeStatement() *Node {
	start, keyword := p.start, p.text
	if after := p.peek(); !p.precedesName() && (keyword != "module" || after.kind != stringToken) &&
		(keyword != "global" || after.text != "{") {
		return nil
	}
	if keyword == "enum" {
		return p.enum()
	}
	switch p.next(); keyword {
	case "abstract", "opaque":
		return p.statement()
	case "declare":
		p.statement()
	case "type":
		p.name()
		p.skipTypeParameters()
		p.skipAnnotation()
		p.expect("=")
		p.skipType()
		p.semicolon()
	case "interface":
		p.name()
		p.skipTypeParameters()
		for more := p.eat("extends"); more; more = p.eat(",") {
			p.skipType()
		}
		p.skipGroup()
	default:
		for more := !p.is("{"); more; more = p.eat(".") {
			p.key()
		}
		if p.is("{") {
			return p.block()
		}
		p.semicolon()
	}
	return p.node(Empty, start, "")
}

// enum reads an enum as a constant object. A numbered member adds a reverse key too, which is left unknown.
func (p *parser) enum() *Node {
	start := p.start
	p.next()
	name, onlyText := p.name(), true
	members := p.list("}", func() *Node {
		memberStart := p.start
		text, _ := p.key()
		value := p.node(Opaque, memberStart, "")
		if p.eat("=") {
			value = p.assignment(anywhere)
		}
		onlyText = onlyText && value.Kind == String
		return p.node(Property, memberStart, text, value)
	})
	if !onlyText {
		members = append([]*Node{p.node(Spread, start, "", p.node(Opaque, start, ""))}, members...)
	}
	return p.node(Declaration, start, "const", p.node(Declarator, start, "", name, p.node(Object, start, "", members...)))
}
