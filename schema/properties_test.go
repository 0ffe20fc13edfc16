package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolform/toolform/schema"
)

// outline lists each property as its path and type, with "!" if it is required.
func outline(properties []schema.Property) (lines []string) {
	for _, p := range properties {
		line := p.Path.String() + ":" + p.Schema.Text("type")
		if p.Required {
			line += "!"
		}
		lines = append(append(lines, line), outline(p.Nested)...)
	}
	return lines
}

func propertiesOf(t *testing.T, text string) []schema.Property {
	t.Helper()
	var root schema.Object
	if err := root.UnmarshalJSON([]byte(strings.ReplaceAll(text, "'", `"`))); err != nil {
		t.Fatal(err)
	}
	before := schema.Format(root)
	properties := schema.Properties(root)
	if schema.Format(root) != before {
		t.Errorf("the schema was changed to %s", schema.Format(root))
	}
	return properties
}

func TestProperties(t *testing.T) {
	const person = `'$defs':{'p':{'type':'object','properties':{'age':{'type':'integer'}},'required':['age']}}`
	for _, c := range []struct{ name, schema, want string }{
		{"plain", `{'properties':{'a':{'type':'string'},'b':true},'required':['a','z']}`, "a:string! b:"},
		{"lists", `{'properties':{'a':{'type':'array','items':{'items':{'properties':{'b':{}},'required':['b']}}}}}`, "a:array a[][].b:!"},
		{"reference", `{'properties':{'a':{'$ref':'#/$defs/p'},'b':{'items':{'$ref':'#/$defs/p'}}},` + person + `}`,
			"a:object a.age:integer! b: b[].age:integer!"},
		{"reference at the root", `{'$ref':'#/$defs/p',` + person + `}`, "age:integer!"},
		{"broken and remote references", `{'properties':{'a':{'$ref':'#/none'},'b':{'$ref':'https://example.com/p'}}}`, "a: b:"},
		{"cycle", `{'properties':{'self':{'$ref':'#'},'a':{'$ref':'#/$defs/n'}},'$defs':{'n':{'properties':{'next':{'$ref':'#/$defs/n'}}}}}`,
			"self: a: a.next:"},
		{"allOf", `{'allOf':[{'properties':{'a':{'properties':{'x':{}}}}},{'properties':{'a':{'type':'object','properties':{'y':{}}}}},{'required':['a']}]}`,
			"a:object! a.x: a.y:"},
		{"union", `{'anyOf':[{'properties':{'a':{},'b':{}},'required':['a','b']},{'properties':{'a':{},'c':{}},'required':['a','c']}]}`, "a:! b: c:"},
		{"nullable", `{'properties':{'a':{'anyOf':[{'$ref':'#/$defs/p'},{'type':'null'}]}},` + person + `}`, "a:object a.age:integer!"},
		{"union of types", `{'properties':{'a':{'oneOf':[{'type':'string'},{'type':'number'}]}}}`, "a:"},
		{"a value or some constants", `{'properties':{'a':{'oneOf':[{'type':'number'},{'const':'all'}]}}}`, "a:"},
	} {
		if got := strings.Join(outline(propertiesOf(t, c.schema)), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestDefinitionsThatMultiplyAreEachStillListed(t *testing.T) {
	var definitions strings.Builder
	for i := range 50 {
		fmt.Fprintf(&definitions, `'d%d':{'properties':{'l':{'$ref':'#/$defs/d%d'},'r':{'$ref':'#/$defs/d%[2]d'}}},`, i, i+1)
	}
	lines := outline(propertiesOf(t, `{'properties':{'a':{'$ref':'#/$defs/d0'},'z':{'$ref':'#/$defs/last'}},'$defs':{`+
		definitions.String()+`'last':{'properties':{'ssn':{}}}}}`))
	if len(lines) > 20_000 || lines[len(lines)-1] != "z.ssn:" {
		t.Errorf("got %d properties, the last of them %q", len(lines), lines[len(lines)-1])
	}
}
