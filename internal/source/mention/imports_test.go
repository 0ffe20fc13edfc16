package mention

import (
	"slices"
	"testing"
)

func TestChangedImports(t *testing.T) {
	const imports = "import cfg, {\r\n  A, // the first\r\n  B as b,\r\n  type T,\r\n} from '../lib/config.ts';\r\nimport * as all from \"@/data/index.js\"\n"
	for code, want := range map[string][]string{
		"A.push(1)":                           {"A"},
		"A\n  .sort()":                        {"A"},
		"b.x[key(1)].y = 1":                   {"B"},
		"A.find((a) => a.id === 1)!.max += 1": {"A"},
		"cfg?.list.splice(0); delete all.X.y": {"config", "data"},
		"Object.assign(cfg, more)":            {"config"},
		"class C extends b {}":                {"B"},
		"[...A].sort(); A[0] === 1; b.x == 2": nil,
		"AB.push(1); x.A.push(1); f(A)":       nil,
		"const f = A => 1; <X b={b} />":       nil,
		"Object.assign({}, cfg)":              nil,
	} {
		content := []byte(imports + code)
		if got := ChangedImports(content); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
		if got := ChangesImport(content, "A"); got != slices.Contains(want, "A") {
			t.Errorf("%q: got %v for A", code, got)
		}
	}
}

func TestImportsThatAreCutShort(t *testing.T) {
	const whole = "import a, { b as c } from './d'; import 'e'; a.x = c["
	for end := range len("import a, { b as c } from './d'; import 'e'; a.x") {
		if got := ChangedImports([]byte(whole[:end])); got != nil {
			t.Errorf("%q: got %q", whole[:end], got)
		}
	}
}
