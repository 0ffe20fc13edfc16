package js_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/syntax/js"
	"github.com/toolform/toolform/schema"
)

var programCount = flag.Int("programs", 3000, "how many programs to compare with Node")

// grammar has the ways to write a text (S), a test (B), a record (R), a list of records (L) and a statement (X). $s, $r and $l
// are variables of those types. The first way of each ends the recursion. Nothing is known of the globals u and w.
var grammar = map[byte][]string{
	'S': {
		`"a"`, `"b c"`, `""`, `$s`, `($S + $S)`, "`${$S}_x`", `($B ? $S : $S)`, `$R.name`, `($R.note ?? "none")`, `($S || "d")`, `$S.toUpperCase()`,
		`$S.slice(1)`, `$S.slice(-2, 5)`, `$S.charAt(0)`, `$S.replace("b", "z")`, `$S.split(" ").join("-")`, `(typeof $R.note)`, `String(({ a: $S, "b c": $S })[$S])`,
		`$L.map((t) => t.name).join()`, `Object.keys($R).join()`, `String($L.length)`, `String($L.find((t) => t.name === $S)?.name)`, `pick($S)`,
		`$L.reduce((all, t) => all + t.name, "")`, `new Box($S).kind`, `new Box($S).name`, `new Crate($R).label()`, `new Crate($R).kind`, `new Crate($R).item.name`, `shelf.first()`, `String($B)`,
	},
	'B': {
		`u`, `w`, `true`, `false`, `!$B`, `($S === $S)`, `($R.note == null)`, `("note" in $R)`, `$L.some((t) => t.name === "a")`,
		`$L.every((t) => t.note)`, `["a", "b"].includes($S)`, `$S.startsWith("b")`, `($B && $B)`,
	},
	'R': {
		`({ name: "a" })`, `({ name: $S, note: $S })`, `$r`, `$r`, `({ ...$R, name: $S })`, `({ name: "b", ...$R })`, `({ name: $S, ...($B && { note: $S }) })`,
		`({ ...$R, ...($B ? { note: "n" } : { other: "o" }) })`, `($B ? $R : $R)`, `Object.assign({}, $R, $R)`, `rename($R)`, `same($R)`, `copy($R)`,
		`(({ note, ...rest }) => rest)($R)`, `Object.fromEntries(Object.entries($R))`, `($L[0] ?? { name: "z" })`, `({ name: "in", inner: $R }).inner`,
		`({ name: $S, inner: $R })`, `({ name: $S, inner: $R })`,
	},
	'L': {
		`[{ name: "c" }]`, `[]`, `$l`, `$l`, `[$R, $R]`, `[...$L, $R]`, `[...($B ? $L : []), $R]`, `($B ? $L : $L)`, `$L.filter((t) => $B)`,
		`[$R, $B && $R].filter(Boolean)`, `$L.map((t) => ({ ...t, note: $S }))`, `$L.concat($L, $R)`, `$L.slice(1)`, `[$L, $R].flat()`,
		`$L.flatMap((t) => [t, $R])`, `((...all) => all)($R, $R)`, `Object.values({ b: $R, a: $R })`, `$L.map(rename)`, `Array.from($L)`,
		`(() => { if ($B) return $L; return [] })()`, `Array.from(m.values())`, `[...m].map(([name, t]) => ({ ...t, name }))`, `(({ a: $L, true: $L })[$B] ?? [])`,
	},
	'X': {
		`$r.note = $S;`, `$l.push($R);`, `$l.push(...$L);`, `$s = $S;`, `$s += $S;`, `$l = $L;`, `$r = $R;`, `if ($B) { $X }`, `if ($B) { $X } else { $X }`,
		`for (const t of $L) { $l = [...$l, t]; }`, `for (const t of [...$L]) { $r[t.name] = $S; }`, `$L.forEach((t) => { t.note = "set"; });`,
		`$L.slice().forEach((t) => { $l.push({ name: t.name }); });`, `rename($R);`, `delete $r.note;`, `$l.pop();`, `$l.reverse();`,
		`switch ($S) { case "a": $X break; case "b c": $X default: $X }`, `try { $X } catch {}`, `(() => { $X })();`, `later.push(() => { $X });`,
		`new Crate($R).spoil();`, `shelf.items[0].name = $S;`, `rename(shelf.items[0]);`, `m.set($S, $R);`, `Object.assign($r, { note: "more" });`, `for (let i = 0; i < two.length; i++) { $s += two[i]; }`,
		`{ const t = $R; t.name = $S; }`, `rename($r.inner ?? {});`, `rename($l[0] ?? {});`, `$l.length = 0;`, `$l[0] = $R;`, `grow($L);`, `for (const k in $R) { $s += k; }`,
	},
}

const preamble = `const later = [], m = new Map(), two = ["x", "y"];
function rename(t) { t.name = "renamed"; return t }
function grow(list) { list.push({ name: "grown" }) }
const same = (t) => t, copy = (t) => ({ ...t });
function pick(key) { switch (key) { case "a": return "first"; case "": throw 1; } if (key === "b c") return "second"; return key }
class Box { kind = "box"; name = "unset"; constructor(name) { this.name = name } label() { return this.kind + this.name } }
class Crate extends Box { kind = "crate"; constructor(item) { super("the " + item.name); this.item = item } spoil() { this.item.note = "spoilt" } }
const shelf = { items: [{ name: "top" }], first() { return this.items[0].name } };
`

