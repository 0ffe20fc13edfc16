package pagegen

import (
	"strconv"
	"strings"
)

// attribute writes name=value in one of the ways that HTML allows. Ampersands
// stay as they are, so that values can hold character references.
func (g *generator) attribute(name, value string) string {
	if g.chance(3) {
		name = strings.ToUpper(name)
	}
	switch {
	case value != "" && !strings.ContainsAny(value, " \t\r\n\f\"'<>=`") && g.chance(30):
		return name + "=" + value
	case g.chance(10):
		return name + " = '" + strings.ReplaceAll(value, "'", "&#39;") + "'"
	}
	return name + `="` + strings.ReplaceAll(value, `"`, "&quot;") + `"`
}

// maybe returns the attribute, or "" for none.
func (g *generator) maybe(percent int, name string, value func() string) string {
	if !g.chance(percent) {
		return ""
	}
	return g.attribute(name, value())
}

// flag returns a boolean attribute, or "" for none.
func (g *generator) flag(percent int, name string) string {
	if !g.chance(percent) {
		return ""
	}
	return name + g.pick("", "", "", `=""`, "=false", "="+name)
}

func (g *generator) id(percent int) string { return g.maybe(percent, "id", g.reference) }

// reference returns an id. There are few, so that references often hit and ids often repeat.
func (g *generator) reference() string {
	if g.chance(5) {
		return g.pick("", "I1", " i1", "i1 i2")
	}
	return "i" + strconv.Itoa(g.IntN(7))
}

func (g *generator) toolName() string {
	if g.chance(8) {
		return g.pick("", "two words", " t1", "a/b", "é", "T1", "-", "a.b_c-9", "t&#49;", strings.Repeat("n", 128), strings.Repeat("n", 129))
	}
	return "t" + strconv.Itoa(g.IntN(8))
}

func (g *generator) name() string {
	if g.chance(20) {
		return g.pick("", " ", " n1", "n1\t", "\u00a0n1", "n1\u3000", "N1", "a[]", "user[email]", "__proto__", "constructor", "elements",
			"0", "1", "7", "10", "01", "-1", "4294967294", "4294967295", "名前", "a b", `q"`, "😀")
	}
	return "n" + strconv.Itoa(g.IntN(24))
}

func (g *generator) value() string {
	if g.chance(25) {
		return g.prose()
	}
	return g.word("a b c d on 0 1 true")
}

func (g *generator) prose() string {
	if g.chance(70) {
		return g.pick("Name", "Your email", "Pick one", "Größe", "数量", "Yes", "No", "From", "To")
	}
	var text strings.Builder
	g.times(0, 3, func() {
		text.WriteString(g.pick("word", "x", " ", "  ", "\n", "\r\n", "\r", "\t", "\f", "\v", "\x00", "\u00a0", "\u0085", "\u2003", "\u2028", "\u2029",
			"\u202f", "\u3000", "\ufeff", "\u200b", "\ufdd0", "&amp;", "&amp", "&lt;", "&nbsp;", "&#13;", "&#0;", "&#x80;", "&#xD800;", "&notit;", "&copy=",
			"<b>", "</form>", `"`, "'", `\`, ";", "*", "e\u0301", "😀"))
	})
	return text.String()
}

func (g *generator) number() string {
	switch roll := g.IntN(100); {
	case roll < 40:
		return g.word("0 1 2 3 5 10 60 100 -1 -5 1000")
	case roll < 60:
		return g.word("0.1 0.3 0.5 0.01 0.25 1.5 9.99 -0.5 .5 0.001 59.9995 0.9995")
	case roll < 75:
		return g.pick("", " 1", "1 ", "+1", "1.", "1,5", "5px", "007", "-0", "1.e2", "1E2", "1e-7", "1e21", "1e309", "1e", "NaN", "Infinity",
			"0x10", "--1", "-.5", "2024-01-01", "12:30", "0.1234567890123456789", "123456789012345678901")
	}
	number := g.pick("", "", "-") + g.digits(4)
	if g.chance(60) {
		number += "." + g.digits(4)
	}
	if g.chance(20) {
		number += g.word("e e- E+") + strconv.Itoa(g.IntN(4))
	}
	return number
}

func (g *generator) digits(most int) string {
	var digits strings.Builder
	g.times(1, most, func() { digits.WriteString(strconv.Itoa(g.IntN(10))) })
	return digits.String()
}

func (g *generator) step() string {
	if g.chance(12) {
		return g.pick("any", "ANY", " any")
	}
	return g.number()
}

// pattern joins pieces of regular expressions, of which about half compile under the v flag.
func (g *generator) pattern() string {
	var pattern strings.Builder
	g.times(0, 4, func() {
		switch roll := g.IntN(100); {
		case roll < 50:
			pattern.WriteString(g.word(`a \d \w+ .* ^ $ | [a-z] [0-9]{3} (a|b) (?:x)? \. \/ \s \b (?=a) (?<!b) (?<n>a) \p{L} \u{1F600} é (?i:a) x{2,}?`))
		case roll < 80:
			pattern.WriteString(g.word("[ [ [^"))
			g.times(0, 3, func() {
				pattern.WriteString(g.word(`a-z a-z 0-9 A-Z \d \w \s _ . @ + \- \( [a-c] \p{Lu} \q{ab|c} - ( | / -- &amp;&amp; .. z-a \_ \b \P{RGI_Emoji} \p{RGI_Emoji}`))
			})
			pattern.WriteString("]")
		default:
			pattern.WriteString(g.word(`( ) ] { } * + ? {2} {3,1} {,3} \ \- \_ \A \1 \k<n> \0 \cA \c \x4 \u12 (?i) (?P<n>a) (?-:a) \p{Nope} \p{Script=Greek}`))
		}
	})
	return pattern.String()
}
