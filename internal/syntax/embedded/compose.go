package embedded

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/internal/syntax/markup"
)

// The limits of one string. A few lines of functions that call each other can describe an endless one.
const (
	maxDepth  = 2000
	maxLength = 1 << 20
)

// composer works out the markup that a JavaScript expression gives.
type composer struct {
	text
	*js.Evaluator
	position position
	// inLit is set within one of Lit's templates, where a value is no markup unless it is a template too.
	inLit bool
	// isScript is set if the string is code, and so has no blocks of markup.
	isScript bool
	depth    int
	// gaveUp is set once a limit is passed.
	gaveUp bool

	// literals are the strings that the text was made of.
	literals []*js.Node
	// holes has the unknown expression at each offset of the text, and bindings what Lit binds there.
	holes    map[int]*js.Node
	bindings map[int]binding
}

func newComposer(file *source.File, evaluator *js.Evaluator) *composer {
	return &composer{text: text{file: file}, Evaluator: evaluator, holes: map[int]*js.Node{}, bindings: map[int]binding{}}
}

// add appends what an expression gives.
func (c *composer) add(n *js.Node, env *js.Env) {
	switch {
	case n.Kind == js.Declarator:
		c.addAccumulated(n, env)
	case isConcatenation(n) && !c.inLit:
		// To evaluate each link of a long chain would take quadratic time.
		c.addValue(js.Value{Type: dom.SomeStringType, Node: n, Env: env}, n, env)
	default:
		c.addValue(c.Eval(n, env), n, env)
	}
}

// isConcatenation reports whether n joins strings, whatever its variables hold.
func isConcatenation(n *js.Node) bool {
	isString := func(n *js.Node) bool { return n.Kind == js.String || n.Kind == js.Template }
	for link := n; link.Is(js.Binary, "+"); link = link.Kids[0] {
		if isString(link.Kids[0]) || isString(link.Kids[1]) {
			return true
		}
	}
	return n.Kind == js.Template
}

// addValue appends a value, for which the expression at slot stands in the string.
func (c *composer) addValue(value js.Value, slot *js.Node, env *js.Env) {
	c.depth++
	defer func() { c.depth-- }()
	if c.gaveUp = c.gaveUp || c.depth > maxDepth || len(c.content) > maxLength || !c.Spend(1+len(value.Text)/8); c.gaveUp {
		return
	}
	n := value.Node
	// A name or a description is blamed where it is used, and markup where it is written.
	isTraced := n != nil && value.Env != nil && (n == slot || !value.Primitive() || strings.Contains(value.Text, "<")) &&
		(n.Kind != js.String || n.Text == value.Text) && !c.FileOf(n).IsModel
	switch isString := value.Type == dom.StringType || value.Type == dom.SomeStringType; {
	case isTraced && isString && !c.inLit && c.addParts(n, value.Env):
	case c.inLit && (value.Nullish() || isNothing(value)):
	case c.inLit && value.Primitive():
		c.write(html.EscapeString(value.Text), slot.Span)
	case value.Primitive():
		c.write(value.Text, slot.Span)
	case c.inLit && isString:
		c.putIsland(c.describe(slot, env), slot.Span, markup.TokenOf(markup.TextHole)...)
	case c.inLit && value.Type == dom.ArrayType:
		c.addItems(value, "", slot, env)
	case isTraced && value.Type == dom.UnknownType && c.takesBlocks() && c.addUnknown(n, value.Env):
	default:
		c.addHole(slot, env)
	}
}

// takesBlocks reports whether a condition or a loop is read arm by arm here, and isn't just one unknown value.
func (c *composer) takesBlocks() bool { return !c.isScript && !c.position.isInValue() }

