package jsonschema_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/support/jsonschema"
	"github.com/toolform/toolform/schema"
)

func object(t *testing.T, text string) (parsed schema.Object) {
	t.Helper()
	if err := parsed.UnmarshalJSON([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return parsed
}

func places(faults []jsonschema.Fault) string {
	var all []string
	for _, fault := range faults {
		all = append(all, "/"+strings.Join(fault.Path, "/")+" "+fault.Keyword)
	}
	return strings.Join(all, ", ")
}

func TestCheck(t *testing.T) {
	for text, want := range map[string]string{
		`{"type":"object","properties":{"a":{"type":["string","null"],"x-own":1}}}`:                       "",
		`{"items":[{"type":"string"}]}`:                                                                   "",
		`{"enum":[],"anyOf":[{"enum":["a","a"]}]}`:                                                        "",
		`{"$schema":"http://json-schema.org/draft-04/schema#","minimum":0,"exclusiveMinimum":true}`:       "",
		`{"$ref":"https://elsewhere.example/schema.json"}`:                                                "",
		`{"allOf":[{"pattern":"^(?=.*a)[\\w-.]+\\/\\-$"},{"pattern":"\\p{Script=Han}(?<n>a)\\k<n>[^]"}]}`: "",
		`{"properties":{"b":{"required":true},"a":{"type":"int"}}}`:                                       "/properties/a/type enum, /properties/b/required type",
		`{"items":{"type":["string","text"]}}`:                                                            "/items/type/1 enum",
		`{"pattern":"(a"}`:                                                                                "/pattern format",
		`{"minLength":-1,"properties":{"a":"string"}}`:                                                    "/minLength minimum, /properties/a type",
	} {
		if got := places(jsonschema.Check(object(t, text))); got != want {
			t.Errorf("%s gave %q, want %q", text, got, want)
		}
	}
}

func TestValidate(t *testing.T) {
	s := object(t, `{"properties":{"a":{"pattern":"[a--b]"},"n":{"multipleOf":0.1},"e":{"enum":["x","x"]}},"required":["z"]}`)
	faults, err := jsonschema.Validate(s, object(t, `{"a":"text","n":0.3,"e":"y"}`), func(pattern, text string) bool {
		return pattern != "[a--b]" || text != "text"
	})
	if got, want := places(faults), "/ required, /a pattern, /e enum"; err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestReferencesAreNotLoaded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.json")
	if err := os.WriteFile(path, []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := schema.Object{}.With("$ref", schema.String("file:///"+strings.TrimPrefix(filepath.ToSlash(path), "/")))
	if _, err := jsonschema.Validate(s, schema.Null{}, nil); err == nil {
		t.Error("the file was read")
	}
}

func TestIsPortable(t *testing.T) {
	for property, want := range map[string]bool{
		`{"pattern": "^[a-z_-]+$"}`:                       true,
		`{"properties": {"id": {}, "formatMinimum": {}}}`: true,
		`{"pattern": "[[:alpha:]]"}`:                      false,
		`{"formatMinimum": "2020-01-01"}`:                 false,
		`{"$ref": "#/$defs/absent"}`:                      false,
		`{"$ref": "#/properties/a/$defs/b", "$defs": {"b": {"$ref": "#/properties/a/$defs/b"}}}`: false,
	} {
		if jsonschema.IsPortable(object(t, `{"type": "object", "properties": {"a": `+property+`}}`)) != want {
			t.Errorf("%s: want %v", property, want)
		}
	}
}
