package jsregexp

import (
	"errors"
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
)

// Repair adds the backslashes that the v flag demands and removes those that it
// forbids, so that pattern compiles and means what it meant without the flag.
// Characters and the escapes \p{...} and \u{...} keep their Unicode meaning,
// which forms gave them before the v flag too. A valid pattern comes back as
// it is.
//
// Repair returns false if backslashes are not the fault, or if the author may
// have meant something else, as with \A, a{,3} or []a].
func Repair(pattern string) (string, bool) {
	switch err := Validate(pattern); {
	case err == nil:
		return pattern, true
	case errors.Is(err, ErrTooLong):
		return "", false
	}
	r := repairer{scanner: scanner{text: pattern}}
	for !r.done() {
		if !r.term() {
			return "", false
		}
	}
	if repaired := r.out.String(); Validate(repaired) == nil {
		return repaired, true
	}
	return "", false
}

// repairer reads a pattern by the old rules and writes it by the new. Each of
// its methods returns false to give up.
type repairer struct {
	scanner
	out strings.Builder
	// mayNest says that an earlier class may have been meant to go on, as in
	// []a] or [a[b]], so a later "]" may be its end.
	mayNest bool
	// inBraces says that a "{" was taken as a plain character.
	inBraces bool
}

func (r *repairer) term() bool {
	start := r.pos
	switch _, _, isQuantifier := r.quantifier(); {
	case isQuantifier:
	case r.at("["):
		return r.oldClass()
	case r.atAny("{}]"):
		return r.strayBracket()
	case r.at("("):
		if _, err := r.groupOpening(false); err != nil {
			return false
		}
	case r.eat(`\b`), r.eat(`\B`):
	case r.at(`\`):
		_, isReference, err := r.reference()
		if err != nil {
			return false
		}
		if !isReference {
			text, ok := r.oldEscape(false)
			r.out.WriteString(text)
			return ok
		}
	default:
		r.next()
	}
	r.out.WriteString(r.text[start:r.pos])
	return true
}

// strayBracket escapes a bracket, unless it looks like part of a mistyped
// count, a nested class or a template's placeholder.
func (r *repairer) strayBracket() bool {
	before := r.text[:r.pos]
	char := r.next()
	r.out.WriteString(`\` + string(char))
	switch char {
	case '{':
		r.inBraces = true
		return !r.atAny(ascii.Digits+", {%-") && !strings.HasSuffix(before, "$")
	case '}':
		return r.inBraces || strings.TrimRight(before, ascii.Digits+",") == before
	}
	return !r.mayNest
}

// oldEscape reads an escape and returns it without a needless backslash.
func (r *repairer) oldEscape(inClass bool) (string, bool) {
	start := r.pos
	if _, err := r.escape(inClass); err == nil {
		return r.text[start:r.pos], true
	}
	r.pos = start + 1
	// Other dialects give a meaning to letters and digits.
	if r.done() || r.atAny(ascii.Letters+ascii.Digits) {
		return "", false
	}
	r.next()
	return r.text[start+1 : r.pos], true
}

// oldClass rewrites a class that ends at its first "]" and has no operators.
func (r *repairer) oldClass() bool {
	start := r.pos
	r.classOpening()
	r.out.WriteString(r.text[start:r.pos])
	r.mayNest = r.mayNest || r.at("]")
	for !r.at("]") {
		first, ok := r.oldClassAtom()
		if !ok {
			return false
		}
		r.out.WriteString(first)
		if r.at("-]") || !r.eat("-") {
			continue
		}
		last, ok := r.oldClassAtom()
		if !ok {
			return false
		}
		// Next to a set such as \w, a hyphen was a plain character.
		if isSet(first) || isSet(last) {
			r.out.WriteByte('\\')
		}
		r.out.WriteString("-" + last)
	}
	r.pos++
	r.out.WriteByte(']')

	// An operator in a class that is valid as it stands was probably meant as one.
	whole := scanner{text: r.text[start:r.pos]}
	hasOperator := strings.Contains(whole.text, intersection) || strings.Contains(whole.text, difference)
	return !hasOperator || whole.class() != nil
}

// oldClassAtom reads one character or escape and returns its new spelling.
func (r *repairer) oldClassAtom() (string, bool) {
	if r.done() {
		return "", false
	}
	if r.at(`\`) {
		return r.oldEscape(true)
	}
	r.mayNest = r.mayNest || r.at("[")
	start, backslash := r.pos, ""
	if r.atAny(classSyntax) || r.atDoubled() {
		backslash = `\`
	}
	r.next()
	return backslash + r.text[start:r.pos], true
}

func isSet(atom string) bool {
	return len(atom) > 1 && atom[0] == '\\' && strings.IndexByte("dDsSwWpP", atom[1]) >= 0
}
