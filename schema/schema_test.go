package schema_test

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"github.com/toolform/toolform/schema"
)

func TestFormatWritesAsJavaScriptDoes(t *testing.T) {
	for want, value := range map[string]schema.Value{
		`1e+21`:                            schema.Number(1e21),
		`100000000000000000000`:            schema.Number(1e20),
		`1e-7`:                             schema.Number(1e-7),
		`0.000001`:                         schema.Number(1e-6),
		`0`:                                schema.Number(math.Copysign(0, -1)),
		`"<a>&\"\\\b\t\n\u000b\f\r\u001b"`: schema.String("<a>&\"\\\b\t\n\v\f\r\x1b"),
		`[true,null,{}]`:                   schema.Array{schema.Bool(true), schema.Null{}, schema.Object{}},
	} {
		if got := schema.Format(value); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestParseKeepsKeyOrder(t *testing.T) {
	value, err := schema.Parse([]byte(`{"z": 1, "a": {"y": [], "b": null}, "z": 2}`))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := schema.Format(value), `{"z":2,"a":{"y":[],"b":null}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestParseRefusesWhatIsNotOneValue(t *testing.T) {
	for _, text := range []string{``, `{`, `{} {}`, `{"a"}`, `1e999`} {
		if value, err := schema.Parse([]byte(text)); err == nil {
			t.Errorf("%q gave %s", text, schema.Format(value))
		}
	}
	if err := json.Unmarshal([]byte(`[]`), new(schema.Object)); err == nil {
		t.Error("an array was read as an object")
	}
}

func TestEqualMindsKeyOrderAndKind(t *testing.T) {
	one, two := schema.Number(1), schema.String("1")
	a := schema.Object{}.With("a", one).With("b", schema.Array{two})
	if !schema.Equal(a, schema.Object{}.With("a", one).With("b", schema.Array{two})) {
		t.Error("equal objects differ")
	}
	for _, other := range []schema.Value{schema.Object{}.With("b", schema.Array{two}).With("a", one), schema.Array{}, one, nil} {
		if schema.Equal(a, other) || schema.Equal(other, a) {
			t.Errorf("%v equals %v", a, other)
		}
	}
}

func ExampleParse() {
	value, _ := schema.Parse([]byte(`{"type": "number", "minimum": 1, "multipleOf": 0.5}`))
	property, _ := value.(schema.Object)
	step, _ := property.Number("multipleOf")
	fmt.Println(property.Text("type"), step)
	fmt.Println(schema.Format(property))
	// Output:
	// number 0.5
	// {"type":"number","minimum":1,"multipleOf":0.5}
}
