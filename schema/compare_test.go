package schema_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xeipuuv/gojsonschema"

	"github.com/toolform/toolform/schema"
)

func objectOf(t *testing.T, text string) schema.Object {
	t.Helper()
	var object schema.Object
	if err := object.UnmarshalJSON([]byte(text)); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return object
}

// described writes the changes with "!" before each that breaks.
func described(changes []schema.Change) string {
	var lines []string
	for _, change := range changes {
		line := strings.TrimSpace(change.Path.String() + " " + change.Text)
		if change.Breaking {
			line = "!" + line
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestCompare(t *testing.T) {
	const tree = `{"properties":{"n":{"$ref":"#/$defs/n"}},"$defs":{"n":{"properties":{"v":{"type":"%s"},"kids":{"items":{"$ref":"#/$defs/n"}}}}}}`
	for _, c := range [][3]string{
		{`{"properties":{"a":{},"b":{"enum":[1,2]}},"required":["a","b"]}`, `{"required":["b","a"],"properties":{"b":{"enum":[2,1]},"a":{}}}`, ``},
		{`{"description":"Your\n    name"}`, `{"description":"Your name"}`, ``},
		{`{"properties":{"a":{}},"required":["a"]}`, `{"properties":{"b":{},"c":{}},"required":["c"]}`, `!a removed; b added; !c added, and required`},
		{`{"properties":{"a":{},"b":{}},"required":["a"]}`, `{"properties":{"a":{},"b":{}},"required":["b","x"]}`, `a no longer required; !b now required; !x now required`},
		{`{"type":"string","pattern":"a"}`, `{"type":"number","minimum":1}`, `!type changed from string to number`},
		{`{"type":"integer"}`, `{"type":["number","null"]}`, `type changed from integer to null or number`},
		{`{"type":"number"}`, `{"type":"integer"}`, `!type changed from number to integer`},
		{`{"enum":["a"]}`, `{"type":"string","const":"a"}`, ``},
		{`{"enum":["a","b"]}`, `{"oneOf":[{"const":"b"},{"const":"c"}]}`, `!choices removed: "a"; choices added: "c"`},
		{`{"anyOf":[{"const":"a","title":"A"}],"enum":["a"]}`, `{"anyOf":[{"const":"a","title":"Ah"}],"enum":["a"]}`, `choices retitled: "a"`},
		{`{"type":"string"}`, `{"type":"string","anyOf":[],"enum":[]}`, `!now limited to an empty list of choices`},
		{`{"type":"string","enum":["a"]}`, `{"type":"string"}`, `no longer limited to a list of choices`},
		{`{"minimum":1,"maximum":5}`, `{"minimum":0,"maximum":4}`, `minimum changed from 1 to 0; !maximum changed from 5 to 4`},
		{`{"exclusiveMinimum":0}`, `{"minimum":0}`, `minimum added: 0; exclusiveMinimum removed (was 0)`},
		{`{"maximum":5}`, `{"maximum":5,"exclusiveMaximum":true}`, `!exclusiveMaximum added: true`},
		{`{}`, `{"minLength":0,"maxLength":9}`, `minLength added: 0; !maxLength added: 9`},
		{`{"multipleOf":0.3}`, `{"multipleOf":0.1}`, `multipleOf changed from 0.3 to 0.1`},
		{`{"multipleOf":0.1}`, `{"multipleOf":0}`, `!multipleOf changed from 0.1 to 0`},
		{`{"type":"integer"}`, `{"type":"integer","multipleOf":1}`, `multipleOf added: 1`},
		{`{"format":"date"}`, `{"pattern":"a+"}`, `format removed (was "date"); !pattern added: "a+"`},
		{`{"x-note":1}`, `{"default":2}`, `default added: 2; x-note removed (was 1)`},
		{`{"properties":{"g":{"items":{"properties":{"n":{}}}}}}`, `{"properties":{"g":{"items":{"properties":{}}}}}`, `!g[].n removed`},
		{`{}`, `{"additionalProperties":false}`, `!* no longer allowed`},
		{`{"properties":{"a":false}}`, `{"properties":{"a":true}}`, `a now allowed`},
		{`{"type":"string","title":"T"}`, `{"anyOf":[{"type":"string"},{"type":"null"}],"title":"T"}`, `now also takes {"type":"null"}`},
		{`{"anyOf":[{"type":"null"},{"type":"string"}]}`, `{"type":"string","maxLength":2}`, `!no longer takes {"type":"null"}; !maxLength added: 2`},
		{`{"type":"object"}`, `{"type":"object","anyOf":[{"required":["a"]}]}`, `!anyOf added: [{"required":["a"]}]`},
		{`{"allOf":[{"minimum":2}]}`, `{"allOf":[{"minimum":1}]}`, `minimum changed from 2 to 1`},
		{fmt.Sprintf(tree, "string"), fmt.Sprintf(tree, "string"), ``},
		{fmt.Sprintf(tree, "string"), fmt.Sprintf(tree, "number"), `!n.v type changed from string to number`},
		{`{"properties":{"a":{"type":"string"}}}`, `{"properties":{"a":{"$ref":"#/$defs/a~1b"}},"$defs":{"a/b":{"type":"string"}}}`, ``},
		{`{"anyOf":[{"$ref":"#"},{"type":"null"}]}`, `{"anyOf":[{"type":"null"},{"$ref":"#"}]}`, ``},
		{`{"$ref":"a.json"}`, `{"$ref":"b.json"}`, `!$ref changed from "a.json" to "b.json"`},
		{`{"properties":7,"required":[1],"type":{}}`, `{"properties":[],"enum":"x"}`, ``},
	} {
		if got := described(schema.Compare(objectOf(t, c[0]), objectOf(t, c[1]))); got != c[2] {
			t.Errorf("%s to %s:\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

func TestCompareShowsWhereLongTextsDiffer(t *testing.T) {
	long := strings.Repeat("é", 500)
	got := described(schema.Compare(objectOf(t, `{"title":"`+long+`cat"}`), objectOf(t, `{"title":"`+long+`dog"}`)))
	if !strings.Contains(got, `cat"`) || !strings.Contains(got, `dog"`) || len(got) > 300 {
		t.Error(got)
	}
}

func TestCompareFollowsSharedDefinitionsOnce(t *testing.T) {
	doubling := func(leaf string) schema.Object {
		var defs strings.Builder
		for i := range 60 {
			fmt.Fprintf(&defs, `"%d":{"properties":{"a":{"$ref":"#/$defs/%d"},"b":{"$ref":"#/$defs/%[2]d"}}},`, i, i+1)
		}
		return objectOf(t, `{"$ref":"#/$defs/0","$defs":{`+defs.String()+`"60":{"type":"`+leaf+`"}}}`)
	}
	if changes := schema.Compare(doubling("string"), doubling("number")); len(changes) != 61 {
		t.Errorf("%d changes, want 61", len(changes))
	}
}

// An independent validator must accept, after changes that aren't called breaking, all that it accepted before.
func TestCompatibleChangesRefuseNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pool := [][]string{
		{`"type":"number"`, `"type":"integer"`, `"type":"string"`, `"type":["string","number"]`, `"type":"array"`},
		{`"enum":[1,2]`, `"enum":[1,2,"a"]`, `"const":2`, `"enum":[0.5,3]`},
		{`"minimum":1`, `"minimum":2`, `"exclusiveMinimum":1`},
		{`"maximum":2`, `"maximum":3`, `"exclusiveMaximum":2`},
		{`"multipleOf":2`, `"multipleOf":1`, `"multipleOf":0.5`},
		{`"minLength":1`, `"maxLength":1`, `"pattern":"^a"`},
		{`"items":{"type":"number"}`, `"items":{"type":"integer"}`, `"uniqueItems":true`},
		{`"anyOf":[{"type":"string"},{"minimum":2}]`, `"anyOf":[{"type":"string"},{"type":"number"}]`, `"anyOf":[{"const":1},{"const":"a"}]`},
	}
	generate := func() string {
		var keywords []string
		for _, options := range pool {
			if random.IntN(4) == 0 {
				keywords = append(keywords, options[random.IntN(len(options))])
			}
		}
		return "{" + strings.Join(keywords, ",") + "}"
	}
	accepts := func(text, input string) bool {
		result, err := gojsonschema.Validate(gojsonschema.NewStringLoader(text), gojsonschema.NewStringLoader(input))
		if err != nil {
			t.Fatal(err)
		}
		return result.Valid()
	}
	compatible := 0
	for range 3000 {
		before, after := generate(), generate()
		if slices.ContainsFunc(schema.Compare(objectOf(t, before), objectOf(t, after)), func(c schema.Change) bool { return c.Breaking }) {
			continue
		}
		compatible++
		for input := range strings.FieldsSeq(`0 0.5 1 1.5 2 3 4 "" "a" "bb" [1,1] [0.5] ["a"] null`) {
			if accepts(before, input) && !accepts(after, input) {
				t.Errorf("%s to %s is called compatible, and refuses %s", before, after, input)
			}
		}
	}
	if compatible < 300 {
		t.Errorf("only %d compatible pairs were tried", compatible)
	}
}

func ExampleCompare() {
	var before, after schema.Object
	_ = before.UnmarshalJSON([]byte(`{"properties":{"guests":{"type":"number","maximum":12}}}`))
	_ = after.UnmarshalJSON([]byte(`{"properties":{"guests":{"type":"number","maximum":8}}}`))
	for _, change := range schema.Compare(before, after) {
		fmt.Println(change.Path, change.Text, change.Breaking)
	}
	// Output: guests maximum changed from 12 to 8 true
}
