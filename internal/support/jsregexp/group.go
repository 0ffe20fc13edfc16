package jsregexp

import (
	"slices"
	"sort"
	"strings"
	"unicode"
)

// maxCaptures is the number of capturing groups that the browser allows.
const maxCaptures = 32767

// group is a group whose closing bracket is still to come.
type group struct {
	start       int     // the offset of "("
	alternative int     // the offset at which the current alternative starts
	earlier     anchors // what all earlier alternatives are tied to
	current     anchors // what the current one is tied to
	captures    bool
	name        string
	lookaround  bool
	multiline   bool // ^ and $ also match at line breaks
}

func (g *group) anchors() anchors { return g.earlier & g.current }

func (p *parser) openGroup() error {
	g, err := p.groupOpening(p.innermost().multiline)
	if err != nil {
		return err
	}
	if g.captures {
		if p.captures++; p.captures > maxCaptures {
			return errorAt(g.start, "the pattern has more than %d capturing groups", maxCaptures)
		}
	}
	if g.name != "" {
		if previous, ok := p.names[g.name]; ok && p.canMatchWith(previous) {
			return errorAt(g.start, "two groups in one alternative are named %s", quote(g.name))
		}
		if p.names == nil {
			p.names = map[string]int{}
		}
		p.names[g.name] = g.start
	}
	p.open = append(p.open, g)
	return nil
}

func (p *parser) closeGroup() term {
	g := p.innermost()
	p.open = p.open[:len(p.open)-1]
	if g.lookaround {
		return term{assertion: true}
	}
	return term{anchors: g.anchors()}
}

// canMatchWith reports whether one match can pass through both the group at
// offset and the position: no bar parts them in the innermost group around both.
func (p *parser) canMatchWith(offset int) bool {
	around := sort.Search(len(p.open), func(i int) bool { return p.open[i].start >= offset }) - 1
	return offset >= p.open[around].alternative
}

// groupOpening reads "(" and whatever marks the kind of group.
func (s *scanner) groupOpening(multiline bool) (g group, err error) {
	g = group{start: s.pos, earlier: bothEnds, multiline: multiline}
	s.pos++
	switch {
	case !s.eat("?"):
		g.captures = true
	case s.eat("="), s.eat("!"), s.eat("<="), s.eat("<!"):
		g.lookaround = true
	case s.eat("<"):
		g.captures = true
		g.name, err = s.groupName(g.start)
	case s.at("P<"):
		err = errorAt(g.start, `JavaScript writes a named group as "(?<name>...)", without "P"`)
	default:
		err = s.modifiers(&g)
	}
	g.alternative = s.pos
	return g, err
}

// modifiers reads the rest of "(?:" or of an opening such as "(?i-ms:".
func (s *scanner) modifiers(g *group) error {
	const flags = "ims"
	on, hasMinus, off := s.span(flags), s.eat("-"), s.span(flags)
	all := on + off
	switch last := s.next(); {
	case last == ')' && all != "":
		return errorAt(g.start, `JavaScript has no %s; put the part that it applies to in a group such as "(?i:...)"`, s.since(g.start))
	case last != ':' || hasMinus && all == "":
		return errorAt(g.start, "%s starts no kind of group that JavaScript has", s.since(g.start))
	}
	for _, flag := range flags {
		if strings.Count(all, string(flag)) > 1 {
			return errorAt(g.start, `%s names the flag "%c" twice`, s.since(g.start), flag)
		}
	}
	g.multiline = (g.multiline || strings.Contains(on, "m")) && !strings.Contains(off, "m")
	return nil
}

// groupName reads a name and its ">", for the group or reference at owner.
func (s *scanner) groupName(owner int) (string, error) {
	var name []rune
	for !s.done() {
		start := s.pos
		char := s.next()
		if char == '\\' && s.eat("u") {
			var err error
			if char, err = s.unicodeEscape(start); err != nil {
				return "", err
			}
		}
		switch {
		case char == '>' && name == nil:
			return "", errorAt(owner, "the group name is empty")
		case char == '>': // even an escaped one, though the standard says otherwise
			return string(name), nil
		case isNameStart(char):
		case !isNamePart(char):
			return "", errorAt(start, "a group name cannot hold %s", s.since(start))
		case name == nil:
			return "", errorAt(start, "a group name cannot start with %s", s.since(start))
		}
		name = append(name, char)
	}
	return "", errorAt(owner, `the group name is never closed by ">"`)
}

func isNameStart(char rune) bool {
	if unicode.In(char, unicode.L, unicode.Nl, unicode.Other_ID_Start) {
		return !unicode.Is(unicode.Pattern_Syntax, char)
	}
	return char == '$' || char == '_' || inRanges(newerNameStarts, char)
}

// isNamePart reports whether char is one of those that only continue a name.
func isNamePart(char rune) bool {
	return unicode.In(char, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue) ||
		inRanges(newerNameParts, char)
}

func inRanges(ranges [][2]rune, char rune) bool {
	return slices.ContainsFunc(ranges, func(r [2]rune) bool { return r[0] <= char && char <= r[1] })
}
