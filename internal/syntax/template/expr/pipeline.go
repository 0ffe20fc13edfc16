package expr

import "slices"

// pipeline reads an expression of Go's templates, in which a command's value is the last argument of the next.
func (p *Parser) pipeline() *Node {
	start := p.next()
	n := p.command(start)
	for p.Take("|") && p.nest() {
		n = p.command(start, n)
	}
	return n
}

func (p *Parser) command(start int, piped ...*Node) *Node {
	head := p.Operand()
	var arguments []*Node
	for !p.AtEnd() && !p.Sees("|", ")") {
		arguments = append(arguments, p.Operand())
	}
	arguments = append(arguments, piped...)
	switch name := functionName(head); {
	case name == "dict" && len(arguments)%2 == 0:
		var pairs []*Node
		for pair := range slices.Chunk(arguments, 2) {
			pairs = append(pairs, New(Pair, "", pair...))
		}
		return p.node(start, Map, "", pairs...)
	case name == "slice":
		return p.node(start, List, "", arguments...)
	case len(arguments) == 0:
		return head
	case name != "":
		return p.node(start, Call, name, arguments...)
	case head.Kind != Member:
		return p.Fail()
	}
	method := p.node(start, Call, head.Kids[1].Text, append([]*Node{head.Kids[0]}, arguments...)...)
	method.Style = Method
	return method
}

// functionName returns a name such as "printf" or "strings.ToUpper". For a variable or a member of one it returns "".
func functionName(n *Node) string {
	switch {
	case n.Kind == Name && n.Text != "." && n.Text[0] != '$':
		return n.Text
	case n.Kind == Member && n.Kids[0].Kind == Name && functionName(n.Kids[0]) != "":
		return n.Kids[0].Text + "." + n.Kids[1].Text
	}
	return ""
}
