package js

func (p *parser) statements() []*Node {
	var statements []*Node
	for p.until("}") && !p.is("case") && !p.is("default") {
		statements = append(statements, p.statement())
	}
	return statements
}

func (p *parser) block() *Node {
	start := p.start
	p.expect("{")
	statements := p.statements()
	p.expect("}")
	return p.node(Block, start, "", statements...)
}

func (p *parser) atStatementEnd() bool {
	return p.is(";") || p.is("}") || p.afterNewline || p.kind == endToken
}

func (p *parser) semicolon() {
	if !p.atStatementEnd() && p.kind != holeToken {
		p.unexpected(`";"`)
	}
	p.eat(";")
}

// terminated takes the semicolon after a statement.
func (p *parser) terminated(statement *Node) *Node {
	p.semicolon()
	return statement
}

func (p *parser) statement() *Node {
	p.descend()
	defer p.ascend()
	start := p.start
	if p.kind == holeToken {
		if after := p.peek().text; after != "." && after != "=" && after != "(" {
			return p.leaf(Hole)
		}
	}
	if statement := p.declarationStatement(); statement != nil {
		return statement
	}
	switch keyword := p.text; keyword {
	case "{":
		return p.block()
	case ";":
		return p.leaf(Empty)
	case "if":
		p.next()
		kids := []*Node{p.head(), p.statement()}
		if p.eat("else") {
			kids = append(kids, p.statement())
		}
		return p.node(If, start, "", kids...)
	case "for":
		return p.forLoop()
	case "while", "with":
		p.next()
		return p.node(Loop, start, "", p.head(), p.statement())
	case "do":
		p.next()
		body := p.statement()
		p.expect("while")
		loop := p.node(Loop, start, "", p.head(), body)
		p.eat(";")
		return loop
	case "switch":
		return p.switchStatement()
	case "try":
		return p.tryStatement()
	case "return", "throw", "break", "continue":
		var kids []*Node
		if p.next(); !p.atStatementEnd() {
			kids = append(kids, p.expression(anywhere))
		}
		if keyword == "return" {
			return p.terminated(p.node(Return, start, "", kids...))
		}
		return p.terminated(p.node(Jump, start, keyword, kids...))
	}
	value := p.expression(anywhere)
	if value.Kind == Ident && p.eat(":") {
		return p.statement()
	}
	return p.terminated(p.node(Statement, start, "", value))
}

// head reads the expression in parentheses after a keyword.
func (p *parser) head() *Node {
	p.expect("(")
	value := p.expression(anywhere)
	p.expect(")")
	return value
}

func (p *parser) forLoop() *Node {
	start := p.start
	p.next()
	p.eat("await")
	p.expect("(")
	var kids []*Node
	if p.startsVariables() {
		kids = append(kids, p.variables(inLoopHead))
	} else if !p.is(";") {
		kids = append(kids, p.expression(inLoopHead))
	}
	kind := ""
	if p.is("of") || p.is("in") {
		kind = p.leaf(Empty).Text
		kids = append(kids, p.expression(anywhere))
	} else {
		for range 2 {
			if p.expect(";"); !p.is(";") && !p.is(")") {
				kids = append(kids, p.expression(anywhere))
			}
		}
	}
	p.expect(")")
	return p.node(Loop, start, kind, append(kids, p.statement())...)
}

func (p *parser) switchStatement() *Node {
	start := p.start
	p.next()
	kids := []*Node{p.head()}
	for p.expect("{"); p.until("}"); {
		caseStart := p.start
		var parts []*Node
		if !p.eat("default") {
			p.expect("case")
			parts = append(parts, p.expression(inFirstArm))
		}
		p.expect(":")
		kids = append(kids, p.node(Case, caseStart, "", append(parts, p.statements()...)...))
	}
	p.expect("}")
	return p.node(Switch, start, "", kids...)
}

func (p *parser) tryStatement() *Node {
	start := p.start
	p.next()
	kids := []*Node{p.block()}
	if catchStart := p.start; p.eat("catch") {
		parameter := p.empty()
		if p.eat("(") {
			parameter = p.parameter(p.pattern)
			p.expect(")")
		}
		kids = append(kids, p.node(Catch, catchStart, "", parameter, p.block()))
	}
	if p.eat("finally") {
		kids = append(kids, p.block())
	}
	return p.node(Block, start, "", kids...)
}
