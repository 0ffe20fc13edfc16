package jsregexp

import (
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
)

// anchors are the ends of the value that a piece of a pattern is tied to.
type anchors uint8

const (
	atStart anchors = 1 << iota
	atEnd
	bothEnds = atStart | atEnd
)

// term is a piece of a pattern that a quantifier might follow.
type term struct {
	anchors   anchors
	assertion bool // it matches no text, and cannot be repeated
}

// parser keeps open groups on a stack of its own, so nesting costs no recursion.
type parser struct {
	scanner
	open       []group // the first stands for the whole pattern
	captures   int
	names      map[string]int // the offset of the last group with each name
	references []reference
}

// reference is a backreference, by name or else by number.
type reference struct {
	start, end int
	name       string
	number     int
}

func parse(pattern string) (anchors, error) {
	if len(pattern) > MaxLength {
		return 0, ErrTooLong
	}
	p := parser{scanner: scanner{text: pattern}, open: []group{{start: -1, earlier: bothEnds}}}
	for !p.done() {
		if err := p.step(); err != nil {
			return 0, err
		}
	}
	if len(p.open) > 1 {
		return 0, errorAt(p.innermost().start, `"(" is never closed; write "\(" for the character itself`)
	}
	return p.innermost().anchors(), p.checkReferences()
}

func (p *parser) innermost() *group { return &p.open[len(p.open)-1] }

// step reads a bar, the opening of a group, or a term with its quantifier.
func (p *parser) step() error {
	if p.at("(") {
		return p.openGroup()
	}
	if p.eat("|") {
		g := p.innermost()
		g.earlier, g.current, g.alternative = g.anchors(), 0, p.pos
		return nil
	}
	t, err := p.term()
	if err != nil {
		return err
	}
	start := p.pos
	if least, most, ok := p.quantifier(); ok {
		switch {
		case t.assertion:
			return errorAt(start, "%s cannot repeat an anchor or a lookaround", p.since(start))
		case least > most:
			return errorAt(start, "%s has its larger number first", p.since(start))
		case least == 0:
			t.anchors = 0
		}
	}
	p.innermost().current |= t.anchors
	return nil
}

func (p *parser) term() (term, error) {
	start := p.pos
	if _, _, ok := p.quantifier(); ok {
		return term{}, errorAt(start, "%s has nothing to repeat", p.since(start))
	}
	switch {
	case p.at("["):
		return term{}, p.class()
	case p.eat(`\b`), p.eat(`\B`):
		return term{assertion: true}, nil
	case p.at(`\`):
		return term{}, p.termEscape()
	}
	switch char := p.next(); char {
	case '^':
		return p.anchor(atStart), nil
	case '$':
		return p.anchor(atEnd), nil
	case ')':
		if len(p.open) == 1 {
			return term{}, errorAt(start, `")" closes no group; write "\)" for the character itself`)
		}
		return p.closeGroup(), nil
	case '{':
		return term{}, errorAt(start, `"{" needs a backslash unless it starts a count such as {3}, {3,} or {0,3}`)
	case '}', ']':
		return term{}, errorAt(start, `"%c" closes nothing, so it needs a backslash`, char)
	}
	return term{}, nil
}

func (p *parser) anchor(end anchors) term {
	if p.innermost().multiline {
		end = 0
	}
	return term{anchors: end, assertion: true}
}

// quantifier reads a quantifier if there is one. An open end counts as the least.
func (s *scanner) quantifier() (least, most int, ok bool) {
	start := s.pos
	switch {
	case s.eat("*"), s.eat("?"):
	case s.eat("+"):
		least, most = 1, 1
	case s.eat("{"):
		from, to := s.span(ascii.Digits), ""
		if s.eat(",") {
			to = s.span(ascii.Digits)
		}
		if from == "" || !s.eat("}") {
			s.pos = start
			return 0, 0, false
		}
		if to == "" {
			to = from
		}
		least, most = number(from, 10), number(to, 10)
	default:
		return 0, 0, false
	}
	s.eat("?")
	return least, most, true
}

// termEscape reads an escape outside a class.
func (p *parser) termEscape() error {
	ref, ok, err := p.reference()
	if ok {
		p.references = append(p.references, ref)
	} else if err == nil {
		_, err = p.escape(false)
	}
	return err
}

// reference reads a backreference if the backslash at the position starts one.
func (s *scanner) reference() (ref reference, ok bool, err error) {
	ref.start = s.pos
	s.pos++
	switch {
	case s.atAny(strings.TrimPrefix(ascii.Digits, "0")):
		ref.number = number(s.span(ascii.Digits), 10)
	case s.eat("k<"):
		ref.name, err = s.groupName(ref.start)
	default:
		s.pos = ref.start
		return ref, false, nil
	}
	ref.end = s.pos
	return ref, err == nil, err
}

// checkReferences runs last, because a group may follow its backreference.
func (p *parser) checkReferences() error {
	for _, ref := range p.references {
		if _, named := p.names[ref.name]; ref.number > p.captures || ref.name != "" && !named {
			return errorAt(ref.start, "%s refers to a group that the pattern does not have", quote(p.text[ref.start:ref.end]))
		}
	}
	return nil
}
