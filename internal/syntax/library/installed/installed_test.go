package installed_test

import (
	"testing"
	"testing/fstest"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/library/installed"
)

func TestTheVersionComesFromTheRangeAndTheLockFile(t *testing.T) {
	v := installed.V
	for _, test := range []struct {
		wanted, lockFile, lock string
		lowest, highest        installed.Version
	}{
		{"4.3.6", "", "", v(4, 3), v(4, 3)},
		{"~4.3.6", "", "", v(4, 3), v(4, 3)},
		{"^4.3.6-beta.1", "", "", v(4, 3), v(5, 0) - 1},
		{"^0.2.0", "", "", v(0, 2), v(0, 2)},
		{"4.x", "", "", v(4, 0), v(5, 0) - 1},
		{"^3.25 || ^4", "", "", v(3, 25), v(5, 0) - 1},
		{">=4.1", "", "", v(4, 1), installed.Any.Highest},
		{"latest", "", "", 0, installed.Any.Highest},
		{"^4.1.0", "package-lock.json", `{"node_modules/@a/zod": {"version": "4.9.0"}, "node_modules/zod": {"version": "4.3.6"},
			"node_modules/b/node_modules/zod": {"version": "3.25.0"}}`, v(4, 3), v(4, 3)},
		{"latest", "pnpm-lock.yaml", "packages:\n  zod@4.4.3:\n    resolution: {}\n  my-zod@1.0.0:\n", v(4, 4), v(4, 4)},
		{"^4.1.0", "yarn.lock", "\nzod@^4.1.0:\n  version \"4.4.3\"\n", v(4, 4), v(4, 4)},
		{"^4.1.0", "yarn.lock", "\n\"zod@npm:^4.1.0\":\n  version: 4.4.3\n", v(4, 4), v(4, 4)},
		{"^4.1.0", "bun.lock", `"zod": ["zod@4.2.1", ""], "a/zod": ["zod@4.4.0", ""]`, v(4, 2), v(4, 4)},
		{"^4.1.0", "bun.lock", `"zod": ["zod@3.2.1", ""]`, v(4, 1), v(5, 0) - 1},
	} {
		files := fstest.MapFS{"app/package.json": {Data: []byte(`{"dependencies": {"zod": "` + test.wanted + `"}}`)}}
		if test.lockFile != "" {
			files[test.lockFile] = &fstest.MapFile{Data: []byte(test.lock)}
		}
		got := installed.Of(new(source.File).Join(files, "app/src/a.js"), "app/src/a.js", "zod")
		if want := (installed.Range{Lowest: test.lowest, Highest: test.highest}); got != want {
			t.Errorf("%s with %s: got %v, want %v", test.wanted, test.lock, got, want)
		}
	}
}
