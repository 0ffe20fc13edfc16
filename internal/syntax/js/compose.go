package js

import (
	"cmp"
	"slices"

	"github.com/toolform/toolform/internal/source"
)

// A component of Vue, Svelte or Astro has its code in pieces: scripts, and expressions all over its markup.
// Its reader parses each with a Composer and arranges them as one tree, in which a loop's body or a slot's content is
// a function. That tree is then a program like any other, with the same scopes and the same account of what may change.

// Composer parses the pieces of code in one file. Its methods return nil for code that can't be parsed.
type Composer struct {
	File *source.File
	// Directive starts the comments to keep.
	Directive string

	exports  []exportClause
	comments []Comment
}

func (c *Composer) parse(code Source, dialect Dialect, read func(*parser) []*Node) ([]*Node, *parser) {
	code.File = c.File
	p := newParser(code, dialect)
	p.holesAreValues = true
	if nodes := read(p); p.err == nil && p.kind == endToken {
		return nodes, p
	}
	return nil, nil
}

// Script returns the statements of a script as a Block, and the variables that it exports, by their exported names.
func (c *Composer) Script(span source.Span, dialect Dialect) (*Node, map[string]string) {
	statements, p := c.parse(Source{Span: span, Directive: c.Directive}, dialect, (*parser).statements)
	if p == nil {
		return nil, nil
	}
	c.exports, c.comments = append(c.exports, p.exports...), append(c.comments, p.comments...)
	exported := map[string]string{}
	for _, clause := range p.exports {
		for _, name := range clause.names {
			exported[name.Kids[0].Text] = name.Text
		}
		if clause.statement.Kind == Declaration {
			for _, declarator := range clause.statement.Kids {
				Targets(declarator.Kids[0], func(name *Node) { exported[name.Text] = name.Text })
			}
		}
	}
	return &Node{Kind: Block, Span: span, Kids: statements}, exported
}

// Statements returns code such as an event's handler as a Block.
func (c *Composer) Statements(span source.Span) *Node {
	if statements, p := c.parse(Source{Span: span}, Types, (*parser).statements); p != nil {
		return &Node{Kind: Block, Span: span, Kids: statements}
	}
	return nil
}

// Expression returns an expression. Each of holes, which are in order, is a Hole in it.
func (c *Composer) Expression(span source.Span, holes ...source.Span) *Node {
	nodes, p := c.parse(Source{Span: span, Holes: holes}, Types, func(p *parser) []*Node { return []*Node{p.expression(anywhere)} })
	if p == nil {
		return nil
	}
	return nodes[0]
}

// Parameters returns patterns between commas, with their defaults, as a List.
func (c *Composer) Parameters(span source.Span) *Node {
	nodes, p := c.parse(Source{Span: span}, Types, func(p *parser) (patterns []*Node) {
		for more := true; more && p.kind != endToken; more = p.eat(",") {
			patterns = append(patterns, p.parameter(p.target))
		}
		return patterns
	})
	if p == nil {
		return nil
	}
	return &Node{Kind: List, Span: span, Kids: nodes}
}

// Program joins the pieces, once they are all below root. The exports are those of root's own statements.
func (c *Composer) Program(root *Node) *Program {
	p := &parser{cursor: cursor{comments: c.comments}}
	// A piece that was given up is in no tree.
	p.exports = slices.DeleteFunc(c.exports, func(clause exportClause) bool { return !slices.Contains(root.Kids, clause.statement) })
	return p.program(c.File, root)
}

// Framework is a host that has a say in what names mean, as Vue's compiler has in a template.
type Framework interface {
	Host
	// Read returns what a name, or a property of "this", gives. value is what the language alone makes of it.
	Read(name *Node, env *Env, value Value) Value
}

func (e *Evaluator) asFrameworkReads(name *Node, env *Env, value Value) Value {
	if framework, hasSay := e.host.(Framework); hasSay && (name.Kind == Ident || name.Kids[0].Is(Keyword, "this")) {
		return framework.Read(name, env, value)
	}
	return value
}

// Enter starts a run of a function, in which any of its code can be evaluated. Every call from that run sees provided.
func (e *Evaluator) Enter(function, arguments Value, provided *Context) *Env {
	env := e.enter(function.Node, function.Env, arguments)
	env.provided = provided
	return env
}

// Provided returns the context that a run sees, or nil.
func (env *Env) Provided() *Context { return env.provided }

// MayChangeAt reports whether what is done with an expression may replace its value, or change that.
func (e *Evaluator) MayChangeAt(use *Node, value Value) bool {
	return use.isTarget() || value.isObject() && e.alters(use, reference{value: value})
}

// Lend returns a value that only the code in sight may change, and no package's function. Props are such.
// given, unless it is zero, becomes the Given of all in it that has none.
func (e *Evaluator) Lend(v Value, given source.Span) Value {
	if v.Given = cmp.Or(v.Given, given); !v.isObject() || v.isLent || !e.Spend(1+len(v.Items)+len(v.Fields)) {
		return v
	}
	v = v.clone()
	v.isLent = true
	for i := range v.Items {
		v.Items[i] = e.Lend(v.Items[i], given)
	}
	for i := range v.Fields {
		v.Fields[i].Value = e.Lend(v.Fields[i].Value, given)
	}
	return v
}

func (e *Evaluator) getterValue(getter *Node, env *Env) Value {
	if env.recursesBlindly(getter, ListOf(getter)) {
		return Value{}
	}
	return e.run(Value{Node: getter, Env: env}, ListOf(getter), env, env.provided)
}
