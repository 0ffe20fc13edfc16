package jsregexp

import "testing"

// repairs gives the result for each pattern, or "" where there must be none.
var repairs = []struct{ pattern, want string }{
	{`[a&&b]`, `[a&&b]`},
	// Missing backslashes.
	{`[a-z0-9._%+-]+@[a-z0-9.-]+\.[a-z]{2,}$`, `[a-z0-9._%+\-]+@[a-z0-9.\-]+\.[a-z]{2,}$`},
	{`[-+() /0-9]*`, `[\-+\(\) \/0-9]*`},
	{`[^{|}[\]]`, `[^\{\|\}\[\]]`},
	{`[a-z0-9-_]`, `[a-z0-9\-_]`},
	{`[!!..]`, `[\!!\..]`},
	{`[\p{L} '-]+`, `[\p{L} '\-]+`},
	{`{[a-f]{8}}`, `\{[a-f]{8}\}`},
	{`\[a]`, `\[a\]`},
	// A hyphen stays what it was: a range between characters, itself next to a set.
	{`[+-/]`, `[+-\/]`},
	{`[%--]`, `[%-\-]`},
	{`[\w-.]`, `[\w\-.]`},
	{`[.-\d]`, `[.\-\d]`},
	{`[\w-a-z]`, `[\w\-a\-z]`},
	// Needless backslashes.
	{`\d{3}\-\d\ \@\_`, `\d{3}-\d @_`},
	{`[\_\'\"\@\é]`, `[_'"\@é]`},
	{`(?<n>a)\:\k<n>\1\b`, `(?<n>a):\k<n>\1\b`},
	// Dropping the backslash would make new syntax.
	{`(?\:a)`, ""}, {`a{1\,2}`, ""}, {`(?<a\_>)`, ""}, {`(?<a>)\k<a\>`, ""},
	// The author may have meant something else.
	{`\Aa\z`, ""}, {`[\h-]`, ""}, {`\101`, ""}, {`a{,3}`, ""}, {`a{1, 3}`, ""}, {`\d3}`, ""},
	{`{{pattern}}`, ""}, {`${pattern}`, ""},
	{`[]a]`, ""}, {`[[:alpha:]-]`, ""}, {`[a-z&&[^b]]`, ""}, {`[\w--\d][a-]`, ""}, {`[\q{ab}-]`, ""},
	// It never compiled.
	{`[z-a]`, ""}, {`[a-`, ""}, {`(a`, ""}, {`a++`, ""}, {`a\`, ""}, {`(?i)a`, ""},
}

func TestRepair(t *testing.T) {
	for _, c := range repairs {
		if got, ok := Repair(c.pattern); got != c.want || ok != (c.want != "") {
			t.Errorf("Repair(%s) = %s, %v; want %s", c.pattern, got, ok, c.want)
		}
	}
}
