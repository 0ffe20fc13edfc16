package decimal

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"
)

// printed pairs an attribute's value with the number in Chromium's schema.
var printed = []struct {
	text string
	want float64
}{
	{"0", 0}, {"-0", 0}, {"007", 7}, {".5", 0.5}, {"-.5", -0.5}, {"1.e2", 100}, {"1E+2", 100},
	{".e1", 0}, {"-.e1", 0},
	// 18 digits are read, zeros after the point among them.
	{"123456789012345678999", 123456789012345678000},
	{"0.0000000000000000001", 0},
	{"0.0000000000000000019", 1e-18},
	// A fraction is rounded to 15 digits, a whole number is not.
	{"0.1234567890123456", 0.123456789012346},
	{"1234567890123456", 1234567890123456},
	{"1234567890123456.0", 1234567890123460},
	{"0.9999999999999995", 1},
	// From 1e-6 up it is then cut to 18 places.
	{"1.23456789012345e-6", 0.000001234567890123},
	{"1.23456789012345e-7", 1.23456789012345e-7},
	{"1.7976931348623157e308", math.MaxFloat64},
	{"-1.7976931348623157e308", -math.MaxFloat64},
	{"5e-324", 5e-324}, {"1e-400", 0}, {"-1e-400", 0}, {"1e-999999999", 0},
	// Past an exponent of 1041 the rest goes unread.
	{"1e-1042px", 0}, {"0e1042px", 0},
	{"0e1040", 0}, {"0.0e1041", 0}, {"36028797.018963968e1040", 0},
}

var invalid = []string{
	"", "-", ".", "-.", "1.", "+1", "--1", " 1", "1 ", "1,5", "5px", "1.2.3", "0x10", "1_0", "١",
	"e1", "1e", "1e+", "1e-+1", "1e1.5", "1e-1041px", "any", "NaN", "Infinity",
	"1e309", "1.79769313486231571e308", "-1.7976931348623158e308", "1e1030", "0e1041", "1e999999999",
}

func mustParse(t *testing.T, text string) Decimal {
	t.Helper()
	d, ok := Parse(text)
	if !ok {
		t.Fatalf("Parse(%.40q) failed", text)
	}
	return d
}

func TestFloat64(t *testing.T) {
	for _, c := range printed {
		if got := mustParse(t, c.text).Float64(); math.Float64bits(got) != math.Float64bits(c.want) {
			t.Errorf("%s prints as %v, want %v", c.text, got, c.want)
		}
	}
}

func TestInvalid(t *testing.T) {
	for _, text := range invalid {
		if d, ok := Parse(text); ok || d.Sign() != 0 {
			t.Errorf("Parse(%q) = %v, %v; want zero, false", text, d, ok)
		}
	}
}

func TestMegabyteOfDigits(t *testing.T) {
	zeros, threes := strings.Repeat("0", 1<<20), strings.Repeat("3", 1<<20)
	for text, want := range map[string]float64{
		zeros + "7": 7, "0." + threes: 0.333333333333333, "1e" + zeros + "2": 100, "1e-" + threes: 0,
	} {
		if got := mustParse(t, text).Float64(); got != want {
			t.Errorf("%.20s... prints as %v, want %v", text, got, want)
		}
	}
	if _, ok := Parse(threes); ok {
		t.Error("a number of a million digits was accepted")
	}
}

func TestOrder(t *testing.T) {
	ascending := []string{"-1e308", "-10", "-9.99", "-1e-400", "0", "1e-1023", "1e-400", "0.1", "1", "1.00000000000000001", "1e308"}
	for i, low := range ascending {
		for _, high := range ascending[i+1:] {
			if a, b := mustParse(t, low), mustParse(t, high); a.Cmp(b) != -1 || b.Cmp(a) != 1 {
				t.Errorf("%s is not below %s", low, high)
			}
		}
	}
	for text, n := range map[string]int64{
		"1.00e2": 100, "-0": 0, "1e-1024": 0, "-3": -3, "-9223372036854775808": math.MinInt64,
	} {
		if mustParse(t, text).Cmp(FromInt(n)) != 0 {
			t.Errorf("%s is not equal to %d", text, n)
		}
	}
}

func TestIsMultipleOf(t *testing.T) {
	for _, c := range []struct {
		base, step string
		want       bool
	}{
		{"0", "7", true}, {"0.3", "0.1", true}, {"-6", "3", true}, {"0", "1e-400", true},
		{"1", "2", false}, {"-1", "2", false}, {"9.99", "1", false}, {"1e-30", "1", false}, {"1", "0", false},
		{"1e15", "3", false}, {"1e20", "3", false}, {"1", "1e-30", true},
		// An 18-digit quotient hides these remainders.
		{"6458007e7", "69e-6", true}, {"33e22", "93e2", true},
		// The quotient overflows or underflows.
		{"1e300", "1e-723", true}, {"1e300", "1e-724", false}, {"1e-1000", "1e300", false},
	} {
		if got := mustParse(t, c.base).IsMultipleOf(mustParse(t, c.step)); got != c.want {
			t.Errorf("%s is a multiple of %s: got %v", c.base, c.step, got)
		}
	}
}

func TestMilliseconds(t *testing.T) {
	for text, want := range map[string]int64{
		"60": 60000, "59.9995": 60000, "59.9994999": 59999, "0.9995": 1000, "0.9994": 999,
		"0.0001": 1, "1e-400": 1, "0": 0, "-1.5": -1500,
		"9e15": 9e18, "1e16": math.MaxInt64, "1e308": math.MaxInt64, "-1e308": -math.MaxInt64,
	} {
		if got := mustParse(t, text).Milliseconds(); got != want {
			t.Errorf("%s s = %d ms, want %d", text, got, want)
		}
	}
}

func exact(d Decimal) *big.Rat {
	size, _ := new(big.Rat).SetString(strconv.FormatUint(d.coefficient, 10) + "e" + strconv.Itoa(d.exponent))
	return size.Mul(size, big.NewRat(int64(d.Sign()), 1))
}

// FuzzArithmetic holds the 64-bit arithmetic to exact fractions, wherever the
// browser's rules are exact too.
func FuzzArithmetic(f *testing.F) {
	for _, c := range printed {
		f.Add(c.text, "0.01")
	}
	for _, text := range invalid {
		f.Add("999999999999999999e3", text)
	}
	f.Fuzz(func(t *testing.T, baseText, stepText string) {
		base, _ := Parse(baseText)
		step, _ := Parse(stepText)
		a, b := exact(base), exact(step)
		if got, want := base.Cmp(step), a.Cmp(b); got != want {
			t.Errorf("Cmp = %d, want %d", got, want)
		}

		nearest, _ := a.Float64()
		if got := base.Float64(); !(math.Abs(got-nearest) <= math.Abs(nearest)*2e-12+1e-323) {
			t.Errorf("Float64 = %v, want about %v", got, nearest)
		}
		if base.Cmp(step) < 0 && base.Milliseconds() > step.Milliseconds() {
			t.Errorf("the smaller step has more milliseconds: %d, %d", base.Milliseconds(), step.Milliseconds())
		}

		got := base.IsMultipleOf(step)
		if step.Sign() == 0 {
			return
		}
		quotient := new(big.Rat).Quo(a, b)
		size, _ := quotient.Float64()
		if math.Abs(size)*float64(step.coefficient) < 1e17 && got != quotient.IsInt() {
			t.Errorf("IsMultipleOf = %v for a quotient of %v", got, size)
		}
	})
}
