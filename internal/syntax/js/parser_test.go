package js_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/js"
)

const tsx = js.Types | js.JSX

func parse(code string, dialect js.Dialect) (*js.Program, error) {
	return js.Parse(js.Source{File: &source.File{Text: code}, Span: source.Span{End: len(code)}, Directive: "toolform-"}, dialect)
}

func esbuildErrors(code string, dialect js.Dialect) []api.Message {
	loader := map[js.Dialect]api.Loader{js.Plain: api.LoaderJS, js.JSX: api.LoaderJSX, js.Types: api.LoaderTS, tsx: api.LoaderTSX}[dialect]
	return api.Transform(code, api.TransformOptions{Loader: loader}).Errors
}

// Each sample calls mark() once, after or inside what is hard to read. A parser
// that mistakes code for a string, a type or a regular expression loses the call.
var samples = map[js.Dialect][]string{
	js.Plain: {
		"#!/usr/bin/env node\nmark()",
		"a = b / c; mark(); d / e",
		"if (a) /['\"]/.test(b); mark()",
		"a = /[/]\\//gu.source / 2, mark(), 3 / 4",
		"a++ / mark() / 2",
		"x = `a${`b${{}.c}`}\\`${mark()}`",
		"a ? .5 : b?.[0]?.(1)?.c ?? mark()",
		"a >>>= b >= c >> 1; a **= 1e-3 + 0xE+1 + 1_0n + 1..toString(); mark()",
		"let as = 1, satisfies; for (let of of as) mark()",
		"a\n++\nb\nmark()",
		"x = () => {}\n(mark())",
		"function f() { return\nmark() }",
		"var async, of, get, let_; async = of; async(get); for (async of => 0;;) mark()",
		"x = async y => await y, async function* () { yield* mark(); yield /a/ }",
		"for (const [a, { b = 1, ...c }] of d) for (var e in f) for await (g of h) mark()",
		"x = { get, set: 1, async *[a]() {}, get b() {}, async: 2, static() {}, 'c'() {}, 1: mark() }",
		"class A extends (b ?? c) { static #a = 1; static { mark() } get; set\n x(y) {} static async *d() { #a in this } }",
		"a: for (;;) { do continue a; while (b) mark() }",
		"switch (a) { case b ? c : d: default: try { mark() } catch { } finally { } }",
		"import a, * as b from 'c'; import { 'd e' as f, as as as } from 'g' with { type: 'json' }; export * as h from 'i'; export { a as default }; mark()",
		"import('a').then(import.meta.b); function f() { new new.target; new a.b(mark()).c }",
		"{ using a = b; await using c = mark() }",
		"@a.b(1) class C { @d accessor e = mark() }",
		"var é\\u0061\\u{62} = 1\u2028\u00a0mark()",
		"<!-- old\nmark()\n--> older",
	},
	js.JSX: {
		"<a-b c:d='\\' e=\"\n\" {...f} g=<h/> // i\n /* j */ k>it's \"// /* {mark()} </a-b> / 2",
		"x = <><A.B.C/>{/* a */}{...b}{a < b ? <c/> : mark()}</>",
		"x = a <b> c; y = <a>= {mark()}</a>",
	},
	js.Types: {
		"const a = <T>(b: T): T => b, c = <any>d; mark()",
		"a < b || c > (mark())",
		"f<A<B<C>>, typeof d>(mark()); let e: F<G>= h",
		"a < b > c; x = f<string>; y = new Map<A, B>; a<<b; f<<T>() => T>(mark())",
		"x = a ? (b) : c => mark()",
		"x = a ? (b): c => d : mark()",
		"x = a ? (b as C) : (d?: E, ...f: G[]) => mark()",
		"x = a as B ? c! : d satisfies E[] | null; x = a as number < mark()",
		"type A<in out T = {}> = T extends (infer U extends string)[] ? `a${U}` : { [K in keyof T as `b${K}`]-?: T[K] }\nmark()",
		"type A = | (() => void) | (new <T>(a: T) => T) | (B)[] | import('c').D<-1> | unique symbol; mark()",
		"interface A<T> extends B<T>, C { (a: T): `}` } mark()",
		"function f(this: A, b?: B): asserts b is C; function f(): { a: 1 } { return mark() }",
		"abstract class A<T> extends B<T> implements C, D { [k: string]: any; declare readonly a?: T; b!: T; abstract c<U>(): void; constructor(private readonly d = mark(), f?) { super() } }",
		"declare module 'a' { const b: C; function d(): void } declare global { var e: F } namespace G.H { mark() }",
		"import type A from 'a'; import { type B, type as } from 'b'; import c = require('c'); export type { A }; export const enum D { E = 1 << 2, 'f' } mark()",
		"let type, declare, module, namespace; type = declare; module.exports = namespace; type\nmark()",
		"x = async <T,>(a: T): Promise<T> => mark()",
		"switch (a) { case (b): mark() }",
	},
	tsx: {
		"x = <T,>(a: T) => <A<T> b={a as T} />; y = <T extends B>() => mark()",
		"x = <T extends>a</T>; y = a ? (<b/>) : (c) => mark()",
	},
}

