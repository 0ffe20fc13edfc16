package project

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/nearest"
)

// writtenKey is a key, or an item of a list, with its line. Items are numbered from 0.
type writtenKey struct {
	path []string
	line int
}

// keys lists what the file sets, in order. The decoder keeps no lines, so this parses it again.
func (d *document) keys() []writtenKey {
	var parser unstable.Parser
	parser.Reset([]byte(d.source.Text))
	var keys []writtenKey
	add := func(above []string, part string, at unstable.Range) []string {
		path := append(slices.Clip(above), part)
		keys = append(keys, writtenKey{path, d.source.Position(int(at.Offset)).Line})
		return path
	}
	overrides := 0
	follow := func(path []string, node *unstable.Node) []string {
		for parts := node.Key(); parts.Next(); {
			part := parts.Node()
			path = add(path, string(part.Data), part.Raw)
			if node.Kind == unstable.ArrayTable && len(path) == 1 && parts.IsLast() {
				overrides++
			}
			if node.Kind != unstable.KeyValue && len(path) == 1 && path[0] == "overrides" && overrides > 0 {
				path = add(path, strconv.Itoa(overrides-1), part.Raw)
			}
		}
		return path
	}
	var descend func(path []string, value *unstable.Node)
	descend = func(path []string, value *unstable.Node) {
		for i, items := 0, value.Children(); items.Next(); i++ {
			if item := items.Node(); item.Kind == unstable.KeyValue {
				descend(follow(path, item), item.Value())
			} else {
				descend(add(path, strconv.Itoa(i), item.Raw), item)
			}
		}
	}
	var table []string
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			descend(follow(table, node), node.Value())
		} else {
			table = follow(nil, node)
		}
	}
	return keys
}

// lineOf returns the line of a key or, failing that, of the nearest key above it.
func (d *document) lineOf(path []string) int {
	for keys := d.keys(); len(path) > 0; path = path[:len(path)-1] {
		for _, key := range keys {
			if strings.EqualFold(strings.Join(key.path, "."), strings.Join(path, ".")) {
				return key.line
			}
		}
	}
	return 1
}

// place returns a key's path without the number of its override.
func place(path []string) string {
	parts := slices.DeleteFunc(slices.Clone(path), func(part string) bool { return strings.Trim(part, ascii.Digits) == "" })
	return strings.ToLower(strings.Join(parts, "."))
}

// validKeys returns the keys of a table, or nil if its keys are names that the user picks.
func validKeys(table string) []string {
	switch table {
	case "":
		return []string{"exclude", "include", "syntax", "components", "register-functions", "rules", "limits", "vocabulary", "overrides"}
	case "overrides":
		return []string{"paths", "tools", "selector", "rules", "limits"}
	case "limits", "overrides.limits":
		return []string{"params", "optional-params", "tools"}
	}
	return nil
}

// unknownKey explains the first key that the decoder has no place for.
func (d *document) unknownKey() error {
	for _, key := range d.keys() {
		last := len(key.path) - 1
		name, table := key.path[last], place(key.path[:last])
		valid := validKeys(table)
		switch {
		case valid == nil || slices.Contains(valid, strings.ToLower(name)) || last == 1 && table == "overrides" && place(key.path) == table:
		case slices.Contains(validKeys(""), name):
			return misplaced(name, table)
		default:
			return nearest.Unknown("key", name, valid)
		}
	}
	return errors.New("unknown key")
}

func misplaced(name, table string) error {
	return fmt.Errorf("%q is not a key of [%s]; move it to the top of the file", name, table)
}

// explain words a decoding error for people, who don't know our Go types.
func (d *document) explain(invalid *toml.DecodeError, line int) string {
	message := strings.TrimPrefix(invalid.Error(), "toml: ")
	if !strings.Contains(message, "cannot decode") && !strings.Contains(message, "cannot store") {
		return message
	}
	var path []string
	for _, key := range d.keys() {
		if key.line <= line {
			path = key.path
		}
	}
	name := strings.TrimPrefix(place(path), "overrides.")
	switch table, key, _ := strings.Cut(name, "."); {
	case key == "exclude", key == "include", key == "register-functions":
		return misplaced(key, table).Error()
	case table == "rules":
		return `rules is a table of levels, such as vague-name = "off"`
	case table == "limits":
		return "limits is a table of whole numbers, such as params = 30"
	case table == "syntax":
		return `syntax is a table of globs in quotes, such as "*.html" = "html" under [syntax]`
	case table == "vocabulary":
		return "vocabulary is a table of word lists"
	case table == "components":
		return `components is a table of elements, such as TextInput = "input" under [components]`
	case table == "exclude", table == "include", table == "register-functions", table == "paths", table == "tools":
		return table + ` is a list of strings, such as ["a", "b"]`
	case table == "selector":
		return "selector is one string"
	}
	return "write each override under [[overrides]]"
}
