package live

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/browser"
	"github.com/toolform/toolform/schema"
)

func object(t *testing.T, text string) schema.Object {
	t.Helper()
	var parsed schema.Object
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed
}

const toolSchema = `{"type": "object", "required": ["n"], "properties": {
	"n": {"type": "number", "minimum": 0, "maximum": 1, "multipleOf": 0.1},
	"text": {"type": "string", "pattern": "yes"},
	"none": {"type": "string", "anyOf": [], "enum": []},
	"anyOf": {"type": "number", "multipleOf": 0},
	"box": {"type": "boolean"},
	"list": {"type": "array", "items": {"type": "string", "enum": ["a", "b"]}, "uniqueItems": true}}}`

func TestCheckArguments(t *testing.T) {
	for arguments, want := range map[string]string{
		`{"n": 0.3, "text": "yes", "box": false, "list": ["b", "a"], "anyOf": 1.5}`: "",
		`{"other": 1}`:                 ":additionalProperties :required ",
		`{"n": "1"}`:                   "n:type ",
		`{"n": -0.1}`:                  "n:minimum ",
		`{"n": 1e21}`:                  "n:maximum ",
		`{"n": 1e-7}`:                  "n:multipleOf ",
		`{"n": 0, "text": "no"}`:       "text:pattern ",
		`{"n": 0, "none": ""}`:         "none:enum ",
		`{"n": 0, "list": ["a", "a"]}`: "list:uniqueItems ",
		`{"n": 0, "list": ["c"]}`:      "list:enum ",
	} {
		violations, err := checkArguments(object(t, toolSchema), object(t, arguments), func(pattern, text string) (bool, error) { return pattern == text, nil })
		var got strings.Builder
		for _, violation := range violations {
			got.WriteString(violation.Parameter + ":" + violation.Keyword + " ")
		}
		if err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v; want %s", arguments, violations, err, want)
		}
	}
}

func TestChanges(t *testing.T) {
	controls := []browser.Control{
		{Name: " n ", Values: []string{"0.5"}}, {Name: "text", Values: []string{"ab"}}, {Name: "none"},
		{Name: "box", Values: []string{"on"}}, {Name: "list", Values: []string{"a"}}, {Name: "list", Values: []string{"b"}},
	}
	for arguments, want := range map[string]string{
		`{"n": 0.50, "text": "ab", "box": true, "list": ["b", "a"]}`: `[]`,
		`{"n": 0.5000001, "text": "a\nb"}`:                           "[{n 0.5000001 0.5} {text a\nb ab}]",
		`{"none": "disabled", "box": false, "list": ["a"]}`:          `[{none disabled []} {box false on} {list [a] [a b]}]`,
	} {
		if got := fmt.Sprint(changesOf(object(t, toolSchema), object(t, arguments), controls)); got != want {
			t.Errorf("%s: got %s, want %s", arguments, got, want)
		}
	}
}

func TestDetails(t *testing.T) {
	for _, c := range [][3]string{
		{`{"a": {"b": 1, "c d": 2}}`, `{"a": {"b": 2, "e": 3}}`, `[{a.b 1 2} {a["c d"] 2 <nil>} {a.e <nil> 3}]`},
		{`{"a": {"b": 1, "c": 2}}`, `{"a": {"c": 2, "b": 1}}`, `[{a (order) [b c] [c b]}]`},
		{`{"anyOf": [1], "enum": [1]}`, `{"anyOf": [2], "enum": [2]}`, `[{enum [1] [2]}]`},
		{`{"anyOf": [1], "enum": [1]}`, `{"anyOf": [2], "enum": [1]}`, `[{anyOf [1] [2]}]`},
	} {
		if got := fmt.Sprint(appendDetails(nil, "", object(t, c[0]), object(t, c[1]))); got != c[2] {
			t.Errorf("%s and %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}