func TestReadsWhatEsbuildReads(t *testing.T) {
	for dialect, codes := range samples {
		for _, code := range codes {
			if errors := esbuildErrors(code, dialect); len(errors) > 0 {
				t.Errorf("esbuild refuses %q: %s", code, errors[0].Text)
			}
			program, err := parse(code, dialect)
			if err != nil {
				t.Errorf("%q: %v", code, err)
				continue
			}
			var calls []string
			program.Root.Walk(func(n *js.Node) bool {
				if n.CalleeName() == "mark" {
					calls = append(calls, program.File.Slice(n.Span))
				}
				return true
			})
			if len(calls) != 1 || calls[0] != "mark()" {
				t.Errorf("%q has the calls %q", code, calls)
			}
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for code, want := range map[string]string{
		"a\nb c":               `line 2: the script can't be parsed: found "c" where ";" should be`,
		"a\r\nf(1,\r\n":        `line 2: the script can't be parsed: it ends where ")" should be`,
		"\nx = 'a\n'":          "line 2: the script can't be parsed: this string is never closed",
		"\n\nx = `a${b}\n":     "line 3: the script can't be parsed: this template literal is never closed",
		"x = 1 /* a\n":         "line 1: the script can't be parsed: this comment is never closed",
		"x = /a\n/":            "line 1: the script can't be parsed: this regular expression is never closed",
		"x = <a>\n<input></a>": "line 2: the script can't be parsed: found </a> where </input> should be",
		"x = <a>\n":            "line 1: the script can't be parsed: <a> is never closed",
		"}":                    `line 1: the script can't be parsed: found "}" where a statement should be`,
	} {
		if _, err := parse(code, tsx); err == nil || err.Error() != want {
			t.Errorf("%q gave %v, want %s", code, err, want)
		}
		if len(esbuildErrors(code, tsx)) == 0 {
			t.Errorf("esbuild takes %q", code)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, unit := range []string{
		"(", "[", "{", "x={a:", "!", "a=>", "a=", "a?b:", "if(a)", "`${", "<a>", "<a b={", "new ", "a+", "a.", "a()", "a:", "class A extends ",
		"function f(){", "function f(a=", "x as A<", "x as `${", "export ", "declare ", "@a(", "a<", "a?(b):c=>",
	} {
		_, err := parse(strings.Repeat(unit, 3*js.MaxDepth)+"a", tsx)
		if err == nil {
			t.Errorf("%q repeated was taken", unit)
		}
	}
	nested := strings.Repeat("[", 2000) + strings.Repeat("]", 2000) + strings.Repeat("+a", 5000)
	if _, err := parse(nested, js.Plain); err != nil {
		t.Errorf("nesting within the limit: %v", err)
	}
}

func TestOnlyRealCommentsAreKept(t *testing.T) {
	code := "// toolform-a\nx = '// toolform-b' + /** toolform-c */ f<T /* toolform-d */>(<p>// toolform-e\n{/* toolform-f */}</p>) // other"
	program, err := parse(code, tsx)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, comment := range program.Comments {
		got = append(got, program.File.Slice(comment.Span)+"="+comment.Text)
	}
	want := "// toolform-a=toolform-a|/** toolform-c */=toolform-c |/* toolform-d */=toolform-d |/* toolform-f */=toolform-f "
	if strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

// FuzzParse requires every node to lie within its parent, and every expression to evaluate without a crash.
func FuzzParse(f *testing.F) {
	for dialect, codes := range samples {
		for _, code := range codes {
			f.Add(code, uint8(dialect))
		}
	}
	for code := range values {
		f.Add(code, uint8(js.Types))
	}
	f.Fuzz(func(t *testing.T, code string, dialect uint8) {
		program, err := parse(code, js.Dialect(dialect)&tsx)
		if err != nil {
			return
		}
		evaluator := js.NewEvaluator(program, nil)
		program.Root.Walk(func(n *js.Node) bool {
			if n.Span.Start < 0 || n.Span.Start > n.Span.End || n.Span.End > len(code) {
				t.Fatalf("a node of kind %d has the span %v", n.Kind, n.Span)
			}
			for _, kid := range n.Kids {
				if kid.Parent != n || kid.Kind != js.Empty && (kid.Span.Start < n.Span.Start || kid.Span.End > n.Span.End) {
					t.Fatalf("%v of kind %d is not within %v of kind %d", kid.Span, kid.Kind, n.Span, n.Kind)
				}
			}
			for _, run := range evaluator.Runs(n, func(*js.Env) js.Value { return js.Value{} }) {
				evaluator.Eval(n, run.Env)
			}
			return true
		})
	})
}

// TestPackages holds the parser against esbuild on every code file below a
// folder, such as a large node_modules.
func TestPackages(t *testing.T) {
	folder := os.Getenv("TOOLFORM_TEST_PACKAGES")
	if folder == "" {
		t.Skip("set TOOLFORM_TEST_PACKAGES to a folder of npm packages")
	}
	dialects := map[string]js.Dialect{
		".js": js.JSX, ".jsx": js.JSX, ".mjs": js.JSX, ".cjs": js.JSX, ".ts": js.Types, ".mts": js.Types, ".cts": js.Types, ".tsx": tsx,
	}
	files := 0
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		dialect, isCode := dialects[filepath.Ext(path)]
		if err != nil || !isCode || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		if _, refusal := parse(string(content), dialect); refusal != nil && len(esbuildErrors(string(content), dialect)) == 0 {
			t.Errorf("%s: %v", path, refusal)
		}
		files++
		return err
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
	t.Logf("read %d files", files)
}
