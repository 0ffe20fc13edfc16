package jsregexp

import (
	"errors"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// verdicts holds Chromium's answers, as lists of patterns parted by white space.
var verdicts = []struct{ kind, valid, invalid string }{
	{
		"terms",
		`a|| () ^$ / - , \b\B é😀`,
		`( ) a)(b [ ] } { \`,
	},
	{
		"quantifiers",
		`a*? a+? a?? a{2} a{2,} a{2,3}? a{01,1} (?:)* a{2147483648,2147483647} a{99999999999}`,
		`* a|+ (?) a++ a*?? a{2}{3} {2} a{,3} a{2 a{} a{3,2} a{2147483647,2147483646} ^* $? \b+`,
	},
	{
		"lookarounds",
		`(?=a) (?!a) (?<=a+) (?<!(a)) (?:(?=a))*`,
		`(?=a)* (?!a){1} (?<=a)? (?<!a)+ (?>a) (?#a)`,
	},
	{
		"escapes",
		`\/ \. \0 \cA \x4f \u{0000041} \u{10FFFF} \f\n\r\t\v [\b] [\-] [\@] [\0]`,
		`\- \_ \@ \" \é \a \A \z \00 \c1 \c \x4 \u004 \u{} \u{110000} [\B] [\1] [\_] [\'] [\c_] [\k<a>]`,
	},
	{
		"surrogates",
		`\ud83d \ude00\ud83d [😀-😎] [\ud83d\ude00-😎] [^\q{\ud83d\ude00}]`,
		`[😎-😀] [\ud83d\ude00-\uffff] [^\q{\u{d83d}\u{de00}}] \ud83d\u12`,
	},
	{
		"classes",
		`[] [^] [^^] [a-z] [a-a] [+-.] [\--\/] [[a][b]] [a&b] [!\!] [\!!] [__] [[:alpha:]]`,
		`[a-] [-a] [a-z-] [a-z-0] [z-a] [\w-.] [a-\d] [a-[b]] [[a]-b] [(] [)] [{] [}] [/] [|] [[] [!!] [..] [^^^] [a-`,
	},
	{
		"set operations",
		`[a&&b] [a&&b&&c] [a--b--c] [\w--[a-z]] [[a-z]&&[^b]] [a&&\&] [a--&] [[]--[]]`,
		`[&&a] [a&&] [a--] [--a] [a&&&] [ab&&c] [a&&bc] [a-z&&b] [a--b-c] [a&&b--c] [a---b] [a&&b`,
	},
	{
		"strings in classes",
		`[\q{}] [\q{ab|c|}] [^\q{a|b}] [^\q{ab}&&a] [^a--\q{ab}] [^[\q{ab}&&\d]] [\q{\b\}}]`,
		`\q{a} [\q] [\q{a] [\q{\d}] [\q{a-b}] [\q{!!}] [\q{a}-z] [^\q{}] [^\q{a|}] [^[\q{ab}]] [^\q{ab}--\q{ab}] [^\q{ab}&&\q{cd}]`,
	},
	{
		"properties",
		`\p{L} \P{Letter} \p{gc=Lu} \p{General_Category=digit} \p{Script=Latin} \p{scx=Grek} \p{sc=Tai_Yo} \p{Any} \p{space} \p{RGI_Emoji} [\p{Basic_Emoji}]`,
		`\p \pL \p{} \p{L \p{l} \p{Latin} \p{sc=latin} \p{sc=} \p{sc} \p{sc=Hrkt} \p{gc=Alpha} \p{Alpha=Yes} \p{gc=L=L} \P{RGI_Emoji} [^\p{RGI_Emoji}]`,
	},
	{
		"group names",
		`(?<a>) (?<$_1>) (?<é𝒜>) (?<\u{61}>)\k<a> (?<\ud835\udc9c>) (?<a\u{200c}>) (?<\u{10940}>) (?<a\u{3e})`,
		`(?<>) (?<1>) (?<a-b>) (?<a (?<😀>) (?<\x61>) (?<\ud835>) (?<\u{200c}>) (?<\u{2e2f}>) (?P<a>)`,
	},
	{
		"repeated names",
		`(?<a>)|(?<a>) (?:(?<a>)|(?<a>)) ((?<a>)|b)|(?<a>) (?<a>)|(?:(?<a>)|(?<a>))`,
		`(?<a>)(?<a>) (?<a>(?<a>)) (?<a>|(?<a>)) (?:(?<a>)|b)(?<a>) (?<a>)(?:b|(?<a>)) (?<a>)|(?<a>)(?<\u{61}>)`,
	},
	{
		"backreferences",
		`(a)\1 \1(a) (\1) (?<a>)\1 \k<a>(?<a>) ()()()()()()()()()()\10`,
		`\1 (a)\2 (a)\10 (?:a)\1 \k \k<a> (?<a>)\k<b> (?<a>)\k<a (a)\99999999999999999999`,
	},
	{
		"modifiers",
		`(?i:a) (?ims:a) (?-i:a) (?i-:a) (?s-im:a)`,
		`(?i) (?-:a) (?ii:a) (?i-i:a) (?i--m:a) (?x:a) (?I:a) (?i (?`,
	},
}

func TestValidate(t *testing.T) {
	for _, c := range verdicts {
		t.Run(c.kind, func(t *testing.T) {
			for pattern := range strings.FieldsSeq(c.valid) {
				if err := Validate(pattern); err != nil {
					t.Errorf("%s: %v", pattern, err)
				}
			}
			for pattern := range strings.FieldsSeq(c.invalid) {
				if Validate(pattern) == nil {
					t.Errorf("%s was accepted", pattern)
				}
			}
		})
	}
}

func TestMessages(t *testing.T) {
	for pattern, want := range map[string]string{
		`[a-z0-9._-]`: `"-" needs a backslash inside a class (at byte 9)`,
		`[\w-.]`:      `"-" needs a backslash inside a class (at byte 3)`,
		`é[()]`:       `"(" needs a backslash inside a class (at byte 3)`,
		`\d\-\d`:      `"-" must not have a backslash outside a class (at byte 2)`,
		`[a\_]`:       `"_" must not have a backslash (at byte 2)`,
		`[a-Z]`:       `the range "a-Z" runs backwards; write "\-" for a hyphen (at byte 1)`,
		`a(b(c)`:      `"(" is never closed; write "\(" for the character itself (at byte 1)`,
		`\p{Greek}`:   `"\p{Greek}" names a script, so it needs "Script=Greek" (at byte 0)`,
		`(a)\2`:       `"\2" refers to a group that the pattern does not have (at byte 3)`,
		"\\\x1b":      `"<U+001B>" must not have a backslash (at byte 0)`,
	} {
		if err := Validate(pattern); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", pattern, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(opening, closing string, depth int) string {
		return strings.Repeat(opening, depth) + strings.Repeat(closing, depth)
	}
	for _, c := range []struct {
		name, pattern string
		valid         bool
	}{
		{"longest", strings.Repeat("a", MaxLength), true},
		{"deep groups", nested("(?:", ")", MaxLength/4), true},
		{"most captures", nested("(", ")", 32767), true},
		{"too many captures", nested("(", ")", 32768), false},
		{"deep classes", nested("[", "]", 1500), true},
		{"too deep classes", nested("[", "]", MaxLength/2), false},
	} {
		if err := Validate(c.pattern); (err == nil) != c.valid || errors.Is(err, ErrTooLong) {
			t.Errorf("%s: %v", c.name, err)
		}
	}

	long := "^" + strings.Repeat("a", MaxLength) + "$"
	if err := Validate(long); !errors.Is(err, ErrTooLong) {
		t.Errorf("got %v, want ErrTooLong", err)
	}
	if _, repaired := Repair(long); repaired || Anchored(long) {
		t.Error("a pattern over the limit was judged")
	}
}

func TestAnchored(t *testing.T) {
	for pattern := range strings.FieldsSeq(`^$ ^a$ ^a$|^b$ ^(a|b)$ (^a$)|(^b$) (?:^a|^b)$ (?=.*\d)^.+$ (^a$)+ ^[\|]$ ^\\$ (?m:(?-m:^a$))`) {
		if !Anchored(pattern) {
			t.Errorf("%s is anchored", pattern)
		}
	}
	for _, pattern := range append(strings.Fields(`a ^a a$ ^a|b$ ^a$| ^a\$ \^a$ ^a[$] (^a)?b$ (^a|b)$ (?m:^a$) (?!^)a$ ^[a-]$`), "") {
		if Anchored(pattern) {
			t.Errorf("%s is not anchored", pattern)
		}
	}
}

// FuzzPattern checks the promises that callers build messages and fixes on.
func FuzzPattern(f *testing.F) {
	for _, c := range verdicts {
		for pattern := range strings.FieldsSeq(c.valid + " " + c.invalid) {
			f.Add(pattern)
		}
	}
	for _, c := range repairs {
		f.Add(c.pattern)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		err := Validate(pattern)
		if syntax, ok := errors.AsType[*SyntaxError](err); ok {
			if syntax.Offset < 0 || syntax.Offset >= len(pattern) || utf8.ValidString(pattern) && !utf8.RuneStart(pattern[syntax.Offset]) {
				t.Errorf("offset %d is not at a character", syntax.Offset)
			}
			if !utf8.ValidString(syntax.Reason) || strings.ContainsFunc(syntax.Reason, unicode.IsControl) {
				t.Errorf("unsafe reason %q", syntax.Reason)
			}
		}
		if whole := "^(?:" + pattern + ")$"; err == nil && len(whole) <= MaxLength && !Anchored(whole) {
			t.Errorf("%q is not anchored: %v", whole, Validate(whole))
		}

		repaired, ok := Repair(pattern)
		switch {
		case err == nil && (!ok || repaired != pattern):
			t.Errorf("a valid pattern became %q, %v", repaired, ok)
		case ok && Validate(repaired) != nil:
			t.Errorf("the repair %q is invalid", repaired)
		case ok && strings.ReplaceAll(repaired, `\`, "") != strings.ReplaceAll(pattern, `\`, ""):
			t.Errorf("the repair %q changes more than backslashes", repaired)
		}
	})
}