// addParts appends a string from the parts that it is made of, and reports whether n shows them.
func (c *composer) addParts(n *js.Node, env *js.Env) bool {
	switch receiver, method := n.Method(); {
	case n.Kind == js.String:
		inside := n.Span
		if index := slices.Index(n.Parent.Kids, n); n.Parent.Kind != js.Template || index%2 == 1 {
			inside = source.Span{Start: inside.Start + 1, End: inside.End - 1}
		}
		// A member of an enum, say, is a string without being written as one.
		if inside.Start > inside.End || js.Unescape(c.file.Slice(inside)) != n.Text {
			return false
		}
		c.addLiteral(n, inside)
	case n.Kind == js.Template, n.Is(js.Binary, "+"):
		for i, kid := range n.Kids {
			if n.Kind == js.Template && i%2 == 0 && kid.Kind == js.String {
				c.addLiteral(kid, kid.Span)
			} else {
				c.add(kid, env)
			}
		}
	case method == "trim":
		c.add(receiver, env)
	case method == "join" && len(n.Kids) == 2:
		separator, list := c.Eval(n.Kids[1], env), c.Eval(receiver, env)
		switch {
		case separator.Type != dom.StringType:
			return false
		case list.Type == dom.ArrayType:
			c.addItems(list, separator.Text, n, env)
		default:
			return list.Env != nil && c.takesBlocks() && !strings.Contains(separator.Text, "<") && c.addLoop(list.Node, list.Env)
		}
	default:
		return false
	}
	return true
}

func (c *composer) addLiteral(n *js.Node, inside source.Span) {
	c.literals = append(c.literals, n)
	c.putLiteral(inside)
	c.position.advance(n.Text)
	c.gaveUp = c.gaveUp || !c.Spend(1+len(n.Text)/8)
}

func (c *composer) write(content string, span source.Span) {
	c.put(content, span)
	c.position.advance(content)
}

func (c *composer) addItems(list js.Value, separator string, slot *js.Node, env *js.Env) {
	// A spread may stand anywhere among the items, even between the tags of one element.
	if list.Open != nil && (!list.IsListed() || !c.takesBlocks()) {
		c.addHole(list.Open, env)
		return
	}
	for i, item := range list.Items {
		if item.Optional {
			c.mark(list.Open, markup.Opens("", markup.IfBlock))
		}
		if i > 0 {
			c.write(separator, source.Span{Start: slot.Span.End - 1, End: slot.Span.End})
		}
		if item.Node == nil {
			c.addHole(slot, env)
		} else if !item.Nullish() {
			c.addValue(item, item.Node, item.Env)
		}
		if item.Optional {
			c.mark(list.Open, markup.Closes(""))
		}
	}
}

// addUnknown appends one of Lit's templates, the arms of a condition or the body of a loop. It reports whether n is one.
func (c *composer) addUnknown(n *js.Node, env *js.Env) bool {
	switch {
	case isLitTemplate(n):
		c.addLitTemplate(n.Kids[1], env)
	case n.Kind == js.Conditional:
		c.addArms(n.Kids[0], n.Kids[1:], true, env)
	case n.Is(js.Binary, "&&"):
		c.mark(n.Kids[0], markup.Opens("", markup.IfBlock))
		c.add(n.Kids[1], env)
		// What fails the test is written out, as "false" or "0".
		c.mark(n.Kids[0], slices.Concat(markup.Arm(true), markup.TokenOf(markup.LooseText), markup.Closes("")))
	case n.Kind == js.Block && n.Parent.Kind == js.Function:
		results, mayFall := c.Results(n.Parent, env)
		c.addArms(&js.Node{Span: source.Span{Start: n.Span.Start, End: n.Span.Start + len("{")}}, results, !mayFall, env)
	default:
		return c.inLit && (c.addLoop(n, env) || c.addDirective(n, env))
	}
	return true
}

