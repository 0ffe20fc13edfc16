package decimal

import (
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
)

// Parse reads an attribute's value. It returns false for text that the browser
// treats as absent: anything but a plain number that fits in a double.
func Parse(text string) (Decimal, bool) {
	text, negative := strings.CutPrefix(text, "-")
	whole, text := cutDigits(text)
	text, hasPoint := strings.CutPrefix(text, ".")
	fraction, text := cutDigits(text)
	// A point needs a digit or an exponent after it, so even ".e1" is a number.
	if hasPoint && fraction == "" && text == "" || !hasPoint && whole == "" {
		return Decimal{}, false
	}

	whole = strings.TrimLeft(whole, "0")
	kept := min(len(whole), maxDigits)
	fraction = fraction[:min(len(fraction), maxDigits-kept)]
	d := Decimal{exponent: len(whole) - kept - len(fraction), negative: negative}
	for _, digit := range []byte(whole[:kept] + fraction) {
		d.coefficient = d.coefficient*10 + uint64(digit-'0')
	}

	exponent, ok := parseExponent(text)
	if !ok {
		return Decimal{}, false
	}
	d.exponent += exponent
	switch {
	case exponent < -exponentLimit || d.exponent < -maxExponent:
		return Decimal{}, true
	case exponent > exponentLimit:
		return Decimal{}, d.coefficient == 0
	case d.exponent >= maxExponent:
		// The browser moves the excess into a 64-bit coefficient, if the digits
		// before the point leave room. Only a zero then fits in a double.
		excess := d.exponent - maxExponent + 1
		return Decimal{}, kept+excess <= maxDigits && d.coefficient*powerOfTen(excess) == 0
	case d.coefficient == 0:
		return Decimal{}, true
	}
	largestDouble := Decimal{17976931348623157, 292, negative}
	if d.Cmp(largestDouble) == d.Sign() {
		return Decimal{}, false
	}
	return d, true
}

// exponentLimit is the largest written exponent that the browser reads to its end.
const exponentLimit = maxExponent + maxDigits

// parseExponent reads what follows the digits: nothing, or an exponent. Like
// the browser, it ignores the rest of the text once past exponentLimit.
func parseExponent(text string) (int, bool) {
	if text == "" {
		return 0, true
	}
	if text[0] != 'e' && text[0] != 'E' {
		return 0, false
	}
	sign := -1
	text, negative := strings.CutPrefix(text[1:], "-")
	if !negative {
		sign, text = 1, strings.TrimPrefix(text, "+")
	}
	digits, rest := cutDigits(text)
	size := 0
	for i := range len(digits) {
		if size = size*10 + int(digits[i]-'0'); size > exponentLimit {
			return sign * size, true
		}
	}
	return sign * size, digits != "" && rest == ""
}

func cutDigits(text string) (digits, rest string) {
	end := ascii.Skip(text, 0, ascii.Digits)
	return text[:end], text[end:]
}
