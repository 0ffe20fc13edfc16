// Package data reads JSON, YAML and TOML as values, with keys in the order in which they are written.
package data

import (
	"bytes"
	"encoding/json"
	"math"
	"path"
	"strconv"

	"github.com/tidwall/jsonc"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/schema"
)

// maxDepth is how deep values may nest, so that whoever walks one can do so by recursion.
const maxDepth = 200

// Read returns the value in a file, whose extension tells the format. It is the zero Value if
// the file is missing or faulty. All pages share the value, so it must not be changed.
func Read(project *source.Project, name string) dom.Value {
	format := FormatOf(name)
	if format == "" {
		return dom.Value{}
	}
	file := project.File(name)
	if file == nil {
		return dom.Value{}
	}
	return source.Derive(project, "data:"+file.Path, func() dom.Value { return Parse(format, file.Text) })
}

// FormatOf returns the format that a file's extension stands for, or "".
func FormatOf(name string) string {
	switch path.Ext(name) {
	case ".json", ".jsonc":
		return "json"
	case ".yaml", ".yml":
		return "yaml"
	case ".toml":
		return "toml"
	}
	return ""
}

// Parse returns the value of a text in the format "json", "yaml" or "toml", or the zero Value if it is faulty.
// JSON may have comments and trailing commas. Values have no spans. A date is an unknown
// value, and so is a scalar on which the versions of YAML disagree.
func Parse(format, text string) dom.Value {
	var value dom.Value
	var isValid bool
	switch format {
	case "json":
		value, isValid = parseJSON(text)
	case "yaml":
		value, isValid = parseYAML(text)
	case "toml":
		value, isValid = parseTOML(text)
	}
	if !isValid {
		return dom.Value{}
	}
	return value
}

func parseJSON(text string) (dom.Value, bool) {
	plain := jsonc.ToJSONInPlace([]byte(text))
	if !json.Valid(plain) {
		return dom.Value{}, false
	}
	decoder := json.NewDecoder(bytes.NewReader(plain))
	decoder.UseNumber()
	return nextJSON(decoder, 0)
}

// nextJSON reads one value of a text that is known to be valid.
func nextJSON(decoder *json.Decoder, depth int) (dom.Value, bool) {
	token, err := decoder.Token()
	if err != nil || depth > maxDepth {
		return dom.Value{}, false
	}
	switch token := token.(type) {
	case string:
		return stringOf(token), true
	case bool:
		return booleanOf(token), true
	case json.Number:
		return parseNumber(string(token)), true
	case nil:
		return null(), true
	}
	value := container(dom.ArrayType)
	if token == json.Delim('{') {
		value.Type = dom.ObjectType
	}
	for decoder.More() {
		var key dom.Value
		if value.Type == dom.ObjectType {
			key, _ = nextJSON(decoder, depth)
		}
		item, isValid := nextJSON(decoder, depth+1)
		switch {
		case !isValid:
			return dom.Value{}, false
		case value.Type == dom.ObjectType:
			set(&value, key.Text, item)
		default:
			value.Items = append(value.Items, item)
		}
	}
	_, err = decoder.Token()
	return value, err == nil
}

// set gives an object a property. A repeated key keeps its place and takes the new value.
func set(object *dom.Value, key string, value dom.Value) {
	if old := object.Field(key); old != nil {
		old.Value = value
	} else {
		object.Add(dom.Field{Key: key, Value: value})
	}
}

func container(kind dom.Type) dom.Value { return dom.Value{Type: kind, Truthy: true} }

func null() dom.Value { return dom.Value{Type: dom.NullType, Text: "null"} }

func stringOf(text string) dom.Value {
	return dom.Value{Type: dom.StringType, Text: text, Truthy: text != ""}
}

func booleanOf(truth bool) dom.Value {
	if truth {
		return dom.Value{Type: dom.BooleanType, Text: "true", Number: 1, Truthy: true}
	}
	return dom.Value{Type: dom.BooleanType, Text: "false"}
}

// parseNumber reads a finite number, which may be an integer with a prefix such as 0x. Any other text is unknown.
func parseNumber(text string) dom.Value {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		var integer int64
		integer, err = strconv.ParseInt(text, 0, 64)
		number = float64(integer)
	}
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		return dom.Value{}
	}
	written := schema.Format(schema.Number(number))
	return dom.Value{Type: dom.NumberType, Text: written, Number: number, Truthy: number != 0}
}
