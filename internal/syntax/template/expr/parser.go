package expr

import (
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// deepest bounds the nesting of an expression, and the length of a chain of operators or filters.
const deepest = 200

// Parser reads the code of one tag. After a fault it is at the end, and gives nodes of kind Unknown.
type Parser struct {
	language Language
	// text ends where the code does, and base is what places an offset in it.
	text     string
	at, base int
	depth    int
	// inCommand counts the calls without brackets whose arguments are being read, which leave "do" to the outermost.
	inCommand int
	// Failed is set once the parser has met something that it doesn't know.
	Failed bool
}

// NewParser returns a parser of a span of the file's text.
func NewParser(file *source.File, code source.Span, language Language) *Parser {
	return &Parser{language: language, text: file.Text[:code.End], at: code.Start, base: file.Base}
}

// Fail gives up on the code.
func (p *Parser) Fail() *Node {
	p.Failed, p.at = true, len(p.text)
	return &Node{}
}

// next returns the offset of the next token.
func (p *Parser) next() int {
	for at := p.at; ; {
		at = ascii.Skip(p.text, at, ascii.Spaces)
		switch rest := p.text[at:]; {
		case p.language == PHP && strings.HasPrefix(rest, "/*") && strings.Contains(rest[2:], "*/"):
			at = ascii.Index(p.text, at+2, "*/") + len("*/")
		case p.language == PHP && strings.HasPrefix(rest, "//"), p.language >= PHP && strings.HasPrefix(rest, "#"):
			at = ascii.LineEnd(p.text, at)
		default:
			return at
		}
	}
}

// Rest returns the code from the next token on.
func (p *Parser) Rest() string { return p.text[p.next():] }

// AtEnd reports whether all the code is read.
func (p *Parser) AtEnd() bool { return p.Rest() == "" }

// Done reports whether all the code is read, and without a fault.
func (p *Parser) Done() bool { return p.AtEnd() && !p.Failed }

// AtLineEnd reports whether no further token is on this line.
func (p *Parser) AtLineEnd() bool { return p.AtEnd() || strings.Contains(p.text[p.at:p.next()], "\n") }

// Sees reports whether one of these words or marks comes next.
func (p *Parser) Sees(tokens ...string) bool {
	rest := p.Rest()
	return slices.ContainsFunc(tokens, func(token string) bool {
		return strings.HasPrefix(rest, token) && (!ascii.IsWordByte(token[len(token)-1]) || ascii.WordAt(rest, len(token)) == "")
	})
}

// Take moves past the first of these words or marks that comes next, and reports whether one does.
func (p *Parser) Take(tokens ...string) bool {
	for _, token := range tokens {
		if p.Sees(token) {
			p.at = p.next() + len(token)
			return true
		}
	}
	return false
}

// Expect moves past a word or a mark that must come next.
func (p *Parser) Expect(token string) {
	if !p.Take(token) {
		p.Fail()
	}
}

// Word reads a name. It returns "" if none comes next.
func (p *Parser) Word() string {
	start := p.next()
	end := start
	if end < len(p.text) && (p.text[end] == '$' || p.text[end] == '@' && p.language == Ruby) {
		end++
	}
	end += len(ascii.WordAt(p.text, end))
	for p.language == Liquid && end > start && strings.HasPrefix(p.text[end:], "-") && ascii.WordAt(p.text, end+1) != "" {
		end += 1 + len(ascii.WordAt(p.text, end+1))
	}
	if rest := p.text[end:]; p.language == Ruby && end > start && ascii.HasAnyPrefix(rest, "?", "!") && !strings.HasPrefix(rest[1:], "=") {
		end++
	}
	if end > start {
		p.at = end
	}
	return p.text[start:end]
}

// Words reads names with commas between them.
func (p *Parser) Words() (names []string) {
	for more := true; more; more = p.Take(",") {
		if names = append(names, p.Word()); names[len(names)-1] == "" {
			p.Fail()
		}
	}
	return names
}

// Bare reads up to the next white space, as a string.
func (p *Parser) Bare() *Node {
	start := p.next()
	for p.at = start; p.at < len(p.text) && !ascii.IsSpace(p.text[p.at]); {
		p.at++
	}
	return p.node(start, String, p.text[start:p.at])
}

// node returns a node that spans from start to where the parser is.
func (p *Parser) node(start int, kind Kind, text string, kids ...*Node) *Node {
	return &Node{Kind: kind, Text: text, Kids: kids, Span: source.Span{Start: p.base + start, End: p.base + max(p.at, start)}}
}

// nest counts one more level of the tree. The caller puts the depth back.
func (p *Parser) nest() bool {
	if p.depth++; p.depth > deepest {
		p.Fail()
	}
	return !p.Failed
}

func (p *Parser) restoreDepth(depth int) { p.depth = depth }

// Expression reads one expression.
func (p *Parser) Expression() *Node {
	defer p.restoreDepth(p.depth)
	switch {
	case !p.nest():
		return &Node{}
	case p.language == Go:
		return p.pipeline()
	case p.language == Liquid:
		return p.filters(p.next(), p.liquidCondition())
	}
	start := p.next()
	n := p.Operation()
	switch {
	case p.language == Ruby && p.AtLineEnd():
	case p.language != Jinja && p.Take("?:"):
		return p.node(start, Operator, "?:", n, p.Expression())
	case !p.Sees("??") && p.Take("?"):
		yes, no := p.Expression(), New(String, "")
		if p.Take(":") {
			no = p.Expression()
		}
		return p.node(start, Choice, "", n, yes, no)
	case p.language < PHP && p.Take("if"):
		condition, no := p.Operation(), New(String, "")
		if p.Take("else") {
			no = p.Expression()
		}
		return p.node(start, Choice, "", condition, n, no)
	case p.language >= PHP:
		return p.assignment(start, n)
	}
	return n
}

func (p *Parser) assignment(start int, target *Node) *Node {
	if !p.Sees("=>") && p.Take("=") {
		return p.node(start, Assign, "", target, p.value())
	}
	for _, operator := range []string{"||", "&&", "??", ".", "+", "-"} {
		if p.Take(operator + "=") {
			return p.node(start, Assign, "", target, New(Operator, canonical(operator), target, p.value()))
		}
	}
	return target
}

// value reads what is assigned or passed. If that has something in it that the parser doesn't know, it alone is unknown.
func (p *Parser) value() *Node {
	before, start := *p, p.next()
	ends := func() bool {
		return p.AtEnd() || p.Sees(",", ";", ")", "]", "}") || p.language == Ruby && (p.AtLineEnd() || p.Sees("do", "if", "unless"))
	}
	if n := p.Expression(); before.Failed || p.language < PHP || !p.Failed && (ends() || p.Sees("or", "and", ":", "end", "then")) {
		return n
	}
	*p = before
	l := markup.Lexer{Text: p.text, At: p.at, Language: p.language.Lexed()}
	for depth := 0; p.at == before.at || depth > 0 || !ends(); p.at = l.At {
		next := l.Next()
		// Where a block of Ruby ends can't be told by brackets.
		if next.Kind == markup.EndOfCode || p.language == Ruby && slices.Contains([]string{"if", "unless", "case", "begin", "do", "<"}, next.Text) {
			return p.Fail()
		}
		depth += next.Nests()
	}
	return p.node(start, Unknown, "")
}

// Operation reads an expression without a condition or an assignment around it.
func (p *Parser) Operation() *Node { return p.binary(0) }

// operators lists the binary operators of each language, from those that bind least.
// Within a level, one that starts another comes after it.
func operators(language Language) [][]string {
	if language >= PHP {
		return codeOperators
	}
	return jinjaOperators
}

var (
	jinjaOperators = [][]string{
		{"or"}, {"and"}, {"===", "!==", "==", "!=", "<=", ">=", "<", ">", "not in", "in", "starts with", "ends with"},
		{".."}, {"+", "-"}, {"~"}, {"*", "//", "/", "%"}, {"??"},
	}
	codeOperators = [][]string{
		{"??", "...", ".."}, {"||"}, {"&&"}, {"===", "!==", "==", "!="}, {"<=", ">=", "<", ">"}, {"<<", "."}, {"+", "-"}, {"*", "/", "%"},
		{"instanceof"},
	}
)

// comparisons is the level of jinjaOperators that "not" applies to.
const comparisons = 2

func canonical(operator string) string {
	switch operator {
	case "||":
		return "or"
	case "&&":
		return "and"
	case ".":
		return "~"
	}
	return operator
}

func (p *Parser) binary(level int) *Node {
	defer p.restoreDepth(p.depth)
	levels, start := operators(p.language), p.next()
	switch {
	case level == len(levels):
		return p.unary()
	case level == comparisons && p.language != Twig && p.language < PHP && p.Take("not") && p.nest():
		return p.node(start, Operator, "not", p.binary(level))
	}
	n := p.binary(level + 1)
	for p.language != Ruby || !p.AtLineEnd() {
		i := slices.IndexFunc(levels[level], func(operator string) bool { return p.Sees(operator) })
		if i < 0 || levels[level][i] == "." && (p.language == Ruby || p.Sees("..")) || p.Sees("||=", "&&=", "??=", ".=", "+=", "-=") || !p.nest() {
			break
		}
		p.Take(levels[level][i])
		n = p.node(start, Operator, canonical(levels[level][i]), n, p.binary(level+1))
	}
	return n
}

func (p *Parser) unary() *Node {
	defer p.restoreDepth(p.depth)
	switch start := p.next(); {
	case !p.nest():
		return &Node{}
	case p.Take("!", "not"):
		return p.node(start, Operator, "not", p.unary())
	case p.language == PHP && p.Take("(array)", "(string)", "(int)", "(bool)"):
		return p.node(start, Call, p.text[start:p.at], p.unary())
	case p.language >= PHP:
		return p.Operand()
	default:
		return p.test(start, p.filters(start, p.Operand()))
	}
}

// test reads what follows a value in "x is not defined".
func (p *Parser) test(start int, subject *Node) *Node {
	if !p.Take("is") {
		return subject
	}
	negated := p.Take("not")
	name, arguments := p.Word(), []*Node{subject}
	p.Take("as")
	if p.Take("(") {
		arguments = append(arguments, p.Items(")")...)
	}
	n := p.node(start, Call, "is "+name, arguments...)
	if negated {
		return Not(n)
	}
	return n
}

func (p *Parser) filters(start int, n *Node) *Node {
	defer p.restoreDepth(p.depth)
	for p.Take("|") && p.nest() {
		name, style, arguments := p.Word(), Filter, []*Node{n}
		switch {
		case p.language == Liquid && p.Take(":"):
			arguments = append(arguments, p.Items("")...)
		case p.language == Jinja && strings.HasPrefix(p.text[p.at:], ":") && p.Take(":"):
			style, arguments = DjangoFilter, append(arguments, p.Operand())
		case p.Take("("):
			arguments = append(arguments, p.Items(")")...)
		}
		n = p.node(start, Call, name, arguments...)
		n.Style = style
		n = p.postfix(start, n)
	}
	return n
}

// liquidCondition reads comparisons, which Liquid joins from the right.
func (p *Parser) liquidCondition() *Node {
	start := p.next()
	n := p.Operand()
	for _, operator := range []string{"==", "!=", "<=", ">=", "<", ">", "contains"} {
		if p.Take(operator) {
			n = p.node(start, Operator, operator, n, p.Operand())
		}
	}
	for _, operator := range []string{"and", "or"} {
		if p.Take(operator) && p.nest() {
			return p.node(start, Operator, operator, n, p.liquidCondition())
		}
	}
	return n
}
