// Package decimal reads and compares the min, max, step and value attributes
// of a form control as Chromium does: as decimals of at most 18 digits.
package decimal

import (
	"cmp"
	"math"
	"math/bits"
	"strconv"
)

const (
	maxDigits     = 18   // digits that the browser keeps
	printedDigits = 15   // digits of a fraction that it prints
	maxExponent   = 1023 // beyond it a number is infinite, and below its negative zero
)

// Decimal is the number coefficient × 10^exponent. Its zero value is 0.
//
// Trailing zeros stay in the coefficient, because they decide whether the
// browser rounds when it prints. Compare values with Cmp, not ==.
type Decimal struct {
	coefficient uint64
	exponent    int
	negative    bool
}

// FromInt returns n, cut to 18 digits.
func FromInt(n int64) Decimal {
	magnitude := uint64(n)
	if n < 0 {
		magnitude = -magnitude
	}
	return Decimal{coefficient: magnitude, negative: n < 0}.cut(maxDigits)
}

// Sign returns -1, 0 or 1. A number too small for a double, such as 1e-400,
// still has its sign.
func (d Decimal) Sign() int {
	switch {
	case d.coefficient == 0:
		return 0
	case d.negative:
		return -1
	}
	return 1
}

// Cmp returns -1, 0 or 1 as d is below, equal to or above other.
func (d Decimal) Cmp(other Decimal) int {
	if d.Sign() != other.Sign() || d.Sign() == 0 {
		return cmp.Compare(d.Sign(), other.Sign())
	}
	a, b := d.padded(), other.padded()
	return d.Sign() * cmp.Or(cmp.Compare(a.exponent, b.exponent), cmp.Compare(a.coefficient, b.coefficient))
}

// Float64 returns the number that the browser prints in a schema.
func (d Decimal) Float64() float64 {
	// The browser converts to a double to build the schema, and to write that
	// as JSON reads its JavaScript spelling as a decimal again.
	double := d.nearestDouble()
	format := byte('e')
	if size := math.Abs(double); size >= 1e-6 && size < 1e21 {
		format = 'f'
	}
	reread, _ := Parse(strconv.FormatFloat(double, format, -1, 64))
	return reread.nearestDouble()
}

func (d Decimal) nearestDouble() float64 {
	if excess := digitCount(d.coefficient) - printedDigits; d.exponent < 0 && excess > 0 {
		d = d.rounded(excess)
	}
	// Parse has kept d within the range of a double, so this cannot fail.
	size, _ := strconv.ParseFloat(strconv.FormatUint(d.coefficient, 10)+"e"+strconv.Itoa(d.exponent), 64)
	if d.negative && size != 0 {
		return -size
	}
	return size
}

// IsMultipleOf reports whether the browser finds no remainder in d ÷ step.
// It works to 18 digits, so a very large quotient can hide a remainder.
func (d Decimal) IsMultipleOf(step Decimal) bool {
	if step.Sign() == 0 {
		return false
	}
	if d.Sign() == 0 {
		return true
	}
	times := d.dividedBy(step)
	if times.exponent > maxExponent {
		return false
	}
	if times.exponent < 0 {
		times = times.shortened(-times.exponent)
	}
	product := times.multipliedBy(step)
	return product.exponent >= -maxExponent && product.Cmp(d) == 0
}

// Milliseconds takes d as the step of a time input, in seconds, and rounds it
// half up to whole milliseconds. A positive step gives at least 1, and one too
// large for an int64 gives the nearest that fits.
func (d Decimal) Milliseconds() int64 {
	sign := int64(d.Sign())
	d.exponent += 3
	if d.exponent < 0 {
		d = d.rounded(-d.exponent)
	}
	whole := d.coefficient
	for i := 0; i < d.exponent && whole != 0; i++ {
		if whole > math.MaxInt64/10 {
			return sign * math.MaxInt64
		}
		whole *= 10
	}
	if sign > 0 {
		whole = max(whole, 1)
	}
	return sign * int64(whole)
}

// dividedBy does long division until nothing is left or the quotient is full,
// and rounds half down.
func (d Decimal) dividedBy(divisor Decimal) Decimal {
	// The browser stops one digit early at a quotient of 17 nines.
	full := powerOfTen(maxDigits-1) - 1
	by := divisor.coefficient
	quotient := Decimal{d.coefficient / by, d.exponent - divisor.exponent, d.negative != divisor.negative}
	rest := d.coefficient % by
	for rest != 0 && quotient.coefficient < full {
		quotient.coefficient = quotient.coefficient*10 + rest*10/by
		quotient.exponent--
		rest = rest * 10 % by
	}
	if rest > by/2 {
		quotient.coefficient++
	}
	return quotient.cut(maxDigits)
}

// multipliedBy returns the first 18 digits of the product.
func (d Decimal) multipliedBy(factor Decimal) Decimal {
	high, low := bits.Mul64(d.coefficient, factor.coefficient)
	exponent := d.exponent + factor.exponent
	for ; high != 0; high /= 10 {
		low, _ = bits.Div64(high%10, low, 10)
		exponent++
	}
	return Decimal{low, exponent, d.negative != factor.negative}.cut(maxDigits)
}

// shortened drops the last n digits.
func (d Decimal) shortened(n int) Decimal {
	if n >= digitCount(d.coefficient) {
		d.coefficient = 0
	} else {
		d.coefficient /= powerOfTen(n)
	}
	d.exponent += n
	return d
}

// rounded drops the last n digits, at least one, rounding half up.
func (d Decimal) rounded(n int) Decimal {
	d = d.shortened(n - 1)
	d.coefficient += 5
	return d.shortened(1)
}

// cut keeps at most the first n digits.
func (d Decimal) cut(n int) Decimal {
	return d.shortened(max(0, digitCount(d.coefficient)-n))
}

// padded returns the same number with a coefficient of exactly 18 digits.
func (d Decimal) padded() Decimal {
	missing := maxDigits - digitCount(d.coefficient)
	d.coefficient *= powerOfTen(missing)
	d.exponent -= missing
	return d
}

func digitCount(n uint64) int {
	count := 0
	for ; n != 0; n /= 10 {
		count++
	}
	return count
}

func powerOfTen(n int) uint64 {
	power := uint64(1)
	for range n {
		power *= 10
	}
	return power
}
