package data

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/toolform/toolform/internal/dom"
	"github.com/toolform/toolform/internal/support/ascii"
)

// maxAliased is how many values aliases may add to a document. A few lines of them can stand for billions.
const maxAliased = 100_000

type yamlReader struct {
	// left is how many more values may be made. It is negative once a limit is passed.
	left int
}

func parseYAML(text string) (dom.Value, bool) {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil {
		return dom.Value{}, false
	}
	if len(document.Content) == 0 {
		return null(), true
	}
	reader := yamlReader{left: len(text) + maxAliased}
	value := reader.value(document.Content[0], 0)
	return value, reader.left >= 0
}

func (r *yamlReader) value(node *yaml.Node, depth int) dom.Value {
	if r.left--; r.left < 0 || depth > maxDepth {
		r.left = -1
		return dom.Value{}
	}
	switch node.Kind {
	case yaml.AliasNode:
		return r.value(node.Alias, depth+1)
	case yaml.MappingNode:
		return r.mapping(node, depth)
	case yaml.SequenceNode:
		list := container(dom.ArrayType)
		for _, item := range node.Content {
			list.Items = append(list.Items, r.value(item, depth+1))
		}
		return list
	default:
		return yamlScalar(node)
	}
}

func (r *yamlReader) mapping(node *yaml.Node, depth int) dom.Value {
	object := container(dom.ObjectType)
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], r.value(pair[1], depth+1)
		if key.Kind == yaml.AliasNode {
			key = key.Alias
		}
		if key.ShortTag() != "!!merge" {
			set(&object, key.Value, value)
			continue
		}
		for _, merged := range append(value.Items, value) {
			for _, field := range merged.Fields {
				if object.Field(field.Key) == nil {
					object.Add(field)
				}
			}
		}
	}
	return object
}

func yamlScalar(node *yaml.Node) dom.Value {
	if node.Style == 0 && dependsOnVersion(node.Value) {
		return dom.Value{}
	}
	switch node.ShortTag() {
	case "!!str":
		return stringOf(node.Value)
	case "!!null":
		return null()
	case "!!bool":
		return booleanOf(strings.EqualFold(node.Value, "true"))
	case "!!int", "!!float":
		// Ruby and Python print 1.0 so, and Go and JavaScript as 1.
		if number := parseNumber(node.Value); !strings.Contains(node.Value, ".") || strings.Contains(number.Text, ".") {
			return number
		}
	}
	return dom.Value{}
}

// dependsOnVersion reports whether YAML 1.1, which Ruby and Python read, and YAML 1.2
// give an unquoted scalar different values. Examples are no, 010, 1_000 and 10:30.
func dependsOnVersion(text string) bool {
	digits := strings.TrimLeft(text, "+-")
	if len(digits) > 1 && ascii.IsDigit(digits[0]) && strings.Trim(digits, "0123456789_:") == "" {
		return digits[0] == '0' || strings.ContainsAny(digits, "_:")
	}
	return len(text) <= len("yes") && slices.Contains([]string{"yes", "no", "on", "off"}, strings.ToLower(text))
}
