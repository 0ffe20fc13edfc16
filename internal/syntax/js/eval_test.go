package js_test

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
)

// show writes a value with "?" for what is unknown.
func show(v js.Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, show(item))
	}
	for _, field := range v.Fields {
		parts = append(parts, field.Key+":"+show(field.Value))
	}
	if v.Open != nil {
		parts = append(parts, "…")
	}
	switch v.Type {
	case dom.UnknownType:
		return "?"
	case dom.SomeStringType:
		return `"?"`
	case dom.StringType:
		return strconv.Quote(v.Text)
	case dom.ArrayType:
		return "[" + strings.Join(parts, " ") + "]"
	case dom.ObjectType:
		return "{" + strings.Join(parts, " ") + "}"
	default:
		return v.Text
	}
}

// lastValue returns the value of a program's last statement.
func lastValue(t *testing.T, code string) js.Value {
	t.Helper()
	program, err := parse(code, js.Types)
	if err != nil {
		t.Fatal(err)
	}
	evaluator := js.NewEvaluator(program, nil)
	return evaluator.Eval(program.Root.Body().Kids[0], evaluator.Top)
}

var values = map[string]string{
	`'\x41\u0042\u{43}\104\n\q\0\ud83d\ude00\ud800' + "a\` + "\r\n" + `b"`: `"ABCD\nq\x00😀�ab"`,
	"`a\r\nb${1 + 2}${null}`":                         `"a\nb3null"`,
	"[0x10, 0b11, 0o7, 010, 1_0.5, 1e21, .1e-6, -0]":  "[16 3 7 8 10.5 1e+21 1e-7 0]",
	"[1 / 0, 1n, /a/, void 0, !0, 1 + '1', 1 === 1]":  `[Infinity ? ? undefined true "11" true]`,
	"[a + 'b', `${a}`, a + b, a ? 1 : 1, 0 && a]":     `["?" "?" ? ? 0]`,
	"[null ?? 1, '' || 2, [] && 3, 1 ? 4 : a]":        "[1 2 3 4]",
	"({ b: 1, 2: 2, ['c']: 3, b: 4, 1: 5, '01': 6 })": "{1:5 2:2 b:4 c:3 01:6}",
	"({ a: 1, ...other, b: 2 })":                      "{a:? b:2 …}",
	"({ a: 1, [key]: 2, get b() { return 1 } })":      "{a:? b:1 …}",
	"[1, ...other, 2]":                                "[1 2 …]",
	"[[...other, 1][0], [1].length, [1][1], ({}).a]":  "[? 1 undefined undefined]",

	"[7 % 2, Math.max(1, 3), Math.floor(1.5), ['b', 'B', 'a'].sort(), [2, 10].sort()]":     `[1 3 1 ["B" "a" "b"] ?]`,
	`['a  b c'.replace(/\s+/g, '-'), 'A a'.replace(/a/i, ''), 'ab'.replace(/(?=b)/, '-')]`: `["a-b-c" " a" "?"]`,
	"[...Array(2).keys()]": "[0 1]",
	"const type = 1; import type { A } from 'a'; import type B from 'b'; type": "1",

	"const a = 1; { const a = 2 } a":                                         "1",
	"const a = 1; function f(a) { a = 2 } a":                                 "1",
	"let a = 1; function f() { a++ } a":                                      "?",
	"var a = 1; { var a = 2 } a":                                             "?",
	"let a = 1; [a] = b; a":                                                  "?",
	"let a = 1; for (a of b); a":                                             "?",
	"const a = b, b = a; a":                                                  "?",
	"import { undefined } from 'a'; undefined":                               "?",
	"const { a, b: [, c], d = 4, ...e } = { a: 1, b: [2, 3] }; [a, c, d, e]": "[1 3 4 {}]",
	"const { a = 1 } = other; a":                                             "?",
	"enum A { B = 'b' } enum C { D } [A, A.B, C.D]":                          `[{B:"b"} "b" ?]`,

	"const a = { b: [1] }; a.b.push(2); a":                                   "{b:[1 2]}",
	"const a = { b: 1 }; delete a.b; a":                                      "{}",
	"const a = { b: {} }; const { b } = a; b.c = 1; a":                       "{b:?}",
	"const a = [{}]; for (const b of a) b.c = 1; a":                          "[?]",
	"const a = [{}]; a.forEach((b) => { b.c = 1 }); a":                       "[?]",
	"const a = [{}]; a.find(f).c = 1; a":                                     "[?]",
	"const a = {}; const b = { a }; b.a.c = 1; a":                            "?",
	"const a = {}; const f = (b) => (b.c = 1); x = f(a); a":                  "?",
	"const a = {}; x = Object.assign(a, other); a":                           "?",
	"const a = { b: [], c() { this.b.push(1) } }; a.c(); a.b":                "?",
	"const a = []; const f = () => a; f().push(1); a":                        "?",
	"const a = {}; extend(a); a":                                             "?",
	"const a = { b: 1 }; x = f(a); a":                                        "?",
	"const a = { b: 1 }; log(a.b); console.log(a); x = JSON.stringify(a); a": "{b:1}",

	"const a = { b: {} }; for (const b of Object.values(a)) b.c = 1; a":      "{b:?}",
	"const a = { b: {} }; for (const [, b] of Object.entries(a)) b.c = 1; a": "{b:?}",
	"const a = { b: {} }; const c = { ...a }; c.b.d = 1; a":                  "{b:?}",
	"const a = { b: {} }; const c = { ...a }; c.b.d = 1; c":                  "{b:?}",
	"const a = { b: {} }; const { ...c } = a; c.b.d = 1; a":                  "{b:?}",
	"const a = { b: {} }; Object.assign({}, a).b.c = 1; a":                   "{b:?}",
	"const a = {}; let b; b = a; b.c = 1; a":                                 "?",
	"const a = {}; [a.b] = [1]; a":                                           "?",
	"const a = {}; const all = []; all.push(a); all[0].b = 1; a":             "?",
	"const a = {}; new Map([['k', a]]).get('k').b = 1; a":                    "?",
	"const a = {}; class C { d = a; e() { this.d.b = 1 } } a":                "?",
	"const a = {}; window.d = a; window.d.b = 1; a":                          "?",
	"const a = {}; const b = { get c() { return a } }; b.c.d = 1; a":         "?",
	"const a = {}; ((...all) => { all[0].b = 1 })(a); a":                     "?",
	"const a = {}; function f() { arguments[0].b = 1 } f(a); a":              "?",
	"const a = [{}]; a.filter(Boolean).slice(1)[0].b = 1; a":                 "[?]",
	"const a = [{}]; a.reduce((sum, b) => { b.c = 1 }); a":                   "[?]",
	"const a = [{}]; a.forEach(imported); a":                                 "[?]",
	"const a = {}; tag`${a}`; a":                                             "?",
	"const a = {}; JSON.stringify(a, replacer); a":                           "?",
	"const a = {}; window.b = [a]; b[0].c = 1; a":                            "?",
	"const a = {}; const f = (b) => { b.c = a }; f(d); d.c.e = 1; a":         "?",
	"const a = {}; eval(code); a":                                            "?",
	"const a = {}; with (a) b = 1; a":                                        "?",
	"const a = {}; try { throw a } catch (b) { b.c = 1 } a":                  "?",
	"const a = {}; new Editor(a); a":                                         "?",
	"const a = { b: {} }; const c = { ...a }; c.b = 1; c.d = 2; a":           "{b:{}}",
	"const a = { b: {} }; const c = structuredClone(a); c.b.d = 1; a":        "{b:{}}",
	"const a = {}; const b = { a, c: 1 }; b.c = 2; f(b.c); a":                "{}",
	"const a = [{ b: 1 }]; a.map((c) => f(c.b)).sort(); [...a].reverse(); a": "[{b:1}]",
	"const a = { b: {} }; for (const [k, b] of Object.entries(a)) f(b.c); a": "{b:{}}",

	"const f = (a, b = 2) => (c) => [a, b, c]; f(1)(3)":                         "[1 2 3]",
	"function f(a) { const b = a + 1; return b } [f(1), f(2)]":                  "[2 3]",
	"function f(a) { if (a) return 1; return 2 } f(1)":                          "1",
	"function f(a) { if (a) return 1; return 2 } f(x)":                          "?",
	`const a = /^\d\/b$/i; a.source`:                                            `"^\\d\\/b$"`,
	"function* f() { yield 1; return [2] } [...f()]":                            "[…]",
	"const f = () => f(); f()":                                                  "?",
	"['a', 'b'].map((x, i) => x.toUpperCase() + i).join()":                      `"A0,B1"`,
	"[[1], 2].flatMap((x) => x)":                                                "[1 2]",
	"Object.entries(Object.freeze({ a: ' b ' })).map(([k, v]) => k + v.trim())": `["ab"]`,
	"[String(1), 'İ'.toLowerCase(), [1].filter(f)]":                             `["1" "?" [1 …]]`,
}