var placeholder = regexp.MustCompile(`\$[SBRLXsrl]\b`)

// generate returns a program whose last statement is an expression.
func generate(random *rand.Rand) string {
	declared := 0
	var expand func(text string, depth int) string
	expand = func(text string, depth int) string {
		return placeholder.ReplaceAllStringFunc(text, func(found string) string {
			ways := grammar[found[1]]
			switch {
			case ways == nil && declared == 0:
				return grammar[found[1]-'a'+'A'][0]
			case ways == nil:
				return fmt.Sprint(found[1:], random.IntN(declared))
			case depth == 0:
				ways = ways[:4]
			}
			return expand(ways[random.IntN(len(ways))], max(depth-1, 0))
		})
	}
	code := preamble
	for range 1 + random.IntN(2) {
		code += expand(fmt.Sprintf("let s%d = $S, r%[1]d = $R, l%[1]d = $L;\n", declared), 1)
		declared++
		for range random.IntN(3) {
			code += expand("$X\n", 1+random.IntN(2))
		}
	}
	return code + "later.forEach((run) => run());\n" + expand([]string{"$S", "$R", "$L", "$r", "$l"}[random.IntN(5)], 2)
}

// runInNode returns the JSON of each program's value for each u and w, but for the runs that throw.
func runInNode(t *testing.T, programs []string) (results [][]string) {
	t.Helper()
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("Node isn't installed")
	}
	input, err := json.Marshal(programs)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), node, "-e", `
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map((code) => [0, 1, 2, 3].flatMap((n) => {
  try { return JSON.stringify(new Function("u", "w", "code", "return eval(code)")(n > 1, n % 2 > 0, code)) ?? [] } catch { return [] }
}))))`)
	command.Stdin = bytes.NewReader(input)
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &results)
	}
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// allows reports whether all that is known of a value holds of one that a run gave.
func allows(known js.Value, actual schema.Value) bool {
	switch known.Type {
	case dom.UnknownType:
		return true
	case dom.SomeStringType:
		_, isText := actual.(schema.String)
		return isText
	case dom.StringType:
		return actual == schema.String(known.Text)
	case dom.UndefinedType:
		return actual == nil || actual == schema.Null{}
	case dom.ObjectType:
		object, isObject := actual.(schema.Object)
		return isObject && !slices.ContainsFunc(known.Fields, func(field js.Field) bool {
			got := object.Get(field.Key)
			return !allows(field.Value, got) || field.Optional != nil && got != nil && !allows(*field.Optional, got)
		}) && !slices.ContainsFunc(object, func(member schema.Member) bool { return known.IsListed() && known.Field(member.Key) == nil })
	case dom.ArrayType:
		list, isList := actual.(schema.Array)
		if known.Open == nil {
			return isList && slices.EqualFunc(known.Items, list, allows)
		}
		isListed := func(item schema.Value) bool {
			return slices.ContainsFunc(known.Items, func(listed js.Value) bool { return allows(listed, item) })
		}
		isThere := func(listed js.Value) bool {
			return listed.Optional || slices.ContainsFunc(list, func(item schema.Value) bool { return allows(listed, item) })
		}
		return isList && !slices.ContainsFunc(known.Items, func(listed js.Value) bool { return !isThere(listed) }) &&
			(!known.Bounded || !slices.ContainsFunc(list, func(item schema.Value) bool { return !isListed(item) }))
	default:
		return schema.Format(actual) == known.Text
	}
}

func TestWhatIsKnownIsWhatNodeComputes(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 0))
	programs := make([]string, *programCount)
	for i := range programs {
		programs[i] = generate(random)
	}
	known := 0
	var faults []string
	for i, results := range runInNode(t, programs) {
		program, err := parse(programs[i], js.Plain)
		if err != nil {
			t.Fatal(err)
		}
		e := js.NewEvaluator(program, nil)
		value := e.Eval(program.Root.Body().Kids[0], e.Top)
		if list := e.Items(value); list.Known() && len(results) > 0 && results[0][0] == '[' {
			value = list
		}
		if value.Known() {
			known++
		}
		for _, result := range results {
			actual, err := schema.Parse([]byte(result))
			if err != nil {
				t.Fatal(err)
			}
			if !allows(value, actual) {
				faults = append(faults, fmt.Sprintf("%s\n got %s\nNode %s", strings.TrimPrefix(programs[i], preamble), show(value), result))
				break
			}
		}
	}
	slices.SortFunc(faults, func(a, b string) int { return len(a) - len(b) })
	if len(faults) > 0 {
		t.Errorf("%d programs differ. The shortest:\n\n%s", len(faults), strings.Join(faults[:min(len(faults), 12)], "\n\n"))
	}
	if known < len(programs)/3 {
		t.Errorf("only %d of %d values are known, so little was compared", known, len(programs))
	}
}
