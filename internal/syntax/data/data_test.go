package data_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/data"
)

func show(value dom.Value) string {
	var parts []string
	for _, item := range value.Items {
		parts = append(parts, show(item))
	}
	for _, field := range value.Fields {
		parts = append(parts, field.Key+":"+show(value.Get(field.Key)))
	}
	switch value.Type {
	case dom.UnknownType:
		return "?"
	case dom.StringType:
		return strconv.Quote(value.Text)
	case dom.ArrayType:
		return "[" + strings.Join(parts, " ") + "]"
	case dom.ObjectType:
		return "{" + strings.Join(parts, " ") + "}"
	default:
		return value.Text
	}
}

func TestParse(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := range 60 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	const deep = 4 << 20
	for _, test := range []struct{ format, text, want string }{
		{"json", `{"b": 1.50, "a": [true, null, "x"], "b": 1e3}`, `{b:1000 a:[true null "x"]}`},
		{"json", "{ // note\n\"url\": \"a//b\", /* c */ \"l\": [1,], }", `{url:"a//b" l:[1]}`},
		{"json", `{"a": 1} x`, "?"},
		{"json", "", "?"},
		{"json", strings.Repeat("[", 500) + strings.Repeat("]", 500), "?"},
		{"yaml", "b: 0x10\na: [x, '1', ~, True, 0.5]", `{b:16 a:["x" "1" null true 0.5]}`},
		{"yaml", "a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}\nc: {<<: [*a], x: 4}", `{a:{x:1 y:2} b:{y:3 x:1} c:{x:4 y:2}}`},
		{"yaml", "no: [No, 'no', 010, 10:30, 2020-01-02, .inf, !x y, 10]", `{no:[? "no" ? ? ? ? ? 10]}`},
		{"yaml", "", "null"},
		{"yaml", "a: [", "?"},
		{"yaml", "a: &a [*a]", "?"},
		{"yaml", bomb, "?"},
		{"yaml", strings.Repeat("[", deep), "?"},
		{"toml", "z = 1_000\nd = 2020-01-02\n[b.c]\nx.y = [1, {k = 'v'}]\n[a]", `{z:1000 d:? b:{c:{x:{y:[1 {k:"v"}]}}} a:{}}`},
		{"toml", "[[m]]\nn = 1\n[[m]]\nn = 2\n[m.p]\nq = false", `{m:[{n:1} {n:2 p:{q:false}}]}`},
		{"toml", "a = 1\na = 2", "?"},
		{"toml", "a = 1\n[a.b]", "?"},
		{"toml", "a = " + strings.Repeat("[", deep), "?"},
		{"toml", strings.Repeat("a.", 1000) + "a = 1", "?"},
		{"xml", "1", "?"},
	} {
		if got := show(data.Parse(test.format, test.text)); got != test.want {
			t.Errorf("%s %.60q: got %.200s, want %s", test.format, test.text, got, test.want)
		}
	}
}

func TestReadNotesTheFileForEachPage(t *testing.T) {
	tree := &source.Tree{FS: fstest.MapFS{"a.yml": {Data: []byte("a: 1")}}}
	for range 2 {
		project := &source.Project{Tree: tree}
		if got := show(data.Read(project, "a.yml")); got != "{a:1}" || !project.Read["a.yml"] {
			t.Errorf("got %s, having read %v", got, project.Read)
		}
		if data.Read(project, "b.yml").Known() || data.Read(nil, "a.yml").Known() {
			t.Error("a missing file has a value")
		}
	}
}