func TestValues(t *testing.T) {
	for code, want := range values {
		if got := show(lastValue(t, code)); got != want {
			t.Errorf("%s\n got %s\nwant %s", code, got, want)
		}
	}
}

func TestValuesThatExplodeAreUnknown(t *testing.T) {
	for _, step := range []string{"a%d + a%[1]d", "[a%d, a%[1]d]", "({ b: a%d, c: a%[1]d })", "[...a%d, ...a%[1]d, 1]", "() => [a%d(), a%[1]d()]"} {
		var code strings.Builder
		code.WriteString("const a0 = 'text';")
		for i := range 100 {
			fmt.Fprintf(&code, "const a%d = %s;", i+1, fmt.Sprintf(step, i))
		}
		for _, last := range []string{"a100", "a100()"} {
			if size := lastValue(t, code.String()+last).Size(); size > 2<<20 {
				t.Errorf("%s grew to %d", step, size)
			}
		}
	}
}

// Under the race detector this fails if evaluating writes to the parse, which many files may share.
func TestOneParseServesManyEvaluators(t *testing.T) {
	for code, want := range values {
		program, err := parse(code, js.Types)
		if err != nil {
			t.Fatal(err)
		}
		var group sync.WaitGroup
		for range 3 {
			group.Go(func() {
				evaluator := js.NewEvaluator(program, nil)
				if got := show(evaluator.Eval(program.Root.Body().Kids[0], evaluator.Top)); got != want {
					t.Errorf("%s\n got %s\nwant %s", code, got, want)
				}
			})
		}
		group.Wait()
	}
}
