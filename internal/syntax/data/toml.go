package data

import (
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/toolform/toolform/internal/dom"
)

// parseTOML reads the text twice: only the decoder finds keys that clash, and only the parser keeps their order.
func parseTOML(text string) (dom.Value, bool) {
	content := []byte(text)
	if toml.Unmarshal(content, &struct{}{}) != nil {
		return dom.Value{}, false
	}
	var parser unstable.Parser
	parser.Reset(content)
	root := container(dom.ObjectType)
	var reader tomlReader
	table, depth := &root, 0
	for parser.NextExpression() && !reader.isTooDeep {
		switch line := parser.Expression(); line.Kind {
		case unstable.KeyValue:
			reader.assign(table, line, depth)
		case unstable.Table:
			table, depth = reader.descend(&root, line.Key(), 0)
		case unstable.ArrayTable:
			table, depth = reader.descend(&root, line.Key(), 0)
			table.Type, table.Items = dom.ArrayType, append(table.Items, container(dom.ObjectType))
			table = &table.Items[len(table.Items)-1]
		default:
		}
	}
	return root, parser.Error() == nil && !reader.isTooDeep
}

type tomlReader struct {
	isTooDeep bool
}

// descend returns the value at a dotted key and its depth, and makes each table that is missing on the way.
func (r *tomlReader) descend(table *dom.Value, key unstable.Iterator, depth int) (*dom.Value, int) {
	for ; !r.isTooDeep && key.Next(); depth++ {
		r.isTooDeep = depth > maxDepth
		if len(table.Items) > 0 {
			table = &table.Items[len(table.Items)-1]
		}
		name := string(key.Node().Data)
		if table.Field(name) == nil {
			table.Add(dom.Field{Key: name, Value: container(dom.ObjectType)})
		}
		table = &table.Field(name).Value
	}
	return table, depth
}

func (r *tomlReader) assign(table *dom.Value, pair *unstable.Node, depth int) {
	target, depth := r.descend(table, pair.Key(), depth)
	*target = r.value(pair.Value(), depth)
}

func (r *tomlReader) value(node *unstable.Node, depth int) dom.Value {
	if r.isTooDeep = r.isTooDeep || depth > maxDepth; r.isTooDeep {
		return dom.Value{}
	}
	switch node.Kind {
	case unstable.String:
		return stringOf(string(node.Data))
	case unstable.Bool:
		return booleanOf(string(node.Data) == "true")
	case unstable.Integer, unstable.Float:
		return parseNumber(strings.ReplaceAll(string(node.Data), "_", ""))
	case unstable.Array:
		list := container(dom.ArrayType)
		for items := node.Children(); items.Next(); {
			list.Items = append(list.Items, r.value(items.Node(), depth+1))
		}
		return list
	case unstable.InlineTable:
		table := container(dom.ObjectType)
		for pairs := node.Children(); pairs.Next(); {
			r.assign(&table, pairs.Node(), depth)
		}
		return table
	default:
		return dom.Value{}
	}
}