// addArms appends expressions of which one at most is chosen or, with isExhaustive, just one.
func (c *composer) addArms(test *js.Node, arms []*js.Node, isExhaustive bool, env *js.Env) {
	before := c.position
	c.mark(test, markup.Opens("", markup.IfBlock))
	for i, arm := range arms {
		if c.position = before; i > 0 {
			c.mark(test, markup.Arm(isExhaustive && i == len(arms)-1))
		}
		c.add(arm, env)
	}
	c.mark(test, markup.Closes(""))
}

// addLoop appends the body of a call that maps an unknown list, and reports whether n is one.
func (c *composer) addLoop(n *js.Node, env *js.Env) bool {
	_, method := n.Method()
	return method == "map" && len(n.Kids) == 2 && c.addCallback(n.Kids[0], n.Kids[1], env, markup.LoopBlock)
}

// addCallback appends what a function returns as a block, and reports whether the function is known.
func (c *composer) addCallback(opener, callback *js.Node, env *js.Env, how markup.BlockKind) bool {
	function := c.Eval(callback, env)
	if function.Type != dom.FunctionType {
		return false
	}
	c.mark(opener, markup.Opens("", how))
	c.addValue(c.Apply(function, js.Value{}), callback, env)
	c.mark(opener, markup.Closes(""))
	return true
}

// mark appends the start, an arm or the end of a block.
func (c *composer) mark(at *js.Node, tokens []markup.Token) {
	c.putIsland("${…}", at.Span, tokens...)
}

func (c *composer) addHole(n *js.Node, env *js.Env) {
	c.holes[len(c.content)] = n
	c.putIsland(c.describe(n, env), n.Span, markup.TokenOf(markup.MarkupHole)...)
	c.position.advance("x")
}

// describe writes an unknown value as its source. Ids are matched by this, so
// for them it also says which run of a loop or a function the value is from.
func (c *composer) describe(n *js.Node, env *js.Env) string {
	const longest = 400
	code := "…" + strconv.Itoa(n.Span.Start)
	if n.Span.End-n.Span.Start <= longest && !strings.Contains(c.file.Slice(n.Span), "<") {
		code = c.file.Slice(n.Span)
	}
	run := 0
	if env != nil && slices.Contains([]string{"id", "for", "form"}, c.position.attribute()) {
		n.Walk(func(below *js.Node) bool {
			if below.Binding != nil {
				run = max(run, env.Owner(below.Binding).Serial)
			}
			return c.Spend(1)
		})
	}
	if run > 0 {
		return "${" + code + "}#" + strconv.Itoa(run)
	}
	return "${" + code + "}"
}

// position is where in the markup a text has come to. It decides how an expression is read, before the text is scanned.
type position struct {
	inTag bool
	// word is the last name in the tag, and last the last character.
	word string
	last byte
	// afterEquals is set from an attribute's "=" to the start of its value.
	afterEquals bool
	// closer ends the value: a quote, or a space for a value without one. It is 0 outside of values.
	closer byte
}

func (p *position) isInValue() bool { return p.afterEquals || p.closer != 0 }

// attribute returns the name of the attribute whose value the text has come to, or "".
func (p *position) attribute() string {
	if !p.isInValue() {
		return ""
	}
	return dom.Lower(p.word)
}

func (p *position) advance(content string) {
	for i := range len(content) {
		switch c := content[i]; {
		case !p.inTag:
			p.inTag = p.last == '<' && ascii.IsLetter(c)
		case p.closer == '"', p.closer == '\'':
			if c == p.closer {
				p.closer = 0
			}
		case c == '>':
			*p = position{}
		case ascii.IsSpace(c):
			p.closer = 0
		case p.afterEquals:
			if p.afterEquals, p.closer = false, ' '; c == '"' || c == '\'' {
				p.closer = c
			}
		case p.closer != 0:
		case c == '=':
			p.afterEquals = true
		case ascii.IsSpace(p.last):
			p.word = string(c)
		case len(p.word) <= len("form"):
			p.word += string(c) // Only a few short names matter.
		}
		p.last = content[i]
	}
}
