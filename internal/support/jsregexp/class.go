package jsregexp

// The operators of a class. One class uses only one of them.
const (
	union        = ""
	intersection = "&&"
	difference   = "--"
)

// maxClassDepth is how deep classes may nest. The browser has no fixed limit,
// but refuses a pattern when its stack runs out, a little past this depth.
const maxClassDepth = 1500

// class is a character class whose closing bracket is still to come.
type class struct {
	start    int // the offset of "["
	negated  bool
	members  int
	operator string
	strings  bool // it may hold strings
}

// class reads a character class, keeping those nested in it on a stack.
func (s *scanner) class() error {
	open := []class{s.classOpening()}
	for {
		c := &open[len(open)-1]
		if s.eat("]") {
			if c.negated && c.strings {
				return errorAt(c.start, `a class that starts with "^" cannot hold strings`)
			}
			if open = open[:len(open)-1]; len(open) == 0 {
				return nil
			}
			open[len(open)-1].add(c.strings)
			continue
		}
		if err := s.classOperator(c); err != nil {
			return err
		}
		switch {
		case s.done():
			return errorAt(c.start, `"[" is never closed; write "\[" for the character itself`)
		case s.at("[") && len(open) == maxClassDepth:
			return errorAt(s.pos, "classes are nested more than %d deep", maxClassDepth)
		case s.at("["):
			open = append(open, s.classOpening())
		default:
			if err := s.classMember(c); err != nil {
				return err
			}
		}
	}
}

func (s *scanner) classOpening() class {
	start := s.pos
	s.pos++
	return class{start: start, negated: s.eat("^")}
}

func (c *class) add(holdsStrings bool) {
	c.members++
	switch c.operator {
	case union:
		c.strings = c.strings || holdsStrings
	case intersection:
		c.strings = c.strings && holdsStrings
	}
}

// classOperator reads what must stand between two members of c.
func (s *scanner) classOperator(c *class) error {
	start := s.pos
	found := union
	if s.eat(intersection) || s.eat(difference) {
		found = s.text[start:s.pos]
	}
	if c.members == 1 {
		c.operator = found
	}
	switch {
	case found == union && (c.operator == union || s.done()):
		return nil
	case found == union:
		return errorAt(start, `each side of "%s" must be one item; put a range or several items in brackets of their own`, c.operator)
	case found != c.operator || s.at("]") || found == intersection && s.at("&"):
		return errorAt(start, `"%s" inside a class is a set operator and needs one item on each side; write "\%c" for the character itself`, found, found[0])
	}
	return nil
}

// classMember reads a member of c that is not a nested class.
func (s *scanner) classMember(c *class) error {
	start := s.pos
	first, err := s.classOperand()
	if err != nil {
		return err
	}
	c.add(first.kind == sequences)
	if c.operator != union || !s.at("-") || s.at(difference) {
		return nil
	}

	hyphen := s.pos
	s.pos++
	if s.done() {
		return nil
	}
	last := operand{kind: characters}
	if first.kind == character && !s.atAny("[]") {
		if last, err = s.classOperand(); err != nil {
			return err
		}
	}
	switch {
	case last.kind != character:
		return needsBackslash(hyphen, '-')
	case first.char > last.char:
		return errorAt(start, `the range %s runs backwards; write "\-" for a hyphen`, s.since(start))
	}
	// Counting both ends keeps an operator from following the range.
	c.add(false)
	return nil
}

func (s *scanner) classOperand() (operand, error) {
	if start := s.pos; s.eat(`\q{`) {
		return s.classStrings(start)
	}
	return s.classAtom()
}

// classAtom reads one character or escape inside a class.
func (s *scanner) classAtom() (operand, error) {
	start := s.pos
	switch {
	case s.at(`\`):
		return s.escape(true)
	case s.atAny(classSyntax):
		return operand{}, needsBackslash(start, s.next())
	case s.atDoubled():
		return operand{}, errorAt(start, `%s is reserved inside a class; put a backslash before one of the two`, quote(s.text[start:start+2]))
	}
	return operand{char: s.next()}, nil
}

func (s *scanner) atDoubled() bool {
	return s.atAny(neverDoubled) && s.pos+1 < len(s.text) && s.text[s.pos] == s.text[s.pos+1]
}

// classStrings reads the rest of the \q{...} at start.
func (s *scanner) classStrings(start int) (operand, error) {
	set := operand{kind: characters}
	for length := 0; !s.done(); {
		offset := s.pos
		if s.atAny("|}") {
			if length != 1 {
				set.kind = sequences
			}
			if s.next() == '}' {
				return set, nil
			}
			length = 0
			continue
		}
		atom, err := s.classAtom()
		if err != nil {
			return set, err
		}
		if atom.kind != character {
			return set, errorAt(offset, `"\q{...}" holds plain characters, not %s`, s.since(offset))
		}
		length++
	}
	return set, errorAt(start, `"\q{" is never closed`)
}

func needsBackslash(offset int, char rune) error {
	return errorAt(offset, `"%c" needs a backslash inside a class`, char)
}
